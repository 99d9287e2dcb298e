//! wasm-bindgen, run as a library so that no second tool can drift from the crate.

use super::Result;
use std::path::Path;

pub(super) struct Bound {
    pub wasm: Vec<u8>,
    /// A classic script, the one kind that a page opened from a file and its workers can both run.
    pub script: String,
    /// The TypeScript types of its exports.
    pub types: String,
}

pub(super) fn bind(module: &Path) -> Result<Bound> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).no_modules(true)?.omit_default_module_path(true).typescript(true);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let (script, types) = (output.js().to_owned(), output.ts().unwrap_or_default().to_owned());
    Ok(Bound { wasm: output.wasm_mut().emit_wasm(), script, types })
}
