//! The search tree: PUCT on the network's priors, with RAVE, in integers.

use super::Settings;
use super::playout::{Ownership, play_out};
use crate::Rng;
use crate::games::go::board::Board;
use crate::games::go::net::{CERTAIN, Evaluator};
use crate::games::go::point::{Color, Grid, Point};
use std::ops::Range;

/// The reward for the widest win.
const WIN: u32 = 1 << 10;
/// The part of a reward that follows the margin, so that a decided game is still played sensibly.
const MARGIN_REWARD: i32 = 24;
/// A move's visits before the network looks at the position after it. A look costs several playouts.
const EXPAND_AFTER: u32 = 16;
/// The visits at which a move's own results count as much as its RAVE results.
const RAVE_HORIZON: u64 = 400;
/// RAVE starts from this many drawn games.
const RAVE_PRIOR: u32 = 8;
/// The weight of the prior against the win rate, in sixteenths.
const EXPLORATION: u64 = 14;
/// About 100 MB; past it the tree stops growing and the search goes on.
const MOST_EDGES: usize = 4 << 20;

/// A move, with rewards from the side of the player who makes it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub point: Point,
    pub prior: u16,
    pub visits: u32,
    reward: u32,
    rave_visits: u32,
    rave_reward: u32,
    /// The node after it, or 0.
    child: u32,
}

impl Edge {
    pub fn win_permille(&self) -> u32 {
        (u64::from(self.reward) * 1000 / u64::from(self.visits.max(1) * WIN)) as u32
    }

    /// Out of 2¹⁶. Weighing a RAVE visit as h / (h + rave visits) of a real one is Silver's schedule.
    #[inline(always)]
    fn urgency(&self, curiosity: u64) -> u64 {
        let (visits, rave_visits) = (u64::from(self.visits), u64::from(self.rave_visits));
        let weight = RAVE_HORIZON + rave_visits;
        let reward = u64::from(self.reward) * weight + u64::from(self.rave_reward) * RAVE_HORIZON;
        reward * u64::from(CERTAIN / WIN) / (visits * weight + rave_visits * RAVE_HORIZON)
            + u64::from(((curiosity * u64::from(self.prior)) >> 8) as u32 / (self.visits + 1))
    }
}

struct Node {
    edges: Range<usize>,
    visits: u32,
    /// The value head's reward for Black.
    value: u32,
}

pub(super) struct Tree<'a> {
    evaluator: Evaluator<'a>,
    settings: Settings,
    root: Board,
    komi: i32,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    pub ownership: Ownership,
    // Scratch space for one playout.
    board: Board,
    path: Vec<(usize, usize)>,
    moves: Vec<Point>,
    ranked: Vec<(Point, u32)>,
}

impl<'a> Tree<'a> {
    /// `allowed` applies superko at the root; deeper down only simple ko is known.
    pub fn new(
        evaluator: Evaluator<'a>,
        settings: Settings,
        root: &Board,
        komi: i32,
        allowed: impl Fn(Point) -> bool,
    ) -> Self {
        let mut tree = Self {
            evaluator,
            settings,
            root: root.clone(),
            komi,
            nodes: Vec::new(),
            edges: Vec::new(),
            ownership: Ownership::default(),
            board: root.clone(),
            path: Vec::new(),
            moves: Vec::new(),
            ranked: Vec::new(),
        };
        tree.expand(allowed);
        tree
    }

    /// The root's moves, likeliest first, and then the pass.
    pub fn choices(&self) -> &[Edge] {
        &self.edges[self.nodes[0].edges.clone()]
    }

    pub fn playouts(&self) -> u32 {
        self.nodes[0].visits
    }

