//! `ashdeck go`: from game records to a trained network to games over GTP.

mod dataset;
pub(crate) mod gtp;
mod measure;
mod opponent;
mod preprocess;
mod records;
mod referee;
mod train;

use crate::games::go::net::Net;
use crate::games::go::search::Settings;
use crate::terminal::{Commands, Context, Verdict};
use crate::{Result, Text, text};
use clap::{ArgAction, Args, Subcommand, value_parser};
use std::path::PathBuf;

#[derive(Subcommand)]
pub(super) enum Tools {
    /// Train the Go network, play over GTP, and run matches
    #[command(subcommand)]
    Go(Go),
}

#[derive(Subcommand)]
pub(super) enum Go {
    /// Turn SGF records into a training set and a test set
    Preprocess(preprocess::Preprocess),
    /// Train the network to predict the next move
    Train(train::Train),
    /// Play over the Go Text Protocol on stdin and stdout
    Gtp(gtp::Gtp),
    /// Play two GTP programs against each other
    Match(referee::Match),
    /// Measure how often the quantised network predicts the test set's moves
    Accuracy(measure::Accuracy),
    /// Measure playouts, the search and the network on one thread
    Speed(measure::Speed),
}

impl Commands for Tools {
    fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let Self::Go(go) = self;
        // Training has a checkpoint to save first. Other tools write each file whole, and can stop anywhere.
        if !matches!(go, Go::Train(_)) {
            let _ = ctrlc::set_handler(|| std::process::exit(130));
        }
        match go {
            Go::Preprocess(command) => command.run(context),
            Go::Train(command) => command.run(context),
            Go::Gtp(command) => command.run(),
            Go::Match(command) => command.run(context),
            Go::Accuracy(command) => command.run(),
            Go::Speed(command) => command.run(),
        }
    }
}

fn positions_done(done: u64, total: u64) -> Text {
    text!("{done}/{total} 个局面", "{done}/{total} positions")
}

#[derive(Args)]
struct Weights {
    /// Weights or a checkpoint from `train` [default: the built-in network]
    #[arg(long, value_name = "FILE")]
    read_file: Option<PathBuf>,
}

impl Weights {
    /// The network lives as long as the command does.
    fn open(&self) -> Result<&'static Net> {
        match &self.read_file {
            Some(path) => Ok(Box::leak(Box::new(train::checkpoint::open_net(path)?))),
            None => Ok(Net::builtin()),
        }
    }
}

#[derive(Args)]
struct Style {
    /// The value head's share of each result in the search
    #[arg(long, value_name = "PERCENT", default_value_t = Settings::with_playouts(0).value_share, value_parser = value_parser!(u8).range(0..=100))]
    value_share: u8,
    /// Whether playouts answer ataris and contact, or are uniformly random
    #[arg(long, default_value_t = Settings::with_playouts(0).replies, action = ArgAction::Set)]
    replies: bool,
}

impl Style {
    fn settings(&self, playouts: u32) -> Settings {
        Settings { playouts, value_share: self.value_share, replies: self.replies }
    }
}
