//! The board: the bifurcation diagram over the cobweb and the orbit.

use super::Ui;
use super::diagram::{self, Span, Window};
use super::outlook::Outlook;
use crate::games::chaos::logistic::map::ONE;
use crate::games::chaos::logistic::{Logistic, State};
use crate::scene::chart::{Axis, Plot};
use crate::scene::{Align, Area, Ink, Node, Point, Scene};
use crate::{Text, text};
use std::ops::RangeInclusive;

/// The most recent steps that are drawn.
const SHOWN: u32 = 100;
/// The most points on the chart of a whole run.
const SAMPLES: u32 = 400;
/// The height of the line under the charts that names the run.
const CAPTION: f32 = 28.0;

pub(super) fn real(x: u64) -> f64 {
    x as f64 / ONE as f64
}

pub(super) fn rate(game: &Logistic) -> f64 {
    real((game.map.r / 4) as u64) * 4.0
}

fn unit_axis(finest: f64, title: Text) -> Axis {
    Axis::numeric(0.0, 1.0, finest, title)
}

pub(super) fn diagram_plot(window: Window, narrow: bool) -> Plot {
    let frame = if narrow { Area::new(0.0, 0.0, 340.0, 250.0) } else { Area::new(0.0, 0.0, 560.0, 316.0) };
    let axis = |span: Span, ticks: f64, title| Axis::numeric(span.low, span.high, span.size() / ticks, title);
    let ticks = if narrow || window.r.size() < 1e-4 { 4.0 } else { 6.0 };
    Plot::new(
        frame,
        axis(window.r, ticks, Text::plain("R")),
        axis(window.x, 6.0, text!("x 最终到过哪里", "Where x ends up")),
    )
}

pub(super) fn cobweb_plot(narrow: bool) -> Plot {
    let frame = if narrow { Area::new(0.0, 250.0, 140.0, 160.0) } else { Area::new(0.0, 316.0, 190.0, 214.0) };
    Plot::new(frame, unit_axis(0.5, Text::plain("x")), unit_axis(0.5, text!("蛛网图", "Cobweb")))
}

/// The drawn stretch of the orbit and its twin.
pub(super) struct Stretch {
    first: u32,
    last: u32,
    /// The steps from one point to the next.
    stride: usize,
    orbits: [Vec<u64>; 2],
}

impl Stretch {
    fn recent(game: &Logistic, state: &State) -> Self {
        let first = state.step.saturating_sub(SHOWN);
        Self::new(game, state, first..=game.steps.min(first + SHOWN), 1)
    }

    pub fn whole(game: &Logistic, state: &State) -> Self {
        Self::new(game, state, 0..=game.steps, game.steps.div_ceil(SAMPLES) as usize)
    }

    fn new(game: &Logistic, state: &State, steps: RangeInclusive<u32>, stride: usize) -> Self {
        let (first, last) = steps.into_inner();
        let orbit =
            |start| game.map.orbit(start).take(state.step as usize + 1).skip(first as usize).step_by(stride).collect();
        Self { first, last, stride, orbits: game.starts.map(orbit) }
    }

    fn axis(&self) -> Axis {
        let finest = (f64::from(self.last - self.first) / 4.0).max(1.0);
        Axis::numeric(self.first.into(), self.last.into(), finest, text!("步", "Step"))
    }

    fn points(&self, plot: &Plot, value: &dyn Fn(u64, u64) -> f64) -> Vec<Point> {
        let pairs = self.orbits[0].iter().zip(&self.orbits[1]);
        (self.first..)
            .step_by(self.stride)
            .zip(pairs)
            .map(|(step, (x, twin))| plot.point(step.into(), value(*x, *twin)))
            .collect()
    }

    fn mark_parting(&self, scene: &mut Scene, plot: &Plot, state: &State) {
        if let Some(step) = state.parted_at.filter(|step| *step >= self.first) {
            let ends = [plot.y.low, plot.y.high].map(|y| plot.point(step.into(), y));
            scene.add(Node::segments(vec![ends]).stroke(Ink::Muted, 1.0).dashed());
        }
    }

    /// The gap between the twins, on a logarithmic scale.
    pub fn gap_chart(&self, state: &State, width: f32) -> Scene {
        let mut scene = Scene::new(width, 190.0, text!("孪生轨道之间的差距", "The gap between the twins at each step"));
        let ticks =
            [0, -6, -12, -18].map(|power| (power.into(), if power == 0 { "1".into() } else { format!("1e{power}") }));
        let title = text!("与孪生轨道的差距", "Gap to the twin");
        let plot = Plot::new(
            Area::new(0.0, 0.0, width, 190.0),
            self.axis(),
            Axis { low: -19.0, high: 0.0, ticks: ticks.into(), title },
        );
        plot.draw_axes(&mut scene);
        self.mark_parting(&mut scene, &plot, state);
        let power = |x: u64, twin| (libm::log2(real(x.abs_diff(twin))) * std::f64::consts::LOG10_2).max(-19.0);
        draw_line(&mut scene, self.points(&plot, &power), Ink::Accent);
        scene
    }
}

/// A line with a dot on its newest point.
fn draw_line(scene: &mut Scene, points: Vec<Point>, ink: Ink) {
    if let Some(&Point { x, y }) = points.last() {
        scene.add(Node::line(points).stroke(ink, 1.3));
        scene.add(Node::circle(x, y, 3.2).fill(ink));
    }
}

