mod effects;
mod page;
mod plain;

use super::*;
use crate::kernel::rules::{measure, play_policy};
use crate::testing::{Page, rules};
use crate::{Outcome, Playthrough, Spec};
use proptest::prelude::{Just, ProptestConfig, Strategy, prop, prop_assert_eq, prop_oneof, proptest};
use serde_json::json;

fn spec(source: &Value) -> Spec {
    Spec::of::<Combat>(&source.to_string()).unwrap()
}

fn error_of(source: &Value) -> String {
    Spec::of::<Combat>(&source.to_string()).err().expect("the spec is refused").to_string()
}

/// A fight with a deck of one kind of card, after some ops.
fn fight_with(card: &Value, params: &Value, ops: &str) -> Playthrough {
    let mut game = Playthrough::new(&spec(&json!({"cards": [card], "params": params})));
    ops.split_whitespace().for_each(|op| _ = game.step(op).unwrap());
    game
}

fn columns(rows: &Value, keys: &[&str]) -> Value {
    rows.as_array().unwrap().iter().map(|row| keys.iter().map(|key| row[key].clone()).collect::<Value>()).collect()
}

fn total(policy: &str, attack: u32, read: fn(Tally) -> u32) -> u32 {
    let game: Combat = rules(&json!({"rules": {"policy": policy}, "params": {"enemyAttack": attack}}).to_string());
    (1..=300).map(|seed| read(game.settings.fight(game.settings.policy, seed))).sum()
}

#[test]
fn experiment_a_is_the_books_table() {
    let proxy = spec(&json!({})).proxy();
    let book = json!([
        [["heavy", "strike", "guard"], 20, 0, 0, 2],
        [["heavy", "guard", "strike"], 14, 5, 0, 2],
        [["strike", "heavy", "guard"], 20, 0, 0, 2],
        [["strike", "guard", "heavy"], 6, 5, 1, 2],
        [["guard", "heavy", "strike"], 14, 5, 0, 2],
        [["guard", "strike", "heavy"], 6, 5, 1, 2],
    ]);
    assert_eq!(columns(&proxy["orderProbe"], &["order", "dealt", "block", "energy", "played"]), book);
    assert_eq!((&proxy["distinctDealt"], &proxy["orderSpread"]), (&json!([6, 14, 20]), &json!(14)));
}

#[test]
fn order_stops_mattering_once_energy_pays_for_the_whole_hand() {
    assert_eq!(spec(&json!({"params": {"energyMax": 4}})).proxy()["distinctDealt"], json!([20]));
}

#[test]
fn experiment_b_gives_the_calibrated_table() {
    let keys = ["enemyAttack", "strategy", "winFirst", "winEnemy", "hpFirst", "hpEnemy"];
    let expected = json!([
        [6, "slot0", 1000, 1000, 49, 43],
        [6, "slot1", 1000, 1000, 49, 43],
        [6, "slot3", 937, 937, 45, 39],
        [14, "slot0", 1000, 1000, 30, 16],
        [14, "slot1", 1000, 1000, 31, 17],
        [14, "slot3", 937, 437, 17, 5],
    ]);
    assert_eq!(columns(&spec(&json!({})).proxy()["turnOrder"], &keys), expected);
}

#[test]
fn the_experiments_follow_their_settings() {
    let grid = json!({"attacks": [60], "slots": [2], "turns": 1, "seeds": 3});
    let proxy =
        spec(&json!({"params": {"orderProbe": {"hand": ["heavy", "heavy", "ember"]}, "turnOrder": grid}})).proxy();
    assert_eq!(columns(&proxy["orderProbe"], &["dealt"]), json!([[16], [16], [16]]));
    assert_eq!(columns(&proxy["turnOrder"], &["strategy", "winFirst", "hpEnemy"]), json!([["slot2", 0, 0]]));
    assert_eq!(proxy["seeds"], 3);
}

#[test]
fn energy_gates_a_card_and_a_skipped_op_changes_nothing() {
    let mut game = fight_with(&json!({"cost": 2, "damage": 1, "count": 9}), &json!({}), "p0");
    let before = game.state_hash();
    for op in ["p0", "p4", "p999"] {
        assert!(matches!(game.step(op), Ok(Outcome::Refused(_))), "{op}");
    }
    assert_eq!((game.state_hash(), game.digest().energy, game.legal()), (before, 1, vec!["e".to_owned()]));
    for op in ["p", "p-1", "p+1", "p1.5", "E", "end", ""] {
        assert!(game.step(op).is_err(), "{op}");
    }
}

