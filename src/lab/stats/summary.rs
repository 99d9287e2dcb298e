//! All that is kept about one metric, however many games there are.

use super::histogram::Histogram;
use super::interval;
use crate::kernel::json::object;
use serde_json::Value;

/// A statistic for JSON, to six decimals.
pub(crate) fn number(value: f64) -> Value {
    let rounded = if value.abs() < 1e9 { (value * 1e6).round() / 1e6 } else { value };
    if rounded.fract() == 0.0 && rounded.abs() < 9e15 { (rounded as i64).into() } else { rounded.into() }
}

fn interval_json(interval: Option<[f64; 2]>) -> Value {
    interval.map_or(Value::Null, |ends| ends.into_iter().map(number).collect())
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

    pub fn interval(&self) -> Option<[f64; 2]> {
        interval::student(self.mean(), self.deviation(), self.count)
    }

    /// Whether the interval lies wholly on one side of 0.
    pub fn is_clear(&self) -> bool {
        self.interval().is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }

    pub fn json(&self) -> Value {
        object([("sum", self.sum_json()), ("mean", number(self.mean())), ("interval", interval_json(self.interval()))])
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
        let named = self.min.seed.max(self.max.seed);
        if is_small && is_inside && seeds.iter().fold(true, |later, seed| later & (*seed > named)) {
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

    /// Wilson's interval where every value is 0 or 1, else Student's.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let yes_or_no = self.min.value >= 0 && self.max.value <= 1;
        if yes_or_no { interval::wilson(self.moments.sum as f64, self.moments.count) } else { self.moments.interval() }
    }

    pub fn json(&self) -> Value {
        let (start, width, counts) = self.histogram.bars(40);
        object([
            ("count", self.moments.count.into()),
            ("sum", self.moments.sum_json()),
            ("min", self.min.value.into()),
            ("minSeed", self.min.seed.into()),
            ("max", self.max.value.into()),
            ("maxSeed", self.max.seed.into()),
            ("mean", number(self.moments.mean())),
            ("deviation", number(self.moments.deviation())),
            ("interval", interval_json(self.interval())),
            ("quantiles", object(QUANTILES.map(|(name, percent)| (name, self.quantile(percent).into())))),
            ("quantileStep", (1_i64 << self.histogram.shift).into()),
            ("histogram", object([("start", start.into()), ("width", width.into()), ("counts", counts.into())])),
        ])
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

    /// Student's own sleep data (1908), in tenths of an hour: the paired interval is 0.7001 to 2.4599 hours.
    #[test]
    fn the_interval_of_a_known_sample() {
        let json = of(&[12, 24, 13, 13, 0, 10, 18, 8, 46, 14], 1).json();
        assert_eq!(json["mean"], 15.8);
        let ends: Vec<f64> =
            json["interval"].as_array().unwrap().iter().map(|end| (end.as_f64().unwrap() * 1e3).round()).collect();
        assert_eq!(ends, [7001.0, 24599.0]);
        assert_eq!(
            [&json["minSeed"], &json["maxSeed"], &json["quantiles"]["median"], &json["quantiles"]["p95"]],
            [5, 9, 13, 46]
        );
    }

    #[test]
    fn huge_values_keep_their_small_spread_and_their_exact_sum() {
        let summary = of(&[1, 2, 3].repeat(100).iter().map(|small| small + (1 << 46)).collect::<Vec<i64>>(), 1);
        assert!((summary.moments.deviation() - (200.0_f64 / 299.0).sqrt()).abs() < 1e-12);
        assert_eq!(summary.json()["sum"], (300 * (1_i64 << 46) + 600).to_string());
    }

    #[test]
    fn intervals_cover_the_true_mean_95_times_in_100() {
        let covers = |seed: &u32| {
            let mut dice = crate::Rng::new(*seed, "dice");
            let [low, high] = of(&[0; 12].map(|_| i64::from(dice.roll(6) + dice.roll(6))), 1).interval().unwrap();
            (low..=high).contains(&7.0)
        };
        assert!((9_420..=9_580).contains(&(1..=10_000).filter(covers).count()));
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
