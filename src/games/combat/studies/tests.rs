//! Each study on decks that are built to have a known answer.

use super::{foresight, lines, margin, settings};
use crate::games::combat::spec::Settings;
use crate::games::combat::{Combat, Op, State};
use crate::lab::studies::Request;
use crate::lab::sweep::tally::Serial;
use crate::{Bench, Log, Rng, Spec};
use serde_json::{Value, json};

fn spec(source: &Value) -> Spec {
    Spec::of::<Combat>(&source.to_string()).unwrap()
}

fn study(name: &str, source: &Value, options: &Value) -> Value {
    let studies = [super::strategies::STUDY, super::cards::STUDY];
    let (spec, request) = (spec(source), Request { name, options, games: None });
    request.prepare(&studies, &spec).unwrap().run(&spec, &Bench::new(&Serial)).unwrap().json
}

fn dealt(settings: &Settings, seed: u32) -> State {
    let mut state = State::empty(settings.opening(seed));
    settings.deal(&mut state, seed, &mut Log::silent());
    state
}

#[test]
fn cards_finds_a_planted_dominant_card_and_a_planted_useless_one() {
    let source = json!({
        "cards": [
            {"id": "strike", "damage": 6, "count": 4},
            {"id": "stab", "damage": 7, "count": 3},
            {"id": "bomb", "damage": 30},
            {"id": "brick", "cost": 9, "damage": 99, "count": 2},
        ],
        "params": {"enemyHp": 150, "handSize": 3},
    });
    for options in [json!({"games": 40}), json!({"games": 100, "policy": "greedy"})] {
        let found = study("cards", &source, &options);
        assert_eq!(found["dominant"], json!(["bomb"]));
        assert_eq!(found["useless"], json!(["brick"]));
        let [bomb, brick] = [2, 3].map(|place| &found["cards"][place]);
        assert_eq!(
            (&brick["deadShare"], &brick["played"]["mean"], &bomb["useless"]),
            (&json!(1), &json!(0), &json!(false))
        );
        assert!(bomb["fewer"]["margin"]["high"].as_f64().unwrap() < 0.0 && bomb["deadShare"].as_f64().unwrap() < 0.1);
    }
}

#[test]
fn cards_finds_nothing_among_equals_and_skips_decks_that_the_spec_refuses() {
    let cards = ["a", "b", "c"].map(|id| json!({"id": id, "damage": 6, "count": 3}));
    let found = study("cards", &json!({"cards": cards, "params": {"openingHand": ["c"]}}), &json!({"games": 40}));
    assert_eq!((&found["dominant"], &found["useless"]), (&json!([]), &json!([])));
    assert_eq!((&found["cards"][1]["none"]["margin"]["mean"], &found["cards"][2]["none"]), (&json!(0), &Value::Null));
}

#[test]
fn strategies_finds_no_choice_in_a_deck_of_one_card() {
    let found = study("strategies", &json!({"cards": [{"damage": 5, "count": 9}]}), &json!({"games": 30}));
    assert_eq!(found["leader"], Value::Null);
    assert_eq!(found["policies"]["search"]["against"]["slot0"]["same"], 30);
    let means = |part: &str, keys: [&str; 3]| keys.map(|key| found[part][key]["mean"].as_i64().unwrap());
    assert_eq!(means("turns", ["lines", "forced", "stake"]), [1, 1, 0]);
    // 45 hit points at 15 a turn: two attacks of 6 land.
    assert_eq!(means("best", ["margin", "proven", "overSearch"]), [48, 1, 0]);
}

/// The rules of thumb take the hardest hit, though three jabs do far more for its cost.
#[test]
fn strategies_finds_the_policy_that_avoids_a_planted_trap() {
    let source = json!({
        "cards": [{"id": "trap", "cost": 3, "damage": 10}, {"id": "jab", "damage": 9, "count": 4}],
        "params": {"enemyHp": 54, "openingHand": ["trap"]},
    });
    let found = study("strategies", &source, &json!({"games": 30, "width": 20}));
    assert!(found["seeds"].as_array().unwrap().iter().all(|seed| seed["best"] == 54), "{}", found["seeds"]);
    let against = &found["policies"]["search"]["against"]["greedy"];
    assert_eq!((&found["leader"], &against["better"]), (&json!("search"), &json!(30)));
}

#[test]
fn the_books_hand_offers_its_three_lines() {
    let source = json!({"params": {"handSize": 3, "openingHand": ["heavy", "strike", "guard"]}});
    let settings = settings(&spec(&source)).unwrap();
    let choice = lines::choice(&settings, &dealt(&settings, 1), &Rng::new(1, "test"));
    assert!(choice.lines == 3 && choice.stake > 0.0 && !choice.is_cut);
}

fn best_of_every_line(settings: &Settings, state: &State) -> i64 {
    let after = |op| {
        let mut next = state.clone();
        settings.step(&mut next, op, &mut Log::silent()).then(|| best_of_every_line(settings, &next))
    };
    let ops = (0..state.hand.len() as u32).map(Op::Play).chain([Op::End]);
    if state.tally.over { margin(&state.tally) } else { ops.filter_map(after).max().unwrap() }
}

#[test]
fn foresight_equals_trying_every_line_and_a_narrow_beam_owns_up() {
    let cards = json!([
        {"damage": 6, "count": 2}, {"block": 5}, {"cost": 2, "poison": 5}, {"heal": 4, "exhaust": true}, {"damage": 2, "draw": 1},
    ]);
    let mut unproven = 0;
    for seed in 1..=16 {
        let params = json!({"enemyHp": 22, "playerHp": 20, "handSize": 2, "energyMax": 2, "maxTurns": 4});
        let settings =
            settings(&spec(&json!({"cards": cards, "params": params, "rules": {"discardHand": seed % 2 == 0}})))
                .unwrap();
        let truth = best_of_every_line(&settings, &dealt(&settings, seed));
        let [wide, narrow] = [20_000, 1].map(|width| foresight::best(&settings, seed, width, i64::MIN));
        assert_eq!((wide.margin, wide.is_proven), (truth, true), "seed {seed}");
        assert!(narrow.margin == truth || narrow.margin < truth && !narrow.is_proven, "seed {seed}");
        unproven += u32::from(!narrow.is_proven);
    }
    assert!(unproven > 0);
}
