//! The `builds` study: every build against every other, and the mixed equilibrium of that matrix.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use super::super::metrics::result;
use super::super::op::Op;
use super::super::{Paper, State};
use super::{Duel, Step};
use crate::kernel::json::object;
use crate::lab::cfr::{Solver, Strategy, Tree, Turn};
use crate::lab::contest::{percent, rounded};
use crate::lab::study::{Findings, Procedure, Study};
use crate::scene::{Align, Control, Ink, Node, Point, Scene, Table};
use crate::{Fields, Game, Log, Result, Rng, Spec, Text, error, text};

pub(crate) const STUDY: Study = Study {
    name: "builds",
    title: Text::new("配点矩阵", "Build matrix"),
    about: Text::new(
        "让每种配点与其余每种对打，画出热图并求混合均衡。",
        "Plays every build against every other, draws the heat map and finds its mixed equilibrium.",
    ),
    applies: |info| info.id == "duel",
    prepare,
};

/// The builds of 30 points, which is the most that a spec allows.
const MOST_BUILDS: usize = 435;
/// The edge (a score of 75%) at which one build clearly beats another.
const CLEAR_EDGE: f32 = 0.5;
/// Builds that an equilibrium plays less often than this are not listed.
const LEAST_SHARE: f32 = 0.005;

struct Matrix {
    /// By mobility, then attack.
    builds: Vec<Op>,
    /// Wins less losses for the row's build, as a share of the games.
    edges: Vec<f32>,
}

impl Tree for Matrix {
    type Node = ();

    fn turn(&self, (): &()) -> Turn {
        Turn::Last { hands: 1, choices: [self.builds.len(); 2] }
    }

    fn payoff(&self, (): &(), _hands: [usize; 2], [row, column]: [usize; 2]) -> f32 {
        self.edge(row, column)
    }
}

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let games = fields.int("games", 2, 1..=1000, text!("每对配点的局数", "Games for each pair of builds"));
    Box::new(move |spec, progress| Ok(Matrix::play(spec, games, progress)?.findings()))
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

impl Matrix {
    fn play(spec: &Spec, games: u32, progress: &dyn Fn(f64)) -> Result<Self> {
        let game = Paper::<Duel>::new(&mut Fields::new(spec.json()))?;
        if game.rules.team > 1 {
            return Err(error!("配点矩阵只适用于一对一", "the build matrix needs one fighter a side").at("rules.team"));
        }
        let (start, stream, mut listed) =
            (game.start(spec.seed, &mut Log::silent()), Rng::new(spec.seed, "builds"), Vec::new());
        game.legal(&start, &mut listed);
        let with_mobility = |mobility| listed.iter().filter(move |build| build.numbers[2] == mobility);
        let builds: Vec<Op> = (0..game.rules.points).flat_map(with_mobility).copied().collect();
        let (count, mut edges) = (builds.len(), vec![0.0; builds.len() * builds.len()]);
        for row in 0..count {
            progress((row * row) as f64 / (count * count) as f64);
            for column in 0..row {
                let meet = |nth: u32| {
                    let rng = stream.branch((row * count + column) as u64).branch(nth.into());
                    match nth % 2 {
                        0 => play(&game, &start, [builds[row], builds[column]], rng),
                        _ => -play(&game, &start, [builds[column], builds[row]], rng),
                    }
                };
                let edge = (0..games).map(meet).sum::<i32>() as f32 / games as f32;
                (edges[row * count + column], edges[column * count + row]) = (edge, -edge);
            }
        }
        Ok(Self { builds, edges })
    }

    fn edge(&self, row: usize, column: usize) -> f32 {
        self.edges[row * self.builds.len() + column]
    }

    /// The triples in which each build clearly beats the next.
    fn cycles(&self) -> usize {
        let (all, beats) = (0..self.builds.len(), |row, column| self.edge(row, column) >= CLEAR_EDGE);
        let closing = |a: usize, b: usize| (0..a).filter(|c| beats(a, b) && beats(b, *c) && beats(*c, a)).count();
        all.map(|a| (0..a).map(|b| closing(a, b)).sum::<usize>()).sum()
    }

