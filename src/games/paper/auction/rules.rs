//! A round: refill, auction each lot, then duel.

use super::super::ask::{ANY_TOTAL, Offers};
use super::super::desk::{Cue, Desk};
use super::super::table::letter;
use super::about::{BID, BIDS, PASS, PAY, PAYS};
use super::lot::{self, Card, Lot};
use super::{ATTACK, Auction, Board, LIFE, MOBILITY, Step, minimal};
use crate::text;

impl Auction {
    pub(super) fn advance(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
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
            let number = board.lots.len() + 1;
            text!(
                "拍品 {number}：用{cost}赌{gain}",
                "Lot {number}: {cost} wagered for {gain}",
                cost = cost.name(),
                gain = gain.name()
            )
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
            Some(winner) => {
                let (side, price) = (letter(winner), lot.price);
                desk.note("lot", || text!("{side} 以 {price} 点拍得", "{side} wins the lot for {price}"));
                Step::Pay(winner)
            }
            None if rival_passed => {
                desk.note("lot", || text!("无人出价，流拍", "Nobody bids, so the lot is unsold"));
                Step::NextLot
            }
            None => Step::Bid(1 - seat, true),
        })
    }
}

impl Desk<'_> {
    /// Starts the heroes' duel on their temporary points.
    fn start_duel(&mut self, temporary: &[[i32; 3]; 2]) {
        let scale = self.settings.hero_hp;
        self.start_clash(|_| true);
        for fighter in &mut self.clash.fighters {
            let [attack, life, mobility] = temporary[usize::from(fighter.unit.side)];
            (fighter.unit.attack, fighter.shield, fighter.unit.mobility) = (attack, life * scale, mobility);
        }
        if self.clash.fighters[0].unit.mobility > self.clash.fighters[1].unit.mobility {
            self.clash.fighters.reverse();
        }
    }
}
