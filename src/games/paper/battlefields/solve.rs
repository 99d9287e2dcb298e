//! The `solve` study: the whole base game, with no abstraction, by counterfactual regret minimisation.
//!
//! The first field is revealed before anyone plays, so each of its ten possible effects starts a
//! game of its own. Solving them one after another keeps memory under 100 MB.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::super::Prototype;
use super::Battlefields;
use super::cards::{Bonuses, DECK, Effect, Hand, cards, winner};
use crate::kernel::json::object;
use crate::lab::cfr::{Solver, Strategy, Tree, Turn};
use crate::lab::contest::{percent, rounded};
use crate::lab::study::{Findings, Procedure, Study};
use crate::scene::chart::{Axis, Plot, decimal};
use crate::scene::{self, Area, Control, Ink, Scene, Table};
use crate::{Fields, Result, Spec, Text, error, text};
use serde_json::{Map, Value};

pub(crate) const STUDY: Study = Study {
    name: "solve",
    title: Text::new("求解", "Solve"),
    about: Text::new(
        "用反事实遗憾最小化逼近均衡，并精确计算它还能被利用多少。",
        "Approaches an equilibrium by counterfactual regret minimisation, and computes exactly how exploitable it still is.",
    ),
    applies: |info| info.id == "battlefields",
    prepare,
};

const EFFECTS: [(&str, Effect); 10] = [
    ("lucky1", Effect::Lucky(1)),
    ("lucky2", Effect::Lucky(2)),
    ("lucky3", Effect::Lucky(3)),
    ("lucky4", Effect::Lucky(4)),
    ("lucky5", Effect::Lucky(5)),
    ("lucky6", Effect::Lucky(6)),
    ("odd", Effect::Odd),
    ("even", Effect::Even),
    ("big", Effect::Big),
    ("small", Effect::Small),
];
const FIXED: [(&str, Strategy, Text); 3] = [
    ("random", Strategy::Uniform, Text::new("对随机出牌的最佳应对", "Best response to random play")),
    ("lowestFirst", Strategy::First, Text::new("对从小到大出牌", "To lowest card first")),
    ("highestFirst", Strategy::Last, Text::new("对从大到小出牌", "To highest card first")),
];

/// The chance of an effect when one of `kinds` is drawn.
fn chance(effect: usize, kinds: usize) -> f32 {
    1.0 / kinds as f32 / if matches!(EFFECTS[effect].1, Effect::Lucky(_)) { 6.0 } else { 1.0 }
}

/// What both players have seen.
#[derive(Clone, Copy)]
pub(super) struct Public {
    /// Places in [`EFFECTS`].
    effects: [u8; 3],
    revealed: u8,
    rounds: u8,
    /// Each seat's cards that have not been played, ascending.
    unseen: [[u8; 6]; 2],
    margins: [i32; 3],
}

impl Public {
    pub fn opening(effect: usize) -> Self {
        Self { effects: [effect as u8; 3], revealed: 1, rounds: 0, unseen: [[1, 2, 3, 4, 5, 6]; 2], margins: [0; 3] }
    }

    fn next_effects(&self) -> impl Iterator<Item = usize> {
        let is_dealt = |effect: usize| {
            self.effects.iter().any(|dealt| EFFECTS[usize::from(*dealt)].1.id() == EFFECTS[effect].1.id())
        };
        (0..EFFECTS.len()).filter(move |effect| !is_dealt(*effect))
    }
}

pub(super) struct PublicTree {
    /// What each card counts for under each effect.
    values: [[i32; 7]; 10],
    /// After each number of rounds, the possible hands, as places from 1 among the unseen cards.
    hands: [Vec<Hand>; 4],
}

impl PublicTree {
    pub fn new(bonuses: &Bonuses) -> Self {
        let is_hand = |hand: Hand, rounds: u32| hand & !(DECK >> rounds & DECK) == 0 && hand.count_ones() == 4 - rounds;
        Self {
            values: EFFECTS.map(|(_, effect)| std::array::from_fn(|card| bonuses.value(effect, card as i32))),
            hands: [0, 1, 2, 3].map(|rounds| (0..=DECK).filter(|hand| is_hand(*hand, rounds)).collect()),
        }
    }

    #[inline]
    fn value(&self, node: &Public, seat: usize, place: usize, field: usize) -> i32 {
        self.values[usize::from(node.effects[field])][usize::from(node.unseen[seat][place])]
    }
}

