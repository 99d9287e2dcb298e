//! Three staged battlefields: hold fields to raise your allowance, under effects not yet known.

mod about;
mod advice;
mod essay;
mod picture;
mod rules;
#[cfg(test)]
mod tests;

use super::Prototype;
use super::clash::{AIM, DODGE, TARGET};
use super::desk::{ALLOC, Desk};
use super::metrics::metrics;
use super::op::{Op, Verb};
use super::settings::{Policy, Settings, read_points};
use super::table::{Table, WHOLE};
use super::tactics::Moment;
use super::unit::{Kind, Unit};
use crate::{Fields, Info, Preset, Result, Rng, Text, text};
use about::{GO, HOME, NOSEND, SEND, STAY};
use serde_json::{Value, json};

/// The fields are cells 1–3.
const HOMES: [i32; 2] = [0, 4];

pub(super) struct Fronts {
    points: i32,
    allowance: i32,
    reward_die: i32,
    trial: i32,
    aid: i32,
    bonus: i32,
    goal: i32,
    staged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Effect {
    #[default]
    Trial,
    Aid,
    Drain,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
enum Step {
    #[default]
    Deal,
    Allocate,
    Refresh,
    Orders,
    /// With the number of fields fought over.
    Combat(i32),
    Reward,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Board {
    step: Step,
    rewards: [i32; 3],
    effects: [Effect; 3],
    /// How many of the effects are public, from field 1 on.
    shown: u8,
    /// The faces that each field last rolled for a neutral.
    dice: [[i32; 3]; 3],
    allowances: [i32; 2],
    /// The clashes that both players were in.
    contested: i32,
}

impl Prototype for Fronts {
    const INFO: &'static Info = about::INFO;
    const VERBS: &'static [&'static Verb] = &[&ALLOC, &SEND, &NOSEND, &GO, &HOME, &STAY, &TARGET, &AIM, &DODGE];
    metrics![
        "clashes", Count, "交锋次数", "Clashes" => |_, state| state.table.tally.clashes.into();
        "contested", Count, "双方都在场的交锋", "Clashes with both players" => |_, state| state.board.contested.into();
        "damage", Score, "总伤害", "Damage" => |_, state| state.table.tally.dealt();
        "heroDamage", Score, "英雄造成的伤害", "Damage by heroes" => |_, state| state.table.tally.damage[Kind::Hero as usize];
        "neutralDamage", Score, "野怪造成的伤害", "Damage by neutrals" => |_, state| state.table.tally.damage[Kind::Neutral as usize];
    ];
    type Board = Board;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        let rules = Self {
            points: read_points(fields, 15),
            allowance: fields.int(
                "state.allowance",
                6,
                0..=27,
                text!("开局时每回合的自由点数", "Free points a round at the start"),
            ),
            reward_die: fields.int(
                "rules.rewardDie",
                3,
                1..=20,
                text!("战场的奖励掷几面骰", "The die for a field's reward"),
            ),
            trial: fields.int(
                "rules.trial",
                15,
                0..=60,
                text!("试炼：点数多于此数才有加成", "Trial favours a force of more points than this"),
            ),
            aid: fields.int(
                "rules.aid",
                8,
                0..=60,
                text!("援助：点数少于此数才有加成", "Aid favours a force of fewer points than this"),
            ),
            bonus: fields.int("rules.bonus", 2, 0..=10, text!("战场效果给的攻击", "The attack that an effect gives")),
            goal: fields.int("params.goal", 30, 1..=200, text!("额度到此数时结束", "The allowance that ends the game")),
            staged: fields.flag("rules.staged", false, text!("每回合只新开一个战场", "Open one field a round")),
        };
        Ok((
            rules,
            Settings::read(fields, Policy::Timid)
                .with_rounds(fields, 20, true, 100)
                .with_dodging(fields)
                .with_troops(fields, 10),
        ))
    }

    fn presets() -> Vec<Preset> {
        vec![Preset::new("staged", text!("逐个开放战场", "One new field a round"), r#"{"rules": {"staged": true}}"#)]
    }

    fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        self.advance(desk, board)
    }

    fn rate(&self, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
        advice::rate(moment, board, op)
    }

    fn standing(&self, _table: &Table, board: &Board) -> [i32; 2] {
        board.allowances
    }

    fn compare(&self, _table: &Table, board: &Board) -> Text {
        let ([a, b], goal) = (board.allowances, self.goal);
        if a.max(b) < goal {
            return text!("A 的额度是 {a}，B 是 {b}。", "A's allowance is {a} and B's {b}.");
        }
        text!(
            "额度达到 {goal}，对局结束：A 是 {a}，B 是 {b}。",
            "An allowance of {goal} ends the game: A has {a} and B {b}."
        )
    }

    fn assets(&self, table: &Table, board: &Board) -> i32 {
        let ([a, b], health) = (board.allowances, table.health());
        let presence = |unit: &Unit| if HOMES.contains(&unit.cell) { 0 } else { 4 * unit.points.min(20) };
        (a - b) * WHOLE / self.goal + (health[0] - health[1]) / 4 + table.balance(presence)
    }

    fn forget(&self, board: &mut Board, _seat: u8, rng: &mut Rng) {
        board.shuffle_hidden(rng);
    }

    fn facts(&self, board: &Board) -> Value {
        let id = |effect: &Effect| ["trial", "aid", "drain"][*effect as usize];
        let effects: Value = board.effects[..board.shown.into()].iter().map(id).collect();
        json!({"rewards": board.rewards, "effects": effects, "allowances": board.allowances})
    }
}
