//! A game in progress: the board with its history and superko.

use super::board::{Board, Cell, Illegal, stone_key};
use super::point::{Color, Grid, Point};
use super::score::{Compensation, result_of};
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
    /// The stones that Black was given, or 0.
    pub handicap: u16,
    pub compensation: Compensation,
    /// Stones that were agreed to be dead at the end. They stay on the board, and count as captured.
    pub dead: Vec<Point>,
    pub resigned: Option<Color>,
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
        (self.handicap, self.compensation, &self.dead, self.resigned).hash(hasher);
    }
}

impl Position {
    pub fn new(size: u8, komi: i32) -> Self {
        Self {
            board: Board::new(size),
            komi,
            superko: true,
            handicap: 0,
            compensation: Compensation::None,
            dead: Vec::new(),
            resigned: None,
            steps: History::default(),
            moves: 0,
            key: 0,
            earlier: Vec::new(),
        }
    }

    /// The position after steps that are legal under simple ko.
    pub fn after(size: u8, komi: i32, steps: &[Step]) -> Self {
        let mut position = Self::new(size, komi);
        steps.iter().for_each(|step| position.push(*step));
        position
    }

    /// Black's stones are down, and White is to play.
    pub fn with_handicap(size: u8, komi: i32, stones: &[Point]) -> Self {
        let steps =
            stones.iter().map(|stone| Step::Arrange(*stone, Some(Color::Black))).chain([Step::Turn(Color::White)]);
        Self { handicap: stones.len() as u16, ..Self::after(size, komi, &steps.collect::<Vec<_>>()) }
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

    /// The board without its dead stones.
    fn cleared(&self) -> Board {
        let mut board = self.board.clone();
        self.dead.iter().for_each(|stone| board.arrange(*stone, None));
        board
    }

    pub fn owners(&self) -> Grid<Option<Color>> {
        self.cleared().owners()
    }

    /// Black's area and White's.
    pub fn areas(&self) -> [i32; 2] {
        self.cleared().areas()
    }

    /// All that White adds to its area, in half points.
    pub fn white_extra(&self) -> i32 {
        self.komi + 2 * self.compensation.points(self.handicap)
    }

    /// Black's lead on the board in half points.
    pub fn lead(&self) -> i32 {
        let [black, white] = self.areas();
        2 * (black - white) - self.white_extra()
    }

    /// The position with the chains through these stones, and no others, taken as dead.
    pub fn with_dead(&self, stones: &[Point]) -> Self {
        let board = &self.board;
        let is_named = |stone: &Point| stones.iter().any(|named| board.head(*named) == board.head(*stone));
        let dead = Color::BOTH.into_iter().flat_map(|color| board.stones(color)).filter(is_named).collect();
        Self { dead, ..self.clone() }
    }

    /// The result as SGF and GTP write it, if the game ended here.
    pub fn result(&self) -> String {
        self.resigned.map_or_else(|| result_of(self.lead()), |loser| format!("{}+R", (!loser).letter()))
    }

    pub fn record(&self) -> Record {
        let mut record = Record {
            size: self.board.size(),
            komi: Some(self.komi),
            handicap: self.handicap,
            steps: self.steps.to_vec(),
            ..Record::default()
        };
        // Territory is how SGF marks stones as dead.
        if !self.dead.is_empty() {
            let owners = self.owners();
            let is_held =
                |point: Point, color| owners[point] == Some(color) && self.board.cell(point) != Cell::from(color);
            record.territory =
                Color::BOTH.map(|color| Point::all(record.size).filter(|point| is_held(*point, color)).collect());
        }
        record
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
