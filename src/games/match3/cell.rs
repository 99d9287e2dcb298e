//! What a cell holds, in one byte. A plain tile's byte is its colour, so the book's boards need no translation.

/// What a tile does when it clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    Plain,
    Row,
    Column,
    Bomb,
    /// The colour special. It has no colour of its own.
    Rainbow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Tile { colour: u8, power: Power },
    Crate { layers: u8 },
    Hole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub content: Content,
    pub jelly: bool,
}

const POWERS: [Power; 5] = [Power::Plain, Power::Row, Power::Column, Power::Bomb, Power::Rainbow];
const CRATE: u8 = 5;
const HOLE: u8 = 6;

/// The letters of the colours that layouts and goals can name.
pub(super) const LETTERS: &str = "rbygpotk";

/// Bits 0 to 3 are the colour or the layers, 4 to 6 the kind, and 7 the jelly.
impl From<u8> for Cell {
    fn from(byte: u8) -> Self {
        let content = match byte >> 4 & 7 {
            CRATE => Content::Crate { layers: byte & 15 },
            kind => {
                POWERS.get(usize::from(kind)).map_or(Content::Hole, |&power| Content::Tile { colour: byte & 15, power })
            }
        };
        Self { content, jelly: byte >> 7 == 1 }
    }
}

impl From<Cell> for u8 {
    fn from(cell: Cell) -> Self {
        let content = match cell.content {
            Content::Tile { colour, power } => tile_byte(colour, power),
            Content::Crate { layers } => CRATE << 4 | layers,
            Content::Hole => HOLE << 4,
        };
        content | Self::from(cell.jelly) << 7
    }
}

pub(super) fn tile_byte(colour: u8, power: Power) -> u8 {
    (power as u8) << 4 | colour
}

impl Cell {
    /// The colour that lines up, if it has one.
    pub fn colour(self) -> Option<u8> {
        match self.content {
            Content::Tile { colour, power } if power != Power::Rainbow => Some(colour),
            _ => None,
        }
    }

    /// `None` for a crate or a hole.
    pub fn power(self) -> Option<Power> {
        match self.content {
            Content::Tile { power, .. } => Some(power),
            _ => None,
        }
    }

    pub fn is_tile(self) -> bool {
        self.power().is_some()
    }

    pub fn layers(self) -> u8 {
        match self.content {
            Content::Crate { layers } => layers,
            _ => 0,
        }
    }
}
