//! A study is a named analysis of a spec. Listing one here gives it `ashdeck study NAME`, a place
//! in the Lab panel with a form for its options, and a use in claims.

use crate::scene::Control;
use crate::{Fields, Info, Result, Spec, Text};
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

pub(crate) const STUDIES: &[Study] = &[];
