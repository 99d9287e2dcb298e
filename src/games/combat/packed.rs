//! Whole `slotK` fights in registers, for sweeps over decks of up to 15 cards.
//!
//! A run of cards is one word, four bits a card. The hand and the pile (top first) form a single
//! queue whose front is the hand, so drawing costs nothing. `slotK` plays neighbours from slot K
//! until one is too dear, so a turn is four prefix sums and no branch. Tests hold it to `rules`.

use super::policy::SLOT_TRIES;
use super::rules::Tally;
use super::spec::{Policy, Settings};
use crate::kernel::rng::Minstd;
use std::hint::select_unpredictable;

const MOST_CARDS: usize = 15;
/// A card's effects share a word, with room for the sum of four: cost, damage, then block.
const COST: u32 = 48;
const DAMAGE: u32 = 24;
const POINTS: u64 = (1 << DAMAGE) - 1;

/// Lemire's remainder by multiplication: exact for 31-bit numbers and divisors up to 32.
const FRACTION_BITS: u32 = 36;
const RECIPROCALS: [u64; 16] = {
    let (mut table, mut last) = ([0; 16], 0);
    while last < 16 {
        table[last] = (1_u64 << FRACTION_BITS).div_ceil(last as u64 + 1);
        last += 1;
    }
    table
};

/// `number % (last + 1)`.
#[inline(always)]
pub(super) fn remainder(number: u32, last: u32) -> u32 {
    let fraction = RECIPROCALS[last as usize & 15].wrapping_mul(number.into()) & ((1 << FRACTION_BITS) - 1);
    ((fraction * u64::from(last + 1)) >> FRACTION_BITS) as u32
}

#[inline(always)]
fn front(cards: u64, count: u32) -> u64 {
    cards & ((1 << (4 * count)) - 1)
}

/// The rules' shuffle, in the order of drawing: each exchange settles the next card to be drawn.
#[inline(always)]
fn shuffled(mut cards: u64, count: u32, generator: &mut Minstd) -> u64 {
    let mut order = 0;
    for last in (1..count).rev() {
        let place = 4 * remainder(generator.draw(), last);
        let drawn = cards >> place & 15;
        cards ^= (drawn ^ (cards >> (4 * last) & 15)) << place;
        order = order >> 4 | drawn << 60;
    }
    (order >> 4 | cards << 60) >> (64 - 4 * count)
}

pub(super) struct Packed {
    effects: [u64; 16],
    deck: u64,
    slot: u32,
}

impl Packed {
    pub fn new(settings: &Settings) -> Option<Self> {
        let Policy::Slot(slot) = settings.policy else { return None };
        if settings.deck.len() > MOST_CARDS {
            return None;
        }
        let mut packed = Self { effects: [0; 16], deck: 0, slot: slot.into() };
        for &card in &settings.deck {
            let kind = settings.kind(card);
            packed.effects[usize::from(card.serial)] =
                u64::from(kind.cost) << COST | u64::from(kind.damage) << DAMAGE | u64::from(kind.block);
            packed.deck |= u64::from(card.serial) << (4 * card.serial);
        }
        Some(packed)
    }

    /// The end of the policy's fight. Energy and block, which no metric reads, are not kept.
    #[inline]
    pub fn fight(&self, settings: &Settings, seed: u32) -> Tally {
        let (mut tally, mut generator) = (Tally::opening(settings), Minstd::new(seed));
        let (size, hand_size, slot) = (settings.deck.len() as u32, u32::from(settings.hand_size), self.slot);
        let (too_dear, held) = (u64::from(settings.energy_max + 1) << COST, hand_size.min(size));
        // Topping up always brings the hand back to `held` cards.
        let reach = held.saturating_sub(slot).min(SLOT_TRIES);
        let (mut queue, mut discards, mut discarded) = (shuffled(self.deck, size, &mut generator), 0, 0);
        loop {
            let run = queue >> (4 * slot);
            let (mut sum, mut paid, mut played, mut survived) = (0, 0, 0, 0);
            for place in 0..reach {
                sum += self.effects[(run >> (4 * place) & 15) as usize];
                paid = select_unpredictable(sum < too_dear, sum, paid);
                played += u32::from(sum < too_dear);
                survived += u32::from(sum >> DAMAGE & POINTS < tally.enemy_hp.into());
            }
            if survived < played {
                (tally.enemy_hp, tally.played) = (0, tally.played + survived + 1);
                break;
            }
            tally.enemy_hp -= (paid >> DAMAGE & POINTS) as u32;
            tally.played += played;
            tally.player_hp =
                tally.player_hp.saturating_sub(settings.enemy_attack.saturating_sub((paid & POINTS) as u32));
            if tally.player_hp == 0 || tally.turn == settings.max_turns {
                break;
            }
            tally.turn += 1;
            discards |= front(run, played) << (4 * discarded);
            discarded += played;
            queue = front(queue, slot) | run >> (4 * played) << (4 * slot);
            if size - discarded < held {
                queue |= shuffled(discards, discarded, &mut generator) << (4 * (size - discarded));
                (discards, discarded) = (0, 0);
            }
        }
        Tally { dealt: settings.enemy_hp - tally.enemy_hp, over: true, ..tally }
    }
}
