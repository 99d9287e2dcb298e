//! What the rules work with while they run.
//!
//! A game's rules are a step function. A step that needs a choice calls [`Desk::choose`] or
//! [`Desk::seal`], which give `None` until a player has answered; the step then returns with `?`
//! and is run again after the answer. So a step asks first and changes things afterwards.

use super::ask::{Ask, Offers};
use super::op::{Op, STATS, Subject, Verb};
use super::settings::Settings;
use super::table::{NEUTRAL, Table, favoured, letter};
use super::unit::{Kind, Unit};
use super::verdict::{Ending, Verdict};
use crate::{Text, text};
use std::ops::{Deref, DerefMut};

pub(super) static ALLOC: Verb = Verb::new("alloc", "分配", "Allocate").with(STATS).rule(
    "点数必须全部用完，攻击和生命至少为 1，且不超过上限。",
    "Every point must be spent, with at least 1 attack and 1 life, and no stat past its limit.",
);
static ALLOCATE: Text =
    Text::new("把点数分给攻击、生命和机动。", "Divide your points between attack, life and mobility.");

/// What an animation frame dwells on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Moved,
    Revealed,
    Struck,
}

pub(super) type Journal<'a> = &'a dyn Fn(&'static str, &dyn Fn() -> Text);

pub(super) struct Desk<'a> {
    pub table: &'a mut Table,
    pub settings: &'a Settings,
    journal: Journal<'a>,
    /// The op that answers the open decision.
    answer: Option<Op>,
    /// How many of each seat's sealed choices this run of the step has read.
    read: [usize; 2],
    pub cue: Option<Cue>,
}

impl Deref for Desk<'_> {
    type Target = Table;

    fn deref(&self) -> &Table {
        self.table
    }
}

impl DerefMut for Desk<'_> {
    fn deref_mut(&mut self) -> &mut Table {
        self.table
    }
}

impl<'a> Desk<'a> {
    pub fn new(table: &'a mut Table, settings: &'a Settings, journal: Journal<'a>, answer: Option<Op>) -> Self {
        Self { table, settings, journal, answer, read: [0; 2], cue: None }
    }

    pub fn note(&self, event: &'static str, line: impl Fn() -> Text) {
        (self.journal)(event, &line);
    }

    fn announce(&self, event: &'static str, seat: u8, op: &Op) {
        let side = letter(seat);
        self.note(event, || text!("{side}：{op}", "{side}: {op}", op = self.describe(op)));
    }

    /// A public decision. One with a single legal op plays itself.
    pub fn choose(&mut self, seat: u8, question: &'static Text, unit: i32, offers: Offers) -> Option<Op> {
        if let Some(op) = offers.forced() {
            return Some(op);
        }
        let answer = self.answer.take();
        match &answer {
            Some(op) => self.announce("choice", seat, op),
            None => self.ask = Some(Ask { seat, question, unit, sealed: false, offers }),
        }
        answer
    }

    /// A seat's next sealed decision in this step. Call [`reveal`](Self::reveal) after the last.
    pub fn seal(&mut self, seat: u8, question: &'static Text, unit: i32, offers: Offers) -> Option<Op> {
        if let Some(op) = offers.forced() {
            return Some(op);
        }
        let read = &mut self.read[usize::from(seat)];
        let answer = self.table.sealed[usize::from(seat)].get(*read).copied();
        *read += 1;
        if answer.is_none() {
            self.ask = Some(Ask { seat, question, unit, sealed: true, offers });
        }
        answer
    }

    /// Ends a sealed step.
    pub fn reveal(&mut self) {
        for seat in 0..2 {
            self.sealed[usize::from(seat)].iter().for_each(|op| self.announce("reveal", seat, op));
            self.sealed[usize::from(seat)].clear();
        }
    }

    /// A whole sealed step of one decision a seat.
    pub fn both(&mut self, question: &'static Text, offers: &dyn Fn(&Table, u8) -> Offers) -> Option<[Op; 2]> {
        let ops = [self.seal(0, question, 0, offers(self, 0))?, self.seal(1, question, 0, offers(self, 1))?];
        self.reveal();
        Some(ops)
    }

    /// One sealed build of `points`, each stat within `least..=most`.
    pub fn allocate(&mut self, seat: u8, points: i32, (least, most): (i32, i32)) -> Option<[i32; 3]> {
        let spans = [(least.max(1), most), (least.max(1), most), (least, most)];
        Some(self.seal(seat, &ALLOCATE, 0, Offers::numbers(&ALLOC, &spans, (points, points)))?.numbers)
    }

