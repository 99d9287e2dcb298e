//! The adventure's page: the map, the log, the command line and the lint.

use super::parser::{Direction, Intent};
use super::{Adventure, HELP, INVENTORY, LOOK, Move, Op, State, map};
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
            text!("你赢了，一共行动 {actions} 次。", "You have won. Moves, takes and drops: {actions}.")
        } else {
            text!("你在{here}。接下来做什么？", "{here}. What now?", here = self.here(state).name)
        };
        let mut screen = Screen::new(map::draw(self, state, context), status);
        screen.tools.new_game = false;
        let button = |op: Op| {
            let is_hinted = context.hint.as_ref().is_some_and(|hint| hint.intent == op.intent);
            Control::button(self.words(state, &op), Action::op(op)).primary(is_hinted).enabled(!state.won)
        };
        let mut buttons = Vec::new();
        if state.won {
            buttons.push(play_again());
        } else {
            buttons.extend(self.moves(state).map(|step| button(self.op(step))));
            // An arrow with no exit behind it is left to scroll the page.
            for way in self.here(state).exits.iter().map(|exit| exit.direction) {
                screen.on_key(way.bearing().key, Action::op(self.op(Move::Go(way))));
            }
        }
        let prompt =
            Control::prompt(text!("命令", "Command"), Action::command("say", "")).submit(text!("发送", "Send"));
        screen.millis = 300;
        screen.controls = vec![Control::log(if context.narrow { 4 } else { 9 }), prompt, Control::row(buttons)];
        screen.aside = vec![
            Control::row([LOOK, INVENTORY, HELP].map(button).into()),
            Control::readouts(vec![
                (text!("移动", "Moves"), number(state.moves())),
                (
                    text!("到过的房间", "Rooms seen"),
                    Text::plain(format_args!("{} / {}", state.rooms_seen(), state.seen.len())),
                ),
                (
                    text!("物品", "Items"),
                    Text::plain(format_args!("{} / {}", state.inventory.len(), state.lying.len())),
                ),
            ]),
        ];
        self.report()
            .show(&mut screen.aside, |faults| Control::list(faults.iter().map(|fault| fault.line()).collect()));
        screen
    }

    fn react(&self, state: &State, _ui: &mut (), input: Input<'_>, host: &mut Host<'_>) {
        react_to_play_again(input, host);
        self.report().react(input, host);
        let Input::Command("say", line) = input else { return };
        let line = split_after(line.trim(), LONGEST_LINE).0;
        // Ops after the end are ignored, so the page answers them itself.
        if !state.won {
            host.play(line);
        } else if self.parse(line).is_ok_and(|op| op.intent == Intent::Reset) {
            host.seek(0);
            host.notice(text!("已重置。", "The world is as it was at the start."));
        } else {
            host.notice(text!(
                "你已经赢了。输入“重置”再来一次。",
                "You have won already. Type \"reset\" to begin again."
            ));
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
