//! What one depth of a chain does: runs, the blasts that they set off, and the specials that they leave.

use super::cells::{Cells, SIDE, STEPS, line_starts, lines};
use super::field::{Field, ends};
use crate::games::match3::board::Swap;
use crate::games::match3::cell::{Cell, Power};
use crate::games::match3::spec::Settings;
use std::cmp::Reverse;

/// What a blast covers. A number is how many cells it reaches to each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sweep {
    Rows(u8),
    Columns(u8),
    Square(u8),
    Colour(u8),
}

/// The specials, best first.
pub(super) const MADE: [Power; 4] = [Power::Rainbow, Power::Bomb, Power::Row, Power::Column];

pub(super) struct Clear {
    pub tiles: Cells,
    /// The crates that lose a layer.
    pub cracked: Cells,
    /// Where each of `MADE` appears.
    pub made: [Cells; 4],
}

impl Field {
    /// What clears now, if anything. `swapped` is the swap just made, at the first depth.
    /// `report` is told the place and the sweep of each blast.
    pub fn clear(
        &self,
        settings: &Settings,
        swapped: Option<Swap>,
        report: &mut impl FnMut(usize, Sweep),
    ) -> Option<Clear> {
        let pairs = self.pairs();
        let runs = lines(pairs, settings.min_run);
        let (matched, mut fired) = (runs[0] | runs[1], Cells::EMPTY);
        let mut blast = |bit, sweep| {
            report(bit, sweep);
            self.area(bit, sweep)
        };
        let mut hit = matched;
        if let Some(swap) = swapped
            && let Some(area) = self.combination(swap, &mut blast)
        {
            (hit, fired) = (hit | area, self.rainbows() & Cells::of(ends(swap).into_iter()));
            hit = hit | fired;
        }
        if !hit.any() {
            return None;
        }
        while let Some(bit) = (hit & self.specials() & !fired).pop_first() {
            let sweep = Cell::from(self.tile(bit)).power().and_then(own_sweep);
            hit = hit | blast(bit, sweep.unwrap_or_else(|| Sweep::Colour(self.commonest_colour(settings.types))));
            fired = fired | Cells::one(bit);
        }
        let long = line_starts(pairs, settings.min_run + 1);
        let is_plain = !(long[0] | long[1] | runs[0] & runs[1]).any();
        Some(Clear {
            tiles: hit & self.tiles,
            cracked: (hit | matched.beside()) & self.crates[0],
            made: if is_plain { [Cells::EMPTY; 4] } else { specials_left(settings, pairs, runs, swapped) },
        })
    }

    fn area(&self, bit: usize, sweep: Sweep) -> Cells {
        let around =
            |centre: usize, reach: u8| centre.saturating_sub(reach.into())..SIDE.min(centre + usize::from(reach) + 1);
        let rows = |reach| Cells::rows(around(bit / SIDE, reach));
        let columns = |reach| Cells::columns(around(bit % SIDE, reach));
        match sweep {
            Sweep::Rows(reach) => rows(reach),
            Sweep::Columns(reach) => columns(reach),
            Sweep::Square(reach) => rows(reach) & columns(reach),
            Sweep::Colour(colour) => self.of_colour(colour),
        }
    }

    fn commonest_colour(&self, types: u8) -> u8 {
        (0..types).min_by_key(|colour| Reverse(self.of_colour(*colour).count())).unwrap_or(0)
    }

    /// The area that a swap of two specials, or of a rainbow and any tile, sweeps.
    fn combination(&self, swap: Swap, blast: &mut impl FnMut(usize, Sweep) -> Cells) -> Option<Cells> {
        let ([mut a, mut b], specials) = (ends(swap), self.specials());
        if self.rainbows().has(b) {
            (a, b) = (b, a);
        }
        if !specials.has(a) {
            return None;
        }
        let partner = Cell::from(self.tile(b));
        let sweeps: &[Sweep] = match (Cell::from(self.tile(a)).power()?, partner.power()?) {
            (Power::Rainbow, Power::Rainbow) => &[Sweep::Square(SIDE as u8)],
            (Power::Rainbow, power) => {
                let mut area = blast(a, Sweep::Colour(partner.colour()?));
                if let Some(sweep) = own_sweep(power) {
                    (area & !specials).bits().for_each(|bit| area = area | blast(bit, sweep));
                }
                return Some(area);
            }
            (_, Power::Plain) => return None,
            (Power::Bomb, Power::Bomb) => &[Sweep::Square(2)],
            (Power::Bomb, _) | (_, Power::Bomb) => &[Sweep::Rows(1), Sweep::Columns(1)],
            _ => &[Sweep::Rows(0), Sweep::Columns(0)],
        };
        Some(sweeps.iter().fold(Cells::EMPTY, |area, sweep| area | blast(a, *sweep) | blast(b, *sweep)))
    }
}

/// What a rocket or a bomb does alone.
fn own_sweep(power: Power) -> Option<Sweep> {
    match power {
        Power::Row => Some(Sweep::Rows(0)),
        Power::Column => Some(Sweep::Columns(0)),
        Power::Bomb => Some(Sweep::Square(1)),
        Power::Plain | Power::Rainbow => None,
    }
}

/// Runs that share a cell are one shape, and a shape leaves its best special.
#[inline(never)]
fn specials_left(settings: &Settings, pairs: [Cells; 2], runs: [Cells; 2], swapped: Option<Swap>) -> [Cells; 4] {
    let (allowed, mut made) = (settings.level.specials, [Cells::EMPTY; 4]);
    let (long, crossings) = (lines(pairs, settings.min_run + 1), runs[0] & runs[1]);
    let mut notable = long[0] | long[1] | crossings;
    while let Some(seed) = notable.pop_first() {
        let shape = shape_around(seed, [pairs[0] & runs[0], pairs[1] & runs[1]]);
        notable = notable & !shape;
        let longer = lines(pairs, settings.min_run + 2);
        let earned = [
            (longer[0] | longer[1]).only_if(allowed.colour),
            crossings.only_if(allowed.bomb),
            long[0].only_if(allowed.line),
            long[1].only_if(allowed.line),
        ];
        if let Some(kind) = earned.iter().position(|cells| (*cells & shape).any()) {
            let moved = Cells::of(swapped.into_iter().flat_map(ends)) & shape;
            let place = [moved, crossings & shape].into_iter().find(|cells| cells.any()).unwrap_or(shape);
            made[kind] = made[kind] | Cells::one(place.lowest());
        }
    }
    made
}

/// `joins` marks each cell that is in one run with the next, across and down.
fn shape_around(bit: usize, joins: [Cells; 2]) -> Cells {
    let mut shape = Cells::one(bit);
    loop {
        let along = |way: usize| (shape & joins[way]) << STEPS[way] | shape >> STEPS[way] & joins[way];
        let new = (along(0) | along(1)) & !shape;
        if !new.any() {
            return shape;
        }
        shape = shape | new;
    }
}
