use super::*;
use crate::Lang;
use crate::scene::Effect;
use crate::testing::Page;

fn page(side: &str) -> Page {
    let mut page = Page::open::<Go>("{}");
    page.use_control("@strength", Some("0"));
    page.use_control("@side", Some(side));
    page
}

fn opened(sgf: &str) -> Page {
    let mut page = page("black");
    page.tell(Input::Command("opened", sgf));
    page
}

#[test]
fn the_computer_answers_as_either_colour() {
    let mut black = page("black");
    black.click("E5");
    assert!(black.screen().scene.regions.is_empty() && black.screen().status.get(Lang::En).contains("thinking"));
    black.run_workers();
    let mut white = page("white");
    white.run_workers();
    assert_eq!((black.playthrough().ops().len(), white.playthrough().ops().len()), (2, 1));
}

#[test]
fn keys_move_a_cursor_that_stays_on_the_board() {
    let mut page = page("both");
    (0..7).for_each(|_| _ = page.press("ArrowUp"));
    ["ArrowLeft", " ", "p"].into_iter().for_each(|key| assert!(page.press(key)));
    assert_eq!(page.playthrough().ops(), ["D9", "pass"]);
}

#[test]
fn each_overlay_adds_marks() {
    let mut page = opened("(;SZ[9];B[cc];W[gg];B[cg];W[gc])");
    let plain = page.screen().scene.clone();
    for overlay in ["policy", "search", "territory"] {
        page.use_control("@overlay", Some(overlay));
        assert_eq!(page.screen().scene, plain);
        page.run_workers();
        assert_ne!(page.screen().scene, plain, "{overlay}");
    }
}

#[test]
fn a_record_opens_with_its_set_up_and_saves_again() {
    let mut page = opened("(;SZ[13]KM[0.5]AB[dd][jj];W[cc];B[];W[];B[ee];B[ff])");
    assert_eq!(page.playthrough().ops(), ["C11", "E9", "pass", "F8"]);
    page.use_control("@save", None);
    let Some(Effect::Download { contents, .. }) = page.take_effects().pop() else { panic!("nothing was saved") };
    assert!(contents.contains("SZ[13]KM[0.5]AB[jj][dd]PL[W];W[cc];B[ee];W[];B[ff])"), "{contents}");
}

#[test]
fn a_record_that_repeats_a_position_opens_under_simple_ko() {
    let page = opened("(;SZ[5]AB[ad][be]AW[bd][cd][de];B[ce];W[ae];B[be])");
    assert_eq!(page.playthrough().snapshot()["moves"], 3);
    assert_eq!(page.playthrough().spec().json()["rules"]["superko"], false);
}

#[test]
fn a_bad_record_or_a_change_of_size_does_not_lose_the_game() {
    let mut page = page("both");
    ["C3", "D4"].into_iter().for_each(|vertex| page.click(vertex));
    page.tell(Input::Command("opened", "(;SZ[9];B[aa];W[aa])"));
    assert!(page.notice().unwrap().get(Lang::En).contains("move 2"));
    page.use_control("@size", Some("13"));
    assert_eq!(page.playthrough().ops().len(), 2);
    page.tell(Input::Command("newGame", ""));
    assert_eq!((page.playthrough().ops().len(), &page.playthrough().snapshot()["size"]), (0, &13.into()));
}

#[test]
fn passing_with_dead_stones_on_the_board_asks_first() {
    let mut page = opened("(;SZ[5]AW[aa]AB[ab:eb][ca][ea][ac:ae][cc:ce][ec:ee][bd][dd])");
    page.use_control("@pass", None);
    assert!(page.playthrough().ops().is_empty());
    assert!(matches!(page.take_effects().pop(), Some(Effect::Confirm { name: "passAnyway", .. })));
}
