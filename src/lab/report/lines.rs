//! The two charts that most findings need: figures along an axis, and figures in named rows.

use super::sheet::{HEIGHT, Labels, Layout, Look, Scale, Sheet, ink, marker};
use crate::Text;
use crate::lab::stats::estimate::Estimate;
use crate::scene::{Ink, Node, Point, Scene};

/// Past this many marks a line has no markers.
const MOST_MARKERS: usize = 40;

/// A value, and the band around it.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub x: f64,
    pub y: f64,
    pub band: Option<[f64; 2]>,
}

impl Mark {
    pub fn of(x: f64, estimate: Estimate) -> Self {
        Self { x, y: estimate.mean, band: estimate.bounds() }
    }
}

pub(crate) struct Line {
    pub name: Text,
    pub marks: Vec<Mark>,
}

/// Series over numbers, as lines with bands, or over categories, as markers with whiskers.
#[derive(Default)]
pub(crate) struct Lines {
    pub labels: Labels,
    /// If there are any, a mark's `x` is its place among them.
    pub categories: Vec<Text>,
    pub is_share: bool,
    pub lines: Vec<Line>,
    /// Dashed rules: across at this height, and upright at this `x`.
    pub level: Option<f64>,
    pub upright: Option<f64>,
}

impl Lines {
    pub fn draw(mut self, look: &Look) -> Scene {
        self.lines.iter_mut().for_each(|line| line.marks.sort_by(|a, b| a.x.total_cmp(&b.x)));
        let (marks, is_joined) = (self.lines.iter().flat_map(|line| &line.marks), self.categories.is_empty());
        let heights = marks.clone().flat_map(|mark| mark.band.unwrap_or([mark.y; 2]).into_iter().chain([mark.y]));
        let x = if is_joined { Scale::around(marks.map(|mark| mark.x), false) } else { Scale::Names(self.categories) };
        let y = Scale::around(heights.chain(self.level), self.is_share);
        let legend = self.lines.iter().map(|line| line.name.clone()).filter(|_| self.lines.len() > 1).collect();
        let Sheet { mut scene, plot } = Layout { labels: self.labels, x, y, legend, height: HEIGHT }.draw(look);

        let across = self.level.map(|y| [plot.point(plot.x.low, y), plot.point(plot.x.high, y)]);
        let upright = self.upright.map(|x| [plot.point(x, plot.y.low), plot.point(x, plot.y.high)]);
        for rule in across.into_iter().chain(upright) {
            scene.add(Node::line(rule.to_vec()).stroke(Ink::Accent, 1.2).dashed());
        }
        for (series, Line { marks, .. }) in self.lines.iter().enumerate() {
            // Side by side in their slot, so that whiskers do not hide each other.
            let shift = if is_joined { 0.0 } else { 0.6 * ((series as f64 + 0.5) / self.lines.len() as f64 - 0.5) };
            let at = |mark: &Mark, y: f64| plot.point(mark.x + shift, y);
            for run in marks.chunk_by(|a, b| is_joined && a.band.is_some() && b.band.is_some()) {
                let edge = |end: usize| run.iter().filter_map(move |mark| Some(at(mark, mark.band?[end])));
                let outline: Vec<Point> = edge(0).chain(edge(1).rev()).collect();
                match outline.len() {
                    0 => {}
                    2 => scene.add(Node::line(outline).stroke(ink(series), 1.4)),
                    _ => scene.add(Node::polygon(outline).fill(ink(series)).alpha(0.2)),
                }
            }
            if is_joined && marks.len() > 1 {
                scene.add(Node::line(marks.iter().map(|mark| at(mark, mark.y)).collect()).stroke(ink(series), 1.8));
            }
            for mark in marks.iter().filter(|_| !is_joined || marks.len() <= MOST_MARKERS) {
                scene.add(marker(series, at(mark, mark.y)));
            }
        }
        scene
    }
}

/// Named figures, one to a row, each with its interval and measured from 0. `labels.y` heads the names.
pub(crate) fn effects(labels: Labels, rows: &[(Text, Estimate)], look: &Look) -> Scene {
    let ends = |estimate: &Estimate| estimate.bounds().unwrap_or([estimate.mean; 2]);
    let is_share = rows.iter().all(|(_, estimate)| estimate.is_share);
    let x = Scale::around(rows.iter().flat_map(|(_, estimate)| ends(estimate)).chain([0.0]), is_share);
    let y = Scale::Names(rows.iter().rev().map(|(name, _)| name.clone()).collect());
    let height = 100.0 + 20.0 * rows.len().max(1) as f32;
    let Sheet { mut scene, plot } = Layout { labels, x, y, legend: Vec::new(), height }.draw(look);
    scene.add(
        Node::line(vec![plot.point(0.0, plot.y.low), plot.point(0.0, plot.y.high)]).stroke(Ink::Text, 1.0).dashed(),
    );
    for (slot, (_, estimate)) in rows.iter().rev().enumerate() {
        let centre = plot.point(estimate.mean, slot as f64);
        scene.add(Node::line(ends(estimate).map(|end| plot.point(end, slot as f64)).to_vec()).stroke(Ink::Blue, 3.0));
        // A hollow dot is a figure that the data cannot tell from 0.
        let fill = if estimate.is_clear() { Ink::Blue } else { Ink::Paper };
        scene.add(Node::circle(centre.x, centre.y, 4.0).fill(fill).stroke(Ink::Blue, 1.5));
    }
    scene
}
