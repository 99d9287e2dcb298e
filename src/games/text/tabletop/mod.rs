//! The tabletop log (跑团日志): a game master's notes, dice and initiative, where the log is the save.

mod about;
mod commands;
mod keeper;
mod op;
mod picture;
mod stamp;
#[cfg(test)]
mod storage_tests;
mod table;
#[cfg(test)]
mod tests;
mod view;

use crate::kernel::json::object;
use crate::{Digest, Fields, Game, History, Info, Invariant, Log, Metric, Result, Rng, Text, text};
use op::{Deed, Op, SIDES};
use serde_json::Value;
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
    /// The last roll.
    sides: u8,
    faces: Vec<u8>,
    entries: u32,
    rolls: u32,
    dice: i64,
    /// The sum of every roll's total.
    pips: i64,
    /// How often each face has come up, from 1.
    face_counts: [u32; 100],
    /// The time of the last entry that had one.
    latest: Option<Stamp>,
    chance: Chance,
}

/// A timed throw depends on its time and not on its place in the log, so when the logs of two tabs
/// are merged the dice stay as the table saw them.
#[derive(Clone, Debug, Hash)]
struct Chance {
    root: Rng,
    untimed_throws: u32,
    /// The time of the last timed throw, and how many in a row have had it.
    run: Option<(Stamp, u32)>,
}

fn branch_by(stream: &Rng, words: &str) -> Rng {
    words.bytes().fold(stream.clone(), |stream, byte| stream.branch(byte.into()))
}

impl Chance {
    fn throw(&mut self, time: Option<Stamp>) -> Rng {
        let Some(time) = time else {
            self.untimed_throws += 1;
            return self.root.branch(0).branch(self.untimed_throws.into());
        };
        let repeats = self.run.filter(|run| run.0 == time).map_or(0, |run| run.1) + 1;
        self.run = Some((time, repeats));
        branch_by(&self.root, time.as_str()).branch(repeats.into())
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
        State {
            notes: History::default(),
            party: Vec::new(),
            pointer: 0,
            round: 0,
            sides: 0,
            faces: Vec::new(),
            entries: 0,
            rolls: 0,
            dice: 0,
            pips: 0,
            face_counts: [0; 100],
            latest: None,
            chance: Chance { root: Rng::new(seed, "dice"), untimed_throws: 0, run: None },
        }
    }

    fn parse(&self, op: &str) -> Result<Op> {
        Op::parse(op, self.most_dice)
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        let mut offer = |deed| ops.push(Op { time: None, deed });
        SIDES.into_iter().for_each(|sides| offer(Deed::Roll { count: 1, sides }));
        if !state.party.is_empty() {
            offer(Deed::Initiative);
        }
        if state.round > 0 {
            offer(Deed::Next);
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
        if let Deed::Roll { count, .. } = &mut op.deed {
            *count = self.most_dice.min(*count);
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
        let note = |note: &Arc<Note>| {
            object([("time", note.time.as_ref().map(Stamp::as_str).into()), ("text", note.text.as_str().into())])
        };
        let member = |member: &Member| {
            object([
                ("name", member.name.as_str().into()),
                ("modifier", i64::from(member.modifier).into()),
                ("total", member.total().into()),
            ])
        };
        object([
            ("notes", state.notes.iter().map(note).collect()),
            ("initiative", state.party.iter().map(member).collect()),
            ("pointer", state.pointer.into()),
            ("round", state.round.into()),
            ("sides", state.sides.into()),
            ("faces", state.faces[..].into()),
            ("total", state.last_total().into()),
        ])
    }

    fn resample(&self, state: &mut State, _seat: u8, rng: &mut Rng) {
        state.chance.root = rng.branch(0);
    }
}
