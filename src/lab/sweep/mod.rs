//! A sweep's results, as JSON, as CSV and as tables to read.

pub(crate) mod plan;
pub(crate) mod rows;
pub(crate) mod seeds;
pub(crate) mod shard;
pub(crate) mod tally;
#[cfg(all(test, feature = "match3"))]
mod tests;

use crate::kernel::facts::Quantity;
use crate::kernel::path;
use crate::lab::report::csv;
use crate::lab::report::wording::{Wording, source};
use crate::lab::stats::estimate::Estimate;
use crate::lab::stats::summary::{Extreme, Summary};
use crate::scene::{Control, Table};
use crate::{Result, Text, text};
use plan::{Plan, Variant, metric_index, shown};
use serde_json::{Map, Value, json};
use tally::{Row, Tally};

pub(crate) struct Sweep {
    pub plan: Plan,
    pub tally: Tally,
    /// The places of the metrics to report.
    pub metrics: Vec<usize>,
}

impl Sweep {
    /// A sweep with no game played yet, which will report the named metrics, or all.
    pub fn new(plan: Plan, names: &[String]) -> Result<Self> {
        let mut metrics = names.iter().map(|name| metric_index(plan.spec(), name)).collect::<Result<Vec<_>>>()?;
        if metrics.is_empty() {
            metrics.extend(0..plan.spec().facts().metrics.len());
        }
        Ok(Self { tally: Tally::empty(&plan), plan, metrics })
    }

    pub fn is_partial(&self) -> bool {
        self.tally.games() < self.plan.seeds.count.into()
    }

    pub fn metric(&self, index: usize) -> &Quantity {
        &self.plan.spec().facts().metrics[index]
    }

    /// Each variant with its totals; none if no game was finished.
    pub fn rows(&self) -> impl Iterator<Item = (&Variant, &Row)> {
        self.plan.variants.iter().zip(&self.tally.rows).filter(|(_, row)| row.metrics[0].moments.count > 0)
    }

    /// A metric's mean in one variant.
    pub fn mean(&self, variant: usize, metric: usize) -> Estimate {
        self.tally.rows[variant].metrics[metric].estimate(self.metric(metric).kind)
    }

    /// How far a variant's metric is above the first variant's, seed by seed.
    pub fn difference(&self, variant: usize, metric: usize) -> Estimate {
        self.tally.rows[variant].differences[metric].difference(self.metric(metric).kind)
    }

    pub fn json(&self) -> Value {
        let row = |(index, (variant, row)): (usize, (&Variant, &Row))| {
            let mut metrics = Map::new();
            for &metric in &self.metrics {
                let Quantity { name, kind, .. } = self.metric(metric);
                let mut json = row.metrics[metric].json(*kind);
                if index > 0 {
                    json["difference"] = row.differences[metric].difference_json(*kind);
                }
                metrics.insert(name.to_string(), json);
            }
            let (vary, games) = (variant.json(), self.tally.games());
            match self.plan.name(index) {
                Some(name) => json!({"variant": name, "vary": vary, "games": games, "metrics": metrics}),
                None => json!({"vary": vary, "games": games, "metrics": metrics}),
            }
        };
        json!({
            "game": self.plan.spec().facts().id,
            "seeds": self.plan.seeds.label(),
            "partial": self.is_partial(),
            "rows": self.rows().enumerate().map(row).collect::<Value>(),
        })
    }

    /// A line for each variant and metric.
    pub fn csv(&self) -> String {
        const COLUMNS: &str = "games=count sum min minSeed max maxSeed mean deviation low=interval.0 high=interval.1 \
            p5=quantiles.p5 p25=quantiles.p25 median=quantiles.median p75=quantiles.p75 p95=quantiles.p95 \
            difference=difference.mean differenceLow=difference.interval.0 differenceHigh=difference.interval.1 \
            histogramStart=histogram.start histogramWidth=histogram.width histogramCounts=histogram.counts";
        let columns = || COLUMNS.split(' ').map(|column| column.split_once('=').unwrap_or((column, column)));
        let paths = self.plan.varied.iter().map(|field| field.path.as_str());
        let header = paths.chain(["metric"]).chain(columns().map(|column| column.0)).chain(["partial"]);
        let mut records = vec![header.map(str::to_owned).collect()];
        let json = self.json();
        for (variant, row) in json["rows"].as_array().into_iter().flatten().enumerate() {
            for (name, metric) in row["metrics"].as_object().into_iter().flatten() {
                let mut cells: Vec<String> = self.plan.values(variant).map(|(_, value)| shown(value)).collect();
                cells.push(name.clone());
                cells.extend(columns().map(|column| {
                    path::get(metric, column.1).filter(|value| !value.is_null()).map(shown).unwrap_or_default()
                }));
                cells.push(self.is_partial().to_string());
                records.push(cells);
            }
        }
        csv::records(records)
    }

