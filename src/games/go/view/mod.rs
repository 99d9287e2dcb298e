//! The Go page. The opponent is a job rather than the spec's policy, so that self-play can stay
//! cheap while the page's opponent searches, and so that its candidates can be shown.
#![allow(clippy::float_arithmetic, reason = "drawing; nothing flows back to the rules")]

mod analysis;
mod import;
mod input;
mod panel;
mod picture;
#[cfg(test)]
mod tests;

use super::Go;
use super::point::{Color, Point, handicap_points};
use super::position::Position;
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Game, Result, Text, text};
use analysis::Analysis;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    None,
    Policy,
    Search,
    Territory,
}

const OVERLAYS: [(&str, Overlay, Text); 4] = [
    ("none", Overlay::None, Text::new("只看棋子", "Stones only")),
    ("policy", Overlay::Policy, Text::new("策略", "Policy")),
    ("search", Overlay::Search, Text::new("搜索", "Search")),
    ("territory", Overlay::Territory, Text::new("归属", "Territory")),
];
/// What the reader plays, and whether the computer then has Black and White.
const OPPONENTS: [(&str, [bool; 2], Text); 4] = [
    ("black", [false, true], Text::new("黑棋", "Black")),
    ("white", [true, false], Text::new("白棋", "White")),
    ("both", [false, false], Text::new("双方", "Both sides")),
    ("neither", [true, true], Text::new("旁观", "Neither: watch")),
];
const STRENGTHS: [u32; 5] = [0, 300, 3000, 10_000, 30_000];

pub(crate) struct Ui {
    /// Whether the computer plays Black and White.
    computer: [bool; 2],
    playouts: u32,
    overlay: Overlay,
    cursor: Option<Point>,
    /// Whether a tap placed the cursor, which then lasts for one move.
    aimed: bool,
    /// Set while the computer's move is on its way.
    thinking: bool,
    /// The position now showing, for the overlay.
    analysis: Option<Analysis>,
    /// The thinking behind the computer's last move.
    reply: Option<(Color, Analysis)>,
    /// The ops at the last change, to tell an undo from a move.
    ops_seen: usize,
    /// A new game that waits for the reader to give up this one.
    pending: import::Changes,
}

impl Default for Ui {
    fn default() -> Self {
        Self {
            computer: OPPONENTS[0].1,
            playouts: STRENGTHS[2],
            overlay: Overlay::None,
            cursor: None,
            aimed: false,
            thinking: false,
            analysis: None,
            reply: None,
            ops_seen: 0,
            pending: Vec::new(),
        }
    }
}

impl Ui {
    fn is_computers_turn(&self, state: &Position) -> bool {
        self.computer[state.board.turn as usize]
    }
}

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
        let mut screen = Screen::new(picture::draw(self, state, context), panel::status(self, state, ui));
        screen.controls = panel::controls(self, state, ui);
        screen.aside = panel::aside(state, ui);
        screen.millis = 120;
        // Autoplay would race the computer for its turns.
        screen.tools.hint = ui.computer == [false; 2];
        for key in ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"] {
            screen.on_key(key, Action::command("cursor", key));
        }
        if !ui.thinking && !self.is_over(state) {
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
        Ok(analysis::think(state, request))
    }

    fn describe(&self, _state: &Position, point: &Point) -> Text {
        if *point == Point::PASS { text!("停一手", "pass") } else { Text::plain(point) }
    }

    fn sketch(&self, state: &Position) -> Text {
        let diagram = state.board.diagram();
        text!("{diagram}\n{status}", "{diagram}\n{status}", status = panel::status(self, state, &Ui::default()))
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        let note = match proxy["games"].as_u64().unwrap_or(0) {
            1 => text!("一局自对弈的结果。", "One game of self-play."),
            games => text!("{games} 局自对弈的合计。", "Totals over {games} games of self-play."),
        };
        let sums = Self::METRICS.iter().map(|metric| (metric.label.clone(), Text::plain(&proxy["sums"][metric.name])));
        vec![Control::note(note), Control::readouts(sums.collect())]
    }
}
