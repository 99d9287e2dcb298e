//! The `habits` study: ratios and entropies of the spec's bots' play, with intervals that a sweep cannot give.

use super::super::op::Op;
use super::super::{Paper, State};
use super::counts::{Counts, jackknife};
use super::{Essay, for_every_game, play_out};
use crate::lab::report::wording::source;
use crate::lab::stats::estimate::{Estimate, table};
use crate::lab::studies::AS_RELEASED;
use crate::lab::sweep::plan::Seeds;
use crate::{Fields, Game, Info, Result, Spec, Text, text};
use crate::{Findings, Procedure, Study};
use Reading::{Amount, Chance, Ratio, Share};
use serde_json::Map;
use std::collections::BTreeMap;

pub(crate) const STUDY: Study = Study {
    name: "habits",
    title: Text::new("对局习惯", "Habits of play"),
    about: Text::new(
        "让规格里的机器人下纸面原型，给出比率和熵及其置信区间。",
        "Lets the spec's bots play a paper prototype, and gives ratios and entropies with their intervals.",
    ),
    applies: |spec| for_every_game!(is_game).iter().any(|is_game| is_game(spec.info())),
    prepare,
};

/// The jackknife leaves out one batch at a time.
const BATCHES: u32 = 100;

/// A figure's key, its label and its reading.
pub(in super::super) type Habit = (&'static str, Text, Reading);

/// How a figure comes from the counts, in which every metric is summed under its name.
#[derive(Clone, Copy)]
pub(in super::super) enum Reading {
    /// Successes in trials of which a game has at most one, so that Wilson's interval holds.
    Chance(fn(&Counts) -> f64, &'static str),
    Ratio(&'static str, &'static str),
    /// A ratio that is shown as a percentage.
    Share(&'static str, &'static str),
    Amount(fn(&Counts) -> f64),
}

impl Reading {
    fn estimate(self, batches: &[Counts]) -> Estimate {
        match self {
            Chance(successes, trials) => {
                let all = Counts::sum(batches);
                Estimate::share(successes(&all), all.total(trials) as u64)
            }
            Ratio(name, per) => jackknife(batches, false, &|counts| counts.ratio(name, per)),
            Share(name, per) => jackknife(batches, true, &|counts| counts.ratio(name, per)),
            Amount(read) => jackknife(batches, false, &read),
        }
    }
}

const COMMON: &[Habit] = &[
    ("score", Text::new("A 的得分", "A's score"), Chance(|counts| counts.total("score") / 100.0, "games")),
    ("draws", Text::new("平局", "Draws"), Chance(|counts| counts.total("draw"), "games")),
    ("rounds", Text::new("每局回合数", "Rounds in a game"), Ratio("rounds", "games")),
    ("catchUp", Text::new("半场落后者获胜", "Catch-up"), Chance(|counts| counts.total("comeback"), "trailed")),
    ("decisions", Text::new("每局决定数", "Decisions in a game"), Ratio("decisions", "games")),
    ("options", Text::new("每次决定的选项数", "Options in a decision"), Ratio("options", "decisions")),
];

/// An order is all that a seat seals in one round, outside clashes.
pub(in super::super) const ORDERS: Habit =
    ("orders", Text::new("每局下令次数", "Orders in a game"), Ratio("orders", "games"));
pub(in super::super) const COMPLETE_ORDERS: Habit = (
    "completeOrders",
    Text::new("每次可下的完整命令数", "Complete orders to choose from"),
    Ratio("completeOrders", "orders"),
);

fn is_game<P: Essay>(info: &Info) -> bool {
    info.id == P::INFO.id
}

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let games = fields.int("games", 1000, 1..=1_000_000, text!("局数", "Games to play"));
    Box::new(move |spec, bench| {
        let seeds = bench.seeds(&spec.reseeded(if bench.scatters { spec.seed } else { 1 }), games);
        for_every_game!(observe)
            .iter()
            .find_map(|observe| observe(spec, seeds, &|share| bench.report(share)))
            .expect("the study applies")
    })
}

fn observe<P: Essay>(spec: &Spec, seeds: Seeds, progress: &dyn Fn(f64)) -> Option<Result<Findings>> {
    is_game::<P>(spec.info()).then(|| {
        let game = Paper::<P>::new(&mut Fields::new(spec.json()))?;
        let games = seeds.count;
        let mut batches = vec![Counts::default(); BATCHES.min(games) as usize];
        for nth in 0..games {
            progress(f64::from(nth) / f64::from(games));
            count_game(&game, seeds.nth(nth), &mut batches[(nth % BATCHES) as usize]);
        }
        let (mut json, mut released, mut rows) = (Map::new(), Map::new(), Vec::new());
        for (key, label, reading) in COMMON.iter().chain(P::HABITS) {
            let estimate = reading.estimate(&batches);
            json.insert((*key).to_owned(), estimate.json());
            released.insert((*key).to_owned(), estimate.released_json());
            // A ratio of things that never happened is null in the JSON, and has no row.
            rows.extend(estimate.mean.is_finite().then(|| estimate.row(label.clone())));
        }
        json.insert(AS_RELEASED.to_owned(), released.into());
        Ok(Findings { json: json.into(), controls: vec![table(source(spec, &[], seeds), rows)] })
    })
}

pub(super) fn count_game<P: Essay>(game: &Paper<P>, seed: u32, counts: &mut Counts) {
    let mut orders = BTreeMap::new();
    let mut watch = |state: &State<P::Board>, op: &Op| {
        let table = &state.table;
        let is_order = !table.clash.live && table.commander(0).is_some();
        if let Some(ask) = table.ask.as_ref().filter(|ask| ask.sealed && is_order) {
            *orders.entry((table.round, ask.seat)).or_insert(1) *= i64::from(ask.offers.count());
        }
        P::watch(state, op, counts);
    };
    let end = play_out(game, seed, |state, rng| game.choose(state, 0, rng).inspect(|op| watch(state, op)));
    P::METRICS.iter().for_each(|metric| counts.add(metric.name, 0, (metric.read)(game, &end)));
    counts.add("games", 0, 1);
    counts.add("orders", 0, orders.len() as i64);
    counts.add("completeOrders", 0, orders.values().sum());
}
