//! The heuristic at the auction: bid a little for lasting gains, and stake modestly whatever the score.

use super::super::desk::ALLOC;
use super::super::op::Op;
use super::super::tactics::Moment;
use super::about::{BID, BOOST, PAY, STAKE};
use super::lot::{DIE, Lot};
use super::minimal::points;
use super::{Board, hero};

pub(super) fn rate(moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
    let held = board.temporary[usize::from(moment.seat)];
    match board.lots.last() {
        _ if op.is(&ALLOC) => moment.likeness(op, [3, 5, 3]),
        _ if op.is(&BOOST) => rate_boost(moment, board, op.amount()),
        Some(lot) if op.is(&BID) => {
            if op.amount() <= worth(lot, moment, &held) {
                100 - op.amount()
            } else {
                -1
            }
        }
        // Keep the stat that the lot needs, and otherwise draw on the largest.
        Some(lot) if op.is(&PAY) => {
            let left = |stat: usize| held[stat] - op.numbers[stat];
            let needed = if lot.cost.permanent { 0 } else { 8 * left(lot.cost.stat.into()) };
            needed - (0..3).map(|stat| left(stat) * left(stat)).sum::<i32>()
        }
        Some(lot) if op.is(&STAKE) => -(op.amount() - if lot.cost.permanent { 1 } else { 3 }).abs(),
        _ => 0,
    }
}

/// The most that the heuristic bids.
fn worth(lot: &Lot, moment: &Moment<'_>, temporary: &[i32; 3]) -> i32 {
    let holding = lot.cost.holding(&hero(moment.table, moment.seat), temporary, moment.settings.hero_hp);
    match (lot.cost.permanent, lot.gain.permanent) {
        _ if holding < 2 => 0,
        (true, true) => 2 + moment.whim(0, 2),
        (false, true) => holding.min(DIE) / 3 + moment.whim(0, 1),
        _ => moment.whim(0, 1),
    }
}

/// The trade in shares of life against a guess at the rival's boost.
fn rate_boost(moment: &Moment<'_>, board: &Board, boost: i32) -> i32 {
    let [own, rival] = [moment.seat, 1 - moment.seat].map(|seat| (hero(moment.table, seat), points(board.rolls, seat)));
    let guess = moment.whim(0, rival.1);
    let share = |blow: i32, hp: i32| if blow >= hp { 500 } else { 100 * blow.max(0) / hp };
    share(own.0.attack + boost - (rival.1 - guess), rival.0.hp)
        - share(rival.0.attack + guess - (own.1 - boost), own.0.hp)
}
