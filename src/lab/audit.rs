//! The book's test, automated: change each field in turn, and see whether the result moves.

use crate::Findings;
use crate::kernel::error::unknown;
use crate::kernel::facts::Name;
use crate::kernel::field::{Choice, Kind};
use crate::kernel::json::object;
use crate::kernel::log::Detail;
use crate::kernel::spec::is_setting;
use crate::kernel::{path, save};
use crate::lab::stats::summary::Moments;
use crate::lab::sweep::plan::{Plan, Seeds, Variant, shown};
use crate::lab::sweep::tally::Runner;
use crate::lab::sweep::{signed, span};
use crate::scene::{Control, Table};
use crate::{Digest, Result, Spec, Text, text};
use serde_json::Value;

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
    metric: Option<(Name, Moments)>,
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

    fn json(&self) -> Value {
        let mut json = object([
            ("path", self.path.as_str().into()),
            ("value", self.value.clone()),
            ("verdict", self.verdict().0.into()),
            ("tried", self.tried.clone().into()),
        ]);
        if let Some(Movement { value, changed, metric }) = &self.movement {
            let (name, difference) =
                (metric.as_ref().map(|metric| metric.0.clone()), metric.as_ref().map(|metric| metric.1.json()));
            json["moved"] = object([
                ("to", value.clone()),
                ("gamesChanged", (*changed).into()),
                ("metric", name.into()),
                ("difference", difference.into()),
            ]);
        }
        json
    }

    fn cells(&self, games: u32) -> Vec<Text> {
        let to = self.movement.as_ref().map_or(&self.tried[..], |movement| std::slice::from_ref(&movement.value));
        let brief = |value: &Value| shown(value).chars().take(16).collect::<String>();
        let change = format!("{} → {}", brief(&self.value), to.iter().map(brief).collect::<Vec<_>>().join(", "));
        let mut cells = vec![Text::plain(&self.path), self.verdict().1, Text::plain(change)];
        cells.extend(match &self.movement {
            Some(Movement { changed, metric: Some((name, difference)), .. }) => [
                Text::plain(format_args!("{changed}/{games}")),
                Text::plain(format_args!("{name} {}", signed(difference.mean()))),
                span(difference.interval()),
            ],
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
    runner: &dyn Runner,
) -> Result<Audited> {
    let value = path::get(spec.json(), &path).cloned().unwrap_or_default();
    let mut audited = Audited { path, value, tried: Vec::new(), movement: None };
    for values in probes(kind, &audited.value) {
        let mut variants = vec![Variant { changes: Vec::new(), spec: spec.clone() }];
        variants.extend(
            values.into_iter().filter_map(|value| Variant::new(spec, vec![(audited.path.clone(), value)]).ok()),
        );
        if variants.len() == 1 || audited.movement.as_ref().is_some_and(|movement| movement.changed > 0) {
            continue;
        }
        let plan = Plan::of(variants, seeds);
        for (variant, row) in plan.variants.iter().zip(runner.run(&plan)?.rows).skip(1) {
            let value = variant.changes[0].1.clone();
            audited.tried.push(value.clone());
            let best = audited.movement.as_ref().map(|movement| movement.changed);
            if row.changed > best.unwrap_or(0) || best.is_none() && digests(&variant.spec, seeds)? != original {
                let moved = row
                    .differences
                    .iter()
                    .position(Moments::is_clear)
                    .or(row.differences.iter().position(|difference| difference.squares > 0));
                let metric = moved.map(|index| (spec.facts().metrics[index].name.clone(), row.differences[index]));
                audited.movement = Some(Movement { value, changed: row.changed, metric });
            }
        }
    }
    Ok(audited)
}

fn silent_events(spec: &Spec, seeds: Seeds, runner: &dyn Runner) -> Result<Vec<Name>> {
    let mut silent = spec.facts().events.to_vec();
    for offset in 0..seeds.count.min(EVENT_SEEDS) {
        if !silent.is_empty() && !runner.is_stopped() {
            let fired = spec.rules.events(seeds.nth(offset))?;
            silent.retain(|name| !fired.contains(name));
        }
    }
    Ok(silent)
}

/// Audits the fields at or under the paths in `only`, or all of them.
pub(crate) fn audit(spec: &Spec, seeds: Seeds, only: &[String], runner: &dyn Runner) -> Result<Findings> {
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
    let (total, original, silent) = (fields.len(), digests(spec, seeds)?, silent_events(spec, seeds, runner)?);
    let mut audited = Vec::new();
    for (path, field) in fields.into_iter().take(MOST_FIELDS) {
        runner.report(audited.len() as f64 / total.min(MOST_FIELDS) as f64);
        let result = audit_field(spec, path, &field.kind, seeds, &original, runner)?;
        if runner.is_stopped() {
            break;
        }
        audited.push(result);
    }
    Ok(findings(spec, seeds, &audited, total, &silent))
}

fn findings(spec: &Spec, seeds: Seeds, audited: &[Audited], total: usize, silent: &[Name]) -> Findings {
    let (id, range, done, events) = (&*spec.facts().id, seeds.label(), audited.len(), silent.join(", "));
    let table = Table {
        caption: text!("{id}，种子 {range}", "{id}, seeds {range}"),
        header: vec![
            text!("字段", "field"),
            text!("结论", "verdict"),
            text!("改动", "change"),
            text!("变了的局数", "games changed"),
            text!("影响", "effect"),
            text!("95% 区间", "95% interval"),
        ],
        rows: audited.iter().map(|field| field.cells(seeds.count)).collect(),
    };
    let mut controls = vec![Control::table(table)];
    if done < total {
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
    let fields = audited.iter().map(Audited::json).collect();
    Findings {
        json: object([
            ("game", id.into()),
            ("seeds", range.into()),
            ("partial", (done < total).into()),
            ("fields", fields),
            ("neverFired", silent.into()),
        ]),
        controls,
    }
}
