//! Positions to learn from. A file keeps whole games at two bytes a move, and a position is replayed
//! when it is drawn, which costs far less than the step that learns from it.

use super::records::read_bytes;
use crate::games::go::board::Board;
use crate::games::go::net::file::checked;
use crate::games::go::point::{Color, Point, SIZES};
use crate::games::go::sgf::{Record, Step};
use crate::kernel::rng::mix;
use crate::terminal::files::{Kind, about};
use crate::{Result, Text, error};
use crc32c::crc32c;
use std::path::Path;

const MAGIC: &[u8; 10] = b"ASHGODATA1";
pub(super) const TRAIN: &str = "train.positions";
pub(super) const TEST: &str = "test.positions";
pub(super) const POSITIONS: Kind =
    Kind { name: Text::new("局面集", "a set of positions"), recognises: |bytes| bytes.starts_with(MAGIC) };

/// A position with the move that was played in it.
pub(super) struct Example {
    pub board: Board,
    pub played: Point,
    pub winner: Option<Color>,
}

#[derive(Default)]
pub(super) struct Dataset {
    games: Vec<Game>,
    positions: u64,
}

struct Game {
    size: u8,
    winner: Option<Color>,
    steps: Vec<u16>,
    /// How many positions the games before it have.
    first: u64,
}

/// A step is its point in the low nine bits and its kind above them.
fn pack(step: Step) -> u16 {
    match step {
        Step::Move(color, point) => point.0 | (color as u16) << 9,
        Step::Arrange(point, stone) => point.0 | stone.map_or(4, |color| 2 + color as u16) << 9,
        Step::Turn(_) => 5 << 9,
    }
}

fn unpack(word: u16, place: impl Fn(Point) -> Point) -> Step {
    let (point, color) = (Point(word & 511), Color::BOTH[usize::from(word >> 9 & 1)]);
    let point = if point == Point::PASS { point } else { place(point) };
    match word >> 9 {
        0 | 1 => Step::Move(color, point),
        2 | 3 => Step::Arrange(point, Some(color)),
        4 => Step::Arrange(point, None),
        _ => Step::Turn(Color::Black),
    }
}

/// Passes are not predicted.
fn is_example(word: u16) -> bool {
    word >> 9 < 2 && word & 511 != 0
}

impl Dataset {
    /// Adds a record that replays without error.
    pub fn add(&mut self, record: &Record) {
        self.push(record.size, record.winner(), record.steps.iter().map(|step| pack(*step)).collect());
    }

