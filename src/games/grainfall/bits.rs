//! Sets of cells, one bit a cell: one word for boards up to 8 a side, four for the rest.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(super) trait Bits:
    Copy
    + Eq
    + Default
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + 'static
{
    /// Bits from one row to the next.
    const STRIDE: u32;

    fn bit(index: u32) -> Self;
    /// Moves every bit up by `places`, round the end. A step back is a wrapped negative number.
    fn rotate(self, places: u32) -> Self;
    /// One word that depends on all the bits.
    fn fold(self) -> u64;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::default()
    }
}

impl Bits for u64 {
    const STRIDE: u32 = 8;

    fn bit(index: u32) -> Self {
        1 << index
    }

    #[inline(always)]
    fn rotate(self, places: u32) -> Self {
        self.rotate_left(places)
    }

    #[inline(always)]
    fn fold(self) -> u64 {
        self
    }
}

/// The low and the high half of 256 bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Wide(u128, u128);

macro_rules! by_halves {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

by_halves!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl Bits for Wide {
    const STRIDE: u32 = 16;

    fn bit(index: u32) -> Self {
        Self(1, 0).rotate(index)
    }

    #[inline]
    fn rotate(self, places: u32) -> Self {
        let (low, high) = if places & 128 == 0 { (self.0, self.1) } else { (self.1, self.0) };
        let places = places & 127;
        Self(low << places | high >> 1 >> (127 - places), high << places | low >> 1 >> (127 - places))
    }

    fn fold(self) -> u64 {
        let words = [self.0 as u64, (self.0 >> 64) as u64, self.1 as u64, (self.1 >> 64) as u64];
        words.into_iter().fold(0, |sum, word| crate::kernel::rng::mix(sum ^ word))
    }
}
