//! Games written in TypeScript: one more implementation of the erased traits.
//!
//! A kernel is compiled, with the runtime in `web/kernel`, to one script. QuickJS runs it natively, and the
//! browser's own engine in a page. Both get the same text, and only JSON crosses.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod compile;
mod description;
mod fields;
#[cfg(not(target_arch = "wasm32"))]
mod finder;
mod plain_view;
mod position;
mod presenter;
#[cfg(not(target_arch = "wasm32"))]
mod quickjs;
mod screen;
mod words;

#[cfg(target_arch = "wasm32")]
use browser::Engine;
#[cfg(target_arch = "wasm32")]
pub(crate) use browser::register;
#[cfg(not(target_arch = "wasm32"))]
use quickjs::Engine;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {description::check_name, finder::register};

use crate::kernel::facts::Facts;
use crate::kernel::loader::Loader;
use crate::kernel::rules::Rules;
use crate::kernel::spec::{Origin, Spec};
use crate::{ErrorKind, Fields, MetricKind, Preset, Result, error};
use description::Description;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::sync::Arc;
use words::Words;

/// A compiled kernel, in the engine that runs it.
struct Program {
    /// The name of the author's file, without its folder.
    file: String,
    /// A hash of the author's files. It stands for the version of the rules.
    version: u32,
    engine: Engine,
}

impl Program {
    /// Runs one of the tasks in `web/kernel/tasks.js`. `spec` and `order` are JSON text.
    fn ask<T: DeserializeOwned>(&self, task: &str, spec: &str, order: &str) -> Result<T> {
        let answer = self.engine.call(task, spec, order).map_err(|cause| cause.at(&self.file));
        let read = answer.and_then(|answer| {
            let mut reader = serde_json::Deserializer::from_str(&answer);
            let answer: Result<T, Words> = serde_path_to_error::deserialize(&mut reader).map_err(|cause| {
                let (path, cause) = (cause.path().to_string(), cause.inner().to_string());
                let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
                let giver = if task == "describe" { "defineGame" } else { task };
                error!("{cause}", "{cause}").at(&path.replacen("Ok", giver, 1)).at(&self.file)
            })?;
            answer.map_err(|fault| fault.0.into())
        });
        read.map_err(|cause| cause.with_kind(ErrorKind::BadKernel))
    }
}

/// A kernel as a game.
#[derive(Clone)]
struct Script {
    program: Arc<Program>,
    description: Arc<Description>,
    facts: Arc<Facts>,
}

impl Script {
    fn load(program: Program) -> Result<Arc<dyn Loader>> {
        let description: Description = program.ask("describe", "null", "null")?;
        let at_file = |cause: crate::Error| cause.at(&program.file).with_kind(ErrorKind::BadKernel);
        description.check().map_err(at_file)?;
        let facts = Arc::new(description.facts(&program));
        let mut script = Self { program: Arc::new(program), description: Arc::new(description), facts };
        // Only a game can show which metrics are rates.
        let usual = Spec::load(&(Arc::new(script.clone()) as _), &json!({}), Origin::default())?;
        let rates: Vec<bool> = script.program.ask("rates", usual.text(), "null")?;
        for (metric, _) in
            Arc::make_mut(&mut script.facts).metrics.iter_mut().zip(rates).filter(|(_, is_rate)| *is_rate)
        {
            metric.kind = MetricKind::Rate;
        }
        Ok(Arc::new(script))
    }
}

impl Loader for Script {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn build(&self, fields: &mut Fields<'_>) -> Result<Arc<dyn Rules>> {
        self.description.read_fields(fields);
        Ok(Arc::new(position::Rulebook { script: self.clone(), spec: fields.resolved.to_string() }))
    }

    fn presets(&self) -> Vec<Preset> {
        self.description.presets()
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn program(&self) -> Option<&str> {
        Some(&self.program.engine.text)
    }
}
