//! The lab's exports. They run in workers, so their findings carry charts as SVG.

use super::runner::Worker;
use super::tasks::read_run;
use super::{catalog, panels};
use crate::Findings;
use crate::kernel::json::{object, parse_json};
use crate::lab::report::csv;
use crate::lab::studies::{self};
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::{Plan, Seeds, Varied, metric_index};
use crate::lab::sweep::shard::{self, Merger, Share, strings};
use crate::lab::sweep::tally::Runner;
use crate::lab::{audit, diverge, tune};
use crate::stage::chrome;
use crate::{Lang, Result, Spec};
use serde_json::Value;
use wasm_bindgen::prelude::*;

/// Findings in both languages: the JSON that the command line prints, then controls and CSV.
fn present(findings: &Findings, csv: &dyn Fn(Lang) -> String) -> String {
    let [zh, en] = [Lang::Zh, Lang::En].map(|lang| {
        object([("controls", chrome::detached_controls(&findings.controls, lang)), ("csv", csv(lang).into())])
    });
    object([("json", findings.json.clone()), ("zh", zh), ("en", en)]).to_string()
}

fn plan(spec: &Spec, request: &Value) -> Result<Plan> {
    let varied = strings(&request["vary"]).iter().map(|field| Varied::parse(field)).collect::<Result<_>>()?;
    Plan::new(spec, varied, Seeds::parse(request["seeds"].as_str(), spec, 1000)?)
}

/// Plays one share of a sweep. The request has `seeds` and `vary`, as on the command line.
#[wasm_bindgen(js_name = sweepShard)]
pub fn sweep_shard(spec: &str, request: &str, share: &str, progress: Option<js_sys::Function>) -> Result<String> {
    let (spec, share) = (read_run(spec, None)?.0, Share::parse(share)?);
    let plan = plan(&spec, &parse_json(request)?)?;
    Ok(shard::play(&spec, plan, &[], share, &Worker { progress, by_seed: true })?.to_string())
}

/// Merges an array of shards, and charts one metric.
#[wasm_bindgen(js_name = sweepReport)]
pub fn sweep_report(shards: &str, metric: &str) -> Result<String> {
    let mut merger = Merger::default();
    parse_json(shards)?.as_array().into_iter().flatten().try_for_each(|shard| merger.add(&catalog().shelf, shard))?;
    let sweep = merger.finish()?;
    Ok(present(&panels::lab(&sweep, metric_index(sweep.plan.spec(), metric)?), &|_| sweep.csv()))
}

/// Runs what the request's `kind` names: `preview`, `audit`, `tune`, `diverge` or a study.
#[wasm_bindgen]
pub fn analyse(spec: &str, request: &str, progress: Option<js_sys::Function>) -> Result<String> {
    let (spec, request) = (read_run(spec, None)?.0, parse_json(request)?);
    let (word, seeds) =
        (|key: &str| request[key].as_str().unwrap_or(""), Seeds::parse(request["seeds"].as_str(), &spec, 1000)?);
    let runner = &Worker { progress, by_seed: false };
    let findings = match word("kind") {
        "preview" => {
            let mut sweep = Sweep::new(plan(&spec, &request)?, &[])?;
            sweep.tally = runner.run(&sweep.plan)?;
            Ok(panels::preview(&sweep))
        }
        "diverge" => {
            let read = |key, name| diverge::Run::read(&catalog().shelf, word(key)).map_err(|cause| cause.at(name));
            diverge::compare(read("a", "A")?, read("b", "B")?)
        }
        "audit" => audit::audit(&spec, seeds, &[], runner),
        "tune" => tune::tune(
            &spec,
            &tune::Goal {
                fields: &strings(&request["vary"]),
                metric: word("metric"),
                target: word("target"),
                tolerance: None,
                seeds,
            },
            runner,
        ),
        name => studies::run(&catalog().studies(), name, &spec, &request["options"], runner),
    }?;
    Ok(present(&findings, &|lang| csv::tables(&findings.controls, lang)))
}
