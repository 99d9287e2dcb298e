//! Finds values of named fields that bring a metric's mean to a target.
//!
//! Each field in turn is searched on the same seeds: a coarse scan, then closer scans around the
//! best value. The answer is then measured on seeds that the search never saw.

use crate::Findings;
use crate::kernel::field::Kind;
use crate::kernel::json::{object, parse_json};
use crate::kernel::path;
use crate::lab::report::charts::band_chart;
use crate::lab::stats::summary::{Summary, number};
use crate::lab::sweep::plan::{
    Changes, Plan, Seeds, Variant, Varied, assignments, check_paths, metric_index, parse_range,
};
use crate::lab::sweep::tally::Runner;
use crate::lab::sweep::{load_button, span};
use crate::scene::chart::{Axis, readable};
use crate::scene::{Control, Table};
use crate::{Result, Spec, Text, error, text};
use serde_json::Value;

const SCAN_POINTS: i64 = 8;
const MOST_ROUNDS: usize = 3;

/// The values that a field may take.
enum Choices {
    /// The lowest, the highest and the step.
    Range([i64; 3]),
    Listed(Vec<Value>),
}

struct Knob {
    path: String,
    choices: Choices,
}

impl Knob {
    /// Reads `PATH=A..B`, `PATH=a,b`, or a bare `PATH` for the field's own range up to ten times its value.
    fn parse(spec: &Spec, text: &str) -> Result<Self> {
        let (path, list) = text.split_once('=').map_or((text.trim(), ""), |(path, list)| (path.trim(), list.trim()));
        let now = path::get(spec.json(), path).cloned().unwrap_or_default();
        spec.with(&[(path.to_owned(), now.clone())])?;
        let range = if list.contains([',', '[']) { None } else { parse_range(list).map_err(|cause| cause.at(path))? };
        let choices = match (range, spec.field_at(path).map(|field| &field.kind)) {
            (Some(range), _) => Choices::Range(range),
            _ if !list.is_empty() => Choices::Listed(Varied::parse(text)?.values),
            (_, Some(&Kind::Int { min, max })) => {
                Choices::Range([min, max.min(now.as_i64().unwrap_or(0).abs().saturating_mul(10).saturating_add(10)), 1])
            }
            (_, Some(Kind::Flag)) => Choices::Listed(vec![false.into(), true.into()]),
            (_, Some(Kind::Choice(names))) => {
                Choices::Listed(names.iter().map(|choice| choice.name.clone().into()).collect())
            }
            _ => return Err(error!("请给出要试的取值，如 {path}=a,b", "give the values to try, as in {path}=a,b")),
        };
        let knob = Self { path: path.to_owned(), choices };
        if !list.is_empty() {
            let given = if range.is_some() { vec![0, knob.last()] } else { (0..=knob.last()).collect() };
            given.into_iter().try_for_each(|index| spec.with(&[(knob.path.clone(), knob.value(index))]).map(drop))?;
        }
        Ok(knob)
    }

    fn last(&self) -> i64 {
        match &self.choices {
            Choices::Range([low, high, step]) => (high - low) / step,
            Choices::Listed(values) => values.len() as i64 - 1,
        }
    }

    fn value(&self, index: i64) -> Value {
        match &self.choices {
            Choices::Range([low, _, step]) => (low + index * step).into(),
            Choices::Listed(values) => values[index as usize].clone(),
        }
    }
}

pub(crate) struct Goal<'a> {
    pub fields: &'a [String],
    pub metric: &'a str,
    /// A number, or a percentage such as `60%`.
    pub target: &'a str,
    /// A miss that is acceptable beyond the sampling error.
    pub tolerance: Option<&'a str>,
    pub seeds: Seeds,
}

fn parse_amount(text: &str) -> Result<f64> {
    let (digits, scale) = text.trim().strip_suffix(['%', '％']).map_or((text, 1.0), |digits| (digits, 100.0));
    let amount = parse_json(digits).ok().and_then(|amount| amount.as_f64());
    amount.map(|amount| amount / scale).ok_or_else(|| {
        error!(
            "应为数字或百分数，如 0.6 或 60%，实际是“{text}”",
            "expected a number or a percentage, such as 0.6 or 60%, found \"{text}\""
        )
    })
}

