use super::{Mode, Mud, Op};
use crate::games::text::testing::{check_reset, last_lines, played};
use crate::kernel::rules::play_policy;
use crate::testing::{Page, rules};
use crate::{Game, Lang, Log, Outcome, Rng};
use serde_json::json;
use std::collections::BTreeSet;

const ALWAYS: &str = r#"{"rules":{"encounterPermille":1000,"attackSpread":0,"monster":{"spread":0}}}"#;

#[test]
fn what_can_be_done_follows_the_state() {
    let mut game = played::<Mud>(ALWAYS, &[]);
    assert_eq!(game.legal(), ["go forest", "go temple"]);
    assert!(["go cave", "attack", "heal"].iter().all(|op| matches!(game.step(op), Ok(Outcome::Refused(_)))));
    game.step("go temple").unwrap();
    game.step("attack").unwrap();
    assert_eq!(game.legal(), ["attack", "heal"]);
    game.step("go village").unwrap();
    assert_eq!(last_lines(&game, Lang::En), ["There is no leaving a fight."]);
    assert!(game.step("go moon").is_err());
}

#[test]
fn a_fight_and_a_level_follow_the_formulas() {
    let read = |ops: &[&str]| {
        let snapshot = played::<Mud>(ALWAYS, ops).snapshot();
        ["hp", "maxHp", "attack", "level", "xp", "monsterHp"].map(|key| snapshot[key].as_i64().unwrap())
    };
    let ops =
        ["go forest", "attack", "attack", "attack", "go cave", "attack", "attack", "attack", "go temple", "attack"];
    assert_eq!(read(&ops[..2]), [27, 30, 5, 1, 0, 10]);
    assert_eq!(read(&ops[..4]), [24, 30, 5, 1, 5, 0], "a dead monster does not strike back");
    assert_eq!(read(&ops[..8]), [38, 38, 7, 2, 0, 0]);
    assert_eq!(read(&ops), [34, 38, 7, 2, 0, 13]);
    assert_eq!(read(&[&ops[..4], &["heal"]].concat())[0], 30, "a heal stops at the maximum");
    assert_eq!(read(&[&ops[..7], &["heal"]].concat())[0], 18 + 10 - 3, "a heal in a fight costs a blow");
}

#[test]
fn blows_span_their_ranges_and_every_monster_turns_up() {
    let mud = rules::<Mud>(r#"{"rules":{"encounterPermille":1000}}"#);
    let mut seen = [BTreeSet::new(), BTreeSet::new(), BTreeSet::new()];
    for seed in 1..=200 {
        let mut state = mud.start(seed, &mut Log::silent());
        [Op::Go(1), Op::Attack].iter().for_each(|op| mud.apply(&mut state, op, &mut Log::silent()).unwrap());
        seen.iter_mut()
            .zip([15 - state.monster_hp, 30 - state.hp, state.monster.into()])
            .for_each(|(set, value)| _ = set.insert(value));
    }
    assert_eq!(seen.map(Vec::from_iter), [vec![5, 6, 7, 8], vec![3, 4, 5], vec![0, 1, 2, 3, 4]]);
}

#[test]
fn a_change_of_attack_leaves_the_encounters_alone() {
    let steps = |spec: &str, seed| play_policy(&rules::<Mud>(spec), seed, &mut Log::silent()).tally.steps;
    assert!((1..=20).all(|seed| steps("{}", seed) == steps(r#"{"state":{"attack":9}}"#, seed)));
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let level = json!({"xp": 1, "hp": 1000, "attack": 1000});
    let spec = json!({"rules": {"killXp": 1000, "level": level, "encounterPermille": 1000}, "params": {"stopLevel": 1000, "maxSteps": 100_000}});
    let mud = rules::<Mud>(&spec.to_string());
    let state = play_policy(&mud, 1, &mut Log::silent());
    assert!(state.level >= 1000 && state.mode == Mode::Exploring && mud.is_conserved(&state));
}

#[test]
fn reset_equals_a_fresh_start() {
    check_reset::<Mud>();
}

#[test]
fn death_ends_the_game_and_offers_another() {
    let mut page = Page::open::<Mud>(r#"{"state":{"hp":1},"rules":{"encounterPermille":1000}}"#);
    page.click("go forest");
    assert!(page.press("a") && page.playthrough().snapshot()["mode"] == "dead" && page.playthrough().is_over());
    assert!(
        page.screen().scene.ending.as_ref().unwrap().get(Lang::En).contains("took your last hit point, at level 1")
    );
    page.use_control("@again", None);
    assert_eq!(page.playthrough().snapshot()["mode"], "exploring");
}

#[test]
fn the_arrows_walk_the_way_that_they_point_on_the_map() {
    let mut page = Page::open::<Mud>(r#"{"rules":{"encounterPermille":0}}"#);
    let places = ["Right", "Down", "Left", "Up", "Down", "Right", "Up", "Left"].map(|arrow| {
        assert!(page.press(&format!("Arrow{arrow}")));
        page.playthrough().snapshot()["place"].clone()
    });
    assert_eq!(places, ["forest", "cave", "temple", "village", "temple", "cave", "forest", "village"]);
}

#[test]
fn hints_keep_a_player_alive_past_where_the_policy_stops_or_dies() {
    let mud = rules::<Mud>(r#"{"state":{"hp":12},"rules":{"policy":"reckless"}}"#);
    for seed in 1..=20 {
        let mut state = mud.start(seed, &mut Log::silent());
        while state.level < 6 {
            let hint = mud.hint(&state, &mut Rng::new(seed, "hint")).unwrap();
            mud.apply(&mut state, &hint, &mut Log::silent()).unwrap();
            assert_ne!(state.mode, Mode::Dead, "seed {seed}");
        }
    }
}
