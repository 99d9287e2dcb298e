//! The command line. A crate with games of its own gets all of it by calling [`main`].

mod build;
mod check;
mod diverge;
mod files;
mod game;
#[cfg(feature = "go")]
pub(crate) mod go;
#[cfg(feature = "grainfall")]
mod grainfall;
mod inspect;
mod lab;
mod play;
mod report;
mod run;
mod serve;
mod sweep;
#[cfg(feature = "text")]
mod text_tools;
mod threads;

use crate::site::Site;
use crate::{Catalog, Lang, Result, Text};
use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Deterministic game prototypes to play, measure and embed.
///
/// GAME is an id from `ashdeck list`, a spec file or a save. Results go to stdout and messages to
/// stderr. The exit code is 0 on success, 1 when a check fails and 2 on bad input.
#[derive(Parser)]
#[command(name = "ashdeck", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language of logs, figures and messages
    #[arg(long, global = true, default_value = "en", value_parser = ["en", "zh"])]
    lang: String,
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
    /// Test the claims in a file
    Check(check::Check),
    /// Find the first step and field at which two saves or traces part
    Diverge(diverge::Diverge),
    /// Draw a position as SVG
    Figure(run::Figure),
    /// Write self-contained pages, a gallery and the embed element to a folder
    Build(build::Build),
    /// Serve the pages on this machine, and reload one when its spec file changes
    Serve(serve::Serve),
    /// Find the faults in an adventure, a story or a Twee 3 file
    #[cfg(feature = "text")]
    Lint(text_tools::Lint),
    /// Turn a Twee 3 file (Twine's text format) into a story spec
    #[cfg(feature = "text")]
    Twee(text_tools::Twee),
    /// Solve, judge and generate Grainfall levels
    #[cfg(feature = "grainfall")]
    #[command(subcommand)]
    Grainfall(grainfall::Command),
    /// Train the Go network, play over GTP, and run matches
    #[cfg(feature = "go")]
    #[command(subcommand)]
    Go(go::Go),
}

/// What every command is given.
struct Context<'a> {
    site: &'a Site,
    catalog: &'a Catalog,
    lang: Lang,
}

impl Context<'_> {
    /// Writes a message to stderr. One that cannot be written is not worth failing for.
    fn say(&self, message: &Text) {
        use std::io::Write;
        // A message may quote a file, whose escape codes the terminal must not obey.
        let harmless = message.get(self.lang).replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}");
        let _ = writeln!(std::io::stderr(), "{harmless}");
    }
}

/// How a command that had good input ended.
enum Verdict {
    Passed,
    Failed,
    /// Stopped by Ctrl-C, with a partial result.
    Interrupted,
}

/// Runs the command that the process was started with, on the games of `site`.
pub fn main(site: &Site) -> ExitCode {
    let arguments = Arguments::parse();
    let context = Context { site, catalog: &site.catalog, lang: Lang::from_tag(&arguments.lang) };
    match dispatch(arguments.command, &context) {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Ok(Verdict::Interrupted) => ExitCode::from(130),
        Err(cause) => {
            context.say(&crate::text!("错误：{cause}", "error: {cause}", cause = cause.text()));
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command, context: &Context<'_>) -> Result<Verdict> {
    match command {
        Command::List(command) => command.run(context),
        Command::Spec(command) => command.run(context),
        Command::Run(command) => command.run(context),
        Command::Play(command) => command.run(context),
        Command::Proxy(command) => command.run(context),
        Command::Sweep(command) => command.run(context),
        Command::Merge(command) => command.run(context),
        Command::Audit(command) => command.run(context),
        Command::Tune(command) => command.run(context),
        Command::Study(command) => command.run(context),
        Command::Check(command) => command.run(context),
        Command::Diverge(command) => command.run(context),
        Command::Figure(command) => command.run(context),
        Command::Build(command) => command.run(context),
        Command::Serve(command) => command.run(context),
        #[cfg(feature = "text")]
        Command::Lint(command) => command.run(context),
        #[cfg(feature = "text")]
        Command::Twee(command) => command.run(context),
        #[cfg(feature = "grainfall")]
        Command::Grainfall(command) => command.run(context),
        #[cfg(feature = "go")]
        Command::Go(command) => command.run(context),
    }
}
