//! The heuristic in the lane: feed the flagship on loot, and attack when it would win the exchange.

use super::super::op::Op;
use super::super::settings::Policy;
use super::super::table::sign;
use super::super::tactics::Moment;
use super::super::unit::{Kind, Unit};
use super::Lane;
use super::about::{BACK, BOOST, CAPTOR, FORWARD, HIRE, HOLD};
use super::rules::{BASES, Board};

pub(super) fn rate(rules: &Lane, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
    let (table, seat) = (moment.table, moment.seat);
    let (Some(own), Some(rival)) = (table.commander(seat), table.commander(1 - seat)) else {
        return moment.likeness(op, [4, 4, 0]);
    };
    let might = |unit: &Unit| i64::from(unit.attack) * i64::from(unit.hp);
    if op.is(&BOOST) || op.is(&CAPTOR) {
        let imbalance = own.attack + op.numbers[0] - own.hp / moment.settings.hero_hp - op.numbers[1];
        let is_flagship = table.unit(op.subject).is_some_and(|unit| unit.kind == Kind::Flagship);
        if is_flagship { 1000 + 10 * op.total() - imbalance.abs().min(900) } else { -1 }
    } else if op.is(&HIRE) {
        let purse = board.purses[usize::from(seat)];
        let reserve = match moment.policy {
            Policy::Saver => rules.reserve,
            Policy::Thrifty if table.healthier() == Some(seat) => purse,
            _ => 0,
        };
        // A cheap mercenary dies to the first neutral, so wait until a good one is affordable.
        if op.total() < 8 || op.total() > purse - reserve {
            -1
        } else {
            1000 + 30 * op.total() + moment.likeness(op, [5, 3, 0])
        }
    } else if op.is(&FORWARD) || op.is(&BACK) || op.is(&HOLD) {
        let step = i32::from(op.is(&FORWARD)) - i32::from(op.is(&BACK));
        let (cell, home) = (own.cell + step * sign(seat), BASES[usize::from(seat)]);
        let goal = match moment.policy {
            Policy::Timid => home,
            _ if might(&own) >= might(&rival) => rival.cell,
            // The weaker flagship farms the nearest field.
            _ => home + sign(seat),
        };
        let loot =
            if (1..=3).contains(&cell) && moment.policy != Policy::Timid { board.loot[cell as usize - 1] } else { 0 };
        loot - 6 * (cell - goal).abs()
    } else {
        0
    }
}
