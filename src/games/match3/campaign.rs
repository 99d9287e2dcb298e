//! The presets: a fair first game, and twenty levels that bring in one idea at a time.

use super::spec::Settings;
use crate::{Fields, Preset, Text, text};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::LazyLock;

/// One entry of campaign.json. Each pair is Chinese, then English.
#[derive(Deserialize)]
struct Entry {
    title: [String; 2],
    tip: [String; 2],
    spec: Value,
}

pub(super) struct Stage {
    pub name: String,
    pub title: Text,
    /// The level's idea, shown under its board.
    pub tip: Text,
    pub spec: Value,
    settings: Settings,
}

pub(super) static STAGES: LazyLock<Vec<Stage>> = LazyLock::new(|| {
    let entries: Vec<Entry> = serde_json::from_str(include_str!("campaign.json")).expect("the campaign is valid JSON");
    (1..).zip(entries).map(|(number, entry)| Stage::new(number, entry)).collect()
});

impl Stage {
    fn new(number: u32, Entry { title: [zh, en], tip: [zh_tip, en_tip], mut spec }: Entry) -> Self {
        let (name, title) = (format!("level-{number}"), text!("第 {number} 关：{zh}", "Level {number}: {en}"));
        spec["id"] = name.as_str().into();
        spec["name"] = json!({"zh": title.get(crate::Lang::Zh), "en": title.get(crate::Lang::En)});
        spec["rules"]["policy"] = "casual".into();
        let settings = Settings::read(&mut Fields::new(&spec)).expect("the campaign's levels are valid");
        Self { name, title, tip: text!("{zh_tip}", "{en_tip}"), spec, settings }
    }
}

/// The place in the campaign of the level with these rules, whatever its seed and policy.
pub(super) fn place_of(settings: &Settings) -> Option<usize> {
    STAGES.iter().position(|stage| stage.settings == Settings { policy: stage.settings.policy, ..settings.clone() })
}

pub(super) fn presets() -> Vec<Preset> {
    let fair = Preset::new("fair", text!("公平的目标", "A fair target"), r#"{"params": {"targetScore": 1600}}"#);
    let levels = STAGES.iter().map(|stage| Preset::new(&stage.name, stage.title.clone(), stage.spec.to_string()));
    std::iter::once(fair.first_game()).chain(levels).collect()
}
