//! A flip, or a boundary, as a sentence, a chart, a table and JSON.

use super::scan::{Crossing, Finding, Verdict};
use super::{Phase, Row};
use crate::lab::knob::Knob;
use crate::lab::report::charts::mean_label;
use crate::lab::report::lines::{Line, Lines, Mark};
use crate::lab::report::sheet::{Labels, Look, MOST_SERIES};
use crate::lab::report::wording::{Wording, source};
use crate::lab::stats::estimate::{Estimate, amount, rounded};
use crate::scene::chart::readable;
use crate::scene::{Control, Table};
use crate::{Findings, MetricKind, Text, text};
use serde_json::{Value, json};

impl Verdict {
    fn text(self) -> Text {
        match self {
            Self::Flip => text!("翻转", "flips"),
            Self::Gradual => text!("缓慢变化", "changes gradually"),
            Self::Flat => text!("没有明显变化", "no clear change"),
            Self::Above => text!("始终偏高", "stays high"),
            Self::Below => text!("始终偏低", "stays low"),
            Self::TooFewGames => text!("局数太少", "too few games"),
        }
    }
}

impl Finding {
    fn flip(&self) -> Option<&Crossing> {
        self.crossing.as_ref().filter(|_| self.verdict == Verdict::Flip)
    }
}

