//! A round in the lane. Cell 0 is A's base, 1–3 are the fields and 4 is B's base.

use super::super::ask::Offers;
use super::super::desk::{Cue, Desk};
use super::super::op::Subject;
use super::super::table::{Table, letter, sign};
use super::super::unit::{Kind, Unit};
use super::Lane;
use super::about::{
    ALLOC, BACK, BANK, BOOST, BUILDS, CAPTOR, CAPTORS, DIVIDES, FORWARD, HIRE, HIRES, HOLD, NOHIRE, SAILS,
};
use crate::text;
use arrayvec::ArrayVec;

pub(super) const BASES: [i32; 2] = [0, 4];
const STAT_CAP: i32 = 9;
const NEUTRAL_DIE: i32 = 6;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) enum Step {
    #[default]
    SetUp,
    Allocate,
    Loot,
    Hire,
    Sail,
    March,
    /// With the number of cells fought over.
    Combat(i32),
    Close,
}

#[derive(Clone, Debug, Default, Hash)]
pub(in super::super) struct Board {
    pub(super) step: Step,
    pub(super) purses: [i32; 2],
    /// What lies on each field.
    pub(super) loot: [i32; 3],
    /// The seat and the loot of each field's capture, until it is divided.
    pub(super) captured: [Option<(u8, i32)>; 3],
    pub(super) spent: [i32; 2],
    pub(super) hires: i32,
    pub(super) advances: i32,
}

fn is_engaged(table: &Table, unit: &Unit) -> bool {
    table.sides_at(unit.cell).count_ones() > 1
}

impl Lane {
    pub(super) fn advance(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        board.step = match board.step {
            Step::SetUp => {
                board.purses = self.purses;
                self.spawn(desk, board);
                Step::Allocate
            }
            Step::Allocate => {
                let points = self.points;
                let builds =
                    desk.both(&BUILDS, &|_, _| Offers::numbers(&ALLOC, &[(1, points); 2], (points, points)))?;
                (0..2).for_each(|seat| desk.create(seat as u8, Kind::Flagship, BASES[seat], builds[seat].numbers));
                Step::Loot
            }
            Step::Loot => match board.next_capture(desk.priority) {
                Some(field) => self.divide(desk, board, field).map(|()| Step::Loot)?,
                None => Step::Hire,
            },
            Step::Hire => self.hire(desk, board).map(|()| Step::Sail)?,
            Step::Sail => sail(desk, board).map(|()| Step::March)?,
            Step::March => {
                [desk.priority, 1 - desk.priority].into_iter().for_each(|seat| self.march(desk, seat));
                desk.cue = Some(Cue::Moved);
                Step::Combat(0)
            }
            Step::Combat(done) => desk.contest_cell(done, 0, 4).map_or(Step::Close, Step::Combat),
            Step::Close => {
                desk.check_defeat()?;
                capture(desk, board);
                self.spawn(desk, board);
                let [a, b] = board.purses.map(|purse| self.earnings(purse));
                board.purses = [board.purses[0] + a, board.purses[1] + b];
                desk.note("income", || text!("收入和利息：A +{a}，B +{b}", "Income and interest: A +{a}, B +{b}"));
                desk.end_round(desk.health())?;
                Step::Loot
            }
        };
        Some(())
    }

    /// Interest on a purse, and income.
    pub(super) fn earnings(&self, purse: i32) -> i32 {
        (purse / self.interest_step).min(self.interest_cap) + self.income
    }

    fn spawn(&self, desk: &mut Desk<'_>, board: &mut Board) {
        for (field, loot) in (1..).zip(&mut board.loot) {
            if desk.sides_at(field) == 0 {
                let stats = [desk.roll(NEUTRAL_DIE), desk.roll(NEUTRAL_DIE), 0];
                desk.spawn_neutral(Subject::Field, field, stats);
                *loot = desk.roll(self.loot_die);
            }
        }
    }

