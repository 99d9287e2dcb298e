//! Keeps logs in the browser's storage so that no entry is ever lost.
//!
//! Each log has a key of its own, so a link, an import or a new log never lands on another. A write
//! first reads the key and merges with what another tab put there. Text that cannot be read is never
//! written over, and a log that cannot be stored is held in memory and offered as a file.

use super::Tabletop;
use super::merge::merge;
use super::stamp::{LAST_SECOND, Stamp};
use crate::kernel::json::parse_json;
use crate::kernel::loader;
use crate::kernel::save;
use crate::kernel::shelf::Shelf;
use crate::scene::Host;
use crate::{Game, Result, Rng, Spec, Text, text};
use serde_json::{Value, json};

/// The names of the stored logs, a line each. A name is the time that the log began, and its seed.
pub(super) const INDEX_KEY: &str = "tabletop.logs";
/// The name of the log that the plain page reopens.
pub(super) const CURRENT_KEY: &str = "tabletop.current";

/// A log's key holds its save, or nothing but an empty string once it has been cleared.
pub(super) fn log_key(name: &str) -> String {
    format!("tabletop.log.{name}")
}

/// Text that the page offers as a file.
pub(super) struct Rescue {
    pub name: String,
    pub contents: String,
    /// Why it could not be read; `None` for a sound log that could not be stored.
    pub damage: Option<Text>,
}

#[derive(Default)]
pub(super) struct Keeper {
    /// The log that the page writes to. One that a link or script put here has no name until it is written in.
    pub name: Option<String>,
    pub stored_names: Vec<String>,
    pub rescues: Vec<Rescue>,
    /// Where this page notes the log to reopen. Each link and each embedded spec has its own.
    resume_key: String,
    /// The stored text as last seen, which need not be read again.
    known: String,
    known_entries: usize,
    /// Whether the page was handed a log with no entries, whose seed may therefore still change.
    was_blank: bool,
}

fn read(text: &str) -> Result<(Spec, Vec<String>)> {
    let opened =
        save::read(&parse_json(text)?, &Shelf { loaders: vec![loader::of::<Tabletop>()], ..Shelf::default() })?;
    Ok((opened.spec, opened.ops.unwrap_or_default()))
}

/// The name that a log carries in its spec, if a page gave it one.
fn name_of(spec: &Spec) -> Option<String> {
    let began = Stamp::parse(spec.json()["id"].as_str()?)?;
    Some(format!("{began}.{}", spec.seed))
}

pub(super) fn local_seconds(host: &Host<'_>) -> i64 {
    let (seconds, offset) = host.clock();
    seconds + i64::from(offset)
}

impl Keeper {
    pub fn is_unsaved(&self) -> bool {
        self.rescues.iter().any(|rescue| rescue.damage.is_none() && Some(&rescue.name) == self.name.as_ref())
    }

    fn set_rescue(&mut self, name: &str, contents: Option<String>, damage: Option<Text>) {
        self.rescues.retain(|rescue| rescue.name != name || rescue.damage.is_some() != damage.is_some());
        self.rescues.extend(contents.map(|contents| Rescue { name: name.to_owned(), contents, damage }));
    }

    fn read_index(&mut self, host: &Host<'_>) {
        self.stored_names = host.stored(INDEX_KEY).unwrap_or_default().lines().map(str::to_owned).collect();
    }

    /// Which log the page shows. Without this, writing after a reload would begin a copy of it.
    pub fn remember(&self) -> Value {
        json!({"name": self.name, "resumeKey": self.resume_key})
    }

    pub fn recall(&mut self, memory: &Value) {
        self.name = memory["name"].as_str().map(str::to_owned);
        self.resume_key = memory["resumeKey"].as_str().unwrap_or(CURRENT_KEY).to_owned();
        self.known.clear();
    }

    pub fn opened(&mut self, fresh: bool, host: &mut Host<'_>) {
        let is_reloaded = !self.resume_key.is_empty();
        if is_reloaded {
            self.read_index(host);
            return if self.name.is_some() { self.follow(host) } else { self.let_go(host) };
        }
        let opening = Rng::new(1, &host.playthrough().save()).bits();
        self.resume_key = if fresh { CURRENT_KEY.to_owned() } else { format!("{CURRENT_KEY}.{opening}") };
        self.let_go(host);
        self.resume(host);
    }

    fn resume(&mut self, host: &mut Host<'_>) {
        self.read_index(host);
        if let Some(name) = host.stored(&self.resume_key) {
            self.open(&name, host);
        }
    }

    /// Shows a stored log, with any entries of it that could not be stored.
    pub fn open(&mut self, name: &str, host: &mut Host<'_>) {
        let unsaved = self.rescues.iter().find(|rescue| rescue.name == name && rescue.damage.is_none());
        let text = unsaved.map(|rescue| rescue.contents.clone()).or_else(|| host.stored(&log_key(name)));
        let Some(text) = text.filter(|text| !text.is_empty()) else { return };
        match read(&text) {
            Ok(_) => self.show(Some(name.to_owned()), &text, host),
            Err(cause) => self.set_rescue(name, Some(text), Some(cause.text().clone())),
        }
    }

    fn show(&mut self, name: Option<String>, save: &str, host: &mut Host<'_>) {
        (self.name, self.known, self.was_blank) = (name, String::new(), false);
        host.restore(save);
        host.replaced(text!("已打开另一份日志。", "Another log is open."));
    }

    /// Opens an exported log beside the stored ones. Another copy of a stored log merges with it.
    pub fn import(&mut self, file: &str, host: &mut Host<'_>) {
        match read(file) {
            Ok((spec, _)) => self.show(name_of(&spec), file, host),
            Err(cause) => host.notice(text!("没有导入：{cause}", "Not imported: {cause}", cause = cause.text())),
        }
    }

