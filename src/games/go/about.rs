//! What players read about Go.

use crate::{Info, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "go",
    title: Text::new("围棋", "Go"),
    summary: Text::new(
        "一个小网络凭直觉选点，树搜索再去验证：看得见它在想什么。",
        "A small network suggests moves and a tree search tests them; you can watch both.",
    ),
    rules: &[
        Text::new(
            "黑白轮流把棋子下在交叉点上。连在一起的棋子旁边的空点叫作气；没有气的棋子被提走。不能自杀，也不能让先前的局面重现。",
            "Black and White take turns to put a stone on a crossing. The empty points next to a chain of stones are its liberties, and a chain with none is captured. A move may not be suicide or bring back an earlier position.",
        ),
        Text::new(
            "双方连续停一手，对局结束。每方的得分是自己的棋子加上只被自己围住的空点，白方另加贴目（默认 7.5）。留在盘上的棋子都算活棋，所以停手之前要先提净死子。",
            "Two passes in a row end the game. Each side scores its stones and the empty points that it alone surrounds, and White adds komi (7.5 by default). Every stone left on the board counts as alive, so capture dead stones before you pass.",
        ),
        Text::new(
            "“策略”显示网络认为高手会下在哪里；“搜索”显示每个候选点被模拟了多少次；“归属”显示每个点最后多半归谁。",
            "Policy shows where the network expects a strong player to move. Search shows how many playouts tried each move. Territory shows who tends to end up with each point.",
        ),
        Text::new(
            "点击交叉点落子；在手机的大棋盘上，先点一下选中，再点一下确认。键盘：方向键移动，空格落子，P 停一手。",
            "Click a crossing to play; on a phone's larger boards, tap once to aim and again to play. With keys: arrows move, Space plays and P passes.",
        ),
        Text::new(
            "思路来自 Brian Lee 的 MuGo。网络的训练棋谱由 Andries Brouwer 汇编。",
            "The design follows Brian Lee's MuGo. The network learned from game records compiled by Andries Brouwer.",
        ),
    ],
    ops: Text::new(
        "交叉点如 D4（列从左边的 A 起，跳过 I；行从下边的 1 起），或 pass",
        "a point such as D4 (columns from A at the left, without I; rows from 1 at the bottom), or pass",
    ),
    rules_version: 1,
    seed: 1,
    seats: 2,
    naming: Naming {
        turn: "moves",
        energy: "emptyPoints",
        player_hp: "blackArea",
        enemy_hp: "whiteArea",
        block: "passesInARow",
        played: "stonesPlayed",
        hand: "rows",
        card_count: "points",
    },
    events: &["stone", "capture", "pass", "end"],
};
