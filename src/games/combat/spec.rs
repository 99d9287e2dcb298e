//! The fields of a combat spec.

use super::about::card_name;
use crate::kernel::error::unknown;
use crate::{Fields, Result, Text, error, text};

pub(super) const MOST_CARDS: usize = 2000;
const MOST_POINTS: u32 = 1_000_000;
const MOST_HP: u32 = 1_000_000_000;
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

/// One entry of `cards`.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub id: String,
    pub cost: u32,
    pub damage: u32,
    pub block: u32,
    pub count: u16,
}

impl Kind {
    pub fn name(&self) -> Text {
        card_name(&self.id)
    }
}

/// One physical card: its entry in `cards`, and its place in the unshuffled deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Card {
    pub kind: u16,
    pub serial: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub kinds: Vec<Kind>,
    pub deck: Vec<Card>,
    pub policy: Policy,
    pub energy_max: u32,
    pub enemy_attack: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    pub hand_size: u8,
    pub max_turns: u32,
    /// Experiment A's hand.
    pub probe: Vec<Card>,
    pub turn_order: TurnOrderSettings,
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
        let mut settings = Self {
            kinds: fields.list(
                "cards",
                CARDS,
                1..=500,
                Text::new("牌库里的各种牌", "The kinds of card in the deck"),
                read_kind,
            ),
            deck: Vec::new(),
            policy: fields.options(
                "rules.policy",
                &POLICIES,
                Text::new("自动对局怎样出牌", "How automatic play picks cards"),
            ),
            energy_max: fields.int("params.energyMax", 3, 0..=1000, Text::new("每回合的能量", "Energy each turn")),
            enemy_attack: fields.int(
                "params.enemyAttack",
                6,
                0..=MOST_POINTS,
                Text::new("敌人每回合的攻击", "The enemy's attack each turn"),
            ),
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
        let about =
            Text::new("实验 A：这手牌的每种顺序都打一遍", "Experiment A: the hand that is played in every order");
        let probe = fields.list("params.orderProbe.hand", r#"["heavy","strike","guard"]"#, 1..=4, about, |card| {
            card.string("", "", 60, Text::new("牌的 id", "A card's id"))
        });
        settings.build_deck()?;
        settings.probe = settings.find_cards(&probe)?;
        settings.check_work()?;
        Ok(settings)
    }

    pub fn kind(&self, card: Card) -> &Kind {
        &self.kinds[usize::from(card.kind)]
    }

    pub fn names(&self, cards: &[Card]) -> Text {
        Text::list(&cards.iter().map(|card| self.kind(*card).name()).collect::<Vec<_>>())
    }

    pub fn ids(&self, cards: &[Card]) -> Vec<String> {
        cards.iter().map(|card| self.kind(*card).id.clone()).collect()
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
            for _ in 0..entry.count {
                self.deck.push(Card { kind, serial: self.deck.len() as u16 });
            }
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
        let most = WORK_LIMIT / super::policy::search_work_per_turn(self);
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

fn read_kind(card: &mut Fields<'_>) -> Kind {
    Kind {
        id: card.string(
            "id",
            "",
            60,
            Text::new("牌的 id，也是牌面上的名字", "The card's id, and the name on its face"),
        ),
        cost: card.int("cost", 1, 0..=1000, Text::new("花费的能量", "Energy that it costs")),
        damage: card.int("damage", 0, 0..=MOST_POINTS, Text::new("造成的伤害", "Damage that it deals")),
        block: card.int("block", 0, 0..=MOST_POINTS, Text::new("获得的格挡", "Block that it adds")),
        count: card.int("count", 1, 0..=MOST_CARDS as u16, Text::new("牌库里的张数", "Copies in the deck")),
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
