//! The page's boxes and buttons.

use super::storage_tests::{says, tab, write};
use crate::Lang;
use crate::testing::{Page, SharedDevice};

#[test]
fn old_notes_can_be_found_after_the_log_has_scrolled_past_them() {
    let mut page = tab(&SharedDevice::default());
    (0..45).for_each(|number| write(&mut page, &format!("Note {number}.")));
    let listed = |page: &Page, words: &str| format!("{:?}", page.screen().aside).contains(words);
    assert!(listed(&page, "Note 44.") && !listed(&page, "Note 0."));
    (0..2).for_each(|_| page.use_control("@older", None));
    assert!(listed(&page, "Note 0."));
    page.use_control("@search", Some("note 7"));
    assert!(listed(&page, "Note 7.") && !listed(&page, "Note 44."));
}

#[test]
fn a_typed_roll_is_entered_or_explained() {
    let mut page = tab(&SharedDevice::default());
    ["４Ｄ６ｋｈ３", "/r d% + 5", "3d7"].iter().for_each(|typed| page.use_control("@dice", Some(typed)));
    assert_eq!(page.playthrough().ops(), ["4d6kh3", "1d100+5"].map(|dice| format!("1970-01-01T00:00:00 roll {dice}")));
    assert!(page.notice().unwrap().get(Lang::En).starts_with("Not rolled: roll 1 to 20 of d4"));
}

#[test]
fn a_late_arrival_has_a_button_until_they_roll() {
    let mut page = tab(&SharedDevice::default());
    page.use_control("@add", Some("Wren"));
    page.use_control("@initiative", None);
    page.use_control("@add", Some("Bridge troll"));
    page.use_control("@late Bridge troll", None);
    assert!(page.playthrough().ops()[3].ends_with("initiative Bridge troll") && !says(&page, "Roll for"));
}

#[test]
fn search_ignores_case_accents_and_width_in_any_alphabet() {
    let mut page = tab(&SharedDevice::default());
    let found = [
        ("Éowyn rides", "éowyn"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("Straße", "STRASSE"),
        ("第３章", "第3"),
        ("Zoë", "zoe\u{308}"),
    ];
    found.iter().for_each(|(note, _)| write(&mut page, note));
    for (note, wanted) in found {
        page.use_control("@search", Some(wanted));
        let listed = format!("{:?}", page.screen().aside);
        assert!(found.iter().all(|(other, _)| listed.contains(other) == (*other == note)), "{wanted}");
    }
}
