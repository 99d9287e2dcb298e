//! A set of cells as `N` machine words, or as `N` vectors that hold one such set in each lane.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

#[derive(Clone, Copy, Debug)]
pub(super) struct Mask<const N: usize, W = u64>(pub [W; N]);

/// What can be done to every bit at once.
pub(super) trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Every bit where there is none, and none where there is any.
    fn all_if_empty(self) -> Self;
}

impl Bits for u64 {
    #[inline(always)]
    fn all_if_empty(self) -> Self {
        Self::from(self == 0).wrapping_neg()
    }
}

/// Repeats a statement for each word. A loop stays rolled in builds that do not optimise for speed.
macro_rules! each_word {
    ($index:ident => $body:expr) => {
        each_word!(@ $index, $body, 0 1 2 3)
    };
    (@ $index:ident, $body:expr, $($place:literal)*) => {
        $(if let $index @ 0..4 = $place as usize && $index < N { $body; })*
    };
}

pub(super) use each_word;

impl<const N: usize, W: Bits> Bits for Mask<N, W> {
    #[inline(always)]
    fn all_if_empty(self) -> Self {
        let mut any = self.0[0];
        each_word!(index => any = any | self.0[index]);
        Self([any.all_if_empty(); N])
    }
}

impl<const N: usize> Mask<N> {
    pub const EMPTY: Self = Self([0; N]);

    pub fn of(bits: impl Iterator<Item = usize>) -> Self {
        let mut words = [0; N];
        bits.for_each(|bit| words[bit / 64] |= 1 << (bit % 64));
        Self(words)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let mut all = 0;
        each_word!(index => all |= self.0[index]);
        all != 0
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest bit of a set that is not empty.
    #[inline(always)]
    pub fn lowest(self) -> usize {
        let mut bit = 0;
        each_word!(index => {
            let word = self.0[N - 1 - index];
            bit = std::hint::select_unpredictable(N > 1 && word == 0, bit, (N - 1 - index) as u32 * 64 + word.trailing_zeros());
        });
        bit as usize
    }

    /// The set without its lowest bit.
    #[inline(always)]
    pub fn without_lowest(mut self) -> Self {
        let mut borrow = 1;
        each_word!(index => {
            let word = self.0[index];
            self.0[index] = word & word.wrapping_sub(borrow);
            borrow &= u64::from(word == 0);
        });
        let _ = borrow;
        self
    }

    /// The set if `keep`, else nothing, without a branch.
    #[inline(always)]
    pub fn only_if(self, keep: bool) -> Self {
        self & Self([u64::from(keep).wrapping_neg(); N])
    }
}

macro_rules! wordwise {
    ($($trait:ident $method:ident),*) => {$(
        impl<const N: usize, W: Bits> $trait for Mask<N, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                each_word!(index => self.0[index] = self.0[index].$method(other.0[index]));
                self
            }
        }
    )*};
}

wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize, W: Bits> Not for Mask<N, W> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        each_word!(index => self.0[index] = !self.0[index]);
        self
    }
}

/// Shifts by 1 to 63 bits.
impl<const N: usize, W: Bits> Shl<u32> for Mask<N, W> {
    type Output = Self;

    #[inline(always)]
    fn shl(mut self, bits: u32) -> Self {
        let old = self.0;
        each_word!(index => {
            self.0[index] = if index > 0 { old[index] << bits | old[index - 1] >> (64 - bits) } else { old[index] << bits };
        });
        self
    }
}

/// Shifts by 1 to 63 bits.
impl<const N: usize, W: Bits> Shr<u32> for Mask<N, W> {
    type Output = Self;

    #[inline(always)]
    fn shr(mut self, bits: u32) -> Self {
        let old = self.0;
        each_word!(index => {
            self.0[index] = if index + 1 < N { old[index] >> bits | old[index + 1] << (64 - bits) } else { old[index] >> bits };
        });
        self
    }
}
