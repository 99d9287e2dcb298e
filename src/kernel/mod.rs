//! What every game shares below the screen: specs, chance, the digest and the playthrough.
//!
//! Nothing here imports a layer above it or names a game. JSON may hold a fraction, for a claim or a
//! target, but no field accepts one, so none reaches a game.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod facts;
pub(crate) mod field;
pub(crate) mod game;
pub(crate) mod hash;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod link;
pub(crate) mod loader;
pub(crate) mod log;
pub(crate) mod measure;
pub(crate) mod ops;
pub(crate) mod path;
pub(crate) mod playthrough;
pub(crate) mod position;
pub(crate) mod preset;
pub(crate) mod reader;
pub(crate) mod rng;
pub(crate) mod rules;
pub(crate) mod sandbox;
pub(crate) mod save;
pub(crate) mod shelf;
pub(crate) mod soak;
pub(crate) mod spec;
pub(crate) mod text;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod transcript;
