//! Automatic players: the book's fixed slot, two rules of thumb, and a search that plays fair.

use super::Op;
use super::cards::{Effect, Kind, MOST_CARDS};
use super::rules::State;
use super::spec::{Policy, Settings};
use super::tally::Tally;
use crate::kernel::rng::Minstd;
use crate::{Log, Rng, seed_after};

/// How often `slotK` tries its slot before it ends the turn.
pub(super) const SLOT_TRIES: u32 = 4;
/// Draw orders that the search imagines for each decision.
const SAMPLES: u32 = 16;
/// Turns that it plays on in each.
const HORIZON: u32 = 12;
/// Ops that it plays on with a deck that draws, whose turns may be loops.
const LOOPING_OPS: u32 = 120;

/// How far a rule of thumb plays on: to the start of this turn, and for at most so many ops.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub turn: u32,
    pub ops: u32,
}

impl Reach {
    pub const WHOLE_FIGHT: Self = Self { turn: u32::MAX, ops: u32::MAX };

    pub fn ahead_of(settings: &Settings, tally: &Tally) -> Self {
        Self { turn: tally.turn + HORIZON, ops: if settings.draws() { LOOPING_OPS } else { u32::MAX } }
    }
}

pub(super) fn choose(settings: &Settings, policy: Policy, state: &State, step: u32, rng: &Rng) -> Op {
    match policy {
        Policy::Slot(slot) => fixed_slot(slot.into(), step),
        Policy::Greedy => rule_of_thumb(settings, state, false),
        Policy::Defensive => rule_of_thumb(settings, state, true),
        Policy::Search => search(settings, state, rng),
    }
}

/// A hint: a card that wins at once, or else the search's move, whatever the spec's policy is.
pub(super) fn advise(settings: &Settings, state: &State, rng: &Rng) -> Op {
    match rule_of_thumb(settings, state, false) {
        op @ Op::Play(slot) if kills(settings, &state.tally, settings.effect(state.hand[slot as usize])) => op,
        _ => search(settings, state, rng),
    }
}

pub(super) fn fixed_slot(slot: u32, step: u32) -> Op {
    if step % (SLOT_TRIES + 1) < SLOT_TRIES { Op::Play(slot) } else { Op::End }
}

/// Sets each kind's worth from a guess at the damage that it amounts to. In a plain deck that is its damage.
pub(super) fn appraise(kinds: &mut [Kind]) {
    /// Turns that poison works, and cards that strength helps, by a rough guess.
    const POISON_TURNS: u64 = 4;
    const STRENGTHENED_CARDS: u64 = 12;
    let harm = |card: &Effect| u64::from(card.damage * card.hits) + POISON_TURNS * u64::from(card.poison);
    let blows = |card: &Effect| u64::from(if card.damage > 0 { card.hits } else { 0 });
    let total = |each: &dyn Fn(&Effect) -> u64| -> u64 {
        kinds.iter().map(|kind| u64::from(kind.count) * each(&kind.effect)).sum()
    };
    let (size, all_blows, strength) = (total(&|_| 1), total(&blows), total(&|card| card.strength.into()));
    let usual_harm = total(&harm) / size;
    for (place, Kind { effect: card, worth, .. }) in (1..).zip(kinds) {
        let points = harm(card)
            + strength / 2 * blows(card)
            + u64::from(card.strength) * STRENGTHENED_CARDS * all_blows / size
            + usual_harm * u64::from(card.vulnerable + card.draw + card.energy)
            + u64::from(2 * card.weak + card.heal);
        // Among equals a card with effects comes first, in the order listed, so that `ranked` can tell them apart.
        *worth = points * 512 + if card.is_plain() { 0 } else { 512 - place };
    }
}

#[inline(always)]
pub(super) fn kills(settings: &Settings, tally: &Tally, card: &Effect) -> bool {
    settings.damage(tally, card) >= u64::from(tally.enemy.hp + tally.enemy.block)
}

/// Whether all the energy that the card gives would fit.
pub(super) fn is_thrifty(settings: &Settings, energy: u32, card: &Effect) -> bool {
    energy + card.energy <= settings.energy_max + card.cost
}

/// Whether the card costs nothing in the end and helps those that follow it.
pub(super) fn opens(card: &Effect) -> bool {
    card.cost <= card.energy && card.draw + card.energy + card.strength + card.vulnerable > 0
}

/// Opening cards go first only so early in a turn, or a loop of them would use up its plays.
#[inline(always)]
pub(super) fn is_early(settings: &Settings, tally: &Tally) -> bool {
    tally.plays < (settings.timing.plays_per_turn / 2).min(10)
}

/// Whether the card's energy is better kept for a dearer one in the hand that is worth more for its cost.
fn is_worth_saving(settings: &Settings, state: &State, kind: &Kind) -> bool {
    let (energy, cost) = (state.tally.energy, kind.effect.cost.saturating_sub(kind.effect.energy));
    let is_better = |other: &Kind| {
        (energy + 1..=settings.energy_max).contains(&other.effect.cost)
            && u128::from(other.worth) * u128::from(cost) > u128::from(kind.worth) * u128::from(other.effect.cost)
    };
    settings.banks_energy()
        && energy - cost + settings.timing.energy_per_turn < settings.energy_max
        && state.hand.iter().any(|card| is_better(settings.kind(*card)))
}

