//! An author's files as one classic script, the only kind that QuickJS, a page from `file://` and its workers all run.

mod guards;
mod module;

use crate::kernel::hash::portable_hash;
use crate::terminal::files::read_text;
use crate::{ErrorKind, Result, error};
use module::Module;
use oxc_resolver::{ResolveOptions, Resolver};
use serde_json::{Map, json};
use std::path::Path;

const RUNTIME: &str = include_str!("../../../web/bundles/runtime.js");
const OWN_MODULE: &str = "ashdeck/kernel";

pub(super) struct Compiled {
    pub file: String,
    pub version: u32,
    /// An expression, whose value is what the runtime serves.
    pub text: String,
}

fn resolver() -> Resolver {
    let strings = |all: &[&str]| Vec::from_iter(all.iter().map(|text| (*text).to_owned()));
    Resolver::new(ResolveOptions {
        extensions: strings(&[".ts", ".mts", ".js", ".mjs", ".json"]),
        // TypeScript has an import name the file that it would emit.
        extension_alias: vec![(".js".into(), strings(&[".ts", ".js"])), (".mjs".into(), strings(&[".mts", ".mjs"]))],
        condition_names: strings(&["import"]),
        main_fields: strings(&["module", "main"]),
        ..ResolveOptions::default()
    })
}

/// Compiles the kernel at the canonical `path`, whose text is `source`. `used` hears of each file.
pub(super) fn compile(path: &Path, source: String, used: &mut dyn FnMut(&Path)) -> Result<Compiled> {
    let (resolver, home) = (resolver(), path.parent().unwrap_or(path));
    // A page holds these names, and must not tell of the author's other folders.
    let name_of = |path: &Path| {
        let name = path.strip_prefix(home).ok().or(path.file_name().map(Path::new));
        name.unwrap_or(path).to_string_lossy().replace('\\', "/")
    };
    let (mut files, mut modules) = (vec![(path.to_owned(), source)], Vec::new());
    while let Some((path, source)) = files.get(modules.len()).cloned() {
        used(&path);
        let (name, mut places) = (name_of(&path), Map::new());
        let module = Module::compile(&name, source).map_err(|cause| cause.with_kind(ErrorKind::BadKernel))?;
        for (import, line) in module.imports.iter().filter(|(import, _)| import != OWN_MODULE) {
            let missing = |_| {
                let cause = error!(
                    "找不到“{import}”；内核可以导入自己的文件和 {OWN_MODULE}，不能用 Node 的模块",
                    "cannot find \"{import}\"; a kernel may import its own files and {OWN_MODULE}, but none of Node's"
                );
                cause.at(&format!("{name}:{line}")).with_kind(ErrorKind::BadKernel)
            };
            let found = resolver.resolve(path.parent().unwrap_or(&path), import).map_err(missing)?.into_path_buf();
            let place = files.iter().position(|(own, _)| *own == found).unwrap_or(files.len());
            if place == files.len() {
                files.push((found.clone(), read_text(&found)?));
            }
            places.insert(import.clone(), place.into());
        }
        modules.push((name, places, module));
    }
    // It depends on neither the compiler nor line ends, so a save outlives an upgrade and a checkout elsewhere.
    let hash = portable_hash(&Vec::from_iter(files.iter().map(|(_, source)| source.replace("\r\n", "\n"))));
    let (file, version) = (name_of(path), (hash >> 33) as u32 | 1 << 30);

    let (mut code, mut origins) = (String::new(), Vec::new());
    for (name, places, module) in modules {
        code += &format!("[{}, function (require, exports) {{\n", json!(places));
        origins.push(json!({"file": name, "offset": 1 + code.matches('\n').count(), "lines": module.lines}));
        code += &format!("{}\n}}],\n", module.code);
    }
    let (manifest, fuel, given) =
        (json!({"file": file, "version": version, "origins": origins}), guards::FUEL, guards::given());
    let meter = format!("{{ spend: (units) => {fuel} -= units, refill(units) {{ {fuel} = units; }} }}");
    let text = format!(
        "(() => {{\n{RUNTIME}return ashdeckRuntime.serveProgram({manifest}, ({{ {given} }}) => {{\n\
         let {fuel} = 0; return {{ marker: new Error(), meter: {meter}, modules: [\n{code}] }}; }}); }})()"
    );
    Ok(Compiled { file, version, text: safe_in_script(text) })
}

/// `<!--` and `</script` can stand only inside a literal, and would confuse the `<script>` element of a page.
fn safe_in_script(mut text: String) -> String {
    for risk in ["<!--", "</script"] {
        for (place, _) in text.to_ascii_lowercase().rmatch_indices(risk) {
            text.replace_range(place..=place, "\\x3c");
        }
    }
    text
}
