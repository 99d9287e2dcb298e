//! The lines that one turn offers, and how much hangs on the choice.

use super::margin;
use crate::games::combat::policy::{self, Reach};
use crate::games::combat::rules::State;
use crate::games::combat::spec::Settings;
use crate::kernel::hash::portable_hash;
use crate::{Log, Rng};
use std::collections::BTreeSet;

/// Positions that are looked at in one turn.
const MOST_POSITIONS: usize = 500;
/// Draw orders on which each line is played on.
const SAMPLES: u32 = 8;

pub(super) struct Choice {
    pub lines: usize,
    /// The mean margin of the best line less that of the worst.
    pub stake: f64,
    /// Whether the turn had too many positions to find every line.
    pub is_cut: bool,
}

/// A line plays until nothing more can be played. Two are the same if they leave the same numbers and hand.
pub(super) fn choice(settings: &Settings, from: &State, rng: &Rng) -> Choice {
    let (mut open, mut seen, mut ends) = (vec![from.clone()], BTreeSet::new(), Vec::new());
    while seen.len() < MOST_POSITIONS
        && let Some(state) = open.pop()
    {
        let plays: Vec<_> = policy::distinct_plays(settings, &state).filter(|_| !state.tally.over).collect();
        for op in &plays {
            let mut child = state.clone();
            settings.step(&mut child, *op, &mut Log::silent());
            if seen.insert(identity(&child)) {
                open.push(child);
            }
        }
        if plays.is_empty() {
            ends.push(state);
        }
    }
    let worths: Vec<i64> = ends.iter().map(|end| worth(settings, end, rng)).collect();
    let spread = worths.iter().max().zip(worths.iter().min()).map_or(0, |(best, worst)| best - worst);
    Choice { lines: ends.len().max(1), stake: spread as f64 / f64::from(SAMPLES), is_cut: !open.is_empty() }
}

/// Wins that leave the same hit points are one line.
fn identity(state: &State) -> u64 {
    if state.tally.won() {
        return portable_hash(&state.tally.player.hp);
    }
    let mut hand: Vec<u16> = state.hand.iter().map(|card| card.kind).collect();
    hand.sort_unstable();
    portable_hash(&(state.tally, hand))
}

/// The better rule of thumb's total margin from here, over the imagined draw orders.
fn worth(settings: &Settings, end: &State, rng: &Rng) -> i64 {
    let ([mut world, mut scratch], mut totals) = ([end.tally; 2].map(State::empty), [0; 2]);
    let reach = Reach { turn: u32::MAX, ops: 400 };
    for sample in 0..SAMPLES {
        world.copy(end);
        policy::resample(settings, &mut world, &mut rng.branch(sample.into()));
        for (total, careful) in totals.iter_mut().zip([false, true]) {
            *total += margin(&policy::play_on(settings, &world, &mut scratch, careful, reach));
        }
    }
    totals[0].max(totals[1])
}
