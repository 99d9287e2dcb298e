//! Writes a move into the state as it unfolds, with its log lines and animation frames.

use super::board::{Board, Pick, Swap};
use super::cell::Power;
use super::level::Sweep;
use super::rules::{Moment, Tally};
use super::{Match3, State};
use crate::{Game, Log, text};

/// Depths of one chain that are animated; a longer one jumps to its end.
const ANIMATED_DEPTHS: u16 = 24;

/// One depth of a chain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Burst {
    /// The cells whose tiles clear.
    pub cleared: Vec<u16>,
    /// The crates that lose a layer.
    pub cracked: Vec<u16>,
    pub blasts: Vec<(u16, Sweep)>,
    /// The specials that appear, before they fall.
    pub made: Vec<(u16, Power)>,
    pub depth: u16,
    pub points: i64,
}

#[derive(Clone, Debug)]
pub(crate) enum Cue {
    /// The two cells have just changed places.
    Swapped([u16; 2]),
    /// The two cells lean toward each other, and will spring back.
    Refused([u16; 2]),
    Clearing(Burst),
    /// The board after the fall.
    Falling(Burst),
    Stuck,
    Dealt,
}

pub(super) struct Recorder<'a> {
    pub game: &'a Match3,
    pub state: &'a mut State,
    pub log: &'a mut Log<Match3>,
}

impl Recorder<'_> {
    /// Plays `swap`, if any, by the book's rules, then settles deadlocks.
    pub fn advance(mut self, board: &mut (dyn Board + '_), swap: Option<Swap>) {
        let (settings, mut tally) = (&self.game.settings, self.state.tally);
        if let Some(swap) = swap {
            let mut marked = Vec::new();
            tally.play(settings, board, swap, &mut |board, tally, moment| match moment {
                Moment::Swapped => self.swapped(swap, board.cells(), tally),
                Moment::Matched => marked = board.marks(),
                Moment::Collapsed { depth, points } => {
                    let State { cells, ledger, tally: before, .. } = &mut *self.state;
                    for cell in &marked {
                        ledger.clear(cells[usize::from(*cell)]);
                        ledger.enter(before.colours.draw());
                    }
                    let burst = Burst { cleared: std::mem::take(&mut marked), depth, points, ..Burst::default() };
                    self.cleared(&burst, board.cells(), tally);
                }
            });
        }
        tally.settle(settings, board, Pick::First);
        let cells = board.cells();
        if tally.pity_triggers > self.state.tally.pity_triggers {
            self.state.ledger.replace(&self.state.cells, &cells);
        }
        self.settled(cells, &tally);
    }

    pub fn swapped(&mut self, swap: Swap, cells: Vec<u8>, tally: &Tally) {
        let (game, state) = (self.game, &mut *self.state);
        let pair = swap.cells(game.settings.cols);
        self.log.event("swap", || game.swap_words(state, pair));
        (state.cells, state.tally, state.last_move) = (cells, *tally, super::state::Move::default());
        self.log.frame(state, || Cue::Swapped(pair));
    }

    /// `cells` and `tally` are those after the fall.
    pub fn cleared(&mut self, burst: &Burst, cells: Vec<u8>, tally: &Tally) {
        let (state, count, depth) = (&mut *self.state, burst.cleared.len(), burst.depth);
        self.log.event(if depth == 1 { "clear" } else { "chain" }, || super::words::burst_words(&state.cells, burst));
        if tally.pity_triggers > state.tally.pity_triggers {
            self.log.event("pity", || {
                text!("可走的交换太少，保底重抽了补进的棋子", "Too few swaps, so pity redraws the refill")
            });
        }
        state.tally = *tally;
        state.last_move.chain = depth;
        state.last_move.cleared += count as u32;
        if depth <= ANIMATED_DEPTHS {
            self.log.frame(state, || Cue::Clearing(burst.clone()));
        }
        state.cells = cells;
        if depth <= ANIMATED_DEPTHS {
            self.log.frame(state, || Cue::Falling(burst.clone()));
        }
    }

    /// Ends the step. Pity may have dealt many boards; only the one that stays is shown.
    pub fn settled(self, cells: Vec<u8>, tally: &Tally) {
        let Self { game, state, log } = self;
        if tally.valid_moves as usize > state.chain_counts.len() {
            state.chain_counts.push(state.last_move.chain);
            state.cleared_per_move.push(state.last_move.cleared);
        }
        let (dealt, lost) =
            (tally.pity_triggers > state.tally.pity_triggers, tally.deadlock_moves - state.tally.deadlock_moves);
        if dealt {
            log.event("pity", || game.pity_words());
            log.frame(state, || Cue::Stuck);
        }
        if lost > 0 {
            log.event("deadlock", || text!("死局，白白用掉 {lost} 步", "Deadlock; moves lost: {lost}"));
        }
        (state.cells, state.tally, state.last_move.lost) = (cells, *tally, lost);
        state.last_move.dealt |= dealt;
        if dealt {
            log.frame(state, || Cue::Dealt);
        }
        if game.is_over(state) {
            log.event(if game.won(state) { "win" } else { "loss" }, || game.ending(state).sentence());
        }
    }
}
