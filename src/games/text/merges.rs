//! How far the branches of a graph run before they merge again.
//!
//! A fork merges at the nearest node that two of its links both lead to without passing the fork
//! again. The distance is the longer of the two routes, so two links to one node merge at 1.

use super::graph::{Graph, NEVER};

/// Links followed from one fork before giving up, which keeps the whole search linear.
pub(super) const HORIZON: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Merge {
    pub fork: u32,
    pub at: u32,
    pub distance: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Merges {
    /// Reachable nodes with more than one link.
    pub forks: u32,
    pub merged: u32,
    /// Forks whose search met the horizon first.
    pub undecided: u32,
    pub total_distance: u64,
    pub farthest: Option<Merge>,
}

enum Meeting {
    At(Merge),
    Never,
    BeyondHorizon,
}

#[derive(Clone, Copy)]
struct Visit {
    /// The fork whose search came by last, so that nothing is cleared between searches.
    fork: u32,
    branch: u32,
    distance: u32,
}

struct Search<'a> {
    graph: &'a Graph,
    /// The distance to a node with two ways in. Branches can merge nowhere else.
    to_join: Vec<u32>,
    visits: Vec<Visit>,
    queue: Vec<u32>,
}

impl Search<'_> {
    fn meeting(&mut self, fork: u32) -> Meeting {
        self.queue.clear();
        self.queue.push(fork);
        self.visits[fork as usize] = Visit { fork, branch: 0, distance: 0 };
        let (mut next, mut followed) = (0, 0);
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            let from = self.visits[node as usize];
            for (link, &target) in (0..).zip(self.graph.from(node)) {
                followed += 1;
                if target == fork || self.to_join[target as usize] == NEVER {
                    continue;
                }
                let (branch, distance) = (if node == fork { link } else { from.branch }, from.distance + 1);
                let visit = &mut self.visits[target as usize];
                if visit.fork != fork {
                    *visit = Visit { fork, branch, distance };
                    self.queue.push(target);
                } else if visit.branch != branch {
                    return Meeting::At(Merge { fork, at: target, distance });
                }
            }
            if followed > HORIZON && next < self.queue.len() {
                return Meeting::BeyondHorizon;
            }
        }
        Meeting::Never
    }
}

impl Merges {
    pub fn of(graph: &Graph, is_reachable: &dyn Fn(u32) -> bool) -> Self {
        let reversed = graph.reversed();
        let mut search = Search {
            graph,
            to_join: reversed.distances(&|node| reversed.from(node).len() > 1),
            visits: vec![Visit { fork: NEVER, branch: 0, distance: 0 }; graph.nodes() as usize],
            queue: Vec::new(),
        };
        let mut merges = Self::default();
        for fork in (0..graph.nodes()).filter(|node| graph.from(*node).len() > 1 && is_reachable(*node)) {
            merges.forks += 1;
            match search.meeting(fork) {
                Meeting::At(merge) => {
                    merges.merged += 1;
                    merges.total_distance += u64::from(merge.distance);
                    if merges.farthest.is_none_or(|farthest| merge.distance > farthest.distance) {
                        merges.farthest = Some(merge);
                    }
                }
                Meeting::BeyondHorizon => merges.undecided += 1,
                Meeting::Never => {}
            }
        }
        merges
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn graph(links: &[Vec<u32>]) -> Graph {
        let mut graph = Graph::default();
        for targets in links {
            targets.iter().for_each(|target| graph.link(*target));
            graph.finish_node();
        }
        graph
    }

    /// The definition itself: a full search from each branch, with the fork cut out.
    fn plain_distance(links: &[Vec<u32>], fork: usize) -> Option<u32> {
        let mut cut = links.to_vec();
        let branches = std::mem::take(&mut cut[fork]);
        let reach: Vec<_> = branches.iter().map(|first| graph(&cut).distances(&|node| node == *first)).collect();
        let second_nearest = |node: usize| {
            let mut distances: Vec<u32> = reach.iter().map(|distances| distances[node]).collect();
            distances.sort_unstable();
            distances.get(1)?.checked_add(1)
        };
        (0..links.len()).filter(|node| *node != fork).filter_map(second_nearest).min()
    }

    #[test]
    fn merges_match_their_definition_on_random_graphs() {
        let mut merged = 0;
        for seed in 1..=400 {
            let mut rng = Rng::new(seed, "graph");
            let size = rng.roll(24);
            let links: Vec<Vec<u32>> =
                (0..size).map(|_| (0..rng.below(4)).map(|_| rng.below(size)).collect()).collect();
            let expected: Vec<u32> = (0..links.len()).filter_map(|fork| plain_distance(&links, fork)).collect();
            let found = Merges::of(&graph(&links), &|_| true);
            assert_eq!(
                (found.merged as usize, found.total_distance, found.farthest.map(|merge| merge.distance)),
                (expected.len(), expected.iter().sum::<u32>().into(), expected.iter().copied().max()),
                "{links:?}"
            );
            merged += found.merged;
        }
        assert!(merged > 1000);
    }

    #[test]
    fn a_merge_past_the_horizon_is_undecided_and_a_tree_is_not() {
        let last = 2 * HORIZON + 1;
        let mut rails: Vec<Vec<u32>> = (0..=last).map(|node| vec![last.min(node + 2)]).collect();
        rails[0] = vec![1, 2];
        assert_eq!(Merges::of(&graph(&rails), &|_| true), Merges { forks: 1, undecided: 1, ..Merges::default() });
        let tree: Vec<Vec<u32>> =
            (0..32_767).map(|node| if node < 16_383 { vec![2 * node + 1, 2 * node + 2] } else { Vec::new() }).collect();
        assert_eq!(Merges::of(&graph(&tree), &|_| true), Merges { forks: 16_383, ..Merges::default() });
    }
}