impl Tree for PublicTree {
    type Node = Public;

    #[inline]
    fn turn(&self, node: &Public) -> Turn {
        match usize::from(node.rounds) {
            3 => Turn::Last { hands: 3, choices: [3; 2] },
            _ if node.revealed == node.rounds => Turn::Chance(node.next_effects().count()),
            rounds => {
                Turn::Moves { hands: self.hands[rounds].len(), choices: [4 - rounds; 2], signals: [6 - rounds; 2] }
            }
        }
    }

    fn outcome(&self, node: &Public, outcome: usize) -> (f32, Public) {
        let (effect, mut next) = (node.next_effects().nth(outcome).unwrap_or(0), *node);
        next.effects[usize::from(node.revealed)] = effect as u8;
        next.revealed += 1;
        (chance(effect, 5 - usize::from(node.revealed)), next)
    }

    fn play(&self, node: &Public, hand: usize, choice: usize) -> (usize, usize) {
        let rounds = usize::from(node.rounds);
        let hand = self.hands[rounds][hand];
        let place = cards(hand).nth(choice).unwrap_or(1);
        // The places above the played card close up.
        let left = hand & ((1 << place) - 1) | hand >> (place + 1) << place;
        (place as usize - 1, self.hands[rounds + 1].iter().position(|hand| *hand == left).unwrap_or(0))
    }

    #[inline]
    fn after(&self, node: &Public, places: [usize; 2]) -> Public {
        let (field, mut next) = (usize::from(node.rounds), *node);
        next.margins[field] = self.value(node, 0, places[0], field) - self.value(node, 1, places[1], field);
        next.unseen = [0, 1].map(|seat| {
            std::array::from_fn(|place| node.unseen[seat][(place + usize::from(place >= places[seat])).min(5)])
        });
        next.rounds += 1;
        next
    }

    #[inline]
    fn payoff(&self, node: &Public, hands: [usize; 2], fields: [usize; 2]) -> f32 {
        let added = [0, 1].map(|seat| self.value(node, seat, hands[seat], fields[seat]));
        let on = |seat: usize, field| if fields[seat] == field { added[seat] } else { 0 };
        winner([0, 1, 2].map(|field| node.margins[field] + on(0, field) - on(1, field))) as f32
    }
}

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let mut openings: Vec<_> =
        EFFECTS.iter().enumerate().map(|(effect, (name, _))| (*name, (effect, effect + 1))).collect();
    openings.push(("all", (0, EFFECTS.len())));
    let (first, end) = fields.choice(
        "opening",
        &openings,
        text!("战场 1 的效果；all 是整个游戏", "The effect on field 1; all is the whole game"),
    );
    let iterations = fields.int("iterations", 8, 1..=4096, text!("迭代次数", "Iterations"));
    Box::new(move |spec, progress| solve(spec, first..end, iterations, progress))
}

fn solve(spec: &Spec, openings: std::ops::Range<usize>, iterations: u32, progress: &dyn Fn(f64)) -> Result<Findings> {
    let (rules, _) = Battlefields::read(&mut Fields::new(spec.json()))?;
    if rules.betting || rules.alternating || rules.preview > 1 {
        return Err(error!(
            "只能求解基本游戏：请关掉 rules.betting、rules.alternating 和 rules.preview",
            "only the base game can be solved: turn off rules.betting, rules.alternating and rules.preview"
        ));
    }
    let tree = PublicTree::new(&rules.bonuses);
    let checkpoints: Vec<u32> = (1..=iterations).filter(|done| done.is_power_of_two() || *done == iterations).collect();
    let whole: f32 = openings.clone().map(|effect| chance(effect, 5)).sum();
    // What each seat's best response wins: against the fixed strategies, then at each checkpoint.
    let (mut responses, mut mixes) = (vec![[0.0; 2]; FIXED.len() + checkpoints.len()], Vec::new());
    for (nth, effect) in openings.clone().enumerate() {
        let mut solver = Solver::<_, 60>::new(&tree, Public::opening(effect));
        let mut found: Vec<_> = FIXED.iter().map(|fixed| solver.best_responses(fixed.1)).collect();
        for done in 1..=iterations {
            solver.train();
            found.extend(checkpoints.contains(&done).then(|| solver.best_responses(Strategy::Average)));
            progress((nth as f64 + f64::from(done) / f64::from(iterations)) / openings.len() as f64);
        }
        for (sums, wins) in responses.iter_mut().zip(found) {
            (0..2).for_each(|seat| sums[seat] += wins[seat] * f64::from(chance(effect, 5) / whole));
        }
        let mut mix = [0.0; 6];
        for (place, hand) in tree.hands[0].iter().enumerate() {
            cards(*hand)
                .zip(solver.opening(place, 4))
                .for_each(|(card, share)| mix[card as usize - 1] += f64::from(share) / 15.0);
        }
        mixes.push((effect, mix));
    }
    Ok(report(&rules.bonuses, &checkpoints, &responses, &mixes))
}

