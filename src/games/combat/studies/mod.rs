//! The studies of a deck: `strategies` and `cards`.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

pub(super) mod cards;
mod foresight;
mod lines;
pub(super) mod strategies;
#[cfg(test)]
mod tests;

use super::spec::{POLICIES, Policy, Settings};
use super::tally::Tally;
use crate::lab::stats::estimate::Estimate;
use crate::lab::sweep::plan::Seeds;
use crate::{Bench, Fields, Result, Spec, Text, error, text};

fn is_combat(spec: &Spec) -> bool {
    spec.info().id == super::about::INFO.id
}

fn read_games(options: &mut Fields<'_>) -> u32 {
    options.int("games", 200, 1..=100_000, text!("对局数", "Games"))
}

fn under(spec: &Spec, policy: Policy) -> Result<Spec> {
    spec.with(&[("rules.policy".into(), entry(policy).0.into())])
}

fn settings(spec: &Spec) -> Result<Settings> {
    Settings::read(&mut Fields::new(spec.json()))
}

fn entry(policy: Policy) -> (&'static str, Text) {
    let (name, label, _) = POLICIES.into_iter().find(|entry| entry.2 == policy).expect("every policy is listed");
    (name, label)
}

fn play<T: Send + Sync>(bench: &Bench<'_>, seeds: Seeds, each: impl Fn(u32) -> T + Sync) -> Result<Vec<T>> {
    let games = bench.play(seeds, |seed| Ok(each(seed)))?;
    if games.is_empty() { Err(error!("一局都还没跑完", "no game was finished")) } else { Ok(games) }
}

/// How well a fight went: the player's hit points after a win, and otherwise minus the enemy's.
fn margin(tally: &Tally) -> i64 {
    if tally.won() { tally.player.hp.into() } else { -i64::from(tally.enemy.hp) }
}

const MARGIN_NOTE: Text = Text::new(
    "“战果”是获胜时剩下的生命；没赢则是敌人剩下的生命，记为负数。",
    "A fight's margin is the HP left after a win, and otherwise minus the enemy's.",
);

/// One way of playing, by its margin on each seed.
struct Margins(Vec<i64>);

impl Margins {
    fn values(&self, read: fn(i64) -> f64) -> Vec<f64> {
        self.0.iter().copied().map(read).collect()
    }

    fn mean(&self) -> Estimate {
        Estimate::of(&self.values(as_points), false)
    }

    fn won(&self) -> Estimate {
        Estimate::of(&self.values(as_win), true)
    }

    fn less(&self, other: &Self, read: fn(i64) -> f64) -> Vec<f64> {
        self.0.iter().zip(&other.0).map(|(own, theirs)| read(*own) - read(*theirs)).collect()
    }

    fn lead_over(&self, other: &Self) -> Estimate {
        Estimate::paired(&self.less(other, as_points), false)
    }

    fn wins_over(&self, other: &Self) -> Estimate {
        Estimate::paired(&self.less(other, as_win), true)
    }

    /// Whether the paired interval of the margins lies wholly above 0.
    fn beats(&self, other: &Self) -> bool {
        let lead = self.lead_over(other);
        lead.mean > 0.0 && lead.is_clear()
    }
}

fn as_points(margin: i64) -> f64 {
    margin as f64
}

fn as_win(margin: i64) -> f64 {
    u8::from(margin > 0).into()
}

/// A difference and its interval in one cell.
fn change(estimate: Estimate) -> Text {
    let [amount, span] = estimate.change_cells();
    if estimate.interval.is_ok() {
        text!("{amount} {span}", "{amount} {span}", amount = amount, span = span)
    } else {
        amount
    }
}
