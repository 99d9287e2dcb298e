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

fn saved(page: &mut Page) -> String {
    page.use_control("@save", None);
    let Some(Effect::Download { contents, .. }) = page.take_effects().pop() else { panic!("nothing was saved") };
    contents
}

fn status(page: &Page) -> &str {
    page.screen().status.get(Lang::En)
}

/// Black's wall with a dead white stone behind it, and White's wall.
const WALLS: &str = "SZ[7]KM[0.5]AB[da:dg][ab:cb][ad:cd][af:cf]AW[aa][ea:eg][fb:gb][fd:gd][ff:gf]";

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
    assert_eq!(saved(&mut page), "(;SZ[13]KM[0.5]AB[dd][jj];W[cc];B[];W[];B[ee];B[ff])");
}

#[test]
fn a_record_that_repeats_a_position_opens_under_simple_ko() {
    let page = opened("(;SZ[5]AB[ad][be]AW[bd][cd][de];B[ce];W[ae];B[be])");
    assert_eq!(page.playthrough().snapshot()["moves"], 3);
    assert_eq!(page.playthrough().spec().json()["rules"]["superko"], false);
}

#[test]
fn a_bad_record_does_not_lose_the_game() {
    let mut page = page("both");
    ["C3", "D4"].into_iter().for_each(|vertex| page.click(vertex));
    for (sgf, cause) in [("(;SZ[9];B[aa];W[aa])", "move 2"), ("(;SZ[9]KM[999.5])", "rules.komiHalves")] {
        page.tell(Input::Command("opened", sgf));
        assert!(page.notice().unwrap().get(Lang::En).contains(cause));
        assert!(saved(&mut page).ends_with(";B[cg];W[df])\n"));
    }
}

#[test]
fn a_record_shows_its_own_result_and_is_saved_whole() {
    let rest = "PB[甲]PW[b\\]]DT[2020-01-02]XX[kept]C[a comment]";
    for (result, moves, words) in [
        ("B+20.5", ";B[];W[]", "Black wins by 20.5. So the record says. By area: Black 28, White 21"),
        ("B+R", "(;B[ba]C[main])(;B[ca]TR[aa])", "The record ends here. Black wins by resignation."),
        ("W+T", "", "The record ends here. White wins on time."),
    ] {
        let sgf = format!("(;CA[GBK]{WALLS}RE[{result}]{rest}{moves})\n(;CA[GBK]SZ[9];B[aa])");
        let mut page = opened(&sgf);
        assert!(status(&page).starts_with(words), "{}", status(&page));
        assert_eq!(saved(&mut page), sgf.replace("GBK", "UTF-8"));
        page.reload();
        assert_eq!(saved(&mut page), sgf.replace("GBK", "UTF-8"));
    }
}

#[test]
fn the_readers_moves_become_the_main_line_and_the_records_stay_as_variations() {
    for (sgf, undone, expected) in [
        ("(;SZ[9]PB[a];B[aa]C[x)])", 0, "(;SZ[9]PB[a];B[aa]C[x)];W[ee])"),
        ("(;SZ[9];B[aa];W[bb]C[(];B[cc])", 2, "(;SZ[9];B[aa](;W[ee])(;W[bb]C[(];B[cc]))"),
        ("(;SZ[9];B[aa](;W[bb])(;W[cc]))", 1, "(;SZ[9];B[aa](;W[ee])(;W[bb])(;W[cc]))"),
        (
            "(;SZ[9](;B[aa];W[bb](;B[cc])(;B[dd]))(;B[ff]))",
            2,
            "(;SZ[9](;B[aa](;W[ee])(;W[bb](;B[cc])(;B[dd])))(;B[ff]))",
        ),
        ("(;SZ[9]B[aa])", 1, "(;GM[1]FF[4]CA[UTF-8]AP[Ashdeck]RU[Chinese]SZ[9]KM[7.5];B[ee])(;SZ[9]B[aa])"),
    ] {
        let mut page = opened(sgf);
        (0..undone).for_each(|_| page.undo());
        page.click("E5");
        assert_eq!(saved(&mut page).replace('\n', ""), expected);
    }
    let mut page = opened("(;SZ[9]RE[W+3.5];B[aa];W[bb];B[cc])");
    (0..2).for_each(|_| page.undo());
    page.use_control("@resign", None);
    assert_eq!(saved(&mut page), "(;SZ[9]RE[B+R];B[aa](;)(;W[bb];B[cc]C[RE: W+3.5]))");
}

