use super::*;
use crate::scene::{Effect, Input, Shape, View};
use crate::testing::{Page, rules};
use crate::{Lang, Spec};
use serde_json::json;

fn with_r(r: &str) -> Logistic {
    rules(&json!({"params": {"r": r}}).to_string())
}

#[test]
fn decimals_are_read_exactly_however_long() {
    assert_eq!(map::parse("4", 4), Some(1 << 64));
    assert_eq!(map::parse(" 0.20 ", 1), Some(922_337_203_685_477_580));
    assert_eq!(map::parse(".5", 1), Some(1 << 61));
    // 2⁻⁶² written out, and the same less one in its last place.
    let unit = "0.00000000000000000021684043449710088680149056017398834228515625";
    assert_eq!((map::parse(unit, 1), map::parse(&unit.replace("625", "624"), 1)), (Some(1), Some(0)));
}

#[test]
fn values_out_of_range_name_their_field() {
    let over = "4.00000000000000000000000000001";
    let cases = [over, "5", "-1", "", ".", "1e0", "3,5", "99999999999999999999"].map(|r| ("params", "r", r));
    for (part, key, value) in cases.into_iter().chain([("state", "x0", "1.01"), ("state", "x0", "-0.1")]) {
        let message = Spec::of::<Logistic>(&json!({part: {key: value}}).to_string()).err().expect(value).to_string();
        assert!(message.starts_with(&format!("{part}.{key}: expected a decimal from 0 to")), "{message}");
    }
}

