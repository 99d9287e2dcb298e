//! One board of up to 256 cells, as bit planes.

use super::board::{Board, Colours, Pick, Swap, pick_by_trial};
use super::mask::Mask;
use super::planes::{Edges, Planes, each_plane};
use super::spec::Settings;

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
    pub by_row: Vec<Mask<N>>,
    pub edges: Edges<Mask<N>>,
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
            edges: Edges {
                rows: rows as u32,
                has_below: [1, 2].map(|gap| in_rows(&|row| row + gap < rows)),
                has_right: [1, 2].map(|gap| span(0..rows * (cols - gap))),
                row_halves: [0, 1, 2, 3, 4].map(|place| in_rows(&|row| row >> place & 1 == 0)),
            },
        })
    }
}

#[derive(Clone)]
pub(super) struct BitBoard<'a, const N: usize, const FOURTH: bool> {
    settings: &'a Settings,
    layout: &'a Layout<N>,
    pub planes: Planes<Mask<N>, FOURTH>,
    runs: Mask<N>,
}

impl<'a, const N: usize, const FOURTH: bool> BitBoard<'a, N, FOURTH> {
    pub fn new(settings: &'a Settings, layout: &'a Layout<N>) -> Self {
        Self { settings, layout, planes: Planes([Mask::EMPTY; 4]), runs: Mask::EMPTY }
    }

    #[inline(always)]
    fn set_colours(&mut self, cells: &[u8]) {
        let mut planes = [Mask::EMPTY; 4];
        for (colour, bit) in cells.iter().zip(&self.layout.by_row) {
            each_plane!(plane => planes[plane] = planes[plane] | bit.only_if(colour >> plane & 1 == 1));
        }
        self.planes = Planes(planes);
    }
}

impl<const N: usize, const FOURTH: bool> Board for BitBoard<'_, N, FOURTH> {
    fn load(&mut self, cells: &[u8]) {
        self.set_colours(cells);
        self.mark_runs();
    }

    fn cells(&self) -> Vec<u8> {
        let colour = |bit: &Mask<N>| {
            self.planes.0.iter().rev().fold(0, |colour, plane| colour * 2 + u8::from((*plane & *bit).any()))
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
        self.planes.exchange(first, std::hint::select_unpredictable(swap.down, 1, rows.into()));
    }

    #[inline(always)]
    fn mark_runs(&mut self) -> bool {
        self.runs = self.planes.runs(&self.layout.edges, self.settings.min_run);
        self.runs.any()
    }

    /// Each cleared cell, from the top of its column down, pulls the cells above it down by one
    /// and a new tile in at the top, so earlier draws end lower.
    #[inline(always)]
    fn collapse(&mut self, colours: &mut Colours) -> u32 {
        let (mut planes, mut runs, mut cleared, cells) = (self.planes.0, self.runs, 0, &self.layout.cells[..]);
        while runs.any() {
            let Cell { bit, above, top, .. } = cells[runs.lowest()];
            let (colour, kept) = (colours.draw(), !(above | bit));
            each_plane!(plane => planes[plane] = planes[plane] & kept | (planes[plane] & above) << 1 | top.only_if(colour >> plane & 1 == 1));
            (runs, cleared) = (runs.without_lowest(), cleared + 1);
        }
        self.planes = Planes(planes);
        cleared
    }

    fn gain(&mut self, swap: Swap) -> u32 {
        let mut after = self.clone();
        after.exchange(swap);
        after.mark_runs();
        let moved = self.planes.0.iter().zip(after.planes.0).any(|(old, new)| (*old ^ new).any());
        if moved { after.runs.count() } else { 0 }
    }

    #[inline(always)]
    fn pick(&mut self, pick: Pick) -> Option<Swap> {
        if self.settings.min_run != 3 || self.runs.any() {
            return pick_by_trial(&mut self.clone(), self.settings, pick);
        }
        let (cells, across) = self.planes.picked(&self.layout.edges, pick);
        cells.any().then(|| {
            let Cell { bit, row, col, .. } = self.layout.cells[cells.lowest()];
            Swap { row, col, down: !(across & bit).any() }
        })
    }
}
