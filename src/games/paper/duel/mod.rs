//! The stat duel: build a fighter, or a team, and clash until one side is gone.

pub(super) mod builds;
mod picture;
#[cfg(test)]
mod tests;

use super::about::{CLASH, CREDIT, MELEE, NAMING};
use super::clash::{AIM, DODGE, TARGET};
use super::desk::{ALLOC, Cue, Desk};
use super::metrics::metrics;
use super::op::{Op, Verb};
use super::settings::{Policy, Settings, read_points};
use super::table::{Kind, Table, WHOLE};
use super::tactics::Moment;
use super::{Paper, Prototype};
use crate::{Fields, Info, Metric, Result, Text, text};
use serde_json::Value;

const INFO: &Info = &Info {
    id: "duel",
    title: Text::new("属性对决", "Stat duel"),
    summary: Text::new(
        "十五点分给攻击、生命和机动，然后每回合猜一次对手。",
        "Fifteen points for attack, life and mobility, then one guess a round.",
    ),
    rules: &[
        Text::new(
            "双方暗中把 15 点分给攻击、生命和机动，每点生命是 100 血。之后每回合交锋一次，失去全部战士的一方输。",
            "Both players secretly divide 15 points between attack, life and mobility; a life point is 100 HP. Every round is then one clash, and a player with no fighter left loses.",
        ),
        CLASH,
        Text::new(
            "多对多：把 rules.team 设为 2 或 3，每名战士各有 15 点。",
            "For many against many, set rules.team to 2 or 3. Each fighter has its own 15 points.",
        ),
        MELEE,
        CREDIT,
    ],
    ops: Text::new(
        "alloc 攻 命 机；aim 点数；多对多时还有 target 单位、dodge 单位 点数",
        "alloc ATTACK LIFE MOBILITY, aim POINTS; in teams also target UNIT, dodge UNIT POINTS",
    ),
    rules_version: 1,
    seed: 2,
    seats: 2,
    naming: NAMING,
    events: &["seal", "reveal", "choice", "blow", "fall", "round", "win", "draw"],
};

pub(super) struct Duel {
    points: i32,
    team: usize,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) enum Step {
    #[default]
    Allocate,
    Clash,
    EndRound,
}

impl Prototype for Duel {
    const INFO: &'static Info = INFO;
    const VERBS: &'static [&'static Verb] = &[&ALLOC, &TARGET, &AIM, &DODGE];
    const METRICS: &'static [Metric<Paper<Self>>] = metrics![
        "damage", "总伤害", "Damage" => |_, state| state.table.tally.dealt();
    ];
    type Board = Step;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        let rules = Self {
            points: read_points(fields, 15),
            team: fields.int("rules.team", 1_u8, 1..=3, text!("每方的战士数", "Fighters on each side")).into(),
        };
        Ok((rules, Settings::read(fields, Policy::Random).with_rounds(fields, 50, false, 100).with_dodging(fields)))
    }

    fn step(&self, desk: &mut Desk<'_>, step: &mut Step) -> Option<()> {
        *step = match *step {
            Step::Allocate => {
                let mut builds = [[0; 3]; 6];
                let builds = &mut builds[..2 * self.team];
                for (place, build) in builds.iter_mut().enumerate() {
                    *build = desk.allocate((place / self.team) as u8, self.points, (0, self.points))?;
                }
                desk.reveal();
                for (place, build) in builds.iter().enumerate() {
                    desk.create((place / self.team) as u8, Kind::Fighter, 0, *build);
                }
                desk.cue = Some(Cue::Revealed);
                Step::Clash
            }
            Step::Clash => {
                desk.start_clash(&|_| true);
                Step::EndRound
            }
            Step::EndRound => {
                desk.check_defeat()?;
                desk.end_round(self.standing(desk, step))?;
                Step::Clash
            }
        };
        Some(())
    }

    fn rate(&self, moment: &Moment<'_>, _step: &Step, op: &Op) -> i32 {
        moment.likeness(op, [4, 3, 4])
    }

    fn standing(&self, table: &Table, _step: &Step) -> [i32; 2] {
        let shares = |side| table.group(side, 0).map(|unit| WHOLE * unit.hp / unit.full).sum::<i32>();
        [shares(0) / self.team as i32, shares(1) / self.team as i32]
    }

    fn facts(&self, _step: &Step) -> Value {
        Value::Null
    }
}
