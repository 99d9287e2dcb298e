mod physics;

use super::foresight::{self, LOST};
use super::geometry::{Angle, DEGREE};
use super::physics::{PIXEL, SPEED_LIMIT, TICKS_A_SECOND};
use super::table::{Shot, Table};
use super::*;
use crate::kernel::log::Detail;
use crate::scene::{Node, Shape};
use crate::testing::{Page, rules};
use crate::{Lang, Outcome, Playthrough, Rng, Spec};
use serde_json::json;

/// A spec with these balls, each `(side, x, y)`, that the seed leaves where they are.
fn laid_out(balls: &[(&str, i32, i32)], rules: Value) -> String {
    let balls: Vec<Value> = balls.iter().map(|(side, x, y)| json!({"side": side, "x": x, "y": y})).collect();
    json!({"state": {"balls": balls, "scatter": 0}, "rules": rules}).to_string()
}

fn shot(ball: usize, degrees: i32, power: u8) -> Shot {
    Shot { ball, angle: Angle::new(degrees * DEGREE), power }
}

fn opened(spec: &str) -> (Settings, Table) {
    let settings = rules::<Arena>(spec).settings;
    let table = Table::opening(&settings, 1);
    (settings, table)
}

#[test]
fn only_the_waiting_side_is_hurt_and_by_the_size_of_the_knock() {
    let losses = |power, opening| {
        let rules = json!({"damage": 50, "ballBounce": 1000, "openingPercent": opening});
        let (settings, table) = opened(&laid_out(&[("red", -49, 0), ("blue", 0, 0), ("blue", 49, 0)], rules));
        let mut losses = Vec::new();
        table.after(&settings, shot(0, 0, power), &mut |impact| losses.push(impact.losses));
        losses[..3].to_vec()
    };
    // Red strikes one enemy into another, which then meets the wall.
    assert_eq!(losses(40, 100), [[0, 20], [20, 20], [0, 0]]);
    assert_eq!(losses(100, 100), [[0, 50], [10, 50], [0, 0]]);
    assert_eq!(losses(40, 50), [[0, 10], [10, 10], [0, 0]]);
}

