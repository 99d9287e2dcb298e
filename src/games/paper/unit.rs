//! The pieces: heroes, buildings, mercenaries and neutrals.

use super::table::letter;
use crate::kernel::json::object;
use crate::{Text, text};
use serde_json::Value;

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
    pub fn name(&self) -> Text {
        let (id, side) = (self.id, letter(self.side));
        match self.kind {
            Kind::Hero => text!("英雄 {side}", "hero {side}"),
            Kind::Base => text!("主基地 {side}", "base {side}"),
            Kind::Flagship => text!("旗舰 {side}", "flagship {side}"),
            Kind::Fighter => text!("战士 {id}", "fighter {id}"),
            Kind::Mercenary => text!("佣兵 {id}", "mercenary {id}"),
            Kind::Neutral => text!("野怪 {id}", "neutral {id}"),
        }
    }

    pub fn json(&self) -> Value {
        let kind = ["hero", "base", "flagship", "fighter", "mercenary", "neutral"][self.kind as usize];
        object([
            ("id", self.id.into()),
            ("side", letter(self.side).into()),
            ("kind", kind.into()),
            ("cell", self.cell.into()),
            ("attack", self.attack.into()),
            ("mobility", self.mobility.into()),
            ("hp", self.hp.into()),
        ])
    }
}
