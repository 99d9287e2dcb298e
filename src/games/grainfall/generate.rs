//! Deals random boards until one passes the sieves.

use super::board::{Board, Level};
use super::cell::{Cell, Move};
use super::mechanism::Mechanism;
use super::physics::{self, Fate};
use super::search::{Answer, Search};
use super::sieves::{self, Standard};
use crate::{Result, Rng, error};
use std::ops::RangeInclusive;

/// A level with more positions is too loose to reason about, and slow to judge.
const MOST_STATES: u32 = 5_000;
const MOST_CANDIDATES: u32 = 3_000_000;

/// What to look for.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub side: usize,
    /// What to scatter among the walls, in the board's notation. Gates get a random arrow.
    pub contents: &'static str,
    pub par: RangeInclusive<usize>,
    /// Moves allowed beyond the shortest solution.
    pub spare_moves: u16,
    pub standard: Standard,
    pub mechanisms: &'static [Mechanism],
    /// How many of the mechanisms the level must use.
    pub least_used: usize,
}

/// A level with a shortest solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub level: Level,
    pub solution: Vec<Move>,
}

/// The checks in the order in which they are made.
#[derive(Clone, Copy, Debug)]
enum Check {
    Opening,
    Solvable,
    Length,
    Bots,
    Size,
    Random,
    Tight,
    Mechanism,
}

/// How many candidates each check removed.
pub(crate) type Rejections = [u32; 8];

impl Recipe {
    /// The first puzzle in the stream `rng`. Those that it passed over are added to `rejections`.
    pub fn generate(&self, mut rng: Rng, rejections: &mut Rejections) -> Result<Puzzle> {
        let contents: Vec<Cell> = self.contents.chars().filter_map(Cell::from_symbol).collect();
        for _ in 0..MOST_CANDIDATES {
            match self.sift(self.deal(&contents, &mut rng)) {
                Ok(puzzle) => return Ok(puzzle),
                Err(check) => rejections[check as usize] += 1,
            }
        }
        Err(error!(
            "{MOST_CANDIDATES} 个候选都没能通过筛选；请换一个种子",
            "none of {MOST_CANDIDATES} candidates passed the sieves; try another seed"
        ))
    }

    fn deal(&self, contents: &[Cell], rng: &mut Rng) -> Board {
        let wall_percent = 14 + rng.below(16);
        let mut board =
            Board::from_fn(self.side, |_, _| if rng.below(100) < wall_percent { Cell::Wall } else { Cell::Empty });
        let mut places: Vec<usize> = (0..board.cells.len()).collect();
        for cell in contents {
            let place = places.swap_remove(rng.below(places.len() as u32) as usize);
            board.cells[place] = if let Cell::Gate(_) = cell { Cell::Gate(rng.below(4) as u8) } else { *cell };
        }
        board
    }

    fn sift(&self, mut board: Board) -> Result<Puzzle, Check> {
        let require = |holds: bool, check| if holds { Ok(()) } else { Err(check) };
        let mut steps = Vec::new();
        while physics::pass(&mut board, &mut steps) {
            require(steps.iter().all(|step| step.fate == Fate::Moved && !step.is_dyed()), Check::Opening)?;
        }
        require(wall_up_pockets(&mut board), Check::Opening)?;

        let mut search = Search::new(&board, MOST_STATES);
        let Answer::Solved(solution) = search.solve(*self.par.end() as u32) else { return Err(Check::Solvable) };
        let (par, move_limit) = (solution.len(), solution.len() as u16 + self.spare_moves);
        require(self.par.contains(&par) && solution.iter().any(|turn| *turn != solution[0]), Check::Length)?;
        require(sieves::winning_bot(&search, move_limit).is_none(), Check::Bots)?;
        require(search.complete(), Check::Size)?;
        let random = sieves::random_win_ppm(&search, move_limit);
        require(random.is_some_and(|ppm| ppm <= self.standard.most_random_ppm), Check::Random)?;
        require(self.standard.accepts(sieves::traps(&search, &solution)), Check::Tight)?;
        require(self.is_used_by(&board, par), Check::Mechanism)?;
        Ok(Puzzle { level: Level { board, move_limit }, solution })
    }

    pub fn is_used_by(&self, board: &Board, par: usize) -> bool {
        let used = self.mechanisms.iter().filter(|mechanism| mechanism.matters(board, par));
        used.take(self.least_used).count() == self.least_used
    }
}

/// Fills the empty cells that walls cut off from every piece. False if anything else is cut off.
fn wall_up_pockets(board: &mut Board) -> bool {
    let (side, mut reached) = (board.side(), [false; 256]);
    let mut pending: Vec<usize> = (0..board.cells.len()).filter(|place| board.cells[*place].is_piece()).collect();
    while let Some(place) = pending.pop() {
        let stops = matches!(board.cells[place], Cell::Sink(_) | Cell::Spike | Cell::Plate);
        if std::mem::replace(&mut reached[place], true) || stops {
            continue;
        }
        let (row, column) = (place / side, place % side);
        let around =
            [(row + 1, column), (row.wrapping_sub(1), column), (row, column + 1), (row, column.wrapping_sub(1))];
        pending.extend(around.into_iter().filter(|to| board.at(to.0, to.1) != Cell::Wall).map(|to| to.0 * side + to.1));
    }
    let mut cut_off = board.cells.iter_mut().zip(reached).filter(|entry| !entry.1);
    cut_off.all(|(cell, _)| matches!(std::mem::replace(cell, Cell::Wall), Cell::Empty | Cell::Wall))
}
