//! A position.

use super::ledger::Ledger;
use super::rules::Tally;
use crate::History;

#[derive(Clone, Debug, Hash)]
pub(crate) struct State {
    /// A [`Cell`](super::cell::Cell) each, row by row.
    pub(super) cells: Vec<u8>,
    pub(super) tally: Tally,
    pub(super) cleared_per_move: History<u32>,
    pub(super) chain_counts: History<u16>,
    pub(super) ledger: Ledger,
    pub(super) last_move: Move,
}

/// What one move did.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Move {
    pub(super) chain: u16,
    pub(super) cleared: u32,
    /// Moves that a deadlock took after it.
    pub(super) lost: u32,
    /// Whether the board comes straight from a deal or a shuffle.
    pub(super) dealt: bool,
}

impl State {
    pub(super) fn new(cells: Vec<u8>, tally: Tally) -> Self {
        let mut ledger = Ledger::default();
        ledger.replace(&[], &cells);
        let (cleared_per_move, chain_counts) = Default::default();
        Self {
            cells,
            tally,
            cleared_per_move,
            chain_counts,
            ledger,
            last_move: Move { dealt: true, ..Move::default() },
        }
    }
}
