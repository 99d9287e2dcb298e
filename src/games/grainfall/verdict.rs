//! What the sieves make of one level: as marks, in players' words and as JSON.

use super::board::Level;
use super::cell::Move;
use super::search::{Answer, Search};
use super::sieves::{Bot, Standard, Traps, random_win_ppm, traps, winning_bot};
use crate::{Text, text};
use serde_json::{Value, json};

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
    pub bot: Option<(Bot, u16)>,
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
        self.answer.solution()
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
            Some(par) => text!("最少 {par} 步过关", "it can be won on move {par}, and no sooner"),
            None if self.answer == Answer::Undecided => undecided.clone(),
            None => text!("无解：怎么走都赢不了", "unsolvable: no sequence of moves wins"),
        };
        let bots = match self.bot {
            Some((bot, moves)) => text!(
                "只会重复“{pattern}”的机器人第 {moves} 步就赢了",
                "the bot that repeats “{pattern}” wins on move {moves}",
                pattern = Move::names(bot.pattern)
            ),
            None => text!("八个只会重复走法的机器人都赢不了", "none of the eight bots wins by repeating its moves"),
        };
        // Traps are known exactly when the search was complete, and then the state limit is not the cause.
        let uncounted = match self.traps {
            Some(_) => text!(
                "未定：{states} 个局面走 {limit} 步，多得数不完；请调低步数上限",
                "undecided: {states} positions over {limit} moves are too many to count; lower the move limit"
            ),
            None => undecided.clone(),
        };
        let random = self.random_ppm.map_or(uncounted, |ppm| {
            let (rate, most) = (percent(ppm), standard.most_random_ppm / 10_000);
            text!(
                "乱走的胜率是 {rate}（不能超过 {most}%）",
                "random moves win {rate} of games (up to {most}% is allowed)"
            )
        });
        let tight = self.traps.map_or(undecided, |Traps { tight_steps, dead_ends }| match least {
            0 => text!("教学关不能有死路；这里有 {dead_ends} 条", "dead ends: {dead_ends} (a teaching level has none)"),
            _ => text!(
                "有 {tight_steps} 步只有一种走法不入死路（至少要有 {least} 步）",
                "only one move is safe on {tight_steps} of its steps (a puzzle needs {least})"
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
            Mark::Passed if standard.teaches() => {
                text!("合格的教学关，{why}。", "A sound teaching level; {why}.", why = why)
            }
            Mark::Passed => text!("这是一道真正的谜题，{why}。", "A real puzzle; {why}.", why = why),
            Mark::Failed => text!("还不算谜题：{why}。", "Not a puzzle yet: {why}.", why = why),
            _ => text!("结论{why}。", "The verdict is {why}.", why = why),
        }
    }

    pub fn json(&self, standard: Standard) -> Value {
        json!({
            "verdict": self.overall(standard).key(),
            "sieves": self.marks(standard).map(Mark::key),
            "par": self.solution().map(<[Move]>::len),
            "solution": self.solution().map(|moves| Move::join(moves, ",")),
            "bot": self.bot.map(|(bot, _)| bot.name),
            "randomWinPpm": self.random_ppm,
            "tightSteps": self.traps.map(|traps| traps.tight_steps),
            "deadEnds": self.traps.map(|traps| traps.dead_ends),
            "states": self.states,
        })
    }
}
