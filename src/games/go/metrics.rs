//! What is measured and asserted about a game of Go.

use super::Go;
use super::point::{Color, Point};
use super::position::Position;
use super::sgf::Step;
use crate::{Game, Invariant, Metric, Text};

pub(super) const INVARIANTS: &[Invariant<Go>] = &[
    Invariant { name: "stonesConserved", holds: |_, state| stones_conserved(state) },
    Invariant {
        name: "chainsBreathe",
        holds: |_, Position { board, .. }| {
            Color::BOTH.iter().flat_map(|color| board.stones(*color)).all(|stone| !board.liberties(stone, 1).is_empty())
        },
    },
    Invariant { name: "noRepetition", holds: |_, state| !state.superko || !state.has_repeated() },
];

pub(super) const METRICS: &[Metric<Go>] = &[
    Metric {
        name: "blackWins",
        label: Text::new("黑胜", "Black wins"),
        read: |game, state| (game.lead(state) > 0).into(),
    },
    Metric {
        name: "areaLead",
        label: Text::new("黑方领先的点数（不计贴目）", "Black's lead in area, before komi"),
        read: |_, state| ((state.lead() + state.white_extra()) / 2).into(),
    },
    Metric { name: "moves", label: Text::new("手数", "Moves"), read: |_, state| state.moves().into() },
    Metric {
        name: "captures",
        label: Text::new("提子数", "Stones captured"),
        read: |_, state| state.board.captures.iter().sum::<u32>().into(),
    },
];

/// The stones of a colour that the record has put down.
pub(super) fn placed(state: &Position, color: Color) -> usize {
    let is_stone = |step: &&Step| match **step {
        Step::Move(mover, point) => mover == color && point != Point::PASS,
        Step::Arrange(_, stone) => stone == Some(color),
        Step::Turn(_) => false,
    };
    state.steps().iter().filter(is_stone).count()
}

/// Each stone in the record is on the board or among the opponent's captures.
pub(super) fn stones_conserved(state: &Position) -> bool {
    let board = &state.board;
    Color::BOTH
        .into_iter()
        .all(|color| placed(state, color) == board.stones(color).count() + board.captures[!color as usize] as usize)
}
