//! The `contest` study: what bots playing each other say about any two-seat game.

use super::bots::Bot;
use super::interval::{student, wilson};
use super::study::{Findings, Procedure, Study};
use crate::kernel::json::object;
use crate::kernel::limits;
use crate::kernel::log::Detail;
use crate::kernel::position::Position;
use crate::scene::chart::decimal;
use crate::scene::{Control, Table};
use crate::{Fields, Rng, Spec, Text, seed_after, text};
use serde_json::{Map, Value};
use std::cell::Cell;

pub(crate) const STUDY: Study = Study {
    name: "contest",
    title: Text::new("双人对局", "Two-player contest"),
    about: Text::new(
        "让机器人互相对局：先后手、平局、长度、逆转，以及搜索预算翻倍带来的胜率。",
        "Bots play each other: seat advantage, draws, length, comebacks, and what each doubling of search is worth.",
    ),
    applies: |info| info.seats == 2,
    prepare,
};

/// A generic bot, or `None` for the spec's own policy.
type Player = Option<Bot>;

/// What one game showed.
struct Record {
    /// Seat 0's lead before each op, and at the end.
    leads: Vec<i64>,
    decisions: u32,
    options: u64,
}

impl Record {
    fn play(spec: &Spec, seed: u32, players: [Player; 2]) -> Self {
        let mut position: Box<dyn Position> = spec.rules.clone().start(seed, Detail::Silent).0;
        let (mut record, stream) = (Self { leads: Vec::new(), decisions: 0, options: 0 }, Rng::new(seed, "contest"));
        for step in 0..limits::OPS as u32 {
            let Some(mut sandbox) = position.sandbox() else { break };
            record.leads.push(sandbox.lead());
            let (mut legal, mut rng) = (position.legal(), stream.branch(step.into()));
            let options = legal.len() as u64;
            let op = match players[usize::from(sandbox.seat() & 1)] {
                _ if position.is_over() => None,
                Some(bot) => bot.pick(&mut *sandbox, &mut rng).map(|index| legal.swap_remove(index as usize)),
                None => position.choose(step, &mut rng),
            };
            drop(sandbox);
            if op.is_none_or(|op| position.apply(&op, Detail::Silent).is_err()) {
                break;
            }
            if options > 1 {
                (record.decisions, record.options) = (record.decisions + 1, record.options + options);
            }
        }
        record
    }

    /// 1 if seat 0 won, −1 if it lost.
    fn result(&self) -> i64 {
        self.leads.last().map_or(0, |lead| lead.signum())
    }

    fn score(&self) -> f64 {
        (self.result() + 1) as f64 / 2.0
    }

    fn lead_changes(&self) -> usize {
        let leaders = self.leads.iter().map(|lead| lead.signum()).filter(|leader| *leader != 0);
        leaders.clone().zip(leaders.skip(1)).filter(|(before, after)| before != after).count()
    }

    /// Whether the seat that trailed half-way won, if one trailed.
    fn comeback(&self) -> Option<bool> {
        let leader = self.leads.get((self.leads.len().max(1) - 1) / 2)?.signum();
        (leader != 0).then_some(leader * self.result() < 0)
    }
}

/// A mean with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Estimate {
    mean: f64,
    interval: Option<[f64; 2]>,
    is_share: bool,
    count: u64,
}

impl Estimate {
    /// Shares get Wilson's interval. No values in 0..=1 vary more than coin flips, so with draws it errs wide.
    fn of(values: &[f64], is_share: bool) -> Self {
        let (sum, count) = (values.iter().sum::<f64>(), values.len() as u64);
        let mean = sum / count.max(1) as f64;
        let squares = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>();
        let deviation = (squares / (count.max(2) - 1) as f64).sqrt();
        Self {
            mean,
            interval: if is_share { wilson(sum, count) } else { student(mean, deviation, count) },
            is_share,
            count,
        }
    }

    fn json(self) -> Value {
        let end = |end: usize| self.interval.map_or(Value::Null, |ends| rounded(ends[end]));
        object([("mean", rounded(self.mean)), ("low", end(0)), ("high", end(1)), ("games", self.count.into())])
    }

