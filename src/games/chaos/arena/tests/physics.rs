//! Properties of the physics, and its answers to textbook cases.

use super::{laid_out, opened, shot};
use crate::Rng;
use crate::games::chaos::arena::geometry::{Angle, DEGREE, Vector};
use crate::games::chaos::arena::physics::{
    Body, FINE, MOST_BALLS, PIXEL, Physics, SPEED_LIMIT, TICKS_A_SECOND, energy,
};
use crate::games::chaos::arena::table::{Shot, Table};
use proptest::prelude::*;
use serde_json::{Value, json};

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
        type Mirror = fn(Vector) -> Vector;
        let mirrors: [(Mirror, Angle); 3] = [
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
fn a_creep_too_slow_to_rebound_cannot_make_balls_overlap() {
    let (settings, mut table) = opened(&laid_out(&[("red", 0, 0), ("blue", 48, 0)], json!({})));
    table.bodies[0].velocity.x = FINE;
    table.tick(&settings, &mut |_| panic!("one unit a tick is no rebound"));
    assert!(settings.physics.has_room(&table.bodies, 0));
}
