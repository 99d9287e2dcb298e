//! The entries of a log. Stored logs are lists of these, so what is read here must be read for ever.

use super::about;
use super::stamp::Stamp;
use crate::games::text::malformed_op;
use crate::{Result, error};
use std::fmt;

pub(super) const SIDES: [u8; 7] = [4, 6, 8, 10, 12, 20, 100];
pub(super) const LARGEST_MODIFIER: i8 = 99;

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
            _ => return Err(malformed_op(about::INFO)),
        };
        Ok(Self { time, deed })
    }
}
