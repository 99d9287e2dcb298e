//! Card effects, intents, timing and the presets.

use super::plain::Fight;
use super::*;
use proptest::prop_assert;

/// The snapshot after `ops`, with these cards in the hand in this order.
fn after(cards: &Value, rest: &Value, ops: &str) -> Value {
    let mut source = rest.clone();
    source["cards"] = cards.clone();
    source["params"]["openingHand"] =
        (0..cards.as_array().unwrap().len()).map(|place| format!("card{place}")).collect();
    let mut game = Playthrough::new(&spec(&source));
    ops.split_whitespace().for_each(|op| _ = game.step(op).unwrap());
    game.snapshot()
}

fn pick<const N: usize>(snapshot: &Value, paths: [&str; N]) -> [i64; N] {
    paths.map(|path| crate::kernel::path::get(snapshot, path).unwrap().as_i64().unwrap())
}

#[test]
fn a_hit_adds_strength_then_scales_and_rounds_down_once() {
    let cards = json!([{"cost": 0, "strength": 2, "vulnerable": 1}, {"damage": 5, "hits": 2}]);
    let rest = json!({"enemy": {"pattern": [{"weak": 1, "block": 4}]}});
    // (5 + 2) × 1.5 × 0.75 is 7.875.
    assert_eq!(pick(&after(&cards, &rest, "e p0 p0"), ["dealt", "enemy.block"]), [2 * 7 - 4, 0]);
    // 1 × 1.5 × 0.75 is 1.125, but 0 if it is rounded after each factor.
    let feeble = json!([{"cost": 0, "vulnerable": 1}, {"damage": 1}]);
    assert_eq!(pick(&after(&feeble, &json!({"enemy": {"pattern": [{"weak": 1}]}}), "e p0 p0"), ["dealt"]), [1]);
    let no_hit = json!([{"cost": 0, "strength": 9}, {"block": 1, "hits": 3}]);
    assert_eq!(pick(&after(&no_hit, &json!({}), "p0 p0"), ["dealt"]), [0]);
}

#[test]
fn poison_ignores_block_and_a_kill_by_it_ends_the_turn_there() {
    let rest = json!({"enemy": {"pattern": [{"attack": 5, "block": 50}]}, "params": {"enemyHp": 7}});
    let end = after(&json!([{"poison": 4}]), &rest, "p0 e e");
    assert_eq!(pick(&end, ["dealt", "playerHp", "turn", "enemy.poison", "enemy.block"]), [7, 55, 2, 2, 50]);
    assert_eq!(end["won"], true);
}

#[test]
fn a_card_finishes_after_the_kill_and_never_draws_itself() {
    let end = after(&json!([{"damage": 99, "draw": 3, "energy": 9, "heal": 9, "poison": 1}]), &json!({}), "p0");
    assert_eq!(pick(&end, ["energy", "playerHp", "enemy.poison", "cardCount"]), [3, 60, 1, 1]);
    assert_eq!((&end["hand"], &end["discardPile"]), (&json!([]), &json!(["card0"])));
}

#[test]
fn a_deck_that_loops_stops_at_the_limit_on_plays() {
    let cards = json!([{"cost": 0, "draw": 1, "count": 2}]);
    let mut game = Playthrough::new(&spec(&json!({"cards": cards})));
    (0..100).for_each(|_| assert_eq!(game.step("p0"), Ok(Outcome::Played)));
    let Ok(Outcome::Refused(reason)) = game.step("p0") else { panic!("the loop goes on") };
    assert_eq!((reason.get(crate::Lang::En), game.legal()), ("The limit on plays is 100 a turn.", vec!["e".into()]));
    for policy in [Policy::Greedy, Policy::Search] {
        let game: Combat = rules(&json!({"cards": cards, "params": {"maxTurns": 2}}).to_string());
        assert_eq!(game.settings.fight(policy, 1).played, 200);
    }
    let endless = json!({"cards": cards, "rules": {"playsPerTurn": 1000}, "params": {"maxTurns": 5000}});
    assert!(error_of(&endless).starts_with("params.maxTurns: a deck that draws"));
}

