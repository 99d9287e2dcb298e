//! The page, driven as a player drives it.

use super::*;
use crate::Lang;
use crate::scene::{Effect, Input, Node, Shape, View};

fn open(preset: &str) -> Page {
    Page::open::<Combat>(spec(&json!({})).preset(preset).unwrap().text())
}

fn board_says(page: &Page, words: &str) -> bool {
    fn says(nodes: &[Node], words: &str) -> bool {
        nodes.iter().any(|node| {
            matches!(&node.shape, Shape::Label { text, .. } if text.get(Lang::En) == words)
                || says(node.children(), words)
        })
    }
    says(&page.screen().scene.nodes, words)
}

/// Lets the editor's pause pass and its worker answer. Returns the status line.
fn rated(page: &mut Page) -> String {
    if page.take_effects().iter().any(|effect| matches!(effect, Effect::Timer { name: "rate", .. })) {
        page.tell(Input::Command("rate", ""));
        page.run_workers();
    }
    page.screen().status.get(Lang::En).to_owned()
}

#[test]
fn the_page_plays_by_taps_and_keys() {
    let mut page = Page::open::<Combat>("{}");
    page.click("p1");
    assert!(page.press("1") && page.press("e") && !page.press("9"));
    page.use_control("e", None);
    assert_eq!(page.playthrough().ops(), ["p1", "p0", "e", "e"]);
}

#[test]
fn a_first_tap_previews_what_the_second_does() {
    let cards = json!([{"id": "hex", "damage": 4, "hits": 2, "weak": 1, "count": 10}]);
    let mut page =
        Page::open::<Combat>(&json!({"cards": cards, "params": {"handSize": 10, "enemyAttack": 8}}).to_string());
    page.use_control("@previews", Some("true"));
    page.click("@pick 3");
    for words in ["45 → 37", "hex: energy 3 → 2", "4×2 damage, 1 weak", "End the turn and you take 6."] {
        assert!(board_says(&page, words), "{words}");
    }
    assert!(page.playthrough().ops().is_empty());
    page.click("p3");
    page.click("@pick 0");
    page.use_control("@play", None);
    page.press("e");
    let digest = page.playthrough().digest();
    assert_eq!((page.playthrough().ops().join(" "), digest.enemy_hp, digest.player_hp), ("p3 p0 e".into(), 29, 54));
}

#[test]
fn the_editor_rates_its_draft_and_leaves_the_fight_alone_until_asked() {
    let mut page = Page::open::<Combat>(r#"{"cards": [{"id": "strike", "damage": 6}], "params": {"enemyAttack": 20}}"#);
    page.press("e");
    page.use_control("@edit", None);
    assert!(rated(&mut page).starts_with("Cards: 1. Search wins 0%"));
    page.click("@fewer 0");
    assert!(rated(&mut page).contains("a deck holds 1 to 2000 cards"));
    page.use_control("@fight", None);
    assert!(page.notice().is_some() && page.playthrough().ops() == ["e"]);
    page.click("@more 2");
    page.use_control("@damage", Some("30"));
    assert!(rated(&mut page).starts_with("Cards: 1. Search wins 100%"));
    page.use_control("@enemy", Some("hound"));
    page.use_control("@fight", None);
    let spec = page.playthrough().spec().json();
    assert_eq!(columns(&spec["cards"], &["id", "damage", "count"]), json!([["strike", 6, 0], ["heavy", 30, 1]]));
    assert_eq!((&spec["enemy"]["picture"], page.playthrough().ops().len()), (&json!("hound"), 0));
}

#[test]
fn a_late_answer_about_an_earlier_draft_is_ignored() {
    let mut page = open("first");
    page.use_control("@edit", None);
    page.tell(Input::JobDone("rate", Ok(&json!({"wins": [1, 2, 3], "of": "7"}))));
    assert!(page.screen().status.get(Lang::En).contains("Playing 200 fights"));
}

#[test]
fn a_draft_is_remembered_and_nonsense_is_not() {
    let memory = json!({"order": 2, "previews": true, "editor": {"isOpen": true, "edits": {"guard": {"count": 5}}, "enemy": "hound", "chosen": 1}});
    let mut ui = Default::default();
    Combat::recall(&mut ui, &memory);
    assert_eq!(Combat::remember(&ui), memory);
    Combat::recall(&mut ui, &json!({"editor": 7}));
    assert_eq!(Combat::remember(&ui), Combat::remember(&Default::default()));
}

#[test]
fn every_preset_is_drawn_to_its_banner() {
    for preset in Combat::presets() {
        let mut page = open(preset.name());
        while let Some(op) = page.playthrough().suggestion() {
            page.play(&op);
        }
        assert!(page.screen().scene.ending.is_some(), "{}", preset.name());
    }
}
