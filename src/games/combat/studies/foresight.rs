//! The best result that a seed allows, for a player who knows every shuffle and intent to come.

use super::margin;
use crate::Log;
use crate::games::combat::Op;
use crate::games::combat::cards::Card;
use crate::games::combat::policy::{self, Reach};
use crate::games::combat::rules::State;
use crate::games::combat::spec::Settings;
use crate::kernel::hash::portable_hash;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Ops after which a fight is no longer followed.
const DEEPEST: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Best {
    /// The margin of a real line of play.
    pub margin: i64,
    /// Whether no line that was left unexplored could have done better.
    pub is_proven: bool,
}

/// A beam search, one op at a time. Positions are ranked by where the rules of thumb take them, the best
/// `width` are kept, and any that cannot beat the best line so far is dropped. `known` is a margin already reached.
pub(super) fn best(settings: &Settings, seed: u32, width: usize, known: i64) -> Best {
    let [mut start, mut scratch] = [settings.opening(seed); 2].map(State::empty);
    settings.deal(&mut start, seed, &mut Log::silent());
    let (mut best, mut unexplored, mut beam) = (known, i64::MIN, vec![start]);
    for _ in 0..DEEPEST {
        let (mut seen, mut next) = (BTreeSet::new(), Vec::new());
        for state in beam.iter().filter(|state| !state.tally.over) {
            for op in moves(settings, state) {
                let mut child = state.clone();
                settings.step(&mut child, op, &mut Log::silent());
                if ceiling(settings, &child) <= best || !seen.insert(identity(settings, &child)) {
                    continue;
                }
                let reach = Reach::ahead_of(settings, &child.tally);
                let ends = [false, true].map(|careful| policy::play_on(settings, &child, &mut scratch, careful, reach));
                best = ends.iter().filter(|end| end.over).map(margin).fold(best, i64::max);
                next.push((ends.iter().map(policy::merit).max(), child));
            }
        }
        next.retain(|(_, state)| ceiling(settings, state) > best);
        next.sort_by_key(|(promise, _)| Reverse(*promise));
        unexplored = next.iter().skip(width).map(|(_, state)| ceiling(settings, state)).fold(unexplored, i64::max);
        beam = next.into_iter().take(width).map(|(_, state)| state).collect();
    }
    let unexplored = beam.iter().map(|state| ceiling(settings, state)).fold(unexplored, i64::max);
    Best { margin: best, is_proven: unexplored <= best }
}

/// Copies of a card are alike, unless the hand is discarded and so shuffled in its order.
fn moves(settings: &Settings, state: &State) -> Vec<Op> {
    if settings.timing.discards_hand {
        let slots = (0..state.hand.len()).filter(|slot| settings.can_play(state, *slot));
        slots.map(|slot| Op::Play(slot as u32)).chain([Op::End]).collect()
    } else {
        policy::distinct_plays(settings, state).chain([Op::End]).collect()
    }
}

fn identity(settings: &Settings, state: &State) -> u64 {
    let kinds = |cards: &[Card]| cards.iter().map(|card| card.kind).collect::<Vec<_>>();
    let mut hand = kinds(&state.hand);
    if !settings.timing.discards_hand {
        hand.sort_unstable();
    }
    portable_hash(&(state.tally, hand, kinds(&state.pile), kinds(&state.discards), state.generator))
}

/// No line from here has a greater margin: hit points come back only through the cards that heal.
fn ceiling(settings: &Settings, state: &State) -> i64 {
    if state.tally.over {
        return margin(&state.tally);
    }
    let cards = [&state.hand, &state.pile, &state.discards].into_iter().flatten().map(|card| settings.effect(*card));
    let healing =
        cards.filter(|card| card.heal > 0).map(|card| if card.exhaust { card.heal } else { settings.player_hp });
    (i64::from(state.tally.player.hp) + healing.map(i64::from).sum::<i64>()).min(settings.player_hp.into())
}
