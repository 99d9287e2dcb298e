//! The machine's widest vector of words, and the book's generator in each of its lanes.

use crate::games::match3::board::Colours;
use crate::games::match3::mask::{Bits, Mask, each_word};
use fearless_simd::Simd;
use fearless_simd::prelude::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A condition is a vector with every bit or none in each lane.
#[derive(Clone, Copy)]
pub(super) struct Vector<S: Simd>(pub S::u64s);

macro_rules! lanewise {
    ($($trait:ident$(<$other:ty>)? $method:ident($($name:ident: $type:ty)?) $($value:expr)?;)*) => {$(
        impl<S: Simd> $trait$(<$other>)? for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $name: $type)?) -> Self {
                Self(self.0.$method($($value)?))
            }
        }
    )*};
}

lanewise! {
    BitAnd bitand(other: Self) other.0;
    BitOr bitor(other: Self) other.0;
    BitXor bitxor(other: Self) other.0;
    Not not();
    Shl<u32> shl(bits: u32) bits;
    Shr<u32> shr(bits: u32) bits;
}

impl<S: Simd> Bits for Vector<S> {
    #[inline(always)]
    fn all_if_empty(self) -> Self {
        self.equals(self.zero())
    }
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn splat(simd: S, word: u64) -> Self {
        Self(S::u64s::splat(simd, word))
    }

    #[inline(always)]
    pub fn zero(self) -> Self {
        Self(S::u64s::splat(self.0.token(), 0))
    }

    /// They are compared as signed numbers, which alone is one instruction in wasm.
    #[inline(always)]
    fn compared(self, other: Self) -> S::mask64s {
        self.0.bitcast::<S::i64s>().simd_eq(other.0.bitcast::<S::i64s>())
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        let none = self.zero();
        Self(self.compared(other).select(!none.0, none.0))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.compared(self.zero()).any_false()
    }

    /// The condition that a bit is set.
    #[inline(always)]
    pub fn bit(self, place: usize) -> Self {
        Self(self.zero().0 - (self.0 >> place as u32 & 1))
    }
}

impl<S: Simd, const N: usize> Mask<N, Vector<S>> {
    #[inline(always)]
    pub(super) fn splat(simd: S, mask: Mask<N>) -> Self {
        let mut all = Self([Vector::splat(simd, 0); N]);
        each_word!(word => all.0[word] = Vector::splat(simd, mask.0[word]));
        all
    }

    #[inline(always)]
    pub(super) fn splat_all<const COUNT: usize>(simd: S, masks: [Mask<N>; COUNT]) -> [Self; COUNT] {
        let mut all = [Self::splat(simd, masks[0]); COUNT];
        for (own, mask) in all.iter_mut().zip(masks) {
            *own = Self::splat(simd, mask);
        }
        all
    }

    /// Each lane's words as one number, less one.
    #[inline(always)]
    pub(super) fn minus_one(mut self) -> Self {
        let mut borrow = !self.0[0].zero();
        each_word!(word => (self.0[word], borrow) = (Vector(self.0[word].0 + borrow.0), borrow & self.0[word].all_if_empty()));
        let _ = borrow;
        self
    }
}

/// [`Colours::draw`] for every lane.
#[derive(Clone, Copy)]
pub(super) struct Dice<S: Simd> {
    types: S::u64s,
    reciprocal: S::u64s,
    shift: u32,
}

impl<S: Simd> Dice<S> {
    #[inline(always)]
    pub fn new(simd: S, types: u8) -> Self {
        let Colours { reciprocal, shift, .. } = Colours::new(1, types);
        let splat = |word: u32| S::u64s::splat(simd, word.into());
        Self { types: splat(types.into()), reciprocal: splat(reciprocal as u32), shift }
    }

    /// Advances the generators of the lanes that are `drawing`, and gives the colour of every lane's last draw.
    #[inline(always)]
    pub fn draw(&self, generators: &mut Vector<S>, drawing: Vector<S>) -> Vector<S> {
        const MODULUS: u64 = 0x7fff_ffff;
        // The masks change nothing, but let the compiler use a 32-bit multiplication.
        let product = (generators.0 & MODULUS) * 48271;
        let folded = (product & MODULUS) + (product >> 31);
        *generators = Vector((folded & MODULUS) + (folded >> 31)) & drawing | *generators & !drawing;
        let state = generators.0 & MODULUS;
        Vector(state - (((state * self.reciprocal) >> self.shift) & MODULUS) * self.types)
    }
}
