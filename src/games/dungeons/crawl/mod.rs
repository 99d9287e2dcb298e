//! The mini crawl (迷你地牢): small floors, gold, stairs and monsters that find no paths.

mod about;
mod careful;
mod floor;
mod policy;
mod run;
mod spec;
#[cfg(test)]
mod tests;
mod view;
#[cfg(test)]
mod winnable_tests;

use super::grid::{WALL_IN_THE_WAY, Way};
use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Preset, Result, Rng, Text, error};
use floor::{Gear, Monster};
use run::{Cue, Run};
use serde_json::{Value, json};
use spec::Settings;
use std::fmt;
use std::iter::repeat_n;

pub(crate) struct Crawl {
    settings: Settings,
}

/// A step or a blow that way, or `wait`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Op(Option<Way>);

const WAIT: Op = Op(None);
const OPS: [Op; 5] = [Op(Some(Way::Up)), Op(Some(Way::Right)), Op(Some(Way::Down)), Op(Some(Way::Left)), WAIT];

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(way) => way.fmt(out),
            None => out.write_str("wait"),
        }
    }
}

impl Gear {
    fn id(self) -> &'static str {
        ["sword", "armour"][self as usize]
    }
}

impl Game for Crawl {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = about::METRIC_KINDS;
    type State = Run;
    type Op = Op;
    type Cue = Cue;

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Settings::read(fields).map(|settings| Self { settings })
    }

    fn presets() -> Vec<Preset> {
        about::presets()
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> Run {
        Run::begin(&self.settings, seed, log)
    }

    fn parse(&self, op: &str) -> Result<Op> {
        match Way::parse(op) {
            None if !op.eq_ignore_ascii_case("wait") && op != "等" => {
                Err(error!("应为 up、down、left、right 或 wait", "expected up, down, left, right or wait"))
            }
            way => Ok(Op(way)),
        }
    }

    fn legal(&self, run: &Run, ops: &mut Vec<Op>) {
        ops.extend(OPS.into_iter().filter(|op| run.can_play(*op)));
    }

    fn apply(&self, run: &mut Run, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        if !run.can_play(*op) {
            return Err(WALL_IN_THE_WAY);
        }
        run.play(&self.settings, *op, log);
        Ok(())
    }

    fn is_over(&self, run: &Run) -> bool {
        run.is_over()
    }

    fn choose(&self, run: &Run, step: u32, rng: &mut Rng) -> Option<Op> {
        (step < self.settings.policy_turns).then(|| self.settings.policy.choose(run, rng))
    }

    fn hint(&self, run: &Run, rng: &mut Rng) -> Option<Op> {
        Some(careful::advice(&self.settings, run, rng))
    }

    fn digest(&self, run: &Run) -> Digest {
        let gear = repeat_n(Gear::Sword, run.swords as usize).chain(repeat_n(Gear::Armour, run.armour as usize));
        Digest {
            block: run.armour.into(),
            card_count: run.floor.grid.cells().into(),
            damage_conserved: run.damage_conserved(&self.settings),
            dealt: run.ledger.dealt.into(),
            enemy_hp: run.floor.monster_hp().into(),
            energy: run.floor.depth.into(),
            hand: gear.map(|gear| gear.id().to_owned()).collect(),
            over: run.is_over(),
            played: run.gold.into(),
            player_hp: run.hp.into(),
            turn: run.turns.into(),
            won: run.won,
        }
    }

    fn snapshot(&self, run: &Run) -> Value {
        let (floor, grid) = (&run.floor, run.floor.grid);
        let monster = |monster: &Monster| json!({"at": grid.place(monster.cell), "hp": monster.hp});
        let loot = |(cell, gear): &(u32, Gear)| json!({"at": grid.place(*cell), "gear": gear.id()});
        json!({
            "floor": floor.depth,
            "map": grid.rows(|cell| floor.symbol(cell)),
            "player": grid.place(floor.player),
            "monsters": floor.monsters.iter().map(monster).collect::<Value>(),
            "loot": floor.loot.iter().map(loot).collect::<Value>(),
            "hp": run.hp,
            "attack": run.attack(&self.settings),
            "armour": run.armour,
            "gold": run.gold,
            "kills": run.kills,
            "damageTaken": run.ledger.taken,
            "turns": run.turns,
            "won": run.won,
        })
    }

    /// The floor is in plain view; later floors and drops come from the seed.
    fn resample(&self, run: &mut Run, _seat: u8, rng: &mut Rng) {
        run.seed = crate::seed_after(1, rng.bits());
    }
}
