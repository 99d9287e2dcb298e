//! Subcommands that a family brings to the command line.

use super::Catalog;
use crate::{Lang, Result, Text};
use clap::{ArgMatches, Subcommand};
use std::marker::PhantomData;

/// Subcommands for [`Catalog::with_commands`]: a clap enum with a variant for each.
///
/// ```
/// use ashdeck::cli::{Commands, Context, Verdict, clap};
///
/// #[derive(clap::Subcommand)]
/// enum Mine {
///     /// Count the games
///     Count,
/// }
///
/// impl Commands for Mine {
///     fn run(self, context: &Context<'_>) -> ashdeck::Result<Verdict> {
///         println!("{}", context.catalog.games().len());
///         Ok(Verdict::Passed)
///     }
/// }
///
/// let catalog = ashdeck::Catalog::default().with_commands::<Mine>();
/// ```
pub trait Commands: Subcommand + 'static {
    /// Does the work. An error is printed, and the exit code is then 2.
    fn run(self, context: &Context<'_>) -> Result<Verdict>;
}

/// What every command is given.
#[non_exhaustive]
pub struct Context<'a> {
    /// The program's games.
    pub catalog: &'a Catalog,
    /// The language that `--lang` asks for.
    pub lang: Lang,
}

impl Context<'_> {
    /// Writes a message to stderr. One that cannot be written is not worth failing for.
    pub fn say(&self, message: &Text) {
        say(message, self.lang);
    }
}

pub(crate) fn say(message: &Text, lang: Lang) {
    use std::io::Write;
    // A message may quote a file, whose escape codes the terminal must not obey.
    let harmless = message.get(lang).replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}");
    let _ = writeln!(std::io::stderr(), "{harmless}");
}

/// How a command that had good input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Exit code 0.
    Passed,
    /// A check failed: exit code 1.
    Failed,
    /// Stopped by Ctrl-C: exit code 130.
    Interrupted,
}

/// [`Commands`] with their type erased.
pub(crate) trait Toolbox: Send + Sync + std::panic::RefUnwindSafe {
    fn declare(&self, program: clap::Command) -> clap::Command;
    /// `None` if the chosen subcommand is not one of these.
    fn run(&self, matches: &ArgMatches, context: &Context<'_>) -> Option<Result<Verdict>>;
}

pub(super) struct Declared<C>(pub PhantomData<fn() -> C>);

impl<C: Commands> Toolbox for Declared<C> {
    fn declare(&self, program: clap::Command) -> clap::Command {
        // Only the subcommands are taken, since clap would make the enum's doc comment the program's.
        program.subcommands(
            C::augment_subcommands(clap::Command::new("")).get_subcommands().map(|own| own.clone().display_order(None)),
        )
    }

    fn run(&self, matches: &ArgMatches, context: &Context<'_>) -> Option<Result<Verdict>> {
        matches.subcommand_name().filter(|name| C::has_subcommand(name))?;
        Some(C::from_arg_matches(matches).unwrap_or_else(|cause| cause.exit()).run(context))
    }
}
