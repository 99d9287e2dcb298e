use crate::Lang;
use crate::games::grainfall::Grainfall;
use crate::games::grainfall::campaign::Slot;
use crate::scene::{Input, Widget};
use crate::testing::{Page, SharedDevice};
use serde_json::{Value, json};

const KEY: &str = "grainfall.progress";
/// Released, so it must open for ever.
const SAMPLE: &str = r#"{"grainfallProgress":1,"stars":{"1-1":3,"1-2":1},"climb":"","earned":5,"spent":1,"opened":2,"awards":3,"seen":0,"lastDaily":20458,"streak":2,"bestStreak":2,"bestFloor":1,"towerSeed":7,"towerFloor":2,"current":2,"speed":0,"hidesPreviews":0}"#;

fn device_with(progress: &str) -> SharedDevice {
    let device = SharedDevice::default();
    device.borrow_mut().storage.insert(KEY.into(), progress.into());
    device
}

pub(super) fn open(device: &SharedDevice) -> Page {
    Page::open_on::<Grainfall>("{}", device)
}

fn stored(device: &SharedDevice) -> Value {
    serde_json::from_str(&device.borrow().storage[KEY]).unwrap()
}

pub(super) fn command(page: &mut Page, name: &str, value: &str) {
    page.tell(Input::Command(name, value));
    page.run_workers();
}

pub(super) fn win(page: &mut Page) {
    while let Some(op) = page.playthrough().suggestion() {
        page.click(&op);
    }
    assert!(page.playthrough().digest().won);
}

/// The words of the status and of every control and readout, in the order of the page.
pub(super) fn words(page: &Page) -> Vec<&str> {
    let mut words = vec![&page.screen().status];
    for control in page.screen().all_controls() {
        words.push(&control.label);
        if let Widget::Readouts(pairs) = &control.widget {
            words.extend(pairs.iter().flat_map(|(label, value)| [label, value]));
        }
    }
    words.into_iter().map(|words| words.get(Lang::En)).collect()
}

pub(super) fn notice(page: &Page) -> &str {
    page.notice().unwrap().get(Lang::En)
}

#[test]
fn released_progress_opens_and_two_tabs_both_keep_their_wins() {
    let device = device_with(SAMPLE);
    let (mut first, mut second) = (open(&device), open(&device));
    assert_eq!(first.playthrough().digest().hand, Slot(2).puzzle().level.board.rows());
    command(&mut second, "level", "1-4");
    win(&mut first);
    win(&mut second);
    assert_eq!(stored(&device)["stars"], json!({"1-1": 3, "1-2": 1, "1-3": 3, "1-4": 3}));
}

#[test]
fn every_released_record_survives_a_write() {
    let released = json!({
        "grainfallProgress": 1, "stars": {"1-1": 3, "10-6": 2}, "climb": "cw flip", "earned": 31, "spent": 4,
        "opened": 57, "awards": 0xf_ffff, "seen": 5, "lastDaily": 20_458, "streak": 6, "bestStreak": 9, "bestFloor": 11,
        "towerSeed": 77, "towerFloor": 8, "current": 12, "speed": 2, "hidesPreviews": 1,
    });
    let device = device_with(&released.to_string());
    command(&mut open(&device), "codex", "");
    let written = stored(&device);
    assert_eq!(written["hints"], json!([]), "it has been written again");
    released.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&written[key], value, "{key}"));
}

#[test]
fn stars_that_storage_refuses_are_not_shown_as_kept() {
    let device = SharedDevice::default();
    device.borrow_mut().storage_blocked = true;
    let mut page = open(&device);
    win(&mut page);
    command(&mut page, "next", "");
    page.click("cw");
    assert!(words(&page).windows(2).any(|pair| pair == ["Stars (not saved)", "3 / 171"]));
    page.reload();
    assert!(words(&page).windows(2).any(|pair| pair == ["Stars (not saved)", "3 / 171"]), "the tab still has them");
    device.borrow_mut().storage_blocked = false;
    page.click("cw");
    assert!(words(&page).contains(&"Stars") && stored(&device)["stars"] == json!({"1-1": 3}));
}

