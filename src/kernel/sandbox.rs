//! A scratch copy of a two-seat game with its type erased, so that search is compiled once.

use super::game::Game;
use super::hash::portable_hash;
use super::log::Log;
use super::rng::Rng;

/// A position to try moves in. Moves are named by their place in the list of legal ops.
pub(crate) trait Sandbox {
    /// Goes back to the real position, with all that its mover cannot see redrawn.
    fn reset(&mut self, rng: &mut Rng);
    /// Lists the legal moves and counts them; 0 once the game is over.
    fn list(&mut self) -> u32;
    /// Plays one of the moves last listed.
    fn play(&mut self, index: u32);
    fn seat(&self) -> u8;
    fn lead(&self) -> i64;
    fn is_over(&self) -> bool;
    /// A number shared by the positions that the mover cannot tell apart.
    fn information_set(&mut self) -> u64;
}

/// The one implementation of [`Sandbox`].
pub(crate) struct Scratch<'a, G: Game> {
    pub game: &'a G,
    pub real: &'a G::State,
    pub state: G::State,
    masked: G::State,
    /// The moves last listed.
    pub ops: Vec<G::Op>,
}

impl<'a, G: Game> Scratch<'a, G> {
    pub fn new(game: &'a G, real: &'a G::State) -> Self {
        Self { game, real, state: real.clone(), masked: real.clone(), ops: Vec::new() }
    }
}

impl<G: Game> Sandbox for Scratch<'_, G> {
    fn reset(&mut self, rng: &mut Rng) {
        self.state.clone_from(self.real);
        self.game.resample(&mut self.state, self.game.seat(self.real), rng);
    }

    fn list(&mut self) -> u32 {
        self.ops.clear();
        if !self.is_over() {
            self.game.legal(&self.state, &mut self.ops);
        }
        self.ops.len() as u32
    }

    fn play(&mut self, index: u32) {
        let played = self.game.apply(&mut self.state, &self.ops[index as usize], &mut Log::silent());
        debug_assert!(played.is_ok(), "a legal op was refused");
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
        // Resampling ignores what it replaces, so a fixed stream leaves only what the mover knows.
        self.masked.clone_from(&self.state);
        self.game.resample(&mut self.masked, self.game.seat(&self.state), &mut Rng::new(1, ""));
        portable_hash(&self.masked)
    }
}
