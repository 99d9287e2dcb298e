//! Bots for any two-seat game: uniformly random play, and information-set Monte Carlo tree search.
//!
//! Search spends a budget of nodes (moves tried) and computes with integers, so every host makes
//! the same choice. Each playout starts from a fresh guess at what the seat cannot see. The root
//! runs sequential halving; below it both seats follow UCB, with statistics kept per information
//! set so that neither can answer a choice that it has not seen.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

use crate::kernel::sandbox::{Sandbox, Scratch};
use crate::{Game, Rng};

/// The worth of a sure win.
const WIN: i64 = 1 << 16;
/// Moves in a playout, after which the game's `lead` stands in for the result.
const HORIZON: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bot {
    Random,
    Search { nodes: u32 },
}

impl Bot {
    /// The op that the bot plays, or `None` if there is none.
    pub fn choose<G: Game>(self, game: &G, state: &G::State, rng: &mut Rng) -> Option<G::Op> {
        let index = self.pick(&mut Scratch::new(game, state), rng)?;
        let mut ops = Vec::new();
        game.legal(state, &mut ops);
        ops.get(index as usize).cloned()
    }

    /// The place of the bot's move among the legal ones.
    pub fn pick(self, sandbox: &mut dyn Sandbox, rng: &mut Rng) -> Option<u32> {
        sandbox.reset(rng);
        match (sandbox.list(), self) {
            (0, _) => None,
            (moves @ 2.., Self::Search { nodes }) => Some(Search::new(sandbox).best(moves, nodes, rng)),
            (moves, _) => Some(rng.below(moves)),
        }
    }
}

/// One move of an information set, and its results for the seat that plays it.
#[derive(Clone, Copy)]
struct Arm {
    index: u32,
    visits: u32,
    total: i64,
}

impl Arm {
    fn new(index: u32) -> Self {
        Self { index, visits: 0, total: 0 }
    }

    fn mean(&self) -> i64 {
        self.total / i64::from(self.visits.max(1))
    }

    fn record(&mut self, value: i64) {
        (self.visits, self.total) = (self.visits + 1, self.total + value);
    }
}

#[derive(Default)]
struct Node {
    visits: u32,
    arms: Vec<Arm>,
    /// The root move that first led here, and whether others have too.
    first: u32,
    is_shared: bool,
}

impl Node {
    /// A move drawn in proportion to how often each has been played.
    fn habit(&self, rng: &mut Rng) -> u32 {
        let mut ticket = i64::from(rng.below(self.arms.iter().map(|arm| arm.visits).sum()));
        let drawn = self.arms.iter().find(|arm| {
            ticket -= i64::from(arm.visits);
            ticket < 0
        });
        drawn.map_or(0, |arm| arm.index)
    }

    /// Opens an untried move while there are fewer than about 2√visits, else follows UCB.
    fn select(&mut self, moves: u32, rng: &mut Rng) -> usize {
        self.visits += 1;
        if (self.arms.len() as u32) < moves.min(2 * self.visits.isqrt() + 1) {
            let mut index = rng.below(moves);
            while self.arms.iter().any(|arm| arm.index == index) {
                index = (index + 1) % moves;
            }
            self.arms.push(Arm::new(index));
            return self.arms.len() - 1;
        }
        let spread = i64::from(self.visits.ilog2()) * (WIN / 4) * (WIN / 4);
        let promise = |arm: &Arm| arm.mean() + (spread / i64::from(arm.visits.max(1))).isqrt();
        (0..self.arms.len()).max_by_key(|arm| promise(&self.arms[*arm])).unwrap_or(0)
    }
}

struct Search<'a> {
    sandbox: &'a mut dyn Sandbox,
    seat: u8,
    /// A lead of this size is worth a quarter of a win.
    scale: i64,
    spent: u32,
    /// Whether some root moves have been dropped.
    is_narrowed: bool,
    /// Information sets in ascending order, each with its place in `nodes`.
    index: Vec<(u64, usize)>,
    nodes: Vec<Node>,
    /// The node, arm and seat of each tree move in the present playout.
    path: Vec<(usize, usize, u8)>,
}

/// A value for seat 0 as `seat` sees it.
fn for_seat(seat: u8, value: i64) -> i64 {
    if seat == 0 { value } else { -value }
}

impl<'a> Search<'a> {
    fn new(sandbox: &'a mut dyn Sandbox) -> Self {
        let (seat, scale) = (sandbox.seat(), sandbox.lead().abs().max(1));
        Self {
            sandbox,
            seat,
            scale,
            spent: 0,
            is_narrowed: false,
            index: Vec::new(),
            nodes: Vec::new(),
            path: Vec::new(),
        }
    }