#[test]
fn a_rule_of_thumb_leaves_a_loop_in_time_to_attack() {
    let cards = json!([{"cost": 0, "draw": 1, "count": 2}, {"damage": 45}]);
    let game: Combat = rules(&json!({"cards": cards, "params": {"enemyHp": 90, "playerHp": 7}}).to_string());
    assert!(game.settings.fight(Policy::Greedy, 1).won());
}

#[test]
fn the_policies_save_energy_up_for_a_card_that_is_worth_it() {
    let cards = json!([{"damage": 1, "count": 4}, {"cost": 3, "damage": 45}]);
    let game: Combat =
        rules(&json!({"cards": cards, "rules": {"energyPerTurn": 1}, "params": {"enemyHp": 90}}).to_string());
    for policy in [Policy::Greedy, Policy::Defensive, Policy::Search] {
        assert_eq!(metrics::read(&game.settings.fight(policy, 1)), [1, 42, 4, 90, 2], "{policy:?}");
    }
}

#[test]
fn counters_stop_at_their_ceiling() {
    let card = json!({"cost": 0, "draw": 1, "count": 2, "block": 1_000_000, "strength": 1_000_000, "vulnerable": 1_000_000, "damage": 1_000_000, "hits": 100});
    let rules_part = json!({"playsPerTurn": 1000, "blockKeptPermille": 1000, "vulnerablePermille": 0});
    let source = json!({"cards": [card], "rules": rules_part, "params": {"enemyHp": 1_000_000_000, "maxTurns": 6}});
    let end = rules::<Combat>(&source.to_string()).settings.fight(Policy::Greedy, 1);
    assert_eq!((end.played, end.player.strength, end.player.block), (6000, 1_000_000_000, 999_999_994));
}

#[test]
fn the_enemy_going_first_is_one_end_of_turn_in_front() {
    for preset in ["first", "venom-hound"] {
        let own = spec(&json!({})).preset(preset).unwrap();
        let mut waited = Playthrough::new(&own);
        waited.step("e").unwrap();
        let second = own.with(&[("rules.first".into(), "enemy".into())]).unwrap();
        assert_eq!(Playthrough::new(&second).snapshot(), waited.snapshot());
        assert_eq!(second.proxy(), own.proxy());
    }
}

#[test]
fn an_opening_hand_must_come_from_the_deck() {
    let fault = |hand: Value| error_of(&json!({"params": {"openingHand": hand}}));
    let misspelt = fault(json!(["guard", "haevy"]));
    assert!(misspelt.starts_with("params.openingHand.1") && misspelt.contains("\"heavy\"?"), "{misspelt}");
    assert_eq!(fault(json!(["guard", "guard", "guard"])), "params.openingHand.2: the deck holds only 2 of \"guard\"");
    assert!(fault(json!(vec!["strike"; 11])).contains("at most 10 cards"));
    assert!(error_of(&json!({"enemy": {"pattern": [{}, {"hits": 0}]}})).starts_with("enemy.pattern.1.hits"));
    assert!(error_of(&json!({"cards": [{"posion": 1}]})).contains("\"poison\"?"));
}

#[test]
fn an_unknown_invariant_is_a_warning_only_in_the_books_own_files() {
    let mut source = json!({"cards": [{"damage": 6}], "invariant": ["damageConserved", "deckIsFair"]});
    let read = |source: &Value| crate::Catalog::builtin().parse_spec(&source.to_string());
    let warnings = read(&source).unwrap().warnings;
    assert!(warnings.len() == 1 && warnings[0].get(crate::Lang::En).contains("deckIsFair"));
    source["game"] = "combat".into();
    assert!(read(&source).is_err());
}

#[test]
fn the_library_has_its_own_name_and_picture_for_each_of_over_twenty_cards() {
    let cards = spec(&json!({})).preset("everything").unwrap().json()["cards"].clone();
    for key in ["id", "name", "picture"] {
        let distinct: std::collections::BTreeSet<_> =
            cards.as_array().unwrap().iter().map(|card| card[key].to_string()).collect();
        assert_eq!(distinct.len(), 27, "{key}");
    }
    for deck in presets::library("decks").iter().chain(presets::library("others")) {
        let mut listed = deck["counts"].as_object().into_iter().flatten().map(|(id, _)| id);
        assert!(listed.all(|id| crate::kernel::path::get(&cards, id).is_some()), "{deck}");
    }
}

