//! A study is a named analysis of a spec. Each has `ashdeck study NAME`, a place in the Lab panel
//! with a form for its options, and a use in claims.

mod complexity;
#[cfg(any(feature = "two-seats", not(target_arch = "wasm32")))]
pub(crate) mod contest;
mod curve;
mod phase;
#[cfg(test)]
mod planted;
mod rhythm;

pub use super::bench::Bench;
use super::report::Findings;
#[cfg(test)]
use super::sweep::tally::Runner;
use crate::kernel::error::unknown;
use crate::kernel::field::{Field, Kind, find_strays};
use crate::{Fields, Result, Spec, Text, error, text};
use serde_json::Value;
use std::sync::OnceLock;

/// Under this key a study may give its JSON as the first release had it, with textbook intervals whatever the
/// sample. Only claims see it, so that one written then still holds.
pub(crate) const AS_RELEASED: &str = "asReleased";

/// The studies that know no particular game.
pub(crate) const GENERIC: &[Study] = &[
    curve::STUDY,
    phase::STUDY,
    rhythm::STUDY,
    complexity::STUDY,
    #[cfg(any(feature = "two-seats", not(target_arch = "wasm32")))]
    contest::STUDY,
];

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

/// One study with its options, as a command, a claim or a page asks for it.
pub(crate) struct Request<'a> {
    pub name: &'a str,
    pub options: &'a Value,
    /// A scattered sample of this size, in place of the study's own `games`.
    pub games: Option<u32>,
}

/// A request whose name and options have been checked.
pub(crate) struct Prepared {
    procedure: Procedure,
    scatters: bool,
    caution: OnceLock<Text>,
}

impl Request<'_> {
    pub fn prepare(&self, studies: &[Study], spec: &Spec) -> Result<Prepared> {
        let (name, suitable) = (self.name, || studies.iter().filter(|study| (study.applies)(spec)));
        let names: Vec<&str> = suitable().map(|study| study.name).collect();
        let study = suitable()
            .find(|study| study.name == name)
            .ok_or_else(|| unknown(&text!("研究", "study"), name, &names))?;
        let options = self.options_for(study)?;
        let (mut fields, mut strays) = (Fields::new(&options), Vec::new());
        let procedure = (study.prepare)(&mut fields);
        let shape = find_strays(&fields.declared, &options, "options", "", &mut strays);
        match fields.fault.or(shape.err()).or(strays.pop()) {
            Some((path, cause)) => Err(cause.at(&path)),
            None => Ok(Prepared { procedure, scatters: self.games.is_some(), caution: OnceLock::new() }),
        }
    }

    fn options_for(&self, study: &Study) -> Result<Value> {
        let (name, declared) = (study.name, study.options());
        let mut options = match self.options {
            Value::Null => Default::default(),
            Value::Object(options) => options.clone(),
            other => return Ok(other.clone()),
        };
        // An option that takes text takes JSON as its text, so that a claim need not quote its variants.
        for option in declared.iter().filter(|option| matches!(option.kind, Kind::String { .. })) {
            if let Some(value) = options.get_mut(&*option.path).filter(|value| !value.is_string()) {
                *value = value.to_string().into();
            }
        }
        if let Some(games) = self.games {
            if !declared.iter().any(|option| option.path == "games") {
                return Err(error!(
                    "{name} 不靠对局抽样，不需要局数",
                    "{name} plays no sample, so it takes no number of games"
                ));
            }
            if options.insert("games".to_owned(), games.into()).is_some() {
                return Err(error!("局数给了两次", "the number of games is given twice"));
            }
        }
        Ok(options.into())
    }
}

impl Prepared {
    /// After a run, a warning if its seeds gave related games.
    pub fn caution(&self) -> Option<&Text> {
        self.caution.get()
    }

    /// The findings, and their JSON [as released](AS_RELEASED) if that differs.
    pub fn run_for_claims(&self, spec: &Spec, bench: &Bench<'_>) -> Result<(Findings, Option<Value>)> {
        let mut findings =
            (self.procedure)(spec, &Bench { scatters: self.scatters, caution: Some(&self.caution), ..*bench })?;
        let released = findings.json.as_object_mut().and_then(|json| json.shift_remove(AS_RELEASED));
        Ok((findings, released.filter(|_| !self.scatters)))
    }

    pub fn run(&self, spec: &Spec, bench: &Bench<'_>) -> Result<Findings> {
        Ok(self.run_for_claims(spec, bench)?.0)
    }
}

/// Checks the name and options, then runs that one of `studies`.
#[cfg(test)]
pub(crate) fn run(
    studies: &[Study],
    name: &str,
    spec: &Spec,
    options: &Value,
    runner: &dyn Runner,
) -> Result<Findings> {
    Request { name, options, games: None }.prepare(studies, spec)?.run(spec, &Bench::new(runner))
}
