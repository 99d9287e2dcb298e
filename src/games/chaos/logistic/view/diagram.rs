//! The bifurcation diagram: its window, and the columns computed so far.

use crate::games::chaos::logistic::map::{Map, ONE};
use crate::scene::chart::decimal;
use crate::scene::{Area, Ink, Node, Point};
use serde::{Deserialize, Serialize};

const COLUMNS: usize = 512;
const ROWS: usize = 256;
/// Steps of the map between two looks at the page's input.
const STEPS_A_BATCH: usize = 600_000;
/// Each shade's ink goes on the cells with at least this many eighths of their column's mean density.
const SHADES: [(u32, f32); 4] = [(0, 0.2), (6, 0.2), (10, 0.3), (20, 0.75)];

/// A range of R or of x.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub fn size(self) -> f64 {
        self.high - self.low
    }

    pub fn at(self, share: f32) -> f64 {
        self.low + self.size() * f64::from(share).clamp(0.0, 1.0)
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The span of about this size and middle that lies within `0..=most`.
    pub fn around(middle: f64, size: f64, most: f64) -> Self {
        let size = size.clamp(1e-8, most);
        let low = (middle - size / 2.0).clamp(0.0, most - size);
        Self { low, high: low + size }
    }

    /// `value` with just enough places to tell one column from the next.
    pub fn write(self, value: f64) -> String {
        decimal(value, (1..12).find(|places| self.size() * 10_u64.pow(*places) as f64 >= 600.0).unwrap_or(12))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Window {
    pub r: Span,
    pub x: Span,
}

impl Window {
    pub const HOME: Self = Self { r: Span { low: 2.8, high: 4.0 }, x: Span { low: 0.0, high: 1.0 } };
    const FULL: Self = Self { r: Span { low: 0.0, high: 4.0 }, ..Self::HOME };

    /// The unzoomed window. It leaves out the plain stretch before the first fork, unless R lies there.
    pub fn whole(r: f64) -> Self {
        if Self::HOME.r.contains(r) { Self::HOME } else { Self::FULL }
    }

    /// Whether it is one that zooming could have made.
    pub fn is_sound(self) -> bool {
        let fits = |span: Span, most: f64| span.low >= 0.0 && span.size() > 1e-9 && span.high <= most + 1e-9;
        fits(self.r, 4.0) && fits(self.x, 1.0)
    }

    pub fn is_whole(self) -> bool {
        self == Self::HOME || self == Self::FULL
    }

    /// How often the settled orbit from one half visits each row.
    fn visits(self, r: f64, settle: usize, samples: usize) -> [u32; ROWS] {
        let fixed = |value: f64| (value * (ONE / 4) as f64) as u64;
        let map = Map { r: u128::from(fixed(r)) * 4 };
        let (low, row_size) = (fixed(self.x.low) * 4, fixed(self.x.size()) * 4 / ROWS as u64 + 1);
        let mut visits = [0; ROWS];
        for x in map.orbit(ONE / 2).skip(settle).take(samples) {
            if let Some(row) = x.checked_sub(low).map(|above| above / row_size).filter(|row| *row < ROWS as u64) {
                visits[row as usize] += 1;
            }
        }
        visits
    }
}

/// Adds a stroke for each unbroken run of rows with more than `least` visits, in shares of the plot.
fn trace(strokes: &mut Vec<[Point; 2]>, across: f32, visits: &[u32], least: u32) {
    let (mut row, place) = (0, |row: usize| Point::new(across, 1.0 - row as f32 / ROWS as f32));
    for run in visits.chunk_by(|a, b| (*a > least) == (*b > least)) {
        if run[0] > least {
            strokes.push([place(row), place(row + run.len())]);
        }
        row += run.len();
    }
}

fn strokes(shares: &[[Point; 2]], area: Area, width: f32, alpha: f32) -> Node {
    let place = |share: Point| Point::new(area.x + share.x * area.width, area.y + share.y * area.height);
    Node::segments(shares.iter().map(|stroke| stroke.map(place)).collect()).stroke(Ink::Text, width).alpha(alpha)
}

pub(super) struct Diagram {
    pub window: Window,
    done: usize,
    shades: [Vec<[Point; 2]>; SHADES.len()],
}

impl Diagram {
    pub fn new(window: Window) -> Self {
        Self { window, done: 0, shades: Default::default() }
    }

    pub fn is_complete(&self) -> bool {
        self.done == COLUMNS
    }

    /// Computes some more columns, spread evenly, so that the whole picture sharpens at once.
    pub fn refine(&mut self) {
        let Window { r, x } = self.window;
        // Close to a fork orbits settle slowly, and a thin slice of x catches few of their points.
        let (settle, samples) = ((1500.0 / r.size().sqrt()).min(40_000.0), (20_000.0 / x.size()).min(120_000.0));
        let (settle, samples) = (settle as usize, samples as usize);
        for _ in 0..(STEPS_A_BATCH / (settle + samples)).min(COLUMNS - self.done) {
            let column = (self.done as u32).reverse_bits() >> (32 - COLUMNS.ilog2());
            let across = (column as f32 + 0.5) / COLUMNS as f32;
            let visits = self.window.visits(r.at(across), settle, samples);
            let (total, lit) = (visits.iter().sum::<u32>(), visits.iter().filter(|count| **count > 0).count() as u32);
            // A cycle lights few rows, and they should all be dark.
            let rows = (lit * 3).clamp(1, ROWS as u32 * 3 / 4);
            for (strokes, (eighths, _)) in self.shades.iter_mut().zip(SHADES) {
                trace(strokes, across, &visits, total * eighths / (8 * rows));
            }
            self.done += 1;
        }
    }

    pub fn node(&self, area: Area) -> Node {
        let shade = |(shares, (_, alpha)): (&Vec<_>, _)| strokes(shares, area, area.width / COLUMNS as f32, alpha);
        Node::group(0.0, 0.0, self.shades.iter().zip(SHADES).map(shade).collect())
    }
}

/// The whole diagram in few strokes, for a still figure, which has no time to fill in and must stay small.
pub(super) fn outline(area: Area) -> Node {
    const COARSE: usize = 160;
    let mut shares = Vec::new();
    for column in 0..COARSE {
        let across = (column as f32 + 0.5) / COARSE as f32;
        let mut visits = Window::HOME.visits(Window::HOME.r.at(across), 500, 2500);
        for row in 1..ROWS - 1 {
            visits[row] |= u32::from(visits[row - 1] > 0 && visits[row + 1] > 0);
        }
        trace(&mut shares, across, &visits, 0);
    }
    strokes(&shares, area, area.width / COARSE as f32 * 0.7, 0.55)
}
