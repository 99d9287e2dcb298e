//! What the last build of a book measured, so that the next measures only what has changed.

use super::sources::write_if_changed;
use crate::Result;
use crate::kernel::hash::portable_hash;
use crate::lab::prose::{ProseContent, ProseRequest};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// It lies beside `book.toml`, where `mdbook serve` does not look.
const FOLDER: &str = ".ashdeck-cache";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Cache {
    /// Another program may have other rules.
    program: String,
    pub contents: BTreeMap<String, ProseContent>,
    /// The files that the build put in the book's sources.
    pub brought: BTreeSet<String>,
}

fn this_program() -> String {
    let file = std::env::current_exe().and_then(std::fs::metadata);
    format!("{:?}", file.map(|file| (file.len(), file.modified().ok())).ok())
}

impl Cache {
    pub fn key(request: &ProseRequest) -> String {
        format!("{:016x}", portable_hash(&serde_json::json!(request).to_string()))
    }

    /// An empty cache where there is none, or it is damaged.
    pub fn load(book: &Path) -> Self {
        let bytes = std::fs::read(book.join(FOLDER).join("last.json")).unwrap_or_default();
        let mut cache: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        if cache.program != this_program() {
            cache.contents.clear();
        }
        cache
    }

    pub fn store(mut self, book: &Path) -> Result<()> {
        self.program = this_program();
        write_if_changed(&book.join(FOLDER).join(".gitignore"), b"*\n")?;
        write_if_changed(&book.join(FOLDER).join("last.json"), serde_json::json!(self).to_string().as_bytes())
    }
}
