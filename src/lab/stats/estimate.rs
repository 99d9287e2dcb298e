//! A measured figure with its interval, for reports.

use super::interval::{student, wilson};
use crate::kernel::json::object;
use crate::scene::chart::decimal;
use crate::scene::{Control, Table};
use crate::{Text, text};
use serde_json::Value;

/// A mean with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
    pub is_share: bool,
    pub games: u64,
}

impl Estimate {
    /// Shares get Wilson's interval. No values in 0..=1 vary more than coin flips, so with draws it errs wide.
    pub fn of(values: &[f64], is_share: bool) -> Self {
        let (sum, count) = (values.iter().sum::<f64>(), values.len() as u64);
        let mean = sum / count.max(1) as f64;
        let squares = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>();
        let deviation = (squares / (count.max(2) - 1) as f64).sqrt();
        Self {
            mean,
            interval: if is_share { wilson(sum, count) } else { student(mean, deviation, count) },
            is_share,
            games: count,
        }
    }

    pub fn json(self) -> Value {
        let end = |end: usize| self.interval.map_or(Value::Null, |ends| rounded(ends[end]));
        object([("mean", rounded(self.mean)), ("low", end(0)), ("high", end(1)), ("games", self.games.into())])
    }

    pub fn row(self, label: Text) -> Vec<Text> {
        let shown = |value: f64| if self.is_share { percent(value) } else { Text::plain(decimal(value, 2)) };
        let span =
            |[low, high]: [f64; 2]| text!("{low} – {high}", "{low} – {high}", low = shown(low), high = shown(high));
        vec![label, shown(self.mean), self.interval.map_or_else(|| Text::plain("–"), span), Text::plain(self.games)]
    }
}

/// A result for a report's JSON, to five places. A whole one is an integer, as it is when read from a claim.
pub(crate) fn rounded(value: f64) -> Value {
    let value = (value * 1e5).round() / 1e5;
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}

pub(crate) fn percent(share: f64) -> Text {
    Text::plain(decimal(100.0 * share, 1) + "%")
}

/// A table of [`Estimate::row`]s.
pub(crate) fn table(caption: Text, rows: Vec<Vec<Text>>) -> Control {
    let header = vec![
        text!("指标", "Measure"),
        text!("均值", "Mean"),
        text!("95% 区间", "95% interval"),
        text!("局数", "Games"),
    ];
    Control::table(Table { caption, header, rows })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_and_amounts_get_their_own_intervals() {
        let ends =
            |values: &[f64], is_share| Estimate::of(values, is_share).interval.unwrap().map(|end| decimal(end, 3));
        assert_eq!(ends(&[1.0; 10], true), ["0.722", "1"]);
        assert_eq!(ends(&[1.0, 3.0], false), ["-10.706", "14.706"]);
    }
}