fn draw_diagram(scene: &mut Scene, game: &Logistic, state: &State, ui: &Ui, narrow: bool) {
    let window = ui.window();
    let (plot, r) = (diagram_plot(window, narrow), rate(game));
    plot.draw_axes(scene);
    scene.add(ui.diagram.as_ref().map_or_else(|| diagram::outline(plot.area), |diagram| diagram.node(plot.area)));
    if window.r.contains(r) {
        let [foot, head] = [window.x.low, window.x.high].map(|x| plot.point(r, x));
        scene.add(Node::line(vec![foot, head]).stroke(Ink::Accent, 1.3));
        let arrow = [(0.0, 0.0), (-5.0, -8.0), (5.0, -8.0)].map(|(x, y)| Point::new(head.x + x, head.y + y));
        scene.add(Node::polygon(arrow.into()).fill(Ink::Accent));
        if window.x.contains(real(state.x)) {
            let Point { x, y } = plot.point(r, real(state.x));
            scene.add(Node::circle(x, y, 4.0).fill(Ink::Accent).stroke(Ink::Paper, 1.2));
        }
    }
    if let Some([from, to]) = ui.selection {
        let area = Area::new(from.x.min(to.x), from.y.min(to.y), (to.x - from.x).abs(), (to.y - from.y).abs());
        scene.add(area.node(0.0).fill(Ink::Accent).alpha(0.14));
        scene.add(area.node(0.0).stroke(Ink::Accent, 1.0));
    }
    // A little wider than the plot, so that the ends of the range are easy to hit.
    let Area { x, y, width, height } = plot.area;
    scene.on_swipe(Area::new(x - 12.0, y - 8.0, width + 24.0, height + 16.0), "diagram", layout_name(narrow));
}

/// A region's value tells `react` which layout the pointer is in.
fn layout_name(narrow: bool) -> &'static str {
    if narrow { "narrow" } else { "" }
}

fn draw_cobweb(scene: &mut Scene, game: &Logistic, orbit: &[u64], narrow: bool) {
    let plot = cobweb_plot(narrow);
    let point = |x, y| plot.point(real(x), real(y));
    plot.draw_axes(scene);
    scene.add(Node::line(vec![point(0, 0), point(ONE, ONE)]).stroke(Ink::Muted, 1.0));
    let mut web = vec![point(orbit[0], 0)];
    web.extend(orbit.windows(2).flat_map(|pair| [point(pair[0], pair[1]), point(pair[1], pair[1])]));
    let recent = web[web.len().saturating_sub(7)..].to_vec();
    scene.add(Node::line(web).stroke(Ink::Accent, 0.8).alpha(0.45));
    let parabola = (0..=32).map(|index| ONE / 32 * index).map(|x| point(x, game.map.next(x)));
    scene.add(Node::line(parabola.collect()).stroke(Ink::Text, 1.5));
    draw_line(scene, recent, Ink::Accent);
    scene.on_swipe(plot.area, "cobweb", layout_name(narrow));
}

fn draw_orbit(scene: &mut Scene, state: &State, stretch: &Stretch, narrow: bool) {
    let frame = if narrow { Area::new(136.0, 250.0, 204.0, 160.0) } else { Area::new(190.0, 316.0, 370.0, 214.0) };
    let plot = Plot::new(frame, stretch.axis(), unit_axis(0.5, text!("轨道与孪生（虚线）", "Orbit and twin (dashed)")));
    plot.draw_axes(scene);
    stretch.mark_parting(scene, &plot, state);
    let twin = stretch.points(&plot, &|_, twin| real(twin));
    let Point { x, y } = twin[twin.len() - 1];
    scene.add(Node::line(twin).stroke(Ink::Blue, 1.1).dashed());
    scene.add(Node::circle(x, y, 5.2).stroke(Ink::Blue, 1.3));
    draw_line(scene, stretch.points(&plot, &|x, _| real(x)), Ink::Accent);
}

/// Every choice of R ends a run, and a banner would then hide the very charts that show the result.
fn draw_ending(scene: &mut Scene, game: &Logistic, state: &State) {
    let steps = game.steps;
    let reason = match state.parted_at {
        Some(step) => text!("走完 {steps} 步，孪生在第 {step} 步分开", "{steps} steps run; twins parted at {step}"),
        None => text!("走完 {steps} 步，孪生没有分开", "{steps} steps run; twins not parted"),
    };
    let (width, y) = (scene.width, scene.height - CAPTION / 2.0);
    scene.add(Node::rect(0.0, scene.height - CAPTION, width, CAPTION, 8.0).fill(Ink::Well));
    scene.add(Node::label(10.0, y, 14.0, Outlook::of(game).name()).bold().align(Align::Left).fit(width * 0.36));
    scene.add(Node::label(width - 10.0, y, 13.0, reason.clone()).align(Align::Right).fit(width * 0.56));
    scene.ending = Some(reason);
}

pub(super) fn draw(game: &Logistic, state: &State, ui: &Ui, narrow: bool) -> Scene {
    let (r, step, stretch) = (&game.written[0], state.step, Stretch::recent(game, state));
    let description = text!(
        "分岔图，以及 R = {r} 时到第 {step} 步的蛛网图和轨道",
        "The bifurcation diagram, with the cobweb and the orbit up to step {step} for R = {r}"
    );
    let (width, height) = if narrow { (340.0, 410.0) } else { (560.0, 530.0) };
    let mut scene = Scene::new(width, height + CAPTION, description);
    draw_diagram(&mut scene, game, state, ui, narrow);
    draw_cobweb(&mut scene, game, &stretch.orbits[0], narrow);
    draw_orbit(&mut scene, state, &stretch, narrow);
    if step == game.steps {
        draw_ending(&mut scene, game, state);
    }
    scene
}
