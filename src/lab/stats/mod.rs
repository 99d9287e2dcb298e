//! Statistics: exact totals, and the intervals that they support.

#[cfg(test)]
mod coverage;
pub(crate) mod estimate;
pub(crate) mod histogram;
pub(crate) mod interval;
pub(crate) mod shape;
pub(crate) mod summary;

use serde_json::Value;

/// A statistic for JSON. A whole one is an integer, as it is when read from a claim.
pub(crate) fn to_places(value: f64, places: u32) -> Value {
    let unit = f64::from(10_u32.pow(places));
    let rounded = if value.abs() < 1e9 { (value * unit).round() / unit } else { value };
    if rounded.fract() == 0.0 && rounded.abs() < 9e15 { (rounded as i64).into() } else { rounded.into() }
}

/// The entropy, in bits, of kinds that occur so many times each.
pub(crate) fn entropy(counts: impl Iterator<Item = f64> + Clone) -> f64 {
    let total: f64 = counts.clone().sum();
    counts.filter(|count| *count > 0.0).fold(0.0, |sum, count| sum + count / total * libm::log2(total / count))
}
