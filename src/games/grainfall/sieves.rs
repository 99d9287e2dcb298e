//! The four sieves that tell a puzzle from a board that merely can be won.

use super::board::Level;
use super::cell::Move::{self, Ccw, Cw, Flip};
use super::search::{Answer, LOST, Search, WON};
use crate::kernel::json::object;
use crate::{Text, text};
use serde_json::Value;

/// Each bot repeats its moves. Every bot's mirror image is a bot too, so a level and its mirror get one verdict.
pub(super) const BOTS: [(&str, &[Move]); 8] = [
    ("cw", &[Cw]),
    ("ccw", &[Ccw]),
    ("cw-ccw", &[Cw, Ccw]),
    ("ccw-cw", &[Ccw, Cw]),
    ("cw-flip", &[Cw, Flip]),
    ("ccw-flip", &[Ccw, Flip]),
    ("cw-cw-flip", &[Cw, Cw, Flip]),
    ("ccw-ccw-flip", &[Ccw, Ccw, Flip]),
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

    pub(super) fn accepts(self, traps: Traps) -> bool {
        if self.least_tight == 0 { traps.dead_ends == 0 } else { traps.tight_steps >= self.least_tight }
    }
}

/// The first bot that wins, and on which move.
pub(super) fn winning_bot(search: &Search, move_limit: u16) -> Option<(&'static str, u16)> {
    BOTS.iter().find_map(|(name, pattern)| Some((*name, search.repeat(pattern, move_limit)?)))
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Passed,
    Failed,
    Undecided,
    /// Not tried, because the level has no solution to measure.
    Skipped,
}

impl Mark {
    pub fn key(self) -> &'static str {
        ["passed", "failed", "undecided", "skipped"][self as usize]
    }

    fn of(passed: Option<bool>) -> Self {
        passed.map_or(Self::Undecided, |passed| if passed { Self::Passed } else { Self::Failed })
    }
}

/// All that the sieves measure about a level. `None` is what a limit left undecided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub move_limit: u16,
    pub answer: Answer,
    pub bot: Option<(&'static str, u16)>,
    pub random_ppm: Option<u32>,
    pub traps: Option<Traps>,
    pub states: u32,
}

pub(crate) const SIEVE_NAMES: [Text; 4] = [
    Text::new("有解", "Solvable"),
    Text::new("机器人", "Bots"),
    Text::new("乱走", "Random play"),
    Text::new("关键步", "Tight steps"),
];

/// Parts per million as a percentage with two decimals, rounded up so that a rare win does not read as none.
pub(super) fn percent(ppm: u32) -> String {
    let hundredths = ppm.div_ceil(100);
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}

impl Verdict {
    pub fn of(level: &Level, state_limit: u32) -> Self {
        let (mut search, move_limit) = (Search::new(&level.board, state_limit), level.move_limit);
        let (answer, bot) = (search.solve(u32::MAX), winning_bot(&search, move_limit));
        let (random_ppm, traps) = match &answer {
            Answer::Solved(moves) if search.complete() => {
                (random_win_ppm(&search, move_limit), Some(traps(&search, moves)))
            }
            _ => (None, None),
        };
        Self { move_limit, answer, bot, random_ppm, traps, states: search.expanded() as u32 }
    }

    pub fn solution(&self) -> Option<&[Move]> {
        if let Answer::Solved(moves) = &self.answer { Some(moves) } else { None }
    }

    pub fn marks(&self, standard: Standard) -> [Mark; 4] {
        let fits = |moves: &[Move]| (1..=usize::from(self.move_limit)).contains(&moves.len());
        if self.answer != Answer::Undecided && !self.solution().is_some_and(fits) {
            return [Mark::Failed, Mark::Skipped, Mark::Skipped, Mark::Skipped];
        }
        [
            self.solution().map(fits),
            Some(self.bot.is_none()),
            self.random_ppm.map(|ppm| ppm <= standard.most_random_ppm),
            self.traps.map(|traps| standard.accepts(traps)),
        ]
        .map(Mark::of)
    }

