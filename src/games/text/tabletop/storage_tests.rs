//! No entry is lost: on reload, between tabs, or when storage is full, blocked or damaged.

use super::Tabletop;
use super::keeper::{CURRENT_KEY, INDEX_KEY, log_key};
use crate::scene::{Effect, Input};
use crate::testing::{Page, SharedDevice};
use crate::{Catalog, Lang, Rng};
use serde_json::{Value, json};
use std::collections::BTreeSet;

pub(super) fn tab(device: &SharedDevice) -> Page {
    Page::open_on::<Tabletop>("{}", device)
}

pub(super) fn write(page: &mut Page, note: &str) {
    page.use_control("@note", Some(note));
}

fn notes_in(snapshot: &Value) -> Vec<String> {
    snapshot["notes"].as_array().unwrap().iter().map(|note| note["text"].as_str().unwrap().to_owned()).collect()
}

fn notes(page: &Page) -> Vec<String> {
    notes_in(&page.playthrough().snapshot())
}

fn hear_other_tabs(page: &mut Page) {
    page.tell(Input::Stored(INDEX_KEY));
}

fn current_name(device: &SharedDevice) -> String {
    device.borrow().storage[CURRENT_KEY].clone()
}

pub(super) fn says(page: &Page, words: &str) -> bool {
    page.screen().all_controls().iter().any(|control| control.label.get(Lang::En).contains(words))
}

fn download(page: &mut Page, action: &str) -> String {
    page.use_control(action, None);
    let Some(Effect::Download { contents, .. }) = page.take_effects().pop() else { panic!("{action} offers no file") };
    contents
}

/// Presses Save and returns what the page then says.
fn save(page: &mut Page) -> String {
    page.use_control("@save", None);
    let Some(Effect::Timer { name, .. }) = page.take_effects().pop() else { panic!("Save does not answer") };
    page.tell(Input::Command(name, ""));
    page.notice().unwrap().get(Lang::En).to_owned()
}

/// A browser as the first release left it, and what its log held.
/// Never edit the sample: it stands for what is in people's browsers. Add another for a new format.
fn released_storage() -> (SharedDevice, Value) {
    let device = SharedDevice::default();
    let sample: Value = serde_json::from_str(include_str!("../../../../tests/text/tabletop-storage-1.json")).unwrap();
    for (key, text) in sample["localStorage"].as_object().unwrap() {
        device
            .borrow_mut()
            .storage
            .insert(key.strip_prefix("ashdeck:").unwrap().to_owned(), text.as_str().unwrap().to_owned());
    }
    (device, sample)
}

#[test]
fn a_log_stored_by_the_first_release_opens_with_the_same_dice() {
    let (device, sample) = released_storage();
    let page = tab(&device);
    assert_eq!(serde_json::from_str::<Value>(&page.playthrough().digest().to_string()).unwrap(), sample["digest"]);
    assert_eq!(page.playthrough().snapshot()["notes"], sample["notes"]);
}

/// Its key is a hash of the opening save's text, so that text must not change.
#[test]
fn an_embed_reopens_the_log_that_it_kept_under_the_first_release() {
    let (device, sample) = released_storage();
    let name = device.borrow_mut().storage.remove(CURRENT_KEY).unwrap();
    let mut opening: Value = serde_json::from_str(&device.borrow().storage[&log_key(&name)]).unwrap();
    opening["ops"] = json!([]);
    let key = format!("{CURRENT_KEY}.{}", Rng::new(1, &opening.to_string()).bits());
    device.borrow_mut().storage.insert(key, name);
    let page = Page::open_on::<Tabletop>(&opening["spec"].to_string(), &device);
    assert_eq!(page.playthrough().snapshot()["notes"], sample["notes"]);
}

#[test]
fn every_change_survives_a_reload_and_each_new_log_has_its_own_seed() {
    let device = SharedDevice::default();
    let mut page = tab(&device);
    assert!(device.borrow().storage.is_empty() && save(&mut page).contains("nothing to save"));
    for (action, value) in
        [("@roll 20", None), ("@note", Some("fog")), ("@add", Some("Wren")), ("@initiative", None), ("@next", None)]
    {
        page.use_control(action, value);
        assert_eq!(tab(&device).playthrough().save(), page.playthrough().save());
    }
    assert_eq!((page.playthrough().ops().len(), save(&mut page).as_str()), (5, "Saved."));
    assert_ne!(page.playthrough().spec().seed, tab(&SharedDevice::default()).playthrough().spec().seed);
}

#[test]
fn a_note_longer_than_an_op_is_kept_whole() {
    let (device, long) = (SharedDevice::default(), "𠮷".repeat(40_000));
    write(&mut tab(&device), &long);
    assert_eq!(notes(&tab(&device)).concat(), long);
}