    fn findings(&self) -> Findings {
        let (count, mut solver) = (self.builds.len(), Solver::<_, MOST_BUILDS>::new(self, ()));
        (0..1000).for_each(|_| solver.train());
        let (mix, exploitability) = (solver.opening(0, count), solver.best_responses(Strategy::Average)[1] / 2.0);
        let row = |build: usize| self.edges[build * count..][..count].iter().map(|edge| f64::from(0.5 + edge / 2.0));
        let (mean, worst) = (|build| row(build).sum::<f64>() / count as f64, |build| row(build).fold(1.0, f64::min));
        let played: Vec<usize> = (0..count).filter(|build| mix[*build] >= LEAST_SHARE).collect();
        let (unbeaten, cycles) = ((0..count).filter(|build| worst(*build) >= 0.5).count(), self.cycles());
        let entry = |&build: &usize| {
            let [share, mean, worst] = [mix[build].into(), mean(build), worst(build)].map(rounded);
            object([("build", name(&self.builds[build]).into()), ("share", share), ("mean", mean), ("worst", worst)])
        };
        let cells = |&build: &usize| {
            vec![
                Text::plain(name(&self.builds[build])),
                percent(mix[build].into()),
                percent(mean(build)),
                percent(worst(build)),
            ]
        };
        let header = vec![
            text!("攻/命/机", "Build"),
            text!("比例", "Share"),
            text!("平均得分", "Mean score"),
            text!("最差得分", "Worst score"),
        ];
        Findings {
            json: object([
                ("builds", count.into()),
                ("unbeaten", unbeaten.into()),
                ("cycles", cycles.into()),
                ("exploitability", rounded(exploitability)),
                ("support", played.len().into()),
                ("equilibrium", played.iter().map(entry).collect()),
            ]),
            controls: vec![
                Control::figure(self.heat_map(&mix)),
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

    fn heat_map(&self, mix: &[f32]) -> Scene {
        const LEFT: f32 = 26.0;
        const TOP: f32 = 44.0;
        const SIDE: f32 = 315.0;
        const SHADES: i32 = 4;
        let words = text!(
            "热图：蓝色是该行的配点获胜，红色是落败；右侧横条是均衡。",
            "Heat map: blue where the row's build wins, red where it loses; bars on the right are the equilibrium."
        );
        let (count, mut scene) = (self.builds.len(), Scene::new(400.0, TOP + SIDE + 26.0, words));
        let pitch = SIDE / count as f32;
        let centre = |cell: usize| {
            Point::new(LEFT + pitch * ((cell % count) as f32 + 0.5), TOP + pitch * ((cell / count) as f32 + 0.5))
        };
        scene.add(Node::rect(LEFT, TOP, SIDE, SIDE, 0.0).fill(Ink::Well));
        for shade in (-SHADES..=SHADES).filter(|shade| *shade != 0) {
            let cells = (0..count * count).filter(|cell| (self.edges[*cell] * SHADES as f32).round() as i32 == shade);
            let ink = if shade > 0 { Ink::Blue } else { Ink::Red };
            scene.add(
                Node::dots(cells.map(centre).collect(), pitch).fill(ink).alpha(shade.abs() as f32 / SHADES as f32),
            );
        }
        let small = |x, y, words| Node::label(x, y, 11.0, words).fill(Ink::Muted);
        let most = mix.iter().copied().fold(0.0, f32::max);
        for (place, build) in self.builds.iter().enumerate() {
            let along = pitch * place as f32;
            scene.add(Node::rect(LEFT + SIDE + 4.0, TOP + along, 50.0 * mix[place] / most, pitch, 0.0).fill(Ink::Text));
            // A tick where each mobility starts, while there is room for it.
            if let [1, life, mobility] = build.numbers
                && life as f32 * pitch >= 12.0
            {
                scene.add(small(LEFT - 6.0, TOP + along + 5.0, Text::plain(mobility)).align(Align::Right));
                scene.add(small(LEFT + along + 4.0, TOP - 9.0, Text::plain(mobility)));
            }
        }
        scene.add(small(
            LEFT + SIDE / 2.0,
            14.0,
            text!("按机动（刻度）、再按攻击排列", "Builds by mobility (ticks), then by attack"),
        ));
        scene.add(small(LEFT + SIDE + 29.0, TOP - 9.0, text!("均衡", "mix")));
        scene.add(small(LEFT + 80.0, TOP + SIDE + 14.0, text!("■ 该行获胜", "■ the row wins")).fill(Ink::Blue));
        scene.add(small(LEFT + SIDE - 80.0, TOP + SIDE + 14.0, text!("■ 该行落败", "■ the row loses")).fill(Ink::Red));
        scene
    }
}