    /// Failed if any sieve fails, else undecided if any is.
    pub fn overall(&self, standard: Standard) -> Mark {
        let marks = self.marks(standard);
        [Mark::Failed, Mark::Undecided].into_iter().find(|mark| marks.contains(mark)).unwrap_or(Mark::Passed)
    }

    /// What each sieve found, in players' words.
    pub fn findings(&self, standard: Standard) -> [Text; 4] {
        let (limit, states, least) = (self.move_limit, self.states, standard.least_tight);
        let undecided =
            text!("未定：搜到 {states} 个局面就到了上限", "undecided: the search stopped at {states} positions");
        let solvable = match self.solution().map(<[Move]>::len) {
            Some(0) => text!("还没走就已经赢了", "it is won before the first move"),
            Some(par) if par > limit.into() => {
                text!("最少要 {par} 步，可是只给了 {limit} 步", "it needs {par} moves, but the limit is {limit}")
            }
            Some(par) => text!("最短解 {par} 步", "its shortest solution has length {par}"),
            None if self.answer == Answer::Undecided => undecided.clone(),
            None => text!("无解：怎么走都赢不了", "unsolvable: no sequence of moves wins"),
        };
        let bots = match self.bot {
            Some((bot, moves)) => {
                text!("只会重复 {bot} 的机器人第 {moves} 步就赢了", "the bot that repeats {bot} wins on move {moves}")
            }
            None => text!("八个机器人都赢不了", "none of the eight wins"),
        };
        let random = self.random_ppm.map_or(undecided.clone(), |ppm| {
            let (rate, most) = (percent(ppm), standard.most_random_ppm / 10_000);
            text!("乱走的胜率是 {rate}（至多 {most}%）", "random moves win {rate} of games (at most {most}%)")
        });
        let tight = self.traps.map_or(undecided, |Traps { tight_steps, dead_ends }| match least {
            0 => text!("教学关不能有死路；这里有 {dead_ends} 条", "dead ends: {dead_ends} (a teaching level has none)"),
            _ => text!(
                "有 {tight_steps} 步只有一种走法不入死路（至少 {least} 步）",
                "only one move is safe on {tight_steps} of its steps (at least {least})"
            ),
        });
        let mut findings = [solvable, bots, random, tight];
        for (finding, _) in findings.iter_mut().zip(self.marks(standard)).filter(|entry| entry.1 == Mark::Skipped) {
            *finding = text!("未检查", "not tried");
        }
        findings
    }

    /// One sentence: whether it is a puzzle, and if not, the first reason.
    pub fn summary(&self, standard: Standard) -> Text {
        let overall = self.overall(standard);
        let first = self.marks(standard).iter().position(|mark| *mark == overall).unwrap_or(0);
        let why = &self.findings(standard)[first];
        match overall {
            Mark::Passed if standard.least_tight == 0 => {
                text!("合格的教学关，{why}。", "A sound teaching level; {why}.", why = why)
            }
            Mark::Passed => text!("这是一道真正的谜题，{why}。", "A real puzzle; {why}.", why = why),
            Mark::Failed => text!("还不算谜题：{why}。", "Not a puzzle yet: {why}.", why = why),
            _ => text!("结论{why}。", "The verdict is {why}.", why = why),
        }
    }

    pub fn json(&self, standard: Standard) -> Value {
        object([
            ("verdict", self.overall(standard).key().into()),
            ("sieves", self.marks(standard).iter().map(|mark| mark.key()).collect()),
            ("par", self.solution().map(<[Move]>::len).into()),
            ("solution", self.solution().map(|moves| Move::join(moves, ",")).into()),
            ("bot", self.bot.map(|bot| bot.0).into()),
            ("randomWinPpm", self.random_ppm.into()),
            ("tightSteps", self.traps.map(|traps| traps.tight_steps).into()),
            ("deadEnds", self.traps.map(|traps| traps.dead_ends).into()),
            ("states", self.states.into()),
        ])
    }
}
