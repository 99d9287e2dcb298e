//! `mdbook`: the preprocessor's command.

use crate::book::preprocessor;
use crate::site::Site;
use crate::terminal::threads::ThreadArgs;
use crate::terminal::{Context, Verdict};
use crate::{Bench, Result};
use clap::{Args, Subcommand};

#[derive(Args)]
#[command(after_help = r#"Add these two lines to book.toml:
  [preprocessor.ashdeck]
  command = "ashdeck mdbook""#)]
pub(super) struct Mdbook {
    #[command(subcommand)]
    question: Option<Question>,
    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(Subcommand)]
enum Question {
    /// mdBook asks this first. A book is checked for every renderer, and made live for HTML
    Supports { renderer: String },
}

impl Mdbook {
    pub fn run(self, site: &Site, context: &Context<'_>) -> Result<Verdict> {
        if self.question.is_some() {
            return Ok(Verdict::Passed);
        }
        let threads = self.threads.start(false).exiting_on_ctrl_c();
        threads.finish();
        preprocessor::run(site, context, Bench::new(&threads))
    }
}