/// A card that wins, else one that opens the turn, else the worthiest. A `careful` player blocks as much of
/// the coming attack as it can before it looks at worth.
fn rule_of_thumb(settings: &Settings, state: &State, careful: bool) -> Op {
    let tally = &state.tally;
    let (exposed, is_early) = (if careful { settings.threat(tally) } else { 0 }, is_early(settings, tally));
    let mut best = (None, Op::End);
    for (card, slot) in state.hand.iter().zip(0..) {
        let kind @ Kind { effect: card, worth, .. } = settings.kind(*card);
        if settings.affords(tally, card) {
            let thrifty = is_thrifty(settings, tally.energy, card);
            let urgency = (kills(settings, tally, card), thrifty, thrifty && is_early && opens(card));
            let blocked = exposed.min(card.block.into());
            let appeal = Some((urgency, blocked, *worth, card.block));
            if appeal > best.0 && (urgency.0 || blocked > 0 || !is_worth_saving(settings, state, kind)) {
                best = (appeal, Op::Play(slot));
            }
        }
    }
    best.1
}

/// Replaces what the player cannot know: the order of the pile, all later shuffles and a random enemy's later intents.
pub(super) fn resample(settings: &Settings, state: &mut State, rng: &mut Rng) {
    // Deck order first, or the shuffle's result would still depend on the true order.
    let mut in_pile = [false; MOST_CARDS];
    state.pile.drain(..).for_each(|card| in_pile[usize::from(card.serial)] = true);
    state.pile.extend(settings.deck.iter().filter(|card| in_pile[usize::from(card.serial)]));
    rng.shuffle(&mut state.pile);
    state.generator = Minstd::new(seed_after(1, rng.bits()));
    state.tally.enemy_seed = seed_after(1, rng.bits());
}

/// The first copy of each kind of card that can be played.
pub(super) fn distinct_plays(settings: &Settings, state: &State) -> impl Iterator<Item = Op> {
    let hand = &state.hand;
    let is_first_copy = move |slot: usize| hand[..slot].iter().all(|card| card.kind != hand[slot].kind);
    let slots = (0..hand.len()).filter(move |slot| settings.can_play(state, *slot) && is_first_copy(*slot));
    slots.map(|slot| Op::Play(slot as u32))
}

/// Tries each distinct move on the same imagined draw orders, and plays on by each rule of thumb.
fn search(settings: &Settings, state: &State, rng: &Rng) -> Op {
    let mut moves: Vec<_> = distinct_plays(settings, state).chain([Op::End]).map(|op| (op, [0; 2])).collect();
    if moves.len() == 1 {
        return Op::End;
    }
    let reach = Reach::ahead_of(settings, &state.tally);
    let [mut world, mut next, mut scratch] = [state.tally; 3].map(State::empty);
    for sample in 0..SAMPLES {
        world.copy(state);
        resample(settings, &mut world, &mut rng.branch(sample.into()));
        for (op, totals) in &mut moves {
            next.copy(&world);
            settings.step(&mut next, *op, &mut Log::silent());
            for (total, careful) in totals.iter_mut().zip([false, true]) {
                *total += merit(&play_on(settings, &next, &mut scratch, careful, reach));
            }
        }
    }
    // The follow-up is judged on the total: picking one for each sample would be peeking.
    moves.iter().rev().max_by_key(|(_, [greedy, careful])| greedy.max(careful)).map_or(Op::End, |best| best.0)
}

/// Where a rule of thumb takes a position.
pub(super) fn play_on(settings: &Settings, from: &State, scratch: &mut State, careful: bool, reach: Reach) -> Tally {
    if let Some(ranked) = &settings.ranked {
        return ranked.play_on(settings, from, careful, reach);
    }
    scratch.copy(from);
    for _ in 0..reach.ops {
        if scratch.tally.over || scratch.tally.turn >= reach.turn {
            break;
        }
        settings.step(scratch, rule_of_thumb(settings, scratch, careful), &mut Log::silent());
    }
    scratch.tally
}

/// Winning, then not losing, then the lead in hit points, then speed.
pub(super) fn merit(tally: &Tally) -> i64 {
    let result = if tally.won() { 1 } else { -i64::from(tally.over) };
    (result << 48) + ((i64::from(tally.player.hp) - i64::from(tally.enemy.hp)) << 8) - i64::from(tally.turn)
}

/// An upper bound on the cards that the search looks at in one turn.
pub(super) fn search_work_per_turn(settings: &Settings) -> u64 {
    let deck = settings.deck.len() as u64;
    let hand = deck.min(if settings.draws() { settings.hand_limit() } else { settings.hand_size.into() }.into()) + 1;
    let (moves, ops_ahead) = match settings.draws() {
        true => (u64::from(settings.timing.plays_per_turn) + 1, LOOPING_OPS.into()),
        false => (hand, u64::from(HORIZON) * hand),
    };
    let candidates = hand.min(settings.kinds.len() as u64 + 1);
    moves * candidates * 2 * u64::from(SAMPLES) * (ops_ahead * hand + 4 * deck)
}
