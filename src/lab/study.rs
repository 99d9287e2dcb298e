//! A study is a named analysis of a spec. Listing one here gives it `ashdeck study NAME`, a place
//! in the Lab panel with a form for its options, and a use in claims.

use crate::kernel::error::unknown;
use crate::kernel::field::{Field, find_strays};
use crate::scene::Control;
use crate::{Fields, Info, Result, Spec, Text, text};
use serde_json::Value;

/// What the lab found, for programs and for readers.
pub(crate) struct Findings {
    pub json: Value,
    /// Headings, notes, tables, readouts and figures.
    pub controls: Vec<Control>,
}

/// Runs a study on a spec, reporting the share done (0 to 1) as it goes.
pub(crate) type Procedure = Box<dyn Fn(&Spec, &dyn Fn(f64)) -> Result<Findings>>;

pub(crate) struct Study {
    pub name: &'static str,
    pub title: Text,
    /// One sentence on what it measures.
    pub about: Text,
    pub applies: fn(&Info) -> bool,
    /// Declares and reads the options, as a game does its fields; paths are single keys.
    pub prepare: fn(&mut Fields<'_>) -> Procedure,
}

impl Study {
    /// The options that `prepare` declares.
    pub fn options(&self) -> Vec<Field> {
        let mut fields = Fields::new(&Value::Null);
        drop((self.prepare)(&mut fields));
        fields.declared
    }
}

/// The studies that suit a game.
pub(crate) fn studies_of(info: &Info) -> Vec<&'static Study> {
    STUDIES.iter().filter(|study| (study.applies)(info)).collect()
}

/// Checks the name and options, then runs the study.
pub(crate) fn run(name: &str, spec: &Spec, options: &Value, progress: &dyn Fn(f64)) -> Result<Findings> {
    let studies = studies_of(spec.info());
    let names: Vec<&str> = studies.iter().map(|study| study.name).collect();
    let study = studies
        .iter()
        .find(|study| study.name == name)
        .ok_or_else(|| unknown(&text!("研究", "study"), name, &names))?;
    let (mut fields, mut strays) = (Fields::new(options), Vec::new());
    let procedure = (study.prepare)(&mut fields);
    let shape = find_strays(&fields.declared, options, "options", "", &mut strays);
    match fields.fault.or(shape.err()).or(strays.pop()) {
        Some((path, cause)) => Err(cause.at(&path)),
        None => procedure(spec, progress),
    }
}

pub(crate) const STUDIES: &[Study] = &[
    super::complexity::STUDY,
    #[cfg(any(feature = "two-seats", not(target_arch = "wasm32")))]
    super::contest::STUDY,
    #[cfg(feature = "paper")]
    crate::games::paper::SOLVE,
    #[cfg(feature = "paper")]
    crate::games::paper::BUILDS,
    #[cfg(all(feature = "paper", not(target_arch = "wasm32")))]
    crate::games::paper::EXACT,
    #[cfg(all(feature = "paper", not(target_arch = "wasm32")))]
    crate::games::paper::HABITS,
    #[cfg(all(feature = "paper", not(target_arch = "wasm32")))]
    crate::games::paper::POLICIES,
];
