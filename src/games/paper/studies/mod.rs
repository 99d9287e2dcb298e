//! The studies that test the essay's claims. They are native only, so that they add nothing to the pages.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

pub(super) mod counts;
pub(super) mod exact;
pub(super) mod habits;
pub(super) mod spar;
#[cfg(test)]
mod tests;

use super::op::Op;
use super::{Paper, Prototype, State};
use crate::kernel::rules::policy_stream;
use crate::{Game, Log, Rng};
use counts::Counts;
use exact::Fact;
use habits::Habit;

/// What is measured of one game. Each game's is in its `essay.rs`.
pub(super) trait Essay: Prototype {
    const FACTS: &'static [Fact<Self>] = &[];
    const HABITS: &'static [Habit] = &[];

    /// Counts what the metrics do not, as `op` is about to be played.
    fn watch(_state: &State<Self::Board>, _op: &Op, _counts: &mut Counts) {}
}

/// An array of a generic function's instances, one for each game.
macro_rules! for_every_game {
    ($function:ident) => {{
        use $crate::games::paper::{auction, battlefields, duel, fronts, grid, lane};
        [
            $function::<battlefields::Battlefields>,
            $function::<duel::Duel>,
            $function::<auction::Auction>,
            $function::<grid::Neutrals>,
            $function::<grid::Bases>,
            $function::<fronts::Fronts>,
            $function::<lane::Lane>,
        ]
    }};
}
use for_every_game;

/// The end of the game that `choose` plays. It gets the random numbers that the spec's policy gets in a sweep.
pub(super) fn play_out<P: Prototype>(
    game: &Paper<P>,
    seed: u32,
    mut choose: impl FnMut(&State<P::Board>, &mut Rng) -> Option<Op>,
) -> State<P::Board> {
    let (mut state, stream, mut step) = (game.start(seed, &mut Log::silent()), policy_stream(seed), 0);
    while let Some(op) = choose(&state, &mut stream.branch(step)) {
        game.apply(&mut state, &op, &mut Log::silent()).expect("bots play legal ops");
        step += 1;
    }
    state
}
