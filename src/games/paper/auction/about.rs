//! What players read about the resource auction.

use super::super::about::{CLASH, CLASH_TABLE, CREDIT, NAMING};
use super::super::op::{POINTS, STATS, Verb};
use crate::{Info, Text};

pub(super) const INFO: &Info = &Info {
    id: "auction",
    title: Text::new("资源拍卖", "Resource auction"),
    summary: Text::new(
        "用这一回合的力量竞拍赌局，再用剩下的去决斗。",
        "Bid this round's strength for wagers, then duel with what is left.",
    ),
    rules: &[
        Text::new(
            "把 15 点永久点数分给攻击、生命和机动，每点生命是 10 血。每回合开始，你得到与之等量的临时点数。",
            "Divide 15 permanent points between attack, life and mobility; a life point is 10 HP. Each round starts by giving you as many temporary points of each.",
        ),
        Text::new(
            "三件拍品逐一揭晓，每件是一张代价牌（−）加一张收益牌（+）。双方轮流用临时点数加价，直到有人放弃；都不出价就流拍。赢家用任意搭配付款，并必须按拍品上的条件赌一次。",
            "Three lots turn up in turn, each a cost card (−) and a gain card (+). Players raise each other in temporary points until one passes; if neither bids, the lot is unsold. The winner pays in any mix, and must then make the wager printed on the lot.",
        ),
        Text::new(
            "拍品上的 n 是你押下的点数，从代价牌那一项里扣，输赢都不退；d10 是掷一颗十面骰；持有量是付款之后你还有多少点代价牌那一项。该付代价却一点也付不出时，拍品作废，什么也得不到。永久点数的增减，下回合才反映到临时点数上。",
            "On a lot, n is your stake, paid in the cost card's stat whether you win or lose. A d10 is a roll of a ten-sided die. Your holding is how much of that stat you have after paying the bid. A lot fizzles, and gives nothing, when it has a cost and you cannot pay even 1. A change of permanent points reaches your temporary ones next round.",
        ),
        Text::new(
            "有优先权的一方先为第一、三件拍品出价，对手先为第二件出价。优先权开局随机决定，每回合轮换。",
            "The player with priority opens the bidding on the first and third lots, and the rival on the second. Priority is drawn at the start and alternates each round.",
        ),
        Text::new(
            "最后用剩下的临时攻击和机动决斗一次；每点临时生命先挡 10 点伤害。血量归零的一方输；同时归零，或打满 30 回合，都是平局。",
            "The round ends with one duel on the temporary attack and mobility that remain. Each temporary life point absorbs 10 damage first. A player with no HP loses. It is a draw if both run out at once, or after 30 rounds.",
        ),
        CLASH,
        CLASH_TABLE,
        Text::new(
            "最简模型：只分配 9 点，没有拍卖。每回合掷一颗面数等于机动的骰子，点数高的再加 1，暗中分给加攻和护盾；每点生命是 1 血，你受到的伤害是对手的攻击与加攻之和，再减去你的护盾。",
            "The minimal model has 9 points and no auction. Each round you roll a die with as many sides as your mobility, add 1 if yours is higher, and secretly split the result between boost and shield. A life point is 1 HP, and you lose the rival's attack and boost, less your shield.",
        ),
        CREDIT,
    ],
    ops: Text::new(
        "alloc 攻 命 机；bid 点数；pass；pay 攻 命 机；stake 点数；aim 点数；最简模型用 boost 点数",
        "alloc ATTACK LIFE MOBILITY, bid POINTS, pass, pay ATTACK LIFE MOBILITY, stake POINTS, aim POINTS; in the minimal model, boost POINTS",
    ),
    rules_version: 1,
    seed: 3,
    seats: 2,
    naming: NAMING,
    events: &["seal", "reveal", "choice", "lot", "wager", "fizzle", "roll", "blow", "fall", "round", "win", "draw"],
};

pub(super) static BID: Verb = Verb::new("bid", "出价", "Bid").with(POINTS).rule(
    "出价必须高于上一口，且不超过你的临时点数。",
    "A bid must beat the last one and stay within your temporary points.",
);
pub(super) static PASS: Verb =
    Verb::new("pass", "放弃", "Pass").rule("只能在竞价时放弃。", "You can pass only while bidding.");
pub(super) static PAY: Verb = Verb::new("pay", "支付", "Pay")
    .with(STATS)
    .rule("赢家用手里的临时点数正好付清出价。", "The winner pays exactly the bid, from temporary points in hand.");
pub(super) static STAKE: Verb = Verb::new("stake", "押", "Stake")
    .with(POINTS)
    .rule("押注在 1 到 10 之间，且不超过你能付出的数量。", "A stake is 1 to 10, and no more than you can pay.");
pub(super) static BOOST: Verb = Verb::new("boost", "加攻", "Boost").with(POINTS).rule(
    "加攻只用于最简模型，且不超过掷出的点数。",
    "A boost belongs to the minimal model, and is at most what you rolled.",
);

pub(super) static BIDS: Text = Text::new("为这件拍品出价，还是放弃？", "Bid temporary points for this lot, or pass.");
pub(super) static PAYS: Text =
    Text::new("你拍到了。用哪些临时点数付款？", "The lot is yours. Which temporary points pay for it?");
pub(super) static STAKES: Text = Text::new(
    "押几点？押得越多，赢得越多，也越难掷中。",
    "How much do you stake? More pays more, but needs a higher roll.",
);
pub(super) static BOOSTS: Text =
    Text::new("几点用来加攻？其余的成为护盾。", "How much of your roll boosts attack? The rest is shield.");
