//! The `contest` study: what bots playing each other say about any two-seat game.

mod record;

use super::AS_RELEASED;
use crate::lab::report::lines::{Line, Lines, Mark};
use crate::lab::report::sheet::Labels;
use crate::lab::report::wording::{bots, spec_name, statement};
use crate::lab::stats::estimate::{Estimate, table};
use crate::scene::Control;
use crate::{Bench, Fields, Findings, Procedure, Result, Spec, Study, Text, text};
use record::{Player, Record};
use serde_json::{Map, Value, json};

/// The first release's defaults, which a claim written then relies on.
const RELEASED_GAMES: usize = 20;
const RELEASED_PAIRS: usize = 5;

pub(crate) const STUDY: Study = Study {
    name: "contest",
    title: Text::new("双人对局", "Two-player contest"),
    about: Text::new(
        "让机器人互相对局：先后手、平局、长度、逆转，以及搜索预算翻倍带来的胜率。",
        "Bots play each other: seat advantage, draws, length, comebacks, and what each doubling of search is worth.",
    ),
    applies: |spec| spec.facts().seats == 2,
    prepare,
};

/// A figure of play between equals.
struct Measure {
    key: &'static str,
    label: Text,
    is_share: bool,
    read: fn(&Record) -> Option<f64>,
}

impl Measure {
    const fn share(key: &'static str, label: Text, read: fn(&Record) -> Option<f64>) -> Self {
        Self { key, label, is_share: true, read }
    }

    const fn amount(key: &'static str, label: Text, read: fn(&Record) -> Option<f64>) -> Self {
        Self { key, label, is_share: false, read }
    }

    fn of(&self, games: &[Record]) -> Estimate {
        Estimate::of(&games.iter().filter_map(self.read).collect::<Vec<_>>(), self.is_share)
    }
}

static SEAT: Measure =
    Measure::share("seatScore", Text::new("一号席的得分", "Seat 1's score"), |game| Some(game.score()));

/// A seat need not move first: lots, or the rules, may give that to the other.
static MOVE: [Measure; 2] = [
    Measure::share(
        "firstMoverScore",
        Text::new("先行动一方的得分", "Score of the side that acts first"),
        |game| Some(if game.first_mover == 0 { game.score() } else { 1.0 - game.score() }),
    ),
    Measure::share(
        "seatMovesFirst",
        Text::new("一号席先行动的对局", "Games in which seat 1 acts first"),
        |game| Some(f64::from(game.first_mover == 0)),
    ),
];

static COURSE: [Measure; 6] = [
    Measure::share("draws", Text::new("平局", "Draws"), |game| Some(f64::from(game.result() == 0))),
    Measure::amount("length", Text::new("每局步数", "Ops in a game"), |game| Some(game.leads.len() as f64 - 1.0)),
    Measure::amount("decisions", Text::new("每局决定数", "Decisions in a game"), |game| {
        Some(game.decisions.into())
    }),
    Measure::amount("branching", Text::new("每次决定的选项数", "Options in a decision"), |game| {
        (game.decisions > 0).then(|| game.options as f64 / f64::from(game.decisions))
    }),
    Measure::amount("leadChanges", Text::new("领先易手次数", "Lead changes"), |game| {
        Some(game.lead_changes() as f64)
    }),
    Measure::share("comebacks", Text::new("半程落后者获胜", "Wins from behind at half-way"), |game| {
        game.comeback().map(f64::from)
    }),
];

struct Contest {
    games: u32,
    pairs: u32,
    nodes: u32,
    rungs: u32,
    player: Player,
    /// How many of the games and the pairs the first release played for these options.
    released_games: usize,
    released_pairs: usize,
}

/// A stronger bot against a weaker, on seeds that are each played from both seats.
struct Match {
    label: Text,
    own: Player,
    rival: Player,
}

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let games = fields.int("games", 400, 0..=100_000, text!("同等机器人之间的局数", "Games between equal bots"));
    let pairs = fields.int(
        "pairs",
        25,
        0..=100_000,
        text!("每组强弱对局的种子数；每个种子换边各下一局", "Seeds for each uneven match, each played from both seats"),
    );
    let nodes = fields.int(
        "nodes",
        400,
        100..=1_000_000,
        text!("搜索机器人每次决定试走的步数", "Moves that the search bot tries for each decision"),
    );
    let rungs =
        fields.int("rungs", 2, 0..=8, text!("技巧阶梯上预算翻倍的次数", "Doublings of the budget on the skill ladder"));
    let players = [
        ("search", text!("搜索机器人", "The search bot"), Player::Search(nodes)),
        ("policy", text!("规格里的机器人", "The spec's own bots"), Player::Policy),
        ("random", text!("随机走子", "Random play"), Player::Random),
    ];
    let player = fields.options("player", &players, text!("同等对局由谁来下", "Who plays the games between equals"));
    let released_games = if fields.has("games") { games as usize } else { RELEASED_GAMES };
    let released_pairs = if fields.has("pairs") { pairs as usize } else { RELEASED_PAIRS };
    let contest = Contest { games, pairs, nodes, rungs, player, released_games, released_pairs };
    Box::new(move |spec, bench| contest.run(spec, bench))
}

/// The figures of the uneven matches, in the order of [`Contest::matches`], under their keys.
fn uneven_json(mut figures: impl Iterator<Item = Value>) -> Map<String, Value> {
    let mut json: Map<_, _> =
        ["againstRandom", "againstPolicy"].map(str::to_owned).into_iter().zip(&mut figures).collect();
    if !json.is_empty() {
        json.insert("ladder".to_owned(), figures.collect());
    }
    json
}

