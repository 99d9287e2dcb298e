//! The digest and the snapshot.

use super::metrics;
use super::settings::Settings;
use super::table::{Table, letter};
use super::unit::Unit;
use crate::Digest;
use serde_json::{Value, json};

pub(super) fn digest(table: &Table, settings: &Settings, standing: [i32; 2], conserved: bool) -> Digest {
    Digest {
        block: table.tally.clashes.into(),
        card_count: table.units.len() as i64,
        damage_conserved: conserved,
        dealt: table.tally.dealt(),
        enemy_hp: standing[1].into(),
        energy: (settings.cap - table.round).into(),
        hand: table.side(0).map(|unit| format!("{}/{}/{}", unit.attack, unit.hp, unit.mobility)).collect(),
        over: table.verdict.is_some(),
        played: table.tally.decisions.into(),
        player_hp: standing[0].into(),
        turn: table.round.into(),
        won: metrics::result(table) > 0,
    }
}

/// Public facts only, since the page shows it.
pub(super) fn snapshot(table: &Table, standing: [i32; 2], board: Value) -> Value {
    let result = table.verdict.map(|verdict| ["B", "draw", "A"][(verdict.margin.signum() + 1) as usize]);
    json!({
        "round": table.round,
        "toMove": table.ask.as_ref().map(|ask| letter(ask.seat)),
        "sealed": table.ask.as_ref().is_some_and(|ask| ask.sealed),
        "standing": standing,
        "units": table.units.iter().map(Unit::json).collect::<Value>(),
        "board": board,
        "result": result,
    })
}
