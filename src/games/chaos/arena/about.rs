//! What players read about the arena.

use crate::{Info, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "arena",
    title: Text::new("碰撞", "Collision arena"),
    summary: Text::new(
        "五对五：按住英雄向后拉，松手弹向对手。规则全无随机，你能算到第几次碰撞？",
        "Five against five: pull a hero back and let go to shoot it into theirs. No shot involves chance, so how many collisions can you foresee?",
    ),
    rules: &[
        Text::new(
            "双方轮流弹出自己的一个球，红方先手。按住球向后拉，松手发射；拉得越远越有力，拉回原处可以取消。虚线预告第一次碰撞。",
            "The sides take turns to shoot one of their balls, Red first. Pull a ball back and let go; a longer pull is a harder shot, and going back to the start cancels it. A dashed line shows the first collision.",
        ),
        Text::new(
            "球上的数字是生命，每出手一次叫一杆。轮到你时只有对方会受伤：他们的球每被任何球撞一次就掉血，撞得越猛掉得越多。把敌人撞向敌人，两个都受伤。撞墙不掉血。为了公平，第一杆的伤害打折。",
            "The number on a ball is its hit points (HP). On your turn only the enemy is hurt: each of their balls loses HP whenever any ball strikes it, and more for a harder knock. Drive one enemy into another and both suffer. Walls do no harm. To be fair to Blue, the first shot deals less.",
        ),
        Text::new(
            "轻球快，弹得远；重球慢，却能一路撞开别人。生命耗尽的球在全场停下后离场。留到最后的一方获胜；出手次数用完则生命多者胜，一样多则打平。",
            "Light balls are fast and rebound far; heavy ones are slow but plough on. A ball with no HP leaves once all is still. The last side standing wins, or the one with more HP when the shots run out; equal HP is then a draw.",
        ),
        Text::new(
            "孪生对局照打同样的每一杆，只是开局时有一个球挪了 1/65536 像素。打开它（空心圆圈），看两局几杆之后就面目全非。",
            "A twin match plays the very same shots, but one of its balls began 1/65,536 of a pixel away. Show it (the rings), and watch how few shots it takes to become another match.",
        ),
        Text::new(
            "每一杆还会在暗中偏一点角度再打一遍。误差图画出到第几次碰撞时方向差了多少；同样两个球相撞且方向相近，才算预见。",
            "Each shot is also played again, unseen, with the aim slightly off. The error chart shows how wrong the direction is at each collision of the chain. One counts as foreseen if the same two balls meet in nearly the same direction.",
        ),
        Text::new(
            "键盘：N 换球，左右方向键瞄准（按住 Shift 微调），上下方向键调力度，空格发射。",
            "With keys: N picks the next ball, Left and Right aim (finely with Shift), Up and Down set the power, and Space shoots.",
        ),
    ],
    ops: Text::new(
        "shoot 球 角度 力度：球从 0 编号；角度从正右方起顺时针，最多三位小数；力度 1 到 100",
        "shoot BALL ANGLE POWER: balls count from 0; degrees run clockwise from the right, with up to three decimals; power is 1 to 100",
    ),
    rules_version: 1,
    seed: 1,
    seats: 2,
    naming: Naming {
        turn: "shots",
        energy: "shotsLeft",
        player_hp: "redHp",
        enemy_hp: "blueHp",
        block: "collisions",
        played: "physicsSteps",
        hand: "ballHp",
        card_count: "ballsStanding",
    },
    events: &["shot", "wall", "bump", "hit", "knockout", "end"],
};
