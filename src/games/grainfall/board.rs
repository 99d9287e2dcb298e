//! The chamber as it stands on screen, and a level: a chamber with a move limit.

use super::cell::{CELLS, Cell, Colour};
use crate::{Error, Result, error, text};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub(super) const SIDES: RangeInclusive<usize> = 3..=16;
pub(super) const MOVE_LIMITS: RangeInclusive<u16> = 1..=9999;

/// Square, row by row from the top left, with gravity pointing down.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    side: u8,
    pub cells: Vec<Cell>,
}

/// It is stored as its share code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Level {
    pub board: Board,
    pub move_limit: u16,
}

fn at_cell(cause: Error, row: usize, column: usize) -> Error {
    let (row, column) = (row + 1, column + 1);
    cause.within(&text!("第 {row} 行第 {column} 列", "row {row}, column {column}"))
}

impl Board {
    pub fn from_fn(side: usize, mut cell: impl FnMut(usize, usize) -> Cell) -> Self {
        Self { side: side as u8, cells: (0..side * side).map(|place| cell(place / side, place % side)).collect() }
    }

    /// Reads the notation. It checks the shape and the symbols; [`Self::check_sinks`] does the rest.
    pub fn parse(rows: &[&str]) -> Result<Self> {
        let side = rows.len();
        if !SIDES.contains(&side) {
            return Err(error!("棋盘应有 3 到 16 行，实际是 {side} 行", "a board has 3 to 16 rows, not {side}"));
        }
        let mut cells = Vec::new();
        for (row, symbols) in rows.iter().enumerate() {
            for (column, symbol) in symbols.chars().enumerate().take(side) {
                cells.push(Cell::from_symbol(symbol).ok_or_else(|| {
                    let known: String = CELLS.iter().map(|entry| entry.0).collect();
                    let cause =
                        error!("未知的符号“{symbol}”；可用：{known}", "unknown symbol \"{symbol}\"; valid: {known}");
                    at_cell(cause, row, column)
                })?);
            }
            let length = symbols.chars().count();
            if length != side {
                let cause = error!(
                    "这一行有 {length} 格；棋盘是正方形，{side} 行就要每行 {side} 格",
                    "the row has {length} cells, but a square board of {side} rows needs {side}"
                );
                return Err(at_cell(cause, row, length.min(side)));
            }
        }
        Ok(Self { side: side as u8, cells })
    }

    /// Reads rows with spaces or line breaks between them.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::parse(&text.split_whitespace().collect::<Vec<_>>())
    }

    /// Refuses sand that no sink could take, whether as it is, dyed or merged.
    pub fn check_sinks(&self) -> Result<()> {
        let has = |cell| self.cells.contains(&cell);
        let dye_leads_to_sink = self.cells.iter().any(|cell| matches!(*cell, Cell::Dye(dye) if has(Cell::Sink(dye))));
        for (place, cell) in self.cells.iter().enumerate() {
            let Cell::Sand(colour) = *cell else { continue };
            let merges = colour.other_half().is_some_and(|half| has(Cell::Sand(half)));
            if !(has(Cell::Sink(if merges { Colour::Blue } else { colour })) || dye_leads_to_sink) {
                let cause = error!(
                    "没有哪个汇能收下这粒{sand}，染色或合并之后也不行",
                    "no sink could take this {sand}, even after dye or merging",
                    sand = cell.name()
                );
                return Err(at_cell(cause, place / self.side(), place % self.side()));
            }
        }
        Ok(())
    }

    pub fn side(&self) -> usize {
        self.side.into()
    }

    /// Outside is wall. One step off the top or the left has wrapped round, and is outside too.
    pub fn at(&self, row: usize, column: usize) -> Cell {
        let side = self.side();
        if row < side && column < side { self.cells[row * side + column] } else { Cell::Wall }
    }

    /// What lies on the cell at `place`.
    pub fn above(&self, place: usize) -> Cell {
        place.checked_sub(self.side()).map_or(Cell::Wall, |place| self.cells[place])
    }

    pub fn rows(&self) -> Vec<String> {
        self.cells.chunks(self.side()).map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    pub fn grains(&self) -> u16 {
        self.cells.iter().filter(|cell| cell.is_sand()).count() as u16
    }

    pub fn map(&self, change: impl Fn(Cell) -> Cell) -> Self {
        Self { side: self.side, cells: self.cells.iter().copied().map(change).collect() }
    }

    /// Cut down to its top left corner, or filled out with empty cells.
    pub fn resized(&self, side: usize) -> Self {
        Self::from_fn(
            side,
            |row, column| if row.max(column) < self.side() { self.at(row, column) } else { Cell::Empty },
        )
    }

    /// The picture after some clockwise quarter turns.
    pub fn turned(&self, quarters: u8) -> Self {
        let last = self.side() - 1;
        Self::from_fn(self.side(), |row, column| {
            let (row, column) = (0..quarters).fold((row, column), |(row, column), _| (last - column, row));
            match self.at(row, column) {
                Cell::Gate(arrow) => Cell::Gate((arrow + quarters) % 4),
                cell => cell,
            }
        })
    }

    /// Left and right exchanged.
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.side(), |row, column| match self.at(row, self.side() - 1 - column) {
            Cell::Gate(arrow) => Cell::Gate((4 - arrow) % 4),
            cell => cell,
        })
    }

    /// Whether some turn or mirror image of this board has the other's walls and fittings, wherever the pieces lie.
    pub fn is_like(&self, other: &Self) -> bool {
        let bare = |board: &Self| board.map(|cell| if cell.is_piece() { Cell::Empty } else { cell });
        let (own, other) = (bare(self), bare(other));
        (0..4).any(|quarters| own.turned(quarters) == other || own.mirrored().turned(quarters) == other)
    }
}