    /// A script or the Spec panel replaced the log on the page. The stored one stays as it is.
    pub fn let_go(&mut self, host: &mut Host<'_>) {
        if self.name.is_some() && !self.is_unsaved() {
            host.notice(text!(
                "你的日志还在，可以从“其他日志”打开。",
                "Your log is still stored. Open it under \"Other logs\"."
            ));
        }
        (self.name, self.was_blank) = (None, host.playthrough().ops().is_empty());
    }

    /// Stores the page's log after a change by the player.
    pub fn keep(&mut self, host: &mut Host<'_>) {
        if let Some(name) = self.name.clone() {
            if self.reconcile(&name, host) && host.store(&self.resume_key, &name).is_err() {
                self.set_rescue(&name, Some(host.playthrough().save()), None);
            }
        } else if !host.playthrough().ops().is_empty() {
            let seed = host.playthrough().spec().seed;
            let seed = if self.was_blank && seed == Tabletop::INFO.seed { host.fresh_seed() } else { seed };
            self.rename(seed, host);
        }
    }

    /// Carries the page's log on under a name that nothing has used.
    fn rename(&mut self, seed: u32, host: &mut Host<'_>) {
        self.begin(seed, host.playthrough().ops().to_vec(), host);
    }

    /// Starts an empty log. The page's present one stays in storage, or on offer as a file.
    pub fn begin_another(&mut self, host: &mut Host<'_>) {
        self.begin(host.fresh_seed(), Vec::new(), host);
        host.replaced(text!(
            "已另起一份，旧的在“其他日志”里。",
            "This is a new log. The last is under \"Other logs\"."
        ));
    }

    fn begin(&mut self, seed: u32, entries: Vec<String>, host: &mut Host<'_>) {
        let mut seconds = local_seconds(host).clamp(0, LAST_SECOND / 2);
        let name = |seconds| format!("{}.{seed}", Stamp::at(seconds));
        let is_used =
            |name: &str| host.stored(&log_key(name)).is_some() || self.rescues.iter().any(|rescue| rescue.name == name);
        while is_used(&name(seconds)) {
            seconds += 1;
        }
        (self.name, self.known) = (Some(name(seconds)), String::new());
        let changes = vec![("id".into(), Stamp::at(seconds).to_string().into()), ("seed".into(), Value::from(seed))];
        host.load(changes, entries);
    }

    /// Makes the page and the storage hold the same entries. True if they now do; if the page had
    /// to change first, that change comes back to [`keep`](Self::keep).
    fn reconcile(&mut self, name: &str, host: &mut Host<'_>) -> bool {
        let (key, ours) = (log_key(name), host.playthrough().ops());
        let stored = host.stored(&key).unwrap_or_default();
        let only_grew = stored == self.known && ours.len() >= self.known_entries;
        if !stored.is_empty() && !only_grew {
            match read(&stored) {
                // Another log under the same name, such as an edited export.
                Ok((spec, _)) if spec.json() != host.playthrough().spec().json() => {
                    self.rename(host.playthrough().spec().seed, host);
                    return false;
                }
                Ok((_, theirs)) => {
                    let merged = merge(&theirs, ours);
                    if merged != ours {
                        host.load(Vec::new(), merged);
                        return false;
                    }
                }
                Err(cause) => {
                    self.set_rescue(name, None, None);
                    self.set_rescue(name, Some(stored), Some(cause.text().clone()));
                    self.rename(host.playthrough().spec().seed, host);
                    return false;
                }
            }
        }
        let save = host.playthrough().save();
        let is_stored = (save == stored || host.store(&key, &save).is_ok()) && self.list(name, true, host).is_ok();
        self.set_rescue(name, (!is_stored).then(|| save.clone()), None);
        (self.known, self.known_entries) =
            (if is_stored { save } else { String::new() }, host.playthrough().ops().len());
        is_stored
    }

    /// Adds a name to the index, or takes it off.
    fn list(&mut self, name: &str, listed: bool, host: &mut Host<'_>) -> Result<()> {
        self.read_index(host);
        if self.stored_names.iter().any(|own| own == name) == listed {
            return Ok(());
        }
        self.stored_names.retain(|own| own != name);
        self.stored_names.extend(listed.then(|| name.to_owned()));
        host.store(INDEX_KEY, &self.stored_names.join("\n"))
    }

    /// Another tab wrote to the storage.
    pub fn follow(&mut self, host: &mut Host<'_>) {
        match self.name.clone() {
            Some(name) if host.stored(&log_key(&name)).is_some_and(|text| text.is_empty()) && !self.is_unsaved() => {
                self.begin_afresh(host)
            }
            Some(name) => _ = self.reconcile(&name, host),
            None if host.playthrough().ops().is_empty() => self.resume(host),
            None => self.read_index(host),
        }
    }

    /// Deletes the page's log, which the player has agreed to.
    pub fn clear(&mut self, host: &mut Host<'_>) {
        if let Some(name) = self.name.clone() {
            let key = log_key(&name);
            if host.stored(&key).is_some() && host.store(&key, "").and_then(|()| self.list(&name, false, host)).is_err()
            {
                return host.notice(text!(
                    "浏览器不允许改动存储，日志没有清空。",
                    "The browser would not change its storage, so the log was not cleared."
                ));
            }
            self.set_rescue(&name, None, None);
        }
        self.begin_afresh(host);
        host.replaced(text!("日志已清空。", "The log is cleared."));
    }

    fn begin_afresh(&mut self, host: &mut Host<'_>) {
        self.name = None;
        self.read_index(host);
        let seed = host.fresh_seed();
        host.load(vec![("id".into(), Tabletop::INFO.id.into()), ("seed".into(), seed.into())], Vec::new());
    }
}
