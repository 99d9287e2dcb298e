//! The command line. A crate with games of its own gets all of it by calling [`main`].

mod build;
mod check;
mod diverge;
mod inspect;
#[cfg(feature = "scripts")]
mod kernels;
mod lab;
mod mdbook;
mod play;
mod run;
mod serve;
mod soak;
mod sweep;
#[cfg(test)]
mod tests;

pub use crate::catalog::command::{Commands, Context, Verdict};
/// The argument parser that [`Commands`] are declared with.
pub use clap;

use crate::site::Site;
use crate::terminal::files::{self, Kind};
use crate::terminal::options::Options;
use crate::{Catalog, Result};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// Deterministic game prototypes to play, measure and embed.
///
/// GAME is an id from `ashdeck list`, a spec file, a .ts or .js kernel, a save or a link. Results go to stdout and messages to
/// stderr. The exit code is 0 on success, 1 when a check fails and 2 on bad input.
#[derive(Parser)]
#[command(name = "ashdeck", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "Examples:
  ashdeck serve                                play every prototype in a browser
  ashdeck run match3 --set rules.types=6       the digest with six colours
  ashdeck spec match3 > mine.json              a spec to edit
  ashdeck sweep mine.json --vary rules.types=4..8   what the number of colours does";

#[derive(Subcommand)]
enum Command {
    /// List the prototypes
    List(inspect::List),
    /// Print a spec with its defaults filled in, or its JSON Schema
    Spec(inspect::ShowSpec),
    /// Start a game of your own, in TypeScript
    #[cfg(feature = "scripts")]
    New(kernels::New),
    /// Hold a game of your own to the checks that every game gets
    #[cfg(feature = "scripts")]
    Test(kernels::Test),
    /// Play a game without interaction and print its digest
    Run(run::Run),
    /// Play in the terminal
    Play(play::Play),
    /// Print a game's proxy metrics as JSON
    Proxy(inspect::Proxy),
    /// Play many seeds under varied fields and print statistics
    Sweep(sweep::RunSweep),
    /// Put the shards of a sweep together
    Merge(sweep::Merge),
    /// Change each field in turn: is it a mechanism or decoration?
    Audit(lab::Audit),
    /// Find the values that bring a metric to a target
    Tune(lab::Tune),
    /// Run a named analysis of a game
    Study(lab::RunStudy),
    /// Test the claims in a file, or the numbers in a chapter
    Check(check::Check),
    /// Check an mdBook and make it live, as its preprocessor
    Mdbook(mdbook::Mdbook),
    /// Find the first step and field at which two saves or traces part
    Diverge(diverge::Diverge),
    /// Draw a position as SVG
    Figure(run::Figure),
    /// Write self-contained pages, a gallery and the embed element to a folder
    Build(build::Build),
    /// Serve the pages on this machine, and reload one when its spec file changes
    Serve(serve::Serve),
    #[command(hide = true)]
    Soak(soak::Soak),
}

/// Runs the command that the process was started with, on the games of `site`.
pub fn main(site: &Site) -> ExitCode {
    run(site, std::env::args_os()).into()
}

/// Runs a command line, and gives its exit code.
pub(crate) fn run(site: &Site, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let catalog = &site.catalog;
    let matches = program(catalog).get_matches_from(arguments);
    Options::from_arg_matches(&matches).unwrap_or_else(|cause| cause.exit()).choose();
    let context = Context { catalog, lang: Options::get().lang() };
    match dispatch(&matches, site, &context) {
        Ok(Verdict::Passed) => 0,
        Ok(Verdict::Failed) => 1,
        Ok(Verdict::Interrupted) => 130,
        // What a shell reports for any program whose pipe is closed.
        Err(_) if files::has_reader_left() => 141,
        Err(cause) => {
            context.say(&crate::text!("错误：{cause}", "error: {cause}", cause = cause.text()));
            2
        }
    }
}

/// The shared commands, and those that the catalog brings.
fn program(catalog: &Catalog) -> clap::Command {
    let shared = Arguments::command().mut_subcommand("study", |study| study.after_help(lab::list_of_studies(catalog)));
    catalog.toolboxes.iter().fold(shared, |program, toolbox| toolbox.declare(program))
}

fn dispatch(matches: &ArgMatches, site: &Site, context: &Context<'_>) -> Result<Verdict> {
    if let Some(verdict) = site.catalog.toolboxes.iter().find_map(|toolbox| toolbox.run(matches, context)) {
        return verdict;
    }
    // A chart is drawn last, but a wrong name for it is worth hearing of before the work.
    if let Some((_, own)) = matches.subcommand()
        && let Ok(Some(chart)) = own.try_get_one::<PathBuf>("svg")
    {
        Kind::SVG.check(chart)?;
    }
    let command = Command::from_arg_matches(matches).unwrap_or_else(|cause| cause.exit());
    match command {
        Command::List(command) => command.run(context),
        Command::Spec(command) => command.run(context),
        #[cfg(feature = "scripts")]
        Command::New(command) => command.run(context),
        #[cfg(feature = "scripts")]
        Command::Test(command) => command.run(context),
        Command::Run(command) => command.run(context),
        Command::Play(command) => command.run(context),
        Command::Proxy(command) => command.run(context),
        Command::Sweep(command) => command.run(context),
        Command::Merge(command) => command.run(context),
        Command::Audit(command) => command.run(context),
        Command::Tune(command) => command.run(context),
        Command::Study(command) => command.run(context),
        Command::Check(command) => command.run(context),
        Command::Mdbook(command) => command.run(site, context),
        Command::Diverge(command) => command.run(context),
        Command::Figure(command) => command.run(context),
        Command::Build(command) => command.run(site, context),
        Command::Serve(command) => command.run(site, context),
        Command::Soak(command) => command.run(context),
    }
}
