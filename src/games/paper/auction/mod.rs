//! The resource auction: bid this round's strength for gambles, then duel with what is left.

mod about;
mod advice;
mod essay;
mod lot;
mod minimal;
mod picture;
mod rules;
#[cfg(test)]
mod tests;

use super::Prototype;
use super::clash::AIM;
use super::desk::{ALLOC, Desk};
use super::metrics::metrics;
use super::op::{Op, Verb};
use super::settings::{Policy, Settings, read_points};
use super::table::Table;
use super::tactics::Moment;
use super::unit::Unit;
use crate::{Fields, Info, Preset, Result, text};
use about::{BID, BOOST, PASS, PAY, STAKE};
use arrayvec::ArrayVec;
use lot::Lot;
use serde_json::{Value, json};

const ATTACK: usize = 0;
const LIFE: usize = 1;
const MOBILITY: usize = 2;

pub(super) struct Auction {
    points: i32,
    lots: usize,
    refills_each_lot: bool,
    no_life_gain: bool,
    no_temp_life: bool,
    balanced: bool,
    minimal: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Step {
    #[default]
    Allocate,
    StartRound,
    NextLot,
    /// Whose turn it is, and whether the other seat has passed without a bid.
    Bid(u8, bool),
    Pay(u8),
    Resolve(u8),
    Roll,
    Boost,
    EndRound,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Board {
    step: Step,
    /// Each seat's temporary attack, life and mobility.
    temporary: [[i32; 3]; 2],
    /// This round's lots so far. The others are not drawn until they are revealed.
    lots: ArrayVec<Lot, 4>,
    /// The minimal model's rolls.
    rolls: [i32; 2],
    staked_ahead: Stakes,
    staked_behind: Stakes,
}

#[derive(Clone, Debug, Default, Hash)]
struct Stakes {
    count: i32,
    points: i32,
}

fn hero(table: &Table, seat: u8) -> Unit {
    table.commander(seat).expect("both heroes live until the game ends")
}

impl Prototype for Auction {
    const INFO: &'static Info = about::INFO;
    const VERBS: &'static [&'static Verb] = &[&ALLOC, &BID, &PASS, &PAY, &STAKE, &AIM, &BOOST];
    metrics![
        "stakesAhead", Count, "领先时押注的次数", "Stakes made when ahead" => |_, state| state.board.staked_ahead.count.into();
        "stakedAhead", Count, "领先时押下的点数", "Points staked when ahead" => |_, state| state.board.staked_ahead.points.into();
        "stakesBehind", Count, "落后时押注的次数", "Stakes made when behind" => |_, state| state.board.staked_behind.count.into();
        "stakedBehind", Count, "落后时押下的点数", "Points staked when behind" => |_, state| state.board.staked_behind.points.into();
    ];
    type Board = Board;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        let minimal = fields.flag(
            "rules.minimal",
            false,
            text!(
                "最简模型：没有拍卖，每回合按机动掷骰",
                "The minimal model: no auction, and a die of mobility each round"
            ),
        );
        let points = read_points(fields, 15);
        let minimal_points = fields.int(
            "rules.minimalPoints",
            9,
            3..=30,
            text!("最简模型里分配的点数", "Points to divide in the minimal model"),
        );
        let rules = Self {
            minimal,
            points: if minimal { minimal_points } else { points },
            lots: fields.int("rules.lots", 3_u8, 0..=4, text!("每回合的拍品数", "Lots in each round")).into(),
            refills_each_lot: fields.options(
                "rules.refill",
                &[
                    ("round", text!("每回合一次", "Once a round"), false),
                    ("lot", text!("每件拍品一次", "With every lot"), true),
                ],
                text!("何时补充临时点数", "When temporary points arrive"),
            ),
            no_life_gain: fields.flag(
                "rules.noLifeGain",
                false,
                text!("去掉“获得永久生命”的牌", "Remove the card that gains permanent life"),
            ),
            no_temp_life: fields.flag(
                "rules.noTempLife",
                false,
                text!("再去掉临时生命和它的两张牌", "Remove temporary life and both its cards as well"),
            ),
            balanced: fields.flag(
                "rules.balanced",
                false,
                text!("每项属性与点数的三分之一相差不超过 1", "Keep each stat within 1 of a third of the points"),
            ),
        };
        let settings = Settings::read(fields, Policy::Random).with_rounds(fields, 30, false, 10).with_dodging(fields);
        Ok((rules, Settings { hero_hp: if minimal { 1 } else { settings.hero_hp }, ..settings }))
    }

    fn presets() -> Vec<Preset> {
        vec![
            Preset::new("minimal", text!("最简模型", "The minimal model"), r#"{"rules": {"minimal": true}}"#),
            Preset::new(
                "short",
                text!("不能加血的短局", "Short, with no life to gain"),
                r#"{"rules": {"noLifeGain": true}}"#,
            ),
        ]
    }

    fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        self.advance(desk, board)
    }

    fn rate(&self, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
        advice::rate(moment, board, op)
    }

    fn assets(&self, table: &Table, _board: &Board) -> i32 {
        40 * table.balance(|unit| unit.attack + unit.mobility)
    }

    fn facts(&self, board: &Board) -> Value {
        let lots: Value = board.lots.iter().map(Lot::json).collect();
        json!({"temporary": board.temporary, "lots": lots, "rolls": board.rolls})
    }
}
