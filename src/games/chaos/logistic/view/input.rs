//! Choosing R and the start, and moving about the diagram.

use super::diagram::{Diagram, Span, Window};
use super::picture::{cobweb_plot, diagram_plot, rate, real};
use crate::games::chaos::digits;
use crate::games::chaos::logistic::map::{self, Map, ONE};
use crate::games::chaos::logistic::{Logistic, MOST_STEPS, Op, State};
use crate::scene::chart::decimal;
use crate::scene::{Host, Input, Phase, Point, Pointer};
use crate::{Rng, text};
use serde::Deserialize;
use serde_json::{Value, json};

/// A press that moves less than this is a click.
const CLICK_REACH: f32 = 8.0;

#[derive(Default)]
pub(crate) struct Ui {
    /// `None` until the page opens, and so in a still figure.
    pub(super) diagram: Option<Diagram>,
    /// The corners of the box being dragged.
    pub(super) selection: Option<[Point; 2]>,
    /// The spec's seed at the last change. In play, only the page's New game changes it.
    /// `None` after a recall, since the game that comes back is not a new one.
    seed: Option<u32>,
    /// R at the last change.
    rate: f64,
}

/// Starts again with one field changed, and runs to the end so that the effect shows.
fn rerun(game: &Logistic, path: &str, value: &str, host: &mut Host<'_>) {
    host.load(vec![(path.to_owned(), value.trim().into())], vec![Op(game.steps).to_string()]);
    host.replaced(text!("已按新的值重跑。", "Run again with the new value."));
}

/// Runs on to a little after the twins have spread apart, or else for twice as long.
fn lengthen(game: &Logistic, host: &mut Host<'_>) {
    let parting = Some(game.spread().step).filter(|step| *step > game.steps);
    let steps = parting.map_or(2 * game.steps, |step| (step + 30).next_multiple_of(10)).min(MOST_STEPS);
    host.load(vec![("params.steps".to_owned(), steps.into())], vec![Op(steps).to_string()]);
    host.replaced(text!("现在一共走 {steps} 步。", "The run now has {steps} steps."));
}

impl Ui {
    pub(super) fn remember(&self) -> Value {
        if self.window().is_whole() { Value::Null } else { json!(self.window()) }
    }

    /// The diagram is computed at the next input, since only that can set a timer.
    pub(super) fn recall(&mut self, memory: &Value) {
        self.seed = None;
        let window = Window::deserialize(memory).ok().filter(|window| window.is_sound());
        if window.is_some() || !self.window().is_whole() {
            self.diagram = Some(Diagram::new(window.unwrap_or(Window::HOME)));
        }
    }

    pub(super) fn window(&self) -> Window {
        self.diagram.as_ref().map_or(Window::HOME, |diagram| diagram.window)
    }

    fn look_at(&mut self, window: Window, host: &mut Host<'_>) {
        self.diagram = Some(Diagram::new(window));
        self.refine(host);
    }

    fn refine(&mut self, host: &mut Host<'_>) {
        if let Some(diagram) = &mut self.diagram {
            diagram.refine();
            if !diagram.is_complete() {
                host.after(16, "refine", "");
            }
        }
    }

    /// Brings R into view: by sliding a zoomed window if it is close by, or else with the whole diagram.
    fn show_rate(&mut self, r: f64, host: &mut Host<'_>) {
        let window = self.window();
        let is_close = (r - window.r.at(0.5)).abs() < window.r.size() * 0.6 && !window.is_whole();
        match (window.r.contains(r), is_close) {
            (true, _) => self.refine(host),
            (_, true) => self.look_at(Window { r: Span::around(r, window.r.size(), 4.0), ..window }, host),
            _ => self.look_at(Window::whole(r), host),
        }
    }

    /// A named R should show its branches, wherever the reader had zoomed to.
    fn visit(&mut self, game: &Logistic, written: &str, host: &mut Host<'_>) {
        if let Some(r) = map::parse(written, 4) {
            let (window, value) = (self.window(), real((r / 4) as u64) * 4.0);
            let mut settled = Map { r }.orbit(ONE / 2).skip(5000).take(5000);
            let is_in_view = window.r.contains(value) && settled.any(|x| window.x.contains(real(x)));
            if !window.is_whole() && !is_in_view {
                self.look_at(Window::whole(value), host);
            }
        }
        rerun(game, "params.r", written, host);
    }

