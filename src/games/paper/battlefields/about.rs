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
            "战场的效果是五种里的三种：单数 +4、双数 +3、4–6 加 1、1–3 加 4，或与骰子相同的牌变成 7。点数之和高的拿下战场；拿下战场多的获胜，持平则比总点数。",
            "The fields have three of five effects: odd cards +4, even cards +3, 4–6 get +1, 1–3 get +4, or the card that matches a die becomes 7. The higher sum takes a field. More fields wins, and then the higher grand total.",
        ),
        Text::new(
            "下注变体：前三回合每次亮牌后，点数高的一方可以下注，对手跟注或弃牌。轮流变体：A 先明牌出牌，B 后出；最后一张由 B 先报战场。",
            "With betting, whoever has just shown the higher card may bet, and the rival calls or folds. With alternation, A plays face up before B, and B names the last card's field first.",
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

pub(super) static PLAY: Verb = Verb::new("play", "打出", "Play")
    .of(Subject::Card)
    .rule("前三回合各出一张手里的牌。", "Each of the first three rounds takes one card from your hand.");
pub(super) static LAST: Verb = Verb::new("last", "派往", "Send to")
    .of(Subject::Field)
    .rule("最后一张牌在第四回合派出。", "The last card is sent in round four.");
pub(super) static CHECK: Verb = Verb::new("check", "过牌", "Check")
    .rule("只有刚亮出较大的牌的一方才能过牌。", "Only the player who has just shown the higher card may check.");
pub(super) static BET: Verb = Verb::new("bet", "下注", "Bet").with(CHIPS).rule(
    "刚亮出较大的牌的一方可以在上限之内下注。",
    "The player who has just shown the higher card may bet, up to the limit.",
);
pub(super) static CALL: Verb =
    Verb::new("call", "跟注", "Call").rule("有人下注才能跟注。", "Only a bet can be called.");
pub(super) static FOLD: Verb =
    Verb::new("fold", "弃牌", "Fold").rule("只能在下注阶段弃牌。", "You can fold only during betting.");

pub(super) static PLAYS: Text = Text::new("在本回合的战场出一张牌。", "Commit a card to this round's field.");
pub(super) static SENDS: Text = Text::new("把最后一张牌派往一个战场。", "Send your last card to a field.");
pub(super) static BETS: Text =
    Text::new("你的牌更大：过牌、下注还是弃牌？", "Your card is higher: check, bet or fold?");
pub(super) static CALLS: Text = Text::new("对手下注了：跟注还是弃牌？", "Your rival has bet: call or fold?");
