//! The entries of `cards` and of `enemy.pattern`.

use super::pictures::{self, Picture};
use crate::{Fields, Text};

pub(super) const MOST_CARDS: usize = 2000;
pub(super) const MOST_POINTS: u32 = 1_000_000;
const MOST_HITS: u32 = 100;

/// What playing a card costs and does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Effect {
    pub cost: u32,
    pub damage: u32,
    pub block: u32,
    pub hits: u32,
    pub draw: u32,
    pub energy: u32,
    pub heal: u32,
    pub vulnerable: u32,
    pub weak: u32,
    pub poison: u32,
    pub strength: u32,
    pub exhaust: bool,
}

impl Effect {
    /// Whether it is a card as the book has them: a cost, one hit and block.
    pub fn is_plain(&self) -> bool {
        *self == Self { cost: self.cost, damage: self.damage, block: self.block, hits: 1, ..Self::default() }
    }
}

/// One of an effect's numbers, as the spec and the deck editor know it.
pub(super) struct Number {
    pub key: &'static str,
    pub about: Text,
    pub default: u32,
    pub range: [u32; 2],
    pub place: fn(&mut Effect) -> &mut u32,
}

const fn number(
    key: &'static str,
    about: Text,
    default: u32,
    range: [u32; 2],
    place: fn(&mut Effect) -> &mut u32,
) -> Number {
    Number { key, about, default, range, place }
}

const POINTS: [u32; 2] = [0, MOST_POINTS];

pub(super) static NUMBERS: [Number; 11] = [
    number("cost", Text::new("花费的能量", "Energy that it costs"), 1, [0, 1000], |card| &mut card.cost),
    number("damage", Text::new("每一击的伤害", "Damage of each hit"), 0, POINTS, |card| &mut card.damage),
    number("block", Text::new("获得的格挡", "Block that it adds"), 0, POINTS, |card| &mut card.block),
    number("hits", Text::new("打几击", "Hits that it makes"), 1, [1, MOST_HITS], |card| &mut card.hits),
    number("draw", Text::new("抽几张牌", "Cards that it draws"), 0, [0, 100], |card| &mut card.draw),
    number("energy", Text::new("获得的能量", "Energy that it gives"), 0, [0, 1000], |card| &mut card.energy),
    number("heal", Text::new("回复的生命", "Hit points that it heals"), 0, POINTS, |card| &mut card.heal),
    number(
        "vulnerable",
        Text::new("让敌人易伤几回合", "Turns of vulnerable for the enemy"),
        0,
        POINTS,
        |card| &mut card.vulnerable,
    ),
    number("weak", Text::new("让敌人虚弱几回合", "Turns of weak for the enemy"), 0, POINTS, |card| {
        &mut card.weak
    }),
    number("poison", Text::new("给敌人的中毒", "Poison for the enemy"), 0, POINTS, |card| &mut card.poison),
    number("strength", Text::new("获得的力量", "Strength that it adds"), 0, POINTS, |card| &mut card.strength),
];

pub(super) const COUNT: Text = Text::new("牌库里的张数", "Copies in the deck");
pub(super) const EXHAUST: Text = Text::new("打出后离开本场战斗", "Leaves the fight once played");

/// One entry of `cards`.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub id: String,
    pub name: Text,
    pub picture: Picture,
    pub effect: Effect,
    pub count: u16,
    /// What the rules of thumb make of it in this deck.
    pub worth: u64,
}

impl Kind {
    pub fn read(card: &mut Fields<'_>) -> Self {
        let id = card.string("id", "", 60, Text::new("牌的 id", "The card's id"));
        let about = Text::new("牌面上的名字；留空则用 id", "The name on its face; empty for the id");
        let name = card.phrase("name", &Text::default(), about);
        let about = Text::new("牌面上的图；auto 按效果挑一幅", "The picture on its face; auto picks by what it does");
        let (picture, mut effect) = (card.options("picture", pictures::CARDS, about), Effect::default());
        for Number { key, about, default, range: [least, most], place } in &NUMBERS {
            *place(&mut effect) = card.int(key, *default, *least..=*most, about.clone());
        }
        effect.exhaust = card.flag("exhaust", false, EXHAUST);
        Self { id, name, picture, effect, count: card.int("count", 1, 0..=MOST_CARDS as u16, COUNT), worth: 0 }
    }
}

/// One physical card: its entry in `cards`, and its place in the unshuffled deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Card {
    pub kind: u16,
    pub serial: u16,
}

/// One action of the enemy's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Intent {
    pub attack: u32,
    pub hits: u32,
    pub block: u32,
    pub strength: u32,
    pub vulnerable: u32,
    pub weak: u32,
}

impl Intent {
    pub fn plain(attack: u32) -> Self {
        Self { attack, hits: 1, ..Self::default() }
    }

    pub fn read(intent: &mut Fields<'_>) -> Self {
        let attack = intent.int("attack", 0, 0..=MOST_POINTS, Text::new("每一击的伤害", "Damage of each hit"));
        let hits = intent.int("hits", 1, 1..=MOST_HITS, Text::new("打几击", "Hits that it makes"));
        let mut points = |key, zh, en| intent.int(key, 0, 0..=MOST_POINTS, Text::new(zh, en));
        Self {
            attack,
            hits,
            block: points("block", "敌人获得的格挡", "Block that the enemy gains"),
            strength: points("strength", "敌人获得的力量", "Strength that the enemy gains"),
            vulnerable: points("vulnerable", "让玩家易伤几回合", "Turns of vulnerable for the player"),
            weak: points("weak", "让玩家虚弱几回合", "Turns of weak for the player"),
        }
    }
}
