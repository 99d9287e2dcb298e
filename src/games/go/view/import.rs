//! Turns a record into a spec and ops, in which colours alternate and all set-up comes first.

use crate::games::go::move_limit;
use crate::games::go::point::{Color, Point};
use crate::games::go::position::Position;
use crate::games::go::score::DEFAULT_KOMI;
use crate::games::go::sgf::{Record, Step};
use crate::{Result, error};
use serde_json::Value;

pub(super) type Changes = Vec<(String, Value)>;

/// The spec values for a board with these stones on it.
pub(super) fn opening(size: u8, komi: i32, stones: [Vec<Point>; 2], turn: Color) -> Changes {
    let [black, white] = stones.map(|stones| stones.iter().map(Point::to_string).collect::<Vec<_>>().join(" "));
    let changes = [
        ("rules.size", size.into()),
        ("rules.komiHalves", komi.into()),
        ("rules.superko", true.into()),
        ("state.black", black.into()),
        ("state.white", white.into()),
        ("state.turn", turn.word().into()),
    ];
    changes.into_iter().map(|(path, value): (&str, Value)| (path.to_owned(), value)).collect()
}

pub(super) fn import(record: &Record) -> Result<(Changes, Vec<String>)> {
    record.replay()?;
    let set_up = record.steps.iter().rposition(|step| matches!(step, Step::Arrange(..))).map_or(0, |last| last + 1);
    let first_move = record.steps[set_up..].iter().position(|step| matches!(step, Step::Move(..)));
    let (before, after) = record.steps.split_at(first_move.map_or(record.steps.len(), |at| set_up + at));
    let mut position = Position::after(record.size, record.komi.unwrap_or(DEFAULT_KOMI), before);
    if let Some(Step::Move(color, _)) = after.first() {
        position.board.turn = *color;
    }
    let first = position.board.turn;
    let stones = Color::BOTH.map(|color| position.board.stones(color).collect());
    let mut changes = opening(record.size, position.komi, stones, first);

    // Two passes would end the game, so before the last stone only those that change the turn are kept.
    let stones_end = after.iter().rposition(|step| matches!(step, Step::Move(_, point) if *point != Point::PASS));
    let (mut ops, mut repeats) = (Vec::new(), false);
    for (index, step) in after.iter().enumerate() {
        let Step::Move(color, point) = *step else { continue };
        if point == Point::PASS && Some(index) < stones_end {
            position.push(*step);
            continue;
        }
        let due = ops.last().map_or(first, |(last, _): &(Color, Point)| !*last);
        ops.extend((due != color).then_some((due, Point::PASS)));
        ops.push((color, point));
        position.push(*step);
        repeats |= position.has_repeated();
    }
    let most = move_limit(record.size);
    if ops.len() > most as usize {
        return Err(error!("棋谱超过了 {most} 手的上限", "the record is longer than the limit of {most} moves"));
    }
    changes.push(("rules.superko".to_owned(), (!repeats).into()));
    Ok((changes, ops.iter().map(|(_, point)| point.to_string()).collect()))
}
