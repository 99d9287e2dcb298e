//! The fields of a maze spec.

use crate::games::dungeons::grid::Grid;
use crate::{Fields, Result, error, text};

/// The cells of all levels together.
const MOST_CELLS: u64 = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    Shortest,
    RightHand,
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    width: u32,
    height: u32,
    growth: u32,
    pub perfect: bool,
    pub policy: Policy,
    pub levels: u32,
}

impl Settings {
    pub fn read(fields: &mut Fields<'_>) -> Result<Self> {
        let policies = [
            ("shortest", text!("走最短的路", "The shortest way"), Policy::Shortest),
            ("rightHand", text!("右手扶墙", "Right hand on the wall"), Policy::RightHand),
        ];
        let settings = Self {
            width: fields.int("rules.width", 14, 2..=2000, text!("第一关的宽", "The first level's width")),
            height: fields.int("rules.height", 14, 2..=2000, text!("第一关的高", "The first level's height")),
            growth: fields.int(
                "rules.growth",
                2,
                0..=100,
                text!("每过一关，宽和高各增加几格", "Cells added to width and height at each level"),
            ),
            perfect: fields.flag(
                "rules.perfect",
                false,
                text!("一直拆到所有格子相通", "Carve until every cell is joined"),
            ),
            policy: fields.options(
                "rules.policy",
                &policies,
                text!("自动对局怎样找路", "How automatic play finds its way"),
            ),
            levels: fields.int("params.levels", 3, 1..=100, text!("关卡数", "Levels in a game")),
        };
        let grids = (1..=settings.levels).map(|level| settings.grid(level));
        let cells: u64 = grids.map(|grid| u64::from(grid.cells())).sum();
        if cells > MOST_CELLS {
            return Err(error!(
                "各关合计 {cells} 格，上限是 {MOST_CELLS}；请减少关卡，或缩小 rules.width、rules.height 或 rules.growth",
                "the levels total {cells} cells and the limit is {MOST_CELLS}; use fewer levels, or lower rules.width, rules.height or rules.growth"
            )
            .at("params.levels"));
        }
        Ok(settings)
    }

    /// The size of a level, counted from 1.
    pub fn grid(&self, level: u32) -> Grid {
        let extra = self.growth * (level - 1);
        Grid { width: self.width + extra, height: self.height + extra }
    }
}
