//! What a cell can hold, and the three moves.

use crate::Text;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A colour of sand. Cyan and magenta are halves: they have no sinks, and merge into blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
    Cyan,
    Magenta,
}

impl Colour {
    pub fn other_half(self) -> Option<Self> {
        match self {
            Self::Cyan => Some(Self::Magenta),
            Self::Magenta => Some(Self::Cyan),
            _ => None,
        }
    }

    pub fn name(self) -> Text {
        match self {
            Self::Red => Text::new("红", "red"),
            Self::Green => Text::new("绿", "green"),
            Self::Blue => Text::new("蓝", "blue"),
            Self::Yellow => Text::new("黄", "yellow"),
            Self::Cyan => Text::new("青", "cyan"),
            Self::Magenta => Text::new("品红", "magenta"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cell {
    Empty,
    Wall,
    Sand(Colour),
    Sink(Colour),
    Stone,
    Spike,
    /// Its arrow, in clockwise quarter turns from straight down.
    Gate(u8),
    Dye(Colour),
    Plate,
    Door,
    Brittle,
}

/// Every cell with its symbol. Share codes hold places in this list, so only ever add to its end.
pub(super) const CELLS: [(char, Cell); 25] = [
    ('.', Cell::Empty),
    ('#', Cell::Wall),
    ('r', Cell::Sand(Colour::Red)),
    ('g', Cell::Sand(Colour::Green)),
    ('b', Cell::Sand(Colour::Blue)),
    ('y', Cell::Sand(Colour::Yellow)),
    ('R', Cell::Sink(Colour::Red)),
    ('G', Cell::Sink(Colour::Green)),
    ('B', Cell::Sink(Colour::Blue)),
    ('Y', Cell::Sink(Colour::Yellow)),
    ('o', Cell::Stone),
    ('x', Cell::Spike),
    ('v', Cell::Gate(0)),
    ('<', Cell::Gate(1)),
    ('^', Cell::Gate(2)),
    ('>', Cell::Gate(3)),
    ('1', Cell::Dye(Colour::Red)),
    ('2', Cell::Dye(Colour::Green)),
    ('3', Cell::Dye(Colour::Blue)),
    ('4', Cell::Dye(Colour::Yellow)),
    ('c', Cell::Sand(Colour::Cyan)),
    ('m', Cell::Sand(Colour::Magenta)),
    ('_', Cell::Plate),
    ('=', Cell::Door),
    ('%', Cell::Brittle),
];

impl Cell {
    pub fn from_symbol(symbol: char) -> Option<Self> {
        CELLS.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    /// Its place in [`CELLS`].
    pub fn number(self) -> usize {
        CELLS.iter().position(|entry| entry.1 == self).expect("every cell has a symbol")
    }

    pub fn symbol(self) -> char {
        CELLS[self.number()].0
    }

    pub fn is_sand(self) -> bool {
        matches!(self, Self::Sand(_))
    }

    pub fn is_piece(self) -> bool {
        matches!(self, Self::Sand(_) | Self::Stone)
    }

    pub fn name(self) -> Text {
        use crate::text;
        match self {
            Self::Empty => text!("空格", "empty"),
            Self::Wall => text!("墙", "wall"),
            Self::Sand(colour) => text!("{colour}砂", "{colour} sand", colour = colour.name()),
            Self::Sink(colour) => text!("{colour}汇", "{colour} sink", colour = colour.name()),
            Self::Stone => text!("石块", "stone"),
            Self::Spike => text!("尖刺", "spike"),
            Self::Gate(_) => text!("闸门", "gate"),
            Self::Dye(colour) => text!("{colour}染网", "{colour} dye", colour = colour.name()),
            Self::Plate => text!("压板", "plate"),
            Self::Door => text!("门", "door"),
            Self::Brittle => text!("脆墙", "brittle wall"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Move {
    Cw,
    Ccw,
    Flip,
}

impl Move {
    /// In the order in which search tries them, which decides between equally short solutions.
    pub const ALL: [Self; 3] = [Self::Cw, Self::Ccw, Self::Flip];

    pub fn parse(op: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|turn| turn.op() == op)
    }

    pub fn op(self) -> &'static str {
        ["cw", "ccw", "flip"][self as usize]
    }

    /// Clockwise quarter turns.
    pub fn quarters(self) -> u8 {
        [1, 3, 2][self as usize]
    }

    pub fn name(self) -> Text {
        match self {
            Self::Cw => Text::new("顺时针转", "Turn right"),
            Self::Ccw => Text::new("逆时针转", "Turn left"),
            Self::Flip => Text::new("翻转", "Flip"),
        }
    }

    /// Moves by the names on their cards.
    pub fn names(moves: &[Self]) -> Text {
        Text::list(&moves.iter().map(|turn| turn.name()).collect::<Vec<_>>())
    }

    /// Moves as ops with `separator` between them.
    pub fn join(moves: &[Self], separator: &str) -> String {
        moves.iter().map(|turn| turn.op()).collect::<Vec<_>>().join(separator)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.op())
    }
}
