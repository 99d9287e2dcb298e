//! Runs the lab's plans in a worker, and reports progress to its callback.

use crate::lab::sweep::plan::Plan;
use crate::lab::sweep::tally::{Foreman, Runner, Tally, next_block_size};
use std::ops::Range;
use wasm_bindgen::JsValue;

pub(super) struct Worker {
    pub progress: Option<js_sys::Function>,
    /// Whether `progress` follows the seeds of one run, rather than the runs of a longer job.
    pub by_seed: bool,
}

impl Runner for Worker {
    fn run(&self, plan: &Plan) -> crate::Result<Tally> {
        Tally::play(plan, &mut Blocks { worker: self, last: 0..0, total: plan.seeds.count, started: 0.0 })
    }

    fn report(&self, share: f64) {
        if let Some(callback) = &self.progress {
            let _ = callback.call1(&JsValue::NULL, &share.into());
        }
    }
}

struct Blocks<'a> {
    worker: &'a Worker,
    last: Range<u32>,
    total: u32,
    started: f64,
}

impl Foreman for Blocks<'_> {
    fn assign(&mut self, most: u32) -> Option<Range<u32>> {
        let (now, done) = (js_sys::Date::now(), self.last.end);
        if self.worker.by_seed {
            self.worker.report(f64::from(done) / f64::from(self.total.max(1)));
        }
        let size = next_block_size(done - self.last.start, now - self.started, most);
        (self.last, self.started) = (done..self.total.min(done + size), now);
        (done < self.total).then(|| self.last.clone())
    }

    /// A page cancels by ending the worker.
    fn is_stopped(&self) -> bool {
        false
    }
}
