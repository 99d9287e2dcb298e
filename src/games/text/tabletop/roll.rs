//! Where throws get their chance, and what a roll shows.

use super::dice::{Dice, Keep};
use super::op::Op;
use super::stamp::Stamp;
use crate::{Rng, Text, text};
use std::cmp::Reverse;

/// A throw depends on its time and on its number among the throws of that second, not on its place in the log.
#[derive(Clone, Debug, Hash)]
pub(super) struct Chance {
    pub root: Rng,
    untimed_throws: u32,
    /// The time of the last timed throw, and the highest number in its run.
    run: Option<(Stamp, u32)>,
}

pub(super) fn branch_by(stream: &Rng, words: &str) -> Rng {
    words.bytes().fold(stream.clone(), |stream, byte| stream.branch(byte.into()))
}

impl Chance {
    pub fn new(seed: u32) -> Self {
        Self { root: Rng::new(seed, "dice"), untimed_throws: 0, run: None }
    }

    /// The number that a throw at `time` takes, unless its entry names one.
    pub fn next_number(&self, time: Option<Stamp>) -> u32 {
        1 + match time {
            Some(time) => self.run.filter(|run| run.0 == time).map_or(0, |run| run.1),
            None => self.untimed_throws,
        }
    }

    pub fn throw(&mut self, op: &Op) -> Rng {
        let next = self.next_number(op.time);
        let number = op.throw.unwrap_or(next);
        let highest = number.max(next - 1);
        let Some(time) = op.time else {
            self.untimed_throws = highest;
            return self.root.branch(0).branch(number.into());
        };
        self.run = Some((time, highest));
        branch_by(&self.root, &time.to_string()).branch(number.into())
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Die {
    pub sides: u8,
    pub face: u8,
    /// 1 if it is added, −1 if it is subtracted, 0 if it is dropped.
    pub weight: i8,
}

#[derive(Clone, Debug, Hash)]
pub(super) struct Roll {
    pub asked: Dice,
    pub dice: Vec<Die>,
}

impl Roll {
    pub fn new(asked: &Dice, chance: &Rng) -> Self {
        let mut dice = Vec::new();
        for (index, group) in (0..).zip(&asked.groups) {
            let mut stream = chance.branch(index << 8 | u64::from(group.sides));
            let faces: Vec<u8> = (0..group.count).map(|_| stream.roll(group.sides.into()) as u8).collect();
            let mut kept: Vec<usize> = (0..faces.len()).collect();
            match group.keep {
                Keep::All => {}
                Keep::Highest(_) => kept.sort_by_key(|place| Reverse(faces[*place])),
                Keep::Lowest(_) => kept.sort_by_key(|place| faces[*place]),
            }
            if let Keep::Highest(count) | Keep::Lowest(count) = group.keep {
                kept.truncate(count.into());
            }
            let sign = if group.is_subtracted { -1 } else { 1 };
            let die = |(place, face)| Die { sides: group.sides, face, weight: sign * i8::from(kept.contains(&place)) };
            dice.extend(faces.into_iter().enumerate().map(die));
        }
        Self { asked: asked.clone(), dice }
    }

    pub fn total(&self) -> i64 {
        self.asked.bonus + self.dice.iter().map(|die| i64::from(die.weight) * i64::from(die.face)).sum::<i64>()
    }

    /// As `Rolled 4d6kh3+2: 6 + 3 + 5 + 2 = 16 (dropped 1)`.
    pub fn line(&self) -> Text {
        let counted = self.dice.iter().map(|die| i64::from(die.weight) * i64::from(die.face));
        let terms: Vec<i64> = counted.chain([self.asked.bonus]).filter(|term| *term != 0).collect();
        let mut sum = terms[0].to_string();
        for term in &terms[1..] {
            sum += &format!(" {} {}", if *term < 0 { '-' } else { '+' }, term.abs());
        }
        if terms.len() > 1 {
            sum += &format!(" = {}", self.total());
        }
        let asked = &self.asked;
        let dropped: Vec<_> = self.dice.iter().filter(|die| die.weight == 0).map(|die| Text::plain(die.face)).collect();
        if dropped.is_empty() {
            return text!("掷 {asked}：{sum}", "Rolled {asked}: {sum}");
        }
        text!(
            "掷 {asked}：{sum}（舍去 {faces}）",
            "Rolled {asked}: {sum} (dropped {faces})",
            faces = Text::list(&dropped)
        )
    }
}
