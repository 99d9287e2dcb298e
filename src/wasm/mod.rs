//! The wasm module's exports. Structured values cross as JSON text, through the native parser.

mod device;
mod lab;
mod page;
mod painter;
mod panels;
mod reports;
mod runner;
mod tasks;

use crate::{Catalog, Error, Lang};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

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

/// A real JS `Error` with the command line's message; its `zh` property has the Chinese one.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(error.text().get(Lang::En));
        let _ = js_sys::Reflect::set(&thrown, &"zh".into(), &error.text().get(Lang::Zh).into());
        thrown.into()
    }
}