    fn divide(&self, desk: &mut Desk<'_>, board: &mut Board, field: i32) -> Option<()> {
        let (seat, loot) = board.captured[field as usize - 1]?;
        let captors = desk.group(seat, field).map(|unit| unit.id);
        let (question, offers) = if self.plus_one {
            (&CAPTORS, Offers::subjects(&CAPTOR, captors))
        } else {
            (&DIVIDES, Offers::default().and(&BOOST, captors, &[(0, loot); 2], (1, loot)).or(&BANK, true))
        };
        let op = desk.choose(seat, question, 0, offers)?;
        if op.is(&CAPTOR) {
            desk.improve(op.subject, 1, 1);
        } else if op.is(&BOOST) {
            desk.improve(op.subject, op.numbers[0], op.numbers[1]);
        }
        board.purses[usize::from(seat)] += loot - op.total();
        board.captured[field as usize - 1] = None;
        Some(())
    }

    fn hire(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        let hires = desk.both(&HIRES, &|table, seat| {
            let has_room = table.stacked(seat, BASES[usize::from(seat)]) < self.stack;
            let budget = (2, board.purses[usize::from(seat)]);
            Offers::default().and(&HIRE, has_room.then_some(0), &[(1, STAT_CAP); 2], budget).or(&NOHIRE, true)
        })?;
        for (seat, op) in hires.iter().enumerate().filter(|hire| hire.1.is(&HIRE)) {
            desk.create(seat as u8, Kind::Mercenary, BASES[seat], op.numbers);
            desk.introduce(|| text!("基地", "its base"));
            board.purses[seat] -= op.total();
            board.spent[seat] += op.total();
            board.hires += 1;
        }
        Some(())
    }

    /// Advances a seat's mercenaries, frontmost first.
    pub(super) fn march(&self, desk: &mut Desk<'_>, seat: u8) {
        for depth in (0..4).rev() {
            let cell = BASES[usize::from(seat)] + depth * sign(seat);
            let marchers: ArrayVec<Unit, 3> =
                desk.group(seat, cell).filter(|unit| unit.kind == Kind::Mercenary).copied().collect();
            for unit in marchers {
                if !is_engaged(desk, &unit) && desk.stacked(seat, cell + sign(seat)) < self.stack {
                    desk.unit_mut(unit.id).cell += sign(seat);
                    desk.note("march", || text!("{unit} 前进", "{unit} advances", unit = unit.title()));
                }
            }
        }
    }
}

impl Board {
    /// The field whose loot is divided next: those of the seat with priority come first.
    pub(super) fn next_capture(&self, priority: u8) -> Option<i32> {
        let pending = (1..).zip(self.captured).filter_map(|(field, capture)| Some((capture?.0 != priority, field)));
        pending.min().map(|first| first.1)
    }
}

fn sail(desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
    let orders = desk.both(&SAILS, &|table, seat| {
        let is_at = |end: u8| table.commander(seat).is_some_and(|flagship| flagship.cell == BASES[usize::from(end)]);
        Offers::default().or(&FORWARD, !is_at(1 - seat)).or(&HOLD, true).or(&BACK, !is_at(seat))
    })?;
    for seat in [desk.priority, 1 - desk.priority] {
        let (flagship, order, side) = (desk.commander(seat)?, orders[usize::from(seat)], letter(seat));
        if order.is(&FORWARD) && is_engaged(desk, &flagship) {
            desk.note("blocked", || {
                text!("旗舰 {side} 正在交战，无法前进", "Flagship {side} is engaged and cannot advance")
            });
        } else {
            let step = i32::from(order.is(&FORWARD)) - i32::from(order.is(&BACK));
            desk.unit_mut(flagship.id).cell += step * sign(seat);
            board.advances += step.max(0);
        }
    }
    Some(())
}

fn capture(desk: &mut Desk<'_>, board: &mut Board) {
    for field in 1..=3 {
        let place = field as usize - 1;
        if let (Some(seat), loot @ 1..) = (desk.holder(field), board.loot[place]) {
            (board.captured[place], board.loot[place]) = (Some((seat, loot)), 0);
            let side = letter(seat);
            desk.note("capture", || {
                text!("{side} 夺得战场 {field} 的 {loot} 点战利品", "{side} takes {loot} loot on field {field}")
            });
        }
    }
}
