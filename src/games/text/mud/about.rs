//! What players read in the mud, and what is measured and asserted of it.

use super::{Mode, Mud};
use crate::{Info, Invariant, Metric, MetricKind, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "mud",
    title: Text::new("文本 RPG", "Text RPG"),
    summary: Text::new(
        "探索、战斗、倒下：三个状态决定了你此刻能做什么。",
        "Exploring, fighting, dead: three states decide what you can do next.",
    ),
    rules: &[
        Text::new(
            "村庄、森林、洞穴和神殿连成一圈。每走一步，都有一半的机会遇上怪物；打完之前不能离开。",
            "Village, forest, cave and temple form a ring. Each step has an even chance of meeting a monster, and there is no leaving a fight.",
        ),
        Text::new(
            "没被打倒的怪物会立刻还手。治疗随时可用，但在战斗中要白挨一下；生命归零就倒下，游戏结束。击杀得经验，经验条满了就升级；升级会加生命、加攻击，并且回满。怪物也随你一起变强。",
            "A monster that survives your blow strikes back at once. You can heal at any time, but in a fight it costs you a blow. With no hit points (HP) left you are dead. Kills give experience (XP), and a full bar of it is a level, which gives hit points, attack and a full heal. The monsters grow with you.",
        ),
        Text::new(
            "这个游戏没有终点，看看你能走多远。键盘：方向键在地图上移动，A 攻击，S 治疗。",
            "There is no last level, so see how far you get. Keys: the arrows walk on the map, A attacks, S heals.",
        ),
    ],
    ops: Text::new(
        "go village|forest|cave|temple：走到相邻的地点；attack：攻击；heal：治疗；reset：重置",
        "go village|forest|cave|temple walks to a neighbouring place; attack; heal; reset",
    ),
    rules_version: 1,
    seed: 1,
    seats: 1,
    naming: Naming {
        turn: "steps",
        energy: "xp",
        player_hp: "hp",
        enemy_hp: "monsterHp",
        block: "level",
        played: "blows",
        hand: "situation",
        card_count: "kills",
    },
    events: &["place", "encounter", "hit", "hurt", "kill", "level", "heal", "death"],
};

/// A place or a monster: its id, its name and the line that introduces it.
pub(super) struct Named {
    pub id: &'static str,
    pub name: Text,
    pub line: Text,
}

const fn named(id: &'static str, chinese: &'static str, line: Text) -> Named {
    Named { id, name: Text::new(chinese, id), line }
}

pub(super) static PLACES: [Named; 4] = [
    named(
        "village",
        "村庄",
        Text::new(
            "村庄。炊烟笔直，有人在远处喊孩子回家吃饭。",
            "The village. Smoke stands over the roofs, and someone is calling a child in to eat.",
        ),
    ),
    named(
        "forest",
        "森林",
        Text::new("森林。你一停步，鸟也不叫了。", "The forest. When you stop walking, the birds stop too."),
    ),
    named(
        "cave",
        "洞穴",
        Text::new(
            "洞穴。水一滴一滴地落，像在数着什么。",
            "The cave. Water falls drop by drop, as if counting something.",
        ),
    ),
    named(
        "temple",
        "神殿",
        Text::new(
            "神殿。屋顶早就没了，柱子还举着天。",
            "The temple. The roof is long gone, and the pillars hold up the sky.",
        ),
    ),
];

pub(super) static MONSTERS: [Named; 5] = [
    named(
        "slime",
        "史莱姆",
        Text::new("你正要跨过的水洼站了起来：史莱姆！", "The puddle you were about to step over stands up. A slime!"),
    ),
    named(
        "goblin",
        "哥布林",
        Text::new("一只哥布林跳出来，头上扣着别人家的锅。", "A goblin leaps out, wearing somebody's saucepan."),
    ),
    named(
        "skeleton",
        "骷髅",
        Text::new("一具骷髅把自己拼好，朝你走来。", "A skeleton pulls itself together and comes for you."),
    ),
    named(
        "wolf",
        "野狼",
        Text::new(
            "一头野狼挡住去路。它跟了你很久了。",
            "A wolf bars the way. It has been following you for some time.",
        ),
    ),
    named(
        "bat",
        "蝙蝠",
        Text::new("一片影子松开爪子，落了下来：蝙蝠！", "A scrap of shadow lets go and drops. A bat!"),
    ),
];

pub(super) const INVARIANTS: &[Invariant<Mud>] = &[
    Invariant { name: "0<=hp<=maxHp", holds: |mud, state| (0..=mud.max_hp(state)).contains(&state.hp) },
    Invariant { name: "deadAtZeroHp", holds: |_, state| (state.mode == Mode::Dead) == (state.hp == 0) },
    Invariant {
        name: "monsterOnlyInFight",
        holds: |_, state| (state.mode == Mode::Exploring) == (state.monster_hp == 0),
    },
    Invariant { name: "hpConserved", holds: Mud::is_conserved },
];

pub(super) const METRIC_KINDS: &[(&str, MetricKind)] = &[
    ("kills", MetricKind::Count),
    ("died", MetricKind::Rate),
    ("steps", MetricKind::Count),
    ("fights", MetricKind::Count),
    ("blows", MetricKind::Count),
    ("gapsOf1", MetricKind::Count),
    ("gapsOf2", MetricKind::Count),
    ("gapsOf3", MetricKind::Count),
    ("lastLevelKills", MetricKind::Count),
    ("lastLevelBlows", MetricKind::Count),
];

pub(super) const METRICS: &[Metric<Mud>] = &[
    Metric { name: "level", label: Text::new("等级", "Level"), read: |_, state| state.level },
    Metric { name: "kills", label: Text::new("击杀", "Kills"), read: |_, state| state.tally.kills },
    Metric { name: "died", label: Text::new("倒下", "Died"), read: |_, state| (state.mode == Mode::Dead).into() },
    Metric { name: "steps", label: Text::new("步数", "Steps"), read: |_, state| state.tally.steps },
    Metric { name: "fights", label: Text::new("战斗次数", "Fights"), read: |_, state| state.tally.fights },
    Metric { name: "blows", label: Text::new("出手次数", "Blows struck"), read: |_, state| state.tally.blows },
    Metric {
        name: "gapsOf1",
        label: Text::new("隔 1 步的战斗", "Fights after 1 step"),
        read: |_, state| state.tally.gaps[0],
    },
    Metric {
        name: "gapsOf2",
        label: Text::new("隔 2 步的战斗", "Fights after 2 steps"),
        read: |_, state| state.tally.gaps[1],
    },
    Metric {
        name: "gapsOf3",
        label: Text::new("隔 3 步的战斗", "Fights after 3 steps"),
        read: |_, state| state.tally.gaps[2],
    },
    Metric {
        name: "lastLevelKills",
        label: Text::new("上一级的击杀", "Kills in the last level"),
        read: |_, state| state.tally.last_level.kills,
    },
    Metric {
        name: "lastLevelBlows",
        label: Text::new("上一级的出手", "Blows in the last level"),
        read: |_, state| state.tally.last_level.blows,
    },
];
