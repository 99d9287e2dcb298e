//! A game with its type erased, so that the lab and the hosts are compiled once for all games.

use super::error::Result;
use super::facts::Name;
use super::game::Game;
use super::limits;
use super::loader::compiled;
use super::log::{Detail, Log};
use super::position::{Position, Report, Typed};
use super::rng::{Rng, seed_after};
use super::soak::{self, Soaked};
use serde_json::{Map, Value, json};
use std::sync::Arc;

/// The rules under one validated spec. Those of a compiled game never fail; others may.
pub(crate) trait Rules: Send + Sync {
    /// Plays the policy's game and writes its metrics.
    fn simulate(&self, seed: u32, metrics: &mut [i64]) -> Result<()>;
    fn batch_size(&self) -> usize {
        1
    }
    /// Writes each seed's metrics in turn.
    fn simulate_batch(&self, seeds: &[u32], metrics: &mut [i64]) -> Result<()> {
        let count = metrics.len() / seeds.len();
        seeds.iter().zip(metrics.chunks_mut(count)).try_for_each(|(seed, own)| self.simulate(*seed, own))
    }
    /// Random play from this seed on, for as long as `goes_on` says after so many steps. Only a compiled game has it.
    fn soak(&self, _seed: u32, _goes_on: &mut dyn FnMut(u64) -> bool) -> Option<Soaked> {
        None
    }
    /// The names of the events in the policy's game, in order.
    fn events(&self, seed: u32) -> Result<Vec<Name>>;
    fn proxy(&self, seed: u32) -> Result<Value>;
    /// An op as the game itself prints it.
    fn canonical(&self, op: &str) -> Result<String>;
    fn op_from_json(&self, op: &Value) -> Option<String>;
    fn start(self: Arc<Self>, seed: u32, detail: Detail) -> Result<(Box<dyn Position>, Report)>;
    fn search(&self, position: &dyn Position, nodes: u32, rng: &mut Rng) -> Result<Option<String>>;
}

impl<G: Game> Rules for G {
    fn simulate(&self, seed: u32, metrics: &mut [i64]) -> Result<()> {
        Game::simulate(self, seed, metrics);
        Ok(())
    }

    fn batch_size(&self) -> usize {
        Game::batch_size(self)
    }

    fn simulate_batch(&self, seeds: &[u32], metrics: &mut [i64]) -> Result<()> {
        Game::simulate_batch(self, seeds, metrics);
        Ok(())
    }

    fn soak(&self, seed: u32, goes_on: &mut dyn FnMut(u64) -> bool) -> Option<Soaked> {
        Some(soak::play(self, seed, goes_on))
    }

    fn events(&self, seed: u32) -> Result<Vec<Name>> {
        let mut log = Log::new(Detail::Names);
        play_policy(self, seed, &mut log);
        Ok(log.events.into_iter().map(|event| event.name).collect())
    }

    fn proxy(&self, seed: u32) -> Result<Value> {
        Ok(Game::proxy(self, seed))
    }

    fn canonical(&self, op: &str) -> Result<String> {
        Ok(self.parse(op)?.to_string())
    }

    fn op_from_json(&self, op: &Value) -> Option<String> {
        G::op_from_json(op)
    }

    fn start(self: Arc<Self>, seed: u32, detail: Detail) -> Result<(Box<dyn Position>, Report)> {
        let mut log = Log::new(detail);
        let state = Game::start(&*self, seed, &mut log);
        let position = Typed { game: self, state, cue: None };
        let report = position.report(log, None);
        Ok((Box::new(position), report))
    }

    fn search(&self, position: &dyn Position, nodes: u32, rng: &mut Rng) -> Result<Option<String>> {
        Ok(Game::search(self, &Typed::<G>::of(position).state, nodes, rng).map(|op| op.to_string()))
    }
}

/// The policy's own stream: apart from the game's, so that a hint never changes a later draw.
pub(crate) fn policy_stream(seed: u32) -> Rng {
    Rng::new(seed, "policy")
}

/// The last state of the game that the spec's policy plays.
pub(crate) fn play_policy<G: Game>(game: &G, seed: u32, log: &mut Log<G>) -> G::State {
    let mut state = game.start(seed, log);
    let stream = policy_stream(seed);
    for step in 0..limits::OPS as u32 {
        if game.is_over(&state) {
            break;
        }
        let Some(op) = game.choose(&state, step, &mut stream.branch(step.into())) else { break };
        // A refused op is skipped, exactly as in a playthrough.
        let _ = game.apply(&mut state, &op, log);
    }
    state
}

pub(crate) fn simulate_each<G: Game>(game: &G, seeds: &[u32], metrics: &mut [i64]) {
    seeds.iter().zip(metrics.chunks_mut(G::METRICS.len())).for_each(|(seed, own)| Game::simulate(game, *seed, own));
}

pub(crate) fn measure<G: Game>(game: &G, state: &G::State, metrics: &mut [i64]) {
    for (value, metric) in metrics.iter_mut().zip(G::METRICS) {
        *value = (metric.read)(game, state);
    }
}

/// Each metric's sum, min and max over a small pool of seeds.
pub(crate) fn pool_report<G: Game>(game: &G, seed: u32) -> Value {
    compiled(pool_report_of(game, &Vec::from_iter(G::METRICS.iter().map(|metric| metric.name)), seed))
}

pub(crate) fn pool_report_of(rules: &dyn Rules, metrics: &[&str], seed: u32) -> Result<Value> {
    const POOL: u64 = 32;
    let mut values = vec![0; metrics.len()];
    let mut totals = vec![(0, i64::MAX, i64::MIN); metrics.len()];
    for offset in 0..POOL {
        rules.simulate(seed_after(seed, offset), &mut values)?;
        for ((sum, min, max), &value) in totals.iter_mut().zip(&values) {
            (*sum, *min, *max) = (*sum + value, value.min(*min), value.max(*max));
        }
    }
    let mut rows = Map::new();
    for (name, (sum, min, max)) in metrics.iter().zip(totals) {
        rows.insert((*name).to_owned(), json!({"sum": sum, "min": min, "max": max}));
    }
    Ok(json!({"seeds": POOL, "metrics": rows}))
}
