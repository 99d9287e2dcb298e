//! The built-in games. A family is one cargo feature and one wasm module.
//!
//! Rules may not compute with floats or use anything in `clippy.toml`; views lift the ban on floats.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

#[cfg(feature = "chaos")]
mod chaos;
#[cfg(feature = "combat")]
mod combat;
#[cfg(feature = "dungeons")]
mod dungeons;
#[cfg(feature = "go")]
pub(crate) mod go;
#[cfg(feature = "grainfall")]
pub(crate) mod grainfall;
#[cfg(feature = "match3")]
mod match3;
#[cfg(feature = "paper")]
pub(crate) mod paper;
#[cfg(feature = "text")]
pub(crate) mod text;

use crate::Catalog;

/// A family's feature name and the function that adds its games to a catalog.
type Family = (&'static str, fn(Catalog) -> Catalog);

pub(crate) const FAMILIES: &[Family] = &[
    #[cfg(feature = "match3")]
    ("match3", |catalog| catalog.with::<match3::Match3>()),
    #[cfg(feature = "combat")]
    ("combat", |catalog| catalog.with::<combat::Combat>()),
    #[cfg(feature = "grainfall")]
    ("grainfall", |catalog| catalog.with::<grainfall::Grainfall>()),
    #[cfg(feature = "text")]
    ("text", text::register),
    #[cfg(feature = "dungeons")]
    ("dungeons", |catalog| catalog.with::<dungeons::Dungeon>().with::<dungeons::Crawl>().with::<dungeons::Maze>()),
    #[cfg(feature = "paper")]
    ("paper", paper::register),
    #[cfg(feature = "chaos")]
    ("chaos", |catalog| catalog.with::<chaos::Logistic>().with::<chaos::Arena>()),
    #[cfg(feature = "go")]
    ("go", |catalog| catalog.with::<go::Go>()),
];
