//! The lane from A's base to B's.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::super::table::{Table, letter};
use super::super::view::{Layout, Look, Sheet, chip_pitch};
use super::Lane;
use super::rules::{BASES, Board};
use crate::scene::{Area, Ink, Node};
use crate::{Text, text};

const HEADING: f32 = 24.0;
const FOOTING: f32 = 32.0;

impl Board {
    /// The loot on a field, taken or not.
    fn loot_on(&self, field: usize) -> i32 {
        self.captured[field].map_or(self.loot[field], |capture| capture.1)
    }
}

impl Look for Lane {
    fn layout(&self, narrow: bool) -> Layout {
        Layout { height: HEADING + FOOTING + (2 * self.stack + 3) as f32 * chip_pitch(narrow), has_clashes: true }
    }

    fn place(cell: i32) -> Option<Text> {
        Some(match BASES.iter().position(|base| *base == cell).map(|seat| letter(seat as u8)) {
            Some(side) => text!("{side} 的基地", "{side}'s base"),
            None => text!("战场 {cell}", "Field {cell}"),
        })
    }

    fn paint(&self, sheet: &mut Sheet<'_>, board: &Board) {
        let cells = [0, 1, 2, 3, 4].map(|cell| sheet.column(cell, 5, 0.0, sheet.area.height));
        for (cell, area) in (0..).zip(cells) {
            let (owner, x) = ((0..2).find(|seat| BASES[usize::from(*seat)] == cell), area.x + area.width / 2.0);
            sheet.panel(area, owner.or(sheet.table.holder(cell)));
            sheet.caption(x, area.y + 14.0, area.width, Self::place(cell).unwrap_or_default());
            if let Some(loot @ 1..) = owner.is_none().then(|| board.loot_on(cell as usize - 1)) {
                let y = area.y + area.height - FOOTING / 2.0;
                let coin = Node::circle(x, y, 11.0).fill(Ink::Yellow);
                sheet.add(if board.next_capture(sheet.table.priority) == Some(cell) {
                    coin.stroke(Ink::Accent, 2.5)
                } else {
                    coin
                });
                sheet.strong(x, y, 12.5, Text::plain(loot), Ink::Black);
            }
        }
        for (cell, area) in (0..).zip(cells) {
            sheet.pile(cell, Area::new(area.x, area.y + HEADING, area.width, area.height - HEADING - FOOTING));
        }
    }

    fn resources(&self, _table: &Table, board: &Board, seat: u8) -> Text {
        let purse = board.purses[usize::from(seat)];
        let earnings = self.earnings(purse);
        text!("钱袋 {purse}（+{earnings}）", "purse {purse} (+{earnings})")
    }

    fn lines(&self, _table: &Table, board: &Board, _viewer: Option<u8>) -> Vec<Text> {
        let [first, second, third] = [0, 1, 2].map(|field| board.loot_on(field));
        vec![text!("战利品：{first}、{second}、{third}", "Loot: {first}, {second}, {third}")]
    }
}
