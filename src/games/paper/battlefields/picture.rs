//! Three fields between two hands.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::super::op::Subject;
use super::super::table::{Table, favoured, letter};
use super::super::view::{Layout, Look, Sheet, die, side_ink};
use super::cards::{Effect, cards};
use super::{Battlefields, Board};
use crate::scene::{Area, Ink, Node};
use crate::{Text, text};

const CARD: (f32, f32) = (42.0, 58.0);
const FIELD_TOP: f32 = 70.0;
const FIELD_HEIGHT: f32 = 250.0;

fn card_area(x: f32, y: f32) -> Area {
    Area::new(x - CARD.0 / 2.0, y - CARD.1 / 2.0, CARD.0, CARD.1)
}

/// A card with its face and what it counts for, or its back.
fn card(area: Area, seat: usize, face: Option<(i32, i32)>) -> Node {
    let (ink, (width, height)) = (side_ink(seat as u8), CARD);
    let body = Node::rect(0.0, 0.0, width, height, 6.0);
    let Some((card, value)) = face else {
        let mark =
            Node::label(width / 2.0, height / 2.0, 15.0, Text::plain(letter(seat as u8))).bold().fill(Ink::White);
        return Node::group(
            area.x,
            area.y,
            vec![body.fill(ink), Node::rect(4.0, 4.0, width - 8.0, height - 8.0, 3.0).stroke(Ink::White, 0.8), mark],
        );
    };
    let number = Node::label(width / 2.0, if value == card { 29.0 } else { 22.0 }, 24.0, Text::plain(card)).bold();
    let mut parts = vec![body.fill(Ink::Surface).stroke(ink, 2.0), number];
    if value != card {
        parts
            .push(Node::label(width / 2.0, 45.0, 13.0, Text::plain(format_args!("→{value}"))).bold().fill(Ink::Accent));
    }
    Node::group(area.x, area.y, parts).key(10 * seat as u32 + card as u32)
}

impl Battlefields {
    fn paint_field(&self, sheet: &mut Sheet<'_>, board: &Board, field: usize) {
        // Once the hands are empty, the fields move up to leave the ending its room.
        let top = if board.hands == [0; 2] { 0.0 } else { FIELD_TOP };
        let (area, margin, number) = (sheet.column(field, 3, top, FIELD_HEIGHT), self.margins(board)[field], field + 1);
        let (x, middle) = (area.x + area.width / 2.0, area.y + area.height / 2.0);
        sheet.panel(area, favoured(margin));
        sheet.caption(x, middle - 19.0, area.width, text!("战场 {number}", "Field {number}"));
        let Some(&effect) = board.effects.get(field) else {
            return sheet.strong(x, middle + 6.0, 22.0, Text::plain("?"), Ink::Muted);
        };
        sheet.add(Node::label(x, middle, 15.0, self.bonuses.name(effect)).bold().fit(area.width - 8.0));
        if let Effect::Lucky(face) = effect {
            sheet.add(die(x, middle + 21.0, face, 6));
        }
        for (seat, way) in [(0, 1.0), (1, -1.0)] {
            let here = board.played[seat].iter().enumerate().filter(|(nth, _)| board.field_of(seat, *nth) == field);
            let mut faces: Vec<_> = here.map(|(_, card)| Some((*card, self.bonuses.value(effect, *card)))).collect();
            if faces.is_empty() {
                sheet.vacancy(card_area(x, middle + 88.0 * way), Text::default());
                continue;
            }
            sheet.strong(
                x,
                middle + 45.0 * way,
                18.0,
                Text::plain(board.sums(&self.bonuses, seat)[field]),
                side_ink(seat as u8),
            );
            if board.last[seat] == number as i32 && board.hands[seat] != 0 {
                faces.push(None);
            }
            for (nth, face) in faces.iter().enumerate() {
                let across = (nth as f32 - (faces.len() - 1) as f32 / 2.0) * (CARD.0 + 6.0);
                sheet.add(card(card_area(x + across, middle + 88.0 * way), seat, *face));
            }
        }
        sheet.offer(area, Subject::Field, number as i32);
    }
}

impl Look for Battlefields {
    const HAS_HANDS: bool = true;

    fn layout(&self, _narrow: bool) -> Layout {
        Layout { height: 2.0 * FIELD_TOP + FIELD_HEIGHT, has_clashes: false }
    }

    fn paint(&self, sheet: &mut Sheet<'_>, board: &Board) {
        (0..3).for_each(|field| self.paint_field(sheet, board, field));
        let area = sheet.area;
        for (seat, y) in [(0, area.y + area.height - 32.0), (1, area.y + 31.0)] {
            let hand = if board.last[seat] == 0 { board.hands[seat] } else { 0 };
            for (nth, number) in cards(hand).enumerate() {
                let place = card_area(
                    area.x + area.width / 2.0 + (nth as f32 - (hand.count_ones() - 1) as f32 / 2.0) * (CARD.0 + 14.0),
                    y,
                );
                let is_shown = sheet.viewer == Some(seat as u8);
                sheet.add(card(place, seat, is_shown.then_some((number, number))));
                if is_shown {
                    sheet.offer(
                        Area::new(place.x - 3.0, place.y - 3.0, CARD.0 + 6.0, CARD.1 + 6.0),
                        Subject::Card,
                        number,
                    );
                }
            }
        }
    }

    fn resources(&self, _table: &Table, board: &Board, seat: u8) -> Text {
        let (total, stake) =
            (board.sums(&self.bonuses, seat.into()).iter().sum::<i32>(), board.stakes[usize::from(seat)]);
        if self.betting {
            text!("总点 {total}，已投 {stake}", "total {total}, stake {stake}")
        } else {
            text!("总点 {total}", "total {total}")
        }
    }

    fn lines(&self, _table: &Table, board: &Board, viewer: Option<u8>) -> Vec<Text> {
        let listed = |cards: Vec<i32>| Text::list(&cards.iter().map(Text::plain).collect::<Vec<_>>());
        let mut lines = Vec::new();
        for (field, effect) in board.effects.iter().enumerate() {
            let (number, a, b) = (field + 1, board.sums(&self.bonuses, 0)[field], board.sums(&self.bonuses, 1)[field]);
            lines.push(text!(
                "战场 {number}（{effect}）：{a}–{b}",
                "Field {number} ({effect}): {a}–{b}",
                effect = self.bonuses.name(*effect)
            ));
        }
        for seat in 0..2 {
            let (side, played) = (letter(seat as u8), listed(board.played[seat].to_vec()));
            let hand =
                if viewer == Some(seat as u8) { listed(cards(board.hands[seat]).collect()) } else { Text::plain("?") };
            lines.push(text!(
                "{side} 已出 [{played}]，手牌 [{hand}]",
                "{side} has played [{played}] and holds [{hand}]",
                played = played,
                hand = hand
            ));
        }
        lines
    }
}
