//! The map itself, in fixed point with 62 fraction bits.

use crate::games::chaos::digits;

pub(super) const ONE: u64 = 1 << 62;
/// Steps taken before an orbit counts as settled.
const SETTLE: u32 = 1 << 16;
pub(super) const LONGEST_PERIOD: usize = 1024;
/// Points this close (about 2 × 10⁻¹⁰) are one point of a cycle, whatever rounding does to the last bits.
const SAME_POINT: u64 = ONE >> 32;

/// The greatest fixed-point number not above a decimal in `0..=most`.
pub(super) fn parse(text: &str, most: u32) -> Option<u128> {
    let (whole, fraction) = digits::split(text.trim())?;
    // Flooring digit by digit from the right equals flooring once, however many digits there are.
    let bits = fraction.bytes().rev().fold(0, |bits, digit| ((u128::from(digit - b'0') << 62) + bits) / 10);
    (whole < most || whole == most && fraction.is_empty()).then_some(u128::from(whole) << 62 | bits)
}

/// `x` in units of 10^−`places`, to the nearest.
pub(super) fn rounded(x: u64, places: u32) -> u64 {
    ((u128::from(x) * u128::from(10_u64.pow(places)) + u128::from(ONE / 2)) >> 62) as u64
}

pub(super) fn written(x: u64, places: u32) -> String {
    digits::write(rounded(x, places), places)
}

/// `x ↦ R × (x × (1 − x))`. R is wide because 4 needs 65 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Map {
    pub r: u128,
}

/// Where an orbit ends up.
#[derive(Clone, Debug)]
pub(super) struct Fate {
    /// The cycle in the order visited, from its highest point; empty if none was found.
    pub cycle: Vec<u64>,
    /// The Lyapunov exponent in thousandths of a bit a step: how fast a small gap doubles.
    pub lyapunov: i64,
}

impl Map {
    /// Each product is rounded down, so the result stays within `0..=ONE`.
    #[inline]
    pub fn next(self, x: u64) -> u64 {
        let product = ((u128::from(x) * u128::from(ONE - x)) >> 62) as u64;
        ((self.r * u128::from(product)) >> 62) as u64
    }

    pub fn orbit(self, start: u64) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(start), move |x| Some(self.next(*x)))
    }

    pub fn fate(self, start: u64) -> Fate {
        let settled = (0..SETTLE).fold(start, |x, _| self.next(x));
        let points: Vec<u64> = self.orbit(settled).take(2 * LONGEST_PERIOD).collect();
        let repeats = |period: &usize| points.iter().zip(&points[*period..]).all(|(a, b)| a.abs_diff(*b) <= SAME_POINT);
        let period = (1..=LONGEST_PERIOD).find(repeats).unwrap_or(0);
        let highest = (0..period).max_by_key(|index| points[*index]).unwrap_or(0);
        Fate { cycle: points[highest..highest + period].to_vec(), lyapunov: self.lyapunov(settled) }
    }

    /// The product of the slopes |R(1 − 2x)| is kept as a mantissa and a power of two, which is its logarithm.
    fn lyapunov(self, start: u64) -> i64 {
        const STEPS: i64 = 1 << 14;
        let (mut mantissa, mut exponent) = (1_u128 << 60, 0);
        for x in self.orbit(start).take(STEPS as usize) {
            let slope = (self.r * u128::from(ONE.abs_diff(2 * x))) >> 62;
            let product = mantissa * slope.max(1);
            let shift = product.ilog2() - 60;
            (mantissa, exponent) = (product >> shift, exponent + i64::from(shift) - 62);
        }
        (exponent * 1000 + STEPS / 2).div_euclid(STEPS)
    }
}
