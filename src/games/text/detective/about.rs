//! What players read about the detective game, and what is measured and asserted of it.

use super::{Detective, candidates};
use crate::{Info, Invariant, Metric, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "detective",
    title: Text::new("侦探推理", "Detective"),
    summary: Text::new(
        "推理就是排除：六十四种可能，九条线索，剩下一个真相。",
        "Deduction is elimination: sixty-four cases, nine clues, one truth.",
    ),
    rules: &[
        Text::new(
            "四个嫌疑人、四件凶器、四个房间，各有一个是真的。每条线索排除一项。",
            "Four suspects, four weapons and four rooms; one of each is the truth. Every clue rules one item out.",
        ),
        Text::new(
            "读线索，在表上点一下把它划掉，再点一下恢复。表的下方画着全部 64 种可能，看它们怎样一片片熄灭。",
            "Read the clues and tap an item on the sheet to strike it off, or again to bring it back. Below the sheet are all 64 cases; watch them go out.",
        ),
        Text::new(
            "你只能指控一次，指控错了，真相就会揭晓。在规格里把线索减到九条以下，推理就成了赌博。",
            "You may accuse once, and a wrong accusation reveals the truth. With fewer than nine clues in the spec, deduction becomes a gamble.",
        ),
    ],
    ops: Text::new(
        "strike ID：划掉一项；restore ID：恢复；accuse 嫌疑人 凶器 房间：指控（都写 id）",
        "strike ID crosses an item off; restore ID brings it back; accuse SUSPECT WEAPON ROOM ends the game",
    ),
    rules_version: 1,
    seed: 1,
    seats: 1,
    naming: Naming {
        turn: "marks",
        energy: "accusationsLeft",
        player_hp: "casesOnSheet",
        enemy_hp: "casesByClues",
        block: "clues",
        played: "struck",
        hand: "itemsLeft",
        card_count: "cases",
    },
    events: &["opening", "clue", "strike", "restore", "accusation", "win", "loss"],
};

pub(super) const INVARIANTS: &[Invariant<Detective>] = &[
    Invariant {
        name: "cluesSpareTheTruth",
        holds: |_, state| state.truth.iter().all(|item| state.cleared() >> item & 1 == 0),
    },
    Invariant {
        name: "nineCluesLeaveOneCase",
        holds: |game, state| (game.clues == 9) == (candidates(state.cleared()) == 1),
    },
    Invariant { name: "casesConserved", holds: |_, state| state.is_conserved() },
];

pub(super) const METRICS: &[Metric<Detective>] = &[
    Metric { name: "won", label: Text::new("破案", "Solved"), read: |_, state| state.won().into() },
    Metric {
        name: "cases",
        label: Text::new("线索留下的可能", "Cases that the clues leave"),
        read: |_, state| candidates(state.cleared()).into(),
    },
    Metric {
        name: "marks", label: Text::new("标记次数", "Marks made"), read: |_, state| state.falling.len() as i64
    },
];
