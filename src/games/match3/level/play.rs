//! A level in play: the move, the fall and pity. A copy is all that search needs.

use super::cells::{Cells, SIDE};
use super::clear::{Clear, MADE, Sweep};
use super::field::{Field, Swaps};
use super::{Opening, PityMode};
use crate::games::match3::State;
use crate::games::match3::board::Swap;
use crate::games::match3::cell::{Cell, Power, tile_byte};
use crate::games::match3::ledger::Ledger;
use crate::games::match3::rules::Tally;
use crate::games::match3::spec::{PITY_FILLS, Settings};

#[derive(Clone, Copy)]
pub(crate) struct Play<'a> {
    pub(super) settings: &'a Settings,
    pub(super) field: Field,
    pub(super) tally: Tally,
    pub(super) ledger: Ledger,
}

/// A point in a move at which it can be watched.
pub(super) enum Moment<'a> {
    Swapped,
    Blast(usize, Sweep),
    /// The board is still as it was.
    Clearing(&'a Clear),
    Fallen {
        depth: u16,
        points: i64,
    },
}

impl<'a> Play<'a> {
    /// The board as dealt, before pity has looked at it.
    pub fn open(settings: &'a Settings, opening: &Opening, seed: u32) -> Self {
        let mut play =
            Self { settings, field: opening.field, tally: Tally::new(settings, seed), ledger: Ledger::default() };
        play.deal(opening.dealt);
        play.field.tiles.bits().for_each(|bit| play.ledger.enter(play.field.tile(bit)));
        play
    }

    pub fn resume(settings: &'a Settings, state: &State) -> Self {
        let field = Field::load(settings, state.cells.iter().copied().map(Cell::from));
        Self { settings, field, tally: state.tally, ledger: state.ledger }
    }

    /// The position, without the per-move lists.
    pub fn state(&self) -> State {
        State { cells: self.field.cells(self.settings), ledger: self.ledger, ..State::new(Vec::new(), self.tally) }
    }

    pub fn legal(&self) -> impl Iterator<Item = Swap> + use<> {
        self.swaps()
    }

    pub(super) fn swaps(&self) -> Swaps {
        self.field.swaps(self.settings.min_run)
    }

    pub fn has_runs(&self) -> bool {
        self.field.runs(self.settings.min_run).any()
    }

    pub(super) fn won(&self) -> bool {
        let goals = &self.settings.level.goals;
        self.tally.score >= self.settings.target
            && !(goals.crates && self.field.crates[0].any())
            && !(goals.jelly && self.field.jelly.any())
            && (0..).zip(goals.colours).all(|(colour, wanted)| self.ledger.cleared(colour) >= wanted.into())
    }

    pub(super) fn is_over(&self) -> bool {
        self.tally.moves_used >= self.settings.move_count || self.won()
    }

