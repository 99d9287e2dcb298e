use super::page::{command, notice, open, win, words};
use crate::games::grainfall::campaign::Slot;
use crate::games::grainfall::code;
use crate::scene::{Input, Phase, Point, Pointer};
use crate::testing::{Page, SharedDevice};

const KEY: &str = "grainfall.draft";
const FIRST: &str = "...... ...... ...#.. ...... ...... r.#..R";

fn workshop(device: &SharedDevice) -> Page {
    let mut page = open(device);
    command(&mut page, "workshop", "");
    page
}

/// The rows of the level whose share code shows.
fn shown(page: &Page) -> String {
    code::decode(&words(page).join(" ")).unwrap().board.rows().join(" ")
}

/// A press in the top left cell that jumps to `at` and ends so.
fn stroke(page: &mut Page, at: Point, end: Phase) {
    let from = Point::new(40.0, 40.0);
    for (phase, at) in [(Phase::Down, from), (Phase::Move, at), (end, at)] {
        page.tell(Input::Pointer(Pointer { name: "paint", value: "440", phase, from, at }));
    }
}

#[test]
fn a_quick_stroke_skips_no_cell_and_one_undo_takes_it_back() {
    let mut page = workshop(&SharedDevice::default());
    (0..2).for_each(|_| stroke(&mut page, Point::new(600.0, 40.0), Phase::Up));
    assert_eq!(shown(&page), FIRST.replacen("......", "######", 1));
    page.press("z");
    assert_eq!(shown(&page), FIRST);
}

#[test]
fn a_touch_that_becomes_a_scroll_paints_nothing() {
    let mut page = workshop(&SharedDevice::default());
    let before = page.screen().clone();
    stroke(&mut page, Point::new(42.0, 120.0), Phase::Cancel);
    assert_eq!(*page.screen(), before);
}

#[test]
fn a_smaller_side_erases_nothing_and_an_empty_one_is_refused() {
    let mut page = workshop(&SharedDevice::default());
    for side in ["5", "3", "7", "", "6"] {
        let before = shown(&page);
        page.use_control("@side", Some(side));
        assert_eq!((shown(&page) == before, page.notice().is_some()), (side.is_empty(), side.is_empty()), "{side}");
    }
    assert_eq!(shown(&page), FIRST);
}

#[test]
fn a_friends_code_is_played_and_edited_beside_the_draft() {
    let (device, level) = (SharedDevice::default(), Slot(20).puzzle().level);
    let mut page = workshop(&device);
    page.click("@paint 440");
    let (draft, stored) = (shown(&page), device.borrow().storage[KEY].clone());
    page.use_control("@import code", Some(&format!("Try {}.", code::encode(&level))));
    page.use_control("@try", None);
    assert_eq!(page.playthrough().digest().hand, level.board.rows());
    win(&mut page);
    command(&mut page, "workshop", "");
    stroke(&mut page, Point::new(400.0, 40.0), Phase::Up);
    let edited = shown(&page);
    page.use_control("@bench own", None);
    assert_eq!((shown(&page), &device.borrow().storage[KEY]), (draft.clone(), &stored));
    let mut later = workshop(&device);
    assert_eq!(shown(&later), draft);
    later.use_control("@bench opened", None);
    assert_eq!(shown(&later), edited);
}

#[test]
fn a_faulty_code_or_text_is_named_and_changes_nothing() {
    let mut page = workshop(&SharedDevice::default());
    for (action, typed, fault) in [("@import code", "GFL1:600A", "damaged"), ("@rows", "..", "3 to 16 rows")] {
        page.use_control(action, Some(typed));
        assert!(notice(&page).contains(fault), "{action}");
        assert_eq!(shown(&page), FIRST);
    }
}

#[test]
fn two_tabs_share_the_draft() {
    let device = SharedDevice::default();
    let (mut first, mut second) = (workshop(&device), open(&device));
    first.click("@paint 440");
    second.tell(Input::Stored(KEY));
    command(&mut second, "workshop", "");
    assert!(shown(&second) == shown(&first) && shown(&second) != FIRST);
}
