//! The fields of a Grainfall spec.

use super::Grainfall;
use super::board::{Board, Level, MOVE_LIMITS, SIDES};
use super::campaign::Slot;
use super::cell::Move;
use super::search::STATE_LIMIT;
use super::sieves::{BOTS, Bot};
use crate::{Fields, Result, text};
use serde_json::Value;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug)]
pub(super) enum Policy {
    Solver,
    Random,
    Repeat(&'static [Move]),
}

pub(super) fn read(fields: &mut Fields<'_>) -> Result<Grainfall> {
    let first = Slot(0).puzzle().level;
    let mut policies = vec![
        ("solver", text!("走最短解", "A shortest solution"), Policy::Solver),
        ("random", text!("乱走", "Random moves"), Policy::Random),
    ];
    policies.extend(BOTS.map(|Bot { name, pattern }| {
        (name, text!("重复“{moves}”", "Repeat “{moves}”", moves = Move::names(pattern)), Policy::Repeat(pattern))
    }));
    let policy = fields.options("rules.policy", &policies, text!("自动对局的走法", "How automatic play moves"));
    let state_limit = fields.int(
        "rules.stateLimit",
        STATE_LIMIT,
        1..=1_000_000,
        text!("搜索最多展开几个局面，超过则结论未定", "Positions that a search may expand before it says undecided"),
    );
    let rows = fields.list(
        "params.level",
        &Value::from(first.board.rows()).to_string(),
        SIDES,
        text!("正方形的砂箱，从上到下每行一个字符串", "The square chamber, a string for each row from the top"),
        |row| {
            let about = text!(
                ". 空，# 墙，rgby 砂，RGBY 汇，o 石块，x 尖刺，v<^> 闸门，1234 染网，cm 半粒砂，_ 压板，= 门，% 脆墙",
                ". empty, # wall, rgby sand, RGBY sinks, o stone, x spike, v<^> gates, 1234 dye, cm halves, _ plate, = door, % brittle"
            );
            row.string("", "", 200, about)
        },
    );
    let move_limit =
        fields.int("params.moveLimit", first.move_limit, MOVE_LIMITS, text!("最多可走几步", "The most moves allowed"));
    let board = Board::parse(&rows.iter().map(String::as_str).collect::<Vec<_>>())
        .and_then(|board| board.check_sinks().map(|()| board))
        .map_err(|cause| cause.at("params.level"))?;
    Ok(Grainfall { level: Level { board, move_limit }, policy, state_limit, plan: OnceLock::new() })
}

impl Level {
    /// The changes that make a spec play this level.
    pub fn as_changes(&self) -> Vec<(String, Value)> {
        vec![
            ("params.level".to_owned(), self.board.rows().into()),
            ("params.moveLimit".to_owned(), self.move_limit.into()),
        ]
    }
}
