//! What the rules need from a board, and the one stream of colours that fills it.

use super::spec::Settings;
use crate::Minstd;

/// A cell and its right or lower neighbour. The derived order is the book's order of swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Swap {
    pub row: u8,
    pub col: u8,
    pub down: bool,
}

impl Swap {
    /// Every swap on the board, in order.
    pub fn all(rows: u8, cols: u8) -> impl Iterator<Item = Self> {
        let both = move |row, col| [false, true].map(|down| Self { row, col, down });
        let swaps = (0..rows).flat_map(move |row| (0..cols).flat_map(move |col| both(row, col)));
        swaps.filter(move |swap| if swap.down { swap.row + 1 < rows } else { swap.col + 1 < cols })
    }

    /// The swap of two cells, if they are neighbours.
    pub fn between([a, b]: [u16; 2], cols: u8) -> Option<Self> {
        let (first, gap, cols) = (a.min(b), a.abs_diff(b), u16::from(cols));
        let (row, col) = (first / cols, first % cols);
        (gap == cols || gap == 1 && col + 1 < cols).then_some(Self {
            row: row as u8,
            col: col as u8,
            down: gap == cols,
        })
    }

    /// The two cells, numbered row by row.
    pub fn cells(self, cols: u8) -> [u16; 2] {
        let first = u16::from(self.row) * u16::from(cols) + u16::from(self.col);
        [first, first + if self.down { cols.into() } else { 1 }]
    }
}

/// Which legal swap to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    First,
    /// The one whose immediate runs hold the most cells; the earliest on a tie.
    Max,
}

/// The book's generator, reduced to colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Colours {
    generator: Minstd,
    types: u32,
    pub reciprocal: u64,
    pub shift: u32,
}

impl Colours {
    pub fn new(seed: u32, types: u8) -> Self {
        // Granlund and Montgomery's reciprocal is exact for every 31-bit state.
        let shift = 31 + types.next_power_of_two().ilog2();
        Self {
            generator: Minstd::new(seed),
            types: types.into(),
            reciprocal: (1_u64 << shift).div_ceil(types.into()),
            shift,
        }
    }

    #[inline(always)]
    pub fn draw(&mut self) -> u8 {
        let state = self.generator.draw();
        (state - ((u64::from(state) * self.reciprocal) >> self.shift) as u32 * self.types) as u8
    }

    /// One draw, as a place in a list of `length` items.
    pub fn below(&mut self, length: u32) -> u32 {
        self.generator.draw() % length
    }

    /// Deals every cell in turn, drawing again wherever three would line up.
    #[inline]
    pub fn deal(&mut self, cells: &mut [u8], cols: usize) {
        const NONE: u8 = u8::MAX;
        let mut colours = *self;
        for start in (0..cells.len()).step_by(cols) {
            let (mut left, mut banned_by_row) = (NONE, NONE);
            for cell in start..start + cols {
                let banned_by_column = if start >= 2 * cols {
                    std::hint::select_unpredictable(
                        cells[cell - cols] == cells[cell - 2 * cols],
                        cells[cell - cols],
                        NONE,
                    )
                } else {
                    NONE
                };
                let mut colour = colours.draw();
                while (colour == banned_by_row) | (colour == banned_by_column) {
                    colour = colours.draw();
                }
                banned_by_row = std::hint::select_unpredictable(colour == left, colour, NONE);
                (cells[cell], left) = (colour, colour);
            }
        }
        *self = colours;
    }
}

/// A board that remembers which of its cells are in runs.
pub(super) trait Board {
    /// Takes its colours from `cells`, row by row, and marks the runs.
    fn load(&mut self, cells: &[u8]);
    /// The colours, row by row.
    fn cells(&self) -> Vec<u8>;
    /// The numbers of the marked cells.
    fn marks(&self) -> Vec<u16>;
    /// Replaces every tile with a fresh deal.
    fn deal(&mut self, colours: &mut Colours);
    fn exchange(&mut self, swap: Swap);
    /// Marks every cell in a run, and says whether there is any.
    fn mark_runs(&mut self) -> bool;
    /// Clears the marked cells, drops the rest and refills. Returns how many were cleared.
    fn collapse(&mut self, colours: &mut Colours) -> u32;
    /// The cells in runs after `swap`, or 0 if it is not legal. The board ends as it began.
    fn gain(&mut self, swap: Swap) -> u32;
    fn pick(&mut self, pick: Pick) -> Option<Swap>;
}

/// Finds a swap by trying each in turn.
pub(super) fn pick_by_trial(board: &mut dyn Board, settings: &Settings, pick: Pick) -> Option<Swap> {
    let mut best = (0, None);
    for swap in Swap::all(settings.rows, settings.cols) {
        let gain = board.gain(swap);
        if gain > best.0 {
            best = (gain, Some(swap));
            if pick == Pick::First {
                break;
            }
        }
    }
    best.1
}
