//! Axes for charts, and the way that numbers are written on them and in reports.

use super::{Align, Area, Ink, Node, Point, Scene};
use crate::Text;

/// `value` with at most `decimals` places and no trailing zeros. Halves round away from zero.
pub(crate) fn decimal(value: f64, decimals: u32) -> String {
    let unit = 10_u64.pow(decimals) as f64;
    // Adding 0 turns −0 into 0.
    ((value * unit).round() / unit + 0.0).to_string()
}

/// `value` to about four significant digits, for reading.
pub(crate) fn readable(value: f64) -> String {
    decimal(value, [1000.0, 100.0, 10.0, 1.0, 0.1, 0.01].iter().filter(|bound| value.abs() < **bound).count() as u32)
}

/// The span of an axis and where its ticks fall.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
    pub title: Text,
}

impl Axis {
    /// An axis over `low..=high` with round ticks no closer together than `finest`.
    pub fn numeric(low: f64, high: f64, finest: f64, title: Text) -> Self {
        let (low, high) = if high > low { (low, high) } else { (low - 1.0, low + 1.0) };
        let wanted = ((high - low) / 6.0).max(finest);
        let (mut decade, mut decimals) = (1e-12, 12_u32);
        while decade * 10.0 <= wanted * 1.000_001 {
            (decade, decimals) = (decade * 10.0, decimals.saturating_sub(1));
        }
        let step = [1.0, 2.0, 5.0]
            .map(|factor| factor * decade)
            .into_iter()
            .find(|step| *step >= wanted * 0.999)
            .unwrap_or(decade * 10.0);
        let (first, last) = ((low / step - 1e-6).ceil() as i64, (high / step + 1e-6).floor() as i64);
        let ticks = (first..=last).map(|index| (index as f64 * step, decimal(index as f64 * step, decimals))).collect();
        Self { low, high, ticks, title }
    }

    /// An axis over shares of 1, with its ticks in per cent.
    pub fn percent(low: f64, high: f64, title: Text) -> Self {
        let axis = Self::numeric(100.0 * low, 100.0 * high, 0.0, title);
        let ticks = axis.ticks.into_iter().map(|(value, digits)| (value / 100.0, digits + "%")).collect();
        Self { low: axis.low / 100.0, high: axis.high / 100.0, ticks, title: axis.title }
    }

    /// An axis with a slot for each name; slot `n` is centred on `n`.
    pub fn named(names: &[String], title: Text) -> Self {
        let ticks = names
            .iter()
            .enumerate()
            .step_by(names.len().div_ceil(12).max(1))
            .map(|(slot, name)| (slot as f64, name.clone()))
            .collect();
        Self { low: -0.5, high: names.len() as f64 - 0.5, ticks, title }
    }

    fn share(&self, value: f64) -> f32 {
        ((value - self.low) / (self.high - self.low)) as f32
    }
}

/// A plotting area with two axes.
pub(crate) struct Plot {
    pub area: Area,
    pub x: Axis,
    pub y: Axis,
}

impl Plot {
    /// Lays the plot out inside `frame`, leaving room for ticks and titles.
    pub fn new(frame: Area, x: Axis, y: Axis) -> Self {
        let margin = y.ticks.iter().map(|tick| super::text_width(&tick.1, 11.0)).fold(14.0, f32::max).min(90.0) + 10.0;
        Self {
            area: Area::new(frame.x + margin, frame.y + 26.0, frame.width - margin - 14.0, frame.height - 66.0),
            x,
            y,
        }
    }

    /// Where a pair of values lies.
    pub fn point(&self, x: f64, y: f64) -> Point {
        Point::new(
            self.area.x + self.area.width * self.x.share(x),
            self.area.y + self.area.height * (1.0 - self.y.share(y)),
        )
    }

    /// The box between two pairs of values.
    pub fn cell(&self, (left, bottom): (f64, f64), (right, top): (f64, f64)) -> Area {
        let (from, to) = (self.point(left, top), self.point(right, bottom));
        Area::new(from.x, from.y, to.x - from.x, to.y - from.y)
    }

    /// Draws grid, ticks and titles; add the data after it.
    pub fn draw_axes(&self, scene: &mut Scene) {
        let Area { x: left, y: top, width, height } = self.area;
        let small = |x, y, words: &str| Node::label(x, y, 11.0, Text::plain(words)).fill(Ink::Muted);
        let across = |y| [Point::new(left, y), Point::new(left + width, y)];
        let levels: Vec<f32> = self.y.ticks.iter().map(|tick| self.point(self.x.low, tick.0).y).collect();
        scene.add(Node::segments(levels.iter().copied().map(across).collect()).stroke(Ink::Line, 0.7));
        scene.add(Node::segments(vec![across(top + height)]).stroke(Ink::Muted, 1.0));
        for ((_, words), y) in self.y.ticks.iter().zip(levels) {
            scene.add(small(left - 6.0, y, words).align(Align::Right).fit(90.0));
        }
        for (value, words) in &self.x.ticks {
            scene.add(
                small(self.point(*value, self.y.low).x, top + height + 13.0, words)
                    .fit(width / self.x.ticks.len() as f32),
            );
        }
        scene.add(
            Node::label(left + width / 2.0, top + height + 31.0, 12.0, self.x.title.clone())
                .fill(Ink::Muted)
                .fit(width),
        );
        scene.add(Node::label(left, top - 15.0, 12.0, self.y.title.clone()).align(Align::Left).fit(width));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_round_and_drop_zeros() {
        let cases = [(0.0, 2), (10.0, 0), (1.5, 3), (-0.0004, 3), (-2.996, 2), (0.05, 2), (100.0, 2)];
        assert_eq!(cases.map(|(value, places)| decimal(value, places)), ["0", "10", "1.5", "0", "-3", "0.05", "100"]);
        assert_eq!([2043.27, 0.61234, 0.0012345].map(readable), ["2043", "0.6123", "0.001235"]);
    }

    #[test]
    fn ticks_are_round() {
        let labels = |axis: Axis| axis.ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ");
        assert_eq!(labels(Axis::numeric(0.0, 1.0, 0.0, Text::default())), "0 0.2 0.4 0.6 0.8 1");
        assert_eq!(labels(Axis::numeric(0.0, 2.0, 1.0, Text::default())), "0 1 2");
        assert_eq!(labels(Axis::numeric(730.0, 3100.0, 1.0, Text::default())), "1000 1500 2000 2500 3000");
    }
}
