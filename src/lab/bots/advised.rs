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
    let mut advised = Advised { game, real, state: real.clone(), listed: Vec::new() };
    let index = search::best_move(&mut advised, nodes, rng)?;
    advised.reset(rng);
    advised.list();
    advised.listed.get(index as usize).cloned()
}

/// Like a [`Scratch`], but its state is open to the advisor.
struct Advised<'a, G: Game> {
    game: &'a G,
    real: &'a G::State,
    state: G::State,
    listed: Vec<G::Op>,
}

impl<G: Game> Advised<'_, G> {
    fn apply(&mut self, op: &G::Op) {
        let played = self.game.apply(&mut self.state, op, &mut Log::silent());
        debug_assert!(played.is_ok(), "search tried an op that was refused");
    }
}

impl<G: Advisor> Guide for Advised<'_, G> {
    fn sandbox(&mut self) -> &mut dyn Sandbox {
        self
    }

    fn suggest(&mut self, rng: &mut Rng) -> Option<u32> {
        let advice = self.game.advise(&self.state, rng)?;
        self.listed.iter().position(|op| *op == advice).map(|index| index as u32)
    }

    fn follow(&mut self, rng: &mut Rng) {
        if let Some(op) = self.game.advise(&self.state, rng) {
            self.apply(&op);
        }
    }

    fn rounds_played(&self) -> Option<u32> {
        Some(self.game.round(&self.state).abs_diff(self.game.round(self.real)))
    }

    fn depth(&self) -> u32 {
        self.game.depth(self.game.seat(self.real))
    }
}

impl<G: Game> Sandbox for Advised<'_, G> {
    fn reset(&mut self, rng: &mut Rng) {
        self.state.clone_from(self.real);
        self.game.resample(&mut self.state, self.game.seat(self.real), rng);
    }

    fn list(&mut self) -> u32 {
        self.listed.clear();
        if !self.is_over() {
            self.game.legal(&self.state, &mut self.listed);
        }
        self.listed.len() as u32
    }

    fn play(&mut self, index: u32) {
        self.apply(&self.listed[index as usize].clone());
    }

    fn seat(&self) -> u8 {
        self.game.seat(&self.state)
    }

    fn lead(&self) -> i64 {
        self.game.lead(&self.state)
    }

    fn is_over(&self) -> bool {
        self.game.is_over(&self.state)
    }

    fn information_set(&mut self) -> u64 {
        Scratch::new(self.game, &self.state).information_set()
    }
}
