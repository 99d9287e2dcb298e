//! What the shell asks for apart from each frame's chrome.

use super::boundary::Json;
use super::controls::{Labelled, words};
use crate::kernel::facts::Quantity;
use crate::kernel::field::{self, Kind};
use crate::kernel::spec::is_setting;
use crate::scene::{self, Grip};
use crate::{Catalog, Lang, Playthrough, Spec, Study};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct LogLine {
    step: usize,
    event: String,
    words: String,
}

/// The log, oldest first.
pub(super) fn log(playthrough: &Playthrough, lang: Lang) -> Vec<LogLine> {
    const MOST_LINES: usize = 500;
    let newest_first = playthrough.log().iter().rev().flat_map(|entry| {
        let events = entry.events.iter().map(|event| (&*event.name, &event.line));
        let lines = events.chain(entry.refusal.iter().map(|reason| ("refused", reason))).rev();
        lines.filter(|(_, line)| !line.is_empty()).map(|(event, line)| LogLine {
            step: entry.step,
            event: event.into(),
            words: line.get(lang).into(),
        })
    });
    let mut lines: Vec<_> = newest_first.take(MOST_LINES).collect();
    lines.reverse();
    lines
}

#[derive(Serialize, Tsify)]
pub struct Field {
    path: String,
    about: String,
    default: Json,
    values: Values,
}

/// What a field may hold.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Values {
    Int { min: f64, max: f64 },
    Flag,
    Choice { options: Vec<Labelled> },
    String,
    Phrase,
    List { item: Vec<Field> },
}

fn fields<'a>(declared: impl IntoIterator<Item = &'a field::Field>, lang: Lang) -> Vec<Field> {
    let field = |field: &field::Field| Field {
        path: field.path.to_string(),
        about: field.about.get(lang).into(),
        default: Json(field.default.clone()),
        values: match &field.kind {
            &Kind::Int { min, max } => Values::Int { min: min as f64, max: max as f64 },
            Kind::Flag => Values::Flag,
            Kind::Choice(choices) => Values::Choice {
                options: choices.iter().map(|choice| Labelled::new(&choice.name, &choice.label, lang)).collect(),
            },
            Kind::String { .. } => Values::String,
            Kind::Phrase => Values::Phrase,
            Kind::List { item, .. } => Values::List { item: fields(item, lang) },
        },
    };
    declared.into_iter().map(field).collect()
}

/// What changes only with the spec.
#[derive(Serialize, Tsify)]
pub struct About {
    id: String,
    title: String,
    summary: String,
    rules: Vec<String>,
    ops: String,
    seats: u8,
    warnings: Vec<String>,
    /// The seed and the game's own fields.
    fields: Vec<Field>,
    metrics: Vec<Labelled>,
    series: Vec<Labelled>,
    presets: Vec<Labelled>,
    studies: Vec<StudyInfo>,
}

#[derive(Serialize, Tsify)]
pub struct StudyInfo {
    name: &'static str,
    title: String,
    about: String,
    options: Vec<Field>,
}

pub(super) fn about(catalog: &Catalog, spec: &Spec, lang: Lang) -> About {
    let facts = spec.facts();
    let study = |study: &Study| StudyInfo {
        name: study.name,
        title: study.title.get(lang).into(),
        about: study.about.get(lang).into(),
        options: fields(&study.options(), lang),
    };
    let labelled = |Quantity { name, label, .. }: &Quantity| Labelled::new(name, label, lang);
    About {
        id: facts.id.to_string(),
        title: spec.title().get(lang).into(),
        summary: facts.summary.get(lang).into(),
        rules: words(&facts.rules, lang),
        ops: facts.ops.get(lang).into(),
        seats: facts.seats,
        warnings: words(&spec.warnings, lang),
        fields: fields(spec.fields.iter().filter(|field| field.path == "seed" || is_setting(&field.path)), lang),
        metrics: facts.metrics.iter().map(labelled).collect(),
        series: facts.series.iter().map(labelled).collect(),
        presets: spec.presets().iter().map(|preset| Labelled::new(preset.name(), &preset.title, lang)).collect(),
        studies: catalog.studies().iter().filter(|study| (study.applies)(spec)).map(study).collect(),
    }
}

/// What the Digest panel shows of a position.
#[derive(Serialize, Tsify)]
pub struct Inspection {
    /// For each of the digest's keys: the key, the game's word for it and its value.
    keys: Vec<[String; 3]>,
    invariants: Vec<Invariant>,
}

#[derive(Serialize, Tsify)]
pub struct Invariant {
    name: String,
    holds: bool,
}

pub(super) fn inspection(playthrough: &Playthrough) -> Inspection {
    let (spec, broken, digest) = (playthrough.spec(), playthrough.broken(), playthrough.digest().json());
    let row = |(key, value): (&String, &serde_json::Value)| {
        [key.clone(), spec.json()["naming"][key].as_str().unwrap_or(key).into(), value.to_string()]
    };
    let invariant = |name| Invariant { holds: !broken.contains(name), name: name.to_string() };
    Inspection {
        keys: digest.as_object().into_iter().flatten().map(row).collect(),
        invariants: spec.invariants.iter().map(invariant).collect(),
    }
}

/// A part of a scene that takes the pointer.
#[derive(Serialize, Tsify)]
pub struct Region {
    action: String,
    grip: Grip,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

impl From<&scene::Region> for Region {
    fn from(region: &scene::Region) -> Self {
        let scene::Area { x, y, width, height } = region.area;
        Self { action: region.action.name(), grip: region.grip, x, y, width, height }
    }
}
