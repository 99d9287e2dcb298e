//! A measurement as the content of a number, a table, a chart or a claim.

use super::measurer::{Made, Measured};
use super::request::{Kind, ProseRequest, missing};
use crate::kernel::field::mismatch;
use crate::kernel::path;
use crate::lab::claims::expectation::expectations;
use crate::lab::claims::source::{Reading, Source};
use crate::lab::report::charts::{self, Chart};
use crate::lab::report::in_print;
use crate::lab::report::printed::Printed;
use crate::lab::report::sheet::Look;
use crate::lab::report::wording::Wording;
use crate::lab::stats::estimate::amount;
use crate::lab::sweep::plan::{metric_index, shown};
use crate::scene::{Control, Theme, Widget, svg};
use crate::{Findings, MetricKind, Result, Spec, Text, error, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What an element holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ProseContent {
    /// `detail` gives its interval and sample.
    Number {
        text: String,
        detail: String,
    },
    /// The header comes first.
    Table {
        rows: Vec<Vec<String>>,
    },
    Chart {
        svg: String,
        description: String,
    },
    Claim {
        holds: bool,
        expected: String,
        actual: String,
    },
    Board {
        save: String,
    },
    /// A knob's numbers.
    Range {
        min: f64,
        max: f64,
    },
    /// A knob's words.
    Options {
        words: Vec<String>,
    },
}

pub(super) fn readings(request: &ProseRequest, source: &Source, spec: &Spec) -> Result<Vec<Reading>> {
    let (measures, is_figure) = (request.measures(), matches!(request.kind, Kind::Table | Kind::Chart));
    match (&measures[..], source) {
        ([], Source::Study(_)) if is_figure => return Ok(Vec::new()),
        ([], _) => return Err(missing("measure")),
        ([_, _, ..], _) if request.kind != Kind::Table => {
            return Err(error!("只有表格可以有多个 measure", "only a table takes more than one measure"));
        }
        ([measure], Source::Sweep(_)) if request.kind == Kind::Chart => {
            return metric_index(spec, charted(measure)).map(|_| Vec::new());
        }
        _ if request.kind == Kind::Chart => {
            return Err(error!(
                "图表画的是某个指标的扫描，或不带 measure 的 study",
                "a chart shows a sweep of one metric, or a study without a measure"
            ));
        }
        _ => {}
    }
    let read = |measure| {
        let mut claim = json!({"measure": measure});
        request.own("per").inspect(|per| claim["per"] = (*per).into());
        Reading::read(&claim, source, spec)
    };
    measures.into_iter().map(read).collect()
}

fn charted(measure: &str) -> &str {
    measure.strip_suffix(".mean").unwrap_or(measure)
}

pub(super) fn look(request: &ProseRequest) -> Result<Look> {
    if request.kind != Kind::Chart {
        return Ok(Look::default());
    }
    let [title, x_label, y_label] = ["title", "x-label", "y-label"].map(|name| request.own(name).map(Text::plain));
    let size = request.own("size").map(Look::parse_size).transpose().map_err(|cause| cause.at("size"))?;
    Ok(Look { title, x_label, y_label, size })
}

pub(super) fn content(request: &ProseRequest, readings: &[Reading], measured: &Measured) -> Result<ProseContent> {
    let (lang, is_list) = (request.lang(), !measured.plan.varied.is_empty());
    let chart = |scene: &crate::scene::Scene| ProseContent::Chart {
        svg: svg::document(scene, lang, Theme::Light),
        description: scene.description.get(lang).to_owned(),
    };
    match (request.kind, &measured.made) {
        (Kind::Number, _) if is_list => {
            Err(error!("vary 会给出多个值；请用表格或断言", "vary gives several values; use a table or a claim"))
        }
        (Kind::Number, _) => {
            let text = written(&readings[0], measured, 0, &request.text, request)?;
            Ok(ProseContent::Number { detail: detail(&readings[0], measured, &text).get(lang).to_owned(), text })
        }
        (Kind::Claim, _) => {
            let mut values = measured.observed.iter().map(|observed| readings[0].of(observed));
            let actual = if is_list { values.collect() } else { values.next().expect("a plan has a variant") }?;
            let expected = expectations(&request.expected()?)?;
            let unmet = expected.iter().find(|expectation| !expectation.holds(&actual));
            let (holds, expected) = (unmet.is_none(), unmet.unwrap_or(&expected[0]).describe());
            Ok(ProseContent::Claim { holds, expected, actual: actual.to_string() })
        }
        (_, Made::Study(_)) if readings.is_empty() && is_list => {
            Err(error!("study 自己的图表不能再加 vary", "a study's own table or chart takes no vary"))
        }
        (Kind::Chart, Made::Study(findings)) => {
            part(
                request,
                findings,
                |control| if let Widget::Figure(scene) = &control.widget { Some(scene) } else { None },
            )
            .map(chart)
        }
        (Kind::Chart, Made::Sweep(sweep)) => {
            let metric = metric_index(sweep.plan.spec(), charted(request.measures()[0]))?;
            let kind = Chart::choose(request.own("chart"), &sweep.plan.varied)?;
            Ok(chart(&charts::draw(sweep, kind, metric, &look(request)?)?))
        }
        (_, Made::Study(findings)) if readings.is_empty() => {
            let table =
                part(
                    request,
                    findings,
                    |control| {
                        if let Widget::Table(table) = &control.widget { Some(table) } else { None }
                    },
                )?;
            let words = |cells: &Vec<Text>| cells.iter().map(|cell| cell.get(lang).to_owned()).collect();
            Ok(under_header(request, words(&table.header), table.rows.iter().map(words).collect()))
        }
        _ => table(request, readings, measured),
    }
}

/// The one of a study's tables or charts that `part` counts to.
fn part<'a, T>(
    request: &ProseRequest,
    findings: &'a Findings,
    pick: impl Fn(&'a Control) -> Option<&'a T>,
) -> Result<&'a T> {
    let (all, wanted): (Vec<&T>, _) =
        (in_print(&findings.controls).into_iter().filter_map(pick).collect(), request.own("part").unwrap_or("1"));
    let (found, count) =
        (wanted.trim().parse::<usize>().ok().and_then(|part| all.get(part.checked_sub(1)?)), all.len());
    let expected = text!("1 到 {count}，即这项研究给出的个数", "1 to {count}, which is how many the study gives");
    found.copied().ok_or_else(|| mismatch(&expected, &wanted.into()).at("part"))
}

