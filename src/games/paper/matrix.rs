//! A round robin between ways to play, as a symmetric matrix game.
#![allow(clippy::float_arithmetic, reason = "a study reports on the game and never reaches its state")]

use crate::games::paper::cfr::{Solver, Strategy, Tree, Turn};

/// The duel's builds of 30 points, which is the most that a spec allows.
const MOST_ROWS: usize = 435;
/// The edge (a score of 75%) at which one row clearly beats another.
const CLEAR_EDGE: f32 = 0.5;
/// An equilibrium that plays a row less often than this is taken not to play it.
const LEAST_SHARE: f32 = 0.005;

pub(super) struct Matrix {
    rows: usize,
    /// Wins less losses for the row, as a share of the games.
    edges: Vec<f32>,
}

pub(super) struct Equilibrium {
    /// Each row's share.
    pub mix: Vec<f32>,
    /// The rows with a share worth listing.
    pub played: Vec<usize>,
    pub exploitability: f64,
}

impl Tree for Matrix {
    type Node = ();

    fn turn(&self, (): &()) -> Turn {
        Turn::Last { hands: 1, choices: [self.rows; 2] }
    }

    fn payoff(&self, (): &(), _hands: [usize; 2], [row, column]: [usize; 2]) -> f32 {
        self.edge(row, column)
    }
}

impl Matrix {
    /// Asks for each row's edge over every earlier one.
    pub fn of(rows: usize, edge: &dyn Fn(usize, usize) -> f32) -> Self {
        let mut edges = vec![0.0; rows * rows];
        for row in 0..rows {
            for column in 0..row {
                let edge = edge(row, column);
                (edges[row * rows + column], edges[column * rows + row]) = (edge, -edge);
            }
        }
        Self { rows, edges }
    }

    pub fn edge(&self, row: usize, column: usize) -> f32 {
        self.edges[row * self.rows + column]
    }

    fn scores(&self, row: usize) -> impl Iterator<Item = f64> {
        (0..self.rows).map(move |column| f64::from(0.5 + self.edge(row, column) / 2.0))
    }

    pub fn mean_score(&self, row: usize) -> f64 {
        self.scores(row).sum::<f64>() / self.rows as f64
    }

    pub fn worst_score(&self, row: usize) -> f64 {
        self.scores(row).fold(1.0, f64::min)
    }

    /// How many rows have no counter.
    pub fn unbeaten(&self) -> usize {
        (0..self.rows).filter(|row| self.worst_score(*row) >= 0.5).count()
    }

    /// How many triples there are in which each clearly beats the next.
    pub fn cycles(&self) -> usize {
        let beats = |row, column| self.edge(row, column) >= CLEAR_EDGE;
        let closing = |a: usize, b: usize| (0..a).filter(|c| beats(a, b) && beats(b, *c) && beats(*c, a)).count();
        (0..self.rows).map(|a| (0..a).map(|b| closing(a, b)).sum::<usize>()).sum()
    }

    pub fn equilibrium(&self) -> Equilibrium {
        let mut solver = Solver::<_, MOST_ROWS>::new(self, ());
        (0..1000).for_each(|_| solver.train());
        let mix = solver.opening(0, self.rows);
        let played = (0..self.rows).filter(|row| mix[*row] >= LEAST_SHARE).collect();
        Equilibrium { mix, played, exploitability: solver.best_responses(Strategy::Average)[1] / 2.0 }
    }
}
