//! What a player can do: move, close the game with a count, or resign.

use super::point::{Color, Point};
use crate::{Result, error};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    /// A stone or a pass.
    Move(Point),
    /// The second pass, with the chains through these stones taken as dead.
    Count(Vec<Point>),
    /// Without a colour, the side to move resigns.
    Resign(Option<Color>),
}

impl Op {
    pub const PASS: Self = Self::Move(Point::PASS);

    /// The pass that ends a game with these stones dead.
    pub fn closing(dead: Vec<Point>) -> Self {
        if dead.is_empty() { Self::PASS } else { Self::Count(dead) }
    }

    /// The move that a record holds for it.
    pub fn point(&self) -> Option<Point> {
        match self {
            Self::Move(point) => Some(*point),
            Self::Count(_) => Some(Point::PASS),
            Self::Resign(_) => None,
        }
    }

    pub fn parse(op: &str, size: u8) -> Result<Self> {
        let lower = op.to_ascii_lowercase();
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["resign"] => Ok(Self::Resign(None)),
            ["resign", who] => Color::parse(who).map(|color| Self::Resign(Some(color))).ok_or_else(|| {
                error!(
                    "请写 resign、resign black 或 resign white",
                    "write \"resign\", \"resign black\" or \"resign white\""
                )
            }),
            ["count", ref stones @ ..] => {
                stones.iter().map(|stone| Point::parse(stone, size)).collect::<Result<_>>().map(Self::Count)
            }
            _ => Point::parse(op.trim(), size).map(Self::Move),
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(point) => point.fmt(out),
            Self::Count(stones) => {
                out.write_str("count")?;
                stones.iter().try_for_each(|stone| write!(out, " {stone}"))
            }
            Self::Resign(None) => out.write_str("resign"),
            Self::Resign(Some(color)) => write!(out, "resign {}", color.word()),
        }
    }
}
