//! A rhythm as a sentence, three charts, tables and JSON.

use super::signal::CYCLE;
use super::{Contrast, Rhythm, Spread, Verdict};
use crate::lab::report::lines::{Line, Lines, Mark};
use crate::lab::report::sheet::{Labels, Look};
use crate::lab::report::wording::source;
use crate::lab::stats::estimate::rounded;
use crate::lab::stats::to_places;
use crate::scene::chart::{decimal, readable};
use crate::scene::{Control, Table};
use crate::{Findings, Text, text};
use serde_json::{Value, json};

/// JSON has the spectrum at every so many frequencies.
const SPECTRUM_STRIDE: usize = 7;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chart {
    Spectrum,
    Autocorrelation,
    Steps,
}

impl Chart {
    pub fn options() -> [(&'static str, Text, Self); 3] {
        [
            ("spectrum", text!("频谱", "Spectrum"), Self::Spectrum),
            ("autocorrelation", text!("自相关", "Autocorrelation"), Self::Autocorrelation),
            ("steps", text!("每一步的分布", "Spread at each step"), Self::Steps),
        ]
    }
}

impl Contrast {
    fn json(&self) -> Value {
        json!({"played": self.played.json(), "shuffled": self.shuffled.json(), "excess": self.excess.json()})
    }

    fn row(&self, label: Text) -> Vec<Text> {
        [vec![label, self.played.phrase(), self.shuffled.phrase()], self.excess.change_cells().to_vec()].concat()
    }
}

/// The games as played and shuffled, at `step`, twice that, and so on.
fn both_lines(contrasts: &[Contrast], step: f64) -> Vec<Line> {
    let line = |name, pick: fn(&Contrast) -> _| {
        let mark = |(index, contrast)| Mark::of(step * (index + 1) as f64, pick(contrast));
        Line { name, marks: contrasts.iter().enumerate().map(mark).collect() }
    };
    vec![line(text!("实际顺序", "As played"), |own| own.played), line(text!("打乱后", "Shuffled"), |own| own.shuffled)]
}

impl Rhythm {
    fn label(&self) -> &Text {
        &self.spec.facts().series[self.series].label
    }

    fn period(&self) -> Option<f64> {
        self.beat.map(|frequency| CYCLE as f64 / frequency as f64)
    }

    fn sentence(&self) -> Text {
        let next = &self.autocorrelation[0];
        let (played, shuffled) = (decimal(next.played.mean, 2), decimal(next.shuffled.mean, 2));
        let found = match (self.verdict, self.beat.zip(self.period())) {
            (_, Some((frequency, period))) => {
                let peak = &self.spectrum[frequency - 1];
                let (period, times) = (decimal(period, 1), decimal(peak.played.mean / peak.shuffled.mean, 1));
                text!(
                    "每 {period} 步起伏一次：该处的功率是打乱顺序后的 {times} 倍",
                    "rises and falls every {period} steps, with {times} times the power that the same steps have shuffled"
                )
            }
            (Verdict::Streaky, _) => text!(
                "没有周期，但高低会连续出现：相邻两步的相关是 {played}，打乱后是 {shuffled}",
                "has no period, but comes in runs: neighbouring steps correlate by {played}, against {shuffled} shuffled"
            ),
            (Verdict::Alternating, _) => text!(
                "没有周期，但高的一步之后常是低的：相邻两步的相关是 {played}，打乱后是 {shuffled}",
                "has no period, but a high step tends to be followed by a low one: neighbouring steps correlate by {played}, against {shuffled} shuffled"
            ),
            (Verdict::Steady, _) => {
                text!(
                    "在多数对局里不变或匀速变化，谈不上节奏",
                    "is constant or changes evenly in most games, so it has no rhythm"
                )
            }
            (Verdict::TooFewGames, _) => text!("的局数太少，看不出有没有节奏", "has too few games to show a rhythm"),
            _ => text!(
                "没有节奏：既没有周期，相邻两步的关系也和打乱后分不出差别",
                "shows no rhythm: it has no period, and neighbouring steps are no more related than shuffled ones"
            ),
        };
        text!("“{label}”{found}。", "{label} {found}.", label = self.label(), found = found)
    }

