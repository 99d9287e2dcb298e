//! Information-set Monte Carlo tree search, for any two-seat game.
//!
//! Search spends a budget of nodes (moves tried) and computes with integers, so every host makes
//! the same choice. Each playout starts from a fresh guess at what the seat cannot see. Playouts
//! are random unless the game is an [`Advisor`].
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

#[cfg(feature = "paper")]
mod advised;
mod search;
#[cfg(test)]
mod tests;
mod tree;

#[cfg(feature = "paper")]
pub(crate) use advised::{Advisor, search_with_advice};

use crate::Rng;
use crate::kernel::sandbox::Sandbox;

/// A sandbox, and what else search may know of its game. By default that is nothing.
trait Guide {
    fn sandbox(&mut self) -> &mut dyn Sandbox;

    /// The place of a plausible move among those last listed.
    fn suggest(&mut self, _rng: &mut Rng) -> Option<u32> {
        None
    }

    /// Plays one move of a playout.
    fn follow(&mut self, rng: &mut Rng) {
        let moves = self.sandbox().list();
        if moves > 0 {
            self.sandbox().play(rng.below(moves));
        }
    }

    /// The rounds finished since the real position, in a game that has rounds.
    fn rounds_played(&self) -> Option<u32> {
        None
    }

    /// The most rounds that a playout may finish.
    fn depth(&self) -> u32 {
        u32::MAX
    }
}

struct Unguided<'a>(&'a mut dyn Sandbox);

impl Guide for Unguided<'_> {
    fn sandbox(&mut self) -> &mut dyn Sandbox {
        self.0
    }
}

/// The place among the legal moves of the one that search with random playouts picks.
pub(crate) fn search_unguided(sandbox: &mut dyn Sandbox, nodes: u32, rng: &mut Rng) -> Option<u32> {
    search::best_move(&mut Unguided(sandbox), nodes, rng)
}
