//! The tree below the root. Statistics are kept per information set, so that neither seat can
//! answer a choice that it has not seen.

use crate::Rng;

/// The worth of a sure win.
pub(super) const WIN: i64 = 1 << 16;

/// One way to play an information set, and its results for the seat that plays it.
struct Arm {
    /// A place among the legal moves, or `None` for whatever the guide plays.
    index: Option<u32>,
    visits: u32,
    total: i64,
}

#[derive(Default)]
pub(super) struct Node {
    visits: u32,
    arms: Vec<Arm>,
    /// The last sweep over the root moves that came here, and the arm that it took.
    latest: Option<(u32, usize)>,
    /// Whether several root moves lead here, which means that the mover cannot see them.
    is_blind: bool,
}

impl Node {
    pub fn is_new(&self) -> bool {
        self.arms.is_empty()
    }

    pub fn is_blind(&self) -> bool {
        self.is_blind
    }

    /// The move of an arm, or `None` for the guide's.
    pub fn index(&self, arm: usize) -> Option<u32> {
        self.arms[arm].index
    }

    /// The arm to play. All root moves of one sweep meet the same one, so that they can be compared.
    pub fn arm_for(&mut self, sweep: u32, choose: impl FnOnce(&mut Self) -> usize) -> usize {
        if let Some((_, arm)) = self.latest.filter(|latest| latest.0 == sweep) {
            self.is_blind = true;
            return arm;
        }
        let arm = choose(self);
        self.latest = Some((sweep, arm));
        arm
    }

    /// Widens by an untried move each time that √visits grows by `patience`, and otherwise follows UCB.
    pub fn explore(&mut self, moves: u32, patience: u32, rng: &mut Rng) -> usize {
        self.visits += 1;
        if self.arms.len() as u32 <= moves.min(self.visits.isqrt() / patience) {
            let mut index = (!self.is_new()).then(|| rng.below(moves));
            while self.arms.iter().any(|arm| arm.index == index) {
                index = index.map(|index| (index + 1) % moves);
            }
            self.arms.push(Arm { index, visits: 0, total: 0 });
            return self.arms.len() - 1;
        }
        let spread = i64::from(self.visits.ilog2()) * (WIN / 4) * (WIN / 4);
        let promise = |arm: &Arm| {
            let visits = i64::from(arm.visits.max(1));
            arm.total / visits + (spread / visits).isqrt()
        };
        (0..self.arms.len()).max_by_key(|arm| promise(&self.arms[*arm])).unwrap_or(0)
    }

    /// An arm drawn in proportion to how often each has been played.
    pub fn habit(&self, rng: &mut Rng) -> usize {
        let mut ticket = i64::from(rng.below(self.arms.iter().map(|arm| arm.visits).sum()));
        let drawn = self.arms.iter().position(|arm| {
            ticket -= i64::from(arm.visits);
            ticket < 0
        });
        drawn.unwrap_or(0)
    }

    pub fn record(&mut self, arm: usize, value: i64) {
        self.arms[arm].visits += 1;
        self.arms[arm].total += value;
    }
}

#[derive(Default)]
pub(super) struct Tree {
    /// Information sets in ascending order, each with its place in `nodes`.
    places: Vec<(u64, usize)>,
    pub nodes: Vec<Node>,
}

impl Tree {
    /// The place of an information set's node, which is added if it is new.
    pub fn place_of(&mut self, information_set: u64) -> usize {
        let entry = self.places.binary_search_by_key(&information_set, |entry| entry.0).unwrap_or_else(|entry| {
            self.places.insert(entry, (information_set, self.nodes.len()));
            self.nodes.push(Node::default());
            entry
        });
        self.places[entry].1
    }
}
