//! A game in progress: the op list is the truth, and every position is replayed from it.

use super::digest::Digest;
use super::error::Result;
use super::facts::Name;
use super::limits;
use super::loader::compiled;
use super::log::{Detail, Event};
use super::ops;
use super::position::{Position, Report};
use super::rng::Rng;
use super::rules::policy_stream;
use super::spec::Spec;
use super::text::Text;
use serde_json::Value;
use std::collections::VecDeque;

/// Positions kept for seeking. When they run out, every other one is dropped.
const MOST_CHECKPOINTS: usize = 64;
/// Steps whose log lines are kept.
const LOGGED_STEPS: usize = 500;

/// What became of an op.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The rules played it.
    Played,
    /// The rules skipped it, for this reason. It still counts as a step.
    Refused(Text),
    /// The game was already over.
    Ignored,
}

/// What the log shows for one step; step 0 is the set-up.
pub(crate) struct Entry {
    pub step: usize,
    pub refusal: Option<Text>,
    pub events: Vec<Event>,
}

/// A spec and the ops played on it, with undo, redo and seeking.
///
/// ```
/// # #[cfg(feature = "combat")] {
/// use ashdeck::{Catalog, Outcome, Playthrough};
///
/// let catalog = Catalog::builtin();
/// let mut game = Playthrough::new(&catalog.spec("combat")?);
/// assert_eq!(game.step("p0")?, Outcome::Played);
/// assert_eq!(catalog.restore(&game.link()?)?.digest(), game.digest());
/// assert!(game.undo() && game.ops().is_empty());
/// # }
/// # Ok::<(), ashdeck::Error>(())
/// ```
pub struct Playthrough {
    spec: Spec,
    detail: Detail,
    /// Played ops, then undone ones.
    ops: Vec<String>,
    cursor: usize,
    position: Box<dyn Position>,
    /// The position after every `interval` ops.
    checkpoints: Vec<Box<dyn Position>>,
    interval: usize,
    log: VecDeque<Entry>,
    frames: Vec<Box<dyn Position>>,
}

impl Playthrough {
    /// The start of a game.
    pub fn new(spec: &Spec) -> Self {
        compiled(Self::recording(spec, Detail::Silent))
    }

    pub(crate) fn recording(spec: &Spec, detail: Detail) -> Result<Self> {
        let (position, report) = spec.rules.clone().start(spec.seed, detail)?;
        let checkpoints = vec![position.duplicate()];
        let mut playthrough = Self {
            spec: spec.clone(),
            detail,
            ops: Vec::new(),
            cursor: 0,
            position,
            checkpoints,
            interval: 1,
            log: VecDeque::new(),
            frames: Vec::new(),
        };
        playthrough.keep(report);
        Ok(playthrough)
    }

    /// The spec being played.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The ops that led here, refused ones included.
    pub fn ops(&self) -> &[String] {
        &self.ops[..self.cursor]
    }

    /// The ops that led here, then those that were undone.
    pub(crate) fn timeline(&self) -> &[String] {
        &self.ops
    }

    /// Plays an op and forgets any that were undone. A malformed op changes nothing.
    pub fn step(&mut self, op: &str) -> Result<Outcome> {
        let op = ops::check(&self.spec, op, self.cursor)?;
        self.push(op, self.detail)
    }

    fn push(&mut self, op: String, detail: Detail) -> Result<Outcome> {
        if self.is_over() {
            return Ok(Outcome::Ignored);
        }
        let report = self.position.apply(&op, detail)?;
        self.ops.truncate(self.cursor);
        self.checkpoints.truncate(self.cursor / self.interval + 1);
        self.ops.push(op);
        Ok(self.advance(report))
    }

