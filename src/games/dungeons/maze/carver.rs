//! Union-find, and the walls that it lets come down.
//!
//! Each wall draws a lot, and walls are tried in the order of their lots. A second try at a wall can
//! change nothing, so this makes the same mazes with the same chances as picking any cell and
//! neighbour again and again.

use crate::Rng;
use crate::games::dungeons::grid::{Grid, Way};

/// A cell's low four bits are its open sides.
pub(super) const fn side(way: Way) -> u8 {
    1 << way as u8
}

/// Disjoint sets of cells. A root holds its set's size, negated; any other cell holds its parent.
pub(super) struct Sets(Vec<i32>);

impl Sets {
    pub fn new(count: u32) -> Self {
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
    pub fn merge(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        if a != b {
            let (larger, smaller) = if self.0[a] <= self.0[b] { (a, b) } else { (b, a) };
            self.0[larger] += self.0[smaller];
            self.0[smaller] = larger as i32;
        }
        a != b
    }
}

/// The side of a tile whose sets and walls fit the processor's cache.
const TILE: u32 = 128;

/// A wall, ordered by its lot. Below the lot: twice its cell, plus 1 for the floor rather than the right side.
pub(super) type Wall = u64;

/// The cell of a wall, and the way through it.
pub(super) fn place_of(wall: Wall) -> (u32, Way) {
    (wall as u32 / 2, if wall.is_multiple_of(2) { Way::Right } else { Way::Down })
}

pub(super) fn draw_lot(lots: &Rng, cell: u32, way: Way) -> Wall {
    let number = u64::from(2 * cell + u32::from(way == Way::Down));
    lots.branch(number).bits() << 32 | number
}

/// Each cell's open sides when these walls are down.
pub(super) fn openings(grid: Grid, walls: &[Wall]) -> Vec<u8> {
    let mut cells = vec![0; grid.cells() as usize];
    for (cell, way) in walls.iter().copied().map(place_of) {
        cells[cell as usize] |= side(way);
        cells[grid.step(cell, way) as usize] |= side(way.opposite());
    }
    cells
}

/// The walls that come down in a level, in no order.
pub(super) fn carve(grid: Grid, perfect: bool, seed: u32, level: u32) -> Vec<Wall> {
    carve_in_tiles(grid, perfect, &Rng::new(seed, "walls").branch(level.into()), TILE)
}

/// Trying all walls in order would jump about the whole maze, at a cache miss each. Most can be
/// settled within their tile, which leaves a few for the end. The result does not depend on `tile`.
pub(super) fn carve_in_tiles(grid: Grid, perfect: bool, lots: &Rng, tile: u32) -> Vec<Wall> {
    let mut carver = Carver { grid, lots, down: Vec::with_capacity(grid.cells() as usize), undecided: Vec::new() };
    for top in (0..grid.height).step_by(tile as usize) {
        for left in (0..grid.width).step_by(tile as usize) {
            carver.settle_tile(
                left,
                top,
                Grid { width: tile.min(grid.width - left), height: tile.min(grid.height - top) },
            );
        }
    }
    let Carver { mut down, mut undecided, .. } = carver;
    let mut sets = Sets::new(grid.cells());
    undecided.sort_unstable();
    for (wall, a, b) in undecided {
        if sets.merge(a, b) {
            down.push(wall);
            if !perfect && sets.root(0) == sets.root(grid.cells() - 1) {
                down.retain(|earlier| *earlier <= wall);
                break;
            }
        }
    }
    down
}

struct Carver<'a> {
    grid: Grid,
    lots: &'a Rng,
    down: Vec<Wall>,
    /// Walls that depend on other tiles, each with a cell on a tile's rim for the set on either side.
    undecided: Vec<(Wall, u32, u32)>,
}

impl Carver<'_> {
    fn settle_tile(&mut self, left: u32, top: u32, tile: Grid) {
        let (grid, mut walls, mut rim_cells) = (self.grid, Vec::new(), Vec::new());
        for (x, y) in (0..tile.height).flat_map(|y| (0..tile.width).map(move |x| (x, y))) {
            let cell = grid.cell(left + x, top + y);
            rim_cells.push(tile.is_border(tile.cell(x, y)).then_some(cell));
            let right = (Way::Right, x + 1 < tile.width, left + x + 1 < grid.width);
            for (way, in_tile, in_maze) in [right, (Way::Down, y + 1 < tile.height, top + y + 1 < grid.height)] {
                if in_tile {
                    walls.push(draw_lot(self.lots, cell, way));
                } else if in_maze {
                    self.undecided.push((draw_lot(self.lots, cell, way), cell, grid.step(cell, way)));
                }
            }
        }
        walls.sort_unstable();
        let mut sets = Sets::new(tile.cells());
        for wall in walls {
            let (cell, way) = place_of(wall);
            let [x, y] = grid.place(cell);
            let own = tile.cell(x - left, y - top);
            let (a, b) = (sets.root(own), sets.root(tile.step(own, way)));
            if sets.merge(a, b) {
                // A set that has not reached the rim cannot be joined to its neighbour by way of another tile.
                let (rim_a, rim_b) = (rim_cells[a as usize], rim_cells[b as usize]);
                match rim_a.zip(rim_b) {
                    Some((a, b)) => self.undecided.push((wall, a, b)),
                    None => self.down.push(wall),
                }
                rim_cells[sets.root(a) as usize] = rim_a.or(rim_b);
            }
        }
    }
}
