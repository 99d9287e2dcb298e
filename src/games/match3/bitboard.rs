//! Boards of up to 256 cells as bit planes: plane `k` holds bit `k` of every cell's colour.
//!
//! Bits run down each column in turn, so a shift by 1 is a step down and a shift by `rows` is a
//! step right, and ascending bits are the order in which the rules refill.

use super::board::{Board, Colours, Pick, Swap, pick_by_trial};
use super::mask::Mask;
use super::spec::Settings;
use super::swaps::{Likeness, largest, swap_sizes};

#[derive(Clone, Copy)]
struct Cell<const N: usize> {
    bit: Mask<N>,
    /// The cells over it in its column.
    above: Mask<N>,
    /// The top of its column.
    top: Mask<N>,
    row: u8,
    col: u8,
}

/// The masks for one size of board, made once for each spec.
pub(super) struct Layout<const N: usize> {
    cells: Vec<Cell<N>>,
    /// Each cell's bit, row by row.
    by_row: Vec<Mask<N>>,
    /// The cells that have a cell one and two rows below.
    has_below: [Mask<N>; 2],
    has_right: [Mask<N>; 2],
    /// For each bit of a row's number, highest first, the rows in which it is 0.
    row_halves: Vec<Mask<N>>,
}

impl<const N: usize> Layout<N> {
    /// `None` if the board has too many cells, or is so tall that two columns exceed one shift.
    pub fn new(settings: &Settings) -> Option<Self> {
        let (rows, cols) = (usize::from(settings.rows), usize::from(settings.cols));
        if rows * cols > 64 * N || 2 * rows >= 64 {
            return None;
        }
        let span = |bits: std::ops::Range<usize>| Mask::of(bits);
        let in_rows = |keep: &dyn Fn(usize) -> bool| Mask::of((0..rows * cols).filter(|bit| keep(bit % rows)));
        let cell = |bit: usize| {
            let top = bit - bit % rows;
            Cell {
                bit: span(bit..bit + 1),
                above: span(top..bit),
                top: span(top..top + 1),
                row: (bit % rows) as u8,
                col: (bit / rows) as u8,
            }
        };
        let cells: Vec<_> = (0..rows * cols).map(cell).collect();
        Some(Self {
            by_row: (0..rows * cols).map(|index| cells[index % cols * rows + index / cols].bit).collect(),
            cells,
            has_below: [1, 2].map(|gap| in_rows(&|row| row + gap < rows)),
            has_right: [1, 2].map(|gap| span(0..rows * (cols - gap))),
            row_halves: (0..=(rows - 1).ilog2()).rev().map(|place| in_rows(&|row| row >> place & 1 == 0)).collect(),
        })
    }
}

/// Repeats a statement for each plane; see `each_word!`. `FOURTH` is for more than eight colours.
macro_rules! each_plane {
    ($index:ident => $body:expr) => {
        each_plane!(@ $index, $body, 0 1 2 3)
    };
    (@ $index:ident, $body:expr, $($place:literal)*) => {
        $(if let $index @ 0..4 = $place as usize && ($index < 3 || FOURTH) { $body; })*
    };
}

#[derive(Clone)]
pub(super) struct BitBoard<'a, const N: usize, const FOURTH: bool> {
    settings: &'a Settings,
    layout: &'a Layout<N>,
    planes: [Mask<N>; 4],
    runs: Mask<N>,
}

impl<'a, const N: usize, const FOURTH: bool> BitBoard<'a, N, FOURTH> {
    pub fn new(settings: &'a Settings, layout: &'a Layout<N>) -> Self {
        Self { settings, layout, planes: [Mask::EMPTY; 4], runs: Mask::EMPTY }
    }

    /// The cells among `valid` whose colour equals that of the cell `offset` bits on.
    #[inline(always)]
    fn alike(&self, offset: u32, valid: Mask<N>) -> Mask<N> {
        let mut differs = Mask::EMPTY;
        each_plane!(plane => differs = differs | self.planes[plane] ^ self.planes[plane] >> offset);
        valid & !differs
    }

    #[inline(always)]
    fn runs_along(&self, step: u32, valid: Mask<N>) -> Mask<N> {
        let pairs = self.alike(step, valid);
        let mut starts = pairs & pairs >> step;
        if self.settings.min_run > 3 {
            (3..self.settings.min_run).for_each(|_| starts = starts & starts >> step);
            (3..self.settings.min_run).for_each(|_| starts = starts | starts << step);
        }
        starts | starts << step | starts << (2 * step)
    }

