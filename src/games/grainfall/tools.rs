//! `grainfall`: the solver, the sieves and the generator.

use crate::games::grainfall::bake::Batch;
use crate::games::grainfall::campaign::Slot;
use crate::games::grainfall::cell::Move;
use crate::games::grainfall::generate::Rejections;
use crate::games::grainfall::search::{Answer, Search};
use crate::games::grainfall::sieves::Standard;
use crate::games::grainfall::verdict::{self, Mark, SIEVE_NAMES};
use crate::games::grainfall::{Grainfall, calendar, code, endless, selftest};
use crate::kernel::spec::parse_assignment;
use crate::terminal::game::Overrides;
use crate::terminal::{Commands, Context, Verdict, files};
use crate::{Fields, Game, Result, Rng, error, text};
use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::path::PathBuf;

#[derive(Subcommand)]
pub(super) enum Tools {
    /// Solve, judge and generate Grainfall levels
    #[command(subcommand)]
    Grainfall(Command),
}

impl Commands for Tools {
    fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let Self::Grainfall(command) = self;
        command.run(context)
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print a shortest solution as ops; exit 1 if there is none or the search is undecided
    Solve(LevelArgs),
    /// Put a level through the four sieves; exit 1 unless it passes them all
    Judge {
        #[command(flatten)]
        level: LevelArgs,
        /// Judge it as a teaching level, which needs no tight steps but may have no dead end
        #[arg(long)]
        teaching: bool,
    },
    /// Print a new level as a spec, with its solution and share code in a note
    Generate(Generate),
    /// Generate the campaign's levels, and report on the chapters and the sieves to stderr
    Bake(Bake),
    /// Replay the campaign, repeat some dailies, exercise the workshop and draw every screen
    Selftest,
}

#[derive(Args)]
pub(super) struct LevelArgs {
    /// A campaign level such as 4-2, a share code, a spec file or a save
    #[arg(value_name = "LEVEL", default_value = "grainfall")]
    level: String,
    /// Change a field, as in params.moveLimit=12 or rules.stateLimit=1000000
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(super) struct Generate {
    /// Use this chapter's mechanism
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=10))]
    chapter: u8,
    /// The same seed gives the same level
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=2_147_483_646))]
    seed: u32,
    /// Print the daily challenge of this date instead
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ["chapter", "seed", "floor"])]
    daily: Option<String>,
    /// Print this floor of the seed's tower instead
    #[arg(long, conflicts_with = "chapter", value_parser = clap::value_parser!(u32).range(1..))]
    floor: Option<u32>,
}

#[derive(Args)]
pub(super) struct Bake {
    /// Write here, not to stdout. The game's own levels are src/games/grainfall/levels.txt
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Bake only this chapter
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=10))]
    chapter: Option<u8>,
    /// Threads to use; every core by default
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
}

fn passed(holds: bool) -> Verdict {
    if holds { Verdict::Passed } else { Verdict::Failed }
}

impl Command {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        match self {
            Self::Solve(level) => level.solve(context),
            Self::Judge { level, teaching } => {
                level.judge(if teaching { Standard::TEACHING } else { Standard::PUZZLE }, context)
            }
            Self::Generate(generate) => generate.run(),
            Self::Bake(bake) => bake.run(context),
            Self::Selftest => {
                let checks = selftest();
                for (name, outcome) in &checks {
                    let name = name.get(context.lang);
                    files::print(&match outcome {
                        Ok(()) => format!("ok      {name}\n"),
                        Err(cause) => format!("FAILED  {name}: {}\n", cause.text().get(context.lang)),
                    })?;
                }
                Ok(passed(checks.iter().all(|check| check.1.is_ok())))
            }
        }
    }
}

impl LevelArgs {
    fn open(&self, context: &Context<'_>) -> Result<Grainfall> {
        let name = self.level.trim();
        let is_file = std::path::Path::new(name).exists();
        let level = if !is_file && (name.to_ascii_uppercase().starts_with("GFL") || code::find(name).is_some()) {
            Some(code::decode(name)?)
        } else if !is_file && name.starts_with(|first: char| first.is_ascii_digit()) && !name.contains('.') {
            let unknown = || {
                error!("没有第 {name} 关；关卡从 1-1 到 10-6", "there is no level {name}; they run from 1-1 to 10-6")
            };
            Some(Slot::from_id(name).ok_or_else(unknown)?.puzzle().level)
        } else {
            None
        };
        let spec = match level {
            Some(level) => context.catalog.spec("grainfall")?.with(&level.as_changes())?,
            None => Overrides::default().open(name, context)?.spec,
        };
        let spec = spec.with(&self.set.iter().map(|change| parse_assignment(change)).collect::<Result<Vec<_>>>()?)?;
        match spec.info().id {
            "grainfall" => Grainfall::new(&mut Fields::new(spec.json())),
            other => Err(error!("这是 {other} 的规格，不是 grainfall 的", "this spec is for {other}, not grainfall")),
        }
    }

