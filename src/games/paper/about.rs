//! What players read in more than one game.

use crate::{Naming, Text};

pub(super) const NAMING: Naming = Naming {
    turn: "round",
    energy: "roundsLeft",
    player_hp: "standingA",
    enemy_hp: "standingB",
    block: "clashes",
    played: "decisions",
    hand: "unitsA",
    card_count: "units",
};

pub(super) const CLASH: Text = Text::new(
    "交锋：机动低的先指定目标。每个单位有一个点数池，等于它的机动，比目标快再加 1；双方暗中把它分给瞄准和闪避。每点攻击造成 10 点伤害，闪避每比瞄准高 1 点就减少五分之一。机动高的就是快的。单挑（只有两个单位）时快的先打，被打倒的不能还手。",
    "A clash: the slowest names its target first. Each unit has a pool equal to its mobility, plus 1 if it is faster than its target, and splits it in secret between aim and dodge. A blow does 10 for each attack point, less a fifth for each point by which dodge exceeds aim. More mobility is faster. In a duel (a clash of two) the faster unit strikes first, and the fallen do not reply.",
);

pub(super) const CLASH_TABLE: Text = Text::new(
    "“暗选”的内容要等双方都选完才揭晓。交锋表里每个单位占一列，箭头指向它的目标，† 表示阵亡。",
    "What is chosen in secret is revealed once both players have chosen. The clash table has a column for each unit, with an arrow to its target; † marks one that fell.",
);

pub(super) const PIECES: Text = Text::new(
    "圆形是 A，方形是 B，菱形是野怪，即不属于任何一方的敌人。棋子上依次是编号和攻击 / 血，有机动的再加上机动。",
    "A is round and B square. Diamonds are neutrals, which fight for nobody. A piece shows its number, then attack / HP, then mobility if it has any.",
);

pub(super) const MELEE: Text = Text::new(
    "三个以上的单位同时出手。闪避要对每名攻击者分别购买，从第二名起各多付 1 点。野怪总是攻击攻击力最高的敌人，并全力瞄准。对手没有带机动的单位时，闪避会自动取最优。",
    "Three or more units strike at once. Dodges are then bought against each attacker, and each after the first costs 1 extra. Neutrals go for the highest attack and put everything into aim. When the rival has no mobile unit there, your dodges are chosen for you.",
);

pub(super) const CREDIT: Text = Text::new(
    "原型出自余田关于复杂系统与涌现的游戏设计文章；文章没有写明的细节由本项目补足。这里的数字是默认值，可在规格中修改。",
    "The prototype is from Yu Tian's essay on complex systems and emergence in game design; where the essay is silent, the details are ours. The numbers here are defaults that a spec can change.",
);
