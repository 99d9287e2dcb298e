//! What a kernel says of itself.

use super::Program;
use super::fields::{self, Declared};
use super::words::{Words, spelt_out, texts};
use crate::kernel::facts::{Facts, Quantity};
use crate::kernel::field::Choice;
use crate::kernel::limits::LAST_SEED;
use crate::kernel::path;
use crate::{Fields, Info, Lang, MetricKind, Preset, Result, Text, error, text};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::sync::OnceLock;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Description {
    id: String,
    name: Option<Words>,
    summary: Option<Words>,
    #[serde(default)]
    rules: Vec<Words>,
    seed: Option<u32>,
    #[serde(default)]
    fields: Map<String, Value>,
    #[serde(default)]
    presets: Map<String, Value>,
    #[serde(default)]
    labels: BTreeMap<String, Words>,
    policies: Vec<String>,
    metrics: Vec<String>,
    series: Vec<String>,
    invariants: Vec<String>,
    pub has_view: bool,
    pub checks_ops: bool,
    #[serde(skip)]
    declared: OnceLock<Vec<Declared>>,
}

/// Such a name can stand in a path, a flag, a file's name and an attribute.
pub(crate) fn check_name(name: &str) -> Result<()> {
    let is_fit = |letter: char| letter.is_alphanumeric() || letter == '-' || letter == '_';
    if name.starts_with(char::is_alphabetic) && name.chars().all(is_fit) && name.len() <= 64 {
        return Ok(());
    }
    Err(error!(
        "“{name}”不能作名字：要以字母开头，只含字母、数字、- 和 _",
        "\"{name}\" cannot be a name: start with a letter, and use only letters, digits, - and _"
    ))
}

impl Description {
    pub fn check(&self) -> Result<()> {
        check_name(&self.id).map_err(|cause| cause.at("id"))?;
        for (key, names) in [("policies", &self.policies), ("metrics", &self.metrics), ("series", &self.series)] {
            names.iter().try_for_each(|name| check_name(name)).map_err(|cause| cause.at(key))?;
        }
        if self.seed.is_some_and(|seed| !(1..=LAST_SEED).contains(&seed)) {
            return Err(error!("应在 1 到 {LAST_SEED} 之间", "it must be from 1 to {LAST_SEED}").at("seed"));
        }
        let free = self.fields.keys().try_for_each(|path| fields::check_free(path));
        let declared = free.and_then(|()| fields::declare(&self.fields, &|name| self.label(name)));
        let declared = declared.map_err(|cause| cause.at("fields"))?;
        self.declared.get_or_init(|| declared);
        Ok(())
    }

    pub fn label(&self, name: &str) -> Text {
        self.labels.get(name).map(|words| words.0.clone()).unwrap_or_else(|| match name {
            "won" => text!("获胜", "Won"),
            "steps" => text!("步数", "Steps"),
            "random" => text!("随机", "Random"),
            "search" => text!("搜索", "Search"),
            _ => spelt_out(name),
        })
    }

    pub fn facts(&self, program: &Program) -> Facts {
        let quantity =
            |name: &String| Quantity { name: name.clone().into(), label: self.label(name), kind: MetricKind::Score };
        let usual_rules = text!("选一个操作，直到没有可选的为止。", "Choose an op, until none is left.");
        Facts {
            id: self.id.clone().into(),
            kernel: Some(program.file.clone()),
            title: self.name.clone().map_or_else(|| Text::plain(&self.id), |name| name.0),
            summary: self.summary.clone().unwrap_or_default().0,
            rules: if self.rules.is_empty() { vec![usual_rules] } else { texts(self.rules.clone()) },
            ops: Info::OF_ANY_KERNEL.ops.clone(),
            rules_version: program.version,
            oldest_rules_version: program.version,
            seed: self.seed.unwrap_or(1),
            seats: 1,
            neighbouring_seeds_are_alike: false,
            naming: Info::OF_ANY_KERNEL.naming.by_path().map(|(path, word)| (path, word.into())).into(),
            events: Vec::new(),
            invariants: self.invariants.iter().map(|name| name.clone().into()).collect(),
            metrics: self.metrics.iter().map(quantity).collect(),
            series: self.series.iter().map(quantity).collect(),
        }
    }

    pub fn read_fields(&self, fields: &mut Fields<'_>) {
        self.declared.get().into_iter().flatten().for_each(|field| field.read(fields));
        let choice = |name: &String| Choice { name: name.clone().into(), label: self.label(name) };
        let about = text!("自动对局的策略", "Policy for automatic play");
        fields.pick("rules.policy", self.policies.iter().map(choice).collect(), about);
    }

    pub fn presets(&self) -> Vec<Preset> {
        let preset = |(name, values): (&String, &Value)| {
            let title = Words::deserialize(&values["name"]).map_or_else(|_| self.label(name), |words| words.0);
            let mut spec = json!({"name": {"zh": title.get(Lang::Zh), "en": title.get(Lang::En)}});
            for (path, value) in values.as_object().into_iter().flatten() {
                path::set(&mut spec, path, value.clone());
            }
            Preset::new(name, title, spec.to_string())
        };
        self.presets.iter().map(preset).collect()
    }
}
