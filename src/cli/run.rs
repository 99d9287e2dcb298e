//! `run` and `figure`: play without interaction, then print or draw the result.

use crate::kernel::log::Detail;
use crate::kernel::transcript;
use crate::scene::Theme;
use crate::terminal::files::{Kind, deliver, print};
use crate::terminal::game::PlayArgs;
use crate::terminal::progress::while_showing;
use crate::terminal::{Context, Verdict};
use crate::{Playthrough, Result, error, text};
use clap::Args;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Args)]
#[command(
    after_help = "Without ops, the spec's policy plays one game. The exit code is 1 if an invariant is broken at the end."
)]
pub(super) struct Run {
    #[command(flatten)]
    play: PlayArgs,
    /// Print the last state as JSON
    #[arg(long, group = "output")]
    snapshot: bool,
    /// Print one stateHash a line, from the start state on
    #[arg(long, group = "output")]
    trace: bool,
    /// Print a readable transcript, then the digest
    #[arg(long, group = "output")]
    log: bool,
    /// Print a save, which any command or page can open
    #[arg(long, group = "output")]
    save: bool,
    /// Print a link's fragment, to put after the address of the game's page
    #[arg(long, group = "output")]
    link: bool,
}

impl Run {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let (spec, ops) = self.play.open(context)?;
        let mut game = Playthrough::recording(&spec, if self.log { Detail::Lines } else { Detail::Silent })?;
        let mut print_step = |step: &Playthrough| match (self.trace, self.log) {
            (true, _) => print(&(step.state_hash() + "\n")),
            (_, true) => print(&transcript::last_step(step, context.lang)),
            _ => Ok(()),
        };
        print_step(&game)?;
        // Lines that scroll by are progress enough, and a spinner would garble them.
        if (self.trace || self.log) && std::io::stdout().is_terminal() {
            game.try_run(ops, &mut print_step)?;
        } else {
            play_showing_progress(&mut game, ops, print_step)?;
        }
        if self.snapshot {
            print(&format!("{}\n", game.snapshot()))?;
        } else if self.save {
            print(&format!("{}\n", game.save()))?;
        } else if self.link {
            print(&format!("{}\n", game.link()?))?;
        } else if !self.trace {
            print(&format!("{}\n", game.digest()))?;
        }
        let broken = game.broken().join(", ");
        if broken.is_empty() {
            return Ok(Verdict::Passed);
        }
        context.say(&text!("不变量不成立：{broken}", "broken invariants: {broken}"));
        Ok(Verdict::Failed)
    }
}

/// Plays `ops`, or else the policy, and stops as soon as `visit` fails.
fn play_showing_progress(
    game: &mut Playthrough,
    ops: Option<Vec<String>>,
    visit: impl Fn(&Playthrough) -> Result<()>,
) -> Result<()> {
    let played = AtomicUsize::new(0);
    let status = || {
        let played = played.load(Relaxed);
        text!("已走 {played} 步", "steps played: {played}")
    };
    let mut count = |step: &Playthrough| {
        played.store(step.ops().len(), Relaxed);
        visit(step)
    };
    while_showing(status, || game.try_run(ops, &mut count))
}

#[derive(Args)]
#[command(after_help = "Without ops it draws the opening; with --step alone, that step of the policy's game.")]
pub(super) struct Figure {
    #[command(flatten)]
    play: PlayArgs,
    /// Draw the position after this many ops
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Use the dark palette
    #[arg(long)]
    dark: bool,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Figure {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let (spec, ops) = self.play.open(context)?;
        self.out.iter().try_for_each(|path| Kind::SVG.check(path))?;
        let mut game = Playthrough::recording(&spec, Detail::Silent)?;
        play_showing_progress(&mut game, ops.or(self.step.is_none().then(Vec::new)), |_| Ok(()))?;
        let steps = game.ops().len();
        match self.step {
            Some(step) if step > steps => {
                return Err(error!(
                    "--step {step}：这一局只有 {steps} 步",
                    "--step {step}: the game has only {steps} steps"
                ));
            }
            step => game.seek(step.unwrap_or(steps)),
        }
        deliver(
            self.out.as_deref(),
            &Kind::SVG,
            &context.catalog.figure(&game, context.lang, if self.dark { Theme::Dark } else { Theme::Light })?,
        )?;
        Ok(Verdict::Passed)
    }
}