#[test]
fn a_match_ends_when_a_side_is_gone_or_the_shots_run_out() {
    let duel = laid_out(&[("red", -100, 0), ("blue", 0, 0)], json!({"damage": 1000}));
    let mut game = Playthrough::new(&Spec::of::<Arena>(&duel).unwrap());
    game.step("shoot 0 0 100").unwrap();
    let digest = game.digest();
    assert!(digest.over && digest.won && digest.dealt == 60 && digest.card_count == 1, "{digest}");

    let mut game = Playthrough::new(&Spec::of::<Arena>(r#"{"params": {"turnCap": 2}}"#).unwrap());
    for op in ["shoot 0 0 1", "shoot 5 0 1"] {
        assert!(!game.is_over() && game.step(op) == Ok(Outcome::Played));
    }
    assert!(game.is_over() && !game.digest().won);
}

#[test]
fn bad_shots_are_refused_or_malformed() {
    let balls = [("red", -100, 0), ("blue", 0, 0), ("blue", 0, 150)];
    let mut game = Playthrough::new(&Spec::of::<Arena>(&laid_out(&balls, json!({"damage": 1000}))).unwrap());
    let mut answer = |op: &str| match game.step(op) {
        Ok(Outcome::Refused(reason)) => reason.get(Lang::En).to_owned(),
        Ok(_) => "played".to_owned(),
        Err(cause) => cause.to_string(),
    };
    for (op, expected) in [
        ("shoot 1 0 100", "It is Red's turn."),
        ("shoot 3 0 100", "balls are numbered 0 to 2"),
        ("shoot 0 360.001 100", "the angle is"),
        ("shoot 0 0.0001 100", "three decimals"),
        ("shoot 0 1e2 100", "the angle is"),
        ("shoot 0 0 0", "the power is"),
        ("shoot 0 0 101", "the power is"),
        ("shoot 0 0", "expected \"shoot BALL ANGLE POWER\""),
        ("shoot 0 -360.0 100", "played"),
        ("shoot 1 0 100", "Blue Ball is out."),
    ] {
        let found = answer(op);
        assert!(found.contains(expected), "{op}: {found}");
    }
}

#[test]
fn impossible_specs_name_their_field() {
    let apart = [("red", -100, 0), ("blue", 100, 0)];
    for (spec, start) in [
        (laid_out(&[("red", 0, 0), ("blue", 47, 0)], json!({})), "state.balls.1: it overlaps state.balls.0"),
        (laid_out(&[("red", 0, 0), ("blue", 277, 0)], json!({})), "state.balls.1: it is not wholly on the table"),
        (laid_out(&[("red", 0, 0), ("red", 100, 0)], json!({})), "state.balls: each side needs"),
        (laid_out(&apart, json!({"maxSpeed": SPEED_LIMIT + 1})), "rules.maxSpeed"),
        (laid_out(&apart, json!({"friction": 10})), "rules.friction: too low"),
        (json!({"params": {"turnCap": 500}, "rules": {"friction": 60}}).to_string(), "params.turnCap: with this"),
        (json!({"params": {"twinBall": 10}}).to_string(), "params.twinBall: there is no such ball"),
    ] {
        let message = Spec::of::<Arena>(&spec).err().expect(start).to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_long_name_is_cut_before_hits_and_frames_repeat_it() {
    let balls = json!([{"side": "red", "x": -100, "name": "熊".repeat(20_000)}, {"side": "blue"}]);
    let (settings, _) = opened(&json!({"state": {"balls": balls}}).to_string());
    assert_eq!(settings.name(0).get(Lang::En), format!("Red {}…", "熊".repeat(60)));
}

#[test]
fn the_proxy_plays_fewer_matches_on_a_jammed_table() {
    let ball = |index: usize| {
        let (side, [x, y]) = (["red", "blue"][index % 2], [index % 4, index / 4].map(|at| 50 * at as i32 - 75));
        json!({"side": side, "x": x, "y": y, "radius": 25, "hp": 100_000})
    };
    let jammed = json!({
        "state": {"balls": (0..16).map(ball).collect::<Value>(), "scatter": 0},
        "rules": {"width": 202, "height": 202, "maxSpeed": 3000, "friction": 150, "ballBounce": 1000, "wallBounce": 1000},
        "params": {"turnCap": 10},
    });
    let matches = |spec: &str| rules::<Arena>(spec).proxy(1)["matches"].as_u64().unwrap();
    assert_eq!(matches("{}"), 12);
    assert!((1..6).contains(&matches(&jammed.to_string())));
}

#[test]
fn the_twin_is_the_same_match_but_for_its_offset() {
    let gaps = |offset: i64| {
        let game = rules::<Arena>(&json!({"params": {"twinOffset": offset}}).to_string());
        crate::kernel::rules::play_policy(&game, 1, &mut Log::silent()).gaps.to_vec()
    };
    assert!(gaps(0).iter().all(|gap| *gap == 0));
    let moved = gaps(1);
    assert!(moved[0] == 1 && moved[moved.len() - 1] > 100 * PIXEL, "{moved:?}");
}

#[test]
fn an_aiming_error_grows_by_distance_over_reach() {
    let (settings, table) = opened(&laid_out(&[("red", -240, 0), ("blue", 0, 0)], json!({})));
    let errors = foresight::errors(&settings, &table, shot(0, 0, 40));
    // By the sine rule, asin(240 / 48 × sin 0.5°) − 0.5° = 2.001°.
    assert!(errors[0].is_some_and(|error| (error - 2001).abs() <= 2) && errors[1].is_none(), "{errors:?}");
    let grazing = Shot { angle: Angle::new(11_400), ..shot(0, 0, 40) };
    assert_eq!(foresight::errors(&settings, &table, grazing)[0], Some(LOST));
    assert_eq!(foresight::errors(&settings, &table, shot(0, 90, 10))[0], None);
}

#[test]
fn frames_last_as_long_as_the_shot_and_end_where_it_does() {
    let game = rules::<Arena>("{}");
    let (mut state, mut twin_outlasted) = (game.start(1, &mut Log::silent()), false);
    while !game.is_over(&state) {
        let (mut log, before) = (Log::new(Detail::Frames), state.ticks);
        let shot = game.choose(&state, 0, &mut Rng::new(1, "bot")).unwrap();
        game.apply(&mut state, &shot, &mut log).unwrap();
        let (own, twins): (Vec<&Cue>, _) = log.frames.iter().map(|frame| &frame.1).partition(|cue| !cue.twin_only);
        let millis: u32 = own.iter().map(|cue| cue.millis).sum();
        assert_eq!(i64::from(millis), (state.ticks - before) * 1000 / TICKS_A_SECOND);
        assert_eq!(own.last().unwrap().tables[0].gap(state.table()), 0);
        twin_outlasted |= !twins.is_empty();
    }
    assert!(twin_outlasted);
}

#[test]
fn the_smallest_balls_on_the_largest_table_can_still_be_seen() {
    let balls = json!([{"side": "red", "x": -100, "radius": 4}, {"side": "blue", "radius": 4}]);
    let spec = json!({"state": {"balls": balls}, "rules": {"width": 2000, "height": 2000}});
    let page = Page::open::<Arena>(&spec.to_string());
    let is_seen = |part: &Node| matches!(part.shape, Shape::Circle { radius } if radius > 1.0);
    let is_ball = |node: &&Node| matches!(&node.shape, Shape::Group(parts) if parts.iter().any(is_seen));
    assert_eq!(page.screen().scene.nodes.iter().filter(is_ball).count(), 2);
}

#[test]
fn a_pull_shoots_the_other_way_and_the_bot_answers() {
    let mut page = Page::open::<Arena>("{}");
    page.drag("@pull 2", 5.0, 5.0);
    assert!(page.playthrough().ops().is_empty(), "a short pull only picks the ball");
    assert!(page.screen().scene.regions.iter().all(|region| region.area.width < 80.0), "only a ball holds a touch");
    page.drag("@pull 2", -100.0, -100.0);
    assert_eq!(page.playthrough().ops(), ["shoot 2 45 100"]);
    assert!(page.screen().scene.regions.is_empty() && !page.press(" "));
    page.run_workers();
    assert_eq!(page.playthrough().digest().turn, 2);
}

#[test]
fn keys_aim_at_what_the_status_names_and_two_people_take_turns() {
    let mut page = Page::open::<Arena>(&laid_out(&[("red", -100, 0), ("blue", 100, 0)], json!({})));
    page.use_control("@opponent", Some("person"));
    for key in ["n", "ArrowRight", "Shift+ArrowLeft", "ArrowDown"] {
        page.press(key);
    }
    assert_eq!(page.screen().status.get(Lang::En), "Red Ball into Blue Ball (1.8°, power 95)");
    page.press(" ");
    page.run_workers();
    page.drag("@pull 1", 0.0, 51.0);
    assert_eq!(page.playthrough().ops(), ["shoot 0 1.8 95", "shoot 1 270 55"]);
}

#[test]
fn the_banner_gives_the_reason_for_each_ending() {
    let ending = |spec: Value| {
        let mut page = Page::open::<Arena>(&spec.to_string());
        page.drag("@pull 0", -100.0, 0.0);
        page.screen().scene.ending.as_ref().map(|reason| reason.get(Lang::En).to_owned())
    };
    let balls = |hp: u32| json!([{"side": "red", "x": -100, "hp": 50}, {"side": "blue", "x": 100, "hp": hp}]);
    assert_eq!(ending(json!({"state": {"balls": balls(1), "scatter": 0}})).unwrap(), "All of Blue's balls are out.");
    let capped = ending(json!({"state": {"balls": balls(500), "scatter": 0}, "params": {"turnCap": 1}})).unwrap();
    assert!(capped.starts_with("The shots have run out: Red has 50 HP"), "{capped}");
}
