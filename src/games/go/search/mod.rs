//! Choosing a move. It depends only on the position, the settings and the seed, on any host.

mod playout;
mod shapes;
#[cfg(test)]
mod tests;
mod tree;

use super::net::{Evaluator, Net};
use super::point::Point;
use super::position::Position;
use crate::Rng;
use crate::kernel::rules::policy_stream;
pub(crate) use playout::Ownership;
use playout::POINTLESS_SACRIFICE;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use tree::{Edge, Tree};

/// More would overflow the tree's sums.
pub(crate) const MOST_PLAYOUTS: u32 = 1_000_000;
/// The playouts between looks at whether to stop.
const ROUND: u32 = 50;
/// Enough playouts to tell dead stones from living ones.
pub(crate) const SURVEY: u32 = 400;
/// The win rate, in thousandths, of a decided game.
const WON: u32 = 930;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// The most playouts for a move; 0 plays the bare policy.
    pub playouts: u32,
    /// The value head's percentage of each result.
    pub value_share: u8,
    /// Whether playouts answer ataris and contact.
    pub replies: bool,
}

impl Settings {
    pub const fn with_playouts(playouts: u32) -> Self {
        Self { playouts, value_share: 0, replies: true }
    }
}

/// What the search made of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Candidate {
    pub point: Point,
    /// The policy's share of `net::CERTAIN`.
    pub prior: u32,
    pub visits: u32,
    pub win_permille: u32,
}

impl From<&Edge> for Candidate {
    fn from(edge: &Edge) -> Self {
        Self { point: edge.point, prior: edge.prior.into(), visits: edge.visits, win_permille: edge.win_permille() }
    }
}

/// The generator that the spec's policy gets for this move, so that the page and GTP can use it too.
pub(crate) fn stream(seed: u32, position: &Position) -> Rng {
    policy_stream(seed).branch(position.moves().into())
}

/// Who is likely to own each point. It draws the same playouts every time.
pub(crate) fn survey(position: &Position) -> Ownership {
    survey_with(position, SURVEY)
}

pub(crate) fn survey_with(position: &Position, playouts: u32) -> Ownership {
    Ownership::sample(&position.board, playouts, true, &mut Rng::new(1, "survey"))
}

pub(crate) struct Search<'a> {
    position: &'a Position,
    settings: Settings,
    rng: Rng,
    tree: Tree<'a>,
}

impl<'a> Search<'a> {
    pub fn new(net: &'a Net, position: &'a Position, settings: Settings, rng: Rng) -> Self {
        let allowed = |point| position.check(point).is_ok();
        let tree = Tree::new(Evaluator::new(net), settings, &position.board, position.white_extra(), allowed);
        Self { position, settings, rng, tree }
    }

    pub fn playouts(&self) -> u32 {
        self.tree.playouts()
    }

    pub fn grow(&mut self, playouts: u32) {
        (0..playouts).for_each(|_| self.tree.grow(false, &mut self.rng));
    }

    /// Searches until the budget is spent, the choice is clear or `has_time` says no.
    pub fn run(&mut self, has_time: impl Fn() -> bool) {
        let budget = self.settings.playouts;
        while self.playouts() < budget {
            self.grow(ROUND.min(budget - self.playouts()));
            let ranked = self.candidates();
            let lead = ranked[0].visits - ranked.get(1).map_or(0, |second| second.visits);
            let is_won = ranked[0].win_permille > WON && self.playouts() >= (budget / 10).max(SURVEY);
            if lead > budget - self.playouts() || is_won || !has_time() {
                break;
            }
        }
    }

    /// Every sensible move and the pass: the most visited first, and among equals the likeliest.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut ranked: Vec<Candidate> = self.tree.choices().iter().map(Candidate::from).collect();
        ranked.sort_by_key(|candidate| Reverse(candidate.visits));
        ranked
    }

    pub fn best(&mut self) -> Candidate {
        let (board, ranked) = (&self.position.board, self.candidates());
        let pass = self.pass();
        // Without a search, nothing else would notice a chain being thrown away.
        let is_move = |candidate: &&Candidate| {
            candidate.point != Point::PASS
                && (candidate.visits > 0 || !board.is_self_atari(candidate.point, POINTLESS_SACRIFICE))
        };
        let Some(&best) = ranked.iter().find(is_move) else { return pass };
        // As in a seki, where every move is worse than none.
        if pass.visits > best.visits && pass.win_permille > best.win_permille + 100 {
            return pass;
        }
        let is_lost = best.win_permille < 1000 - WON;
        let is_done = if board.passes == 0 {
            self.playouts() >= 100 && self.tree.ownership.is_settled(board) && (is_lost || self.can_spare(best))
        } else {
            // Most descents may have ended at once with a second pass, and seen nothing.
            let ownership = Ownership::sample(board, 64, true, &mut self.rng);
            if self.position.lead() * board.turn.sign() > 0 {
                ownership.dead(board, !board.turn).is_empty()
            } else {
                is_lost && ownership.is_settled(board)
            }
        };
        if is_done { pass } else { best }
    }

    fn pass(&self) -> Candidate {
        self.tree.choices().last().expect("a pass is always possible").into()
    }

    /// Whether a won game is as safe after a pass. A border may look settled only because the
    /// playouts began by defending it, so this lets the opponent move first.
    fn can_spare(&mut self, best: Candidate) -> bool {
        if best.win_permille <= WON || self.playouts() + SURVEY > self.settings.playouts {
            return false;
        }
        (0..SURVEY).for_each(|_| self.tree.grow(true, &mut self.rng));
        self.pass().win_permille + 5 >= best.win_permille
    }

    /// A move drawn in proportion to the policy, for variety in openings.
    pub fn sample(&mut self) -> Point {
        let moves = &self.tree.choices()[..self.tree.choices().len() - 1];
        let mut left = self.rng.below(moves.iter().map(|edge| u32::from(edge.prior)).sum());
        for edge in moves {
            let Some(rest) = left.checked_sub(edge.prior.into()) else { return edge.point };
            left = rest;
        }
        Point::PASS
    }
}