#[test]
fn damage_is_clipped_and_wins_before_the_enemy_can_answer() {
    let digest = fight_with(&json!({"damage": 100}), &json!({"enemyAttack": 999}), "p0 e").digest();
    assert_eq!((digest.dealt, digest.enemy_hp, digest.player_hp, digest.won), (45, 0, 60, true));
}

#[test]
fn block_played_in_a_turn_absorbs_its_attack_and_then_clears() {
    let guard = json!({"block": 5, "count": 9});
    let hp = |ops| fight_with(&guard, &json!({}), ops).digest().player_hp;
    assert_eq!(["e p0", "p0 e", "p0 p0 e", "p0 p0 e e"].map(hp), [54, 59, 60, 54]);
}

#[test]
fn a_fight_is_lost_at_zero_and_unwon_after_the_last_turn() {
    let end = |params| {
        let digest = fight_with(&json!({}), &params, "e e e").digest();
        (digest.over, digest.won, digest.turn, digest.player_hp)
    };
    assert_eq!(end(json!({"playerHp": 7})), (true, false, 2, 0));
    assert_eq!(end(json!({"maxTurns": 3})), (true, false, 3, 42));
}

#[test]
fn the_books_files_load_without_a_game_or_counts() {
    let source = json!({"cards": [{"id": "strike", "damage": 6, "art": "x"}, {"id": "<b>"}, {"block": 2}]});
    let spec = crate::Catalog::builtin().parse_spec(&source.to_string()).unwrap();
    let mut hand = Playthrough::new(&spec).digest().hand;
    hand.sort();
    assert_eq!((hand, spec.warnings.len()), (["<b>", "card2", "strike"].map(String::from).to_vec(), 1));
    assert_eq!(spec.proxy()["orderProbe"][0]["order"], json!(["strike", "<b>", "card2"]));
}

#[test]
fn faults_name_their_field() {
    assert!(error_of(&json!({"cards": [{"count": 0}]})).starts_with("cards: a deck holds"));
    assert!(error_of(&json!({"cards": [{}, {"cost": -1}]})).starts_with("cards.1.cost"));
    let misspelt = error_of(&json!({"params": {"orderProbe": {"hand": ["guard", "haevy"]}}}));
    assert!(misspelt.starts_with("params.orderProbe.hand.1") && misspelt.contains("\"heavy\"?"), "{misspelt}");
    let endless =
        json!({"cards": [{"count": 99}], "rules": {"policy": "search"}, "params": {"handSize": 64, "maxTurns": 9999}});
    assert!(error_of(&endless).starts_with("params.maxTurns"));
}

