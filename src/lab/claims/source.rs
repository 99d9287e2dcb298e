//! Where a claim's numbers come from, and how it names one.

use super::{object_at, text_at};
use crate::kernel::error::unknown;
use crate::kernel::json::parse_json;
use crate::kernel::log::Detail;
use crate::kernel::{ops, path, save};
use crate::lab::stats::summary::number;
use crate::lab::studies::{Prepared, Request, Study};
use crate::lab::sweep::plan::{Seeds, Variant, metric_index, shown};
use crate::lab::sweep::tally::Row;
use crate::{Bench, Result, Spec, error, text};
use serde_json::{Map, Value, json};

const STATISTICS: [&str; 11] = ["mean", "sum", "min", "max", "median", "p5", "p25", "p75", "p95", "deviation", "count"];

pub(crate) enum Source {
    /// One game: the ops, or else the policy's. Also the proxy.
    Game(Option<Value>),
    Sweep(Seeds),
    Study(Prepared),
}

impl Source {
    pub fn read(claim: &Value, variants: &[Variant], studies: &[Study]) -> Result<Self> {
        let games =
            claim.get("games").map(|games| Seeds::parse_games(&shown(games)).map_err(|cause| cause.at("games")));
        let spec = &variants[0].spec;
        Ok(match (text_at(claim, "seeds")?, games.transpose()?, text_at(claim, "study")?, claim.get("ops")) {
            (None, None, None, list) => {
                for (variant, list) in variants.iter().zip(list.into_iter().cycle()) {
                    ops::from_json(&variant.spec, list)?;
                }
                Self::Game(list.cloned())
            }
            (Some(seeds), None, None, None) => Self::Sweep(Seeds::parse(Some(seeds), spec, 0)?),
            (None, Some(games), None, None) => Self::Sweep(Seeds::scattered(spec, games)),
            (None, games, Some(name), None) => Self::Study(
                Request { name, options: &object_at(claim, "options")?.into(), games }.prepare(studies, spec)?,
            ),
            _ => {
                return Err(error!(
                    "\"ops\"、\"seeds\"、\"games\" 和 \"study\" 只能给一个；只有 \"study\" 可以再带 \"games\"",
                    "give only one of \"ops\", \"seeds\", \"games\" and \"study\", or \"study\" with \"games\""
                ));
            }
        })
    }

    /// All that the readings can name; then, where it differs, the same as the first release had it.
    pub fn observe(&self, spec: &Spec, readings: &[&Reading], bench: &Bench<'_>) -> Result<Vec<Value>> {
        let wants = |root: &str| readings.iter().flat_map(|reading| reading.paths()).any(|path| path.starts_with(root));
        Ok(match self {
            Self::Study(study) => {
                let (findings, released) = study.run_for_claims(spec, bench)?;
                [findings.json].into_iter().chain(released).map(|json| json!({"study": json})).collect()
            }
            Self::Sweep(seeds) => {
                vec![statistics(spec, &bench.compare(std::slice::from_ref(spec), *seeds)?.tally.rows[0])]
            }
            Self::Game(list) => {
                let mut observed = json!({"proxy": wants("proxy").then(|| spec.rules.proxy(spec.seed)).transpose()?});
                if wants("digest") || wants("snapshot") {
                    let ops = list.as_ref().map(|list| ops::from_json(spec, list)).transpose()?;
                    let game = save::replay(spec, ops, Detail::Silent)?;
                    observed["digest"] = parse_json(&game.digest().to_string())?;
                    observed["snapshot"] = wants("snapshot").then(|| game.snapshot()).into();
                }
                vec![observed]
            }
        })
    }
}

/// Each metric's statistics, by the names that a `measure` uses.
pub(crate) fn statistics(spec: &Spec, row: &Row) -> Value {
    let mut metrics = Map::new();
    for (metric, summary) in spec.facts().metrics.iter().zip(&row.metrics) {
        let mut statistics = summary.json(metric.kind);
        for (key, value) in statistics["quantiles"].take().as_object().into_iter().flatten() {
            statistics[key] = value.clone();
        }
        metrics.insert(metric.name.to_string(), statistics);
    }
    metrics.into()
}

/// A claim's `measure`, and what it is divided by.
pub(crate) struct Reading {
    pub measure: String,
    pub per: Option<String>,
}

impl Reading {
    pub fn read(claim: &Value, source: &Source, spec: &Spec) -> Result<Self> {
        let measure = match (text_at(claim, "measure")?, claim.get("digest")) {
            (Some(measure), None) => measure,
            (None, Some(_)) => "digest",
            _ => {
                return Err(error!(
                    "\"measure\" 和 \"digest\" 要给且只给一个",
                    "give either \"measure\" or \"digest\""
                ));
            }
        };
        let reading = Self { measure: measure.to_owned(), per: text_at(claim, "per")?.map(str::to_owned) };
        for path in reading.paths() {
            let (root, rest) = path.split_once('.').unwrap_or((path, ""));
            let (word, valid) = match source {
                Source::Sweep(_) => metric_index(spec, root).map(|_| (rest, &STATISTICS[..]))?,
                Source::Study(_) => (root, &["study"][..]),
                Source::Game(_) => (root, &["digest", "snapshot", "proxy"][..]),
            };
            if !valid.contains(&word) {
                return Err(unknown(&text!("度量", "measure"), word, valid));
            }
        }
        Ok(reading)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        [self.measure.as_str()].into_iter().chain(self.per.as_deref())
    }

    pub fn is_mean_of(&self, metric: &str) -> bool {
        self.per.is_none() && self.measure.strip_suffix(".mean") == Some(metric)
    }

    /// The value, with a quotient rounded like a sweep's statistics.
    pub fn of(&self, observed: &Value) -> Result<Value> {
        let value = self.exactly(observed)?;
        Ok(value.as_f64().filter(|_| value.is_f64() && self.per.is_some()).map_or(value, number))
    }

    pub fn exactly(&self, observed: &Value) -> Result<Value> {
        let value = lookup(observed, &self.measure)?;
        let Some(per) = &self.per else { return Ok(value.clone()) };
        let divisor = lookup(observed, per)?.as_f64().filter(|divisor| *divisor != 0.0);
        Ok(value.as_f64().zip(divisor).map_or(Value::Null, |(amount, divisor)| (amount / divisor).into()))
    }
}

fn lookup<'a>(root: &'a Value, measure: &str) -> Result<&'a Value> {
    path::keys(measure).try_fold(root, |value, key| {
        let keys = || {
            value.as_object().map(|members| members.keys().map(String::as_str).collect::<Vec<_>>()).unwrap_or_default()
        };
        path::get(value, key).ok_or_else(|| unknown(&text!("键", "key"), key, &keys()).at(measure))
    })
}
