//! The book's twelve-key digest, and the one function that writes it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::fmt;

/// Every game projects its state onto the card fight's twelve keys. `Display` writes the line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[allow(missing_docs, reason = "each game's `naming` says what a key means in that game")]
pub struct Digest {
    pub block: i64,
    pub card_count: i64,
    /// The game's own conservation law, computed from independent counters.
    pub damage_conserved: bool,
    pub dealt: i64,
    pub enemy_hp: i64,
    pub energy: i64,
    pub hand: Vec<String>,
    pub over: bool,
    pub played: i64,
    pub player_hp: i64,
    pub turn: i64,
    pub won: bool,
}

impl Digest {
    pub(crate) fn json(&self) -> Value {
        json!(self)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.json())
    }
}

/// A game's own word for eight of the digest's keys: the defaults of the spec's `naming`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each field is the word for the digest key of the same name")]
pub struct Naming {
    pub turn: &'static str,
    pub energy: &'static str,
    pub player_hp: &'static str,
    pub enemy_hp: &'static str,
    pub block: &'static str,
    pub played: &'static str,
    pub hand: &'static str,
    pub card_count: &'static str,
}

impl Naming {
    /// Each key goes by its own name.
    pub(crate) const PLAIN: Self = Self {
        turn: "turn",
        energy: "energy",
        player_hp: "playerHp",
        enemy_hp: "enemyHp",
        block: "block",
        played: "played",
        hand: "hand",
        card_count: "cardCount",
    };

    /// Each word with its path in the spec.
    pub(crate) fn by_path(self) -> [(&'static str, &'static str); 8] {
        [
            ("naming.turn", self.turn),
            ("naming.energy", self.energy),
            ("naming.playerHp", self.player_hp),
            ("naming.enemyHp", self.enemy_hp),
            ("naming.block", self.block),
            ("naming.played", self.played),
            ("naming.hand", self.hand),
            ("naming.cardCount", self.card_count),
        ]
    }
}