    fn row(self, label: Text) -> Vec<Text> {
        let shown = |value: f64| if self.is_share { percent(value) } else { Text::plain(decimal(value, 2)) };
        let span =
            |[low, high]: [f64; 2]| text!("{low} – {high}", "{low} – {high}", low = shown(low), high = shown(high));
        vec![label, shown(self.mean), self.interval.map_or_else(|| Text::plain("–"), span), Text::plain(self.count)]
    }
}

/// A result for a report's JSON, to five places.
pub(crate) fn rounded(value: f64) -> Value {
    ((value * 1e5).round() / 1e5).into()
}

pub(crate) fn percent(share: f64) -> Text {
    Text::plain(decimal(100.0 * share, 1) + "%")
}

fn table(caption: Text, rows: Vec<Vec<Text>>) -> Control {
    let header = vec![
        text!("指标", "Measure"),
        text!("均值", "Mean"),
        text!("95% 区间", "95% interval"),
        text!("局数", "Games"),
    ];
    Control::table(Table { caption, header, rows })
}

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
    let players = [("search", Some(Bot::Search { nodes })), ("policy", None), ("random", Some(Bot::Random))];
    let player = fields.choice("player", &players, text!("同等对局由谁来下", "Who plays the games between equals"));
    let contest = Contest { games, pairs, nodes, rungs, player };
    Box::new(move |spec, progress| Ok(contest.run(spec, progress)))
}

impl Contest {
    fn run(&self, spec: &Spec, progress: &dyn Fn(f64)) -> Findings {
        let (played, planned) = (Cell::new(0), self.games + 2 * self.pairs * (2 + self.rungs));
        let play = |nth: u32, players| {
            progress(f64::from(played.replace(played.get() + 1)) / f64::from(planned));
            Record::play(spec, seed_after(spec.seed, nth.into()), players)
        };
        let (mut json, mut controls) = (Map::new(), Vec::new());
        if self.games > 0 {
            let games: Vec<_> = (0..self.games).map(|nth| play(nth, [self.player; 2])).collect();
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
            let (search, nodes, mut rows) = (|nodes| Some(Bot::Search { nodes }), self.nodes, Vec::new());
            let mut meet = |label, own: Player, rival: Player| {
                let scores = |nth| [play(nth, [own, rival]).score(), 1.0 - play(nth, [rival, own]).score()];
                let estimate = Estimate::of(&(0..self.pairs).flat_map(scores).collect::<Vec<_>>(), true);
                rows.push(estimate.row(label));
                estimate.json()
            };
            let random =
                meet(text!("{nodes} 步对随机", "{nodes} nodes against random"), search(nodes), Some(Bot::Random));
            let policy =
                meet(text!("{nodes} 步对规格的策略", "{nodes} nodes against the spec's policy"), search(nodes), None);
            let rung = |weak: u32| {
                let strong = 2 * weak;
                meet(text!("{strong} 步对 {weak} 步", "{strong} nodes against {weak}"), search(strong), search(weak))
            };
            let ladder = (0..self.rungs).map(|doublings| nodes << doublings).map(rung).collect();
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
        Findings { json: Value::Object(json), controls }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(leads: &[i64]) -> Record {
        Record { leads: leads.to_vec(), decisions: 0, options: 0 }
    }

    #[test]
    fn level_spells_are_not_lead_changes() {
        assert_eq!(record(&[0, 3, 0, 5, -1, 0, -2, 4]).lead_changes(), 2);
    }

    #[test]
    fn a_comeback_is_a_win_for_the_seat_that_trailed_half_way() {
        let games = [[0, 1, -1, 1, 9], [0, 1, 1, -1, 9], [0, 1, 0, 1, 9], [0, 1, -1, 1, 0]];
        assert_eq!(games.map(|leads| record(&leads).comeback()), [Some(true), Some(false), None, Some(false)]);
    }

    #[test]
    fn shares_and_amounts_get_their_own_intervals() {
        let ends =
            |values: &[f64], is_share| Estimate::of(values, is_share).interval.unwrap().map(|end| decimal(end, 3));
        assert_eq!(ends(&[1.0; 10], true), ["0.722", "1"]);
        assert_eq!(ends(&[1.0, 3.0], false), ["-10.706", "14.706"]);
    }
}
