#![allow(clippy::float_arithmetic, reason = "the solver's results are floats")]

use super::super::tests::Bench;
use super::solve::{Public, PublicTree};
use super::*;
use crate::lab::cfr::{Tree, Turn};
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
    [0, 1].map(|seat| bench.game.rules.sums(&bench.state.board, seat))
}

#[test]
fn small_cards_gain_one_in_the_essays_example_and_four_by_default() {
    assert_eq!([1, 2].map(|card| bonuses(r#"{"small":1}"#).value(Small, card)), [2, 3]);
    assert_eq!([1, 2].map(|card| bonuses("{}").value(Small, card)), [5, 6]);
}

#[test]
fn two_fields_win() {
    let mut bench = dealt("{}", [Odd, Small, Lucky(2)], [[1, 2, 3, 6], [1, 4, 5, 6]]);
    assert!(bench.refusal("play 5").ends_with("from your hand. Allowed now: 1, 2, 3, 6."));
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
fn the_bonuses_equalise_only_the_cards_that_they_boost() {
    let bonuses = bonuses("{}");
    let boosted = |effect, cards: [i32; 3]| cards.map(|card| bonuses.value(effect, card));
    assert_eq!([boosted(Odd, [1, 3, 5]), boosted(Even, [2, 4, 6])], [[5, 7, 9]; 2]);
    assert_eq!([boosted(Big, [4, 5, 6]), boosted(Small, [1, 2, 3])], [[5, 6, 7]; 2]);
    let thirtieths = |card| {
        (1..=6)
            .flat_map(|face| [Odd, Even, Big, Small, Lucky(face)])
            .map(|effect| bonuses.value(effect, card))
            .sum::<i32>()
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(thirtieths), [84, 107, 142, 147, 182, 205]);
}

#[test]
fn every_hand_has_a_card_for_every_fixed_effect() {
    let (bonuses, hands) = (bonuses("{}"), (0..=DECK).filter(|hand| hand & 1 == 0 && hand.count_ones() == HAND));
    let is_boosted = |hand, effect| cards(hand).any(|card| bonuses.value(effect, card) > card);
    assert_eq!(
        hands.filter(|hand| [Odd, Even, Big, Small].iter().all(|effect| is_boosted(*hand, *effect))).count(),
        15
    );
}

#[test]
fn each_reveal_narrows_what_is_left() {
    let mut bench = dealt("{}", [Odd, Even, Big], [[1, 2, 3, 4], [1, 4, 5, 6]]);
    assert_eq!([Effect::remaining(&[Odd]).count(), Effect::remaining(&[Odd, Lucky(3)]).count()], [4, 3]);
    assert_eq!(bench.play("play 1,play 5,play 2,play 6,play 4,play 4").state.board.unseen(1).count_ones(), 3);
}

/// The score and the draws, in permille, of one hand played at random against any hand played so.
fn random_play(bonuses: &Bonuses, own: Hand) -> [i64; 2] {
    let orders = |pool: Hand| {
        let all = (0..6 * 6 * 6 * 6).map(|code| [1, 6, 36, 216].map(|place| code / place % 6 + 1));
        all.filter(|order| order.iter().fold(0, |used, card| used | pool & 1 << card).count_ones() == 4)
            .collect::<Vec<[i32; 4]>>()
    };
    let (own, rivals, mut counts) = (orders(own), orders(DECK), [0_i64; 3]);
    // Random play treats the fields alike, so each set of three effects counts once.
    let kinds = |face| [Odd, Even, Big, Small, Lucky(face)];
    for (set, face) in
        (0_u8..32).filter(|set| set.count_ones() == 3).flat_map(|set| (1..=6).map(move |face| (set, face)))
    {
        let effects: Vec<_> = (0..5).filter(|kind| set >> kind & 1 == 1).map(|kind| kinds(face)[kind]).collect();
        let sums = |orders: &[[i32; 4]]| {
            let sum = |order: &[i32; 4], last, field: usize| {
                bonuses.value(effects[field], order[field])
                    + i32::from(last == field) * bonuses.value(effects[field], order[3])
            };
            orders
                .iter()
                .flat_map(|order| (0..3).map(move |last| [0, 1, 2].map(|field| sum(order, last, field))))
                .collect::<Vec<_>>()
        };
        let rivals = sums(&rivals);
        for own in sums(&own) {
            rivals.iter().for_each(|rival| {
                counts[(winner([own[0] - rival[0], own[1] - rival[1], own[2] - rival[2]]) + 1) as usize] += 1
            });
        }
    }
    let games: i64 = counts.iter().sum();
    [1000 * counts[2] + 500 * counts[1], 1000 * counts[1]].map(|share| (share + games / 2) / games)
}

#[test]
fn effects_reduce_the_luck_of_the_deal() {
    let plain = bonuses(r#"{"odd":0,"even":0,"big":0,"small":0,"lucky":0}"#);
    let scores = |cards| [random_play(&plain, hand(cards))[0], random_play(&bonuses("{}"), hand(cards))[0]];
    assert_eq!([scores([3, 4, 5, 6]), scores([1, 2, 3, 4])], [[858, 703], [122, 297]]);
}

#[test]
fn the_solvers_tree_is_the_game() {
    let (tree, mut rng) = (PublicTree::new(&bonuses("{}")), Rng::new(1, "tree"));
    let effects = [Lucky(1), Lucky(2), Lucky(3), Lucky(4), Lucky(5), Lucky(6), Odd, Even, Big, Small];
    let all_hands: Vec<Hand> = (0..=DECK).filter(|hand| hand & 1 == 0 && hand.count_ones() == HAND).collect();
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
