//! A measured figure with its interval, for reports.

use super::interval::{self, FEWEST_GAMES, Interval, Lack, student, wilson};
use super::shape::Shape;
use super::to_places;
use crate::scene::chart::{decimal, readable};
use crate::scene::{Control, Table};
use crate::{Text, text};
use serde_json::{Value, json};

/// A mean with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub interval: Interval,
    /// Whether it is shown as a percentage.
    pub is_share: bool,
    pub games: u64,
    /// Wilson's or Student's interval whatever the sample, which the first release printed.
    textbook: Option<[f64; 2]>,
}

impl Estimate {
    pub fn new(mean: f64, interval: Interval, is_share: bool, games: u64) -> Self {
        Self { mean, interval, is_share, games, textbook: interval.ok() }
    }

    /// Successes in independent trials. A draw may count as a half; the interval then errs wide.
    pub fn share(successes: f64, trials: u64) -> Self {
        let estimate = Self::new(successes / trials as f64, interval::rate(successes, trials), true, trials);
        Self { textbook: wilson(successes, trials), ..estimate }
    }

    /// The mean of one value from each game. Those of a share lie in 0..=1.
    pub fn of(values: &[f64], is_share: bool) -> Self {
        let (sum, games) = (values.iter().sum::<f64>(), values.len() as u64);
        let mean = sum / games.max(1) as f64;
        if is_share {
            return Self { mean, ..Self::share(sum, games) };
        }
        let shape = Shape::of_values(values);
        let interval = shape.map_or(Err(Lack::TooFewGames), |shape| shape.interval());
        let floor = if shape.is_some_and(|shape| shape.least >= 0.0) { 0.0 } else { f64::MIN };
        let deviation = shape.map_or(0.0, |shape| (shape.squares / (games.max(2) - 1) as f64).sqrt());
        let interval = interval.map(|[low, high]| [low.max(floor), high]);
        Self { mean, interval, is_share, games, textbook: student(mean, deviation, games) }
    }

    /// The mean of one difference from each seed. Those of shares lie within ±1.
    pub fn paired(differences: &[f64], of_shares: bool) -> Self {
        let shape = Shape::of_values(differences);
        let interval = shape.map_or(Err(Lack::TooFewGames), |shape| shape.paired_interval(of_shares));
        Self::new(shape.map_or(0.0, |shape| shape.mean), interval, of_shares, differences.len() as u64)
    }

    /// A figure whose interval holds in large samples only, such as the jackknife's.
    pub fn approximate(mean: f64, textbook: Option<[f64; 2]>, is_share: bool, games: u64) -> Self {
        let interval = match textbook {
            _ if games < FEWEST_GAMES => Err(Lack::TooFewGames),
            Some([low, high]) if high - low < 1e-9 => Err(Lack::NoVariation),
            // A share whose interval reaches past 0 or 1 rests on a handful of events.
            Some([low, high]) if !is_share || mean < 0.0 || low >= 0.0 && high <= 1.0 => Ok([low, high]),
            _ => Err(Lack::TooRare),
        };
        Self { mean, interval, is_share, games, textbook }
    }

    /// The interval, or the mean alone where a fair number of games all gave it.
    pub fn bounds(self) -> Option<[f64; 2]> {
        if self.interval == Err(Lack::NoVariation) { Some([self.mean; 2]) } else { self.interval.ok() }
    }

    /// Whether a difference lies wholly on one side of 0.
    pub fn is_clear(self) -> bool {
        self.bounds().is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }

    /// Whether a difference is clear by about twice the usual margin, as the largest of many must be.
    pub fn stands_out(self) -> bool {
        self.bounds().is_some_and(|[low, high]| low > self.mean.abs() / 2.0 || high < -self.mean.abs() / 2.0)
    }

    fn json_with(self, ends: Option<[f64; 2]>) -> Value {
        let [low, high] = [0, 1].map(|end| ends.map(|ends| rounded(ends[end])));
        json!({"mean": rounded(self.mean), "low": low, "high": high, "games": self.games})
    }

    pub fn json(self) -> Value {
        let mut json = self.json_with(self.interval.ok());
        if let Err(lack) = self.interval {
            json["noInterval"] = json!(lack);
        }
        json
    }