#[test]
fn every_preset_plays_as_the_plain_rules_do_and_takes_the_fast_route() {
    for preset in Combat::presets() {
        let spec = spec(&json!({})).preset(preset.name()).unwrap();
        assert!(rules::<Combat>(spec.text()).settings.ranked.is_some(), "{}", preset.name());
        let (mut game, mut plain) = (Playthrough::new(&spec), Fight::new(spec.json()));
        while let Some(op) = game.suggestion() {
            game.step(&op).unwrap();
            plain.step(&op);
            assert_eq!(differing_key(&game, &plain), None, "{}", preset.name());
        }
    }
}

#[test]
fn no_policy_sees_the_pile_or_a_random_enemys_next_intents() {
    let game: Combat = rules(spec(&json!({})).preset("blitz-hound").unwrap().text());
    let (mut mattered, settings) = (0, &game.settings);
    for seed in 1..=12 {
        let (mut state, mut rng) = (game.start(seed, &mut Log::silent()), Rng::new(seed, "test"));
        while !state.tally.over {
            let mut twin = state.clone();
            rng.shuffle(&mut twin.pile);
            (twin.generator, twin.tally.enemy_seed) =
                (crate::kernel::rng::Minstd::new(rng.roll(1 << 30)), rng.roll(1 << 30));
            let ops = |state| {
                [Policy::Greedy, Policy::Defensive, Policy::Search]
                    .map(|own| policy::choose(settings, own, state, 0, &rng))
            };
            let own = ops(&state);
            assert_eq!(own, ops(&twin), "seed {seed}");
            mattered += u32::from(clairvoyant(&game, &state) != clairvoyant(&game, &twin));
            settings.step(&mut state, own[2], &mut Log::silent());
        }
    }
    assert!(mattered > 10, "a cheat would have been caught only {mattered} times");
}

