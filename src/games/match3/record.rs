//! Turns the moments of a move into log lines and animation frames.

use super::board::Board;
use super::rules::{Moment, Tally};
use super::{Match3, State};
use crate::{Log, text};

/// Depths of one chain that are animated; a longer one jumps to its end.
const ANIMATED_DEPTHS: u16 = 24;

#[derive(Clone, Debug)]
pub(crate) enum Cue {
    /// The two cells have just changed places.
    Swapped([u16; 2]),
    /// The two cells lean toward each other, and will spring back.
    Refused([u16; 2]),
    Clearing {
        marks: Vec<bool>,
        depth: u16,
        points: i64,
    },
    /// The board after the fall; `marks` are the cells that were cleared.
    Falling {
        marks: Vec<bool>,
        depth: u16,
        points: i64,
    },
    Stuck,
    Dealt,
}

pub(super) struct Recorder<'a> {
    log: &'a mut Log<Match3>,
    /// The state that frames show; absent when none are wanted.
    shown: Option<State>,
    swapped: [u16; 2],
    marks: Vec<bool>,
}

impl<'a> Recorder<'a> {
    pub fn new(log: &'a mut Log<Match3>, state: &State, swapped: [u16; 2]) -> Self {
        Self { shown: log.wants_frames().then(|| state.clone()), log, swapped, marks: Vec::new() }
    }

    pub fn note(&mut self, board: &dyn Board, tally: &Tally, moment: Moment) {
        self.write_line(moment);
        let Some(shown) = &mut self.shown else { return };
        match moment {
            Moment::Swapped => {
                (shown.cells, shown.tally) = (board.cells(), *tally);
                self.log.frame(shown, || Cue::Swapped(self.swapped));
            }
            Moment::Matched => self.marks = board.marks(),
            Moment::Collapsed { depth, points, .. } if depth <= ANIMATED_DEPTHS => {
                shown.tally = *tally;
                self.log.frame(shown, || Cue::Clearing { marks: self.marks.clone(), depth, points });
                shown.cells = board.cells();
                self.log.frame(shown, || Cue::Falling { marks: self.marks.clone(), depth, points });
            }
            Moment::Dealt if !shown.cells.is_empty() => {
                self.log.frame(shown, || Cue::Stuck);
                // Pity may deal many boards; only the one that stays is shown, by `finish`.
                shown.cells.clear();
            }
            _ => {}
        }
    }

    /// Shows the new board falling in, if the step dealt one.
    pub fn finish(self, state: &State) {
        if self.shown.is_some_and(|shown| shown.cells.is_empty()) {
            self.log.frame(state, || Cue::Dealt);
        }
    }

    fn write_line(&mut self, moment: Moment) {
        let [a, b] = self.swapped;
        match moment {
            Moment::Swapped => self.log.event("swap", || text!("交换 {a} 和 {b}", "Swapped {a} and {b}")),
            Moment::Matched => {}
            Moment::Collapsed { depth: 1, cleared, points } => {
                self.log.event("clear", || text!("消除 {cleared} 枚，+{points}", "Cleared {cleared}, +{points}"))
            }
            Moment::Collapsed { depth, cleared, points } => {
                self.log.event("chain", || {
                    text!(
                        "第 {depth} 层连锁：消除 {cleared} 枚，+{points}",
                        "Chain {depth}: cleared {cleared}, +{points}"
                    )
                });
            }
            Moment::Dealt => self
                .log
                .event("pity", || text!("无步可走，保底重新发盘", "No swap is legal, so pity deals a new board")),
            Moment::Deadlocked { moves } => {
                self.log.event("deadlock", || text!("死局，白白用掉 {moves} 步", "Deadlock; moves lost: {moves}"))
            }
        }
    }
}
