//! The figures that test the essay's claims about the battlefields.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::super::Paper;
use super::super::studies::Essay;
use super::super::studies::exact::{Fact, mean, rounded_list};
use super::super::studies::habits::Habit;
use super::super::studies::habits::Reading::{Chance, Ratio};
use super::cards::Effect::{self, Big, Even, Lucky, Odd, Small};
use super::cards::{Bonuses, CARDS, DECK, HAND, Hand, cards, hands, winner};
use super::{Battlefields, Board};
use crate::Text;
use crate::lab::stats::estimate::rounded;
use serde_json::{Value, json};

const FIXED_EFFECTS: [Effect; 4] = [Odd, Even, Big, Small];
const HIGHEST_HAND: Hand = 0b111_1000;
const LOWEST_HAND: Hand = 0b001_1110;

impl Essay for Battlefields {
    const FACTS: &'static [Fact<Self>] = &[
        ("boosted", Text::new("得到加成的牌变成几点", "What the boosted cards become"), boosted),
        ("averages", Text::new("各类牌在全部效果下的平均值", "Average worth over all effects"), averages),
        ("suitedHands", Text::new("每种固定效果都用得上的手牌", "Hands that suit every fixed effect"), suited_hands),
        ("candidates", Text::new("每次揭晓后剩下的可能", "What is left to guess"), candidates),
        (
            "luckOfTheDeal",
            Text::new("随机出牌时 3456 和 1234 的得分", "Scores of 3456 and 1234 in random play"),
            |game| rounded_list([HIGHEST_HAND, LOWEST_HAND].map(|hand| random_play(&game.rules.bonuses, hand).0)),
        ),
        ("randomDraws", Text::new("随机出牌的平局率", "Draws in random play"), |game| {
            rounded(random_play(&game.rules.bonuses, DECK).1)
        }),
    ];
    const HABITS: &'static [Habit] = &[
        ("chips", Text::new("A 净赢的筹码", "A's net chips"), Ratio("chips", "games")),
        (
            "reversals",
            Text::new("最后一张牌翻盘", "Reversed by the last cards"),
            Chance(|counts| counts.total("reversal"), "games"),
        ),
    ];
}

/// The five effects, when the lucky die shows `face`.
fn effects(face: i32) -> [Effect; 5] {
    [Odd, Even, Big, Small, Lucky(face)]
}

fn boosted_cards(bonuses: &Bonuses, effect: Effect, hand: Hand) -> impl Iterator<Item = i32> {
    cards(hand).filter_map(move |card| Some(bonuses.value(effect, card)).filter(|value| *value > card))
}

fn boosted(game: &Paper<Battlefields>) -> Value {
    let values = |effect| boosted_cards(&game.rules.bonuses, effect, DECK).collect::<Value>();
    FIXED_EFFECTS.iter().map(|effect| (effect.id(), values(*effect))).collect()
}

fn averages(game: &Paper<Battlefields>) -> Value {
    let worths = |card| (1..=CARDS).flat_map(effects).map(move |effect| game.rules.bonuses.value(effect, card));
    let average = |cards: [i32; 3]| mean(cards.into_iter().flat_map(worths));
    json!({
        "cards": rounded_list(cards(DECK).map(|card| mean(worths(card)))),
        "odd": rounded(average([1, 3, 5])),
        "even": rounded(average([2, 4, 6])),
        "bigLessSmall": rounded(average([4, 5, 6]) - average([1, 2, 3])),
    })
}

fn suited_hands(game: &Paper<Battlefields>) -> Value {
    let is_suited =
        |hand: &Hand| FIXED_EFFECTS.iter().all(|effect| boosted_cards(&game.rules.bonuses, *effect, *hand).count() > 0);
    json!({"suited": hands(DECK, HAND).filter(is_suited).count(), "of": hands(DECK, HAND).count()})
}

fn candidates(_game: &Paper<Battlefields>) -> Value {
    let ordered_pairs: usize = Effect::remaining(&[Odd]).map(|second| Effect::remaining(&[Odd, second]).count()).sum();
    let three_played = Board { played: [(); 2].map(|()| (1..=3).collect()), ..Board::default() };
    json!({
        "effectPairs": ordered_pairs / 2,
        "lastEffects": Effect::remaining(&[Odd, Even]).count(),
        "lastCards": three_played.unseen(1).count_ones(),
    })
}

/// The field sums of every way to play four cards of `pool`.
fn every_play(bonuses: Bonuses, effects: [Effect; 3], pool: Hand) -> Vec<[i32; 3]> {
    let mut orders = vec![Vec::new()];
    for _ in 0..HAND {
        let longer = |order: &Vec<i32>| {
            cards(pool)
                .filter(|card| !order.contains(card))
                .map(|card| [order, &[card][..]].concat())
                .collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(longer).collect();
    }
    let board = |order: &Vec<i32>, last| Board {
        effects: effects.into(),
        played: [order.iter().copied().collect(), Default::default()],
        last: [last, 0],
        ..Board::default()
    };
    orders.iter().flat_map(|order| (1..=3).map(|last| board(order, last).sums(&bonuses, 0))).collect()
}

/// The score and the share of draws of four cards from `pool` against any hand, both played at random.
fn random_play(bonuses: &Bonuses, pool: Hand) -> (f64, f64) {
    let mut results = [0_u32; 3];
    // Random play treats the fields alike, so each set of three effects counts once.
    for (set, face) in hands(0b11_1110, 3).flat_map(|set| (1..=CARDS).map(move |face| (set, face))) {
        let mut dealt = cards(set).map(|nth| effects(face)[nth as usize - 1]);
        let dealt = [(); 3].map(|()| dealt.next().expect("a set has three effects"));
        let rivals = every_play(*bonuses, dealt, DECK);
        for own in every_play(*bonuses, dealt, pool) {
            for rival in &rivals {
                results[(winner([own[0] - rival[0], own[1] - rival[1], own[2] - rival[2]]) + 1) as usize] += 1;
            }
        }
    }
    let [losses, draws, wins] = results.map(f64::from);
    ((wins + draws / 2.0) / (losses + draws + wins), draws / (losses + draws + wins))
}
