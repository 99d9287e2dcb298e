//! What players read about the three battlefields.

use super::super::about::CREDIT;
use super::super::op::{Subject, Verb};
use crate::{Info, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "battlefields",
    title: Text::new("三个战场", "Three battlefields"),
    summary: Text::new(
        "四张暗牌，三个逐一揭晓的战场：最小的猜心游戏。",
        "Four hidden cards, three fields revealed in turn: the smallest of guessing games.",
    ),
    rules: &[
        Text::new(
            "每人从自己的 1–6 中暗抽四张。前三回合各揭晓一个战场，双方同时在那里出一张牌；第四回合把最后一张派往任意战场。",
            "Each player draws four of their own cards 1–6 in secret. Each of the first three rounds reveals a field, and both commit a card there at once. In round four, each sends the last card to any field.",
        ),
        Text::new(
            "战场的效果是五种里的三种：单数 +4、双数 +3、4–6 加 1、1–3 加 4，或“幸运”，即与骰子相同的牌变成 7。牌上的箭头写着它算上效果是几点。",
            "The fields have three of five effects: odd cards +4, even cards +3, 4–6 get +1, 1–3 get +4, or Lucky, where the card that matches a die becomes 7. The arrow on a card shows what it counts with the effect.",
        ),
        Text::new(
            "点数之和高的一方拿下战场，相等则无人拿下。拿下战场多的获胜，哪怕总点更低；战场数持平才比总点，即三个战场的点数之和；再相等就是平局。",
            "The higher sum takes a field, and equal sums leave it to nobody. More fields wins, even with a lower total. Only when fields are level does the total over all three decide, and equal totals are a draw.",
        ),
        Text::new(
            "下注变体：每人先投 1 个筹码作底注。前三回合每次亮牌后，算上效果点数更高的一方可以过牌（不加筹码）、下注或弃牌（认输）；对手面对下注，可以跟注（投入同样多）或弃牌。输家失去已投的筹码。",
            "With betting, each player starts with a stake of 1 chip. After each of the first three rounds, the player whose card counts for more with the effect may check (add nothing), bet or fold (give up). A bet is met by a call (staking as much) or a fold. The loser loses their stake.",
        ),
        Text::new(
            "轮流变体：A 先明牌出牌，B 后出；最后一张由 B 先报战场。",
            "With alternation, A plays face up before B, and B names the last card's field first.",
        ),
        CREDIT,
    ],
    ops: Text::new(
        "play 牌；last 战场；下注时还有 check、bet 筹码、call、fold",
        "play CARD, last FIELD; with betting also check, bet CHIPS, call, fold",
    ),
    rules_version: 1,
    seed: 11,
    seats: 2,
    naming: Naming { player_hp: "totalA", enemy_hp: "totalB", ..super::super::about::NAMING },
    events: &["field", "seal", "reveal", "choice", "round", "score", "win", "draw"],
};

const CHIPS: &[Text] = &[Text::new("筹码", "chips")];

pub(super) static PLAY: Verb = Verb::new("play", "出", "Play")
    .of(Subject::Card)
    .rule("前三回合各出一张手里的牌。", "Each of the first three rounds takes one card from your hand.");
pub(super) static LAST: Verb = Verb::new("last", "派往", "Send to")
    .of(Subject::Field)
    .rule("最后一张牌在第四回合派出。", "The last card is sent in round four.");
pub(super) static CHECK: Verb = Verb::new("check", "过牌", "Check").rule(
    "只有刚出的牌算上效果后点数更高的一方才能过牌。",
    "Only the player whose new card counts for more may check.",
);
pub(super) static BET: Verb = Verb::new("bet", "下注", "Bet").with(CHIPS).rule(
    "刚出的牌算上效果后点数更高的一方，可以在上限之内下注。",
    "The player whose new card counts for more may bet, up to the limit.",
);
pub(super) static CALL: Verb =
    Verb::new("call", "跟注", "Call").rule("有人下注才能跟注。", "Only a bet can be called.");
pub(super) static FOLD: Verb =
    Verb::new("fold", "弃牌", "Fold").rule("只能在下注阶段弃牌。", "You can fold only during betting.");

pub(super) static PLAYS: Text = Text::new("在本回合的战场出一张牌。", "Commit a card to this round's field.");
pub(super) static SENDS: Text = Text::new("把最后一张牌派往一个战场。", "Send your last card to a field.");
pub(super) static BETS: Text = Text::new(
    "算上战场效果，你的牌点数更高：过牌、下注还是弃牌？",
    "With the field's effect, your card counts for more: check, bet or fold?",
);
pub(super) static CALLS: Text = Text::new("对手下注了：跟注还是弃牌？", "Your rival has bet: call or fold?");
