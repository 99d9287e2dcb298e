//! The text adventure (文字冒险): a parser over a world of rooms.

mod about;
mod commands;
mod grammar;
mod map;
mod nouns;
mod parser;
mod survey;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typing_tests;
mod view;
mod world;

use super::lint::Report;
use super::policy::Policy;
use crate::{Digest, Fields, Game, History, Info, Invariant, Log, Metric, MetricKind, Result, Rng, Text};
use parser::{Direction, Intent};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;
use survey::Survey;
use world::World;

pub(super) struct Adventure {
    world: World,
    policy: Policy,
    /// False for a save from version 1 of the rules, which read only short commands.
    reads_sentences: bool,
    survey: OnceLock<Survey>,
    report: OnceLock<Report>,
}

#[derive(Clone, Debug, Hash)]
pub(super) struct State {
    room: u32,
    /// Every room entered, the start included.
    path: History<u32>,
    /// For each room, 1 once it has been entered. Bytes hash much faster than booleans.
    seen: Vec<u8>,
    /// For each item, 1 while it lies in the room where it began.
    lying: Vec<u8>,
    inventory: History<u32>,
    /// The items that were put down and lie there still.
    dropped: Vec<Dropped>,
    /// Takes and drops.
    handled: u32,
    /// The item last spoken of.
    it: Option<u32>,
    won: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
struct Dropped {
    item: u32,
    room: u32,
}

fn count_set(flags: &[u8]) -> i64 {
    flags.iter().map(|flag| i64::from(*flag)).sum()
}

impl State {
    fn holds(&self, item: u32) -> bool {
        self.lying[item as usize] == 0 && self.dropped.iter().all(|dropped| dropped.item != item)
    }

    fn moves(&self) -> i64 {
        self.path.len() as i64 - 1
    }

    fn actions(&self) -> i64 {
        self.moves() + i64::from(self.handled)
    }

    fn rooms_seen(&self) -> i64 {
        count_set(&self.seen)
    }

    fn items_left(&self) -> i64 {
        count_set(&self.lying) + self.dropped.len() as i64
    }

    /// Every item lies in a room or is carried.
    fn is_conserved(&self) -> bool {
        self.items_left() as usize + self.inventory.len() == self.lying.len()
    }
}

/// A line of input. Any line is well formed, and it is kept as typed for the log to echo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Op {
    typed: Cow<'static, str>,
    intent: Intent,
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.typed)
    }
}

/// Something that takes the player forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Move {
    Go(Direction),
    Take(u32),
}

const LOOK: Op = Op { typed: Cow::Borrowed("look"), intent: Intent::Look };
const INVENTORY: Op = Op { typed: Cow::Borrowed("inv"), intent: Intent::Inventory };
const HELP: Op = Op { typed: Cow::Borrowed("help"), intent: Intent::Help };

impl Game for Adventure {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = about::METRIC_KINDS;
    const OLDEST_RULES_VERSION: u32 = 1;
    type State = State;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        let (policy, reads_sentences) = (Policy::read(fields), fields.rules_version() >= 2);
        Ok(Self {
            world: World::read(fields)?,
            policy,
            reads_sentences,
            survey: OnceLock::new(),
            report: OnceLock::new(),
        })
    }

    fn start(&self, _seed: u32, log: &mut Log<Self>) -> State {
        let mut state = State {
            room: self.world.start,
            path: History::default(),
            seen: vec![0; self.world.rooms.len()],
            lying: vec![1; self.world.items.len()],
            inventory: History::default(),
            dropped: Vec::new(),
            handled: 0,
            it: None,
            won: false,
        };
        state.seen[state.room as usize] = 1;
        state.path.push(state.room);
        log.event("room", || self.room_line(&state));
        state
    }

    fn parse(&self, op: &str) -> Result<Op> {
        let read = if self.reads_sentences { grammar::understand } else { parser::short_command };
        Ok(Op { typed: op.trim().to_owned().into(), intent: read(&parser::fold(op), &self.world.nouns) })
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        self.moves(state).for_each(|step| ops.push(self.op(step)));
        ops.extend([LOOK, INVENTORY, HELP]);
    }

    fn apply(&self, state: &mut State, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        log.event("input", || self.echo(state, op));
        self.obey(state, &op.intent, log);
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        state.won
    }

    fn choose(&self, state: &State, step: u32, rng: &mut Rng) -> Option<Op> {
        let chosen = if self.policy.wanders || !self.survey().is_exact() {
            if step >= self.policy.most_steps {
                return None;
            }
            self.moves(state).nth(rng.below(self.moves(state).count() as u32) as usize)
        } else {
            self.best_move(state)
        };
        chosen.map(|chosen| self.op(chosen))
    }

    fn hint(&self, state: &State, _rng: &mut Rng) -> Option<Op> {
        self.best_move(state).filter(|_| self.survey().is_exact()).map(|best| self.op(best))
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: state.room.into(),
            card_count: state.lying.len() as i64,
            damage_conserved: state.is_conserved(),
            dealt: state.inventory.len() as i64,
            enemy_hp: state.items_left(),
            energy: self.open_exits(state).count() as i64,
            hand: self.inventory_ids(state),
            over: state.won,
            played: state.actions(),
            player_hp: state.rooms_seen(),
            turn: state.moves(),
            won: state.won,
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        json!({
            "room": self.here(state).id,
            "inventory": self.inventory_ids(state),
            "itemsHere": self.items_in(state, state.room).map(|item| &self.world.item(item).id).collect::<Vec<_>>(),
            "path": state.path.iter().map(|room| &self.world.room(*room).id).collect::<Vec<_>>(),
            "roomsSeen": state.rooms_seen(),
            "won": state.won,
        })
    }

    fn proxy(&self, _seed: u32) -> Value {
        self.report().proxy()
    }
}
