//! Opening the page: afresh, or where the reader was before a reload.

use super::attempt::{Attempt, Mode};
use super::codex::ENTRIES;
use super::flow::moves_played;
use super::progress::Progress;
use super::workshop::Workshop;
use super::{Page, Ui};
use crate::games::grainfall::board::Level;
use crate::games::grainfall::state::State;
use crate::scene::Host;
use serde::Deserialize;
use serde_json::{Value, json};

impl Ui {
    pub(super) fn open(&mut self, level: &Level, fresh: bool, host: &mut Host<'_>) {
        self.alone = !fresh;
        self.attempt = Attempt { moves: moves_played(host), ..Attempt::new(Mode::Single, level.clone()) };
        if fresh {
            self.workshop = Workshop::from_storage(host);
            self.reload(host);
            self.begin_level(self.progress.current(), host);
        }
    }

    /// Progress is part of it only where storage does not hold that.
    pub(super) fn remember(&self) -> Value {
        let mut memory = json!(self);
        if self.alone || self.unsaved {
            memory["progress"] = self.progress.write().into();
        }
        memory
    }

    pub(super) fn recall(&mut self, memory: &Value) {
        let Ok(recalled) = Self::deserialize(memory) else { return };
        let earlier = std::mem::replace(self, recalled);
        (self.progress, self.unsaved, self.today) = (earlier.progress, earlier.unsaved, earlier.today);
        if let Some(Ok(mut progress)) = memory["progress"].as_str().map(Progress::read) {
            progress.merge(&self.progress);
            (self.progress, self.unsaved) = (progress, !self.alone);
        }
        self.codex.open(self.codex.entry % ENTRIES.len());
        self.recalled = true;
        // Its job has gone, and the level that it would have replaced is still on the board.
        if self.page == Page::Waiting {
            self.page = Page::Play;
        }
    }

    /// Brings what was recalled into line with the board and with storage, and restarts its timers and jobs.
    pub(super) fn resume(&mut self, level: &Level, state: &State, host: &mut Host<'_>) {
        if self.attempt.level != *level {
            self.attempt = Attempt::new(Mode::Single, level.clone());
        }
        self.attempt.moves = moves_played(host);
        if self.unsaved {
            self.update(host, |_| {});
        }
        if !self.alone {
            self.reload(host);
            self.workshop.reassert(host);
        }
        if self.page == Page::Play && self.is_behind_the_climb(state) {
            self.request_floor(host);
        } else {
            self.show(self.page, host);
        }
    }
}
