use super::super::table::NEUTRAL;
use super::super::tests::Bench;
use super::super::verdict::Ending;
use super::rules::Step;
use super::*;

/// A round about to start at `step`, with the flagships (ids 1 and 2) at home and these other units.
fn staged(rules: &str, step: Step, priority: u8, units: &[(u8, Kind, i32, [i32; 3])]) -> Bench<Lane> {
    let mut bench = Bench::<Lane>::new(&format!(r#"{{"rules":{{"income":3,{rules}}}}}"#));
    bench.rig(|desk, board| {
        desk.stage(&[&[(0, Kind::Flagship, 0, [4, 6, 0]), (1, Kind::Flagship, 4, [4, 6, 0])], units].concat());
        (desk.priority, board.step, board.purses, board.loot) = (priority, step, [12, 12], [7, 0, 0]);
    });
    bench
}

fn cells(bench: &Bench<Lane>, ids: &[i32]) -> Vec<i32> {
    ids.iter().map(|id| bench.state.table.unit(*id).unwrap().cell).collect()
}

const fn mercenary(side: u8, cell: i32) -> (u8, Kind, i32, [i32; 3]) {
    (side, Kind::Mercenary, cell, [1, 9, 0])
}

#[test]
fn savings_earn_interest() {
    let mut bench = staged(r#""lootDie":0"#, Step::Hire, 0, &[]);
    assert!(bench.refusal("hire 9 4").ends_with("total 2–12."));
    assert_eq!(bench.play("nohire,hire 4 4,hold,hold").state.board.purses, [17, 7]);
    assert_eq!(bench.game.rules.earnings(100), 6);
}

#[test]
fn loot_is_divided_between_the_captor_and_the_purse() {
    let captured = |rules| {
        let mut bench = staged(rules, Step::Sail, 0, &[(NEUTRAL, Kind::Neutral, 1, [3, 4, 0])]);
        assert!(bench.refusal("back").contains("may not leave the lane"));
        bench.play("forward,hold");
        bench
    };
    let mut bench = captured("");
    assert_eq!((bench.stats(1), bench.state.board.purses[0]), (Some((4, 570)), 17));
    assert_eq!((bench.play("boost 1 2 1").stats(1), bench.state.board.purses[0]), (Some((6, 670)), 21));
    let bench = captured(r#""capture":"plus1""#);
    assert_eq!((bench.stats(1), bench.state.board.purses[0]), (Some((5, 670)), 24));
}

#[test]
fn enemies_meet_and_never_pass() {
    let meeting = |priority| cells(&staged("", Step::March, priority, &[mercenary(0, 1), mercenary(1, 2)]), &[3, 4]);
    assert_eq!([meeting(0), meeting(1)], [[2, 2], [1, 1]]);
}

#[test]
fn a_full_cell_holds_up_the_column() {
    let column = [mercenary(0, 4), mercenary(0, 3), mercenary(0, 3), mercenary(0, 2), mercenary(0, 2)];
    assert_eq!(cells(&staged("", Step::March, 0, &column), &[3, 4, 5, 6, 7]), [4, 4, 3, 3, 2]);
}

#[test]
fn an_engaged_flagship_cannot_advance() {
    assert_eq!(cells(staged("", Step::Sail, 0, &[mercenary(1, 0)]).play("forward,forward"), &[1, 2]), [0, 3]);
}

#[test]
fn the_payout_rewards_the_result_and_a_little_thrift() {
    let mut bench = staged("", Step::Hire, 0, &[]);
    bench.rig(|desk, board| {
        board.purses = [25, 200];
        desk.finish(1, Ending::Defeat);
    });
    assert_eq!([0, 1].map(|seat| payout(&bench.state.table, &bench.state.board, seat)), [12, 9]);
}
