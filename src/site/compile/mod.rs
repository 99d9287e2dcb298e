//! Compiles a `cdylib` example to a page's wasm module. It runs inside a build script: ours, and
//! that of any crate with games of its own.

mod bindings;
mod cargo;

use std::path::PathBuf;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Builds the calling package's `example` for the browser, with only `features` on, so that
/// [`include_module!`](crate::include_module) can embed it as `name`. Call it from `build.rs`.
///
/// With `ASHDECK_QUICK_PAGES=1` it builds incrementally and without LTO: larger pages, sooner.
/// With `DOCS_RS` set it writes an empty module, since docs need none and that site cannot build one.
pub fn compile_module(example: &str, features: &[&str], name: &str) -> Result<()> {
    compile_in_lane(0, example, features, name)
}

/// Cargo builds one thing at a time in a folder, and LTO uses one core. Each lane has its own folder.
pub(crate) fn compile_in_lane(lane: usize, example: &str, features: &[&str], name: &str) -> Result<()> {
    println!("cargo::rerun-if-changed=src\ncargo::rerun-if-changed=Cargo.toml");
    println!("cargo::rerun-if-env-changed=ASHDECK_QUICK_PAGES\ncargo::rerun-if-env-changed=DOCS_RS");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let [script, wasm] = ["js", "wasm"].map(|ending| out.join(format!("{name}.{ending}")));
    if env::var_os("DOCS_RS").is_some() {
        return Ok(fs::write(script, "").and(fs::write(wasm, ""))?);
    }
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out. Debug and release builds share their modules.
    let pages = out.ancestors().nth(4).unwrap_or(&out).join("pages");
    let folder = pages.join(lane.to_string());
    // Every module is linked to the same file, so two builds at once must take turns.
    fs::create_dir_all(&folder)?;
    let turn = fs::File::create(folder.join("lock"))?;
    turn.lock()?;
    let bound = bindings::bind(&cargo::build(example, features, &folder)?)?;
    fs::write(script, bound.script)?;
    fs::write(wasm, bound.wasm)?;
    // Every module has the same exports, so any one's types serve `tsc`.
    Ok(fs::write(pages.join("kernel.d.ts"), bound.types)?)
}