#[test]
fn tabs_that_race_and_fail_at_random_end_with_every_note_once() {
    for seed in 1..=40 {
        let (device, mut rng) = (SharedDevice::default(), Rng::new(seed, "tabs"));
        write(&mut tab(&device), "0");
        let mut tabs = [tab(&device), tab(&device), tab(&device)];
        let mut stale = device.borrow().storage.clone();
        for note in 1..=25 {
            // Browsers do not lock storage, so a tab may act on an old copy and write over newer entries.
            let now = device.borrow().storage.clone();
            if rng.below(3) == 0 {
                device.borrow_mut().storage = stale;
            }
            stale = now;
            device.borrow_mut().storage_blocked = rng.below(5) == 0;
            write(&mut tabs[rng.below(3) as usize], &note.to_string());
            if rng.below(2) == 0 {
                hear_other_tabs(&mut tabs[rng.below(3) as usize]);
            }
        }
        device.borrow_mut().storage_blocked = false;
        (0..2).for_each(|_| tabs.iter_mut().for_each(hear_other_tabs));
        let kept = notes(&tab(&device));
        assert_eq!((kept.len(), BTreeSet::from_iter(&kept).len()), (26, 26), "seed {seed}");
        assert!(tabs.iter().all(|page| notes(page) == kept && !says(page, "not saved")), "seed {seed}");
    }
}

#[test]
fn two_empty_tabs_share_the_first_log_or_list_both() {
    let device = SharedDevice::default();
    let (mut first, mut listening, mut deaf) = (tab(&device), tab(&device), tab(&device));
    write(&mut first, "one");
    let name = current_name(&device);
    hear_other_tabs(&mut listening);
    assert_eq!(notes(&listening), ["one"]);
    write(&mut deaf, "two");
    let mut later = tab(&device);
    assert_eq!(notes(&later), ["two"]);
    later.use_control("@open", Some(&name));
    assert_eq!(notes(&later), ["one"]);
}

#[test]
fn blocked_storage_is_announced_offers_the_file_and_recovers() {
    let device = SharedDevice::default();
    device.borrow_mut().storage_blocked = true;
    let mut page = tab(&device);
    ["one", "two"].iter().for_each(|note| write(&mut page, note));
    assert!(says(&page, "full or blocked") && save(&mut page).starts_with("Not saved"));
    assert_eq!(
        notes_in(&Catalog::builtin().restore(&download(&mut page, "@rescue 0")).unwrap().snapshot()),
        ["one", "two"]
    );
    device.borrow_mut().storage_blocked = false;
    assert!(save(&mut page) == "Saved." && !says(&page, "full or blocked"));
    assert_eq!(notes(&tab(&device)), ["one", "two"]);
}

#[test]
fn an_unsaved_log_is_still_offered_after_another_is_opened() {
    let device = SharedDevice::default();
    device.borrow_mut().storage_blocked = true;
    let mut page = tab(&device);
    write(&mut page, "precious");
    page.tell(Input::Command("file", &tab(&device).playthrough().save()));
    assert!(notes(&page).is_empty() && download(&mut page, "@rescue 0").contains("precious"));
}

#[test]
fn damaged_or_newer_data_is_kept_aside_untouched() {
    let spoilers: [fn(&str) -> String; 3] = [
        |text| text[..text.len() - 9].to_owned(),
        |text| text.replace("\"ashdeckSave\":1", "\"ashdeckSave\":99"),
        |text| text.replace(" note ", " nose "),
    ];
    for spoil in spoilers {
        let device = SharedDevice::default();
        let mut open_tab = tab(&device);
        write(&mut open_tab, "old");
        let key = log_key(&current_name(&device));
        let damaged = spoil(&device.borrow().storage[&key]);
        device.borrow_mut().storage.insert(key.clone(), damaged.clone());
        let mut new_tab = tab(&device);
        for (page, expected) in [(&mut new_tab, &["new"][..]), (&mut open_tab, &["old", "new"])] {
            write(page, "new");
            assert!(says(page, "kept aside") && download(page, "@rescue 0") == damaged);
            assert_eq!(notes(&tab(&device)), expected);
        }
        assert_eq!(device.borrow().storage[&key], damaged);
    }
}

#[test]
fn clear_asks_first_and_spares_what_another_tab_could_not_store() {
    let device = SharedDevice::default();
    let mut page = tab(&device);
    write(&mut page, "secret");
    let (mut idle, mut stranded, seed) = (tab(&device), tab(&device), page.playthrough().spec().seed);
    device.borrow_mut().storage_blocked = true;
    write(&mut stranded, "unsaved");
    page.use_control("@clear", None);
    let Some(Effect::Confirm { name: agree, .. }) = page.take_effects().pop() else { panic!("Clear did not ask") };
    page.tell(Input::Command(agree, ""));
    assert!(notes(&page) == ["secret"] && page.notice().unwrap().get(Lang::En).contains("not cleared"));
    device.borrow_mut().storage_blocked = false;
    page.tell(Input::Command(agree, ""));
    hear_other_tabs(&mut idle);
    assert!(
        [&page, &idle, &tab(&device)].iter().all(|page| notes(page).is_empty())
            && page.playthrough().spec().seed != seed
    );
    assert!(device.borrow().storage.values().all(|text| !text.contains("secret")));
    hear_other_tabs(&mut stranded);
    assert_eq!(save(&mut stranded), "Saved.");
    assert_eq!(notes(&tab(&device)), ["secret", "unsaved"]);
}

