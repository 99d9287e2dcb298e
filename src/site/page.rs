//! One page: markup, styles, the spec, and the script and wasm compressed.

use super::{Module, html};
use crate::scene::svg::escape;
use crate::{Lang, Playthrough};
use base64::prelude::{BASE64_STANDARD, Engine};

const TEMPLATE: &str = include_str!("../../web/page.html");
const STYLES: &str = include_str!("../../web/page.css");
const BOOT: &str = include_str!(concat!(env!("OUT_DIR"), "/boot.js"));
const SHELL: &str = include_str!(concat!(env!("OUT_DIR"), "/shell.js"));

fn compressed(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 10))
}

/// `figure` is the SVG to show where scripts or WebAssembly cannot run.
pub(super) fn pack(module: &Module, opening: &Playthrough, figure: &str) -> String {
    let spec = opening.spec();
    // A factory, so that workers can be given its source and a trapped instance can be replaced.
    // The unset `document` keeps the bindings from computing a URL, which throws inside `srcdoc`.
    let script = format!("function ashdeckBindings(document){{\n{}\nreturn wasm_bindgen}}\n{SHELL}", module.bindings);
    let title = spec.title();
    let title = if title.get(Lang::Zh) == title.get(Lang::En) {
        title.get(Lang::En).to_owned()
    } else {
        format!("{} {}", title.get(Lang::Zh), title.get(Lang::En))
    };
    html::fill(
        TEMPLATE,
        &[
            ("title", &escape(&title)),
            ("summary", &escape(spec.info().summary.get(Lang::En))),
            ("styles", &html::stylesheet(STYLES)),
            ("figure", figure),
            ("opening", &html::script_json(&opening.save())),
            ("script", &compressed(script.as_bytes())),
            ("wasm", &compressed(module.wasm)),
            ("boot", BOOT),
        ],
    )
}
