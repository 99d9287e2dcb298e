//! A kernel's view. Its only state of its own is what the reader last selected.

use super::plain_view;
use super::position::Standing;
use super::screen::{Offer, OwnScreen, SELECT};
use super::words::{Words, texts};
use crate::kernel::position::Position;
use crate::scene::presenter::{Presenter, Situation};
use crate::scene::{Action, Control, Host, Input, Screen};
use crate::{Result, Text, error, text};
use serde_json::{Value, json};

/// More than this are left to the page's list of moves.
const MOST_BUTTONS: usize = 40;

#[derive(Default)]
pub(super) struct Viewer {
    selected: Option<String>,
}

impl Standing {
    fn names(&self, ops: &[String]) -> Result<Vec<Text>> {
        self.rules.ask("name", json!({"saved": self.reading.saved, "ops": ops})).map(|names: Vec<Words>| texts(names))
    }

    pub(super) fn buttons(&self, hint: Option<&String>) -> Result<Vec<Control>> {
        let legal = &self.reading.legal[..self.reading.legal.len().min(MOST_BUTTONS)];
        let button = |(op, name)| Control::button(name, Action::op(op)).primary(hint == Some(op));
        let buttons: Vec<Control> = legal.iter().zip(self.names(legal)?).map(button).collect();
        Ok(Vec::from_iter((!buttons.is_empty()).then(|| Control::row(buttons))))
    }

    pub(super) fn status(&self) -> Text {
        if self.is_over() {
            text!("本局结束。", "The game is over.")
        } else {
            text!("请选一步。", "Choose a move.")
        }
    }
}

impl Presenter for Viewer {
    fn draw(&self, position: &dyn Position, situation: &Situation) -> Result<Screen> {
        let (standing, hint) = (Standing::of(position), situation.hint.as_ref());
        if !standing.rules.script.description.has_view {
            return plain_view::draw(standing, situation);
        }
        let legal = &standing.reading.legal;
        let context = json!({"legal": legal, "hint": hint, "selected": self.selected, "narrow": situation.narrow});
        let order = json!({"saved": standing.reading.saved, "cue": standing.cue, "context": context});
        let own: OwnScreen = standing.rules.ask("view", order)?;
        let controls = if own.has_controls() { Vec::new() } else { standing.buttons(hint)? };
        let offer = Offer { legal, hint, selected: self.selected.as_ref() };
        let screen = own.screen(&offer, standing.status(), controls);
        screen.map_err(|cause| cause.at("view").at(&standing.rules.script.program.file))
    }

    fn react(&mut self, _position: &dyn Position, input: Input<'_>, _host: &mut Host<'_>) {
        if let Input::Command(SELECT, value) = input {
            self.selected = Some(value.to_owned());
        }
    }

    fn remember(&self) -> Value {
        json!(self.selected)
    }

    fn recall(&mut self, memory: &Value) {
        self.selected = memory.as_str().map(str::to_owned);
    }

    fn is_bot_turn(&self, _position: &dyn Position) -> bool {
        false
    }

    fn job(&self, _position: &dyn Position, name: &str, _request: &Value) -> Result<Value> {
        Err(error!("没有名为 {name} 的任务", "there is no job called {name}"))
    }

    fn describe(&self, position: &dyn Position, op: &str) -> Text {
        Standing::of(position)
            .names(&[op.to_owned()])
            .ok()
            .and_then(|mut names| names.pop())
            .unwrap_or_else(|| Text::plain(op))
    }

    fn sketch(&self, position: &dyn Position) -> Text {
        plain_view::sketch(Standing::of(position))
    }

    fn show_proxy(&self, _position: &dyn Position, proxy: &Value) -> Vec<Control> {
        vec![Control::code(Text::plain(proxy))]
    }
}
