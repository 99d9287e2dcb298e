//! Finds values of named fields that bring a metric's mean to a target.
//!
//! Each field in turn is searched on the same seeds: a coarse scan, then closer scans around the
//! best value. The answer is then measured on seeds that the search never saw.

mod aim;
#[cfg(any(test, target_arch = "wasm32"))]
mod example;
mod report;

use super::knob::{Knob, measure};
use super::report::lines::Mark;
use super::stats::estimate::Estimate;
use super::sweep::plan::{Changes, Plan, Seeds, Variant, check_paths, metric_index};
use crate::kernel::path;
use crate::{Bench, Result, Spec, error};
pub(crate) use aim::{Aim, Outcome};
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use example::{Example, example};
pub(crate) use report::Tuned;
use std::collections::BTreeMap;

const SCAN_POINTS: i64 = 9;
const MOST_ROUNDS: usize = 3;

pub(crate) struct Goal<'a> {
    pub fields: &'a [String],
    pub metric: &'a str,
    /// A number, or a percentage such as `60%`.
    pub target: &'a str,
    /// The largest miss that counts as reaching the target.
    pub tolerance: Option<&'a str>,
    pub seeds: Seeds,
}

/// A goal that has been checked against its spec.
pub(crate) struct Search {
    spec: Spec,
    knobs: Vec<Knob>,
    metric: usize,
    aim: Aim,
    seeds: Seeds,
    best: Changes,
    best_miss: f64,
    /// The last scan of the first field, by the number of its value.
    curve: BTreeMap<i64, Mark>,
    tried: usize,
}

impl Search {
    pub fn new(spec: &Spec, goal: &Goal<'_>) -> Result<Self> {
        let metric = metric_index(spec, goal.metric)?;
        let aim = Aim::parse(&spec.facts().metrics[metric], goal.target, goal.tolerance)?;
        Self::towards(spec, goal.fields, metric, aim, goal.seeds)
    }

    pub fn towards(spec: &Spec, fields: &[String], metric: usize, aim: Aim, seeds: Seeds) -> Result<Self> {
        let knobs = fields.iter().map(|field| Knob::parse(spec, field)).collect::<Result<Vec<_>>>()?;
        if knobs.is_empty() {
            return Err(error!("请至少指定一个要调的字段", "name at least one field to tune"));
        }
        check_paths(&knobs.iter().map(|knob| knob.path.as_str()).collect::<Vec<_>>())?;
        let start = |knob: &Knob| match path::get(spec.json(), &knob.path).filter(|now| knob.allows(now)) {
            Some(now) => (knob.path.clone(), now.clone()),
            None => knob.change(knob.last() / 2),
        };
        let (spec, best) = (spec.clone(), knobs.iter().map(start).collect());
        Ok(Self { spec, knobs, metric, aim, seeds, best, best_miss: f64::MAX, curve: BTreeMap::new(), tried: 0 })
    }

    /// Searches one field with the others at their best values so far.
    fn turn(&mut self, place: usize, bench: &Bench<'_>) -> Result<()> {
        let (knob, mut seen) = (&self.knobs[place], BTreeMap::new());
        let (mut low, mut high) = (0, knob.last());
        while !bench.is_stopped() {
            let known = seen.len();
            for index in knob.spread(low, high, SCAN_POINTS) {
                if seen.contains_key(&index) {
                    continue;
                }
                let mut changes = self.best.clone();
                changes[place] = knob.change(index);
                let Some(estimate) = measure(&self.spec, changes.clone(), self.metric, self.seeds, bench)? else {
                    continue;
                };
                seen.insert(index, Mark::of(knob.position(index), estimate));
                self.tried += 1;
                bench.report(1.0 - 30.0 / (30.0 + self.tried as f64));
                if (estimate.mean - self.aim.target).abs() < self.best_miss && !bench.is_stopped() {
                    (self.best, self.best_miss) = (changes, (estimate.mean - self.aim.target).abs());
                }
            }
            if seen.len() == known {
                break;
            }
            (low, high) = closer_span(&seen, self.aim.target);
        }
        if place == 0 {
            self.curve = seen;
        }
        Ok(())
    }

    fn measure_best(&self, seeds: Seeds, bench: &Bench<'_>) -> Result<Estimate> {
        let plan = Plan::of(vec![Variant::new(&self.spec, self.best.clone())?], seeds);
        Ok(bench.sweep(plan)?.mean(0, self.metric))
    }

    pub fn run(mut self, bench: &Bench<'_>) -> Result<Tuned> {
        for _ in 0..if self.knobs.len() == 1 { 1 } else { MOST_ROUNDS } {
            let before = self.best_miss;
            (0..self.knobs.len()).try_for_each(|place| self.turn(place, bench))?;
            // The search leaves most of the tolerance to the fresh games' own error.
            if self.best_miss >= before || self.best_miss <= self.aim.tolerance / 4.0 {
                break;
            }
        }
        let (fitted, fresh) = (self.measure_best(self.seeds, bench)?, self.measure_best(self.seeds.fresh(), bench)?);
        let outcome = if bench.is_stopped() { Outcome::Stopped } else { self.aim.judge(fitted, fresh) };
        Ok(Tuned { search: self, fitted, fresh, outcome })
    }
}

/// Where to look next: between two values on either side of the target, or else around the nearest.
fn closer_span(seen: &BTreeMap<i64, Mark>, target: f64) -> (i64, i64) {
    let misses: Vec<(i64, f64)> = seen.iter().map(|(index, mark)| (*index, mark.y - target)).collect();
    if let Some(pair) = misses.windows(2).find(|pair| (pair[0].1 < 0.0) != (pair[1].1 < 0.0)) {
        return (pair[0].0, pair[1].0);
    }
    let nearest = (0..misses.len()).min_by(|a, b| misses[*a].1.abs().total_cmp(&misses[*b].1.abs())).unwrap_or(0);
    (misses[nearest.saturating_sub(1)].0, misses[(nearest + 1).min(misses.len() - 1)].0)
}
