//! The book's test, automated: change each field in turn, and see whether the result moves.

use crate::kernel::error::unknown;
use crate::kernel::facts::{Name, Quantity};
use crate::kernel::field::{Choice, Kind};
use crate::kernel::log::Detail;
use crate::kernel::spec::is_setting;
use crate::kernel::{path, save};
use crate::lab::report::lines::effects;
use crate::lab::report::sheet::{Labels, Look};
use crate::lab::report::wording::{Wording, source};
use crate::lab::stats::estimate::Estimate;
use crate::lab::stats::summary::Summary;
use crate::lab::sweep::plan::{Plan, Seeds, Variant};
use crate::scene::{Control, Scene, Table};
use crate::{Bench, Digest, Findings, Result, Spec, Text, text};
use serde_json::{Value, json};
use std::cmp::Reverse;

/// Fields in the chart.
const MOST_DRAWN: usize = 30;
/// Fields in one audit; a long story has thousands.
const MOST_FIELDS: usize = 300;
/// Seeds on which whole digests are compared, to catch a change that no metric shows.
const DIGEST_SEEDS: u32 = 4;
/// Seeds on which events are watched.
const EVENT_SEEDS: u32 = 1000;

/// The tried value that changed the most games.
struct Movement {
    value: Value,
    changed: u64,
    /// The metric that shows it best, and its paired difference; none if only the digest moved.
    metric: Option<(Quantity, Summary)>,
}

struct Audited {
    path: String,
    value: Value,
    tried: Vec<Value>,
    movement: Option<Movement>,
}

impl Audited {
    fn verdict(&self) -> (&'static str, Text) {
        match self.movement {
            Some(_) => ("mechanism", text!("机制", "mechanism")),
            None if self.tried.is_empty() => ("untested", text!("未测", "untested")),
            None => ("decoration", text!("装饰", "decoration")),
        }
    }

    fn changed(&self) -> u64 {
        self.movement.as_ref().map_or(0, |movement| movement.changed)
    }

    fn json(&self) -> Value {
        let mut json =
            json!({"path": self.path, "value": self.value, "verdict": self.verdict().0, "tried": self.tried});
        if let Some(Movement { value, changed, metric }) = &self.movement {
            json["moved"] = json!({
                "to": value,
                "gamesChanged": changed,
                "metric": metric.as_ref().map(|(metric, _)| &metric.name),
                "difference": metric.as_ref().map(|(metric, gaps)| gaps.difference_json(metric.kind)),
            });
        }
        json
    }

    fn cells(&self, games: u32, wording: Wording<'_>) -> Vec<Text> {
        let to = self.movement.as_ref().map_or(&self.tried[..], |movement| std::slice::from_ref(&movement.value));
        let brief = |value: &Value| {
            let whole = wording.value(&self.path, value);
            Text::each(|lang| whole.get(lang).chars().take(16).collect())
        };
        let to = Text::list(&to.iter().map(brief).collect::<Vec<_>>());
        let change = text!("{from} → {to}", "{from} → {to}", from = brief(&self.value), to = to);
        let mut cells = vec![wording.field_and_path(&self.path), self.verdict().1, change];
        cells.extend(match &self.movement {
            Some(Movement { changed, metric: Some((metric, gaps)), .. }) => {
                let [gap, span] = wording.figure(gaps.difference(metric.kind)).change_cells();
                let effect = text!("{name} {gap}", "{name} {gap}", name = wording.metric(metric), gap = gap);
                [Text::plain(format_args!("{changed}/{games}")), effect, span]
            }
            Some(_) => [Text::default(), text!("只有摘要变了", "the digest only"), Text::default()],
            None => Default::default(),
        });
        cells
    }
}

