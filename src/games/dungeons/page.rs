//! What the three pages share: cells as places in a scene, controls for walking, and readouts.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::grid::{Grid, Way};
use crate::scene::{Action, Area, Control, Host, Point, Screen};
use crate::{Text, text};

/// Where a grid lies in a scene.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub grid: Grid,
    /// The top left corner of cell 0, which may be outside the scene.
    pub origin: Point,
    pub side: f32,
}

impl Frame {
    pub fn corner(&self, x: u32, y: u32) -> Point {
        Point::new(self.origin.x + x as f32 * self.side, self.origin.y + y as f32 * self.side)
    }

    pub fn centre(&self, cell: u32) -> Point {
        let [x, y] = self.grid.place(cell);
        let corner = self.corner(x, y);
        Point::new(corner.x + self.side / 2.0, corner.y + self.side / 2.0)
    }

    pub fn area(&self, cell: u32) -> Area {
        Area::around(self.centre(cell), self.side / 2.0)
    }

    /// The cell nearest to a point.
    pub fn cell_at(&self, point: Point) -> u32 {
        let index = |offset: f32, count: u32| ((offset / self.side) as u32).min(count - 1);
        self.grid
            .cell(index(point.x - self.origin.x, self.grid.width), index(point.y - self.origin.y, self.grid.height))
    }
}

/// Binds arrows and WASD, and returns a button for each way. `marked` is the one to stand out.
/// A quick run of taps counts in full only where a step too many does no harm, which is what `calm` says.
pub(super) fn walk_controls(screen: &mut Screen, marked: Option<Way>, playing: bool, calm: bool) -> Vec<Control> {
    let ways = [
        (Way::Left, "ArrowLeft", "a", text!("← 左", "← Left")),
        (Way::Up, "ArrowUp", "w", text!("↑ 上", "↑ Up")),
        (Way::Down, "ArrowDown", "s", text!("↓ 下", "↓ Down")),
        (Way::Right, "ArrowRight", "d", text!("→ 右", "→ Right")),
    ];
    let mut buttons = Vec::new();
    for (way, arrow, letter, label) in ways {
        if playing {
            screen.on_key(arrow, Action::op(way));
            screen.on_key(letter, Action::op(way));
        }
        let button = Control::button(label, Action::op(way)).primary(marked == Some(way));
        buttons.push(button.enabled(playing).repeats(calm));
    }
    buttons
}

/// Answers a checkbox for the flag at `path`, by starting a new game with that rule changed.
pub(super) fn switch_rule(path: &str, on: &str, host: &mut Host<'_>) {
    host.load(vec![(path.to_owned(), (on == "true").into())], Vec::new());
}

/// Labelled whole numbers.
pub(super) fn figures<const N: usize>(pairs: [(Text, u32); N]) -> Vec<(Text, Text)> {
    pairs.into_iter().map(|(label, value)| (label, Text::plain(value))).collect()
}
