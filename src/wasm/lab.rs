//! The lab's exports. They run in workers, so their findings carry charts as SVG.

use super::boundary::{Json, receive, send};
use super::controls::{self, Control};
use super::runner::{Progress, Worker};
use super::tasks::read_spec;
use super::{catalog, panels};
use crate::kernel::json::parse_json;
use crate::lab::prose::Kind;
use crate::lab::prose::ready::Recipe;
use crate::lab::report::wording::{self, Wording};
use crate::lab::report::{csv, markdown};
use crate::lab::studies::Request;
use crate::lab::sweep::plan::{Plan, Seeds, Varied, metric_index, narrowed};
use crate::lab::sweep::shard::{self, Merger, Share};
use crate::lab::{audit, diverge, tune};
use crate::{Bench, Lang, Result, Spec};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The games of a sweep, in the command line's terms. Here and below, `seeds` is a number of games or a range `A..B`.
#[derive(Deserialize, Tsify)]
pub struct SweepPlan {
    seeds: String,
    vary: Vec<String>,
}

impl SweepPlan {
    fn on(self, spec: &Spec) -> Result<Plan> {
        let varied = self.vary.iter().map(|field| Varied::parse(field)).collect::<Result<_>>()?;
        Plan::new(spec, varied, sample(&self.seeds, spec)?)
    }
}

/// A question for one worker, in the command line's terms.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", deny_unknown_fields)]
pub enum Analysis {
    Preview {
        seeds: String,
    },
    /// A game's own kind of proxy has JSON and no report; its view shows it.
    Proxy,
    Audit {
        seeds: String,
    },
    Tune {
        seeds: String,
        vary: Vec<String>,
        metric: String,
        target: String,
        tolerance: String,
    },
    Diverge {
        a: String,
        b: String,
    },
    Study {
        name: String,
        options: Json,
    },
}

/// What the lab found: the JSON that the command line prints, and a report in each language.
#[derive(Serialize, Tsify)]
pub struct Findings {
    json: Json,
    zh: Report,
    en: Report,
}

#[derive(Serialize, Tsify)]
pub struct Report {
    controls: Vec<Control>,
    csv: String,
    markdown: String,
    /// The result as elements to paste into a chapter.
    elements: Vec<ReadyElement>,
}

#[derive(Serialize, Tsify)]
pub struct ReadyElement {
    kind: Kind,
    markup: String,
}

fn present(findings: &crate::Findings, csv: &dyn Fn(Lang) -> String, recipe: Option<&Recipe>) -> Result<Ts<Findings>> {
    let ready = |kind, lang| Some(ReadyElement { kind, markup: recipe?.element(kind, lang)? });
    let [zh, en] = [Lang::Zh, Lang::En].map(|lang| Report {
        controls: controls::detached(&findings.controls, lang),
        csv: csv(lang),
        markdown: markdown::document(&findings.controls, lang),
        elements: [Kind::Number, Kind::Table, Kind::Chart].into_iter().filter_map(|kind| ready(kind, lang)).collect(),
    });
    send(&Findings { json: Json(findings.json.clone()), zh, en })
}

