//! Runs the lab's plans on every core, with a progress bar, and stops cleanly on Ctrl-C.

use crate::Result;
use crate::lab::sweep::plan::Plan;
use crate::lab::sweep::tally::{Foreman, Runner, Tally, next_block_size};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

static STOPPED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static STOP_AT_ONCE: AtomicBool = AtomicBool::new(false);

#[derive(Args, Default)]
pub(crate) struct ThreadArgs {
    /// Threads to use; all cores by default. The output is the same for any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(crate) struct Threads {
    count: usize,
    /// Drawn on stderr, and only if that is a terminal.
    bar: ProgressBar,
    /// Whether the bar follows the seeds of one run, rather than the runs of a longer job.
    by_seed: bool,
    stopped: Arc<AtomicBool>,
}

const BAR_STEPS: f64 = 10_000.0;

impl ThreadArgs {
    pub fn start(&self, by_seed: bool) -> Threads {
        let count =
            self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed} done, {eta} left")
            .expect("the template is valid");
        Threads { count, bar: ProgressBar::new(BAR_STEPS as u64).with_style(style), by_seed, stopped: STOPPED.clone() }
    }
}

impl Threads {
    /// For a program that has its own screen and signals.
    #[cfg(feature = "python")]
    pub fn quiet(threads: Option<u16>, stopped: Arc<AtomicBool>) -> Self {
        Self { bar: ProgressBar::hidden(), stopped, ..ThreadArgs { threads }.start(false) }
    }

    /// The first Ctrl-C then ends the work and lets it be printed; a second ends the program.
    pub fn stopping_on_ctrl_c(self) -> Self {
        let _ = ctrlc::set_handler(|| {
            if STOP_AT_ONCE.load(Relaxed) || STOPPED.swap(true, Relaxed) {
                std::process::exit(130);
            }
        });
        self
    }

    /// For work that has nothing to show until it is whole.
    pub fn exiting_on_ctrl_c(self) -> Self {
        STOP_AT_ONCE.store(true, Relaxed);
        self.stopping_on_ctrl_c()
    }

    /// Takes the bar off the screen, so that results can be printed.
    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

struct Shared<'a> {
    threads: &'a Threads,
    next: &'a AtomicU64,
    total: u32,
    size: u32,
    started: Instant,
}

impl Foreman for Shared<'_> {
    fn assign(&mut self, most: u32) -> Option<Range<u32>> {
        self.size = next_block_size(self.size, self.started.elapsed().as_secs_f64() * 1e3, most);
        self.started = Instant::now();
        let start =
            u32::try_from(self.next.fetch_add(self.size.into(), Relaxed)).ok().filter(|start| *start < self.total)?;
        if self.threads.by_seed {
            self.threads.report(f64::from(start) / f64::from(self.total));
        }
        Some(start..self.total.min(start + self.size))
    }

    fn is_stopped(&self) -> bool {
        self.threads.is_stopped()
    }
}

impl Runner for Threads {
    fn run(&self, plan: &Plan) -> Result<Tally> {
        let next = AtomicU64::new(0);
        let work = || {
            Tally::play(
                plan,
                &mut Shared { threads: self, next: &next, total: plan.seeds.count, size: 0, started: Instant::now() },
            )
        };
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..self.count).map(|_| scope.spawn(work)).collect();
            let mut tally = work()?;
            for thread in others {
                tally.merge(&thread.join().expect("rules do not panic")?);
            }
            Ok(tally)
        })
    }

    fn each(&self, count: u32, work: &(dyn Fn(u32) -> bool + Sync), reached: &dyn Fn(u32)) {
        let (next, has_failed) = (AtomicU64::new(0), AtomicBool::new(false));
        let take = || {
            let goes_on = !has_failed.load(Relaxed) && !self.is_stopped();
            goes_on.then(|| next.fetch_add(1, Relaxed)).filter(|index| *index < count.into()).map(|index| index as u32)
        };
        let work = |index| _ = has_failed.fetch_or(!work(index), Relaxed);
        std::thread::scope(|scope| {
            for _ in 1..self.count.min(count as usize) {
                scope.spawn(|| std::iter::from_fn(take).for_each(work));
            }
            while let Some(index) = take() {
                reached(index);
                work(index);
            }
        });
    }

    fn report(&self, share: f64) {
        self.bar.set_position((share * BAR_STEPS) as u64);
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}
