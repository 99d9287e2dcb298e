//! Go with area scoring, played by a policy network and a tree search, after Brian Lee's MuGo.
//!
//! Training, GTP and matches are in `tools`; the rest is all that a page needs.

mod about;
pub(crate) mod board;
mod metrics;
pub(crate) mod net;
mod op;
pub(crate) mod point;
pub(crate) mod position;
pub(crate) mod score;
pub(crate) mod search;
pub(crate) mod sgf;
mod spec;
mod tactics;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
#[allow(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods, reason = "tools hold no rule")]
pub(super) mod tools;
mod view;

use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Preset, Result, Rng, Text, text};
use net::Net;
use op::Op;
use point::{Color, Point};
use position::Position;
use score::verdict;
use search::{Search, Settings};
use serde_json::{Value, json};

pub(super) fn register(catalog: crate::Catalog) -> crate::Catalog {
    #[cfg(feature = "cli")]
    let catalog = catalog.with_commands::<tools::Tools>();
    catalog.with::<Go>()
}

pub(crate) struct Go {
    opening: Position,
    sampled_moves: u32,
    /// How Black and White choose in self-play.
    players: [Settings; 2],
}

const HINT_PLAYOUTS: u32 = 300;

/// A game is scored as it stands after this many moves, since simple ko alone lets it cycle.
pub(crate) fn move_limit(size: u8) -> u32 {
    4 * u32::from(size).pow(2)
}

impl Game for Go {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = metrics::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = metrics::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] =
        &[("blackWins", MetricKind::Rate), ("moves", MetricKind::Count), ("captures", MetricKind::Count)];

    type State = Position;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        spec::read(fields)
    }

    fn presets() -> Vec<Preset> {
        let handicap =
            r#"{"state": {"black": "C3 G3 C7 G7", "turn": "white"}, "rules": {"komiHalves": 1, "compensation": "n"}}"#;
        vec![
            Preset::new("handicap", text!("九路让四子", "9 × 9 with a handicap of four"), handicap),
            Preset::new("full-board", text!("十九路", "19 × 19"), r#"{"rules": {"size": 19}}"#),
        ]
    }

    fn start(&self, _seed: u32, _log: &mut Log<Self>) -> Position {
        self.opening.clone()
    }

    fn parse(&self, op: &str) -> Result<Op> {
        Op::parse(op, self.opening.board.size())
    }

    /// Resigning and counting are left out, since bots choose from this list.
    fn legal(&self, state: &Position, ops: &mut Vec<Op>) {
        ops.extend(Point::all(state.board.size()).filter(|point| state.check(*point).is_ok()).map(Op::Move));
        ops.push(Op::PASS);
    }

    fn apply(&self, state: &mut Position, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        match op {
            Op::Move(point) => play(state, *point, log)?,
            Op::Count(stones) => count(state, stones, log)?,
            Op::Resign(who) => state.resigned = who.or(Some(state.board.turn)),
        }
        if self.is_over(state) {
            log.event("end", || text!("{outcome}。", "{outcome}.", outcome = outcome(state)));
        }
        Ok(())
    }

    fn is_over(&self, state: &Position) -> bool {
        state.resigned.is_some() || state.board.passes >= 2 || state.moves() >= move_limit(state.board.size())
    }

    fn choose(&self, state: &Position, _step: u32, rng: &mut Rng) -> Option<Op> {
        let mut search = Search::new(Net::builtin(), state, self.players[state.board.turn as usize], rng.clone());
        if state.moves() < self.sampled_moves && state.board.passes == 0 {
            return Some(Op::Move(search.sample()));
        }
        search.run(|| true);
        Some(Op::Move(search.best().point))
    }

    /// Self-play draws its openings by lot and may not search at all.
    fn hint(&self, state: &Position, rng: &mut Rng) -> Option<Op> {
        let mut search = Search::new(Net::builtin(), state, Settings::with_playouts(HINT_PLAYOUTS), rng.clone());
        search.run(|| true);
        Some(Op::Move(search.best().point))
    }

    fn digest(&self, state: &Position) -> Digest {
        let (board, over) = (&state.board, self.is_over(state));
        let [black, white] = state.areas();
        let stones = |position| Color::BOTH.iter().map(|color| metrics::placed(position, *color) as i64).sum::<i64>();
        Digest {
            block: board.passes.into(),
            card_count: i64::from(board.size()).pow(2),
            damage_conserved: metrics::stones_conserved(state),
            dealt: board.captures.iter().sum::<u32>().into(),
            enemy_hp: white.into(),
            energy: board.empties().len() as i64,
            hand: rows(state),
            over,
            played: stones(state) - stones(&self.opening),
            player_hp: black.into(),
            turn: state.moves().into(),
            won: over && self.lead(state) > 0,
        }
    }

    fn snapshot(&self, state: &Position) -> Value {
        let (board, over) = (&state.board, self.is_over(state));
        let mut snapshot = json!({
            "size": board.size(),
            "rows": rows(state),
            "toMove": board.turn.word(),
            "moves": state.moves(),
            "lastMove": (state.moves() > 0).then(|| board.recent[0].to_string()),
            "ko": board.ko().map(|point| point.to_string()),
            "passes": board.passes,
            "captures": board.captures,
            "areas": state.areas(),
            "over": over,
            "result": over.then(|| state.result()),
        });
        if !state.dead.is_empty() {
            snapshot["dead"] = state.dead.iter().map(Point::to_string).collect();
        }
        snapshot
    }

    /// A few games, and fewer when they are slow.
    fn proxy(&self, seed: u32) -> Value {
        let is_quick = self.opening.board.size() <= 9 && self.players.iter().all(|player| player.playouts == 0);
        let (games, mut sums, mut values) = (if is_quick { 8 } else { 1 }, [0; 4], [0; 4]);
        for offset in 0..games {
            self.simulate(crate::seed_after(seed, offset), &mut values);
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
        }
        let sums = Self::METRICS.iter().zip(sums).map(|(metric, sum)| (metric.name, sum));
        json!({"games": games, "sums": sums.collect::<Value>()})
    }

    fn seat(&self, state: &Position) -> u8 {
        state.board.turn as u8
    }

    fn lead(&self, state: &Position) -> i64 {
        state.resigned.map_or_else(|| state.lead(), |loser| -loser.sign()).into()
    }
}

