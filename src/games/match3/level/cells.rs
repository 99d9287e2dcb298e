//! Sets of cells on a level's board. A cell's bit is `row × 16 + column`, so ascending bits are reading order.

use super::LONGEST_SIDE;
use crate::games::match3::mask::Mask;
use std::ops::Range;

pub(super) type Cells = Mask<4>;

pub(super) const SIDE: usize = LONGEST_SIDE as usize;
/// The shifts to the next cell across and down.
pub(super) const STEPS: [u32; 2] = [1, SIDE as u32];

impl Cells {
    #[inline(always)]
    pub(super) const fn columns(cols: Range<usize>) -> Self {
        Self([((1 << cols.end) - (1 << cols.start)) * 0x0001_0001_0001_0001; 4])
    }

    pub(super) fn rows(rows: Range<usize>) -> Self {
        let mut words = [0; 4];
        rows.for_each(|row| words[row / 4] |= 0xffff << (row % 4 * SIDE));
        Self(words)
    }

    #[inline(always)]
    pub(super) fn one(bit: usize) -> Self {
        let mut words = [0; 4];
        words[bit / 64] = 1 << (bit % 64);
        Self(words)
    }

    #[inline(always)]
    pub(super) fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Takes out the first cell in reading order.
    #[inline(always)]
    pub(super) fn pop_first(&mut self) -> Option<usize> {
        let bit = self.any().then(|| self.lowest())?;
        *self = self.without_lowest();
        Some(bit)
    }

    #[inline(always)]
    pub(super) fn pop_last(&mut self) -> Option<usize> {
        let word = match self.0 {
            [0, 0, 0, 0] => return None,
            [_, 0, 0, 0] => 0,
            [_, _, 0, 0] => 1,
            [_, _, _, 0] => 2,
            _ => 3,
        };
        let place = self.0[word].ilog2();
        self.0[word] ^= 1 << place;
        Some(word * 64 + place as usize)
    }

    pub(super) fn bits(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop_first())
    }

    /// The cells that share a side with one of these.
    #[inline(always)]
    pub(super) fn beside(self) -> Self {
        (self & Self::columns(0..SIDE - 1)) << 1
            | (self & Self::columns(1..SIDE)) >> 1
            | self << STEPS[1]
            | self >> STEPS[1]
    }

    /// Of these cells, those whose next cell across, and down, is one of them too.
    #[inline(always)]
    pub(super) fn pairs(self) -> [Self; 2] {
        [self & self >> 1 & Self::columns(0..SIDE - 1), self & self >> STEPS[1]]
    }
}

/// The first cells of lines of at least `length`, across and down. `pairs` marks each cell that is joined to the next.
#[inline(always)]
pub(super) fn line_starts(pairs: [Cells; 2], length: u8) -> [Cells; 2] {
    let ([mut across, mut down], mut joins) = (pairs, 1);
    while joins + 1 < length {
        (across, down, joins) = (across & across >> 1, down & down >> STEPS[1], joins + 1);
    }
    [across, down]
}

/// Every cell of such lines.
#[inline(always)]
pub(super) fn lines(pairs: [Cells; 2], length: u8) -> [Cells; 2] {
    let ([mut across, mut down], mut joins) = (line_starts(pairs, length), length - 1);
    while joins > 0 {
        (across, down, joins) = (across | across << 1, down | down << STEPS[1], joins - 1);
    }
    [across, down]
}
