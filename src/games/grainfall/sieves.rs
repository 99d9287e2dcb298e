//! The four sieves that tell a puzzle from a board that merely can be won.

use super::cell::Move::{self, Ccw, Cw, Flip};
use super::search::{LOST, Search, WON};

/// A player that only repeats some moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bot {
    pub name: &'static str,
    pub pattern: &'static [Move],
}

/// Every bot's mirror image is a bot too, so a level and its mirror get one verdict.
pub(super) const BOTS: [Bot; 8] = [
    Bot { name: "cw", pattern: &[Cw] },
    Bot { name: "ccw", pattern: &[Ccw] },
    Bot { name: "cw-ccw", pattern: &[Cw, Ccw] },
    Bot { name: "ccw-cw", pattern: &[Ccw, Cw] },
    Bot { name: "cw-flip", pattern: &[Cw, Flip] },
    Bot { name: "ccw-flip", pattern: &[Ccw, Flip] },
    Bot { name: "cw-cw-flip", pattern: &[Cw, Cw, Flip] },
    Bot { name: "ccw-ccw-flip", pattern: &[Ccw, Ccw, Flip] },
];

/// What the third and fourth sieves ask for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standard {
    pub most_random_ppm: u32,
    /// With 0 the level teaches, and must have no dead end instead.
    pub least_tight: u32,
}

impl Standard {
    pub const PUZZLE: Self = Self { most_random_ppm: 50_000, least_tight: 2 };
    pub const TEACHING: Self = Self { most_random_ppm: 250_000, least_tight: 0 };

    pub(super) fn teaches(self) -> bool {
        self.least_tight == 0
    }

    pub(super) fn accepts(self, traps: Traps) -> bool {
        if self.teaches() { traps.dead_ends == 0 } else { traps.tight_steps >= self.least_tight }
    }
}

/// The first bot that wins, and on which move.
pub(super) fn winning_bot(search: &Search, move_limit: u16) -> Option<(Bot, u16)> {
    BOTS.iter().find_map(|bot| Some((*bot, search.repeat(bot.pattern, move_limit)?)))
}

/// How often random moves win, in parts per million rounded up. The search must be complete.
///
/// It shares out 3⁴⁰ games, so the count is exact up to 40 moves; later shares are rounded down.
pub(super) fn random_win_ppm(search: &Search, move_limit: u16) -> Option<u32> {
    const GAMES: u64 = 3_u64.pow(40);
    const WORK_LIMIT: u64 = 200_000_000;
    let edges = &search.edges;
    if edges.len() as u64 * u64::from(move_limit) > WORK_LIMIT {
        return None;
    }
    let (mut now, mut next, mut wins) = (vec![0; edges.len()], vec![0; edges.len()], 0);
    *now.first_mut()? = GAMES;
    for _ in 0..move_limit {
        for (games, targets) in now.iter_mut().zip(edges).filter(|entry| *entry.0 > 0) {
            let share = std::mem::take(games) / 3;
            for target in *targets {
                match target {
                    WON => wins += share,
                    LOST => {}
                    _ => next[target as usize] += share,
                }
            }
        }
        std::mem::swap(&mut now, &mut next);
    }
    Some((u128::from(wins) * 1_000_000).div_ceil(GAMES.into()) as u32)
}

/// Where a player can go wrong for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traps {
    /// Steps of the solution at which only one of the three moves keeps the level winnable.
    pub tight_steps: u32,
    /// Moves, anywhere, from a winnable position to one that is not.
    pub dead_ends: u32,
}

/// The search must be complete. Winnable means in any number of moves.
pub(super) fn traps(search: &Search, solution: &[Move]) -> Traps {
    let edges = &search.edges;
    let good_moves = |winnable: &[bool], number: usize| {
        edges[number].iter().filter(|to| **to == WON || **to != LOST && winnable[**to as usize]).count() as u32
    };
    let (mut winnable, mut grew) = (vec![false; edges.len()], true);
    while std::mem::take(&mut grew) {
        for number in (0..edges.len()).rev() {
            if !winnable[number] && good_moves(&winnable, number) > 0 {
                (winnable[number], grew) = (true, true);
            }
        }
    }
    let (mut number, mut tight_steps) = (0, 0);
    for turn in solution {
        tight_steps += u32::from(good_moves(&winnable, number) == 1);
        number = edges[number][*turn as usize] as usize;
    }
    let dead_ends = (0..edges.len()).filter(|number| winnable[*number]).map(|number| 3 - good_moves(&winnable, number));
    Traps { tight_steps, dead_ends: dead_ends.sum() }
}
