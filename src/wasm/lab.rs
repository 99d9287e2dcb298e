//! The lab's exports. They run in workers, so their findings carry charts as SVG.

use super::boundary::{Json, receive, send};
use super::controls::{self, Control};
use super::runner::{Progress, Worker};
use super::tasks::read_spec;
use super::{catalog, panels};
use crate::kernel::json::parse_json;
use crate::lab::report::csv;
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::{Plan, Seeds, Varied, metric_index};
use crate::lab::sweep::shard::{self, Merger, Share};
use crate::lab::sweep::tally::Runner;
use crate::lab::{audit, diverge, studies, tune};
use crate::{Lang, Result, Spec};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The games of a sweep, in the command line's terms.
#[derive(Deserialize, Tsify)]
pub struct SweepPlan {
    seeds: String,
    vary: Vec<String>,
}

/// A question for one worker, in the command line's terms.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", deny_unknown_fields)]
pub enum Analysis {
    Preview { seeds: String },
    Audit { seeds: String },
    Tune { seeds: String, vary: Vec<String>, metric: String, target: String },
    Diverge { a: String, b: String },
    Study { name: String, options: Json },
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
}

fn present(findings: &crate::Findings, csv: &dyn Fn(Lang) -> String) -> Result<Ts<Findings>> {
    let [zh, en] = [Lang::Zh, Lang::En]
        .map(|lang| Report { controls: controls::detached(&findings.controls, lang), csv: csv(lang) });
    send(&Findings { json: Json(findings.json.clone()), zh, en })
}

fn seeds(text: &str, spec: &Spec) -> Result<Seeds> {
    Seeds::parse(Some(text), spec, 0)
}

/// Plays one share of a sweep, and returns the text of its shard.
#[wasm_bindgen(js_name = sweepShard)]
pub fn sweep_shard(spec: &str, plan: Ts<SweepPlan>, share: &str) -> Result<String> {
    let (spec, share, plan) = (read_spec(spec)?, Share::parse(share)?, receive(plan)?);
    let varied = plan.vary.iter().map(|field| Varied::parse(field)).collect::<Result<_>>()?;
    let plan = Plan::new(&spec, varied, seeds(&plan.seeds, &spec)?)?;
    Ok(shard::play(&spec, plan, &[], share, &Worker(Progress::BySeed))?.to_string())
}

/// Merges shards, and charts one metric.
#[wasm_bindgen(js_name = sweepReport)]
pub fn sweep_report(shards: Vec<String>, metric: &str) -> Result<Ts<Findings>> {
    let mut merger = Merger::default();
    shards.iter().try_for_each(|shard| merger.add(&catalog().shelf, &parse_json(shard)?))?;
    let sweep = merger.finish()?;
    present(&panels::lab(&sweep, metric_index(sweep.plan.spec(), metric)?), &|_| sweep.csv())
}

#[wasm_bindgen]
pub fn analyse(spec: &str, analysis: Ts<Analysis>) -> Result<Ts<Findings>> {
    let (spec, runner) = (read_spec(spec)?, &Worker(Progress::ByRun));
    let findings = match receive(analysis)? {
        Analysis::Preview { seeds: text } => {
            let mut sweep = Sweep::new(Plan::new(&spec, Vec::new(), seeds(&text, &spec)?)?, &[])?;
            sweep.tally = runner.run(&sweep.plan)?;
            panels::preview(&sweep)
        }
        Analysis::Audit { seeds: text } => audit::audit(&spec, seeds(&text, &spec)?, &[], runner)?,
        Analysis::Tune { seeds: text, vary, metric, target } => {
            let seeds = seeds(&text, &spec)?;
            tune::tune(
                &spec,
                &tune::Goal { fields: &vary, metric: &metric, target: &target, tolerance: None, seeds },
                runner,
            )?
        }
        Analysis::Diverge { a, b } => {
            let read = |text, name| diverge::Run::read(&catalog().shelf, text).map_err(|cause| cause.at(name));
            diverge::compare(read(&a, "A")?, read(&b, "B")?)?
        }
        Analysis::Study { name, options } => studies::run(&catalog().studies(), &name, &spec, &options.0, runner)?,
    };
    present(&findings, &|lang| csv::tables(&findings.controls, lang))
}