fn play(state: &mut Position, point: Point, log: &mut Log<Go>) -> Result<(), Text> {
    let (color, before) = (state.board.turn, state.board.captures);
    state
        .play(point)
        .map_err(|rule| text!("不能下在 {point}：{why}", "{point} is illegal: {why}", why = rule.text()))?;
    if point == Point::PASS {
        log.event("pass", || text!("{who}停一手。", "{who} passes.", who = color.name()));
    } else {
        log.event("stone", || text!("{who}下在 {point}。", "{who} plays {point}.", who = color.name()));
    }
    match state.board.captures[color as usize] - before[color as usize] {
        0 => {}
        1 => log.event("capture", || text!("提 1 子。", "It captures a stone.")),
        count => log.event("capture", || text!("提 {count} 子。", "It captures {count} stones.")),
    }
    Ok(())
}

fn count(state: &mut Position, stones: &[Point], log: &mut Log<Go>) -> Result<(), Text> {
    if state.board.passes == 0 {
        return Err(text!("对方停一手之后才能数子。", "Counting is possible only after the other side has passed."));
    }
    if let Some(point) = stones.iter().find(|point| state.board.cell(**point).color().is_none()) {
        return Err(text!("{point} 上没有棋子。", "There is no stone on {point}."));
    }
    play(state, Point::PASS, log)?;
    *state = state.with_dead(stones);
    if !stones.is_empty() {
        log.event("capture", || {
            let dead = state.dead.iter().map(Point::to_string).collect::<Vec<_>>().join(" ");
            text!("死子：{dead}。", "Dead stones: {dead}.")
        });
    }
    Ok(())
}

/// Who won a finished game, and by what.
fn outcome(state: &Position) -> Text {
    match state.resigned {
        Some(loser) => text!("{who}中盘胜", "{who} wins by resignation", who = (!loser).name()),
        None => verdict(state.lead()),
    }
}

/// The board from the top down.
fn rows(state: &Position) -> Vec<String> {
    (0..state.board.size()).rev().map(|row| state.board.row_text(row)).collect()
}
