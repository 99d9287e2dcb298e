//! The two generators. Their output is part of every digest, so it can never change.

use super::limits::LAST_SEED;

/// The seed `offset` places after `first`, wrapping within 1..=2147483646.
pub fn seed_after(first: u32, offset: u64) -> u32 {
    let last = u64::from(LAST_SEED);
    ((u64::from(first) + last - 1 + offset % last) % last + 1) as u32
}

/// SplitMix64 with named streams: the generator for every game that the book does not pin.
///
/// Give each purpose its own stream, so that changing one field leaves unrelated draws alone.
///
/// ```
/// let mut dice = ashdeck::Rng::new(7, "dice");
/// assert!((1..=6).contains(&dice.roll(6)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rng(u64);

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

pub(crate) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Rng {
    /// The stream called `name` of a seed.
    pub fn new(seed: u32, name: &str) -> Self {
        name.bytes().fold(Self(mix(seed.into())), |stream, byte| stream.branch(byte.into()))
    }

    /// An independent numbered stream (one a floor, a round, a step); this one does not advance.
    #[must_use]
    pub fn branch(&self, number: u64) -> Self {
        Self(mix(self.0 ^ mix(number.wrapping_add(GOLDEN_GAMMA))))
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    /// Uniform in `0..bound`, or 0 when `bound` is 0. Always one draw; the bias is below 2⁻³².
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        let (bits, bound) = (self.bits(), u64::from(bound));
        (((bits >> 32) * bound + (((bits & 0xffff_ffff) * bound) >> 32)) >> 32) as u32
    }

    /// A die: uniform in `1..=sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.below(sides) + 1
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Shuffles in place (Fisher–Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// The book's generator, `state × 48271 mod (2³¹ − 1)`.
///
/// Neighbouring seeds are correlated, so use it only to reproduce the book's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Minstd(u32);

impl Minstd {
    /// Starts from a seed in 1..=2147483646.
    pub fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// Advances and returns the new state.
    #[inline(always)]
    pub fn draw(&mut self) -> u32 {
        const MODULUS: u32 = 0x7fff_ffff;
        // 2³¹ ≡ 1, so the high bits fold onto the low ones and no division is needed.
        let product = u64::from(self.0) * 48271;
        let folded = (product as u32 & MODULUS) + (product >> 31) as u32;
        // Taken once in about 100,000 draws: a branch keeps it off the dependency chain.
        self.0 = if folded >= MODULUS { wrapped(folded - MODULUS) } else { folded };
        self.0
    }
}

#[cold]
#[inline(never)]
fn wrapped(state: u32) -> u32 {
    std::hint::black_box(state)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minstd_gives_the_value_that_the_cpp_standard_requires() {
        let mut generator = Minstd::new(1);
        assert_eq!((0..10_000).map(|_| generator.draw()).last(), Some(399_268_537));
    }

    #[test]
    fn minstd_folding_equals_division() {
        let (mut generator, mut plain) = (Minstd::new(LAST_SEED), u64::from(LAST_SEED));
        for _ in 0..2_000_000 {
            plain = plain * 48271 % 2_147_483_647;
            assert_eq!(u64::from(generator.draw()), plain);
        }
    }

    #[test]
    fn splitmix_gives_its_reference_sequence() {
        let mut generator = Rng(1_234_567);
        assert_eq!([generator.bits(), generator.bits()], [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
    }

    #[test]
    fn streams_differ_and_dice_are_fair_across_neighbouring_seeds() {
        assert_ne!(Rng::new(1, "a").bits(), Rng::new(1, "b").bits());
        let mut faces = [0; 6];
        (1..=60_000).for_each(|seed| faces[Rng::new(seed, "dice").below(6) as usize] += 1);
        assert!(faces.iter().all(|count| (9_600..10_400).contains(count)), "{faces:?}");
    }

    #[test]
    fn seed_pools_wrap() {
        assert_eq!([0, 1, 2].map(|offset| seed_after(LAST_SEED, offset)), [LAST_SEED, 1, 2]);
    }
}
