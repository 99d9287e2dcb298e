//! Compiles a `cdylib` example to a page's wasm module. It runs inside a build script: ours, and
//! that of any crate with games of its own.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the calling package's `example` for the browser, with only `features` on, so that
/// [`include_module!`](crate::include_module) can embed it as `name`. Call it from `build.rs`.
///
/// With `ASHDECK_QUICK_PAGES=1` it builds incrementally and without LTO: larger pages, sooner.
pub fn compile_module(example: &str, features: &[&str], name: &str) -> Result<(), Box<dyn Error>> {
    compile_in_lane(0, example, features, name)
}

/// Cargo builds one thing at a time in a folder, and LTO uses one core. Each lane has its own folder.
pub(crate) fn compile_in_lane(lane: usize, example: &str, features: &[&str], name: &str) -> Result<(), Box<dyn Error>> {
    println!(
        "cargo::rerun-if-changed=src\ncargo::rerun-if-changed=Cargo.toml\ncargo::rerun-if-env-changed=ASHDECK_QUICK_PAGES"
    );
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out. Debug and release builds share their modules.
    let folder = out.ancestors().nth(4).unwrap_or(&out).join(format!("pages/{lane}"));
    let (profile, settings) = match env::var_os("ASHDECK_QUICK_PAGES") {
        Some(_) => ("quick-page", ["opt-level=1", "lto=false", "codegen-units=64", "incremental=true"]),
        None => ("page", ["opt-level='z'", "lto=true", "codegen-units=1", "incremental=false"]),
    };
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args([
        "build",
        "--quiet",
        "--no-default-features",
        "--target",
        TARGET,
        "--example",
        example,
        "--profile",
        profile,
    ]);
    cargo.args(["--features", &features.join(",")]).arg("--target-dir").arg(&folder);
    for setting in ["inherits='release'", "panic='abort'", "strip='debuginfo'"].iter().chain(&settings) {
        cargo.args(["--config", &format!("profile.{profile}.{setting}")]);
    }
    // The outer build's flags, features and clippy wrapper are not for this one.
    for (variable, _) in env::vars_os().filter(|(variable, _)| variable.to_string_lossy().starts_with("CARGO_FEATURE_"))
    {
        cargo.env_remove(variable);
    }
    // A little more inlining than opt-level z allows leaves fewer functions, which compress better.
    let flags = [hide_home_folder(), vec!["-Cllvm-args=-inline-threshold=15".into()]].concat();
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    // Every module is linked to the same file, so two builds at once must take turns.
    fs::create_dir_all(&folder)?;
    let turn = fs::File::create(folder.join("lock"))?;
    turn.lock()?;
    if !cargo.status()?.success() {
        return Err(format!(
            "the {name} module did not build; if the target is missing, run `rustup target add {TARGET}`"
        )
        .into());
    }
    compile_unpacker(&out.join(format!("{name}.unpacker.wasm")))?;
    bind(&folder.join(TARGET).join(profile).join("examples").join(format!("{example}.wasm")), &out, name)
}

/// It has no dependencies, so it needs no cargo.
fn compile_unpacker(output: &Path) -> Result<(), Box<dyn Error>> {
    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc.current_dir(env!("CARGO_MANIFEST_DIR")).args(["web/unpacker.rs", "--edition=2024", "--crate-type=cdylib"]);
    rustc.args(["--target", TARGET, "-Copt-level=s", "-Clto", "-Cpanic=abort", "-Cstrip=symbols", "-o"]).arg(output);
    if rustc.status()?.success() { Ok(()) } else { Err("the page's unpacker did not build".into()) }
}

/// Panic messages name source files, and a published page must not name the builder's folders.
fn hide_home_folder() -> Vec<String> {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let sources =
        cargo_home.and_then(|home| fs::read_dir(home.join("registry/src")).ok()).into_iter().flatten().flatten();
    let mut flags: Vec<_> = sources.map(|source| format!("--remap-path-prefix={}=", source.path().display())).collect();
    flags.sort();
    flags
}

fn bind(wasm: &Path, out: &Path, name: &str) -> Result<(), Box<dyn Error>> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).no_modules(true)?.omit_default_module_path(true).typescript(false);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let is_code = |line: &&str| {
        !line.is_empty() && !["/**", "* ", "*/", "//"].iter().any(|mark| line.starts_with(mark)) && *line != "*"
    };
    let glue: Vec<&str> = output.js().lines().map(str::trim).filter(is_code).collect();
    let glue = without_fetching(&glue.join("\n")).ok_or("wasm-bindgen's bindings have an unexpected form")?;
    fs::write(out.join(format!("{name}.js")), glue)?;
    Ok(fs::write(out.join(format!("{name}.wasm")), output.wasm_mut().emit_wasm())?)
}

/// A page makes no request, so of the bindings' two ways to start it keeps only `initSync`.
fn without_fetching(glue: &str) -> Option<String> {
    let (bindings, rest) = glue.split_once("async function __wbg_load(")?;
    let init_sync = &rest[rest.find("function initSync(")?..rest.find("let __wbg_init_promise;")?];
    let (_, end) = rest.split_once("return Object.assign(__wbg_init, ")?;
    Some(format!("{bindings}{init_sync}return Object.assign({end}"))
}
