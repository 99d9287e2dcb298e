//! What players read about the lane.

use super::super::about::{CLASH_TABLE, CREDIT, NAMING, PIECES};
use super::super::op::{ATTACK_AND_LIFE, Subject, Verb};
use crate::{Info, Text};

pub(super) const INFO: &Info = &Info {
    id: "lane",
    title: Text::new("兵线与利息", "Lane with interest"),
    summary: Text::new(
        "现在花掉，还是存着吃利息？许多轻巧的决定连成一条兵线。",
        "Spend now, or save and earn? Many light decisions make one lane.",
    ),
    rules: &[
        Text::new(
            "两座基地之间有三个战场。各用 10 点打造一艘旗舰（每点生命 100 血），另有一个 10 点的钱袋。失去旗舰的一方输；40 回合后，旗舰剩余血量比例高的获胜。双方同时失去旗舰，或比例相同，都是平局。",
            "Three fields lie between two bases. Each player builds a flagship from 10 points (100 HP a life point) and has a purse of 10. Lose your flagship and you lose; after 40 rounds, the one with the larger share of its HP left wins. It is a draw if both are lost at once, or the shares are equal.",
        ),
        Text::new(
            "每回合先暗中决定是否雇一名佣兵（每点攻击或生命花 1 点，每点生命 10 血），再暗中给旗舰下令。没有交战的佣兵自动前进一格，每格最多两名；与敌人同格就是交战中，不能前进。有优先权的一方先动，优先权每回合轮换。",
            "Each round you secretly hire one mercenary or none (each point of attack or life costs 1, and a life point is 10 HP), then secretly order your flagship. Mercenaries advance one cell by themselves, two to a cell at most. A unit that shares its cell with an enemy is engaged, and cannot advance. The player with priority moves first; priority alternates each round.",
        ),
        Text::new(
            "有敌对单位的格子交锋一次：每个单位指定一个目标，同时出手，每点攻击造成 10 点伤害。这里没有机动，也就没有闪避。野怪攻击攻击力最高的敌人。",
            "Every contested cell has one clash: each unit names a target and all strike at once, for 10 damage an attack point. Nothing has mobility here, so nothing dodges. Neutrals go for the highest attack.",
        ),
        Text::new(
            "独占战场就夺得那里的战利品（金币上的数），下回合可以强化那里的单位，或存入钱袋。空战场会出现新的野怪和战利品。每存 5 点得 1 点利息（至多 3 点），另有 3 点收入；钱袋后面的括号里是两者之和。",
            "A player alone on a field takes its loot (the number on the coin), to strengthen a unit there or to bank next round. Empty fields get a new neutral and new loot. Every 5 points saved earn 1 interest, up to 3, on top of an income of 3. The bracket after a purse is the two together.",
        ),
        CLASH_TABLE,
        PIECES,
        CREDIT,
    ],
    ops: Text::new(
        "alloc 攻 命；hire 攻 命；nohire；forward；back；hold；target 单位；boost 单位 攻 命；bank；captor 单位",
        "alloc ATTACK LIFE, hire ATTACK LIFE, nohire, forward, back, hold, target UNIT, boost UNIT ATTACK LIFE, bank, captor UNIT",
    ),
    rules_version: 1,
    seed: 7,
    seats: 2,
    naming: NAMING,
    events: &[
        "spawn", "seal", "reveal", "choice", "blocked", "march", "blow", "fall", "capture", "income", "round", "win",
        "draw",
    ],
};

const SAILING: (&str, &str) =
    ("旗舰在雇佣之后行动，且不能离开兵线。", "A flagship is ordered after hiring, and may not leave the lane.");

pub(super) static ALLOC: Verb = Verb::new("alloc", "分配", "Allocate").with(ATTACK_AND_LIFE).rule(
    "旗舰的点数必须全部用完，攻击和生命至少为 1。",
    "The flagship takes every point, with at least 1 attack and 1 life.",
);
pub(super) static BANK: Verb = Verb::new("bank", "全部存入", "Bank it all")
    .rule("只有待分配的战利品才能存入。", "Only loot that is being divided can be banked.");
pub(super) static BOOST: Verb = Verb::new("boost", "强化", "Boost").of(Subject::Unit).with(ATTACK_AND_LIFE).rule(
    "战利品只能强化那个战场上的己方单位，总数不超过战利品。",
    "Loot boosts one of your units on its field, by no more than the loot.",
);
pub(super) static CAPTOR: Verb = Verb::new("captor", "奖励", "Reward").of(Subject::Unit).rule(
    "占领者是那个战场上的己方单位，只用于 plus1 规则。",
    "Under the plus1 rule, the captor is one of your units on the captured field.",
);
pub(super) static HIRE: Verb = Verb::new("hire", "雇佣", "Hire").with(ATTACK_AND_LIFE).rule(
    "佣兵的攻击和生命各为 1 到 9，从钱袋里支付，且基地要有空位。",
    "A mercenary has 1 to 9 of each stat, is paid for from your purse, and needs room at your base.",
);
pub(super) static NOHIRE: Verb =
    Verb::new("nohire", "存钱", "Save").rule("只能在雇佣阶段选择存钱。", "You can decline only at the hiring step.");
pub(super) static FORWARD: Verb = Verb::new("forward", "前进", "Forward").rule(SAILING.0, SAILING.1);
pub(super) static BACK: Verb = Verb::new("back", "后退", "Back").rule(SAILING.0, SAILING.1);
pub(super) static HOLD: Verb = Verb::new("hold", "不动", "Hold").rule(SAILING.0, SAILING.1);

pub(super) static BUILDS: Text =
    Text::new("把旗舰的点数分给攻击和生命。", "Divide your flagship's points between attack and life.");
pub(super) static DIVIDES: Text =
    Text::new("用战利品强化一个单位，余下的存入钱袋。", "Boost a unit with the loot; the rest is banked.");
pub(super) static CAPTORS: Text = Text::new("哪个单位得到攻击和生命各 +1？", "Which unit gets +1 attack and +1 life?");
pub(super) static HIRES: Text = Text::new("雇一名佣兵，还是存钱吃利息？", "Hire a mercenary, or save for interest.");
pub(super) static SAILS: Text =
    Text::new("旗舰前进、不动还是后退？", "Does your flagship go forward, hold or fall back?");
