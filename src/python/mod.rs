//! The native half of the Python package. `python/ashdeck` gives it its types and its docs.

mod game;
mod lab;

use crate::site::Site;
use crate::{Error, Lang};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::ffi::OsString;
use std::sync::LazyLock;

static SITE: LazyLock<Site> = LazyLock::new(Site::builtin);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        PyValueError::new_err(error.text().get(Lang::En).to_owned())
    }
}

#[pyfunction]
fn main(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| crate::cli::run(&SITE, arguments))
}

#[pyfunction]
fn ids() -> Vec<&'static str> {
    SITE.catalog.shelf.ids()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::game::{Game, OpenSpec};
    #[pymodule_export]
    use super::lab::{Report, proxy, rows, study, sweep, tune};
    #[pymodule_export]
    use super::{ids, main};
}
