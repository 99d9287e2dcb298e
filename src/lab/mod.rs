//! Measuring games. Nothing here knows a particular game.
//!
//! Totals are exact integers and merge in any order, so a result never depends on how the seeds
//! were divided among threads, shards or workers. Floats appear only when a total is reported.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub(crate) mod audit;
pub(crate) mod bench;
#[cfg(any(feature = "two-seats", not(target_arch = "wasm32")))]
pub(crate) mod bots;
pub(crate) mod claims;
pub(crate) mod diverge;
pub(crate) mod knob;
pub(crate) mod prose;
pub(crate) mod report;
pub(crate) mod stats;
pub(crate) mod studies;
pub(crate) mod sweep;
pub(crate) mod tune;
