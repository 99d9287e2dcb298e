//! The heroes with their temporary points, over this round's lots.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::super::op::STATS;
use super::super::table::{Table, letter};
use super::super::view::{Layout, Look, Sheet, die, side_ink};
use super::lot::{Card, Lot};
use super::{Auction, Board, Step, minimal};
use crate::scene::{Area, Ink, Node};
use crate::{Text, text};

const HERO: f32 = 92.0;
const TEMPORARY: f32 = 78.0;
const LOT: f32 = 142.0;

/// Permanent cards are solid and temporary ones dashed.
fn paint_card(sheet: &mut Sheet<'_>, area: Area, card: Card, sign: &str) {
    let body = area.node(5.0).fill(Ink::Surface);
    sheet.add(if card.permanent { body.stroke(Ink::Text, 1.4) } else { body.stroke(Ink::Muted, 1.0).dashed() });
    let name = match (sheet.narrow, card.permanent, &STATS[usize::from(card.stat)]) {
        (false, ..) => card.name(),
        (true, true, stat) => text!("永久{stat}", "perm. {stat}", stat = stat),
        (true, false, stat) => text!("临时{stat}", "temp. {stat}", stat = stat),
    };
    let words = text!("{sign} {name}", "{sign} {name}", name = name);
    sheet.add(Node::label(area.x + area.width / 2.0, area.y + area.height / 2.0, 12.5, words).fit(area.width - 8.0));
}

fn standing_of(lot: &Lot, is_open: bool) -> Text {
    let price = lot.price;
    match (lot.bidder.map(letter), lot.gained) {
        (Some(_), Some(0)) if lot.roll == 0 => text!("作废", "Fizzled"),
        (Some(side), Some(gained)) => text!("{side} 得 {gained}", "{side} got {gained}"),
        (Some(side), None) => text!("{side} 出价 {price}", "{side} bids {price}"),
        (None, _) if is_open => text!("尚无出价", "No bid yet"),
        (None, _) => text!("流拍", "Unsold"),
    }
}

fn paint_lot(sheet: &mut Sheet<'_>, area: Area, lot: &Lot, is_open: bool) {
    sheet.panel(area, lot.bidder);
    if is_open {
        sheet.add(area.node(8.0).stroke(Ink::Accent, 1.6));
    }
    for (down, card, sign) in [(7.0, lot.cost, "−"), (36.0, lot.gain, "+")] {
        paint_card(sheet, Area::new(area.x + 4.0, area.y + down, area.width - 8.0, 24.0), card, sign);
    }
    sheet.wrapped(area, 75.0, &lot.terms(), Ink::Muted);
    let (y, room) = (area.y + LOT - 18.0, area.width - if lot.roll > 0 { 28.0 } else { 0.0 });
    sheet.add(Node::label(area.x + room / 2.0, y, 13.0, standing_of(lot, is_open)).bold().fit(room - 2.0));
    if lot.roll > 0 {
        sheet.add(die(area.x + area.width - 16.0, y, lot.roll, 10));
    }
}

impl Auction {
    fn paint_roll(sheet: &mut Sheet<'_>, board: &Board, area: Area, seat: u8) {
        let Some(hero) = sheet.table.commander(seat) else { return };
        let (points, [boost, shield, _]) = (minimal::points(board.rolls, seat), board.temporary[usize::from(seat)]);
        let x = area.x + area.width / 2.0;
        sheet.add(die(x, area.y + 26.0, board.rolls[usize::from(seat)], if hero.mobility == 6 { 6 } else { 0 }));
        let words = match board.step {
            Step::Boost => text!("有 {points} 点可分", "{points} to split"),
            _ => text!("加攻 {boost}，护盾 {shield}", "boost {boost}, shield {shield}"),
        };
        sheet.strong(x, area.y + 58.0, 13.0, words, Ink::Text);
    }
}

impl Look for Auction {
    fn layout(&self, _narrow: bool) -> Layout {
        let lots = if self.minimal || self.lots == 0 { 0.0 } else { LOT + 8.0 };
        Layout { height: HERO + 4.0 + TEMPORARY + lots, has_clashes: !self.minimal }
    }

    fn paint(&self, sheet: &mut Sheet<'_>, board: &Board) {
        for seat in 0..2 {
            let (card, tray) =
                (sheet.column(seat.into(), 2, 0.0, HERO), sheet.column(seat.into(), 2, HERO + 4.0, TEMPORARY));
            match sheet.table.commander(seat) {
                Some(hero) => sheet.card(&hero, card),
                None => sheet.empty_card(card),
            }
            sheet.panel(tray, None);
            if self.minimal {
                Self::paint_roll(sheet, board, tray, seat);
                continue;
            }
            sheet.caption(
                tray.x + tray.width / 2.0,
                tray.y + 12.0,
                tray.width,
                text!("本回合的临时点数", "Temporary points"),
            );
            for (stat, name) in STATS.iter().enumerate() {
                sheet.gauge(
                    tray,
                    30.0 + 17.0 * stat as f32,
                    name.clone(),
                    board.temporary[usize::from(seat)][stat],
                    side_ink(seat),
                );
            }
        }
        for nth in (0..self.lots).filter(|_| !self.minimal) {
            let (area, number) = (sheet.column(nth, self.lots, HERO + TEMPORARY + 12.0, LOT), nth + 1);
            match board.lots.get(nth) {
                Some(lot) => paint_lot(sheet, area, lot, number == board.lots.len() && board.step != Step::EndRound),
                None => sheet.vacancy(area, text!("拍品 {number}", "Lot {number}")),
            }
        }
    }

    fn lines(&self, _table: &Table, board: &Board, _viewer: Option<u8>) -> Vec<Text> {
        let held = |seat: u8| {
            let (side, [attack, life, mobility], points) =
                (letter(seat), board.temporary[usize::from(seat)], minimal::points(board.rolls, seat));
            if self.minimal {
                text!("{side} 有 {points} 点可分", "{side} has {points} to split")
            } else {
                text!(
                    "{side} 的临时点数：攻击 {attack}，生命 {life}，机动 {mobility}",
                    "{side}'s temporary points: attack {attack}, life {life}, mobility {mobility}"
                )
            }
        };
        let lot = |(nth, lot): (usize, &Lot)| {
            text!(
                "{cost} → {gain}（{terms}）：{standing}",
                "{cost} → {gain} ({terms}): {standing}",
                cost = lot.cost.name(),
                gain = lot.gain.name(),
                terms = lot.terms(),
                standing = standing_of(lot, nth + 1 == board.lots.len() && board.step != Step::EndRound)
            )
        };
        (0..2).map(held).chain(board.lots.iter().enumerate().map(lot)).collect()
    }
}
