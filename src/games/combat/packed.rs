//! Whole `slotK` fights in registers, for sweeps over up to 21 plain cards of up to 8 kinds.
//!
//! A run of cards is one word, three bits a card. The hand and the pile (top first) form a single
//! queue whose front is the hand, so drawing costs nothing. `slotK` plays neighbours from slot K
//! until one is too dear, so a turn is one look-up by the next four cards. Tests hold it to `rules`.

use super::policy::SLOT_TRIES;
use super::spec::{Policy, Settings};
use super::tally::Tally;
use crate::kernel::rng::Minstd;

const BITS: u32 = 3;
const KINDS: usize = 1 << BITS;
const MOST_CARDS: usize = 21;
const RUNS: usize = 1 << (BITS * SLOT_TRIES);

/// Lemire's remainder by multiplication: exact for 31-bit numbers and divisors up to 32.
const FRACTION_BITS: u32 = 36;
const RECIPROCALS: [u64; 32] = {
    let (mut table, mut last) = ([0; 32], 0);
    while last < 32 {
        table[last] = (1_u64 << FRACTION_BITS).div_ceil(last as u64 + 1);
        last += 1;
    }
    table
};

/// `number % (last + 1)`.
#[inline(always)]
pub(super) fn remainder(number: u32, last: u32) -> u32 {
    let fraction = RECIPROCALS[last as usize % 32].wrapping_mul(number.into()) & ((1 << FRACTION_BITS) - 1);
    ((fraction * u64::from(last + 1)) >> FRACTION_BITS) as u32
}

#[inline(always)]
fn front(cards: u64, count: u32) -> u64 {
    cards & ((1 << (BITS * count)) - 1)
}

/// The rules' shuffle of `count` cards, in the order of drawing: each exchange settles the next card.
#[inline(always)]
fn shuffled(mut cards: u64, count: u32, generator: &mut Minstd) -> u64 {
    let mut order = 0_u64;
    for last in (1..count).rev() {
        let place = BITS * remainder(generator.draw(), last);
        let drawn = front(cards >> place, 1);
        cards ^= (drawn ^ front(cards >> (BITS * last), 1)) << place;
        order = (order | drawn).rotate_right(BITS);
    }
    (order | front(cards, 1)).rotate_left(BITS * (count - 1))
}

/// What the policy makes of one run of four cards.
#[derive(Clone, Copy, Default)]
struct Turn {
    damage: u32,
    /// The enemy's attack less the block.
    wound: u32,
    played: u32,
}

pub(super) struct Packed {
    /// By run. It ends at the last run that the spec's kinds can form, as a sweep holds one for each variant.
    turns: Vec<Turn>,
    damage: [u32; KINDS],
    deck: u64,
    slot: u32,
    /// The deck's size, and the size to which topping up always brings the hand.
    size: u32,
    held: u32,
}

fn is_the_books_fight(settings: &Settings) -> bool {
    let timing = settings.timing;
    settings.is_plain()
        && settings.opening_hand.is_empty()
        && !(timing.enemy_first || timing.discards_hand)
        && (timing.enemy_rest, timing.block_kept_permille) == (0, 0)
        && timing.plays_per_turn >= SLOT_TRIES
        && timing.energy_per_turn >= settings.energy_max
}

impl Packed {
    pub fn new(settings: &Settings) -> Option<Self> {
        let Policy::Slot(slot) = settings.policy else { return None };
        if settings.deck.len() > MOST_CARDS || settings.kinds.len() > KINDS || !is_the_books_fight(settings) {
            return None;
        }
        let (slot, size, mut deck) = (u32::from(slot), settings.deck.len() as u32, 0);
        settings.deck.iter().for_each(|card| deck |= u64::from(card.kind) << (BITS * u32::from(card.serial)));
        let held = size.min(settings.hand_size.into());
        let turn = |run: usize| {
            let (mut turn, mut energy) =
                (Turn { wound: settings.enemy.pattern[0].attack, ..Turn::default() }, settings.energy_max);
            for place in 0..held.saturating_sub(slot).min(SLOT_TRIES) {
                let kind = settings.kinds.get((run >> (BITS * place)) % KINDS).map(|kind| &kind.effect);
                let Some(kind) = kind.filter(|kind| kind.cost <= energy) else { break };
                energy -= kind.cost;
                turn.damage += kind.damage;
                turn.wound = turn.wound.saturating_sub(kind.block);
                turn.played += 1;
            }
            turn
        };
        let last_run = (RUNS - 1) / (KINDS - 1) * (settings.kinds.len() - 1);
        let damage = std::array::from_fn(|kind| settings.kinds.get(kind).map_or(0, |kind| kind.effect.damage));
        Some(Self { turns: (0..=last_run).map(turn).collect(), damage, deck, slot, size, held })
    }

    /// The end of the policy's fight. Energy and block, which no metric reads, are not kept.
    #[inline]
    pub fn fight(&self, settings: &Settings, seed: u32) -> Tally {
        let (mut tally, mut generator) = (Tally::opening(settings), Minstd::new(seed));
        let Self { slot, size, held, .. } = *self;
        let (mut queue, mut discards, mut discarded) = (shuffled(self.deck, size, &mut generator), 0, 0);
        loop {
            let run = queue >> (BITS * slot);
            let Turn { damage, wound, played } = self.turns[run as usize % RUNS];
            if damage >= tally.enemy.hp {
                // Count the cards that the enemy survives, and the one that it does not.
                let mut so_far = 0;
                for place in 0..SLOT_TRIES - 1 {
                    so_far += self.damage[front(run >> (BITS * place), 1) as usize];
                    tally.played += u32::from(so_far < tally.enemy.hp);
                }
                tally.played += 1;
                tally.enemy.hp = 0;
                break;
            }
            tally.enemy.hp -= damage;
            tally.played += played;
            tally.player.hp = tally.player.hp.saturating_sub(wound);
            if tally.player.hp == 0 || tally.turn == settings.max_turns {
                break;
            }
            tally.turn += 1;
            discards |= front(run, played) << (BITS * discarded);
            discarded += played;
            queue = front(queue, slot) | run >> (BITS * played) << (BITS * slot);
            if size - discarded < held {
                queue |= shuffled(discards, discarded, &mut generator) << (BITS * (size - discarded));
                (discards, discarded) = (0, 0);
            }
        }
        Tally { dealt: settings.enemy_hp - tally.enemy.hp, over: true, ..tally }
    }
}
