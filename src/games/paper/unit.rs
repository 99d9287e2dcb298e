//! The pieces: heroes, buildings, mercenaries and neutrals.

use super::table::letter;
use crate::{Text, text};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Hero,
    Base,
    Flagship,
    /// One of a team, which is beaten only when all are gone.
    Fighter,
    Mercenary,
    Neutral,
}

impl Kind {
    /// Whether losing the unit loses the game.
    pub fn is_vital(self) -> bool {
        matches!(self, Self::Hero | Self::Base | Self::Flagship)
    }

    pub fn noun(self) -> Text {
        match self {
            Self::Hero => Text::new("英雄", "hero"),
            Self::Base => Text::new("主基地", "main base"),
            Self::Flagship => Text::new("旗舰", "flagship"),
            Self::Fighter => Text::new("战士", "fighter"),
            Self::Mercenary => Text::new("佣兵", "mercenary"),
            Self::Neutral => Text::new("野怪", "neutral"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    pub id: i32,
    pub side: u8,
    pub kind: Kind,
    pub cell: i32,
    pub attack: i32,
    pub mobility: i32,
    pub hp: i32,
    /// The most HP that it has had.
    pub full: i32,
    /// The total of the stats that it was created with.
    pub points: i32,
}

impl Unit {
    /// The letter or number that its piece bears.
    pub fn mark(&self) -> Text {
        if self.kind.is_vital() { Text::plain(letter(self.side)) } else { Text::plain(self.id) }
    }

    pub fn name(&self) -> Text {
        text!("{noun} {mark}", "{noun} {mark}", noun = self.kind.noun(), mark = self.mark())
    }

    /// Its name at the start of a sentence.
    pub fn title(&self) -> Text {
        let name = self.name();
        Text::each(|lang| {
            let mut letters = name.get(lang).chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        })
    }

    /// The numbers on its piece, in words.
    pub fn stats(&self) -> Text {
        match *self {
            Self { attack, hp, mobility: 0, .. } => text!("攻击 {attack}，血 {hp}", "attack {attack}, {hp} HP"),
            Self { attack, hp, mobility, .. } => {
                text!("攻击 {attack}，血 {hp}，机动 {mobility}", "attack {attack}, {hp} HP, mobility {mobility}")
            }
        }
    }

    pub fn json(&self) -> Value {
        let kind = ["hero", "base", "flagship", "fighter", "mercenary", "neutral"][self.kind as usize];
        json!({
            "id": self.id,
            "side": letter(self.side),
            "kind": kind,
            "cell": self.cell,
            "attack": self.attack,
            "mobility": self.mobility,
            "hp": self.hp,
        })
    }
}
