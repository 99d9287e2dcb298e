//! `diverge`: where two runs part.

use crate::Result;
use crate::lab::diverge::{Run, compare};
use crate::terminal::files::{about, read_text_or_link};
use crate::terminal::report::Output;
use crate::terminal::{Context, Verdict};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(after_help = "A trace holds only hashes, so naming the field takes two saves. A spec stands for its \
policy's game. The exit code is 1 if the runs part.")]
pub(super) struct Diverge {
    /// A save, a link, a spec, or the output of `run --trace`; - for stdin
    a: PathBuf,
    /// The one to compare it with
    b: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Diverge {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let read = |path: &Path| {
            Run::read(&context.catalog.shelf, &read_text_or_link(path)?).map_err(|cause| about(path, cause))
        };
        let findings = compare(read(&self.a)?, read(&self.b)?, &self.output.look())?;
        self.output.show(&findings, context.lang)?;
        Ok(if findings.json["same"] == true { Verdict::Passed } else { Verdict::Failed })
    }
}