/// The author's header stays, as long as it has a label for each column.
fn under_header(request: &ProseRequest, header: Vec<String>, mut rows: Vec<Vec<String>>) -> ProseContent {
    rows.insert(0, request.cells.first().filter(|own| own.len() == header.len()).cloned().unwrap_or(header));
    // Markdown and HTML keep no other white space.
    let tidy =
        |row: Vec<String>| row.iter().map(|cell| Vec::from_iter(cell.split_ascii_whitespace()).join(" ")).collect();
    ProseContent::Table { rows: rows.into_iter().map(tidy).collect() }
}

fn table(request: &ProseRequest, readings: &[Reading], measured: &Measured) -> Result<ProseContent> {
    let (plan, lang) = (&measured.plan, request.lang());
    let wording = Wording::for_readers(plan.spec());
    let label = |reading: &Reading| {
        let metric = plan.spec().facts().metrics.iter().find(|metric| reading.is_mean_of(&metric.name));
        metric.map_or(reading.measure.clone(), |metric| metric.label.get(lang).to_owned())
    };
    let fields = plan.varied.iter().map(|field| wording.field(&field.path).get(lang).to_owned());
    let header: Vec<String> = fields.chain(readings.iter().map(label)).collect();
    let body =
        request.cells.split_first().filter(|(own, _)| own.len() == header.len()).map_or(&[][..], |(_, body)| body);
    let row = |variant: usize| {
        let values = plan.values(variant).map(|(field, value)| wording.value(&field.path, value));
        let mut cells: Vec<String> = values.map(|value| value.get(lang).to_owned()).collect();
        for reading in readings {
            // A cell with no number of its own takes the format of the nearest one above it.
            let above = body.iter().take(variant + 1).rev().filter_map(|row| row.get(cells.len()));
            let format = above.map(String::as_str).find(|cell| Printed::parse(cell).is_some());
            cells.push(written(reading, measured, variant, format.unwrap_or(""), request)?);
        }
        Ok(cells)
    };
    let rows = (0..plan.variants.len()).map(row).collect::<Result<_>>()?;
    Ok(under_header(request, header, rows))
}