    /// Plays a legal swap and its whole chain.
    pub(super) fn play(&mut self, swap: Swap, watch: &mut impl FnMut(&Self, Moment<'_>)) {
        self.field.exchange(swap);
        self.tally.moves_used += 1;
        self.tally.valid_moves += 1;
        watch(self, Moment::Swapped);
        for depth in 1..=self.settings.cascade_cap {
            let report = &mut |bit, sweep| watch(self, Moment::Blast(bit, sweep));
            let Some(clear) = self.field.clear(self.settings, (depth == 1).then_some(swap), report) else { break };
            watch(self, Moment::Clearing(&clear));
            let points = self.tally.score_clear(self.settings, clear.tiles.count(), depth);
            self.tally.max_chain = self.tally.max_chain.max(depth);
            let gaps = self.remove(&clear);
            let unfilled = self.field.drop_into(gaps);
            self.refill(unfilled);
            watch(self, Moment::Fallen { depth, points });
        }
    }

    /// Carries out a clear, and returns the gaps that it leaves.
    fn remove(&mut self, clear: &Clear) -> Cells {
        clear.tiles.bits().for_each(|bit| self.ledger.clear(self.field.tile(bit)));
        self.field.jelly = self.field.jelly & !clear.tiles;
        let mut gaps = clear.tiles | self.field.crack(clear.cracked);
        for (mut places, power) in clear.made.into_iter().zip(MADE) {
            gaps = gaps & !places;
            while let Some(bit) = places.pop_first() {
                let colour = Cell::from(self.field.tile(bit)).colour().filter(|_| power != Power::Rainbow);
                let special = tile_byte(colour.unwrap_or(0), power);
                self.field.put(bit, special);
                self.ledger.enter(special);
                self.tally.specials_made += 1;
            }
        }
        gaps
    }

    fn refill(&mut self, unfilled: Cells) {
        let (level, before) = (&self.settings.level, self.ledger);
        let redraws = if self.settings.pity && level.pity_mode == PityMode::Bias { PITY_FILLS } else { 0 };
        for redrawn in 0.. {
            for col in 0..usize::from(self.settings.cols) {
                let mut gaps = unfilled & Cells::columns(col..col + 1);
                while let Some(bit) = gaps.pop_last() {
                    let colour = self.tally.colours.draw();
                    self.field.put(bit, colour);
                    self.ledger.enter(colour);
                }
            }
            if redrawn == redraws || self.has_runs() || self.swaps().len() >= level.pity_threshold {
                break;
            }
            self.tally.pity_triggers += u32::from(redrawn == 0);
            self.ledger = before;
        }
    }

    /// Settles pity and deadlocks, and returns the legal swaps; `None` once the game is over.
    pub(super) fn settle(&mut self) -> Option<Swaps> {
        let (settings, level) = (self.settings, &self.settings.level);
        let wanted = if level.pity_mode == PityMode::Bias { 1 } else { level.pity_threshold };
        while !self.is_over() {
            let mut swaps = self.swaps();
            if settings.pity && swaps.len() < wanted {
                self.take_pity(wanted);
                swaps = self.swaps();
            }
            if swaps.len() > 0 {
                return Some(swaps);
            }
            // Without pity the board stays as it is, so every remaining move goes the same way.
            let moves = if settings.pity { 1 } else { settings.move_count - self.tally.moves_used };
            self.tally.moves_used += moves;
            self.tally.deadlock_moves += moves;
        }
        None
    }

    fn take_pity(&mut self, wanted: u32) {
        self.tally.pity_triggers += 1;
        let (plain, shuffles) =
            (self.field.tiles & !self.field.specials(), self.settings.level.pity_mode == PityMode::Shuffle);
        let before = self.field;
        for _ in 0..PITY_FILLS {
            if shuffles {
                self.shuffle(plain)
            } else {
                self.deal(plain)
            }
            if !self.has_runs() && self.swaps().len() >= wanted {
                break;
            }
        }
        // A shuffle writes nothing in the books, so they check that it kept every tile.
        if !shuffles {
            self.ledger.replace(&before.cells(self.settings), &self.field.cells(self.settings));
        }
    }

    fn deal(&mut self, places: Cells) {
        let (colours, every_colour) = (&mut self.tally.colours, (1 << self.settings.types) - 1);
        recolour(&mut self.field, places, |banned| {
            loop {
                let colour = colours.draw();
                if banned >> colour & 1 == 0 || banned == every_colour {
                    return colour;
                }
            }
        });
    }

    fn shuffle(&mut self, places: Cells) {
        let mut bag: Vec<u8> = places.bits().map(|bit| self.field.tile(bit)).collect();
        let colours = &mut self.tally.colours;
        recolour(&mut self.field, places, |banned| {
            let drawn = colours.below(bag.len() as u32) as usize;
            let fits = (drawn..bag.len()).chain(0..drawn).find(|place| banned >> bag[*place] & 1 == 0);
            bag.remove(fits.unwrap_or(drawn))
        });
    }
}

/// Gives each of `places` in turn the colour that `choose` picks. It is given, a bit each, the
/// colours that would make three in a line with tiles already decided.
fn recolour(field: &mut Field, places: Cells, mut choose: impl FnMut(u32) -> u8) {
    const MARGIN: usize = 2;
    let mut known = [[0_u32; SIDE + 2 * MARGIN]; SIDE + 2 * MARGIN];
    let place_of = |bit: usize| (bit / SIDE + MARGIN, bit % SIDE + MARGIN);
    for bit in (field.tiles & !places).bits() {
        let (row, col) = place_of(bit);
        known[row][col] = Cell::from(field.tile(bit)).colour().map_or(0, |colour| 1 << colour);
    }
    for bit in places.bits() {
        let (row, col) = place_of(bit);
        let pairs = |far: u32, near: u32, next: u32, beyond: u32| far & near | near & next | next & beyond;
        let across = pairs(known[row][col - 2], known[row][col - 1], known[row][col + 1], known[row][col + 2]);
        let down = pairs(known[row - 2][col], known[row - 1][col], known[row + 1][col], known[row + 2][col]);
        let colour = choose(across | down);
        known[row][col] = 1 << colour;
        field.put(bit, tile_byte(colour, Cell::from(field.tile(bit)).power().unwrap_or(Power::Plain)));
    }
}
