use super::super::lane::Lane;
use super::super::tests::Bench;
use super::super::unit::Kind;
use super::super::{Paper, duel::Duel};
use super::counts::{Counts, jackknife};
use super::habits::count_game;
use super::spar::spar;
use crate::lab::stats::estimate::Estimate;
use crate::lab::studies;
use crate::lab::sweep::tally::Serial;
use crate::{Game, Spec};
use serde_json::json;

fn counts(name: &'static str, by_kind: &[i64]) -> Counts {
    let mut counts = Counts::default();
    (0..).zip(by_kind).for_each(|(kind, count)| counts.add(name, kind, *count));
    counts
}

#[test]
fn entropy_is_in_bits() {
    assert_eq!([&[7][..], &[3, 0, 3], &[2, 1, 1]].map(|kinds| counts("x", kinds).entropy("x")), [0.0, 1.0, 1.5]);
}

#[test]
fn the_jackknife_of_a_mean_is_students_interval() {
    let values = [3, 9, 4, 4, 10];
    let batches = values.map(|value| Counts::sum(&[counts("x", &[value]), counts("games", &[1])]));
    let estimate = jackknife(&batches, false, &|counts| counts.ratio("x", "games"));
    assert_eq!(estimate.released_json(), Estimate::of(&values.map(|value| value as f64), false).released_json());
}

#[test]
fn habits_watch_the_games_that_a_sweep_plays() {
    let (game, metrics) = (Bench::<Lane>::new("{}").game, Paper::<Lane>::METRICS);
    let (mut counts, mut swept) = (Counts::default(), vec![0; metrics.len()]);
    count_game(&game, 7, &mut counts);
    game.simulate(7, &mut swept);
    assert_eq!(metrics.iter().map(|metric| counts.total(metric.name) as i64).collect::<Vec<_>>(), swept);
    assert_eq!(counts.total("orders"), 2.0 * counts.total("rounds"));
}

#[test]
fn a_spar_is_the_duel_of_the_rules() {
    let fighters = [(0, Kind::Fighter, [5, 5, 5]), (1, Kind::Fighter, [7, 5, 3])];
    assert_eq!(spar(&Bench::<Duel>::new("{}").game.settings, &fighters, [2, 1]), [28, 50]);
}

#[test]
fn exact_figures_follow_the_spec() {
    let untouchable = |spec| {
        let spec = Spec::of::<Paper<Duel>>(spec).unwrap();
        studies::run(&[super::exact::STUDY], "exact", &spec, &json!({}), &Serial).unwrap().json["untouchable"].take()
    };
    assert_eq!([untouchable(r#"{"rules":{"points":5}}"#), untouchable(r#"{"rules":{"dodgeCap":4}}"#)], [10, 0]);
}
