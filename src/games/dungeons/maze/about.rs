//! What players read about the maze, and what is measured.

use super::Maze;
use crate::{Info, Invariant, Metric, MetricKind, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "maze",
    title: Text::new("迷宫", "Maze"),
    summary: Text::new(
        "只拆两个集合之间的墙：于是总有一条路，而且只有一条。",
        "Only walls between two sets come down, so there is always a way through, and only one.",
    ),
    rules: &[
        Text::new(
            "从左上角走到右下角，不能穿墙。每一关都比上一关大。",
            "Walk from the top left corner to the bottom right, never through a wall. Each level is larger than the last.",
        ),
        Text::new(
            "起初每一格自成一个集合，四面是墙。随机挑一堵墙：如果并查集（记着哪些格子已经相通）说两边还不相通，就拆掉它，把两个集合合并。所以永远不会出现环。",
            "At first every cell is a set of its own, walled all round. A wall is picked at random; if union-find, which tracks the cells already joined, has its two sides apart, it comes down and the sets merge. So no cycle can form.",
        ),
        Text::new(
            "起点和终点一相通就停手，走不到的格子画成灰色。“完美迷宫”会一直拆到所有格子相通。",
            "Carving stops as soon as the two corners are joined, and cells that cannot be reached are grey. A perfect maze goes on until all are joined.",
        ),
        Text::new(
            "用方向键、WASD 或按钮移动，也可以点一个格子，或者按住蓝点沿通道拖动。死胡同是只有一个开口的格子。大迷宫只显示你附近的部分。",
            "Move with the arrows, WASD or the buttons; or tap a cell, or drag the blue dot along a passage. A dead end is a cell with one opening. A large maze shows only your neighbourhood.",
        ),
        Text::new(
            "迷宫下方的滑块和按钮可以重放、暂停或单步查看拆墙的过程。键盘：P 播放或暂停，逗号和句点单步后退、前进。",
            "The slider and buttons under the maze replay, pause or step its carving. With keys: P plays or pauses, and the comma and full stop step back and on.",
        ),
    ],
    ops: Text::new("up、down、left、right：走一格", "up, down, left and right take one step"),
    rules_version: 1,
    seed: 7,
    seats: 1,
    naming: Naming {
        turn: "steps",
        energy: "level",
        player_hp: "reachable",
        enemy_hp: "stepsToExit",
        block: "deadEnds",
        played: "solutionLength",
        hand: "position",
        card_count: "cells",
    },
    events: &["level", "deadEnd", "exit", "win"],
};

pub(super) const INVARIANTS: &[Invariant<Maze>] = &[
    Invariant { name: "noCycle", holds: |_, walk| walk.layout.survey.cycles() == 0 },
    Invariant { name: "solvable", holds: |_, walk| walk.layout.is_reachable(walk.cell()) },
    Invariant {
        name: "neverThroughWall",
        holds: |_, walk| {
            let back = walk.facing.opposite();
            walk.trail.len() == 1 || walk.layout.through(walk.cell(), back) == Some(walk.trail[walk.trail.len() - 2])
        },
    },
    Invariant { name: "wallsConserved", holds: |_, walk| walk.layout.walls_conserved() },
];

/// The figures of a maze are those of the first level, the one that the spec's size describes.
pub(super) const METRICS: &[Metric<Maze>] = &[
    Metric {
        name: "solutionLength",
        label: Text::new("解的长度", "Solution length"),
        read: |_, walk| walk.first.solution.into(),
    },
    Metric {
        name: "deadEnds", label: Text::new("死胡同", "Dead ends"), read: |_, walk| walk.first.dead_ends.into()
    },
    Metric {
        name: "reachablePermille",
        label: Text::new("可达格子的比例（‰）", "Share of cells reachable (‰)"),
        read: |_, walk| walk.first.reachable_permille().into(),
    },
    Metric {
        name: "wallsRemoved",
        label: Text::new("拆掉的墙", "Walls removed"),
        read: |_, walk| walk.first.passages.into(),
    },
    Metric { name: "cycles", label: Text::new("环", "Cycles"), read: |_, walk| walk.first.cycles().into() },
    Metric { name: "steps", label: Text::new("总步数", "Steps in all"), read: |_, walk| walk.steps.into() },
    Metric { name: "won", label: Text::new("获胜", "Won"), read: |_, walk| walk.is_over().into() },
];

pub(super) const METRIC_KINDS: &[(&str, MetricKind)] =
    &[("deadEnds", MetricKind::Count), ("cycles", MetricKind::Count), ("won", MetricKind::Rate)];
