//! `lint` and `twee`: the commands for authors of worlds and stories.

use crate::games::text::{import_twee, lint};
use crate::kernel::json::check_size;
use crate::terminal::game::GameArgs;
use crate::terminal::{Commands, Context, Verdict, files};
use crate::{Result, Spec, error, text};
use clap::{Args, Subcommand};
use std::path::{Path, PathBuf};

#[derive(Subcommand)]
pub(super) enum Tools {
    /// Find the faults in an adventure, a story or a Twee 3 file
    Lint(Lint),
    /// Turn a Twee 3 file (Twine's text format) into a story spec
    Twee(Twee),
}

impl Commands for Tools {
    fn run(self, context: &Context<'_>) -> Result<Verdict> {
        match self {
            Self::Lint(command) => command.run(context),
            Self::Twee(command) => command.run(context),
        }
    }
}

#[derive(Args)]
pub(super) struct Lint {
    #[command(flatten)]
    game: GameArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Lint {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let path = Path::new(&self.game.game);
        let is_twee =
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("twee") || end.eq_ignore_ascii_case("tw"));
        let spec =
            if is_twee { self.game.overrides.apply(read_twee(path, context)?)? } else { self.game.spec(context)? };
        let report = lint(&spec)?;
        files::print(&if self.json {
            format!("{:#}\n", report.json(context.lang))
        } else {
            report.text(context.lang)
        })?;
        Ok(if report.is_clean() { Verdict::Passed } else { Verdict::Failed })
    }
}

#[derive(Args)]
pub(super) struct Twee {
    /// The Twee 3 file, or - for stdin
    file: PathBuf,
    /// Write the spec to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Twee {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let spec = read_twee(&self.file, context)?;
        let json = openable_text(&spec).map_err(|cause| files::about(&self.file, cause))?;
        files::deliver(self.out.as_deref(), &files::Kind::SPEC, &json)?;
        Ok(Verdict::Passed)
    }
}

/// The spec as a file that is small enough to open: indented if that fits, and otherwise on one line.
fn openable_text(spec: &Spec) -> Result<String> {
    let indented = format!("{:#}\n", spec.json());
    let json = if check_size(indented.len()).is_ok() { indented } else { format!("{}\n", spec.json()) };
    check_size(json.len()).map_err(|cause| {
        error!(
            "生成的规格会打不开，所以没有写出：{cause}",
            "its spec could not be opened, so none is written: {cause}",
            cause = cause.text()
        )
        .with_kind(cause.kind())
    })?;
    Ok(json)
}

/// The story in a Twee file. What the import leaves out or guesses goes to stderr.
fn read_twee(path: &Path, context: &Context<'_>) -> Result<Spec> {
    let import = import_twee(&files::read_text(path)?).map_err(|cause| files::about(path, cause))?;
    let file = path.display();
    for warning in &import.warnings {
        context.say(&text!("警告：{file}：{warning}", "warning: {file}: {warning}", warning = warning));
    }
    context.catalog.spec("story")?.with(&import.changes).map_err(|cause| files::about(path, cause))
}
