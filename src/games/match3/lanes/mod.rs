//! Sweeps with a game in each lane of a vector.
//!
//! All lanes go round one loop: those at rest pick and make a swap, and then all clear one depth. A lane whose game
//! ends takes the next seed. One that meets a deadlock or the cascade cap hands its game to the one-board rules.

mod vector;

use super::bitboard::{BitBoard, Layout};
use super::board::{Board, Colours, Pick};
use super::mask::{Bits, Mask, each_word};
use super::planes::{Edges, Planes, each_plane};
use super::rules::Tally;
use super::spec::Settings;
use fearless_simd::Simd;
use fearless_simd::prelude::*;
use vector::{Dice, Vector};

const FOURTH: bool = false;
const MOST_LANES: usize = 8;
const MOST_CELLS: usize = 128;

pub(super) struct Job<'a, const N: usize> {
    pub settings: &'a Settings,
    pub layout: &'a Layout<N>,
    pub pick: Pick,
    pub seeds: &'a [u32],
}

/// A board and its generator in each lane.
#[derive(Clone, Copy)]
struct Boards<S: Simd, const N: usize> {
    planes: Planes<Mask<N, Vector<S>>, FOURTH>,
    generators: Vector<S>,
}

/// What is counted for the game in one lane.
#[derive(Clone, Copy)]
struct Seat {
    /// Among the seeds.
    place: usize,
    tally: Tally,
    depth: u16,
}

pub(super) fn suits(settings: &Settings) -> bool {
    settings.types <= 8 && settings.min_run == 3
}

impl<S: Simd, const N: usize> Boards<S, N> {
    /// The opening boards of the seeds from `first` on. Past the last seed, that one is dealt again.
    #[inline(always)]
    fn dealt(simd: S, job: &Job<'_, N>, dice: &Dice<S>, first: usize) -> Self {
        let (cols, zero, none) = (usize::from(job.settings.cols), Vector::splat(simd, 0), Vector::splat(simd, 255));
        let mut boards = Self { planes: Planes([Mask([zero; N]); 4]), generators: zero };
        for lane in 0..S::u64s::LEN {
            boards.generators.0[lane] = job.seeds[(first + lane).min(job.seeds.len() - 1)].into();
        }
        let (mut cells, mut col) = ([none; MOST_CELLS], 0);
        for (cell, bit) in job.layout.by_row.iter().enumerate() {
            let by_row = if col >= 2 { cells[cell - 1] | !cells[cell - 1].equals(cells[cell - 2]) } else { none };
            let by_column = if cell >= 2 * cols {
                cells[cell - cols] | !cells[cell - cols].equals(cells[cell - 2 * cols])
            } else {
                none
            };
            let mut pending = !zero;
            loop {
                cells[cell] = dice.draw(&mut boards.generators, pending);
                pending = cells[cell].equals(by_row) | cells[cell].equals(by_column);
                if !pending.any() {
                    break;
                }
            }
            let bit = Mask::splat(simd, *bit);
            each_plane!(plane => boards.planes.0[plane] = boards.planes.0[plane] | bit & Mask([cells[cell].bit(plane); N]));
            col = if col + 1 == cols { 0 } else { col + 1 };
        }
        boards
    }

    /// As [`Board::collapse`], a cell at a time in each lane. Returns how many were cleared.
    #[inline(always)]
    fn collapse(
        &mut self,
        mut runs: Mask<N, Vector<S>>,
        tops: Mask<N, Vector<S>>,
        rows: u32,
        dice: &Dice<S>,
    ) -> Vector<S> {
        let (Self { planes: Planes(mut planes), mut generators }, mut cleared) = (*self, self.generators.zero());
        let mut busy = !runs.all_if_empty();
        while busy.0[0].any() {
            let colour = dice.draw(&mut generators, busy.0[0]);
            let less = runs.minus_one();
            let up_to = (runs ^ less) & busy;
            // The `rows` bits that end at a cell hold exactly one column's top.
            let top = up_to & !(up_to >> rows) & tops;
            let falling = up_to & !top.minus_one();
            each_plane!(plane => {
                planes[plane] = planes[plane] & !falling | planes[plane] << 1 & (falling ^ top) | top & Mask([colour.bit(plane); N]);
            });
            (runs, cleared) = (runs & less, Vector(cleared.0 - busy.0[0].0));
            busy = !runs.all_if_empty();
        }
        *self = Self { planes: Planes(planes), generators };
        cleared
    }
}

/// Gives lanes their games, and takes them back.
struct Dealer<'a, S: Simd, const N: usize> {
    job: &'a Job<'a, N>,
    dice: Dice<S>,
    /// Dealt a vector at a time.
    waiting: Boards<S, N>,
    next: usize,
    unfinished: usize,
    finish: &'a mut dyn FnMut(usize, Tally),
}

