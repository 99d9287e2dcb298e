//! What players read about Grainfall.

use crate::{Info, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "grainfall",
    title: Text::new("砂漏", "Grainfall"),
    summary: Text::new("你碰不到砂，只能转动重力。", "You never touch the sand; you turn gravity."),
    rules: &[
        Text::new(
            "把砂箱逆时针转、顺时针转或整个翻转，里面的东西随之落定。在步数用完之前，把每粒砂送进它的汇，也就是颜色和形状都相同的那个洞。",
            "Turn the chamber left or right, or flip it, and everything inside settles. Bring each grain to its sink, the hole of its colour and shape, before the moves run out.",
        ),
        Text::new(
            "所有东西同时下落。落不下去的砂，如果恰好只有一侧是下坡，就滑向那一侧；两侧都是下坡则不动。两粒砂争同一格时，谁也不动。石块从不侧滑。",
            "Everything falls at once. A grain that cannot fall slides off if exactly one side slopes away; with both sides open it balances. Two grains that want the same cell both stay. Stones never slide.",
        ),
        Text::new(
            "砂落入尖刺，本关就输了。闸门在箭头朝下时放行。染网给穿过的砂染色。青砂和品红砂上下相叠，就合成一粒蓝砂。石块压住压板时，所有的门都放行。脆墙托住过东西，下一步就碎。",
            "One grain on a spike loses the level. A gate lets pieces through while its arrow points down. Dye colours the sand that falls through it. Cyan and magenta, one on the other, merge into blue. Doors let pieces through while a stone lies on a plate. A brittle wall that bears a piece crumbles on the next move.",
        ),
        Text::new(
            "用最少的步数过关得三星，多走一两步得两星。过关、三星、每日挑战、试炼塔的新纪录和成就都会奖励砂钟；一个砂钟换一步提示，同一局面不会再收。",
            "A shortest solution earns three stars, and one within two moves of it earns two. New wins, third stars, dailies, tower records and achievements earn hourglasses; one buys a hint, and that position's hint stays yours.",
        ),
        Text::new(
            "每日挑战每天一关，各地相同；漏掉一天，连续天数就归零。试炼塔一层比一层难，只有一条命，没有撤销和提示。图鉴演示每一种机关。",
            "The daily is one level a day, the same for everyone; miss a day and the streak ends. The tower gets harder floor by floor, with one life and no undo or hint. The codex shows each mechanism at work.",
        ),
        Text::new(
            "在工坊里选一支画笔，点格子或横向起笔拖动来画关卡。真正的谜题要过四道筛：有解；只会重复几步的机器人赢不了；乱走很少能赢；有足够的关键步。关键步是三种走法里有两种通向死路的一步，死路是再也赢不了的局面。分享码能把关卡带给别人。",
            "In the workshop, pick a brush, then tap cells or drag, starting sideways. A real puzzle passes four sieves: it can be won; no bot wins by repeating a few moves; random play seldom wins; and it has enough tight steps. At a tight step two of the three moves lead to a dead end, a position that can never be won. A share code carries a level to a friend.",
        ),
        Text::new(
            "点砂箱下方的卡片，或在砂箱上左右滑动来转它。键盘：← 逆时针，→ 顺时针，空格翻转，Z 撤销，R 重来，H 提示，Enter 继续，M 地图，Esc 回到关卡，F1 规则，F11 全屏。连按两下 Shift 打开控制台。",
            "Tap a card under the chamber, or swipe the chamber sideways to turn it. With keys: ← turns left, → turns right, Space flips, Z undoes, R restarts, H hints, Enter goes on, M opens the map, Esc returns to the level, F1 shows the rules and F11 fills the screen. Shift twice opens the console.",
        ),
        Text::new(
            "玩法依照 ghostgorge 为其游戏 Grainfall 公开发表的设计文章。关卡、分享码的编码和各机关的细则是本项目自己的。",
            "The design follows ghostgorge's public write-up of the game Grainfall. The levels, the share encoding and the details of the mechanisms are this project's own.",
        ),
    ],
    ops: Text::new(
        "cw 顺时针转，ccw 逆时针转，flip 翻转",
        "cw turns the chamber clockwise, ccw anticlockwise, and flip upside down",
    ),
    rules_version: 1,
    seed: 1,
    seats: 1,
    naming: Naming {
        turn: "movesUsed",
        energy: "movesLeft",
        player_hp: "collected",
        enemy_hp: "grainsLeft",
        block: "lost",
        played: "passes",
        hand: "rows",
        card_count: "grains",
    },
    events: &["turn", "collect", "spike", "gate", "dye", "merge", "door", "crumble", "win", "loss"],
};
