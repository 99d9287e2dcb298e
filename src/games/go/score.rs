//! Area scoring. Komi and leads count half points, so that they stay integers.

use super::board::{Board, Cell};
use super::point::{Color, Grid, Point};
use crate::{Text, text};

pub(crate) const DEFAULT_KOMI: i32 = 15;

/// What White gets for the stones of a handicap, which area scoring counts as Black's points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Compensation {
    /// Nothing, as in Tromp-Taylor and New Zealand rules
    #[default]
    None,
    /// A point for each stone, as in Chinese rules
    N,
    /// A point for each stone but the first, as in AGA rules
    #[cfg_attr(feature = "cli", value(name = "n-1"))]
    NLessOne,
}

impl Compensation {
    pub fn points(self, handicap: u16) -> i32 {
        match self {
            Self::None => 0,
            Self::N => handicap.into(),
            Self::NLessOne => handicap.saturating_sub(1).into(),
        }
    }
}

impl Board {
    /// Whose area each point is: a stone's colour, or the only colour that an empty region touches.
    pub fn owners(&self) -> Grid<Option<Color>> {
        let mut reached = [Grid::filled(false); 2];
        for (color, reached) in Color::BOTH.into_iter().zip(&mut reached) {
            let (mut stack, mut height) = ([Point::PASS; 361], 0);
            for stone in self.stones(color) {
                (reached[stone], stack[height], height) = (true, stone, height + 1);
            }
            while height > 0 {
                height -= 1;
                for side in stack[height].sides() {
                    if self.cell(side) == Cell::Empty && !reached[side] {
                        (reached[side], stack[height], height) = (true, side, height + 1);
                    }
                }
            }
        }
        let mut owners = Grid::filled(None);
        for point in Point::all(self.size()).filter(|point| reached[0][*point] != reached[1][*point]) {
            owners[point] = Some(Color::BOTH[usize::from(reached[1][point])]);
        }
        owners
    }

    /// Black's area and White's.
    pub fn areas(&self) -> [i32; 2] {
        let owners = self.owners();
        Color::BOTH.map(|color| Point::all(self.size()).filter(|point| owners[*point] == Some(color)).count() as i32)
    }
}

/// A decimal number as half points. Margins are whole, so any fraction decides games as a half does.
pub(crate) fn parse_halves(number: &str) -> Option<i32> {
    let number = number.trim();
    let (sign, digits) = number.strip_prefix('-').map_or((1, number.trim_start_matches('+')), |digits| (-1, digits));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if digits.trim_matches('.').is_empty() || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let whole = if whole.is_empty() { 0 } else { whole.parse::<u16>().ok()? };
    Some(sign * (2 * i32::from(whole) + i32::from(fraction.bytes().any(|digit| digit != b'0'))))
}

/// Half points as a decimal number.
pub(crate) fn halves(count: i32) -> String {
    format!("{}{}{}", if count < 0 { "-" } else { "" }, count.abs() / 2, if count % 2 == 0 { "" } else { ".5" })
}

/// Black's lead in half points as SGF and GTP write a result.
pub(crate) fn result_of(lead: i32) -> String {
    match lead {
        0 => "0".to_owned(),
        _ => format!("{}+{}", if lead > 0 { "B" } else { "W" }, halves(lead.abs())),
    }
}

/// Who leads by how much, for a lead of Black's in half points.
pub(super) fn verdict(lead: i32) -> Text {
    let (winner, margin) = (if lead > 0 { Color::Black } else { Color::White }, halves(lead.abs()));
    if lead == 0 {
        return text!("和棋", "The game is drawn");
    }
    text!("{who}胜 {margin} 点", "{who} wins by {margin}", who = winner.name())
}
