//! The bit planes against the plain rules, against the book's boards, and against the route that sweeps take.

use super::plain::Plain;
use crate::games::match3::level::Opening;
use crate::games::match3::{Match3, Path};
use crate::kernel::rules::{measure, play_policy};
use crate::{Game, Log, Playthrough, Rng, Spec, testing};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Not every one is valid.
fn random_level(rng: &mut Rng) -> Value {
    let mut pick = |choices: &[u32]| *rng.pick(choices).unwrap();
    let (rows, cols) =
        [(pick(&[3, 4, 5, 6, 7]), pick(&[4, 5, 6, 7])), (16, 4), (3, 16)][pick(&[0, 0, 0, 0, 1, 2]) as usize];
    let mut spec = json!({
        "rules": {
            "types": pick(&[3, 4, 4, 5, 6, 9]),
            "minRun": pick(&[3, 3, 3, 3, 4]),
            "cascadeCap": pick(&[1, 2, 8, 8, 8]),
            "policy": "goals",
            "pity": {
                "enabled": pick(&[0, 1, 1, 1]) == 1,
                "mode": (["deal", "shuffle", "bias"][pick(&[0, 1, 2]) as usize]),
                "threshold": pick(&[1, 1, 2, 4]),
            },
            "specials": {"line": pick(&[0, 1, 1]) == 1, "bomb": pick(&[0, 1, 1]) == 1, "colour": pick(&[0, 1, 1]) == 1},
        },
        "params": {"moveCount": 6},
        "level": {"goals": {
            "score": pick(&[0, 0, 900]),
            "blue": pick(&[0, 0, 12]),
            "crates": pick(&[0, 0, 1]) == 1,
            "jelly": pick(&[0, 0, 1]) == 1,
        }},
    });
    let symbols = [".", "......~~#123456rbyR", "......~14-|*@", "..........~#25gB-|*@"][pick(&[0, 1, 2, 3]) as usize];
    let mut row = |_| (0..cols).map(|_| char::from(*rng.pick(symbols.as_bytes()).unwrap())).collect::<String>();
    spec["level"]["layout"] = (0..rows).map(&mut row).collect();
    spec["seed"] = crate::seed_after(1, rng.bits()).into();
    spec
}

/// Plays random swaps, a few of them illegal, in both. Returns the pairs of kinds that were swapped.
fn play_both(spec: &Spec, rng: &mut Rng) -> Vec<[String; 2]> {
    let (mut game, mut plain, mut swapped) = (Playthrough::new(spec), Plain::new(spec.json()), Vec::new());
    loop {
        let (snapshot, context) = (game.snapshot(), format!("{} after {:?}", spec.json(), game.ops()));
        for (key, expected) in plain.snapshot().as_object().unwrap() {
            assert_eq!(&snapshot[key], expected, "{key} of {context}");
        }
        assert_eq!((game.broken_invariants(), game.digest().over), (vec![], plain.is_over()), "{context}");
        if plain.is_over() {
            return swapped;
        }
        let legal = plain.legal();
        assert_eq!(game.legal(), Vec::from_iter(legal.iter().map(|(a, b)| format!("swap {a} {b}"))), "{context}");
        let any = rng.below(game.digest().card_count as u32 - 1) as usize;
        let (a, b) = if rng.below(6) == 0 { (any, any + 1) } else { *rng.pick(&legal).unwrap() };
        swapped.push([a, b].map(|cell| snapshot["kinds"][cell].to_string()));
        game.step(&format!("swap {b} {a}")).unwrap();
        plain.swap(a, b);
    }
}

#[test]
fn the_plain_rules_agree_on_random_levels_and_ops() {
    let (mut rng, mut pairs, mut levels) = (Rng::new(1, "levels"), BTreeSet::new(), 0);
    while levels < 400 {
        if let Ok(spec) = Spec::of::<Match3>(&random_level(&mut rng).to_string()) {
            pairs.extend(play_both(&spec, &mut rng));
            levels += 1;
        }
    }
    let kinds = ["tile", "row", "column", "bomb", "colour"].map(|kind| json!(kind).to_string());
    for pair in kinds.iter().flat_map(|a| kinds.iter().map(|b| [a.clone(), b.clone()])) {
        assert!(pairs.contains(&pair), "{pair:?} was never swapped");
    }
}

#[test]
fn the_plain_rules_agree_on_the_campaign() {
    for preset in Match3::presets().iter().filter(|preset| !preset.is_first_game) {
        play_both(&Spec::of::<Match3>(&preset.json).unwrap(), &mut Rng::new(1, preset.name()));
    }
}

#[test]
fn a_level_with_nothing_in_it_is_the_books_game() {
    let mut rng = Rng::new(1, "book");
    for seed in 1..=150 {
        let rules = json!({
            "rows": 2 + rng.roll(14), "cols": 2 + rng.roll(14), "types": 3 + rng.roll(6), "minRun": 3 + rng.below(4) / 3,
            "cascadeCap": rng.roll(6), "policy": rng.pick(&["max", "first", "random"]), "pity": {"enabled": seed % 2 == 0},
        });
        let book = testing::rules::<Match3>(&json!({"rules": rules, "params": {"moveCount": 8}}).to_string());
        let level =
            Match3 { settings: book.settings.clone(), path: Path::Level(Box::new(Opening::new(&book.settings))) };
        let [a, b] = [&book, &level].map(|game| play_policy(game, seed * 7919, &mut Log::silent()));
        assert_eq!((a.cells, a.tally), (b.cells, b.tally), "{rules}");
    }
}

#[test]
fn sweeps_measure_the_game_that_is_played() {
    let mut rng = Rng::new(1, "sweeps");
    for policy in ["max", "first", "random", "lookahead", "goals", "casual", "search"].repeat(12) {
        let mut level = random_level(&mut rng);
        level["rules"]["policy"] = policy.into();
        if Spec::of::<Match3>(&level.to_string()).is_ok() {
            let game = testing::rules::<Match3>(&level.to_string());
            let [mut swept, mut played] = [[0; Match3::METRICS.len()]; 2];
            game.simulate(7, &mut swept);
            measure(&game, &play_policy(&game, 7, &mut Log::silent()), &mut played);
            assert_eq!(swept, played, "{level}");
        }
    }
}
