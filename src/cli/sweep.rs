//! `sweep` and `merge`.

use crate::kernel::json::parse_json;
use crate::lab::report::charts::{self, Chart};
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::{Plan, Varied};
use crate::lab::sweep::rows::{Grain, Rows};
use crate::lab::sweep::shard::{self, Merger, Share};
use crate::lab::sweep::tally::Runner;
use crate::terminal::files::{about, print, read_text};
use crate::terminal::game::GameArgs;
use crate::terminal::report::{Format, Output, SampleArgs, begin_csv, caution, print_csv};
use crate::terminal::threads::{ThreadArgs, Threads};
use crate::terminal::{Context, Verdict};
use crate::{Bench, Findings, Result, error, text};
use clap::Args;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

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
        Chart::choose(self.chart.as_deref(), varied)
    }

    fn show(&self, sweep: &Sweep, context: &Context<'_>) -> Result<Verdict> {
        match self.output.format {
            Format::Csv => print_csv(&sweep.csv())?,
            _ => self.output.print(&Findings::new(sweep.json(), sweep.tables(true)), context.lang)?,
        }
        if sweep.is_partial() {
            context.say(&sweep.heading());
            return Ok(Verdict::Interrupted);
        }
        let chart = || charts::draw(sweep, self.chart(&sweep.plan.varied)?, sweep.metrics[0], &self.output.look());
        self.output.draw(context.lang, chart).map(|()| Verdict::Passed)
    }
}

pub(super) fn read_variants(path: &Path) -> Result<Varied> {
    parse_json(&read_text(path)?).and_then(|variants| Varied::named(&variants)).map_err(|cause| about(path, cause))
}

#[derive(Args)]
#[command(
    after_help = "With neither --games nor --seeds it plays 1000 seeds. Ctrl-C prints what is finished, marked as
partial, and draws no chart.

Examples:
  ashdeck sweep match3 --games 100000 --vary rules.types=4..8 --metric score
  ashdeck sweep match3 --vary rules.policy=first,max --format csv
  ashdeck sweep match3 --games 500 --variants levels.json --rows games > games.csv"
)]
pub(super) struct RunSweep {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    sample: SampleArgs,
    /// Vary a field over 4..8, 0..100:25 (with a step), a,b or a JSON array; repeat for every combination
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<String>,
    /// Play each named variant in this file, as in {"level 1": {"params.moveCount": 20}}
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
    /// Print CSV with a row for each game, or for each step of each game, in place of statistics
    #[arg(long, value_enum, conflicts_with_all = ["svg", "shard"])]
    rows: Option<Grain>,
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
        let named = self.variants.as_deref().map(read_variants);
        let varied =
            named.into_iter().chain(self.vary.iter().map(|field| Varied::parse(field))).collect::<Result<Vec<_>>>()?;
        if self.output.output.svg.is_some() {
            self.output.chart(&varied)?;
        }
        let mut sweep = Sweep::new(Plan::new(&spec, varied, self.sample.seeds(&spec, 1000)?)?, &self.metric)?;
        let share = self.shard.as_deref().map(Share::parse).transpose()?;
        if self.rows.is_some() && matches!(self.output.output.format, Format::Json | Format::Markdown) {
            return Err(error!("--rows 只输出 CSV", "--rows prints only CSV"));
        }
        caution(sweep.plan.seeds, &spec, context);
        let threads = self.threads.start(true).stopping_on_ctrl_c();
        if let Some(grain) = self.rows {
            return stream(&Rows::new(&sweep, grain), &threads, context);
        }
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

fn stream(rows: &Rows<'_>, threads: &Threads, context: &Context<'_>) -> Result<Verdict> {
    if std::io::stdout().is_terminal() {
        threads.finish();
    }
    begin_csv(rows.is_ascii())?;
    print(&rows.header())?;
    let streamed = rows.stream(&Bench::new(threads), &mut print);
    threads.finish();
    streamed?;
    if threads.is_stopped() {
        context.say(&text!(
            "不完整：已中止，只输出了前面的对局",
            "PARTIAL: stopped early, so only the first games have rows"
        ));
    }
    Ok(if threads.is_stopped() { Verdict::Interrupted } else { Verdict::Passed })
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
        let sweep = merger.finish()?;
        if self.output.output.svg.is_some() {
            self.output.chart(&sweep.plan.varied)?;
        }
        caution(sweep.plan.seeds, sweep.plan.spec(), context);
        self.output.show(&sweep, context)
    }
}