    /// Sequential halving: each stage shares its nodes evenly, then drops the worse half.
    fn best(&mut self, moves: u32, budget: u32, rng: &mut Rng) -> u32 {
        let mut arms: Vec<Arm> = (0..moves).map(Arm::new).collect();
        rng.shuffle(&mut arms);
        arms.truncate((budget / (3 * HORIZON)).max(2) as usize);
        // Games count their lead in units of their own; one trial gives a feel for the size.
        self.playout(arms[0].index, Rng::new(1, "").branch(rng.bits()));
        self.scale = self.scale.max(self.sandbox.lead().abs());
        while arms.len() > 1 {
            let stages_left = (arms.len() - 1).ilog2() + 1;
            let until = self.spent + budget.saturating_sub(self.spent) / stages_left;
            // A sweep starts only if the dearest one possible would stay within the budget.
            while self.spent + arms.len() as u32 * HORIZON <= budget && (self.spent < until || arms[0].visits == 0) {
                // Every move meets the same luck, so that differences are due to the move.
                let luck = Rng::new(1, "").branch(rng.bits());
                for arm in &mut arms {
                    arm.record(for_seat(self.seat, self.playout(arm.index, luck.clone())));
                }
            }
            for _ in 0..arms.len() / 2 {
                let worst = (0..arms.len()).min_by_key(|arm| arms[*arm].total).unwrap_or(0);
                arms.remove(worst);
            }
            self.is_narrowed = true;
        }
        arms[0].index
    }

    /// Plays `first`, follows the tree until it grows by a node, then plays at random.
    fn playout(&mut self, first: u32, mut rng: Rng) -> i64 {
        self.sandbox.reset(&mut rng);
        self.sandbox.list();
        self.sandbox.play(first);
        self.spent += 1;
        self.path.clear();
        let mut in_tree = true;
        for depth in 1..HORIZON {
            let (moves, mut rng) = (self.sandbox.list(), rng.branch(depth.into()));
            if moves == 0 {
                break;
            }
            let index = if in_tree {
                let (place, seat) = (self.node_here(first), self.sandbox.seat());
                let node = &mut self.nodes[place];
                in_tree = node.visits > 0;
                node.is_shared |= node.first != first;
                if self.is_narrowed && node.is_shared && seat != self.seat {
                    // A rival that cannot see the root move must not learn which ones are left.
                    node.habit(&mut rng) % moves
                } else {
                    let arm = node.select(moves, &mut rng);
                    self.path.push((place, arm, seat));
                    node.arms[arm].index % moves
                }
            } else {
                rng.below(moves)
            };
            self.sandbox.play(index);
            self.spent += 1;
        }
        let value = self.value();
        for &(node, arm, seat) in &self.path {
            self.nodes[node].arms[arm].record(for_seat(seat, value));
        }
        value
    }

    fn node_here(&mut self, first: u32) -> usize {
        let key = self.sandbox.information_set();
        let place = self.index.binary_search_by_key(&key, |entry| entry.0).unwrap_or_else(|place| {
            self.index.insert(place, (key, self.nodes.len()));
            self.nodes.push(Node { first, ..Node::default() });
            place
        });
        self.index[place].1
    }

    /// Half for the size of seat 0's lead, and half for the result if there is one.
    fn value(&self) -> i64 {
        let lead = self.sandbox.lead().clamp(-1 << 40, 1 << 40);
        let result = if self.sandbox.is_over() { lead.signum() } else { 0 };
        WIN / 2 * lead / (lead.abs() + self.scale) + WIN / 2 * result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seat 0 moves, then seat 1, who sees that move only if the game is `open`.
    struct Matrix {
        payoffs: [[i64; 3]; 3],
        open: bool,
        played: Vec<u32>,
        tried: u32,
    }

    impl Sandbox for Matrix {
        fn reset(&mut self, _: &mut Rng) {
            self.played.clear();
        }
        fn list(&mut self) -> u32 {
            if self.is_over() { 0 } else { 3 }
        }
        fn play(&mut self, index: u32) {
            self.tried += 1;
            self.played.push(index);
        }
        fn seat(&self) -> u8 {
            self.played.len() as u8
        }
        fn lead(&self) -> i64 {
            if let [row, column] = self.played[..] { self.payoffs[row as usize][column as usize] } else { 0 }
        }
        fn is_over(&self) -> bool {
            self.played.len() == 2
        }
        fn information_set(&mut self) -> u64 {
            if self.open { self.played[0].into() } else { 0 }
        }
    }

    /// Rows 0 and 1 each lose to one reply and beat the others; row 2 always draws.
    fn gamble(open: bool) -> Matrix {
        Matrix { payoffs: [[-1, 3, 3], [3, -1, 3], [0, 0, 0]], open, played: Vec::new(), tried: 0 }
    }

    fn picks(open: bool) -> Vec<u32> {
        let pick = |seed| Bot::Search { nodes: 4000 }.pick(&mut gamble(open), &mut Rng::new(seed, "bot")).unwrap();
        (1..=20).map(pick).collect()
    }

    #[test]
    fn search_expects_the_best_reply_to_an_open_move() {
        assert_eq!(picks(true), [2; 20]);
    }

    #[test]
    fn search_knows_that_a_sealed_move_cannot_be_answered() {
        let picks = picks(false);
        assert!(picks.contains(&0) && picks.contains(&1) && !picks.contains(&2), "{picks:?}");
    }

    #[test]
    fn search_keeps_to_its_budget() {
        for nodes in [100, 1000, 5000] {
            let mut game = gamble(true);
            Bot::Search { nodes }.pick(&mut game, &mut Rng::new(1, "bot"));
            assert!((nodes / 2..=nodes).contains(&game.tried), "{} of {nodes}", game.tried);
        }
    }
}
