//! What is measured and asserted about an arena match.

use super::foresight::{DEPTHS, Sample};
use super::physics::PIXEL;
use super::{Arena, State};
use crate::kernel::rules::play_policy;
use crate::{Game, Invariant, Log, Metric, MetricKind, Text, seed_after};
use serde_json::{Value, json};

pub(super) const INVARIANTS: &[Invariant<Arena>] = &[
    Invariant {
        name: "ballsOnTable",
        holds: |game, state| state.table().bodies.iter().all(|body| game.settings.physics.holds(body)),
    },
    Invariant {
        name: "noOverlap",
        holds: |_, state| {
            let bodies = &state.table().bodies;
            (0..bodies.len()).all(|ball| !bodies[..ball].iter().any(|other| other.overlaps(&bodies[ball])))
        },
    },
    Invariant { name: "atRest", holds: |_, state| !state.table().bodies.iter().any(|body| body.is_moving()) },
    Invariant { name: "energyNeverRises", holds: |_, state| state.energy_rises == 0 },
    Invariant { name: "damageConserved", holds: damage_conserved },
];

/// The damage counted hit by hit equals the HP that the balls lack.
pub(super) fn damage_conserved(game: &Arena, state: &State) -> bool {
    let lost = game.settings.heroes.iter().zip(state.table().hp).map(|(hero, hp)| i64::from(hero.hp - hp));
    lost.sum::<i64>() == state.dealt
}

/// The first shot after which some ball is a pixel or more from its twin.
pub(super) fn parted_at(state: &State) -> Option<usize> {
    state.gaps.iter().position(|gap| *gap >= PIXEL)
}

fn chains<const N: usize>(_: &Arena, state: &State) -> i64 {
    Sample::of(&state.errors, N - 1).chains()
}

fn foreseen<const N: usize>(game: &Arena, state: &State) -> i64 {
    Sample::of(&state.errors, N - 1).within(game.settings.tolerance)
}

fn error<const N: usize>(_: &Arena, state: &State) -> i64 {
    Sample::of(&state.errors, N - 1).median()
}

const fn metric(
    name: &'static str,
    zh: &'static str,
    en: &'static str,
    read: fn(&Arena, &State) -> i64,
) -> Metric<Arena> {
    Metric { name, label: Text::new(zh, en), read }
}

pub(super) const METRICS: &[Metric<Arena>] = &[
    metric("won", "红方获胜", "Red won", |game, state| (game.lead(state) > 0).into()),
    metric("shots", "出手次数", "Shots", |_, state| state.table().turn.into()),
    metric(
        "partedAt",
        "孪生对局分开于第几杆（−1 为没有）",
        "Shot at which the twin parts (−1 for never)",
        |_, state| parted_at(state).map_or(-1, |shot| shot as i64),
    ),
    metric("lead", "红方领先的生命", "Red's lead in HP", |game, state| game.lead(state)),
    metric("collisions", "碰撞次数", "Collisions", |_, state| state.collisions),
    metric("ticks", "物理步数", "Physics steps", |_, state| state.ticks),
    metric("chains1", "有第一次碰撞的杆数", "Shots with a first collision", chains::<1>),
    metric("chains2", "有第二次碰撞的杆数", "Shots with a second collision", chains::<2>),
    metric("chains3", "有第三次碰撞的杆数", "Shots with a third collision", chains::<3>),
    metric("foreseen1", "预见到的第一次碰撞", "First collisions foreseen", foreseen::<1>),
    metric("foreseen2", "预见到的第二次碰撞", "Second collisions foreseen", foreseen::<2>),
    metric("foreseen3", "预见到的第三次碰撞", "Third collisions foreseen", foreseen::<3>),
    metric(
        "error1",
        "第一次碰撞的误差中位数（千分之一度）",
        "Median error at the first collision (0.001°)",
        error::<1>,
    ),
    metric(
        "error2",
        "第二次碰撞的误差中位数（千分之一度）",
        "Median error at the second collision (0.001°)",
        error::<2>,
    ),
    metric(
        "error3",
        "第三次碰撞的误差中位数（千分之一度）",
        "Median error at the third collision (0.001°)",
        error::<3>,
    ),
];

pub(super) const METRIC_KINDS: &[(&str, MetricKind)] = &[
    ("shots", MetricKind::Count),
    ("collisions", MetricKind::Count),
    ("ticks", MetricKind::Count),
    ("chains1", MetricKind::Count),
    ("chains2", MetricKind::Count),
    ("chains3", MetricKind::Count),
    ("foreseen1", MetricKind::Count),
    ("foreseen2", MetricKind::Count),
    ("foreseen3", MetricKind::Count),
];

/// The growth of the aiming error over every shot of a few matches, and of fewer when they are slow.
pub(super) fn foresight_report(game: &Arena, seed: u32) -> Value {
    const MOST_MATCHES: u64 = 12;
    /// An ordinary match has about fifty; a jammed table can have thousands in one shot.
    const MOST_COLLISIONS: i64 = 100_000;
    let (mut shots, mut matches, mut collisions) = (Vec::new(), 0, 0);
    while matches < MOST_MATCHES && collisions < MOST_COLLISIONS {
        let end = play_policy(game, seed_after(seed, matches), &mut Log::silent());
        shots.extend_from_slice(&end.errors);
        (matches, collisions) = (matches + 1, collisions + end.collisions);
    }
    let row = |depth| {
        let sample = Sample::of(&shots, depth);
        json!({
            "chains": sample.chains(),
            "foreseen": sample.within(game.settings.tolerance),
            "medianError": sample.median(),
        })
    };
    json!({"matches": matches, "shots": shots.len(), "collisions": (0..DEPTHS).map(row).collect::<Value>()})
}
