//! Progress in the browser's storage, which other tabs share.

use super::progress::{Count, Progress};
use super::{Page, Ui, awards};
use crate::games::grainfall::state::State;
use crate::scene::Host;
use crate::text;

const KEY: &str = "grainfall.progress";

impl Ui {
    /// Reads what is stored now. False if it is something that must not be written over.
    pub(super) fn reload(&mut self, host: &mut Host<'_>) -> bool {
        let Some(stored) = host.stored(KEY) else { return true };
        let cause = match Progress::read(&stored) {
            Ok(progress) => {
                if self.unsaved {
                    self.progress.merge(&progress)
                } else {
                    self.progress = progress
                }
                return true;
            }
            Err(cause) => cause,
        };
        let mut shelves = (1..).map(|number| format!("{KEY}.damaged.{number}"));
        let shelf = shelves.find(|key| host.stored(key).is_none_or(|kept| kept == stored)).unwrap_or_default();
        if Progress::is_from_a_newer_release(&stored) || host.store(&shelf, &stored).is_err() {
            host.notice(text!(
                "读不了已存的进度（{cause}）。它原样保留，这次的进度不会保存。",
                "The stored progress cannot be read ({cause}). It is left as it is, and this visit is not saved.",
                cause = cause.text()
            ));
            return false;
        }
        host.notice(text!(
            "已存的进度损坏了，已另存一份；可在“设置”里下载。",
            "The stored progress was damaged and has been kept aside; download it under Settings."
        ));
        self.unsaved = host.store(KEY, &self.progress.write()).is_err();
        true
    }

    /// Follows what another tab has stored.
    pub(super) fn follow_storage(&mut self, key: &str, state: &State, host: &mut Host<'_>) {
        if key == KEY {
            self.reload(host);
            // Or a second tab would be an undo.
            if self.page == Page::Play && self.is_behind_the_climb(state) {
                self.show(Page::Map, host);
            }
        } else if self.workshop.follow_storage(key, host) && self.page == Page::Workshop {
            self.workshop.submit(host);
        }
    }

    /// The newest damaged progress that has been kept aside.
    pub(super) fn kept_aside(host: &Host<'_>) -> Option<String> {
        (1..).map_while(|number| host.stored(&format!("{KEY}.damaged.{number}"))).last()
    }

    /// Changes progress as it is stored at this moment, and gives any achievements that follow.
    pub(super) fn update(&mut self, host: &mut Host<'_>, change: impl FnOnce(&mut Progress)) {
        if self.alone {
            return change(&mut self.progress);
        }
        let (writable, before) = (self.reload(host), self.progress.get(Count::Awards));
        change(&mut self.progress);
        awards::give_due(&mut self.progress);
        self.new_awards |= self.progress.get(Count::Awards) & !before;
        self.unsaved = !writable || host.store(KEY, &self.progress.write()).is_err();
    }
}
