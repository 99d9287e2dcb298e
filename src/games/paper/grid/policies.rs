//! The `policies` study: a round robin between ways to play a grid, to see how many of them win.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::super::desk::ALLOC;
use super::super::matrix::Matrix;
use super::super::metrics::result;
use super::super::op::Op;
use super::super::settings::Policy;
use super::super::studies::counts::{Counts, jackknife};
use super::super::studies::play_out;
use super::super::{Paper, State};
use super::Grid;
use super::about::{HIRE, SKIP};
use super::rules::Board;
use crate::lab::stats::estimate::{percent, rounded, table};
use crate::lab::studies::AS_RELEASED;
use crate::scene::{Control, Table};
use crate::{Fields, Game, Result, Rng, Spec, Text, text};
use crate::{Findings, Procedure, Study};
use serde_json::{Map, json};

pub(crate) const STUDY: Study = Study {
    name: "policies",
    title: Text::new("打法循环赛", "Round robin of policies"),
    about: Text::new(
        "让十六种打法（配点、进退、是否雇佣）两两对局，看有多少种能赢。",
        "Sixteen policies (build, stance and hiring) play each other, to show how many of them win.",
    ),
    applies: |spec| ["neutrals", "bases"].contains(&spec.info().id),
    prepare,
};

/// Each build's stats, in fifteenths of the points.
const BUILDS: [(&str, [i32; 3]); 4] =
    [("striker", [9, 3, 3]), ("tank", [3, 9, 3]), ("runner", [3, 3, 9]), ("balanced", [5, 5, 5])];
const STANCES: [(&str, Policy); 2] = [("bold", Policy::Heuristic), ("timid", Policy::Timid)];

struct Plan {
    name: String,
    build: [i32; 3],
    stance: Policy,
    /// Whether it hires whenever it may and builds as the heuristic does, or does neither.
    recruits: bool,
}

fn plans() -> Vec<Plan> {
    let mut plans = Vec::new();
    for (build_name, build) in BUILDS {
        for (stance_name, stance) in STANCES {
            for (habit, recruits) in [("hiring", true), ("alone", false)] {
                plans.push(Plan { name: format!("{build_name} {stance_name} {habit}"), build, stance, recruits });
            }
        }
    }
    plans
}

impl Plan {
    fn choose<const BASES: bool>(&self, game: &Paper<Grid<BASES>>, state: &State<Board>, rng: &mut Rng) -> Option<Op> {
        let advice = game.by_rule_of_thumb(state, self.stance, rng)?;
        let offers = &state.table.ask.as_ref()?.offers.0;
        let least = |verb| offers.iter().map(|offer| offer.nearest([0; 3])).find(|op| op.is(verb));
        if advice.is(&ALLOC) {
            Some(offers[0].nearest(self.build.map(|share| share * game.rules.0.points / 15)))
        } else if !self.recruits {
            least(&SKIP).or(Some(advice))
        } else {
            least(&HIRE).filter(|_| advice.is(&SKIP)).or(Some(advice))
        }
    }
}

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let seeds = fields.int(
        "seeds",
        10,
        1..=1000,
        text!("每对打法的种子数；每个种子换边各下一局", "Seeds for each pair of policies, each played from both seats"),
    );
    Box::new(move |spec, bench| {
        let play = if spec.info().id == "bases" { round_robins::<true> } else { round_robins::<false> };
        let plans = plans();
        Ok(findings(&plans, &play(spec, &plans, seeds, &|share| bench.report(share))?))
    })
}

/// One round robin for each seed.
fn round_robins<const BASES: bool>(
    spec: &Spec,
    plans: &[Plan],
    seeds: u32,
    progress: &dyn Fn(f64),
) -> Result<Vec<Counts>> {
    let game = Paper::<Grid<BASES>>::new(&mut Fields::new(spec.json()))?;
    let round_robin = |seed: u32| {
        progress(f64::from(seed - 1) / f64::from(seeds));
        let (mut counts, all) = (Counts::default(), 0..plans.len());
        for seats @ [a, b] in all.clone().flat_map(|a| all.clone().map(move |b| [a, b])).filter(|[a, b]| a != b) {
            let end = play_out(&game, seed, |state, rng| {
                plans[seats[usize::from(game.seat(state))]].choose(&game, state, rng)
            });
            for (own, rival, result) in [(a, b, result(&end.table)), (b, a, -result(&end.table))] {
                counts.add("wins", own as i32, (result > 0).into());
                counts.add("edge", (own * plans.len() + rival) as i32, result.into());
            }
            counts.add("games", 0, 1);
        }
        counts
    };
    Ok((1..=seeds).map(round_robin).collect())
}

fn matrix(plans: usize, counts: &Counts) -> Matrix {
    let games_a_pair = counts.total("games") / (plans * (plans - 1) / 2) as f64;
    Matrix::of(plans, &|row, column| (counts.of_kind("edge", (row * plans + column) as i32) / games_a_pair) as f32)
}

fn findings(plans: &[Plan], batches: &[Counts]) -> Findings {
    let (count, whole) = (plans.len(), matrix(plans.len(), &Counts::sum(batches)));
    let winners = jackknife(batches, false, &|counts| libm::exp2(counts.entropy("wins")));
    let best_score = jackknife(batches, true, &|counts| {
        let matrix = matrix(count, counts);
        (0..count).map(|plan| matrix.mean_score(plan)).fold(0.0, f64::max)
    });
    let (equilibrium, mut scores, mut rows) = (whole.equilibrium(), Map::new(), Vec::new());
    for (place, plan) in plans.iter().enumerate() {
        scores.insert(plan.name.clone(), rounded(whole.mean_score(place)));
        let figures = [whole.mean_score(place), whole.worst_score(place), equilibrium.mix[place].into()];
        rows.push(std::iter::once(Text::plain(&plan.name)).chain(figures.map(percent)).collect());
    }
    let played: Vec<_> = equilibrium.played.iter().map(|place| &plans[*place].name).collect();
    let header = vec![
        text!("打法", "Policy"),
        text!("平均得分", "Mean score"),
        text!("最差得分", "Worst score"),
        text!("均衡比例", "Equilibrium"),
    ];
    let summary = vec![
        winners.row(text!("有效的获胜打法数", "Effective number of winners")),
        best_score.row(text!("最佳打法的得分", "The best policy's score")),
    ];
    let mut json = json!({
                "variety": {"winners": winners.json(), "bestScore": best_score.json(), "equilibrium": played},
                "scores": scores,
    });
    json[AS_RELEASED] = json.clone();
    json[AS_RELEASED]["variety"]["winners"] = winners.released_json();
    json[AS_RELEASED]["variety"]["bestScore"] = best_score.released_json();
    Findings {
        json,
        controls: vec![
            table(text!("多样性", "Variety"), summary),
            Control::table(Table { caption: STUDY.title, header, rows }),
        ],
    }
}