/// A value in the format of `printed`, or `printed` itself if it is right.
fn written(
    reading: &Reading,
    measured: &Measured,
    variant: usize,
    printed: &str,
    request: &ProseRequest,
) -> Result<String> {
    let (value, format) = (reading.exactly(&measured.observed[variant])?, Printed::parse(printed));
    let metrics = &measured.plan.spec().facts().metrics;
    let is_rate = metrics.iter().any(|metric| metric.kind == MetricKind::Rate && reading.is_mean_of(&metric.name));
    Ok(match (&value, format) {
        (_, Some(format)) if format.is_right_for(&value) => printed.to_owned(),
        (_, Some(format)) if format.write(&value).is_some() => format.write(&value).unwrap_or_default(),
        (Value::Number(number), _) if number.is_f64() => {
            amount(number.as_f64().unwrap_or_default(), is_rate).get(request.lang()).to_owned()
        }
        (Value::Null, _) => "–".to_owned(),
        (Value::Array(items), _) => {
            Text::list(&Vec::from_iter(items.iter().map(shown).map(Text::plain))).get(request.lang()).to_owned()
        }
        _ => shown(&value),
    })
}

/// A number's interval, in its own format, and its sample.
fn detail(reading: &Reading, measured: &Measured, text: &str) -> Text {
    let (seed, observed) = (measured.plan.spec().seed, &measured.observed[0]);
    let owner =
        reading.measure.rsplit_once('.').and_then(|(owner, _)| path::get(observed, owner)).unwrap_or(&Value::Null);
    let games = [owner, &observed["study"]].iter().find_map(|within| within["games"].as_u64());
    let sample = match (&measured.made, games) {
        (Made::Sweep(sweep), _) => sweep.plan.seeds.text(),
        (Made::Study(_), Some(games)) => text!("{games} 局", "{games} games"),
        (Made::Study(_), None) => text!("来自一项研究", "From a study"),
        _ if reading.measure.starts_with("proxy") => text!("来自固定的一组种子", "From a fixed pool of seeds"),
        _ => text!("一局的确切结果，种子 {seed}", "The exact result of one game, with seed {seed}"),
    };
    if reading.per.is_some() || !reading.measure.ends_with(".mean") || owner.get("interval").is_none() {
        return sample;
    }
    // One more digit than the number has shows an interval narrower than its last one.
    let finer = text.rfind(|letter: char| letter.is_ascii_digit()).and_then(|last| {
        Printed::parse(&format!(
            "{}{}{}",
            &text[..=last],
            if text.contains('.') { "0" } else { ".0" },
            &text[last + 1..]
        ))
    });
    let [low, high] = [0, 1].map(|end| finer.as_ref().and_then(|format| format.write(&owner["interval"][end])));
    match low.zip(high) {
        Some((low, high)) => {
            text!("95% 区间 {low} 至 {high}；{sample}", "95% interval {low} to {high}; {sample}", sample = sample)
        }
        None => text!("这个样本给不出区间；{sample}", "This sample supports no interval; {sample}", sample = sample),
    }
}