/// Values to try: the nearest first, and distant ones only if those move nothing.
fn probes(kind: &Kind, value: &Value) -> [Vec<Value>; 2] {
    match (kind, value.as_i64()) {
        (&Kind::Int { min, max }, Some(now)) => {
            let mut seen = vec![now];
            let mut fresh = |values: &[i64]| {
                let known = seen.len();
                for value in values.iter().map(|value| (*value).clamp(min, max)) {
                    if !seen.contains(&value) {
                        seen.push(value);
                    }
                }
                seen[known..].iter().map(|value| Value::from(*value)).collect()
            };
            [
                fresh(&[now.saturating_add(1), now.saturating_sub(1)]),
                fresh(&[now.saturating_mul(2), now / 2, min, now.saturating_mul(10).saturating_add(10)]),
            ]
        }
        (Kind::Flag, _) => [vec![(value == false).into()], Vec::new()],
        (Kind::Choice(names), _) => {
            [Choice::names(names).into_iter().filter(|name| value != *name).map(Value::from).collect(), Vec::new()]
        }
        _ => [vec![format!("{}1", value.as_str().unwrap_or("")).into()], Vec::new()],
    }
}

fn digests(spec: &Spec, seeds: Seeds) -> Result<Vec<Digest>> {
    (0..seeds.count.min(DIGEST_SEEDS))
        .map(|offset| Ok(save::replay(&spec.reseeded(seeds.nth(offset)), None, Detail::Silent)?.digest()))
        .collect()
}

fn audit_field(
    spec: &Spec,
    path: String,
    kind: &Kind,
    seeds: Seeds,
    original: &[Digest],
    bench: &Bench<'_>,
) -> Result<Audited> {
    let value = path::get(spec.json(), &path).cloned().unwrap_or_default();
    let mut audited = Audited { path, value, tried: Vec::new(), movement: None };
    for values in probes(kind, &audited.value) {
        let mut variants = vec![Variant::unchanged(spec)];
        variants.extend(
            values.into_iter().filter_map(|value| Variant::new(spec, vec![(audited.path.clone(), value)]).ok()),
        );
        if variants.len() == 1 || audited.movement.as_ref().is_some_and(|movement| movement.changed > 0) {
            continue;
        }
        let sweep = bench.sweep(Plan::of(variants, seeds))?;
        for (index, (variant, row)) in sweep.rows().enumerate().skip(1) {
            let value = variant.changes[0].1.clone();
            audited.tried.push(value.clone());
            let best = audited.movement.as_ref().map(|movement| movement.changed);
            if row.changed > best.unwrap_or(0) || best.is_none() && digests(&variant.spec, seeds)? != original {
                let clear = (0..row.metrics.len()).find(|metric| sweep.difference(index, *metric).is_clear());
                let moved = clear.or(row.differences.iter().position(|gaps| gaps.moments.squares > 0));
                let metric = moved.map(|metric| (sweep.metric(metric).clone(), row.differences[metric].clone()));
                audited.movement = Some(Movement { value, changed: row.changed, metric });
            }
        }
    }
    Ok(audited)
}

fn silent_events(spec: &Spec, seeds: Seeds, bench: &Bench<'_>) -> Result<Vec<Name>> {
    let mut silent = spec.facts().events.to_vec();
    for offset in 0..seeds.count.min(EVENT_SEEDS) {
        if !silent.is_empty() && !bench.is_stopped() {
            let fired = spec.rules.events(seeds.nth(offset))?;
            silent.retain(|name| !fired.contains(name));
        }
    }
    Ok(silent)
}

