//! The figures that test the essay's claims about the auction.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::super::studies::Essay;
use super::super::studies::counts::Counts;
use super::super::studies::exact::{Fact, mean, rounded_list};
use super::super::studies::habits::Habit;
use super::super::studies::habits::Reading::Amount;
use super::lot::{Card, DIE, Lot};
use super::{Auction, minimal};
use crate::Text;
use serde_json::{Value, json};
use std::collections::BTreeSet;

impl Essay for Auction {
    const FACTS: &'static [Fact<Self>] = &[
        (
            "temporaryStakes",
            Text::new("押 1–10 点临时点数的期望", "Expected gain of temporary stakes 1–10"),
            |_| stakes(false),
        ),
        (
            "permanentStakes",
            Text::new("押 1–10 点永久点数的期望", "Expected gain of permanent stakes 1–10"),
            |_| stakes(true),
        ),
        ("outcomes", Text::new("每种押注有几种结果", "Different outcomes of each stake"), |_| {
            (1..=DIE).map(|stake| gains(false, stake).collect::<BTreeSet<_>>().len()).collect()
        }),
        (
            "mobilityReturns",
            Text::new(
                "最简模型：对机动 3，第 1–7 点机动的收益",
                "Minimal model: what mobility 1–7 each add, against 3",
            ),
            |_| rounded_list((1..=7).map(|mobility| expected_points(mobility) - expected_points(mobility - 1))),
        ),
    ];
    const HABITS: &'static [Habit] = &[
        ("stakeAhead", Text::new("领先时的平均押注", "Mean stake when ahead"), Amount(stake_ahead)),
        ("stakeBehind", Text::new("落后时的平均押注", "Mean stake when behind"), Amount(stake_behind)),
        (
            "extraStake",
            Text::new("落后时多押的点数", "How much more when behind"),
            Amount(|counts| stake_behind(counts) - stake_ahead(counts)),
        ),
    ];
}

fn stake_ahead(counts: &Counts) -> f64 {
    counts.ratio("stakedAhead", "stakesAhead")
}

fn stake_behind(counts: &Counts) -> f64 {
    counts.ratio("stakedBehind", "stakesBehind")
}

/// What a stake gains on each face of the die.
fn gains(permanent: bool, stake: i32) -> impl Iterator<Item = i32> {
    let lot = Lot::new(Card { permanent, stat: 0 }, Card { permanent: false, stat: 0 });
    (1..=DIE).map(move |roll| lot.yield_of(DIE, stake, roll))
}

fn stakes(permanent: bool) -> Value {
    let gross = |stake| mean(gains(permanent, stake));
    json!({
        "gross": rounded_list((1..=DIE).map(gross)),
        "net": rounded_list((1..=DIE).map(|stake| gross(stake) - f64::from(stake))),
    })
}

/// The points to split in the minimal model, against mobility 3.
fn expected_points(mobility: i32) -> f64 {
    let faces = mobility.min(1)..=mobility;
    mean(faces.flat_map(|own| (1..=3).map(move |rival| minimal::points([own, rival], 0))))
}
