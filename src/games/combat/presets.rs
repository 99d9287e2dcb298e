//! The ready-made cards, decks and enemies of `library.json`, and the presets that they make.

use crate::kernel::json::parse_json;
use crate::{Fields, Lang, Preset, Text, text};
use serde_json::{Value, json};
use std::sync::LazyLock;

static LIBRARY: LazyLock<Value> =
    LazyLock::new(|| parse_json(include_str!("library.json")).expect("the library is valid JSON"));

/// `cards`, `decks`, `enemies`, or `others`, which are a deck and an enemy in one.
pub(super) fn library(part: &str) -> &'static [Value] {
    LIBRARY[part].as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn id(entry: &Value) -> &str {
    entry["id"].as_str().unwrap_or_default()
}

pub(super) fn name(entry: &Value) -> Text {
    Fields::new(entry).phrase("name", &Text::default(), Text::default())
}

/// A deck without `counts` has one of every card.
fn preset(id: String, title: Text, deck: &Value, foe: &Value) -> Preset {
    let counted = |card: &Value| {
        let mut card = card.clone();
        card["count"] = deck.get("counts").map_or(Some(&json!(1)), |counts| counts.get(self::id(&card)))?.clone();
        Some(card)
    };
    let spec = json!({
        "name": {"zh": title.get(Lang::Zh), "en": title.get(Lang::En)},
        "cards": library("cards").iter().filter_map(counted).collect::<Value>(),
        "enemy": foe["enemy"],
        "rules": {"policy": "defensive"},
        "params": {"enemyHp": foe["hp"]},
    });
    Preset::new(id, title, spec.to_string())
}

pub(super) fn all() -> Vec<Preset> {
    let mut presets: Vec<_> = library("others").iter().map(|own| preset(id(own).into(), name(own), own, own)).collect();
    presets[0] = presets[0].clone().first_game();
    for deck in library("decks") {
        for foe in library("enemies") {
            let title =
                text!("{deck}对{foe}", "{deck} against the {foe}", deck = name(deck), foe = name(&foe["enemy"]));
            presets.push(preset(format!("{}-{}", id(deck), id(foe)), title, deck, foe));
        }
    }
    presets
}
