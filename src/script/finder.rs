//! Finds the kernel that a spec names, and compiles it once for as long as its files stay as they are.

use super::compile::{Compiled, compile};
use super::presenter::Viewer;
use super::{Engine, Program, Script};
use crate::kernel::loader::Loader;
use crate::terminal::files::read_text;
use crate::{Catalog, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

struct Known {
    sources: Vec<(PathBuf, Option<Vec<u8>>)>,
    loader: Arc<dyn Loader>,
}

pub(crate) fn register(catalog: Catalog) -> Catalog {
    let known = Mutex::<BTreeMap<PathBuf, Known>>::default();
    let find = move |name: &str, folder: &str| {
        // `ashdeck spec a/mine.ts > b/mine.json` names the file from the working folder.
        let beside = Path::new(folder).join(name);
        let path = if beside.exists() || !Path::new(name).exists() { beside } else { name.into() };
        open(&path, &mut known.lock().unwrap_or_else(PoisonError::into_inner))
    };
    catalog.with_kernels(Arc::new(find), Arc::new(|| Box::new(Viewer::default())))
}

fn open(path: &Path, known: &mut BTreeMap<PathBuf, Known>) -> Result<Arc<dyn Loader>> {
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_current = |own: &&Known| own.sources.iter().all(|(path, bytes)| std::fs::read(path).ok() == *bytes);
    if let Some(own) = known.get(&whole).filter(is_current) {
        return Ok(own.loader.clone());
    }
    let mut sources = Vec::new();
    let Compiled { file, version, text } = compile(&whole, read_text(path)?, &mut |path| {
        sources.push((path.to_owned(), std::fs::read(path).ok()));
    })?;
    let loader = Script::load(Program { file, version, engine: Engine::new(text) })?;
    known.insert(whole, Known { sources, loader: loader.clone() });
    Ok(loader)
}
