//! The resource auction: bid this round's strength for gambles, then duel with what is left.

mod about;
mod lot;
mod minimal;
mod picture;
#[cfg(test)]
mod tests;

use super::ask::{ANY_TOTAL, Offers};
use super::clash::AIM;
use super::desk::{ALLOC, Cue, Desk};
use super::metrics::metrics;
use super::op::{Op, Verb};
use super::settings::{Policy, Settings, read_points};
use super::table::{Table, Unit};
use super::tactics::Moment;
use super::{Paper, Prototype};
use crate::kernel::json::object;
use crate::{Fields, Info, Metric, Result, text};
use about::{BID, BIDS, BOOST, PASS, PAY, PAYS, STAKE};
use arrayvec::ArrayVec;
use lot::{Card, Lot};
use serde_json::Value;

const ATTACK: usize = 0;
const LIFE: usize = 1;
const MOBILITY: usize = 2;

pub(super) struct Auction {
    points: i32,
    lots: usize,
    refills_each_lot: bool,
    no_life_gain: bool,
    no_temp_life: bool,
    balanced: bool,
    minimal: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Step {
    #[default]
    Allocate,
    StartRound,
    NextLot,
    /// Whose turn it is, and whether the other seat has passed without a bid.
    Bid(u8, bool),
    Pay(u8),
    Resolve(u8),
    Roll,
    Boost,
    EndRound,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Board {
    step: Step,
    /// Each seat's temporary attack, life and mobility.
    temporary: [[i32; 3]; 2],
    /// This round's lots so far. The others are not drawn until they are revealed.
    lots: ArrayVec<Lot, 4>,
    /// The minimal model's rolls.
    rolls: [i32; 2],
    /// Stakes made, and the points staked, by a seat that was ahead and by one that was behind.
    stakes: [(i32, i32); 2],
}

fn hero(table: &Table, seat: u8) -> Unit {
    table.leader(seat).expect("both heroes live until the game ends")
}

impl Auction {
    fn refill(&self, desk: &Desk<'_>, board: &mut Board) {
        let scale = desk.settings.hero_hp;
        for unit in &desk.units {
            let life = if self.no_temp_life { 0 } else { (unit.hp + scale - 1) / scale };
            let held = &mut board.temporary[usize::from(unit.side)];
            *held = [held[ATTACK] + unit.attack, held[LIFE] + life, held[MOBILITY] + unit.mobility];
        }
    }

    fn next_lot(&self, desk: &mut Desk<'_>, board: &mut Board) -> Step {
        if board.lots.len() == self.lots {
            desk.start_duel(&board.temporary);
            return Step::EndRound;
        }
        if self.refills_each_lot && !board.lots.is_empty() {
            self.refill(desk, board);
        }
        let in_deck = |card: &Card| !(self.no_temp_life && card.stat == LIFE as u8 && !card.permanent);
        let can_gain =
            |card: &Card| !((self.no_life_gain || self.no_temp_life) && card.stat == LIFE as u8 && card.permanent);
        let cost = Card::draw(desk, &|card| in_deck(card) && board.lots.iter().all(|lot| lot.cost != *card));
        let gain =
            Card::draw(desk, &|card| in_deck(card) && can_gain(card) && board.lots.iter().all(|lot| lot.gain != *card));
        desk.note("lot", || {
            text!("拍品：{cost} → {gain}", "Lot: {cost} → {gain}", cost = cost.name(), gain = gain.name())
        });
        let opener = (desk.priority + board.lots.len() as u8) % 2;
        board.lots.push(Lot::new(cost, gain));
        Step::Bid(opener, false)
    }

    fn bid(desk: &mut Desk<'_>, board: &mut Board, seat: u8, rival_passed: bool) -> Option<Step> {
        let (lot, funds) = (board.lots.last_mut()?, board.temporary[usize::from(seat)].iter().sum());
        let op =
            desk.choose(seat, &BIDS, 0, Offers::numbers(&BID, &[(lot.price + 1, funds)], ANY_TOTAL).or(&PASS, true))?;
        Some(match lot.bidder {
            _ if op.is(&BID) => {
                (lot.price, lot.bidder) = (op.amount(), Some(seat));
                Step::Bid(1 - seat, false)
            }
            Some(winner) => Step::Pay(winner),
            None if rival_passed => Step::NextLot,
            None => Step::Bid(1 - seat, true),
        })
    }
}

impl Desk<'_> {
    /// Starts the heroes' duel on their temporary points.
    fn start_duel(&mut self, temporary: &[[i32; 3]; 2]) {
        let scale = self.settings.hero_hp;
        self.start_clash(&|_| true);
        for fighter in &mut self.clash.fighters {
            let [attack, life, mobility] = temporary[usize::from(fighter.unit.side)];
            (fighter.unit.attack, fighter.shield, fighter.unit.mobility) = (attack, life * scale, mobility);
        }
        if self.clash.fighters[0].unit.mobility > self.clash.fighters[1].unit.mobility {
            self.clash.fighters.reverse();
        }
    }
}

impl Prototype for Auction {
    const INFO: &'static Info = about::INFO;
    const VERBS: &'static [&'static Verb] = &[&ALLOC, &BID, &PASS, &PAY, &STAKE, &AIM, &BOOST];
    const METRICS: &'static [Metric<Paper<Self>>] = metrics![
        "stakesAhead", "领先时押注的次数", "Stakes made when ahead" => |_, state| state.board.stakes[0].0.into();
        "stakedAhead", "领先时押下的点数", "Points staked when ahead" => |_, state| state.board.stakes[0].1.into();
        "stakesBehind", "落后时押注的次数", "Stakes made when behind" => |_, state| state.board.stakes[1].0.into();
        "stakedBehind", "落后时押下的点数", "Points staked when behind" => |_, state| state.board.stakes[1].1.into();
    ];
    type Board = Board;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        let minimal = fields.flag(
            "rules.minimal",
            false,
            text!(
                "最简模型：没有拍卖，每回合按机动掷骰",
                "The minimal model: no auction, and a die of mobility each round"
            ),
        );
        let points = read_points(fields, 15);
        let minimal_points = fields.int(
            "rules.minimalPoints",
            9,
            3..=30,
            text!("最简模型里分配的点数", "Points to divide in the minimal model"),
        );
        let rules = Self {
            minimal,
            points: if minimal { minimal_points } else { points },
            lots: fields.int("rules.lots", 3_u8, 0..=4, text!("每回合的拍品数", "Lots in each round")).into(),
            refills_each_lot: fields.choice(
                "rules.refill",
                &[("round", false), ("lot", true)],
                text!(
                    "临时点数每回合补一次，还是每件拍品补一次",
                    "Whether temporary points arrive once a round or with every lot"
                ),
            ),
            no_life_gain: fields.flag(
                "rules.noLifeGain",
                false,
                text!("去掉“获得永久生命”的牌", "Remove the card that gains permanent life"),
            ),
            no_temp_life: fields.flag(
                "rules.noTempLife",
                false,
                text!("再去掉临时生命和它的两张牌", "Remove temporary life and both its cards as well"),
            ),
            balanced: fields.flag(
                "rules.balanced",
                false,
                text!("每项属性与点数的三分之一相差不超过 1", "Keep each stat within 1 of a third of the points"),
            ),
        };
        let settings = Settings::read(fields, Policy::Random).with_rounds(fields, 30, false, 10).with_dodging(fields);
        Ok((rules, Settings { hero_hp: if minimal { 1 } else { settings.hero_hp }, ..settings }))
    }

    fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        board.step = match board.step {
            Step::Allocate => {
                let third = self.points / 3;
                desk.allocate_heroes(
                    self.points,
                    if self.balanced { (third - 1, third + 1) } else { (0, self.points) },
                    [0, 0],
                )?;
                Step::StartRound
            }
            Step::StartRound if self.minimal => Step::Roll,
            Step::StartRound => {
                (board.temporary, board.lots) = Default::default();
                self.refill(desk, board);
                Step::NextLot
            }
            Step::NextLot => self.next_lot(desk, board),
            Step::Bid(seat, rival_passed) => Self::bid(desk, board, seat, rival_passed)?,
            Step::Pay(seat) => {
                let (price, held) = (board.lots.last()?.price, &mut board.temporary[usize::from(seat)]);
                let op = desk.choose(
                    seat,
                    &PAYS,
                    0,
                    Offers::numbers(&PAY, &held.map(|points| (0, points)), (price, price)),
                )?;
                (0..3).for_each(|stat| held[stat] -= op.numbers[stat]);
                Step::Resolve(seat)
            }
            Step::Resolve(seat) => {
                lot::resolve(desk, board, seat)?;
                desk.cue = Some(Cue::Revealed);
                Step::NextLot
            }
            Step::Roll => {
                minimal::roll(desk, board);
                Step::Boost
            }
            Step::Boost => {
                minimal::exchange(desk, board)?;
                Step::EndRound
            }
            Step::EndRound => {
                desk.check_defeat()?;
                desk.end_round(desk.health())?;
                Step::StartRound
            }
        };
        Some(())
    }

    fn rate(&self, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
        let held = board.temporary[usize::from(moment.seat)];
        match board.lots.last() {
            _ if op.is(&ALLOC) => moment.likeness(op, [3, 5, 3]),
            _ if op.is(&BOOST) => minimal::rate(moment, board, op.amount()),
            Some(lot) if op.is(&BID) => {
                if op.amount() <= lot.worth(moment, &held) {
                    100 - op.amount()
                } else {
                    -1
                }
            }
            // Keep the stat that the lot needs, and otherwise draw on the largest.
            Some(lot) if op.is(&PAY) => {
                let left = |stat: usize| held[stat] - op.numbers[stat];
                let needed = if lot.cost.permanent { 0 } else { 8 * left(lot.cost.stat.into()) };
                needed - (0..3).map(|stat| left(stat) * left(stat)).sum::<i32>()
            }
            Some(lot) if op.is(&STAKE) => -(op.amount() - if lot.cost.permanent { 1 } else { 3 }).abs(),
            _ => 0,
        }
    }

    fn assets(&self, table: &Table, _board: &Board) -> i32 {
        40 * table.balance(|unit| unit.attack + unit.mobility)
    }

    fn facts(&self, board: &Board) -> Value {
        object([
            ("temporary", board.temporary.iter().map(|held| Value::from(&held[..])).collect()),
            ("lots", board.lots.iter().map(Lot::json).collect()),
            ("rolls", board.rolls[..].into()),
        ])
    }
}
