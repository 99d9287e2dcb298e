//! A list of games, and the reading of any spec, save or link of theirs.

use super::error::{ErrorKind, Result, unknown};
use super::field::mismatch;
use super::json::parse_json;
use super::loader::{Finder, Loader, is_kernel};
use super::spec::{Origin, Spec};
use super::{link, save};
use crate::{error, text};
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct Shelf {
    pub loaders: Vec<Arc<dyn Loader>>,
    pub kernels: Option<Finder>,
    /// That of the spec being read, from which its kernel is found.
    pub folder: String,
}

/// What a file or a link holds.
pub(crate) struct Opened {
    pub spec: Spec,
    /// The checked ops of a save; `None` for a spec.
    pub ops: Option<Vec<String>>,
}

impl Shelf {
    pub fn ids(&self) -> Vec<&str> {
        self.loaders.iter().map(|loader| &*loader.facts().id).collect()
    }

    pub fn place(&self, id: &str) -> Result<usize> {
        let ids = self.ids();
        let found = ids.iter().position(|own| *own == id);
        found.ok_or_else(|| unknown(&text!("原型", "game"), id, &ids).with_kind(ErrorKind::BadSpec))
    }

    /// A game's default spec.
    pub fn spec(&self, id: &str) -> Result<Spec> {
        Spec::load(&self.loaders[self.place(id)?], &json!({}), Origin::default())
    }

    /// Validates a spec that names its game, or that a game recognises as its own.
    pub fn load(&self, source: &Value, origin: Origin<'_>) -> Result<Spec> {
        if let Some(name) = source.get("kernel").and_then(Value::as_str).filter(|name| is_kernel(name)) {
            match self.kernel(name) {
                Ok(loader) => return Spec::load(&loader, source, origin),
                // One of the book's own files, which may name a kernel that it does not come with.
                Err(cause)
                    if cause.kind() == ErrorKind::Io && self.loader_for(source).is_ok_and(|(_, inferred)| inferred) => {
                }
                Err(cause) => return Err(cause),
            }
        }
        let (loader, inferred) = self.loader_for(source).map_err(|cause| cause.with_kind(ErrorKind::BadSpec))?;
        Spec::load(loader, source, Origin { inferred, ..origin })
    }

    fn kernel(&self, name: &str) -> Result<Arc<dyn Loader>> {
        let absent = || {
            error!("它需要内核 {name}，这里没有", "it needs the kernel {name}, which is not here")
                .with_kind(ErrorKind::Io)
        };
        self.kernels.as_ref().ok_or_else(absent)?(name, &self.folder)
    }

    /// The shelf for reading a file in this folder.
    pub fn within(&self, folder: &std::path::Path) -> Self {
        Self { folder: folder.to_string_lossy().into_owned(), ..self.clone() }
    }

    fn loader_for(&self, source: &Value) -> Result<(&Arc<dyn Loader>, bool)> {
        match source.get("game") {
            _ if !source.is_object() => Err(mismatch(&text!("规格（JSON 对象）", "a spec (a JSON object)"), source)),
            Some(Value::String(id)) => Ok((&self.loaders[self.place(id).map_err(|cause| cause.at("game"))?], false)),
            Some(other) => Err(mismatch(&text!("原型的 id", "the id of a prototype"), other).at("game")),
            None => {
                let (found, ids) =
                    (self.loaders.iter().find(|loader| loader.recognises(source)), self.ids().join(", "));
                found.map(|loader| (loader, true)).ok_or_else(|| {
                    error!(
                        "看不出这是哪个原型的规格；请加上 \"game\"，可用：{ids}",
                        "cannot tell which game this spec is for; add \"game\" with one of: {ids}"
                    )
                })
            }
        }
    }

    /// Reads a spec, a save or a link.
    pub fn open(&self, text: &str) -> Result<Opened> {
        self.open_over(text, None)
    }

    /// Reads what is given to the page of `own`'s game, where a spec need not name its game.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a page uses it"))]
    pub fn open_as(&self, own: &Spec, text: &str, preset: Option<&str>) -> Result<Opened> {
        let source = document(text)?;
        let opened = if source.is_object() && !save::is_save(&source) && source.get("game").is_none() {
            let origin =
                Origin { text: Some(text), inferred: own.loader.recognises(&source), preset, rules_version: None };
            Opened { spec: Spec::load(&own.loader, &source, origin)?, ops: None }
        } else {
            self.open_over(text, preset)?
        };
        own.check_same_game(&opened.spec).map(|()| opened)
    }

    /// Like [`open`](Self::open), with a spec's fields laid over those of a preset.
    pub fn open_over(&self, text: &str, preset: Option<&str>) -> Result<Opened> {
        let document = document(text)?;
        match (save::is_save(&document), preset) {
            (true, None) => save::read(&document, self),
            (true, Some(_)) => {
                Err(error!("存档自带完整的规格，不能再用预设", "a save holds its whole spec, so it takes no preset"))
            }
            (false, _) => {
                let origin = Origin { text: Some(text), preset, ..Origin::default() };
                Ok(Opened { spec: self.load(&document, origin)?, ops: None })
            }
        }
    }
}

impl Spec {
    /// Refuses the spec of another game than this one's.
    pub(crate) fn check_same_game(&self, other: &Self) -> Result<()> {
        let (own, other) = (&self.facts().id, &other.facts().id);
        if own == other {
            return Ok(());
        }
        let cause = error!("这是 {other} 的规格，而本页是 {own}", "this spec is for {other}, but the page plays {own}");
        Err(cause.with_kind(ErrorKind::BadSpec))
    }
}

/// The JSON in a file's text, or behind a link.
pub(crate) fn document(text: &str) -> Result<Value> {
    if link::is_link(text) { parse_json(&link::decode(text)?) } else { parse_json(text) }
}
