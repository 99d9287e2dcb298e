//! Chaos made visible: the logistic map and a collision arena. The rules are in docs/chaos.md.

mod arena;
mod digits;
mod logistic;

pub(crate) use arena::Arena;
pub(crate) use logistic::Logistic;
