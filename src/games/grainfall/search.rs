//! Breadth-first search over a level's positions. It can stop at the first win and go on later.

use super::bits::{Bits, Wide};
use super::board::Board;
use super::cell::Move;
use super::engine::{Ending, Engine, Position};

/// Where an edge leads when its move ends the level. Every other edge is a position's number.
pub(super) const WON: u32 = u32::MAX;
pub(super) const LOST: u32 = u32::MAX - 1;

/// Positions that a search may expand, unless the spec says otherwise.
pub(super) const STATE_LIMIT: u32 = 200_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// A shortest solution.
    Solved(Vec<Move>),
    /// Proved: there is none within the moves allowed.
    Unsolvable,
    /// The state limit came first.
    Undecided,
}

impl Answer {
    pub fn solution(&self) -> Option<&[Move]> {
        if let Self::Solved(moves) = self { Some(moves) } else { None }
    }
}

/// The positions found so far, whatever their width.
trait Store {
    /// Where each move leads from a position. New positions take the next numbers.
    fn expand(&mut self, number: usize) -> [u32; 3];
    /// The move on which repeating `pattern` from the start wins.
    fn repeat(&self, pattern: &[Move], moves: u16) -> Option<u16>;
}

struct Table<B> {
    engine: Engine<B>,
    positions: Vec<Position<B>>,
    /// Open addressing. A slot holds the top half of a hash above a position's number plus one, so
    /// that a probe or a move to a larger table seldom has to read the position itself.
    slots: Vec<u64>,
}

impl<B: Bits> Table<B> {
    fn open(board: &Board) -> (Box<dyn Store>, u32) {
        let (engine, start) = Engine::<B>::new(board);
        let mut table = Self { engine, positions: Vec::with_capacity(64), slots: vec![0; 256] };
        let start = table.number(start);
        (Box::new(table), start)
    }

    #[inline(always)]
    fn number(&mut self, outcome: Result<Position<B>, Ending>) -> u32 {
        let position = match outcome {
            Ok(position) => position,
            Err(Ending::Won) => return WON,
            Err(Ending::Lost) => return LOST,
        };
        let tag = position.hash() >> 32;
        let mut slot = self.home(tag);
        while self.slots[slot] != 0 {
            let number = self.slots[slot] as u32 - 1;
            if self.slots[slot] >> 32 == tag && self.positions[number as usize] == position {
                return number;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.positions.push(position);
        self.slots[slot] = tag << 32 | self.positions.len() as u64;
        self.positions.len() as u32 - 1
    }

    #[inline(always)]
    fn home(&self, tag: u64) -> usize {
        ((tag * self.slots.len() as u64) >> 32) as usize
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; self.slots.len() * 2];
        for entry in std::mem::replace(&mut self.slots, larger).into_iter().filter(|entry| *entry != 0) {
            let mut slot = self.home(entry >> 32);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = entry;
        }
    }
}

impl<B: Bits> Store for Table<B> {
    fn expand(&mut self, number: usize) -> [u32; 3] {
        if self.positions.len() * 2 > self.slots.len() {
            self.grow();
        }
        let position = self.positions[number];
        Move::ALL.map(|turn| self.engine.play(&position, turn)).map(|outcome| self.number(outcome))
    }

    fn repeat(&self, pattern: &[Move], moves: u16) -> Option<u16> {
        let mut position = *self.positions.first()?;
        for (count, turn) in (1..=moves).zip(pattern.iter().cycle()) {
            match self.engine.play(&position, *turn) {
                Ok(next) => position = next,
                Err(ending) => return (ending == Ending::Won).then_some(count),
            }
        }
        None
    }
}

pub(crate) struct Search {
    store: Box<dyn Store>,
    /// 0, or the ending of a level that its first settle decides.
    pub(super) start: u32,
    /// For each expanded position, where each of [`Move::ALL`] leads.
    pub(super) edges: Vec<[u32; 3]>,
    /// For each position found, the one that it was first reached from and its distance from the start.
    origins: Vec<(u32, u32)>,
    /// The first position found to have a winning move.
    last_step: Option<usize>,
    state_limit: usize,
}

impl Search {
    pub fn new(board: &Board, state_limit: u32) -> Self {
        let (store, start) = if board.side() <= 8 { Table::<u64>::open(board) } else { Table::<Wide>::open(board) };
        let origins = if start == 0 { vec![(0, 0)] } else { Vec::new() };
        Self { store, start, edges: Vec::new(), origins, last_step: None, state_limit: state_limit as usize }
    }

    pub fn expanded(&self) -> usize {
        self.edges.len()
    }

    pub fn found(&self) -> usize {
        self.origins.len()
    }

    /// Expands the next position, which must exist. False at the state limit.
    fn advance(&mut self) -> bool {
        let number = self.edges.len();
        if number >= self.state_limit {
            return false;
        }
        let edges = self.store.expand(number);
        for target in edges {
            if target as usize == self.origins.len() {
                self.origins.push((number as u32, self.origins[number].1 + 1));
            } else if target == WON {
                self.last_step.get_or_insert(number);
            }
        }
        self.edges.push(edges);
        true
    }

    /// Looks for a shortest solution of at most `within` moves.
    pub fn solve(&mut self, within: u32) -> Answer {
        if self.start == WON {
            return Answer::Solved(Vec::new());
        }
        while self.last_step.is_none() && self.origins.get(self.edges.len()).is_some_and(|next| next.1 < within) {
            if !self.advance() {
                return Answer::Undecided;
            }
        }
        let last = self.last_step.filter(|last| self.origins[*last].1 < within);
        last.map_or(Answer::Unsolvable, |last| Answer::Solved(self.path_through(last)))
    }

    fn path_through(&self, last: usize) -> Vec<Move> {
        let (mut moves, mut number, mut target) = (Vec::new(), last, WON);
        for _ in 0..=self.origins[last].1 {
            moves.extend(Move::ALL.into_iter().find(|turn| self.edges[number][*turn as usize] == target));
            (number, target) = (self.origins[number].0 as usize, number as u32);
        }
        moves.reverse();
        moves
    }

    /// Expands every position that can be reached. False if the state limit came first.
    pub(super) fn complete(&mut self) -> bool {
        while self.edges.len() < self.origins.len() && self.advance() {}
        self.edges.len() == self.origins.len()
    }

    /// The move on which repeating `pattern` wins, if it does within `moves`.
    pub(super) fn repeat(&self, pattern: &[Move], moves: u16) -> Option<u16> {
        self.store.repeat(pattern, moves)
    }
}
