//! What may truly be said of where an orbit is heading.
//!
//! Close to a fork an orbit settles too slowly to be measured, so algebra speaks where it can.

use super::picture::rate;
use crate::games::chaos::logistic::Logistic;
use crate::games::chaos::logistic::map::{self, LONGEST_PERIOD, ONE};
use crate::{Text, text};

/// 1 + √6, where the cycle of two points forks.
const SECOND_FORK: f64 = 3.449_489_742_783_178;
/// Where the forks pile up.
const ONSET: f64 = 3.569_945_672;
/// An exponent up to this, in thousandths of a bit, cannot be told from zero.
const NO_GROWTH: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    Point(u64),
    Cycle(usize),
    NearFork,
    Edge,
    Chaos {
        /// The steps in which a small gap doubles.
        doubling: i64,
    },
}

impl Outlook {
    pub fn of(game: &Logistic) -> Self {
        let (r, one, fate) = (game.map.r, u128::from(ONE), game.fate());
        match fate.cycle[..] {
            _ if r <= one => Self::Point(0),
            [0] => Self::Point(0),
            _ if r <= 3 * one => Self::Point(ONE - (one * one / r) as u64),
            [point] => Self::Point(point),
            _ if rate(game) <= SECOND_FORK => Self::Cycle(2),
            [] if rate(game) < ONSET - 1e-6 => Self::NearFork,
            [] if fate.lyapunov <= NO_GROWTH => Self::Edge,
            [] => Self::Chaos { doubling: (1000 + fate.lyapunov / 2) / fate.lyapunov },
            ref cycle => Self::Cycle(cycle.len()),
        }
    }

    pub fn name(self) -> Text {
        match self {
            Self::Point(_) => text!("定点", "One point"),
            Self::Cycle(period) => text!("周期 {period}", "Period {period}"),
            Self::NearFork => text!("临近分岔", "Near a fork"),
            Self::Edge => text!("混沌边缘", "The edge of chaos"),
            Self::Chaos { .. } => text!("混沌", "Chaos"),
        }
    }

    pub fn sentence(self) -> Text {
        match self {
            Self::Point(0) => text!("x 最终衰减到 0。", "x dies away to 0."),
            Self::Point(point) => {
                text!("x 最终停在 {x}。", "x settles on {x}.", x = Text::plain(map::written(point, 7)))
            }
            Self::Cycle(period) => {
                text!("x 最终在 {period} 个点之间循环。", "x settles into a cycle of {period} points.")
            }
            Self::NearFork => text!(
                "R 临近分岔点，x 很慢才进入循环。",
                "R is near a fork, where x settles into its cycle very slowly."
            ),
            Self::Edge => text!(
                "混沌边缘：没有 {LONGEST_PERIOD} 以内的周期，差距却几乎不增长。",
                "The edge of chaos: no period up to {LONGEST_PERIOD}, yet gaps hardly grow."
            ),
            Self::Chaos { doubling: ..=1 } => {
                text!("混沌：微小的差距大约每步翻一倍。", "Chaos: a small gap doubles about every step.")
            }
            Self::Chaos { doubling } => {
                text!(
                    "混沌：微小的差距大约每 {doubling} 步翻一倍。",
                    "Chaos: a small gap doubles about every {doubling} steps."
                )
            }
        }
    }
}