#[test]
fn a_level_in_play_outlasts_every_other_screen_and_level() {
    let mut page = open(&device_with(SAMPLE));
    page.click("cw");
    let position = page.playthrough().state_hash();
    for place in ["map", "codex", "awards", "workshop"] {
        command(&mut page, place, "");
        page.use_control("@back", None);
        assert!(page.playthrough().state_hash() == position && words(&page).contains(&"Restart"), "{place}");
    }
    for (place, value) in [("map", ""), ("level", "1-1"), ("daily", ""), ("tower", "")] {
        command(&mut page, place, value);
        command(&mut page, "map", "");
        page.click("@level 1-3");
        assert_eq!(page.playthrough().state_hash(), position, "{place}");
    }
}

#[test]
fn a_restart_and_a_change_of_level_can_be_undone() {
    let device = device_with(SAMPLE);
    let mut page = open(&device);
    page.click("cw");
    let position = page.playthrough().state_hash();
    for (name, value, offer) in [("restart", "", "starts again"), ("level", "1-1", "“1-3 Walls” are kept")] {
        command(&mut page, name, value);
        assert!(page.playthrough().ops().is_empty() && page.offer().unwrap().get(Lang::En).contains(offer), "{name}");
        page.put_back();
        assert_eq!(page.playthrough().state_hash(), position, "{name}");
    }
    win(&mut page);
    assert!(stored(&device)["stars"]["1-3"].is_u64(), "the level is still the campaign's, and earns stars");
}

#[test]
fn a_reload_returns_to_each_screen_and_mode() {
    let device = device_with(SAMPLE);
    let mut page = open(&device);
    for place in ["campaign", "map", "awards", "codex", "workshop", "try", "daily", "tower"] {
        command(&mut page, place, "");
        page.press("ArrowRight");
        page.run_workers();
        let (words_before, position) = (words(&page).join("|"), page.playthrough().state_hash());
        page.reload();
        page.run_workers();
        assert_eq!((words(&page).join("|"), page.playthrough().state_hash()), (words_before, position), "{place}");
    }
}

#[test]
fn a_hint_is_charged_once_for_a_position_however_it_is_reached_again() {
    let device = device_with(SAMPLE);
    let mut page = open(&device);
    command(&mut page, "hint", "");
    page.click("flip");
    page.press("z");
    for mut page in [page, open(&device)] {
        assert!(words(&page).contains(&"Hint (free)"));
        command(&mut page, "hint", "");
        assert_eq!((notice(&page), &stored(&device)["spent"]), ("Hint: Flip", &json!(2)));
        page.click("flip");
        assert!(words(&page).contains(&"Hint (1 hourglass)"));
    }
}

