//! A sweep's charts, as scenes.

use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::{Varied, shown};
use crate::scene::chart::{Axis, Plot, readable};
use crate::scene::{Align, Area, Ink, Node, Point, Scene, text_width};
use crate::{Lang, Result, Text, error, text};

const WIDTH: f32 = 420.0;
const HEIGHT: f32 = 240.0;
/// Series that one chart can tell apart.
const MOST_SERIES: usize = 6;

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

    /// Whether the chart can show a sweep over these fields.
    pub fn check(self, varied: &[Varied]) -> Result<()> {
        let variants: usize = varied.iter().map(|field| field.values.len()).product();
        match self {
            Self::Curve if varied.len() != 1 => {
                Err(error!("曲线需要恰好一个变量", "a curve needs exactly one varied field"))
            }
            Self::HeatMap if varied.len() != 2 => {
                Err(error!("热力图需要恰好两个变量", "a heat map needs exactly two varied fields"))
            }
            Self::Comparison if !(2..=12).contains(&variants) => {
                Err(error!("对比图需要 2 到 12 个方案", "a comparison needs 2 to 12 variants"))
            }
            Self::Histogram if variants > MOST_SERIES => {
                Err(error!("直方图最多画 {MOST_SERIES} 个方案", "a histogram shows at most {MOST_SERIES} variants"))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn draw(sweep: &Sweep, chart: Chart, metric: usize) -> Result<Scene> {
    chart.check(&sweep.plan.varied)?;
    Ok(match chart {
        _ if sweep.tally.games() == 0 => return Err(error!("一局都还没跑完", "no game was finished")),
        Chart::Curve => curve(sweep, metric),
        Chart::HeatMap => heat_map(sweep, metric),
        Chart::Comparison => comparison(sweep, metric),
        Chart::Histogram => histogram(sweep, metric, HEIGHT),
    })
}

fn bounds(values: &mut dyn Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

/// An axis with a little room beyond the values.
fn roomy_axis(values: &mut dyn Iterator<Item = f64>, finest: f64, title: Text) -> Axis {
    let (low, high) = bounds(values);
    Axis::numeric(low - (high - low) * 0.06, high + (high - low) * 0.06, finest, title)
}

fn named_axis(field: &Varied) -> Axis {
    Axis::named(&field.values.iter().map(shown).collect::<Vec<_>>(), Text::plain(&field.path))
}

fn with_axes(plot: &Plot, height: f32) -> Scene {
    let mut scene = Scene::new(
        WIDTH,
        height,
        text!("图：{y}；横轴是{x}", "Chart: {y}, against {x}", x = plot.x.title, y = plot.y.title),
    );
    plot.draw_axes(&mut scene);
    scene
}

fn frame(height: f32) -> Area {
    Area::new(0.0, 0.0, WIDTH, height)
}

/// Each point is an x, a mean and the two ends of its interval.
pub(crate) fn band_chart(points: &[[f64; 4]], x: Axis, title: Text, target: Option<f64>) -> Scene {
    let y = roomy_axis(&mut points.iter().flat_map(|point| [point[2], point[3]]).chain(target), 0.0, title);
    let plot = Plot::new(frame(HEIGHT), x, y);
    let mut scene = with_axes(&plot, HEIGHT);
    let along = |column: usize| points.iter().map(|point| plot.point(point[0], point[column])).collect::<Vec<Point>>();
    scene.add(
        Node::polygon(along(2).into_iter().chain(along(3).into_iter().rev()).collect()).fill(Ink::Blue).alpha(0.22),
    );
    if let Some(level) = target {
        scene.add(
            Node::line(vec![plot.point(plot.x.low, level), plot.point(plot.x.high, level)])
                .stroke(Ink::Accent, 1.2)
                .dashed(),
        );
    }
    scene.add(Node::line(along(1)).stroke(Ink::Blue, 2.0));
    for point in along(1).iter().filter(|_| points.len() <= 60) {
        scene.add(Node::circle(point.x, point.y, 3.0).fill(Ink::Blue));
    }
    scene
}

fn curve(sweep: &Sweep, metric: usize) -> Scene {
    let field = &sweep.plan.varied[0];
    let numbers: Vec<f64> = field.values.iter().filter_map(serde_json::Value::as_f64).collect();
    let is_scale = numbers.len() == field.values.len() && numbers.is_sorted();
    let point = |(index, row): (usize, &crate::lab::sweep::tally::Row)| {
        let (summary, mean) = (&row.metrics[metric], row.metrics[metric].moments.mean());
        let [low, high] = summary.interval().unwrap_or([mean; 2]);
        [if is_scale { numbers[index] } else { index as f64 }, mean, low, high]
    };
    let points: Vec<_> = sweep.tally.rows.iter().enumerate().map(point).collect();
    let finest = if field.values.iter().all(serde_json::Value::is_i64) { 1.0 } else { 0.0 };
    let x = if is_scale {
        roomy_axis(&mut numbers.iter().copied(), finest, Text::plain(&field.path))
    } else {
        named_axis(field)
    };
    band_chart(
        &points,
        x,
        text!("{label}：均值与 95% 区间", "{label}: mean and 95% interval", label = sweep.metric(metric).label),
        None,
    )
}

fn heat_map(sweep: &Sweep, metric: usize) -> Scene {
    let (down, across) = (&sweep.plan.varied[0], &sweep.plan.varied[1]);
    let means: Vec<f64> = sweep.tally.rows.iter().map(|row| row.metrics[metric].moments.mean()).collect();
    let (low, high) = bounds(&mut means.iter().copied());
    let (path, least, most) = (&down.path, readable(low), readable(high));
    let title = text!(
        "↑ {path}；{label}：浅 {least}，深 {most}",
        "↑ {path}; {label}: faint {least}, strong {most}",
        label = sweep.metric(metric).label
    );
    let plot = Plot::new(frame(300.0), named_axis(across), Axis { title, ..named_axis(down) });
    let mut scene = with_axes(&plot, 300.0);
    scene.add(plot.area.node(0.0).fill(Ink::Paper));
    for (index, mean) in means.iter().enumerate() {
        let (x, y) = ((index % across.values.len()) as f64, (index / across.values.len()) as f64);
        let (cell, centre) = (plot.cell((x - 0.48, y - 0.48), (x + 0.48, y + 0.48)), plot.point(x, y));
        let strength = if high > low { (mean - low) / (high - low) } else { 0.5 };
        scene.add(cell.node(2.0).fill(Ink::Blue).alpha(0.06 + 0.74 * strength as f32));
        if cell.width > 34.0 && cell.height > 14.0 {
            scene.add(Node::label(centre.x, centre.y, 11.0, Text::plain(readable(*mean))).fit(cell.width - 4.0));
        }
    }
    scene
}

fn comparison(sweep: &Sweep, metric: usize) -> Scene {
    let others: Vec<_> =
        sweep.rows().skip(1).map(|(variant, row)| (variant.label(), &row.differences[metric])).collect();
    let ends =
        |difference: &crate::lab::stats::summary::Moments| difference.interval().unwrap_or([difference.mean(); 2]);
    let (first, label) = (sweep.plan.variants[0].label(), &sweep.metric(metric).label);
    let x = roomy_axis(
        &mut others.iter().flat_map(|other| ends(other.1)).chain([0.0]),
        0.0,
        text!("配对差与 95% 区间", "paired difference and 95% interval"),
    );
    let names: Vec<String> = others.iter().rev().map(|other| other.0.clone()).collect();
    let height = 76.0 + 24.0 * others.len() as f32;
    let plot = Plot::new(
        frame(height),
        x,
        Axis::named(&names, text!("{label}，相对于 {first}", "{label}, compared with {first}", label = label)),
    );
    let mut scene = with_axes(&plot, height);
    scene.add(
        Node::line(vec![plot.point(0.0, plot.y.low), plot.point(0.0, plot.y.high)]).stroke(Ink::Text, 1.0).dashed(),
    );
    for (slot, (_, difference)) in others.iter().rev().enumerate() {
        let centre = plot.point(difference.mean(), slot as f64);
        scene.add(Node::line(ends(difference).map(|end| plot.point(end, slot as f64)).to_vec()).stroke(Ink::Blue, 3.0));
        // A hollow dot is a difference that the data cannot tell from none.
        scene.add(
            Node::circle(centre.x, centre.y, 4.0)
                .fill(if difference.is_clear() { Ink::Blue } else { Ink::Paper })
                .stroke(Ink::Blue, 1.5),
        );
    }
    scene
}

pub(crate) fn histogram(sweep: &Sweep, metric: usize, height: f32) -> Scene {
    let summaries: Vec<_> = sweep.tally.rows.iter().map(|row| &row.metrics[metric]).collect();
    let (least, most) = summaries.iter().fold((i64::MAX, i64::MIN), |(least, most), summary| {
        (least.min(summary.min.value), most.max(summary.max.value))
    });
    let shared_bars = |summary: &&crate::lab::stats::summary::Summary| {
        let mut histogram = summary.histogram.clone();
        histogram.cover(least, most);
        histogram.bars(44)
    };
    let series: Vec<_> = summaries.iter().map(shared_bars).collect();
    let (start, width, bars) = (series[0].0, series[0].1, series[0].2.len());
    let (edge, share) = (
        |bar: usize| (start + width * bar as i64) as f64 - 0.5,
        |count: u32| 100.0 * f64::from(count) / sweep.tally.games() as f64,
    );
    let tallest = series.iter().flat_map(|bars| &bars.2).copied().max().map_or(1.0, share);
    let y = Axis::numeric(
        0.0,
        tallest * 1.05,
        if height < HEIGHT { tallest / 3.0 } else { 0.0 },
        text!("对局占比（%）", "% of games"),
    );
    let plot = Plot::new(frame(height), Axis::numeric(edge(0), edge(bars), 1.0, sweep.metric(metric).label.clone()), y);
    let mut scene = with_axes(&plot, height);
    let mut legend_end = WIDTH - 14.0;
    for (index, (_, _, counts)) in series.iter().enumerate().rev() {
        let ink = [Ink::Blue, Ink::Orange, Ink::Green, Ink::Purple, Ink::Red, Ink::Teal][index];
        let steps = counts
            .iter()
            .enumerate()
            .flat_map(|(bar, count)| [bar, bar + 1].map(|side| plot.point(edge(side), share(*count))));
        let outline: Vec<Point> =
            [plot.point(edge(0), 0.0)].into_iter().chain(steps).chain([plot.point(edge(bars), 0.0)]).collect();
        scene.add(Node::polygon(outline.clone()).fill(ink).alpha(0.25));
        scene.add(Node::line(outline).stroke(ink, 1.4));
        if series.len() > 1 {
            let name = Text::plain(sweep.plan.variants[index].label());
            let room = text_width(name.get(Lang::En), 11.0).min(280.0 / series.len() as f32 - 22.0);
            scene.add(Node::label(legend_end, 11.0, 11.0, name).align(Align::Right).fit(room));
            scene.add(Node::rect(legend_end - room - 12.0, 6.5, 9.0, 9.0, 2.0).fill(ink));
            legend_end -= room + 22.0;
        }
    }
    scene
}
