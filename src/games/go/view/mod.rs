//! The Go page. The opponent is a job rather than the spec's policy, so that self-play can stay
//! cheap while the page's opponent searches, and so that its candidates can be shown.
#![allow(clippy::float_arithmetic, reason = "drawing; nothing flows back to the rules")]

mod analysis;
mod import;
mod input;
mod panel;
mod picture;
mod source;
#[cfg(test)]
mod tests;
mod ui;

use super::Go;
use super::op::Op;
use super::point::{Color, Point, handicap_points};
use super::position::Position;
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Error, Game, Result, Text, text};
use analysis::{Analysis, Request};
use serde::Deserialize;
use serde_json::{Value, json};
use ui::Ui;

impl Go {
    /// The fixed handicap that the opening shows, or 0.
    fn handicap(&self) -> u8 {
        let board = &self.opening.board;
        let count = board.stones(Color::Black).count().min(10) as u8;
        let is_black = |point: &Point| board.cell(*point) == Color::Black.into();
        handicap_points(board.size(), count).filter(|points| points.iter().all(is_black)).map_or(0, |_| count)
    }
}

impl View for Go {
    type Ui = Ui;

    fn draw(&self, state: &Position, context: &Context<'_, Self>) -> Screen {
        let ui = context.ui;
        let mut screen = Screen::new(picture::draw(self, state, context), panel::status(self, state, Some(ui)));
        screen.controls = panel::controls(self, state, ui);
        screen.aside = panel::aside(self, state, ui);
        screen.millis = 120;
        // Autoplay would race the computer for its turns.
        screen.tools.hint = ui.computer(self) == [false; 2];
        screen.tools.moves = self.is_over(state) || !ui.is_computers_turn(self, state);
        for key in ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"] {
            screen.on_key(key, Action::command("cursor", key));
        }
        if ui.is_readers_turn(self, state) {
            screen.on_key("p", Action::command("pass", ""));
            if let Some(point) = ui.cursor {
                [" ", "Enter"].into_iter().for_each(|key| screen.on_key(key, Action::op(point)));
            }
        }
        screen
    }

    fn react(&self, state: &Position, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        input::Reaction { game: self, state, ui, host }.handle(input);
    }

    fn job(&self, state: &Position, _name: &str, request: &Value) -> Result<Value> {
        let request = Request::deserialize(request).map_err(|cause| Error::from(Text::plain(cause)))?;
        Ok(json!(Analysis::of(state, request)))
    }

    fn remember(ui: &Ui) -> Value {
        ui.remember()
    }

    fn recall(ui: &mut Ui, remembered: &Value) {
        ui.recall(remembered);
    }

    fn describe(&self, _state: &Position, op: &Op) -> Text {
        match op {
            Op::Move(Point::PASS) => text!("停一手", "pass"),
            Op::Move(point) => Text::plain(point),
            Op::Count(_) => text!("停一手并数子", "pass and count"),
            Op::Resign(_) => text!("认输", "resign"),
        }
    }

    fn sketch(&self, state: &Position) -> Text {
        let diagram = state.board.diagram();
        text!("{diagram}\n{status}", "{diagram}\n{status}", status = panel::status(self, state, None))
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        let games = proxy["games"].as_i64().unwrap_or(1).max(1);
        let note = match games {
            1 => text!("一局自对弈的结果。", "One game of self-play."),
            _ => text!("{games} 局自对弈的平均。", "Means over {games} games of self-play."),
        };
        let mean = |name: &str| {
            let mean = proxy["sums"][name].as_f64().unwrap_or(0.0) / games as f64;
            Text::plain(if name == "blackWins" { format!("{:.0}%", mean * 100.0) } else { format!("{mean:.1}") })
        };
        let means = Self::METRICS.iter().map(|metric| (metric.label.clone(), mean(metric.name)));
        vec![Control::note(note), Control::readouts(means.collect())]
    }
}
