//! What a study, an audit or a search works with.

use super::report::sheet::Look;
use super::sweep::Sweep;
use super::sweep::plan::{Plan, Seeds, Variant};
use super::sweep::tally::Runner;
use crate::{Result, Spec, Text};
use std::sync::OnceLock;

/// What a study works with: the host's threads or worker.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub(crate) runner: &'a dyn Runner,
    /// The author's own title, labels and size for a chart.
    pub(crate) look: &'a Look,
    /// Whether a scattered sample was asked for.
    pub(crate) scatters: bool,
    /// Where a study's consecutive seeds leave their warning.
    pub(super) caution: Option<&'a OnceLock<Text>>,
    /// The stretch of the whole job's progress that this bench's work fills.
    pub(super) stretch: [f64; 2],
}

impl<'a> Bench<'a> {
    pub(crate) fn new(runner: &'a dyn Runner) -> Self {
        static USUAL: Look = Look { title: None, x_label: None, y_label: None, size: None };
        Self { runner, look: &USUAL, scatters: false, caution: None, stretch: [0.0, 1.0] }
    }

    pub(crate) fn with_look(self, look: &'a Look) -> Self {
        Self { look, ..self }
    }

    fn overall(&self, share: f64) -> f64 {
        self.stretch[0] + share * (self.stretch[1] - self.stretch[0])
    }

    /// Says how much of the work is done, from 0 to 1.
    pub fn report(&self, share: f64) {
        self.runner.report(self.overall(share));
    }

    /// A bench for the part of the work between two shares of it.
    pub(crate) fn part(&self, from: f64, to: f64) -> Self {
        Self { stretch: [self.overall(from), self.overall(to)], ..*self }
    }

    /// A bench for one of `count` equal parts of the work.
    pub(crate) fn nth_of(&self, index: usize, count: usize) -> Self {
        self.part(index as f64 / count as f64, (index + 1) as f64 / count as f64)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.runner.is_stopped()
    }

    /// The games of a study that was released with consecutive seeds: scattered ones if `--games` asked for them.
    /// A newer study always takes [`Seeds::scattered`].
    pub(crate) fn seeds(&self, spec: &Spec, games: u32) -> Seeds {
        let seeds = if self.scatters { Seeds::scattered(spec, games) } else { Seeds::consecutive(spec.seed, games) };
        if let Some((place, note)) = self.caution.zip(seeds.caution(spec)) {
            place.get_or_init(|| note);
        }
        seeds
    }

    /// Plays every spec's policy on the same seeds. [`Sweep::mean`] then gives any spec's metric, and
    /// [`Sweep::difference`] its paired difference from the first spec's.
    pub(crate) fn compare(&self, specs: &[Spec], seeds: Seeds) -> Result<Sweep> {
        self.sweep(Plan::of(specs.iter().map(Variant::unchanged).collect(), seeds))
    }

    pub(crate) fn sweep(&self, plan: Plan) -> Result<Sweep> {
        let mut sweep = Sweep::new(plan, &[])?;
        sweep.tally = self.runner.run(&sweep.plan)?;
        Ok(sweep)
    }

    /// What `play` makes of each seed, in order, on all the host's threads. It reports its own progress.
    pub(crate) fn play<T: Send + Sync>(&self, seeds: Seeds, play: impl Fn(u32) -> Result<T> + Sync) -> Result<Vec<T>> {
        self.each(seeds.count, |offset| play(seeds.nth(offset)))
    }

    /// The results of `work` on `0..count`; only the first ones if the bench is stopped.
    pub(crate) fn each<T: Send + Sync>(&self, count: u32, work: impl Fn(u32) -> Result<T> + Sync) -> Result<Vec<T>> {
        let results: Vec<OnceLock<Result<T>>> = (0..count).map(|_| OnceLock::new()).collect();
        let keep = |index: u32| results[index as usize].get_or_init(|| work(index)).is_ok();
        self.runner.each(count, &keep, &|index| self.report(f64::from(index) / f64::from(count)));
        results.into_iter().map_while(OnceLock::into_inner).collect()
    }
}
