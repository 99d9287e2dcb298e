//! The book's rules of a move, written once for each of its kinds of board.

use super::board::{Board, Colours, Pick, Swap};
use super::spec::{PITY_FILLS, Settings};

/// Everything about a game besides its board and its per-move lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tally {
    pub colours: Colours,
    pub score: i64,
    pub moves_used: u32,
    pub valid_moves: u32,
    pub max_chain: u16,
    pub total_cleared: i64,
    pub invalid_swaps: u32,
    pub deadlock_moves: u32,
    pub pity_triggers: u32,
    pub specials_made: u32,
}

/// Something that has just happened to the board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Moment {
    Swapped,
    /// The runs are marked and about to clear.
    Matched,
    Collapsed {
        depth: u16,
        points: i64,
    },
}

impl Tally {
    pub fn new(settings: &Settings, seed: u32) -> Self {
        Self {
            colours: Colours::new(seed, settings.types),
            score: settings.start_score,
            moves_used: settings.start_moves,
            valid_moves: 0,
            max_chain: 0,
            total_cleared: 0,
            invalid_swaps: 0,
            deadlock_moves: 0,
            pity_triggers: 0,
            specials_made: 0,
        }
    }

    #[inline(always)]
    fn won(&self, settings: &Settings) -> bool {
        self.score >= settings.target
    }

    #[inline(always)]
    pub fn is_over(&self, settings: &Settings) -> bool {
        self.won(settings) || self.moves_used >= settings.move_count
    }

    /// Plays a legal swap and its whole chain.
    #[inline(always)]
    pub fn play<B: Board + ?Sized>(
        &mut self,
        settings: &Settings,
        board: &mut B,
        swap: Swap,
        watch: &mut impl FnMut(&B, &Self, Moment),
    ) {
        board.exchange(swap);
        self.moves_used += 1;
        self.valid_moves += 1;
        watch(board, self, Moment::Swapped);
        let mut depth = 0;
        while board.mark_runs() && depth < settings.cascade_cap {
            watch(board, self, Moment::Matched);
            let cleared = board.collapse(&mut self.colours);
            depth += 1;
            let points = self.score_clear(settings, cleared, depth);
            watch(board, self, Moment::Collapsed { depth, points });
        }
        self.max_chain = self.max_chain.max(depth);
    }

    /// Counts tiles cleared at a depth, from 1, and returns their points.
    #[inline(always)]
    pub fn score_clear(&mut self, settings: &Settings, cleared: u32, depth: u16) -> i64 {
        let permille = 1000 + u64::from(settings.bonus_permille) * u64::from(depth - 1);
        let points = (u64::from(cleared) * u64::from(settings.score_per_tile) * permille / 1000) as i64;
        self.score += points;
        self.total_cleared += i64::from(cleared);
        points
    }

    /// Settles deadlocks until a swap is legal, and returns the one picked; `None` once the game is over.
    #[inline(always)]
    pub fn settle<B: Board + ?Sized>(&mut self, settings: &Settings, board: &mut B, pick: Pick) -> Option<Swap> {
        let mut fills = 0;
        while !self.is_over(settings) {
            if let Some(swap) = board.pick(pick) {
                return Some(swap);
            }
            if settings.pity && fills < PITY_FILLS {
                self.pity_triggers += u32::from(fills == 0);
                fills += 1;
                board.deal(&mut self.colours);
            } else {
                // Without pity the board stays as it is, so every remaining move goes the same way.
                let moves = if settings.pity { 1 } else { settings.move_count - self.moves_used };
                self.moves_used += moves;
                self.deadlock_moves += moves;
                fills = 0;
            }
        }
        None
    }

    /// A whole game under `first` or `max`, with nothing recorded or allocated.
    pub fn of_whole_game(settings: &Settings, board: &mut (impl Board + ?Sized), seed: u32, pick: Pick) -> Self {
        let mut tally = Self::new(settings, seed);
        board.deal(&mut tally.colours);
        tally.played_out(settings, board, pick)
    }

    /// The rest of such a game.
    pub fn played_out(mut self, settings: &Settings, board: &mut (impl Board + ?Sized), pick: Pick) -> Self {
        while let Some(swap) = self.settle(settings, board, pick) {
            self.play(settings, board, swap, &mut |_, _, _| {});
        }
        self
    }
}
