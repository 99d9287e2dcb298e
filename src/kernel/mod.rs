//! What every game shares below the screen: specs, chance, the digest and the playthrough.
//!
//! Nothing here imports a layer above it, and nothing here computes with floats.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod field;
pub(crate) mod game;
pub(crate) mod hash;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod log;
pub(crate) mod ops;
pub(crate) mod path;
pub(crate) mod playthrough;
pub(crate) mod position;
pub(crate) mod reader;
pub(crate) mod rng;
pub(crate) mod rules;
pub(crate) mod sandbox;
pub(crate) mod save;
pub(crate) mod spec;
pub(crate) mod text;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod transcript;
