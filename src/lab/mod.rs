//! Measuring games. Nothing here knows a particular game.

pub(crate) mod study;
