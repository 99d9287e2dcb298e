//! What buttons, keys, timers and the console ask for.

use super::codex::{Codex, ENTRIES};
use super::progress::{Count, Progress};
use super::{Mode, Page, Ui, awards, chamber};
use crate::games::grainfall::Grainfall;
use crate::games::grainfall::campaign::{LEVELS, Slot};
use crate::games::grainfall::state::State;
use crate::scene::Host;
use crate::{Result, Text, text};
use serde_json::Value;

/// On two lines, since a phone would break one in the middle of a word.
const CHEATS: &str = "DEMO STARS UNLOCK ACHV\nSAND SKIP RESET SELFTEST";

impl Ui {
    pub(super) fn command(
        &mut self,
        game: &Grainfall,
        state: &State,
        name: &str,
        value: &str,
        host: &mut Host<'_>,
    ) -> Result<()> {
        let number = value.parse::<u32>().unwrap_or(0);
        // Replaces the button that was pressed; see `Ui::button`.
        if value == self.presses.to_string() {
            self.presses = self.presses.wrapping_add(1);
        }
        match name {
            "undo" if !self.moves.is_empty() => host.seek(self.moves.len() - 1),
            "restart" => host.seek(0),
            "hint" if !state.is_over() => host.start_job("hint", Value::Null),
            "map" => self.show(Page::Map, host),
            "awards" => self.show(Page::Awards, host),
            "campaign" => self.begin_level(self.progress.current(), host),
            "level" | "next" => {
                let next = if let Mode::Campaign(slot) = self.mode { slot.next() } else { None };
                if let Some(slot) = Slot::from_id(value).or(next).filter(|slot| self.progress.is_open(*slot)) {
                    self.begin_level(slot, host);
                }
            }
            "daily" => self.request_daily(host),
            "tower" => self.request_floor(host),
            "workshop" => {
                self.show(Page::Workshop, host);
                self.workshop.submit(host);
            }
            "codex" | "entry" => {
                let entry = if name == "entry" { number as usize % ENTRIES.len() } else { self.codex.entry };
                self.codex = Codex::open(entry);
                self.show(Page::Codex, host);
                self.update(host, &|progress| progress.set(Count::Seen, progress.get(Count::Seen) | 1 << entry));
                host.after(600, "tick", "");
            }
            "pause" => {
                self.codex.paused = value == "true";
                host.after(200, "tick", "");
            }
            "tick" if self.page == Page::Codex && !self.codex.paused => {
                self.codex.shown = (self.codex.shown + 1) % self.codex.frames.len();
                host.after(self.codex.cue().map_or(700, |cue| chamber::millis(Some(cue), self.beat())), "tick", "");
            }
            "demo" if self.demo && self.page == Page::Play => host.start_job("demo", Value::Null),
            "start demo" => host.start_job("demo", Value::Null),
            "speed" => self.update(host, &|progress| progress.set(Count::Speed, number)),
            "previews" => self.update(host, &|progress| progress.set(Count::HidesPreviews, (value != "true").into())),
            "rules" => host.show_rules(),
            "full screen" => host.full_screen(),
            "export" => host.download("grainfall-progress.json", self.progress.write()),
            "salvage" => host.download("grainfall-damaged.txt", Self::kept_aside(host).unwrap_or_default()),
            "choose file" => host.open_file("import", ".json"),
            "import" => {
                let imported = Progress::read(value)?;
                host.notice(text!("已导入，并与原有的进度合并。", "Imported, and merged with the progress here."));
                self.update(host, &|progress| progress.merge(&imported));
            }
            "reset" => {
                self.update(host, &|progress| *progress = Progress::default());
                self.begin_level(Slot(0), host);
            }
            "console" => self.console = self.console.is_none().then(|| Text::plain(CHEATS)),
            "cheat" => self.console = Some(self.cheat(&value.trim().to_ascii_uppercase(), host)),
            _ => self.workshop_command(name, value, &game.level, host)?,
        }
        Ok(())
    }

    fn cheat(&mut self, word: &str, host: &mut Host<'_>) -> Text {
        let playing = self.page == Page::Play;
        match (word, self.mode) {
            ("STARS", _) => self.update(host, &|progress| Slot::all().for_each(|slot| progress.win_level(slot, 3))),
            ("UNLOCK", _) => self.update(host, &|progress| progress.raise(Count::Opened, LEVELS as u32)),
            ("ACHV", _) => {
                self.update(host, &|progress| (0..awards::AWARDS.len()).for_each(|index| awards::give(progress, index)))
            }
            ("SAND", _) => self.update(host, &|progress| progress.add(Count::Earned, 99)),
            ("RESET", _) => host.confirm(text!("清除全部进度？", "Erase all progress?"), "reset"),
            ("SELFTEST", _) => host.start_job("selftest", Value::Null),
            ("SKIP", Mode::Campaign(slot)) if playing => {
                self.update(host, &|progress| progress.win_level(slot, 1));
                self.begin_level(slot.next().unwrap_or(slot), host);
            }
            ("DEMO", mode) if playing && !matches!(mode, Mode::Tower(_)) => {
                host.seek(0);
                host.after(300, "start demo", "");
            }
            ("SKIP" | "DEMO", _) => return text!("{word} 在这里不能用", "{word} does not work here"),
            _ => return text!("未知的命令；可用：\n{CHEATS}", "Unknown command; valid:\n{CHEATS}"),
        }
        text!("{word}：好", "{word}: OK")
    }
}
