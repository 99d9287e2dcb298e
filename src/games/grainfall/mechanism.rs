//! The mechanisms, and what it means for a level to use one.

use super::board::Board;
use super::cell::{Cell, Colour};
use super::search::{Answer, STATE_LIMIT, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mechanism {
    Walls,
    Colours,
    Stones,
    Spikes,
    Gates,
    Dye,
    Merging,
    Doors,
    Brittle,
}

impl Mechanism {
    /// Those that the last chapter mixes.
    pub const LATER: [Self; 6] = [Self::Spikes, Self::Gates, Self::Dye, Self::Merging, Self::Doors, Self::Brittle];

    /// The cell without this mechanism. A fitting may give way to `filler`: a wall or an empty cell.
    fn remove(self, cell: Cell, filler: Cell) -> Cell {
        match (self, cell) {
            (Self::Walls, Cell::Wall) | (Self::Stones, Cell::Stone) => Cell::Empty,
            (Self::Colours, Cell::Sand(_)) => Cell::Sand(Colour::Red),
            (Self::Colours, Cell::Sink(_)) => Cell::Sink(Colour::Red),
            (Self::Merging, Cell::Sand(Colour::Cyan | Colour::Magenta)) => Cell::Sand(Colour::Blue),
            (Self::Spikes, Cell::Spike)
            | (Self::Gates, Cell::Gate(_))
            | (Self::Dye, Cell::Dye(_))
            | (Self::Doors, Cell::Door)
            | (Self::Brittle, Cell::Brittle) => filler,
            _ => cell,
        }
    }

    /// Whether the shortest solution, of `par` moves, changes length or vanishes without the
    /// mechanism: both when its cells are walled up and when they are left empty.
    pub fn matters(self, board: &Board, par: usize) -> bool {
        [Cell::Wall, Cell::Empty].into_iter().all(|filler| {
            let plain = board.map(|cell| self.remove(cell, filler));
            plain != *board
                && match Search::new(&plain, STATE_LIMIT).solve(par as u32) {
                    Answer::Solved(moves) => moves.len() < par,
                    Answer::Unsolvable => true,
                    Answer::Undecided => false,
                }
        })
    }
}