    /// For [`AS_RELEASED`](crate::lab::studies::AS_RELEASED).
    pub fn released_json(self) -> Value {
        self.json_with(self.textbook)
    }

    /// An amount in this figure's unit.
    pub fn amount(self, value: f64) -> Text {
        amount(value, self.is_share)
    }

    /// A distance in this figure's unit. That between shares is in percentage points.
    pub fn gap(self, size: f64) -> Text {
        let points = readable(100.0 * size);
        let unit = if points == "1" { "point" } else { "points" };
        if self.is_share { text!("{points} 个百分点", "{points} {unit}") } else { Text::plain(readable(size)) }
    }

    fn span(self, end: impl Fn(f64) -> Text) -> Text {
        let span =
            |[low, high]: [f64; 2]| text!("[{low}, {high}]", "[{low}, {high}]", low = end(low), high = end(high));
        self.interval.map_or_else(Lack::text, span)
    }

    /// The mean and its interval.
    pub fn cells(self) -> [Text; 2] {
        [self.amount(self.mean), self.span(|end| self.amount(end))]
    }

    /// A difference, with its sign, and its interval. That of shares is in percentage points.
    pub fn change_cells(self) -> [Text; 2] {
        let digits = |value: f64| if self.is_share { hundredths(value) } else { readable(value) };
        let change = format!("{}{}", if self.mean > 0.0 { "+" } else { "" }, digits(self.mean));
        let change =
            if self.is_share { text!("{change} 个百分点", "{change} points") } else { Text::plain(change) };
        [change, self.span(|end| Text::plain(digits(end)))]
    }

    /// The mean with its interval, if it has one, for a sentence.
    pub fn phrase(self) -> Text {
        let [mean, span] = self.cells();
        if self.interval.is_ok() { text!("{mean} {span}", "{mean} {span}", mean = mean, span = span) } else { mean }
    }

    pub fn row(self, label: Text) -> Vec<Text> {
        let [mean, span] = if self.games > 0 { self.cells() } else { [Text::plain("–"), Lack::TooFewGames.text()] };
        vec![label, mean, span, Text::plain(self.games)]
    }
}

/// A study's statistic for JSON, to five decimals.
pub(crate) fn rounded(value: f64) -> Value {
    to_places(value, 5)
}

/// A share in per cent: to one place, or more where that would hide how near it is to 0 or 100.
fn hundredths(share: f64) -> String {
    let margin = 100.0 * share.abs().min((1.0 - share.abs()).abs());
    decimal(100.0 * share, 1 + [1.0, 0.1, 0.01, 0.001].iter().filter(|bound| margin < **bound).count() as u32)
}

pub(crate) fn percent(share: f64) -> Text {
    Text::plain(hundredths(share) + "%")
}

/// A share as a percentage, and anything else to about four digits.
pub(crate) fn amount(value: f64, is_share: bool) -> Text {
    if is_share { percent(value) } else { Text::plain(readable(value)) }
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
    use crate::Lang;

    fn read(cells: [Text; 2]) -> String {
        cells.map(|cell| cell.get(Lang::En).to_owned()).join(" ")
    }

    #[test]
    fn shares_are_percentages_and_a_missing_interval_has_its_reason() {
        assert_eq!(read(Estimate::of(&[1.0; 10], true).cells()), "100% [65.5%, 100%]");
        assert_eq!(read(Estimate::share(1.0, 220).cells()), "0.45% [0.024%, 2.9%]");
        assert_eq!(read(Estimate::of(&[1.0, 3.0], false).cells()), "2 none: too few games");
        assert_eq!(read(Estimate::paired(&[2.0; 40], false).change_cells()), "+2 none: all games alike");
    }

    /// Student's own sleep data (1908): the paired interval is 0.7001 to 2.4599 hours.
    #[test]
    fn released_json_keeps_the_textbook_interval() {
        let sleep = Estimate::of(&[1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4], false);
        assert_eq!(sleep.released_json(), json!({"mean": 1.58, "low": 0.70011, "high": 2.45989, "games": 10}));
        assert_eq!(
            sleep.json(),
            json!({"mean": 1.58, "low": null, "high": null, "games": 10, "noInterval": "tooFewGames"})
        );
    }
}
