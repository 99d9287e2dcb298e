#![allow(clippy::float_arithmetic, reason = "the solver's results are floats")]

use super::super::tests::Bench;
use super::cards::hands;
use super::tree::{Public, PublicTree};
use super::*;
use crate::games::paper::cfr::{Tree, Turn};
use crate::{Game, Log};
use Effect::{Big, Even, Lucky, Odd, Small};

fn hand(cards: [i32; 4]) -> Hand {
    cards.iter().map(|card| 1 << card).sum()
}

fn dealt(rules: &str, effects: [Effect; 3], hands: [[i32; 4]; 2]) -> Bench<Battlefields> {
    let mut bench = Bench::<Battlefields>::new(&format!(r#"{{"rules":{rules}}}"#));
    bench.rig(|_, board| (board.effects, board.hands) = (effects.into(), hands.map(hand)));
    bench
}

fn bonuses(rules: &str) -> Bonuses {
    Bench::<Battlefields>::new(&format!(r#"{{"rules":{rules}}}"#)).game.rules.bonuses
}

fn sums(bench: &Bench<Battlefields>) -> [[i32; 3]; 2] {
    [0, 1].map(|seat| bench.state.board.sums(&bench.game.rules.bonuses, seat))
}

#[test]
fn small_cards_gain_one_in_the_essays_example_and_four_by_default() {
    assert_eq!([1, 2].map(|card| bonuses(r#"{"small":1}"#).value(Small, card)), [2, 3]);
    assert_eq!([1, 2].map(|card| bonuses("{}").value(Small, card)), [5, 6]);
}

#[test]
fn two_fields_win() {
    let mut bench = dealt("{}", [Odd, Small, Lucky(2)], [[1, 2, 3, 6], [1, 4, 5, 6]]);
    assert!(bench.refusal("play 5").ends_with("takes one card from your hand."));
    assert!(bench.refusal("last 1").contains("The last card is sent in round four."));
    bench.play("play 1,play 5,play 3,play 4,play 2,play 6,last 1,last 2");
    assert_eq!((sums(&bench), bench.margin()), ([[11, 7, 7], [9, 9, 6]], Some(1)));
}

#[test]
fn level_fields_go_to_the_grand_total() {
    let mut bench = dealt("{}", [Odd, Even, Big], [[1, 2, 3, 4], [1, 4, 5, 6]]);
    bench.play("play 1,play 5,play 2,play 6,play 4,play 4,last 1,last 2");
    assert_eq!((sums(&bench), bench.margin()), ([[12, 5, 5], [9, 10, 5]], Some(-1)));
}

#[test]
fn a_fold_forfeits_what_was_called() {
    let mut bench = dealt(r#"{"betting":true}"#, [Odd, Small, Lucky(2)], [[1, 2, 3, 6], [1, 4, 5, 6]]);
    assert_eq!(bench.play("play 1,play 5").legal(), ["check", "bet 1", "bet 2", "bet 3", "fold"]);
    assert_eq!(bench.game.seat(&bench.state), 1);
    assert_eq!(bench.play("bet 2,call,play 3,play 4,bet 3,fold").margin(), Some(3));
}

#[test]
fn alternation_shows_bs_last_field_but_not_the_card() {
    let mut bench = dealt(r#"{"alternating":true}"#, [Odd, Even, Big], [[1, 2, 3, 4], [1, 4, 5, 6]]);
    assert_eq!(bench.play("play 1").state.board.played[0][..], [1]);
    let board = &bench.play("play 5,play 2,play 6,play 4,play 4,last 2").state.board;
    assert_eq!((board.last, board.played[1].len()), ([0, 2], 3));
    assert_eq!(bench.play("last 1").margin(), Some(-1));
}

#[test]
fn preview_shows_fields_at_set_up() {
    let shown = |preview| {
        Bench::<Battlefields>::new(&format!(r#"{{"rules":{{"preview":{preview}}}}}"#)).state.board.effects.len()
    };
    assert_eq!([0, 2, 3].map(shown), [1, 2, 3]);
}

#[test]
fn a_guess_at_the_rivals_hand_ignores_the_real_one() {
    let guess = |rival, seed| {
        let mut bench = dealt("{}", [Odd, Even, Big], [[1, 2, 3, 4], rival]);
        bench.play("play 1,play 5");
        bench.game.resample(&mut bench.state, 0, &mut Rng::new(seed, "guess"));
        bench.state.board.hands
    };
    assert!((1..100).all(|seed| guess([1, 2, 3, 5], seed) == guess([3, 4, 5, 6], seed)));
    let guesses: std::collections::BTreeSet<_> = (1..100).map(|seed| guess([1, 2, 3, 5], seed)).collect();
    assert!(guesses.len() == 10 && guesses.iter().all(|hands| hands[0] == 0b1_1100 && hands[1] >> 5 & 1 == 0));
}

#[test]
fn the_solvers_tree_is_the_game() {
    let (tree, mut rng) = (PublicTree::new(&bonuses("{}")), Rng::new(1, "tree"));
    let effects = [Lucky(1), Lucky(2), Lucky(3), Lucky(4), Lucky(5), Lucky(6), Odd, Even, Big, Small];
    let all_hands: Vec<Hand> = hands(DECK, HAND).collect();
    for seed in 1..=500 {
        let Bench { game, .. } = Bench::<Battlefields>::new("{}");
        let mut state = game.start(seed, &mut Log::silent());
        let mut node = Public::opening(effects.iter().position(|effect| *effect == state.board.effects[0]).unwrap());
        let mut hands = state.board.hands.map(|hand| all_hands.iter().position(|other| *other == hand).unwrap());
        for round in 0..4 {
            if let Turn::Chance(outcomes) = tree.turn(&node) {
                assert!(((0..outcomes).map(|outcome| tree.outcome(&node, outcome).0).sum::<f32>() - 1.0).abs() < 1e-6);
                let mut fresh = effects
                    .iter()
                    .filter(|effect| state.board.effects[..round].iter().all(|old| old.id() != effect.id()));
                node = tree.outcome(&node, fresh.position(|effect| *effect == state.board.effects[round]).unwrap()).1;
            }
            let choices = [(); 2].map(|()| {
                let mut legal = Vec::new();
                game.legal(&state, &mut legal);
                let choice = rng.below(legal.len() as u32) as usize;
                game.apply(&mut state, &legal[choice], &mut Log::silent()).unwrap();
                choice
            });
            if round == 3 {
                assert_eq!(tree.payoff(&node, hands, choices), result(&state.table) as f32);
            } else {
                let plays = [0, 1].map(|seat| tree.play(&node, hands[seat], choices[seat]));
                (node, hands) = (tree.after(&node, plays.map(|play| play.0)), plays.map(|play| play.1));
            }
        }
    }
}
