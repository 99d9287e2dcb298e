//! A sweep's charts, as scenes.

use super::lines::{Line, Lines, Mark, effects};
use super::sheet::{HEIGHT, Labels, Layout, Look, MOST_SERIES, Scale, Sheet, bounds, ink};
use super::wording::Wording;
use crate::kernel::error::unknown;
use crate::lab::stats::estimate::amount;
use crate::lab::stats::summary::Summary;
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::Varied;
use crate::scene::{Ink, Node, Point, Scene};
use crate::{MetricKind, Result, Text, error, text};

const MOST_COMPARED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chart {
    Curve,
    HeatMap,
    Comparison,
    Histogram,
}

impl Chart {
    pub const ALL: [(&str, Self); 4] = [
        ("curve", Self::Curve),
        ("heatmap", Self::HeatMap),
        ("compare", Self::Comparison),
        ("histogram", Self::Histogram),
    ];

    /// The chart of this name, or else the first that suits the varied fields.
    pub fn choose(name: Option<&str>, varied: &[Varied]) -> Result<Self> {
        let suits = |(own, chart): &(&str, Self)| name.map_or(chart.check(varied).is_ok(), |name| name == *own);
        let (_, chart) = Self::ALL.into_iter().find(suits).ok_or_else(|| match name {
            Some(name) => unknown(&text!("图表", "chart"), name, &Self::ALL.map(|(name, _)| name)),
            None => error!("没有哪种图画得下这么多变量", "no chart can show that many varied fields"),
        })?;
        chart.check(varied).map(|()| chart)
    }

