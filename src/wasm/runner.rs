//! Runs the lab's plans in a worker, and reports their progress.

use crate::Result;
use crate::lab::sweep::plan::Plan;
use crate::lab::sweep::tally::{Foreman, Runner, Tally, next_block_size};
use std::cell::RefCell;
use std::ops::Range;
use wasm_bindgen::prelude::*;

thread_local! {
    static LISTENER: RefCell<Option<js_sys::Function>> = RefCell::default();
}

/// Names the function that hears how much of a long task is done, from 0 to 1.
#[wasm_bindgen(js_name = onProgress)]
pub fn on_progress(#[wasm_bindgen(unchecked_param_type = "(share: number) => void")] listener: js_sys::Function) {
    LISTENER.set(Some(listener));
}

/// What the progress of a task follows.
#[derive(PartialEq)]
pub(super) enum Progress {
    /// The seeds of one run.
    BySeed,
    /// The runs of a longer job.
    ByRun,
}

pub(super) struct Worker(pub Progress);

impl Runner for Worker {
    fn run(&self, plan: &Plan) -> Result<Tally> {
        Tally::play(plan, &mut Blocks { worker: self, last: 0..0, total: plan.seeds.count, started: 0.0 })
    }

    fn report(&self, share: f64) {
        LISTENER
            .with_borrow(|listener| listener.as_ref().map(|listener| listener.call1(&JsValue::NULL, &share.into())));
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
        let now = js_sys::Date::now();
        let done = self.last.end;
        if self.worker.0 == Progress::BySeed {
            self.worker.report(f64::from(done) / f64::from(self.total.max(1)));
        }
        let size = next_block_size(done - self.last.start, now - self.started, most);
        self.last = done..self.total.min(done + size);
        self.started = now;
        (done < self.total).then(|| self.last.clone())
    }

    /// A page cancels by ending the worker.
    fn is_stopped(&self) -> bool {
        false
    }
}
