//! Deterministic game prototypes to play, measure and embed.
//!
//! A game is a [`Game`] (its rules) and a [`scene::View`] (its look). Shared code gives it a page,
//! undo, saves, links, sweeps, figures and a test suite.
//!
//! ```
//! # #[cfg(feature = "match3")] {
//! use ashdeck::{Catalog, Playthrough};
//!
//! let spec = Catalog::builtin().spec("match3").unwrap();
//! let mut game = Playthrough::new(&spec);
//! game.finish();
//! assert_eq!(game.digest().player_hp, 1989);
//! # }
//! ```

// Unused code is judged on the full native build; a smaller one lacks some of the callers.
#![cfg_attr(not(all(feature = "cli", feature = "games")), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod book;
mod catalog;
#[cfg(feature = "cli")]
pub mod cli;
mod games;
mod kernel;
mod lab;
#[cfg(feature = "python")]
mod python;
pub mod scene;
#[cfg(all(feature = "scripts", any(feature = "cli", target_arch = "wasm32")))]
mod script;
#[cfg(feature = "cli")]
pub mod site;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "a page is its main caller"))]
mod stage;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(not(target_arch = "wasm32"))]
pub mod testing;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wasm;

pub use catalog::Catalog;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use games::fuzz;
pub use kernel::digest::{Digest, Naming};
pub use kernel::error::{Error, ErrorKind, Result};
pub use kernel::game::{Game, Info, Invariant, Metric};
pub use kernel::hash::History;
pub use kernel::log::Log;
pub use kernel::measure::{MetricKind, Series};
pub use kernel::playthrough::{Outcome, Playthrough};
pub use kernel::preset::Preset;
pub use kernel::reader::Fields;
pub use kernel::rng::{Minstd, Rng, seed_after};
pub use kernel::spec::Spec;
pub use kernel::text::{Lang, Text};
pub use lab::report::Findings;
pub use lab::studies::{Bench, Procedure, Study};
/// The JSON types of snapshots and proxies.
pub use serde_json;

/// Makes a `cdylib` into a page's wasm module for the games of a [`Catalog`].
#[macro_export]
macro_rules! export_catalog {
    ($catalog:expr) => {
        /// The shell calls this once, before anything else.
        #[cfg(target_arch = "wasm32")]
        #[unsafe(no_mangle)]
        pub extern "C" fn ashdeck_register() {
            $crate::wasm::register($catalog);
        }
    };
}
