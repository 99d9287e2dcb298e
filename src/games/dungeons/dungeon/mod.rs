//! The dungeon generator (地牢生成器): rooms, and corridors that chain them.

mod about;
mod plan;
mod spec;
#[cfg(test)]
mod tests;
mod view;

use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Result, Rng, Text, error, text};
use plan::Plan;
use serde_json::{Value, json};
use spec::Settings;
use std::fmt;

pub(crate) struct Dungeon {
    settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    New,
    Loop,
    /// Rooms by index; the op's text counts them from 1, as the map does.
    Join([u32; 2]),
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::New => out.write_str("new"),
            Self::Loop => out.write_str("loop"),
            Self::Join([from, to]) => write!(out, "join {} {}", from + 1, to + 1),
        }
    }
}

impl Game for Dungeon {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = about::METRIC_KINDS;
    type State = Plan;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Settings::read(fields).map(|settings| Self { settings })
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> Plan {
        Plan::generate(&self.settings, seed, 1, log)
    }

    fn parse(&self, op: &str) -> Result<Op> {
        let most = self.settings.rooms.max;
        let room = |word: &str| {
            let number = word.parse::<u32>().ok().filter(|number| (1..=most).contains(number));
            number
                .map(|number| number - 1)
                .ok_or_else(|| error!("房间的编号从 1 到 {most}", "rooms are numbered 1 to {most}"))
        };
        match op.split_whitespace().collect::<Vec<_>>()[..] {
            ["new"] => Ok(Op::New),
            ["loop"] => Ok(Op::Loop),
            ["join", from, to] => Ok(Op::Join([room(from)?, room(to)?])),
            _ => Err(error!("应写成“new”“loop”或“join A B”", "expected \"new\", \"loop\" or \"join A B\"")),
        }
    }

    fn legal(&self, plan: &Plan, ops: &mut Vec<Op>) {
        let pairs = plan.unjoined();
        ops.push(Op::New);
        ops.extend((!pairs.is_empty()).then_some(Op::Loop));
        ops.extend(pairs.into_iter().flat_map(|[a, b]| [Op::Join([a, b]), Op::Join([b, a])]));
    }

    fn apply(&self, plan: &mut Plan, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        let count = plan.rooms.len() as u32;
        match *op {
            Op::New => *plan = Plan::generate(&self.settings, plan.seed, plan.number + 1, log),
            Op::Loop => {
                let ends = plan
                    .random_pair()
                    .ok_or_else(|| text!("每两个房间之间都有走廊了。", "Every two rooms already have a corridor."))?;
                plan.join(ends, log);
            }
            Op::Join([from, to]) if from.max(to) >= count => {
                return Err(text!("这座地牢的房间只到 {count} 号。", "This dungeon's rooms end at number {count}."));
            }
            Op::Join([from, to]) if from == to => {
                return Err(text!("要选两个不同的房间。", "Pick two different rooms."));
            }
            Op::Join(ends) if plan.are_joined(ends) => {
                return Err(text!("这两个房间之间已经有走廊了。", "Those two already have a corridor."));
            }
            Op::Join(ends) => plan.join(ends, log),
        }
        Ok(())
    }

    fn is_over(&self, _plan: &Plan) -> bool {
        false
    }

    /// The seed's first dungeon is the whole result.
    fn choose(&self, _plan: &Plan, _step: u32, _rng: &mut Rng) -> Option<Op> {
        None
    }

    fn digest(&self, plan: &Plan) -> Digest {
        Digest {
            block: plan.loops().into(),
            card_count: plan.grid.cells().into(),
            damage_conserved: plan.floor_conserved(),
            dealt: plan.floor_area().into(),
            enemy_hp: plan.dug.into(),
            energy: (self.settings.tries - plan.tries).into(),
            hand: plan.rooms.iter().map(|room| format!("{}x{}", room.width, room.height)).collect(),
            over: false,
            played: plan.rooms.len() as i64,
            player_hp: plan.room_area().into(),
            turn: plan.number.into(),
            won: false,
        }
    }

    fn snapshot(&self, plan: &Plan) -> Value {
        json!({
            "number": plan.number,
            "map": plan.grid.rows(|cell| plan.symbol(cell)),
            "rooms": plan.rooms,
            "corridors": plan.corridors.iter().map(|ends| ends.map(|room| room + 1)).collect::<Vec<_>>(),
            "tries": plan.tries,
            "loops": plan.loops(),
            "roomArea": plan.room_area(),
            "corridorArea": plan.dug,
            "connected": plan.is_connected(),
        })
    }
}
