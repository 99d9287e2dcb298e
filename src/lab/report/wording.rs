//! What findings call a spec's fields and values, and how they say what was measured.

use crate::kernel::error::excerpt;
use crate::kernel::facts::Quantity;
use crate::kernel::field::Kind;
use crate::kernel::path;
use crate::kernel::spec::is_setting;
use crate::lab::stats::estimate::Estimate;
use crate::lab::sweep::plan::{Changes, PRESET, Seeds, VARIANT, shown, spelt_out};
use crate::scene::{Action, Control};
use crate::{Spec, Text, text};
use serde_json::Value;

/// Changed fields that are named before the rest are only counted.
const MOST_NAMED: usize = 4;

/// Labels and percentages for readers, or paths and plain numbers for a spreadsheet.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    spec: &'a Spec,
    pub is_raw: bool,
}

impl<'a> Wording<'a> {
    pub fn for_readers(spec: &'a Spec) -> Self {
        Self { spec, is_raw: false }
    }

    pub fn for_spreadsheets(spec: &'a Spec) -> Self {
        Self { spec, is_raw: true }
    }

    /// A field's description, up to any remark that follows a semicolon.
    fn label(self, path: &str) -> Option<Text> {
        let about = &self.spec.field_at(path).filter(|field| !self.is_raw && !field.about.is_empty())?.about;
        Some(Text::each(|lang| about.get(lang).split([';', '；']).next().unwrap_or("").to_owned()))
    }

    pub fn field(self, path: &str) -> Text {
        match path {
            VARIANT if !self.is_raw => text!("方案", "Variant"),
            PRESET if !self.is_raw => text!("预设", "Preset"),
            _ => self.label(path).unwrap_or_else(|| Text::plain(path)),
        }
    }

    pub fn field_and_path(self, path: &str) -> Text {
        let detailed = |label: Text| text!("{label}（{path}）", "{label} ({path})", label = label);
        self.label(path).map_or_else(|| self.field(path), detailed)
    }

    pub fn value(self, path: &str, value: &Value) -> Text {
        let label = match value {
            _ if self.is_raw => None,
            Value::Bool(on) => Some(if *on { text!("开", "on") } else { text!("关", "off") }),
            Value::String(name) if path == PRESET => {
                self.spec.presets().into_iter().find(|preset| preset.name() == name).map(|preset| preset.title)
            }
            Value::String(name) => match self.spec.field_at(path).map(|field| &field.kind) {
                Some(Kind::Choice(choices)) => {
                    choices.iter().find(|own| own.name == *name).map(|own| own.label.clone())
                }
                _ => None,
            },
            Value::Object(members) => {
                let member = |(key, member): (&String, &Value)| self.setting(&path::join(path, key), member);
                Some(Text::list(&members.iter().take(MOST_NAMED).map(member).collect::<Vec<_>>()))
            }
            _ => None,
        };
        label.unwrap_or_else(|| Text::plain(excerpt(&shown(value))))
    }

    /// A field with its value.
    pub fn setting(self, path: &str, value: &Value) -> Text {
        text!("{field} = {value}", "{field} = {value}", field = self.field(path), value = self.value(path, value))
    }

    /// Fields, each with its path and its value.
    pub fn settings(self, changes: &Changes) -> Text {
        let setting = |(path, value): &(String, Value)| {
            text!(
                "{field}= {value}",
                "{field} = {value}",
                field = self.field_and_path(path),
                value = self.value(path, value)
            )
        };
        Text::list(&changes.iter().map(setting).collect::<Vec<_>>())
    }

    pub fn metric(self, metric: &Quantity) -> Text {
        if self.is_raw { Text::plain(&metric.name) } else { metric.label.clone() }
    }

    /// A spreadsheet gets a share as a number.
    pub fn figure(self, estimate: Estimate) -> Estimate {
        let mut figure = estimate;
        figure.is_share &= !self.is_raw;
        figure
    }
}

/// The paths of the fields that choose who plays: `policy`, or `bot` and a seat's letter.
pub(crate) fn bot_paths(spec: &Spec) -> Vec<&str> {
    let names_a_bot = |key: &str| key == "policy" || key.starts_with("bot") && key.len() <= 4;
    let fields = spec.fields.iter().filter(|field| matches!(field.kind, Kind::Choice(_)));
    fields.map(|field| &*field.path).filter(|path| path.rsplit('.').next().is_some_and(names_a_bot)).collect()
}