    /// The spec, its bots and the sample.
    pub fn heading(&self) -> Text {
        let varied: Vec<&str> =
            self.plan.variants.iter().flat_map(|variant| &variant.changes).map(|change| change.0.as_str()).collect();
        let source = source(self.plan.spec(), &varied, self.plan.seeds);
        let (games, wanted) = (self.tally.games(), self.plan.seeds.count);
        if !self.is_partial() {
            return source;
        }
        text!(
            "{source}。不完整：每个方案只跑了 {wanted} 局中的 {games} 局",
            "{source}. PARTIAL: {games} of {wanted} games each",
            source = source
        )
    }

    /// A variant by its values.
    pub fn label(&self, variant: usize) -> Text {
        let wording = Wording::for_readers(self.plan.spec());
        Text::list(
            &self.plan.values(variant).map(|(field, value)| wording.value(&field.path, value)).collect::<Vec<_>>(),
        )
    }

    /// The heading, then a table for each metric.
    pub fn tables(&self, wide: bool) -> Vec<Control> {
        let tables = self.metrics.iter().map(|metric| Control::table(self.table(*metric, wide)));
        [Control::note(self.heading())].into_iter().chain(tables).collect()
    }

    /// One metric across the variants. The terminal has room for all the columns; a page has not.
    pub fn table(&self, metric: usize, wide: bool) -> Table {
        let (compared, wording) = (self.plan.variants.len() > 1, Wording::for_readers(self.plan.spec()));
        let mut header: Vec<Text> = self.plan.varied.iter().map(|field| wording.field_and_path(&field.path)).collect();
        header.extend([text!("均值", "mean"), text!("95% 区间", "95% interval")]);
        if compared {
            header.extend([text!("与首行之差", "vs first"), text!("差的 95% 区间", "95% of that")]);
        }
        if wide {
            header.extend([
                text!("最小（种子）", "min (seed)"),
                Text::plain("p5"),
                text!("中位数", "median"),
                Text::plain("p95"),
            ]);
            header.extend([text!("最大（种子）", "max (seed)"), text!("总和", "sum"), text!("分布", "histogram")]);
        }
        let row = |(index, (_, row)): (usize, (&Variant, &Row))| {
            let mut cells: Vec<Text> =
                self.plan.values(index).map(|(field, value)| wording.value(&field.path, value)).collect();
            cells.extend(self.mean(index, metric).cells());
            if compared {
                cells.extend(if index > 0 {
                    self.difference(index, metric).change_cells()
                } else {
                    Default::default()
                });
            }
            if wide {
                cells.extend(spread(&row.metrics[metric]).into_iter().map(Text::plain));
            }
            cells
        };
        let Quantity { name, label, .. } = self.metric(metric);
        Table {
            caption: text!("{label}（{name}）", "{label} ({name})", label = label),
            header,
            rows: self.rows().enumerate().map(row).collect(),
        }
    }
}

fn spread(summary: &Summary) -> Vec<String> {
    let extreme = |Extreme { value, seed }| format!("{value} ({seed})");
    let bars = summary.histogram.bars(16).2;
    let tallest = u64::from(bars.iter().copied().max().unwrap_or(1));
    let spark = bars
        .iter()
        .map(|count| ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(u64::from(*count) * 8).div_ceil(tallest) as usize]);
    let mut cells = vec![extreme(summary.min)];
    cells.extend([5, 50, 95].map(|percent| summary.quantile(percent).to_string()));
    cells.extend([extreme(summary.max), summary.moments.sum.to_string(), spark.collect()]);
    cells
}
