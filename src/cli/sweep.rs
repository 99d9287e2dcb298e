//! `sweep` and `merge`.

use crate::kernel::json::parse_json;
use crate::lab::report::charts::{self, Chart};
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::{Plan, Seeds, Varied};
use crate::lab::sweep::shard::{self, Merger, Share};
use crate::lab::sweep::tally::Runner;
use crate::scene::Control;
use crate::terminal::files::{about, print, read_text};
use crate::terminal::game::GameArgs;
use crate::terminal::report::{Format, Output, plain_text};
use crate::terminal::threads::ThreadArgs;
use crate::terminal::{Context, Verdict};
use crate::{Result, error};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
struct SweepOutput {
    #[command(flatten)]
    output: Output,
    /// Which chart --svg draws, of the first metric; by default the one that suits the varied fields
    #[arg(long, value_parser = Chart::ALL.map(|chart| chart.0), requires = "svg")]
    chart: Option<String>,
}

impl SweepOutput {
    fn chart(&self, varied: &[Varied]) -> Result<Chart> {
        let suits = |(name, chart): &(&str, Chart)| {
            self.chart.as_ref().map_or(chart.check(varied).is_ok(), |wanted| wanted == name)
        };
        let chart = Chart::ALL
            .into_iter()
            .find(suits)
            .ok_or_else(|| error!("没有哪种图画得下这么多变量", "no chart can show that many varied fields"))?
            .1;
        chart.check(varied).map(|()| chart)
    }

    fn show(&self, sweep: &Sweep, context: &Context<'_>) -> Result<Verdict> {
        let tables = sweep.metrics.iter().map(|metric| Control::table(sweep.table(*metric, true)));
        print(&match self.output.format {
            Format::Table => plain_text(
                &[Control::heading(sweep.heading())].into_iter().chain(tables).collect::<Vec<_>>(),
                context.lang,
            ),
            Format::Csv => sweep.csv(),
            Format::Json => format!("{}\n", sweep.json()),
        })?;
        self.output.draw(context.lang, || charts::draw(sweep, self.chart(&sweep.plan.varied)?, sweep.metrics[0]))?;
        if sweep.is_partial() {
            context.say(&sweep.heading());
        }
        Ok(if sweep.is_partial() { Verdict::Interrupted } else { Verdict::Passed })
    }
}

#[derive(Args)]
#[command(after_help = "Ctrl-C prints what is finished, marked as partial.

Examples:
  ashdeck sweep match3 --seeds 1..100000 --vary rules.types=4..8 --metric score
  ashdeck sweep match3 --vary rules.policy=first,max --format csv")]
pub(super) struct RunSweep {
    #[command(flatten)]
    game: GameArgs,
    /// The seeds, both ends included [default: 1000 from the spec's seed]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    seeds: Option<String>,
    /// Vary a field over 4..8, 0..100:25 (with a step), a,b or a JSON array; repeat for every combination
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<String>,
    /// Report only these metrics
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    metric: Vec<String>,
    /// Play only share I of N (from 1) and print raw totals for `ashdeck merge`
    #[arg(long, value_name = "I/N", conflicts_with = "svg")]
    shard: Option<String>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: SweepOutput,
}

impl RunSweep {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let spec = self.game.spec(context)?;
        let varied = self.vary.iter().map(|field| Varied::parse(field)).collect::<Result<Vec<_>>>()?;
        if self.output.output.svg.is_some() {
            self.output.chart(&varied)?;
        }
        let mut sweep =
            Sweep::new(Plan::new(&spec, varied, Seeds::parse(self.seeds.as_deref(), &spec, 1000)?)?, &self.metric)?;
        let share = self.shard.as_deref().map(Share::parse).transpose()?;
        let threads = self.threads.start(true).stopping_on_ctrl_c();
        if let Some(share) = share {
            let shard = shard::play(&spec, sweep.plan, &self.metric, share, &threads)?;
            threads.finish();
            print(&format!("{shard}\n"))?;
            return Ok(if threads.is_stopped() { Verdict::Interrupted } else { Verdict::Passed });
        }
        sweep.tally = threads.run(&sweep.plan)?;
        threads.finish();
        self.output.show(&sweep, context)
    }
}

#[derive(Args)]
pub(super) struct Merge {
    /// The output of every `sweep --shard`, in any order
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: SweepOutput,
}

impl Merge {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let mut merger = Merger::default();
        for path in &self.shards {
            parse_json(&read_text(path)?)
                .and_then(|shard| merger.add(&context.catalog.shelf, &shard))
                .map_err(|cause| about(path, cause))?;
        }
        self.output.show(&merger.finish()?, context)
    }
}
