//! The fields of a match-3 spec.

use super::level::layout::{self, Plot};
use super::level::{Goals, LONGEST_SIDE, Level, Opening, PityMode, Specials};
use crate::{Fields, Result, error, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    Max,
    First,
    Random,
    Lookahead,
    Goals,
    Casual,
    Search,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Settings {
    pub start_score: i64,
    pub start_moves: u32,
    pub rows: u8,
    pub cols: u8,
    pub types: u8,
    pub min_run: u8,
    pub cascade_cap: u16,
    pub score_per_tile: u16,
    pub bonus_permille: u16,
    pub policy: Policy,
    pub pity: bool,
    pub move_count: u32,
    /// The score that must be reached; 0 where the goals ask for none.
    pub target: i64,
    pub level: Level,
    /// The layout, row by row; empty without one.
    pub plots: Vec<Plot>,
}

/// Fills that pity tries before the move counts as a deadlock after all.
pub(super) const PITY_FILLS: u32 = 64;
/// The most cell visits that one game may need in the worst case.
const WORK_LIMIT: u64 = 10_000_000_000;
/// A pass over a level also weighs every swap, so it counts as this many.
const LEVEL_COST: u64 = 32;

impl Settings {
    pub fn read(fields: &mut Fields<'_>) -> Result<Self> {
        const TRILLION: i64 = 1_000_000_000_000;
        fields.added(&["rules.pity.mode", "rules.pity.threshold", "rules.specials", "rules.missPermille", "level"]);
        let policies = [
            ("max", text!("消得最多", "Largest clear"), Policy::Max),
            ("first", text!("第一个合法交换", "First legal swap"), Policy::First),
            ("random", text!("随机", "Random"), Policy::Random),
            ("lookahead", text!("多看一步", "Look ahead"), Policy::Lookahead),
            ("goals", text!("紧盯目标", "Pursue the goals"), Policy::Goals),
            ("casual", text!("休闲（会漏看）", "Casual (overlooks swaps)"), Policy::Casual),
            ("search", text!("搜索", "Search"), Policy::Search),
        ];
        let mut settings = Self {
            start_score: fields.int("state.score", 0, 0..=TRILLION, text!("开局分数", "Score at the start")),
            start_moves: fields.int(
                "state.moves",
                0,
                0..=100_000,
                text!("开局时已用的步数", "Moves already used at the start"),
            ),
            rows: fields.int("rules.rows", 7, 3..=64, text!("棋盘行数", "Rows on the board")),
            cols: fields.int("rules.cols", 7, 3..=64, text!("棋盘列数", "Columns on the board")),
            types: fields.int("rules.types", 5, 3..=16, text!("颜色数", "Colours")),
            min_run: fields.int("rules.minRun", 3, 3..=8, text!("连成几枚才消除", "Shortest line that clears")),
            cascade_cap: fields.int("rules.cascadeCap", 32, 1..=1000, text!("连锁层数上限", "Longest chain allowed")),
            score_per_tile: fields.int("rules.scorePerTile", 10, 1..=10_000, text!("每枚得分", "Points for a tile")),
            bonus_permille: fields.int(
                "rules.cascadeBonusPermille",
                250,
                0..=10_000,
                text!("每层连锁的加成（‰）", "Bonus for each depth of a chain (‰)"),
            ),
            policy: fields.options("rules.policy", &policies, text!("自动对局的策略", "Policy for automatic play")),
            pity: fields.flag("rules.pity.enabled", true, text!("死局保底", "Pity in a deadlock")),
            move_count: fields.int("params.moveCount", 24, 1..=100_000, text!("步数", "Moves")),
            target: fields.int("params.targetScore", 3000, 1..=TRILLION, text!("目标分数", "Target score")),
            level: Level::read(fields),
            plots: Vec::new(),
        };
        if settings.level.score > 0 || settings.level.goals != Goals::default() {
            settings.target = settings.level.score;
        }
        settings.lay_out().map_err(|cause| cause.at("level.layout"))?;
        settings.check()?;
        if settings.is_level() {
            Opening::new(&settings).check(&settings)?;
        }
        Ok(settings)
    }

    /// A layout decides the board's size.
    fn lay_out(&mut self) -> Result<()> {
        let layout = layout::parse(&self.level.layout)?;
        if let Some(first) = layout.first() {
            (self.rows, self.cols, self.plots) = (layout.len() as u8, first.len() as u8, layout.concat());
        }
        Ok(())
    }

    /// Whether anything goes beyond the book's rules and the policies for them.
    pub fn is_level(&self) -> bool {
        let level = &self.level;
        !self.plots.is_empty()
            || level.specials != Specials::default()
            || level.goals != Goals::default()
            || self.pity && (level.pity_mode != PityMode::Deal || level.pity_threshold > 1)
            || matches!(self.policy, Policy::Goals | Policy::Casual | Policy::Search)
    }

    pub fn fits_a_level(&self) -> bool {
        self.rows.max(self.cols) <= LONGEST_SIDE
    }

    pub fn cells(&self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    fn check(&self) -> Result<()> {
        let (used, moves) = (self.start_moves, self.move_count);
        if used > moves {
            return Err(error!(
                "{used} 超过了 params.moveCount（{moves}）",
                "{used} is more than params.moveCount ({moves})"
            )
            .at("state.moves"));
        }
        if self.is_level() && !self.fits_a_level() {
            return Err(error!(
                "用到特殊棋子、关卡目标、其他保底方式或 goals、casual、search 策略时，棋盘最大 {LONGEST_SIDE}×{LONGEST_SIDE}",
                "with specials, goals, other pity or the goals, casual or search policy, a board is at most {LONGEST_SIDE}×{LONGEST_SIDE}"
            )
            .at(if self.rows > LONGEST_SIDE { "rules.rows" } else { "rules.cols" }));
        }
        let trials =
            if matches!(self.policy, Policy::Lookahead | Policy::Search) { super::policy::TRIALS + 1 } else { 1 };
        let fills = if self.pity { PITY_FILLS.into() } else { 0 };
        let redraws = if self.level.pity_mode == PityMode::Bias { fills } else { 0 };
        let passes =
            ((u64::from(self.cascade_cap) + redraws) * trials + fills) * if self.is_level() { LEVEL_COST } else { 1 };
        let most = WORK_LIMIT / (self.cells() as u64 * passes);
        if u64::from(moves - used) > most {
            return Err(error!(
                "这样的棋盘、连锁上限和策略下，一局最多 {most} 步；请减少步数，或缩小棋盘或 rules.cascadeCap",
                "with this board, cascade cap and policy a game is limited to {most} moves; lower it, the board's size or rules.cascadeCap"
            )
            .at("params.moveCount"));
        }
        Ok(())
    }
}
