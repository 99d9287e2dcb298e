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
            "点击一张牌打出。键盘：1 到 9 出牌，E 结束回合。",
            "Tap a card to play it. With keys: 1 to 9 play, E ends the turn.",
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
    naming: Naming {
        turn: "turn",
        energy: "energy",
        player_hp: "playerHp",
        enemy_hp: "enemyHp",
        block: "block",
        played: "played",
        hand: "hand",
        card_count: "cardCount",
    },
    events: &["draw", "play", "attack", "absorb", "reshuffle", "win", "loss", "timeout"],
};

/// A default card's name in both languages; any other card goes by its id.
pub(super) fn card_name(id: &str) -> Text {
    match id {
        "strike" => Text::new("打击", "Strike"),
        "guard" => Text::new("防御", "Guard"),
        "heavy" => Text::new("重击", "Heavy"),
        "ember" => Text::new("余烬", "Ember"),
        _ => Text::plain(id),
    }
}