    /// Adds a node for the scratch board.
    fn expand(&mut self, allowed: impl Fn(Point) -> bool) {
        let board = &self.board;
        self.evaluator.look(board);
        self.ranked.clear();
        let sensible = |point: &&Point| board.check(**point).is_ok() && !board.is_own_eye(**point) && allowed(**point);
        self.ranked.extend(board.empties().iter().filter(sensible).map(|point| (*point, 0)));
        self.evaluator.rank(&mut self.ranked);
        // The records hold no passes for the network to learn from.
        self.ranked.push((Point::PASS, CERTAIN / if board.passes > 0 { 8 } else { 64 }));
        let start = self.edges.len();
        self.edges.extend(self.ranked.iter().map(|&(point, prior)| Edge {
            point,
            prior: prior.min(CERTAIN - 1) as u16,
            visits: 0,
            reward: 0,
            rave_visits: if point == Point::PASS { 1 } else { RAVE_PRIOR },
            rave_reward: if point == Point::PASS { WIN / 4 } else { RAVE_PRIOR * WIN / 2 },
            child: 0,
        }));
        let own = if self.settings.value_share == 0 { 0 } else { self.evaluator.value(board.turn) / (CERTAIN / WIN) };
        self.nodes.push(Node { edges: start..self.edges.len(), visits: 0, value: for_color(board.turn, own) });
    }

    fn select(&self, node: &Node) -> usize {
        let curiosity = EXPLORATION * u64::from((node.visits + 1) << 8).isqrt();
        let (mut best, mut highest) = (node.edges.start, 0);
        for (index, edge) in node.edges.clone().zip(&self.edges[node.edges.clone()]) {
            let urgency = edge.urgency(curiosity);
            if urgency > highest {
                (best, highest) = (index, urgency);
            }
        }
        best
    }

    /// One descent, one playout and one update. With `pass_first`, the root's move is the pass.
    pub fn grow(&mut self, pass_first: bool, rng: &mut Rng) {
        self.board.clone_from(&self.root);
        // GTP may ask for a move after the end.
        self.board.passes = self.board.passes.min(1);
        self.path.clear();
        self.moves.clear();
        let mut node = 0;
        let reward = loop {
            let index =
                if pass_first && node == 0 { self.nodes[0].edges.end - 1 } else { self.select(&self.nodes[node]) };
            let Edge { point, visits, child, .. } = self.edges[index];
            self.path.push((node, index));
            self.board.play(point);
            if self.board.passes == 2 {
                let [black, white] = self.board.areas();
                break self.reward(black - white);
            }
            if child == 0 {
                if visits < EXPAND_AFTER || self.edges.len() >= MOST_EDGES {
                    play_out(&mut self.board, self.settings.replies, rng, &mut self.moves);
                    let (lead, share) = (self.ownership.add(&self.board), u32::from(self.settings.value_share));
                    break (self.reward(lead) * (100 - share) + self.nodes[node].value * share) / 100;
                }
                self.edges[index].child = self.nodes.len() as u32;
                self.expand(|_| true);
            }
            node = self.edges[index].child as usize;
        };
        self.update(reward);
    }

    /// Black's reward for a lead in area.
    fn reward(&self, lead: i32) -> u32 {
        let (halves, even) = (2 * lead - self.komi, WIN as i32 / 2);
        (even + halves.signum() * (even - MARGIN_REWARD) + (halves / 2).clamp(-MARGIN_REWARD, MARGIN_REWARD)) as u32
    }

    fn update(&mut self, black_reward: u32) {
        let mover = |ply: usize| if ply.is_multiple_of(2) { self.root.turn } else { !self.root.turn };
        // Going backward leaves each point marked by the side that played there first.
        let mut first = Grid::filled(None);
        for (ply, point) in self.moves.iter().enumerate().rev() {
            first[*point] = Some(mover(self.path.len() + ply));
        }
        for (ply, &(node, index)) in self.path.iter().enumerate().rev() {
            let (color, node) = (mover(ply), &mut self.nodes[node]);
            let (reward, taken) = (for_color(color, black_reward), &mut self.edges[index]);
            node.visits += 1;
            taken.visits += 1;
            taken.reward += reward;
            first[taken.point] = Some(color);
            // The last edge is the pass, which every playout ends with.
            for edge in &mut self.edges[node.edges.start..node.edges.end - 1] {
                let played = u32::from(first[edge.point] == Some(color));
                edge.rave_visits += played;
                edge.rave_reward += played * reward;
            }
        }
    }
}

/// Turns Black's reward into this colour's, or back.
fn for_color(color: Color, reward: u32) -> u32 {
    if color == Color::Black { reward } else { WIN - reward }
}
