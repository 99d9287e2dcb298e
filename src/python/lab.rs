//! The lab's calls. Each works on threads of its own, while Python's waits for it or for Ctrl-C.

use super::SITE;
use super::game::{GLANCE, OpenSpec};
use crate::kernel::json::parse_json;
use crate::lab::claims::varied_in;
use crate::lab::report::charts::{self, Chart};
use crate::lab::report::wording::Wording;
use crate::lab::report::{in_print, markdown};
use crate::lab::studies::Request;
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::{Plan, Seeds};
use crate::lab::sweep::rows::{Grain, Row, Rows};
use crate::lab::tune::{Goal, Search};
use crate::scene::{Control, Theme, Widget, svg};
use crate::terminal::threads::Threads;
use crate::{Bench, Findings, Lang, Result, Spec};
use pyo3::exceptions::{PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde_json::Value;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};

/// At Ctrl-C it returns at once, and the work winds down by itself.
fn work<T: Send + 'static>(
    python: Python<'_>,
    threads: Option<u16>,
    job: impl FnOnce(&Bench<'_>) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (stopped, (done, result)) = (Arc::new(AtomicBool::new(false)), channel());
    let (runner, result) = (Threads::quiet(threads, stopped.clone()), Mutex::new(result));
    std::thread::spawn(move || done.send(job(&Bench::new(&runner))).is_ok());
    loop {
        match python.detach(|| result.lock().expect("only this thread waits").recv_timeout(GLANCE)) {
            Ok(result) => return Ok(result?),
            Err(RecvTimeoutError::Timeout) => python.check_signals().inspect_err(|_| stopped.store(true, Relaxed))?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the kernel stopped unexpectedly"));
            }
        }
    }
}

/// Which games to play, and on how many threads.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Sample {
    games: Option<String>,
    seeds: Option<String>,
    threads: Option<u16>,
}

impl Sample {
    fn seeds(&self, spec: &Spec, usual: u32) -> Result<Seeds> {
        match &self.seeds {
            Some(seeds) => Seeds::parse(Some(seeds), spec, usual),
            None => Ok(Seeds::scattered(spec, self.games.as_deref().map_or(Ok(usual), Seeds::parse_games)?)),
        }
    }

    /// For a result with intervals, which neighbouring seeds may make too narrow.
    fn seeds_with_warning(&self, python: Python<'_>, spec: &Spec, usual: u32) -> PyResult<Seeds> {
        let seeds = self.seeds(spec, usual)?;
        if let Some(note) = seeds.caution(spec) {
            let note = note.get(Lang::En).replace("note: ", "").replace("--games ", "games=");
            python.import("warnings")?.call_method1("warn", (note, python.get_type::<PyUserWarning>(), 2))?;
        }
        Ok(seeds)
    }
}

#[pyclass(frozen)]
pub(super) struct Report(Findings);

#[pymethods]
impl Report {
    fn json(&self) -> String {
        self.0.json.to_string()
    }

    fn markdown(&self, lang: &str) -> String {
        markdown::document(&self.0.controls, Lang::from_tag(lang))
    }

    fn svg(&self, lang: &str) -> Option<String> {
        in_print(&self.0.controls).into_iter().find_map(|control| match &control.widget {
            Widget::Figure(scene) => Some(svg::document(scene, Lang::from_tag(lang), Theme::Light)),
            _ => None,
        })
    }
}

#[pyfunction]
pub(super) fn proxy(python: Python<'_>, spec: &OpenSpec) -> PyResult<String> {
    let spec = spec.spec.clone();
    work(python, None, move |_| spec.rules.proxy(spec.seed).map(|proxy| proxy.to_string()))
}

/// `varied` is JSON text, with a claim's `vary` and `variants`.
fn planned(spec: &Spec, varied: &str, seeds: Seeds, metrics: &[String]) -> Result<Sweep> {
    Sweep::new(Plan::new(spec, varied_in(&parse_json(varied)?)?, seeds)?, metrics)
}

