//! `audit`, `tune` and `study`.

use super::sweep::read_variants;
use crate::kernel::spec::parse_assignment;
use crate::lab::report::wording::Wording;
use crate::lab::studies::{Request, Study};
use crate::lab::sweep::plan::{Seeds, Varied};
use crate::lab::{audit, tune};
use crate::terminal::files::{Kind, write};
use crate::terminal::game::GameArgs;
use crate::terminal::report::{Format, Output, SampleArgs, caution};
use crate::terminal::threads::ThreadArgs;
use crate::terminal::{Context, Verdict, kind};
use crate::{Bench, Catalog, Lang, Result, Spec, Text, error};
use clap::Args;
use serde_json::Value;
use std::path::PathBuf;

const VARIANTS: Kind = Kind {
    name: Text::new("方案文件", "a file of variants"),
    recognises: |bytes| kind::json(bytes).is_some_and(|json| Varied::named(&json).is_ok()),
};

fn wording<'a>(spec: &'a Spec, output: &Output) -> Wording<'a> {
    if output.format == Format::Csv { Wording::for_spreadsheets(spec) } else { Wording::for_readers(spec) }
}

#[derive(Args)]
#[command(after_help = "With neither --games nor --seeds it plays 200 seeds for each change.")]
pub(super) struct Audit {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    sample: SampleArgs,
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
        let (seeds, threads) = (self.sample.seeds(&spec, 200)?, self.threads.start(false).stopping_on_ctrl_c());
        let bench = Bench::new(&threads);
        let audit = audit::run(&spec, seeds, &self.field, &bench);
        threads.finish();
        let findings = audit?.findings(wording(&spec, &self.output), &self.output.look());
        caution(seeds, &spec, context);
        self.output.conclude(&findings, bench.is_stopped(), context.lang)
    }
}

#[derive(Args)]
#[command(after_help = "It searches on one sample (2000 seeds with neither --games nor --seeds) and then plays as many
fresh games. The exit code is 1 unless those confirm the target.

Example:
  ashdeck tune match3 --vary params.targetScore --metric won --target 60% --games 2000")]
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
    /// The largest miss that is acceptable [default: 5 points of a rate, 5% of any other target]
    #[arg(long)]
    tolerance: Option<String>,
    #[command(flatten)]
    sample: SampleArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: Output,
}

impl Tune {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let spec = self.game.spec(context)?;
        let seeds = self.sample.seeds(&spec, 2000)?;
        let goal = tune::Goal {
            fields: &self.vary,
            metric: &self.metric,
            target: &self.target,
            tolerance: self.tolerance.as_deref(),
            seeds,
        };
        let search = tune::Search::new(&spec, &goal)?;
        caution(seeds, &spec, context);
        let threads = self.threads.start(false).stopping_on_ctrl_c();
        let bench = Bench::new(&threads);
        let tuned = search.run(&bench);
        threads.finish();
        let findings = tuned?.findings(wording(&spec, &self.output), &self.output.look());
        self.output.conclude(&findings, bench.is_stopped(), context.lang)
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
    /// Play this many games, on seeds that the spec's seed scatters over the whole range
    #[arg(long, value_name = "N", value_parser = Seeds::parse_games, allow_hyphen_values = true)]
    games: Option<u32>,
    /// Read the option `variants` from this file
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
    /// Write the variants that the study tuned to this file, if all reach their targets
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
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
        let variants = self.variants.iter().map(|path| Ok(("variants".to_owned(), read_variants(path)?.named_json())));
        self.option.iter().map(read).chain(variants).collect::<Result<_>>().map(Value::Object)
    }

    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let spec = self.game.spec(context)?;
        let studies = context.catalog.studies();
        let options = self.options(&studies)?;
        let study = Request { name: &self.name, options: &options, games: self.games }.prepare(&studies, &spec)?;
        if let Some(path) = &self.out {
            if options.get("targets").is_none() {
                return Err(error!(
                    "--out 写出调好的方案，需要 --option targets=…",
                    "--out writes tuned variants, so it needs --option targets=…"
                ));
            }
            VARIANTS.check(path)?;
        }
        let (threads, look) = (self.threads.start(false).exiting_on_ctrl_c(), self.output.look());
        let findings = study.run(&spec, &Bench::new(&threads).with_look(&look));
        threads.finish();
        let findings = findings?;
        study.caution().iter().for_each(|note| context.say(note));
        let verdict = self.output.conclude(&findings, false, context.lang)?;
        if let (Some(path), Verdict::Passed) = (&self.out, verdict) {
            write(path, &VARIANTS, format!("{:#}\n", findings.json["variants"]).as_bytes())?;
        }
        Ok(verdict)
    }
}
