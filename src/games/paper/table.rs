//! The part of the state that all seven games share: units, the round, dice and the open decision.

use super::ask::Ask;
use super::clash::Clash;
use super::op::{Op, Subject};
use super::unit::{Kind, Unit};
use super::verdict::Verdict;
use crate::{Rng, Text, text};
use arrayvec::ArrayVec;

/// The side of units that belong to neither seat.
pub(super) const NEUTRAL: u8 = 2;
/// Full health, as [`Table::health`] counts it.
pub(super) const WHOLE: i32 = 1000;

pub(super) fn letter(side: u8) -> &'static str {
    ["A", "B", "N"][usize::from(side)]
}

/// 1 for A and −1 for B: turns a margin for A into the seat's own.
pub(super) fn sign(seat: u8) -> i32 {
    1 - 2 * i32::from(seat)
}

/// The seat that a margin for A favours.
pub(super) fn favoured(margin: i32) -> Option<u8> {
    (margin != 0).then_some((margin < 0).into())
}

/// Counters for the metrics and the conservation law.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Tally {
    pub decisions: i32,
    /// The legal ops, summed over the decisions.
    pub options: i64,
    pub clashes: i32,
    /// HP that units were given, less any that they paid.
    pub granted: i64,
    /// HP taken by each kind of unit from others.
    pub damage: [i64; 6],
    /// For each seat, a bit for every round that it ended ahead.
    pub ahead: [u128; 2],
}

impl Tally {
    pub fn dealt(&self) -> i64 {
        self.damage.iter().sum()
    }

    /// 1 if A led after `round`, −1 if B did.
    pub fn ahead_after(&self, round: i32) -> i32 {
        (self.ahead[0] >> round & 1) as i32 - (self.ahead[1] >> round & 1) as i32
    }
}

#[derive(Clone, Debug, Hash)]
pub(super) struct Table {
    pub round: i32,
    pub priority: u8,
    /// The living, by id.
    pub units: Vec<Unit>,
    pub last_id: i32,
    /// The vital unit that each seat has lost, if any.
    pub fallen: [Option<Kind>; 2],
    /// The clash under way, or else the last one.
    pub clash: Clash,
    pub ask: Option<Ask>,
    /// What each seat has chosen so far in a sealed step.
    pub sealed: [ArrayVec<Op, 12>; 2],
    pub dice: Rng,
    /// Breaks ties, so that they leave the dice alone.
    pub ties: Rng,
    pub verdict: Option<Verdict>,
    pub tally: Tally,
}

impl Table {
    pub fn new(seed: u32) -> Self {
        Self {
            round: 1,
            priority: Rng::new(seed, "priority").below(2) as u8,
            units: Vec::new(),
            last_id: 0,
            fallen: [None; 2],
            clash: Clash::default(),
            ask: None,
            sealed: Default::default(),
            dice: Rng::new(seed, "dice"),
            ties: Rng::new(seed, "ties"),
            verdict: None,
            tally: Tally::default(),
        }
    }

    pub fn roll(&mut self, sides: i32) -> i32 {
        if sides > 0 { self.dice.roll(sides as u32) as i32 } else { 0 }
    }

    pub fn unit(&self, id: i32) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    /// A unit that the rules know to be alive.
    pub fn unit_mut(&mut self, id: i32) -> &mut Unit {
        self.units.iter_mut().find(|unit| unit.id == id).expect("only living units act")
    }

    /// A seat's hero or flagship.
    pub fn commander(&self, side: u8) -> Option<Unit> {
        self.units.iter().find(|unit| unit.side == side && matches!(unit.kind, Kind::Hero | Kind::Flagship)).copied()
    }

