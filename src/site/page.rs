//! One page: the spec, a still figure, the wasm module with its bindings, and the shell.

use super::{Module, html};
use crate::scene::svg::escape;
use crate::{Lang, Playthrough, Spec};
use base64::prelude::{BASE64_STANDARD, Engine};

const TEMPLATE: &str = include_str!("../../web/page.html");
const STYLES: &str = include_str!("../../web/page.css");
const SHELL: &str = include_str!("../../web/bundles/shell.js");

/// What a page holds besides its game.
pub(super) struct Parts<'a> {
    pub module: &'a Module,
    /// The module's wasm, from [`pack`].
    pub packed: &'a str,
    /// The SVG to show where scripts or WebAssembly cannot run.
    pub figure: &'a str,
    /// Whether `index.html` will lie beside it.
    pub has_gallery: bool,
}

/// A module as zlib in base64, which a browser unpacks by itself.
pub(super) fn pack(wasm: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(wasm, 9))
}

/// The bindings as a factory, so that workers can be given its source and a trapped instance can be replaced.
/// Its unset `document` keeps them from computing a URL, which throws inside `srcdoc`.
/// An author's kernel is the default of a parameter, so that Node can give another.
fn bindings(module: &Module, spec: &Spec) -> String {
    let (program, bindings) = (spec.loader.program().unwrap_or("null"), module.bindings);
    format!("function ashdeckBindings(document, ashdeckProgram = {program}) {{\n{bindings}\nreturn wasm_bindgen;\n}}")
}

/// A module with no page around it, for a chapter's workers.
pub(super) fn kernel_file(stem: &str, module: &Module, packed: &str, spec: &Spec) -> String {
    let (stem, bindings) = (serde_json::json!(stem), bindings(module, spec));
    format!("(globalThis.ashdeckKernels ??= {{}})[{stem}] = {{ bindings: {bindings}, wasm: '{packed}' }};\n")
}

pub(super) fn assemble(opening: &Playthrough, parts: &Parts<'_>) -> String {
    let (spec, title) = (opening.spec(), opening.spec().title());
    let (zh, en) = (title.get(Lang::Zh), title.get(Lang::En));
    html::fill(
        TEMPLATE,
        &[
            ("title", &escape(&if zh == en { en.to_owned() } else { format!("{zh} {en}") })),
            ("summary", &escape(spec.facts().summary.get(Lang::En))),
            ("gallery", if parts.has_gallery { "<link rel=\"index\" href=\"index.html\">\n" } else { "" }),
            ("styles", &(html::palette() + STYLES)),
            ("figure", parts.figure),
            ("opening", &html::script_json(&opening.save())),
            ("wasm", parts.packed),
            ("bindings", &bindings(parts.module, spec)),
            ("shell", SHELL),
        ],
    )
}
