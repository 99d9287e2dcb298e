//! One page: a little markup, the spec, a still figure, and everything else in a packed payload.

use super::{Module, html, payload};
use crate::scene::svg::escape;
use crate::{Lang, Playthrough};
use serde_json::Value;

const TEMPLATE: &str = include_str!("../../web/page.html");
const STYLES: &str = include_str!("../../web/page.css");
const BOOT: &str = include_str!(concat!(env!("OUT_DIR"), "/boot.js"));
const SHELL: &str = include_str!(concat!(env!("OUT_DIR"), "/shell.js"));

/// What every page of a module shares.
pub(super) fn payload(module: &Module) -> String {
    let styles = Value::from(html::minified(STYLES));
    // The bindings are a factory, so that workers can be given its source and a trapped instance
    // can be replaced. Its unset `document` keeps them from computing a URL, which throws inside
    // `srcdoc`. The Node entry runs this same script, and has no document for the shell.
    let bindings = format!("function ashdeckBindings(document){{\n{}\nreturn wasm_bindgen}}", module.bindings);
    let script = format!("{bindings}\nvar ashdeckStyles={styles};\nif(globalThis.document){SHELL}");
    payload::pack(module.unpacker, &script, module.wasm)
}

/// `figure` is the SVG to show where scripts or WebAssembly cannot run.
pub(super) fn assemble(payload: &str, opening: &Playthrough, figure: &str) -> String {
    let (spec, title) = (opening.spec(), opening.spec().title());
    let (zh, en) = (title.get(Lang::Zh), title.get(Lang::En));
    html::fill(
        TEMPLATE,
        &[
            ("title", &escape(&if zh == en { en.to_owned() } else { format!("{zh} {en}") })),
            ("summary", &escape(spec.facts().summary.get(Lang::En))),
            ("palette", &html::palette()),
            ("figure", figure),
            ("opening", &html::script_json(&opening.save())),
            ("payload", payload),
            ("boot", BOOT),
        ],
    )
}
