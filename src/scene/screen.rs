//! Everything that a view shows at one moment.

use super::canvas::{Action, Scene};
use super::control::Control;
use super::node::Ease;
use crate::Text;

/// Which of the page's own tools are offered. A menu turns them off; a one-life mode drops some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Tools {
    /// Undo, redo and the timeline.
    pub undo: bool,
    /// Hint and autoplay, both from the spec's policy.
    pub hint: bool,
    /// Restart.
    pub restart: bool,
    /// A new seed, beside restart. Turn it off where chance plays no part.
    pub new_game: bool,
    /// The list of legal moves.
    pub moves: bool,
}

impl Tools {
    /// Every tool.
    pub const ALL: Self = Self { undo: true, hint: true, restart: true, new_game: true, moves: true };
    /// No tool.
    pub const NONE: Self = Self { undo: false, hint: false, restart: false, new_game: false, moves: false };
}

/// The board with its controls and keys.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Screen {
    /// The board.
    pub scene: Scene,
    /// One sentence on what to do now, or how it ended. Screen readers announce it.
    pub status: Text,
    /// Controls under the board.
    pub controls: Vec<Control>,
    /// Readouts and charts beside the board.
    pub aside: Vec<Control>,
    /// Which of the page's tools are offered.
    pub tools: Tools,
    /// How long the change to this screen takes, in milliseconds.
    pub millis: u32,
    /// How that time is spent.
    pub ease: Ease,
    /// Two people share the screen, and the game holds something that one of them must not see. The page
    /// then tells both before any of its own tools (a save, a link, undo, the Lab) can give it away.
    /// Hints and the list of moves are for whoever has the screen: turn them off in `tools` while nobody has.
    pub secret: bool,
    pub(crate) keys: Vec<(&'static str, Action)>,
}

impl Screen {
    /// A screen with a board, a status line and all the page's tools.
    pub fn new(scene: Scene, status: Text) -> Self {
        Self {
            scene,
            status,
            controls: Vec::new(),
            aside: Vec::new(),
            tools: Tools::ALL,
            millis: 160,
            ease: Ease::Smooth,
            secret: false,
            keys: Vec::new(),
        }
    }

    /// Binds a key, named as in `KeyboardEvent.key`, with letters in lower case.
    ///
    /// `Shift+ArrowUp` is tried before `ArrowUp`, and `Shift Shift` is a double tap. A binding
    /// takes the place of the page's own Z, Y, H and R.
    pub fn on_key(&mut self, key: &'static str, action: Action) {
        self.keys.push((key, action));
    }

    /// Every control, depth first. A control's place in this list is its id in the page.
    pub(crate) fn all_controls(&self) -> Vec<&Control> {
        let mut found = Vec::new();
        self.controls.iter().chain(&self.aside).for_each(|control| control.walk(&mut found));
        found
    }
}
