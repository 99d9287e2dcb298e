//! All that is kept about one metric, however many games there are.

use super::estimate::Estimate;
use super::histogram::Histogram;
use super::interval::{self, FEWEST_GAMES, Interval, Lack};
use super::shape::Shape;
use super::to_places;
use crate::MetricKind;
use serde_json::{Map, Value, json};

/// A sweep's statistic for JSON, to six decimals.
pub(crate) fn number(value: f64) -> Value {
    to_places(value, 6)
}

/// `json` with the key `interval`, and `noInterval` for the reason if that is null.
pub(crate) fn with_interval(mut json: Value, interval: Interval) -> Value {
    json["interval"] = json!(interval.ok().map(|ends| ends.map(number)));
    if let Err(lack) = interval {
        json["noInterval"] = json!(lack);
    }
    json
}

/// Exact sums. With values below 2⁴⁸ and fewer than 2³¹ of them, nothing overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moments {
    pub count: u64,
    pub sum: i128,
    pub squares: i128,
}

impl Moments {
    #[inline(always)]
    pub fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += i128::from(value);
        // A 128-bit product is a slow call in wasm, and is rarely needed.
        self.squares += if value.unsigned_abs() < 1 << 31 {
            i128::from(value * value)
        } else {
            i128::from(value) * i128::from(value)
        };
    }

    pub fn merge(&mut self, other: &Self) {
        *self =
            Self { count: self.count + other.count, sum: self.sum + other.sum, squares: self.squares + other.squares };
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The sample standard deviation. The sums are centred in integers, so large values lose nothing.
    pub fn deviation(&self) -> f64 {
        let count = self.count.max(2);
        let centre = self.sum / i128::from(self.count.max(1));
        let rest = self.sum - centre * i128::from(self.count);
        let spread = (self.squares - centre * (self.sum + rest)) as f64 - (rest as f64) * (rest as f64) / count as f64;
        (spread.max(0.0) / (count - 1) as f64).sqrt()
    }

    /// Past 2⁵³ it is a string, since JS would round it.
    fn sum_json(&self) -> Value {
        if self.sum.unsigned_abs() < 1 << 53 { (self.sum as i64).into() } else { self.sum.to_string().into() }
    }
}

/// A least or greatest value with the lowest seed that gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extreme {
    pub value: i64,
    pub seed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub moments: Moments,
    pub min: Extreme,
    pub max: Extreme,
    pub histogram: Histogram,
}

const QUANTILES: [(&str, u64); 5] = [("p5", 5), ("p25", 25), ("median", 50), ("p75", 75), ("p95", 95)];

impl Summary {
    /// Adds one value for each seed.
    pub fn add(&mut self, seeds: &[u32], values: &[i64]) {
        let (mut low, mut high, mut sum, mut squares) = (i64::MAX, i64::MIN, 0_i64, 0_i64);
        for &value in values {
            (low, high) = (low.min(value), high.max(value));
            (sum, squares) = (sum.wrapping_add(value), squares.wrapping_add(value.wrapping_mul(value)));
        }
        // Most blocks hold small numbers and no new extreme. Then the 64-bit totals are all there is to add.
        let is_small = low > -(1 << 23) && high < 1 << 23 && values.len() < 1 << 16;
        let is_inside = self.moments.count > 0 && low >= self.min.value && high <= self.max.value;
        let takes_over = |(&seed, &value): (&u32, &i64)| {
            (value == self.min.value) & (seed < self.min.seed) | (value == self.max.value) & (seed < self.max.seed)
        };
        if is_small && is_inside && !seeds.iter().zip(values).fold(false, |any, game| any | takes_over(game)) {
            self.moments.merge(&Moments { count: values.len() as u64, sum: sum.into(), squares: squares.into() });
        } else {
            for (&seed, &value) in seeds.iter().zip(values) {
                self.reach(Extreme { value, seed });
                self.moments.add(value);
            }
            self.histogram.cover(self.min.value, self.max.value);
        }
        if low == high {
            self.histogram.add(low, values.len() as u32);
        } else {
            values.iter().for_each(|value| self.histogram.add(*value, 1));
        }
    }