#[test]
fn a_handicap_game_is_written_with_ha_and_read_back_with_white_to_play() {
    let mut page = page("both");
    page.use_control("@handicap", Some("2"));
    (0..2).for_each(|_| page.use_control("@pass", None));
    assert!(saved(&mut page).contains("KM[0.5]HA[2]RE[B+78.5]AB[cg][gc]PL[W]"));
    for sgf in ["(;SZ[9]HA[2]AB[cg][gc])", "(;SZ[9]HA[2];B[cg];B[gc])"] {
        let spec = opened(sgf).playthrough().spec().json().clone();
        assert_eq!(spec, *page.playthrough().spec().json(), "{sgf}");
    }
}

#[test]
fn the_computer_takes_a_pass_in_a_settled_game_and_dead_stones_can_be_marked_again() {
    let mut page = opened(&format!("(;{WALLS}PL[W])"));
    page.use_control("@side", Some("white"));
    page.use_control("@pass", None);
    page.run_workers();
    assert_eq!(page.playthrough().ops(), ["pass", "count A7"]);
    assert!(status(&page).starts_with("Black wins by 6.5.") && page.screen().scene.ending.is_some());
    let sgf = saved(&mut page);
    assert!(sgf.contains("RE[B+6.5]") && opened(&sgf).playthrough().ops() == page.playthrough().ops(), "{sgf}");
    // D1 is under the banner, which a click moves to the other edge and a second one brings back.
    page.click("@mark D1");
    assert_eq!(page.playthrough().ops(), ["pass", "count A7"]);
    page.click("@banner");
    page.click("@mark A7");
    page.run_workers();
    assert_eq!(page.playthrough().ops(), ["pass", "pass"]);
    assert_eq!(opened(&saved(&mut page)).playthrough().ops(), ["pass", "pass"]);
}

#[test]
fn the_reader_can_resign_while_the_computer_thinks() {
    let mut page = page("black");
    page.click("E5");
    page.use_control("@resign", None);
    page.run_workers();
    assert_eq!(status(&page), "White wins by resignation. Black resigned.");
}

#[test]
fn a_computer_that_was_left_waiting_offers_to_go_on_and_keeps_its_colour() {
    let mut page = page("black");
    page.click("E5");
    page.take_effects();
    page.tell(Input::Changed { by_player: false });
    assert!(page.screen().scene.regions.is_empty() && !page.press("p") && status(&page).contains("Computer's move"));
    page.use_control("@move", None);
    page.run_workers();
    assert_eq!(page.playthrough().ops().len(), 2);
}

#[test]
fn a_new_game_after_a_record_is_a_clean_one_against_the_computer() {
    let mut page = opened("(;SZ[9]PB[someone]KM[0.5]AB[cc]AW[dd];B[aa])");
    page.new_game();
    let spec = page.playthrough().spec().json();
    assert_eq!(
        json!([spec["state"]["black"], spec["state"]["white"], spec["rules"]["komiHalves"]]),
        json!(["", "", 15])
    );
    page.click("E5");
    page.run_workers();
    assert!(page.playthrough().ops().len() == 2 && !saved(&mut page).contains("someone"));
}

#[test]
fn a_record_that_was_replaced_comes_back_whole() {
    let sgf = "(;SZ[9]PB[someone]KM[0.5]AB[cc]C[a problem])";
    let acts: [fn(&mut Page); 3] = [
        Page::new_game,
        |page| page.use_control("@size", Some("13")),
        |page| page.tell(Input::Command("opened", "(;SZ[9];B[aa])")),
    ];
    for act in acts {
        let mut page = opened(sgf);
        act(&mut page);
        assert!(page.offer().is_some() && !saved(&mut page).contains("someone"));
        page.put_back();
        assert_eq!(saved(&mut page), sgf);
    }
}

#[test]
fn a_reload_keeps_the_readers_colour() {
    let mut page = page("white");
    page.reload();
    page.run_workers();
    assert_eq!(page.playthrough().ops().len(), 1);
    assert!(status(&page).ends_with("White to play."));
}
