//! Playing a plan's games and adding them up.

use super::plan::Plan;
use crate::Result;
use crate::lab::stats::summary::Summary;
use std::ops::Range;

/// The totals of one variant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row {
    pub metrics: Vec<Summary>,
    /// For each metric, this variant's value less the first variant's, seed by seed.
    pub differences: Vec<Summary>,
    /// Games in which any metric differs from the first variant's.
    pub changed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub rows: Vec<Row>,
}

/// Plays plans: on threads in the terminal, in one worker in a page.
pub(crate) trait Runner {
    /// A run that is stopped returns the seeds that every variant had finished.
    fn run(&self, plan: &Plan) -> Result<Tally>;
    /// Calls `work` on `0..count`, starting in order, until it returns false or the job is stopped.
    /// `reached` hears of some of the numbers, on the calling thread.
    fn each(&self, count: u32, work: &(dyn Fn(u32) -> bool + Sync), reached: &dyn Fn(u32)) {
        (0..count).inspect(|index| reached(*index)).all(|index| !self.is_stopped() && work(index));
    }
    /// Says how much of a job of many runs is done, from 0 to 1.
    fn report(&self, _share: f64) {}
    fn is_stopped(&self) -> bool {
        false
    }
}

/// Hands one thread its work.
pub(crate) trait Foreman {
    /// The next offsets into the plan's seeds, at most `most` of them; `None` when there are no more.
    fn assign(&mut self, most: u32) -> Option<Range<u32>>;
    fn is_stopped(&self) -> bool;
}

impl Tally {
    pub fn empty(plan: &Plan) -> Self {
        let metrics = plan.spec().facts().metrics.len();
        let row = Row {
            metrics: vec![Summary::default(); metrics],
            differences: vec![Summary::default(); metrics],
            changed: 0,
        };
        Self { rows: vec![row; plan.variants.len()] }
    }

    /// The number of seeds played.
    pub fn games(&self) -> u64 {
        self.rows[0].metrics[0].moments.count
    }

    pub fn merge(&mut self, other: &Self) {
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            row.metrics.iter_mut().zip(&other.metrics).for_each(|(own, other)| own.merge(other));
            row.differences.iter_mut().zip(&other.differences).for_each(|(own, other)| own.merge(other));
            row.changed += other.changed;
        }
    }

    /// Plays blocks of seeds for as long as the foreman has any. A block counts whole or not at all.
    pub fn play(plan: &Plan, foreman: &mut dyn Foreman) -> Result<Self> {
        const GAMES_IN_A_BLOCK: usize = 4096;
        let mut tally = Self::empty(plan);
        let (mut seeds, mut values, mut batch, metrics) =
            (Vec::new(), Vec::new(), Vec::new(), tally.rows[0].metrics.len());
        while let Some(block) = foreman.assign(GAMES_IN_A_BLOCK.div_ceil(plan.variants.len()) as u32) {
            seeds.clear();
            seeds.extend(block.map(|offset| plan.seeds.nth(offset)));
            // By variant, then metric, then seed.
            values.resize(plan.variants.len() * metrics * seeds.len(), 0);
            for (variant, columns) in plan.variants.iter().zip(values.chunks_mut(metrics * seeds.len())) {
                let size = variant.spec.rules.batch_size();
                for (number, some) in seeds.chunks(size).enumerate() {
                    if foreman.is_stopped() {
                        return Ok(tally);
                    }
                    batch.resize(some.len() * metrics, 0);
                    variant.spec.rules.simulate_batch(some, &mut batch)?;
                    for (place, game) in (number * size..).zip(batch.chunks(metrics)) {
                        for (metric, value) in game.iter().enumerate() {
                            columns[metric * seeds.len() + place] = *value;
                        }
                    }
                }
            }
            tally.add(&seeds, &values);
        }
        Ok(tally)
    }

    fn add(&mut self, seeds: &[u32], values: &[i64]) {
        let (games, size) = (seeds.len(), values.len() / self.rows.len());
        let first = &values[..size];
        for (index, (row, own)) in self.rows.iter_mut().zip(values.chunks(size)).enumerate() {
            row.metrics.iter_mut().zip(own.chunks(games)).for_each(|(summary, column)| summary.add(seeds, column));
            if index > 0 {
                let gaps: Vec<i64> = own.iter().zip(first).map(|(own, first)| own - first).collect();
                row.differences.iter_mut().zip(gaps.chunks(games)).for_each(|(summary, gaps)| summary.add(seeds, gaps));
                row.changed += (0..games)
                    .filter(|game| (*game..size).step_by(games).any(|place| own[place] != first[place]))
                    .count() as u64;
            }
        }
    }
}

/// The size of the next block: it doubles while blocks are quick, so progress stays smooth
/// whether a game takes a microsecond or a second.
pub(crate) fn next_block_size(last: u32, took_millis: f64, most: u32) -> u32 {
    (if took_millis < 15.0 { last * 2 } else { last }).clamp(1, most)
}

/// Plays a plan on the calling thread, in blocks that grow.
#[cfg(test)]
pub(crate) struct Serial;

#[cfg(test)]
impl Runner for Serial {
    fn run(&self, plan: &Plan) -> Result<Tally> {
        Tally::play(plan, &mut (0..plan.seeds.count))
    }
}

#[cfg(test)]
impl Foreman for Range<u32> {
    fn assign(&mut self, most: u32) -> Option<Self> {
        let block = self.start..self.end.min(self.start + most.min(self.start + 1));
        self.start = block.end;
        Some(block).filter(|block| !block.is_empty())
    }

    fn is_stopped(&self) -> bool {
        false
    }
}
