//! A field with the values that a search may give it.

use super::sweep::plan::{Changes, Plan, Seeds, Variant, Varied, as_number, metric_index, parse_range};
use crate::kernel::field::{Choice, Kind};
use crate::kernel::path;
use crate::kernel::spec::is_setting;
use crate::lab::stats::estimate::Estimate;
use crate::{Bench, Result, Spec, error};
use serde_json::Value;
use std::cmp::Reverse;

enum Choices {
    Range { low: i64, high: i64, step: i64 },
    Listed(Vec<Value>),
}

/// Its values are numbered from 0 to [`last`](Self::last).
pub(crate) struct Knob {
    pub path: String,
    choices: Choices,
}

impl Knob {
    /// Reads `PATH=A..B`, `PATH=a,b`, or a bare `PATH` for the field's own range up to ten times its value.
    pub fn parse(spec: &Spec, text: &str) -> Result<Self> {
        let (path, list) =
            text.split_once(['=', '＝']).map_or((text.trim(), ""), |(path, list)| (path.trim(), list.trim()));
        let now = path::get(spec.json(), path).cloned().unwrap_or_default();
        spec.with(&[(path.to_owned(), now.clone())])?;
        let range =
            if list.contains([',', '，', '[']) { None } else { parse_range(list).map_err(|cause| cause.at(path))? };
        let choices = match (range, spec.field_at(path).map(|field| &field.kind)) {
            (Some([low, high, step]), _) => Choices::Range { low, high, step },
            _ if !list.is_empty() => Choices::Listed(Varied::parse(text)?.values),
            (_, Some(&Kind::Int { min, max })) => {
                let high = max.min(now.as_i64().unwrap_or(0).abs().saturating_mul(10).saturating_add(10));
                Choices::Range { low: min, high, step: 1 }
            }
            (_, Some(Kind::Flag)) => Choices::Listed(vec![false.into(), true.into()]),
            (_, Some(Kind::Choice(choices))) => {
                Choices::Listed(Choice::names(choices).into_iter().map(Value::from).collect())
            }
            _ => return Err(error!("请给出要试的取值，如 {path}=a,b", "give the values to try, as in {path}=a,b")),
        };
        let knob = Self { path: path.to_owned(), choices };
        if !list.is_empty() {
            let given = if range.is_some() { vec![0, knob.last()] } else { (0..=knob.last()).collect() };
            given.into_iter().try_for_each(|index| spec.with(&[knob.change(index)]).map(drop))?;
        }
        Ok(knob)
    }

    pub fn is_range(&self) -> bool {
        matches!(self.choices, Choices::Range { .. })
    }

    pub fn last(&self) -> i64 {
        match &self.choices {
            Choices::Range { low, high, step } => (high - low) / step,
            Choices::Listed(values) => values.len() as i64 - 1,
        }
    }

    /// At most `most` evenly spaced values of a range, from `low` to `high`. Of a list, all between them.
    pub fn spread(&self, low: i64, high: i64, most: i64) -> Vec<i64> {
        let parts = if self.is_range() { (high - low).min(most - 1) } else { high - low };
        (0..=parts).map(|part| low + (high - low) * part / parts.max(1)).collect()
    }

    pub fn value(&self, index: i64) -> Value {
        match &self.choices {
            Choices::Range { low, step, .. } => (low + index * step).into(),
            Choices::Listed(values) => values[index as usize].clone(),
        }
    }

    pub fn change(&self, index: i64) -> (String, Value) {
        (self.path.clone(), self.value(index))
    }

    /// Whether every value is a number.
    pub fn is_scale(&self) -> bool {
        self.is_range() || (0..=self.last()).all(|index| as_number(&self.value(index)).is_some())
    }

    /// Where a value lies on an axis: its number, or else its place.
    pub fn position(&self, index: i64) -> f64 {
        as_number(&self.value(index)).unwrap_or(index as f64)
    }

    pub fn allows(&self, value: &Value) -> bool {
        match &self.choices {
            Choices::Range { low, high, step } => {
                value.as_i64().is_some_and(|now| (*low..=*high).contains(&now) && (now - low) % step == 0)
            }
            Choices::Listed(values) => values.contains(value),
        }
    }
}

/// A metric's mean under some changes; `None` if the spec refuses them, as it may values that are each in range.
pub(crate) fn measure(
    spec: &Spec,
    changes: Changes,
    metric: usize,
    seeds: Seeds,
    bench: &Bench<'_>,
) -> Result<Option<Estimate>> {
    let Ok(variant) = Variant::new(spec, changes) else { return Ok(None) };
    Ok(Some(bench.sweep(Plan::of(vec![variant], seeds))?.mean(0, metric)))
}

/// The place of a named metric. With no name it is `won`, or else the game's first.
pub(crate) fn metric_or_headline(spec: &Spec, name: &str) -> Result<usize> {
    if name.is_empty() { Ok(metric_index(spec, "won").unwrap_or(0)) } else { metric_index(spec, name) }
}

/// Of the spec's largest numbers, which give the finest control, the first that clearly moves the metric. With its
/// path come the metric at its present value and at one that moves it.
pub(crate) fn find_lever(spec: &Spec, metric: usize, bench: &Bench<'_>) -> Result<Option<(String, [Estimate; 2])>> {
    const MOST_TRIED: usize = 12;
    const GAMES: u32 = 60;
    let number = |path: String, kind: &Kind| match *kind {
        Kind::Int { min, max } if is_setting(&path) => {
            Some((path::get(spec.json(), &path)?.as_i64()?, min..=max, path))
        }
        _ => None,
    };
    let mut numbers: Vec<_> = spec.leaves().into_iter().filter_map(|(path, field)| number(path, &field.kind)).collect();
    numbers.sort_by_key(|(now, ..)| Reverse(*now));
    for (index, (now, range, path)) in numbers.into_iter().take(MOST_TRIED).enumerate() {
        bench.report(index as f64 / MOST_TRIED as f64);
        let probes =
            [now / 4, now.saturating_mul(3).saturating_add(1)].map(|value| value.clamp(*range.start(), *range.end()));
        let others = probes.into_iter().filter_map(|value| Variant::new(spec, vec![(path.clone(), value.into())]).ok());
        let variants = [Variant::unchanged(spec)].into_iter().chain(others).collect();
        let sweep = bench.sweep(Plan::of(variants, Seeds::scattered(spec, GAMES)))?;
        if let Some(moved) =
            (1..sweep.plan.variants.len()).find(|variant| sweep.difference(*variant, metric).is_clear())
        {
            return Ok(Some((path, [0, moved].map(|variant| sweep.mean(variant, metric)))));
        }
    }
    Ok(None)
}

/// The path that [`find_lever`] finds, for a study that was given none.
pub(crate) fn lever(spec: &Spec, metric: usize, bench: &Bench<'_>) -> Result<String> {
    let name = &spec.facts().metrics[metric].label;
    find_lever(spec, metric, &bench.part(0.0, 0.0))?.map(|lever| lever.0).ok_or_else(|| {
        error!(
            "没有找到能明显改变“{name}”的数值字段；请指定一个字段",
            "no number was found that clearly moves {name}; name a field",
            name = name
        )
    })
}
