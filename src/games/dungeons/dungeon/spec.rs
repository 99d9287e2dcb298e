//! The fields of a dungeon spec.

use crate::games::dungeons::grid::Grid;
use crate::{Fields, Result, error, text};

const MOST_ROOMS: u32 = 100;

/// A range that includes both ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub min: u32,
    pub max: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub grid: Grid,
    pub rooms: Span,
    pub widths: Span,
    pub heights: Span,
    pub gap: u32,
    pub tries: u32,
    pub loops: u32,
}

impl Settings {
    pub fn read(fields: &mut Fields<'_>) -> Result<Self> {
        let settings = Self {
            grid: Grid {
                width: fields.int("rules.width", 40, 5..=200, text!("地图的宽", "The map's width")),
                height: fields.int("rules.height", 30, 5..=200, text!("地图的高", "The map's height")),
            },
            rooms: Span {
                min: fields.int(
                    "rules.rooms.min",
                    6,
                    1..=MOST_ROOMS,
                    text!("至少想要几个房间", "The fewest rooms to aim for"),
                ),
                max: fields.int(
                    "rules.rooms.max",
                    9,
                    1..=MOST_ROOMS,
                    text!("至多想要几个房间", "The most rooms to aim for"),
                ),
            },
            widths: Span {
                min: fields.int("rules.roomWidth.min", 3, 1..=198, text!("房间的最小宽度", "The narrowest room")),
                max: fields.int("rules.roomWidth.max", 7, 1..=198, text!("房间的最大宽度", "The widest room")),
            },
            heights: Span {
                min: fields.int("rules.roomHeight.min", 3, 1..=198, text!("房间的最小高度", "The lowest room")),
                max: fields.int("rules.roomHeight.max", 6, 1..=198, text!("房间的最大高度", "The highest room")),
            },
            gap: fields.int(
                "rules.gap",
                1,
                0..=20,
                text!("房间之间至少隔几格", "Cells of rock between rooms, at least"),
            ),
            tries: fields.int(
                "rules.tries",
                300,
                1..=10_000,
                text!("最多尝试放置几次", "The most tries at placing rooms"),
            ),
            loops: fields.int(
                "rules.loops",
                0,
                0..=100,
                text!("额外的走廊数，每条形成一个环", "Extra corridors, each of which closes a loop"),
            ),
        };
        let Grid { width, height } = settings.grid;
        for (group, Span { min, max }, space) in [
            ("rules.rooms", settings.rooms, MOST_ROOMS),
            ("rules.roomWidth", settings.widths, width - 2),
            ("rules.roomHeight", settings.heights, height - 2),
        ] {
            if min > max {
                return Err(error!("{min} 超过了 {group}.max（{max}）", "{min} is more than {group}.max ({max})")
                    .at(&format!("{group}.min")));
            }
            if max > space {
                let cause = error!(
                    "{max} 放不下：外墙之内只有 {space} 格",
                    "{max} does not fit: there are {space} cells inside the outer wall"
                );
                return Err(cause.at(&format!("{group}.max")));
            }
        }
        Ok(settings)
    }
}
