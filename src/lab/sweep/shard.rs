//! Part of a sweep as JSON, and putting the parts together. Machines and page workers both use it.

use super::Sweep;
use super::plan::{Plan, Seeds, Varied};
use super::tally::{Row, Runner, Tally};
use crate::kernel::error::excerpt;
use crate::kernel::hash::portable_hash;
use crate::kernel::json::object;
use crate::kernel::shelf::Shelf;
use crate::kernel::spec::Origin;
use crate::lab::stats::histogram::Histogram;
use crate::lab::stats::summary::{Extreme, Moments, Summary};
use crate::{ErrorKind, Result, Spec, error};
use serde_json::Value;

/// The value of a shard's `ashdeckShard` key.
const FORMAT: u64 = 1;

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
        Seeds { first: seeds.nth(bound(self.index - 1)), count: bound(self.index) - bound(self.index - 1) }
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
    let vary =
        plan.varied.iter().map(|field| format!("{}={}", field.path, Value::from(field.values.clone()))).collect();
    let sweep = object([
        ("rulesVersion", spec.rules_version.into()),
        ("spec", spec.json().clone()),
        ("seeds", vec![plan.seeds.first, plan.seeds.count].into()),
        ("vary", vary),
        ("metrics", metrics.into()),
        ("shards", share.count.into()),
    ]);
    plan.seeds = share.of(plan.seeds);
    let rows = runner.run(&plan)?.rows.iter().map(write_row).collect();
    let checksum = checksum(&sweep, share.index, &rows);
    Ok(object([
        ("ashdeckShard", FORMAT.into()),
        ("sweep", sweep),
        ("shard", share.index.into()),
        ("rows", rows),
        ("checksum", checksum),
    ]))
}

fn checksum(sweep: &Value, index: u64, rows: &Value) -> Value {
    format!("{:016x}", portable_hash(&format!("{sweep}{index}{rows}"))).into()
}

/// A row is one string of numbers, because its sums are too large for JSON.
fn write_row(row: &Row) -> String {
    let mut numbers = vec![i128::from(row.changed)];
    for (Summary { moments, min, max, histogram }, difference) in row.metrics.iter().zip(&row.differences) {
        for sums in [moments, difference] {
            numbers.extend([sums.count.into(), sums.sum, sums.squares]);
        }
        numbers.extend([min.value, min.seed.into(), max.value, max.seed.into()].map(i128::from));
        numbers.extend(histogram.counts.iter().map(|count| i128::from(*count)));
    }
    numbers.iter().map(i128::to_string).collect::<Vec<_>>().join(" ")
}

fn read_row(text: &str, metrics: usize) -> Option<Row> {
    let mut numbers = text.split(' ').map(|digits| digits.parse::<i128>().ok());
    let mut next = || numbers.next().flatten();
    let mut row = Row { changed: next()? as u64, ..Row::default() };
    for _ in 0..metrics {
        let mut sums = || Some(Moments { count: u32::try_from(next()?).ok()?.into(), sum: next()?, squares: next()? });
        let (moments, difference) = (sums()?, sums()?);
        let mut extreme = || {
            Some(Extreme { value: next().filter(|value| value.unsigned_abs() < 1 << 53)? as i64, seed: next()? as u32 })
        };
        let (min, max, mut histogram) = (extreme()?, extreme()?, Histogram::default());
        if moments.count > 0 {
            histogram.cover(min.value, max.value.max(min.value));
        }
        for count in &mut histogram.counts {
            *count = next()? as u32;
        }
        row.metrics.push(Summary { moments, min, max, histogram });
        row.differences.push(difference);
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
        if shard["ashdeckShard"].as_u64().ok_or_else(damaged)? > FORMAT {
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
        let metrics = sweep.tally.rows[0].metrics.len();
        let rows = rows.as_array().and_then(|rows| rows.iter().map(|row| read_row(row.as_str()?, metrics)).collect());
        sweep.tally.merge(&Tally { rows: rows.ok_or_else(damaged)? });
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
    let varied = strings(&header["vary"]).iter().map(|field| Varied::parse(field)).collect::<Result<_>>()?;
    Sweep::new(Plan::new(&spec, varied, Seeds { first, count })?, &strings(&header["metrics"]))
}
