//! Measuring games. Nothing here knows a particular game.
//!
//! Totals are exact integers and merge in any order, so a result never depends on how the seeds
//! were divided among threads, shards or workers. Floats appear only when a total is reported.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub(crate) mod audit;
#[cfg(any(feature = "two-seats", not(target_arch = "wasm32")))]
pub(crate) mod bots;
#[cfg(feature = "paper")]
pub(crate) mod cfr;
pub(crate) mod charts;
#[cfg(feature = "cli")]
pub(crate) mod claims;
mod complexity;
#[cfg(any(feature = "two-seats", not(target_arch = "wasm32")))]
pub(crate) mod contest;
pub(crate) mod csv;
pub(crate) mod diverge;
mod histogram;
pub(crate) mod interval;
pub(crate) mod plan;
pub(crate) mod shard;
pub(crate) mod study;
pub(crate) mod summary;
pub(crate) mod sweep;
pub(crate) mod tally;
#[cfg(all(test, feature = "match3"))]
mod tests;
pub(crate) mod tune;
