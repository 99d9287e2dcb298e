//! The `contest` study: what bots playing each other say about any two-seat game.

mod record;

use crate::lab::stats::estimate::{Estimate, table};
use crate::scene::Control;
use crate::{Bench, Findings, Procedure, Result, Study};
use crate::{Fields, Spec, Text, seed_after, text};
use record::{Player, Record};
use serde_json::{Map, Value};
use std::cell::Cell;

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

/// A measure of even play: its key, its label, whether it is a share, and its reading.
type Measure = (&'static str, Text, bool, fn(&Record) -> Option<f64>);

const MEASURES: [Measure; 7] = [
    ("seatScore", Text::new("第一席的得分", "First seat's score"), true, |game| Some(game.score())),
    ("draws", Text::new("平局", "Draws"), true, |game| Some(f64::from(game.result() == 0))),
    ("length", Text::new("每局步数", "Ops in a game"), false, |game| Some(game.leads.len() as f64 - 1.0)),
    ("decisions", Text::new("每局决定数", "Decisions in a game"), false, |game| Some(game.decisions.into())),
    ("branching", Text::new("每次决定的选项数", "Options in a decision"), false, |game| {
        (game.decisions > 0).then(|| game.options as f64 / f64::from(game.decisions))
    }),
    ("leadChanges", Text::new("领先易手次数", "Lead changes"), false, |game| Some(game.lead_changes() as f64)),
    ("comebacks", Text::new("半程落后者获胜", "Wins from behind at half-way"), true, |game| {
        game.comeback().map(f64::from)
    }),
];

struct Contest {
    games: u32,
    pairs: u32,
    nodes: u32,
    rungs: u32,
    player: Player,
}

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let games = fields.int("games", 20, 0..=100_000, text!("同等机器人之间的局数", "Games between equal bots"));
    let pairs = fields.int(
        "pairs",
        5,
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
    let players = [("search", Player::Search(nodes)), ("policy", Player::Policy), ("random", Player::Random)];
    let player = fields.choice("player", &players, text!("同等对局由谁来下", "Who plays the games between equals"));
    let contest = Contest { games, pairs, nodes, rungs, player };
    Box::new(move |spec, bench| contest.run(spec, bench))
}

impl Contest {
    fn run(&self, spec: &Spec, bench: &Bench<'_>) -> Result<Findings> {
        let (played, planned) = (Cell::new(0), self.games + 2 * self.pairs * (2 + self.rungs));
        let play = |nth: u32, players| {
            bench.report(f64::from(played.replace(played.get() + 1)) / f64::from(planned));
            Record::play(spec, seed_after(spec.seed, nth.into()), players)
        };
        let (mut json, mut controls) = (Map::new(), Vec::new());
        if self.games > 0 {
            let games = (0..self.games).map(|nth| play(nth, [self.player; 2])).collect::<Result<Vec<_>>>()?;
            let mut rows = Vec::new();
            for (key, label, is_share, read) in MEASURES {
                let values: Vec<f64> = games.iter().filter_map(read).collect();
                let estimate = Estimate::of(&values, is_share);
                json.insert(key.to_owned(), estimate.json());
                rows.push(estimate.row(label));
            }
            controls.push(table(text!("同等机器人之间", "Between equal bots"), rows));
        }
        if self.pairs > 0 {
            let (search, nodes, mut rows) = (Player::Search, self.nodes, Vec::new());
            let mut meet = |label, own: Player, rival: Player| -> Result<Value> {
                let scores = |nth| Ok([play(nth, [own, rival])?.score(), 1.0 - play(nth, [rival, own])?.score()]);
                let estimate = Estimate::of(&(0..self.pairs).map(scores).collect::<Result<Vec<_>>>()?.concat(), true);
                rows.push(estimate.row(label));
                Ok(estimate.json())
            };
            let random =
                meet(text!("{nodes} 步对随机", "{nodes} nodes against random"), search(nodes), Player::Random)?;
            let policy = meet(
                text!("{nodes} 步对规格的策略", "{nodes} nodes against the spec's policy"),
                search(nodes),
                Player::Policy,
            )?;
            let rung = |weak: u32| {
                let strong = 2 * weak;
                meet(text!("{strong} 步对 {weak} 步", "{strong} nodes against {weak}"), search(strong), search(weak))
            };
            let ladder = (0..self.rungs).map(|doublings| nodes << doublings).map(rung).collect::<Result<_>>()?;
            json.extend(
                [("againstRandom", random), ("againstPolicy", policy), ("ladder", ladder)]
                    .map(|(key, value)| (key.to_owned(), value)),
            );
            controls.push(table(text!("搜索机器人的得分", "The search bot's score"), rows));
        }
        controls.push(Control::note(text!(
            "胜记 1，平记 ½。这些是机器人的对局，用来比较变体，不衡量好不好玩。",
            "A win scores 1 and a draw ½. These are bots' games: they compare variants and do not measure fun."
        )));
        Ok(Findings { json: Value::Object(json), controls })
    }
}