    fn push(&mut self, size: u8, winner: Option<Color>, steps: Vec<u16>) {
        let first = self.positions;
        self.positions += steps.iter().filter(|word| is_example(**word)).count() as u64;
        self.games.push(Game { size, winner, steps, first });
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The position with this number, under one of the eight symmetries.
    pub fn example(&self, index: u64, symmetry: u64) -> Example {
        let game = &self.games[self.games.partition_point(|game| game.first <= index) - 1];
        let place = |point: Point| {
            let flip = |at: u8, bit: u64| if symmetry & bit == 0 { at } else { game.size - 1 - at };
            let (column, row) = (flip(point.column(), 1), flip(point.row(), 2));
            if symmetry & 4 == 0 { Point::at(column, row) } else { Point::at(row, column) }
        };
        let (mut board, mut left) = (Board::new(game.size), index - game.first);
        for word in &game.steps {
            let step = unpack(*word, place);
            if let (true, 0, Step::Move(color, played)) = (is_example(*word), left, step) {
                board.turn = color;
                return Example { board, played, winner: game.winner };
            }
            left -= u64::from(is_example(*word));
            // `preprocess` has refused the records with an illegal move.
            let _ = step.apply(&mut board);
        }
        unreachable!("the index is below the number of positions")
    }

    /// The `count`th example of an endless run in which each epoch shows every position once, in
    /// a new order. It needs no state, so a resumed run goes on exactly where it stopped.
    pub fn draw(&self, count: u64, seed: u32) -> Example {
        let key = mix(u64::from(seed) << 32 | (count / self.positions));
        self.example(shuffled(count % self.positions, self.positions, key), mix(key ^ count))
    }

    /// At most `count` positions, evenly spaced.
    pub fn spread(&self, count: u64) -> impl Iterator<Item = Example> {
        let count = count.min(self.positions);
        (0..count).map(move |index| self.example(index * self.positions / count, 0))
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        for game in &self.games {
            bytes.extend([game.size, game.winner.map_or(2, |color| color as u8)]);
            bytes.extend((game.steps.len() as u32).to_le_bytes());
            bytes.extend(game.steps.iter().flat_map(|word| word.to_le_bytes()));
        }
        bytes.extend(crc32c(&bytes).to_le_bytes());
        bytes
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (mut rest, mut set) = (checked(bytes)?.strip_prefix(MAGIC)?, Self::default());
        while let Some((&[size, winner], after)) = rest.split_first_chunk() {
            let (length, after) = after.split_first_chunk()?;
            let (words, after) = after.split_at_checked(2 * u32::from_le_bytes(*length) as usize)?;
            let steps: Vec<u16> = words.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)).collect();
            let is_sound =
                |word: &u16| Point(word & 511).is_on(size) || matches!((word >> 9, word & 511), (0 | 1 | 5, 0));
            if !SIZES.contains(&size) || !steps.iter().all(is_sound) {
                return None;
            }
            set.push(size, Color::BOTH.get(usize::from(winner)).copied(), steps);
            rest = after;
        }
        Some(set)
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::decode(&read_bytes(path)?).ok_or_else(|| {
            let cause = error!(
                "文件已损坏，或不是 `ashdeck go preprocess` 写出的",
                "it is damaged, or was not written by `ashdeck go preprocess`"
            );
            about(path, cause)
        })
    }

    /// Like [`open`](Self::open), for a set that must have something in it.
    pub fn open_filled(path: &Path) -> Result<Self> {
        let set = Self::open(path)?;
        if set.positions == 0 {
            Err(about(path, error!("里面没有局面", "it holds no positions")))
        } else {
            Ok(set)
        }
    }
}

/// A permutation of `0..count`: a Feistel network, repeated until it lands in range.
fn shuffled(mut index: u64, count: u64, key: u64) -> u64 {
    let half = (count.ilog2() + 2) / 2;
    let mask = (1 << half) - 1;
    loop {
        for round in 0..4 {
            let (high, low) = (index >> half, index & mask);
            index = low << half | (high ^ (mix(key.wrapping_add(low << 2 | round)) & mask));
        }
        if index < count {
            return index;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_epoch_shows_each_position_once() {
        for count in [1, 2, 7, 64, 1000] {
            let mut order: Vec<u64> = (0..count).map(|index| shuffled(index, count, 9)).collect();
            assert!(count < 7 || !order.is_sorted());
            order.sort();
            assert!(order.into_iter().eq(0..count));
        }
    }

    #[test]
    fn examples_survive_the_file_and_turn_with_the_board() {
        let mut set = Dataset::default();
        set.add(&Record::first("(;SZ[9])").unwrap());
        set.add(&Record::first("(;SZ[9]RE[W+R]AB[ab];W[cb];B[];W[dh])").unwrap());
        let mut bytes = set.encode();
        let set = Dataset::decode(&bytes).unwrap();
        assert_eq!((set.games(), set.positions()), (2, 2));
        for (symmetry, played, black) in [(0, "D2", "A8"), (1, "F2", "J8"), (4, "B4", "H1")] {
            let example = set.example(1, symmetry);
            assert_eq!(example.played.to_string(), played);
            assert_eq!(example.board.stones(Color::Black).next().unwrap().to_string(), black);
            assert_eq!((example.board.turn, example.winner), (Color::White, Some(Color::White)));
        }
        bytes[20] ^= 1;
        assert!(Dataset::decode(&bytes).is_none());
    }
}
