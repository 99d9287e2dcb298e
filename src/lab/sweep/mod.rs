//! A sweep's results, as JSON, as CSV and as tables to read.

pub(crate) mod plan;
pub(crate) mod shard;
pub(crate) mod tally;
#[cfg(all(test, feature = "match3"))]
mod tests;

use crate::kernel::facts::Quantity;
use crate::kernel::json::object;
use crate::kernel::path;
use crate::lab::report::csv;
use crate::lab::stats::summary::{Extreme, Summary};
use crate::scene::chart::readable;
use crate::scene::{Action, Control, Table};
use crate::{Result, Text, text};
use plan::{Plan, Variant, metric_index, shown};
use serde_json::{Map, Value};
use tally::{Row, Tally};

pub(crate) struct Sweep {
    pub plan: Plan,
    pub tally: Tally,
    /// The places of the metrics to report.
    pub metrics: Vec<usize>,
}

/// An interval for reading.
pub(crate) fn span(interval: Option<[f64; 2]>) -> Text {
    Text::plain(
        interval.map_or_else(|| "–".to_owned(), |[low, high]| format!("[{}, {}]", readable(low), readable(high))),
    )
}

/// A difference for reading, with its sign.
pub(crate) fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, readable(value))
}

/// A button that puts changed values on the page's board, and plays the policy's game there.
pub(crate) fn load_button(label: Text, changes: &Value) -> Control {
    Control::button(label, Action::command("load", changes))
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

    pub fn json(&self) -> Value {
        let row = |(index, (variant, row)): (usize, (&Variant, &Row))| {
            let mut metrics = Map::new();
            for &metric in &self.metrics {
                let mut json = row.metrics[metric].json();
                if index > 0 {
                    json["difference"] = row.differences[metric].json();
                }
                metrics.insert(self.metric(metric).name.to_string(), json);
            }
            object([("vary", variant.json()), ("games", self.tally.games().into()), ("metrics", metrics.into())])
        };
        object([
            ("game", self.plan.spec().facts().id.clone().into()),
            ("seeds", self.plan.seeds.label().into()),
            ("partial", self.is_partial().into()),
            ("rows", self.rows().enumerate().map(row).collect()),
        ])
    }

    /// A line for each variant and metric.
    pub fn csv(&self) -> String {
        const COLUMNS: &str = "games=count sum min minSeed max maxSeed mean deviation low=interval.0 high=interval.1 \
            p5=quantiles.p5 p25=quantiles.p25 median=quantiles.median p75=quantiles.p75 p95=quantiles.p95 \
            difference=difference.mean differenceLow=difference.interval.0 differenceHigh=difference.interval.1 \
            histogramStart=histogram.start histogramWidth=histogram.width histogramCounts=histogram.counts";
        let columns = || COLUMNS.split(' ').map(|column| column.split_once('=').unwrap_or((column, column)));
        let paths = self.plan.varied.iter().map(|field| field.path.as_str());
        let mut text = csv::line(
            paths
                .chain(["metric"])
                .chain(columns().map(|column| column.0))
                .chain(["partial"])
                .map(str::to_owned)
                .collect(),
        );
        let json = self.json();
        for (variant, row) in self.plan.variants.iter().zip(json["rows"].as_array().into_iter().flatten()) {
            for (name, metric) in row["metrics"].as_object().into_iter().flatten() {
                let mut cells: Vec<String> = variant.changes.iter().map(|change| shown(&change.1)).collect();
                cells.push(name.clone());
                cells.extend(columns().map(|column| {
                    path::get(metric, column.1).filter(|value| !value.is_null()).map(shown).unwrap_or_default()
                }));
                cells.push(self.is_partial().to_string());
                text += &csv::line(cells);
            }
        }
        text
    }

    pub fn heading(&self) -> Text {
        let (id, seeds, games, wanted) =
            (&self.plan.spec().facts().id, self.plan.seeds.label(), self.tally.games(), self.plan.seeds.count);
        if self.is_partial() {
            return text!(
                "{id}，种子 {seeds}：不完整，只跑了 {wanted} 局中的 {games} 局",
                "{id}, seeds {seeds}: PARTIAL, {games} of {wanted} games each"
            );
        }
        text!("{id}，种子 {seeds}：每个方案 {games} 局", "{id}, seeds {seeds}: {games} games each")
    }

    /// One metric across the variants. The terminal has room for all the columns; a page has not.
    pub fn table(&self, metric: usize, wide: bool) -> Table {
        let compared = self.plan.variants.len() > 1;
        let mut header: Vec<Text> = self.plan.varied.iter().map(|field| Text::plain(&field.path)).collect();
        header.extend([text!("均值", "mean"), text!("95% 区间", "95% interval")]);
        header.extend(
            [text!("与首行之差", "vs first"), text!("差的 95% 区间", "95% of that")].into_iter().filter(|_| compared),
        );
        let more = [
            text!("最小（种子）", "min (seed)"),
            Text::plain("p5"),
            text!("中位数", "median"),
            Text::plain("p95"),
            text!("最大（种子）", "max (seed)"),
        ];
        header.extend(more.into_iter().chain([text!("总和", "sum"), text!("分布", "histogram")]).filter(|_| wide));
        let row = |(index, (variant, row)): (usize, (&Variant, &Row))| {
            let (summary, difference) = (&row.metrics[metric], &row.differences[metric]);
            let mut cells: Vec<Text> = variant.changes.iter().map(|change| Text::plain(shown(&change.1))).collect();
            cells.extend([Text::plain(readable(summary.moments.mean())), span(summary.interval())]);
            if compared {
                cells.extend(if index > 0 {
                    [Text::plain(signed(difference.mean())), span(difference.interval())]
                } else {
                    Default::default()
                });
            }
            if wide {
                cells.extend(spread(summary).into_iter().map(Text::plain));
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
