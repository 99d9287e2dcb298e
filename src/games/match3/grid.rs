//! A board of any size, a byte a cell: the general path, and the reference for the bitboards.

use super::board::{Board, Colours, Pick, Swap, pick_by_trial};
use super::spec::Settings;

pub(super) struct Grid<'a> {
    settings: &'a Settings,
    cells: Vec<u8>,
    marks: Vec<bool>,
    marked: u32,
}

impl<'a> Grid<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, cells: vec![0; settings.cells()], marks: vec![false; settings.cells()], marked: 0 }
    }

    fn size(&self) -> (usize, usize) {
        (self.settings.rows.into(), self.settings.cols.into())
    }

    /// How many cells the runs through a cell hold: 0 if there are none.
    fn runs_through(&self, row: usize, col: usize) -> usize {
        let (rows, cols) = self.size();
        let (cell, least) = (row * cols + col, usize::from(self.settings.min_run));
        let length = |stride: usize, before: usize, after: usize| {
            let is_alike = |other: &usize| self.cells[*other] == self.cells[cell];
            let back = (1..=before).map(|steps| cell - steps * stride).take_while(is_alike).count();
            let length = back + 1 + (1..=after).map(|steps| cell + steps * stride).take_while(is_alike).count();
            if length >= least { length } else { 0 }
        };
        let (across, down) = (length(1, col, cols - 1 - col), length(cols, row, rows - 1 - row));
        across + down - usize::from(across > 0 && down > 0)
    }

    /// The marks that a swap just made would change, among the cells that it can affect.
    fn change_in_marks(&self, swap: Swap, (last_row, last_col): (usize, usize)) -> i32 {
        let ((rows, cols), reach) = (self.size(), usize::from(self.settings.min_run));
        let (swapped_rows, swapped_cols) = (usize::from(swap.row)..=last_row, usize::from(swap.col)..=last_col);
        let mut change = 0;
        for row in (swapped_rows.start() + 1).saturating_sub(reach)..rows.min(last_row + reach) {
            let wide = (swapped_cols.start() + 1).saturating_sub(reach)..cols.min(last_col + reach);
            for col in if swapped_rows.contains(&row) { wide } else { *swapped_cols.start()..last_col + 1 } {
                change += i32::from(self.runs_through(row, col) > 0) - i32::from(self.marks[row * cols + col]);
            }
        }
        change
    }

    fn mark_line(&mut self, first: usize, stride: usize, length: usize) {
        let mut start = 0;
        for end in 1..=length {
            if end == length || self.cells[first + end * stride] != self.cells[first + start * stride] {
                if end - start >= self.settings.min_run.into() {
                    (start..end).for_each(|place| self.marks[first + place * stride] = true);
                }
                start = end;
            }
        }
    }
}

impl Board for Grid<'_> {
    fn load(&mut self, cells: &[u8]) {
        self.cells.copy_from_slice(cells);
        self.mark_runs();
    }

    fn cells(&self) -> Vec<u8> {
        self.cells.clone()
    }

    fn marks(&self) -> Vec<u16> {
        (0..).zip(&self.marks).filter_map(|(cell, marked)| marked.then_some(cell)).collect()
    }

    fn deal(&mut self, colours: &mut Colours) {
        colours.deal(&mut self.cells, self.settings.cols.into());
        self.marks.fill(false);
        self.marked = 0;
    }

    fn exchange(&mut self, swap: Swap) {
        let [a, b] = swap.cells(self.settings.cols);
        self.cells.swap(a.into(), b.into());
    }

    fn mark_runs(&mut self) -> bool {
        let (rows, cols) = self.size();
        self.marks.fill(false);
        (0..rows).for_each(|row| self.mark_line(row * cols, 1, cols));
        (0..cols).for_each(|col| self.mark_line(col, cols, rows));
        self.marked = self.marks.iter().filter(|marked| **marked).count() as u32;
        self.marked > 0
    }

    fn collapse(&mut self, colours: &mut Colours) -> u32 {
        let (rows, cols) = self.size();
        for col in 0..cols {
            let mut gaps = rows;
            for row in (0..rows).rev().filter(|row| !self.marks[row * cols + col]) {
                gaps -= 1;
                self.cells[gaps * cols + col] = self.cells[row * cols + col];
            }
            (0..gaps).rev().for_each(|row| self.cells[row * cols + col] = colours.draw());
        }
        self.marked
    }

    fn gain(&mut self, swap: Swap) -> u32 {
        let [a, b] = swap.cells(self.settings.cols).map(usize::from);
        if self.cells[a] == self.cells[b] {
            return 0;
        }
        let (row, col) = (usize::from(swap.row), usize::from(swap.col));
        let other = if swap.down { (row + 1, col) } else { (row, col + 1) };
        self.cells.swap(a, b);
        // With no runs left over from a capped chain, new ones must pass through the two cells.
        let gain = match self.marked {
            0 => (self.runs_through(row, col) + self.runs_through(other.0, other.1)) as u32,
            marked => marked.saturating_add_signed(self.change_in_marks(swap, other)),
        };
        self.cells.swap(a, b);
        gain
    }

    fn pick(&mut self, pick: Pick) -> Option<Swap> {
        let settings = self.settings;
        pick_by_trial(self, settings, pick)
    }
}
