//! A kernel's rules and positions.

use super::Script;
use super::plain_view::History;
use super::words::Words;
use crate::kernel::facts::Name;
use crate::kernel::hash::portable_hash;
use crate::kernel::log::{Detail, Event};
use crate::kernel::position::{Position, Report};
use crate::kernel::rules::{Rules, pool_report_of};
use crate::kernel::sandbox::Sandbox;
use crate::{Digest, Result, Rng, error, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::any::Any;
use std::sync::Arc;

/// A kernel under one spec.
pub(super) struct Rulebook {
    pub script: Script,
    /// As JSON text.
    pub spec: String,
}

impl Rulebook {
    pub fn ask<T: DeserializeOwned>(&self, task: &str, order: impl ToString) -> Result<T> {
        self.script.program.ask(task, &self.spec, &order.to_string())
    }
}

impl Rules for Rulebook {
    fn simulate(&self, seed: u32, metrics: &mut [i64]) -> Result<()> {
        self.ask("simulate", seed).map(|values: Vec<i64>| metrics.copy_from_slice(&values))
    }

    fn events(&self, seed: u32) -> Result<Vec<Name>> {
        self.ask("events", seed)
    }

    fn proxy(&self, seed: u32) -> Result<Value> {
        let names = Vec::from_iter(self.script.facts.metrics.iter().map(|metric| &*metric.name));
        pool_report_of(self, &names, seed)
    }

    fn canonical(&self, op: &str) -> Result<String> {
        let is_op = !op.is_empty() && (!self.script.description.checks_ops || self.ask("isOp", json!(op))?);
        if is_op {
            Ok(op.to_owned())
        } else {
            Err(error!("这个游戏没有这样的操作", "the game has no such op"))
        }
    }

    fn op_from_json(&self, _op: &Value) -> Option<String> {
        None
    }

    fn start(self: Arc<Self>, seed: u32, _detail: Detail) -> Result<(Box<dyn Position>, Report)> {
        let reading = Arc::new(self.ask("start", seed)?);
        let mut position = Standing { rules: self, reading, history: History::default(), cue: None };
        position.note();
        Ok((Box::new(position), Report::default()))
    }

    fn search(&self, position: &dyn Position, _nodes: u32, _rng: &mut Rng) -> Result<Option<String>> {
        let saved = &Standing::of(position).reading.saved;
        self.ask("choose", json!({"saved": saved, "policy": "search", "step": saved.steps}))
    }
}

/// All that the runtime needs to go on from a position.
#[derive(Clone, Default, Hash, Serialize, Deserialize)]
pub(super) struct Saved {
    seed: u32,
    /// The generator's whole state.
    draws: u64,
    pub steps: u32,
    /// As JSON text.
    state: String,
}

#[derive(Default, Deserialize)]
pub(super) struct Reading {
    pub saved: Saved,
    pub legal: Vec<String>,
    pub metrics: Vec<i64>,
    series: Vec<i64>,
    broken: Vec<Name>,
    digest: Digest,
}

#[derive(Deserialize)]
struct Step {
    reading: Reading,
    lines: Vec<Words>,
    frames: Vec<Frame>,
}

#[derive(Deserialize)]
struct Frame {
    state: String,
    cue: String,
}

#[derive(Clone)]
pub(super) struct Standing {
    pub rules: Arc<Rulebook>,
    pub reading: Arc<Reading>,
    pub history: History,
    /// As JSON text, on a frame of animation.
    pub cue: Option<String>,
}

impl Standing {
    pub fn of(position: &dyn Position) -> &Self {
        (position as &dyn Any).downcast_ref().expect("a position is only shown to its own game")
    }

    fn note(&mut self) {
        if !self.rules.script.description.has_view {
            self.history.add(&self.snapshot());
        }
    }

    fn frame(&self, Frame { state, cue }: Frame) -> Box<dyn Position> {
        let reading = Reading { saved: Saved { state, ..self.reading.saved }, ..Reading::default() };
        Box::new(Self { reading: Arc::new(reading), cue: Some(cue), ..self.clone() })
    }
}

impl Position for Standing {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn apply(&mut self, op: &str, detail: Detail) -> Result<Report> {
        if !self.reading.legal.iter().any(|legal| legal == op) {
            return Ok(Report {
                refusal: Some(text!("现在不能这样走。", "That move is not legal now.")),
                ..Report::default()
            });
        }
        let (wants_lines, wants_frames) =
            (detail >= Detail::Lines, detail == Detail::Frames && self.rules.script.description.has_view);
        let order =
            json!({"saved": self.reading.saved, "op": op, "wantsLines": wants_lines, "wantsFrames": wants_frames});
        let Step { reading, mut lines, frames } = self.rules.ask("step", order)?;
        self.reading = Arc::new(reading);
        self.note();
        if detail == Detail::Names {
            lines.push(Words::default());
        }
        let event = |line: Words| Event { name: op.split(' ').next().unwrap_or(op).to_owned().into(), line: line.0 };
        let frames = frames.into_iter().map(|frame| self.frame(frame)).collect();
        Ok(Report { refusal: None, events: lines.into_iter().map(event).collect(), frames })
    }

    /// The runtime makes the policy's stream itself, so that a sweep need not come back for it.
    fn choose(&self, step: u32, _rng: &mut Rng) -> Result<Option<String>> {
        self.rules.ask("choose", json!({"saved": self.reading.saved, "step": step}))
    }

    fn legal(&self) -> Vec<String> {
        self.reading.legal.clone()
    }

    fn is_over(&self) -> bool {
        self.reading.digest.over
    }

    fn digest(&self) -> Digest {
        self.reading.digest.clone()
    }

    fn snapshot(&self) -> Value {
        // Half of a surrogate pair is the one thing that JS can write and Rust cannot read.
        serde_json::from_str(&self.reading.saved.state).unwrap_or_else(|_| json!({"state": self.reading.saved.state}))
    }

    fn hash(&self) -> u64 {
        portable_hash(&self.reading.saved)
    }

    fn measure(&self) -> Vec<i64> {
        self.reading.metrics.clone()
    }

    fn series(&self, _before: &dyn Position) -> Vec<i64> {
        self.reading.series.clone()
    }

    fn broken(&self) -> Vec<Name> {
        self.reading.broken.clone()
    }

    fn sandbox(&self) -> Option<Box<dyn Sandbox + '_>> {
        None
    }
}
