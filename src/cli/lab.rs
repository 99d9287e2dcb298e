//! `audit`, `tune` and `study`.

use crate::kernel::spec::parse_assignment;
use crate::lab::studies::{self, Study};
use crate::lab::sweep::plan::Seeds;
use crate::lab::sweep::tally::Runner;
use crate::lab::{audit, tune};
use crate::terminal::game::GameArgs;
use crate::terminal::report::Output;
use crate::terminal::threads::{ThreadArgs, Threads};
use crate::terminal::{Context, Verdict};
use crate::{Catalog, Findings, Lang, Result};
use clap::Args;
use serde_json::Value;

fn conclude(findings: Result<Findings>, threads: &Threads, output: &Output, context: &Context<'_>) -> Result<Verdict> {
    threads.finish();
    let findings = findings?;
    output.show(&findings, context.lang)?;
    if threads.is_stopped() {
        return Ok(Verdict::Interrupted);
    }
    Ok(if findings.json["reached"] == false { Verdict::Failed } else { Verdict::Passed })
}

#[derive(Args)]
pub(super) struct Audit {
    #[command(flatten)]
    game: GameArgs,
    /// The seeds for each change [default: 200 from the spec's seed]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    seeds: Option<String>,
    /// Audit only the fields at or under this path; may be repeated
    #[arg(long, value_name = "PATH")]
    field: Vec<String>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: Output,
}

impl Audit {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let spec = self.game.spec(context)?;
        let (seeds, threads) =
            (Seeds::parse(self.seeds.as_deref(), &spec, 200)?, self.threads.start(false).stopping_on_ctrl_c());
        conclude(audit::audit(&spec, seeds, &self.field, &threads), &threads, &self.output, context)
    }
}

#[derive(Args)]
#[command(after_help = "The exit code is 1 if fresh seeds do not confirm the target.

Example:
  ashdeck tune match3 --vary params.targetScore --metric won --target 60%")]
pub(super) struct Tune {
    #[command(flatten)]
    game: GameArgs,
    /// A field to search: PATH=A..B, PATH=a,b, or PATH alone for up to ten times its value; may be repeated
    #[arg(long, value_name = "PATH[=VALUES]", required = true)]
    vary: Vec<String>,
    /// The metric whose mean is to reach the target
    #[arg(long, value_name = "NAME")]
    metric: String,
    /// A number, or a percentage such as 60%
    #[arg(long, allow_hyphen_values = true)]
    target: String,
    /// A miss that is acceptable beyond the sampling error
    #[arg(long)]
    tolerance: Option<String>,
    /// The seeds to search on; as many again confirm [default: 2000 from the spec's seed]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    seeds: Option<String>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: Output,
}

impl Tune {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let spec = self.game.spec(context)?;
        let seeds = Seeds::parse(self.seeds.as_deref(), &spec, 2000)?;
        let goal = tune::Goal {
            fields: &self.vary,
            metric: &self.metric,
            target: &self.target,
            tolerance: self.tolerance.as_deref(),
            seeds,
        };
        let threads = self.threads.start(false).stopping_on_ctrl_c();
        conclude(tune::tune(&spec, &goal, &threads), &threads, &self.output, context)
    }
}

#[derive(Args)]
pub(super) struct RunStudy {
    /// The study
    name: String,
    #[command(flatten)]
    game: GameArgs,
    /// Set one of the study's options; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    option: Vec<String>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn list_of_studies(catalog: &Catalog) -> String {
    let mut list = "Studies and their options:".to_owned();
    for study in catalog.studies() {
        list += &format!("\n  {} ({}): {}", study.name, study.title.get(Lang::En), study.about.get(Lang::En));
        for option in study.options() {
            list += &format!(
                "\n      {}={}  {} ({})",
                option.path,
                option.default,
                option.about.get(Lang::En),
                option.kind.describe().get(Lang::En)
            );
        }
    }
    list
}

impl RunStudy {
    /// An option that takes text keeps digits as they were typed, so `0110` is not a number.
    fn options(&self, studies: &[Study]) -> Result<Value> {
        let declared: Vec<_> =
            studies.iter().filter(|study| study.name == self.name).flat_map(Study::options).collect();
        let takes_text = |key: &str| declared.iter().any(|option| option.path == key && option.default.is_string());
        let read = |option: &String| match option.split_once('=') {
            Some((key, text)) if takes_text(key) && !text.starts_with('"') => Ok((key.to_owned(), text.trim().into())),
            _ => parse_assignment(option),
        };
        self.option.iter().map(read).collect::<Result<_>>().map(Value::Object)
    }

    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let spec = self.game.spec(context)?;
        let studies = context.catalog.studies();
        let options = self.options(&studies)?;
        let threads = ThreadArgs::default().start(false);
        conclude(studies::run(&studies, &self.name, &spec, &options, &threads), &threads, &self.output, context)
    }
}
