//! Specials, layouts, goals and pity modes, on boards of up to 16 × 16.
//!
//! With none of them in use, these rules give the book's game draw for draw; its own boards are only faster.

mod cells;
mod clear;
mod field;
pub(super) mod layout;
mod opening;
mod play;
mod policy;
mod record;
mod spec;
#[cfg(test)]
mod tests;

pub(super) use clear::Sweep;
pub(super) use opening::Opening;
pub(super) use play::Play;
pub(super) use spec::{COLOUR_GOALS, Goals, LONGEST_SIDE, Level, PityMode, Specials};
