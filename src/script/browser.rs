//! The kernel that a page was built with, in the browser's own engine.

use super::presenter::Viewer;
use super::{Program, Script};
use crate::{Catalog, Result, error};
use js_sys::Function;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What `web/kernel/runtime.js` serves.
    type Served;
    /// The page puts it in scope of the bindings, so a worker that is given those has it too.
    #[wasm_bindgen(thread_local_v2, js_name = ashdeckProgram)]
    static SERVED: Option<Served>;
    #[wasm_bindgen(method, getter)]
    fn file(this: &Served) -> String;
    #[wasm_bindgen(method, getter)]
    fn version(this: &Served) -> u32;
    #[wasm_bindgen(method, getter)]
    fn call(this: &Served) -> Function;
}

pub(super) struct Engine;

impl Engine {
    pub fn call(&self, task: &str, spec: &str, order: &str) -> Result<String> {
        let call =
            |served: &Served| served.call().call3(&JsValue::NULL, &task.into(), &spec.into(), &order.into()).ok();
        let answer = SERVED.with(|served| call(served.as_ref()?)?.as_string());
        answer.ok_or_else(|| error!("内核意外停止", "the kernel stopped unexpectedly"))
    }
}

/// Whatever file a spec names, a page has only its own kernel. A save's hash says whether that is the one meant.
pub(crate) fn register(mut catalog: Catalog) -> Catalog {
    let program = |served: &Served| Program { file: served.file(), version: served.version(), engine: Engine };
    let Some(script) = SERVED.with(|served| served.as_ref().map(program)).map(Script::load) else { return catalog };
    let viewer = Arc::new(|| Box::new(Viewer::default()) as _);
    if let Ok(script) = &script {
        catalog = catalog.with_game(script.clone(), viewer.clone());
    }
    catalog.with_kernels(Arc::new(move |_, _| script.clone()), viewer)
}
