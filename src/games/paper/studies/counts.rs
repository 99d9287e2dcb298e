//! Counts from many games, and intervals for whatever is computed from their totals.

use crate::lab::stats::estimate::Estimate;
use crate::lab::stats::interval::student;
use std::collections::BTreeMap;

/// Totals by name, and within a name by kind; 0 where there is only one.
#[derive(Clone, Default)]
pub(in super::super) struct Counts(BTreeMap<(&'static str, i32), i64>);

impl Counts {
    pub fn add(&mut self, name: &'static str, kind: i32, amount: i64) {
        *self.0.entry((name, kind)).or_default() += amount;
    }

    fn kinds(&self, name: &'static str) -> impl Iterator<Item = f64> + Clone {
        self.0.range((name, i32::MIN)..=(name, i32::MAX)).map(|(_, count)| *count as f64)
    }

    pub fn of_kind(&self, name: &'static str, kind: i32) -> f64 {
        self.0.get(&(name, kind)).map_or(0.0, |count| *count as f64)
    }

    pub fn total(&self, name: &'static str) -> f64 {
        self.kinds(name).sum()
    }

    pub fn ratio(&self, name: &'static str, per: &'static str) -> f64 {
        self.total(name) / self.total(per)
    }

    /// The entropy of a name's kinds, in bits.
    pub fn entropy(&self, name: &'static str) -> f64 {
        crate::lab::stats::entropy(self.kinds(name))
    }

    fn merged(mut self, other: &Self, times: i64) -> Self {
        other.0.iter().for_each(|(&(name, kind), count)| self.add(name, kind, times * count));
        self
    }

    pub fn sum(batches: &[Self]) -> Self {
        batches.iter().fold(Self::default(), |sum, batch| sum.merged(batch, 1))
    }
}

/// A statistic of the totals of independent batches of games, with the jackknife's interval.
pub(in super::super) fn jackknife(batches: &[Counts], is_share: bool, statistic: &dyn Fn(&Counts) -> f64) -> Estimate {
    let (all, count) = (Counts::sum(batches), batches.len() as f64);
    let without_one: Vec<f64> = batches.iter().map(|batch| statistic(&all.clone().merged(batch, -1))).collect();
    let (mean, centre) = (statistic(&all), without_one.iter().sum::<f64>() / count);
    let squares: f64 = without_one.iter().map(|value| (value - centre) * (value - centre)).sum();
    let interval = student(mean, ((count - 1.0) * squares).sqrt(), batches.len() as u64);
    Estimate::approximate(mean, interval.filter(|[low, _]| low.is_finite()), is_share, all.total("games") as u64)
}