impl<S: Simd, const N: usize> Dealer<'_, S, N> {
    #[inline(always)]
    fn seat(&mut self, simd: S, boards: &mut Boards<S, N>, lane: usize) -> Seat {
        let (place, from) = (self.next, self.next % S::u64s::LEN);
        if from == 0 {
            self.waiting = Boards::dealt(simd, self.job, &self.dice, place);
        }
        each_plane!(plane => each_word!(word => boards.planes.0[plane].0[word].0[lane] = self.waiting.planes.0[plane].0[word].0[from]));
        boards.generators.0[lane] = self.waiting.generators.0[from];
        self.next += 1;
        Seat { place, tally: Tally::new(self.job.settings, 1), depth: 0 }
    }

    /// Ends a lane's game by the one-board rules.
    #[inline(never)]
    fn take(&mut self, boards: &Boards<S, N>, lane: usize, Seat { place, mut tally, .. }: Seat) {
        let &Job { settings, layout, pick, seeds } = self.job;
        if place >= seeds.len() {
            return;
        }
        if !tally.is_over(settings) {
            let mut board = BitBoard::<N, FOURTH>::new(settings, layout);
            each_plane!(plane => each_word!(word => board.planes.0[plane].0[word] = boards.planes.0[plane].0[word].0[lane]));
            board.mark_runs();
            tally.colours = Colours::new(boards.generators.0[lane] as u32, settings.types);
            tally = tally.played_out(settings, &mut board, pick);
        }
        self.unfinished -= 1;
        (self.finish)(place, tally);
    }
}

/// Plays every seed. `finish` gets each one's place and its end, in any order.
#[inline(always)]
pub(super) fn play<S: Simd, const N: usize>(simd: S, job: &Job<'_, N>, finish: &mut dyn FnMut(usize, Tally)) {
    let (&Job { settings, layout, pick, seeds }, zero) = (job, Vector::splat(simd, 0));
    let Edges { rows, has_below, has_right, row_halves } = layout.edges;
    let edges = Edges {
        rows,
        has_below: Mask::splat_all(simd, has_below),
        has_right: Mask::splat_all(simd, has_right),
        row_halves: Mask::splat_all(simd, row_halves),
    };
    let tops = !(edges.has_below[0] << 1);
    let (dice, mut boards) =
        (Dice::new(simd, settings.types), Boards { planes: Planes([Mask([zero; N]); 4]), generators: zero });
    let mut dealer = Dealer { job, dice, waiting: boards, next: 0, unfinished: seeds.len(), finish };
    // No lane has a game yet, so each is due one.
    let vacant = Seat { place: usize::MAX, tally: Tally::new(settings, 1), depth: 0 };
    let (mut seats, mut due) = ([vacant; MOST_LANES], u32::MAX >> (32 - S::u64s::LEN));
    // Two lanes deal faster than one board does, but play a one-word board slower: each waits on its generator.
    let only_deals = S::u64s::LEN == 2 && N == 1;
    let mut resting = zero;
    while dealer.unfinished > 0 {
        while due != 0 {
            let lane = due.trailing_zeros() as usize;
            dealer.take(&boards, lane, seats[lane]);
            (seats[lane], resting.0[lane]) = (dealer.seat(simd, &mut boards, lane), u64::MAX);
            let is_due = (only_deals || seats[lane].tally.is_over(settings)) && dealer.unfinished > 0;
            due = due & (due - 1) | u32::from(is_due) << lane;
        }
        let (cells, across) = boards.planes.picked(&edges, pick);
        let first = cells & !cells.minus_one() & Mask([resting; N]);
        boards.planes.exchange(first & across, rows);
        boards.planes.exchange(first & !across, 1);
        let cleared = boards.collapse(boards.planes.runs(&edges, 3), tops, rows, &dice);
        let rested = std::mem::replace(&mut resting, boards.planes.runs(&edges, 3).all_if_empty().0[0]);
        for (lane, Seat { tally, depth, .. }) in seats.iter_mut().enumerate().take(S::u64s::LEN) {
            let (has_cleared, is_resting) = (cleared.0[lane] > 0, resting.0[lane] != 0);
            let has_moved = (rested.0[lane] != 0) & has_cleared;
            *depth = *depth * u16::from(rested.0[lane] == 0) + 1;
            tally.moves_used += u32::from(has_moved);
            tally.valid_moves += u32::from(has_moved);
            tally.max_chain = tally.max_chain.max(*depth * u16::from(has_cleared));
            tally.score_clear(settings, cleared.0[lane] as u32, *depth);
            let ends =
                std::hint::select_unpredictable(is_resting, tally.is_over(settings), *depth == settings.cascade_cap);
            due |= u32::from(ends | !has_cleared) << lane;
        }
    }
}
