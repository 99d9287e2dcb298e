//! `go preprocess`: SGF files in, a training set and a test set out.

use super::dataset::{Dataset, POSITIONS, TEST, TRAIN};
use super::records::{find, read_sgf};
use crate::games::go::sgf::{Record, no_record, trees};
use crate::terminal::files::{about, print, write_whole};
use crate::terminal::{Context, Verdict};
use crate::{Error, Result, error, text};
use clap::Args;
use crc32c::crc32c;
use serde_json::json;
use std::collections::HashSet;
use std::path::PathBuf;

/// The records between two progress lines.
const PROGRESS_EVERY: u64 = 5000;

#[derive(Args)]
#[command(after_help = "A record that cannot be read is named and skipped. The counts are printed as JSON.")]
pub(in crate::games::go) struct Preprocess {
    /// SGF files, or folders to search for them
    #[arg(required = true, value_name = "SGF")]
    sources: Vec<PathBuf>,
    /// The folder for the two sets
    #[arg(long, value_name = "DIR", default_value = "processed_data")]
    out: PathBuf,
    /// Take the test set from these files or folders
    #[arg(long, value_name = "SGF", num_args = 1..)]
    test: Vec<PathBuf>,
    /// Without --test, hold out about this share of the games
    #[arg(long, value_name = "PERCENT", default_value_t = 2, value_parser = clap::value_parser!(u32).range(0..=100), conflicts_with = "test")]
    test_share: u32,
}

impl Preprocess {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        [TRAIN, TEST].iter().try_for_each(|name| POSITIONS.check(&self.out.join(name)))?;
        let (mut train, mut test, mut held_out) = (Dataset::default(), Dataset::default(), HashSet::new());
        let mut skipped = each_record(&self.test, context, |record| {
            test.add(record);
            held_out.insert(record.steps.clone());
        })?;
        skipped += each_record(&self.sources, context, |record| {
            // Choosing by the moves keeps the copies of a game on one side.
            let moves: Vec<u8> = record.moves().flat_map(|(_, point)| point.0.to_le_bytes()).collect();
            if self.test.is_empty() && crc32c(&moves) % 100 < self.test_share {
                test.add(record);
            } else if !held_out.contains(&record.steps) {
                train.add(record);
            }
        })?;
        let games = train.games() + test.games();
        context.say(&text!("收入 {games} 局，跳过 {skipped} 局", "{games} records kept, {skipped} skipped"));
        if train.positions() + test.positions() == 0 {
            return Err(error!("没有找到任何着手", "no moves were found"));
        }
        for (name, bytes) in [(TRAIN, train.encode()), (TEST, test.encode())] {
            write_whole(&self.out.join(name), &bytes)?;
        }
        let counts = |set: &Dataset| json!({"games": set.games(), "positions": set.positions()});
        print(&format!("{}\n", json!({"train": counts(&train), "test": counts(&test), "skipped": skipped})))?;
        Ok(Verdict::Passed)
    }
}

/// Hands over each record that replays, names the others and returns how many those were.
fn each_record(sources: &[PathBuf], context: &Context<'_>, mut keep: impl FnMut(&Record)) -> Result<u64> {
    let (mut read, mut skipped) = (0_u64, 0);
    let mut skip = |cause: Error| {
        skipped += 1;
        context.say(&text!("跳过 {cause}", "skipped {cause}", cause = cause.text()));
    };
    for path in sources.iter().map(|source| find(source)).collect::<Result<Vec<_>>>()?.concat() {
        let Ok(text) = read_sgf(&path).map_err(&mut skip) else { continue };
        let mut number = 0;
        for tree in trees(&text) {
            (number, read) = (number + 1, read + 1);
            if read.is_multiple_of(PROGRESS_EVERY) {
                context.say(&text!("已读 {read} 局", "{read} records read"));
            }
            match tree.and_then(|tree| Record::read(&tree)).and_then(|record| record.replay().map(|_| record)) {
                Ok(record) => keep(&record),
                Err(cause) => skip(about(&path, cause.within(&text!("第 {number} 局", "game {number}")))),
            }
        }
        if number == 0 {
            skip(about(&path, no_record()));
        }
    }
    Ok(skipped)
}
