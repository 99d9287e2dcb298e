//! The worker's job for the workshop: the verdict on a share code.

use crate::games::grainfall::board::Level;
use crate::games::grainfall::code;
use crate::games::grainfall::sieves::Standard;
use crate::games::grainfall::verdict::{Mark, SIEVE_NAMES, Verdict};
use crate::{Lang, Result, Text, text};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(in crate::games::grainfall::view) struct Report {
    pub level: Level,
    pub is_puzzle: bool,
    /// In Chinese and in English.
    lines: Vec<[String; 2]>,
}

impl Report {
    /// The summary, and then each sieve's finding.
    pub fn lines(&self) -> Vec<Text> {
        self.lines.iter().map(|[zh, en]| text!("{zh}", "{en}")).collect()
    }
}

pub(in crate::games::grainfall::view) fn judge(code: &str, state_limit: u32) -> Result<Report> {
    let level = code::decode(code)?;
    level.board.check_sinks()?;
    let verdict = Verdict::of(&level, state_limit);
    let standard =
        if verdict.overall(Standard::TEACHING) == Mark::Passed { Standard::TEACHING } else { Standard::PUZZLE };
    let mut lines = vec![verdict.summary(standard)];
    for ((name, mark), finding) in SIEVE_NAMES.iter().zip(verdict.marks(standard)).zip(verdict.findings(standard)) {
        let sign = ["✓", "✗", "?", "–"][mark as usize];
        lines.push(text!("{sign} {name}：{finding}", "{sign} {name}: {finding}", name = name, finding = finding));
    }
    let lines = lines.iter().map(|line| [Lang::Zh, Lang::En].map(|lang| line.get(lang).to_owned())).collect();
    Ok(Report { level, is_puzzle: verdict.overall(Standard::PUZZLE) == Mark::Passed, lines })
}