    /// Counts the next op on the timeline, which the position has just played.
    fn advance(&mut self, report: Report) -> Outcome {
        let outcome = report.refusal.clone().map_or(Outcome::Played, Outcome::Refused);
        self.cursor += 1;
        self.keep(report);
        if self.cursor == self.checkpoints.len() * self.interval {
            self.checkpoints.push(self.position.duplicate());
        }
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.interval *= 2;
        }
        outcome
    }

    fn keep(&mut self, report: Report) {
        self.frames = report.frames;
        if self.detail > Detail::Silent {
            self.log.push_back(Entry { step: self.cursor, refusal: report.refusal, events: report.events });
            if self.log.len() > LOGGED_STEPS {
                self.log.pop_front();
            }
        }
    }

    /// The op that the spec's policy would play now.
    pub fn suggestion(&self) -> Option<String> {
        compiled(self.policy_op())
    }

    pub(crate) fn policy_op(&self) -> Result<Option<String>> {
        let stopped = self.is_over() || self.cursor >= limits::OPS;
        if stopped { Ok(None) } else { self.position.choose(self.cursor as u32, &mut self.policy_stream()) }
    }

    fn policy_stream(&self) -> Rng {
        policy_stream(self.spec.seed).branch(self.cursor as u64)
    }

    /// The game's own advice, or else the policy's next op that the rules would accept.
    pub(crate) fn into_hint(mut self) -> Result<Option<String>> {
        const MOST_REFUSALS: usize = 16;
        if !self.is_over()
            && let Some(op) = self.position.hint(&mut self.policy_stream())?
        {
            return Ok(Some(op));
        }
        for _ in 0..MOST_REFUSALS {
            let Some(op) = self.policy_op()? else { break };
            if self.step(&op)? == Outcome::Played {
                return Ok(Some(op));
            }
        }
        Ok(None)
    }

    /// Lets the spec's policy play to the end.
    pub fn finish(&mut self) {
        compiled(self.run(None, &mut |_| {}));
    }

    /// Plays checked `ops`, or else the policy, and calls `visit` after each step taken.
    pub(crate) fn run(&mut self, ops: Option<Vec<String>>, visit: &mut dyn FnMut(&Self)) -> Result<()> {
        self.try_run(ops, &mut |step| {
            visit(step);
            Ok(())
        })
    }

    /// Like [`run`](Self::run), but it stops as soon as `visit` fails.
    pub(crate) fn try_run(
        &mut self,
        ops: Option<Vec<String>>,
        visit: &mut dyn FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        let mut ops = ops.map(Vec::into_iter);
        while let Some(op) = ops.as_mut().map_or_else(|| self.policy_op(), |ops| Ok(ops.next()))? {
            if self.push(op, self.detail.min(Detail::Lines))? == Outcome::Ignored {
                break;
            }
            visit(self)?;
        }
        Ok(())
    }

    /// Moves to the position after `step` ops, keeping the later ones for redo.
    pub fn seek(&mut self, step: usize) {
        let step = step.min(self.ops.len());
        let detail = if step == self.cursor + 1 { self.detail } else { self.detail.min(Detail::Lines) };
        if step < self.cursor {
            self.rewind(step);
        }
        while self.cursor < step {
            // It was played before, so only a kernel that keeps state outside its state can fail here.
            let Ok(report) = self.position.apply(&self.ops[self.cursor], detail) else { return };
            self.advance(report);
        }
    }

    /// Goes back to a checkpoint at or before `step`, far enough to have some log to show.
    fn rewind(&mut self, step: usize) {
        let log_reaches =
            self.log.front().is_none_or(|oldest| oldest.step == 0 || oldest.step + LOGGED_STEPS / 2 <= step);
        let index = if log_reaches { step } else { step.saturating_sub(LOGGED_STEPS) } / self.interval;
        self.cursor = index * self.interval;
        self.position = self.checkpoints[index].duplicate();
        self.log.retain(|entry| entry.step <= self.cursor);
        if self.cursor == 0 && self.log.is_empty() {
            self.log = Self::recording(&self.spec, self.detail).map(|start| start.log).unwrap_or_default();
        }
        self.frames.clear();
    }

    /// Takes back one op. False at the start.
    pub fn undo(&mut self) -> bool {
        let possible = self.cursor > 0;
        self.seek(self.cursor.saturating_sub(1));
        possible
    }

    /// Plays an undone op again. False if there is none.
    pub fn redo(&mut self) -> bool {
        let possible = self.cursor < self.ops.len();
        self.seek(self.cursor + 1);
        possible
    }

    /// The ops that can be played now.
    pub fn legal(&self) -> Vec<String> {
        self.position.legal()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.position.is_over()
    }

    /// The position on the book's twelve keys.
    pub fn digest(&self) -> Digest {
        self.position.digest()
    }

    /// The game's own fields, then `stateHash`.
    pub fn snapshot(&self) -> Value {
        let mut snapshot = self.position.snapshot();
        snapshot["stateHash"] = self.state_hash().into();
        snapshot
    }

    /// Hex of a portable hash over the whole state. It is stable within a release only.
    pub fn state_hash(&self) -> String {
        format!("{:016x}", self.position.hash())
    }

    /// The invariants that the spec lists and this position breaks.
    pub fn broken_invariants(&self) -> Vec<&'static str> {
        let compiled = |name| if let Name::Borrowed(name) = name { Some(name) } else { None };
        self.broken().into_iter().filter_map(compiled).collect()
    }

    pub(crate) fn broken(&self) -> Vec<Name> {
        let mut broken = self.position.broken();
        broken.retain(|name| self.spec.invariants.contains(name));
        broken
    }

    pub(crate) fn position(&self) -> &dyn Position {
        &*self.position
    }

    /// The log of the most recent steps, oldest first.
    pub(crate) fn log(&self) -> &VecDeque<Entry> {
        &self.log
    }

    /// The in-between pictures of the last step.
    pub(crate) fn take_frames(&mut self) -> Vec<Box<dyn Position>> {
        std::mem::take(&mut self.frames)
    }
}

/// One `stateHash` for the start and one for each op played or refused.
pub(crate) fn trace(spec: &Spec, ops: Option<Vec<String>>) -> Result<Vec<String>> {
    let mut playthrough = Playthrough::recording(spec, Detail::Silent)?;
    let mut hashes = vec![playthrough.state_hash()];
    playthrough.run(ops, &mut |step| hashes.push(step.state_hash()))?;
    Ok(hashes)
}
