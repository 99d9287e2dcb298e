//! What the page holds besides the game, and the part of it that outlives a reload.

use super::analysis::Analysis;
use super::source::Source;
use crate::Text;
use crate::games::go::Go;
use crate::games::go::point::{Color, Point};
use crate::games::go::position::Position;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Overlay {
    None,
    Policy,
    Search,
    Territory,
}

pub(super) const OVERLAYS: [(&str, Overlay, Text); 4] = [
    ("none", Overlay::None, Text::new("只看棋子", "Stones only")),
    ("policy", Overlay::Policy, Text::new("策略", "Policy")),
    ("search", Overlay::Search, Text::new("搜索", "Search")),
    ("territory", Overlay::Territory, Text::new("归属", "Territory")),
];
/// What the reader plays, and whether the computer then has Black and White.
pub(super) const OPPONENTS: [(&str, [bool; 2], Text); 4] = [
    ("black", [false, true], Text::new("黑棋", "Black")),
    ("white", [true, false], Text::new("白棋", "White")),
    ("both", [false, false], Text::new("双方", "Both sides")),
    ("neither", [true, true], Text::new("旁观", "Neither: watch")),
];
pub(super) const STRENGTHS: [u32; 5] = [0, 300, 3000, 10_000, 30_000];

/// What the reader has chosen.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Choices {
    /// Whether the computer plays Black and White.
    pub computer: [bool; 2],
    pub playouts: u32,
    pub overlay: Overlay,
}

impl Default for Choices {
    fn default() -> Self {
        Self { computer: OPPONENTS[0].1, playouts: STRENGTHS[2], overlay: Overlay::None }
    }
}

/// The game at the last change, to tell a move from an undo or a new game.
#[derive(Default)]
pub(super) struct Seen {
    pub seed: u32,
    pub step: usize,
    pub timeline: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Ui {
    pub(super) choices: Choices,
    pub(super) source: Option<Source>,
    pub(super) cursor: Option<Point>,
    /// Whether a tap placed the cursor, which then lasts for one move.
    pub(super) aimed: bool,
    /// Set while the computer's move is on its way.
    pub(super) thinking: bool,
    /// Set while the closing op is taken back to be replaced.
    pub(super) recounting: bool,
    /// Whether the reader has sent the banner to the other edge, to see under it.
    pub(super) banner_moved: bool,
    /// The position now showing, for the overlay.
    pub(super) analysis: Option<Analysis>,
    /// The thinking behind the computer's last move.
    pub(super) reply: Option<(Color, Analysis)>,
    pub(super) seen: Seen,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Memory {
    choices: Choices,
    record: Option<RememberedRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct RememberedRecord {
    sgf: String,
    seed: u32,
    is_studied: bool,
}

impl Ui {
    /// The opened file, if this game came from it.
    pub(super) fn source(&self, game: &Go) -> Option<&Source> {
        self.source.as_ref().filter(|source| source.seed == self.seen.seed && source.starts_like(&game.opening))
    }

    /// Whether the computer plays Black and White in this game.
    pub(super) fn computer(&self, game: &Go) -> [bool; 2] {
        if self.source(game).is_some_and(|source| source.is_studied) { [false; 2] } else { self.choices.computer }
    }

    pub(super) fn is_computers_turn(&self, game: &Go, state: &Position) -> bool {
        self.computer(game)[state.board.turn as usize]
    }

    /// Whether the reader may put down a stone or pass.
    pub(super) fn is_readers_turn(&self, game: &Go, state: &Position) -> bool {
        !self.thinking && !self.is_computers_turn(game, state) && !crate::Game::is_over(game, state)
    }

    pub(super) fn remember(&self) -> Value {
        let record = self.source.as_ref().map(|Source { text, seed, is_studied, .. }| RememberedRecord {
            sgf: text.clone(),
            seed: *seed,
            is_studied: *is_studied,
        });
        json!(Memory { choices: self.choices, record })
    }

    pub(super) fn recall(&mut self, remembered: &Value) {
        let Ok(Memory { choices, record }) = Memory::deserialize(remembered) else { return };
        let reopen =
            |RememberedRecord { sgf, seed, is_studied }| Some(Source { is_studied, ..Source::read(&sgf, seed).ok()? });
        (self.choices, self.source) = (choices, record.and_then(reopen));
    }
}