/// The bots that play the spec, apart from any whose field is `varied`.
pub(crate) fn bots(spec: &Spec, varied: &[&str]) -> Text {
    let paths = bot_paths(spec);
    let name = |path: &&str| match path::get(spec.json(), path) {
        Some(value) if !varied.contains(path) => Wording::for_readers(spec).value(path, value),
        _ => text!("见各方案", "as varied"),
    };
    if paths.is_empty() {
        text!("自动对局", "automatic play")
    } else {
        Text::list(&paths.iter().map(name).collect::<Vec<_>>())
    }
}

/// The settings in which two specs of one game differ, apart from those `left_out`. The first few are named, as
/// `name` words them or by their labels where they are lists, and the rest are counted.
fn differences([then, now]: [&Spec; 2], left_out: &[&str], name: impl Fn(&str, [&Value; 2]) -> Text) -> Text {
    let changed: Vec<&str> =
        now.changed_from(then).filter(|path| is_setting(path) && !left_out.contains(path)).collect();
    let change = |path: &&str| match path::get(then.json(), path).zip(path::get(now.json(), path)) {
        Some((before, after)) if !after.is_array() && !after.is_object() => name(path, [before, after]),
        _ => text!("{field}：有改动", "{field}: changed", field = Wording::for_readers(now).field(path)),
    };
    let mut changes: Vec<Text> = changed.iter().take(MOST_NAMED).map(change).collect();
    let more = changed.len() - changes.len();
    changes.extend((more > 0).then(|| text!("另有 {more} 处改动", "{more} more")));
    Text::list(&changes)
}

/// What has changed in a spec since a finding about it; empty if nothing but its seed and its labels has.
#[cfg(target_arch = "wasm32")]
pub(crate) fn changes_since(then: &Spec, now: &Spec) -> Text {
    let wording = Wording::for_readers(now);
    differences([then, now], &[], |path, values| {
        let [from, to] = values.map(|value| wording.value(path, value));
        text!("{field}：{from} → {to}", "{field}: {from} → {to}", field = wording.field(path), from = from, to = to)
    })
}

/// The spec by its title and what it changes of its preset or the default, apart from its bots and what is `varied`.
pub(crate) fn spec_name(spec: &Spec, varied: &[&str]) -> Text {
    let Ok(usual) = spec.usual() else { return spec.title() };
    let preset = usual.presets().into_iter().find(|preset| preset.title == spec.title());
    let usual = preset.and_then(|preset| usual.preset(preset.name()).ok()).unwrap_or(usual);
    let (wording, left_out) = (Wording::for_readers(spec), [varied, &bot_paths(spec)].concat());
    let changes = differences([&usual, spec], &left_out, |path, [_, value]| wording.setting(path, value));
    if changes.is_empty() {
        return spec.title();
    }
    text!("{title}（{changes}）", "{title} ({changes})", title = spec.title(), changes = changes)
}

/// What a finding measured: its spec, its bots and its sample.
pub(crate) fn source(spec: &Spec, varied: &[&str], seeds: Seeds) -> Text {
    statement(&spec_name(spec, varied), &bots(spec, varied), seeds)
}

/// [`source`], for a finding that names its own bots.
pub(crate) fn statement(spec: &Text, bots: &Text, seeds: Seeds) -> Text {
    text!(
        "{spec} · 机器人：{bots} · {sample}",
        "{spec} · bot: {bots} · {sample}",
        spec = spec,
        bots = bots,
        sample = seeds.text()
    )
}

/// A button that makes these changes, and no others, to the spec on the page's board, with a note of what they are.
pub(crate) fn apply_button(spec: &Spec, label: Text, changes: &Changes) -> Control {
    let values = Value::Object(spelt_out(spec, changes).unwrap_or_default().into_iter().collect());
    let settings = Wording::for_readers(spec).settings(changes);
    Control::row(vec![
        Control::button(label, Action::command("load", values)),
        Control::note(text!("只改动：{settings}", "Changes only: {settings}", settings = settings)),
    ])
}
