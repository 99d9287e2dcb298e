//! `go train`: learns to predict the next move and the winner.

pub(super) mod checkpoint;
mod events;
mod model;
mod optimiser;
mod product;
#[cfg(test)]
mod tests;

use super::dataset::{Dataset, Example, TEST, TRAIN};
use super::positions_done;
use crate::games::go::net::shape::Shape;
use crate::terminal::files::{about, print, write_whole};
use crate::terminal::options::Options;
use crate::terminal::progress::while_showing;
use crate::terminal::{Context, Verdict};
use crate::{Result, error, text};
use clap::{Args, value_parser};
use events::Events;
use model::{Pass, Tally};
use optimiser::Learner;
use product::{Aligned, add_scaled};
use rayon::prelude::*;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

/// The test positions behind each progress line.
const TEST_SAMPLE: u64 = 1000;

#[derive(Args)]
#[command(after_help = "Ctrl-C saves a checkpoint, exports nothing and exits 130. To finish that run, give the same \
                        options with --read-file and without --epochs.")]
pub(in crate::games::go) struct Train {
    /// A folder written by `preprocess`
    #[arg(value_name = "DIR", default_value = "processed_data")]
    data: PathBuf,
    /// Where to keep the checkpoint, which `gtp --read-file` can play
    #[arg(long, value_name = "FILE")]
    save_file: PathBuf,
    /// Go on from this checkpoint, with the optimiser's state
    #[arg(long, value_name = "FILE")]
    read_file: Option<PathBuf>,
    /// How many more passes to make over the positions; may be a fraction [default: 1]
    #[arg(long, value_parser = positive)]
    epochs: Option<f64>,
    /// Write accuracy and loss here for TensorBoard
    #[arg(long, value_name = "DIR")]
    logdir: Option<PathBuf>,
    /// At the end, also write the quantised weights alone
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// A second folder, such as 9×9 games, that gives a quarter of the examples in the run's second half
    #[arg(long, value_name = "DIR")]
    fine_tune: Option<PathBuf>,
    /// The 3×3 layers of a new network
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u8).range(1..=24), conflicts_with = "read_file")]
    layers: u8,
    /// Examples a step
    #[arg(long, default_value_t = 64, value_parser = value_parser!(u64).range(1..=65_536))]
    batch: u64,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.01, value_parser = positive)]
    rate: f64,
    /// Steps between progress lines and checkpoints
    #[arg(long, value_name = "STEPS", default_value_t = 250, value_parser = value_parser!(u64).range(1..))]
    checkpoint_every: u64,
    /// Threads to share each step among [default: one a core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Decides the first weights and the order of the examples
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number| *number > 0.0 && *number <= 1e6)
        .ok_or("expected a number above 0, up to a million")
}

/// Computes a batch's gradient on several threads.
struct Crew {
    workers: Vec<(Pass, Aligned)>,
    reversed: Aligned,
}

impl Crew {
    fn new(shape: Shape, threads: usize) -> Self {
        let zeros = || Aligned::zeros(shape.weights());
        Self { workers: (0..threads).map(|_| (Pass::new(shape), zeros())).collect(), reversed: zeros() }
    }

    fn learn(&mut self, learner: &mut Learner, batch: u64, rate: f32, draw: impl Fn(u64) -> Example + Sync) -> Tally {
        model::reverse_kernels(learner.shape, &learner.weights, &mut self.reversed);
        let (threads, end) = (self.workers.len(), learner.until.min(learner.seen + batch));
        let share = |(index, (pass, gradient)): (usize, &mut (Pass, Aligned))| {
            let mut tally = Tally::default();
            gradient.fill(0.0);
            for example in (learner.seen..end).skip(index).step_by(threads).map(&draw) {
                tally += pass.forward(&learner.weights, &example);
                pass.backward(&learner.weights, &self.reversed, &example, gradient);
            }
            tally
        };
        let tallies: Vec<Tally> = self.workers.par_iter_mut().enumerate().map(share).collect();
        let (first, others) = self.workers.split_at_mut(1);
        others.iter().for_each(|(_, gradient)| add_scaled(&mut first[0].1, 1.0, gradient));
        learner.step(&first[0].1, rate * learner.schedule());
        learner.seen = end;
        total(tallies)
    }

    fn test(&mut self, learner: &Learner, set: &Dataset) -> Tally {
        total(set.spread(TEST_SAMPLE).map(|example| self.workers[0].0.forward(&learner.weights, &example)))
    }
}

fn total(tallies: impl IntoIterator<Item = Tally>) -> Tally {
    let mut sum = Tally::default();
    tallies.into_iter().for_each(|tally| sum += tally);
    sum
}

