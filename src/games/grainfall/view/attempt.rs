//! A level in play, or put aside part-way.

use crate::games::grainfall::board::Level;
use crate::games::grainfall::calendar;
use crate::games::grainfall::campaign::{CHAPTERS, Slot};
use crate::games::grainfall::cell::Move;
use crate::games::grainfall::generate::Puzzle;
use crate::games::grainfall::state::State;
use crate::{Log, Text, text};
use serde::{Deserialize, Serialize};

/// Where a level came from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Mode {
    /// A link, an embed, a script or the Spec panel.
    Single,
    Campaign(Slot),
    Daily(u32),
    Tower {
        seed: u32,
        floor: u32,
    },
    /// A level on the workshop's bench.
    Trial,
    /// A share code, as it came.
    Shared,
}

impl Mode {
    pub fn charges_for_hints(self) -> bool {
        matches!(self, Self::Campaign(_) | Self::Daily(_))
    }

    pub fn is_tower(self) -> bool {
        matches!(self, Self::Tower { .. })
    }

    pub fn title(self) -> Text {
        match self {
            Self::Campaign(slot) => {
                let id = slot.id();
                text!("{id} {name}", "{id} {name}", name = CHAPTERS[slot.place().0].title)
            }
            Self::Daily(day) => {
                let date = calendar::date(day);
                text!("每日 {date}", "Daily {date}")
            }
            Self::Tower { floor, .. } => text!("试炼塔第 {floor} 层", "Tower, floor {floor}"),
            Self::Trial => text!("工坊关卡", "Workshop level"),
            Self::Shared => text!("分享来的关卡", "Shared level"),
            Self::Single => text!("单关", "One level"),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub mode: Mode,
    pub level: Level,
    /// The length of the shortest solution, where it is known.
    pub par: Option<usize>,
    pub moves: Vec<Move>,
    /// The player has used undo or a hint.
    pub aided: bool,
    /// The solver has moved, so a win earns nothing.
    pub demo: bool,
}

impl Default for Attempt {
    fn default() -> Self {
        Self::new(Mode::Single, Slot(0).puzzle().level)
    }
}

impl Attempt {
    pub fn new(mode: Mode, level: Level) -> Self {
        Self { mode, level, par: None, moves: Vec::new(), aided: false, demo: false }
    }

    pub fn of_puzzle(mode: Mode, puzzle: Puzzle) -> Self {
        Self { par: Some(puzzle.solution.len()), ..Self::new(mode, puzzle.level) }
    }

    pub fn after(&self, moves: &[Move]) -> State {
        State::open(&self.level, &mut Log::silent()).after(moves)
    }

    pub fn is_under_way(&self) -> bool {
        !self.moves.is_empty() && !self.after(&self.moves).is_over()
    }

    /// A tower's floor is never put aside, since its moves are part of the stored progress.
    pub fn is_worth_keeping(&self) -> bool {
        !self.mode.is_tower() && self.is_under_way()
    }
}
