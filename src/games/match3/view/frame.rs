//! Where a board's cells lie in the scene.

use crate::games::match3::spec::Settings;
use crate::scene::{Area, Point};

pub(super) const WIDTH: f32 = 480.0;
const HEADER: f32 = 58.0;
const PADDING: f32 = 10.0;

pub(super) struct Frame {
    pub side: f32,
    pub grid: Area,
    pub cols: usize,
}

impl Frame {
    pub fn new(rows: usize, cols: usize) -> Self {
        let side = ((WIDTH - 2.0 * PADDING) / rows.max(cols) as f32).min(96.0);
        let (width, height) = (side * cols as f32, side * rows as f32);
        Self { side, grid: Area::new((WIDTH - width) / 2.0, HEADER + PADDING, width, height), cols }
    }

    pub fn of(settings: &Settings) -> Self {
        Self::new(settings.rows.into(), settings.cols.into())
    }

    /// The dark ground behind the cells.
    pub fn panel(&self) -> Area {
        Area::new(0.0, HEADER, WIDTH, self.grid.height + 2.0 * PADDING)
    }

    /// A strip of the scene's width, under the panel.
    pub fn below(&self, height: f32) -> Area {
        Area::new(0.0, (HEADER + self.panel().height + 8.0).ceil(), WIDTH, height)
    }

    /// A cell's centre, from the grid's corner.
    pub fn local(&self, cell: usize) -> Point {
        Point::new(((cell % self.cols) as f32 + 0.5) * self.side, ((cell / self.cols) as f32 + 0.5) * self.side)
    }

    /// The cell at a point of the scene.
    pub fn cell_at(&self, point: Point) -> Option<usize> {
        let (row, col) = ((point.y - self.grid.y) / self.side, (point.x - self.grid.x) / self.side);
        self.grid.contains(point).then(|| row as usize * self.cols + (col as usize).min(self.cols - 1))
    }

    /// The box around one cell or two neighbours, in the scene.
    pub fn area(&self, [a, b]: [u16; 2], inset: f32) -> Area {
        let (first, last, reach) =
            (self.local(a.min(b).into()), self.local(a.max(b).into()), self.side * (0.5 - inset));
        Area::new(
            self.grid.x + first.x - reach,
            self.grid.y + first.y - reach,
            last.x - first.x + 2.0 * reach,
            last.y - first.y + 2.0 * reach,
        )
    }
}
