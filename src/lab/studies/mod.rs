//! A study is a named analysis of a spec. Each has `ashdeck study NAME`, a place in the Lab panel
//! with a form for its options, and a use in claims.

mod complexity;
#[cfg(any(feature = "two-seats", not(target_arch = "wasm32")))]
pub(crate) mod contest;

use super::report::Findings;
use super::sweep::tally::Runner;
use crate::kernel::error::unknown;
use crate::kernel::field::{Field, find_strays};
use crate::{Fields, Result, Spec, Text, text};
use serde_json::Value;

/// The studies that know no particular game.
pub(crate) const GENERIC: &[Study] = &[
    complexity::STUDY,
    #[cfg(any(feature = "two-seats", not(target_arch = "wasm32")))]
    contest::STUDY,
];

/// What a study works with: the host's threads or worker.
pub struct Bench<'a> {
    pub(crate) runner: &'a dyn Runner,
}

impl Bench<'_> {
    /// Says how much of the work is done, from 0 to 1.
    pub fn report(&self, share: f64) {
        self.runner.report(share);
    }
}

/// A study whose options have been read, ready to run on a spec.
pub type Procedure = Box<dyn Fn(&Spec, &Bench<'_>) -> Result<Findings>>;

/// A named analysis, for [`Catalog::with_study`](crate::Catalog::with_study).
///
/// ```
/// use ashdeck::scene::Control;
/// use ashdeck::{Catalog, Findings, Playthrough, Study, text};
///
/// let (title, about) = (text!("开局", "Opening"), text!("数一数开局的走法。", "Counts the opening moves."));
/// let study = Study::new("opening", title, about, |_spec| true, |_options| {
///     Box::new(|spec, _bench| {
///         let moves = Playthrough::new(spec).legal().len();
///         Ok(Findings::new(moves.into(), vec![Control::paragraph(text!("{moves} 种走法", "{moves} moves"))]))
///     })
/// });
/// let catalog = Catalog::builtin().with_study(study);
/// ```
#[derive(Clone)]
pub struct Study {
    pub(crate) name: &'static str,
    pub(crate) title: Text,
    pub(crate) about: Text,
    pub(crate) applies: fn(&Spec) -> bool,
    pub(crate) prepare: fn(&mut Fields<'_>) -> Procedure,
}

impl Study {
    /// `about` is one sentence on what it measures, and `applies` says which games it suits.
    /// `prepare` declares and reads the options, as a game does its fields; their paths are single keys.
    pub const fn new(
        name: &'static str,
        title: Text,
        about: Text,
        applies: fn(&Spec) -> bool,
        prepare: fn(&mut Fields<'_>) -> Procedure,
    ) -> Self {
        Self { name, title, about, applies, prepare }
    }

    /// The options that `prepare` declares.
    pub(crate) fn options(&self) -> Vec<Field> {
        let mut fields = Fields::new(&Value::Null);
        drop((self.prepare)(&mut fields));
        fields.declared
    }
}

/// Checks the name and options, then runs that one of `studies`.
pub(crate) fn run(
    studies: &[Study],
    name: &str,
    spec: &Spec,
    options: &Value,
    runner: &dyn Runner,
) -> Result<Findings> {
    let suitable = || studies.iter().filter(|study| (study.applies)(spec));
    let names: Vec<&str> = suitable().map(|study| study.name).collect();
    let study =
        suitable().find(|study| study.name == name).ok_or_else(|| unknown(&text!("研究", "study"), name, &names))?;
    let (mut fields, mut strays) = (Fields::new(options), Vec::new());
    let procedure = (study.prepare)(&mut fields);
    let shape = find_strays(&fields.declared, options, "options", "", &mut strays);
    match fields.fault.or(shape.err()).or(strays.pop()) {
        Some((path, cause)) => Err(cause.at(&path)),
        None => procedure(spec, &Bench { runner }),
    }
}
