//! How a game's rules are made from a spec, with the game's type erased.

use super::error::Result;
use super::facts::Facts;
use super::game::{Game, Info};
use super::preset::Preset;
use super::reader::Fields;
use super::rules::Rules;
use serde_json::Value;
use std::marker::PhantomData;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) trait Loader: Send + Sync + RefUnwindSafe {
    fn facts(&self) -> &Facts;

    /// Declares and reads the game's own fields.
    fn build(&self, fields: &mut Fields<'_>) -> Result<Arc<dyn Rules>>;

    fn presets(&self) -> Vec<Preset> {
        Vec::new()
    }

    /// Whether a spec that names no game is one of this game's.
    fn recognises(&self, _source: &Value) -> bool {
        false
    }

    /// The script that a page needs beside its wasm module, if the rules are not in that.
    fn program(&self) -> Option<&str> {
        None
    }

    /// What the public API shows of a compiled game. Shared code reads [`facts`](Self::facts).
    fn info(&self) -> Option<&'static Info> {
        None
    }
}

/// Opens the kernel that a spec names, given that name and the spec's folder.
pub(crate) type Finder = Arc<dyn Fn(&str, &str) -> Result<Arc<dyn Loader>> + Send + Sync + RefUnwindSafe>;

/// Whether a file's name is that of a kernel.
pub(crate) fn is_kernel(name: &str) -> bool {
    [".ts", ".mts", ".js", ".mjs"].iter().any(|ending| name.ends_with(ending))
}

struct Compiled<G>(Facts, PhantomData<fn() -> G>);

pub(crate) fn of<G: Game>() -> Arc<dyn Loader> {
    Arc::new(Compiled::<G>(Facts::of::<G>(), PhantomData))
}

impl<G: Game> Loader for Compiled<G> {
    fn facts(&self) -> &Facts {
        &self.0
    }

    fn build(&self, fields: &mut Fields<'_>) -> Result<Arc<dyn Rules>> {
        Ok(Arc::new(G::new(fields)?))
    }

    fn presets(&self) -> Vec<Preset> {
        G::presets()
    }

    fn recognises(&self, source: &Value) -> bool {
        G::recognises(source)
    }

    fn info(&self) -> Option<&'static Info> {
        Some(G::INFO)
    }
}

/// Unwraps a result for the public API, which offers compiled games alone.
pub(crate) fn compiled<T>(result: Result<T>) -> T {
    result.expect("the rules of a compiled game cannot fail")
}
