//! The spec fields that the games have in common.

use super::unit::Kind;
use crate::{Fields, Text, text};

/// Who plays a seat in `run`, in sweeps and for the page's bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    Heuristic,
    Search,
    Random,
    /// The heuristic, but the hero or flagship keeps out of trouble.
    Timid,
    /// The heuristic, but it keeps a reserve in its purse.
    Saver,
    /// The heuristic, but it spends only while it is not ahead.
    Thrifty,
}

/// The policies in the order of the enum. Each game offers the first few.
pub(super) const POLICIES: [(&str, Text, Policy); 6] = [
    ("heuristic", Text::new("经验法则", "Rules of thumb"), Policy::Heuristic),
    ("search", Text::new("树搜索", "Tree search"), Policy::Search),
    ("random", Text::new("随机", "Random"), Policy::Random),
    ("timid", Text::new("避战", "Timid"), Policy::Timid),
    ("saver", Text::new("存钱", "Saver"), Policy::Saver),
    ("thrifty", Text::new("节俭", "Thrifty"), Policy::Thrifty),
];
pub(super) const POLICY_PATHS: [&str; 2] = ["params.botA", "params.botB"];

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub policies: [Policy; 2],
    /// How many of [`POLICIES`] the game offers.
    pub policy_count: usize,
    pub nodes: u32,
    pub depths: [u32; 2],
    pub cap: i32,
    pub tiebreak: bool,
    /// Whether a double defeat goes to the side with more HP left, instead of being a draw.
    pub survivors_decide: bool,
    pub has_mobility: bool,
    pub speed_bonus: i32,
    pub dodge_cap: i32,
    /// Whether priority strikes first in a duel at equal speeds, instead of both at once.
    pub priority_strikes_first: bool,
    pub hero_hp: i32,
    pub mercenary_hp: i32,
    pub neutral_hp: i32,
}

impl Settings {
    /// Reads the bots' fields; `last` is the last of the policies that the game offers.
    pub fn read(fields: &mut Fields<'_>, last: Policy) -> Self {
        let offered = &POLICIES[..=last as usize];
        Self {
            policies: [
                fields.options(POLICY_PATHS[0], offered, text!("A 方的机器人", "The bot that plays A")),
                fields.options(POLICY_PATHS[1], offered, text!("B 方的机器人", "The bot that plays B")),
            ],
            policy_count: offered.len(),
            nodes: fields.int(
                "params.nodes",
                8000,
                100..=100_000,
                text!("搜索机器人每次决定试走的步数", "Moves that the search bot tries for each decision"),
            ),
            depths: [("params.depthA", "A"), ("params.depthB", "B")].map(|(path, side)| {
                let about = text!(
                    "预算够用时，{side} 的搜索最多看几回合（含本回合）",
                    "The most rounds, this one included, that {side}'s search looks through if its budget allows"
                );
                fields.int(path, 100, 1..=100, about)
            }),
            cap: 4,
            tiebreak: false,
            survivors_decide: false,
            has_mobility: false,
            speed_bonus: 0,
            dodge_cap: 0,
            priority_strikes_first: false,
            hero_hp: 1,
            mercenary_hp: 1,
            neutral_hp: 1,
        }
    }

    /// Reads the fields of a game with clashes, given its defaults.
    pub fn with_rounds(self, fields: &mut Fields<'_>, cap: i32, tiebreak: bool, hero_hp: i32) -> Self {
        Self {
            cap: fields.int("params.cap", cap, 1..=100, text!("回合上限", "The most rounds in a game")),
            tiebreak: fields.flag(
                "rules.tiebreak",
                tiebreak,
                text!(
                    "回合用尽时判领先者获胜，而不是平局",
                    "At the cap, the player who is ahead wins instead of drawing"
                ),
            ),
            hero_hp: fields.int(
                "rules.heroHp",
                hero_hp,
                1..=200,
                text!("英雄、战士或旗舰每点生命的血量", "HP for each life point of a hero, fighter or flagship"),
            ),
            ..self
        }
    }

    /// Reads the fields of a game in which units have mobility.
    pub fn with_dodging(self, fields: &mut Fields<'_>) -> Self {
        Self {
            has_mobility: true,
            speed_bonus: fields.int(
                "rules.speedBonus",
                1,
                0..=5,
                text!("比目标快时点数池的加成", "Extra pool for a unit that is faster than its target"),
            ),
            dodge_cap: fields.int(
                "rules.dodgeCap",
                5,
                0..=5,
                text!("闪避最多抵消几档伤害，每档 20%", "The most fifths of a blow that dodging can cancel"),
            ),
            ..self
        }
    }

    /// Reads the fields of a game with mercenaries and neutrals.
    pub fn with_troops(self, fields: &mut Fields<'_>, mercenary_hp: i32) -> Self {
        Self {
            mercenary_hp: fields.int(
                "rules.mercenaryHp",
                mercenary_hp,
                1..=200,
                text!("佣兵或建筑每点生命的血量", "HP for each life point of a mercenary or building"),
            ),
            neutral_hp: fields.int(
                "rules.neutralHp",
                10,
                1..=200,
                text!("野怪每点生命的血量", "HP for each life point of a neutral"),
            ),
            ..self
        }
    }

    pub fn hp_per_life(&self, kind: Kind) -> i32 {
        match kind {
            Kind::Hero | Kind::Flagship | Kind::Fighter => self.hero_hp,
            Kind::Mercenary | Kind::Base => self.mercenary_hp,
            Kind::Neutral => self.neutral_hp,
        }
    }
}

pub(super) fn read_points(fields: &mut Fields<'_>, default: i32) -> i32 {
    fields.int(
        "rules.points",
        default,
        3..=30,
        text!("开局分配给一个单位的点数", "Points to divide when building a unit"),
    )
}

pub(super) fn read_stack(fields: &mut Fields<'_>) -> i32 {
    fields.int(
        "rules.stack",
        2,
        1..=3,
        text!("每方在一格里最多的佣兵或建筑数", "A player's most mercenaries or buildings in one cell"),
    )
}
