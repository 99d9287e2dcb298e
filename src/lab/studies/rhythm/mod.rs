//! The `rhythm` study: how a series moves from step to step, beside the same steps shuffled.
//!
//! Shuffling keeps each game's values and destroys their order, so whatever differs between the two is rhythm.

mod report;
mod signal;

use crate::kernel::error::unknown;
use crate::lab::stats::estimate::Estimate;
use crate::lab::stats::interval::FEWEST_GAMES;
use crate::lab::sweep::plan::{Seeds, narrowed};
use crate::lab::sweep::rows::each_step;
use crate::{Bench, Fields, MetricKind, Procedure, Result, Spec, Study, Text, error, text};
use report::Chart;
use signal::{CYCLE, Signal, Take, longest_streak};
use std::collections::BTreeSet;

const MOST_LAGS: usize = 24;
/// A period must fit into the median game this many times.
const FEWEST_CYCLES: f64 = 2.5;

pub(super) const STUDY: Study = Study {
    name: "rhythm",
    title: Text::new("节奏", "Rhythm"),
    about: Text::new(
        "逐步数据的分布、连续冷场、自相关和频谱，并与打乱顺序后的结果对照。",
        "A series' spread at each step, dry streaks, autocorrelation and spectrum, beside the same steps shuffled.",
    ),
    applies: |spec| !spec.facts().series.is_empty(),
    prepare,
};

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let series =
        fields.string("series", "", 200, text!("逐步数据；留空则用第一项", "Series; empty for the game's first"));
    let dry = fields.string(
        "dry",
        "",
        30,
        text!("冷场的上限；留空则取下四分位数", "The most that a dry step has; empty for the lower quartile"),
    );
    let steps = fields.int("steps", 100, 4..=400, text!("每局最多看几步", "The most steps to read of a game"));
    let games = fields.int("games", 400, 1..=20_000, text!("局数", "Games to play"));
    let chart = fields.options("chart", &Chart::options(), text!("排在最前的图", "The chart that comes first"));
    Box::new(move |spec, bench| {
        let names: Vec<&str> = spec.facts().series.iter().map(|series| &*series.name).collect();
        let series = match series.trim() {
            "" => 0,
            name => {
                let place = names.iter().position(|own| *own == name);
                place.ok_or_else(|| unknown(&text!("逐步数据", "series"), name, &names))?
            }
        };
        let whole = |text: &str| text.parse().map_err(|_| error!("应为整数", "expected a whole number").at("dry"));
        let dry = Some(narrowed(&dry).trim()).filter(|dry| !dry.is_empty()).map(whole).transpose()?;
        let seeds = Seeds::scattered(spec, games);
        let takes = bench.part(0.0, 0.8).play(seeds, |seed| {
            let mut played = Vec::new();
            each_step(spec, seed, steps, &mut |step| played.push(step.series[series]))?;
            Ok(Take::new(played, seed))
        })?;
        Ok(Rhythm::of(spec, series, seeds, &takes, dry, &bench.part(0.8, 1.0))?.findings(chart, bench.look))
    })
}

/// A figure of the games as played, of the same games shuffled, and the paired difference.
#[derive(Clone, Copy)]
struct Contrast {
    played: Estimate,
    shuffled: Estimate,
    excess: Estimate,
}

impl Contrast {
    fn of(pairs: impl Iterator<Item = [f64; 2]>) -> Self {
        let (played, shuffled): (Vec<f64>, Vec<f64>) = pairs.map(<(f64, f64)>::from).unzip();
        let gaps: Vec<f64> = played.iter().zip(&shuffled).map(|(played, shuffled)| played - shuffled).collect();
        let [played, shuffled] = [played, shuffled].map(|values| Estimate::of(&values, false));
        Self { played, shuffled, excess: Estimate::paired(&gaps, false) }
    }

    fn of_signals(takes: &[Take], read: impl Fn(&Signal) -> f64) -> Self {
        Self::of(takes.iter().filter_map(|take| Some(take.signals.as_ref()?.each_ref().map(&read))))
    }

    fn stands_above(&self) -> bool {
        self.excess.stands_out() && self.excess.mean > 0.0
    }
}

