//! A game in progress: the board with its history and superko.

use super::board::{Board, Cell, Illegal, stone_key};
use super::point::Point;
use super::sgf::{Record, Step};
use crate::History;
use std::hash::{Hash, Hasher};

#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub board: Board,
    /// In half points.
    pub komi: i32,
    /// Whether no position may repeat; otherwise only simple ko applies.
    pub superko: bool,
    steps: History<Step>,
    moves: u32,
    /// The key of the board now, and before each move.
    key: u64,
    earlier: Vec<u64>,
}

/// The steps decide everything else.
impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.steps, self.key, self.board.size(), self.komi, self.superko).hash(hasher);
    }
}

impl Position {
    pub fn new(size: u8, komi: i32) -> Self {
        let (board, steps) = (Board::new(size), History::default());
        Self { board, komi, superko: true, steps, moves: 0, key: 0, earlier: Vec::new() }
    }

    /// The position after steps that are legal under simple ko.
    pub fn after(size: u8, komi: i32, steps: &[Step]) -> Self {
        let mut position = Self::new(size, komi);
        steps.iter().for_each(|step| position.push(*step));
        position
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many moves have been made, passes included.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// Whether the side to move may play `point`.
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        if point == Point::PASS {
            return Ok(());
        }
        let board = &self.board;
        board.check(point)?;
        let (sides, enemy) = (point.sides(), Cell::from(!board.turn));
        let mut key = self.key ^ stone_key(point, board.turn.into());
        for (index, side) in sides.into_iter().enumerate() {
            let is_new_chain = || sides[..index].iter().all(|other| board.head(*other) != board.head(side));
            if board.cell(side) == enemy && board.in_atari(side) && is_new_chain() {
                key = board.chain(side).fold(key, |key, stone| key ^ stone_key(stone, enemy));
            }
        }
        if self.superko && self.earlier.contains(&key) { Err(Illegal::Superko) } else { Ok(()) }
    }

    pub fn play(&mut self, point: Point) -> Result<(), Illegal> {
        self.check(point)?;
        self.push(Step::Move(self.board.turn, point));
        Ok(())
    }

    /// Applies a step that is legal under simple ko.
    pub fn push(&mut self, step: Step) {
        let applied = step.apply(&mut self.board);
        debug_assert_eq!(applied, Ok(()));
        if let Step::Move(..) = step {
            self.earlier.push(self.key);
            self.moves += 1;
        }
        self.steps.push(step);
        self.key = self.board.key();
    }

    /// Whether some move has brought back an earlier position.
    pub fn has_repeated(&self) -> bool {
        self.board.passes == 0 && self.earlier.contains(&self.key)
    }

    /// Black's lead in half points, with every stone counted as alive.
    pub fn lead(&self) -> i32 {
        let [black, white] = self.board.areas();
        2 * (black - white) - self.komi
    }

    pub fn record(&self) -> Record {
        Record { size: self.board.size(), komi: Some(self.komi), steps: self.steps.to_vec(), ..Record::default() }
    }
}

impl Board {
    /// The board as text, with `X` for Black and `O` for White.
    pub fn diagram(&self) -> String {
        let letters: String = (0..self.size()).flat_map(|column| [' ', Point::column_letter(column)]).collect();
        let line = |row: u8| {
            format!("\n{:2}{}", row + 1, self.row_text(row).chars().flat_map(|mark| [' ', mark]).collect::<String>())
        };
        format!("  {letters}{}", (0..self.size()).rev().map(line).collect::<String>())
    }

    pub fn row_text(&self, row: u8) -> String {
        (0..self.size()).map(|column| ['.', 'X', 'O', ' '][self.cell(Point::at(column, row)) as usize]).collect()
    }
}
