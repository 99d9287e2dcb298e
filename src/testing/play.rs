//! Checks on the rules and the playthrough.

use super::words::check_text;
use crate::kernel::log::Detail;
use crate::kernel::{limits, playthrough, save};
use crate::{Catalog, Outcome, Playthrough, Rng, Spec};
use serde_json::Value;
use std::time::{Duration, Instant};

const RANDOM_STEPS: usize = 40;

/// The policy's game ends, repeats, and is the game that a sweep measures.
/// Of a game that outlasts `patience`, only the steps played by then are checked.
pub(super) fn check_policy(spec: &Spec, patience: Duration) {
    let context = spec.json().to_string();
    let (mut game, start) = (Playthrough::new(spec), Instant::now());
    while let Some(op) = game.suggestion() {
        game.step(&op).unwrap_or_else(|cause| panic!("the policy's op is malformed ({cause}) on {context}"));
        assert_eq!(game.broken_invariants(), [""; 0], "after {op} on {context}");
        if start.elapsed() > patience {
            return;
        }
    }
    assert!(game.ops().len() < limits::OPS, "the policy's game is not bounded on {context}");
    let mut swept = vec![0; spec.facts().metrics.len()];
    spec.rules.simulate(spec.seed, &mut swept).expect("a sweep plays");
    assert_eq!(swept, game.position().measure(), "a sweep and a playthrough differ on {context}");
    assert!(swept.iter().all(|value| value.unsigned_abs() < 1 << 47), "a metric is too large on {context}");
    assert_eq!(
        playthrough::trace(spec, Some(game.ops().to_vec())).expect("the ops replay").last(),
        Some(&game.state_hash()),
        "the policy's ops do not replay on {context}"
    );
    if let (true, Some(op)) = (game.is_over(), game.ops().last().cloned()) {
        assert_eq!(game.step(&op), Ok(Outcome::Ignored));
    }
}

pub(super) fn check_random_play(catalog: &Catalog, spec: &Spec) {
    let (context, mut rng) = (spec.json().to_string(), Rng::new(spec.seed, "random play"));
    let mut game = Playthrough::recording(spec, Detail::Frames).expect("the game starts");
    let (mut hashes, mut seen) = (vec![game.state_hash()], Vec::new());
    while game.ops().len() < RANDOM_STEPS {
        check_position(&game, &context);
        check_resample(&game, &context);
        let legal = game.legal();
        for op in legal.iter().step_by(legal.len() / 50 + 1) {
            assert_eq!(spec.rules.canonical(op).as_ref(), Ok(op), "an op does not print as it parses on {context}");
        }
        let Some(op) = rng.pick(&legal) else { break };
        // An op that was legal earlier is well formed but may now be refused.
        seen.push(op.clone());
        let op = if rng.below(5) == 0 { rng.pick(&seen).unwrap_or(op) } else { op };
        let outcome = game.step(op);
        assert!(
            outcome == Ok(Outcome::Played) || !legal.contains(op) && outcome.is_ok(),
            "{op} gave {outcome:?} after {:?} on {context}",
            game.ops()
        );
        hashes.push(game.state_hash());
        let restored = catalog.restore(&game.save()).expect("a save opens");
        assert_eq!(
            (restored.state_hash(), restored.digest()),
            (game.state_hash(), game.digest()),
            "a save differs after {:?} on {context}",
            game.ops()
        );
    }
    assert_eq!(
        playthrough::trace(spec, Some(game.ops().to_vec())),
        Ok(hashes.clone()),
        "a replay differs on {context}"
    );
    let logged =
        |game: &Playthrough| game.log().iter().map(|entry| (entry.step, entry.events.clone())).collect::<Vec<_>>();
    while game.undo() {
        assert_eq!(game.state_hash(), hashes[game.ops().len()], "undo differs on {context}");
    }
    while game.redo() {
        assert_eq!(game.state_hash(), hashes[game.ops().len()], "redo differs on {context}");
    }
    assert_eq!(
        logged(&game),
        logged(&save::replay(spec, Some(game.ops().to_vec()), Detail::Lines).expect("the ops replay")),
        "the log differs after undo on {context}"
    );
}

fn check_position(game: &Playthrough, context: &str) {
    assert_eq!(game.broken_invariants(), [""; 0], "after {:?} on {context}", game.ops());
    let digest = game.digest();
    assert!(digest.damage_conserved && digest.over == game.is_over(), "{digest} after {:?} on {context}", game.ops());
    assert!(
        is_safe_in_js(&game.snapshot())
            && serde_json::from_str(&digest.to_string()).is_ok_and(|digest| is_safe_in_js(&digest)),
        "a number cannot reach JS whole on {context}"
    );
    if let Some(entry) = game.log().back() {
        entry
            .events
            .iter()
            .map(|event| &event.line)
            .chain(&entry.refusal)
            .for_each(|line| check_text(line, "a log line"));
    }
}

/// Redrawing what the mover cannot see leaves their choice as it was, and forgets what it replaces.
fn check_resample(game: &Playthrough, context: &str) {
    let (real, ops) = (game.position(), game.ops());
    if real.is_over() {
        return;
    }
    let stream = |name| Rng::new(game.spec().seed, name).branch(ops.len() as u64);
    let imagined = real.resampled(&mut stream("first guess"));
    assert_eq!(imagined.legal(), real.legal(), "resample changes the mover's choice after {ops:?} on {context}");
    let [from_real, from_imagined] =
        [real, &*imagined].map(|world| world.resampled(&mut stream("second guess")).hash());
    assert!(from_real == from_imagined, "resample depends on what it replaces after {ops:?} on {context}");
}

fn is_safe_in_js(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_i64().is_some_and(|whole| whole.unsigned_abs() < 1 << 53),
        Value::Array(items) => items.iter().all(is_safe_in_js),
        Value::Object(members) => members.values().all(is_safe_in_js),
        _ => true,
    }
}
