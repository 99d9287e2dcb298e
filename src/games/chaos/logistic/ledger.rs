//! The map's conservation law. As a population, x′ = Rx − Rx²: all that ever lived was born and not crowded out.

use super::map::{Map, ONE};

/// Rounding down costs a step less than R + 1 units in the last place.
const SLACK_A_STEP: u128 = 5;

/// Sums over every x that has been stepped from.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Ledger {
    total: u128,
    squares: u128,
}

impl Ledger {
    pub fn enter(&mut self, x: u64) {
        self.total += u128::from(x);
        self.squares += u128::from(x).pow(2) >> 62;
    }

    /// Whether R(Σx − Σx²) is the sum of the orbit from after `start` up to `x`. It never calls the map.
    pub fn balances(&self, map: Map, start: u64, x: u64, steps: u32) -> bool {
        let (spared, one) = (self.total - self.squares, u128::from(ONE));
        let survivors = map.r * (spared / one) + map.r * (spared % one) / one;
        (self.total + u128::from(x)).abs_diff(survivors + u128::from(start)) <= SLACK_A_STEP * u128::from(steps)
    }
}
