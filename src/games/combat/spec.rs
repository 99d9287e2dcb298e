//! The fields of a combat spec.

use super::about::card_name;
use super::cards::{Card, Effect, Intent, Kind, MOST_CARDS, MOST_POINTS};
use super::pictures::{self, Picture};
use super::policy;
use super::ranked::Ranked;
use crate::kernel::error::unknown;
use crate::kernel::limits::OPS;
use crate::{Fields, Result, Text, error, text};

const MOST_HP: u32 = 1_000_000_000;
const MOST_ENERGY: u32 = 1000;
/// Cards that draw can fill a hand to this many, or to `handSize` if that is more.
const FULLEST_HAND: u8 = 10;
/// The most card visits that one searched game may need in the worst case.
const WORK_LIMIT: u64 = 20_000_000_000;
const BOOK_HAND: [&str; 3] = ["heavy", "strike", "guard"];
const CARDS: &str = r#"[{"id":"strike","damage":6,"count":4},{"id":"guard","block":5,"count":2},
{"id":"heavy","cost":2,"damage":14,"count":3},{"id":"ember","cost":0,"damage":2,"count":3}]"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    Slot(u8),
    Greedy,
    Defensive,
    Search,
}

pub(super) const POLICIES: [(&str, Text, Policy); 13] = [
    ("slot0", Text::new("总打第 1 张", "Always card 1"), Policy::Slot(0)),
    ("slot1", Text::new("总打第 2 张", "Always card 2"), Policy::Slot(1)),
    ("slot2", Text::new("总打第 3 张", "Always card 3"), Policy::Slot(2)),
    ("slot3", Text::new("总打第 4 张", "Always card 4"), Policy::Slot(3)),
    ("slot4", Text::new("总打第 5 张", "Always card 5"), Policy::Slot(4)),
    ("slot5", Text::new("总打第 6 张", "Always card 6"), Policy::Slot(5)),
    ("slot6", Text::new("总打第 7 张", "Always card 7"), Policy::Slot(6)),
    ("slot7", Text::new("总打第 8 张", "Always card 8"), Policy::Slot(7)),
    ("slot8", Text::new("总打第 9 张", "Always card 9"), Policy::Slot(8)),
    ("slot9", Text::new("总打第 10 张", "Always card 10"), Policy::Slot(9)),
    ("greedy", Text::new("进攻优先", "Greedy"), Policy::Greedy),
    ("defensive", Text::new("防守优先", "Defensive"), Policy::Defensive),
    ("search", Text::new("搜索", "Search"), Policy::Search),
];

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub kinds: Vec<Kind>,
    pub deck: Vec<Card>,
    /// The deck in two parts: the cards of `params.openingHand`, and those that are shuffled.
    pub opening_hand: Vec<Card>,
    pub opening_pile: Vec<Card>,
    pub ranked: Option<Ranked>,
    pub enemy: Enemy,
    pub policy: Policy,
    pub timing: Timing,
    pub vulnerable_permille: u32,
    pub weak_permille: u32,
    pub energy_max: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    pub hand_size: u8,
    pub max_turns: u32,
    /// Experiment A's hand.
    pub probe: Vec<Card>,
    pub turn_order: TurnOrderSettings,
}

#[derive(Clone, Debug)]
pub(super) struct Enemy {
    pub name: Text,
    pub picture: Picture,
    pub is_random: bool,
    /// Never empty: without a pattern of its own it holds `params.enemyAttack`.
    pub pattern: Vec<Intent>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub enemy_first: bool,
    pub plays_per_turn: u32,
    pub enemy_rest: u32,
    pub energy_per_turn: u32,
    pub block_kept_permille: u32,
    pub discards_hand: bool,
}

/// Experiment B's grid.
#[derive(Clone, Debug)]
pub(super) struct TurnOrderSettings {
    pub attacks: Vec<u32>,
    pub slots: Vec<u32>,
    pub turns: u32,
    pub seeds: u32,
}

