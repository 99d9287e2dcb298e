//! What a game must say about itself for the shared code to run, save, test and measure it.

use super::digest::{Digest, Naming};
use super::error::Result;
use super::log::Log;
use super::measure::{MetricKind, Series};
use super::preset::Preset;
use super::reader::Fields;
use super::rng::Rng;
use super::rules;
use super::text::Text;
use serde_json::Value;
use std::fmt::Display;
use std::hash::Hash;

/// The facts about a game that need no spec.
#[derive(Debug)]
pub struct Info {
    /// The id on the command line and in a spec's `game`.
    pub id: &'static str,
    /// The page's heading.
    pub title: Text,
    /// One sentence: what the prototype shows.
    pub summary: Text,
    /// How to play, a paragraph an entry, with any credit last.
    pub rules: &'static [Text],
    /// The forms that ops take, for `ashdeck play` and for errors.
    pub ops: Text,
    /// Raise it whenever the same spec and ops would give another result. Saves record it.
    pub rules_version: u32,
    /// The default seed.
    pub seed: u32,
    /// How many players take turns: 1 or 2.
    pub seats: u8,
    /// The game's words for the digest's keys.
    pub naming: Naming,
    /// Every event that the rules can log, so that `audit` can list those that never fire.
    pub events: &'static [&'static str],
}

impl Info {
    /// All that is fixed about a game written in TypeScript.
    pub(crate) const OF_ANY_KERNEL: &Self = &Self {
        id: "kernel",
        title: Text::new("自己写的游戏", "A game of your own"),
        summary: Text::new("", ""),
        rules: &[],
        ops: Text::new("走法列表里的任何一项", "Any op in the list of moves"),
        rules_version: 1,
        seed: 1,
        seats: 1,
        naming: Naming::PLAIN,
        events: &[],
    };
}

/// A named property that holds after every step.
pub struct Invariant<G: Game> {
    /// Its name in the spec's `invariant` list.
    pub name: &'static str,
    /// The check.
    pub holds: fn(&G, &G::State) -> bool,
}

/// A number read off a finished game, below 2⁴⁷ in size. The first three are the headline ones.
pub struct Metric<G: Game> {
    /// Its camelCase name in sweeps and claims.
    pub name: &'static str,
    /// A short label.
    pub label: Text,
    /// The reading. A yes-or-no metric gives 1 or 0.
    pub read: fn(&G, &G::State) -> i64,
}

