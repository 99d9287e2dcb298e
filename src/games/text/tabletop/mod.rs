//! The tabletop log (跑团日志): a game master's notes, dice and initiative, where the log is the save.

mod about;
mod commands;
mod dice;
mod keeper;
mod merge;
mod op;
#[cfg(test)]
mod page_tests;
mod picture;
mod roll;
mod stamp;
#[cfg(test)]
mod storage_tests;
mod table;
#[cfg(test)]
mod tests;
mod view;

use crate::{Digest, Fields, Game, History, Info, Invariant, Log, Metric, MetricKind, Result, Rng, Text, text};
use dice::{Dice, SIDES};
use op::{Deed, Op};
use roll::{Chance, Roll};
use serde_json::{Value, json};
use stamp::Stamp;
use std::sync::Arc;

pub(super) struct Tabletop {
    most_dice: u8,
}

#[derive(Clone, Debug, Hash)]
struct Member {
    name: String,
    modifier: i8,
    /// The face of the d20, once rolled.
    face: Option<u8>,
}

impl Member {
    fn total(&self) -> Option<i64> {
        self.face.map(|face| i64::from(face) + i64::from(self.modifier))
    }

    /// Ties go to the larger modifier. Those who have not rolled come last.
    fn rank(&self) -> Option<(i64, i8)> {
        self.total().map(|total| (total, self.modifier))
    }
}

#[derive(Clone, Debug, Hash)]
struct Note {
    time: Option<Stamp>,
    text: String,
}

#[derive(Clone, Debug, Hash)]
pub(super) struct State {
    /// Shared, so that the copies of the state kept for seeking stay small.
    notes: History<Arc<Note>>,
    /// In initiative order.
    party: Vec<Member>,
    pointer: u8,
    /// 0 until initiative is rolled.
    round: u32,
    last_roll: Option<Roll>,
    entries: u32,
    rolls: u32,
    dice: i64,
    /// The sum of every roll's total.
    pips: i64,
    /// How often each face, from 1, has been added, less how often it has been subtracted.
    face_counts: [i32; 100],
    /// The sum of every roll's modifier.
    bonuses: i64,
    /// The time of the last entry that had one.
    latest: Option<Stamp>,
    chance: Chance,
}

impl State {
    fn new(seed: u32) -> Self {
        Self {
            notes: History::default(),
            party: Vec::new(),
            pointer: 0,
            round: 0,
            last_roll: None,
            entries: 0,
            rolls: 0,
            dice: 0,
            pips: 0,
            face_counts: [0; 100],
            bonuses: 0,
            latest: None,
            chance: Chance::new(seed),
        }
    }
}

/// What automatic play enters: a short evening that uses each kind of entry.
const SAMPLE_EVENING: [&str; 10] = [
    "2030-01-31T19:05:00 note 渡口，起雾了。 Fog at the ferry.",
    "add +3 Wren",
    "add +0 阿岚",
    "add -1 Troll",
    "initiative",
    "roll 1d20",
    "next",
    "roll 20d6",
    "next",
    "roll 3d6",
];

impl Game for Tabletop {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = &[("dice", MetricKind::Count)];
    type State = State;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Ok(Self {
            most_dice: fields.int(
                "rules.maxDice",
                20,
                1..=20,
                text!("一次最多掷几颗骰子", "The most dice in one roll"),
            ),
        })
    }

    fn start(&self, seed: u32, _log: &mut Log<Self>) -> State {
        State::new(seed)
    }

    fn parse(&self, op: &str) -> Result<Op> {
        Op::parse(op, self.most_dice)
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        let mut offer = |deed| ops.push(Op::new(None, deed));
        SIDES.into_iter().for_each(|sides| offer(Deed::Roll(Dice::plain(1, sides))));
        if !state.party.is_empty() {
            offer(Deed::Initiative);
        }
        if state.round > 0 {
            offer(Deed::Next);
            state.latecomers().for_each(|member| offer(Deed::InitiativeOf(member.name.clone())));
        }
        state.party.iter().for_each(|member| offer(Deed::Remove(member.name.clone())));
    }

    fn apply(&self, state: &mut State, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        let event = state.perform(op)?;
        log.event(event, || state.line(op));
        (state.entries, state.latest) = (state.entries + 1, op.time.or(state.latest));
        Ok(())
    }

    fn is_over(&self, _state: &State) -> bool {
        false
    }

    fn choose(&self, _state: &State, step: u32, _rng: &mut Rng) -> Option<Op> {
        let mut op = Op::parse(SAMPLE_EVENING.get(step as usize)?, u8::MAX).ok()?;
        if let Deed::Roll(dice) = &mut op.deed {
            dice.groups[0].count = self.most_dice.min(dice.groups[0].count);
        }
        Some(op)
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: state.rolls.into(),
            card_count: state.dice,
            damage_conserved: state.is_conserved(),
            dealt: state.pips,
            enemy_hp: state.notes.len() as i64,
            energy: state.pointer.into(),
            hand: state.party.iter().map(|member| member.name.clone()).collect(),
            over: false,
            played: state.entries.into(),
            player_hp: state.last_total(),
            turn: state.round.into(),
            won: false,
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        let note = |note: &Arc<Note>| json!({"time": note.time.map(|time| time.to_string()), "text": note.text});
        let member =
            |member: &Member| json!({"name": member.name, "modifier": member.modifier, "total": member.total()});
        json!({
            "notes": state.notes.iter().map(note).collect::<Value>(),
            "initiative": state.party.iter().map(member).collect::<Value>(),
            "pointer": state.pointer,
            "round": state.round,
            "sides": state.last_dice().first().map_or(0, |die| die.sides),
            "faces": state.last_dice().iter().map(|die| die.face).collect::<Value>(),
            "total": state.last_total(),
        })
    }

    fn resample(&self, state: &mut State, _seat: u8, rng: &mut Rng) {
        state.chance.root = rng.branch(0);
    }
}