impl Contest {
    fn matches(&self) -> Vec<Match> {
        let (nodes, own) = (self.nodes, Player::Search(self.nodes));
        let rung = |doublings: u32| {
            let (weak, strong) = (nodes << doublings, nodes << (doublings + 1));
            let label = text!("{strong} 步对 {weak} 步", "{strong} nodes against {weak}");
            Match { label, own: Player::Search(strong), rival: Player::Search(weak) }
        };
        let simple = [
            Match { label: text!("{nodes} 步对随机", "{nodes} nodes against random"), own, rival: Player::Random },
            Match {
                label: text!("{nodes} 步对规格的策略", "{nodes} nodes against the spec's policy"),
                own,
                rival: Player::Policy,
            },
        ];
        simple.into_iter().chain((0..self.rungs).map(rung)).filter(|_| self.pairs > 0).collect()
    }

    fn sentence(&self, spec: &Spec, seat: Estimate) -> Text {
        let verdict = match seat.interval {
            Ok([low, _]) if low > 0.5 => text!("一号席占优", "seat 1 has the advantage"),
            Ok([_, high]) if high < 0.5 => text!("二号席占优", "seat 2 has the advantage"),
            Ok([low, high]) if high - low < 0.12 => text!("看不出哪一席占优", "neither seat shows an advantage"),
            _ => text!("局数太少，分不出哪一席占优", "these are too few games to tell the seats apart"),
        };
        text!(
            "双方都是{bot}时，一号席得分 {score}，{verdict}。换一种机器人，结论可能不同。",
            "With {bot} in both seats, seat 1 scores {score}: {verdict}. Another bot may give another answer.",
            bot = self.player.name(spec),
            score = seat.phrase(),
            verdict = verdict
        )
    }

    fn run(&self, spec: &Spec, bench: &Bench<'_>) -> Result<Findings> {
        let (matches, seeds) = (self.matches(), bench.seeds(spec, self.games));
        let even = f64::from(self.games) / f64::from(self.games + 2 * self.pairs * matches.len() as u32).max(1.0);
        let (mut json, mut released, mut controls) = (Map::new(), Map::new(), Vec::new());
        let mut scores = Vec::new();
        if self.games > 0 {
            let games = bench.part(0.0, even).play(seeds, |seed| Record::play(spec, seed, [self.player; 2]))?;
            for measure in [&SEAT].into_iter().chain(&COURSE) {
                let estimate = measure.of(&games[..self.released_games.min(games.len())]);
                released.insert(measure.key.to_owned(), estimate.released_json());
            }
            let measures = || [&SEAT].into_iter().chain(&MOVE).chain(&COURSE);
            json.extend(measures().map(|measure| (measure.key.to_owned(), measure.of(&games).json())));
            json.insert("bot".to_owned(), self.player.name(spec).get(crate::Lang::En).into());
            let rows = measures().map(|measure| measure.of(&games).row(measure.label.clone())).collect();
            let caption = statement(&spec_name(spec, &[]), &self.player.name(spec), seeds);
            controls.extend([Control::paragraph(self.sentence(spec, SEAT.of(&games))), table(caption, rows)]);
            scores.extend([&SEAT, &MOVE[0]].map(|measure| (measure.label.clone(), measure.of(&games))));
        }

        let (mut uneven, mut earlier) = (Vec::new(), Vec::new());
        for (index, &Match { own, rival, .. }) in matches.iter().enumerate() {
            let both_seats = |seed| {
                Ok([
                    Record::play(spec, seed, [own, rival])?.score(),
                    1.0 - Record::play(spec, seed, [rival, own])?.score(),
                ])
            };
            let pairs =
                bench.part(even, 1.0).nth_of(index, matches.len()).play(seeds.part(0, self.pairs), both_seats)?;
            uneven.push(Estimate::of(&pairs.concat(), true));
            earlier.push(Estimate::of(&pairs[..self.released_pairs.min(pairs.len())].concat(), true));
        }
        json.extend(uneven_json(uneven.iter().map(|estimate| estimate.json())));
        released.extend(uneven_json(earlier.iter().map(|estimate| estimate.released_json())));
        let uneven = matches.iter().map(|own| own.label.clone()).zip(uneven);
        if self.pairs > 0 {
            let caption = text!(
                "搜索机器人的得分；规格的策略是{bot}",
                "The search bot's score; the spec's policy is {bot}",
                bot = bots(spec, &[])
            );
            controls.push(table(caption, uneven.clone().map(|(label, estimate)| estimate.row(label)).collect()));
        }
        scores.extend(uneven);

        controls.push(Control::figure(chart(spec, scores).draw(bench.look)));
        controls.push(Control::note(text!(
            "胜记 1，平记 ½。这些是机器人的对局，用来比较变体，不衡量好不好玩。",
            "A win scores 1 and a draw ½. These are bots' games: they compare variants and do not measure fun."
        )));
        json.insert(AS_RELEASED.to_owned(), json!(released));
        Ok(Findings::new(json.into(), controls))
    }
}

fn chart(spec: &Spec, scores: Vec<(Text, Estimate)>) -> Lines {
    let marks = scores.iter().enumerate().map(|(slot, (_, estimate))| Mark::of(slot as f64, *estimate)).collect();
    let title = text!("{spec}：得分，虚线是势均力敌", "{spec}: scores, with an even match dashed", spec = spec.title());
    Lines {
        labels: Labels { title, x: Text::default(), y: text!("得分与 95% 区间", "Score and 95% interval") },
        categories: scores.into_iter().map(|(label, _)| label).collect(),
        is_share: true,
        lines: vec![Line { name: Text::default(), marks }],
        level: Some(0.5),
        upright: None,
    }
}