    /// Both seats build a hero, which starts on their cell.
    pub fn allocate_heroes(&mut self, points: i32, limits: (i32, i32), cells: [i32; 2]) -> Option<()> {
        let builds = [self.allocate(0, points, limits)?, self.allocate(1, points, limits)?];
        self.reveal();
        for seat in 0..2 {
            self.create(seat as u8, Kind::Hero, cells[seat], builds[seat]);
        }
        self.cue = Some(Cue::Revealed);
        Some(())
    }

    pub fn create(&mut self, side: u8, kind: Kind, cell: i32, [attack, life, mobility]: [i32; 3]) {
        let (id, hp) = (self.last_id + 1, life * self.settings.hp_per_life(kind));
        self.last_id = id;
        self.tally.granted += i64::from(hp);
        self.units.push(Unit {
            id,
            side,
            kind,
            cell,
            attack,
            mobility,
            hp,
            full: hp,
            points: attack + life + mobility,
        });
    }

    /// Logs the unit last created, as its piece shows it.
    pub fn introduce(&self, place: impl Fn() -> Text) {
        let Some(unit) = self.units.last() else { return };
        self.note("spawn", || {
            let (side, name, place, stats) = (letter(unit.side), unit.title(), place(), unit.stats());
            let arrival = match unit.side {
                NEUTRAL => text!("{name} 出现在{place}", "{name} appears on {place}", name = name, place = place),
                _ => text!("{side} 的{name} 到达{place}", "{name} joins {side} on {place}", name = name, place = place),
            };
            text!("{arrival}：{stats}", "{arrival}: {stats}", arrival = arrival, stats = stats)
        });
    }

    /// `place` is what the game calls its cells.
    pub fn spawn_neutral(&mut self, place: Subject, cell: i32, stats: [i32; 3]) {
        self.create(NEUTRAL, Kind::Neutral, cell, stats);
        self.introduce(|| place.numbered(cell));
    }

    /// Gives a unit attack and life, or takes them as payment if they are negative.
    pub fn improve(&mut self, id: i32, attack: i32, life: i32) {
        let settings = self.settings;
        let unit = self.unit_mut(id);
        let hp = life * settings.hp_per_life(unit.kind);
        (unit.attack, unit.hp) = (unit.attack + attack, unit.hp + hp);
        unit.full = unit.full.max(unit.hp);
        self.tally.granted += i64::from(hp);
    }

    /// Takes HP from a unit, and removes it if none is left. True if that killed it.
    pub fn wound(&mut self, id: i32, damage: i32, by: Kind) -> bool {
        let Some(place) = self.units.iter().position(|unit| unit.id == id) else { return false };
        let lost = damage.min(self.units[place].hp);
        self.units[place].hp -= lost;
        self.tally.damage[by as usize] += i64::from(lost);
        if self.units[place].hp > 0 {
            return false;
        }
        let unit = self.units.remove(place);
        if unit.kind.is_vital() {
            self.fallen[usize::from(unit.side)] = Some(unit.kind);
        }
        true
    }

    /// Logs a death. It comes after every blow of the clash, the fallen unit's own included.
    pub fn mourn(&self, unit: &Unit) {
        self.note("fall", || text!("{unit} 阵亡", "{unit} falls", unit = unit.title()));
    }

    /// Ends the game, and with `?` the step, if a seat is beaten.
    pub fn check_defeat(&mut self) -> Option<()> {
        let beaten = [0, 1].map(|side| self.fallen[usize::from(side)].is_some() || self.side(side).next().is_none());
        if beaten == [false; 2] {
            return Some(());
        }
        if beaten == [true; 2] && self.settings.survivors_decide {
            return self.finish(self.balance(|unit| unit.hp).signum(), Ending::Survivors);
        }
        self.finish(i32::from(beaten[1]) - i32::from(beaten[0]), Ending::Defeat)
    }

    pub fn finish(&mut self, margin: i32, ending: Ending) -> Option<()> {
        self.verdict = Some(Verdict { margin, ending });
        None
    }

    /// Records who is ahead, then starts the next round or ends the game at the cap.
    pub fn end_round(&mut self, standing: [i32; 2]) -> Option<()> {
        let (round, margin) = (self.round, (standing[0] - standing[1]).signum());
        if let Some(seat) = favoured(margin) {
            self.tally.ahead[usize::from(seat)] |= 1 << round;
        }
        if round >= self.settings.cap {
            return self.finish(if self.settings.tiebreak { margin } else { 0 }, Ending::Cap);
        }
        let round = round + 1;
        (self.round, self.priority) = (round, 1 - self.priority);
        self.note("round", || text!("第 {round} 回合", "Round {round}"));
        Some(())
    }
}
