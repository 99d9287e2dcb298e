//! The root of the search: sequential halving over a shortlist of moves, on playouts that share their luck.

use super::Guide;
use super::tree::{Tree, WIN};
use crate::Rng;

/// The moves in a playout, in a game without rounds.
const UNGUIDED_HORIZON: u32 = 20;
/// The budget is shared among few enough root moves to give each about this many playouts.
const PLAYOUTS_A_CANDIDATE: u32 = 4;
/// How much more slowly the tree widens when its first guess is advice rather than chance.
const PATIENCE_WITH_ADVICE: u32 = 4;

/// A root move, with its results relative to the first on the shortlist.
#[derive(Clone, Copy)]
struct Candidate {
    index: u32,
    gain: i64,
    squared_gains: i64,
}

impl Candidate {
    /// Whether the gain is more than one standard error.
    fn is_convincing(&self) -> bool {
        self.gain > self.squared_gains.isqrt()
    }
}

struct Search<'a> {
    guide: &'a mut dyn Guide,
    seat: u8,
    nodes_left: u32,
    /// Playouts stop after this many rounds, or moves if the game has no rounds.
    horizon: u32,
    /// A lead of this size is worth a quarter of a win.
    scale: i64,
    is_advised: bool,
    /// The sweeps over the root moves so far.
    sweeps: u32,
    /// Whether some root moves have been dropped.
    is_narrowed: bool,
    tree: Tree,
    /// The node, arm and seat of each tree move in the present playout.
    path: Vec<(usize, usize, u8)>,
}

/// The place of the best move among the legal ones, or `None` if there is none.
pub(super) fn best_move(guide: &mut dyn Guide, nodes: u32, rng: &mut Rng) -> Option<u32> {
    guide.sandbox().reset(rng);
    let moves = guide.sandbox().list();
    if moves < 2 {
        return moves.checked_sub(1);
    }
    let is_advised = guide.suggest(&mut rng.clone()).is_some();
    let (seat, scale) = (guide.sandbox().seat(), guide.sandbox().lead().abs().max(1));
    let (tree, path) = (Tree::default(), Vec::new());
    let mut search = Search {
        guide,
        seat,
        nodes_left: nodes,
        horizon: 0,
        scale,
        is_advised,
        sweeps: 0,
        is_narrowed: false,
        tree,
        path,
    };
    let playouts = search.scout(rng);
    let shortlist = search.shortlist((playouts / PLAYOUTS_A_CANDIDATE).clamp(2, moves), rng);
    Some(search.halve(shortlist, rng))
}

/// A value for seat 0 as `seat` sees it.
fn for_seat(seat: u8, value: i64) -> i64 {
    if seat == 0 { value } else { -value }
}

