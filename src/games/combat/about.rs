//! What players read about the card fight.

use crate::{Info, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "combat",
    title: Text::new("卡牌战斗", "Card combat"),
    summary: Text::new(
        "伤害、时序、资源：同一手牌，换个顺序就是另一个结果。",
        "Damage, order, resources: the same hand in another order is another result.",
    ),
    rules: &[
        Text::new(
            "每张牌花费左上角的能量，造成伤害或获得格挡，然后进入弃牌堆。敌人的生命归零即获胜。",
            "A card costs the energy in its corner, deals damage or adds block, and is discarded. Bring the enemy to 0 to win.",
        ),
        Text::new(
            "结束回合时敌人攻击：格挡先吸收，随后清零。接着能量回满，手牌补齐；没打出的牌留在手里。抽牌堆空了，就把弃牌洗成新的一堆。",
            "When you end the turn the enemy attacks: block absorbs first, then clears. Energy refills and the hand is topped up; unplayed cards stay. An empty pile is rebuilt by shuffling the discards.",
        ),
        Text::new(
            "敌人头上是它的意图，即下一次行动；牌和意图上的伤害都已算上各种状态。“4×3”是三击，每击 4 点。敌人的格挡挡你的攻击，在你结束回合时清零。",
            "Over the enemy is its intent, the next thing that it will do. Damage on cards and intents already counts every status, and 4×3 is three hits of 4. The enemy's block absorbs your hits, and clears when you end the turn.",
        ),
        Text::new(
            "力量加在每一击上，整场有效。易伤者多受一半伤害，虚弱者少打四分之一，两者每回合减 1。中毒在敌人行动之前扣它的生命，无视格挡，然后减 1。标着“消耗”的牌打出后离开本场战斗。回复和获得能量都不超过开局的数值，抽牌最多抽到 10 张。规格可以改动这些比例和时序。",
            "Strength adds to every hit for the whole fight. A vulnerable fighter takes half as much again and a weak one deals a quarter less; both fall by 1 a turn. Poison costs the enemy that many HP before it acts, whatever its block, then falls by 1. A card that exhausts leaves the fight once played. Healing and energy stop at their starting values, and drawing at 10 cards. A spec can change the shares and the timing.",
        ),
        Text::new(
            "点击一张牌打出，鼠标停在牌上可以预览。手机上，牌有特殊效果时点一下是预览，再点一下打出。键盘：1 到 9 和 0 出牌，E 结束回合。",
            "Click a card to play it, or point at it for a preview. On a phone, where cards have effects, one tap previews and a second plays. With keys: 1 to 9 and 0 play, E ends the turn.",
        ),
        Text::new(
            "打击、防御、重击和 3 点能量来自书中。余烬、各牌张数、生命、敌人的攻击、手牌数和种子是校准值，不是书中的数字。",
            "Strike, Guard, Heavy and the 3 energy are the book's. Ember, the counts, hit points, the enemy's attack, the hand size and the seed are calibrated, not the book's.",
        ),
    ],
    ops: Text::new(
        "pK：打出第 K 张手牌（从 0 数起）；e：结束回合",
        "pK plays hand slot K, counted from 0; e ends the turn",
    ),
    rules_version: 1,
    seed: 1101,
    seats: 1,
    naming: Naming::PLAIN,
    events: &[
        "draw",
        "play",
        "attack",
        "absorb",
        "poison",
        "intent",
        "rest",
        "discard",
        "reshuffle",
        "win",
        "loss",
        "timeout",
    ],
};

/// A default card's name in both languages; any other card without a `name` goes by its id.
pub(super) fn card_name(id: &str) -> Text {
    match id {
        "strike" => Text::new("打击", "Strike"),
        "guard" => Text::new("防御", "Guard"),
        "heavy" => Text::new("重击", "Heavy"),
        "ember" => Text::new("余烬", "Ember"),
        _ => Text::plain(id),
    }
}
