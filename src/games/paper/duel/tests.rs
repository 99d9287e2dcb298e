use super::super::tests::Bench;
use super::*;

fn hp(bench: &Bench<Duel>, id: i32) -> Option<i32> {
    bench.stats(id).map(|stats| stats.1)
}

#[test]
fn there_are_105_builds() {
    let mut bench = Bench::<Duel>::new("{}");
    assert_eq!(bench.legal().len(), 105);
    assert!(bench.refusal("alloc 0 8 7").starts_with("Every point must be spent, with at least 1 attack"));
    assert!(bench.refusal("alloc 5 5 4").ends_with("total 15."));
}

#[test]
fn each_point_of_gap_takes_a_fifth_off() {
    let mut bench = Bench::<Duel>::new("{}");
    bench.play("alloc 5 5 5,alloc 7 5 3,aim 2,aim 1");
    assert_eq!([hp(&bench, 1), hp(&bench, 2)], [Some(472), Some(450)]);
}

#[test]
fn the_fallen_do_not_reply() {
    let mut bench = Bench::<Duel>::new("{}");
    bench
        .play("alloc 5 5 5,alloc 7 5 3")
        .rig(|desk, step| (desk.unit_mut(2).hp, *step) = (50, Step::Clash))
        .play("aim 2,aim 1");
    assert_eq!((hp(&bench, 1), bench.margin()), (Some(500), Some(1)));
}

#[test]
fn at_equal_speeds_priority_strikes_first_or_both_strike_together() {
    let margins = |rule| {
        [0, 1].map(|priority| {
            let mut bench = Bench::<Duel>::new(&format!(r#"{{"rules":{{"equalSpeed":"{rule}"}}}}"#));
            bench.state.table.priority = priority;
            bench.play("alloc 14 1 0,alloc 14 1 0").margin().unwrap()
        })
    };
    assert_eq!([margins("priority"), margins("together")], [[1, -1], [0, 0]]);
}

#[test]
fn a_second_dodge_costs_one_extra() {
    let taken = |dodges: &str| {
        let mut bench = Bench::<Duel>::new("{}");
        bench.rig(|desk, step| {
            desk.stage(&[
                (0, Kind::Fighter, 0, [1, 5, 5]),
                (1, Kind::Fighter, 0, [7, 5, 0]),
                (1, Kind::Fighter, 0, [4, 5, 1]),
            ]);
            *step = Step::Clash;
        });
        // Fighter 3 has a pool of 1, and nobody to dodge.
        500 - hp(bench.play("target 2,aim 0").play(dodges).play("aim 0"), 1).unwrap()
    };
    assert_eq!([taken("dodge 2 4,dodge 3 1"), taken("dodge 2 5")], [46, 40]);
}

#[test]
fn a_team_is_allocated_in_one_sealed_step_and_fights_to_the_last() {
    let mut bench = Bench::<Duel>::new(r#"{"rules":{"team":2}}"#);
    assert!(bench.play("alloc 14 1 0,alloc 10 5 0,alloc 14 1 0").state.table.units.is_empty());
    bench.play("alloc 1 14 0");
    while bench.state.table.round == 1 {
        let first = bench.legal().into_iter().min().unwrap();
        bench.play(&first);
    }
    // Fighters 1 and 3 fell together; the two that are left duel with no choice to make.
    assert_eq!((bench.margin(), bench.state.table.round, hp(&bench, 2)), (Some(1), 15, Some(360)));
}

#[test]
fn a_fast_fighter_wears_a_balanced_one_down_unharmed() {
    let mut bench = Bench::<Duel>::new("{}");
    bench.play("alloc 3 1 11,alloc 5 5 5");
    while bench.margin().is_none() {
        bench.play("aim 2,aim 0");
    }
    assert_eq!((bench.margin(), bench.state.table.round, hp(&bench, 1)), (Some(1), 42, Some(100)));
}

#[test]
fn the_cap_is_a_draw_unless_there_is_a_tiebreak() {
    let margin = |tiebreak| {
        let spec = format!(r#"{{"rules":{{"tiebreak":{tiebreak}}},"params":{{"cap":1}}}}"#);
        Bench::<Duel>::new(&spec).play("alloc 5 5 5,alloc 7 5 3,aim 2,aim 1").margin()
    };
    assert_eq!([margin(false), margin(true)], [Some(0), Some(1)]);
}
