//! Edits one passage at a time. Each edit is a change to the spec, and the reader keeps their place.

use super::spec::{ENDINGS, LEADS, Leads, MOST_CHOICES};
use super::{Op, State, Story};
use crate::games::text::widgets::{clipped, command};
use crate::kernel::error::excerpt;
use crate::scene::{Action, Control, Host, Input, Screen};
use crate::{Lang, Text, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Passages in the drop-down list. In a larger story it holds those round the open one, and Find reaches the rest.
const MOST_LISTED: usize = 300;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Editor {
    /// The id of the open passage.
    passage: Option<String>,
    choice: usize,
}

/// The commands that set a phrase: in both languages, in Chinese alone and in English alone.
struct PhraseCommands([&'static str; 3]);

const TEXT: PhraseCommands = PhraseCommands(["text", "text-zh", "text-en"]);
const TITLE: PhraseCommands = PhraseCommands(["title", "title-zh", "title-en"]);
const LABEL: PhraseCommands = PhraseCommands(["label", "label-zh", "label-en"]);

impl PhraseCommands {
    /// One box, or one for each language where the two differ.
    fn boxes(&self, name: &Text, phrase: &Text, rows: u8) -> Vec<Control> {
        let [both, zh, en] = self.0.map(|name| Action::command(name, ""));
        if phrase.get(Lang::Zh) == phrase.get(Lang::En) {
            return vec![Control::field(name.clone(), phrase.get(Lang::En), rows, both)];
        }
        vec![
            Control::field(text!("{name}（中文）", "{name} (Chinese)", name = name), phrase.get(Lang::Zh), rows, zh),
            Control::field(text!("{name}（英文）", "{name} (English)", name = name), phrase.get(Lang::En), rows, en),
        ]
    }

    /// The phrase's new value in the spec, if `command` is one of these.
    fn edited(&self, command: &str, phrase: &Text, typed: &str) -> Option<Value> {
        Some(match self.0.iter().position(|own| *own == command)? {
            0 => typed.into(),
            1 => json!({"zh": typed, "en": phrase.get(Lang::En)}),
            _ => json!({"zh": phrase.get(Lang::Zh), "en": typed}),
        })
    }
}

/// What opens a passage in the editor.
pub(super) fn open(id: &str) -> Action {
    Action::command("edit", id)
}

/// Changes the story and offers to undo that, or says why the change is not valid.
pub(super) fn rewrite(host: &mut Host<'_>, changes: Vec<(String, Value)>, ops: Vec<String>, notice: Text) {
    match host.playthrough().spec().with(&changes) {
        Ok(_) => {
            host.load(changes, ops);
            host.replaced(notice);
        }
        Err(cause) => host.notice(cause.text().clone()),
    }
}

fn select<T>(label: Text, options: &[(&str, Text, T)], chosen: &str, command: &'static str) -> Control {
    let options = options.iter().map(|(name, label, _)| ((*name).to_owned(), label.clone())).collect();
    Control::select(label, options, chosen, Action::command(command, ""))
}

/// The passage with this id, or else the next after `from` that holds the words.
fn find(story: &Story, words: &str, from: u32) -> Option<u32> {
    let (count, folded) = (story.nodes.len() as u32, words.to_lowercase());
    let holds = |node: &u32| {
        let passage = story.node(*node);
        let phrases = [Lang::Zh, Lang::En].map(|lang| [passage.title.get(lang), passage.text.get(lang), &passage.id]);
        phrases.as_flattened().iter().any(|phrase| phrase.to_lowercase().contains(&folded))
    };
    story.names.get(words).or_else(|| (1..=count).map(|step| (from + step) % count).find(holds))
}

/// The list at `pointer` in the spec, to be changed and written back.
fn entries(host: &Host<'_>, pointer: &str) -> Vec<Value> {
    host.playthrough().spec().json().pointer(pointer).and_then(Value::as_array).cloned().unwrap_or_default()
}

impl Editor {
    pub fn node(&self, story: &Story) -> Option<u32> {
        story.names.get(self.passage.as_deref()?)
    }

    /// Opens a passage, at its first broken choice if it has one.
    fn open(&mut self, story: &Story, node: u32) {
        let passage = story.node(node);
        self.passage = Some(passage.id.clone());
        self.choice = passage.choices.iter().position(|choice| choice.is_dangling()).unwrap_or(0);
    }

    fn passage_list(story: &Story, node: u32) -> Control {
        let nearby = story.nodes.iter().skip((node as usize).saturating_sub(MOST_LISTED / 2)).take(MOST_LISTED);
        let options = nearby.map(|passage| {
            let (id, sign) = (excerpt(&passage.id), if story.report().is_faulty(&passage.id) { "⚠ " } else { "" });
            (passage.id.clone(), Text::plain(format_args!("{sign}{id}")))
        });
        Control::select(
            text!("段落", "Passage"),
            options.collect(),
            &story.node(node).id,
            Action::command("edit-listed", ""),
        )
    }

    fn choice_controls(&self, story: &Story, node: u32) -> Vec<Control> {
        let choices = &story.node(node).choices;
        let add = command(text!("添加选项", "Add a choice"), "add-choice").enabled(choices.len() < MOST_CHOICES);
        let Some(choice) = choices.get(self.choice) else { return vec![Control::row(vec![add])] };
        let options = choices.iter().enumerate().map(|(index, choice)| {
            let number = index + 1;
            (
                index.to_string(),
                text!("{number}. {label}", "{number}. {label}", label = clipped(&choice.label, 14.0, 200.0)),
            )
        });
        let mut controls = vec![Control::select(
            text!("选项", "Choice"),
            options.collect(),
            self.choice,
            Action::command("choice", ""),
        )];
        controls.extend(LABEL.boxes(&text!("选项上的文字", "Its words"), &choice.label, 1));
        controls.push(select(text!("去向", "It leads"), &LEADS, choice.leads.name(), "leads"));
        let target =
            Control::field(text!("通向的段落", "To the passage"), &choice.target, 1, Action::command("next", ""));
        controls.push(target.enabled(choice.leads == Leads::Next));
        let is_missing = choice.is_dangling() && !choice.target.trim().is_empty();
        let create = command(text!("新建这一段", "Create that passage"), "create").enabled(is_missing);
        controls.push(Control::row(vec![
            create,
            add,
            command(text!("删除选项", "Remove the choice"), "remove-choice"),
        ]));
        controls
    }

    /// Puts the open passage's text in place of the reader's controls, and the rest of it beside or below that.
    pub fn show(&self, story: &Story, screen: &mut Screen, narrow: bool) {
        let Some(node) = self.node(story) else { return };
        let passage = story.node(node);
        screen.status = text!(
            "正在编辑“{title}”。点图上的段落可以换一段。",
            "Editing \"{title}\". Press a passage on the graph to open it.",
            title = passage.title
        );
        screen.keys.clear();
        screen.controls = vec![Control::row(vec![
            Self::passage_list(story, node),
            command(text!("完成", "Done"), "close").primary(true),
        ])];
        screen.controls.extend(TEXT.boxes(&text!("正文", "Text"), &passage.text, 5));
        let mut rest = TITLE.boxes(&text!("图上的名字", "Name on the graph"), &passage.title, 1);
        rest.push(select(text!("结局", "Ending"), &ENDINGS, passage.ending.name(), "ending"));
        rest.extend(self.choice_controls(story, node));
        rest.push(
            Control::field(text!("查找段落", "Find a passage"), "", 1, Action::command("find", ""))
                .submit(text!("查找", "Find")),
        );
        if narrow {
            screen.controls.extend(rest);
        } else {
            screen.aside.splice(0..0, rest);
        }
    }

    /// The path in the spec that a command changes, and its new value.
    fn change(
        &mut self,
        story: &Story,
        node: u32,
        name: &str,
        typed: &str,
        host: &Host<'_>,
    ) -> Option<(String, Value)> {
        let (passage, index) = (story.node(node), self.choice);
        let own = |key: &str, value: Value| Some((format!("nodes.{node}.{key}"), value));
        let choices = || entries(host, &format!("/nodes/{node}/choices"));
        if let Some(value) = TEXT.edited(name, &passage.text, typed) {
            return own("text", value);
        }
        if let Some(value) = TITLE.edited(name, &passage.title, typed) {
            return own("title", value);
        }
        match (name, passage.choices.get(index)) {
            ("ending", _) => own(name, typed.into()),
            ("add-choice", _) => {
                self.choice = passage.choices.len();
                own("choices", [choices(), vec![json!({})]].concat().into())
            }
            ("remove-choice", Some(_)) => {
                let mut kept = choices();
                kept.remove(index);
                self.choice = index.saturating_sub(1);
                own("choices", kept.into())
            }
            ("create", Some(choice)) => {
                *self = Self { passage: Some(choice.target.clone()), choice: 0 };
                Some(("nodes".into(), [entries(host, "/nodes"), vec![json!({"id": choice.target})]].concat().into()))
            }
            ("leads", Some(_)) => own(&format!("choices.{index}.leads"), typed.into()),
            ("next", Some(_)) => {
                let target = if story.names.get(typed).is_some() { typed } else { typed.trim() };
                own(&format!("choices.{index}.next"), target.into())
            }
            (_, choice) => own(&format!("choices.{index}.label"), LABEL.edited(name, &choice?.label, typed)?),
        }
    }

    pub fn react(&mut self, story: &Story, state: &State, input: Input<'_>, host: &mut Host<'_>) {
        let Input::Command(name, value) = input else { return };
        match (name, self.node(story)) {
            ("edit-here", _) => self.open(story, state.node),
            ("edit" | "edit-listed", _) => story.names.get(value).into_iter().for_each(|node| self.open(story, node)),
            ("close", _) => self.passage = None,
            ("choice", _) => self.choice = value.parse().unwrap_or(0),
            ("find", Some(node)) => match find(story, value.trim(), node) {
                Some(found) => self.open(story, found),
                None => host.notice(text!("没有哪一段里有这些字。", "No passage holds those words.")),
            },
            (_, Some(node)) => {
                let Some(change) = self.change(story, node, name, value, host) else { return };
                // The path up to here is played again. Removing a choice renumbers the others, so it stops short of them.
                let path = state.trail.iter().take_while(|step| name != "remove-choice" || step.from != node);
                let ops = path.map(|step| Op::Choose(step.choice).to_string()).collect();
                rewrite(host, vec![change], ops, text!("故事已修改。", "The story is changed."));
            }
            _ => {}
        }
    }
}
