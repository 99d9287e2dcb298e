//! Go with area scoring, played by a policy network and a tree search, after Brian Lee's MuGo.
//!
//! Training, GTP and matches are in `tools`; the rest is all that a page needs.

mod about;
pub(crate) mod board;
mod metrics;
pub(crate) mod net;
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

use crate::kernel::json::object;
use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, Result, Rng, Text, text};
use net::Net;
use point::{Color, Point};
use position::Position;
use score::{result_of, verdict};
use search::{Search, Settings};
use serde_json::Value;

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

/// A game is scored as it stands after this many moves, since simple ko alone lets it cycle.
pub(crate) fn move_limit(size: u8) -> u32 {
    4 * u32::from(size).pow(2)
}

impl Game for Go {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = metrics::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = metrics::METRICS;

    type State = Position;
    type Op = Point;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        spec::read(fields)
    }

    fn start(&self, _seed: u32, _log: &mut Log<Self>) -> Position {
        self.opening.clone()
    }

    fn parse(&self, op: &str) -> Result<Point> {
        Point::parse(op.trim(), self.opening.board.size())
    }

    fn legal(&self, state: &Position, ops: &mut Vec<Point>) {
        ops.extend(Point::all(state.board.size()).filter(|point| state.check(*point).is_ok()));
        ops.push(Point::PASS);
    }

    fn apply(&self, state: &mut Position, point: &Point, log: &mut Log<Self>) -> Result<(), Text> {
        let (color, before) = (state.board.turn, state.board.captures);
        state
            .play(*point)
            .map_err(|rule| text!("不能下在 {point}：{why}", "{point} is illegal: {why}", why = rule.text()))?;
        if *point == Point::PASS {
            log.event("pass", || text!("{who}停一手。", "{who} passes.", who = color.name()));
        } else {
            log.event("stone", || text!("{who}下在 {point}。", "{who} plays {point}.", who = color.name()));
        }
        match state.board.captures[color as usize] - before[color as usize] {
            0 => {}
            1 => log.event("capture", || text!("提 1 子。", "It captures a stone.")),
            count => log.event("capture", || text!("提 {count} 子。", "It captures {count} stones.")),
        }
        if self.is_over(state) {
            log.event("end", || verdict(state.lead()));
        }
        Ok(())
    }

    fn is_over(&self, state: &Position) -> bool {
        state.board.passes >= 2 || state.moves() >= move_limit(state.board.size())
    }

    fn choose(&self, state: &Position, _step: u32, rng: &mut Rng) -> Option<Point> {
        let mut search = Search::new(Net::builtin(), state, self.players[state.board.turn as usize], rng.clone());
        if state.moves() < self.sampled_moves && state.board.passes == 0 {
            return Some(search.sample());
        }
        search.run(|| true);
        Some(search.best().point)
    }

    fn digest(&self, state: &Position) -> Digest {
        let (board, over) = (&state.board, self.is_over(state));
        let [black, white] = board.areas();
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
            won: over && state.lead() > 0,
        }
    }

    fn snapshot(&self, state: &Position) -> Value {
        let (board, over) = (&state.board, self.is_over(state));
        object([
            ("size", board.size().into()),
            ("rows", rows(state).into()),
            ("toMove", board.turn.word().into()),
            ("moves", state.moves().into()),
            ("lastMove", (state.moves() > 0).then(|| board.recent[0].to_string()).into()),
            ("ko", board.ko().map(|point| point.to_string()).into()),
            ("passes", board.passes.into()),
            ("captures", board.captures.to_vec().into()),
            ("areas", board.areas().to_vec().into()),
            ("over", over.into()),
            ("result", over.then(|| result_of(state.lead())).into()),
        ])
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
        object([("games", games.into()), ("sums", sums.collect())])
    }

    fn seat(&self, state: &Position) -> u8 {
        state.board.turn as u8
    }

    fn lead(&self, state: &Position) -> i64 {
        state.lead().into()
    }
}

/// The board from the top down.
fn rows(state: &Position) -> Vec<String> {
    (0..state.board.size()).rev().map(|row| state.board.row_text(row)).collect()
}