    pub fn at(&self, cell: i32) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| unit.cell == cell)
    }

    pub fn side(&self, side: u8) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.side == side)
    }

    /// One side's units in a cell.
    pub fn group(&self, side: u8, cell: i32) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| unit.cell == cell && unit.side == side)
    }

    /// How many of a side's units in a cell count against its stacking limit.
    pub fn stacked(&self, side: u8, cell: i32) -> i32 {
        self.group(side, cell).filter(|unit| matches!(unit.kind, Kind::Mercenary | Kind::Base)).count() as i32
    }

    /// A bit for each side with a unit in the cell.
    pub fn sides_at(&self, cell: i32) -> u8 {
        self.at(cell).fold(0, |sides, unit| sides | 1 << unit.side)
    }

    /// The seat whose units are the only ones in the cell.
    pub fn holder(&self, cell: i32) -> Option<u8> {
        (0..2).find(|side| self.sides_at(cell) == 1 << side)
    }

    /// The share of its HP, in thousandths, that each seat's weakest vital unit has left.
    pub fn health(&self) -> [i32; 2] {
        let mut health = self.fallen.map(|fallen| if fallen.is_some() { 0 } else { WHOLE });
        for unit in self.units.iter().filter(|unit| unit.kind.is_vital()) {
            let least = &mut health[usize::from(unit.side)];
            *least = (*least).min(WHOLE * unit.hp / unit.full);
        }
        health
    }

    /// The seat with the larger share of its health left.
    pub fn healthier(&self) -> Option<u8> {
        let [a, b] = self.health();
        favoured(a - b)
    }

    /// The sum of `worth` over A's units, less that over B's.
    pub fn balance(&self, worth: impl Fn(&Unit) -> i32) -> i32 {
        self.units.iter().map(|unit| [1, -1, 0][usize::from(unit.side)] * worth(unit)).sum()
    }

    /// The HP on the table is what was granted, less what blows have taken.
    pub fn conserves_hp(&self) -> bool {
        self.units.iter().map(|unit| i64::from(unit.hp)).sum::<i64>() == self.tally.granted - self.tally.dealt()
    }

    pub fn name(&self, id: i32) -> Text {
        self.unit(id).map_or_else(|| Text::plain(id), Unit::name)
    }

    pub fn subject_name(&self, subject: Subject, number: i32) -> Text {
        match subject {
            Subject::None => Text::default(),
            Subject::Unit => self.name(number),
            _ => subject.numbered(number),
        }
    }

    /// An op in players' words, without its numbers.
    pub fn action(&self, op: &Op) -> Text {
        let (verb, name) = (&op.verb.label, self.subject_name(op.verb.subject, op.subject));
        if name.is_empty() { verb.clone() } else { text!("{verb}{name}", "{verb} {name}", verb = verb, name = name) }
    }

    /// An op in players' words.
    pub fn describe(&self, op: &Op) -> Text {
        let (head, amount) = (self.action(op), op.amount());
        match op.verb.numbers {
            [] => head,
            [_] if op.verb.subject == Subject::None => text!("{head} {amount}", "{head} {amount}", head = head),
            [_] => text!("{head}（{amount} 点）", "{head} with {amount}", head = head),
            names => {
                let named = |(name, number): (&Text, i32)| text!("{name} {number}", "{name} {number}", name = name);
                let amounts = Text::list(&names.iter().zip(op.numbers).map(named).collect::<Vec<_>>());
                text!("{head}（{amounts}）", "{head} ({amounts})", head = head, amounts = amounts)
            }
        }
    }

    /// Whether a seat has chosen something that is not yet revealed.
    pub fn has_sealed(&self) -> bool {
        self.sealed.iter().any(|choices| !choices.is_empty())
    }

    /// Drops the rival's sealed choices, which it will make afresh, and redraws all future chance.
    pub fn forget(&mut self, seat: u8, rng: &mut Rng) {
        self.sealed[usize::from(1 - seat)].clear();
        self.ask.take_if(|ask| ask.seat != seat);
        // The counts would tell how many choices the rival has sealed.
        (self.tally.decisions, self.tally.options) = (0, 0);
        (self.dice, self.ties) = (rng.branch(0), rng.branch(1));
        rng.bits();
    }
}
