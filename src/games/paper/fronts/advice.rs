//! The heuristic on the fronts: spend the whole allowance where the reward is high and the guard weak.

use super::super::op::Op;
use super::super::settings::Policy;
use super::super::table::Table;
use super::super::tactics::Moment;
use super::Board;
use super::about::{GO, HOME, SEND};

pub(super) fn rate(moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
    let (table, seat) = (moment.table, moment.seat);
    let Some(hero) = table.commander(seat) else { return moment.likeness(op, [6, 2, 3]) };
    let promise = |field: i32| {
        let place = field as usize - 1;
        moment.noted(place, || {
            6 * board.rewards[place] - opposition(table, seat, field) + moment.whim(3 + field as u64, 8)
        })
    };
    let keeps_out = moment.policy == Policy::Timid || hero.hp < 120;
    if op.is(&SEND) {
        let spent = op.total();
        10_000 + 200 * spent + 20 * promise(op.subject) + moment.likeness(op, [5, 4, 1])
    } else if op.is(&GO) {
        if keeps_out { -1 } else { 100 + promise(op.subject) }
    } else if op.is(&HOME) {
        if keeps_out { 1 } else { -1 }
    } else {
        0
    }
}

/// The points that stand against a seat on a field.
fn opposition(table: &Table, seat: u8, field: i32) -> i32 {
    table.at(field).filter(|unit| unit.side != seat).map(|unit| unit.points).sum()
}
