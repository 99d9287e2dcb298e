//! One position of any game, driven by op strings.

use super::digest::Digest;
use super::error::Result;
use super::facts::Name;
use super::game::Game;
use super::hash::portable_hash;
use super::log::{Detail, Event, Log};
use super::rng::Rng;
use super::rules::measure;
use super::sandbox::{Sandbox, Scratch};
use super::text::Text;
use serde_json::Value;
use std::any::Any;
use std::sync::Arc;

/// What one step reported.
#[derive(Default)]
pub(crate) struct Report {
    pub refusal: Option<Text>,
    pub events: Vec<Event>,
    pub frames: Vec<Box<dyn Position>>,
}

/// Stepping and choosing may fail. Reading cannot: a game whose readings may fail takes them as it steps.
pub(crate) trait Position: Any {
    fn duplicate(&self) -> Box<dyn Position>;
    /// Plays an op. After an error nothing has changed.
    fn apply(&mut self, op: &str, detail: Detail) -> Result<Report>;
    fn choose(&self, step: u32, rng: &mut Rng) -> Result<Option<String>>;
    /// The game's own advice, if it has better than its policy's.
    fn hint(&self, _rng: &mut Rng) -> Result<Option<String>> {
        Ok(None)
    }
    fn legal(&self) -> Vec<String>;
    fn is_over(&self) -> bool;
    fn digest(&self) -> Digest;
    fn snapshot(&self) -> Value;
    fn hash(&self) -> u64;
    fn measure(&self) -> Vec<i64>;
    /// The game's series, for the step that led here from `before`.
    fn series(&self, before: &dyn Position) -> Vec<i64>;
    /// The names of the invariants that do not hold here.
    fn broken(&self) -> Vec<Name>;
    /// A copy in which all that the mover cannot see is redrawn.
    fn resampled(&self, _rng: &mut Rng) -> Box<dyn Position> {
        self.duplicate()
    }
    /// A copy for search, if the game has two seats.
    fn sandbox(&self) -> Option<Box<dyn Sandbox + '_>>;
}

/// The one implementation of [`Position`]; a game's view downcasts to it.
pub(crate) struct Typed<G: Game> {
    pub game: Arc<G>,
    pub state: G::State,
    /// Set on animation frames.
    pub cue: Option<G::Cue>,
}

impl<G: Game> Typed<G> {
    pub fn of(position: &dyn Position) -> &Self {
        (position as &dyn Any).downcast_ref().expect("a position is only shown to its own game")
    }

    pub fn report(&self, log: Log<G>, refusal: Option<Text>) -> Report {
        let frame =
            |(state, cue)| Box::new(Self { game: self.game.clone(), state, cue: Some(cue) }) as Box<dyn Position>;
        Report { refusal, events: log.events, frames: log.frames.into_iter().map(frame).collect() }
    }
}

impl<G: Game> Position for Typed<G> {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(Self { game: self.game.clone(), state: self.state.clone(), cue: None })
    }

    fn apply(&mut self, op: &str, detail: Detail) -> Result<Report> {
        let op = self.game.parse(op)?;
        let mut log = Log::new(detail);
        let refusal = self.game.apply(&mut self.state, &op, &mut log).err();
        Ok(self.report(log, refusal))
    }

    fn legal(&self) -> Vec<String> {
        let mut ops = Vec::new();
        if !self.is_over() {
            self.game.legal(&self.state, &mut ops);
        }
        ops.iter().map(ToString::to_string).collect()
    }

    fn choose(&self, step: u32, rng: &mut Rng) -> Result<Option<String>> {
        Ok(self.game.choose(&self.state, step, rng).map(|op| op.to_string()))
    }

    fn hint(&self, rng: &mut Rng) -> Result<Option<String>> {
        Ok(self.game.hint(&self.state, rng).map(|op| op.to_string()))
    }

    fn is_over(&self) -> bool {
        self.game.is_over(&self.state)
    }

    fn digest(&self) -> Digest {
        self.game.digest(&self.state)
    }

    fn snapshot(&self) -> Value {
        self.game.snapshot(&self.state)
    }

    fn hash(&self) -> u64 {
        portable_hash(&self.state)
    }

    fn measure(&self) -> Vec<i64> {
        let mut metrics = vec![0; G::METRICS.len()];
        measure(&*self.game, &self.state, &mut metrics);
        metrics
    }

    fn series(&self, before: &dyn Position) -> Vec<i64> {
        G::SERIES.iter().map(|series| (series.read)(&self.game, &Self::of(before).state, &self.state)).collect()
    }

    fn broken(&self) -> Vec<Name> {
        G::INVARIANTS
            .iter()
            .filter(|invariant| !(invariant.holds)(&self.game, &self.state))
            .map(|invariant| invariant.name.into())
            .collect()
    }

    fn resampled(&self, rng: &mut Rng) -> Box<dyn Position> {
        let mut state = self.state.clone();
        self.game.resample(&mut state, self.game.seat(&self.state), rng);
        Box::new(Self { game: self.game.clone(), state, cue: None })
    }

    fn sandbox(&self) -> Option<Box<dyn Sandbox + '_>> {
        (G::INFO.seats == 2).then(|| Box::new(Scratch::new(&*self.game, &self.state)) as _)
    }
}