#[test]
fn the_ends_of_the_range_stay_in_range() {
    assert_eq!(with_r("4").map.orbit(ONE / 2).take(4).collect::<Vec<_>>(), [ONE / 2, ONE, 0, 0]);
    assert_eq!(with_r("0").fate().cycle, [0]);
    let top: Logistic = rules(r#"{"state": {"x0": "1", "twinOffset": "1"}}"#);
    assert_eq!(top.starts, [ONE, 0]);
}

#[test]
fn the_lyapunov_exponent_has_its_known_values() {
    // One bit a step at R = 4; log₂|2 − R| at a fixed point; log₂|4 + 2R − R²| / 2 on the 2-cycle.
    assert_eq!(["4", "2.5", "3.2"].map(|r| with_r(r).fate().lyapunov), [1000, -1000, -1322]);
}

#[test]
fn one_op_of_many_steps_equals_many_ops_and_stops_at_the_end() {
    let game = with_r("3.9");
    let mut state = game.start(1, &mut Log::silent());
    game.apply(&mut state, &Op(MOST_STEPS), &mut Log::silent()).unwrap();
    assert_eq!(game.digest(&state), game.digest(&crate::kernel::rules::play_policy(&game, 1, &mut Log::silent())));
    assert!(["step 0", "step -1", "step 100001", "step 1 2", "go"].iter().all(|op| game.parse(op).is_err()));
}

fn r_of(page: &Page) -> &str {
    page.playthrough().spec().json()["params"]["r"].as_str().unwrap()
}

#[test]
fn a_click_chooses_r_more_finely_after_a_zoom() {
    let mut page = Page::open::<Logistic>("{}");
    page.click("@diagram");
    assert_eq!((r_of(&page), page.playthrough().is_over()), ("3.4", true));
    assert_eq!(page.screen().status.get(Lang::En), "x settles into a cycle of 2 points.");
    page.drag("@diagram", 20.0, 40.0);
    assert_eq!(r_of(&page), "3.4", "a drag only zooms");
    page.click("@diagram");
    assert!(r_of(&page).starts_with("3.42") && r_of(&page).len() > 5, "{}", r_of(&page));
    page.use_control("@r", Some("4.5"));
    assert!(page.notice().unwrap().get(Lang::En).starts_with("params.r"));
}

#[test]
fn the_whole_diagram_widens_to_show_a_small_r() {
    let mut page = Page::open::<Logistic>("{}");
    page.use_control("@r 2.5", None);
    page.click("@diagram");
    assert_eq!(r_of(&page), "2");
}

#[test]
fn the_diagram_fills_in_by_batches_and_then_stops() {
    fn strokes(nodes: &[crate::scene::Node]) -> usize {
        let count = |node: &crate::scene::Node| match &node.shape {
            Shape::Group(children) => strokes(children),
            Shape::Segments(segments) => segments.len(),
            _ => 0,
        };
        nodes.iter().map(count).sum()
    }
    let (mut page, mut counts) = (Page::open::<Logistic>("{}"), Vec::new());
    while let Some(Effect::Timer { name, .. }) = page.take_effects().pop() {
        counts.push(strokes(&page.screen().scene.nodes));
        assert!(counts.len() < 100);
        page.tell(Input::Command(name, ""));
    }
    assert!(counts.len() > 5 && counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}

#[test]
fn the_ledger_balances_on_any_run_and_trips_on_a_planted_bug() {
    let run = |game: &Logistic, stepper: &Logistic| {
        let mut state = game.start(1, &mut Log::silent());
        (0..MOST_STEPS).for_each(|_| stepper.advance(&mut state, &mut Log::silent()));
        state
    };
    for r in ["0", "1", "2", "3.57", "3.9999999", "4"] {
        assert!(with_r(r).is_accounted(&run(&with_r(r), &with_r(r))), "{r}");
    }
    let game = with_r("3.9");
    assert!(!game.is_accounted(&run(&game, &with_r("3.900000000001"))), "a wrong rate");
    let mut state = game.start(1, &mut Log::silent());
    game.advance(&mut state, &mut Log::silent());
    state.x += 1000;
    game.apply(&mut state, &Op(10), &mut Log::silent()).unwrap();
    assert!(!game.digest(&state).damage_conserved, "a step that slipped");
}

fn status_at(page: &mut Page, r: &str) -> String {
    page.tell(Input::Command("r", r));
    page.screen().status.get(Lang::En).to_owned()
}

#[test]
fn the_status_is_true_where_orbits_settle_slowly() {
    let mut page = Page::open::<Logistic>("{}");
    for (r, words) in [
        ("1", "x dies away to 0."),
        ("0.99999", "x dies away to 0."),
        ("1.00001", "x settles on 0.00001."),
        ("2.99999", "x settles on 0.6666656."),
        ("3", "x settles on 0.6666667."),
        ("3.00001", "x settles into a cycle of 2 points."),
        ("3.44948", "x settles into a cycle of 2 points."),
        ("3.54409", "R is near a fork"),
        ("3.569946", "The edge of chaos"),
        ("4", "Chaos: a small gap doubles about every step."),
    ] {
        let status = status_at(&mut page, r);
        assert!(status.starts_with(words), "{r}: {status}");
    }
}

#[test]
fn more_steps_run_on_until_the_twins_have_spread() {
    let mut page = Page::open::<Logistic>("{}");
    for (r, words) in [("3.58", "The twins parted at step"), ("3.57", "gap peaks near 0.0068")] {
        assert!(status_at(&mut page, r).ends_with("press More steps."));
        page.use_control("@more", None);
        let status = page.screen().status.get(Lang::En);
        assert!(status.contains(words) && page.playthrough().is_over(), "{status}");
    }
    let steps = page.playthrough().digest().turn;
    page.use_control("@more", None);
    assert_eq!(page.playthrough().digest().turn, 2 * steps);
}

#[test]
fn the_diagram_follows_a_landmark_out_of_a_zoom() {
    for (landmark, middle) in [("@r 3.1", "3.4"), ("@r 4", "3.4"), ("@r 2.5", "2")] {
        let mut page = Page::open::<Logistic>("{}");
        page.drag("@diagram", 20.0, 40.0);
        page.use_control(landmark, None);
        page.click("@diagram");
        assert_eq!(r_of(&page), middle, "{landmark}");
    }
}

#[test]
fn a_zoom_is_remembered_and_a_senseless_one_is_not() {
    let zoom = json!({"r": {"low": 3.5, "high": 3.6}, "x": {"low": 0.25, "high": 0.5}});
    let backward = json!({"r": {"low": 3.6, "high": 3.5}, "x": {"low": 0.0, "high": 1.0}});
    let mut ui = Default::default();
    for (memory, kept) in [(&zoom, &zoom), (&backward, &Value::Null)] {
        Logistic::recall(&mut ui, memory);
        assert_eq!(&Logistic::remember(&ui), kept);
    }
}

#[test]
fn undoing_a_new_game_brings_back_the_old_start() {
    let mut page = Page::open::<Logistic>("{}");
    page.play("step 3");
    let before = page.playthrough().save();
    page.new_game();
    assert_ne!(page.playthrough().spec().json()["state"]["x0"], "0.2");
    page.put_back();
    assert_eq!(page.playthrough().save(), before);
}
