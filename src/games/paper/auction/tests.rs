use super::super::tests::{Bench, loaded};
use super::lot::Card;
use super::*;
use crate::Game;

const fn temporary(stat: usize) -> Card {
    Card { permanent: false, stat: stat as u8 }
}

const fn permanent(stat: usize) -> Card {
    Card { permanent: true, stat: stat as u8 }
}

/// A has just paid for a lot and holds these points; the die will show `roll`.
fn won(cost: Card, gain: Card, held: [i32; 3], roll: u32) -> Bench<Auction> {
    let mut bench = Bench::<Auction>::new(r#"{"rules":{"heroHp":10}}"#);
    bench.play("alloc 5 5 5,alloc 5 5 5").rig(|desk, board| {
        (board.lots[0], board.temporary[0], board.step) = (Lot::new(cost, gain), held, Step::Resolve(0));
        desk.dice = loaded(&[(roll, 10)]);
    });
    bench
}

#[test]
fn a_temporary_stake_doubles_on_a_roll_that_reaches_it() {
    let held =
        |roll| won(temporary(ATTACK), temporary(MOBILITY), [6, 0, 0], roll).play("stake 5").state.board.temporary[0];
    assert_eq!([held(5), held(4)], [[1, 0, 10], [1, 0, 0]]);
    assert!(won(temporary(ATTACK), temporary(MOBILITY), [6, 0, 0], 1).refusal("stake 7").ends_with("points 1–6."));
}

#[test]
fn a_holding_is_tested_but_not_spent() {
    let after = |roll| {
        let bench = won(temporary(LIFE), permanent(LIFE), [0, 7, 0], roll);
        (bench.stats(1).unwrap().1, bench.state.board.temporary[0][LIFE])
    };
    assert_eq!([after(7), after(8)], [(60, 7), (50, 7)]);
}

#[test]
fn permanent_costs_leave_one_hp_and_fizzle_when_unaffordable() {
    assert_eq!(won(permanent(LIFE), temporary(ATTACK), [0; 3], 1).legal().last().unwrap(), "stake 4");
    let traded = won(permanent(LIFE), permanent(ATTACK), [0; 3], 1);
    assert_eq!((traded.stats(1), traded.state.board.temporary[0]), (Some((7, 40)), [0; 3]));
    let lot = won(temporary(ATTACK), temporary(LIFE), [0, 3, 3], 1).state.board.lots[0];
    assert_eq!((lot.roll, lot.gained), (0, Some(0)));
}

#[test]
fn temporary_life_absorbs_damage_first() {
    let mut bench = Bench::<Auction>::new(r#"{"rules":{"lots":0,"heroHp":10}}"#);
    bench
        .play("alloc 5 5 5,alloc 5 5 5")
        .rig(|_, board| (board.temporary, board.step) = ([[8, 0, 1], [0, 3, 1]], Step::NextLot));
    assert_eq!(bench.play("aim 0,aim 0").stats(2), Some((5, 50 - 34)));
    assert_eq!(bench.state.board.temporary[1], [5, 2, 5], "the refill rounds 16 HP up to 2 life");
}

#[test]
fn only_the_winner_pays_and_the_opener_alternates() {
    let mut bench = Bench::<Auction>::new("{}");
    let first = bench.play("alloc 5 5 5,alloc 5 5 5").state.table.priority;
    assert_eq!(bench.game.seat(&bench.state), first);
    assert_eq!((bench.play("pass,pass").state.board.lots.len(), bench.game.seat(&bench.state)), (2, 1 - first));
    assert!(bench.play("bid 2").refusal("bid 2").ends_with("points 3–15."));
    assert!(bench.play("bid 3,pass").refusal("pay 1 1 0").contains("exactly the bid"));
    assert_eq!(bench.game.seat(&bench.state), first);
    assert_eq!(bench.play("pay 2 1 0").state.board.temporary[usize::from(1 - first)], [5; 3]);
}

#[test]
fn the_tweaks_change_the_decks_the_refill_and_the_builds() {
    let mut bench = Bench::<Auction>::new(r#"{"rules":{"noTempLife":true,"lots":4,"balanced":true,"refill":"lot"}}"#);
    assert_eq!(bench.legal().len(), 7);
    let board = &bench.play("alloc 5 5 5,alloc 5 5 5,pass,pass,pass,pass,pass,pass").state.board;
    assert_eq!((board.lots.len(), board.temporary[0]), (4, [20, 0, 20]));
    assert!(board.lots.iter().all(|lot| usize::from(lot.gain.stat) != LIFE && lot.cost != temporary(LIFE)));
}

#[test]
fn the_minimal_model_splits_a_roll_between_boost_and_shield() {
    let mut bench = Bench::<Auction>::new(r#"{"rules":{"minimal":true}}"#);
    bench.state.table.dice = loaded(&[(3, 3), (1, 2)]);
    assert_eq!(bench.play("alloc 3 3 3,alloc 4 3 2").legal().len(), 5);
    assert_eq!((bench.play("boost 1,boost 0").stats(1), bench.margin()), (Some((3, 2)), Some(1)));
}
