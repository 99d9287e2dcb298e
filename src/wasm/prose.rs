//! The exports that a chapter's workers run.

use super::boundary::{receive, send_all};
use super::catalog;
use super::runner::{Progress, Worker};
use crate::kernel::json::parse_json;
use crate::lab::prose::{Measurer, ProseAnswer, ProseRequest};
use crate::lab::sweep::plan::Plan;
use crate::lab::sweep::shard::{self, Merger, Share};
use crate::lab::sweep::tally::{Runner, Tally};
use crate::{Bench, Result, error};
use js_sys::Date;
use std::cell::OnceCell;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Rough answers are refined while the next round is likely to end within this time.
const ROUGH_MILLIS: f64 = 30.0;
const GROWTH: u32 = 4;

fn measurer() -> Measurer {
    Measurer::new(catalog().shelf, catalog().studies())
}

/// The game that a spec, a save or a link is for, if this kernel has it.
#[wasm_bindgen]
pub fn identify(text: &str) -> Option<String> {
    Some(catalog().shelf.open(text).ok()?.spec.facts().id.to_string())
}

/// What each element should hold: on at most `most` games, or else as `ashdeck check` has it.
#[wasm_bindgen]
pub fn answers(requests: Vec<Ts<ProseRequest>>, most: Option<u32>) -> Result<Vec<Ts<ProseAnswer>>> {
    let (mut measurer, runner) = (measurer(), Worker(Progress::ByRun));
    let answer = |request| measurer.answer(&receive(request)?, most, &Bench::new(&runner));
    send_all(requests.into_iter().map(answer).collect::<Result<_>>()?)
}

/// Plays one share of the first sweep that it is given, and then stops the work that asked.
struct Sharer(Share, OnceCell<String>);

impl Runner for Sharer {
    fn run(&self, plan: &Plan) -> Result<Tally> {
        let shard = shard::play(plan.spec(), plan.clone(), &[], self.0, &Worker(Progress::ByRun))?;
        self.1.get_or_init(|| shard.to_string());
        Err(error!("只要一个分片", "only a share was wanted"))
    }
}

/// Stands for a run whose games have been played elsewhere.
impl Runner for Tally {
    fn run(&self, _plan: &Plan) -> Result<Tally> {
        Ok(self.clone())
    }
}

/// One share of the sweep that an element reads, as the text of its shard.
#[wasm_bindgen(js_name = shardFor)]
pub fn shard_for(request: Ts<ProseRequest>, share: &str) -> Result<String> {
    let sharer = Sharer(Share::parse(share)?, OnceCell::new());
    let stopped = measurer().answer(&receive(request)?, None, &Bench::new(&sharer)).err();
    sharer.1.into_inner().ok_or_else(|| stopped.unwrap_or_else(|| error!("这不是扫描", "this is not a sweep")))
}

/// The exact answers for elements that read one sweep, from all its shards.
#[wasm_bindgen(js_name = answersFrom)]
pub fn answers_from(requests: Vec<Ts<ProseRequest>>, shards: Vec<String>) -> Result<Vec<Ts<ProseAnswer>>> {
    let (mut merger, mut measurer) = (Merger::default(), measurer());
    shards.iter().try_for_each(|shard| merger.add(&catalog().shelf, &parse_json(shard)?))?;
    let tally = merger.finish()?.tally;
    let answer = |request| measurer.answer(&receive(request)?, None, &Bench::new(&tally));
    send_all(requests.into_iter().map(answer).collect::<Result<_>>()?)
}

/// The best answers that can be had at once.
#[wasm_bindgen(js_name = quickAnswers)]
pub fn quick_answers(requests: Vec<Ts<ProseRequest>>) -> Result<Vec<Ts<ProseAnswer>>> {
    let (mut measurer, runner, began) = (measurer(), Worker(Progress::ByRun), Date::now());
    let requests = requests.into_iter().map(receive).collect::<Result<Vec<_>>>()?;
    let mut answer = |request, most| measurer.answer(request, Some(most), &Bench::new(&runner));
    let (mut most, mut last_round) = (2, began);
    let mut answers = requests.iter().map(|request| answer(request, most)).collect::<Result<Vec<_>>>()?;
    let can_improve = |answer: &ProseAnswer| answer.is_rough && answer.content.is_some();
    while answers.iter().any(can_improve) {
        let now = Date::now();
        if now - began + f64::from(GROWTH) * (now - last_round) > ROUGH_MILLIS {
            break;
        }
        (most, last_round) = (most.saturating_mul(GROWTH), now);
        for (request, last) in requests.iter().zip(&mut answers).filter(|(_, last)| can_improve(last)) {
            *last = answer(request, most)?;
        }
    }
    send_all(answers)
}