    #[inline(always)]
    fn reach(&mut self, game: Extreme) {
        if self.moments.count == 0 {
            (self.min, self.max) = (game, game);
        }
        if (game.value < self.min.value) | (game.value == self.min.value) & (game.seed < self.min.seed) {
            self.min = game;
        }
        if (game.value > self.max.value) | (game.value == self.max.value) & (game.seed < self.max.seed) {
            self.max = game;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        if other.moments.count > 0 {
            self.reach(other.min);
            self.moments.merge(&other.moments);
            self.reach(other.max);
            self.histogram.cover(self.min.value, self.max.value);
            self.histogram.absorb(&other.histogram);
        }
    }

    /// The least value that `percent` of the games do not exceed, rounded down to the bin.
    pub fn quantile(&self, percent: u64) -> i64 {
        self.histogram.nth((self.moments.count * percent).div_ceil(100)).max(self.min.value)
    }

    /// `None` for the differences in a first-format shard, which kept their sums alone.
    fn shape(&self) -> Option<Shape> {
        let bins = self.histogram.bins().map(|(value, times)| (value as f64, u64::from(times)));
        let binned = Shape::of(bins).filter(|shape| shape.count == self.moments.count)?;
        // Wide bins blur all but the skew, so the rest comes from the exact totals.
        let (mean, deviation) = (self.moments.mean(), self.moments.deviation());
        let squares = deviation * deviation * (binned.count - 1) as f64;
        Some(Shape { mean, squares, least: self.min.value as f64, most: self.max.value as f64, ..binned })
    }

    /// The mean of a metric of this kind.
    pub fn estimate(&self, kind: MetricKind) -> Estimate {
        let Moments { count, sum, .. } = self.moments;
        let is_share = kind == MetricKind::Rate;
        if is_share && self.min.value >= 0 && self.max.value <= 1 {
            return Estimate::share(sum as f64, count);
        }
        let floor = if self.min.value >= 0 && kind != MetricKind::Score { 0.0 } else { f64::MIN };
        let interval = self.shape().map_or(Err(Lack::TooFewGames), |shape| shape.interval());
        Estimate::new(self.moments.mean(), interval.map(|[low, high]| [low.max(floor), high]), is_share, count)
    }

    /// The mean of paired differences in a metric of this kind.
    pub fn difference(&self, kind: MetricKind) -> Estimate {
        let (mean, count, is_share) = (self.moments.mean(), self.moments.count, kind == MetricKind::Rate);
        // A shard of the first format has only the sums. Those of a rate still say how many were −1, 0 and 1.
        let Moments { sum, squares, .. } = self.moments;
        let times = [(squares - sum) / 2, i128::from(count) - squares, (squares + sum) / 2];
        let bins = [-1.0, 0.0, 1.0].into_iter().zip(times.map(|times| times as u64));
        let from_sums = || Shape::of(bins.filter(|_| is_share && times.iter().all(|times| *times >= 0)));
        let interval = match (self.shape().or_else(from_sums), self.moments.deviation()) {
            (Some(shape), _) => shape.paired_interval(is_share),
            (None, _) if count < FEWEST_GAMES => Err(Lack::TooFewGames),
            (None, 0.0) => Err(Lack::NoVariation),
            (None, deviation) => interval::student(mean, deviation, count).ok_or(Lack::TooFewGames),
        };
        Estimate::new(mean, interval, is_share, count)
    }

    pub fn json(&self, kind: MetricKind) -> Value {
        let totals = json!({
            "count": self.moments.count,
            "sum": self.moments.sum_json(),
            "min": self.min.value,
            "minSeed": self.min.seed,
            "max": self.max.value,
            "maxSeed": self.max.seed,
            "mean": number(self.moments.mean()),
            "deviation": number(self.moments.deviation()),
        });
        let mut json = with_interval(totals, self.estimate(kind).interval);
        let (start, width, counts) = self.histogram.bars(40);
        let quantiles = QUANTILES.map(|(name, percent)| (name.to_owned(), self.quantile(percent).into()));
        json["quantiles"] = Map::from_iter(quantiles).into();
        json["quantileStep"] = (1_i64 << self.histogram.shift).into();
        json["histogram"] = json!({"start": start, "width": width, "counts": counts});
        json
    }

    pub fn difference_json(&self, kind: MetricKind) -> Value {
        let totals = json!({"sum": self.moments.sum_json(), "mean": number(self.moments.mean())});
        with_interval(totals, self.difference(kind).interval)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn of(values: &[i64], first_seed: u32) -> Summary {
        let mut summary = Summary::default();
        summary.add(&(first_seed..).take(values.len()).collect::<Vec<_>>(), values);
        summary
    }

    #[test]
    fn the_statistics_of_a_known_sample() {
        let json = of(&[12, 24, 13, 13, 0, 10, 18, 8, 46, 14], 1).json(MetricKind::Score);
        assert_eq!(
            [&json["mean"], &json["interval"], &json["noInterval"]],
            [&json!(15.8), &Value::Null, &json!("tooFewGames")]
        );
        assert_eq!(
            [&json["minSeed"], &json["maxSeed"], &json["quantiles"]["median"], &json["quantiles"]["p95"]],
            [5, 9, 13, 46]
        );
    }

    #[test]
    fn huge_values_keep_their_small_spread_and_their_exact_sum() {
        let summary = of(&[1, 2, 3].repeat(100).iter().map(|small| small + (1 << 46)).collect::<Vec<i64>>(), 1);
        assert!((summary.moments.deviation() - (200.0_f64 / 299.0).sqrt()).abs() < 1e-12);
        assert_eq!(summary.json(MetricKind::Score)["sum"], (300 * (1_i64 << 46) + 600).to_string());
    }

    #[test]
    fn zeros_are_a_rate_only_where_the_metric_is_one() {
        let zeros = of(&[0; 1000], 1);
        assert_eq!(zeros.estimate(MetricKind::Count).interval, Err(Lack::NoVariation));
        assert!(zeros.estimate(MetricKind::Rate).interval.is_ok_and(|[low, high]| low == 0.0 && high < 0.005));
        let with_events = |events| of(&[vec![12; events], vec![0; 1000]].concat(), 1).estimate(MetricKind::Count);
        assert_eq!(with_events(9).interval, Err(Lack::TooRare));
        let Estimate { mean, interval, .. } = with_events(20);
        assert!(interval.is_ok_and(|[low, high]| low > 0.0 && high - mean > mean - low));
    }

    proptest! {
        #[test]
        fn any_split_merges_to_the_same_summary(values in prop::collection::vec(prop_oneof![-9..9_i64, -99_999..99_999_i64, -(1_i64 << 46)..1 << 46], 2..40), cut: prop::sample::Index) {
            let (whole, cut) = (of(&values, 1), 1 + cut.index(values.len() - 1));
            let mut merged = Summary::default();
            merged.merge(&of(&values[cut..], 1 + cut as u32));
            merged.merge(&of(&values[..cut], 1));
            prop_assert_eq!(&merged, &whole);
            let mut sorted = values.clone();
            sorted.sort();
            prop_assert!((0..1 << whole.histogram.shift).contains(&(sorted[(values.len() - 1) / 2] - whole.quantile(50))));
            prop_assert_eq!(whole.histogram.bars(40).2.iter().sum::<u32>() as usize, values.len());
        }
    }
}
