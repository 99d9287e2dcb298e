//! The story's page: the passage, its choices, the lint, the editor and the Twee import.

use super::editor::{self, Editor};
use super::spec::Leads;
use super::{Op, State, Story, picture, twee};
use crate::games::text::lint::{self, Fault};
use crate::games::text::widgets::{command, play_again, react_to_play_again};
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Game, Lang, Text, text};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Default)]
pub(in crate::games::text) struct Ui {
    pub(super) editor: Editor,
    /// What the last Twee import left out or guessed.
    import_warnings: Vec<Text>,
}

/// Each fault as a button that opens its passage in the editor.
fn fault_links(faults: &[&Fault]) -> Control {
    Control::row(faults.iter().map(|fault| Control::button(fault.line(), editor::open(&fault.place))).collect())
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
        } else if self.open_ways(state).next().is_some() {
            text!("第 {number} 段：{title}", "Scene {number}: {title}", title = passage.title)
        } else if self.scripted || passage.choices.iter().any(|choice| choice.leads == Leads::Unknown) {
            text!(
                "往下怎么走由宏或脚本决定，它们在这里不会运行。",
                "Code decides the way on from here, and it is not run."
            )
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
        self.report().show(&mut screen.aside, fault_links);
        let edit = Control::button(text!("编辑段落", "Edit passages"), Action::command("edit-here", ""));
        screen.aside.push(Control::row(vec![edit, command(text!("导入 Twee 文件…", "Import a Twee file…"), "import")]));
        if !context.ui.import_warnings.is_empty() {
            screen.aside.push(Control::heading(text!("导入时略去和猜测的内容", "What the import left out or guessed")));
            screen.aside.push(Control::list(context.ui.import_warnings.clone()));
        }
        context.ui.editor.show(self, &mut screen, context.narrow);
        screen
    }

    fn react(&self, state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        react_to_play_again(input, host);
        self.report().react(input, host);
        ui.editor.react(self, state, input, host);
        match input {
            Input::Command("unend", _) => host.seek(host.playthrough().ops().len().saturating_sub(1)),
            Input::Command("import", _) => host.open_file("twee", ".twee,.tw,.txt"),
            Input::Command("twee", source) => match twee::import(source) {
                Ok(import) => {
                    *ui = Ui { import_warnings: import.warnings, ..Ui::default() };
                    let notice =
                        text!("已导入，原来的故事被换下了。", "Imported, in place of the story that was here.");
                    editor::rewrite(host, import.changes, Vec::new(), notice);
                }
                Err(cause) => host.notice(cause.text().clone()),
            },
            Input::Changed { by_player: false } if host.playthrough().ops().is_empty() => ui.import_warnings.clear(),
            _ => {}
        }
    }

    fn remember(ui: &Ui) -> Value {
        let both = |warning: &Text| json!([warning.get(Lang::Zh), warning.get(Lang::En)]);
        json!({"editor": ui.editor, "importWarnings": ui.import_warnings.iter().map(both).collect::<Value>()})
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        let warning =
            |both: &Value| Text::each(|lang| both[usize::from(lang == Lang::En)].as_str().unwrap_or("").into());
        ui.editor = Editor::deserialize(&memory["editor"]).unwrap_or_default();
        ui.import_warnings = memory["importWarnings"].as_array().into_iter().flatten().map(warning).collect();
    }

    fn describe(&self, state: &State, op: &Op) -> Text {
        self.words(state, *op)
    }

    fn sketch(&self, state: &State) -> Text {
        let passage = self.here(state);
        Text::each(|lang| {
            let mut lines = format!("[{}]", passage.title.get(lang));
            for (index, _) in self.open_ways(state) {
                lines += &format!("\n  {}. {}", index + 1, passage.choices[usize::from(index)].label.get(lang));
            }
            lines
        })
    }

    fn show_proxy(&self, proxy: &Value) -> Vec<Control> {
        lint::show_proxy(proxy)
    }
}
