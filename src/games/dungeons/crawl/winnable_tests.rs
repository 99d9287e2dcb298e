//! Which basic games can be won at all, by a search of every way through each floor.

use super::about::FAIR;
use super::careful::way_down;
use super::{Crawl, Op, Run};
use crate::kernel::rules::play_policy;
use crate::testing::rules;
use crate::{Game, Log, Rng};

/// The run as it stands when it is over or `advice` has none to give.
fn follow(game: &Crawl, seed: u32, advice: impl Fn(&Run) -> Option<Vec<Op>>) -> Run {
    let mut run = game.start(seed, &mut Log::silent());
    while let Some(ops) = Some(&run).filter(|run| !run.is_over()).and_then(&advice) {
        ops.iter().for_each(|op| game.apply(&mut run, op, &mut Log::silent()).unwrap());
        assert!(run.turns < 1000, "the advice goes round in circles on seed {seed}");
    }
    run
}

/// How many of the first seeds a player wins by doing what each hint says.
fn wins_by_hints(spec: &str, seeds: u32) -> usize {
    let game: Crawl = rules(spec);
    let hint = |run: &Run| game.hint(run, &mut Rng::new(1, "hint")).map(|op| vec![op]);
    (1..=seeds).filter(|seed| follow(&game, *seed, hint).won).count()
}

/// The most floors that any play gets through. Only hit points carry over in the basic game, so the
/// best way down each floor makes the best run.
fn floors_cleared(game: &Crawl, seed: u32) -> usize {
    let run = follow(game, seed, |run| way_down(&game.settings, run, usize::MAX));
    run.floor.depth as usize - usize::from(!run.won)
}

#[test]
fn perfect_play_wins_two_basic_games_in_five_and_not_the_default_one() {
    let game: Crawl = rules("{}");
    let mut seeds_by_floors = [0; 6];
    (1..=200).for_each(|seed| seeds_by_floors[floors_cleared(&game, seed)] += 1);
    assert_eq!((seeds_by_floors, floors_cleared(&game, Crawl::INFO.seed)), ([0, 0, 0, 46, 77, 77], 4));
}

#[test]
fn the_search_gets_at_least_as_far_as_running_for_the_stairs() {
    let game: Crawl = rules(r#"{"rules":{"policy":"stairs"}}"#);
    for seed in 1..=50 {
        let run = play_policy(&game, seed, &mut Log::silent());
        assert!(floors_cleared(&game, seed) >= run.floor.depth as usize - usize::from(!run.won), "seed {seed}");
    }
}

#[test]
fn the_fair_preset_can_be_won_on_every_seed_tried_and_its_own_even_by_greed() {
    let game: Crawl = rules(FAIR);
    assert!((1..=200).all(|seed| floors_cleared(&game, seed) == 5));
    assert!(play_policy(&game, Crawl::INFO.seed, &mut Log::silent()).won);
}

#[test]
fn following_the_hints_wins_the_fair_preset_and_most_advanced_games() {
    assert_eq!(wins_by_hints(FAIR, 40), 40);
    assert_eq!(wins_by_hints(r#"{"rules":{"advanced":{"enabled":true}}}"#, 40), 31);
}