impl Phase {
    fn wording(&self) -> Wording<'_> {
        Wording::for_readers(&self.spec)
    }

    fn label(&self) -> &Text {
        &self.spec.facts().metrics[self.metric].label
    }

    fn is_share(&self) -> bool {
        self.spec.facts().metrics[self.metric].kind == MetricKind::Rate
    }

    fn value(&self, knob: &Knob, index: i64) -> Text {
        self.wording().value(&knob.path, &knob.value(index))
    }

    fn middle(&self) -> Option<f64> {
        self.levels.map(|[low, high]| (low + high) / 2.0)
    }

    /// A number with its interval and width, or two neighbouring values if the whole change lies between them.
    fn place(&self, Crossing { at, between, width, .. }: &Crossing) -> Text {
        let ([low, high], at) = (between.map(|index| self.value(&self.knob, index)), readable(*at));
        let gap = self.knob.position(between[1]) - self.knob.position(between[0]);
        let is_one_step = between[1] - between[0] == 1 && width.is_some_and(|width| width <= gap.abs());
        if is_one_step || !self.knob.is_scale() {
            return text!("在 {low} 与 {high} 之间", "between {low} and {high}", low = low, high = high);
        }
        let width =
            width.map(readable).map(|width| text!("，宽 {width}", ", over a width of {width}")).unwrap_or_default();
        text!(
            "在 {at} [{low}, {high}] 处{width}",
            "at {at} [{low}, {high}]{width}",
            low = low,
            high = high,
            width = width
        )
    }

    fn sentence_along_one(&self, Finding { verdict, crossing, .. }: &Finding) -> Text {
        let (Some(crossing), Some([low, high])) = (crossing, self.levels) else {
            return match verdict {
                Verdict::TooFewGames => text!("局数太少，看不出有没有翻转", "has too few games to show a flip"),
                _ => text!("没有翻转：看不出明显的变化", "does not flip: these games show no clear change"),
            };
        };
        let [from, to] =
            if crossing.rises { [low, high] } else { [high, low] }.map(|level| amount(level, self.is_share()));
        let again = match crossing.later {
            0 => Text::default(),
            later => text!("，之后又越过中线 {later} 次", ", and crosses half-way again further on ({later}×)"),
        };
        match verdict {
            Verdict::Flip => text!(
                "从 {from} 翻转到 {to}，{place}{again}",
                "flips from {from} to {to} {place}{again}",
                from = from,
                to = to,
                place = self.place(crossing),
                again = again
            ),
            _ => text!(
                "没有翻转：它从 {from} 缓慢变到 {to}{again}",
                "does not flip: it moves gradually from {from} to {to}{again}",
                from = from,
                to = to,
                again = again
            ),
        }
    }

    fn sentence_along_two(&self, second: &Knob) -> Text {
        let flip = |row: &Row| {
            let under = self.wording().setting(&second.path, &second.value(row.index));
            let place = self.place(row.finding.flip()?);
            Some(text!("{under} 时{place}", "{place} with {under}", under = under, place = place))
        };
        match &self.rows.iter().filter_map(flip).collect::<Vec<_>>()[..] {
            [] if self.rows[0].finding.verdict == Verdict::TooFewGames => {
                self.sentence_along_one(&self.rows[0].finding)
            }
            [] => text!(
                "在“{second}”的任何取值下都没有翻转",
                "does not flip at any value of {second}",
                second = self.wording().field(&second.path)
            ),
            [only] => text!("只有一处翻转：{only}", "flips only {only}", only = only),
            [first, .., last] => {
                text!("翻转的位置：{first}；{last}", "flips {first}, and {last}", first = first, last = last)
            }
        }
    }

    fn sentence(&self) -> Text {
        let found = match &self.second {
            Some(second) => self.sentence_along_two(second),
            None => self.sentence_along_one(&self.rows[0].finding),
        };
        text!(
            "“{field}”从 {first} 变到 {last} 时，“{label}”{found}。",
            "As {field} goes from {first} to {last}, {label} {found}.",
            field = self.wording().field(&self.knob.path),
            first = self.value(&self.knob, 0),
            last = self.value(&self.knob, self.knob.last()),
            label = self.label(),
            found = found
        )
    }

    fn categories(&self, knob: &Knob) -> Vec<Text> {
        if knob.is_scale() { Vec::new() } else { (0..=knob.last()).map(|index| self.value(knob, index)).collect() }
    }

    fn title(&self) -> Text {
        text!(
            "{spec}：“{label}”在哪里翻转",
            "{spec}: where {label} flips",
            spec = self.spec.title(),
            label = self.label()
        )
    }

    /// The metric along the field, for each of some rows.
    fn curves(&self, rows: &[Row]) -> Lines {
        let line = |Row { index, finding }: &Row| {
            let framed = finding.points.iter().filter(|point| finding.frame.contains(&point.0));
            let name = self.second.as_ref().map(|second| self.wording().setting(&second.path, &second.value(*index)));
            Line {
                name: name.unwrap_or_default(),
                marks: framed.map(|(index, estimate)| Mark::of(self.knob.position(*index), *estimate)).collect(),
            }
        };
        Lines {
            labels: Labels {
                title: self.title(),
                x: self.wording().field(&self.knob.path),
                y: mean_label(self.label()),
            },
            categories: self.categories(&self.knob),
            is_share: self.is_share(),
            lines: rows.iter().map(line).collect(),
            level: self.middle(),
            upright: rows[0].finding.flip().filter(|_| rows.len() == 1).map(|flip| flip.at),
        }
    }

    fn chart(&self) -> Lines {
        let mark = |second: &Knob, row: &Row| {
            let flip = row.finding.flip()?;
            let band = Some(flip.between.map(|index| self.knob.position(index)));
            Some(Mark { x: second.position(row.index), y: flip.at, band })
        };
        let marks: Vec<Mark> = self.rows.iter().filter_map(|row| mark(self.second.as_ref()?, row)).collect();
        let Some(second) = self.second.as_ref().filter(|_| self.knob.is_scale() && !marks.is_empty()) else {
            return self.curves(&self.rows[..self.rows.len().min(MOST_SERIES)]);
        };
        let y = text!(
            "翻转处的“{field}”与 95% 区间",
            "{field} at the flip, with 95% interval",
            field = self.wording().field(&self.knob.path)
        );
        Lines {
            labels: Labels { title: self.title(), x: self.wording().field(&second.path), y },
            categories: self.categories(second),
            lines: vec![Line { name: Text::default(), marks }],
            ..Lines::default()
        }
    }

    fn table(&self) -> Table {
        let (interval, field) = (text!("95% 区间", "95% interval"), self.wording().field_and_path(&self.knob.path));
        let Some(second) = &self.second else {
            let Finding { points, frame, .. } = &self.rows[0].finding;
            let framed = points.iter().filter(|point| frame.contains(&point.0));
            let rows = framed.map(|(index, own)| [vec![self.value(&self.knob, *index)], own.cells().to_vec()].concat());
            return Table {
                caption: Text::default(),
                header: vec![field, self.label().clone(), interval],
                rows: rows.collect(),
            };
        };
        let row = |Row { index, finding }: &Row| {
            let mut cells = vec![self.value(second, *index), finding.verdict.text()];
            if let Some(Crossing { at, between, width, .. }) = finding.flip() {
                let [low, high] = between.map(|index| self.value(&self.knob, index));
                let number =
                    |value: Option<f64>| value.filter(|_| self.knob.is_scale()).map(readable).unwrap_or_default();
                let span = text!("[{low}, {high}]", "[{low}, {high}]", low = low, high = high);
                cells.extend([Text::plain(number(Some(*at))), span, Text::plain(number(*width))]);
            }
            cells.resize(5, Text::default());
            cells
        };
        let header = vec![
            self.wording().field_and_path(&second.path),
            self.label().clone(),
            field,
            interval,
            text!("宽度", "Width"),
        ];
        Table { caption: Text::default(), header, rows: self.rows.iter().map(row).collect() }
    }

    fn finding_json(&self, finding: &Finding) -> Value {
        let (flip, on_scale) = (finding.flip(), finding.flip().filter(|_| self.knob.is_scale()));
        let point = |(index, estimate): &(i64, Estimate)| {
            let mut point = estimate.json();
            point["value"] = self.knob.value(*index);
            point
        };
        json!({
            "verdict": finding.verdict,
            "flips": flip.is_some(),
            "at": on_scale.map(|flip| rounded(flip.at)),
            "low": flip.map(|flip| self.knob.value(flip.between[0])),
            "high": flip.map(|flip| self.knob.value(flip.between[1])),
            "width": on_scale.and_then(|flip| flip.width).map(rounded),
            "rises": finding.crossing.as_ref().map(|crossing| crossing.rises),
            "crossings": finding.crossing.as_ref().map_or(0, |crossing| crossing.later + 1),
            "points": finding.points.iter().map(point).collect::<Value>(),
        })
    }

    fn json(&self) -> Value {
        let mut json = match &self.second {
            None => self.finding_json(&self.rows[0].finding),
            Some(second) => {
                let row = |row: &Row| {
                    let mut json = self.finding_json(&row.finding);
                    json["value"] = second.value(row.index);
                    json
                };
                let rows: Vec<Value> = self.rows.iter().map(row).collect();
                let boundary: Vec<&Value> = rows.iter().map(|row| &row["at"]).collect();
                let flips = self.rows.iter().any(|row| row.finding.flip().is_some());
                json!({"flips": flips, "boundary": boundary, "rows": rows, "second": second.path})
            }
        };
        json["field"] = self.knob.path.as_str().into();
        json["metric"] = json!(self.spec.facts().metrics[self.metric].name);
        json["levels"] = json!(self.levels.map(|levels| levels.map(rounded)));
        json["seeds"] = self.seeds.label().into();
        json
    }

    pub(super) fn findings(&self, look: &Look) -> Findings {
        let varied: Vec<&str> = [&self.knob].into_iter().chain(&self.second).map(|knob| knob.path.as_str()).collect();
        let mut controls = vec![
            Control::paragraph(self.sentence()),
            Control::figure(self.chart().draw(look)),
            Control::table(self.table()),
            Control::note(source(&self.spec, &varied, self.seeds)),
        ];
        controls.extend(self.middle().map(|middle| {
            Control::note(text!(
                "翻转处是指标越过 {middle}（最低与最高的中点）的地方；宽度是变化从 10% 到 90% 所跨的范围。",
                "A flip lies where the metric passes {middle}, half-way from its lowest to its highest. Its width runs from 10% to 90% of that change.",
                middle = amount(middle, self.is_share())
            ))
        }));
        Findings::new(self.json(), controls)
    }
}
