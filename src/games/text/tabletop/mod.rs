//! The tabletop log (跑团日志): a game master's notes, dice and initiative, where the log is the save.

mod about;
mod keeper;
mod op;
mod picture;
#[cfg(test)]
mod storage_tests;
#[cfg(test)]
mod tests;
mod view;

use crate::kernel::error::excerpt;
use crate::kernel::json::object;
use crate::{Digest, Fields, Game, History, Info, Invariant, Log, Metric, Result, Rng, Text, text};
use op::{Deed, Op, SIDES, Stamp};
use serde_json::Value;
use std::sync::Arc;

const LARGEST_PARTY: usize = 100;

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
    text: Arc<str>,
}

#[derive(Clone, Debug, Hash)]
pub(super) struct State {
    notes: History<Note>,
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

impl State {
    fn last_total(&self) -> i64 {
        self.faces.iter().map(|face| i64::from(*face)).sum()
    }

    /// The totals add up to what the count of each face says.
    fn is_conserved(&self) -> bool {
        (1..).zip(self.face_counts).map(|(face, count)| face * i64::from(count)).sum::<i64>() == self.pips
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.party.iter().position(|member| member.name == name)
    }

    fn roll(&mut self, count: u8, sides: u8, time: Option<Stamp>) {
        let mut stream = self.chance.throw(time).branch(sides.into());
        self.faces.clear();
        for _ in 0..count {
            let face = stream.roll(sides.into()) as u8;
            self.faces.push(face);
            self.face_counts[usize::from(face) - 1] += 1;
        }
        (self.sides, self.rolls, self.dice) = (sides, self.rolls + 1, self.dice + i64::from(count));
        self.pips += self.last_total();
    }

    fn roll_initiative(&mut self, time: Option<Stamp>) {
        let stream = self.chance.throw(time);
        for mut member in std::mem::take(&mut self.party) {
            member.face = Some(branch_by(&stream, &member.name).roll(20) as u8);
            self.party.insert(self.party.partition_point(|ahead| ahead.rank() >= member.rank()), member);
        }
        (self.pointer, self.round) = (0, 1);
    }

    fn remove(&mut self, index: usize) {
        self.party.remove(index);
        self.pointer -= u8::from(index < self.pointer.into());
        if self.party.is_empty() {
            (self.pointer, self.round) = (0, 0);
        }
        self.wrap();
    }

    /// A pointer past the last name begins the next round.
    fn wrap(&mut self) {
        if self.pointer > 0 && usize::from(self.pointer) == self.party.len() {
            (self.pointer, self.round) = (0, self.round + 1);
        }
    }

    /// Does the deed and returns the name of its event.
    fn perform(&mut self, op: &Op) -> Result<&'static str, Text> {
        Ok(match &op.deed {
            Deed::Note(text) => {
                self.notes.push(Note { time: op.time, text: text.as_str().into() });
                "note"
            }
            &Deed::Roll { count, sides } => {
                self.roll(count, sides, op.time);
                "roll"
            }
            Deed::Add { name, .. } if self.position(name).is_some() => {
                let name = excerpt(name);
                return Err(text!("先攻表里已经有“{name}”了。", "\"{name}\" is on the list already."));
            }
            Deed::Add { .. } if self.party.len() == LARGEST_PARTY => {
                return Err(text!("先攻表最多 {LARGEST_PARTY} 人。", "The list holds at most {LARGEST_PARTY} names."));
            }
            Deed::Add { modifier, name } => {
                self.party.push(Member { name: name.clone(), modifier: *modifier, face: None });
                "add"
            }
            Deed::Remove(name) => {
                let (index, name) = (self.position(name), excerpt(name));
                self.remove(index.ok_or_else(|| text!("先攻表里没有“{name}”。", "\"{name}\" is not on the list."))?);
                "remove"
            }
            Deed::Initiative if self.party.is_empty() => {
                return Err(text!("先攻表还是空的。", "The initiative list is empty."));
            }
            Deed::Initiative => {
                self.roll_initiative(op.time);
                "initiative"
            }
            Deed::Next if self.round == 0 => return Err(text!("请先掷先攻。", "Roll initiative first.")),
            Deed::Next => {
                self.pointer += 1;
                self.wrap();
                "turn"
            }
        })
    }

    fn whose_turn(&self) -> Text {
        let (round, name) = (self.round, self.party.get(usize::from(self.pointer)).map_or("", |member| &member.name));
        text!("第 {round} 轮，轮到 {name}。", "Round {round}: {name} is up.")
    }

    fn order(&self) -> Text {
        let entry = |member: &Member| match (member, member.total()) {
            (Member { name, modifier, face: Some(face) }, Some(total)) => {
                text!("{name} {total}（{face}{modifier:+}）", "{name} {total} ({face}{modifier:+})")
            }
            (Member { name, modifier, .. }, _) => text!("{name}（{modifier:+}）", "{name} ({modifier:+})"),
        };
        text!(
            "先攻：{order}",
            "Initiative: {order}",
            order = Text::list(&self.party.iter().map(entry).collect::<Vec<_>>())
        )
    }

    fn last_roll(&self) -> Text {
        let faces: Vec<String> = self.faces.iter().map(u8::to_string).collect();
        let (count, sides, total) = (faces.len(), self.sides, self.last_total());
        let sum = if count > 1 { format!("{} = {total}", faces.join(" + ")) } else { faces.join("") };
        text!("掷 {count}d{sides}：{sum}", "Rolled {count}d{sides}: {sum}")
    }

    /// The log's line for a deed that has just been done. The date is given when it changes.
    fn line(&self, op: &Op) -> Text {
        let words = match &op.deed {
            Deed::Note(text) => Text::plain(text),
            Deed::Roll { .. } => self.last_roll(),
            Deed::Add { modifier, name } => {
                text!("{name}（{modifier:+}）加入先攻表。", "{name} ({modifier:+}) joins the list.")
            }
            Deed::Remove(name) => text!("{name} 离开先攻表。", "{name} leaves the list."),
            Deed::Initiative => self.order(),
            Deed::Next => self.whose_turn(),
        };
        let Some(time) = &op.time else { return words };
        let is_same_day = self.latest.is_some_and(|latest| latest.date() == time.date());
        let (date, minute) = (if is_same_day { String::new() } else { format!("{}\n", time.date()) }, time.minute());
        text!("{date}{minute}  {words}", "{date}{minute}  {words}", words = words)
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
        let note = |note: &Note| {
            object([("time", note.time.as_ref().map(Stamp::as_str).into()), ("text", (*note.text).into())])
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
