//! The optional fields that make a level of the book's game.

use crate::games::match3::words::colour_name;
use crate::{Fields, text};
use serde::{Deserialize, Serialize};

/// Rows or columns in a level.
pub(crate) const LONGEST_SIDE: u8 = 16;
pub(crate) const COLOUR_GOALS: [&str; 8] = [
    "level.goals.red",
    "level.goals.blue",
    "level.goals.yellow",
    "level.goals.green",
    "level.goals.purple",
    "level.goals.orange",
    "level.goals.teal",
    "level.goals.pink",
];

/// Which specials a run can leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Specials {
    pub line: bool,
    pub bomb: bool,
    pub colour: bool,
}

/// The goals besides a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Goals {
    pub colours: [u32; 8],
    pub crates: bool,
    pub jelly: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PityMode {
    Deal,
    Shuffle,
    Bias,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub specials: Specials,
    pub pity_mode: PityMode,
    pub pity_threshold: u32,
    pub miss_permille: u32,
    pub layout: Vec<String>,
    /// 0 for none.
    pub score: i64,
    pub goals: Goals,
}

impl Level {
    pub fn read(fields: &mut Fields<'_>) -> Self {
        let modes = [
            ("deal", text!("重新发盘", "Deal again"), PityMode::Deal),
            ("shuffle", text!("洗牌", "Shuffle"), PityMode::Shuffle),
            ("bias", text!("偏向补子", "Bias the refill"), PityMode::Bias),
        ];
        let layout = text!(
            "布局，每项一行，取代行数和列数（. 棋子，# 空洞，~ 果冻，1–3 木箱，4–6 果冻上的木箱，rbygpotk 颜色，- | * @ 特殊棋子）",
            "Layout, in place of rows and columns (. tile, # hole, ~ jelly, 1–3 crate, 4–6 crate on jelly, rbygpotk colour, - | * @ special)"
        );
        Self {
            pity_mode: fields.options("rules.pity.mode", &modes, text!("保底方式", "What pity does")),
            pity_threshold: fields.int(
                "rules.pity.threshold",
                1,
                1..=50,
                text!("合法交换少于几个就保底", "Legal swaps below which pity acts"),
            ),
            specials: Specials {
                line: fields.flag(
                    "rules.specials.line",
                    false,
                    text!("四连留下火箭", "Four in a line leaves a rocket"),
                ),
                bomb: fields.flag(
                    "rules.specials.bomb",
                    false,
                    text!("L 形或 T 形留下炸弹", "An L or T leaves a bomb"),
                ),
                colour: fields.flag(
                    "rules.specials.colour",
                    false,
                    text!("五连留下彩虹", "Five in a line leaves a rainbow"),
                ),
            },
            miss_permille: fields.int(
                "rules.missPermille",
                500,
                0..=1000,
                text!("休闲策略漏看交换的比例（‰）", "Swaps that the casual policy overlooks (‰)"),
            ),
            layout: fields.list("level.layout", "[]", 0..=LONGEST_SIDE.into(), layout, |row| {
                row.string("", ".......", 200, text!("布局的一行", "A row of the layout"))
            }),
            score: fields.int(
                "level.goals.score",
                0,
                0..=1_000_000_000_000,
                text!(
                    "目标：分数（设了任一目标，就不再看目标分数）",
                    "Goal: a score (any goal replaces the target score)"
                ),
            ),
            goals: Goals {
                colours: std::array::from_fn(|colour| {
                    let about = text!("目标：消除{name}", "Goal: {name} tiles", name = colour_name(colour as u8));
                    fields.int(COLOUR_GOALS[colour], 0, 0..=100_000, about)
                }),
                crates: fields.flag(
                    "level.goals.crates",
                    false,
                    text!("目标：打碎所有木箱", "Goal: break every crate"),
                ),
                jelly: fields.flag(
                    "level.goals.jelly",
                    false,
                    text!("目标：清除所有果冻", "Goal: clear all the jelly"),
                ),
            },
        }
    }
}
