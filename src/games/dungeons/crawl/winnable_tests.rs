//! Which basic games can be won at all, by a search of every way through each floor.

use super::floor::Monster;
use super::{Crawl, OPS, Run};
use crate::kernel::rules::play_policy;
use crate::testing::rules;
use crate::{Game, Log};
use std::collections::{BTreeMap, BTreeSet};

/// The run after the way down that costs the fewest hit points, or `None` if every way is fatal.
/// It plans on this floor only, where nothing is hidden and nothing is left to chance.
fn descend_carefully(game: &Crawl, run: Run) -> Option<Run> {
    let (depth, mut settled, mut found) = (run.floor.depth, BTreeSet::new(), 0);
    // By damage taken, then in the order found.
    let mut pending = BTreeMap::from([((0, found), run)]);
    while let Some((_, run)) = pending.pop_first() {
        let monsters: Vec<_> = run.floor.monsters.iter().map(|&Monster { cell, hp, .. }| (cell, hp)).collect();
        if !settled.insert((run.floor.player, monsters)) {
            continue;
        }
        for op in OPS {
            let mut next = run.clone();
            if game.apply(&mut next, &op, &mut Log::silent()).is_err() || next.hp == 0 {
                continue;
            }
            // Monsters get no turn after the step onto the stairs, so nothing cheaper is still to come.
            if next.won || next.floor.depth > depth {
                return Some(next);
            }
            found += 1;
            pending.insert((next.ledger.taken, found), next);
        }
    }
    None
}

/// The most floors that any play gets through. Only hit points carry over in the basic game, so the
/// best way down each floor makes the best run.
fn floors_cleared(game: &Crawl, seed: u32) -> usize {
    let start = game.start(seed, &mut Log::silent());
    let descend = |run: &Run| if run.won { None } else { descend_carefully(game, run.clone()) };
    std::iter::successors(Some(start), descend).count() - 1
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
