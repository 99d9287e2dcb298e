//! The detective game (侦探推理): deduction as the shrinking of a set.

mod about;
mod inquiry;
mod sheet;
mod spec;
#[cfg(test)]
mod tests;
mod view;

use crate::{Digest, Fields, Game, History, Info, Invariant, Log, Metric, MetricKind, Preset, Result, Rng, Text, text};
use serde_json::{Value, json};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Items are numbered 0 to 11: four suspects, four weapons, four rooms. A set of them is a mask.
const ITEMS: Range<u8> = 0..12;
const CASES: u8 = 64;

/// A suspect, a weapon and a room.
type Case = [u8; 3];

struct Item {
    id: Arc<str>,
    name: Text,
    /// What rules it out.
    clue: Text,
}

pub(super) struct Detective {
    items: Vec<Item>,
    opening: Text,
    clues: u8,
}

#[derive(Clone, Debug, Hash)]
pub(super) struct State {
    truth: Case,
    /// The items that the clues rule out, in the order told.
    clues: Vec<u8>,
    struck: u16,
    /// The cases that marks have put out, less those brought back. Each mark books its own, apart from the sheet.
    eliminated: i32,
    /// The cases left on the sheet after each mark.
    falling: History<u8>,
    accusation: Option<Case>,
}

/// The suspects, the weapons or the rooms.
fn column(index: u8) -> Range<u8> {
    index * 4..index * 4 + 4
}

/// One of the 64 cases.
fn case(number: u8) -> Case {
    [number / 16, 4 + number / 4 % 4, 8 + number % 4]
}

fn survives(case: Case, out: u16) -> bool {
    case.iter().all(|item| out >> item & 1 == 0)
}

/// The cases left when the items in `out` are ruled out.
fn candidates(out: u16) -> u8 {
    (0..3).map(|index| 4 - (out >> (4 * index) & 15).count_ones() as u8).product()
}

/// Any one of those cases.
fn any_case(out: u16, rng: &mut Rng) -> Case {
    let chosen = rng.below(candidates(out).into()) as usize;
    (0..CASES).map(case).filter(|case| survives(*case, out)).nth(chosen).expect("clues never rule out the truth")
}

impl State {
    fn cleared(&self) -> u16 {
        self.clues.iter().fold(0, |mask, item| mask | 1 << item)
    }

    fn is_struck(&self, item: u8) -> bool {
        self.struck >> item & 1 == 1
    }

    fn won(&self) -> bool {
        self.accusation == Some(self.truth)
    }

    /// The cases that depend on `item` alone: they name it, and nothing else in them is struck off.
    fn cases_resting_on(&self, item: u8) -> i32 {
        let others = self.struck & !(1 << item);
        (0..CASES).map(case).filter(|case| case.contains(&item) && survives(*case, others)).count() as i32
    }

    fn is_conserved(&self) -> bool {
        self.eliminated + i32::from(candidates(self.struck)) == i32::from(CASES)
    }
}

/// An item's number, with its id for printing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Named {
    number: u8,
    id: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Strike(Named),
    Restore(Named),
    Accuse([Named; 3]),
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strike(item) => write!(out, "strike {}", item.id),
            Self::Restore(item) => write!(out, "restore {}", item.id),
            Self::Accuse([suspect, weapon, room]) => write!(out, "accuse {} {} {}", suspect.id, weapon.id, room.id),
        }
    }
}

impl Game for Detective {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = &[("marks", MetricKind::Count)];
    type State = State;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        spec::read(fields)
    }

    fn presets() -> Vec<Preset> {
        vec![Preset::new("gamble", text!("少两条线索", "Two clues short"), r#"{"params": {"clues": 7}}"#)]
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> State {
        let truth = any_case(0, &mut Rng::new(seed, "truth"));
        let mut clues: Vec<u8> = ITEMS.filter(|item| !truth.contains(item)).collect();
        Rng::new(seed, "clues").shuffle(&mut clues);
        clues.truncate(self.clues.into());
        log.event("opening", || self.opening.clone());
        clues.iter().for_each(|item| log.event("clue", || self.item(*item).clue.clone()));
        State { truth, clues, struck: 0, eliminated: 0, falling: History::default(), accusation: None }
    }

    fn parse(&self, op: &str) -> Result<Op> {
        match op.split_whitespace().collect::<Vec<_>>()[..] {
            ["strike", id] => self.find(id, ITEMS).map(Op::Strike),
            ["restore", id] => self.find(id, ITEMS).map(Op::Restore),
            ["accuse", who, what, place] => {
                Ok(Op::Accuse([self.find(who, column(0))?, self.find(what, column(1))?, self.find(place, column(2))?]))
            }
            _ => Err(super::malformed_op(about::INFO)),
        }
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        ITEMS.for_each(|item| ops.push(self.toggle(state, item)));
        (0..CASES).for_each(|number| ops.push(self.accuse(case(number))));
    }

    fn apply(&self, state: &mut State, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        match op {
            Op::Strike(item) => self.mark(state, item.number, true, log),
            Op::Restore(item) => self.mark(state, item.number, false, log),
            Op::Accuse(items) => {
                let case = items.each_ref().map(|item| item.number);
                state.accusation = Some(case);
                log.event("accusation", || {
                    text!(
                        "你把众人叫到炉边：“{case}。”",
                        "You gather everyone by the fire. \"{case}.\"",
                        case = self.case_words(case)
                    )
                });
                log.event(if state.won() { "win" } else { "loss" }, || self.verdict(state));
                Ok(())
            }
        }
    }

    fn is_over(&self, state: &State) -> bool {
        state.accusation.is_some()
    }

    fn choose(&self, state: &State, _step: u32, rng: &mut Rng) -> Option<Op> {
        Some(match state.clues.iter().find(|item| !state.is_struck(**item)) {
            Some(item) => self.toggle(state, *item),
            None => self.accuse(any_case(state.cleared(), rng)),
        })
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: self.clues.into(),
            card_count: CASES.into(),
            damage_conserved: state.is_conserved(),
            dealt: state.eliminated.into(),
            enemy_hp: candidates(state.cleared()).into(),
            energy: state.accusation.is_none().into(),
            hand: self.ids(ITEMS.filter(|item| !state.is_struck(*item))),
            over: self.is_over(state),
            played: state.struck.count_ones().into(),
            player_hp: candidates(state.struck).into(),
            turn: state.falling.len() as i64,
            won: state.won(),
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        let ids = |case: Case| self.ids(case);
        json!({
            "clues": self.ids(state.clues.iter().copied()),
            "struck": self.ids(ITEMS.filter(|item| state.is_struck(*item))),
            "candidates": candidates(state.struck),
            "falling": state.falling[..],
            "accusation": state.accusation.map(ids),
            "truth": state.accusation.and(Some(state.truth)).map(ids),
            "won": state.won(),
        })
    }

    fn resample(&self, state: &mut State, _seat: u8, rng: &mut Rng) {
        state.truth = any_case(state.cleared(), rng);
    }
}
