//! The entries of a log. Stored logs are lists of these, so what is read here must be read for ever.

use super::about;
use super::dice::{Dice, fold};
use super::stamp::Stamp;
use crate::games::text::malformed_op;
use crate::{Result, error};
use std::fmt;

pub(super) const LARGEST_MODIFIER: i8 = 99;
/// Above the number of any throw in a log, and far enough from overflow to count on from.
const LAST_THROW: u32 = 100_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Note(String),
    Roll(Dice),
    Add {
        modifier: i8,
        name: String,
    },
    Remove(String),
    Initiative,
    /// One name rolls, and the others keep their places.
    InitiativeOf(String),
    Next,
}

impl Deed {
    pub fn throws(&self) -> bool {
        matches!(self, Self::Roll(_) | Self::Initiative | Self::InitiativeOf(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::games::text) struct Op {
    pub(super) time: Option<Stamp>,
    /// The number of its throw, which a merge writes down where the entry's place no longer gives it.
    pub(super) throw: Option<u32>,
    pub(super) deed: Deed,
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(time) = &self.time {
            write!(out, "{time} ")?;
        }
        if let Some(number) = self.throw {
            write!(out, "throw={number} ")?;
        }
        match &self.deed {
            Deed::Note(text) => write!(out, "note {text}"),
            Deed::Roll(dice) => write!(out, "roll {dice}"),
            Deed::Add { modifier, name } => write!(out, "add {modifier:+} {name}"),
            Deed::Remove(name) => write!(out, "remove {name}"),
            Deed::Initiative => out.write_str("initiative"),
            Deed::InitiativeOf(name) => write!(out, "initiative {name}"),
            Deed::Next => out.write_str("next"),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn read_member(words: &str) -> Result<Deed> {
    let (modifier, name) = first_word(words);
    match fold(modifier).parse() {
        Ok(modifier) if (-LARGEST_MODIFIER..=LARGEST_MODIFIER).contains(&modifier) && !name.is_empty() => {
            Ok(Deed::Add { modifier, name: name.to_owned() })
        }
        _ => Err(error!(
            "应写成“add 加值 名字”，加值在 ±{LARGEST_MODIFIER} 以内",
            "expected \"add MODIFIER NAME\", with a modifier within ±{LARGEST_MODIFIER}"
        )),
    }
}

fn read_throw(word: &str) -> Option<u32> {
    word.strip_prefix("throw=")?.parse().ok().filter(|number| (1..=LAST_THROW).contains(number))
}

/// Takes the first word off `words`, if `read` can read it.
fn take<T>(words: &mut &str, read: fn(&str) -> Option<T>) -> Option<T> {
    let (first, rest) = first_word(words);
    read(first).inspect(|_| *words = rest)
}

impl Op {
    pub(super) fn new(time: Option<Stamp>, deed: Deed) -> Self {
        Self { time, throw: None, deed }
    }

    pub(super) fn parse(op: &str, most_dice: u8) -> Result<Self> {
        let mut words = op.trim();
        let (time, throw) = (take(&mut words, Stamp::parse), take(&mut words, read_throw));
        let (verb, rest) = first_word(words);
        let deed = match (fold(verb).as_str(), rest) {
            ("note", text) if !text.is_empty() => Deed::Note(text.to_owned()),
            ("roll", dice) => Deed::Roll(Dice::parse(dice, most_dice)?),
            ("add", words) => read_member(words)?,
            ("remove", name) if !name.is_empty() => Deed::Remove(name.to_owned()),
            ("initiative", "") => Deed::Initiative,
            ("initiative", name) => Deed::InitiativeOf(name.to_owned()),
            ("next", "") => Deed::Next,
            _ => return Err(malformed_op(about::INFO)),
        };
        if throw.is_some() && !deed.throws() {
            return Err(error!(
                "throw= 只能用在 roll 和 initiative 之前",
                "throw= goes only before roll and initiative"
            ));
        }
        Ok(Self { time, throw, deed })
    }
}
