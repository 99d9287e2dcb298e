//! The nested cargo build of one wasm module.

use super::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds in `folder`, and returns the module's path.
pub(super) fn build(example: &str, features: &[&str], folder: &Path) -> Result<PathBuf> {
    let (profile, settings) = match env::var_os("ASHDECK_QUICK_PAGES") {
        Some(_) => ("quick-page", ["opt-level=1", "lto=false", "codegen-units=64", "incremental=true"]),
        None => ("page", ["opt-level='z'", "lto=true", "codegen-units=1", "incremental=false"]),
    };
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--quiet", "--no-default-features", "--target", TARGET, "--profile", profile]);
    cargo.args(["--example", example, "--features", &features.join(",")]).arg("--target-dir").arg(folder);
    for setting in ["inherits='release'", "panic='abort'", "strip='debuginfo'"].iter().chain(&settings) {
        cargo.args(["--config", &format!("profile.{profile}.{setting}")]);
    }
    // The outer build's flags, features and clippy wrapper are not for this one.
    for (variable, _) in env::vars_os().filter(|(variable, _)| variable.to_string_lossy().starts_with("CARGO_FEATURE_"))
    {
        cargo.env_remove(variable);
    }
    // A little more inlining than opt-level z allows leaves fewer functions, which run and compress better.
    let mut flags = [hide_home_folder(), vec!["-Cllvm-args=-inline-threshold=15".into()]].concat();
    // Every browser that can unpack a page has it.
    flags.push("-Ctarget-feature=+simd128".into());
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    if !cargo.status()?.success() {
        return Err(
            format!("{example} did not build; if the target is missing, run `rustup target add {TARGET}`").into()
        );
    }
    Ok(folder.join(TARGET).join(profile).join("examples").join(format!("{example}.wasm")))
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
