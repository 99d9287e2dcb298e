//! Picks a swap under the book's rules. No policy sees the real refills.

use super::board::{Board, Colours, Pick, Swap};
use super::rules::Tally;
use super::spec::{Policy, Settings};
use crate::kernel::rules::policy_stream;
use crate::{Rng, seed_after};
use std::cmp::Reverse;

pub(super) const CANDIDATES: usize = 12;
pub(super) const SAMPLES: u64 = 4;
/// The most moves that the look-ahead, or a level's search, tries before it plays one.
pub(super) const TRIALS: u64 = CANDIDATES as u64 * SAMPLES;

/// Every legal swap with the cells that it clears at once, in the book's order.
pub(super) fn legal_swaps(board: &mut dyn Board, settings: &Settings) -> Vec<(Swap, u32)> {
    Swap::all(settings.rows, settings.cols).map(|swap| (swap, board.gain(swap))).filter(|(_, gain)| *gain > 0).collect()
}

/// The policy's swap. The board ends as it began.
pub(super) fn choose(
    policy: Policy,
    settings: &Settings,
    board: &mut dyn Board,
    tally: &Tally,
    rng: &mut Rng,
) -> Option<Swap> {
    match policy {
        Policy::Max => board.pick(Pick::Max),
        Policy::First => board.pick(Pick::First),
        Policy::Random => rng.pick(&legal_swaps(board, settings)).map(|choice| choice.0),
        // A spec with one of the last three is played as a level; here they stand for a hint.
        Policy::Lookahead | Policy::Goals | Policy::Casual | Policy::Search => look_ahead(settings, board, tally, rng),
    }
}

/// A whole game under any policy, with nothing recorded.
pub(super) fn whole_game(settings: &Settings, board: &mut dyn Board, seed: u32) -> Tally {
    let (mut tally, stream) = (Tally::new(settings, seed), policy_stream(seed));
    board.deal(&mut tally.colours);
    while let Some(first) = tally.settle(settings, board, Pick::First) {
        let swap = choose(settings.policy, settings, board, &tally, &mut stream.branch(tally.valid_moves.into()));
        tally.play(settings, board, swap.unwrap_or(first), &mut |_, _, _| {});
    }
    tally
}

/// Plays the largest swaps out against invented refills, and takes the one with the best
/// chain plus next move. Every candidate meets the same refills, so luck cancels.
fn look_ahead(settings: &Settings, board: &mut dyn Board, tally: &Tally, rng: &mut Rng) -> Option<Swap> {
    let (cells, mut candidates) = (board.cells(), legal_swaps(board, settings));
    candidates.sort_by_key(|(_, gain)| Reverse(*gain));
    let refills: Vec<_> = (0..SAMPLES).map(|_| Colours::new(seed_after(1, rng.bits()), settings.types)).collect();
    let mut best = None;
    for &(swap, _) in candidates.iter().take(CANDIDATES) {
        let mut worth = 0;
        for &colours in &refills {
            let mut trial = Tally { colours, score: 0, ..*tally };
            trial.play(settings, board, swap, &mut |_, _, _| {});
            let next = board
                .pick(Pick::Max)
                .filter(|_| trial.moves_used < settings.move_count)
                .map_or(0, |next| board.gain(next));
            worth += trial.score + i64::from(next) * i64::from(settings.score_per_tile);
            board.load(&cells);
        }
        if best.is_none_or(|(most, _)| worth > most) {
            best = Some((worth, swap));
        }
    }
    best.map(|(_, swap)| swap)
}
