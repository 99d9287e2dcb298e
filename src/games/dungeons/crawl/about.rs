//! What players read about the crawl, and what is measured.

use super::Crawl;
use crate::{Info, Invariant, Metric, MetricKind, Naming, Preset, Text, text};

/// The figure is the one that `winnable_tests` measures.
pub(super) const HARSH: Text = Text::new(
    "按默认数值，基础模式很难：即使一步不错，也只有约四成的种子能通关，默认的种子 7 不在其中。想要赢得了的一局，请选“公平的一局”。",
    "With the default numbers the basic game is harsh: even perfect play wins only about two seeds in five, and not the default seed, 7. For a game that you can win, choose “A fair run”.",
);

/// The basic game with numbers that let careful play win every seed measured, and greedy play most.
pub(super) const FAIR: &str = r#"{
    "rules": {"monsterCount": {"perFloorPermille": 500}},
    "params": {"playerHp": 30, "playerAttack": 4, "stairsHeal": 10}
}"#;

pub(super) fn presets() -> Vec<Preset> {
    vec![Preset::new("fair", text!("公平的一局", "A fair run"), FAIR).first_game()]
}

pub(super) const INFO: &Info = &Info {
    id: "crawl",
    title: Text::new("迷你地牢", "Mini crawl"),
    summary: Text::new(
        "你走一步，怪物走一步；每一层都先证明走得通，才交给你。",
        "You step, then they step; and no floor is dealt until a flood fill proves that it can be finished.",
    ),
    rules: &[
        Text::new(
            "走到楼梯就能下楼，金币只算得分。下楼会回复一些生命，但下一层的怪物更多、更强。走下最后一层的楼梯即获胜，生命耗尽即失败。",
            "Reach the stairs; gold on the way is your score. Going down heals a little, but the next floor has more and stronger monsters. Take the last floor's stairs to win; at 0 hit points (HP) you lose.",
        ),
        Text::new(
            "朝怪物走就是攻击它。怪物不会寻路：它沿着离你较远的那条轴走，被挡住才换另一条，所以墙能困住它。要踩到你时，它就攻击。它身上的数字是生命，身旁的小箭头指着下一步。",
            "Walk into a monster to hit it. Monsters find no paths: each steps along the axis with the larger gap, or else the other, so a wall can trap it. One that would step onto you attacks. Its number is its HP, and an arrowhead shows its next step.",
        ),
        Text::new(
            "进阶模式的地图更大，怪物多两只；怪物可能掉落剑（攻击 +1）或护甲（受到的伤害 −1），装备整局有效。",
            "Advanced mode has a larger map and two more monsters, and a kill may drop a sword (+1 attack) or armour (−1 damage taken). Gear lasts the whole run.",
        ),
        Text::new(
            "用方向键、WASD 或按钮移动，也可以点相邻的格子。句点键或点自己是原地等待。“提示”指出受伤最少的下楼路线，不管金币；在进阶模式里，生命充足时它会带你打怪捡装备。",
            "Move with the arrows, WASD or the buttons, or tap a neighbouring cell. The full stop, or a tap on yourself, waits. Hint shows the way down that costs the least HP, and ignores gold; in advanced mode it hunts for gear while you are healthy.",
        ),
        Text::new(
            "关掉“怪物会攻击”，可以重现原作的一个错误：一条不许怪物踏上玩家所在格的判断，让它们永远打不到人。",
            "Turn off “Monsters attack” to bring back the source's bug: a guard kept monsters off the player's cell, so their blow never landed.",
        ),
    ],
    ops: Text::new(
        "up、down、left、right：移动或攻击；wait：原地等待",
        "up, down, left and right move or attack; wait passes the turn",
    ),
    rules_version: 1,
    seed: 7,
    seats: 1,
    naming: Naming {
        turn: "turns",
        energy: "floor",
        player_hp: "hp",
        enemy_hp: "monsterHp",
        block: "armour",
        played: "gold",
        hand: "gear",
        card_count: "cells",
    },
    events: &[
        "floor",
        "reroll",
        "dig",
        "gold",
        "playerAttack",
        "kill",
        "drop",
        "equip",
        "monsterAttack",
        "stairs",
        "win",
        "death",
    ],
};

pub(super) const INVARIANTS: &[Invariant<Crawl>] = &[
    Invariant { name: "goalsReachable", holds: |_, run| run.floor.stranded_goal().is_none() },
    Invariant {
        name: "oneToACell",
        holds: |_, run| {
            let floor = &run.floor;
            let mut taken = vec![false; floor.tiles.len()];
            let mut cells = floor.monsters.iter().map(|monster| monster.cell).chain([floor.player]);
            cells.all(|cell| !floor.is_wall(cell) && !std::mem::replace(&mut taken[cell as usize], true))
        },
    },
    Invariant { name: "hp<=playerHp", holds: |game, run| run.hp <= game.settings.player_hp },
    Invariant { name: "damageConserved", holds: |game, run| run.damage_conserved(&game.settings) },
];

pub(super) const METRICS: &[Metric<Crawl>] = &[
    Metric {
        name: "floor", label: Text::new("到达的层数", "Floor reached"), read: |_, run| run.floor.depth.into()
    },
    Metric { name: "won", label: Text::new("获胜", "Won"), read: |_, run| run.won.into() },
    Metric { name: "gold", label: Text::new("金币", "Gold"), read: |_, run| run.gold.into() },
    Metric { name: "kills", label: Text::new("击杀数", "Kills"), read: |_, run| run.kills.into() },
    Metric {
        name: "damageTaken",
        label: Text::new("受到的伤害", "Damage taken"),
        read: |_, run| run.ledger.taken.into(),
    },
    Metric { name: "turns", label: Text::new("回合数", "Turns"), read: |_, run| run.turns.into() },
    Metric { name: "drops", label: Text::new("掉落的装备", "Gear dropped"), read: |_, run| run.drops.into() },
    Metric {
        name: "rolls", label: Text::new("生成地图的次数", "Maps rolled"), read: |_, run| run.rolls.maps.into()
    },
    Metric {
        name: "wallsRolled",
        label: Text::new("掷出的内墙", "Inner walls rolled"),
        read: |_, run| run.rolls.walls.into(),
    },
    Metric {
        name: "floorsDug",
        label: Text::new("靠挖通的层数", "Floors dug through"),
        read: |_, run| run.rolls.dug.into(),
    },
];

pub(super) const METRIC_KINDS: &[(&str, MetricKind)] = &[
    ("won", MetricKind::Rate),
    ("gold", MetricKind::Count),
    ("kills", MetricKind::Count),
    ("drops", MetricKind::Count),
    ("rolls", MetricKind::Count),
    ("floorsDug", MetricKind::Count),
];
