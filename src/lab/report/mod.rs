//! The forms that results take for readers and for spreadsheets.

pub(crate) mod charts;
pub(crate) mod csv;
pub(crate) mod lines;
pub(crate) mod markdown;
pub(crate) mod printed;
pub(crate) mod sheet;
pub(crate) mod wording;

use crate::scene::{Control, Widget};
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

/// The controls in reading order, without the rows of buttons and their notes, which only a page can use.
pub(crate) fn in_print(controls: &[Control]) -> Vec<&Control> {
    let has_button = |row: &[Control]| row.iter().any(|control| control.widget == Widget::Button);
    let mut all = Vec::new();
    for control in controls.iter().filter(|control| !matches!(&control.widget, Widget::Row(row) if has_button(row))) {
        control.walk(&mut all);
    }
    all
}
