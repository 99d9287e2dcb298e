//! A directed graph in two flat arrays, and breadth-first distances on it.

/// The distance to a node that cannot be reached.
pub(super) const NEVER: u32 = u32::MAX;

/// Nodes are numbered in the order in which they are added.
#[derive(Default)]
pub(super) struct Graph {
    /// Where each node's links end in `targets`.
    ends: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    /// Adds a link from the node that the next [`finish_node`](Self::finish_node) adds.
    pub fn link(&mut self, target: u32) {
        self.targets.push(target);
    }

    pub fn finish_node(&mut self) {
        self.ends.push(self.targets.len() as u32);
    }

    pub fn nodes(&self) -> u32 {
        self.ends.len() as u32
    }

    pub fn links(&self) -> u32 {
        self.targets.len() as u32
    }

    pub fn from(&self, node: u32) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.targets[start as usize..self.ends[node as usize] as usize]
    }

    /// The same graph with every link turned round.
    pub fn reversed(&self) -> Self {
        // `ends` first counts the links into each node, then says where each run starts.
        let mut ends = vec![0; self.ends.len()];
        self.targets.iter().for_each(|target| ends[*target as usize] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut targets = vec![0; self.targets.len()];
        for node in 0..self.nodes() {
            for &target in self.from(node) {
                targets[ends[target as usize] as usize] = node;
                ends[target as usize] += 1;
            }
        }
        Self { ends, targets }
    }

    /// For each node, the fewest links to it from any source, or [`NEVER`].
    pub fn distances(&self, is_source: &dyn Fn(u32) -> bool) -> Vec<u32> {
        let mut queue: Vec<u32> = (0..self.nodes()).filter(|node| is_source(*node)).collect();
        let mut distances = vec![NEVER; self.ends.len()];
        queue.iter().for_each(|source| distances[*source as usize] = 0);
        let mut next = 0;
        while let Some(&node) = queue.get(next) {
            next += 1;
            for &target in self.from(node) {
                if distances[target as usize] == NEVER {
                    distances[target as usize] = distances[node as usize] + 1;
                    queue.push(target);
                }
            }
        }
        distances
    }
}
