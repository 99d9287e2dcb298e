//! What players read about the two grid games.

use super::super::about::{CLASH, CLASH_TABLE, CREDIT, MELEE, NAMING, PIECES};
use super::super::op::{ATTACK_AND_LIFE, Subject, Verb};
use crate::{Info, Text};

const EVENTS: &[&str] = &["spawn", "raid", "seal", "reveal", "choice", "blow", "fall", "round", "win", "draw"];

const RAIDS: Text = Text::new(
    "每回合先是袭击：每只野怪攻击同格或相邻格里总攻击最高的队伍（一方在一格里的全部单位），队伍的主人选一个单位迎战全部来袭者。回合结束时，空格会长出新的野怪。",
    "Each round opens with raids: every neutral attacks the group with the highest total attack in its own or an adjacent cell (a group is all of one player's units in a cell), and the owner picks one unit to meet all the raiders. At the end of the round, empty cells grow new neutrals.",
);

const PRIORITY: Text = Text::new(
    "两名英雄机动相同时，有优先权的一方先走。优先权开局随机决定，每回合轮换。名字下的“血量”是英雄（有主基地时取两者中较低的）还剩几成血。",
    "When the heroes have equal mobility, the player with priority moves first. Priority is drawn at the start and alternates each round. The health under a name is the share of HP left to the hero, or to the main base if there is one and it has less.",
);

pub(super) const NEUTRALS: &Info = &Info {
    id: "neutrals",
    title: Text::new("野怪九宫格", "Grid with neutrals"),
    summary: Text::new(
        "野怪只有一条规则：打最强的。夹击由此涌现。",
        "Neutrals follow one rule, hit the strongest, and pincers emerge.",
    ),
    rules: &[
        Text::new(
            "各把 15 点分给攻击、生命和机动，打造一名英雄，每点生命是 100 血。失去英雄的一方输；双方同时失去，或打满 40 回合，都是平局。",
            "Each player builds a hero by dividing 15 points between attack, life and mobility; a life point is 100 HP. Lose your hero and you lose. It is a draw if both do at once, or after 40 rounds.",
        ),
        RAIDS,
        Text::new(
            "然后快的英雄先走：可以花 1 点机动（回合末恢复）移到相邻格。英雄与同格的对手单挑，没有对手就打那里的野怪。",
            "Then the heroes move, the faster first; a step to an adjacent cell costs 1 mobility for the round. Each hero duels the rival group in its cell, or else the neutral there.",
        ),
        Text::new(
            "刚完成击杀的英雄可以付出自己的攻击和生命，在原地雇一名属性翻倍、不会移动的佣兵。",
            "A hero that has just made a kill may give up attack and life to hire a mercenary with twice as much, which stays in that cell.",
        ),
        PRIORITY,
        CLASH,
        MELEE,
        CLASH_TABLE,
        PIECES,
        CREDIT,
    ],
    ops: Text::new(
        "alloc 攻 命 机；move 格；stay；guard 单位；hire 攻 命；skip；target 单位；aim 点数；dodge 单位 点数",
        "alloc ATTACK LIFE MOBILITY, move CELL, stay, guard UNIT, hire ATTACK LIFE, skip, target UNIT, aim POINTS, dodge UNIT POINTS",
    ),
    rules_version: 1,
    seed: 4,
    seats: 2,
    naming: NAMING,
    events: EVENTS,
};

