//! The text adventure (文字冒险): a parser over a world of rooms.

mod about;
mod commands;
mod map;
mod parser;
mod survey;
#[cfg(test)]
mod tests;
mod view;
mod world;

use super::lint::Report;
use super::policy::Policy;
use crate::kernel::json::object;
use crate::{Digest, Fields, Game, History, Info, Invariant, Log, Metric, Result, Rng, Text, text};
use parser::{Direction, Intent};
use serde_json::Value;
use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;
use survey::Survey;
use world::World;

pub(super) struct Adventure {
    world: World,
    policy: Policy,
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
    /// For each item, 1 while it lies in its room.
    lying: Vec<u8>,
    inventory: History<u32>,
    won: bool,
}

fn count_set(flags: &[u8]) -> i64 {
    flags.iter().map(|flag| i64::from(*flag)).sum()
}

impl State {
    fn holds(&self, item: u32) -> bool {
        self.lying[item as usize] == 0
    }

    fn moves(&self) -> i64 {
        self.path.len() as i64 - 1
    }

    fn actions(&self) -> i64 {
        self.moves() + self.inventory.len() as i64
    }

    fn rooms_seen(&self) -> i64 {
        count_set(&self.seen)
    }

    /// Every item lies in its room or is carried.
    fn is_conserved(&self) -> bool {
        count_set(&self.lying) as usize + self.inventory.len() == self.lying.len()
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

/// Something that changes the world.
#[derive(Clone, Copy, Debug)]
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
    type State = State;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        let policy = Policy::read(fields);
        Ok(Self { world: World::read(fields)?, policy, survey: OnceLock::new(), report: OnceLock::new() })
    }

    fn start(&self, _seed: u32, log: &mut Log<Self>) -> State {
        let mut state = State {
            room: self.world.start,
            path: History::default(),
            seen: vec![0; self.world.rooms.len()],
            lying: vec![1; self.world.items.len()],
            inventory: History::default(),
            won: false,
        };
        state.seen[state.room as usize] = 1;
        state.path.push(state.room);
        log.event("room", || self.room_line(&state));
        state
    }

    fn parse(&self, op: &str) -> Result<Op> {
        Ok(Op { typed: op.trim().to_owned().into(), intent: parser::understand(op, &self.world.nouns) })
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        self.moves(state).for_each(|step| ops.push(self.op(step)));
        ops.extend([LOOK, INVENTORY, HELP]);
    }

    fn apply(&self, state: &mut State, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        log.event("input", || self.echo(state, op));
        match op.intent {
            Intent::Look => log.event("room", || self.room_line(state)),
            Intent::Go(direction) => self.go(state, direction, log),
            Intent::Take(noun) => self.take(state, noun, log),
            Intent::Inventory => log.event("reply", || self.carried(state)),
            Intent::Help => log.event("reply", || about::HELP),
            Intent::Reset => *state = self.start(0, log),
            Intent::Unknown => log.event("reply", || {
                text!("没听懂。输入“帮助”看看能做什么。", "I do not follow. Type \"help\" for the words I know.")
            }),
        }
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
            let situation = self.survey().situation(state.room, &state.inventory);
            self.survey().best_move(&self.world, situation).map(|(best, _)| best)
        };
        chosen.map(|chosen| self.op(chosen))
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: state.room.into(),
            card_count: state.lying.len() as i64,
            damage_conserved: state.is_conserved(),
            dealt: state.inventory.len() as i64,
            enemy_hp: count_set(&state.lying),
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
        object([
            ("room", self.here(state).id.as_str().into()),
            ("inventory", self.inventory_ids(state).into()),
            ("itemsHere", self.items_in(state, state.room).map(|item| self.world.item(item).id.as_str()).collect()),
            ("path", state.path.iter().map(|room| self.world.room(*room).id.as_str()).collect()),
            ("roomsSeen", state.rooms_seen().into()),
            ("won", state.won.into()),
        ])
    }

    fn proxy(&self, _seed: u32) -> Value {
        self.report().proxy()
    }
}
