//! The built-in games. A family is one cargo feature and one wasm module.
//!
//! Rules may not compute with floats or use anything in `clippy.toml`; views and tools lift that ban.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

#[cfg(feature = "chaos")]
mod chaos;
#[cfg(feature = "combat")]
mod combat;
#[cfg(feature = "dungeons")]
mod dungeons;
#[cfg(not(target_arch = "wasm32"))]
pub mod fuzz;
#[cfg(feature = "go")]
mod go;
#[cfg(feature = "grainfall")]
mod grainfall;
#[cfg(feature = "match3")]
mod match3;
#[cfg(feature = "paper")]
mod paper;
#[cfg(feature = "text")]
mod text;

use crate::Catalog;

struct Family {
    /// Its cargo feature, which also names its wasm module.
    feature: &'static str,
    /// Adds all that it brings: games, studies and commands.
    register: fn(Catalog) -> Catalog,
}

const FAMILIES: &[Family] = &[
    #[cfg(feature = "match3")]
    Family { feature: "match3", register: match3::register },
    #[cfg(feature = "combat")]
    Family { feature: "combat", register: combat::register },
    #[cfg(feature = "grainfall")]
    Family { feature: "grainfall", register: grainfall::register },
    #[cfg(feature = "text")]
    Family { feature: "text", register: text::register },
    #[cfg(feature = "dungeons")]
    Family { feature: "dungeons", register: dungeons::register },
    #[cfg(feature = "paper")]
    Family { feature: "paper", register: paper::register },
    #[cfg(feature = "chaos")]
    Family { feature: "chaos", register: chaos::register },
    #[cfg(feature = "go")]
    Family { feature: "go", register: go::register },
];

impl Catalog {
    /// The games of every family whose feature is on.
    pub fn builtin() -> Self {
        let catalog = FAMILIES.iter().fold(Self::default(), |catalog, family| (family.register)(catalog));
        #[cfg(all(feature = "scripts", target_arch = "wasm32"))]
        let catalog = crate::script::register(catalog);
        catalog
    }
}

#[cfg(feature = "cli")]
impl crate::site::Site {
    /// The built-in games, with their modules if the `pages` feature is on.
    pub fn builtin() -> Self {
        const MODULES: &[(&str, crate::site::Module)] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));
        let module = |name: &str| MODULES.iter().find(|(feature, _)| *feature == name).map(|(_, module)| *module);
        let site = FAMILIES.iter().fold(Self::default(), |site, family| {
            site.with_games(&(family.register)(Catalog::default()), module(family.feature))
        });
        #[cfg(feature = "scripts")]
        let site = site.with_kernels(crate::script::register, module("scripts"));
        site
    }
}
