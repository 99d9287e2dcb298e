//! The stat duel: build a fighter, or a team, and clash until one side is gone.

mod about;
pub(super) mod builds;
mod essay;
mod heat_map;
mod picture;
#[cfg(test)]
mod tests;

use super::Prototype;
use super::clash::{AIM, DODGE, TARGET};
use super::desk::{ALLOC, Cue, Desk};
use super::metrics::metrics;
use super::op::{Op, Verb};
use super::settings::{Policy, Settings, read_points};
use super::table::{Table, WHOLE};
use super::tactics::Moment;
use super::unit::Kind;
use crate::{Fields, Info, Preset, Result, text};
use serde_json::Value;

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
    const INFO: &'static Info = about::INFO;
    const VERBS: &'static [&'static Verb] = &[&ALLOC, &TARGET, &AIM, &DODGE];
    metrics![
        "damage", Score, "总伤害", "Damage" => |_, state| state.table.tally.dealt();
    ];
    type Board = Step;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        let rules = Self {
            points: read_points(fields, 15),
            team: fields.int("rules.team", 1_u8, 1..=3, text!("每方的战士数", "Fighters on each side")).into(),
        };
        let settings = Settings::read(fields, Policy::Random).with_rounds(fields, 50, false, 100).with_dodging(fields);
        // Equal builds that strike together always fall together, and good players often build alike.
        let priority_strikes_first = fields.options(
            "rules.equalSpeed",
            &[
                ("priority", text!("有优先权的一方", "The player with priority"), true),
                ("together", text!("同时出手", "Both together"), false),
            ],
            text!("单挑中机动相同时谁先打", "Who strikes first in a duel at equal mobility"),
        );
        Ok((rules, Settings { priority_strikes_first, ..settings }))
    }

    fn presets() -> Vec<Preset> {
        vec![
            Preset::new("teams", text!("三对三", "Three a side"), r#"{"rules": {"team": 3}}"#),
            Preset::new("repaired", text!("闪避有上限", "Dodging capped"), r#"{"rules": {"dodgeCap": 4}}"#),
        ]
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
                desk.start_clash(|_| true);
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
