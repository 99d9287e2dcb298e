//! Playing a position out quickly, to see who tends to own each point.

use super::shapes::Shapes;
use crate::Rng;
use crate::games::go::board::{Board, Cell};
use crate::games::go::point::{Color, Grid, Point};
use crate::games::go::tactics::Few;

/// A smaller sacrifice can kill by taking an eye; a larger one only breaks a seki.
pub(super) const POINTLESS_SACRIFICE: u16 = 6;

/// Plays until both sides pass, and appends the moves. With `replies`, ataris and contact near the
/// last move are answered; every other move is uniform among those that fill no eye.
pub(crate) fn play_out(board: &mut Board, replies: bool, rng: &mut Rng, moves: &mut Vec<Point>) {
    let shapes = Shapes::get();
    board.passes = 0;
    // Simple ko allows longer cycles, so the length needs a limit.
    for _ in 0..3 * u32::from(board.size()).pow(2) {
        let answer = if replies { reply(board, shapes, rng) } else { None };
        let point = answer.unwrap_or_else(|| any_move(board, replies, rng));
        board.play(point);
        moves.push(point);
        if board.passes == 2 {
            break;
        }
    }
}

#[inline(always)]
fn any_move(board: &Board, careful: bool, rng: &mut Rng) -> Point {
    let empties = board.empties();
    let mut index = (((rng.bits() >> 32) * empties.len() as u64) >> 32) as usize;
    for _ in 0..empties.len() {
        let point = empties[index];
        if !board.is_own_eye(point)
            && board.check(point).is_ok()
            && !(careful && board.is_self_atari(point, POINTLESS_SACRIFICE))
        {
            return point;
        }
        index = if index + 1 == empties.len() { 0 } else { index + 1 };
    }
    Point::PASS
}

#[inline(always)]
fn reply(board: &Board, shapes: &Shapes, rng: &mut Rng) -> Option<Point> {
    // One move in sixteen is left to chance, so that no line is ruled out.
    let (last, luck) = (board.recent[0], rng.bits());
    if last == Point::PASS || luck % 16 == 0 || board.cell(last) == Cell::Empty {
        return None;
    }
    let pick = |found: &Few| found.get((((luck >> 32) * found.len() as u64) >> 32) as usize).copied();
    let is_sound = |point| board.check(point).is_ok() && !board.is_self_atari(point, 1);
    let mut found = Few::default();
    if board.in_atari(last) && is_sound(board.last_liberty(last)) {
        found.add(board.last_liberty(last));
    }
    for side in last.sides() {
        if board.cell(side) == board.turn.into() && board.in_atari(side) {
            let mut rescues = board.counter_captures(side);
            rescues.add(board.last_liberty(side));
            rescues.iter().filter(|point| is_sound(**point)).for_each(|point| found.add(*point));
        }
    }
    if found.is_empty() {
        for near in [last.sides(), last.corners()].as_flattened() {
            if (board.cell(*near) == Cell::Empty) & shapes.has(board.around(*near)) && is_sound(*near) {
                found.add(*near);
            }
        }
    }
    pick(&found)
}

/// Who owned each point at the end of some playouts.
#[derive(Clone)]
pub(crate) struct Ownership {
    /// Black's playouts less White's.
    balance: Grid<i32>,
    playouts: i32,
}

impl Default for Ownership {
    fn default() -> Self {
        Self { balance: Grid::filled(0), playouts: 0 }
    }
}

impl Ownership {
    pub fn sample(board: &Board, playouts: u32, replies: bool, rng: &mut Rng) -> Self {
        let (mut ownership, mut moves, mut end) = (Self::default(), Vec::new(), board.clone());
        for _ in 0..playouts {
            end.clone_from(board);
            moves.clear();
            play_out(&mut end, replies, rng, &mut moves);
            ownership.add(&end);
        }
        ownership
    }

    /// Counts a finished playout, whose territories are single points, and returns Black's lead.
    pub(super) fn add(&mut self, end: &Board) -> i32 {
        let mut lead = 0;
        for row in 0..end.size() {
            for point in (0..end.size()).map(|column| Point::at(column, row)) {
                let owner = [0, 1, -1, 0][end.cell(point) as usize];
                self.balance[point] += owner;
                lead += owner;
            }
        }
        for point in end.empties() {
            let sides = end.around(*point);
            let owner = i32::from(sides & 0x55 == 0x55) - i32::from(sides & 0xaa == 0xaa);
            self.balance[*point] += owner;
            lead += owner;
        }
        self.playouts += 1;
        lead
    }

    /// How firmly `color` holds a point, from −100 to 100.
    pub fn hold(&self, point: Point, color: Color) -> i32 {
        self.balance[point] * color.sign() * 100 / self.playouts.max(1)
    }

    /// The stones whose chains the opponent usually ends up with.
    pub fn dead(&self, board: &Board, color: Color) -> Vec<Point> {
        board.stones(color).filter(|stone| self.hold(board.head(*stone), color) < -40).collect()
    }

    /// The dead stones of both colours.
    pub fn all_dead(&self, board: &Board) -> Vec<Point> {
        Color::BOTH.map(|color| self.dead(board, color)).concat()
    }

    /// Black's mean lead in area, in half points.
    pub fn lead(&self, size: u8) -> i32 {
        2 * Point::all(size).map(|point| self.balance[point]).sum::<i32>() / self.playouts.max(1)
    }

    /// Whether the side to move has nothing left to gain: all that it can expect already counts as its own.
    pub(super) fn is_settled(&self, board: &Board) -> bool {
        let owners = board.owners();
        Point::all(board.size()).all(|point| {
            let hold = self.hold(point, board.turn);
            if owners[point] == Some(board.turn) { hold > 60 } else { hold < -60 }
        })
    }
}
