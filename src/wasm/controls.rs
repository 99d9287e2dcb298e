//! A view's controls as the shell receives them, in one language.

use crate::scene::{self, Action, Grip, Scene, Theme, svg};
use crate::{Lang, Text};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Control {
    /// Its place on the stage's screen, if it is on it.
    id: Option<usize>,
    widget: Widget,
    label: String,
    /// An op, or `@command value`.
    action: Option<String>,
    /// The label of the button that sends its value.
    submit: Option<String>,
    primary: bool,
    enabled: bool,
    /// Whether every one of several quick taps counts.
    repeats: bool,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Widget {
    Heading,
    Paragraph,
    Note,
    Code,
    Button,
    Prompt,
    Toggle {
        on: bool,
    },
    Number {
        min: f64,
        max: f64,
        value: f64,
    },
    Select {
        options: Vec<Labelled>,
        value: String,
    },
    Field {
        value: String,
        rows: u8,
    },
    Log {
        rows: u16,
    },
    Readouts {
        readings: Vec<Labelled>,
    },
    List {
        items: Vec<String>,
    },
    Table {
        caption: String,
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// A drawing that the stage paints.
    Figure {
        scene: SceneInfo,
    },
    /// A drawing from a worker, as SVG.
    Picture {
        scene: SceneInfo,
        light: String,
        dark: String,
    },
    Row {
        children: Vec<Control>,
    },
    Details {
        children: Vec<Control>,
    },
}

/// A value with the words that stand for it or name it.
#[derive(Serialize, Tsify)]
pub struct Labelled {
    value: String,
    label: String,
}

impl Labelled {
    pub(super) fn new(value: &str, label: &Text, lang: Lang) -> Self {
        Self { value: value.into(), label: label.get(lang).into() }
    }
}

#[derive(Serialize, Tsify)]
pub struct SceneInfo {
    width: f32,
    height: f32,
    description: String,
    /// Whether any region takes a press that moves.
    drags: bool,
}

impl SceneInfo {
    pub(super) fn of(scene: &Scene, lang: Lang) -> Self {
        let drags = scene.regions.iter().any(|region| region.grip != Grip::Click);
        Self { width: scene.width, height: scene.height, description: scene.description.get(lang).into(), drags }
    }
}

pub(super) fn words(texts: &[Text], lang: Lang) -> Vec<String> {
    texts.iter().map(|text| text.get(lang).into()).collect()
}

/// Controls that are not on the stage's screen, such as a worker's findings.
pub(super) fn detached(list: &[scene::Control], lang: Lang) -> Vec<Control> {
    numbered(list, lang, &mut None)
}

/// `next_id` counts the screen's controls depth first, as `Screen::all_controls` does.
pub(super) fn numbered(list: &[scene::Control], lang: Lang, next_id: &mut Option<usize>) -> Vec<Control> {
    let control = |control: &scene::Control| {
        let id = *next_id;
        *next_id = id.map(|id| id + 1);
        Control {
            id,
            widget: widget(&control.widget, lang, next_id),
            label: control.label.get(lang).into(),
            action: control.action.as_ref().map(Action::name),
            submit: control.submit.as_ref().map(|label| label.get(lang).into()),
            primary: control.primary,
            enabled: control.enabled,
            repeats: control.repeats,
        }
    };
    list.iter().map(control).collect()
}

fn widget(widget: &scene::Widget, lang: Lang, next_id: &mut Option<usize>) -> Widget {
    use scene::Widget::*;
    match widget {
        Heading => Widget::Heading,
        Paragraph => Widget::Paragraph,
        Note => Widget::Note,
        Code => Widget::Code,
        Button => Widget::Button,
        Prompt => Widget::Prompt,
        Toggle(on) => Widget::Toggle { on: *on },
        Number { range, value } => {
            Widget::Number { min: *range.start() as f64, max: *range.end() as f64, value: *value as f64 }
        }
        Select { options, value } => Widget::Select {
            options: options.iter().map(|(value, label)| Labelled::new(value, label, lang)).collect(),
            value: value.clone(),
        },
        Field { value, rows } => Widget::Field { value: value.clone(), rows: *rows },
        Log(rows) => Widget::Log { rows: *rows },
        Readouts(pairs) => Widget::Readouts {
            readings: pairs.iter().map(|(label, value)| Labelled::new(value.get(lang), label, lang)).collect(),
        },
        List(items) => Widget::List { items: words(items, lang) },
        Table(table) => Widget::Table {
            caption: table.caption.get(lang).into(),
            header: words(&table.header, lang),
            rows: table.rows.iter().map(|row| words(row, lang)).collect(),
        },
        Figure(figure) if next_id.is_none() => {
            let [light, dark] = [Theme::Light, Theme::Dark].map(|theme| svg::document(figure, lang, theme));
            Widget::Picture { scene: SceneInfo::of(figure, lang), light, dark }
        }
        Figure(figure) => Widget::Figure { scene: SceneInfo::of(figure, lang) },
        Row(children) => Widget::Row { children: numbered(children, lang, next_id) },
        Details(children) => Widget::Details { children: numbered(children, lang, next_id) },
    }
}
