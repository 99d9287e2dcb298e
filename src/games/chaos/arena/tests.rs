use super::foresight::{self, LOST};
use super::geometry::{Angle, DEGREE, Vector};
use super::physics::{Body, FINE, MOST_BALLS, PIXEL, Physics, SPEED_LIMIT, TICKS_A_SECOND, energy};
use super::table::{Shot, Table};
use super::*;
use crate::kernel::log::Detail;
use crate::testing::{Page, rules};
use crate::{Lang, Outcome, Playthrough, Rng, Spec};
use proptest::prelude::*;
use serde_json::json;

/// A spec with these balls, each `(side, x, y)`, that the seed leaves where they are.
fn laid_out(balls: &[(&str, i32, i32)], rules: Value) -> String {
    let balls: Vec<Value> = balls.iter().map(|(side, x, y)| json!({"side": side, "x": x, "y": y})).collect();
    json!({"state": {"balls": balls, "scatter": 0}, "rules": rules}).to_string()
}

fn shot(ball: usize, degrees: i32, power: u8) -> Shot {
    Shot { ball, angle: Angle::new(degrees * DEGREE), power }
}

/// A game with extreme fields as often as ordinary ones, on a table packed with balls, and a shot on it.
/// A third of the tables are racked: equal balls on a grid, touching, which makes contacts simultaneous.
fn any_shot() -> impl Strategy<Value = (String, Shot)> {
    let bounce = || prop_oneof![Just(300), Just(1000), 300..=1000];
    let speed = prop_oneof![Just(SPEED_LIMIT), 50..=SPEED_LIMIT];
    let angle = prop_oneof![(0..8).prop_map(|eighth| eighth * 45 * DEGREE), 0..360 * DEGREE];
    let power = prop_oneof![3 => Just(100), 1 => 1..=100_u8];
    (any::<u32>(), speed, bounce(), bounce(), angle, power).prop_map(|(seed, speed, ball, wall, angle, power)| {
        let (mut rng, mut placed) = (Rng::new(seed, "balls"), Vec::<[i64; 3]>::new());
        for _ in 0..60 {
            let mut within = |reach: i64| i64::from(rng.below(2 * reach as u32 + 1)) - reach;
            let radius = if seed % 3 == 0 { 20 } else { [4, 20, 40][(within(1) + 1) as usize] };
            let (x, y) =
                if seed % 3 == 0 { (40 * within(2), 40 * within(2)) } else { (within(100 - radius), within(100 - radius)) };
            let clear = |other: &[i64; 3]| (x - other[0]).pow(2) + (y - other[1]).pow(2) >= (radius + other[2]).pow(2);
            if placed.len() < MOST_BALLS && placed.iter().all(clear) {
                placed.push([x, y, radius]);
            }
        }
        let entry = |(index, [x, y, radius]): (usize, &[i64; 3])| {
            let side = ["red", "blue"][index % 2];
            json!({"side": side, "x": x, "y": y, "radius": radius, "mass": rng.pick(&[1, 1, 3, 20]), "hp": 500})
        };
        let balls: Vec<Value> = placed.iter().enumerate().map(entry).collect();
        let rules = json!({"width": 200, "height": 200, "maxSpeed": speed, "friction": speed / 5, "ballBounce": ball, "wallBounce": wall});
        let spec = json!({"state": {"balls": balls, "scatter": 0}, "rules": rules});
        (spec.to_string(), Shot { ball: 0, angle: Angle::new(angle), power })
    })
}

