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
            "双方连续停一手，或一方认输，对局结束。每方的得分是自己的棋子加上只被自己围住的空点。白方后下，所以另加贴目（默认 7.5）。让子是黑方开局先摆几子；在“让子”里选了几子，终局就还给白方几点。",
            "The game ends with two passes in a row, or when a side resigns. Each side scores its area: its stones and the empty points that it alone surrounds. White moves second, so it adds komi (7.5 by default). A handicap is stones that Black starts with; each one chosen under Handicap gives White a point at the end.",
        ),
        Text::new(
            "终局时逃不掉的棋子是死子，算作对方的地盘。电脑会把死子画淡；标得不对，点一下那块棋就能改；点结果卡片可以把它挪开。刚提了一子的地方不能立即提回，这叫劫，棋盘上用方框标出。",
            "Stones that cannot escape capture at the end are dead, and count as the other side's area. The computer draws them faint; click a chain to change its mark, or the result card to move it aside. A single stone that has just captured one may not be taken back at once: that is a ko, shown by a square.",
        ),
        Text::new(
            "“策略”显示网络认为高手会下在哪里；“搜索”显示每个候选点被模拟（快速下到终局）了多少次；“归属”显示每个点最后多半归谁。",
            "Policy shows where the network expects a strong player to move. Search shows how many playouts (quick games to the end) tried each move. Territory shows who tends to end up with each point.",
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
        "交叉点如 D4（列从左边的 A 起，跳过 I；行从下边的 1 起）；pass；resign；对方停一手后，count D4 F6 把这些棋标为死子并终局",
        "a point such as D4 (columns from A at the left, without I; rows from 1 at the bottom); pass; resign; or, after a pass, count D4 F6 to end with those chains dead",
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
