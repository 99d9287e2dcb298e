//! The nine cells. In each, A's units stand on the left and B's on the right, under the neutral.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::super::op::Subject;
use super::super::table::{NEUTRAL, Table};
use super::super::view::{Layout, Look, Sheet, chip_pitch};
use super::Grid;
use super::raids::next_group;
use super::rules::{Board, Rules};
use crate::scene::{Area, Ink, Node, Point};
use crate::{Text, text};

const GAP: f32 = 6.0;

fn cell_height(rules: &Rules, narrow: bool) -> f32 {
    // A row for the neutral, one for a hero, and a stack.
    let rows = 2 + rules.buildings.map_or(1, |buildings| buildings.stack);
    rows as f32 * chip_pitch(narrow) + 6.0
}

fn paint(rules: &Rules, sheet: &mut Sheet<'_>, board: &Board) {
    let (table, height, pitch) = (sheet.table, cell_height(rules, sheet.narrow), chip_pitch(sheet.narrow));
    let cells: [Area; 9] =
        std::array::from_fn(|nth| sheet.column(nth % 3, 3, (nth / 3) as f32 * (height + GAP), height));
    for (cell, area) in (1..).zip(cells) {
        sheet.panel(area, table.holder(cell));
        sheet.caption(area.x + 10.0, area.y + 12.0, 20.0, Text::plain(cell));
    }
    (1..).zip(cells).for_each(|(cell, area)| sheet.offer(area, Subject::Cell, cell));
    for (cell, area) in (1..).zip(cells) {
        let is_shared = table.sides_at(cell) & 3 == 3;
        for side in 0..=NEUTRAL {
            let (half, alone) = (area.width / 2.0 - 3.0, (area.width - 38.0).min(112.0));
            let (x, width) = match side {
                0 if is_shared => (area.x + 2.0, half),
                1 if is_shared => (area.x + half + 4.0, half),
                _ => (area.x + (area.width - alone) / 2.0, alone),
            };
            for (row, unit) in (usize::from(side != NEUTRAL)..).zip(table.group(side, cell)) {
                sheet.chip(unit, Area::new(x, area.y + 4.0 + pitch * row as f32, width, pitch - 2.0));
            }
        }
    }
    for raid in board.raids.iter().filter(|raid| Some((raid.side, raid.cell)) == next_group(board)) {
        let Some(from) = table.unit(raid.neutral).map(|neutral| neutral.cell).filter(|from| *from != raid.cell) else {
            continue;
        };
        // A wedge on the border that the raider crosses.
        let [a, b] = [from, raid.cell].map(|cell| cells[cell as usize - 1]);
        let turn = match raid.cell - from {
            1 => 0.0,
            3 => 90.0,
            -1 => 180.0,
            _ => 270.0,
        };
        let wedge =
            Node::polygon(vec![Point::new(-6.0, -9.0), Point::new(8.0, 0.0), Point::new(-6.0, 9.0)]).fill(Ink::Green);
        sheet.add(
            wedge.stroke(Ink::Surface, 1.5).at((a.x + b.x + a.width) / 2.0, (a.y + b.y + height) / 2.0).turn(turn),
        );
    }
}

impl<const BASES: bool> Look for Grid<BASES> {
    fn layout(&self, narrow: bool) -> Layout {
        Layout { height: 3.0 * cell_height(&self.0, narrow) + 2.0 * GAP, has_clashes: true }
    }

    fn place(cell: i32) -> Option<Text> {
        Some(Subject::Cell.numbered(cell))
    }

    fn paint(&self, sheet: &mut Sheet<'_>, board: &Board) {
        paint(&self.0, sheet, board);
    }

    fn resources(&self, table: &Table, _board: &Board, seat: u8) -> Text {
        let health = (table.health()[usize::from(seat)] + 9) / 10;
        text!("血量 {health}%", "health {health}%")
    }
}
