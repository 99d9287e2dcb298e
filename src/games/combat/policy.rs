//! Automatic players: the book's fixed slot, two rules of thumb, and a search that plays fair.

use super::Op;
use super::rules::State;
use super::spec::{MOST_CARDS, Policy, Settings};
use crate::kernel::rng::Minstd;
use crate::{Log, Rng, seed_after};

/// How often `slotK` tries its slot before it ends the turn.
pub(super) const SLOT_TRIES: u32 = 4;
/// Draw orders that the search imagines for each decision.
const SAMPLES: u32 = 16;
/// Turns that it plays on in each.
const HORIZON: u32 = 12;

pub(super) fn choose(settings: &Settings, state: &State, step: u32, rng: &Rng) -> Op {
    match settings.policy {
        Policy::Slot(slot) => fixed_slot(slot.into(), step),
        Policy::Greedy => rule_of_thumb(settings, state, false),
        Policy::Defensive => rule_of_thumb(settings, state, true),
        Policy::Search => search(settings, state, rng),
    }
}

/// A hint: a card that wins at once, or else the search's move, whatever the spec's policy is.
pub(super) fn advise(settings: &Settings, state: &State, rng: &Rng) -> Op {
    match rule_of_thumb(settings, state, false) {
        op @ Op::Play(slot) if settings.kind(state.hand[slot as usize]).damage >= state.tally.enemy_hp => op,
        _ => search(settings, state, rng),
    }
}

pub(super) fn fixed_slot(slot: u32, step: u32) -> Op {
    if step % (SLOT_TRIES + 1) < SLOT_TRIES { Op::Play(slot) } else { Op::End }
}

/// The affordable card with the most damage. A `careful` player first blocks as much of the coming
/// attack as it can, unless one card ends the fight.
fn rule_of_thumb(settings: &Settings, state: &State, careful: bool) -> Op {
    let tally = &state.tally;
    let exposed = if careful { settings.enemy_attack.saturating_sub(tally.block) } else { 0 };
    let mut best = (None, Op::End);
    for (card, slot) in state.hand.iter().zip(0..) {
        let kind = settings.kind(*card);
        let worth = Some((kind.damage >= tally.enemy_hp, kind.block.min(exposed), kind.damage, kind.block));
        if kind.cost <= tally.energy && worth > best.0 {
            best = (worth, Op::Play(slot));
        }
    }
    best.1
}

/// Replaces what the player cannot know: the order of the pile and all later shuffles.
pub(super) fn resample(settings: &Settings, state: &mut State, rng: &mut Rng) {
    // Deck order first, or the shuffle's result would still depend on the true order.
    let mut in_pile = [false; MOST_CARDS];
    state.pile.drain(..).for_each(|card| in_pile[usize::from(card.serial)] = true);
    state.pile.extend(settings.deck.iter().filter(|card| in_pile[usize::from(card.serial)]));
    rng.shuffle(&mut state.pile);
    state.generator = Minstd::new(seed_after(1, rng.bits()));
}

/// Tries each distinct move on the same imagined draw orders, and plays on by each rule of thumb.
fn search(settings: &Settings, state: &State, rng: &Rng) -> Op {
    let hand = &state.hand;
    let is_first_copy = |slot: usize| hand[..slot].iter().all(|card| card.kind != hand[slot].kind);
    let mut slots = (0..hand.len()).filter(|slot| settings.can_play(state, *slot) && is_first_copy(*slot)).peekable();
    if slots.peek().is_none() {
        return Op::End;
    }
    let (mut world, mut best) = (State::empty(state.tally), (i64::MIN, Op::End));
    for op in slots.map(|slot| Op::Play(slot as u32)).chain([Op::End]) {
        for careful in [false, true] {
            // The follow-up is judged on the total: picking one for each sample would be peeking.
            let mut total = 0;
            for sample in 0..SAMPLES {
                world.copy(state);
                resample(settings, &mut world, &mut rng.branch(sample.into()));
                total += play_on(settings, &mut world, op, careful);
            }
            if total > best.0 {
                best = (total, op);
            }
        }
    }
    best.1
}

/// The worth of `first`: winning, then not losing, then the lead in hit points, then speed.
pub(super) fn play_on(settings: &Settings, world: &mut State, first: Op, careful: bool) -> i64 {
    let (horizon, log) = (world.tally.turn + HORIZON, &mut Log::silent());
    settings.step(world, first, log);
    while !world.tally.over && world.tally.turn < horizon {
        settings.step(world, rule_of_thumb(settings, world, careful), log);
    }
    let tally = &world.tally;
    let result = if tally.won() { 1 } else { -i64::from(tally.over) };
    (result << 48) + ((i64::from(tally.player_hp) - i64::from(tally.enemy_hp)) << 8) - i64::from(tally.turn)
}

/// An upper bound on the cards that the search looks at in one turn.
pub(super) fn search_work_per_turn(settings: &Settings) -> u64 {
    let deck = settings.deck.len() as u64;
    let moves = deck.min(settings.hand_size.into()) + 1;
    let candidates = moves.min(settings.kinds.len() as u64 + 1);
    moves * candidates * 2 * u64::from(SAMPLES) * (u64::from(HORIZON) * moves * moves + 4 * deck)
}
