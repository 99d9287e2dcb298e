//! The fields of a mud spec.

use crate::{Fields, text};

pub(super) struct Settings {
    pub hp: i64,
    pub attack: i64,
    pub encounter_permille: u32,
    pub spread: u32,
    pub heal: i64,
    pub kill_xp: i64,
    pub xp_per_level: i64,
    pub hp_per_level: i64,
    pub attack_per_level: i64,
    pub monster_hp: i64,
    pub monster_hp_per_level: i64,
    pub monster_attack: i64,
    pub monster_attack_per_level: i64,
    pub monster_spread: u32,
    /// Whether the policy heals between fights.
    pub careful: bool,
    pub stop_level: i64,
    pub most_steps: u32,
}

impl Settings {
    pub fn read(fields: &mut Fields<'_>) -> Self {
        let mut int = |path, default: i64, least, about| fields.int(path, default, least..=1000, about);
        Self {
            hp: int("state.hp", 30, 1, text!("开局时的生命", "Hit points at the start")),
            attack: int("state.attack", 5, 1, text!("开局时的攻击", "Attack at the start")),
            encounter_permille: int(
                "rules.encounterPermille",
                500,
                0,
                text!("每走一步遇敌的概率（千分比）", "The chance of a monster at each step, in permille"),
            ) as u32,
            spread: int(
                "rules.attackSpread",
                3,
                0,
                text!("每一击随机多出的伤害的上限", "The most that chance adds to a blow"),
            ) as u32,
            heal: int("rules.heal", 10, 1, text!("一次治疗恢复的生命", "Hit points from one heal")),
            kill_xp: int("rules.killXp", 5, 0, text!("每次击杀的经验", "Experience for a kill")),
            xp_per_level: int(
                "rules.level.xp",
                10,
                1,
                text!("升级所需的经验是等级的几倍", "Experience to leave a level, times that level"),
            ),
            hp_per_level: int(
                "rules.level.hp",
                8,
                0,
                text!("每级增加的生命上限", "Maximum hit points gained with a level"),
            ),
            attack_per_level: int("rules.level.attack", 2, 0, text!("每级增加的攻击", "Attack gained with a level")),
            monster_hp: int("rules.monster.hp", 10, 1, text!("怪物的基础生命", "A monster's base hit points")),
            monster_hp_per_level: int(
                "rules.monster.hpPerLevel",
                5,
                0,
                text!("玩家每一级给怪物增加的生命", "Hit points that it gains for each of the player's levels"),
            ),
            monster_attack: int("rules.monster.attack", 2, 0, text!("怪物的基础攻击", "A monster's base attack")),
            monster_attack_per_level: int(
                "rules.monster.attackPerLevel",
                1,
                0,
                text!("玩家每一级给怪物增加的攻击", "Attack that it gains for each of the player's levels"),
            ),
            monster_spread: int(
                "rules.monster.spread",
                2,
                0,
                text!("怪物每一击随机多出的伤害的上限", "The most that chance adds to its blow"),
            ) as u32,
            stop_level: int(
                "params.stopLevel",
                5,
                2,
                text!("自动对局到这一级就停", "The level at which automatic play stops"),
            ),
            most_steps: fields.int(
                "params.maxSteps",
                5000,
                1..=100_000,
                text!("自动对局最多行动几次", "The most ops that automatic play takes"),
            ),
            careful: fields.options(
                "rules.policy",
                &[
                    ("careful", text!("两战之间治疗", "Heals between fights"), true),
                    ("reckless", text!("从不治疗", "Never heals"), false),
                ],
                text!("自动对局的打法", "How automatic play behaves"),
            ),
        }
    }
}