fn report(bonuses: &Bonuses, checkpoints: &[u32], responses: &[[f64; 2]], mixes: &[(usize, [f64; 6])]) -> Findings {
    // A payoff of −1 to 1 is a score of 0 to 1, so the edge over an even score is half the payoff.
    let edges: Vec<f64> = responses.iter().map(|[first, second]| (first + second) / 4.0).collect();
    let (fixed, curve) = edges.split_at(FIXED.len());
    let (left, [first, second]) = (curve[curve.len() - 1], responses[responses.len() - 1]);
    let mut readouts =
        vec![(text!("可被利用的得分", "Exploitability, in score"), Text::plain(decimal(100.0 * left, 3) + "%"))];
    let (mut against, mut openings) = (Map::new(), Map::new());
    for ((key, _, label), edge) in FIXED.into_iter().zip(fixed) {
        against.insert(key.to_owned(), rounded(0.5 + edge));
        readouts.push((label, percent(0.5 + edge)));
    }
    let mut rows = Vec::new();
    for (effect, mix) in mixes {
        openings.insert(EFFECTS[*effect].0.to_owned(), mix.iter().copied().map(rounded).collect());
        rows.push(std::iter::once(bonuses.name(EFFECTS[*effect].1)).chain(mix.map(percent)).collect());
    }
    let header = std::iter::once(text!("战场 1", "Field 1")).chain((1..=6).map(Text::plain)).collect();
    let point =
        |(done, edge): (&u32, &f64)| object([("iterations", (*done).into()), ("exploitability", rounded(*edge))]);
    Findings {
        json: object([
            ("exploitability", rounded(left)),
            ("value", object([("low", rounded(0.5 - second / 2.0)), ("high", rounded(0.5 + first / 2.0))])),
            ("curve", checkpoints.iter().zip(curve).map(point).collect()),
            ("bestResponse", Value::Object(against)),
            ("firstCard", Value::Object(openings)),
        ]),
        controls: vec![
            Control::readouts(readouts),
            Control::figure(chart(checkpoints, curve)),
            Control::table(Table {
                caption: text!("第一张牌各出多少", "How often each card is played first"),
                header,
                rows,
            }),
            Control::note(text!(
                "可被利用的得分，是最佳应对比 50% 多拿的部分；均衡时为 0。",
                "Exploitability is what a best response scores above 50%; at an equilibrium it is 0."
            )),
        ],
    }
}

fn chart(checkpoints: &[u32], curve: &[f64]) -> Scene {
    let steps: Vec<_> =
        checkpoints.iter().zip(curve).map(|(done, edge)| format!("{done}: {}%", decimal(100.0 * edge, 3))).collect();
    let (steps, names) = (steps.join(", "), checkpoints.iter().map(u32::to_string).collect::<Vec<_>>());
    let mut scene =
        Scene::new(400.0, 230.0, text!("各迭代次数的可被利用得分：{steps}", "Exploitability by iterations: {steps}"));
    let most = 100.0 * curve.iter().copied().fold(0.001, f64::max);
    let plot = Plot::new(
        Area::new(0.0, 0.0, 400.0, 230.0),
        Axis::named(&names, text!("迭代次数", "Iterations")),
        Axis::numeric(0.0, most, 0.0, text!("可被利用的得分（%）", "Exploitability (% of score)")),
    );
    plot.draw_axes(&mut scene);
    let points: Vec<_> = curve.iter().enumerate().map(|(slot, edge)| plot.point(slot as f64, 100.0 * edge)).collect();
    scene.add(scene::Node::line(points.clone()).stroke(Ink::Blue, 2.0));
    scene.add(scene::Node::dots(points, 6.0).fill(Ink::Blue));
    scene
}
