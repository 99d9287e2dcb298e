//! `level.layout`: rows of symbols, as a designer types them.

use super::LONGEST_SIDE;
use crate::games::match3::cell::{Cell, Content, LETTERS, Power};
use crate::{Result, error};

/// One cell of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plot {
    pub cell: Cell,
    /// Whether the deal picks its colour.
    pub dealt: bool,
}

impl Plot {
    pub const OPEN: Self = Self::dealt(Power::Plain, false);

    pub const fn dealt(power: Power, jelly: bool) -> Self {
        let dealt = !matches!(power, Power::Rainbow);
        Self { cell: Cell { content: Content::Tile { colour: 0, power }, jelly }, dealt }
    }

    pub fn of(symbol: char) -> Option<Self> {
        let fixed = |content, jelly| Self { cell: Cell { content, jelly }, dealt: false };
        Some(match symbol {
            '.' => Self::OPEN,
            '~' => Self::dealt(Power::Plain, true),
            '-' => Self::dealt(Power::Row, false),
            '|' => Self::dealt(Power::Column, false),
            '*' => Self::dealt(Power::Bomb, false),
            '@' => Self::dealt(Power::Rainbow, false),
            '#' => fixed(Content::Hole, false),
            '1'..='6' => fixed(Content::Crate { layers: (symbol as u8 - b'1') % 3 + 1 }, symbol > '3'),
            _ => {
                let colour = LETTERS.find(symbol.to_ascii_lowercase())? as u8;
                fixed(Content::Tile { colour, power: Power::Plain }, symbol.is_ascii_uppercase())
            }
        })
    }

    /// `None` for what a layout cannot say, such as jelly under a hole.
    pub fn symbol(self) -> Option<char> {
        ('!'..='~').find(|symbol| Self::of(*symbol) == Some(self))
    }
}

/// Reads rows of equal length. Spaces are ignored.
pub(crate) fn parse(rows: &[String]) -> Result<Vec<Vec<Plot>>> {
    let mut layout: Vec<Vec<Plot>> = Vec::new();
    for (row, symbols) in (1..).zip(rows) {
        let plot = |(col, symbol): (u32, char)| {
            Plot::of(symbol).ok_or_else(|| {
                error!(
                    "第 {row} 行第 {col} 列的 {symbol:?} 不是可用的符号。可用：. 任意棋子，# 空洞，~ 果冻，1 2 3 木箱，4 5 6 果冻上的木箱，{LETTERS} 指定颜色（大写则带果冻），- | * @ 特殊棋子",
                    "unknown tile {symbol:?} at row {row}, column {col}. Valid: . any tile, # a hole, ~ jelly, 1 2 3 a crate, 4 5 6 a crate on jelly, {LETTERS} a colour (a capital is on jelly), - | * @ a special"
                )
            })
        };
        let plots = (1..).zip(symbols.chars().filter(|symbol| !symbol.is_whitespace())).map(plot);
        let plots = plots.collect::<Result<Vec<_>>>()?;
        let (found, expected) = (plots.len(), layout.first().unwrap_or(&plots).len());
        if found != expected {
            return Err(error!(
                "第 {row} 行有 {found} 格，第 1 行却有 {expected} 格；每行要一样长，空缺处请写 #",
                "row {row} has {found} cells, but row 1 has {expected}; rows must be equally long, with # for a hole"
            ));
        }
        layout.push(plots);
    }
    let (rows, cols, sides) = (layout.len(), layout.first().map_or(0, Vec::len), 3..=usize::from(LONGEST_SIDE));
    if rows > 0 && !(sides.contains(&rows) && sides.contains(&cols)) {
        return Err(error!(
            "行数和列数都应在 3 到 {LONGEST_SIDE} 之间，实际是 {rows} 行 {cols} 列",
            "expected 3 to {LONGEST_SIDE} rows and columns, found {rows} by {cols}"
        ));
    }
    Ok(layout)
}