/// The series at one step, over the games that last that long.
struct Spread {
    mean: Estimate,
    /// The 10th, 50th and 90th percentiles.
    quantiles: [i64; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
enum Verdict {
    Periodic,
    /// A step is like the one before.
    Streaky,
    /// A step is unlike the one before.
    Alternating,
    None,
    /// In most games the series is constant, or a straight line.
    Steady,
    TooFewGames,
}

struct Rhythm {
    spec: Spec,
    series: usize,
    seeds: Seeds,
    steps: Vec<Spread>,
    dry: i64,
    dry_share: Estimate,
    streak: Contrast,
    /// From a lag of 1.
    autocorrelation: Vec<Contrast>,
    /// From one cycle in [`CYCLE`] steps to one in two.
    spectrum: Vec<Contrast>,
    /// The frequency of the period, if there is one.
    beat: Option<usize>,
    verdict: Verdict,
}

fn quantiles<const N: usize>(mut values: Vec<i64>, percents: [usize; N]) -> [i64; N] {
    values.sort();
    percents.map(|percent| values.get((values.len() * percent).div_ceil(100).max(1) - 1).copied().unwrap_or(0))
}

/// The frequency of the fundamental. A trend or a run of like steps also has power at low frequencies, so the
/// autocorrelation must confirm a peak: a step resembles the one a period before more than the one half-way between.
fn find_beat(takes: &[Take], spectrum: &[Contrast], length: usize) -> Option<usize> {
    // Copies of one game are no new evidence: its own highest peak would pass for a period.
    let distinct = takes.iter().map(|take| &take.steps[0]).collect::<BTreeSet<_>>().len();
    let by_chance = (libm::log(length as f64 / 2.0) + 2.0) / distinct as f64;
    let power = |frequency: usize| spectrum.get(frequency - 1).map_or(0.0, |own| own.played.mean);
    let is_beat = |frequency: &usize| {
        let (own, period) = (&spectrum[frequency - 1], CYCLE as f64 / *frequency as f64);
        let echo = |lag: f64| Contrast::of_signals(takes, |signal| signal.autocorrelation(lag.round() as usize));
        period * FEWEST_CYCLES <= length as f64
            && own.played.mean >= power(frequency - 1).max(power(frequency + 1))
            && own.stands_above()
            && own.excess.mean > 0.1 + by_chance
            && echo(period).stands_above()
            && echo(period).excess.mean > echo(period / 2.0).excess.mean
    };
    let beats: Vec<usize> = (2..=spectrum.len()).filter(is_beat).collect();
    let excess = |frequency: &usize| spectrum[frequency - 1].excess.mean;
    // A sharp beat has harmonics as strong as itself.
    let strongest = beats.iter().map(excess).fold(0.0, f64::max);
    beats.into_iter().find(|frequency| excess(frequency) >= strongest / 2.0)
}

impl Rhythm {
    fn of(
        spec: &Spec,
        series: usize,
        seeds: Seeds,
        takes: &[Take],
        dry: Option<i64>,
        bench: &Bench<'_>,
    ) -> Result<Self> {
        let played = || takes.iter().map(|take| &take.steps[0]);
        let [length, longest] =
            quantiles(played().map(|steps| steps.len() as i64).collect(), [50, 100]).map(|steps| steps as usize);
        if longest == 0 {
            return Err(error!(
                "策略一步都没有走，无从度量",
                "the policy plays no step, so there is nothing to measure"
            ));
        }
        let spread = |step: usize| {
            let values: Vec<i64> = played().filter_map(|steps| steps.get(step).copied()).collect();
            let is_share = spec.facts().series[series].kind == MetricKind::Rate;
            let mean = Estimate::of(&values.iter().map(|value| *value as f64).collect::<Vec<_>>(), is_share);
            Spread { mean, quantiles: quantiles(values, [10, 50, 90]) }
        };
        let dry = dry.unwrap_or_else(|| quantiles(played().flatten().copied().collect(), [25])[0]);
        let dry_share =
            |steps: &Vec<i64>| steps.iter().filter(|value| **value <= dry).count() as f64 / steps.len().max(1) as f64;
        let mut dry_share = Estimate::of(&played().map(dry_share).collect::<Vec<_>>(), false);
        dry_share.is_share = true;
        let streak =
            Contrast::of(takes.iter().map(|take| take.steps.each_ref().map(|steps| longest_streak(steps, dry) as f64)));

        let lags = 1..=(length / 2).clamp(1, MOST_LAGS);
        let autocorrelation: Vec<_> =
            lags.map(|lag| Contrast::of_signals(takes, |signal| signal.autocorrelation(lag))).collect();
        let spectrum = bench.each(CYCLE as u32 / 2, |index| {
            Ok(Contrast::of_signals(takes, |signal| signal.power(index as usize + 1)))
        })?;
        let (beat, next) = (find_beat(takes, &spectrum, length), autocorrelation[0].excess);
        let verdict = match beat {
            _ if u64::from(seeds.count) < FEWEST_GAMES => Verdict::TooFewGames,
            Some(_) => Verdict::Periodic,
            None if 2 * next.games < seeds.count.into() => Verdict::Steady,
            None if next.games < FEWEST_GAMES => Verdict::TooFewGames,
            None if next.stands_out() && next.mean > 0.0 => Verdict::Streaky,
            None if next.stands_out() => Verdict::Alternating,
            None => Verdict::None,
        };
        let (spec, steps) = (spec.clone(), (0..longest).map(spread).collect());
        Ok(Self { spec, series, seeds, steps, dry, dry_share, streak, autocorrelation, spectrum, beat, verdict })
    }
}
