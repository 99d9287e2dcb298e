//! Counts of whole numbers in bounded memory.

/// Values are counted exactly while they span fewer than this; beyond it, bins double in width.
const MOST_BINS: i64 = 16_384;

/// Bin `n` counts the values whose `value >> shift` is `first + n`. The shift is the least that
/// fits, so the result does not depend on the order in which values arrive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Histogram {
    pub shift: u32,
    pub first: i64,
    pub counts: Vec<u32>,
}

impl Histogram {
    /// Makes room for `low..=high`, which must include every value counted so far.
    pub fn cover(&mut self, low: i64, high: i64) {
        let shift = (self.shift..63).find(|shift| (high >> shift) - (low >> shift) < MOST_BINS).unwrap_or(63);
        let (first, bins) = (low >> shift, ((high >> shift) - (low >> shift) + 1) as usize);
        if (shift, first, bins) != (self.shift, self.first, self.counts.len()) {
            let old = std::mem::replace(self, Self { shift, first, counts: vec![0; bins] });
            self.absorb(&old);
        }
    }

    /// Counts a value that is covered.
    #[inline]
    pub fn add(&mut self, value: i64, times: u32) {
        self.counts[((value >> self.shift) - self.first) as usize] += times;
    }

    /// Adds a histogram whose values are all covered.
    pub fn absorb(&mut self, other: &Self) {
        other.bins().for_each(|(start, count)| self.add(start, count));
    }

    /// Each bin's lowest value and its count.
    pub fn bins(&self) -> impl Iterator<Item = (i64, u32)> + Clone {
        (self.first..).zip(&self.counts).map(|(bin, count)| (bin << self.shift, *count))
    }

    /// The lowest value of the bin that holds the `rank`th value, counting from 1.
    pub fn nth(&self, rank: u64) -> i64 {
        let mut seen = 0;
        let reaches = |(_, count): &(i64, u32)| {
            seen += u64::from(*count);
            seen >= rank
        };
        self.bins().find(reaches).map_or(0, |(start, _)| start)
    }

    /// At most about `most` bars of a round width: the first's lowest value, the width, the counts.
    pub fn bars(&self, most: usize) -> (i64, i64, Vec<u32>) {
        let mut round = (0..5).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let width =
            round.find(|factor| self.counts.len() as i64 <= factor * most as i64).unwrap_or(MOST_BINS) << self.shift;
        let start = (self.first << self.shift).div_euclid(width) * width;
        let mut bars = Vec::new();
        for (value, count) in self.bins() {
            let bar = ((value - start) / width) as usize;
            bars.resize(bar + 1, 0);
            bars[bar] += count;
        }
        (start, width, bars)
    }
}
