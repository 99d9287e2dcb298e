//! The heuristic on the battlefields: spend each card where it gains most, and bet on a lead.

use super::super::op::Op;
use super::super::table::sign;
use super::super::tactics::Moment;
use super::about::{CALL, FOLD, LAST, PLAY};
use super::cards::{cards, winner};
use super::{Battlefields, Board};

pub(super) fn rate(rules: &Battlefields, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
    let (seat, field) = (usize::from(moment.seat), moment.table.round as usize - 1);
    if op.is(&LAST) {
        return prospects(rules, board, seat, op.subject as usize - 1);
    }
    let margins = rules.margins(board).map(|margin| margin * sign(moment.seat));
    if op.is(&PLAY) {
        // Spend a card where it gains most, or where it just beats the one on show.
        let value = rules.bonuses.value(board.effects[field], op.subject);
        let beats = margins[field] < 0 && value + margins[field] > 0;
        return 2 * value - 3 * op.subject + if beats { 8 } else { 0 };
    }
    let spare: i32 = cards(board.hands[seat]).map(|card| 2 * card - 7).sum();
    let strength = margins.iter().map(|margin| 3 * margin.signum()).sum::<i32>() + spare + moment.whim(0, 4) - 2;
    match (op.is(&FOLD), op.is(&CALL)) {
        (true, _) => -7,
        (_, true) => strength,
        _ => (op.amount() * (strength - 2)).max(-6),
    }
}

/// How often the last card wins on `field`, over the rival's possible cards and fields.
fn prospects(rules: &Battlefields, board: &Board, seat: usize, field: usize) -> i32 {
    let rival = 1 - seat;
    let mut margins = rules.margins(board).map(|margin| margin * sign(seat as u8));
    margins[field] += cards(board.hands[seat]).map(|card| rules.bonuses.value(board.effects[field], card)).sum::<i32>();
    let outcome = |card, other: usize| {
        let mut margins = margins;
        margins[other] -= rules.bonuses.value(board.effects[other], card);
        winner(margins)
    };
    let fields = (0..3).filter(|other| [0, *other as i32 + 1].contains(&board.last[rival]));
    fields.map(|other| cards(board.unseen(rival)).map(|card| outcome(card, other)).sum::<i32>()).sum()
}
