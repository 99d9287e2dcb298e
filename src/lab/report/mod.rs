//! The forms that results take for readers and for spreadsheets.

pub(crate) mod charts;
pub(crate) mod csv;

use crate::scene::Control;
use serde_json::Value;

/// What the lab found, for programs and for readers.
pub struct Findings {
    pub(crate) json: Value,
    pub(crate) controls: Vec<Control>,
}

impl Findings {
    /// `json` is what `--format json` prints and claims read. `controls` are headings, notes, tables and figures.
    pub fn new(json: Value, controls: Vec<Control>) -> Self {
        Self { json, controls }
    }
}
