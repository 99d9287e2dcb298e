//! The rules of a pass, cell by cell. Play uses these; `engine` is the same rules on bitboards.

use super::board::Board;
use super::cell::{Cell, Colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Moved,
    Collected,
    Lost,
    Merged,
}

/// One piece's part in a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub from: usize,
    pub to: usize,
    pub piece: Cell,
    /// The piece on arrival, after any dye or merge.
    pub becomes: Cell,
    pub fate: Fate,
}

impl Step {
    pub fn is_dyed(&self) -> bool {
        self.fate != Fate::Merged && self.piece != self.becomes
    }

    pub fn carry_out(&self, board: &mut Board) {
        board.cells[self.from] = Cell::Empty;
        if matches!(self.fate, Fate::Moved | Fate::Merged) {
            board.cells[self.to] = self.becomes;
        }
    }
}

pub(super) fn doors_are_open(board: &Board) -> bool {
    (0..board.cells.len()).any(|place| board.cells[place] == Cell::Plate && board.above(place) == Cell::Stone)
}

/// Whether the cell is a brittle wall that the next move will break.
pub(super) fn is_cracking(board: &Board, place: usize) -> bool {
    board.cells[place] == Cell::Brittle && board.above(place).is_piece()
}

/// The step of the piece at `from` into a cell, if that cell is open to what it becomes.
fn enter(board: &Board, from: usize, row: usize, column: usize, becomes: Cell) -> Option<Step> {
    let fate = match (board.at(row, column), becomes) {
        (Cell::Empty, _) => Fate::Moved,
        (Cell::Spike, Cell::Sand(_)) => Fate::Lost,
        (Cell::Sink(sink), Cell::Sand(sand)) if sink == sand => Fate::Collected,
        _ => return None,
    };
    Some(Step { from, to: row * board.side() + column, piece: board.cells[from], becomes, fate })
}

/// Straight down: into the cell below, or through it if it is an open gate, an open door or dye.
fn fall(board: &Board, row: usize, column: usize, doors_open: bool) -> Option<Step> {
    let (from, piece) = (row * board.side() + column, board.at(row, column));
    match board.at(row + 1, column) {
        Cell::Gate(0) => enter(board, from, row + 2, column, piece),
        Cell::Door if doors_open => enter(board, from, row + 2, column, piece),
        Cell::Dye(colour) if piece.is_sand() => enter(board, from, row + 2, column, Cell::Sand(colour)),
        _ => enter(board, from, row + 1, column, piece),
    }
}

/// Where the piece at `place` wants to go, if there is one and it does.
pub(super) fn wish(board: &Board, place: usize, doors_open: bool) -> Option<Step> {
    let piece = board.cells[place];
    if !piece.is_piece() {
        return None;
    }
    let (row, column) = (place / board.side(), place % board.side());
    let lowest = (row..).find(|row| !board.at(row + 1, column).is_piece())?;
    if let Some(step) = fall(board, lowest, column, doors_open) {
        return (lowest == row).then_some(step);
    }
    let slide = |column| enter(board, place, row + 1, column, piece).filter(|_| board.at(row, column) == Cell::Empty);
    slide(column.wrapping_sub(1)).xor(slide(column + 1)).filter(|_| piece.is_sand())
}

/// A half that lies on its other half drops into it. In a taller stack the lowest pair goes first.
fn merge(board: &Board, from: usize) -> Option<Step> {
    let lies_on_its_half = |place: usize| match (board.cells[place], board.cells.get(place + board.side())) {
        (Cell::Sand(upper), Some(&Cell::Sand(lower))) => upper.other_half() == Some(lower),
        _ => false,
    };
    let (to, becomes) = (from + board.side(), Cell::Sand(Colour::Blue));
    (lies_on_its_half(from) && !lies_on_its_half(to)).then(|| Step {
        from,
        to,
        piece: board.cells[from],
        becomes,
        fate: Fate::Merged,
    })
}

/// Plays one pass and leaves its steps in `steps`. False if nothing moved.
pub(super) fn pass(board: &mut Board, steps: &mut Vec<Step>) -> bool {
    let places = 0..board.cells.len();
    steps.clear();
    steps.extend(places.clone().filter_map(|place| merge(board, place)));
    if steps.is_empty() {
        let (doors_open, mut claims) = (doors_are_open(board), [0_u8; 256]);
        steps.extend(places.filter_map(|place| wish(board, place, doors_open)));
        steps.iter().for_each(|step| claims[step.to] += 1);
        steps.retain(|step| claims[step.to] == 1);
    }
    steps.iter().for_each(|step| step.carry_out(board));
    !steps.is_empty()
}