#[test]
fn an_import_never_replaces_a_log() {
    let (home, away) = (SharedDevice::default(), SharedDevice::default());
    away.borrow_mut().now = 1000;
    let (mut mine, mut theirs) = (tab(&home), tab(&away));
    write(&mut mine, "a");
    write(&mut theirs, "theirs");
    let their_name = current_name(&away);
    theirs.tell(Input::Command("file", &download(&mut mine, "@export")));
    write(&mut theirs, "b");
    write(&mut mine, "c");
    (0..2).for_each(|_| mine.tell(Input::Command("file", &download(&mut theirs, "@export"))));
    assert_eq!(notes(&mine), ["a", "c", "b"]);
    theirs.use_control("@open", Some(&their_name));
    assert_eq!(notes(&theirs), ["theirs"]);
    for bad in
        ["", "{\"game\":\"tabletop\"}", &crate::Playthrough::new(&Catalog::builtin().spec("mud").unwrap()).save()]
    {
        mine.tell(Input::Command("file", bad));
        assert!(mine.notice().unwrap().get(Lang::En).starts_with("Not imported") && notes(&mine).len() == 3);
    }
}

#[test]
fn a_page_with_its_own_spec_resumes_its_own_log() {
    let (device, spec) = (SharedDevice::default(), json!({"seed": 77}).to_string());
    write(&mut tab(&device), "plain");
    write(&mut Page::open_on::<Tabletop>(&spec, &device), "embedded");
    let embedded = Page::open_on::<Tabletop>(&spec, &device);
    assert_eq!((notes(&embedded), embedded.playthrough().spec().seed), (vec!["embedded".to_owned()], 77));
    assert_eq!(notes(&tab(&device)), ["plain"]);
}

#[test]
fn a_script_that_replaces_the_log_leaves_the_stored_one_and_says_where_it_is() {
    let device = SharedDevice::default();
    let mut page = tab(&device);
    write(&mut page, "mine");
    let name = current_name(&device);
    page.tell(Input::Changed { by_player: false });
    assert!(page.notice().unwrap().get(Lang::En).contains("Other logs"));
    write(&mut page, "in the copy");
    page.use_control("@open", Some(&name));
    assert_eq!(notes(&page), ["mine"]);
}

#[test]
fn two_tabs_that_roll_in_the_same_second_keep_their_dice() {
    let device = SharedDevice::default();
    write(&mut tab(&device), "begun");
    let (mut first, mut second) = (tab(&device), tab(&device));
    device.borrow_mut().storage_blocked = true;
    second.use_control("@dice", Some("9d100"));
    let shown = second.playthrough().snapshot()["faces"].clone();
    device.borrow_mut().storage_blocked = false;
    first.use_control("@roll 6", None);
    hear_other_tabs(&mut second);
    let reopened = tab(&device);
    assert_eq!((reopened.playthrough().digest().block, &reopened.playthrough().snapshot()["faces"]), (2, &shown));
}

#[test]
fn a_new_log_keeps_the_old_one_and_is_what_reopens() {
    let device = SharedDevice::default();
    let mut page = tab(&device);
    write(&mut page, "last week");
    let (old, mut other) = (current_name(&device), tab(&device));
    page.use_control("@new", None);
    hear_other_tabs(&mut other);
    assert!(notes(&page).is_empty() && notes(&tab(&device)).is_empty() && notes(&other) == ["last week"]);
    write(&mut page, "tonight");
    assert_eq!(notes(&tab(&device)), ["tonight"]);
    page.use_control("@open", Some(&old));
    assert_eq!(notes(&page), ["last week"]);
}

#[test]
fn a_reload_goes_on_with_the_same_log_and_takes_in_what_it_missed() {
    let device = SharedDevice::default();
    let mut page = tab(&device);
    write(&mut page, "one");
    write(&mut tab(&device), "two");
    page.reload();
    write(&mut page, "three");
    assert_eq!(notes(&tab(&device)), ["one", "two", "three"]);
    assert_eq!(device.borrow().storage[INDEX_KEY].lines().count(), 1);
}

#[test]
fn a_new_log_and_clear_can_be_undone() {
    for (command, notice) in [("new", "a new log"), ("cleared", "is cleared")] {
        let device = SharedDevice::default();
        let mut page = tab(&device);
        write(&mut page, "one");
        let name = current_name(&device);
        page.tell(Input::Command(command, ""));
        assert!(notes(&page).is_empty() && page.offer().unwrap().get(Lang::En).contains(notice));
        page.put_back();
        write(&mut page, "two");
        assert!(notes(&tab(&device)) == ["one", "two"] && current_name(&device) == name, "{command}");
    }
}
