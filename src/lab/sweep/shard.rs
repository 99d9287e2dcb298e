//! Part of a sweep as JSON, and putting the parts together. Machines and page workers both use it.

use super::Sweep;
use super::plan::{Plan, Seeds, Varied};
use super::tally::{Row, Runner, Tally};
use crate::kernel::error::excerpt;
use crate::kernel::hash::portable_hash;
use crate::kernel::shelf::Shelf;
use crate::kernel::spec::Origin;
use crate::lab::stats::histogram::Histogram;
use crate::lab::stats::summary::{Extreme, Moments, Summary};
use crate::{ErrorKind, Result, Spec, error};
use serde_json::{Value, json};

/// The value of a shard's `ashdeckShard` key. The first format kept only the sums of paired differences.
const FORMAT: u64 = 2;

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    index: u64,
    count: u64,
}

impl Share {
    pub fn parse(text: &str) -> Result<Self> {
        let number = |digits: &str| digits.trim().parse::<u32>().ok().map(u64::from);
        match text.split_once('/').map(|(index, count)| (number(index), number(count))) {
            Some((Some(index), Some(count))) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => {
                let found = excerpt(text);
                Err(error!(
                    "分片应写成 i/n，i 从 1 到 n，实际是“{found}”",
                    "a shard is i/n with i from 1 to n, found \"{found}\""
                ))
            }
        }
    }

    fn of(self, seeds: Seeds) -> Seeds {
        let bound = |index| (u64::from(seeds.count) * index / self.count) as u32;
        seeds.part(bound(self.index - 1), bound(self.index) - bound(self.index - 1))
    }
}

/// Plays one share of a sweep. `metrics` are the names to report once it is merged.
pub(crate) fn play(
    spec: &Spec,
    mut plan: Plan,
    metrics: &[String],
    share: Share,
    runner: &dyn Runner,
) -> Result<Value> {
    let (named, fields): (Vec<_>, Vec<_>) = plan.varied.iter().partition(|field| field.is_named());
    let vary: Vec<_> = fields.iter().map(|field| format!("{}={}", field.path, json!(field.values))).collect();
    let mut sweep = json!({
        "rulesVersion": spec.rules_version,
        "spec": spec.json(),
        "seeds": [plan.seeds.first, plan.seeds.count],
        "vary": vary,
        "metrics": metrics,
        "shards": share.count,
    });
    if let Some(sample) = plan.seeds.sample {
        sweep["sample"] = sample.into();
    }
    if let Some(variants) = named.first() {
        sweep["variants"] = variants.named_json();
    }
    plan.seeds = share.of(plan.seeds);
    let rows = runner.run(&plan)?.rows.iter().map(write_row).collect();
    let checksum = checksum(&sweep, share.index, &rows);
    Ok(json!({"ashdeckShard": FORMAT, "sweep": sweep, "shard": share.index, "rows": rows, "checksum": checksum}))
}

fn checksum(sweep: &Value, index: u64, rows: &Value) -> Value {
    format!("{:016x}", portable_hash(&format!("{sweep}{index}{rows}"))).into()
}

/// A row is one string of numbers, because its sums are too large for JSON.
fn write_row(row: &Row) -> String {
    let mut numbers = vec![i128::from(row.changed)];
    for (metric, difference) in row.metrics.iter().zip(&row.differences) {
        for Moments { count, sum, squares } in [metric.moments, difference.moments] {
            numbers.extend([count.into(), sum, squares]);
        }
        for Summary { min, max, histogram, .. } in [metric, difference] {
            numbers.extend([min.value, min.seed.into(), max.value, max.seed.into()].map(i128::from));
            numbers.extend(histogram.counts.iter().map(|count| i128::from(*count)));
        }
    }
    numbers.iter().map(i128::to_string).collect::<Vec<_>>().join(" ")
}

type Numbers = std::vec::IntoIter<i128>;

fn read_moments(numbers: &mut Numbers) -> Option<Moments> {
    Some(Moments { count: u32::try_from(numbers.next()?).ok()?.into(), sum: numbers.next()?, squares: numbers.next()? })
}