impl Search<'_> {
    /// Plays one line to set the horizon and the scale, and returns how many like it the budget allows.
    fn scout(&mut self, rng: &mut Rng) -> u32 {
        // A larger budget buys both more playouts and longer ones.
        let (length, mut played) = (self.nodes_left.isqrt() / 2, 0);
        let mut is_far_enough = false;
        while !is_far_enough && played < self.nodes_left && !self.guide.sandbox().is_over() {
            let before = self.guide.rounds_played();
            self.guide.follow(rng);
            played += 1;
            is_far_enough = match self.guide.rounds_played() {
                None => played >= UNGUIDED_HORIZON,
                now @ Some(rounds) => now != before && (played >= length || rounds >= self.guide.depth()),
            };
        }
        // If this line ended early, others may need longer.
        self.horizon = self.guide.rounds_played().map_or(UNGUIDED_HORIZON, |rounds| rounds + u32::from(!is_far_enough));
        self.horizon = self.horizon.min(self.guide.depth());
        self.scale = self.scale.max(self.guide.sandbox().lead().abs());
        self.nodes_left -= played;
        self.nodes_left / played
    }

    /// The guide's suggestions, then moves at random. There must be `length` legal moves.
    fn shortlist(&mut self, length: u32, rng: &mut Rng) -> Vec<Candidate> {
        self.guide.sandbox().reset(rng);
        let mut others: Vec<u32> = (0..self.guide.sandbox().list()).collect();
        rng.shuffle(&mut others);
        let suggested = (0..length.div_ceil(2)).filter_map(|_| self.guide.suggest(rng));
        let mut shortlist: Vec<Candidate> = Vec::new();
        for index in suggested.chain(others) {
            if shortlist.len() < length as usize && shortlist.iter().all(|listed| listed.index != index) {
                shortlist.push(Candidate { index, gain: 0, squared_gains: 0 });
            }
        }
        shortlist
    }

    /// Each stage spends its share of the nodes, then drops the worse half. The first candidate stays as the yardstick.
    fn halve(&mut self, mut candidates: Vec<Candidate>, rng: &mut Rng) -> u32 {
        loop {
            let stages_after = (candidates.len() as u32 - 1).next_power_of_two().ilog2();
            let kept_for_later = self.nodes_left / (stages_after + 1) * stages_after;
            while self.sweep(&mut candidates, rng).is_some() && self.nodes_left > kept_for_later {}
            if let [first, challenger] = candidates[..] {
                // Advice stands unless the evidence is against it.
                let is_better = if self.is_advised { challenger.is_convincing() } else { challenger.gain > 0 };
                return if is_better { challenger.index } else { first.index };
            }
            for _ in 0..(candidates.len() - 1) / 2 {
                let worst = (1..candidates.len()).min_by_key(|place| candidates[*place].gain).unwrap_or(1);
                candidates.remove(worst);
            }
            self.is_narrowed = true;
        }
    }

    /// One playout for each candidate, all with the same luck. If the nodes run out, none counts.
    fn sweep(&mut self, candidates: &mut [Candidate], rng: &mut Rng) -> Option<()> {
        let (luck, mut values) = (Rng::new(1, "").branch(rng.bits()), Vec::new());
        self.sweeps += 1;
        for candidate in &*candidates {
            values.push(for_seat(self.seat, self.playout(candidate.index, luck.clone())?));
        }
        for (candidate, value) in candidates.iter_mut().zip(&values) {
            let gain = value - values[0];
            candidate.gain += gain;
            candidate.squared_gains += gain * gain;
        }
        Some(())
    }

    /// Plays `first`, follows the tree until it grows by a node, then follows the guide.
    fn playout(&mut self, first: u32, mut luck: Rng) -> Option<i64> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let sandbox = self.guide.sandbox();
        sandbox.reset(&mut luck);
        sandbox.list();
        sandbox.play(first);
        self.path.clear();
        let (mut in_tree, mut played, mut round, mut in_round) = (true, 1, 0, 0);
        while !self.guide.sandbox().is_over() {
            let rounds = self.guide.rounds_played();
            if rounds.unwrap_or(played) >= self.horizon {
                break;
            }
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            // Luck is dealt afresh each round, so that lines of unequal length fall back into step.
            in_round = if rounds.unwrap_or(0) == round { in_round + 1 } else { 0 };
            (round, played) = (rounds.unwrap_or(0), played + 1);
            let mut rng = luck.branch(u64::from(round) << 32 | in_round);
            if in_tree {
                in_tree = self.descend(&mut rng);
            } else {
                self.guide.follow(&mut rng);
            }
        }
        let value = self.value();
        for &(node, arm, seat) in &self.path {
            self.tree.nodes[node].record(arm, for_seat(seat, value));
        }
        Some(value)
    }

    /// Plays one move by the tree. False if that is as far as the tree goes.
    fn descend(&mut self, rng: &mut Rng) -> bool {
        let sandbox = self.guide.sandbox();
        let (moves, seat, place) = (sandbox.list(), sandbox.seat(), self.tree.place_of(sandbox.information_set()));
        let node = &mut self.tree.nodes[place];
        let (was_known, mut dice) = (!node.is_new(), rng.branch(0));
        // A rival that cannot see the root move must not learn which ones are left.
        let arm = if self.is_narrowed && node.is_blind() && seat != self.seat {
            node.arm_for(self.sweeps, |node| node.habit(&mut dice))
        } else {
            let patience = if self.is_advised { PATIENCE_WITH_ADVICE } else { 1 };
            let arm = node.arm_for(self.sweeps, |node| node.explore(moves, patience, &mut dice));
            self.path.push((place, arm, seat));
            arm
        };
        match node.index(arm) {
            Some(index) => sandbox.play(index % moves),
            None => self.guide.follow(rng),
        }
        was_known
    }

    /// Half for the size of seat 0's lead, and half for the result if there is one.
    fn value(&mut self) -> i64 {
        let sandbox = self.guide.sandbox();
        let lead = sandbox.lead().clamp(-1 << 40, 1 << 40);
        let result = if sandbox.is_over() { lead.signum() } else { 0 };
        WIN / 2 * lead / (lead.abs() + self.scale) + WIN / 2 * result
    }
}
