//! A question that tuning can answer, for a form to open on.

use super::{Aim, Outcome, Search};
use crate::lab::knob::{find_lever, metric_or_headline};
use crate::lab::sweep::plan::Seeds;
use crate::scene::chart::{decimal, readable};
use crate::{Bench, Result, Spec};

/// The metrics that are tried after the headline one.
const OTHER_METRICS: usize = 3;
const FAIR_RATE: f64 = 0.6;

/// Each as the command line takes it.
pub(crate) struct Example {
    pub field: String,
    pub metric: String,
    pub target: String,
}

pub(crate) fn example(spec: &Spec, seeds: Seeds, bench: &Bench<'_>) -> Result<Option<Example>> {
    let (metrics, headline) = (&spec.facts().metrics, metric_or_headline(spec, "")?);
    let others = (0..metrics.len()).filter(|metric| *metric != headline).take(OTHER_METRICS);
    for metric in [headline].into_iter().chain(others) {
        let Some((path, [from, to])) = find_lever(spec, metric, bench)? else { continue };
        let spell = |mean: f64| if from.is_share { decimal(100.0 * mean, 0) + "%" } else { readable(mean) };
        let mut target = spell(if from.is_share { FAIR_RATE } else { (from.mean + to.mean) / 2.0 });
        // Where the field moves in steps that pass the first target by, the nearest step is the second.
        for _ in 0..2 {
            let aim = Aim::parse(&metrics[metric], &target, None)?;
            let tuned = Search::towards(spec, std::slice::from_ref(&path), metric, aim, seeds)?.run(bench)?;
            if tuned.outcome == Outcome::Confirmed {
                return Ok(Some(Example { field: path, metric: metrics[metric].name.to_string(), target }));
            }
            target = spell(tuned.fitted.mean);
        }
    }
    Ok(None)
}
