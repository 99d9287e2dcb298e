//! What players read about the three fronts.

use super::super::about::{CLASH, CLASH_TABLE, CREDIT, MELEE, NAMING, PIECES};
use super::super::op::{STATS, Subject, Verb};
use crate::{Info, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "fronts",
    title: Text::new("三线作战", "Three fronts"),
    summary: Text::new(
        "决定很少，每个都很重：把兵派到哪里，英雄去不去。",
        "Few decisions, each of them heavy: where the troops go, and whether the hero follows.",
    ),
    rules: &[
        Text::new(
            "每方有一名 15 点的英雄（每点生命 100 血）和每回合 6 点的额度。三个战场各有公开的奖励和一个隐藏效果，效果在第一回合之后揭晓。",
            "Each player has a hero of 15 points (100 HP a life point) and an allowance of 6 points a round. Each of three fields has a public reward and a hidden effect, which is shown after its first round.",
        ),
        Text::new(
            "每回合，没有野怪的战场掷三颗骰子，依次是攻击、生命和机动，各减 1；生命不为 0 就出现一只，奖励再加到它的生命上。双方暗中下令：用额度向一个战场派一名佣兵（每点生命 10 血，每个战场限一名），并让英雄出征、回家或留守。英雄不能直接转场。",
            "Each round, a field without a neutral rolls three dice for attack, life and mobility, each less 1. Unless life is 0 a neutral appears, with the reward added to its life. Both players then give secret orders: spend the allowance on one mercenary (10 HP a life point, one to a field), and have the hero go out, come home or stay. It cannot cross between fields.",
        ),
        Text::new(
            "交锋之后，独占战场的一方把奖励永久加到额度上。有人额度达到 30 或打满 20 回合时，额度高的获胜，相等则是平局；失去英雄则立即告负。",
            "After the clashes, a player alone on a field adds its reward to their allowance for good. The higher allowance wins once either reaches 30 or 20 rounds have passed, and equal ones draw. Lose your hero and you lose at once.",
        ),
        Text::new(
            "三种效果都只管一次交锋。试炼：一方在这里的单位，初始点数合计多于 15，则各加 2 点攻击；援助：合计少于 8，则各加 2 点；消耗：野怪加 2 点。交锋从有优先权一方的那一端开始，A 是战场 1，B 是战场 3；优先权每回合轮换。",
            "An effect lasts for one clash. Trial gives 2 attack to each unit of a player whose units there were built with over 15 points in all. Aid does so for under 8, and Drain gives it to the neutral. Clashes start from field 1 when A has priority, and from field 3 when B has; priority alternates each round.",
        ),
        CLASH,
        MELEE,
        CLASH_TABLE,
        PIECES,
        CREDIT,
    ],
    ops: Text::new(
        "alloc 攻 命 机；send 战场 攻 命 机；nosend；go 战场；home；stay；target 单位；aim 点数；dodge 单位 点数",
        "alloc ATTACK LIFE MOBILITY, send FIELD ATTACK LIFE MOBILITY, nosend, go FIELD, home, stay, target UNIT, aim POINTS, dodge UNIT POINTS",
    ),
    rules_version: 1,
    seed: 6,
    seats: 2,
    naming: Naming { player_hp: "allowanceA", enemy_hp: "allowanceB", ..NAMING },
    events: &["spawn", "seal", "reveal", "choice", "blow", "fall", "reward", "field", "round", "win", "draw"],
};

pub(super) static SEND: Verb = Verb::new("send", "派兵到", "Send to").of(Subject::Field).with(STATS).rule(
    "佣兵只能派往已开放且没有己方佣兵的战场，总点数不超过额度，攻击和生命至少为 1，每项至多为 9。",
    "A mercenary goes to an open field that has none of yours, costs at most your allowance, has at least 1 attack and 1 life, and no stat over 9.",
);
pub(super) static NOSEND: Verb = Verb::new("nosend", "不派兵", "Send nobody")
    .rule("每回合下令时先决定是否派兵。", "Sending is the first of a round's orders.");
pub(super) static GO: Verb = Verb::new("go", "前往", "Go to")
    .of(Subject::Field)
    .rule("英雄只能从家里前往已开放的战场。", "A hero goes to an open field from home, never from another field.");
pub(super) static HOME: Verb = Verb::new("home", "回家", "Come home")
    .rule("只有在战场上的英雄才能奉命回家。", "Only a hero on a field can be ordered home.");
pub(super) static STAY: Verb =
    Verb::new("stay", "留守", "Stay").rule("给英雄的命令在派兵之后。", "The hero's order comes after sending.");

pub(super) static SENDS: Text = Text::new(
    "点一个战场，用额度派一名佣兵；也可以不派。",
    "Pick a field and spend your allowance on one mercenary, or send nobody.",
);
pub(super) static ORDERS: Text = Text::new("给@ 下令。", "Give @ an order.");
