//! The heuristic on the grid: close in when stronger, and otherwise stay clear of trouble.

use super::super::desk::ALLOC;
use super::super::op::Op;
use super::super::settings::Policy;
use super::super::table::NEUTRAL;
use super::super::tactics::Moment;
use super::super::unit::{Kind, Unit};
use super::about::{BUILD, GUARD, HIRE, MOVE, SKIP};
use super::rules::{HOMES, Rules, distance};

pub(super) fn rate(rules: &Rules, moment: &Moment<'_>, op: &Op) -> i32 {
    let table = moment.table;
    if op.is(&ALLOC) {
        return moment.likeness(op, if moment.policy == Policy::Timid { [1, 4, 7] } else { [4, 4, 3] });
    }
    if op.is(&GUARD) {
        // A mobile hero dodges for nothing; failing that, spare what cannot be replaced.
        return table
            .unit(op.subject)
            .map_or(0, |unit| if unit.kind.is_vital() { 300 * unit.mobility - 900 } else { unit.hp });
    }
    let (Some(unit), Some(rival)) = (table.unit(moment.ask.unit), table.commander(1 - moment.seat)) else { return 0 };
    let spare_life = unit.hp / moment.settings.hp_per_life(unit.kind) - op.numbers[1];
    if op.is(&SKIP) {
        0
    } else if op.is(&HIRE) {
        if spare_life >= 5 && unit.attack - op.numbers[0] >= 5 { op.total() } else { -1 }
    } else if op.is(&BUILD) {
        let keeps = if unit.kind == Kind::Base { 7 } else { 1 };
        let advance =
            distance(unit.cell, HOMES[usize::from(rival.side)]) - distance(op.subject, HOMES[usize::from(rival.side)]);
        if spare_life >= keeps && unit.attack - op.numbers[0] >= keeps { op.total() + 3 * advance } else { -1 }
    } else {
        rate_cell(rules, moment, unit, &rival, if op.is(&MOVE) { op.subject } else { unit.cell })
    }
}

fn rate_cell(rules: &Rules, moment: &Moment<'_>, hero: &Unit, rival: &Unit, cell: i32) -> i32 {
    let threat = |unit: &&Unit| match unit.side {
        NEUTRAL => distance(unit.cell, cell) <= 1,
        side => side != hero.side && unit.cell == cell && unit.kind != Kind::Hero,
    };
    let threats = moment.table.units.iter().filter(threat).map(|unit| unit.attack);
    // The hero can dodge the worst of them.
    let danger = threats.clone().sum::<i32>() - threats.max().unwrap_or(0);
    let might = |unit: &Unit| unit.hp * unit.attack * (unit.mobility + 3);
    if moment.policy == Policy::Timid || 3 * might(hero) < 2 * might(rival) {
        return 10 * distance(cell, rival.cell).min(2) - danger;
    }
    let goal = match rules.buildings {
        Some(_) if might(hero) < might(rival) => HOMES[usize::from(rival.side)],
        _ => rival.cell,
    };
    -15 * distance(cell, goal) - danger
}
