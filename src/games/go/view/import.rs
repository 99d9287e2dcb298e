//! Turns a record into a spec and ops, in which colours alternate and all set-up comes first.

use crate::games::go::move_limit;
use crate::games::go::op::Op;
use crate::games::go::point::{Color, Point, handicap_points};
use crate::games::go::position::Position;
use crate::games::go::score::{Compensation, DEFAULT_KOMI};
use crate::games::go::search::survey;
use crate::games::go::sgf::{Record, Step};
use crate::{Result, error};
use serde_json::Value;

/// In half points: only enough to break a tie.
const HANDICAP_KOMI: i32 = 1;

/// The spec values that start a game from this position.
pub(super) fn changes(opening: &Position) -> Vec<(String, Value)> {
    let stones = |color| opening.board.stones(color).map(|stone| stone.to_string()).collect::<Vec<_>>().join(" ");
    let changes: [(&str, Value); 7] = [
        ("rules.size", opening.board.size().into()),
        ("rules.komiHalves", opening.komi.into()),
        ("rules.superko", opening.superko.into()),
        ("rules.compensation", if opening.handicap > 0 { "n" } else { "none" }.into()),
        ("state.black", stones(Color::Black).into()),
        ("state.white", stones(Color::White).into()),
        ("state.turn", opening.board.turn.word().into()),
    ];
    changes.map(|(path, value)| (path.to_owned(), value)).into()
}

/// The opening of an ordinary game: an even one, unless the board takes this handicap.
pub(super) fn new_game(size: u8, handicap: u8) -> Position {
    match handicap_points(size, handicap) {
        Some(stones) => Position::with_handicap(size, HANDICAP_KOMI, &stones),
        None => Position::new(size, DEFAULT_KOMI),
    }
}

/// A record as the page plays it.
pub(super) struct Import {
    pub opening: Position,
    pub end: Position,
    pub ops: Vec<Op>,
    /// How many of the record's moves have been made at the start, and after each op.
    pub moves_made: Vec<usize>,
}

impl Import {
    pub fn of(record: &Record) -> Result<Self> {
        record.replay()?;
        let (before, after) = record.steps.split_at(set_up_length(record));
        let komi = record.komi.unwrap_or(if record.handicap > 0 { HANDICAP_KOMI } else { DEFAULT_KOMI });
        let mut opening = Position::after(record.size, komi, before);
        if let Some(Step::Move(color, _)) = after.first() {
            opening.board.turn = *color;
        }
        let stones = Color::BOTH.map(|color| opening.board.stones(color).count());
        if record.handicap > 0 && stones == [record.handicap.into(), 0] && opening.board.turn == Color::White {
            (opening.handicap, opening.compensation) = (record.handicap, Compensation::N);
        }
        let mut import =
            Self { end: opening.clone(), ops: Vec::new(), moves_made: vec![opening.moves() as usize], opening };
        import.play(after);
        let most = move_limit(record.size);
        if import.ops.len() > most as usize {
            return Err(error!("棋谱超过了 {most} 手的上限", "the record is longer than the limit of {most} moves"));
        }
        if let [.., Op::Move(Point::PASS), closing @ Op::Move(Point::PASS)] = &mut import.ops[..] {
            import.end = import.end.with_dead(&dead_stones(record, &import.end));
            *closing = Op::closing(import.end.dead.clone());
        }
        Ok(import)
    }

    fn play(&mut self, steps: &[Step]) {
        let last_stone = steps.iter().rposition(|step| matches!(step, Step::Move(_, point) if *point != Point::PASS));
        let (mut due, mut made) = (self.opening.board.turn, self.moves_made[0]);
        for (index, step) in steps.iter().enumerate() {
            let Step::Move(color, point) = *step else { continue };
            self.end.push(*step);
            self.opening.superko &= !self.end.has_repeated();
            made += 1;
            // Two passes would end the game, so before the last stone only those that change the turn are kept.
            if point == Point::PASS && Some(index) < last_stone {
                continue;
            }
            let turns = (due != color).then_some((Point::PASS, made - 1)).into_iter().chain([(point, made)]);
            for (point, made) in turns {
                if !self.ops.ends_with(&[Op::PASS, Op::PASS]) {
                    self.ops.push(Op::Move(point));
                    self.moves_made.push(made);
                }
            }
            due = !color;
        }
    }
}

/// The steps before the first move that the page can play. Some servers write a handicap as Black's moves.
fn set_up_length(record: &Record) -> usize {
    let steps = &record.steps;
    let is_black_stone = |step: &&Step| matches!(step, Step::Move(Color::Black, point) if *point != Point::PASS);
    let given = steps.iter().take_while(is_black_stone).count();
    let arranged = steps.iter().rposition(|step| matches!(step, Step::Arrange(..))).map(|last| last + 1);
    let set_up = arranged.unwrap_or(if given == usize::from(record.handicap) { given } else { 0 });
    set_up + steps[set_up..].iter().take_while(|step| !matches!(step, Step::Move(..))).count()
}

/// Those in the other side's marked territory; none if the result counted them all; or else those that look dead.
fn dead_stones(record: &Record, end: &Position) -> Vec<Point> {
    if record.territory.iter().any(|points| !points.is_empty()) {
        let inside = |color: Color| {
            end.board.stones(!color).filter(move |stone| record.territory[color as usize].contains(stone))
        };
        Color::BOTH.into_iter().flat_map(inside).collect()
    } else if record.result == end.result() {
        Vec::new()
    } else {
        survey(end).all_dead(&end.board)
    }
}