    fn solve(&self, context: &Context<'_>) -> Result<Verdict> {
        let Grainfall { level, state_limit, .. } = self.open(context)?;
        let (mut search, limit) = (Search::new(&level.board, state_limit), level.move_limit);
        let (result, solution, words) = match search.solve(limit.into()) {
            Answer::Solved(moves) => {
                let ops = Move::join(&moves, ",");
                ("solved", Some(moves.iter().map(|turn| turn.op()).collect::<Vec<_>>()), crate::Text::plain(ops))
            }
            Answer::Unsolvable => {
                ("unsolvable", None, text!("无解：{limit} 步之内赢不了", "unsolvable within the move limit of {limit}"))
            }
            Answer::Undecided => {
                let words = text!(
                    "未定：搜到 {state_limit} 个局面就到了上限；可以调高 rules.stateLimit",
                    "undecided: the search stopped at {state_limit} positions; raise rules.stateLimit"
                );
                ("undecided", None, words)
            }
        };
        let report =
            json!({"result": result, "solution": solution, "expanded": search.expanded(), "found": search.found()});
        files::print(&if self.json { format!("{report}\n") } else { format!("{}\n", words.get(context.lang)) })?;
        Ok(passed(solution.is_some()))
    }

    fn judge(&self, standard: Standard, context: &Context<'_>) -> Result<Verdict> {
        let game = self.open(context)?;
        let verdict = verdict::Verdict::of(&game.level, game.state_limit);
        if self.json {
            files::print(&format!("{}\n", verdict.json(standard)))?;
        } else {
            for ((name, mark), finding) in
                SIEVE_NAMES.iter().zip(verdict.marks(standard)).zip(verdict.findings(standard))
            {
                let line = text!("{name}：{finding}", "{name}: {finding}", name = name, finding = finding);
                files::print(&format!("{:<10} {}\n", mark.key(), line.get(context.lang)))?;
            }
            files::print(&format!("{}\n", verdict.summary(standard).get(context.lang)))?;
        }
        Ok(passed(verdict.overall(standard) == Mark::Passed))
    }
}

impl Generate {
    fn run(self) -> Result<Verdict> {
        let puzzle = match (&self.daily, self.floor) {
            (Some(date), _) => endless::daily(calendar::day_of(date).ok_or_else(|| {
                error!(
                    "--daily：应为 1970 年起的日期，写成 YYYY-MM-DD，实际是“{date}”",
                    "--daily: expected a date from 1970 on as YYYY-MM-DD, found \"{date}\""
                )
            })?),
            (_, Some(floor)) => endless::tower(self.seed, floor),
            _ => endless::loose_recipe(usize::from(self.chapter) - 1, 2)
                .generate(Rng::new(self.seed, "grainfall generate"), &mut Rejections::default()),
        }?;
        let spec = json!({
            "game": "grainfall",
            "params": {"level": puzzle.level.board.rows(), "moveLimit": puzzle.level.move_limit},
            "note": {"solution": Move::join(&puzzle.solution, ","), "code": code::encode(&puzzle.level)},
        });
        files::print(&format!("{spec:#}\n"))?;
        Ok(Verdict::Passed)
    }
}

/// Its lines start with a level's id, such as `1-1`.
const LEVELS: files::Kind = files::Kind {
    name: crate::Text::new("关卡文件", "a file of levels"),
    recognises: |bytes| Slot::all().any(|slot| bytes.starts_with(format!("{} ", slot.id()).as_bytes())),
};

impl Bake {
    fn run(self, context: &Context<'_>) -> Result<Verdict> {
        self.out.iter().try_for_each(|path| LEVELS.check(path))?;
        let wanted = |slot: &Slot| self.chapter.is_none_or(|chapter| slot.place().0 + 1 == usize::from(chapter));
        let slots: Vec<Slot> = Slot::all().filter(wanted).collect();
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {elapsed}").expect("a valid template");
        let bar = ProgressBar::new(slots.len() as u64).with_style(style);
        let done = |slot: Slot| {
            bar.inc(1);
            // A log file gets a line for each level in place of the bar.
            if bar.is_hidden() {
                let (id, count, total) = (slot.id(), bar.position(), slots.len());
                context.say(&text!("已生成 {id}（{count}/{total}）", "baked {id} ({count}/{total})"));
            }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(|cause| error!("无法启动线程：{cause}", "cannot start the threads: {cause}"))?;
        let batch = pool.install(|| Batch::bake(&slots, &done));
        bar.finish_and_clear();
        let batch = batch?;
        files::deliver(self.out.as_deref(), &LEVELS, &batch.data())?;
        context.say(&crate::Text::plain(batch.report().trim_end()));
        Ok(Verdict::Passed)
    }
}
