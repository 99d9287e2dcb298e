//! The fighters, face to face.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::super::view::{Layout, Look, Sheet};
use super::{Duel, Step};

const PITCH: f32 = 98.0;

impl Look for Duel {
    fn layout(&self, _narrow: bool) -> Layout {
        Layout { height: PITCH * self.team as f32 - 6.0, has_clashes: true }
    }

    fn paint(&self, sheet: &mut Sheet<'_>, _step: &Step) {
        for place in 0..2 * self.team {
            let area = sheet.column(place / self.team, 2, PITCH * (place % self.team) as f32, PITCH - 6.0);
            match sheet.table.unit(place as i32 + 1) {
                Some(unit) => sheet.card(unit, area),
                None => sheet.empty_card(area),
            }
        }
    }
}
