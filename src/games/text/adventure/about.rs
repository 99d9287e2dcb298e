//! What players read about the adventure, and what is measured and asserted of it.

use super::{Adventure, State};
use crate::{Info, Invariant, Metric, Naming, Text};

pub(super) const HELP: Text = Text::new(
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
            "地图上的粗框是你所在的房间，橙色箭头现在可走，蓝色粗线是走过的路，挂锁表示还缺一样东西。上、下画成斜线。",
            "The ring on the map is where you are, orange arrows are open now, thick blue ones are the path so far, and a padlock needs an item. Up and down are drawn on the slant.",
        ),
        Text::new(
            "想造自己的世界，就在“规格”里修改 rooms。给出口写上 requires，它就真的上了锁。检查结果会随之更新。",
            "To build your own world, edit rooms under Spec. Give an exit requires, and it is really locked. The lint follows every change.",
        ),
    ],
    ops: HELP,
    rules_version: 1,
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
    events: &["input", "room", "reply", "take", "win"],
};

pub(super) const INVARIANTS: &[Invariant<Adventure>] = &[
    Invariant { name: "pathFollowsExits", holds: follows_exits },
    Invariant { name: "itemsConserved", holds: |_, state| state.is_conserved() },
];

fn follows_exits(game: &Adventure, state: &State) -> bool {
    let is_exit = |pair: &[u32]| game.world.room(pair[0]).exits.iter().any(|exit| exit.to == Some(pair[1]));
    state.path.last() == Some(&state.room) && state.path.windows(2).all(is_exit)
}

pub(super) const METRICS: &[Metric<Adventure>] = &[
    Metric { name: "won", label: Text::new("获胜", "Won"), read: |_, state| state.won.into() },
    Metric { name: "actions", label: Text::new("行动次数", "Moves and takes"), read: |_, state| state.actions() },
    Metric {
        name: "roomsSeen", label: Text::new("到过的房间", "Rooms seen"), read: |_, state| state.rooms_seen()
    },
    Metric {
        name: "items",
        label: Text::new("拿到的物品", "Items taken"),
        read: |_, state| state.inventory.len() as i64,
    },
];