/// Audits the fields at or under the paths in `only`, or all of them.
pub(crate) fn run(spec: &Spec, seeds: Seeds, only: &[String], bench: &Bench<'_>) -> Result<Audit> {
    let mut fields = spec.leaves();
    fields.retain(|(path, _)| is_setting(path) || matches!(path::keys(path).next(), Some("id" | "name" | "naming")));
    let is_under = |path: &str, prefix: &String| {
        path.strip_prefix(prefix.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    if let Some(stray) = only.iter().find(|prefix| !fields.iter().any(|field| is_under(&field.0, prefix))) {
        return Err(unknown(
            &text!("路径", "path"),
            stray,
            &fields.iter().take(80).map(|field| field.0.as_str()).collect::<Vec<_>>(),
        ));
    }
    fields.retain(|field| only.is_empty() || only.iter().any(|prefix| is_under(&field.0, prefix)));
    // The game's own fields first, then the labels.
    let labels = fields.iter().take_while(|field| !is_setting(&field.0)).count();
    fields.rotate_left(labels);
    let (total, original, silent) = (fields.len(), digests(spec, seeds)?, silent_events(spec, seeds, bench)?);
    let mut audited = Vec::new();
    for (path, field) in fields.into_iter().take(MOST_FIELDS) {
        bench.report(audited.len() as f64 / total.min(MOST_FIELDS) as f64);
        let result = audit_field(spec, path, &field.kind, seeds, &original, bench)?;
        if bench.is_stopped() {
            break;
        }
        audited.push(result);
    }
    Ok(Audit { spec: spec.clone(), seeds, audited, total, silent })
}

pub(crate) struct Audit {
    spec: Spec,
    seeds: Seeds,
    audited: Vec<Audited>,
    /// The fields that there were to audit.
    total: usize,
    /// The events that never fired.
    silent: Vec<Name>,
}

impl Audit {
    /// The share of games that each field's change altered, most first.
    fn chart(&self, look: &Look) -> Scene {
        let mut fields: Vec<_> =
            self.audited.iter().filter(|field| is_setting(&field.path) && !field.tried.is_empty()).collect();
        fields.sort_by_key(|field| Reverse(field.changed()));
        let wording = Wording::for_readers(&self.spec);
        let row = |field: &&Audited| {
            let in_list = path::keys(&field.path).any(|key| key.parse::<u32>().is_ok());
            let name = if in_list { wording.field_and_path(&field.path) } else { wording.field(&field.path) };
            (name, Estimate::share(field.changed() as f64, self.seeds.count.into()))
        };
        let labels = Labels {
            title: text!("{spec}：哪些字段起作用", "{spec}: which fields matter", spec = self.spec.title()),
            x: text!("改动后结果变了的对局", "Games whose result the change altered"),
            y: text!("改动的字段", "Field changed"),
        };
        effects(labels, &fields.iter().take(MOST_DRAWN).map(row).collect::<Vec<_>>(), look)
    }

    pub fn findings(&self, wording: Wording<'_>, look: &Look) -> Findings {
        let Self { spec, seeds, audited, total, silent } = self;
        let (done, events) = (audited.len(), silent.join(", "));
        let table = Table {
            caption: source(spec, &[], *seeds),
            header: vec![
                text!("字段", "field"),
                text!("结论", "verdict"),
                text!("改动", "change"),
                text!("变了的局数", "games changed"),
                text!("影响", "effect"),
                text!("95% 区间", "95% interval"),
            ],
            rows: audited.iter().map(|field| field.cells(seeds.count, wording)).collect(),
        };
        let mut controls = vec![Control::figure(self.chart(look)), Control::table(table)];
        if done < *total {
            controls.push(Control::paragraph(text!(
                "不完整：只审计了 {total} 个字段中的 {done} 个。",
                "PARTIAL: {done} of {total} fields were audited."
            )));
        }
        controls.push(Control::paragraph(if silent.is_empty() {
            text!("每种事件都发生过。", "Every event fired.")
        } else {
            text!("从未发生的事件：{events}", "Events that never fired: {events}")
        }));
        controls.push(Control::note(text!(
            "“装饰”只表示：在这份规格、这个策略和这些种子下，试过的取值都没有改变结果。",
            "Decoration means that no tried value changed a result, with this spec, this policy and these seeds."
        )));
        let json = json!({
            "game": spec.facts().id,
            "seeds": seeds.label(),
            "partial": done < *total,
            "fields": audited.iter().map(Audited::json).collect::<Value>(),
            "neverFired": silent,
        });
        Findings::new(json, controls)
    }
}
