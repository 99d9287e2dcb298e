//! The `builds` study: every build against every other, and the mixed equilibrium of that matrix.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::super::matrix::{Equilibrium, Matrix};
use super::super::metrics::result;
use super::super::op::Op;
use super::super::{Paper, State};
use super::{Duel, Step, heat_map};
use crate::lab::stats::estimate::{percent, rounded};
use crate::scene::{Control, Table};
use crate::{Fields, Game, Log, Result, Rng, Spec, Text, error, text};
use crate::{Findings, Procedure, Study};
use serde_json::{Value, json};

pub(crate) const STUDY: Study = Study {
    name: "builds",
    title: Text::new("配点矩阵", "Build matrix"),
    about: Text::new(
        "让每种配点与其余每种对打，画出热图并求混合均衡。",
        "Plays every build against every other, draws the heat map and finds its mixed equilibrium.",
    ),
    applies: |spec| spec.info().id == "duel",
    prepare,
};

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let games = fields.int("games", 2, 1..=1000, text!("每对配点的局数", "Games for each pair of builds"));
    Box::new(move |spec, bench| run(spec, games, &|share| bench.report(share)))
}

/// Plays one game between two builds with the spec's bots, and gives A's result.
fn play(game: &Paper<Duel>, start: &State<Step>, builds: [Op; 2], mut rng: Rng) -> i32 {
    let (mut state, mut builds) = (start.clone(), builds.into_iter());
    while let Some(op) = builds.next().or_else(|| game.choose(&state, 0, &mut rng)) {
        game.apply(&mut state, &op, &mut Log::silent()).expect("builds and bots' ops are legal");
    }
    result(&state.table)
}

fn name(build: &Op) -> String {
    format!("{}/{}/{}", build.numbers[0], build.numbers[1], build.numbers[2])
}

fn run(spec: &Spec, games: u32, progress: &dyn Fn(f64)) -> Result<Findings> {
    let game = Paper::<Duel>::new(&mut Fields::new(spec.json()))?;
    if game.rules.team > 1 {
        return Err(error!("配点矩阵只适用于一对一", "the build matrix needs one fighter a side").at("rules.team"));
    }
    let (start, stream, mut builds) =
        (game.start(spec.seed, &mut Log::silent()), Rng::new(spec.seed, "builds"), Vec::new());
    game.legal(&start, &mut builds);
    builds.sort_by_key(|build| build.numbers[2]);
    let count = builds.len();
    let matrix = Matrix::of(count, &|row, column| {
        if column == 0 {
            progress((row * row) as f64 / (count * count) as f64);
        }
        let meet = |nth: u32| {
            let rng = stream.branch((row * count + column) as u64).branch(nth.into());
            match nth % 2 {
                0 => play(&game, &start, [builds[row], builds[column]], rng),
                _ => -play(&game, &start, [builds[column], builds[row]], rng),
            }
        };
        (0..games).map(meet).sum::<i32>() as f32 / games as f32
    });
    Ok(findings(&builds, &matrix))
}

fn findings(builds: &[Op], matrix: &Matrix) -> Findings {
    let (count, unbeaten, cycles) = (builds.len(), matrix.unbeaten(), matrix.cycles());
    let Equilibrium { mix, played, exploitability } = matrix.equilibrium();
    let figures = |build: usize| [mix[build].into(), matrix.mean_score(build), matrix.worst_score(build)];
    let entry = |&build: &usize| {
        let [share, mean, worst] = figures(build).map(rounded);
        json!({"build": name(&builds[build]), "share": share, "mean": mean, "worst": worst})
    };
    let cells = |&build: &usize| {
        std::iter::once(Text::plain(name(&builds[build]))).chain(figures(build).map(percent)).collect()
    };
    let header = vec![
        text!("攻/命/机", "Build"),
        text!("比例", "Share"),
        text!("平均得分", "Mean score"),
        text!("最差得分", "Worst score"),
    ];
    Findings {
        json: json!({
            "builds": count,
            "unbeaten": unbeaten,
            "cycles": cycles,
            "exploitability": rounded(exploitability),
            "support": played.len(),
            "equilibrium": played.iter().map(entry).collect::<Value>(),
        }),
        controls: vec![
            Control::figure(heat_map::draw(builds, matrix, &mix)),
            Control::readouts(vec![
                (text!("配点数", "Builds"), Text::plain(count)),
                (text!("没有克星的", "With no counter"), Text::plain(unbeaten)),
                (text!("三者循环相克", "Cycles of three"), Text::plain(cycles)),
            ]),
            Control::table(Table {
                caption: text!("混合均衡", "The mixed equilibrium"),
                header,
                rows: played.iter().map(cells).collect(),
            }),
            Control::note(text!(
                "得分来自规格里机器人的对局；局数少时，均衡会随抽样而变。",
                "Scores come from the spec's bots. With few games, the equilibrium shifts with the sample."
            )),
        ],
    }
}
