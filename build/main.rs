//! Links the page's scripts and, with the `pages` feature, compiles a wasm module for each family.

#[cfg(feature = "pages")]
#[expect(dead_code, reason = "`compile_module` is for other crates")]
#[path = "../src/site/compile.rs"]
mod compile;
mod link;

use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=web");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (entry, name) in
        [("web/shell/main.js", "shell.js"), ("web/boot.js", "boot.js"), ("web/embed/element.js", "embed.js")]
    {
        fs::write(out.join(name), link::link(Path::new(entry))?)?;
    }
    fs::write(out.join("modules.rs"), format!("&[{}]", modules()?.concat()))?;
    Ok(())
}

/// A Rust expression for each enabled family's name and module.
#[cfg(feature = "pages")]
fn modules() -> Result<Vec<String>> {
    let enabled = env::var("CARGO_CFG_FEATURE")?;
    let manifest = fs::read_to_string("Cargo.toml")?;
    // The families are the members of the `games` feature.
    let listed = manifest
        .split_once("\ngames = [")
        .and_then(|(_, rest)| rest.split_once(']'))
        .ok_or("Cargo.toml has no `games` feature")?
        .0;
    let families = listed.split('"').skip(1).step_by(2).enumerate();
    let families: Vec<_> =
        families.filter(|(_, family)| enabled.split(',').any(|feature| feature == *family)).collect();
    let compile_lane = |lane: usize| {
        let mut own = families.iter().filter(|(place, _)| place % 2 == lane);
        own.try_for_each(|(_, family)| {
            compile::compile_in_lane(lane, "module", &[family], family).map_err(|cause| cause.to_string())
        })
    };
    std::thread::scope(|scope| {
        let second = scope.spawn(|| compile_lane(1));
        compile_lane(0).and(second.join().expect("compiling does not panic"))
    })?;
    Ok(families.iter().map(|(_, family)| format!("({family:?}, crate::include_module!({family:?})),")).collect())
}

#[cfg(not(feature = "pages"))]
fn modules() -> Result<Vec<String>> {
    Ok(Vec::new())
}
