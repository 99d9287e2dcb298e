//! What readers are told about the dungeon generator, and what is measured.

use super::Dungeon;
use crate::{Info, Invariant, Metric, MetricKind, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "dungeon",
    title: Text::new("地牢生成器", "Dungeon generator"),
    summary: Text::new(
        "撒下房间，再把每一间连到上一间：连通不靠检查，靠做法。",
        "Scatter rooms, then join each to the one before: connected by construction, not by checking.",
    ),
    rules: &[
        Text::new(
            "随机挑一个大小和位置放房间。和已有房间挨得太近就作废重来，直到放够，或者尝试次数用完。",
            "A room gets a random size and place. One that comes too close to another is thrown away, until there are enough or the tries run out.",
        ),
        Text::new(
            "每个房间从上一间的中心挖一条走廊过来，先横后竖。房间因此串成一条链；多挖一条走廊，就多一个环。",
            "A corridor runs to each room from the centre of the one before, across and then down or up. The rooms form a chain, and each extra corridor closes a loop.",
        ),
        Text::new(
            "地图下方的滑块和按钮可以重放、暂停或单步查看生成过程；每次尝试、每条走廊各算一步。“最远步数”是从房间 1 的中心到最远一格的步数。",
            "The slider and buttons under the map replay, pause or step its making; each try and each corridor is one step. The longest walk runs from the centre of room 1 to the farthest cell.",
        ),
        Text::new(
            "这里没有输赢。先后点两个房间可以把它们连起来。键盘：N 换一座，L 加一个环，P 播放或暂停，逗号和句点单步后退、前进。",
            "There is nothing to win. Tap two rooms in turn to join them. With keys: N makes another dungeon, L adds a loop, P plays or pauses, and the comma and full stop step back and on.",
        ),
    ],
    ops: Text::new(
        "new：生成下一座；loop：随机多挖一条走廊；join A B：连接两个房间（从 1 数起）",
        "new makes the next dungeon; loop digs a random extra corridor; join A B joins two rooms, counted from 1",
    ),
    rules_version: 1,
    seed: 7,
    seats: 1,
    naming: Naming {
        turn: "number",
        energy: "triesLeft",
        player_hp: "roomArea",
        enemy_hp: "corridorArea",
        block: "loops",
        played: "rooms",
        hand: "roomSizes",
        card_count: "cells",
    },
    events: &["room", "overlap", "outOfTries", "corridor", "loop"],
};

pub(super) const INVARIANTS: &[Invariant<Dungeon>] = &[
    Invariant { name: "connected", holds: |_, plan| plan.is_connected() },
    Invariant {
        name: "roomsApart",
        holds: |game, plan| {
            let rooms = &plan.rooms;
            (0..rooms.len()).all(|last| rooms[..last].iter().all(|room| !room.crowds(rooms[last], game.settings.gap)))
        },
    },
    Invariant { name: "floorConserved", holds: |_, plan| plan.floor_conserved() },
];

pub(super) const METRICS: &[Metric<Dungeon>] = &[
    Metric {
        name: "roomToCorridorPermille",
        label: Text::new("房间与走廊面积之比（‰）", "Room area over corridor area (‰)"),
        read: |_, plan| plan.ratio_permille().into(),
    },
    Metric { name: "rooms", label: Text::new("房间数", "Rooms"), read: |_, plan| plan.rooms.len() as i64 },
    Metric {
        name: "longestWalk",
        label: Text::new("最远步数", "Longest walk"),
        read: |_, plan| plan.survey().longest_walk.into(),
    },
    Metric { name: "roomArea", label: Text::new("房间面积", "Room area"), read: |_, plan| plan.room_area().into() },
    Metric { name: "corridorArea", label: Text::new("走廊面积", "Corridor area"), read: |_, plan| plan.dug.into() },
    Metric { name: "tries", label: Text::new("尝试次数", "Tries"), read: |_, plan| plan.tries.into() },
    Metric { name: "connected", label: Text::new("连通", "Connected"), read: |_, plan| plan.is_connected().into() },
];

pub(super) const METRIC_KINDS: &[(&str, MetricKind)] =
    &[("rooms", MetricKind::Count), ("tries", MetricKind::Count), ("connected", MetricKind::Rate)];
