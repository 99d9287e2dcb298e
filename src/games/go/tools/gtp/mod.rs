//! `go gtp`: version 2 of the Go Text Protocol.

mod clock;
mod engine;
mod fuzz;
mod handicap;
#[cfg(test)]
mod tests;

use super::{Style, Weights};
use crate::games::go::search::{MOST_PLAYOUTS, SURVEY};
use crate::terminal::Verdict;
use crate::terminal::files::print;
use crate::{Result, error};
use clap::{Args, ValueEnum, value_parser};
use engine::{Engine, Player, Reply, Rules};
pub(crate) use fuzz::fuzz_gtp;
use std::io::{self, BufRead, Read};

const DEFAULT_PLAYOUTS: u32 = 3000;
/// Far longer than a `set_free_handicap` that fills the board.
const LONGEST_LINE: u64 = 64 << 10;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// The network's first choice
    Policy,
    /// Tree search guided by the network
    Mcts,
}

#[derive(Args)]
pub(in crate::games::go) struct Gtp {
    mode: Mode,
    #[command(flatten)]
    weights: Weights,
    /// The most playouts for a move [default: 3000, or what the clock allows if the game has one]
    #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(MOST_PLAYOUTS)))]
    playouts: Option<u32>,
    #[command(flatten)]
    style: Style,
    /// Resign when the search's win rate is below this
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u32).range(0..=50))]
    resign_below: u32,
    /// The same seed and position give the same move, here and in the page
    #[arg(long, default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    rules: Rules,
}

impl Gtp {
    pub fn run(self) -> Result<Verdict> {
        let fixed = if self.mode == Mode::Policy { Some(0) } else { self.playouts };
        let mut engine = Engine::new(
            self.rules,
            Player {
                net: self.weights.open()?,
                settings: self.style.settings(fixed.unwrap_or(DEFAULT_PLAYOUTS)),
                playouts_on_clock: fixed.unwrap_or(MOST_PLAYOUTS),
                playouts_to_score: SURVEY,
                resign_below: self.resign_below,
                seed: self.seed,
            },
        );
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        let unreadable = |cause: io::Error| error!("无法读取命令：{cause}", "cannot read a command: {cause}");
        while !engine.has_quit
            && input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)? > 0
        {
            if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n').map_err(unreadable)?;
                print("? line too long\n\n")?;
            } else if let Some(response) =
                respond(&String::from_utf8_lossy(&line), |name, words| engine.execute(name, words))
            {
                print(&response)?;
            }
            line.clear();
        }
        Ok(Verdict::Passed)
    }
}

/// The response to one line; a blank line or a comment gets none.
fn respond(line: &str, execute: impl FnOnce(&str, &[&str]) -> Reply) -> Option<String> {
    let line: String = line
        .chars()
        .take_while(|letter| *letter != '#')
        .filter(|letter| *letter == '\t' || !letter.is_control())
        .collect();
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let has_id = words.first()?.bytes().all(|byte| byte.is_ascii_digit());
    let (id, words) = words.split_at(has_id.into());
    let (mark, text) = match words.split_first().map(|(name, arguments)| execute(name, arguments)) {
        Some(Ok(text)) => ('=', text),
        // A blank line would end the response early.
        Some(Err(cause)) => ('?', cause.replace(['\r', '\n'], " ")),
        None => ('?', "unknown command".to_owned()),
    };
    Some(format!("{mark}{} {text}\n\n", id.concat()))
}
