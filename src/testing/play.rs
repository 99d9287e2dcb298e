//! Checks on the rules and the playthrough. They report a failure, so that an author's kernel can be held to them too.

use super::words::check_text;
use crate::kernel::log::Detail;
use crate::kernel::shelf::Shelf;
use crate::kernel::{json, limits, playthrough, save};
use crate::{Outcome, Playthrough, Result, Rng, Spec, Text, error, text};
use serde_json::Value;
use std::sync::Arc;
use std::time::{Duration, Instant};

const RANDOM_STEPS: usize = 40;

/// Fails with the last few ops of `game`.
fn ensure(holds: bool, game: &Playthrough, fault: impl FnOnce() -> Text) -> Result<()> {
    if holds {
        return Ok(());
    }
    let fault = fault();
    let (step, last) = (game.ops().len(), game.ops()[game.ops().len().saturating_sub(RANDOM_STEPS)..].join(","));
    Err(error!("{fault}（第 {step} 步，在 [{last}] 之后）", "{fault} (at step {step}, after [{last}])", fault = fault))
}

fn ensure_repeats(holds: bool, game: &Playthrough, what: Text) -> Result<()> {
    ensure(holds, game, || {
        text!(
            "{what}得到了不同的结果；是不是有状态存在 state 之外？",
            "{what} gives another result; is something kept outside the state?",
            what = what
        )
    })
}

fn check_invariants(game: &Playthrough) -> Result<()> {
    let broken = game.broken().join(", ");
    ensure(broken.is_empty(), game, || text!("不变量不成立：{broken}", "broken invariants: {broken}"))
}

/// The policy's game ends, repeats, and is the game that a sweep measures.
/// Of a game that outlasts `patience`, only the steps played by then are checked.
pub(super) fn check_policy(spec: &Spec, patience: Duration) -> Result<()> {
    let (mut game, start) = (Playthrough::recording(spec, Detail::Silent)?, Instant::now());
    while let Some(op) = game.policy_op()? {
        game.step(&op)?;
        check_invariants(&game)?;
        if start.elapsed() > patience {
            return Ok(());
        }
    }
    ensure(game.ops().len() < limits::OPS, &game, || text!("策略的对局不会结束", "the policy's game is not bounded"))?;
    let replayed = playthrough::trace(spec, Some(game.ops().to_vec()))?;
    ensure_repeats(replayed.last() == Some(&game.state_hash()), &game, text!("重放", "a replay"))?;
    let mut swept = vec![0; spec.facts().metrics.len()];
    spec.rules.simulate(spec.seed, &mut swept)?;
    ensure_repeats(swept == game.position().measure(), &game, text!("扫描", "a sweep"))?;
    let fits = swept.iter().all(|value| value.unsigned_abs() < 1 << 47);
    ensure(fits, &game, || text!("有一个指标太大", "a metric is too large"))?;
    let Some(op) = game.ops().last().filter(|_| game.is_over()).cloned() else { return Ok(()) };
    ensure(game.step(&op)? == Outcome::Ignored, &game, || text!("结束后还能走", "an op is played after the end"))
}

fn reopened(game: &Playthrough) -> Result<Playthrough> {
    let own = game.spec().loader.clone();
    let shelf =
        Shelf { loaders: vec![own.clone()], kernels: Some(Arc::new(move |_, _| Ok(own.clone()))), ..Shelf::default() };
    let opened = save::read(&json::parse_json(&game.save())?, &shelf)?;
    save::replay(&opened.spec, opened.ops, Detail::Silent)
}

pub(super) fn check_random_play(spec: &Spec) -> Result<()> {
    let (mut game, mut rng) = (Playthrough::recording(spec, Detail::Frames)?, Rng::new(spec.seed, "random play"));
    let (mut hashes, mut seen) = (vec![game.state_hash()], Vec::new());
    while game.ops().len() < RANDOM_STEPS {
        check_position(&game)?;
        check_resample(&game)?;
        let legal = game.legal();
        for op in legal.iter().step_by(legal.len() / 50 + 1) {
            let reads_back = spec.rules.canonical(op).as_ref() == Ok(op);
            ensure(reads_back, &game, || {
                text!("合法的操作“{op}”读不回来", "the legal op \"{op}\" does not read back")
            })?;
        }
        let Some(op) = rng.pick(&legal) else { break };
        // An op that was legal earlier is well formed but may now be refused.
        seen.push(op.clone());
        let op = if rng.below(5) == 0 { rng.pick(&seen).unwrap_or(op) } else { op };
        let is_played = game.step(op)? == Outcome::Played;
        ensure(is_played || !legal.contains(op), &game, || text!("合法的操作被拒绝", "a legal op is refused"))?;
        hashes.push(game.state_hash());
        let restored = reopened(&game)?;
        let is_alike = (restored.state_hash(), restored.digest()) == (game.state_hash(), game.digest());
        ensure_repeats(is_alike, &game, text!("存档", "a save"))?;
    }
    ensure_repeats(playthrough::trace(spec, Some(game.ops().to_vec()))? == hashes, &game, text!("重放", "a replay"))?;
    while game.undo() {
        ensure_repeats(game.state_hash() == hashes[game.ops().len()], &game, text!("撤销", "undo"))?;
    }
    for hash in &hashes[1..] {
        ensure_repeats(game.redo() && game.state_hash() == *hash, &game, text!("重做", "redo"))?;
    }
    let logged =
        |game: &Playthrough| game.log().iter().map(|entry| (entry.step, entry.events.clone())).collect::<Vec<_>>();
    let replayed = save::replay(spec, Some(game.ops().to_vec()), Detail::Lines)?;
    ensure_repeats(logged(&game) == logged(&replayed), &game, text!("撤销之后的记录", "the log after undo"))
}

fn check_position(game: &Playthrough) -> Result<()> {
    check_invariants(game)?;
    let digest = game.digest();
    let is_sound = digest.damage_conserved && digest.over == game.is_over();
    ensure(is_sound, game, || text!("摘要不对：{digest}", "the digest is unsound: {digest}"))?;
    let is_safe = is_safe_in_js(&game.snapshot()) && is_safe_in_js(&digest.json());
    ensure(is_safe, game, || text!("有一个数到不了 JS", "a number cannot reach JS whole"))?;
    if let Some(entry) = game.log().back() {
        let lines = entry.events.iter().map(|event| &event.line).chain(&entry.refusal);
        lines.for_each(|line| check_text(line, "a log line"));
    }
    Ok(())
}

/// Redrawing what the mover cannot see leaves their choice as it was, and forgets what it replaces.
fn check_resample(game: &Playthrough) -> Result<()> {
    let real = game.position();
    if real.is_over() {
        return Ok(());
    }
    let stream = |name| Rng::new(game.spec().seed, name).branch(game.ops().len() as u64);
    let imagined = real.resampled(&mut stream("first guess"));
    ensure(imagined.legal() == real.legal(), game, || {
        text!("resample 改变了可选的走法", "resample changes the mover's choice")
    })?;
    let [from_real, from_imagined] =
        [real, &*imagined].map(|world| world.resampled(&mut stream("second guess")).hash());
    ensure(from_real == from_imagined, game, || {
        text!("resample 依赖它所替换的东西", "resample depends on what it replaces")
    })
}

fn is_safe_in_js(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_i64().is_some_and(|whole| whole.unsigned_abs() < 1 << 53),
        Value::Array(items) => items.iter().all(is_safe_in_js),
        Value::Object(members) => members.values().all(is_safe_in_js),
        _ => true,
    }
}
