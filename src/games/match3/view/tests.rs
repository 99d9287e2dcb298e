use crate::Lang;
use crate::games::match3::Match3;
use crate::games::match3::campaign::STAGES;
use crate::testing::{Page, SharedDevice};
use serde_json::{Value, json};

fn status(page: &Page) -> &str {
    page.screen().status.get(Lang::En)
}

fn level(page: &Page) -> &Value {
    &page.playthrough().spec().json()["level"]
}

fn painter(layout: &[&str]) -> Page {
    let mut page = Page::open::<Match3>(&json!({"level": {"layout": layout}}).to_string());
    page.use_control("@mode paint", None);
    page
}

#[test]
fn the_map_opens_each_level_with_nothing_left_over_from_the_last() {
    let mut page = Page::open::<Match3>(r#"{"rules": {"minRun": 4}, "state": {"score": 50}}"#);
    for place in (0..STAGES.len()).rev() {
        page.use_control("@mode map", None);
        page.click(&format!("@level {place}"));
        assert_eq!(page.screen().status, STAGES[place].tip);
    }
}

#[test]
fn a_win_is_remembered_on_the_map_and_opens_the_next_level() {
    let device = SharedDevice::default();
    let mut spec = STAGES[0].spec.clone();
    spec["rules"]["policy"] = "search".into();
    let mut page = Page::open_on::<Match3>(&spec.to_string(), &device);
    while let Some(op) = page.playthrough().suggestion() {
        page.play(&op);
    }
    page.use_control("@level 1", None);
    assert_eq!(page.screen().status, STAGES[1].tip);

    let mut later = Page::open_on::<Match3>("{}", &device);
    later.use_control("@mode map", None);
    assert!(status(&later).contains("Next up: Level 2"), "{}", status(&later));
}

#[test]
fn every_level_draws_every_frame_of_a_game() {
    for stage in STAGES.iter() {
        let mut page = Page::open::<Match3>(&stage.spec.to_string());
        while let Some(op) = page.playthrough().suggestion() {
            page.play(&op);
        }
        assert!(page.screen().scene.ending.is_some(), "{}", stage.name);
    }
}

#[test]
fn a_stroke_becomes_the_spec_with_its_goal_and_can_be_undone() {
    let mut page = painter(&["....."; 5]);
    page.click("@brush 2");
    page.drag("@paint 6", 184.0, 0.0);
    page.click("@brush 4");
    page.click("@paint 7");
    assert_eq!(level(&page)["layout"][1], ".~5~.");
    assert_eq!([&level(&page)["goals"]["jelly"], &level(&page)["goals"]["crates"]], [true, true]);
    page.use_control("@unpaint", None);
    assert_eq!((&level(&page)["layout"][1], &level(&page)["goals"]["crates"]), (&json!(".~~~."), &json!(false)));
}

#[test]
fn a_draft_that_cannot_be_played_is_kept_and_explained() {
    let mut page = painter(&["rr...", ".....", "....."]);
    page.click("@brush 10");
    page.click("@paint 2");
    assert!(status(&page).contains("already make a line"), "{}", status(&page));
    assert_eq!(level(&page)["layout"][0], "rr...");
    page.click("@brush 1");
    page.click("@paint 0");
    assert_eq!(level(&page)["layout"][0], "#rr..");
}

#[test]
fn the_win_rate_follows_the_moves() {
    let wins = |moves: u32| {
        let spec = json!({"params": {"moveCount": moves}, "level": {"layout": vec!["....."; 5], "goals": {"red": 5}}});
        super::painter::win_rate(&crate::testing::rules::<Match3>(&spec.to_string()).settings).unwrap()["casual"]
            .as_u64()
    };
    assert!(Some(0) < wins(1) && wins(1) < wins(6));
}
