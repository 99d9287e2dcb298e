//! Estimates of entropy and complexity from a finite stream of symbols. All are in bits.

use crate::lab::stats;
use std::cmp::Reverse;

/// The longest past that an estimate may look at.
pub(super) const LONGEST_HISTORY: usize = 8;
/// Windows needed for each distinct one, before their frequencies can be trusted.
pub(super) const SAMPLES_EACH: usize = 10;
/// Past this many causal states, a history joins the nearest.
const MOST_STATES: usize = 256;

/// Replaces each key with its rank among the distinct keys, and counts those.
pub(super) fn rank(keys: &mut [u64]) -> usize {
    let mut distinct = keys.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    keys.iter_mut().for_each(|key| *key = distinct.partition_point(|other| other < key) as u64);
    distinct.len()
}

/// Each distinct key with how often it occurs, in the order of the keys.
pub(super) fn tally(mut keys: Vec<u64>) -> Vec<(u64, usize)> {
    keys.sort_unstable();
    keys.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

fn entropy(counts: &[(u64, usize)]) -> f64 {
    stats::entropy(counts.iter().map(|entry| entry.1 as f64))
}

/// The symbols of several games, end to end. No window reaches from one game into the next.
pub(super) struct Stream {
    /// `blocks[n][i]` numbers the `n` symbols from place `i` on.
    blocks: Vec<Vec<u64>>,
    /// How many symbols are left in the game at each place.
    room: Vec<usize>,
}

impl Stream {
    pub fn new(mut symbols: Vec<u64>, lengths: &[usize]) -> Self {
        rank(&mut symbols);
        let mut blocks = vec![vec![0; symbols.len()]];
        for length in 0..=LONGEST_HISTORY {
            let next = |place: usize| symbols.get(place + length).copied().unwrap_or(0);
            let mut longer: Vec<u64> =
                (0..symbols.len()).map(|place| blocks[length][place] << 32 | next(place)).collect();
            rank(&mut longer);
            blocks.push(longer);
        }
        Self { blocks, room: lengths.iter().flat_map(|length| (1..=*length).rev()).collect() }
    }

    /// The symbols, numbered from 0.
    pub fn symbols(&self) -> &[u64] {
        &self.blocks[1]
    }

    /// The counts of each `past` symbols (in the key's high half) with the `future` ones after them.
    fn windows(&self, past: usize, future: usize) -> Vec<(u64, usize)> {
        let places = (0..self.room.len()).filter(|place| self.room[*place] >= past + future);
        tally(places.map(|place| self.blocks[past][place] << 32 | self.blocks[future][place + past]).collect())
    }

    pub fn block_entropy(&self, length: usize) -> f64 {
        entropy(&self.windows(0, length))
    }

    /// The uncertainty of a symbol once the `history` before it are known.
    pub fn entropy_rate(&self, history: usize) -> f64 {
        let windows = self.windows(history, 1);
        let pasts: Vec<_> = windows.chunk_by(same_past).map(|run| (0, total(run))).collect();
        (entropy(&windows) - entropy(&pasts)).max(0.0)
    }

    /// How many windows of a past and a future of `history` symbols there are, and how many are needed.
    pub fn coverage(&self, history: usize) -> (usize, usize) {
        let windows = self.windows(history, history);
        (total(&windows), windows.len().max(1) * SAMPLES_EACH)
    }

    /// Groups the pasts whose futures cannot be told apart, and returns how many groups there are
    /// and their entropy: the memory that prediction needs.
    pub fn statistical_complexity(&self, history: usize) -> (usize, f64) {
        let windows = self.windows(history, history);
        let mut pasts: Vec<_> = windows.chunk_by(same_past).rev().collect();
        // The commonest pasts go first, so that the best evidence founds each state.
        pasts.sort_by_cached_key(|futures| Reverse(total(futures)));
        let mut states: Vec<CausalState> = Vec::new();
        for futures in pasts {
            let distances = states.iter().map(|state| state.distance(futures)).enumerate();
            let index = match distances.min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((index, distance)) if distance <= 1.0 || states.len() == MOST_STATES => index,
                _ => {
                    states.push(CausalState { futures: vec![0; self.room.len()], kinds: 0, total: 0 });
                    states.len() - 1
                }
            };
            states[index].absorb(futures);
        }
        (states.len(), entropy(&states.iter().map(|state| (0, state.total)).collect::<Vec<_>>()))
    }

    /// The phrases of Lempel and Ziv's 1976 parsing: each is a copy of earlier text, and one new symbol.
    pub fn lempel_ziv(&self) -> usize {
        let symbols = self.symbols();
        let (mut latest, mut earlier) = (vec![None; symbols.len()], Vec::new());
        for (place, symbol) in symbols.iter().enumerate() {
            earlier.push(latest[*symbol as usize].replace(place));
        }
        let (mut start, mut phrases) = (0, 0);
        while start < symbols.len() {
            let (mut longest, mut source) = (0, earlier[start]);
            while let Some(from) = source.filter(|_| start + longest < symbols.len()) {
                longest =
                    symbols[from..].iter().zip(&symbols[start..]).take_while(|(a, b)| a == b).count().max(longest);
                source = earlier[from];
            }
            (start, phrases) = (start + longest + 1, phrases + 1);
        }
        phrases
    }
}

fn same_past(a: &(u64, usize), b: &(u64, usize)) -> bool {
    a.0 >> 32 == b.0 >> 32
}

fn total(counts: &[(u64, usize)]) -> usize {
    counts.iter().map(|entry| entry.1).sum()
}

/// The pooled futures of the pasts that predict alike.
struct CausalState {
    futures: Vec<u32>,
    kinds: usize,
    total: usize,
}

impl CausalState {
    /// The two-sample χ² over a bound that chance passes less than once in a thousand times.
    fn distance(&self, futures: &[(u64, usize)]) -> f64 {
        let (mut sum, mut kinds) = (0.0, self.kinds);
        for &(key, count) in futures {
            let (ours, theirs) = (f64::from(self.futures[key as u32 as usize]), count as f64);
            sum += theirs * theirs / (ours + theirs);
            kinds += usize::from(ours == 0.0);
        }
        let (ours, theirs, freedom) = (self.total as f64, total(futures) as f64, (kinds - 1) as f64);
        let both = ours + theirs;
        both * both / (ours * theirs) * (sum - theirs * theirs / both) / (freedom + 5.0 * (2.0 * freedom).sqrt() + 6.0)
    }

    fn absorb(&mut self, futures: &[(u64, usize)]) {
        for &(key, count) in futures {
            let seen = &mut self.futures[key as u32 as usize];
            self.kinds += usize::from(*seen == 0);
            *seen += count as u32;
            self.total += count;
        }
    }
}
