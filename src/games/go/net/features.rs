//! What the network sees. Few planes are set at any point, so they are listed rather than stored.

use crate::games::go::board::{Board, RECENT};
use crate::games::go::point::{Grid, Point};

// The first plane of each group, always from the side of the player to move.
/// A stone's chain has 1, 2, 3, 4 or more liberties.
const OWN_STONE: usize = 0;
const ENEMY_STONE: usize = OWN_STONE + 5;
/// A move here is illegal, or would have 1, 2, 3 or more liberties.
const OWN_MOVE: usize = ENEMY_STONE + 5;
/// An enemy move here would have 0, 1 or 2 liberties.
const ENEMY_MOVE: usize = OWN_MOVE + 5;
/// A move here captures 1, 2 or more stones.
const CAPTURE: usize = ENEMY_MOVE + 3;
/// The move was made 1 to 6 turns ago.
const AGE: usize = CAPTURE + 3;
const LADDER_CATCHES: usize = AGE + RECENT;
const LADDER_ESCAPES: usize = LADDER_CATCHES + 1;
const LADDER_FAILS: usize = LADDER_ESCAPES + 1;
const KO: usize = LADDER_FAILS + 1;
pub(crate) const PLANES: usize = KO + 1;

/// Calls `set` with each point and plane that is on.
pub(crate) fn features(board: &Board, mut set: impl FnMut(Point, usize)) {
    let mut liberties = Grid::filled(0_u8);
    for point in Point::all(board.size()) {
        if let Some(color) = board.cell(point).color() {
            let head = board.head(point);
            if liberties[head] == 0 {
                let found = board.liberties(head, 5);
                // A diagram may hold a chain with no liberty.
                liberties[head] = found.len().max(1) as u8;
                ladders(board, head, &found, &mut set);
            }
            set(point, if color == board.turn { OWN_STONE } else { ENEMY_STONE } + usize::from(liberties[head]) - 1);
            continue;
        }
        let legal = board.check(point).is_ok();
        set(point, OWN_MOVE + if legal { board.liberties_after(point, board.turn, 4) } else { 0 });
        if let count @ 0..=2 = board.liberties_after(point, !board.turn, 3) {
            set(point, ENEMY_MOVE + count);
        }
        if let (true, taken @ 1..) = (legal, board.capture_size(point)) {
            set(point, CAPTURE + usize::from(taken.min(3)) - 1);
        }
    }
    for (age, point) in board.recent.into_iter().enumerate().filter(|(_, point)| *point != Point::PASS) {
        set(point, AGE + age);
    }
    if let Some(point) = board.ko() {
        set(point, KO);
    }
}

fn ladders(board: &Board, chain: Point, liberties: &[Point], set: &mut impl FnMut(Point, usize)) {
    match (board.cell(chain) == board.turn.into(), liberties) {
        (true, &[escape]) => {
            set(escape, if board.ladder_escapes(chain, escape) { LADDER_ESCAPES } else { LADDER_FAILS })
        }
        (false, [_, _]) => {
            for atari in liberties.iter().filter(|atari| board.ladder_catches(chain, **atari)) {
                set(*atari, LADDER_CATCHES);
            }
        }
        _ => {}
    }
}
