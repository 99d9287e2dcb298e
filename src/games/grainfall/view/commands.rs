//! What buttons, keys, timers and the console ask for.

use super::attempt::Mode;
use super::codex::ENTRIES;
use super::progress::{Count, Progress};
use super::{Page, Ui, awards, chamber};
use crate::games::grainfall::campaign::{LEVELS, Slot};
use crate::games::grainfall::state::State;
use crate::scene::Host;
use crate::{Result, Text, text};
use serde_json::Value;

/// On two lines, since a phone would break one in the middle of a word.
pub(super) const CHEATS: &str = "DEMO STARS UNLOCK ACHV\nSAND SKIP RESET SELFTEST";

impl Ui {
    pub(super) fn command(&mut self, state: &State, name: &str, value: &str, host: &mut Host<'_>) {
        if let Err(cause) = self.obey(state, name, value, host) {
            host.notice(cause.text().clone());
        }
    }

    fn obey(&mut self, state: &State, name: &str, value: &str, host: &mut Host<'_>) -> Result<()> {
        let (number, moves) = (value.parse::<u32>().unwrap_or(0), self.attempt.moves.len());
        match name {
            "undo" if moves > 0 => host.seek(moves - 1),
            "restart" if moves > 0 => {
                host.load(Vec::new(), Vec::new());
                host.replaced(text!("这一关已从头开始。", "The level starts again."));
            }
            "hint" if !state.is_over() => host.start_job("hint", Value::Null),
            "back" if self.is_behind_the_climb(state) => self.request_floor(host),
            "back" => self.show(Page::Play, host),
            "map" => self.show(Page::Map, host),
            "awards" => self.show(Page::Awards, host),
            "workshop" => self.show(Page::Workshop, host),
            "campaign" => self.begin_level(self.progress.current(), host),
            "level" | "next" => {
                let next = if let Mode::Campaign(slot) = self.attempt.mode { slot.next() } else { None };
                if let Some(slot) = Slot::from_id(value).or(next).filter(|slot| self.progress.is_open(*slot)) {
                    self.begin_level(slot, host);
                }
            }
            "daily" => self.request(Mode::Daily(self.today), host),
            "tower" => self.request_floor(host),
            "codex" | "entry" => {
                let entry = if name == "entry" { number as usize } else { self.codex.entry } % ENTRIES.len();
                self.codex.open(entry);
                self.show(Page::Codex, host);
                self.update(host, |progress| progress.set(Count::Seen, progress.get(Count::Seen) | 1 << entry));
            }
            "pause" => {
                self.codex.paused = value == "true";
                host.after(200, "tick", "");
            }
            "tick" if self.page == Page::Codex && !self.codex.paused => {
                self.codex.shown = (self.codex.shown + 1) % self.codex.frames.len();
                host.after(self.codex.cue().map_or(700, |cue| chamber::millis(Some(cue), self.beat())), "tick", "");
            }
            "demo" if self.attempt.demo && self.page == Page::Play => host.start_job("demo", Value::Null),
            "start demo" => host.start_job("demo", Value::Null),
            "speed" => self.update(host, |progress| progress.set(Count::Speed, number)),
            "previews" => self.update(host, |progress| progress.set(Count::HidesPreviews, (value != "true").into())),
            "rules" => host.show_rules(),
            "full screen" => host.full_screen(),
            "export" => host.download("grainfall-progress.json", self.progress.write()),
            "salvage" => host.download("grainfall-damaged.txt", Self::kept_aside(host).unwrap_or_default()),
            "choose file" => host.open_file("import", ".json"),
            "import" => {
                let imported = Progress::read(value)?;
                self.update(host, |progress| progress.merge(&imported));
                host.notice(text!("已导入，并与原有的进度合并。", "Imported, and merged with the progress here."));
            }
            "unerase" => {
                let Some(erased) = self.erased.take() else { return Ok(()) };
                let mut restored = Progress::read(&erased)?;
                self.update(host, |progress| {
                    restored.merge(progress);
                    *progress = restored;
                });
            }
            "console" => (self.shows_console, self.console_reply) = (!self.shows_console, None),
            "cheat" => self.console_reply = Some(self.cheat(&value.trim().to_ascii_uppercase(), host)),
            _ => self.workshop_command(name, value, host)?,
        }
        Ok(())
    }

    /// Erases progress and keeps a copy, with what an earlier reset erased, for "unerase".
    fn reset(&mut self, host: &mut Host<'_>) {
        let mut erased = Progress::default();
        self.update(host, |progress| erased = std::mem::take(progress));
        if let Some(Ok(earlier)) = self.erased.as_deref().map(Progress::read) {
            erased.merge(&earlier);
        }
        self.erased = Some(erased.write());
        self.show(Page::Map, host);
    }

    fn cheat(&mut self, word: &str, host: &mut Host<'_>) -> Text {
        let playing = self.page == Page::Play;
        match (word, self.attempt.mode) {
            ("STARS", _) => self.update(host, |progress| Slot::all().for_each(|slot| progress.win_level(slot, 3))),
            ("UNLOCK", _) => self.update(host, |progress| progress.raise(Count::Opened, LEVELS as u32)),
            ("ACHV", _) => {
                self.update(host, |progress| (0..awards::AWARDS.len()).for_each(|index| awards::give(progress, index)))
            }
            ("SAND", _) => self.update(host, |progress| progress.add(Count::Earned, 99)),
            ("RESET", _) => self.reset(host),
            ("SELFTEST", _) => host.start_job("selftest", Value::Null),
            ("SKIP", Mode::Campaign(slot)) if playing => {
                self.update(host, |progress| progress.win_level(slot, 1));
                self.begin_level(slot.next().unwrap_or(slot), host);
            }
            ("DEMO", mode) if playing && !mode.is_tower() => {
                host.seek(0);
                host.after(300, "start demo", "");
            }
            ("SKIP" | "DEMO", _) => return text!("{word} 在这里不能用", "{word} does not work here"),
            _ => return text!("未知的命令；可用：\n{CHEATS}", "Unknown command; valid:\n{CHEATS}"),
        }
        text!("{word}：好", "{word}: OK")
    }
}