    /// Whether the chart can show a sweep over these fields.
    pub fn check(self, varied: &[Varied]) -> Result<()> {
        let variants: usize = varied.iter().map(|field| field.values.len()).product();
        match (self, varied) {
            (Self::Curve, [_]) | (Self::HeatMap, [_, _]) => Ok(()),
            (Self::Curve, [_, second]) if second.values.len() <= MOST_SERIES => Ok(()),
            (Self::Curve, _) => Err(error!(
                "曲线需要一个变量；可以再加一个，最多 {MOST_SERIES} 个取值",
                "a curve needs one varied field, and takes a second with at most {MOST_SERIES} values"
            )),
            (Self::HeatMap, _) => Err(error!("热力图需要恰好两个变量", "a heat map needs exactly two varied fields")),
            (Self::Comparison, _) if !(2..=MOST_COMPARED).contains(&variants) => Err(error!(
                "对比图需要 2 到 {MOST_COMPARED} 个方案",
                "a comparison needs 2 to {MOST_COMPARED} variants"
            )),
            (Self::Histogram, _) if variants > MOST_SERIES => {
                Err(error!("直方图最多画 {MOST_SERIES} 个方案", "a histogram shows at most {MOST_SERIES} variants"))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn draw(sweep: &Sweep, chart: Chart, metric: usize, look: &Look) -> Result<Scene> {
    chart.check(&sweep.plan.varied)?;
    Ok(match chart {
        _ if sweep.tally.games() == 0 => return Err(error!("一局都还没跑完", "no game was finished")),
        Chart::Curve => curve(sweep, metric).draw(look),
        Chart::HeatMap => heat_map(sweep, metric, look),
        Chart::Comparison => comparison(sweep, metric, look),
        Chart::Histogram => histogram(sweep, metric, look),
    })
}

fn title(sweep: &Sweep, metric: usize) -> Text {
    let (games, label) = (sweep.tally.games(), &sweep.metric(metric).label);
    text!(
        "{spec}：{label}（各 {games} 局）",
        "{spec}: {label} ({games} games each)",
        spec = sweep.plan.spec().title(),
        label = label
    )
}

fn names(wording: Wording<'_>, field: &Varied) -> Vec<Text> {
    field.values.iter().map(|value| wording.value(&field.path, value)).collect()
}

/// What an axis of means says that it shows.
pub(crate) fn mean_label(label: &Text) -> Text {
    text!("{label}：均值与 95% 区间", "{label}: mean and 95% interval", label = label)
}

/// The first field goes across, and each value of a second has a line.
fn curve(sweep: &Sweep, metric: usize) -> Lines {
    let (wording, first) = (Wording::for_readers(sweep.plan.spec()), &sweep.plan.varied[0]);
    let series = match sweep.plan.varied.get(1) {
        Some(second) if second.numbers().is_none() && second.values.iter().all(|value| value.is_string()) => {
            names(wording, second)
        }
        Some(second) => second.values.iter().map(|value| wording.setting(&second.path, value)).collect(),
        None => vec![Text::default()],
    };
    let (numbers, count) = (first.numbers(), series.len());
    let line = |(index, name): (usize, Text)| {
        let x = |place: usize| numbers.as_ref().map_or(place as f64, |numbers| numbers[place]);
        let mark = |place| Mark::of(x(place), sweep.mean(place * count + index, metric));
        Line { name, marks: (0..first.values.len()).map(mark).collect() }
    };
    Lines {
        labels: Labels {
            title: title(sweep, metric),
            x: wording.field(&first.path),
            y: mean_label(&sweep.metric(metric).label),
        },
        categories: if numbers.is_some() { Vec::new() } else { names(wording, first) },
        is_share: sweep.metric(metric).kind == MetricKind::Rate,
        lines: series.into_iter().enumerate().map(line).collect(),
        ..Lines::default()
    }
}

fn heat_map(sweep: &Sweep, metric: usize, look: &Look) -> Scene {
    let (wording, down, across) =
        (Wording::for_readers(sweep.plan.spec()), &sweep.plan.varied[0], &sweep.plan.varied[1]);
    let means: Vec<f64> = sweep.tally.rows.iter().map(|row| row.metrics[metric].moments.mean()).collect();
    let (low, high) = bounds(means.iter().copied());
    let shown = |mean: f64| amount(mean, sweep.metric(metric).kind == MetricKind::Rate);
    let y = text!(
        "↑ {field}；浅 {low}，深 {high}",
        "↑ {field}; faint {low}, strong {high}",
        field = wording.field(&down.path),
        low = shown(low),
        high = shown(high)
    );
    let labels = Labels { title: title(sweep, metric), x: wording.field(&across.path), y };
    let [x, y] = [across, down].map(|field| Scale::Names(names(wording, field)));
    let Sheet { mut scene, plot } = Layout { labels, x, y, legend: Vec::new(), height: 320.0 }.draw(look);
    for (index, mean) in means.iter().enumerate() {
        let (x, y) = ((index % across.values.len()) as f64, (index / across.values.len()) as f64);
        let (cell, centre) = (plot.cell((x - 0.48, y - 0.48), (x + 0.48, y + 0.48)), plot.point(x, y));
        let strength = if high > low { (mean - low) / (high - low) } else { 0.5 };
        scene.add(cell.node(2.0).fill(Ink::Blue).alpha(0.06 + 0.74 * strength as f32));
        if cell.width > 34.0 && cell.height > 14.0 {
            scene.add(Node::label(centre.x, centre.y, 11.0, shown(*mean)).fit(cell.width - 4.0));
        }
    }
    scene
}

fn comparison(sweep: &Sweep, metric: usize, look: &Look) -> Scene {
    let wording = Wording::for_readers(sweep.plan.spec());
    let others =
        (1..sweep.plan.variants.len()).map(|variant| (sweep.label(variant), sweep.difference(variant, metric)));
    let labels = Labels {
        title: title(sweep, metric),
        x: text!(
            "与“{first}”的配对差及 95% 区间",
            "Paired difference from {first}, with 95% interval",
            first = sweep.label(0)
        ),
        y: Text::list(&sweep.plan.varied.iter().map(|field| wording.field(&field.path)).collect::<Vec<_>>()),
    };
    effects(labels, &others.collect::<Vec<_>>(), look)
}

pub(crate) fn histogram(sweep: &Sweep, metric: usize, look: &Look) -> Scene {
    let summaries: Vec<&Summary> = sweep.tally.rows.iter().map(|row| &row.metrics[metric]).collect();
    let least = summaries.iter().map(|summary| summary.min.value).min().unwrap_or(0);
    let most = summaries.iter().map(|summary| summary.max.value).max().unwrap_or(0);
    let shared_bars = |summary: &&Summary| {
        let mut histogram = summary.histogram.clone();
        histogram.cover(least, most);
        histogram.bars(44)
    };
    let series: Vec<_> = summaries.iter().map(shared_bars).collect();
    let (start, width, bars) = (series[0].0, series[0].1, series[0].2.len());
    let edge = |bar: usize| (start + width * bar as i64) as f64 - 0.5;
    let share = |count: u32| f64::from(count) / sweep.tally.games() as f64;
    let tallest = series.iter().flat_map(|bars| &bars.2).copied().max().map_or(1.0, share);
    let layout = Layout {
        labels: Labels {
            title: title(sweep, metric),
            x: sweep.metric(metric).label.clone(),
            y: text!("对局占比", "Share of games"),
        },
        x: Scale::Amounts { low: edge(0), high: edge(bars), finest: 1.0 },
        y: Scale::Shares { low: 0.0, high: tallest * 1.05 },
        legend: (0..series.len()).filter(|_| series.len() > 1).map(|variant| sweep.label(variant)).collect(),
        height: HEIGHT,
    };
    let Sheet { mut scene, plot } = layout.draw(look);
    for (index, (_, _, counts)) in series.iter().enumerate().rev() {
        let top = |(bar, count): (usize, &u32)| [bar, bar + 1].map(|side| plot.point(edge(side), share(*count)));
        let steps = counts.iter().enumerate().flat_map(top);
        let outline: Vec<Point> =
            [plot.point(edge(0), 0.0)].into_iter().chain(steps).chain([plot.point(edge(bars), 0.0)]).collect();
        scene.add(Node::polygon(outline.clone()).fill(ink(index)).alpha(0.25));
        scene.add(Node::line(outline).stroke(ink(index), 1.4));
    }
    scene
}