pub(super) const BASES: &Info = &Info {
    id: "bases",
    title: Text::new("基地九宫格", "Grid with bases"),
    summary: Text::new(
        "有了必须守住的基地，逃跑就不再是答案。",
        "With a base to defend, running away is no longer an answer.",
    ),
    rules: &[
        Text::new(
            "每方有一名 15 点的英雄、一座攻击和生命各 9 的主基地（房子形状）和两座各 5 的前哨。前哨就是佣兵；佣兵和主基地都不会移动，统称建筑。每点生命是 100 血，属性都不超过 9。失去英雄或主基地的一方输；双方同时落败时，全部单位剩余血量更多的一方获胜。打满 40 回合是平局。",
            "Each player has a hero of 15 points, a main base (the house) of 9 attack and 9 life, and two outposts of 5 and 5. Outposts are mercenaries. Mercenaries and bases never move, and are called buildings. A life point is 100 HP, and no stat may pass 9. Lose your hero or your main base and you lose; if both do at once, the side whose units have more HP left wins. After 40 rounds it is a draw.",
        ),
        RAIDS,
        Text::new(
            "快的英雄先走一格，不花机动；独处一格的英雄可以雇佣。接着每座建筑可以在相邻格建造。新佣兵得到所付攻击和生命的两倍，每格最多两座己方建筑。最后，每个有敌对单位的格子交锋一次。",
            "Heroes move one cell for free, the faster first, and a hero that is alone in its cell may hire. Each building may then build in an adjacent cell. A new mercenary gets twice the attack and life paid for it, and a cell holds two of your buildings. Last, every contested cell has one clash.",
        ),
        PRIORITY,
        CLASH,
        MELEE,
        CLASH_TABLE,
        PIECES,
        CREDIT,
    ],
    ops: Text::new(
        "alloc 攻 命 机；move 格；stay；guard 单位；hire 攻 命；build 格 攻 命；skip；target 单位；aim 点数；dodge 单位 点数",
        "alloc ATTACK LIFE MOBILITY, move CELL, stay, guard UNIT, hire ATTACK LIFE, build CELL ATTACK LIFE, skip, target UNIT, aim POINTS, dodge UNIT POINTS",
    ),
    rules_version: 2,
    seed: 5,
    ..*NEUTRALS
};

pub(super) static GUARD: Verb = Verb::new("guard", "派出", "Guard with")
    .of(Subject::Unit)
    .rule("迎战者必须来自受攻击的队伍。", "The guard must belong to the group under attack.");
pub(super) static MOVE: Verb = Verb::new("move", "移到", "Move to").of(Subject::Cell).rule(
    "英雄每回合可以上下左右走一格；移动要花机动时，机动为 0 就不能走。",
    "A hero moves once a round to a cell that shares a side, and needs 1 mobility if moving costs any.",
);
pub(super) static STAY: Verb =
    Verb::new("stay", "原地不动", "Stay").rule("轮到移动时才能选择不动。", "A hero stays only on its turn to move.");
pub(super) static HIRE: Verb = Verb::new("hire", "雇佣", "Hire").with(ATTACK_AND_LIFE).rule(
    "雇佣至少付出攻击和生命各 1 点，英雄要留下 1 点攻击和 1 血，佣兵的属性不能超过上限。",
    "Hiring takes at least 1 attack and 1 life, must leave the hero 1 attack and 1 HP, and may not pass the stat cap.",
);
pub(super) static BUILD: Verb = Verb::new("build", "建在", "Build on").of(Subject::Cell).with(ATTACK_AND_LIFE).rule(
    "只能建在己方建筑未满的相邻格；建造者要留下 1 点攻击和 1 血，佣兵的属性不能超过上限。",
    "A building builds in an adjacent cell whose stack is not full, keeps 1 attack and 1 HP, and may not pass the stat cap.",
);
pub(super) static SKIP: Verb =
    Verb::new("skip", "跳过", "Skip").rule("只有雇佣和建造可以跳过。", "Only hiring and building can be skipped.");

pub(super) static RAIDED: Text = Text::new("野怪来袭，派谁迎战？", "Neutrals are raiding. Which unit meets them?");
pub(super) static GUARDS: Text = Text::new("对方英雄来攻，派谁迎战？", "The rival hero attacks. Which unit meets it?");
pub(super) static MOVES: Text = Text::new("把@ 移到相邻的格子，或原地不动。", "Move @ to an adjacent cell, or stay.");
pub(super) static HIRES: Text =
    Text::new("付出@ 的攻击和生命来雇佣兵，还是跳过？", "Hire a mercenary with the attack and life of @, or skip.");
pub(super) static BUILDS: Text =
    Text::new("付出@ 的攻击和生命在邻格建造，还是跳过？", "Build next door with the attack and life of @, or skip.");
