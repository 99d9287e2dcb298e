//! With the `pages` feature, compiles a wasm module for each family.

#[cfg(feature = "pages")]
#[expect(dead_code, reason = "`compile_module` is for other crates")]
#[path = "src/site/compile/mod.rs"]
mod compile;

use std::path::PathBuf;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let list = PathBuf::from(env::var("OUT_DIR")?).join("modules.rs");
    Ok(fs::write(list, format!("&[{}]", modules()?.concat()))?)
}

/// A Rust expression for each enabled family's name and module.
#[cfg(feature = "pages")]
fn modules() -> Result<Vec<String>> {
    println!("cargo::rerun-if-changed=web/module.rs");
    let (enabled, manifest) =
        (env::var("CARGO_CFG_FEATURE")?, fs::read_to_string("Cargo.toml")?.parse::<toml::Table>()?);
    // The families are the members of the `games` feature. Kernels in TypeScript share one more module.
    let listed = manifest["features"]["games"].as_array().ok_or("Cargo.toml has no `games` feature")?;
    let families = listed.iter().filter_map(toml::Value::as_str).chain(["scripts"]).enumerate();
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
