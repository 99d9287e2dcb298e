//! The digest and the snapshot.

use super::metrics;
use super::settings::Settings;
use super::table::{Table, letter};
use super::unit::Unit;
use crate::Digest;
use crate::kernel::json::object;
use serde_json::Value;

pub(super) fn digest(table: &Table, settings: &Settings, standing: [i32; 2], conserved: bool) -> Digest {
    let own = table.units.iter().filter(|unit| unit.side == 0);
    Digest {
        block: table.tally.clashes.into(),
        card_count: table.units.len() as i64,
        damage_conserved: conserved,
        dealt: table.tally.dealt(),
        enemy_hp: standing[1].into(),
        energy: (settings.cap - table.round).into(),
        hand: own.map(|unit| format!("{}/{}/{}", unit.attack, unit.hp, unit.mobility)).collect(),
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
    object([
        ("round", table.round.into()),
        ("toMove", table.ask.as_ref().map(|ask| letter(ask.seat)).into()),
        ("sealed", table.ask.as_ref().is_some_and(|ask| ask.sealed).into()),
        ("standing", standing[..].into()),
        ("units", table.units.iter().map(Unit::json).collect()),
        ("board", board),
        ("result", result.into()),
    ])
}
