//! What players read about the tabletop log, and what is measured and asserted of it.
//!
//! Stored logs hold the names of these invariants, so none may be renamed or removed.

use super::Tabletop;
use crate::{Info, Invariant, Metric, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "tabletop",
    title: Text::new("跑团日志", "Tabletop log"),
    summary: Text::new(
        "给主持人的笔记、骰子和先攻表：日志本身就是存档。",
        "Notes, dice and initiative for a game master, where the log is the save.",
    ),
    rules: &[
        Text::new(
            "写下的笔记会带上时间。选好个数再点骰子，日志会记下每一颗的点数和总和。",
            "Each note is stamped with the time. Set a count and tap a die; the log shows every face and the total.",
        ),
        Text::new(
            "也可以直接输入：3d6 是三颗六面骰，d% 就是 d100，1d20+5 带加值，4d6kh3 取最高的三颗，2d20kl1 取最低的一颗；几组骰子可以相加减。",
            "You can also type a roll: 3d6 is three six-sided dice, d% is a d100, 1d20+5 adds a modifier, 4d6kh3 keeps the highest three and 2d20kl1 the lowest one. Groups of dice can be added and subtracted.",
        ),
        Text::new(
            "把角色和加值加入先攻表。掷先攻时，每人掷 d20 加上加值，从高到低排列；“下一位”移动指针，到底后回到开头，算新的一轮。中途加入的人可以单独补掷，别人的位置不变。",
            "Add names and modifiers to the initiative list. Rolling gives each a d20 plus the modifier, highest first; Next moves the pointer, and past the last name a new round begins. A late arrival can roll alone, and the others keep their places.",
        ),
        Text::new(
            "每次改动都会存进这个浏览器，几个标签页写的内容会合在一起。“新日志”另起一份，旧的留在“其他日志”里。浏览器的数据可能被清除，重要的日志请导出成文件。",
            "Every change is stored in this browser, and what several tabs write is merged. New log starts another and keeps this one under Other logs. Browsers can lose their data, so export a log that matters.",
        ),
    ],
    ops: Text::new(
        "note 文字；roll 3d6、roll 4d6kh3+2；add 加值 名字；remove 名字；initiative；initiative 名字；next。前面都可以加上时间，如 2030-01-31T19:05:00",
        "note TEXT; roll 3d6 or 4d6kh3+2; add MODIFIER NAME; remove NAME; initiative; initiative NAME; next. Each may follow a time such as 2030-01-31T19:05:00",
    ),
    rules_version: 1,
    seed: 1,
    seats: 1,
    naming: Naming {
        turn: "round",
        energy: "pointer",
        player_hp: "lastTotal",
        enemy_hp: "notes",
        block: "rolls",
        played: "entries",
        hand: "initiativeOrder",
        card_count: "diceRolled",
    },
    events: &["note", "roll", "add", "remove", "initiative", "turn"],
};

pub(super) const INVARIANTS: &[Invariant<Tabletop>] = &[
    Invariant {
        name: "facesInRange",
        holds: |_, state| state.last_dice().iter().all(|die| (1..=die.sides).contains(&die.face)),
    },
    Invariant { name: "initiativeSorted", holds: |_, state| state.party.is_sorted_by(|a, b| a.rank() >= b.rank()) },
    Invariant { name: "pointerOnList", holds: |_, state| usize::from(state.pointer) < state.party.len().max(1) },
    Invariant { name: "pipsConserved", holds: |_, state| state.is_conserved() },
];

pub(super) const METRICS: &[Metric<Tabletop>] = &[
    Metric { name: "pips", label: Text::new("点数总和", "Sum of all rolls"), read: |_, state| state.pips },
    Metric { name: "dice", label: Text::new("掷出的骰子", "Dice rolled"), read: |_, state| state.dice },
    Metric { name: "lastTotal", label: Text::new("最后一掷", "Last roll"), read: |_, state| state.last_total() },
];