struct Search<'a> {
    spec: &'a Spec,
    metric: usize,
    target: f64,
    seeds: Seeds,
    runner: &'a dyn Runner,
    best: Changes,
    best_miss: f64,
    /// The last scan of the first field: each value with its mean and interval.
    curve: Vec<[f64; 4]>,
    tried: usize,
}

impl Search<'_> {
    fn measure(&self, changes: Changes, seeds: Seeds) -> Result<Summary> {
        let plan = Plan::of(vec![Variant::new(self.spec, changes)?], seeds);
        Ok(self.runner.run(&plan)?.rows.swap_remove(0).metrics.swap_remove(self.metric))
    }

    /// Searches one field with the others at their best values so far.
    fn turn(&mut self, place: usize, knob: &Knob) {
        // Each index tried, in order, with its signed miss.
        let mut seen: Vec<(i64, f64)> = Vec::new();
        let (mut low, mut high, mut curve) = (0, knob.last(), Vec::new());
        while !self.runner.is_stopped() {
            let parts =
                if matches!(knob.choices, Choices::Listed(_)) { high - low } else { SCAN_POINTS.min(high - low) }
                    .max(1);
            let known = seen.len();
            for index in (0..=parts).map(|part| low + (high - low) * part / parts) {
                let Err(slot) = seen.binary_search_by_key(&index, |entry| entry.0) else { continue };
                let mut changes = self.best.clone();
                changes[place].1 = knob.value(index);
                // Values that are each in range may be refused together; those are passed over.
                let Ok(summary) = self.measure(changes.clone(), self.seeds) else { continue };
                let (mean, [least, most]) =
                    (summary.moments.mean(), summary.interval().unwrap_or([summary.moments.mean(); 2]));
                seen.insert(slot, (index, mean - self.target));
                curve.insert(slot, [knob.value(index).as_f64().unwrap_or(index as f64), mean, least, most]);
                self.tried += 1;
                self.runner.report(1.0 - 30.0 / (30.0 + self.tried as f64));
                if (mean - self.target).abs() < self.best_miss && !self.runner.is_stopped() {
                    (self.best, self.best_miss) = (changes, (mean - self.target).abs());
                }
            }
            if seen.len() == known {
                break;
            }
            (low, high) = closer_span(&seen);
        }
        if place == 0 && matches!(knob.choices, Choices::Range(_)) {
            self.curve = curve;
        }
    }
}

/// Where to look next: between two values on either side of the target, or else around the nearest.
fn closer_span(seen: &[(i64, f64)]) -> (i64, i64) {
    if let Some(pair) = seen.windows(2).find(|pair| (pair[0].1 < 0.0) != (pair[1].1 < 0.0)) {
        return (pair[0].0, pair[1].0);
    }
    let nearest =
        (0..seen.len()).fold(0, |best, place| if seen[place].1.abs() < seen[best].1.abs() { place } else { best });
    (seen[nearest.saturating_sub(1)].0, seen[(nearest + 1).min(seen.len() - 1)].0)
}

/// The findings' JSON has `reached`: whether fresh seeds confirm the target.
pub(crate) fn tune(spec: &Spec, goal: &Goal<'_>, runner: &dyn Runner) -> Result<Findings> {
    let knobs = goal.fields.iter().map(|field| Knob::parse(spec, field)).collect::<Result<Vec<_>>>()?;
    if knobs.is_empty() {
        return Err(error!("请至少指定一个要调的字段", "name at least one field to tune"));
    }
    check_paths(&knobs.iter().map(|knob| knob.path.as_str()).collect::<Vec<_>>())?;
    let (metric, target) =
        (metric_index(spec, goal.metric)?, parse_amount(goal.target).map_err(|cause| cause.at("target"))?);
    let tolerance = goal.tolerance.map_or(Ok(0.0), parse_amount).map_err(|cause| cause.at("tolerance"))?;
    let start = |knob: &Knob| {
        let now = path::get(spec.json(), &knob.path).cloned().unwrap_or_default();
        let allowed = match &knob.choices {
            Choices::Range([low, high, step]) => {
                now.as_i64().is_some_and(|now| (*low..=*high).contains(&now) && (now - low) % step == 0)
            }
            Choices::Listed(values) => values.contains(&now),
        };
        (knob.path.clone(), if allowed { now } else { knob.value(knob.last() / 2) })
    };
    let best = knobs.iter().map(start).collect();
    let mut search = Search {
        spec,
        metric,
        target,
        seeds: goal.seeds,
        runner,
        best,
        best_miss: f64::MAX,
        curve: Vec::new(),
        tried: 0,
    };
    for _ in 0..if knobs.len() == 1 { 1 } else { MOST_ROUNDS } {
        let before = search.best_miss;
        knobs.iter().enumerate().for_each(|(place, knob)| search.turn(place, knob));
        if search.best_miss >= before || search.best_miss <= tolerance {
            break;
        }
    }
    findings(&search, goal.metric, tolerance)
}

