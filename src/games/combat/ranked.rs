//! The rules of thumb on a hand that is one word, for sweeps and the search's play-outs over up to 32 cards.
//!
//! Each card has a bit, the worthiest lowest. A choice narrows the hand by one mask for each of the
//! policy's preferences and takes the lowest bit left. The arithmetic is `tally`'s own, and tests hold
//! the rest to `rules` and `policy`.

use super::cards::{Card, Effect};
use super::packed::remainder;
use super::policy::{self, Reach};
use super::rules::State;
use super::spec::Settings;
use super::tally::Tally;
use crate::kernel::rng::Minstd;
use std::cmp::Reverse;

const MOST_CARDS: usize = 32;
const ENERGIES: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Ranked {
    /// By rank.
    effects: Vec<Effect>,
    /// By serial number.
    ranks: [u8; MOST_CARDS],
    /// By the energy in hand.
    affordable: [u32; ENERGIES],
    thrifty: [u32; ENERGIES],
    openers: u32,
    attackers: u32,
    /// For 0 and each amount of block that a card gives, rising: the cards that give more.
    sturdier: Vec<(u64, u32)>,
    /// No card deals more before statuses, or makes more hits.
    hardest: u64,
    most_hits: u64,
    opening_hand: u32,
    opening_pile: Stack,
}

#[derive(Clone, Copy, Debug, Default)]
struct Stack {
    ranks: [u8; MOST_CARDS],
    size: u32,
}

impl Stack {
    #[inline(always)]
    fn at(&mut self, place: u32) -> &mut u8 {
        &mut self.ranks[place as usize % MOST_CARDS]
    }

    #[inline(always)]
    fn shuffle(&mut self, generator: &mut Minstd) {
        for last in (1..self.size).rev() {
            let other = remainder(generator.draw(), last);
            self.ranks.swap(last as usize % MOST_CARDS, other as usize % MOST_CARDS);
        }
    }
}

struct Zones {
    hand: u32,
    held: u32,
    pile: Stack,
    discards: Stack,
    generator: Minstd,
}

impl Zones {
    #[inline(always)]
    fn draw_to(&mut self, size: u32) {
        while self.held < size {
            if self.pile.size == 0 {
                if self.discards.size == 0 {
                    return;
                }
                (self.pile, self.discards.size) = (self.discards, 0);
                self.pile.shuffle(&mut self.generator);
            }
            self.pile.size -= 1;
            self.hand |= 1 << *self.pile.at(self.pile.size);
            self.held += 1;
        }
    }
}

/// The cards of `pool` that are `preferred`, or all of it if none is.
#[inline(always)]
fn narrowed(pool: u32, preferred: u32) -> u32 {
    std::hint::select_unpredictable(pool & preferred != 0, pool & preferred, pool)
}

impl Ranked {
    /// None where energy is saved up or the order of the hand matters: it is discarded, or it breaks a tie.
    pub fn new(settings: &Settings) -> Option<Self> {
        let fits = settings.deck.len() <= MOST_CARDS && (settings.energy_max as usize) < ENERGIES;
        if !fits || settings.banks_energy() || settings.timing.discards_hand {
            return None;
        }
        let merit = |card: &Card| Reverse((settings.kind(*card).worth, settings.effect(*card).block));
        let mut cards = settings.deck.clone();
        cards.sort_by_key(merit);
        let ties = |[a, b]: [Card; 2]| merit(&a) == merit(&b) && settings.effect(a) != settings.effect(b);
        if cards.windows(2).any(|pair| ties([pair[0], pair[1]])) {
            return None;
        }
        let effects: Vec<Effect> = cards.iter().map(|card| *settings.effect(*card)).collect();
        let mask = |holds: &dyn Fn(&Effect) -> bool| {
            effects.iter().enumerate().fold(0, |mask, (rank, card)| mask | u32::from(holds(card)) << rank)
        };
        let mut blocks: Vec<u32> = effects.iter().map(|card| card.block).chain([0]).collect();
        blocks.sort_unstable();
        blocks.dedup();
        blocks.pop();
        let mut ranked = Self {
            ranks: [0; MOST_CARDS],
            affordable: std::array::from_fn(|energy| mask(&|card| card.cost <= energy as u32)),
            thrifty: std::array::from_fn(|energy| mask(&|card| policy::is_thrifty(settings, energy as u32, card))),
            openers: mask(&policy::opens),
            attackers: mask(&|card| card.damage > 0),
            sturdier: blocks.iter().map(|&block| (block.into(), mask(&|card| card.block > block))).collect(),
            hardest: effects.iter().map(|card| card.damage * card.hits).max()?.into(),
            most_hits: effects.iter().map(|card| card.hits).max()?.into(),
            opening_hand: 0,
            opening_pile: Stack::default(),
            effects,
        };
        cards.iter().zip(0..).for_each(|(card, rank)| ranked.ranks[usize::from(card.serial)] = rank);
        ranked.opening_hand = ranked.hand(&settings.opening_hand);
        ranked.opening_pile = ranked.stack(&settings.opening_pile);
        Some(ranked)
    }