fn read_summary(moments: Moments, numbers: &mut Numbers) -> Option<Summary> {
    let mut extreme = || {
        let value = numbers.next().filter(|value| value.unsigned_abs() < 1 << 53)? as i64;
        Some(Extreme { value, seed: numbers.next()? as u32 })
    };
    let (min, max, mut histogram) = (extreme()?, extreme()?, Histogram::default());
    if moments.count > 0 {
        histogram.cover(min.value, max.value.max(min.value));
    }
    for count in &mut histogram.counts {
        *count = numbers.next()? as u32;
    }
    Some(Summary { moments, min, max, histogram })
}

fn read_row(text: &str, format: u64) -> Option<Row> {
    let mut numbers = text.split(' ').map(|digits| digits.parse().ok()).collect::<Option<Vec<_>>>()?.into_iter();
    let mut row = Row { changed: numbers.next()? as u64, ..Row::default() };
    while row.metrics.is_empty() || numbers.len() > 0 {
        let (metric, difference) = (read_moments(&mut numbers)?, read_moments(&mut numbers)?);
        row.metrics.push(read_summary(metric, &mut numbers)?);
        row.differences.push(match format {
            1 => Summary { moments: difference, ..Summary::default() },
            _ => read_summary(difference, &mut numbers)?,
        });
    }
    Some(row)
}

/// Adds shards up one at a time, so that only one is in memory.
#[derive(Default)]
pub(crate) struct Merger {
    started: Option<(Value, Sweep)>,
    seen: Vec<u64>,
}

impl Merger {
    pub fn add(&mut self, shelf: &Shelf, shard: &Value) -> Result<()> {
        let damaged = || {
            error!(
                "这不是完整的分片；分片由 sweep --shard i/n 生成",
                "this is not a whole shard, as made by sweep --shard i/n"
            )
        };
        let format = shard["ashdeckShard"].as_u64().ok_or_else(damaged)?;
        if format > FORMAT {
            return Err(
                error!("这个分片需要更新的 Ashdeck", "this shard needs a newer Ashdeck").with_kind(ErrorKind::Newer)
            );
        }
        let (header, rows, index) = (&shard["sweep"], &shard["rows"], shard["shard"].as_u64().ok_or_else(damaged)?);
        if shard["checksum"] != checksum(header, index, rows) {
            return Err(damaged());
        }
        let (first_header, sweep) = match &mut self.started {
            Some(started) => started,
            None => self.started.insert((header.clone(), read_header(shelf, header)?)),
        };
        if header != first_header {
            return Err(error!("这个分片来自另一次扫描", "this shard belongs to another sweep"));
        }
        if self.seen.contains(&index) {
            return Err(error!("第 {index} 片给了两次", "shard {index} is given twice"));
        }
        let rows = rows.as_array().and_then(|rows| rows.iter().map(|row| read_row(row.as_str()?, format)).collect());
        let rows: Vec<Row> = rows.ok_or_else(damaged)?;
        // A game may have gained metrics since the shard was made.
        sweep.metrics.retain(|metric| rows.iter().all(|row| *metric < row.metrics.len()));
        if rows.len() != sweep.tally.rows.len() || sweep.metrics.is_empty() {
            return Err(damaged());
        }
        sweep.tally.merge(&Tally { rows });
        self.seen.push(index);
        Ok(())
    }

    pub fn finish(self) -> Result<Sweep> {
        let (header, sweep) = self.started.ok_or_else(|| error!("没有给出分片", "no shard is given"))?;
        let count = header["shards"].as_u64().unwrap_or(0);
        match (1..=count).find(|index| !self.seen.contains(index)) {
            Some(index) => Err(error!("缺少分片 {index}/{count}", "shard {index}/{count} is missing")),
            None => Ok(sweep),
        }
    }
}

/// The strings in a JSON array.
pub(crate) fn strings(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect()
}

fn read_header(shelf: &Shelf, header: &Value) -> Result<Sweep> {
    let rules_version = header["rulesVersion"].as_u64().and_then(|version| u32::try_from(version).ok());
    let spec = shelf.load(&header["spec"], Origin { rules_version, ..Origin::default() })?;
    let [first, count] = [0, 1].map(|place| header["seeds"][place].as_u64().unwrap_or(1) as u32);
    let sample = header["sample"].as_u64().map(|seed| seed as u32);
    let named = header.get("variants").map(Varied::named);
    let fields = strings(&header["vary"]);
    let varied = named.into_iter().chain(fields.iter().map(|field| Varied::parse(field))).collect::<Result<_>>()?;
    Sweep::new(Plan::new(&spec, varied, Seeds { first, count, sample })?, &strings(&header["metrics"]))
}
