//! What the Lab found, as elements to paste into a chapter.

use super::markup::{start_tag, table_lines};
use super::measurer::Measured;
use super::request::{Kind, ProseRequest};
use super::show::{self, ProseContent};
use crate::kernel::path;
use crate::kernel::spec::is_setting;
use crate::lab::claims::source::Source;
use crate::lab::report::markdown;
use crate::lab::studies::Prepared;
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::{Plan, Seeds};
use crate::{Findings, Lang, Result, Spec};
use serde_json::{Map, Value};

/// A result, with the attributes that would measure it again.
pub(crate) struct Recipe {
    attributes: Vec<(&'static str, String)>,
    source: Source,
    measured: Measured,
}

/// The game, and what the spec changes of `usual`, its default.
fn naming(spec: &Spec, usual: &Spec) -> Vec<(&'static str, String)> {
    let changed = spec.changed_from(usual).filter(|path| is_setting(path) || ["seed", "name"].contains(path));
    let set: Map<String, Value> =
        changed.filter_map(|path| Some((path.to_owned(), path::get(spec.json(), path)?.clone()))).collect();
    let set = (!set.is_empty()).then(|| ("set", Value::from(set).to_string()));
    [spec.facts().kernel.clone().map_or(("game", spec.facts().id.to_string()), |file| ("spec", file))]
        .into_iter()
        .chain(set)
        .collect()
}

impl Recipe {
    pub fn of_sweep(sweep: Sweep, metric: usize, usual: &Spec) -> Self {
        let (seeds, mut attributes) = (sweep.plan.seeds, naming(sweep.plan.spec(), usual));
        attributes.push(if seeds.sample.is_some() {
            ("games", seeds.count.to_string())
        } else {
            ("seeds", seeds.label())
        });
        let vary: Map<_, _> =
            sweep.plan.varied.iter().map(|field| (field.path.clone(), field.values.clone().into())).collect();
        attributes.extend((!vary.is_empty()).then(|| ("vary", Value::from(vary).to_string())));
        attributes.push(("measure", format!("{}.mean", sweep.metric(metric).name)));
        Self { attributes, source: Source::Sweep(seeds), measured: Measured::of_sweep(sweep, seeds.count) }
    }

    pub fn of_study(
        asked: &crate::lab::studies::Request<'_>,
        study: Prepared,
        findings: &Findings,
        [spec, usual]: [&Spec; 2],
    ) -> Result<Self> {
        let mut attributes = naming(spec, usual);
        attributes.push(("study", asked.name.to_owned()));
        attributes.extend(asked.games.map(|games| ("games", games.to_string())));
        attributes.extend(
            asked
                .options
                .as_object()
                .filter(|options| !options.is_empty())
                .map(|_| ("options", asked.options.to_string())),
        );
        let plan = Plan::new(spec, Vec::new(), Seeds::consecutive(1, 0))?;
        let findings = Findings::new(findings.json.clone(), findings.controls.clone());
        Ok(Self { attributes, source: Source::Study(study), measured: Measured::of_study(plan, vec![findings]) })
    }

    /// The element of this kind as Markdown, if the result suits one. A chart's file is left to `check --update`.
    pub fn element(&self, kind: Kind, lang: Lang) -> Option<String> {
        let lang = if lang == Lang::Zh { "zh" } else { "en" }.to_owned();
        let mut pairs = Vec::from_iter(self.attributes.iter().map(|(name, value)| (*name, value.as_str())));
        pairs.push(("lang", &lang));
        let attributes = pairs.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect();
        let request = ProseRequest { lang: lang.clone(), ..ProseRequest::new(kind, attributes) };
        let readings = show::readings(&request, &self.source, self.measured.plan.spec()).ok()?;
        let content = match show::content(&request, &readings, &self.measured).ok()? {
            ProseContent::Number { text, .. } => markdown::escaped(&text),
            ProseContent::Table { rows } => format!("\n\n{}\n\n", table_lines(&rows, true).join("\n")),
            _ => String::new(),
        };
        Some(format!("{}{content}</{}>", start_tag(kind.tag(), pairs), kind.tag()))
    }
}
