//! Three fields between the two homes.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::super::op::Subject;
use super::super::table::{Table, letter};
use super::super::view::{Layout, Look, Sheet, chip_pitch, die};
use super::{Board, Fronts, HOMES};
use crate::scene::{Area, Ink};
use crate::{Text, text};

const HOME: f32 = 35.0;
const HEADING: f32 = 78.0;

fn field_height(narrow: bool) -> f32 {
    HEADING + 5.0 * chip_pitch(narrow) + 6.0
}

fn home(seat: u8) -> Text {
    let side = letter(seat);
    text!("{side} 的家", "{side}'s home")
}

impl Fronts {
    fn effect_line(&self, board: &Board, field: usize) -> Text {
        if field < board.shown.into() {
            self.effect_name(board.effects[field])
        } else {
            text!("效果未知", "Effect unknown")
        }
    }
}

impl Look for Fronts {
    fn layout(&self, narrow: bool) -> Layout {
        Layout { height: field_height(narrow) + 2.0 * (HOME + 6.0), has_clashes: true }
    }

    fn place(cell: i32) -> Option<Text> {
        Some(match HOMES.iter().position(|home| *home == cell) {
            Some(seat) => home(seat as u8),
            None => Subject::Field.numbered(cell),
        })
    }

    fn paint(&self, sheet: &mut Sheet<'_>, board: &Board) {
        let (table, height) = (sheet.table, field_height(sheet.narrow));
        let homes = [height + HOME + 12.0, 0.0].map(|down| sheet.column(0, 1, down, HOME));
        let fields = [0, 1, 2].map(|field| sheet.column(field, 3, HOME + 6.0, height));
        for (seat, area) in (0..).zip(homes) {
            sheet.panel(area, Some(seat));
            sheet.caption(area.x + 42.0, area.y + HOME / 2.0, 80.0, home(seat));
        }
        for (field, area) in fields.into_iter().enumerate() {
            let (number, reward, x) = (field as i32 + 1, board.rewards[field], area.x + area.width / 2.0);
            if number > self.last_open_field(table) {
                sheet.vacancy(area, text!("第 {number} 回合开放（+{reward}）", "Round {number}: +{reward}"));
                continue;
            }
            sheet.panel(area, table.holder(number));
            sheet.strong(
                x,
                area.y + 15.0,
                13.5,
                text!("战场 {number} · +{reward}", "Field {number} · +{reward}"),
                Ink::Text,
            );
            sheet.wrapped(area, 33.0, &self.effect_line(board, field), Ink::Muted);
            for (across, face) in [-21.0, 0.0, 21.0].into_iter().zip(board.dice[field]).filter(|rolled| rolled.1 > 0) {
                sheet.add(die(x + across, area.y + HEADING - 9.0, face, 6));
            }
            sheet.offer(area, Subject::Field, number);
        }
        (0..2).for_each(|seat| sheet.pile(HOMES[seat], homes[seat]));
        for (cell, area) in (1..).zip(fields) {
            sheet.pile(cell, Area::new(area.x, area.y + HEADING + 2.0, area.width, height - HEADING - 4.0));
        }
    }

    fn resources(&self, _table: &Table, board: &Board, seat: u8) -> Text {
        let (allowance, goal) = (board.allowances[usize::from(seat)], self.goal);
        text!("额度 {allowance} / {goal}", "allowance {allowance}/{goal}")
    }

    fn lines(&self, _table: &Table, board: &Board, _viewer: Option<u8>) -> Vec<Text> {
        let line = |field: usize| {
            let (number, reward) = (field + 1, board.rewards[field]);
            text!(
                "战场 {number}：奖励 {reward}。{effect}",
                "Field {number}: reward {reward}. {effect}",
                effect = self.effect_line(board, field)
            )
        };
        (0..3).map(line).collect()
    }
}