fn means(tally: Tally) -> [(&'static str, f64); 3] {
    [("accuracy", tally.hits), ("loss", tally.policy_loss), ("valueLoss", tally.value_loss)]
        .map(|(name, sum)| (name, sum / tally.examples))
}

impl Train {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&interrupted);
        // Without a handler, Ctrl-C still leaves the last checkpoint whole.
        let _ = ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed));
        self.check_outputs()?;
        let (train, test) = (Dataset::open_filled(&self.data.join(TRAIN))?, Dataset::open(&self.data.join(TEST))?);
        let extra = self.fine_tune.as_ref().map(|folder| Dataset::open_filled(&folder.join(TRAIN))).transpose()?;
        let mut learner = self.learner(train.positions())?;
        if interrupted.load(Ordering::Relaxed) {
            return Ok(Verdict::Interrupted);
        }
        // A path that cannot be written should fail now, not after an hour.
        write_whole(&self.save_file, &checkpoint::encode(&learner))?;
        let folders = self.logdir.iter().flat_map(|folder| [folder.join("train"), folder.join("test")]);
        let mut logs = folders.map(|folder| Events::create(&folder)).collect::<Result<Vec<_>>>()?;

        let mut crew = Crew::new(learner.shape, self.threads.map_or_else(rayon::current_num_threads, usize::from));
        let (started, first, until) = (Instant::now(), learner.seen, learner.until);
        let draw = |count: u64| match &extra {
            Some(extra) if count >= until / 2 && count.is_multiple_of(4) => extra.draw(count / 4, self.seed),
            _ => train.draw(count, self.seed),
        };
        let seen = AtomicU64::new(first);
        loop {
            let mut recent = Tally::default();
            let learn_until_checkpoint = || loop {
                recent += crew.learn(&mut learner, self.batch, self.rate as f32, draw);
                seen.store(learner.seen, Ordering::Relaxed);
                if !recent.policy_loss.is_finite() || learner.weights.iter().any(|weight| !weight.is_finite()) {
                    return Err(error!("训练发散了；请调低 --rate", "training has diverged; lower --rate"));
                }
                let stop = learner.seen == until || interrupted.load(Ordering::Relaxed);
                if stop || learner.steps.is_multiple_of(self.checkpoint_every) {
                    return Ok(stop);
                }
            };
            let stop = while_showing(|| positions_done(seen.load(Ordering::Relaxed), until), learn_until_checkpoint)?;
            write_whole(&self.save_file, &checkpoint::encode(&learner))?;
            let tallies = [recent, crew.test(&learner, &test)];
            for (log, tally) in logs.iter_mut().zip(tallies).filter(|(_, tally)| tally.examples > 0.0) {
                log.scalars(learner.steps, &means(tally))?;
            }
            let speed = (learner.seen - first) as f64 / started.elapsed().as_secs_f64();
            context.say(&progress(&learner, tallies, speed));
            if stop {
                return self.finish(&learner, tallies, context);
            }
        }
    }

    /// A checkpoint may replace only the one that it goes on from, or one that has learned nothing.
    fn check_outputs(&self) -> Result<()> {
        let is_saved_in = |path: &&PathBuf| is_same_file(path, &self.save_file);
        if let Some(path) = self.export.as_ref().filter(is_saved_in) {
            return Err(about(
                path,
                error!("--export 和 --save-file 不能是同一个文件", "--export and --save-file need two files"),
            ));
        }
        self.export.iter().try_for_each(|path| checkpoint::WEIGHTS.check(path))?;
        checkpoint::CHECKPOINT.check(&self.save_file)?;
        let is_another_run = self.read_file.as_ref().filter(is_saved_in).is_none()
            && checkpoint::open_learner(&self.save_file).is_ok_and(|earlier| earlier.steps > 0);
        if is_another_run && !Options::get().force {
            let cause = error!(
                "这里已有一个检查点；请用 --read-file 继续训练，换一个文件，或加 --force 替换它",
                "it holds a checkpoint already; go on from it with --read-file, choose another file, or add --force"
            );
            return Err(about(&self.save_file, cause));
        }
        Ok(())
    }

    fn learner(&self, positions: u64) -> Result<Learner> {
        let mut learner = match &self.read_file {
            Some(path) => checkpoint::open_learner(path)?,
            None => Learner::new(Shape(self.layers), self.seed),
        };
        if self.epochs.is_some() || learner.seen >= learner.until {
            learner.until = learner.seen + (self.epochs.unwrap_or(1.0) * positions as f64).ceil() as u64;
        }
        Ok(learner)
    }

    /// Prints where the run stands, and exports the weights of a finished one.
    fn finish(&self, learner: &Learner, tallies: [Tally; 2], context: &Context<'_>) -> Result<Verdict> {
        let finished = learner.seen == learner.until;
        if !finished {
            let path = self.save_file.display();
            context.say(&text!(
                "已中断，没有导出权重；用 --read-file {path} 可以继续",
                "interrupted, and no weights were exported; go on with --read-file {path}"
            ));
        } else if let Some(path) = &self.export {
            write_whole(path, &checkpoint::weights_file(learner))?;
        }
        let [train, test] = tallies.map(|tally| means(tally).into_iter().collect::<serde_json::Value>());
        let Learner { steps, seen, .. } = learner;
        let report = json!({"steps": steps, "positions": seen, "finished": finished, "train": train, "test": test});
        print(&format!("{report}\n"))?;
        Ok(if finished { Verdict::Passed } else { Verdict::Interrupted })
    }
}

/// Whether two paths name one file, which need not exist yet.
fn is_same_file(first: &Path, second: &Path) -> bool {
    let resolved = |path: &Path| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let beside = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(beside).unwrap_or(path)
    };
    resolved(first) == resolved(second)
}

fn progress(learner: &Learner, tallies: [Tally; 2], speed: f64) -> crate::Text {
    let [train, test] = tallies.map(|tally| {
        let [(_, accuracy), (_, loss), _] = means(tally);
        let percent = accuracy * 100.0;
        if tally.examples == 0.0 {
            text!("无", "none")
        } else {
            text!("{percent:.1}%，损失 {loss:.3}", "{percent:.1}%, loss {loss:.3}")
        }
    });
    let Learner { seen, until, .. } = learner;
    let minutes = (until - seen) as f64 / speed / 60.0;
    text!(
        "{seen}/{until} 个局面；训练集 {train}；测试集 {test}；每秒 {speed:.0} 个，还需 {minutes:.1} 分钟",
        "{seen}/{until} positions; train {train}; test {test}; {speed:.0} a second, {minutes:.1} min left",
        train = train,
        test = test
    )
}