    fn chart(&self, chart: Chart, name: &Text) -> Lines {
        let title = text!(
            "{spec}：{label}，{name}",
            "{spec}: {label}. {name}",
            spec = self.spec.title(),
            label = self.label(),
            name = name
        );
        let labels = |x, y| Labels { title, x, y };
        match chart {
            Chart::Spectrum => Lines {
                labels: labels(
                    text!("频率（每步的周期数）", "Frequency, in cycles a step"),
                    text!("功率与 95% 区间", "Power and 95% interval"),
                ),
                lines: both_lines(&self.spectrum, 1.0 / CYCLE as f64),
                upright: self.period().map(f64::recip),
                ..Lines::default()
            },
            Chart::Autocorrelation => Lines {
                labels: labels(
                    text!("相隔的步数", "Steps apart"),
                    text!("相关与 95% 区间", "Correlation and 95% interval"),
                ),
                lines: both_lines(&self.autocorrelation, 1.0),
                level: Some(0.0),
                ..Lines::default()
            },
            Chart::Steps => {
                let mark = |(step, Spread { mean, quantiles: [low, _, high] }): (usize, &Spread)| Mark {
                    x: (step + 1) as f64,
                    y: mean.mean,
                    band: Some([*low as f64, *high as f64]),
                };
                Lines {
                    labels: labels(
                        text!("第几步", "Step"),
                        text!("均值；色带含 80% 的对局", "Mean; the band holds 80% of games"),
                    ),
                    is_share: self.steps[0].mean.is_share,
                    lines: vec![Line {
                        name: Text::default(),
                        marks: self.steps.iter().enumerate().map(mark).collect(),
                    }],
                    ..Lines::default()
                }
            }
        }
    }

    fn summary(&self) -> Table {
        let dry = self.dry;
        let mut rows = vec![self.streak.row(text!("最长的连续冷场（≤ {dry}）", "Longest dry streak ({dry} or less)"))];
        rows.extend(
            (self.autocorrelation[0].played.games > 0)
                .then(|| self.autocorrelation[0].row(text!("相邻两步的相关", "Correlation of neighbouring steps"))),
        );
        rows.extend(self.beat.zip(self.period().map(readable)).map(|(frequency, period)| {
            self.spectrum[frequency - 1].row(text!("周期 {period} 处的功率", "Power at a period of {period}"))
        }));
        let header = vec![
            text!("指标", "Measure"),
            text!("实际顺序", "As played"),
            text!("打乱后", "Shuffled"),
            text!("差", "Difference"),
            text!("差的 95% 区间", "95% of that"),
        ];
        let caption = text!("冷场占 {share} 的步数", "Dry steps are {share} of all", share = self.dry_share.phrase());
        Table { caption, header, rows }
    }

    fn by_step(&self) -> Table {
        let row = |(step, Spread { mean, quantiles }): (usize, &Spread)| {
            [mean.row(Text::plain(step + 1)), quantiles.map(Text::plain).to_vec()].concat()
        };
        let mut header =
            vec![text!("步", "Step"), text!("均值", "Mean"), text!("95% 区间", "95% interval"), text!("局数", "Games")];
        header.extend([Text::plain("p10"), text!("中位数", "Median"), Text::plain("p90")]);
        Table { caption: self.label().clone(), header, rows: self.steps.iter().enumerate().map(row).collect() }
    }

    fn json(&self) -> Value {
        let step = |Spread { mean, quantiles: [p10, median, p90] }: &Spread| {
            let mut json = mean.json();
            (json["p10"], json["median"], json["p90"]) = (json!(p10), json!(median), json!(p90));
            json
        };
        let power = |frequency: usize| {
            let mut json = self.spectrum[frequency - 1].json();
            json["frequency"] = rounded(frequency as f64 / CYCLE as f64);
            json
        };
        json!({
            "series": self.spec.facts().series[self.series].name,
            "seeds": self.seeds.label(),
            "verdict": self.verdict,
            "period": self.period().map(|period| to_places(period, 1)),
            "peak": self.beat.map(power),
            "dry": self.dry,
            "dryShare": self.dry_share.json(),
            "longestDryStreak": self.streak.json(),
            "steps": self.steps.iter().map(step).collect::<Value>(),
            "autocorrelation": self.autocorrelation.iter().map(Contrast::json).collect::<Value>(),
            "spectrum": (SPECTRUM_STRIDE..=self.spectrum.len()).step_by(SPECTRUM_STRIDE).map(power).collect::<Value>(),
        })
    }

    pub(super) fn findings(&self, first: Chart, look: &Look) -> Findings {
        let mut charts = Chart::options();
        charts.sort_by_key(|(.., chart)| *chart != first);
        let has_data = |chart: Chart| chart == Chart::Steps || self.autocorrelation[0].played.games > 0;
        let mut controls = vec![Control::paragraph(self.sentence()), Control::table(self.summary())];
        let drawn = charts.iter().filter(|(.., chart)| has_data(*chart));
        controls.extend(drawn.map(|(_, name, chart)| Control::figure(self.chart(*chart, name).draw(look))));
        controls.extend([
            Control::details(text!("每一步", "Step by step"), vec![Control::table(self.by_step())]),
            Control::note(source(&self.spec, &[], self.seeds)),
        ]);
        Findings::new(self.json(), controls)
    }
}
