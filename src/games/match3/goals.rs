//! What is left to do before a game is won.

use super::cell::Cell;
use super::{Match3, Path, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Score,
    Colour(u8),
    Crates,
    Jelly,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Need {
    pub goal: Goal,
    /// Points, tiles, crates or cells of jelly; 0 once the goal is met.
    pub left: i64,
}

impl Match3 {
    /// Every goal of the spec, met or not.
    pub(super) fn needs(&self, state: &State) -> impl Iterator<Item = Need> {
        let (target, goals) = (self.settings.target, &self.settings.level.goals);
        let need = |goal, left: i64| Need { goal, left: left.max(0) };
        let count = |keep: fn(Cell) -> bool| state.cells.iter().filter(|cell| keep(Cell::from(**cell))).count() as i64;
        let colours = (0..).zip(goals.colours).filter(|(_, wanted)| *wanted > 0);
        (target > 0)
            .then(|| need(Goal::Score, target - state.tally.score))
            .into_iter()
            .chain(colours.map(move |(colour, wanted)| {
                need(Goal::Colour(colour), i64::from(wanted) - state.ledger.cleared(colour))
            }))
            .chain(goals.crates.then(|| need(Goal::Crates, count(|cell| cell.layers() > 0))))
            .chain(goals.jelly.then(|| need(Goal::Jelly, count(|cell| cell.jelly))))
    }

    pub(super) fn goal_left(&self, state: &State) -> i64 {
        match self.path {
            Path::Level(_) => self.needs(state).map(|need| need.left).sum(),
            // Only a level has other goals, and a sweep asks this twice a game.
            _ => (self.settings.target - state.tally.score).max(0),
        }
    }

    pub(super) fn won(&self, state: &State) -> bool {
        self.goal_left(state) == 0
    }
}
