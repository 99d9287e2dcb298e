use crate::Lang;
use crate::games::grainfall::Grainfall;
use crate::games::grainfall::campaign::Slot;
use crate::scene::Input;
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

fn open(device: &SharedDevice) -> Page {
    Page::open_on::<Grainfall>("{}", device)
}

fn stored(device: &SharedDevice) -> Value {
    serde_json::from_str(&device.borrow().storage[KEY]).unwrap()
}

fn command(page: &mut Page, name: &str, value: &str) {
    page.tell(Input::Command(name, value));
    page.run_workers();
}

fn win(page: &mut Page) {
    while let Some(op) = page.playthrough().suggestion() {
        page.click(&op);
    }
    assert!(page.playthrough().digest().won);
}

fn notice(page: &Page) -> &str {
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
fn a_swipe_moves_and_a_slip_does_not() {
    let mut page = Page::open::<Grainfall>(r#"{"params":{"level":[".#R",".##","r.."]}}"#);
    for (across, down) in [(-80.0, 20.0), (10.0, -10.0), (80.0, -20.0), (20.0, -80.0), (0.0, 80.0)] {
        page.drag("@swipe", across, down);
    }
    assert_eq!(page.playthrough().ops(), ["ccw", "cw", "flip", "flip"]);
}

#[test]
fn one_undo_in_the_workshop_takes_back_the_last_stroke_that_changed_something() {
    let device = SharedDevice::default();
    let (mut page, draft) = (open(&device), || device.borrow().storage["grainfall.draft"].clone());
    command(&mut page, "workshop", "");
    let before = draft();
    (0..2).for_each(|_| page.click("@paint 440"));
    assert_ne!(draft(), before);
    page.press("z");
    assert_eq!(draft(), before);
}

#[test]
fn a_streak_grows_by_the_day_and_breaks() {
    let device = device_with(SAMPLE);
    for (day, streak) in [(20_459, 3), (20_459, 3), (20_465, 1)] {
        device.borrow_mut().now = day * 86_400;
        let mut page = open(&device);
        command(&mut page, "daily", "");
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
    command(&mut page, "cheat", "RESET");
    assert_eq!(stored(&device)["stars"]["10-6"], 3, "a reset waits to be confirmed");
    command(&mut page, "reset", "");
    assert_eq!(stored(&device)["stars"], json!({}));
}