fn findings(search: &Search<'_>, name: &str, tolerance: f64) -> Result<Findings> {
    let fresh = Seeds { first: search.seeds.nth(search.seeds.count), count: search.seeds.count };
    let (fitted, confirmed) =
        (search.measure(search.best.clone(), search.seeds)?, search.measure(search.best.clone(), fresh)?);
    let values = Value::Object(search.best.iter().cloned().collect());
    let settings = assignments(&search.best);
    if search.runner.is_stopped() {
        let words = text!(
            "不完整：已中止，目前最好的是 {settings}，尚未验证。",
            "PARTIAL: stopped early. The best so far, unconfirmed: {settings}"
        );
        return Ok(Findings {
            json: object([("values", values), ("reached", false.into()), ("partial", true.into())]),
            controls: vec![Control::paragraph(words)],
        });
    }
    // Both samples have sampling error, so their difference has √2 times the error of one.
    let error = confirmed.interval().map_or(0.0, |[low, high]| (high - low) / 2.0 * std::f64::consts::SQRT_2);
    let reached = (confirmed.moments.mean() - search.target).abs() <= error + tolerance;
    let target = readable(search.target);
    let verdict = if reached {
        text!(
            "{settings} 让 {name} 达到 {target}，换一批种子也成立。",
            "{settings} brings {name} to {target}, and fresh seeds confirm it."
        )
    } else {
        text!(
            "没能让 {name} 达到 {target}；最接近的是 {settings}。",
            "No values tried bring {name} to {target}. The nearest: {settings}"
        )
    };
    let runs = [(text!("搜索", "search"), search.seeds, &fitted), (text!("验证", "confirmation"), fresh, &confirmed)];
    let row = |(what, seeds, summary): &(Text, Seeds, &Summary)| {
        vec![
            what.clone(),
            Text::plain(seeds.label()),
            Text::plain(readable(summary.moments.mean())),
            span(summary.interval()),
        ]
    };
    let header =
        vec![text!("阶段", "stage"), text!("种子", "seeds"), Text::plain(name), text!("95% 区间", "95% interval")];
    let mut controls = vec![
        Control::paragraph(verdict),
        Control::table(Table { caption: Text::default(), header, rows: runs.iter().map(row).collect() }),
    ];
    if let [first, .., last] = &search.curve[..] {
        let x = Axis::numeric(first[0], last[0], 1.0, Text::plain(&search.best[0].0));
        controls.push(Control::figure(band_chart(
            &search.curve,
            x,
            text!("{name}（虚线是目标）", "{name}; the target is dashed"),
            Some(search.target),
        )));
    }
    controls.push(Control::row(vec![load_button(text!("用到棋盘上", "Use these values"), &values)]));
    let [on_search, on_fresh] = runs.map(|(_, seeds, summary)| {
        object([
            ("seeds", seeds.label().into()),
            ("mean", number(summary.moments.mean())),
            ("interval", summary.json()["interval"].take()),
        ])
    });
    let json = [
        ("values", values),
        ("metric", name.into()),
        ("target", number(search.target)),
        ("reached", reached.into()),
        ("partial", false.into()),
        ("search", on_search),
        ("confirmation", on_fresh),
    ];
    Ok(Findings { json: object(json), controls })
}
