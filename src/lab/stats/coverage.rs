//! How often the intervals cover the truth, by simulation. docs/lab.md has the long run's table.

use super::estimate::Estimate;
use super::summary::Summary;
use crate::MetricKind::{self, Count, Rate, Score};
use crate::Rng;

struct Population {
    name: &'static str,
    kind: MetricKind,
    is_difference: bool,
    mean: f64,
    draw: fn(&mut Rng) -> i64,
}

fn chance(rng: &mut Rng, per_mille: u32) -> i64 {
    (rng.below(1000) < per_mille).into()
}

/// 1 to 23, as the moves lost to a deadlock are.
fn burst(rng: &mut Rng) -> i64 {
    rng.roll(23).into()
}

/// The throws up to the first six.
fn wait(rng: &mut Rng) -> i64 {
    (1..).find(|_| rng.roll(6) == 6).unwrap()
}

const fn own(name: &'static str, kind: MetricKind, mean: f64, draw: fn(&mut Rng) -> i64) -> Population {
    Population { name, kind, is_difference: false, mean, draw }
}

const fn paired(name: &'static str, kind: MetricKind, mean: f64, draw: fn(&mut Rng) -> i64) -> Population {
    Population { name, kind, is_difference: true, mean, draw }
}

const POPULATIONS: [Population; 12] = [
    own("Score: two dice", Score, 7.0, |rng| (rng.roll(6) + rng.roll(6)).into()),
    own("Score: throws until a six", Score, 6.0, wait),
    own("Score: a die times that wait", Score, 21.0, |rng| i64::from(rng.roll(6)) * wait(rng)),
    own("Rate: 50%", Rate, 0.5, |rng| chance(rng, 500)),
    own("Rate: 5%", Rate, 0.05, |rng| chance(rng, 50)),
    own("Rate: 0.1%", Rate, 0.001, |rng| chance(rng, 1)),
    own("Count: 1 to 23 in 10% of games", Count, 1.2, |rng| chance(rng, 100) * burst(rng)),
    own("Count: 1 to 23 in 0.7% of games", Count, 0.084, |rng| chance(rng, 7) * burst(rng)),
    paired("Difference of scores", Score, 2.5, |rng| wait(rng) - i64::from(rng.roll(6))),
    paired("Difference in 5% of games", Count, 0.24, |rng| chance(rng, 50) * burst(rng) * (2 * chance(rng, 700) - 1)),
    paired("Difference of rates: 60% and 50%", Rate, 0.1, |rng| chance(rng, 600) - chance(rng, 500)),
    paired("Difference of rates: 1% gained", Rate, 0.01, |rng| chance(rng, 10)),
];

impl Population {
    fn estimate(&self, games: u32, rng: &mut Rng) -> Estimate {
        let (seeds, values): (Vec<u32>, Vec<i64>) = (1..=games).map(|seed| (seed, (self.draw)(rng))).unzip();
        let mut summary = Summary::default();
        summary.add(&seeds, &values);
        if self.is_difference { summary.difference(self.kind) } else { summary.estimate(self.kind) }
    }

    /// The share of the intervals given that covered the mean; `None` if under a tenth of the samples got one.
    fn coverage(&self, games: u32, samples: usize) -> Option<f64> {
        let mut rng = Rng::new(games, self.name);
        let given: Vec<_> = (0..samples).filter_map(|_| self.estimate(games, &mut rng).interval.ok()).collect();
        let covered = given.iter().filter(|[low, high]| (*low..=*high).contains(&self.mean)).count();
        assert!(given.len() - covered <= samples * 7 / 100, "{} in {games} games is often wrong", self.name);
        (10 * given.len() >= samples).then(|| covered as f64 / given.len() as f64)
    }
}

fn check(sizes: &[u32], samples: usize) {
    for population in &POPULATIONS {
        let row: Vec<_> = sizes.iter().map(|games| population.coverage(*games, samples)).collect();
        let cell = |share: &Option<f64>| share.map_or("none".to_owned(), |share| format!("{:.1}%", 100.0 * share));
        println!("| {} | {} |", population.name, row.iter().map(cell).collect::<Vec<_>>().join(" | "));
        assert!(row.last().unwrap().is_some() && row.iter().flatten().all(|share| *share >= 0.93), "{row:?}");
    }
}

#[test]
fn intervals_cover_at_least_93_times_in_100() {
    check(&[10, 30, 100, 1000], 600);
}

#[test]
#[ignore = "slow; prints the manual's table"]
fn coverage_table() {
    check(&[10, 30, 100, 1000, 5000], 10_000);
}

/// Covering is easy for an interval that is too wide to use.
#[test]
fn a_large_samples_interval_is_about_as_narrow_as_students() {
    let [low, high] = POPULATIONS[0].estimate(2000, &mut Rng::new(1, "width")).interval.unwrap();
    let students = 2.0 * 1.96 * (35.0_f64 / 6.0 / 2000.0).sqrt();
    assert!((0.95..1.1).contains(&((high - low) / students)));
}
