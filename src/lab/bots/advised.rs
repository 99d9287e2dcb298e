//! Search that is guided by a game's own rules of thumb.

use super::{Guide, search};
use crate::kernel::sandbox::{Sandbox, Scratch};
use crate::{Game, Log, Rng};

/// A game that is played in rounds and has a quick policy.
pub(crate) trait Advisor: Game {
    /// A plausible op, chosen only by what the mover can see.
    fn advise(&self, state: &Self::State, rng: &mut Rng) -> Option<Self::Op>;

    /// Playouts stop between rounds, where positions can be compared.
    fn round(&self, state: &Self::State) -> i32;

    /// The most rounds that a seat looks through, the present one included.
    fn depth(&self, seat: u8) -> u32;
}

/// The advised op, unless search finds a better one.
pub(crate) fn search_with_advice<G: Advisor>(game: &G, real: &G::State, nodes: u32, rng: &mut Rng) -> Option<G::Op> {
    let mut scratch = Scratch::new(game, real);
    let index = search::best_move(&mut scratch, nodes, rng)?;
    scratch.reset(rng);
    scratch.list();
    scratch.ops.get(index as usize).cloned()
}

impl<G: Advisor> Guide for Scratch<'_, G> {
    fn sandbox(&mut self) -> &mut dyn Sandbox {
        self
    }

    fn suggest(&mut self, rng: &mut Rng) -> Option<u32> {
        let advice = self.game.advise(&self.state, rng)?;
        self.ops.iter().position(|op| *op == advice).map(|index| index as u32)
    }

    fn follow(&mut self, rng: &mut Rng) {
        if let Some(op) = self.game.advise(&self.state, rng) {
            let played = self.game.apply(&mut self.state, &op, &mut Log::silent());
            debug_assert!(played.is_ok(), "an advised op was refused");
        }
    }

    fn rounds_played(&self) -> Option<u32> {
        Some(self.game.round(&self.state).abs_diff(self.game.round(self.real)))
    }

    fn depth(&self) -> u32 {
        self.game.depth(self.game.seat(self.real))
    }
}