    fn hand(&self, cards: &[Card]) -> u32 {
        cards.iter().fold(0, |hand, card| hand | 1 << self.ranks[usize::from(card.serial)])
    }

    fn stack(&self, cards: &[Card]) -> Stack {
        let mut stack = Stack { size: cards.len() as u32, ..Stack::default() };
        stack.ranks.iter_mut().zip(cards).for_each(|(rank, card)| *rank = self.ranks[usize::from(card.serial)]);
        stack
    }

    pub fn fight(&self, settings: &Settings, seed: u32, careful: bool) -> Tally {
        let (hand, pile, generator) = (self.opening_hand, self.opening_pile, Minstd::new(seed));
        let mut zones = Zones { hand, held: hand.count_ones(), pile, discards: Stack::default(), generator };
        zones.pile.shuffle(&mut zones.generator);
        zones.draw_to(settings.hand_size.into());
        let mut tally = settings.opening(seed);
        if settings.timing.enemy_first {
            end_turn(settings, &mut tally, &mut zones);
        }
        self.run(settings, tally, zones, careful, Reach::WHOLE_FIGHT)
    }

    pub fn play_on(&self, settings: &Settings, from: &State, careful: bool, reach: Reach) -> Tally {
        let (hand, pile, discards) = (self.hand(&from.hand), self.stack(&from.pile), self.stack(&from.discards));
        let zones = Zones { hand, held: from.hand.len() as u32, pile, discards, generator: from.generator };
        self.run(settings, from.tally, zones, careful, reach)
    }

    #[inline(always)]
    fn run(&self, settings: &Settings, mut tally: Tally, mut zones: Zones, careful: bool, reach: Reach) -> Tally {
        for _ in 0..reach.ops {
            if tally.over || tally.turn >= reach.turn {
                break;
            }
            let pool = zones.hand & self.affordable[tally.energy as usize % ENERGIES];
            if pool == 0 || tally.plays == settings.timing.plays_per_turn {
                end_turn(settings, &mut tally, &mut zones);
                continue;
            }
            let rank = self.choose(settings, &tally, pool, careful);
            let card = &self.effects[rank as usize];
            zones.hand ^= 1 << rank;
            zones.held -= 1;
            tally.pay(card);
            settings.resolve(&mut tally, card);
            if card.draw > 0 {
                zones.draw_to((zones.held + card.draw).min(settings.hand_limit()));
            }
            *zones.discards.at(zones.discards.size) = rank as u8;
            zones.discards.size += u32::from(!card.exhaust);
        }
        tally
    }

    #[inline(always)]
    fn choose(&self, settings: &Settings, tally: &Tally, mut pool: u32, careful: bool) -> u32 {
        let Tally { player, enemy, .. } = tally;
        let most = self.hardest + self.most_hits * u64::from(player.strength);
        if settings.scaled(most, player, enemy) >= u64::from(enemy.hp + enemy.block) {
            let (mut untried, mut killers) = (pool & self.attackers, 0);
            while untried != 0 {
                let rank = untried.trailing_zeros();
                killers |= u32::from(policy::kills(settings, tally, &self.effects[rank as usize])) << rank;
                untried &= untried - 1;
            }
            pool = narrowed(pool, killers);
        }
        let thrifty = self.thrifty[tally.energy as usize % ENERGIES];
        let openers = if policy::is_early(settings, tally) { self.openers } else { 0 };
        pool = narrowed(narrowed(pool, thrifty), thrifty & openers);
        if careful {
            let exposed = settings.threat(tally);
            for &(block, sturdier) in &self.sturdier {
                pool = narrowed(pool, std::hint::select_unpredictable(block < exposed, sturdier, 0));
            }
        }
        pool.trailing_zeros()
    }
}

#[inline(always)]
fn end_turn(settings: &Settings, tally: &mut Tally, zones: &mut Zones) {
    tally.work_poison();
    if !tally.over {
        settings.enemy_acts(tally);
    }
    if !tally.over {
        settings.next_turn(tally);
        zones.draw_to(settings.hand_size.into());
    }
}
