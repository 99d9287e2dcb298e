//! The base game as a public tree, for the solver.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::cards::{Bonuses, DECK, Effect, HAND, Hand, cards, hands, winner};
use crate::games::paper::cfr::{Tree, Turn};

pub(super) const EFFECTS: [(&str, Effect); 10] = [
    ("lucky1", Effect::Lucky(1)),
    ("lucky2", Effect::Lucky(2)),
    ("lucky3", Effect::Lucky(3)),
    ("lucky4", Effect::Lucky(4)),
    ("lucky5", Effect::Lucky(5)),
    ("lucky6", Effect::Lucky(6)),
    ("odd", Effect::Odd),
    ("even", Effect::Even),
    ("big", Effect::Big),
    ("small", Effect::Small),
];

/// The chance of an effect when one of `kinds` is drawn.
pub(super) fn chance(effect: usize, kinds: usize) -> f32 {
    1.0 / kinds as f32 / if matches!(EFFECTS[effect].1, Effect::Lucky(_)) { 6.0 } else { 1.0 }
}

/// What both players have seen.
#[derive(Clone, Copy)]
pub(super) struct Public {
    /// Places in [`EFFECTS`].
    effects: [u8; 3],
    revealed: u8,
    rounds: u8,
    /// Each seat's cards that have not been played, ascending.
    unseen: [[u8; 6]; 2],
    margins: [i32; 3],
}

impl Public {
    pub fn opening(effect: usize) -> Self {
        Self { effects: [effect as u8; 3], revealed: 1, rounds: 0, unseen: [[1, 2, 3, 4, 5, 6]; 2], margins: [0; 3] }
    }

    fn next_effects(&self) -> impl Iterator<Item = usize> {
        let is_dealt = |effect: usize| {
            self.effects.iter().any(|dealt| EFFECTS[usize::from(*dealt)].1.id() == EFFECTS[effect].1.id())
        };
        (0..EFFECTS.len()).filter(move |effect| !is_dealt(*effect))
    }
}

pub(super) struct PublicTree {
    /// What each card counts for under each effect.
    values: [[i32; 7]; 10],
    /// After each number of rounds, the possible hands, as places from 1 among the unseen cards.
    pub hands: [Vec<Hand>; 4],
}

impl PublicTree {
    pub fn new(bonuses: &Bonuses) -> Self {
        Self {
            values: EFFECTS.map(|(_, effect)| std::array::from_fn(|card| bonuses.value(effect, card as i32))),
            hands: [0, 1, 2, 3].map(|rounds| hands(DECK >> rounds & DECK, HAND - rounds).collect()),
        }
    }

    #[inline]
    fn value(&self, node: &Public, seat: usize, place: usize, field: usize) -> i32 {
        self.values[usize::from(node.effects[field])][usize::from(node.unseen[seat][place])]
    }
}

impl Tree for PublicTree {
    type Node = Public;

    #[inline]
    fn turn(&self, node: &Public) -> Turn {
        match usize::from(node.rounds) {
            3 => Turn::Last { hands: 3, choices: [3; 2] },
            _ if node.revealed == node.rounds => Turn::Chance(node.next_effects().count()),
            rounds => {
                Turn::Moves { hands: self.hands[rounds].len(), choices: [4 - rounds; 2], signals: [6 - rounds; 2] }
            }
        }
    }

    fn outcome(&self, node: &Public, outcome: usize) -> (f32, Public) {
        let (effect, mut next) = (node.next_effects().nth(outcome).unwrap_or(0), *node);
        next.effects[usize::from(node.revealed)] = effect as u8;
        next.revealed += 1;
        (chance(effect, 5 - usize::from(node.revealed)), next)
    }

    fn play(&self, node: &Public, hand: usize, choice: usize) -> (usize, usize) {
        let rounds = usize::from(node.rounds);
        let hand = self.hands[rounds][hand];
        let place = cards(hand).nth(choice).unwrap_or(1);
        // The places above the played card close up.
        let left = hand & ((1 << place) - 1) | hand >> (place + 1) << place;
        (place as usize - 1, self.hands[rounds + 1].iter().position(|hand| *hand == left).unwrap_or(0))
    }

    #[inline]
    fn after(&self, node: &Public, places: [usize; 2]) -> Public {
        let (field, mut next) = (usize::from(node.rounds), *node);
        next.margins[field] = self.value(node, 0, places[0], field) - self.value(node, 1, places[1], field);
        next.unseen = [0, 1].map(|seat| {
            std::array::from_fn(|place| node.unseen[seat][(place + usize::from(place >= places[seat])).min(5)])
        });
        next.rounds += 1;
        next
    }

    #[inline]
    fn payoff(&self, node: &Public, hands: [usize; 2], fields: [usize; 2]) -> f32 {
        let added = [0, 1].map(|seat| self.value(node, seat, hands[seat], fields[seat]));
        let on = |seat: usize, field| if fields[seat] == field { added[seat] } else { 0 };
        winner([0, 1, 2].map(|field| node.margins[field] + on(0, field) - on(1, field))) as f32
    }
}
