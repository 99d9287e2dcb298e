//! What a game says about its numbers, beyond how to read them.

use super::game::Game;
use super::text::Text;

/// What a metric is. The lab picks its interval and its format from this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MetricKind {
    /// 1 or 0 in each game. Its mean is a share, shown as a percentage.
    Rate,
    /// How often something happened: never negative, and it may be rare.
    Count,
    /// Any other amount.
    #[default]
    Score,
}

/// A number read at each step of a game, for `sweep --rows steps` and the `rhythm` study.
pub struct Series<G: Game> {
    pub(crate) name: &'static str,
    pub(crate) label: Text,
    pub(crate) read: fn(&G, &G::State, &G::State) -> i64,
}

impl<G: Game> Series<G> {
    /// `name` is camelCase. `read` is given the states before and after the step.
    pub const fn new(name: &'static str, label: Text, read: fn(&G, &G::State, &G::State) -> i64) -> Self {
        Self { name, label, read }
    }
}
