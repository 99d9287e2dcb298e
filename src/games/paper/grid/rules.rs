//! A round on the grid. Cells are 1–9 in reading order.

use super::super::ask::{ANY_TOTAL, Offers, Span};
use super::super::desk::{Cue, Desk};
use super::super::op::{Op, Subject};
use super::super::table::{NEUTRAL, favoured};
use super::super::unit::{Kind, Unit};
use super::about::{BUILD, BUILDS, GUARD, GUARDS, HIRE, HIRES, MOVE, MOVES, SKIP, STAY};
use super::raids::{self, Raid};
use arrayvec::ArrayVec;

pub(super) const HOMES: [i32; 2] = [1, 9];

pub(super) fn distance(from: i32, to: i32) -> i32 {
    ((from - 1) / 3 - (to - 1) / 3).abs() + ((from - 1) % 3 - (to - 1) % 3).abs()
}

fn neighbours(cell: i32) -> impl Iterator<Item = i32> {
    (1..=9).filter(move |other| distance(cell, *other) == 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Raids {
    Strongest,
    Random,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveCost {
    Round,
    Permanent,
    Free,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Buildings {
    pub base: [i32; 3],
    pub outpost: [i32; 3],
    pub stat_cap: i32,
    pub stack: i32,
}

pub(super) struct Rules {
    pub points: i32,
    pub neutral_die: i32,
    pub hire_factor: i32,
    pub raids: Raids,
    pub move_cost: MoveCost,
    /// Set in `bases`.
    pub buildings: Option<Buildings>,
}

/// A `u8` is a turn: 0 for the hero that moves first, 1 for the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Step {
    #[default]
    SetUp,
    Allocate,
    PlanRaids,
    Raid,
    Raided,
    Move(u8),
    Fight(u8),
    Fought(u8),
    Hire(u8),
    /// With the id of the last building that has had its chance.
    Build(u8, i32),
    /// With the number of cells fought over.
    Combat(i32),
    Refill,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Record {
    pub raids: i32,
    pub pincers: i32,
    pub raid_damage: i32,
    pub leader_damage: i32,
    pub hires: i32,
    /// The clashes in which each seat had fewer units than its rival.
    pub outnumbered: [i32; 2],
}

#[derive(Clone, Debug, Default, Hash)]
pub(in super::super) struct Board {
    pub(super) step: Step,
    /// The raids still to be fought this round.
    pub(super) raids: ArrayVec<Raid, 9>,
    /// The seat that was ahead when they were planned.
    pub(super) ahead: Option<u8>,
    /// The seat that moves first.
    first: u8,
    moved: [bool; 2],
    /// Whether each hero has made a kill that lets it hire.
    killed: [bool; 2],
    heroes_met: bool,
    /// The last id given out before this round.
    veterans: i32,
    pub(super) record: Record,
}

impl Board {
    fn seat(&self, turn: u8) -> u8 {
        self.first ^ turn
    }
}

impl Rules {
    pub fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        board.step = match board.step {
            Step::SetUp => {
                self.set_up(desk);
                Step::Allocate
            }
            Step::Allocate => {
                desk.allocate_heroes(
                    self.points,
                    (0, self.buildings.map_or(self.points, |buildings| buildings.stat_cap)),
                    HOMES,
                )?;
                Step::PlanRaids
            }
            Step::PlanRaids => {
                (board.veterans, board.moved, board.killed, board.heroes_met) =
                    (desk.last_id, [false; 2], [false; 2], false);
                raids::plan(desk, board, self.raids);
                Step::Raid
            }
            Step::Raid if board.raids.is_empty() => {
                desk.check_defeat()?;
                let [a, b] = [desk.commander(0)?.mobility, desk.commander(1)?.mobility];
                board.first = favoured(a - b).unwrap_or(desk.priority);
                Step::Move(0)
            }
            Step::Raid => {
                raids::start(desk, board)?;
                Step::Raided
            }
            Step::Raided => {
                raids::close(desk, board);
                Step::Raid
            }
            Step::Move(2) if self.buildings.is_some() => Step::Hire(0),
            Step::Move(2) => Step::Fight(0),
            Step::Move(turn) => {
                self.march(desk, board, board.seat(turn))?;
                Step::Move(turn + 1)
            }
            Step::Fight(2) => {
                desk.check_defeat()?;
                Step::Hire(0)
            }
            Step::Fight(turn) => {
                if fight(desk, board, board.seat(turn))? {
                    Step::Fought(turn)
                } else {
                    Step::Fight(turn + 1)
                }
            }
            Step::Fought(turn) => {
                let seat = board.seat(turn);
                board.killed[usize::from(seat)] =
                    desk.clash.fighters.iter().any(|fighter| fighter.killed && fighter.unit.side != seat);
                Step::Fight(turn + 1)
            }
            Step::Hire(2) if self.buildings.is_some() => Step::Build(0, 0),
            Step::Hire(2) => Step::Refill,
            Step::Hire(turn) => {
                self.hire(desk, board, board.seat(turn))?;
                Step::Hire(turn + 1)
            }
            Step::Build(2, _) => Step::Combat(0),
            Step::Build(turn, after) => self.build(desk, board, turn, after)?,
            Step::Combat(done) => combat(desk, board, done)?,
            Step::Refill => {
                for seat in (0..2).filter(|seat| self.move_cost == MoveCost::Round && board.moved[usize::from(*seat)]) {
                    let id = desk.commander(seat)?.id;
                    desk.unit_mut(id).mobility += 1;
                }
                self.refill(desk, 1..=9);
                desk.end_round(desk.health())?;
                Step::PlanRaids
            }
        };
        Some(())
    }

    fn set_up(&self, desk: &mut Desk<'_>) {
        if let Some(Buildings { base, outpost, .. }) = self.buildings {
            for (seat, home) in (0..).zip(HOMES) {
                desk.create(seat, Kind::Base, home, base);
                neighbours(home).for_each(|cell| desk.create(seat, Kind::Mercenary, cell, outpost));
            }
        }
        self.refill(desk, 2..=8);
    }

    fn refill(&self, desk: &mut Desk<'_>, cells: std::ops::RangeInclusive<i32>) {
        for cell in cells {
            if desk.sides_at(cell) == 0 {
                let stats = [desk.roll(self.neutral_die), desk.roll(self.neutral_die), 0];
                desk.spawn_neutral(Subject::Cell, cell, stats);
            }
        }
    }

    fn march(&self, desk: &mut Desk<'_>, board: &mut Board, seat: u8) -> Option<()> {
        let (hero, cost) = (desk.commander(seat)?, i32::from(self.move_cost != MoveCost::Free));
        let cells = neighbours(hero.cell).filter(|_| hero.mobility >= cost);
        let op = desk.choose(seat, &MOVES, hero.id, Offers::subjects(&MOVE, cells).or(&STAY, true))?;
        if op.is(&MOVE) {
            *desk.unit_mut(hero.id) = Unit { cell: op.subject, mobility: hero.mobility - cost, ..hero };
            (board.moved[usize::from(seat)], desk.cue) = (true, Some(Cue::Moved));
        }
        Some(())
    }

    /// The attack and life that a unit can give up.
    fn means(&self, desk: &Desk<'_>, payer: &Unit) -> [Span; 2] {
        let most = self.buildings.map_or(i32::MAX, |buildings| buildings.stat_cap / self.hire_factor);
        [(1, most.min(payer.attack - 1)), (1, most.min((payer.hp - 1) / desk.settings.hp_per_life(payer.kind)))]
    }

    fn recruit(&self, desk: &mut Desk<'_>, board: &mut Board, payer: &Unit, cell: i32, op: Op) {
        if !op.is(&SKIP) {
            desk.improve(payer.id, -op.numbers[0], -op.numbers[1]);
            desk.create(payer.side, Kind::Mercenary, cell, op.numbers.map(|points| points * self.hire_factor));
            desk.introduce(|| Subject::Cell.numbered(cell));
            board.record.hires += 1;
        }
    }

    fn hire(&self, desk: &mut Desk<'_>, board: &mut Board, seat: u8) -> Option<()> {
        let hero = desk.commander(seat)?;
        let allowed = match self.buildings {
            Some(_) => desk.at(hero.cell).count() == 1,
            None => board.killed[usize::from(seat)] && desk.stacked(seat, hero.cell) == 0,
        };
        if allowed {
            let offers = Offers::numbers(&HIRE, &self.means(desk, &hero), ANY_TOTAL).or(&SKIP, true);
            let op = desk.choose(seat, &HIRES, hero.id, offers)?;
            self.recruit(desk, board, &hero, hero.cell, op);
        }
        Some(())
    }

    fn build(&self, desk: &mut Desk<'_>, board: &mut Board, turn: u8, after: i32) -> Option<Step> {
        let (seat, stack) = (board.seat(turn), self.buildings?.stack);
        let is_due =
            |unit: &&Unit| unit.side == seat && unit.kind != Kind::Hero && unit.id > after && unit.id <= board.veterans;
        let Some(&builder) = desk.units.iter().find(is_due) else { return Some(Step::Build(turn + 1, 0)) };
        let cells = neighbours(builder.cell).filter(|cell| desk.stacked(seat, *cell) < stack);
        let offers = Offers::default().and(&BUILD, cells, &self.means(desk, &builder), ANY_TOTAL).or(&SKIP, true);
        let op = desk.choose(seat, &BUILDS, builder.id, offers)?;
        self.recruit(desk, board, &builder, op.subject, op);
        Some(Step::Build(turn, builder.id))
    }
}

/// Starts a hero's duel with the rival group in its cell, or else the neutral. False if there is none.
fn fight(desk: &mut Desk<'_>, board: &mut Board, seat: u8) -> Option<bool> {
    let Some(hero) = desk.commander(seat) else { return Some(false) };
    let side = if desk.group(1 - seat, hero.cell).count() > 0 { 1 - seat } else { NEUTRAL };
    let fresh = desk.group(side, hero.cell).filter(|unit| !(board.heroes_met && unit.kind == Kind::Hero));
    let offers = Offers::subjects(&GUARD, fresh.map(|unit| unit.id));
    if offers.0.is_empty() {
        return Some(false);
    }
    let guard = desk.choose(1 - seat, &GUARDS, 0, offers)?.subject;
    board.heroes_met |= desk.unit(guard)?.kind == Kind::Hero;
    desk.start_clash(|unit| unit.id == hero.id || unit.id == guard);
    Some(true)
}

fn combat(desk: &mut Desk<'_>, board: &mut Board, done: i32) -> Option<Step> {
    let Some(done) = desk.contest_cell(done, 1, 9) else { return desk.check_defeat().map(|()| Step::Refill) };
    let [a, b] = [0, 1].map(|side| desk.group(side, desk.clash.cell()).count());
    if a != b && a * b > 0 {
        board.record.outnumbered[usize::from(b < a)] += 1;
    }
    Some(Step::Combat(done))
}