    /// Keeps a new R in view, and makes New game a new start, since the rules ignore the seed.
    fn follow(&mut self, game: &Logistic, by_player: bool, host: &mut Host<'_>) {
        if std::mem::replace(&mut self.rate, rate(game)) != rate(game) || self.window().is_whole() {
            self.show_rate(rate(game), host);
        } else {
            self.refine(host);
        }
        let seed = host.playthrough().spec().seed;
        if self.seed.replace(seed).is_some_and(|before| before != seed) && by_player {
            // Odd thousandths miss ¼, ½ and ¾, which fall on a fixed point at R = 4.
            let start = digits::write((2 * Rng::new(seed, "start").below(500) + 1).into(), 3);
            host.load(vec![("state.x0".to_owned(), start.into())], Vec::new());
        }
    }

    /// Scales the window about the orbit's newest point, where that is in view.
    fn zoom(&mut self, game: &Logistic, state: &State, factor: f64, host: &mut Host<'_>) {
        let scaled = |span: Span, focus: f64, most| {
            Span::around(if span.contains(focus) { focus } else { span.at(0.5) }, span.size() * factor, most)
        };
        let Window { r, x } = self.window();
        self.look_at(Window { r: scaled(r, rate(game), 4.0), x: scaled(x, real(state.x), 1.0) }, host);
    }

    fn drag(&mut self, game: &Logistic, pointer: Pointer<'_>, host: &mut Host<'_>) {
        let Pointer { from, at, phase, .. } = pointer;
        let (window, narrow) = (self.window(), pointer.value == "narrow");
        let area = if pointer.name == "cobweb" { cobweb_plot(narrow) } else { diagram_plot(window, narrow) }.area;
        let (across, up) = (|x: f32| (x - area.x) / area.width, |y: f32| 1.0 - (y - area.y) / area.height);
        let (wide, tall) = ((at.x - from.x).abs() >= CLICK_REACH, (at.y - from.y).abs() >= CLICK_REACH);
        self.selection = None;
        match (pointer.name, phase) {
            ("cobweb", Phase::Up) => rerun(game, "state.x0", &decimal(Window::HOME.x.at(across(at.x)), 2), host),
            ("diagram", Phase::Move) if wide || tall => self.selection = Some([from, at]),
            ("diagram", Phase::Up) if wide || tall => {
                let between = |a: f64, b: f64, most| Span::around(f64::midpoint(a, b), (a - b).abs(), most);
                let Window { r, x } = window;
                let r = if wide { between(r.at(across(from.x)), r.at(across(at.x)), 4.0) } else { r };
                let x = if tall { between(x.at(up(from.y)), x.at(up(at.y)), 1.0) } else { x };
                self.look_at(Window { r, x }, host);
            }
            ("diagram", Phase::Up) => rerun(game, "params.r", &window.r.write(window.r.at(across(at.x))), host),
            _ => {}
        }
    }

    pub(super) fn react(&mut self, game: &Logistic, state: &State, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Opened { .. } => {
                (self.seed, self.rate) = (Some(host.playthrough().spec().seed), rate(game));
                self.look_at(if self.window().is_whole() { Window::whole(rate(game)) } else { self.window() }, host);
            }
            Input::Changed { by_player } => self.follow(game, by_player, host),
            Input::Command("home", _) => self.look_at(Window::whole(rate(game)), host),
            Input::Command("refine", _) => self.refine(host),
            Input::Command("zoom", way) => self.zoom(game, state, if way == "in" { 0.4 } else { 2.5 }, host),
            Input::Command("nudge", way) => {
                let span = self.window().r;
                let r = rate(game) + span.size() / if way == "up" { 160.0 } else { -160.0 };
                rerun(game, "params.r", &span.write(r.clamp(0.0, 4.0)), host);
            }
            Input::Command("r", value) => self.visit(game, value, host),
            Input::Command("more", _) => lengthen(game, host),
            Input::Command("x0", value) => rerun(game, "state.x0", value, host),
            Input::Pointer(pointer) => self.drag(game, pointer, host),
            _ => {}
        }
    }
}
