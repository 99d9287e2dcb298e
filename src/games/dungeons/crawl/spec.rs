//! The fields of a crawl spec.

use super::policy::Policy;
use crate::games::dungeons::grid::Grid;
use crate::{Fields, Result, error, text};

pub(super) const LONGEST_SIDE: u32 = 25;

/// A number that grows with depth: `base + floor × perFloorPermille / 1000`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Curve {
    base: u32,
    permille: u32,
}

impl Curve {
    pub fn at(self, depth: u32) -> u32 {
        self.base + depth * self.permille / 1000
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Settings {
    pub advanced: bool,
    pub grid: Grid,
    pub wall_permille: u32,
    pub gold_piles: u32,
    pub tries: u32,
    pub monsters_attack: bool,
    pub monster_count: Curve,
    pub monster_hp: Curve,
    pub monster_damage: Curve,
    pub drop_permille: u32,
    pub policy: Policy,
    pub player_hp: u32,
    pub player_attack: u32,
    pub stairs_heal: u32,
    pub floors: u32,
    pub policy_turns: u32,
}

impl Settings {
    pub fn read(fields: &mut Fields<'_>) -> Result<Self> {
        let advanced = fields.flag("rules.advanced.enabled", false, text!("进阶模式", "Advanced mode"));
        let sides = [
            fields.int(
                "rules.size",
                9,
                5..=LONGEST_SIDE,
                text!("地图的边长，含外墙", "The map's side, outer wall included"),
            ),
            fields.int(
                "rules.advanced.size",
                11,
                5..=LONGEST_SIDE,
                text!("进阶模式的边长", "The side in advanced mode"),
            ),
        ];
        let extra = fields.int(
            "rules.advanced.monsters",
            2,
            0..=100,
            text!("进阶模式每层多几只怪物", "Extra monsters on each floor in advanced mode"),
        );
        let drops = fields.int(
            "rules.advanced.dropPermille",
            400,
            0..=1000,
            text!(
                "进阶模式击杀后掉落装备的概率（千分比）",
                "The chance that a kill drops gear in advanced mode, in permille"
            ),
        );
        let side = sides[usize::from(advanced)];
        let policies = [
            ("gold", text!("先捡金币和装备", "Gold and gear first"), Policy::Gold),
            ("stairs", text!("直奔楼梯", "Straight to the stairs"), Policy::Stairs),
            ("hunt", text!("连怪物也清光", "Monsters as well"), Policy::Hunt),
            ("random", text!("乱走", "Random moves"), Policy::Random),
        ];
        let settings = Self {
            advanced,
            grid: Grid { width: side, height: side },
            drop_permille: if advanced { drops } else { 0 },
            wall_permille: fields.int(
                "rules.wallPermille",
                250,
                0..=1000,
                text!("内部每格是墙的概率（千分比）", "The chance that an inner cell is wall, in permille"),
            ),
            gold_piles: fields.int(
                "rules.goldPiles",
                3,
                0..=100,
                text!("每层的金币堆数", "Piles of gold on each floor"),
            ),
            tries: fields.int(
                "rules.tries",
                50,
                1..=200,
                text!("一层最多生成几次，之后直接挖通", "Rolls of a floor before a way is dug instead"),
            ),
            monsters_attack: fields.flag(
                "rules.monstersAttack",
                true,
                text!("怪物会攻击（关掉即重现原作的错误）", "Monsters attack (off brings back the source's bug)"),
            ),
            monster_count: Curve {
                base: fields.int(
                    "rules.monsterCount.base",
                    1,
                    0..=100,
                    text!("怪物数的基数", "Monsters before depth is counted"),
                ) + if advanced { extra } else { 0 },
                permille: fields.int(
                    "rules.monsterCount.perFloorPermille",
                    1000,
                    0..=10_000,
                    text!("每层增加的怪物数（千分比）", "Monsters added for each floor, in permille"),
                ),
            },
            monster_hp: Curve {
                base: fields.int(
                    "rules.monsterHp.base",
                    3,
                    1..=1000,
                    text!("怪物生命的基数", "A monster's HP before depth is counted"),
                ),
                permille: fields.int(
                    "rules.monsterHp.perFloorPermille",
                    1000,
                    0..=10_000,
                    text!("每层增加的怪物生命（千分比）", "HP added for each floor, in permille"),
                ),
            },
            monster_damage: Curve {
                base: fields.int(
                    "rules.monsterDamage.base",
                    1,
                    0..=1000,
                    text!("怪物攻击的基数", "A monster's damage before depth is counted"),
                ),
                permille: fields.int(
                    "rules.monsterDamage.perFloorPermille",
                    500,
                    0..=10_000,
                    text!("每层增加的怪物攻击（千分比）", "Damage added for each floor, in permille"),
                ),
            },
            policy: fields.options(
                "rules.policy",
                &policies,
                text!("自动对局先去哪里", "What automatic play goes for"),
            ),
            player_hp: fields.int(
                "params.playerHp",
                20,
                1..=1_000_000,
                text!("玩家的生命上限", "The player's full HP"),
            ),
            player_attack: fields.int("params.playerAttack", 3, 1..=1000, text!("玩家的攻击", "The player's attack")),
            stairs_heal: fields.int(
                "params.stairsHeal",
                5,
                0..=1000,
                text!("下楼回复的生命", "HP that the stairs heal"),
            ),
            floors: fields.int(
                "params.floors",
                5,
                1..=500,
                text!("走下第几层的楼梯即获胜", "The floor whose stairs win the run"),
            ),
            policy_turns: fields.int(
                "params.policyTurns",
                2000,
                1..=10_000,
                text!("自动对局最多走几回合", "Turns after which automatic play stops"),
            ),
        };
        let (piles, room) = (settings.gold_piles, (side - 2) * (side - 2) - 2);
        if piles > room {
            let cause = error!(
                "边长 {side} 的地图最多放 {room} 堆，实际是 {piles}",
                "a map of side {side} has room for {room} piles, not {piles}"
            );
            return Err(cause.at("rules.goldPiles"));
        }
        Ok(settings)
    }
}
