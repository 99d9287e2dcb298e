//! The adventure's page: the map, the log, the command line and the lint.

use super::parser::Direction;
use super::{Adventure, Move, Op, State, map};
use crate::games::text::lint;
use crate::games::text::widgets::{number, play_again, react_to_play_again, split_after};
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Game, Text, text};
use serde_json::Value;

/// Characters kept of a typed line, so that even a pasted book is within the size of an op.
const LONGEST_LINE: usize = 2000;

impl View for Adventure {
    type Ui = ();

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let actions = state.actions();
        let status = if state.won {
            text!("你赢了，一共行动 {actions} 次。", "You have won. Moves and takes: {actions}.")
        } else {
            text!("你在{here}。接下来做什么？", "{here}. What now?", here = self.here(state).name)
        };
        let mut screen = Screen::new(map::draw(self, state, context), status);
        screen.tools.new_game = false;
        let mut buttons = Vec::new();
        if state.won {
            buttons.push(play_again());
        } else {
            let mut ops = Vec::new();
            self.legal(state, &mut ops);
            for op in &ops {
                let is_hinted = context.hint.as_ref().map(|hint| hint.intent) == Some(op.intent);
                buttons.push(Control::button(self.words(state, op), Action::op(op)).primary(is_hinted));
            }
            // An arrow with no exit behind it is left to scroll the page.
            for way in self.here(state).exits.iter().map(|exit| exit.direction) {
                screen.on_key(way.bearing().key, Action::op(self.op(Move::Go(way))));
            }
        }
        let prompt =
            Control::prompt(text!("命令", "Command"), Action::command("say", "")).submit(text!("发送", "Send"));
        screen.millis = 300;
        screen.controls = vec![Control::log(9), prompt, Control::row(buttons)];
        screen.aside = vec![Control::readouts(vec![
            (text!("移动", "Moves"), number(state.moves())),
            (
                text!("到过的房间", "Rooms seen"),
                Text::plain(format_args!("{} / {}", state.rooms_seen(), state.seen.len())),
            ),
            (text!("物品", "Items"), Text::plain(format_args!("{} / {}", state.inventory.len(), state.lying.len()))),
        ])];
        self.report().show(&mut screen.aside);
        screen
    }

    fn react(&self, _state: &State, _ui: &mut (), input: Input<'_>, host: &mut Host<'_>) {
        react_to_play_again(input, host);
        self.report().react(input, host);
        if let Input::Command("say", line) = input {
            host.play(split_after(line.trim(), LONGEST_LINE).0);
        }
    }

    fn describe(&self, state: &State, op: &Op) -> Text {
        self.words(state, op)
    }

    fn sketch(&self, state: &State) -> Text {
        let exits = Text::list(&self.open_exits(state).map(Direction::name).collect::<Vec<_>>());
        text!("【{here}】出口：{exits}", "[{here}] Exits: {exits}", here = self.here(state).name, exits = exits)
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        lint::show_proxy(proxy)
    }
}
