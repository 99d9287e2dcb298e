//! A level's board as bit planes: what is where, what lines up, and how it falls.

use super::cells::{Cells, SIDE, STEPS, lines};
use crate::games::match3::board::Swap;
use crate::games::match3::cell::{Cell, Content};
use crate::games::match3::spec::Settings;
use crate::games::match3::swaps::{Likeness, swap_sizes};

/// Repeats a statement for each of the listed planes, unrolled in every build.
macro_rules! each {
    ($plane:ident in $($place:literal)* => $body:expr) => { $({ let $plane: usize = $place; $body; })* };
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    /// Plane `k` holds bit `k` of each tile's byte: four of colour, then three of power.
    planes: [Cells; 7],
    pub tiles: Cells,
    /// The crates with more than 0, 1 and 2 layers.
    pub crates: [Cells; 3],
    pub jelly: Cells,
}

/// Legal swaps by their first cell: those to the right, and those downward.
#[derive(Clone, Copy)]
pub(super) struct Swaps([Cells; 2]);

impl Swaps {
    pub fn len(self) -> u32 {
        self.0[0].count() + self.0[1].count()
    }
}

/// In the book's order.
impl Iterator for Swaps {
    type Item = Swap;

    fn next(&mut self) -> Option<Swap> {
        let bit = (self.0[0] | self.0[1]).pop_first()?;
        let way = usize::from(!self.0[0].has(bit));
        self.0[way] = self.0[way].without_lowest();
        Some(Swap { row: (bit / SIDE) as u8, col: (bit % SIDE) as u8, down: way == 1 })
    }
}

/// The bits of a swap's two cells.
pub(super) fn ends(swap: Swap) -> [usize; 2] {
    let first = usize::from(swap.row) * SIDE + usize::from(swap.col);
    [first, first + STEPS[usize::from(swap.down)] as usize]
}

/// The bit of each cell, in the order of their numbers.
pub(super) fn board_bits(settings: &Settings) -> impl Iterator<Item = usize> {
    let cols = usize::from(settings.cols);
    (0..usize::from(settings.rows)).flat_map(move |row| row * SIDE..row * SIDE + cols)
}

impl Field {
    pub fn load(settings: &Settings, cells: impl Iterator<Item = Cell>) -> Self {
        const NONE: Cells = Cells::EMPTY;
        let mut field = Self { planes: [NONE; 7], tiles: NONE, crates: [NONE; 3], jelly: NONE };
        for (bit, cell) in board_bits(settings).zip(cells) {
            let here = Cells::one(bit);
            if cell.is_tile() {
                field.put(bit, cell.into());
                field.tiles = field.tiles | here;
            }
            field.crates[..cell.layers().into()].iter_mut().for_each(|layer| *layer = *layer | here);
            field.jelly = field.jelly | here.only_if(cell.jelly);
        }
        field
    }

    pub fn cells(&self, settings: &Settings) -> Vec<u8> {
        let cell = |bit| {
            let content = match self.crates.iter().filter(|layer| layer.has(bit)).count() as u8 {
                0 if self.tiles.has(bit) => Cell::from(self.tile(bit)).content,
                0 => Content::Hole,
                layers => Content::Crate { layers },
            };
            u8::from(Cell { content, jelly: self.jelly.has(bit) })
        };
        board_bits(settings).map(cell).collect()
    }

    /// The byte of the tile at `bit`.
    #[inline(always)]
    pub fn tile(&self, bit: usize) -> u8 {
        let mut tile = 0;
        each!(plane in 0 1 2 3 4 5 6 => tile |= u8::from(self.planes[plane].has(bit)) << plane);
        tile
    }

    #[inline(always)]
    pub fn put(&mut self, bit: usize, tile: u8) {
        let (word, place) = (bit / 64, bit % 64);
        each!(plane in 0 1 2 3 4 5 6 => {
            let bits = &mut self.planes[plane].0[word];
            *bits = *bits & !(1 << place) | u64::from(tile >> plane & 1) << place;
        });
    }

    pub fn exchange(&mut self, swap: Swap) {
        let [a, b] = ends(swap);
        let both = Cells::one(a) | Cells::one(b);
        each!(plane in 0 1 2 3 4 5 6 => {
            let bits = &mut self.planes[plane];
            *bits = *bits ^ both.only_if(bits.has(a) != bits.has(b));
        });
    }

