//! A finished maze: its walls, the way out from every cell, and its figures.

use super::carver::{Wall, carve, openings, side};
use crate::games::dungeons::grid::{Grid, Way};
use crate::kernel::hash::portable_hash;
use std::hash::{Hash, Hasher};

const SIDES: u8 = 0b1111;
/// Above a cell's sides: two bits for the way to the exit, then whether there is one.
const HOMEWARD: u8 = 4;
const REACHABLE: u8 = 1 << 6;

/// What a walk through the finished walls counts. It knows nothing of the sets that made them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Survey {
    pub cells: u32,
    pub reachable: u32,
    pub solution: u32,
    /// Reachable cells with one open side, the two corners apart.
    pub dead_ends: u32,
    pub passages: u32,
    reachable_passages: u32,
}

impl Survey {
    pub fn reachable_permille(&self) -> u32 {
        (u64::from(self.reachable) * 1000 / u64::from(self.cells)) as u32
    }

    /// Passages in the reachable part beyond those that a tree has.
    pub fn cycles(&self) -> u32 {
        self.reachable_passages + 1 - self.reachable
    }
}

#[derive(Debug)]
pub(super) struct Layout {
    pub grid: Grid,
    cells: Vec<u8>,
    pub survey: Survey,
    /// Union-find's own count.
    merges: u32,
    /// Taken once, so that a step costs the same in a maze of any size.
    fingerprint: u64,
}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.grid, self.fingerprint).hash(hasher);
    }
}

impl Layout {
    pub fn generate(grid: Grid, perfect: bool, seed: u32, level: u32) -> Self {
        Self::of(grid, &carve(grid, perfect, seed, level))
    }

    pub fn of(grid: Grid, down: &[Wall]) -> Self {
        let (mut cells, exit) = (openings(grid, down), grid.cells() - 1);
        cells[exit as usize] |= REACHABLE;
        grid.flood(exit, &mut vec![0; cells.len()], |cell, way| {
            let is_new = cells[cell as usize] & side(way) != 0 && cells[grid.step(cell, way) as usize] & REACHABLE == 0;
            if is_new {
                cells[grid.step(cell, way) as usize] |= REACHABLE | (way.opposite() as u8) << HOMEWARD;
            }
            is_new
        });
        let (fingerprint, merges) = (portable_hash(&cells), down.len() as u32);
        let mut layout = Self { grid, cells, survey: Survey::default(), merges, fingerprint };
        layout.survey = layout.count();
        layout
    }

    fn count(&self) -> Survey {
        let mut survey =
            Survey { cells: self.grid.cells(), solution: self.way_out(0).count() as u32 - 1, ..Survey::default() };
        for cell in 0..survey.cells {
            let passages = (self.sides(cell) & (side(Way::Right) | side(Way::Down))).count_ones();
            let reachable = u32::from(self.is_reachable(cell));
            survey.passages += passages;
            survey.reachable += reachable;
            survey.reachable_passages += reachable * passages;
            survey.dead_ends += reachable * u32::from(self.is_dead_end(cell));
        }
        survey
    }

    pub fn exit(&self) -> u32 {
        self.grid.cells() - 1
    }

    pub fn sides(&self, cell: u32) -> u8 {
        self.cells[cell as usize] & SIDES
    }

    pub fn is_reachable(&self, cell: u32) -> bool {
        self.cells[cell as usize] & REACHABLE != 0
    }

    pub fn is_dead_end(&self, cell: u32) -> bool {
        self.sides(cell).is_power_of_two() && cell != 0 && cell != self.exit()
    }

    /// The neighbour that way, unless a wall stands between.
    pub fn through(&self, cell: u32, way: Way) -> Option<u32> {
        (self.sides(cell) & side(way) != 0).then(|| self.grid.step(cell, way))
    }

    /// The first step from a cell to the exit.
    pub fn homeward(&self, cell: u32) -> Option<Way> {
        (self.is_reachable(cell) && cell != self.exit())
            .then(|| Way::ALL[usize::from(self.cells[cell as usize] >> HOMEWARD & 3)])
    }

    /// The cells from this one to the exit, both included.
    pub fn way_out(&self, cell: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(cell), |cell| Some(self.grid.step(*cell, self.homeward(*cell)?)))
    }

    /// Each merge opened one passage, and the part that can be reached is a tree.
    pub fn walls_conserved(&self) -> bool {
        self.merges == self.survey.passages && self.survey.cycles() == 0
    }
}

/// The part of a maze around a cell: all of it, unless it is larger than asked for.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub left: u32,
    pub top: u32,
    pub size: Grid,
}

impl Window {
    /// It moves a quarter of its size at a time, so the picture stays still for most steps.
    pub fn around(grid: Grid, cell: u32, most: Grid) -> Self {
        let ([x, y], width, height) = (grid.place(cell), most.width.min(grid.width), most.height.min(grid.height));
        let start = |at: u32, span: u32, whole: u32| {
            let stride = (span / 4).max(1);
            (at / stride * stride + stride / 2).saturating_sub(span / 2).min(whole - span)
        };
        Self { left: start(x, width, grid.width), top: start(y, height, grid.height), size: Grid { width, height } }
    }

    /// The maze's cell for one of the window's own.
    pub fn outer(&self, grid: Grid, cell: u32) -> u32 {
        let [x, y] = self.size.place(cell);
        grid.cell(self.left + x, self.top + y)
    }

    pub fn contains(&self, [x, y]: [u32; 2]) -> bool {
        x.wrapping_sub(self.left) < self.size.width && y.wrapping_sub(self.top) < self.size.height
    }
}
