use super::super::Paper;
use super::super::table::NEUTRAL;
use super::super::tests::Bench;
use super::rules::Step;
use super::*;
use crate::{Game, Spec};

type Staged = (u8, Kind, i32, [i32; 3]);

const fn hero(side: u8, cell: i32, stats: [i32; 3]) -> Staged {
    (side, Kind::Hero, cell, stats)
}

const fn neutral(cell: i32, attack: i32, life: i32) -> Staged {
    (NEUTRAL, Kind::Neutral, cell, [attack, life, 0])
}

/// The start of a round with just these units.
fn staged<const BASES: bool>(rules: &str, units: &[Staged]) -> Bench<Grid<BASES>> {
    let mut bench = Bench::<Grid<BASES>>::new(&format!(r#"{{"rules":{rules}}}"#));
    bench.rig(|desk, board| {
        desk.stage(units);
        board.step = Step::PlanRaids;
    });
    bench
}

#[test]
fn a_guard_dodges_the_worst_raider_and_strikes_back() {
    let mut bench =
        staged::<false>("{}", &[hero(0, 1, [5, 5, 5]), hero(1, 9, [5, 9, 1]), neutral(2, 7, 9), neutral(4, 4, 3)]);
    bench.play("target 4");
    assert_eq!([1, 3, 4].map(|id| bench.stats(id)), [Some((5, 460)), Some((7, 90)), None]);
}

#[test]
fn a_neutral_raids_the_highest_attack_then_the_most_hp() {
    let mercenary = (0, Kind::Mercenary, 6, [6, 3, 0]);
    let bench = staged::<false>("{}", &[hero(0, 2, [6, 2, 1]), hero(1, 4, [5, 9, 1]), mercenary, neutral(5, 3, 9)]);
    assert_eq!([1, 2, 3].map(|id| bench.stats(id).unwrap().1), [200, 900, 270]);
}

#[test]
fn a_kill_lets_the_hero_hire_at_twice_the_price_paid() {
    let mut bench =
        staged::<false>(r#"{"raids":"off"}"#, &[hero(0, 1, [5, 8, 2]), hero(1, 9, [5, 10, 0]), neutral(2, 1, 1)]);
    assert!(bench.refusal("move 5").ends_with("Allowed now: 2, 4."));
    assert!(bench.play("move 2").refusal("hire 5 1").ends_with("attack 1–4, life 1–7."));
    bench.play("hire 2 3");
    assert_eq!([bench.stats(1), bench.stats(4)], [Some((3, 500)), Some((4, 600))]);
    assert_eq!(
        bench.state.table.units.iter().filter(|unit| unit.side == NEUTRAL).count(),
        7,
        "every empty cell refills"
    );
}

#[test]
fn a_move_costs_mobility_for_as_long_as_the_spec_says() {
    let mobility = |cost| {
        let rules = format!(r#"{{"raids":"off","moveCost":"{cost}"}}"#);
        let mut bench = staged::<false>(&rules, &[hero(0, 1, [5, 5, 5]), hero(1, 9, [5, 9, 1])]);
        ["move 2", "stay"].map(|op| bench.play(op).state.table.units[0].mobility)
    };
    assert_eq!(["round", "permanent", "free"].map(mobility), [[4, 5], [4, 4], [5, 5]]);
}

#[test]
fn heroes_in_one_cell_duel_once_a_round() {
    let mut bench = staged::<false>(r#"{"raids":"off"}"#, &[hero(0, 1, [5, 9, 1]), hero(1, 2, [5, 10, 0])]);
    bench.play("move 2");
    assert_eq!([bench.stats(1), bench.stats(2)], [Some((5, 850)), Some((5, 950))]);
}

#[test]
fn an_outpost_builds_next_door_until_the_stack_is_full() {
    let mut bench = Bench::<Bases>::new(r#"{"rules":{"raids":"off"}}"#);
    assert!(bench.refusal("alloc 10 3 2").contains("attack 1–9"));
    bench.play("alloc 5 5 5,alloc 9 5 1,stay,stay,build 4 1 1");
    assert_eq!(bench.state.table.ask.as_ref().unwrap().unit, 2);
    assert!(bench.refusal("build 5 5 1").ends_with("attack 1–4, life 1–4."));
    bench.play("build 5 2 2");
    assert_eq!([bench.stats(2), bench.stats(13)], [Some((3, 300)), Some((4, 400))]);
    assert!(bench.play("build 5 1 1").legal().iter().all(|op| !op.starts_with("build 2")), "B's buildings are next");
    assert_eq!(bench.game.seat(&bench.state), 1, "new buildings do not build");

    let full = [(0, Kind::Base, 1, [9, 9, 0]), (0, Kind::Mercenary, 2, [1, 1, 0]), (0, Kind::Mercenary, 2, [1, 1, 0])];
    let mut bench = staged::<true>("{}", &[&full[..], &[hero(0, 1, [5, 5, 5]), hero(1, 9, [1, 9, 1])]].concat());
    assert!(bench.play("stay,stay").refusal("build 2 1 1").ends_with("Allowed now: 4."));
}

#[test]
fn a_lone_hero_hires_within_the_stat_cap() {
    let mut bench = staged::<true>("{}", &[hero(0, 1, [7, 7, 1]), hero(1, 9, [1, 9, 0])]);
    assert!(bench.play("stay,stay").refusal("hire 5 1").ends_with("attack 1–4, life 1–4."));
}

#[test]
fn mobility_four_takes_a_lone_base_unharmed_in_ten_duels() {
    let mut bench = staged::<true>(
        r#"{"raids":"off"}"#,
        &[hero(0, 9, [9, 2, 4]), hero(1, 1, [1, 9, 0]), (1, Kind::Base, 9, [9, 9, 0])],
    );
    while bench.margin().is_none() {
        let passive = bench.legal().pop().unwrap();
        bench.play(&passive);
    }
    assert_eq!((bench.margin(), bench.state.table.round, bench.stats(1)), (Some(1), 10, Some((9, 200))));
}

#[test]
fn a_double_defeat_goes_to_the_side_with_more_hp_left() {
    let margin = |rule, spare_life| {
        let rules = format!(r#"{{"raids":"off","doubleDefeat":"{rule}"}}"#);
        let mercenaries = [(0, Kind::Mercenary, 1, [1, 2, 0]), (1, Kind::Mercenary, 9, [1, spare_life, 0])];
        let heroes = [hero(0, 5, [10, 1, 0]), hero(1, 5, [10, 1, 0])];
        staged::<true>(&rules, &[heroes, mercenaries].concat()).play("stay,stay").margin().unwrap()
    };
    assert_eq!([1, 2, 3].map(|life| margin("survivors", life)), [1, 0, -1]);
    assert_eq!(margin("draw", 1), 0);
}

#[test]
fn a_stat_cap_must_hold_the_buildings() {
    let error = Spec::of::<Paper<Bases>>(r#"{"rules":{"statCap":8}}"#).err().unwrap();
    assert!(error.to_string().starts_with("rules.statCap: must be at least 9"), "{error}");
}