fn opened(spec: &str) -> (Settings, Table) {
    let settings = rules::<Arena>(spec).settings;
    let table = Table::opening(&settings, 1);
    (settings, table)
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn energy_never_rises_no_ball_escapes_or_overlaps_and_all_come_to_rest((spec, shot) in any_shot()) {
        let (settings, mut table) = opened(&spec);
        table.launch(&settings, shot);
        let mut ticks_left = settings.top_speed / settings.physics.friction + 1;
        loop {
            let before = energy(&table.bodies);
            // With friction off for the same tick, nothing could hide energy that a rebound adds.
            let mut frictionless = table.bodies;
            Physics { friction: 0, ..settings.physics }.tick(&mut frictionless, &mut |_, _| {});
            prop_assert!(energy(&frictionless) <= before);
            let moving = table.tick(&settings, &mut |_| {});
            prop_assert!(energy(&table.bodies) < before);
            prop_assert!((0..MOST_BALLS).all(|ball| settings.physics.has_room(&table.bodies, ball)));
            if !moving {
                break;
            }
            ticks_left -= 1;
            prop_assert!(ticks_left > 0);
        }
    }

    /// The balls are 8 pixels wide and the shot covers 50 in a tick, so a test of overlap alone would miss most.
    #[test]
    fn the_smallest_ball_at_the_highest_speed_never_passes_through(x in 9..400_i64, y in -200..200_i64, off in -7..=7_i64) {
        let ball = |side, x, y| json!({"side": side, "x": x, "y": y, "radius": 4});
        let state = json!({"balls": [ball("red", -200, 0), ball("blue", x - 200, y)], "scatter": 0});
        let (settings, table) = opened(&json!({"state": state, "rules": {"maxSpeed": SPEED_LIMIT}}).to_string());
        let angle = Angle::of(Vector::new(x, y + off).scaled(PIXEL, 1));
        let mut first = None;
        table.after(&settings, Shot { ball: 0, angle, power: 100 }, &mut |impact| _ = first.get_or_insert(impact.hit.other));
        prop_assert_eq!(first, Some(Some(1)));
    }

    #[test]
    fn a_mirrored_shot_gives_the_mirrored_result((spec, shot) in any_shot()) {
        let (settings, table) = opened(&spec);
        let degrees = shot.angle.to_string();
        let opposite = Angle::parse(&format!("-{degrees}")).unwrap();
        let mirrors: [(fn(Vector) -> Vector, Angle); 3] = [
            (|at| Vector::new(at.x, -at.y), opposite),
            (|at| Vector::new(-at.x, at.y), opposite.turned(180 * DEGREE)),
            (|at| Vector::new(at.y, at.x), opposite.turned(90 * DEGREE)),
        ];
        for (mirror, angle) in mirrors {
            let mirrored = |table: Table| Table { bodies: table.bodies.map(|body| Body { at: mirror(body.at), ..body }), ..table };
            prop_assert_eq!(
                mirrored(table).after(&settings, Shot { angle, ..shot }, &mut |_| {}),
                mirrored(table.after(&settings, shot, &mut |_| {}))
            );
        }
    }

    #[test]
    fn the_order_of_the_balls_changes_nothing((spec, shot) in any_shot(), seed in any::<u32>()) {
        let (settings, mut table) = opened(&spec);
        table.launch(&settings, shot);
        let shuffled = |mut bodies: [Body; MOST_BALLS]| {
            Rng::new(seed, "order").shuffle(&mut bodies);
            bodies
        };
        let rested = |mut bodies: [Body; MOST_BALLS]| {
            while settings.physics.tick(&mut bodies, &mut |_, _| {}) {}
            bodies
        };
        prop_assert_eq!(rested(shuffled(table.bodies)), shuffled(rested(table.bodies)));
    }

    #[test]
    #[allow(clippy::float_arithmetic, reason = "the reference is in floats")]
    fn angles_agree_with_the_real_sine_and_print_as_they_parse(thousandths in 0..360 * DEGREE) {
        let (angle, radians) = (Angle::new(thousandths), (f64::from(thousandths) / 1000.0).to_radians());
        let vector = angle.vector(1 << 30);
        for (part, real) in [(vector.x, libm::cos(radians)), (vector.y, libm::sin(radians))] {
            prop_assert!((part as f64 - real * f64::from(1 << 30)).abs() < 5.0);
        }
        prop_assert_eq!(Angle::of(vector), angle);
        prop_assert_eq!(Angle::parse(&angle.to_string()), Some(angle));
    }
}

#[test]
fn a_head_on_hit_follows_the_textbook() {
    let physics =
        Physics { corner: Vector::new(999, 999).scaled(PIXEL, 1), friction: 0, ball_bounce: 500, wall_bounce: 0 };
    let speed = 8 * PIXEL * FINE;
    let body = |x, speed, mass| Body {
        at: Vector::new(x * PIXEL, 0),
        velocity: Vector::new(speed, 0),
        radius: 10 * PIXEL,
        mass,
        present: true,
    };
    let mut bodies = [body(0, speed, 1), body(24, 0, 3)];
    physics.tick(&mut bodies, &mut |_, _| {});
    // v₁ = (m₁ − e·m₂) / (m₁ + m₂) and v₂ = (1 + e)·m₁ / (m₁ + m₂), from half way through the tick.
    assert_eq!(bodies.map(|body| body.velocity.x), [-speed / 8, speed * 3 / 8]);
    assert!(
        (bodies[0].at.x - PIXEL * 7 / 2).abs() < PIXEL / 500 && (bodies[1].at.x - PIXEL * 51 / 2).abs() < PIXEL / 500
    );
}

#[test]
fn a_free_ball_rolls_as_far_as_its_friction_says() {
    let (settings, table) =
        opened(&laid_out(&[("red", -270, 0), ("blue", 0, 150)], json!({"maxSpeed": 600, "friction": 400})));
    let rolled = table.after(&settings, shot(0, 0, 100), &mut |_| {}).bodies[0].at.x - table.bodies[0].at.x;
    // v² / 2a, and half a tick's travel because friction acts at the end of each.
    assert_eq!(rolled / PIXEL, 600 * 600 / (2 * 400) + 600 / TICKS_A_SECOND / 2 - 1);
}

#[test]
fn a_hit_on_two_balls_at_once_treats_them_alike() {
    let (settings, table) = opened(&laid_out(&[("red", -100, 0), ("blue", 0, -24), ("blue", 0, 24)], json!({})));
    let after = table.after(&settings, shot(0, 0, 100), &mut |_| {});
    let [shooter, upper, lower] = [0, 1, 2].map(|ball| after.bodies[ball].at);
    assert_eq!((shooter.y, upper.x, upper.y, after.hp[1]), (0, lower.x, -lower.y, after.hp[2]));
    assert!(after.hp[1] < 60 && upper.y != -24 * PIXEL);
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
fn a_pull_shoots_the_other_way_and_the_bot_answers() {
    let mut page = Page::open::<Arena>("{}");
    page.drag("@pull 2", 5.0, 5.0);
    assert!(page.playthrough().ops().is_empty(), "a short pull only picks the ball");
    page.drag("@pull", -100.0, -100.0);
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