#[pyfunction]
pub(super) fn sweep(
    python: Python<'_>,
    spec: &OpenSpec,
    sample: Sample,
    varied: &str,
    metrics: Vec<String>,
) -> PyResult<Report> {
    let mut sweep = planned(&spec.spec, varied, sample.seeds_with_warning(python, &spec.spec, 1000)?, &metrics)?;
    work(python, sample.threads, move |bench| {
        sweep.tally = bench.runner.run(&sweep.plan)?;
        let kind = Chart::choose(None, &sweep.plan.varied).ok().filter(|_| !sweep.is_partial());
        let chart = kind.map(|kind| charts::draw(&sweep, kind, sweep.metrics[0], bench.look)).transpose()?;
        let controls = chart.map(Control::figure).into_iter().chain(sweep.tables(false));
        Ok(Report(Findings::new(sweep.json(), controls.collect())))
    })
}

/// A row's cells, but for what was varied.
type Cells = (u32, usize, Option<(u32, String)>, Vec<i64>);

/// The columns' names, each variant's values as JSON text, each row's variant, and the other columns.
type Columns<'py> = (Vec<String>, String, Vec<usize>, Vec<Bound<'py, PyList>>);

#[pyfunction]
pub(super) fn rows<'py>(
    python: Python<'py>,
    spec: &OpenSpec,
    sample: Sample,
    varied: &str,
    metrics: Vec<String>,
    by_step: bool,
) -> PyResult<Columns<'py>> {
    let (sweep, grain) = (
        planned(&spec.spec, varied, sample.seeds(&spec.spec, 1000)?, &metrics)?,
        if by_step { Grain::Steps } else { Grain::Games },
    );
    let names = Vec::from_iter(Rows::new(&sweep, grain).names().into_iter().map(str::to_owned));
    let values = |variant| Value::from_iter(sweep.plan.values(variant).map(|(_, value)| value.clone()));
    let (variants, numbers) = (
        Value::from_iter((0..sweep.plan.variants.len()).map(values)),
        names.len() - 1 - sweep.plan.varied.len() - 2 * usize::from(by_step),
    );
    let all = work(python, sample.threads, move |bench| {
        let add = |block: &mut Vec<Cells>, row: Row<'_>| {
            block.push((
                row.seed,
                row.variant,
                row.step.map(|(number, op)| (number, op.to_owned())),
                row.numbers.to_vec(),
            ));
        };
        let mut all = Vec::new();
        let mut keep = |block| {
            all.extend(block);
            Ok(())
        };
        Rows::new(&sweep, grain).gather(bench, add, &mut keep).map(|()| all)
    })?;
    let mut columns = vec![PyList::new(python, all.iter().map(|row: &Cells| row.0))?];
    if by_step {
        columns.push(PyList::new(python, all.iter().map(|row| row.2.as_ref().map(|step| step.0)))?);
        columns.push(PyList::new(python, all.iter().map(|row| row.2.as_ref().map(|step| &step.1)))?);
    }
    for place in 0..numbers {
        columns.push(PyList::new(python, all.iter().map(|row| row.3[place]))?);
    }
    Ok((names, variants.to_string(), all.iter().map(|row| row.1).collect(), columns))
}

#[pyfunction]
pub(super) fn study(
    python: Python<'_>,
    name: String,
    spec: &OpenSpec,
    sample: Sample,
    options: &str,
) -> PyResult<Report> {
    let (spec, options) = (spec.spec.clone(), parse_json(options)?);
    let games = sample.games.as_deref().map(Seeds::parse_games).transpose()?;
    work(python, sample.threads, move |bench| {
        let study = Request { name: &name, options: &options, games }.prepare(&SITE.catalog.studies(), &spec)?;
        study.run(&spec, bench).map(Report)
    })
}

#[pyfunction]
pub(super) fn tune(
    python: Python<'_>,
    spec: &OpenSpec,
    sample: Sample,
    fields: Vec<String>,
    metric: &str,
    target: &str,
    tolerance: Option<&str>,
) -> PyResult<Report> {
    let (spec, seeds) = (spec.spec.clone(), sample.seeds_with_warning(python, &spec.spec, 2000)?);
    let search = Search::new(&spec, &Goal { fields: &fields, metric, target, tolerance, seeds })?;
    work(python, sample.threads, move |bench| {
        Ok(Report(search.run(bench)?.findings(Wording::for_readers(&spec), bench.look)))
    })
}
