//! Union-find, and the walls that it lets come down.

use crate::Rng;
use crate::games::dungeons::grid::{Grid, Way};

/// A cell's low four bits are its open sides.
pub(super) const fn side(way: Way) -> u8 {
    1 << way as u8
}

/// Disjoint sets of cells. A root holds its set's size, negated; any other cell holds its parent.
pub(super) struct Sets(Vec<i32>);

impl Sets {
    fn new(count: u32) -> Self {
        Self(vec![-1; count as usize])
    }

    #[inline]
    pub fn root(&mut self, mut cell: u32) -> u32 {
        // Zero is a parent like any other. Taking the children of cell 0 for roots makes cycles.
        while let Ok(parent) = u32::try_from(self.0[cell as usize]) {
            let Ok(grandparent) = u32::try_from(self.0[parent as usize]) else { return parent };
            self.0[cell as usize] = grandparent as i32;
            cell = grandparent;
        }
        cell
    }

    pub fn size(&mut self, cell: u32) -> u32 {
        let root = self.root(cell);
        self.0[root as usize].unsigned_abs()
    }

    /// Hangs the smaller set under the larger. False if the two cells were in one set already.
    #[inline]
    fn merge(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        if a != b {
            let (larger, smaller) = if self.0[a] <= self.0[b] { (a, b) } else { (b, a) };
            self.0[larger] += self.0[smaller];
            self.0[smaller] = larger as i32;
        }
        a != b
    }
}

/// A maze part-way through being carved.
pub(super) struct Carver {
    grid: Grid,
    pub cells: Vec<u8>,
    pub sets: Sets,
    pub removed: u32,
    /// Walls not yet tried: twice the cell, plus 1 for its floor rather than its right side.
    ///
    /// A second try at a wall can change nothing, so drawing without replacement makes the same mazes
    /// with the same chances as picking any cell and neighbour, in linear time.
    untried: Vec<u32>,
    rng: Rng,
}

impl Carver {
    pub fn new(grid: Grid, seed: u32, level: u32) -> Self {
        let mut untried = Vec::with_capacity(2 * grid.cells() as usize);
        for y in 0..grid.height {
            untried.extend((0..grid.width - 1).map(|x| 2 * grid.cell(x, y)));
        }
        untried.extend((0..grid.cells() - grid.width).map(|cell| 2 * cell + 1));
        let (cells, rng) = (vec![0; grid.cells() as usize], Rng::new(seed, "walls").branch(level.into()));
        Self { grid, cells, sets: Sets::new(grid.cells()), removed: 0, untried, rng }
    }

    /// Removes walls until `most` are down, or the corners are joined in a maze that need not be `perfect`.
    pub fn carve(&mut self, perfect: bool, most: u32) {
        let last = self.grid.cells() - 1;
        // Walls are drawn in batches, so that the cache misses of a large maze overlap.
        const BATCH: usize = 64;
        let mut drawn = 0;
        while self.removed < most.min(last) {
            if drawn == 0 {
                drawn = BATCH.min(self.untried.len());
                for end in (self.untried.len() - drawn..self.untried.len()).rev() {
                    self.untried.swap(end, self.rng.below(end as u32 + 1) as usize);
                }
            }
            drawn -= 1;
            let Some(wall) = self.untried.pop() else { return };
            let (cell, way) = (wall / 2, if wall % 2 == 0 { Way::Right } else { Way::Down });
            let neighbour = self.grid.step(cell, way);
            if self.sets.merge(cell, neighbour) {
                self.cells[cell as usize] |= side(way);
                self.cells[neighbour as usize] |= side(way.opposite());
                self.removed += 1;
                if !perfect && self.sets.root(0) == self.sets.root(last) {
                    return;
                }
            }
        }
    }
}
