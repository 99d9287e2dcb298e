//! The logistic map's page.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod diagram;
mod input;
mod outlook;
mod picture;

use super::map::{self, ONE};
use super::{Logistic, MOST_STEPS, Op, Spread, State};
use crate::games::chaos::digits;
use crate::scene::chart::decimal;
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Text, text};
use input::Ui;
use outlook::Outlook;
use picture::Stretch;
use serde_json::Value;

/// Values of R worth a visit.
const LANDMARKS: [(&str, Text); 7] = [
    ("2.5", Text::new("定点", "one point")),
    ("3.1", Text::new("周期 2", "period 2")),
    ("3.49", Text::new("周期 4", "period 4")),
    ("3.55", Text::new("周期 8", "period 8")),
    ("3.569946", Text::new("混沌边缘", "edge of chaos")),
    ("3.83", Text::new("周期 3", "period 3")),
    ("4", Text::new("混沌", "chaos")),
];

impl Logistic {
    fn status(&self, state: &State) -> Text {
        if state.step == 0 {
            return text!(
                "走一步试试；或在图上点选 R，拖出一个框来放大。",
                "Take a step, click the diagram to choose R, or drag a box to zoom."
            );
        }
        let outlook = Outlook::of(self);
        match self.twins(state, outlook) {
            Some(twins) => text!("{fate}{twins}", "{fate} {twins}", fate = outlook.sentence(), twins = twins),
            None => outlook.sentence(),
        }
    }

    fn twins(&self, state: &State, outlook: Outlook) -> Option<Text> {
        if let Some(step) = state.parted_at {
            return Some(text!("孪生轨道在第 {step} 步分开。", "The twins parted at step {step}."));
        }
        let Spread { widest, step } = (state.step == self.steps).then(|| self.spread())?;
        match outlook {
            Outlook::Chaos { .. } if step > self.steps => {
                Some(text!("孪生轨道还没拉开：点“加步数”。", "The twins are still close: press More steps."))
            }
            Outlook::Chaos { .. } if widest > 0 => {
                let [widest, apart] = [widest, self.apart].map(|gap| map::written(gap, 5));
                Some(text!(
                    "x 的活动范围很窄，孪生的差距最大约 {widest}，不到算作分开的 {apart}。",
                    "x keeps to narrow bands, so the twins' gap peaks near {widest}, short of the {apart} that parts them."
                ))
            }
            _ => None,
        }
    }

    fn controls(&self, state: &State, ui: &Ui) -> Vec<Control> {
        let left = self.steps - state.step;
        let step = |label, count: u32| Control::button(label, Action::op(Op(count))).enabled(left > 0);
        let zoom = |label, way| Control::button(label, Action::command("zoom", way));
        vec![Control::row(vec![
            step(text!("走一步", "Step"), 1).primary(left > 0).repeats(true),
            step(text!("走十步", "Ten steps"), 10).repeats(true),
            step(text!("走到底", "To the end"), left.max(1)),
            Control::button(text!("加步数", "More steps"), Action::command("more", ""))
                .enabled(self.steps < MOST_STEPS),
            zoom(text!("放大", "Zoom in"), "in"),
            zoom(text!("缩小", "Zoom out"), "out"),
            Control::button(text!("全图", "Whole"), Action::command("home", ""))
                .enabled(ui.window() != diagram::Window::whole(picture::rate(self))),
        ])]
    }

    fn aside(&self, state: &State, narrow: bool) -> Vec<Control> {
        let ([r, start], places) = (&self.written, if narrow { 5 } else { 7 });
        let landmark = |(value, name): &(&str, Text)| {
            Control::button(text!("{value} · {name}", "{value} · {name}", name = name), Action::command("r", value))
                .primary(r == value)
        };
        vec![
            Control::readouts(vec![
                (text!("步", "Step"), Text::plain(format_args!("{} / {}", state.step, self.steps))),
                (Text::plain("x"), Text::plain(map::written(state.x, places))),
                (text!("孪生", "Twin"), Text::plain(map::written(state.twin, places))),
            ]),
            Control::row(vec![
                Control::field(Text::plain("R"), r, 1, Action::command("r", "")),
                Control::field(Text::plain("x₀"), start, 1, Action::command("x0", "")),
            ]),
            Control::row(LANDMARKS.iter().map(landmark).collect()),
            Control::figure(Stretch::whole(self, state).gap_chart(state, if narrow { 340.0 } else { 400.0 })),
        ]
    }
}

impl View for Logistic {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let mut screen = Screen::new(picture::draw(self, state, context.ui, context.narrow), self.status(state));
        (screen.controls, screen.aside) = (self.controls(state, context.ui), self.aside(state, context.narrow));
        // Nothing glides here, and a tween would repaint the diagram's thousands of strokes.
        screen.millis = 0;
        screen.on_key(" ", Action::op(Op(1)));
        for (key, name, value) in [
            ("ArrowLeft", "nudge", "down"),
            ("ArrowRight", "nudge", "up"),
            ("+", "zoom", "in"),
            ("=", "zoom", "in"),
            ("-", "zoom", "out"),
            ("0", "home", ""),
        ] {
            screen.on_key(key, Action::command(name, value));
        }
        screen
    }

    fn react(&self, state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        ui.react(self, state, input, host);
    }

    fn remember(ui: &Ui) -> Value {
        ui.remember()
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        ui.recall(memory);
    }

    fn describe(&self, _state: &State, &Op(count): &Op) -> Text {
        if count == 1 { text!("走一步", "one step") } else { text!("走 {count} 步", "{count} steps") }
    }

    fn sketch(&self, state: &State) -> Text {
        const WIDTH: u64 = 50;
        let row = |x: u64, mark: char| {
            let line: String = (0..=WIDTH).map(|place| if place == x / (ONE / WIDTH) { mark } else { '.' }).collect();
            format!("0 {line} 1  {}", map::written(x, 10))
        };
        let (orbit, twin, r, step, steps) =
            (row(state.x, 'x'), row(state.twin, 'o'), &self.written[0], state.step, self.steps);
        text!(
            "{orbit}\n{twin}\nR = {r}，第 {step} / {steps} 步；o 是孪生轨道",
            "{orbit}\n{twin}\nR = {r}, step {step} of {steps}; o is the twin"
        )
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        let number = |key: &str| proxy[key].as_i64().unwrap_or(0);
        let (outlook, parted_at) = (Outlook::of(self), number("partedAt"));
        let parted_at = if parted_at < 0 { text!("没有分开", "Not in this run") } else { Text::plain(parted_at) };
        let mut controls = vec![Control::readouts(vec![
            (text!("归宿", "Outcome"), outlook.name()),
            (text!("孪生分开于第几步", "Twins part at step"), parted_at),
            (
                text!("李雅普诺夫指数（比特）", "Lyapunov exponent (bits)"),
                Text::plain(decimal(number("lyapunov") as f64 / 1000.0, 3)),
            ),
        ])];
        controls.push(Control::paragraph(outlook.sentence()));
        let is_shown = |cycle: &&Vec<Value>| outlook == Outlook::Cycle(cycle.len()) && cycle.len() <= 16;
        if let Some(cycle) = proxy["cycleBillionths"].as_array().filter(is_shown) {
            let points: Vec<_> = cycle.iter().map(|x| digits::write(x.as_u64().unwrap_or(0), 9)).collect();
            controls.push(Control::code(Text::plain(points.join(" → "))));
        }
        controls
    }
}