/// The rules of one game. A value of the type is one validated spec; all that changes is `State`.
///
/// Rules use fixed-width integers only: no floats, clocks, hash order or `usize` in state.
///
/// ```
#[doc = include_str!("game_example.rs")]
///
/// let mut game = ashdeck::Playthrough::new(&ashdeck::Spec::of::<Race>(r#"{"params": {"goal": 30}}"#)?);
/// game.finish();
/// assert!(game.digest().won && game.digest().dealt >= 30);
/// # Ok::<(), ashdeck::Error>(())
/// ```
pub trait Game: Sized + Send + Sync + 'static {
    /// The game's name, words and events.
    const INFO: &'static Info;
    /// The properties that a spec may list under `invariant`; all of them by default.
    const INVARIANTS: &'static [Invariant<Self>];
    /// What a sweep measures.
    const METRICS: &'static [Metric<Self>];
    /// The metrics and series that are rates or counts, by name. Of the rest, `won` is a rate and others are scores.
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = &[];
    /// What can be read at each step.
    const SERIES: &'static [Series<Self>] = &[];
    /// Whether neighbouring seeds give related games, as those of [`Minstd`](crate::Minstd) do. The lab then warns of
    /// a range of seeds.
    const NEIGHBOURING_SEEDS_ARE_ALIKE: bool = false;
    /// The oldest rules that the game can still play by, given [`Fields::rules_version`]. An older save is refused.
    const OLDEST_RULES_VERSION: u32 = Self::INFO.rules_version;

    /// The whole position, hidden parts and generators included. Its hash is `stateHash`.
    type State: Clone + Hash;
    /// A move. `Display` prints the string that [`parse`](Self::parse) reads back.
    type Op: Clone + PartialEq + Display;
    /// What an animation frame shows besides its state; `()` if nothing.
    type Cue: Clone;

    /// Declares and reads the spec's fields, then checks how they fit together.
    ///
    /// Read every field on every call: the calls are also the schema, the form and the docs.
    fn new(fields: &mut Fields<'_>) -> Result<Self>;

    /// Named specs to offer beside the default.
    fn presets() -> Vec<Preset> {
        Vec::new()
    }

    /// Whether a spec that has no `game` key is one of this game's.
    fn recognises(_spec: &Value) -> bool {
        false
    }

    /// The opening position.
    fn start(&self, seed: u32, log: &mut Log<Self>) -> Self::State;

    /// Reads an op. An error means that it is malformed in every position.
    fn parse(&self, op: &str) -> Result<Self::Op>;

    /// The string form of an op that a script gave as JSON other than a string.
    fn op_from_json(_op: &Value) -> Option<String> {
        None
    }

    /// Appends the ops that can be played now; where they cannot be listed, a useful sample.
    /// It is not called once the game is over.
    fn legal(&self, state: &Self::State, ops: &mut Vec<Self::Op>);

    /// Plays an op in a game that is not over, or says which rule refuses it.
    fn apply(&self, state: &mut Self::State, op: &Self::Op, log: &mut Log<Self>) -> Result<(), Text>;

    /// Whether the game has ended.
    fn is_over(&self, state: &Self::State) -> bool;

    /// The spec's policy: the op to play after `step` earlier ones, or `None` to stop.
    /// It drives `run` without ops, sweeps, hints and bots. `rng` is fresh for this step.
    fn choose(&self, state: &Self::State, step: u32, rng: &mut Rng) -> Option<Self::Op>;

    /// Advice for a player, where the spec's policy would give poor advice. It must use only what they can see.
    fn hint(&self, _state: &Self::State, _rng: &mut Rng) -> Option<Self::Op> {
        None
    }

    /// The state on the book's twelve keys.
    fn digest(&self, state: &Self::State) -> Digest;

    /// The state as a JSON object with camelCase keys. Integers past 2⁵³ go in as strings.
    fn snapshot(&self, state: &Self::State) -> Value;

    /// The game's own report. By default, each metric's sum, min and max over 32 seeds from `seed`.
    fn proxy(&self, seed: u32) -> Value {
        rules::pool_report(self, seed)
    }

    /// Plays the policy's game and writes one value for each of `METRICS`.
    /// Override it only with a faster route to the same numbers.
    fn simulate(&self, seed: u32, metrics: &mut [i64]) {
        let state = rules::play_policy(self, seed, &mut Log::silent());
        rules::measure(self, &state, metrics);
    }

    /// How many games [`simulate_batch`](Self::simulate_batch) would like at once.
    #[doc(hidden)]
    fn batch_size(&self) -> usize {
        1
    }

    /// Like [`simulate`](Self::simulate), with each seed's metrics in turn.
    #[doc(hidden)]
    fn simulate_batch(&self, seeds: &[u32], metrics: &mut [i64]) {
        rules::simulate_each(self, seeds, metrics);
    }

    /// Whose decision it is, from 0. A sealed choice is two turns, the first kept out of view.
    fn seat(&self, _state: &Self::State) -> u8 {
        0
    }

    /// Redraws everything that `seat` cannot see: hidden cards, sealed choices, future dice.
    /// Search calls it on a copy, so the result must not depend on what it replaces.
    fn resample(&self, _state: &mut Self::State, _seat: u8, _rng: &mut Rng) {}

    /// In a two-seat game, how far seat 0 is ahead. At the end its sign is the result.
    fn lead(&self, _state: &Self::State) -> i64 {
        0
    }

    /// The op of the game's own search bot on a budget of `nodes`. Without one, contests search unguided.
    fn search(&self, _state: &Self::State, _nodes: u32, _rng: &mut Rng) -> Option<Self::Op> {
        None
    }
}