/// Findings that have one wording for readers and another for spreadsheets.
fn present_worded(
    spec: &Spec,
    seeds: Seeds,
    findings: &dyn Fn(Wording<'_>) -> crate::Findings,
) -> Result<Ts<Findings>> {
    let raw = findings(Wording::for_spreadsheets(spec));
    present(
        &panels::cautioned(findings(Wording::for_readers(spec)), seeds, spec),
        &|lang| csv::tables(&raw.controls, lang),
        None,
    )
}

fn sample(text: &str, spec: &Spec) -> Result<Seeds> {
    if narrowed(text).contains("..") {
        return Seeds::parse(Some(text), spec, 0);
    }
    Ok(Seeds::scattered(spec, Seeds::parse_games(text)?))
}

/// Plays one share of a sweep, and returns the text of its shard.
#[wasm_bindgen(js_name = sweepShard)]
pub fn sweep_shard(spec: &str, plan: Ts<SweepPlan>, share: &str) -> Result<String> {
    let (spec, share) = (read_spec(spec)?, Share::parse(share)?);
    Ok(shard::play(&spec, receive(plan)?.on(&spec)?, &[], share, &Worker(Progress::BySeed))?.to_string())
}

/// A whole sweep, as `--format json` prints it.
#[wasm_bindgen]
pub fn sweep(spec: &str, plan: Ts<SweepPlan>) -> Result<Ts<Json>> {
    let plan = receive(plan)?.on(&read_spec(spec)?)?;
    send(&Json(Bench::new(&Worker(Progress::ByRun)).sweep(plan)?.json()))
}

/// Merges shards, and charts one metric.
#[wasm_bindgen(js_name = sweepReport)]
pub fn sweep_report(shards: Vec<String>, metric: &str) -> Result<Ts<Findings>> {
    let mut merger = Merger::default();
    shards.iter().try_for_each(|shard| merger.add(&catalog().shelf, &parse_json(shard)?))?;
    let sweep = merger.finish()?;
    let (metric, usual) = (metric_index(sweep.plan.spec(), metric)?, catalog().spec(&sweep.plan.spec().facts().id)?);
    let (findings, csv) = (panels::lab(&sweep, metric), sweep.csv());
    present(&findings, &|_| csv.clone(), Some(&Recipe::of_sweep(sweep, metric, &usual)))
}

/// A study's games are always scattered here, as with `--games`.
fn study(name: &str, mut options: Value, spec: &Spec, bench: &Bench<'_>) -> Result<Ts<Findings>> {
    let games = options["games"].as_u64().and_then(|games| u32::try_from(games).ok());
    if let (Some(_), Some(options)) = (games, options.as_object_mut()) {
        options.shift_remove("games");
    }
    let request = Request { name, options: &options, games };
    let study = request.prepare(&catalog().studies(), spec)?;
    let findings = study.run(spec, bench)?;
    let recipe = Recipe::of_study(&request, study, &findings, [spec, &catalog().spec(&spec.facts().id)?])?;
    present(&findings, &|lang| csv::tables(&findings.controls, lang), Some(&recipe))
}

#[wasm_bindgen]
pub fn analyse(spec: &str, analysis: Ts<Analysis>) -> Result<Ts<Findings>> {
    let (spec, bench) = (read_spec(spec)?, Bench::new(&Worker(Progress::ByRun)));
    let findings = match receive(analysis)? {
        Analysis::Preview { seeds } => {
            panels::preview(&bench.compare(std::slice::from_ref(&spec), sample(&seeds, &spec)?)?)
        }
        Analysis::Proxy => panels::proxy(&spec, &bench)?,
        Analysis::Audit { seeds } => {
            let seeds = sample(&seeds, &spec)?;
            let audit = audit::run(&spec, seeds, &[], &bench)?;
            return present_worded(&spec, seeds, &|wording| audit.findings(wording, bench.look));
        }
        Analysis::Tune { seeds, vary, metric, target, tolerance } => {
            let (seeds, tolerance) = (sample(&seeds, &spec)?, Some(tolerance.trim()).filter(|text| !text.is_empty()));
            let goal = tune::Goal { fields: &vary, metric: &metric, target: &target, tolerance, seeds };
            let tuned = tune::Search::new(&spec, &goal)?.run(&bench)?;
            return present_worded(&spec, seeds, &|wording| tuned.findings(wording, bench.look));
        }
        Analysis::Diverge { a, b } => {
            let read = |text, name| diverge::Run::read(&catalog().shelf, text).map_err(|cause| cause.at(name));
            diverge::compare(read(&a, "A")?, read(&b, "B")?, bench.look)?
        }
        Analysis::Study { name, options } => return study(&name, options.0, &spec, &bench),
    };
    present(&findings, &|lang| csv::tables(&findings.controls, lang), None)
}

/// What the Tune form opens on.
#[derive(Serialize, Tsify)]
pub struct TuneExample {
    field: String,
    metric: String,
    target: String,
}

/// A question that tuning can answer on these games, if one is found.
#[wasm_bindgen(js_name = tuneExample)]
pub fn tune_example(spec: &str, seeds: &str) -> Result<Option<Ts<TuneExample>>> {
    let spec = read_spec(spec)?;
    let example = tune::example(&spec, sample(seeds, &spec)?, &Bench::new(&Worker(Progress::ByRun)))?;
    example.map(|tune::Example { field, metric, target }| send(&TuneExample { field, metric, target })).transpose()
}

/// The settings that differ between the spec of some findings and the present one, in words; empty if none does.
#[wasm_bindgen(js_name = changesSince)]
pub fn changes_since(then: &str, now: &str, lang: &str) -> Result<String> {
    Ok(wording::changes_since(&read_spec(then)?, &read_spec(now)?).get(Lang::from_tag(lang)).to_owned())
}
