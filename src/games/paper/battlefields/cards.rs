//! Cards, effects and scoring: all that the game and its solver must agree on.

use crate::{Fields, Text, text};

pub(super) const CARDS: i32 = 6;
pub(super) const HAND: u32 = 4;

/// A set of cards, with bit `n` for card `n`.
pub(super) type Hand = u8;
pub(super) const DECK: Hand = 0b111_1110;

pub(super) fn cards(hand: Hand) -> impl Iterator<Item = i32> + Clone {
    (1..=CARDS).filter(move |card| hand >> card & 1 == 1)
}

/// Every hand of `size` cards from `pool`, in ascending order.
pub(super) fn hands(pool: Hand, size: u32) -> impl Iterator<Item = Hand> + Clone {
    (0..=pool).filter(move |hand| hand & !pool == 0 && hand.count_ones() == size)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    Odd,
    Even,
    Big,
    Small,
    /// With the face of its die.
    Lucky(i32),
}

impl Effect {
    /// The five effects, with the lucky die not yet rolled.
    const ALL: [Self; 5] = [Self::Odd, Self::Even, Self::Big, Self::Small, Self::Lucky(0)];

    /// The effects that can still be dealt.
    pub fn remaining(dealt: &[Self]) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(|effect| dealt.iter().all(|other| other.id() != effect.id()))
    }

    /// Its name, whatever the bonuses are.
    pub fn label(self) -> Text {
        match self {
            Self::Odd => text!("单数", "Odd"),
            Self::Even => text!("双数", "Even"),
            Self::Big => text!("大牌（4–6）", "Big (4–6)"),
            Self::Small => text!("小牌（1–3）", "Small (1–3)"),
            Self::Lucky(face) => text!("幸运 {face}", "Lucky {face}"),
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Odd => "odd",
            Self::Even => "even",
            Self::Big => "big",
            Self::Small => "small",
            Self::Lucky(_) => "lucky",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bonuses {
    odd: i32,
    even: i32,
    big: i32,
    small: i32,
    lucky: i32,
}

impl Bonuses {
    pub fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            odd: fields.int(
                "rules.odd",
                4,
                0..=20,
                text!("“单数”战场给单数牌的加成", "What the odd field adds to an odd card"),
            ),
            even: fields.int(
                "rules.even",
                3,
                0..=20,
                text!("“双数”战场给双数牌的加成", "What the even field adds to an even card"),
            ),
            big: fields.int(
                "rules.big",
                1,
                0..=20,
                text!("“大牌”战场给 4–6 的加成", "What the big field adds to a card of 4–6"),
            ),
            small: fields.int(
                "rules.small",
                4,
                0..=20,
                text!("“小牌”战场给 1–3 的加成", "What the small field adds to a card of 1–3"),
            ),
            lucky: fields.int(
                "rules.lucky",
                7,
                0..=20,
                text!(
                    "与骰子相同的牌变成几点；0 为不变",
                    "What a card that matches the lucky die becomes; 0 leaves it alone"
                ),
            ),
        }
    }

    /// What `card` counts for on a field with this effect.
    pub fn value(&self, effect: Effect, card: i32) -> i32 {
        match effect {
            Effect::Odd if card % 2 == 1 => card + self.odd,
            Effect::Even if card % 2 == 0 => card + self.even,
            Effect::Big if card >= 4 => card + self.big,
            Effect::Small if card <= 3 => card + self.small,
            Effect::Lucky(face) if card == face && self.lucky > 0 => self.lucky,
            _ => card,
        }
    }

    pub fn name(&self, effect: Effect) -> Text {
        let Self { odd, even, big, small, lucky } = self;
        match effect {
            Effect::Odd => text!("单数 +{odd}", "Odd +{odd}"),
            Effect::Even => text!("双数 +{even}", "Even +{even}"),
            Effect::Big => text!("4–6 加 {big}", "4–6 get +{big}"),
            Effect::Small => text!("1–3 加 {small}", "1–3 get +{small}"),
            Effect::Lucky(_) if *lucky == 0 => text!("无效果", "No effect"),
            Effect::Lucky(face) => text!("幸运 {face} 变 {lucky}", "Lucky {face} is {lucky}"),
        }
    }
}

/// 1 if A wins with these margins on the three fields, −1 if B does.
#[inline]
pub(super) fn winner(margins: [i32; 3]) -> i32 {
    let fields: i32 = margins.iter().map(|margin| margin.signum()).sum();
    if fields == 0 { margins.iter().sum::<i32>().signum() } else { fields.signum() }
}
