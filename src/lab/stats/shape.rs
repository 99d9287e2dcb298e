//! The interval of a mean whose values may be skewed or mostly alike.
//!
//! Each end is that of the Bayesian bootstrap of the sample with one more game at that extreme, which is Gaffke's
//! bound, and Clopper and Pearson's where the values are 0 or 1. Its quantile comes from three moments, by
//! Wilson and Hilferty's cube. As the sample grows it tends to Student's interval.

use super::interval::{FEWEST_GAMES, Interval, Lack, Z, t_quantile};

/// The fewest games that must differ from the commonest value.
const FEWEST_EXCEPTIONS: u64 = 10;

/// What an interval needs to know of a sample.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub count: u64,
    pub mean: f64,
    /// The sums of the squared and the cubed distances from the mean.
    pub squares: f64,
    pub cubes: f64,
    pub least: f64,
    pub most: f64,
    /// The commonest value, and how many games had another.
    pub mode: f64,
    pub exceptions: u64,
}

impl Shape {
    /// From each distinct value, in order, with how often it occurred.
    pub fn of(bins: impl Iterator<Item = (f64, u64)> + Clone) -> Option<Self> {
        let bins = bins.filter(|(_, times)| *times > 0);
        let (mode, modal) = bins.clone().max_by_key(|(_, times)| *times)?;
        let count: u64 = bins.clone().map(|(_, times)| times).sum();
        let total =
            |term: &dyn Fn(f64) -> f64| bins.clone().map(|(value, times)| term(value) * times as f64).sum::<f64>();
        let mean = total(&|value| value) / count as f64;
        Some(Self {
            count,
            mean,
            squares: total(&|value| (value - mean) * (value - mean)),
            cubes: total(&|value| (value - mean) * (value - mean) * (value - mean)),
            least: bins.clone().next()?.0,
            most: bins.last()?.0,
            mode,
            exceptions: count - modal,
        })
    }

    pub fn of_values(values: &[f64]) -> Option<Self> {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        Self::of(sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u64)))
    }

    /// The end that lies `deviates` from the middle, once a game at `extreme` is added.
    fn end(&self, extreme: f64, deviates: f64) -> f64 {
        let (before, count, gap) = (self.count as f64, self.count as f64 + 1.0, extreme - self.mean);
        let variance = (self.squares + gap * gap * before / count) / count;
        if variance <= 0.0 {
            return self.mean;
        }
        let cubes =
            self.cubes + gap * gap * gap * before * (before - 1.0) / (count * count) - 3.0 * gap * self.squares / count;
        let bend = cubes / count / (variance * variance.sqrt()) * (count + 1.0).sqrt() / (count + 2.0) / 3.0;
        let step = deviates - bend;
        let quantile = step + bend * step * step + bend * bend * step * step * step / 3.0;
        self.mean + gap / count + quantile * (variance / (count + 1.0)).sqrt()
    }

    /// For values with no known bounds.
    pub fn interval(&self) -> Interval {
        match self.exceptions {
            _ if self.count < FEWEST_GAMES => return Err(Lack::TooFewGames),
            _ if self.least == self.most => return Err(Lack::NoVariation),
            ..FEWEST_EXCEPTIONS => return Err(Lack::TooRare),
            _ => {}
        }
        // The longer tail probably goes on past what was seen of it.
        let lean = ((self.most - self.mean) - (self.mean - self.least)) / 2.0;
        let deviates = t_quantile(self.count - 1);
        let low = self.end(self.least + lean.min(0.0), -deviates);
        let high = self.end(self.most + lean.max(0.0), deviates);
        if 3 * self.exceptions > 2 * self.count {
            return Ok([low, high]);
        }
        // A sample that only just has enough exceptions probably has more than its share. So the near end is drawn
        // towards the commonest value, about as far as a Poisson count truncated at that number requires.
        let slack = 1.0 - libm::pow(FEWEST_EXCEPTIONS as f64 / self.exceptions as f64, 5.0);
        let drawn = |end: f64| self.mode + (end - self.mode) * slack * slack;
        Ok([low.min(drawn(low)), high.max(drawn(high))])
    }

    /// For differences. Those of shares lie within ±1, so any sample of them has an interval.
    pub fn paired_interval(&self, of_shares: bool) -> Interval {
        if of_shares && self.least >= -1.0 && self.most <= 1.0 {
            return Ok([self.end(-1.0, -Z).max(-1.0), self.end(1.0, Z).min(1.0)]);
        }
        self.interval()
    }
}