impl Settings {
    pub fn read(fields: &mut Fields<'_>) -> Result<Self> {
        fields.added(&[
            "enemy",
            "params.openingHand",
            "rules.vulnerablePermille",
            "rules.weakPermille",
            "rules.first",
            "rules.playsPerTurn",
            "rules.enemyRest",
            "rules.energyPerTurn",
            "rules.blockKeptPermille",
            "rules.discardHand",
        ]);
        let about = Text::new("牌库里的各种牌", "The kinds of card in the deck");
        let mut settings = Self {
            kinds: fields.list("cards", CARDS, 1..=500, about, Kind::read),
            deck: Vec::new(),
            opening_hand: Vec::new(),
            opening_pile: Vec::new(),
            ranked: None,
            policy: fields.options(
                "rules.policy",
                &POLICIES,
                Text::new("自动对局怎样出牌", "How automatic play picks cards"),
            ),
            timing: Timing::read(fields),
            vulnerable_permille: fields.int(
                "rules.vulnerablePermille",
                1500,
                0..=10_000,
                Text::new("易伤者受到的伤害（‰）", "Damage to a vulnerable target (‰)"),
            ),
            weak_permille: fields.int(
                "rules.weakPermille",
                750,
                0..=10_000,
                Text::new("虚弱者造成的伤害（‰）", "Damage from a weak attacker (‰)"),
            ),
            energy_max: fields.int(
                "params.energyMax",
                3,
                0..=MOST_ENERGY,
                Text::new("每回合的能量", "Energy each turn"),
            ),
            enemy: Enemy::read(fields),
            player_hp: fields.int(
                "params.playerHp",
                60,
                1..=MOST_HP,
                Text::new("玩家的生命", "The player's hit points"),
            ),
            enemy_hp: fields.int("params.enemyHp", 45, 1..=MOST_HP, Text::new("敌人的生命", "The enemy's hit points")),
            hand_size: fields.int("params.handSize", 5, 1..=64, Text::new("手牌补到几张", "Cards in a full hand")),
            max_turns: fields.int(
                "params.maxTurns",
                30,
                1..=10_000,
                Text::new("回合上限", "Turns before the fight ends unwon"),
            ),
            probe: Vec::new(),
            turn_order: TurnOrderSettings::read(fields),
        };
        let id = |card: &mut Fields<'_>| card.string("", "", 60, Text::new("牌的 id", "A card's id"));
        let about =
            Text::new("实验 A：这手牌的每种顺序都打一遍", "Experiment A: the hand that is played in every order");
        let probe = fields.list("params.orderProbe.hand", r#"["heavy","strike","guard"]"#, 1..=4, about, id);
        let about = Text::new("开局就在手里的牌", "Cards of the deck that start in the hand");
        let opening = fields.list("params.openingHand", "[]", 0..=64, about, id);
        settings.build_deck()?;
        settings.set_aside(&opening)?;
        settings.probe = settings.find_cards(&probe)?;
        settings.check_work()?;
        policy::appraise(&mut settings.kinds);
        settings.ranked = Ranked::new(&settings);
        Ok(settings)
    }

    pub fn kind(&self, card: Card) -> &Kind {
        &self.kinds[usize::from(card.kind)]
    }

    pub fn effect(&self, card: Card) -> &Effect {
        &self.kind(card).effect
    }

    pub fn names(&self, cards: &[Card]) -> Text {
        Text::list(&cards.iter().map(|card| self.kind(*card).name.clone()).collect::<Vec<_>>())
    }

    pub fn ids(&self, cards: &[Card]) -> Vec<String> {
        cards.iter().map(|card| self.kind(*card).id.clone()).collect()
    }

    pub fn hand_limit(&self) -> u32 {
        self.hand_size.max(FULLEST_HAND).into()
    }

    /// Whether a card in the deck draws. Only then can a turn play more cards than a hand holds.
    pub fn draws(&self) -> bool {
        self.kinds.iter().any(|kind| kind.count > 0 && kind.effect.draw > 0)
    }

    /// Whether energy that is not spent can pay for a card that is held.
    pub fn banks_energy(&self) -> bool {
        (1..self.energy_max).contains(&self.timing.energy_per_turn) && !self.timing.discards_hand
    }

    /// Whether the cards and the enemy are as the book has them, so that each face tells all that it will do.
    pub fn is_plain(&self) -> bool {
        self.enemy.pattern == [Intent::plain(self.enemy.pattern[0].attack)]
            && self.kinds.iter().all(|kind| kind.count == 0 || kind.effect.is_plain())
    }

    fn build_deck(&mut self) -> Result<()> {
        let size: usize = self.kinds.iter().map(|kind| usize::from(kind.count)).sum();
        if !(1..=MOST_CARDS).contains(&size) {
            return Err(error!(
                "牌库应有 1 到 {MOST_CARDS} 张牌，各项 count 之和却是 {size}",
                "a deck holds 1 to {MOST_CARDS} cards, but the counts add up to {size}"
            )
            .at("cards"));
        }
        for (entry, kind) in self.kinds.iter_mut().zip(0..) {
            if entry.id.is_empty() {
                entry.id = format!("card{kind}");
            }
            if entry.name.is_empty() {
                entry.name = card_name(&entry.id);
            }
            for _ in 0..entry.count {
                self.deck.push(Card { kind, serial: self.deck.len() as u16 });
            }
        }
        Ok(())
    }

    /// Takes the first copies of the opening hand's cards out of the deck.
    fn set_aside(&mut self, wanted: &[String]) -> Result<()> {
        let (listed, most) = (wanted.len(), self.hand_limit());
        if listed > most as usize {
            return Err(error!(
                "手牌最多 {most} 张，这里列了 {listed} 张",
                "a hand holds at most {most} cards, but this lists {listed}"
            )
            .at("params.openingHand"));
        }
        self.opening_pile = self.deck.clone();
        for (place, id) in wanted.iter().enumerate() {
            let Some(found) = self.opening_pile.iter().position(|card| self.kind(*card).id == *id) else {
                let ids: Vec<&str> = self.kinds.iter().map(|kind| kind.id.as_str()).collect();
                let copies = wanted[..place].iter().filter(|earlier| *earlier == id).count();
                let cause = if ids.contains(&id.as_str()) {
                    error!("牌库里只有 {copies} 张“{id}”", "the deck holds only {copies} of \"{id}\"")
                } else {
                    unknown(&text!("牌", "card"), id, &ids)
                };
                return Err(cause.at(&format!("params.openingHand.{place}")));
            };
            self.opening_hand.push(self.opening_pile.remove(found));
        }
        Ok(())
    }

    fn find_cards(&self, wanted: &[String]) -> Result<Vec<Card>> {
        let ids: Vec<&str> = self.kinds.iter().map(|kind| kind.id.as_str()).collect();
        let card = |kind: usize, serial: usize| Card { kind: kind as u16, serial: serial as u16 };
        let mut hand = Vec::new();
        for (place, id) in wanted.iter().enumerate() {
            match ids.iter().position(|known| known == id) {
                Some(kind) => hand.push(card(kind, place)),
                // A designer who lists other cards should not have to restate the experiment.
                None if wanted == BOOK_HAND => return Ok((0..ids.len().min(3)).map(|kind| card(kind, kind)).collect()),
                None => {
                    return Err(unknown(&text!("牌", "card"), id, &ids).at(&format!("params.orderProbe.hand.{place}")));
                }
            }
        }
        Ok(hand)
    }

    fn check_work(&self) -> Result<()> {
        let plays = self.timing.plays_per_turn;
        let most = (OPS as u32 - 1) / (plays + 1);
        if self.draws() && self.max_turns > most {
            return Err(error!(
                "会抽牌的牌库每回合可能打满 {plays} 张，所以最多 {most} 回合；请减少回合或 rules.playsPerTurn",
                "a deck that draws may play all of {plays} cards a turn, so it is limited to {most} turns; lower it or rules.playsPerTurn"
            )
            .at("params.maxTurns"));
        }
        let most = WORK_LIMIT / policy::search_work_per_turn(self);
        if self.policy == Policy::Search && u64::from(self.max_turns) > most {
            return Err(error!(
                "这样的手牌和牌库下，search 策略最多打 {most} 回合；请减少回合或 params.handSize",
                "with this hand and deck the search policy is limited to {most} turns; lower it or params.handSize"
            )
            .at("params.maxTurns"));
        }
        Ok(())
    }
}

impl Enemy {
    fn read(fields: &mut Fields<'_>) -> Self {
        let about = Text::new(
            "敌人每回合的攻击；有 enemy.pattern 时不用",
            "The enemy's attack each turn; unused where there is an enemy.pattern",
        );
        let attack = fields.int("params.enemyAttack", 6, 0..=MOST_POINTS, about);
        let name = fields.phrase("enemy.name", &Text::default(), Text::new("敌人的名字", "The enemy's name"));
        let picture =
            fields.options("enemy.picture", pictures::ENEMIES, Text::new("敌人的样子", "The enemy's picture"));
        let orders =
            [("cycle", Text::new("依次循环", "In a cycle"), false), ("random", Text::new("随机", "At random"), true)];
        let is_random = fields.options("enemy.order", &orders, Text::new("意图的顺序", "The order of its intents"));
        let about = Text::new("敌人的各个意图", "The enemy's intents");
        let pattern = fields.list("enemy.pattern", "[]", 0..=100, about, Intent::read);
        Self {
            name,
            picture,
            is_random,
            pattern: if pattern.is_empty() { vec![Intent::plain(attack)] } else { pattern },
        }
    }
}

impl Timing {
    fn read(fields: &mut Fields<'_>) -> Self {
        let sides =
            [("player", Text::new("玩家", "The player"), false), ("enemy", Text::new("敌人", "The enemy"), true)];
        Self {
            enemy_first: fields.options("rules.first", &sides, Text::new("谁先行动", "Who goes first")),
            plays_per_turn: fields.int(
                "rules.playsPerTurn",
                100,
                1..=1000,
                Text::new("每回合最多出几张牌", "Plays allowed a turn"),
            ),
            enemy_rest: fields.int(
                "rules.enemyRest",
                0,
                0..=100,
                Text::new("敌人两次行动之间歇几回合", "Turns between the enemy's actions"),
            ),
            energy_per_turn: fields.int(
                "rules.energyPerTurn",
                MOST_ENERGY,
                0..=MOST_ENERGY,
                Text::new("每回合回复的能量；不超过 energyMax", "Energy regained a turn; never past energyMax"),
            ),
            block_kept_permille: fields.int(
                "rules.blockKeptPermille",
                0,
                0..=1000,
                Text::new("玩家留到下回合的格挡（‰）", "The player's block that is kept for the next turn (‰)"),
            ),
            discards_hand: fields.flag(
                "rules.discardHand",
                false,
                Text::new("回合结束时弃掉手牌", "The hand is discarded when a turn ends"),
            ),
        }
    }
}

impl TurnOrderSettings {
    fn read(fields: &mut Fields<'_>) -> Self {
        let mut numbers = |path, default, most: u32, about: Text| {
            fields.list(path, default, 1..=8, about.clone(), |entry| entry.int("", 0, 0..=most, about.clone()))
        };
        Self {
            attacks: numbers(
                "params.turnOrder.attacks",
                "[6,14]",
                MOST_POINTS,
                Text::new("实验 B：敌人的攻击", "Experiment B: the enemy's attack"),
            ),
            slots: numbers(
                "params.turnOrder.slots",
                "[0,1,3]",
                9,
                Text::new("实验 B：slotK 策略的 K", "Experiment B: the K of a slotK policy"),
            ),
            turns: fields.int(
                "params.turnOrder.turns",
                5,
                1..=100,
                Text::new("实验 B：玩家打几回合", "Experiment B: turns that the player gets"),
            ),
            seeds: fields.int(
                "params.turnOrder.seeds",
                16,
                1..=256,
                Text::new("实验 B：每格用几个种子", "Experiment B: seeds for each cell"),
            ),
        }
    }
}
