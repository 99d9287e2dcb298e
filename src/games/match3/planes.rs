//! What is read from a whole board at once, whether that is one board or one in each lane of a vector.
//!
//! Plane `k` holds bit `k` of every cell's colour. Bits run down each column in turn, so a shift by 1 is a
//! step down and a shift by `rows` is a step right, and ascending bits are the order in which the rules refill.

use super::board::Pick;
use super::mask::Bits;
use super::swaps::{Likeness, largest, swap_sizes};

/// The masks for one size of board.
#[derive(Clone, Copy)]
pub(super) struct Edges<M> {
    pub rows: u32,
    /// The cells that have a cell one and two rows below.
    pub has_below: [M; 2],
    pub has_right: [M; 2],
    /// For each bit of a row's number, lowest first, the rows in which it is 0.
    pub row_halves: [M; 5],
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
pub(super) use each_plane;

#[derive(Clone, Copy)]
pub(super) struct Planes<M, const FOURTH: bool>(pub [M; 4]);

impl<M: Bits, const FOURTH: bool> Planes<M, FOURTH> {
    /// The cells among `valid` whose colour equals that of the cell `offset` bits on.
    #[inline(always)]
    fn alike(&self, offset: u32, mut valid: M) -> M {
        each_plane!(plane => valid = valid & !(self.0[plane] ^ self.0[plane] >> offset));
        valid
    }

    #[inline(always)]
    fn runs_along(&self, step: u32, valid: M, min_run: u8) -> M {
        let pairs = self.alike(step, valid);
        let mut starts = pairs & pairs >> step;
        if min_run > 3 {
            (3..min_run).for_each(|_| starts = starts & starts >> step);
            (3..min_run).for_each(|_| starts = starts | starts << step);
        }
        starts | starts << step | starts << (2 * step)
    }

    #[inline(always)]
    pub fn runs(&self, edges: &Edges<M>, min_run: u8) -> M {
        self.runs_along(1, edges.has_below[0], min_run) | self.runs_along(edges.rows, edges.has_right[0], min_run)
    }

    /// Exchanges each cell of `first` with the one `offset` bits on.
    #[inline(always)]
    pub fn exchange(&mut self, first: M, offset: u32) {
        each_plane!(plane => {
            let differs = (self.0[plane] ^ self.0[plane] >> offset) & first;
            self.0[plane] = self.0[plane] ^ (differs | differs << offset);
        });
    }

    /// The first cells of the swaps to pick from, all in one row, so that the lowest is the book's; and a set that holds
    /// that cell if its swap is to the right. It is for runs of three, on a board that has none.
    #[inline(always)]
    pub fn picked(&self, edges: &Edges<M>, pick: Pick) -> (M, M) {
        let &Edges { rows, has_below, has_right, .. } = edges;
        let likeness = Likeness {
            below: self.alike(1, has_below[0]),
            two_below: self.alike(2, has_below[1]),
            right: self.alike(rows, has_right[0]),
            two_right: self.alike(2 * rows, has_right[1]),
            down_right: self.alike(rows + 1, has_right[0] & has_below[0]),
            up_right: self.alike(rows - 1, has_right[0] & has_below[0] << 1),
        };
        let [across, down] = swap_sizes(&likeness, rows);
        let mut chosen = [across.any & has_right[0] & !likeness.right, down.any & has_below[0] & !likeness.below];
        if pick == Pick::Max {
            chosen = largest(chosen, &across, &down);
        }
        let (mut cells, mut place) = (chosen[0] | chosen[1], (rows - 1).ilog2() as usize + 1);
        while place > 0 {
            place -= 1;
            let half = edges.row_halves[place];
            cells = cells & (half | (cells & half).all_if_empty());
        }
        (cells, chosen[0])
    }
}
