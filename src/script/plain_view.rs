//! The page of a kernel that has no view: the state's values, their history and a button for each op.

use super::position::Standing;
use crate::kernel::position::Position;
use crate::scene::presenter::Situation;
use crate::scene::{Align, Control, Ink, Node, Point, Scene, Screen};
use crate::{Result, Text, text};
use serde_json::Value;
use std::collections::VecDeque;

const MOST_ROWS: usize = 8;
const MOST_STEPS: usize = 120;
const ROW: f32 = 44.0;

/// The newest values of the state's first few numbers and flags.
#[derive(Clone, Default)]
pub(super) struct History(Vec<(String, VecDeque<i64>)>);

impl History {
    pub fn add(&mut self, state: &Value) {
        for (key, value) in state.as_object().into_iter().flatten() {
            let Some(number) = value.as_i64().or(value.as_bool().map(i64::from)) else { continue };
            if self.0.len() < MOST_ROWS && self.0.iter().all(|(own, _)| own != key) {
                self.0.push((key.clone(), VecDeque::new()));
            }
            for (_, values) in self.0.iter_mut().filter(|(own, _)| own == key) {
                values.drain(..(values.len() + 1).saturating_sub(MOST_STEPS));
                values.push_back(number);
            }
        }
    }
}

fn shown(value: &Value) -> Text {
    const LONGEST: usize = 300;
    let text = value.as_str().map_or_else(|| value.to_string().replace(',', ", "), str::to_owned);
    Text::plain(text.char_indices().nth(LONGEST).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end])))
}

/// Each of the state's keys that `is_wanted`, by its label, with its value.
fn values(standing: &Standing, is_wanted: impl Fn(&String) -> bool) -> Vec<(Text, Text)> {
    let (state, description) = (standing.snapshot(), &standing.rules.script.description);
    let wanted = state.as_object().into_iter().flatten().filter(|(key, _)| is_wanted(key));
    wanted.map(|(key, value)| (description.label(key), shown(value))).collect()
}

fn pairs(values: Vec<(Text, Text)>) -> Vec<Text> {
    values
        .into_iter()
        .map(|(name, value)| text!("{name}：{value}", "{name}: {value}", name = name, value = value))
        .collect()
}

pub(super) fn sketch(standing: &Standing) -> Text {
    let lines = pairs(values(standing, |_| true));
    Text::each(|lang| Vec::from_iter(lines.iter().map(|line| line.get(lang))).join("\n"))
}

fn sparkline(values: &VecDeque<i64>, ink: Ink, width: f32) -> Vec<Node> {
    let (low, high) = values.iter().fold((0, 1), |(low, high), value| (*value.min(&low), *value.max(&high)));
    let point = |(step, value): (usize, &i64)| {
        let (across, up) =
            (step as f32 / (values.len().max(21) - 1) as f32, (value - low) as f32 / (high - low) as f32);
        Point::new(width * across, 13.0 - 26.0 * up)
    };
    let points: Vec<Point> = values.iter().enumerate().map(point).collect();
    let end = points.last().copied().unwrap_or_default();
    vec![Node::line(points).stroke(ink, 2.0), Node::circle(end.x, end.y, 3.5).fill(ink).key(0)]
}

pub(super) fn draw(standing: &Standing, situation: &Situation) -> Result<Screen> {
    let (rows, state, script) = (&standing.history.0, standing.snapshot(), &standing.rules.script);
    let banner = if standing.is_over() { 110.0 } else { 0.0 };
    let (width, height) =
        (if situation.narrow { 340.0 } else { 520.0 }, ROW * rows.len().max(3) as f32 + 44.0 + banner);
    let (mut scene, step) = (Scene::new(width, height, sketch(standing)), standing.reading.saved.steps);
    scene.add(Node::rect(0.0, 0.0, width, height, 12.0).fill(Ink::Surface));
    scene.add(Node::label(16.0, 20.0, 13.0, text!("第 {step} 步", "Step {step}")).align(Align::Left).fill(Ink::Muted));
    for (row, (key, values)) in rows.iter().enumerate() {
        let y = 36.0 + ROW * (row as f32 + 0.5);
        scene.add(
            Node::segments(vec![[16.0, width - 16.0].map(|x| Point::new(x, y - ROW / 2.0))]).stroke(Ink::Line, 1.0),
        );
        scene.add(Node::label(16.0, y, 15.0, script.description.label(key)).align(Align::Left).fit(86.0));
        scene.add(Node::label(176.0, y, 18.0, shown(&state[key])).align(Align::Right).bold().fit(70.0));
        scene.add(Node::group(192.0, y, sparkline(values, Ink::hue(row), width - 212.0)).key(row as u32));
    }
    if standing.is_over() {
        let metrics =
            script.facts.metrics.iter().zip(&standing.reading.metrics).filter(|(metric, _)| metric.name != "won");
        let result = pairs(metrics.take(3).map(|(metric, value)| (metric.label.clone(), Text::plain(value))).collect());
        let headline =
            if standing.digest().won { text!("你赢了", "You win") } else { text!("本局结束", "Game over") };
        scene.banner_at(height - banner / 2.0, headline, Text::list(&result));
    }
    let mut screen = Screen::new(scene, standing.status());
    screen.controls = standing.buttons(situation.hint.as_ref())?;
    let others = values(standing, |key| rows.iter().all(|(own, _)| own != key));
    screen.aside.extend((!others.is_empty()).then(|| Control::list(pairs(others))));
    Ok(screen)
}
