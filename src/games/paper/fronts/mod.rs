//! Three staged battlefields: hold fields to raise your allowance, under effects not yet known.

mod about;
mod picture;
#[cfg(test)]
mod tests;

use super::ask::Offers;
use super::clash::{AIM, DODGE, TARGET};
use super::desk::{ALLOC, Cue, Desk};
use super::metrics::metrics;
use super::op::{Op, Verb};
use super::settings::{Policy, Settings, read_points};
use super::table::{Ending, Kind, NEUTRAL, Table, WHOLE, letter};
use super::tactics::Moment;
use super::{Paper, Prototype};
use crate::kernel::json::object;
use crate::{Fields, Info, Metric, Result, Rng, Text, text};
use about::{GO, HOME, NOSEND, ORDERS, SEND, SENDS, STAY};
use serde_json::Value;

/// The fields are cells 1–3.
const HOMES: [i32; 2] = [0, 4];
const STAT_CAP: i32 = 9;

pub(super) struct Fronts {
    points: i32,
    allowance: i32,
    reward_die: i32,
    trial: i32,
    aid: i32,
    bonus: i32,
    goal: i32,
    staged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Effect {
    #[default]
    Trial,
    Aid,
    Drain,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
enum Step {
    #[default]
    Deal,
    Allocate,
    Refresh,
    Orders,
    /// With the number of fields fought over.
    Combat(i32),
    Reward,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Board {
    step: Step,
    rewards: [i32; 3],
    effects: [Effect; 3],
    /// How many of the effects are public, from field 1 on.
    shown: u8,
    /// The faces that each field last rolled for a neutral.
    dice: [[i32; 3]; 3],
    allowances: [i32; 2],
    /// The clashes that both players were in.
    contested: i32,
}

impl Board {
    /// Shuffles the effects that are not public, whatever order they were in.
    fn shuffle_hidden(&mut self, rng: &mut Rng) {
        let (shown, hidden) = self.effects.split_at_mut(self.shown.into());
        let unseen = [Effect::Trial, Effect::Aid, Effect::Drain].into_iter().filter(|effect| !shown.contains(effect));
        hidden.iter_mut().zip(unseen).for_each(|(slot, effect)| *slot = effect);
        rng.shuffle(hidden);
    }
}

impl Fronts {
    /// The last field that is open.
    fn open(&self, table: &Table) -> i32 {
        if self.staged { table.round.min(3) } else { 3 }
    }

    fn name(&self, effect: Effect) -> Text {
        let Self { trial, aid, bonus, .. } = self;
        match effect {
            Effect::Trial => {
                text!("试炼：多于 {trial} 点，攻击 +{bonus}", "Trial: over {trial} points, +{bonus} attack")
            }
            Effect::Aid => text!("援助：少于 {aid} 点，攻击 +{bonus}", "Aid: under {aid} points, +{bonus} attack"),
            Effect::Drain => text!("消耗：野怪攻击 +{bonus}", "Drain: the neutral has +{bonus} attack"),
        }
    }

    fn refresh(&self, desk: &mut Desk<'_>, board: &mut Board) {
        for field in 1..=self.open(desk) {
            if desk.group(NEUTRAL, field).count() == 0 {
                let faces = [(); 3].map(|()| desk.roll(6));
                board.dice[field as usize - 1] = faces;
                if let [attack, life @ (1..), mobility] = faces.map(|face| face - 1) {
                    desk.spawn_neutral(field, [attack, life + board.rewards[field as usize - 1], mobility]);
                }
            }
        }
    }

    fn orders(&self, desk: &mut Desk<'_>, board: &Board, seat: u8) -> Option<[Op; 2]> {
        let (hero, fields) = (desk.leader(seat)?, 1..=self.open(desk));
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
            }
            if !order.is(&STAY) {
                let id = desk.leader(seat)?.id;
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
        while i32::from(board.shown) < self.open(desk) {
            board.shown += 1;
            let (field, effect) = (board.shown, board.effects[usize::from(board.shown) - 1]);
            desk.note("field", || {
                text!("战场 {field} 是{effect}", "Field {field} is {effect}", effect = self.name(effect))
            });
        }
        let [a, b] = board.allowances;
        if a.max(b) >= self.goal {
            desk.finish((a - b).signum(), Ending::Points)
        } else {
            desk.end_round(board.allowances)
        }
    }

    /// The points that stand against a seat on a field.
    fn opposition(table: &Table, seat: u8, field: i32) -> i32 {
        table.at(field).filter(|unit| unit.side != seat).map(|unit| unit.points).sum()
    }
}

impl Prototype for Fronts {
    const INFO: &'static Info = about::INFO;
    const VERBS: &'static [&'static Verb] = &[&ALLOC, &SEND, &NOSEND, &GO, &HOME, &STAY, &TARGET, &AIM, &DODGE];
    const METRICS: &'static [Metric<Paper<Self>>] = metrics![
        "clashes", "交锋次数", "Clashes" => |_, state| state.table.tally.clashes.into();
        "contested", "双方都在场的交锋", "Clashes with both players" => |_, state| state.board.contested.into();
        "damage", "总伤害", "Damage" => |_, state| state.table.tally.dealt();
        "heroDamage", "英雄造成的伤害", "Damage by heroes" => |_, state| state.table.tally.damage[Kind::Hero as usize];
        "neutralDamage", "野怪造成的伤害", "Damage by neutrals" => |_, state| state.table.tally.damage[Kind::Neutral as usize];
    ];
    type Board = Board;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        let rules = Self {
            points: read_points(fields, 15),
            allowance: fields.int(
                "state.allowance",
                6,
                0..=27,
                text!("开局时每回合的自由点数", "Free points a round at the start"),
            ),
            reward_die: fields.int(
                "rules.rewardDie",
                3,
                1..=20,
                text!("战场的奖励掷几面骰", "The die for a field's reward"),
            ),
            trial: fields.int(
                "rules.trial",
                15,
                0..=60,
                text!("试炼：点数多于此数才有加成", "Trial favours a force of more points than this"),
            ),
            aid: fields.int(
                "rules.aid",
                8,
                0..=60,
                text!("援助：点数少于此数才有加成", "Aid favours a force of fewer points than this"),
            ),
            bonus: fields.int("rules.bonus", 2, 0..=10, text!("战场效果给的攻击", "The attack that an effect gives")),
            goal: fields.int("params.goal", 30, 1..=200, text!("额度到此数时结束", "The allowance that ends the game")),
            staged: fields.flag("rules.staged", false, text!("每回合只新开一个战场", "Open one field a round")),
        };
        Ok((
            rules,
            Settings::read(fields, Policy::Timid)
                .with_rounds(fields, 20, true, 100)
                .with_dodging(fields)
                .with_troops(fields, 10),
        ))
    }

    fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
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

    fn rate(&self, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
        let (table, seat) = (moment.table, moment.seat);
        let Some(hero) = table.leader(seat) else { return moment.likeness(op, [6, 2, 3]) };
        let promise = |field: i32| {
            6 * board.rewards[field as usize - 1] - Self::opposition(table, seat, field)
                + moment.whim(3 + field as u64, 8)
        };
        let keeps_out = moment.policy == Policy::Timid || hero.hp < 120;
        if op.is(&SEND) {
            let spent = op.total();
            10_000 + 200 * spent + 20 * promise(op.subject) + moment.likeness(op, [5, 4, 1])
        } else if op.is(&GO) {
            if keeps_out { -1 } else { 100 + promise(op.subject) }
        } else if op.is(&HOME) {
            if keeps_out { 1 } else { -1 }
        } else {
            0
        }
    }

    fn standing(&self, _table: &Table, board: &Board) -> [i32; 2] {
        board.allowances
    }

    fn assets(&self, table: &Table, board: &Board) -> i32 {
        let ([a, b], health) = (board.allowances, table.health());
        let presence = |unit: &super::table::Unit| if HOMES.contains(&unit.cell) { 0 } else { 4 * unit.points.min(20) };
        (a - b) * WHOLE / self.goal + (health[0] - health[1]) / 4 + table.balance(presence)
    }

    fn forget(&self, board: &mut Board, _seat: u8, rng: &mut Rng) {
        board.shuffle_hidden(rng);
    }

    fn facts(&self, board: &Board) -> Value {
        let id = |effect: &Effect| ["trial", "aid", "drain"][*effect as usize];
        object([
            ("rewards", board.rewards[..].into()),
            ("effects", board.effects[..board.shown.into()].iter().map(id).collect()),
            ("allowances", board.allowances[..].into()),
        ])
    }
}
