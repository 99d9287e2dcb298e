//! What players read about the adventure, and what is measured and asserted of it.

use super::{Adventure, State};
use crate::{Info, Invariant, Metric, MetricKind, Naming, Text};

pub(super) const HELP: Text = Text::new(
    "可以输入：看；北、南、东、西、上、下；拿钥匙、放下钥匙、查看钥匙（也可以说“它”或“全部”）；背包；帮助；重置。几条命令可以用“然后”连起来。英文命令也行。",
    "You can type: look; north, south, east, west, up or down; take, drop or examine a thing, it or all; inv; help; reset. Join commands with \"then\". Chinese works too.",
);

/// The help under version 1 of the rules.
pub(super) const SHORT_HELP: Text = Text::new(
    "可以输入：看；北、南、东、西、上、下；拿 某物；背包；帮助；重置。英文命令也行。",
    "You can type: look; north, south, east, west, up or down; take SOMETHING; inv; help; reset. Chinese works too.",
);

pub(super) const INFO: &Info = &Info {
    id: "adventure",
    title: Text::new("文字冒险", "Text adventure"),
    summary: Text::new(
        "房间是状态，命令是转移：整个世界只是一张表。",
        "Rooms are states and commands are transitions: the whole world is a table.",
    ),
    rules: &[
        Text::new(
            "四处走走，拿到宝物就赢了。可以输入命令，也可以点按钮、点地图上相邻的房间，或按方向键。",
            "Look around, and take the treasure to win. Type commands, or use the buttons, the rooms next door on the map, or the arrow keys.",
        ),
        HELP,
        Text::new(
            "地图上的粗框是你所在的房间，橙色箭头现在可走，蓝色粗线是走过的路，挂锁表示还缺一样东西，星标出能让你获胜的物品，三角表示检查在这里发现了问题。上、下画成斜线，+N 表示还有 N 个出口通向图外。",
            "The ring on the map is where you are, orange arrows are open now, and thick blue ones are the path so far. A padlock needs an item, a star marks the item that wins, and a triangle a fault. Up and down are drawn on the slant, and +N counts the exits that leave the picture.",
        ),
        Text::new(
            "想造自己的世界，就在“规格”里修改房间。给出口写上通过时须带的物品，它就真的上了锁。“检查”会找出通向空处的出口、到不了的房间，和再也赢不了的绝路。分岔是有不止一个出口的房间，几条路再碰到一起叫汇合。",
            "To build your own world, edit the rooms under Spec. Name an item that an exit needs, and it is really locked. The lint finds exits that lead nowhere, rooms that cannot be reached, and traps, from which there is no winning. A fork is a room with several exits, and it merges where two of its routes meet.",
        ),
    ],
    ops: Text::new(
        "任意一行文字，如“看”“往北”“拿钥匙”“帮助”",
        "any line of words, such as look, go north, take key or help",
    ),
    rules_version: 2,
    seed: 1,
    seats: 1,
    naming: Naming {
        turn: "moves",
        energy: "openExits",
        player_hp: "roomsSeen",
        enemy_hp: "itemsLeft",
        block: "room",
        played: "actions",
        hand: "inventory",
        card_count: "items",
    },
    events: &["input", "room", "reply", "take", "drop", "win"],
};

pub(super) const INVARIANTS: &[Invariant<Adventure>] = &[
    Invariant { name: "pathFollowsExits", holds: follows_exits },
    Invariant { name: "itemsConserved", holds: |_, state| state.is_conserved() },
];

fn follows_exits(game: &Adventure, state: &State) -> bool {
    let is_exit = |pair: &[u32]| game.world.room(pair[0]).exits.iter().any(|exit| exit.to == Some(pair[1]));
    state.path.last() == Some(&state.room) && state.path.windows(2).all(is_exit)
}

pub(super) const METRIC_KINDS: &[(&str, MetricKind)] = &[
    ("won", MetricKind::Rate),
    ("actions", MetricKind::Count),
    ("roomsSeen", MetricKind::Count),
    ("items", MetricKind::Count),
];

pub(super) const METRICS: &[Metric<Adventure>] = &[
    Metric { name: "won", label: Text::new("获胜", "Won"), read: |_, state| state.won.into() },
    Metric {
        name: "actions",
        label: Text::new("行动次数", "Moves, takes and drops"),
        read: |_, state| state.actions(),
    },
    Metric {
        name: "roomsSeen", label: Text::new("到过的房间", "Rooms seen"), read: |_, state| state.rooms_seen()
    },
    Metric {
        name: "items",
        label: Text::new("带着的物品", "Items carried"),
        read: |_, state| state.inventory.len() as i64,
    },
];
