//! The `solve` study: the whole base game, with no abstraction, by counterfactual regret minimisation.
//!
//! The first field is revealed before anyone plays, so each of its ten possible effects starts a
//! game of its own. Solving them one after another keeps memory under 100 MB.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::super::Prototype;
use super::Battlefields;
use super::cards::{Bonuses, Effect, cards};
use super::tree::{EFFECTS, Public, PublicTree, chance};
use crate::games::paper::cfr::{Solver, Strategy};
use crate::lab::stats::estimate::{percent, rounded};
use crate::scene::chart::{Axis, Plot, decimal};
use crate::scene::{self, Area, Control, Ink, Scene, Table};
use crate::{Fields, Result, Spec, Text, error, text};
use crate::{Findings, Procedure, Study};
use serde_json::{Map, Value, json};

pub(crate) const STUDY: Study = Study {
    name: "solve",
    title: Text::new("求解", "Solve"),
    about: Text::new(
        "用反事实遗憾最小化逼近均衡，并精确计算它还能被利用多少。",
        "Approaches an equilibrium by counterfactual regret minimisation, and computes exactly how exploitable it still is.",
    ),
    applies: |spec| spec.info().id == "battlefields",
    prepare,
};

const FIXED: [(&str, Strategy, Text); 3] = [
    ("random", Strategy::Uniform, Text::new("对随机出牌的最佳应对", "Best response to random play")),
    ("lowestFirst", Strategy::First, Text::new("对从小到大出牌", "To lowest card first")),
    ("highestFirst", Strategy::Last, Text::new("对从大到小出牌", "To highest card first")),
];

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let opening =
        |(place, (name, effect)): (usize, &(&'static str, Effect))| (*name, effect.label(), (place, place + 1));
    let mut openings: Vec<_> = EFFECTS.iter().enumerate().map(opening).collect();
    openings.push(("all", text!("全部，即整个游戏", "All: the whole game"), (0, EFFECTS.len())));
    let (first, end) = fields.options("opening", &openings, text!("战场 1 的效果", "The effect on field 1"));
    let iterations = fields.int("iterations", 8, 1..=4096, text!("迭代次数", "Iterations"));
    Box::new(move |spec, bench| solve(spec, first..end, iterations, &|share| bench.report(share)))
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
    let point = |(done, edge): (&u32, &f64)| json!({"iterations": done, "exploitability": rounded(*edge)});
    Findings {
        json: json!({
            "exploitability": rounded(left),
            "value": {"low": rounded(0.5 - second / 2.0), "high": rounded(0.5 + first / 2.0)},
            "curve": checkpoints.iter().zip(curve).map(point).collect::<Value>(),
            "bestResponse": against,
            "firstCard": openings,
        }),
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
