//! A round: neutrals appear, both seats give orders, the fields are fought over and pay.

use super::super::ask::Offers;
use super::super::desk::{Cue, Desk};
use super::super::op::{Op, Subject};
use super::super::table::{NEUTRAL, Table, letter};
use super::super::unit::Kind;
use super::super::verdict::Ending;
use super::about::{GO, HOME, NOSEND, ORDERS, SEND, SENDS, STAY};
use super::{Board, Effect, Fronts, HOMES, Step};
use crate::{Rng, Text, text};

const STAT_CAP: i32 = 9;

impl Board {
    /// Shuffles the effects that are not public, whatever order they were in.
    pub(super) fn shuffle_hidden(&mut self, rng: &mut Rng) {
        let (shown, hidden) = self.effects.split_at_mut(self.shown.into());
        let unseen = [Effect::Trial, Effect::Aid, Effect::Drain].into_iter().filter(|effect| !shown.contains(effect));
        hidden.iter_mut().zip(unseen).for_each(|(slot, effect)| *slot = effect);
        rng.shuffle(hidden);
    }
}

impl Fronts {
    pub(super) fn advance(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        board.step = match board.step {
            Step::Deal => {
                (board.rewards, board.allowances) = ([(); 3].map(|()| desk.roll(self.reward_die)), [self.allowance; 2]);
                board.shuffle_hidden(&mut desk.dice);
                Step::Allocate
            }
            Step::Allocate => {
                desk.allocate_heroes(self.points, (0, self.points), HOMES)?;
                Step::Refresh
            }
            Step::Refresh => {
                self.refresh(desk, board);
                Step::Orders
            }
            Step::Orders => {
                self.deploy(desk, board)?;
                Step::Combat(0)
            }
            Step::Combat(done) => match desk.contest_cell(done, 1, 3) {
                Some(done) => {
                    self.apply_effect(desk, board, desk.clash.cell());
                    Step::Combat(done)
                }
                None => Step::Reward,
            },
            Step::Reward => {
                desk.check_defeat()?;
                self.reward(desk, board)?;
                Step::Refresh
            }
        };
        Some(())
    }

    /// The last field that is open.
    pub(super) fn last_open_field(&self, table: &Table) -> i32 {
        if self.staged { table.round.min(3) } else { 3 }
    }

    pub(super) fn effect_name(&self, effect: Effect) -> Text {
        let Self { trial, aid, bonus, .. } = self;
        match effect {
            Effect::Trial => {
                text!("试炼：多于 {trial} 点，攻击 +{bonus}", "Trial: over {trial} points, +{bonus} attack")
            }
            Effect::Aid => text!("援助：少于 {aid} 点，攻击 +{bonus}", "Aid: under {aid} points, +{bonus} attack"),
            Effect::Drain => text!("消耗：野怪攻击 +{bonus}", "Drain: neutrals +{bonus} attack"),
        }
    }

    fn refresh(&self, desk: &mut Desk<'_>, board: &mut Board) {
        for field in 1..=self.last_open_field(desk) {
            if desk.group(NEUTRAL, field).count() == 0 {
                let faces = [(); 3].map(|()| desk.roll(6));
                board.dice[field as usize - 1] = faces;
                if let [attack, life @ (1..), mobility] = faces.map(|face| face - 1) {
                    desk.spawn_neutral(
                        Subject::Field,
                        field,
                        [attack, life + board.rewards[field as usize - 1], mobility],
                    );
                }
            }
        }
    }

    fn orders(&self, desk: &mut Desk<'_>, board: &Board, seat: u8) -> Option<[Op; 2]> {
        let (hero, fields) = (desk.commander(seat)?, 1..=self.last_open_field(desk));
        let free = fields.clone().filter(|field| desk.stacked(seat, *field) == 0);
        let (stats, budget) = ([(1, STAT_CAP), (1, STAT_CAP), (0, STAT_CAP)], (2, board.allowances[usize::from(seat)]));
        let offers = Offers::default().and(&SEND, free, &stats, budget).or(&NOSEND, true);
        let send = desk.seal(seat, &SENDS, 0, offers)?;
        let offers = if HOMES.contains(&hero.cell) { Offers::subjects(&GO, fields) } else { Offers::plain(&HOME) };
        Some([send, desk.seal(seat, &ORDERS, hero.id, offers.or(&STAY, true))?])
    }

    fn deploy(&self, desk: &mut Desk<'_>, board: &Board) -> Option<()> {
        let orders = [self.orders(desk, board, 0)?, self.orders(desk, board, 1)?];
        desk.reveal();
        for (seat, [send, order]) in (0..).zip(orders) {
            if send.is(&SEND) {
                desk.create(seat, Kind::Mercenary, send.subject, send.numbers);
                desk.introduce(|| Subject::Field.numbered(send.subject));
            }
            if !order.is(&STAY) {
                let id = desk.commander(seat)?.id;
                desk.unit_mut(id).cell = if order.is(&GO) { order.subject } else { HOMES[usize::from(seat)] };
            }
        }
        desk.cue = Some(Cue::Moved);
        Some(())
    }

    /// Gives the field's bonus to the units in the clash that has just started there.
    fn apply_effect(&self, desk: &mut Desk<'_>, board: &mut Board, field: i32) {
        let points = [0, 1].map(|side| desk.group(side, field).map(|unit| unit.points).sum::<i32>());
        let favoured = match board.effects[field as usize - 1] {
            Effect::Trial => [points[0] > self.trial, points[1] > self.trial, false],
            Effect::Aid => [points[0] < self.aid, points[1] < self.aid, false],
            Effect::Drain => [false, false, true],
        };
        for fighter in desk.clash.fighters.iter_mut().filter(|fighter| favoured[usize::from(fighter.unit.side)]) {
            fighter.unit.attack += self.bonus;
        }
        board.contested += i32::from(points[0] * points[1] > 0);
    }

    fn reward(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        for (field, reward) in (1..).zip(board.rewards) {
            if let Some(seat) = desk.holder(field) {
                board.allowances[usize::from(seat)] += reward;
                let side = letter(seat);
                desk.note("reward", || {
                    text!("{side} 占据战场 {field}，额度 +{reward}", "{side} holds field {field}: allowance +{reward}")
                });
            }
        }
        while i32::from(board.shown) < self.last_open_field(desk) {
            board.shown += 1;
            let (field, effect) = (board.shown, board.effects[usize::from(board.shown) - 1]);
            desk.note("field", || {
                text!("战场 {field} 是{effect}", "Field {field} is {effect}", effect = self.effect_name(effect))
            });
        }
        let [a, b] = board.allowances;
        if a.max(b) >= self.goal {
            desk.finish((a - b).signum(), Ending::Count)
        } else {
            desk.end_round(board.allowances)
        }
    }
}
