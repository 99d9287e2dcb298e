//! Where the table lies on the board. On a phone it stands upright, with Red at the bottom.

use crate::games::chaos::arena::geometry::{Angle, Vector};
use crate::games::chaos::arena::physics::{PIXEL, Physics};
use crate::scene::{Area, Point};

/// The height of the scores above the table.
const HEADER: f32 = 44.0;
pub(super) const RAIL: f32 = 7.0;

pub(super) struct Camera {
    pub width: f32,
    pub height: f32,
    /// The cloth, inside the rails.
    pub table: Area,
    /// Scene units in a pixel of the spec.
    pub scale: f32,
    pub upright: bool,
}

impl Camera {
    pub fn new(physics: &Physics, upright: bool) -> Self {
        let [long, short] = [physics.corner.x, physics.corner.y].map(|half| 2.0 * half as f32 / PIXEL as f32);
        let (width, across, down) = if upright { (340.0, short, long) } else { (580.0, long, short) };
        let scale = ((width - 2.0 * RAIL) / across).min(520.0 / down);
        let table = Area::new((width - across * scale) / 2.0, HEADER + RAIL, across * scale, down * scale);
        Self { width, height: (table.y + table.height + RAIL).ceil(), table, scale, upright }
    }

    pub fn length(&self, units: i64) -> f32 {
        units as f32 / PIXEL as f32 * self.scale
    }

    pub fn point(&self, at: Vector) -> Point {
        let (x, y) = if self.upright { (at.y, -at.x) } else { (at.x, at.y) };
        let Area { x: left, y: top, width, height } = self.table;
        Point::new(left + width / 2.0 + self.length(x), top + height / 2.0 + self.length(y))
    }
}

/// The direction on the table of a movement on the board.
pub(super) fn direction(from: Point, to: Point, upright: bool) -> Angle {
    let [x, y] = [to.x - from.x, to.y - from.y].map(|part| (part * 1024.0) as i32).map(i64::from);
    Angle::of(if upright { Vector::new(-y, x) } else { Vector::new(x, y) }).coarse()
}
