//! Specs and playthroughs. Values cross as JSON text, so that the native parser gives its own messages.

use super::SITE;
use crate::kernel::json::parse_json;
use crate::kernel::log::Detail;
use crate::kernel::shelf::Opened;
use crate::kernel::spec::Origin;
use crate::kernel::{ops, save};
use crate::lab::sweep::plan::Variant;
use crate::scene::Theme;
use crate::terminal::Context;
use crate::terminal::game::Overrides;
use crate::{Lang, Outcome, Playthrough, Result, Spec, error};
use pyo3::prelude::*;
use std::time::{Duration, Instant};

/// How often long work looks for Ctrl-C.
pub(super) const GLANCE: Duration = Duration::from_millis(30);

#[pyclass(frozen)]
pub(super) struct OpenSpec {
    pub spec: Spec,
    /// Those of a save.
    ops: Option<Vec<String>>,
}

impl OpenSpec {
    /// `ops` is JSON text. Without any, a save's are played, or else the policy's game.
    fn checked(&self, ops: Option<&str>) -> Result<Option<Vec<String>>> {
        ops.map_or(Ok(self.ops.clone()), |ops| ops::from_json(&self.spec, &parse_json(ops)?).map(Some))
    }
}

#[pymethods]
impl OpenSpec {
    /// `source` is what the command line takes as GAME, or with `is_json` the text of a spec or a save.
    #[new]
    fn new(source: &str, is_json: bool, preset: Option<&str>, changes: Option<&str>) -> Result<Self> {
        let shelf = &SITE.catalog.shelf;
        let Opened { spec, ops } = match is_json.then(|| parse_json(source)).transpose()? {
            Some(document) if save::is_save(&document) => shelf.open_over(source, preset)?,
            Some(document) => {
                Opened { spec: shelf.load(&document, Origin { preset, ..Origin::default() })?, ops: None }
            }
            None => Overrides::over(preset).open(source, &Context { catalog: &SITE.catalog, lang: Lang::En })?,
        };
        let changes = changes.map(parse_json).transpose()?.and_then(|changes| changes.as_object().cloned());
        Ok(Self { spec: Variant::new(&spec, changes.into_iter().flatten().collect())?.spec, ops })
    }

    fn reseeded(&self, seed: u32) -> Self {
        Self { spec: self.spec.reseeded(seed), ops: None }
    }

    fn json(&self) -> &str {
        self.spec.text()
    }

    fn warnings(&self) -> Vec<&str> {
        self.spec.warnings.iter().map(|warning| warning.get(Lang::En)).collect()
    }

    /// The digest at the end, or the snapshot.
    fn play(&self, python: Python<'_>, ops: Option<&str>, wants_snapshot: bool) -> PyResult<String> {
        let (mut signal, mut looked) = (Ok(()), Instant::now());
        let mut visit = |_: &Playthrough| {
            if looked.elapsed() > GLANCE {
                (signal, looked) = (Python::attach(|python| python.check_signals()), Instant::now());
            }
            if signal.is_ok() { Ok(()) } else { Err(error!("已中止", "stopped")) }
        };
        let played: Result<String> = python.detach(|| {
            let mut game = Playthrough::recording(&self.spec, Detail::Silent)?;
            game.try_run(self.checked(ops)?, &mut visit)?;
            Ok(if wants_snapshot { game.snapshot().to_string() } else { game.digest().to_string() })
        });
        signal.and(played.map_err(PyErr::from))
    }
}

/// A game's state need not be `Send`, so a playthrough stays on the thread that made it.
#[pyclass(unsendable)]
pub(super) struct Game(Playthrough);

#[pymethods]
impl Game {
    #[new]
    fn new(spec: &OpenSpec, ops: Option<&str>) -> Result<Self> {
        save::replay(&spec.spec, Some(spec.checked(ops)?.unwrap_or_default()), Detail::Silent).map(Self)
    }

    fn step(&mut self, op: &str) -> Result<bool> {
        let op = ops::one_from_json(self.0.spec(), &parse_json(op)?, self.0.ops().len())?;
        Ok(self.0.step(&op)? == Outcome::Played)
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    fn legal(&self) -> Vec<String> {
        self.0.legal()
    }

    fn ops(&self) -> Vec<String> {
        self.0.ops().to_vec()
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn suggestion(&self) -> Result<Option<String>> {
        self.0.policy_op()
    }

    fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    fn snapshot(&self) -> String {
        self.0.snapshot().to_string()
    }

    fn save(&self) -> String {
        self.0.save()
    }

    fn link(&self) -> Result<String> {
        self.0.link()
    }

    fn figure(&self, lang: &str) -> Result<String> {
        SITE.catalog.figure(&self.0, Lang::from_tag(lang), Theme::Light)
    }

    fn page(&self) -> Result<String> {
        SITE.page_at(&self.0, false)
    }
}
