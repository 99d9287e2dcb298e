//! Dice notation as people type it: `3d6`, `1D20 + 5`, `d%`, `4d6kh3`, `2d20kl1`, `1d8+2d6-1`.

use crate::kernel::json::half_width;
use crate::{Error, Result, error};
use std::fmt;

pub(super) const SIDES: [u8; 7] = [4, 6, 8, 10, 12, 20, 100];
const LARGEST_BONUS: i64 = 9999;

/// How many of a group's dice count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Keep {
    All,
    Highest(u8),
    Lowest(u8),
}

/// Dice of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub count: u8,
    pub sides: u8,
    pub keep: Keep,
    pub is_subtracted: bool,
}

/// All that one roll adds up. It has at least one group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Dice {
    pub groups: Vec<Group>,
    pub bonus: i64,
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Group { count, sides, keep, is_subtracted }) in self.groups.iter().enumerate() {
            if *is_subtracted || index > 0 {
                out.write_str(if *is_subtracted { "-" } else { "+" })?;
            }
            write!(out, "{count}d{sides}")?;
            match keep {
                Keep::All => {}
                Keep::Highest(kept) => write!(out, "kh{kept}")?,
                Keep::Lowest(kept) => write!(out, "kl{kept}")?,
            }
        }
        if self.bonus == 0 { Ok(()) } else { write!(out, "{:+}", self.bonus) }
    }
}

/// Lower case and half width, with a hyphen for a minus sign or a dash.
pub(super) fn fold(typed: &str) -> String {
    let plain =
        |letter| if matches!(letter, '−' | '–' | '—') { '-' } else { half_width(letter).unwrap_or(letter) };
    typed.chars().map(|letter| plain(letter).to_ascii_lowercase()).collect()
}

/// What is left to read. Spaces may stand between its parts, but not inside a number.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn takes(&mut self, part: &str) -> bool {
        self.0.trim_start().strip_prefix(part).inspect(|rest| self.0 = rest).is_some()
    }

    /// One too long to hold reads as the largest, which every limit refuses.
    fn number(&mut self) -> Option<u16> {
        let text = self.0.trim_start();
        self.0 = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = &text[..text.len() - self.0.len()];
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u16::MAX))
    }

    /// The dice after a `d`, and which of them count.
    fn group(&mut self, count: u16, is_subtracted: bool, most: u8) -> Result<Group> {
        // Saves may hold `3d+6`, which has always meant `3d6`.
        self.0 = self.0.strip_prefix('+').unwrap_or(self.0);
        let sides = if self.takes("%") { Some(100) } else { self.number() };
        let sides = SIDES.into_iter().find(|own| sides == Some((*own).into())).ok_or_else(|| unreadable(most))?;
        let count = u8::try_from(count).ok().filter(|count| *count > 0).ok_or_else(|| unreadable(most))?;
        let Some(rule) = ["kh", "kl", "k", "dh", "dl"].into_iter().find(|rule| self.takes(rule)) else {
            return Ok(Group { count, sides, keep: Keep::All, is_subtracted });
        };
        let named = self.number().unwrap_or(1);
        let kept = if rule.starts_with('d') { u16::from(count).saturating_sub(named) } else { named };
        let kept = u8::try_from(kept).ok().filter(|kept| (1..=count).contains(kept)).ok_or_else(|| {
            error!("{count}d{sides} 只能保留 1 到 {count} 颗", "{count}d{sides} can keep from 1 to {count} of its dice")
        })?;
        let keep = if matches!(rule, "kl" | "dh") { Keep::Lowest(kept) } else { Keep::Highest(kept) };
        Ok(Group { count, sides, keep, is_subtracted })
    }
}

fn unreadable(most: u8) -> Error {
    error!(
        "可以掷 1 到 {most} 颗 d4、d6、d8、d10、d12、d20 或 d100，如 3d6、1d20+5、4d6kh3",
        "roll 1 to {most} of d4, d6, d8, d10, d12, d20 or d100, as in 3d6, 1d20+5 or 4d6kh3"
    )
}

impl Dice {
    pub fn plain(count: u8, sides: u8) -> Self {
        Self { groups: vec![Group { count, sides, keep: Keep::All, is_subtracted: false }], bonus: 0 }
    }

    /// Reads a sum of dice and numbers, with at most `most` dice in all.
    pub fn parse(typed: &str, most: u8) -> Result<Self> {
        let folded = fold(typed);
        let (mut reader, mut dice) = (Reader(folded.trim()), Self { groups: Vec::new(), bonus: 0 });
        let mut is_first = true;
        while !reader.0.is_empty() {
            let is_subtracted = reader.takes("-");
            let is_joined = is_subtracted || reader.takes("+") || is_first;
            match (is_joined, reader.number(), reader.takes("d")) {
                (true, count, true) => dice.groups.push(reader.group(count.unwrap_or(1), is_subtracted, most)?),
                (true, Some(number), false) => dice.bonus += i64::from(number) * if is_subtracted { -1 } else { 1 },
                _ => return Err(unreadable(most)),
            }
            if dice.bonus.abs() > LARGEST_BONUS {
                return Err(error!(
                    "加值须在 ±{LARGEST_BONUS} 以内",
                    "a roll's modifier must be within ±{LARGEST_BONUS}"
                ));
            }
            is_first = false;
        }
        let count: u32 = dice.groups.iter().map(|group| u32::from(group.count)).sum();
        if (1..=most.into()).contains(&count) { Ok(dice) } else { Err(unreadable(most)) }
    }
}
