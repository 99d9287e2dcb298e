//! The wasm module's exports. Specs and scripts' ops come in as JSON text, for the native parser and its
//! messages. All else crosses as serde types, whose TypeScript types the build writes.

mod boundary;
mod chrome;
mod controls;
mod device;
mod lab;
mod page;
mod painter;
mod panels;
mod prose;
mod reports;
mod runner;
mod tasks;

use crate::Catalog;
use std::cell::RefCell;

thread_local! {
    static CATALOG: RefCell<Catalog> = RefCell::default();
}

/// Called once by [`export_catalog!`](crate::export_catalog).
pub fn register(catalog: Catalog) {
    console_error_panic_hook::set_once();
    CATALOG.set(catalog);
}

fn catalog() -> Catalog {
    CATALOG.with_borrow(Catalog::clone)
}
