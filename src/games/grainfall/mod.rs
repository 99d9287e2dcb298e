//! Grainfall (砂漏). The rules and the source of each are in docs/grainfall.md.

mod about;
#[cfg(feature = "cli")]
pub(crate) mod bake;
mod bits;
pub(crate) mod board;
pub(crate) mod calendar;
pub(crate) mod campaign;
pub(crate) mod cell;
pub(crate) mod code;
pub(crate) mod endless;
mod engine;
pub(crate) mod generate;
mod mechanism;
mod metrics;
mod physics;
pub(crate) mod search;
pub(crate) mod sieves;
mod spec;
mod state;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod tools;
pub(crate) mod verdict;
mod view;

pub(crate) use view::selftest;

use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Result, Rng, Text, error};
use board::Level;
use cell::Move;
use search::{Answer, Search};
use serde_json::{Value, json};
use sieves::Standard;
use spec::Policy;
use state::{Cue, State};
use std::sync::OnceLock;
use verdict::Verdict;

pub(super) fn register(catalog: crate::Catalog) -> crate::Catalog {
    #[cfg(feature = "cli")]
    let catalog = catalog.with_commands::<tools::Tools>();
    catalog.with::<Grainfall>()
}

pub(crate) struct Grainfall {
    pub level: Level,
    pub state_limit: u32,
    policy: Policy,
    /// Each position of the solver's own game, with its move there. No seed changes it, so a sweep searches once.
    plan: OnceLock<Vec<(State, Option<Move>)>>,
}

impl Grainfall {
    /// A shortest way to win from a position in the moves that are left.
    fn solve(&self, state: &State) -> Answer {
        if state.lost > 0 {
            return Answer::Unsolvable;
        }
        Search::new(&state.board, self.state_limit).solve(state.moves_left().into())
    }

    fn make_plan(&self) -> Vec<(State, Option<Move>)> {
        let (mut state, mut plan) = (State::open(&self.level, &mut Log::silent()), Vec::new());
        for turn in self.solve(&state).solution().unwrap_or_default() {
            plan.push((state.clone(), Some(*turn)));
            state.play(*turn, &mut Log::silent());
        }
        plan.push((state, None));
        plan
    }

    fn solvers_move(&self, state: &State) -> Option<Move> {
        match self.plan.get_or_init(|| self.make_plan()).get(usize::from(state.moves_used)) {
            Some((planned, turn)) if planned == state => *turn,
            _ => self.solve(state).solution()?.first().copied(),
        }
    }
}

impl Game for Grainfall {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = metrics::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = metrics::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = metrics::METRIC_KINDS;
    type State = State;
    type Op = Move;
    type Cue = Cue;

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        spec::read(fields)
    }

    fn start(&self, _seed: u32, log: &mut Log<Self>) -> State {
        State::open(&self.level, log)
    }

    fn parse(&self, op: &str) -> Result<Move> {
        Move::parse(op).ok_or_else(|| error!("应为 cw、ccw 或 flip", "expected cw, ccw or flip"))
    }

    fn legal(&self, _state: &State, ops: &mut Vec<Move>) {
        ops.extend(Move::ALL);
    }

    fn apply(&self, state: &mut State, turn: &Move, log: &mut Log<Self>) -> Result<(), Text> {
        state.play(*turn, log);
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        state.is_over()
    }

    fn choose(&self, state: &State, step: u32, rng: &mut Rng) -> Option<Move> {
        match self.policy {
            Policy::Solver => self.solvers_move(state),
            Policy::Random => rng.pick(&Move::ALL).copied(),
            Policy::Repeat(pattern) => Some(pattern[step as usize % pattern.len()]),
        }
    }

    fn hint(&self, state: &State, _rng: &mut Rng) -> Option<Move> {
        self.solvers_move(state)
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: state.lost.into(),
            card_count: state.grains.into(),
            damage_conserved: state.is_conserved(),
            dealt: (state.collected + state.merged).into(),
            enemy_hp: state.board.grains().into(),
            energy: state.moves_left().into(),
            hand: state.board.rows(),
            over: state.is_over(),
            played: state.passes.into(),
            player_hp: state.collected.into(),
            turn: state.moves_used.into(),
            won: state.is_won(),
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        json!({
            "rows": state.board.rows(),
            "movesUsed": state.moves_used,
            "moveLimit": state.move_limit,
            "passes": state.passes,
            "grains": state.grains,
            "grainsLeft": state.board.grains(),
            "collected": state.collected,
            "merged": state.merged,
            "lost": state.lost,
            "over": state.is_over(),
            "won": state.is_won(),
        })
    }

    /// The sieves' verdict. A level with no dead end is held to the standard of a teaching level.
    fn proxy(&self, _seed: u32) -> Value {
        let verdict = Verdict::of(&self.level, self.state_limit);
        let teaches = verdict.traps.is_some_and(|traps| traps.dead_ends == 0);
        let mut report = verdict.json(if teaches { Standard::TEACHING } else { Standard::PUZZLE });
        report["teaching"] = teaches.into();
        report
    }
}
