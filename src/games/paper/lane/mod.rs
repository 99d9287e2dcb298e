//! The lane with interest: spend on mercenaries that march by themselves, or save and earn.

mod about;
mod advice;
mod essay;
mod picture;
mod rules;
#[cfg(test)]
mod tests;

use super::Prototype;
use super::clash::TARGET;
use super::desk::Desk;
use super::metrics::{metrics, result};
use super::op::{Op, Verb};
use super::settings::{Policy, Settings, read_points, read_stack};
use super::table::{Table, sign};
use super::tactics::Moment;
use super::unit::Kind;
use crate::{Fields, Info, Preset, Result, text};
use about::{ALLOC, BACK, BANK, BOOST, CAPTOR, FORWARD, HIRE, HOLD, NOHIRE};
use rules::Board;
use serde_json::{Value, json};

pub(super) struct Lane {
    points: i32,
    purses: [i32; 2],
    income: i32,
    interest_step: i32,
    interest_cap: i32,
    loot_die: i32,
    stack: i32,
    /// Whether a capture gives its captor +1 and +1, instead of loot to divide.
    plus_one: bool,
    /// What the saver never spends.
    reserve: i32,
}

/// What a seat takes away: 10 for a win, 6 for a draw, 2 for a loss, and a little for its savings.
fn payout(table: &Table, board: &Board, seat: usize) -> i32 {
    6 + 4 * result(table) * sign(seat as u8) + (board.purses[seat] / 10).min(7)
}

impl Prototype for Lane {
    const INFO: &'static Info = about::INFO;
    const VERBS: &'static [&'static Verb] =
        &[&ALLOC, &BANK, &BOOST, &CAPTOR, &HIRE, &NOHIRE, &FORWARD, &BACK, &HOLD, &TARGET];
    metrics![
        "payoutA", Score, "A 的结算", "A's payout" => |_, state| payout(&state.table, &state.board, 0).into();
        "payoutB", Score, "B 的结算", "B's payout" => |_, state| payout(&state.table, &state.board, 1).into();
        "spentA", Score, "A 雇佣的花费", "What A spent on hiring" => |_, state| state.board.spent[0].into();
        "margin", Score, "终局血量差（千分比）", "A's final lead in health, in permille" => |_, state| {
            (state.table.health()[0] - state.table.health()[1]).into()
        };
        "hires", Count, "雇佣次数", "Mercenaries hired" => |_, state| state.board.hires.into();
        "advances", Count, "旗舰前进的次数", "Forward moves of flagships" => |_, state| state.board.advances.into();
    ];
    type Board = Board;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        let rules = Self {
            points: read_points(fields, 10),
            purses: [
                fields.int("state.purseA", 10, 0..=200, text!("A 开局的钱袋", "A's purse at the start")),
                fields.int("state.purseB", 10, 0..=200, text!("B 开局的钱袋", "B's purse at the start")),
            ],
            income: fields.int("rules.income", 3, 0..=20, text!("每回合的固定收入", "Income each round")),
            interest_step: fields.int(
                "rules.interestStep",
                5,
                1..=50,
                text!("每存几点得 1 点利息", "Points saved for each point of interest"),
            ),
            interest_cap: fields.int(
                "rules.interestCap",
                3,
                0..=20,
                text!("每回合利息的上限", "The most interest in a round"),
            ),
            loot_die: fields.int(
                "rules.lootDie",
                10,
                0..=20,
                text!("战利品掷几面骰；0 为没有", "The die for a field's loot; 0 for none"),
            ),
            stack: read_stack(fields),
            plus_one: fields.options(
                "rules.capture",
                &[
                    ("divide", text!("战利品由玩家分配", "Loot to divide"), false),
                    (
                        "plus1",
                        text!("战利品全部存入，占领者攻击和生命各 +1", "Loot banked, and +1 attack and life"),
                        true,
                    ),
                ],
                text!("占领战场的奖励", "The reward for a capture"),
            ),
            reserve: fields.int(
                "params.reserve",
                15,
                0..=1000,
                text!("存钱机器人留着不花的点数", "The points that the saver bot never spends"),
            ),
        };
        let settings =
            Settings::read(fields, Policy::Thrifty).with_rounds(fields, 40, true, 100).with_troops(fields, 10);
        Ok((rules, settings))
    }

    fn presets() -> Vec<Preset> {
        vec![Preset::new("no-interest", text!("没有利息", "No interest"), r#"{"rules": {"interestCap": 0}}"#)]
    }

    fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        self.advance(desk, board)
    }

    fn rate(&self, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
        advice::rate(self, moment, board, op)
    }

    fn assets(&self, table: &Table, board: &Board) -> i32 {
        let units = table.balance(|unit| {
            if unit.kind == Kind::Flagship { 25 * unit.attack + unit.hp / 4 } else { 7 * unit.attack + unit.hp / 2 }
        });
        let loot: i32 = board.captured.iter().flatten().map(|(seat, loot)| loot * sign(*seat)).sum();
        units + 5 * (board.purses[0].min(40) - board.purses[1].min(40)) + 20 * loot
    }

    fn facts(&self, board: &Board) -> Value {
        json!({"purses": board.purses, "loot": board.loot})
    }
}
