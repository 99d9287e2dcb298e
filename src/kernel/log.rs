//! What the rules report while they run: events for the log, frames for the animation.

use super::facts::Name;
use super::game::Game;
use super::limits;
use super::text::Text;

/// How much of a step is recorded. Each level includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Silent,
    Names,
    Lines,
    Frames,
}

/// Something that happened, by name and as a line for players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    pub name: Name,
    pub line: Text,
}

/// The rules' only output besides the state. Sweeps and search pass a silent one, which never
/// calls the closures and never allocates.
pub struct Log<G: Game> {
    detail: Detail,
    pub(crate) events: Vec<Event>,
    pub(crate) frames: Vec<(G::State, G::Cue)>,
}

impl<G: Game> Log<G> {
    pub(crate) fn new(detail: Detail) -> Self {
        Self { detail, events: Vec::new(), frames: Vec::new() }
    }

    /// A log that records nothing.
    pub fn silent() -> Self {
        Self::new(Detail::Silent)
    }

    /// Reports one of the game's declared events. Players read the line, so keep secrets out.
    #[inline]
    pub fn event(&mut self, name: &'static str, line: impl FnOnce() -> Text) {
        if self.detail > Detail::Silent {
            debug_assert!(G::INFO.events.contains(&name), "the event {name} is not declared");
            let line = if self.detail >= Detail::Lines { line() } else { Text::default() };
            self.events.push(Event { name: name.into(), line });
        }
    }

    /// Whether frames are being kept, for rules that must do extra work to make them.
    #[inline]
    pub fn wants_frames(&self) -> bool {
        self.detail == Detail::Frames && self.frames.len() < limits::FRAMES
    }

    /// Adds an in-between picture of the step. The state after the step follows by itself.
    #[inline]
    pub fn frame(&mut self, state: &G::State, cue: impl FnOnce() -> G::Cue) {
        if self.wants_frames() {
            self.frames.push((state.clone(), cue()));
        }
    }
}
