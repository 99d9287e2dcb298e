//! What the shell asks for apart from each frame's chrome, as JSON. `web/shell/types.d.ts` mirrors it.

use crate::kernel::field::{Field, Kind};
use crate::kernel::json::object;
use crate::kernel::path;
use crate::lab::studies::Study;
use crate::scene::{Region, Scene};
use crate::stage::chrome::{action_name, words};
use crate::{Lang, Playthrough, Spec, Text};
use serde_json::Value;

/// The log, oldest first. Each line is its step, its event's name and its words.
pub(super) fn log(playthrough: &Playthrough, lang: Lang) -> Value {
    const MOST_LINES: usize = 500;
    let mut lines = Vec::new();
    for entry in playthrough.log().iter().rev() {
        let events = entry
            .events
            .iter()
            .map(|event| (&*event.name, &event.line))
            .chain(entry.refusal.iter().map(|reason| ("refused", reason)));
        let line =
            |(name, words): (&str, &Text)| Value::Array(vec![entry.step.into(), name.into(), words.get(lang).into()]);
        lines.extend(events.rev().filter(|event| !event.1.is_empty()).take(MOST_LINES - lines.len()).map(line));
    }
    lines.reverse();
    Value::Array(lines)
}

fn field(field: &Field, lang: Lang) -> Value {
    let (kind, extra): (&str, Value) = match &field.kind {
        Kind::Int { min, max } => ("int", vec![*min, *max].into()),
        Kind::Flag => ("flag", Value::Null),
        Kind::Choice(names) => ("choice", crate::kernel::field::Choice::names(names).into()),
        Kind::String { .. } => ("string", Value::Null),
        Kind::Phrase => ("phrase", Value::Null),
        Kind::List { item, .. } => ("list", item.iter().map(|inner| self::field(inner, lang)).collect()),
    };
    object([
        ("path", field.path.clone().into()),
        ("kind", kind.into()),
        ("about", field.about.get(lang).into()),
        ("default", field.default.clone()),
        ("extra", extra),
    ])
}

/// What changes only with the spec: titles, rules, fields and metrics.
pub(super) fn about(spec: &Spec, lang: Lang) -> Value {
    let info = spec.facts();
    let metric = |own: &crate::kernel::facts::Quantity| Value::from(vec![&*own.name, own.label.get(lang)]);
    let study = |study: &Study| {
        let options = study.options().iter().map(|declared| field(declared, lang)).collect();
        object([
            ("name", study.name.into()),
            ("title", study.title.get(lang).into()),
            ("about", study.about.get(lang).into()),
            ("options", options),
        ])
    };
    object([
        ("id", info.id.clone().into()),
        ("studies", super::catalog().studies().iter().filter(|study| (study.applies)(spec)).map(study).collect()),
        ("title", spec.title().get(lang).into()),
        ("summary", info.summary.get(lang).into()),
        ("rules", words(&info.rules, lang)),
        ("ops", info.ops.get(lang).into()),
        ("seats", info.seats.into()),
        ("warnings", words(&spec.warnings, lang)),
        ("fields", spec.fields.iter().map(|declared| field(declared, lang)).collect()),
        ("metrics", spec.facts().metrics.iter().map(metric).collect()),
        ("naming", path::get(spec.json(), "naming").cloned().into()),
    ])
}

/// Where a test can click on the board: each region's action, whether it drags, and its box.
pub(super) fn regions(scene: &Scene) -> Value {
    let region = |Region { area, action, grip }: &Region| {
        let hundredths = [area.x, area.y, area.width, area.height].map(|side| (side * 100.0) as i32);
        object([
            ("action", action_name(action).into()),
            ("draggable", (*grip != crate::scene::Grip::Click).into()),
            ("hundredths", hundredths.to_vec().into()),
        ])
    };
    scene.regions.iter().map(region).collect()
}
