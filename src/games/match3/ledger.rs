//! The conservation law: of each colour, the tiles that came in, less those that went out, are on the board.

use super::cell::Cell;

/// Sixteen colours, and rainbows.
const KINDS: usize = 17;

/// Arrivals are counted at the generator and departures at the marks, so neither reads the board that falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Ledger {
    entered: [i64; KINDS],
    cleared: [i64; KINDS],
}

fn kind(tile: u8) -> usize {
    Cell::from(tile).colour().map_or(KINDS - 1, usize::from)
}

impl Ledger {
    pub fn enter(&mut self, tile: u8) {
        self.entered[kind(tile)] += 1;
    }

    pub fn clear(&mut self, tile: u8) {
        self.cleared[kind(tile)] += 1;
    }

    pub fn cleared(&self, colour: u8) -> i64 {
        self.cleared[usize::from(colour)]
    }

    /// A deal takes one board away and brings another. Any imbalance survives it.
    pub fn replace(&mut self, old: &[u8], new: &[u8]) {
        for (cells, change) in [(old, -1), (new, 1)] {
            let tiles = cells.iter().filter(|cell| Cell::from(**cell).is_tile());
            tiles.for_each(|tile| self.entered[kind(*tile)] += change);
        }
    }

    /// Whether the books agree with the board and with the count that was scored.
    pub fn balances(mut self, cells: &[u8], total_cleared: i64) -> bool {
        self.replace(cells, &[]);
        self.entered == self.cleared && self.cleared.iter().sum::<i64>() == total_cleared
    }
}
