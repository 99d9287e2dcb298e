//! The entries of a log. Stored logs are lists of these, so what is read here must be read for ever.

use super::about;
use crate::{Result, error};
use std::fmt;

pub(super) const SIDES: [u8; 7] = [4, 6, 8, 10, 12, 20, 100];
pub(super) const LARGEST_MODIFIER: i8 = 99;
/// The end of the year 9999.
pub(super) const LAST_SECOND: i64 = 253_402_300_799;

/// A local date and time, as `2030-01-31T19:05:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stamp([u8; 19]);

fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl Stamp {
    pub fn parse(word: &str) -> Option<Self> {
        let bytes: [u8; 19] = word.as_bytes().try_into().ok()?;
        let has_form = bytes
            .iter()
            .zip(b"0000-00-00T00:00:00")
            .all(|(byte, form)| byte == form || *form == b'0' && byte.is_ascii_digit());
        let part =
            |from: usize, to: usize| bytes[from..to].iter().fold(0, |sum, digit| sum * 10 + i64::from(digit & 15));
        let is_date =
            (1..=12).contains(&part(5, 7)) && (1..=days_in_month(part(0, 4), part(5, 7))).contains(&part(8, 10));
        (has_form && is_date && part(11, 13) < 24 && part(14, 16) < 60 && part(17, 19) < 60).then_some(Self(bytes))
    }

    /// From local seconds since 1970. A clock outside the years 1970 to 9999 is taken to be at that end.
    pub fn at(seconds: i64) -> Self {
        let seconds = seconds.clamp(0, LAST_SECOND);
        let (mut year, mut month, mut day) = (1970, 1, seconds / 86_400 + 1);
        while day > days_in_month(year, month) {
            day -= days_in_month(year, month);
            (year, month) = (year + month / 12, month % 12 + 1);
        }
        let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        Self::parse(&format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")).expect("a real time")
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a stamp is ASCII")
    }

    pub fn date(&self) -> &str {
        &self.as_str()[..10]
    }

    pub fn minute(&self) -> &str {
        &self.as_str()[11..16]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Note(String),
    Roll { count: u8, sides: u8 },
    Add { modifier: i8, name: String },
    Remove(String),
    Initiative,
    Next,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::games::text) struct Op {
    pub(super) time: Option<Stamp>,
    pub(super) deed: Deed,
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(time) = &self.time {
            write!(out, "{} ", time.as_str())?;
        }
        match &self.deed {
            Deed::Note(text) => write!(out, "note {text}"),
            Deed::Roll { count, sides } => write!(out, "roll {count}d{sides}"),
            Deed::Add { modifier, name } => write!(out, "add {modifier:+} {name}"),
            Deed::Remove(name) => write!(out, "remove {name}"),
            Deed::Initiative => out.write_str("initiative"),
            Deed::Next => out.write_str("next"),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn read_dice(dice: &str, most: u8) -> Result<Deed> {
    let read = || {
        let (count, sides) = dice.split_once('d')?;
        let (count, sides) = (if count.is_empty() { 1 } else { count.parse().ok()? }, sides.parse().ok()?);
        ((1..=most).contains(&count) && SIDES.contains(&sides)).then_some(Deed::Roll { count, sides })
    };
    read().ok_or_else(|| {
        error!(
            "可以掷 1 到 {most} 颗 d4、d6、d8、d10、d12、d20 或 d100，如 3d6",
            "roll 1 to {most} of d4, d6, d8, d10, d12, d20 or d100, as in 3d6"
        )
    })
}

fn read_member(words: &str) -> Result<Deed> {
    let (modifier, name) = first_word(words);
    match modifier.parse() {
        Ok(modifier) if (-LARGEST_MODIFIER..=LARGEST_MODIFIER).contains(&modifier) && !name.is_empty() => {
            Ok(Deed::Add { modifier, name: name.to_owned() })
        }
        _ => Err(error!(
            "应写成“add 加值 名字”，加值在 ±{LARGEST_MODIFIER} 以内",
            "expected \"add MODIFIER NAME\", with a modifier within ±{LARGEST_MODIFIER}"
        )),
    }
}

impl Op {
    pub(super) fn parse(op: &str, most_dice: u8) -> Result<Self> {
        let (first, rest) = first_word(op.trim());
        let time = Stamp::parse(first);
        let deed = match if time.is_some() { first_word(rest) } else { (first, rest) } {
            ("note", text) if !text.is_empty() => Deed::Note(text.to_owned()),
            ("roll", dice) => read_dice(dice, most_dice)?,
            ("add", words) => read_member(words)?,
            ("remove", name) if !name.is_empty() => Deed::Remove(name.to_owned()),
            ("initiative", "") => Deed::Initiative,
            ("next", "") => Deed::Next,
            _ => return Err(error!("应写成 {forms}", "expected one of: {forms}", forms = about::INFO.ops)),
        };
        Ok(Self { time, deed })
    }
}