#[test]
fn damaged_progress_is_kept_aside_and_newer_progress_is_left_alone() {
    let device = device_with(&SAMPLE[..60]);
    let mut page = open(&device);
    assert!(notice(&page).contains("kept aside"));
    win(&mut page);
    assert_eq!(device.borrow().storage["grainfall.progress.damaged.1"], SAMPLE[..60]);
    assert_eq!(stored(&device)["stars"], json!({"1-1": 3}));
    let device = device_with(r#"{"grainfallProgress":2}"#);
    win(&mut open(&device));
    assert_eq!(stored(&device), json!({"grainfallProgress": 2}));
}

#[test]
fn a_chosen_level_is_shown_alone() {
    let device = device_with(SAMPLE);
    let mut page = Page::open_on::<Grainfall>(r#"{"params":{"level":["...","...","r.R"]}}"#, &device);
    assert_eq!(page.playthrough().digest().hand, ["...", "...", "r.R"]);
    assert!(!page.press("m"));
    win(&mut page);
    assert_eq!(device.borrow().storage[KEY], SAMPLE);
}

#[test]
fn a_hint_costs_an_hourglass_but_word_of_a_dead_end_is_free() {
    let device = device_with(SAMPLE);
    let mut page = open(&device);
    command(&mut page, "hint", "");
    command(&mut page, "hint", "");
    assert_eq!((notice(&page), &stored(&device)["spent"]), ("Hint: Flip", &json!(2)));
    (0..9).for_each(|_| page.click("cw"));
    command(&mut page, "hint", "");
    assert!(notice(&page).contains("can no longer be won") && stored(&device)["spent"] == 2);
}

#[test]
fn a_sideways_swipe_turns_and_a_slip_or_a_scroll_does_nothing() {
    let mut page = Page::open::<Grainfall>(r#"{"params":{"level":[".#R",".##","r.."]}}"#);
    for (across, down) in [(-80.0, 20.0), (10.0, -10.0), (80.0, -20.0), (20.0, -80.0), (0.0, 80.0)] {
        page.drag("@swipe", across, down);
    }
    assert_eq!(page.playthrough().ops(), ["ccw", "cw"]);
}

#[test]
fn a_won_daily_reopens_won() {
    let device = device_with(SAMPLE);
    device.borrow_mut().now = 20_458 * 86_400;
    let mut page = open(&device);
    command(&mut page, "daily", "");
    assert!(words(&page)[0].starts_with("You have won this daily"), "released progress has no moves to show");
    win(&mut page);
    let mut later = open(&device);
    command(&mut later, "daily", "");
    assert_eq!(later.playthrough().state_hash(), page.playthrough().state_hash());
    assert_eq!(stored(&device)["streak"], 2);
}

#[test]
fn a_streak_grows_by_the_day_and_breaks() {
    let device = device_with(SAMPLE);
    for (day, streak) in [(20_459, 3), (20_459, 3), (20_465, 1)] {
        device.borrow_mut().now = day * 86_400;
        let mut page = open(&device);
        command(&mut page, "daily", "");
        command(&mut page, "restart", "");
        win(&mut page);
        assert_eq!((&stored(&device)["streak"], &stored(&device)["bestStreak"]), (&json!(streak), &json!(3)));
    }
}

#[test]
fn the_tower_has_no_undo_even_by_reloading_and_one_life() {
    let device = device_with(SAMPLE);
    let mut page = open(&device);
    command(&mut page, "tower", "");
    win(&mut page);
    command(&mut page, "tower", "");
    page.click("cw");
    assert!(!page.press("z") && !page.screen().tools.undo);
    let mut page = open(&device);
    command(&mut page, "tower", "");
    assert_eq!(page.playthrough().ops(), ["cw"]);
    while !page.playthrough().is_over() {
        page.click("cw");
    }
    assert_eq!((&stored(&device)["towerFloor"], &stored(&device)["bestFloor"]), (&json!(0), &json!(2)));
}

#[test]
fn every_cheat_does_its_work() {
    let device = SharedDevice::default();
    let mut page = open(&device);
    for (cheat, key, value) in
        [("sand", "earned", 99), ("SKIP", "current", 1), ("UNLOCK", "opened", 57), ("ACHV", "awards", 0xf_ffff)]
    {
        command(&mut page, "cheat", cheat);
        assert_eq!(stored(&device)[key], value, "{cheat}");
    }
    command(&mut page, "start demo", "");
    (0..3).for_each(|_| command(&mut page, "demo", ""));
    assert!(page.playthrough().digest().won && stored(&device)["stars"] == json!({"1-1": 1}));
    command(&mut page, "cheat", "STARS");
    let before = stored(&device);
    command(&mut page, "console", "");
    (0..2).for_each(|_| command(&mut page, "cheat", "RESET"));
    assert_eq!(stored(&device)["stars"], json!({}));
    page.use_control("@unerase", None);
    assert_eq!((&stored(&device), &before["stars"]["10-6"]), (&before, &json!(3)));
}