/// Positions that look alike to the player get one move, though the best move with the pile in view differs.
#[test]
fn the_search_cannot_see_the_draw_order() {
    let game: Combat = rules(r#"{"rules":{"policy":"search"},"params":{"enemyAttack":18}}"#);
    let mut mattered = 0;
    for seed in 1..=40 {
        let (mut state, mut rng) = (game.start(seed, &mut Log::silent()), Rng::new(seed, "test"));
        while !state.tally.over {
            let mut twin = state.clone();
            rng.shuffle(&mut twin.pile);
            twin.generator = crate::kernel::rng::Minstd::new(rng.roll(1 << 30));
            let [op, twin_op] = [&state, &twin].map(|state| game.choose(state, 0, &mut rng.clone()).unwrap());
            assert_eq!(op, twin_op, "seed {seed}");
            mattered += u32::from(clairvoyant(&game, &state) != clairvoyant(&game, &twin));
            let mut imagined = [state.clone(), twin];
            imagined.iter_mut().for_each(|state| game.resample(state, 0, &mut rng.clone()));
            assert_eq!(imagined[0], imagined[1]);
            game.apply(&mut state, &op, &mut Log::silent()).unwrap();
        }
    }
    assert!(mattered > 20, "a cheat would have been caught only {mattered} times");
}

/// The search's own judgement, on the true pile.
fn clairvoyant(game: &Combat, state: &State) -> Option<Op> {
    let mut ops = Vec::new();
    game.legal(state, &mut ops);
    ops.into_iter().max_by_key(|op| {
        let (mut next, reach) = (state.clone(), policy::Reach::ahead_of(&game.settings, &state.tally));
        game.settings.step(&mut next, *op, &mut Log::silent());
        policy::merit(&policy::play_on(&game.settings, &next, &mut state.clone(), false, reach))
    })
}

#[test]
fn better_policies_do_better() {
    let hp = ["slot0", "greedy", "search"].map(|policy| total(policy, 14, |tally| tally.player.hp));
    assert!(hp[0] < hp[1] && hp[1] < hp[2], "{hp:?}");
    let [greedy, defensive] = ["greedy", "defensive"].map(|policy| total(policy, 5, |tally| tally.player.hp));
    assert!(greedy < defensive, "against a weak enemy blocking pays: {greedy} {defensive}");
}

#[test]
fn remainders_by_multiplication_are_exact() {
    for number in (0..1 << 31).step_by(9973).chain((1 << 31) - 100..1 << 31) {
        (0..32).for_each(|last| assert_eq!(packed::remainder(number, last), number % (last + 1)));
    }
}

fn any_spec() -> impl Strategy<Value = Value> {
    let points = || prop_oneof![9 => 0..12, 1 => Just(1_000_000)];
    let card = (0..4, points(), points(), 1..5).prop_map(
        |(cost, damage, block, count)| json!({"cost": cost, "damage": damage, "block": block, "count": count}),
    );
    let policy = prop_oneof![6 => (0..4).prop_map(|slot| format!("slot{slot}")), 1 => "slot9|greedy|defensive"];
    (prop::collection::vec(card, 1..10), policy, 0..9, 0..14, 1..200, 1..23, 1..40).prop_map(
        |(cards, policy, energy, attack, hp, hand, turns)| {
            let params =
                json!({"energyMax": energy, "enemyAttack": attack, "enemyHp": hp, "handSize": hand, "maxTurns": turns});
            json!({"cards": cards, "rules": {"policy": policy}, "params": params})
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sweeps_measure_the_fight_that_the_rules_play(source in any_spec(), first in 1..2_147_483_600_u32) {
        let game: Combat = rules(&source.to_string());
        for seed in first..first + 20 {
            let (mut fast, mut plain) = ([0; 5], [0; 5]);
            game.simulate(seed, &mut fast);
            measure(&game, &play_policy(&game, seed, &mut Log::silent()), &mut plain);
            prop_assert_eq!(fast, plain);
        }
    }

    #[test]
    fn any_ops_conserve_cards_and_damage_and_replay_alike(source in any_spec(), slots in prop::collection::vec(0..8_u32, 0..80)) {
        let spec = spec(&source);
        let mut games = [Playthrough::new(&spec), Playthrough::new(&spec)];
        for op in slots.into_iter().map(|slot| if slot > 5 { Op::End } else { Op::Play(slot) }) {
            games.iter_mut().for_each(|game| _ = game.step(&op.to_string()).unwrap());
            prop_assert_eq!(games[0].broken_invariants(), [""; 0]);
            prop_assert_eq!(games[0].snapshot(), games[1].snapshot());
        }
    }
}

#[test]
fn each_invariant_notices_its_own_fault() {
    let game: Combat = rules("{}");
    let faults: [fn(&mut State); 3] =
        [|state| state.tally.dealt += 1, |state| state.tally.energy += 1, |state| state.hand[0] = state.pile[0]];
    for (index, fault) in faults.into_iter().enumerate() {
        let mut state = game.start(1, &mut Log::silent());
        fault(&mut state);
        let broken: Vec<_> = (0..3).filter(|place| !(Combat::INVARIANTS[*place].holds)(&game, &state)).collect();
        assert_eq!(broken, [index]);
    }
}

#[test]
fn a_hint_passes_over_cards_that_cannot_be_paid_for() {
    let spec = r#"{"cards":[{"id":"heavy","cost":9,"count":5}],"params":{"orderProbe":{"hand":["heavy"]}}}"#;
    let game = crate::Playthrough::new(&crate::Spec::of::<Combat>(spec).unwrap());
    assert_eq!(game.suggestion().unwrap(), "p0");
    assert_eq!(game.into_hint().unwrap().unwrap(), "e");
}

#[test]
fn a_hint_finishes_the_enemy_whatever_the_policy_would_do() {
    let cards = json!([{"id": "guard", "block": 5, "count": 3}, {"id": "heavy", "cost": 2, "damage": 14, "count": 2}]);
    for seed in 1..=20 {
        let source = json!({"seed": seed, "cards": cards, "rules": {"policy": "slot9"}, "params": {"enemyHp": 7}});
        let hint = Playthrough::new(&spec(&source)).into_hint().unwrap().unwrap();
        let mut game = Playthrough::new(&spec(&source));
        game.step(&hint).unwrap();
        assert!(game.digest().won, "seed {seed}: {hint}");
    }
}
