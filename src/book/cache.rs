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
    program: u64,
    pub contents: BTreeMap<String, ProseContent>,
    /// The files that the build put in the book's sources.
    pub brought: BTreeSet<String>,
}

impl Cache {
    /// `rules_version` tells one text of a kernel from the next.
    pub fn key(request: &ProseRequest, rules_version: u32) -> String {
        format!("{:016x}", portable_hash(&(serde_json::json!(request).to_string(), rules_version)))
    }

    /// An empty cache where there is none, or it is damaged.
    pub fn load(book: &Path, program: u64) -> Self {
        let bytes = std::fs::read(book.join(FOLDER).join("last.json")).unwrap_or_default();
        let mut cache: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        if cache.program != program {
            cache.contents.clear();
        }
        Self { program, ..cache }
    }

    pub fn store(self, book: &Path) -> Result<()> {
        write_if_changed(&book.join(FOLDER).join(".gitignore"), b"*\n")?;
        write_if_changed(&book.join(FOLDER).join("last.json"), serde_json::json!(self).to_string().as_bytes())
    }
}
