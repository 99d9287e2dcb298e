//! The conservation law: of each colour, the tiles that came in, less those that went out, are on the board.

/// Sixteen colours.
const KINDS: usize = 16;

/// Arrivals are counted at the generator and departures at the marks, so neither reads the board that falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Ledger {
    entered: [i64; KINDS],
    cleared: [i64; KINDS],
}

impl Ledger {
    pub fn enter(&mut self, colour: u8) {
        self.entered[usize::from(colour)] += 1;
    }

    pub fn clear(&mut self, colour: u8) {
        self.cleared[usize::from(colour)] += 1;
    }

    /// A deal takes one board away and brings another. Any imbalance survives it.
    pub fn replace(&mut self, old: &[u8], new: &[u8]) {
        old.iter().for_each(|colour| self.entered[usize::from(*colour)] -= 1);
        new.iter().for_each(|colour| self.enter(*colour));
    }

    /// Whether the books agree with the board and with the count that was scored.
    pub fn balances(mut self, cells: &[u8], total_cleared: i64) -> bool {
        self.replace(cells, &[]);
        self.entered == self.cleared && self.cleared.iter().sum::<i64>() == total_cleared
    }
}
