//! The story's page: the passage, its choices, the lint and the Twee import.

use super::{Op, State, Story, picture, twee};
use crate::games::text::lint;
use crate::games::text::widgets::{command, play_again, react_to_play_again};
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Game, Text, text};
use serde_json::Value;

#[derive(Default)]
pub(in crate::games::text) struct Ui {
    /// What the last Twee import left out.
    import_warnings: Vec<Text>,
}

impl Story {
    /// A row for the story's own choices, and one for the ways back.
    fn choice_rows(&self, state: &State, screen: &mut Screen, hint: Option<Op>) -> Vec<Control> {
        const DIGITS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
        let mut buttons = Vec::new();
        for (index, choice) in (0..).zip(&self.here(state).choices) {
            let op = Op::Choose(index);
            buttons.push(
                Control::button(choice.label.clone(), Action::op(op)).primary(hint.is_none_or(|hint| hint == op)),
            );
            if let Some(digit) = DIGITS.get(usize::from(index)) {
                screen.on_key(digit, Action::op(op));
            }
        }
        screen.on_key("Backspace", Action::op(Op::Back));
        let way_back = |op| Control::button(self.words(state, op), Action::op(op)).enabled(!state.trail.is_empty());
        vec![Control::row(buttons), Control::row(vec![way_back(Op::Back), way_back(Op::Reset)])]
    }
}

impl View for Story {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let passage = self.here(state);
        let number = state.trail.len() + 1;
        let status = if self.is_over(state) {
            passage.ending.verdict()
        } else if self.ways_on(state.node).next().is_some() {
            text!("第 {number} 段：{title}", "Scene {number}: {title}", title = passage.title)
        } else {
            text!(
                "故事在这里断了：没有路可走，也不是结局。",
                "The story breaks off here, with no way on and no ending."
            )
        };
        let mut screen = Screen::new(picture::draw(self, state, context), status);
        screen.tools.new_game = false;
        let rows = if self.is_over(state) {
            // Ops after the end are ignored, so this Back seeks instead.
            let back = command(self.words(state, Op::Back), "unend").enabled(!state.trail.is_empty());
            vec![Control::row(vec![play_again(), back])]
        } else {
            self.choice_rows(state, &mut screen, context.hint)
        };
        screen.millis = 320;
        screen.controls = vec![Control::paragraph(passage.text.clone())];
        screen.controls.extend(rows);
        screen.aside = vec![Control::heading(text!("读过的部分", "The story so far")), Control::log(8)];
        self.report().show(&mut screen.aside);
        screen.aside.push(Control::row(vec![command(text!("导入 Twee 文件…", "Import a Twee file…"), "import")]));
        if !context.ui.import_warnings.is_empty() {
            screen.aside.push(Control::heading(text!("导入时略去的内容", "What the import left out")));
            screen.aside.push(Control::list(context.ui.import_warnings.clone()));
        }
        screen
    }

    fn react(&self, _state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        react_to_play_again(input, host);
        self.report().react(input, host);
        match input {
            Input::Command("unend", _) => host.seek(host.playthrough().ops().len().saturating_sub(1)),
            Input::Command("import", _) => host.open_file("twee", ".twee,.tw,.txt"),
            Input::Command("twee", source) => match twee::import(source) {
                Ok(import) => {
                    ui.import_warnings = import.warnings;
                    host.load(import.changes, Vec::new());
                }
                Err(cause) => host.notice(cause.text().clone()),
            },
            Input::Changed { by_player: false } if host.playthrough().ops().is_empty() => ui.import_warnings.clear(),
            _ => {}
        }
    }

    fn describe(&self, state: &State, op: &Op) -> Text {
        self.words(state, *op)
    }

    fn sketch(&self, state: &State) -> Text {
        let passage = self.here(state);
        Text::each(|lang| {
            let mut lines = format!("[{}]", passage.title.get(lang));
            for (index, _) in self.ways_on(state.node) {
                lines += &format!("\n  {}. {}", index + 1, passage.choices[usize::from(index)].label.get(lang));
            }
            lines
        })
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        lint::show_proxy(proxy)
    }
}
