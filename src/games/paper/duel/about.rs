//! What players read about the duel.

use super::super::about::{CLASH, CLASH_TABLE, CREDIT, MELEE, NAMING};
use crate::{Info, Text};

pub(super) const INFO: &Info = &Info {
    id: "duel",
    title: Text::new("属性对决", "Stat duel"),
    summary: Text::new(
        "十五点分给攻击、生命和机动，然后每回合猜一次对手。",
        "Fifteen points for attack, life and mobility, then one guess a round.",
    ),
    rules: &[
        Text::new(
            "双方暗中把 15 点分给攻击、生命和机动，每点生命是 100 血。之后每回合交锋一次，失去全部战士的一方输；双方同时倒下，或打满 50 回合，都是平局。",
            "Both players secretly divide 15 points between attack, life and mobility; a life point is 100 HP. Every round is then one clash, and a player with no fighter left loses. It is a draw if both sides fall at once, or after 50 rounds.",
        ),
        CLASH,
        CLASH_TABLE,
        Text::new(
            "单挑时若机动相同，有优先权的一方先打。优先权开局随机决定，每回合轮换。",
            "In a duel at equal mobility, the player with priority strikes first. Priority is drawn at the start and alternates each round.",
        ),
        Text::new(
            "多对多：在规格里把“每方的战士数”设为 2 或 3，每名战士各有 15 点。",
            "For many against many, set \"Fighters on each side\" to 2 or 3 in the spec. Each fighter has its own 15 points.",
        ),
        MELEE,
        CREDIT,
    ],
    ops: Text::new(
        "alloc 攻 命 机；aim 点数；多对多时还有 target 单位、dodge 单位 点数",
        "alloc ATTACK LIFE MOBILITY, aim POINTS; in teams also target UNIT, dodge UNIT POINTS",
    ),
    rules_version: 2,
    seed: 2,
    seats: 2,
    naming: NAMING,
    events: &["seal", "reveal", "choice", "blow", "fall", "round", "win", "draw"],
};
