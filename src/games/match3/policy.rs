//! The two policies that are ours: random, and a look-ahead that cannot see the real refills.

use super::board::{Board, Colours, Pick, Swap};
use super::rules::Tally;
use super::spec::Settings;
use super::{Match3, State};
use crate::{Rng, seed_after};
use std::cmp::Reverse;

const CANDIDATES: usize = 12;
const SAMPLES: u64 = 4;
/// The most moves that the look-ahead tries before it plays one.
pub(super) const TRIALS: u64 = CANDIDATES as u64 * SAMPLES;

/// Every legal swap with the cells that it clears at once, in the book's order.
pub(super) fn legal_swaps(board: &mut dyn Board, settings: &Settings) -> Vec<(Swap, u32)> {
    Swap::all(settings.rows, settings.cols).map(|swap| (swap, board.gain(swap))).filter(|(_, gain)| *gain > 0).collect()
}

/// Plays the largest swaps out against invented refills, and takes the one with the best
/// chain plus next move. Every candidate meets the same refills, so luck cancels.
pub(super) fn look_ahead(game: &Match3, state: &State, rng: &mut Rng) -> Option<Swap> {
    let settings = &game.settings;
    let mut board = game.board(&state.cells);
    let mut candidates = legal_swaps(&mut *board, settings);
    let refills: Vec<_> = (0..SAMPLES).map(|_| Colours::new(seed_after(1, rng.bits()), settings.types)).collect();
    let mut best = None;
    for _ in 0..CANDIDATES.min(candidates.len()) {
        let largest = (0..candidates.len()).min_by_key(|index| Reverse(candidates[*index].1))?;
        let (swap, _) = candidates.remove(largest);
        let mut worth = 0;
        for &colours in &refills {
            let mut trial = Tally { colours, score: 0, ..state.tally };
            board.load(&state.cells);
            trial.play(settings, &mut *board, swap, &mut |_, _, _| {});
            let next = board
                .pick(Pick::Max)
                .filter(|_| trial.moves_used < settings.move_count)
                .map_or(0, |next| board.gain(next));
            worth += trial.score + i64::from(next) * i64::from(settings.score_per_tile);
        }
        if best.is_none_or(|(most, _)| worth > most) {
            best = Some((worth, swap));
        }
    }
    best.map(|(_, swap)| swap)
}