    #[inline(always)]
    pub fn specials(&self) -> Cells {
        self.planes[4] | self.planes[5] | self.planes[6]
    }

    #[inline(always)]
    pub fn rainbows(&self) -> Cells {
        self.planes[6]
    }

    pub fn of_colour(&self, colour: u8) -> Cells {
        let mut differs = self.rainbows();
        each!(plane in 0 1 2 3 => differs = differs | self.planes[plane] ^ (!Cells::EMPTY).only_if(colour >> plane & 1 == 1));
        self.tiles & !differs
    }

    /// The tiles among `valid` that share their colour with the tile `offset` bits on.
    #[inline(always)]
    fn alike(&self, offset: u32, valid: Cells) -> Cells {
        let coloured = self.tiles & !self.rainbows();
        let mut differs = Cells::EMPTY;
        each!(plane in 0 1 2 3 => differs = differs | self.planes[plane] ^ self.planes[plane] >> offset);
        valid & coloured & coloured >> offset & !differs
    }

    /// The tiles that share their colour with the next one across, and down.
    #[inline(always)]
    pub fn pairs(&self) -> [Cells; 2] {
        [self.alike(1, Cells::columns(0..SIDE - 1)), self.alike(STEPS[1], self.tiles)]
    }

    pub fn runs(&self, min_run: u8) -> Cells {
        let [across, down] = lines(self.pairs(), min_run);
        across | down
    }

    pub fn swaps(&self, min_run: u8) -> Swaps {
        let (pairs, neighbours) = (self.pairs(), self.tiles.pairs());
        let (specials, rainbows) = (self.specials().pairs(), self.rainbows());
        let runs = lines(pairs, min_run);
        let settled = !(runs[0] | runs[1]).any();
        let likely = if settled { self.swaps_making_three(pairs) } else { neighbours };
        Swaps([0, 1].map(|way| {
            let combos = specials[way] | neighbours[way] & (rainbows | rainbows >> STEPS[way]);
            let plain = neighbours[way] & likely[way] & !pairs[way];
            if settled && min_run == 3 {
                return combos | plain;
            }
            let makes_run = |bit: &usize| {
                let mut after = *self;
                after.exchange(Swap { row: (bit / SIDE) as u8, col: (bit % SIDE) as u8, down: way == 1 });
                after.runs(min_run).any()
            };
            combos | Cells::of(plain.bits().filter(makes_run))
        }))
    }

    #[inline(always)]
    fn swaps_making_three(&self, [across, down]: [Cells; 2]) -> [Cells; 2] {
        // `swap_sizes` counts its bits down the columns, so it is shown this board transposed.
        let row = STEPS[1];
        let transposed = Likeness {
            below: across,
            two_below: self.alike(2, Cells::columns(0..SIDE - 2)),
            right: down,
            two_right: self.alike(2 * row, self.tiles),
            down_right: self.alike(row + 1, Cells::columns(0..SIDE - 1)),
            up_right: self.alike(row - 1, Cells::columns(1..SIDE)),
        };
        let [down, across] = swap_sizes(&transposed, row);
        [across.any, down.any]
    }

    /// Takes a layer off each of `cracked`, and returns the cells that this opens.
    pub fn crack(&mut self, cracked: Cells) -> Cells {
        let [one, two, three] = self.crates;
        let opened = cracked & !two;
        self.crates = [one & !opened, two & !cracked | three, three & !cracked];
        self.tiles = self.tiles | opened;
        opened
    }

    /// Drops tiles into `gaps`, past any holes and crates. Returns the cells left to refill.
    pub fn drop_into(&mut self, mut gaps: Cells) -> Cells {
        let mut unfilled = Cells::EMPTY;
        while let Some(lowest) = gaps.pop_last() {
            let column = Cells::columns(lowest % SIDE..lowest % SIDE + 1);
            let mut places = self.tiles & column & Cells::rows(0..lowest / SIDE + 1);
            let mut survivors = places & !gaps & !Cells::one(lowest);
            while let Some(from) = survivors.pop_last()
                && let Some(to) = places.pop_last()
            {
                self.put(to, self.tile(from));
            }
            (unfilled, gaps) = (unfilled | places, gaps & !column);
        }
        unfilled
    }
}