    #[inline(always)]
    fn likeness(&self) -> Likeness<N> {
        let (rows, Layout { has_below, has_right, .. }) = (u32::from(self.settings.rows), self.layout);
        Likeness {
            below: self.alike(1, has_below[0]),
            two_below: self.alike(2, has_below[1]),
            right: self.alike(rows, has_right[0]),
            two_right: self.alike(2 * rows, has_right[1]),
            down_right: self.alike(rows + 1, has_right[0] & has_below[0]),
            up_right: self.alike(rows - 1, has_right[0] & has_below[0] << 1),
        }
    }

    #[inline(always)]
    fn set_colours(&mut self, cells: &[u8]) {
        let mut planes = [Mask::EMPTY; 4];
        for (colour, bit) in cells.iter().zip(&self.layout.by_row) {
            each_plane!(plane => planes[plane] = planes[plane] | bit.only_if(colour >> plane & 1 == 1));
        }
        self.planes = planes;
    }
}

impl<const N: usize, const FOURTH: bool> Board for BitBoard<'_, N, FOURTH> {
    fn load(&mut self, cells: &[u8]) {
        self.set_colours(cells);
        self.mark_runs();
    }

    fn cells(&self) -> Vec<u8> {
        let colour = |bit: &Mask<N>| {
            self.planes.iter().rev().fold(0, |colour, plane| colour * 2 + u8::from((*plane & *bit).any()))
        };
        self.layout.by_row.iter().map(colour).collect()
    }

    fn marks(&self) -> Vec<u16> {
        (0..).zip(&self.layout.by_row).filter_map(|(cell, bit)| (self.runs & *bit).any().then_some(cell)).collect()
    }

    fn deal(&mut self, colours: &mut Colours) {
        let mut cells = [[0; 64]; N];
        let cells = &mut cells.as_flattened_mut()[..self.settings.cells()];
        colours.deal(cells, self.settings.cols.into());
        self.set_colours(cells);
        self.runs = Mask::EMPTY;
    }

    #[inline(always)]
    fn exchange(&mut self, swap: Swap) {
        let rows = self.settings.rows;
        let first = self.layout.cells[usize::from(swap.col) * usize::from(rows) + usize::from(swap.row)].bit;
        let offset = std::hint::select_unpredictable(swap.down, 1, rows.into());
        each_plane!(plane => {
            let differs = (self.planes[plane] ^ self.planes[plane] >> offset) & first;
            self.planes[plane] = self.planes[plane] ^ (differs | differs << offset);
        });
    }

    #[inline(always)]
    fn mark_runs(&mut self) -> bool {
        self.runs = self.runs_along(1, self.layout.has_below[0])
            | self.runs_along(self.settings.rows.into(), self.layout.has_right[0]);
        self.runs.any()
    }

    /// Each cleared cell, from the top of its column down, pulls the cells above it down by one
    /// and a new tile in at the top, so earlier draws end lower.
    #[inline(always)]
    fn collapse(&mut self, colours: &mut Colours) -> u32 {
        let (mut planes, mut runs, mut cleared, cells) = (self.planes, self.runs, 0, &self.layout.cells[..]);
        while runs.any() {
            let Cell { bit, above, top, .. } = cells[runs.lowest()];
            let (colour, kept) = (colours.draw(), !(above | bit));
            each_plane!(plane => planes[plane] = planes[plane] & kept | (planes[plane] & above) << 1 | top.only_if(colour >> plane & 1 == 1));
            (runs, cleared) = (runs.without_lowest(), cleared + 1);
        }
        self.planes = planes;
        cleared
    }

    fn gain(&mut self, swap: Swap) -> u32 {
        let mut after = self.clone();
        after.exchange(swap);
        after.mark_runs();
        let moved = self.planes.iter().zip(after.planes).any(|(old, new)| (*old ^ new).any());
        if moved { after.runs.count() } else { 0 }
    }

    #[inline(always)]
    fn pick(&mut self, pick: Pick) -> Option<Swap> {
        if self.settings.min_run != 3 || self.runs.any() {
            return pick_by_trial(&mut self.clone(), self.settings, pick);
        }
        let (likeness, layout) = (self.likeness(), self.layout);
        let [across, down] = swap_sizes(&likeness, self.settings.rows.into());
        let mut chosen =
            [across.any & layout.has_right[0] & !likeness.right, down.any & layout.has_below[0] & !likeness.below];
        if !(chosen[0] | chosen[1]).any() {
            return None;
        }
        if pick == Pick::Max {
            chosen = largest(chosen, &across, &down);
        }
        let mut cells = chosen[0] | chosen[1];
        for half in &layout.row_halves {
            cells = std::hint::select_unpredictable((cells & *half).any(), cells & *half, cells);
        }
        let Cell { bit, row, col, .. } = layout.cells[cells.lowest()];
        Some(Swap { row, col, down: !(chosen[0] & bit).any() })
    }
}
