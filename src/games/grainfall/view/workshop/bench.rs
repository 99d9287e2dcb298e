//! A level being edited: its strokes, its history and its place in storage.

use crate::games::grainfall::board::{Board, Level, SIDES};
use crate::games::grainfall::cell::Cell;
use crate::games::grainfall::code;
use crate::scene::{Host, Point};
use serde::{Deserialize, Serialize};

const EDITS_KEPT: usize = 100;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Origin {
    /// A share code, unchanged.
    Code,
    Painted,
    Other,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Draft {
    /// The chamber is the top left corner of this, so that a smaller side hides cells and erases none.
    sheet: Level,
    side: usize,
    pub origin: Origin,
}

impl Draft {
    pub fn new(level: Level, origin: Origin) -> Self {
        Self { side: level.board.side(), sheet: level, origin }
    }

    pub fn level(&self) -> Level {
        let side = self.side.clamp(*SIDES.start(), self.sheet.board.side());
        Level { board: self.sheet.board.resized(side), ..self.sheet }
    }

    pub fn resize(&mut self, side: usize, move_limit: u16) {
        self.sheet = Level { board: self.sheet.board.resized(side.max(self.sheet.board.side())), move_limit };
        self.side = side;
        if self.origin == Origin::Code {
            self.origin = Origin::Other;
        }
    }

    /// Paints each cell on the line between two points, which are measured in cells.
    pub fn paint(&mut self, from: Point, to: Point, brush: Cell) {
        // Enough to land in every cell of a stroke that starts and ends well outside the chamber.
        const SAMPLES: u8 = 128;
        let (side, pitch) = (self.level().board.side(), self.sheet.board.side());
        let index = |along: f32| (0.0..side as f32).contains(&along).then_some(along as usize);
        for part in (0..=SAMPLES).map(|sample| f32::from(sample) / f32::from(SAMPLES)) {
            let (x, y) = (from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part);
            if let Some((row, column)) = index(y).zip(index(x)) {
                self.sheet.board.cells[row * pitch + column] = brush;
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Bench {
    pub draft: Draft,
    earlier: Vec<Draft>,
}

impl Default for Bench {
    fn default() -> Self {
        let board = Board::from_text("...... ...... ...#.. ...... ...... r.#..R").expect("a well-formed board");
        Self::new(Draft::new(Level { board, move_limit: 12 }, Origin::Other))
    }
}

impl Bench {
    pub fn new(draft: Draft) -> Self {
        Self { draft, earlier: Vec::new() }
    }

    pub fn from_storage(key: &str, host: &Host<'_>) -> Option<Self> {
        let level = code::decode(&host.stored(key)?).ok()?;
        Some(Self::new(Draft::new(level, Origin::Other)))
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(draft) = self.earlier.pop() {
            self.draft = draft;
        }
    }

    /// Makes an edit that can be undone.
    pub fn edit(&mut self, draft: Draft) {
        if draft != self.draft {
            self.earlier.push(std::mem::replace(&mut self.draft, draft));
            self.earlier.drain(..self.earlier.len().saturating_sub(EDITS_KEPT));
        }
    }

    /// Takes over the draft of another bench as an edit. False if it is the same level.
    pub fn adopt(&mut self, other: Self) -> bool {
        let differs = other.draft.level() != self.draft.level();
        if differs {
            self.edit(other.draft);
        }
        differs
    }
}
