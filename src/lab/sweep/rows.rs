//! A plan's games, or their steps, as a stream of CSV: variant by variant, seed by seed.

use super::Sweep;
use super::plan::shown;
use crate::kernel::log::Detail;
use crate::kernel::position::Position;
use crate::kernel::{limits, rules};
use crate::lab::report::csv;
use crate::{Bench, Result, Spec};

/// Blocks that are played side by side and then written in order. No more than this is ever in memory.
const BLOCKS: u64 = 64;

/// What one row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Grain {
    Games,
    Steps,
}

/// One step of the policy's game.
pub(crate) struct Step<'a> {
    /// From 1.
    pub number: u32,
    pub op: &'a str,
    pub series: Vec<i64>,
    pub after: &'a dyn Position,
}

/// Plays the policy's game on a seed, for at most `most` steps.
pub(crate) fn each_step(spec: &Spec, seed: u32, most: u32, visit: &mut dyn FnMut(Step<'_>)) -> Result<()> {
    let (mut position, stream) = (spec.rules.clone().start(seed, Detail::Silent)?.0, rules::policy_stream(seed));
    for step in 0..most {
        let op = if position.is_over() { None } else { position.choose(step, &mut stream.branch(step.into()))? };
        let (Some(op), before) = (op, position.duplicate()) else { break };
        position.apply(&op, Detail::Silent)?;
        visit(Step { number: step + 1, op: &op, series: position.series(&*before), after: &*position });
    }
    Ok(())
}

pub(crate) struct Row<'a> {
    pub seed: u32,
    pub variant: usize,
    /// Its number and its op.
    pub step: Option<(u32, &'a str)>,
    /// Any series, then the metrics.
    pub numbers: &'a [i64],
}

pub(crate) struct Rows<'a> {
    sweep: &'a Sweep,
    grain: Grain,
    /// The places of the metrics that have a column. A series takes the place of a metric of its name.
    metrics: Vec<usize>,
    /// Each variant's own cells, with a comma before each.
    varied: Vec<String>,
}

/// Cells to follow others on a line.
fn later_cells(cells: impl IntoIterator<Item = String>) -> String {
    let line = csv::records([["0".to_owned()].into_iter().chain(cells).collect()]);
    line[1..line.len() - 1].to_owned()
}

impl<'a> Rows<'a> {
    pub fn new(sweep: &'a Sweep, grain: Grain) -> Self {
        let plan = &sweep.plan;
        let is_series =
            |metric: usize| plan.spec().facts().series.iter().any(|own| own.name == sweep.metric(metric).name);
        let metrics = sweep.metrics.iter().copied().filter(|metric| grain == Grain::Games || !is_series(*metric));
        let cells = |variant| later_cells(plan.values(variant).map(|(_, value)| shown(value)));
        Self { sweep, grain, metrics: metrics.collect(), varied: (0..plan.variants.len()).map(cells).collect() }
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names = vec!["seed"];
        names.extend(self.sweep.plan.varied.iter().map(|field| field.path.as_str()));
        if self.grain == Grain::Steps {
            names.extend(["step", "op"]);
            names.extend(self.sweep.plan.spec().facts().series.iter().map(|series| &*series.name));
        }
        names.extend(self.metrics.iter().map(|metric| &*self.sweep.metric(*metric).name));
        names
    }

    pub fn header(&self) -> String {
        csv::records([self.names().into_iter().map(str::to_owned).collect()])
    }

    /// Whether all that will be written is known to be ASCII. Ops are not known until they are played.
    pub fn is_ascii(&self) -> bool {
        self.grain == Grain::Games && self.header().is_ascii() && self.varied.iter().all(|cells| cells.is_ascii())
    }

    /// Visits the rows of some games, numbered through all the variants.
    fn visit(&self, games: std::ops::Range<u64>, visit: &mut impl FnMut(Row<'_>)) -> Result<()> {
        let plan = &self.sweep.plan;
        let (count, metrics) = (u64::from(plan.seeds.count), plan.spec().facts().metrics.len());
        let (mut values, mut numbers, mut next) = (Vec::new(), Vec::new(), games.start);
        while next < games.end {
            let (variant, first) = ((next / count) as usize, next % count);
            let spec = &plan.variants[variant].spec;
            let size = (games.end - next).min(count - first).min(spec.rules.batch_size() as u64);
            let seeds = Vec::from_iter((first..first + size).map(|offset| plan.seeds.nth(offset as u32)));
            let mut row = |seed: u32, step: Option<&Step<'_>>, values: &[i64]| {
                numbers.clear();
                numbers.extend(step.iter().flat_map(|step| &step.series));
                numbers.extend(self.metrics.iter().map(|metric| values[*metric]));
                visit(Row { seed, variant, step: step.map(|step| (step.number, step.op)), numbers: &numbers });
            };
            if self.grain == Grain::Games {
                values.resize(seeds.len() * metrics, 0);
                spec.rules.simulate_batch(&seeds, &mut values)?;
                seeds.iter().zip(values.chunks(metrics)).for_each(|(seed, own)| row(*seed, None, own));
            } else {
                for seed in seeds {
                    each_step(spec, seed, limits::OPS as u32, &mut |step| {
                        row(seed, Some(&step), &step.after.measure())
                    })?;
                }
            }
            next += size;
        }
        Ok(())
    }

    /// Hands the rows to `sink` in order, as CSV.
    pub fn stream(&self, bench: &Bench<'_>, sink: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
        let add = |text: &mut String, Row { seed, variant, step, numbers }: Row<'_>| {
            let mut digits = itoa::Buffer::new();
            text.extend([digits.format(seed), &self.varied[variant]]);
            text.extend(step.map(|(number, op)| later_cells([number.to_string(), op.to_owned()])));
            numbers.iter().for_each(|number| text.extend([",", digits.format(*number)]));
            text.push('\n');
        };
        self.gather(bench, add, &mut |text| sink(&text))
    }

    /// Hands `sink` the rows in order, in blocks that `add` builds. If the bench is stopped they end after a whole game.
    pub fn gather<Block: Default + Send + Sync>(
        &self,
        bench: &Bench<'_>,
        add: impl Fn(&mut Block, Row<'_>) + Sync,
        sink: &mut dyn FnMut(Block) -> Result<()>,
    ) -> Result<()> {
        let total = self.varied.len() as u64 * u64::from(self.sweep.plan.seeds.count);
        let (mut done, mut size) = (0, 1);
        while done < total && !bench.is_stopped() {
            let end = total.min(done + BLOCKS * size);
            let start_of = |place: u32| end.min(done + u64::from(place) * size);
            let build = |place| {
                let (mut block, mut rows) = (Block::default(), 0);
                let mut visit = |row: Row<'_>| {
                    add(&mut block, row);
                    rows += 1;
                };
                self.visit(start_of(place)..start_of(place + 1), &mut visit).map(|()| (block, rows))
            };
            let blocks =
                bench.part(done as f64 / total as f64, end as f64 / total as f64).each(BLOCKS as u32, build)?;
            // Blocks grow until they hold some hundreds of rows, which is enough to keep the threads busy.
            let is_small = blocks.iter().all(|(_, rows)| *rows < 400);
            blocks.into_iter().try_for_each(|(block, _)| sink(block))?;
            (done, size) = (end, if is_small { (size * 2).min(1024) } else { size });
        }
        Ok(())
    }
}