#[test]
fn the_series_follow_each_step() {
    let game: Combat = rules(r#"{"params": {"handSize": 3, "openingHand": ["heavy", "strike", "strike"]}}"#);
    let mut state = game.start(1, &mut Log::silent());
    let rows = [Op::Play(0), Op::End].map(|op| {
        let before = state.clone();
        game.apply(&mut state, &op, &mut Log::silent()).unwrap();
        Combat::SERIES.iter().map(|series| (series.read)(&game, &before, &state)).collect::<Vec<_>>()
    });
    assert_eq!(rows, [[14, 0, 2, 60, 31, 1], [0, 6, 1, 54, 31, 3]]);
}

fn differing_key(game: &Playthrough, plain: &Fight) -> Option<String> {
    let (real, plain) = (game.snapshot(), plain.snapshot());
    let differs = |(key, value): (&String, &Value)| {
        (real[key] != *value).then(|| format!("{key}: {} against {value}", real[key]))
    };
    plain.as_object().unwrap().iter().find_map(differs)
}

/// A spec in which every field is at its default about half of the time.
fn rich_spec(seed: u32) -> Value {
    let mut rng = Rng::new(seed, "spec");
    let mut fill = |fields: &[(&str, u32, u32)], chance: u32| -> Value {
        let mut given = |&(key, least, most): &(&str, u32, u32)| {
            (rng.below(100) < chance).then(|| (key.to_owned(), json!(least + rng.below(most - least + 1))))
        };
        Value::Object(fields.iter().filter_map(&mut given).collect())
    };
    let shape = fill(&[("kinds", 1, 8), ("intents", 0, 4), ("opening", 0, 3), ("flags", 0, 4095)], 100);
    let [kinds, intents, opening, flags] =
        ["kinds", "intents", "opening", "flags"].map(|key| shape[key].as_u64().unwrap());
    let statuses = [("block", 0, 9), ("hits", 1, 4), ("strength", 0, 3), ("vulnerable", 0, 3), ("weak", 0, 3)];
    let own = [("cost", 0, 3), ("draw", 0, 7), ("energy", 0, 3), ("heal", 0, 6), ("poison", 0, 5)];
    let mut cards = Vec::new();
    for kind in 0..kinds {
        let mut card = fill(&[&statuses[..], &own[..]].concat(), 30);
        crate::kernel::path::overlay(&mut card, &fill(&[("damage", 0, 9), ("count", 1, 5)], 75));
        (card["id"], card["exhaust"]) = (format!("c{kind}").into(), (flags >> kind & 7 == 0).into());
        cards.push(card);
    }
    let pattern: Value = (0..intents).map(|_| fill(&[&statuses[..], &[("attack", 0, 9)]].concat(), 55)).collect();
    let shares = [("blockKeptPermille", 0, 1000), ("vulnerablePermille", 0, 3000), ("weakPermille", 0, 1500)];
    let mut rules =
        fill(&[&shares[..], &[("playsPerTurn", 1, 6), ("enemyRest", 0, 2), ("energyPerTurn", 0, 3)]].concat(), 30);
    rules["first"] = if flags >> 8 & 1 == 0 { "player" } else { "enemy" }.into();
    rules["discardHand"] = (flags >> 9 & 3 == 0).into();
    let mut params = fill(
        &[("energyMax", 0, 6), ("enemyHp", 1, 300), ("playerHp", 1, 99), ("handSize", 1, 12), ("maxTurns", 1, 12)],
        60,
    );
    params["openingHand"] = (0..opening.min(kinds)).rev().map(|kind| format!("c{kind}")).collect();
    let order = if flags >> 11 == 0 { "cycle" } else { "random" };
    json!({"seed": seed, "cards": cards, "enemy": {"order": order, "pattern": pattern}, "rules": rules, "params": params})
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_plain_second_implementation_agrees_at_every_step(seed in 1..2_000_000_000_u32, slots in prop::collection::vec(0..6_u32, 0..70)) {
        let spec = spec(&rich_spec(seed));
        let (mut game, mut plain) = (Playthrough::new(&spec), Fight::new(spec.json()));
        prop_assert_eq!(differing_key(&game, &plain), None);
        for op in slots.into_iter().map(|slot| if slot == 5 { Op::End } else { Op::Play(slot) }.to_string()) {
            game.step(&op).unwrap();
            plain.step(&op);
            prop_assert_eq!(differing_key(&game, &plain), None);
            prop_assert_eq!(game.broken_invariants(), [""; 0]);
        }
    }

    #[test]
    fn the_fast_routes_play_the_general_rules(seed in 1..2_000_000_000_u32, is_plain: bool) {
        let mut source = rich_spec(seed);
        if is_plain {
            (source["cards"], source["params"]["openingHand"]) = (spec(&json!({})).json()["cards"].clone(), json!([]));
            source["enemy"] = json!({});
        }
        let game: Combat = rules(&source.to_string());
        let (fast, general) = (&game.settings, Settings { ranked: None, ..game.settings.clone() });
        for seed in seed..seed + 8 {
            let mut swept = [0; 5];
            game.simulate(seed, &mut swept);
            prop_assert_eq!(swept, metrics::read(&general.fight(Policy::Slot(0), seed)));
            for policy in [Policy::Greedy, Policy::Defensive] {
                prop_assert_eq!(fast.fight(policy, seed), general.fight(policy, seed));
            }
        }
        let (start, rng) = (game.start(seed, &mut Log::silent()), Rng::new(seed, "test"));
        prop_assert!(start.tally.over || policy::advise(fast, &start, &rng) == policy::advise(&general, &start, &rng));
    }

    #[test]
    fn the_intent_on_show_does_the_damage_that_it_says(seed in 1..2_000_000_000_u32) {
        let game: Combat = rules(&rich_spec(seed).to_string());
        let (settings, mut state) = (&game.settings, game.start(seed, &mut Log::silent()));
        while !state.tally.over {
            // With no card played until it comes.
            let (shown, mut waited) = (settings.intended_hit(&state.tally), state.clone());
            while waited.tally.rest > 0 && !waited.tally.over {
                settings.step(&mut waited, Op::End, &mut Log::silent());
            }
            let mut struck = waited.tally;
            let hits = u64::from(settings.intent(&state.tally).hits);
            prop_assert!(struck.over || settings.enemy_acts(&mut struck).damage == shown * hits);
            let op = policy::choose(settings, Policy::Greedy, &state, 0, &Rng::new(1, "test"));
            let (threat, hp) = (settings.threat(&state.tally), state.tally.player.hp);
            settings.step(&mut state, op, &mut Log::silent());
            prop_assert!(op != Op::End || u64::from(state.tally.player.hp) == u64::from(hp).saturating_sub(threat));
        }
    }
}
