//! A number as an author printed it. Its digits set the precision at which it must be right.

use crate::lab::sweep::plan::{narrowed, shown};
use serde_json::Value;

const MOST_PLACES: usize = 12;
const SEPARATORS: [char; 5] = [',', ' ', '\u{a0}', '\u{2009}', '\u{202f}'];

#[derive(Debug)]
pub(crate) struct Printed {
    /// The value, in units of the last digit.
    units: i128,
    places: usize,
    /// The digits by which `%` or `‰` moves the point.
    shift: usize,
    /// That sign, with any space before it.
    suffix: String,
    separator: Option<char>,
    sign: Option<char>,
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Printed {
    /// Reads the likes of `1,989`, `2.90`, `+4.5%` and `74 ‰`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let bare = text.strip_suffix(['%', '％', '‰']).unwrap_or(text).trim_end();
        let suffix = text[bare.len()..].to_owned();
        let shift = suffix.chars().last().map_or(0, |sign| if sign == '‰' { 3 } else { 2 });
        let sign = bare.chars().next().filter(|first| ['+', '-', '−'].contains(first));
        let bare = &bare[sign.map_or(0, char::len_utf8)..];
        let separator = bare.chars().find(|letter| SEPARATORS.contains(letter));
        let bare = narrowed(&bare.replace(SEPARATORS, ","));
        let (whole, fraction) = bare.split_once('.').unwrap_or((&bare, ""));
        let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
        let digits = whole.replace(',', "") + fraction;
        let size: i128 = digits.parse().ok().filter(|_| is_grouped && is_digits(&digits))?;
        let (units, places) = (if matches!(sign, Some('-' | '−')) { -size } else { size }, fraction.len());
        (places <= MOST_PLACES).then_some(Self { units, places, shift, suffix, separator, sign })
    }

    /// Whether it says more than a whole number does, and so may stand for a rounded value.
    pub fn is_rounded(&self) -> bool {
        self.places + self.shift > 0
    }

    pub fn value(&self) -> f64 {
        self.units as f64 / 10_u64.pow((self.places + self.shift) as u32) as f64
    }

    /// A value rounded half away from zero. It works on decimal digits, since the float nearest 2.85 lies below it.
    fn units_of(&self, value: &Value) -> Option<i128> {
        let text = value.as_f64().filter(|_| value.is_f64()).map_or_else(|| shown(value), |float| float.to_string());
        let size = text.strip_prefix('-').unwrap_or(&text);
        let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
        let kept = self.places + self.shift + 1;
        let digits = format!("{whole}{fraction:0<kept$.kept$}");
        let tenths: i128 = digits.parse().ok().filter(|_| !whole.is_empty() && is_digits(&digits))?;
        Some((tenths + 5) / 10 * if size.len() < text.len() { -1 } else { 1 })
    }

    pub fn is_right_for(&self, value: &Value) -> bool {
        self.units_of(value) == Some(self.units)
    }

    /// Another number in this one's format; nothing for a value that is not a number.
    pub fn write(&self, value: &Value) -> Option<String> {
        let units = self.units_of(value)?;
        let digits = format!("{:0width$}", units.abs(), width = self.places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.places);
        let mut text = String::from_iter(match (units.signum(), self.sign) {
            (-1, Some('−')) => Some('−'),
            (-1, _) => Some('-'),
            (1, Some('+')) => Some('+'),
            _ => None,
        });
        for (place, digit) in whole.chars().enumerate() {
            text.extend(self.separator.filter(|_| place > 0 && (whole.len() - place) % 3 == 0));
            text.push(digit);
        }
        Some(format!("{text}{}{fraction}{}", if self.places > 0 { "." } else { "" }, self.suffix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_number_takes_the_printed_format_and_rounds_half_away_from_zero() {
        for (format, value, written) in [
            ("1989", json!(1234567), "1234567"),
            ("1,989", json!(1234567), "1,234,567"),
            ("1\u{202f}989.0", json!(12345.25), "12\u{202f}345.3"),
            ("2.9", json!(2.85), "2.9"),
            ("2.9", json!(2.8499996), "2.8"),
            ("2.9", json!(-2.85), "-2.9"),
            ("−2.9", json!(-0.25), "−0.3"),
            ("2.9", json!(-0.04), "0.0"),
            ("3", json!(999.5), "1000"),
            ("0.45%", json!(0.004545), "0.45%"),
            ("+1 %", json!(0.145), "+15 %"),
            ("74‰", json!(0.00000012), "0‰"),
            ("７４.５％", json!(1), "100.0％"),
            ("1.00", json!("9007199254740993"), "9007199254740993.00"),
        ] {
            assert_eq!(Printed::parse(format).unwrap().write(&value).as_deref(), Some(written), "{format}");
            assert!(Printed::parse(written).unwrap().is_right_for(&value), "{written}");
        }
    }

    #[test]
    fn what_is_not_a_number_has_no_format() {
        for text in ["", "?", "%", "1,5", "about 3", "1e5", "--3", "1.2.3", "3 moves"] {
            assert!(Printed::parse(text).is_none(), "{text}");
        }
        let format = Printed::parse("1").unwrap();
        assert!([json!(true), json!(""), json!("a"), json!(null)].iter().all(|value| format.write(value).is_none()));
    }
}
