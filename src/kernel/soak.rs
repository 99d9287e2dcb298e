//! Random play with every `stateHash` folded into one, so that two hosts can compare millions of steps at once.

use super::error::Result;
use super::game::Game;
use super::hash::portable_hash;
use super::log::Log;
use super::rng::{Rng, mix, seed_after};
use super::save;
use super::spec::Spec;
use crate::error;
use serde::Serialize;

const LONGEST_GAME: usize = 1000;
/// One op in this many is an earlier one again, which the rules may refuse.
const REPEAT_ODDS: u32 = 8;

pub(crate) struct Soaked {
    steps: u64,
    hash: u64,
    /// The game that was under way at the end.
    seed: u32,
    ops: Vec<String>,
}

/// A game's start counts as a step, as it does in a trace.
pub(super) fn play<G: Game>(game: &G, first_seed: u32, goes_on: &mut dyn FnMut(u64) -> bool) -> Soaked {
    let (mut rng, mut legal, mut ops) = (Rng::new(first_seed, "soak"), Vec::new(), Vec::<G::Op>::new());
    let (mut seed, mut steps, mut hash) = (first_seed, 0, 0);
    let mut state = game.start(seed, &mut Log::silent());
    loop {
        (steps, hash) = (steps + 1, mix(hash ^ portable_hash(&state)));
        if !goes_on(steps) {
            return Soaked { steps, hash, seed, ops: ops.iter().map(ToString::to_string).collect() };
        }
        legal.clear();
        if ops.len() < LONGEST_GAME && !game.is_over(&state) {
            game.legal(&state, &mut legal);
        }
        let repeats = !legal.is_empty() && !ops.is_empty() && rng.below(REPEAT_ODDS) == 0;
        if let Some(op) = rng.pick(if repeats { &ops } else { &legal }).cloned() {
            let _ = game.apply(&mut state, &op, &mut Log::silent());
            ops.push(op);
        } else {
            seed = seed_after(1, rng.bits());
            state = game.start(seed, &mut Log::silent());
            ops.clear();
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SoakReport {
    steps: u32,
    hash: String,
    /// The game as it stood at the last step.
    save: String,
}

pub(crate) fn report(spec: &Spec, goes_on: &mut dyn FnMut(u64) -> bool) -> Result<SoakReport> {
    let Soaked { steps, hash, seed, ops } = spec
        .rules
        .soak(spec.seed, goes_on)
        .ok_or_else(|| error!("只有编译进来的游戏可以", "only a compiled game has a soak"))?;
    let save = save::write(spec.rules_version, spec.reseeded(seed).text(), &ops);
    Ok(SoakReport { steps: steps as u32, hash: format!("{hash:016x}"), save })
}
