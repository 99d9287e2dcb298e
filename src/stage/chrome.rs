//! All that the shell renders as DOM, as JSON in one language. `web/shell/types.d.ts` mirrors it.

use super::{Stage, Turn};
use crate::kernel::json::object;
use crate::scene::{Action, Control, Effect, Scene, Theme, Widget, svg};
use crate::{Lang, Text};
use serde_json::Value;

pub(crate) fn words(texts: &[Text], lang: Lang) -> Value {
    texts.iter().map(|text| text.get(lang)).collect()
}

fn scene(scene: &Scene, lang: Lang) -> Value {
    object([
        ("width", (scene.width as u32).into()),
        ("height", (scene.height as u32).into()),
        ("description", scene.description.get(lang).into()),
        ("draggable", scene.regions.iter().any(|region| region.grip != crate::scene::Grip::Click).into()),
    ])
}

/// An action as one string: how tests and the shell tell controls apart.
pub(crate) fn action_name(action: &Action) -> String {
    match action {
        Action::Op(op) => op.clone(),
        Action::Command(name, value) => format!("@{name} {value}").trim_end().to_owned(),
    }
}

/// Controls that are not on the stage's screen, such as a worker's findings. The stage cannot
/// paint their figures, so each carries its picture as SVG, light and dark.
#[cfg(target_arch = "wasm32")]
pub(crate) fn detached_controls(list: &[Control], lang: Lang) -> Value {
    controls(list, lang, &mut None)
}

/// `next_id` counts the screen's controls depth first, as `Screen::all_controls` does.
fn controls(list: &[Control], lang: Lang, next_id: &mut Option<usize>) -> Value {
    list.iter().map(|item| control(item, lang, next_id)).collect()
}

fn control(control: &Control, lang: Lang, next_id: &mut Option<usize>) -> Value {
    let id = *next_id;
    *next_id = id.map(|id| id + 1);
    let pair = |first: &str, second: &Text| Value::from(vec![first, second.get(lang)]);
    let (kind, value, extra): (&str, Value, Value) = match &control.widget {
        Widget::Heading => ("heading", Value::Null, Value::Null),
        Widget::Paragraph => ("paragraph", Value::Null, Value::Null),
        Widget::Note => ("note", Value::Null, Value::Null),
        Widget::Code => ("code", Value::Null, Value::Null),
        Widget::Button => ("button", Value::Null, Value::Null),
        Widget::Prompt => ("prompt", Value::Null, Value::Null),
        Widget::Toggle(on) => ("toggle", (*on).into(), Value::Null),
        Widget::Number { range, value } => ("number", (*value).into(), vec![*range.start(), *range.end()].into()),
        Widget::Select { options, value } => {
            ("select", value.as_str().into(), options.iter().map(|option| pair(&option.0, &option.1)).collect())
        }
        Widget::Field { value, rows } => ("field", value.as_str().into(), (*rows).into()),
        Widget::Log(rows) => ("log", Value::Null, (*rows).into()),
        Widget::Readouts(pairs) => {
            ("readouts", pairs.iter().map(|entry| pair(entry.0.get(lang), &entry.1)).collect(), Value::Null)
        }
        Widget::List(items) => ("list", words(items, lang), Value::Null),
        Widget::Table(table) => {
            let head = object([("caption", table.caption.get(lang).into()), ("header", words(&table.header, lang))]);
            ("table", table.rows.iter().map(|row| words(row, lang)).collect(), head)
        }
        Widget::Figure(figure) if id.is_none() => (
            "picture",
            scene(figure, lang),
            [Theme::Light, Theme::Dark].map(|theme| svg::document(figure, lang, theme)).to_vec().into(),
        ),
        Widget::Figure(figure) => ("figure", scene(figure, lang), Value::Null),
        Widget::Row(children) => ("row", controls(children, lang, next_id), Value::Null),
        Widget::Details(children) => ("details", controls(children, lang, next_id), Value::Null),
    };
    object([
        ("id", id.into()),
        ("kind", kind.into()),
        ("label", control.label.get(lang).into()),
        ("value", value),
        ("extra", extra),
        ("action", control.action.as_ref().map(action_name).into()),
        ("submit", control.submit.as_ref().map(|label| label.get(lang)).into()),
        ("primary", control.primary.into()),
        ("enabled", control.enabled.into()),
    ])
}

fn effect(effect: Effect, lang: Lang) -> Value {
    Value::Array(match effect {
        Effect::StartJob { name, request } => vec!["job".into(), name.into(), request],
        Effect::CancelJobs => vec!["cancelJobs".into()],
        Effect::Timer { millis, name, value } => vec!["timer".into(), name.into(), value.into(), millis.into()],
        Effect::Confirm { question, name } => vec!["confirm".into(), name.into(), question.get(lang).into()],
        Effect::Download { file_name, contents } => vec!["download".into(), file_name.into(), contents.into()],
        Effect::OpenFile { name, accept, .. } => vec!["openFile".into(), name.into(), accept.into()],
        Effect::Copy(text) => vec!["copy".into(), text.into()],
        Effect::ShowRules => vec!["showRules".into()],
        Effect::FullScreen => vec!["fullScreen".into()],
        Effect::Play(_)
        | Effect::Seek(_)
        | Effect::Load { .. }
        | Effect::Restore(_)
        | Effect::Notice(_)
        | Effect::Replaced(_) => {
            unreachable!("the stage performs it")
        }
    })
}

impl Stage {
    /// The page around the canvas at this moment of the animation. It hands over pending effects.
    pub fn chrome(&mut self, lang: Lang) -> Value {
        let effects = self.effects.drain(..).map(|pending| effect(pending, lang)).collect();
        let (screen, tools, playthrough, mut next_id) =
            (&self.reel.current, self.screen().tools, &self.playthrough, Some(0));
        let turn = self.turn();
        let tools = [
            ("undo", tools.undo.into()),
            ("hint", tools.hint.into()),
            ("restart", tools.restart.into()),
            ("newGame", tools.new_game.into()),
            ("moves", tools.moves.into()),
        ];
        object([
            ("scene", scene(&screen.scene, lang)),
            ("status", screen.status.get(lang).into()),
            ("notice", self.notice.as_ref().map(|notice| notice.get(lang)).into()),
            ("controls", controls(&screen.controls, lang, &mut next_id)),
            ("aside", controls(&screen.aside, lang, &mut next_id)),
            ("tools", object(tools)),
            ("step", playthrough.ops().len().into()),
            ("steps", playthrough.timeline().len().into()),
            ("over", playthrough.is_over().into()),
            ("settled", (!self.reel.has_frames()).into()),
            ("awaitsBot", (turn == Turn::Bot).into()),
            ("botHeld", (turn == Turn::HeldBot).into()),
            ("hovering", self.is_hovering().into()),
            ("revision", self.revision.into()),
            ("effects", effects),
        ])
    }

    /// Each legal op with its description.
    pub fn moves(&self, lang: Lang) -> Value {
        let position = self.playthrough.position();
        position
            .legal()
            .iter()
            .map(|op| vec![op.as_str(), self.presenter.describe(position, op).get(lang)].into_iter().collect::<Value>())
            .collect()
    }
}
