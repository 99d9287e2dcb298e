//! The page: forms, secrets, endings and what fits on a phone.

use super::super::auction::Auction;
use super::super::battlefields::Battlefields;
use super::super::duel::Duel;
use super::super::fronts::Fronts;
use super::super::grid::{Bases, Neutrals};
use super::super::lane::Lane;
use super::super::tests::{for_each_variant, wander};
use super::{Look, Paper, Ui};
use crate::scene::{Align, Area, Context, Effect, Input, Node, Point, Screen, Shape, View, Widget, text_width};
use crate::testing::{self, Page};
use crate::{Game, Lang, Playthrough, Rng};
use serde_json::json;

fn open<P: Look>(rules: &str) -> Page {
    Page::open::<Paper<P>>(&format!(r#"{{"rules":{rules}}}"#))
}

fn for_two<P: Look>(rules: &str) -> Page {
    let mut page = open::<P>(rules);
    page.use_control("@seats", Some("two"));
    page
}

fn log(game: &Playthrough, lang: Lang) -> Vec<String> {
    let lines = game.log().iter().flat_map(|entry| entry.events.iter().map(|event| &event.line).chain(&entry.refusal));
    lines.map(|line| line.get(lang).to_owned()).collect()
}

fn on_phone<P: Look>(game: &Paper<P>, state: &<Paper<P> as Game>::State) -> Screen {
    let ui = Ui::alone_at(game.seat(state));
    game.draw(state, &Context { ui: &ui, cue: None, hint: None, hover: None, narrow: true, show: None })
}

#[test]
fn the_form_offers_only_numbers_that_can_be_completed() {
    let mut page = Page::open::<Paper<Bases>>("{}");
    page.use_control("@first", Some("1"));
    page.use_control("@second", Some("5"));
    let ranges = page.screen().controls.iter().filter_map(|control| match &control.widget {
        Widget::Number { range, .. } => Some(range.clone()),
        _ => None,
    });
    assert_eq!(ranges.collect::<Vec<_>>(), [1..=9, 5..=9, 9..=9]);
    page.use_control("@confirm", None);
    assert_eq!(page.playthrough().ops(), ["alloc 1 5 9"]);
}

#[test]
fn two_people_hand_the_screen_over_before_each_secret() {
    let mut page = Page::open::<Paper<Battlefields>>("{}");
    page.use_control("@seats", Some("two"));
    for side in ["A", "B", "A"] {
        let screen = page.screen();
        assert!(screen.status.get(Lang::En).starts_with(&format!("Pass the screen to {side}")));
        assert!(screen.scene.regions.is_empty() && !screen.tools.moves && !screen.tools.hint);
        assert_eq!(screen.scene.description.get(Lang::En).matches("holds [?]").count(), 2);
        page.use_control("@ready", None);
        assert_eq!(page.screen().scene.description.get(Lang::En).matches("holds [?]").count(), 1);
        page.click(&page.playthrough().legal()[0]);
        let passing = page.screen().clone();
        page.use_control("@ready", None);
        assert!(*page.screen() == passing, "a second tap took the screen");
        let Some(Effect::Timer { name, .. }) = page.take_effects().pop() else { panic!("the button stays shut") };
        page.tell(Input::Command(name, ""));
    }
}

#[test]
fn an_open_decision_between_two_people_is_no_secret() {
    let mut page = for_two::<Auction>("{}");
    page.play("alloc 5 5 5");
    assert!(page.screen().secret);
    page.play("alloc 5 5 5");
    assert!(!page.screen().secret && page.screen().tools.hint && page.screen().tools.moves);
}

#[test]
fn changing_the_bot_keeps_the_game() {
    let mut page = Page::open::<Paper<Duel>>("{}");
    page.use_control("@confirm", None);
    page.use_control("@botB", Some("search"));
    page.run_workers();
    assert_eq!(page.playthrough().spec().json()["params"]["botB"], "search");
    assert_eq!((page.playthrough().ops()[0].as_str(), page.playthrough().ops().len()), ("alloc 5 5 5", 2));
}

#[test]
fn the_form_follows_a_hint_and_can_then_be_changed() {
    let mut page = open::<Bases>("{}");
    page.tell(Input::Hint("alloc 2 4 9"));
    page.use_control("@confirm", None);
    assert_eq!(page.playthrough().ops(), ["alloc 2 4 9"]);
    let mut page = open::<Bases>("{}");
    page.use_control("@first", Some("9"));
    page.tell(Input::Hint("alloc 2 4 9"));
    page.use_control("@second", Some("6"));
    page.use_control("@confirm", None);
    assert_eq!(page.playthrough().ops(), ["alloc 2 6 7"]);
}

#[test]
fn whatever_is_sealed_the_rival_is_shown_the_same() {
    fn check<P: Look>(rules: &str) {
        let mut rng = Rng::new(1, "seals");
        let [mut first, mut second] = [(); 2].map(|()| for_two::<P>(rules));
        assert!(first.screen().secret && !open::<P>(rules).screen().secret);
        let is_sealing = |page: &Page| {
            let snapshot = page.playthrough().snapshot();
            snapshot["toMove"] == "A" && snapshot["sealed"] == true
        };
        for page in [&mut first, &mut second] {
            while is_sealing(page) {
                page.tell(Input::Command("ready", ""));
                page.play(rng.pick(&page.playthrough().legal()).unwrap());
            }
        }
        for _ in ["at the hand-over", "with the screen"] {
            assert!(first.screen() == second.screen() && first.screen().secret, "{}", P::INFO.id);
            assert_eq!(log(first.playthrough(), Lang::En), log(second.playthrough(), Lang::En));
            [&mut first, &mut second].into_iter().for_each(|page| page.tell(Input::Command("ready", "")));
        }
    }
    for_each_variant!(check);
}

#[test]
fn the_players_menu_tells_both_before_it_shows_a_secret() {
    for (mut page, sealed) in [(for_two::<Battlefields>("{}"), false), (for_two::<Auction>("{}"), true)] {
        if sealed {
            page.play("alloc 3 1 11");
        }
        for seating in ["a", "b", "bots"] {
            let before = page.screen().clone();
            page.use_control("@seats", Some(seating));
            page.run_workers();
            assert!(*page.screen() == before, "{seating}");
        }
        let Some(Effect::Confirm { question, name }) = page.take_effects().pop() else { panic!("nobody was asked") };
        assert!(question.get(Lang::En).starts_with("Both players"));
        page.tell(Input::Command(name, ""));
        page.run_workers();
        assert!(page.playthrough().is_over() && !page.screen().secret);
    }
    let mut nothing_hidden = for_two::<Duel>("{}");
    nothing_hidden.use_control("@seats", Some("a"));
    assert!(!nothing_hidden.screen().secret);
}

#[test]
fn a_refusal_in_the_log_gives_away_no_hand_and_no_sealed_choice() {
    let mut page = for_two::<Battlefields>("{}");
    let hand = page.playthrough().legal();
    page.play(&(1..=6).map(|card| format!("play {card}")).find(|op| !hand.contains(op)).unwrap());
    let refusal = log(page.playthrough(), Lang::En).pop().unwrap();
    assert!(refusal.starts_with("That cannot be played") && !refusal.contains(char::is_numeric), "{refusal}");
}

#[test]
fn a_reload_keeps_the_seats_and_the_form_but_hands_the_screen_over_again() {
    let mut page = for_two::<Duel>("{}");
    page.use_control("@ready", None);
    page.use_control("@first", Some("3"));
    page.reload();
    assert!(page.screen().secret && page.screen().status.get(Lang::En).starts_with("Pass the screen to A"));
    page.use_control("@ready", None);
    page.use_control("@confirm", None);
    assert_eq!(page.playthrough().ops(), ["alloc 3 5 7"]);
    let mut ui = Ui::alone_at(1);
    Paper::<Battlefields>::recall(&mut ui, &json!({"seating": 7}));
    assert_eq!(Paper::<Battlefields>::remember(&ui)["seating"], "a");
}

#[test]
fn chinese_has_no_space_between_its_characters() {
    fn check<P: Look>(rules: &str) {
        let (mut page, mut rng) = (for_two::<P>(rules), Rng::new(3, "words"));
        let mut read = Vec::new();
        while let Some(op) = rng.pick(&page.playthrough().legal()).filter(|_| page.playthrough().ops().len() < 60) {
            page.tell(Input::Command("ready", ""));
            let labels = page.screen().all_controls().into_iter().map(|control| &control.label);
            read.extend(labels.chain([&page.screen().status]).map(|text| text.get(Lang::Zh).to_owned()));
            page.play(op);
        }
        for line in read.into_iter().chain(log(page.playthrough(), Lang::Zh)) {
            let letters: Vec<char> = line.chars().collect();
            let is_stray = |three: &[char]| three[1] == ' ' && three[0] > '\u{2e80}' && three[2] > '\u{2e80}';
            assert!(!letters.windows(3).any(is_stray), "{line}");
        }
    }
    for_each_variant!(check);
}

/// The box of each Chinese label, by the estimate that layout uses.
fn label_boxes(nodes: &[Node], origin: Point, boxes: &mut Vec<(String, Area)>) {
    for node in nodes {
        let at = Point::new(origin.x + node.pose.at.x, origin.y + node.pose.at.y);
        match &node.shape {
            Shape::Group(children) => label_boxes(children, at, boxes),
            Shape::Label { text, size, align, widest, .. } if !text.get(Lang::Zh).trim().is_empty() => {
                let width = text_width(text.get(Lang::Zh), *size).min(widest.unwrap_or(f32::MAX));
                let left = match align {
                    Align::Left => at.x,
                    Align::Centre => at.x - width / 2.0,
                    Align::Right => at.x - width,
                };
                boxes.push((text.get(Lang::Zh).to_owned(), Area::new(left, at.y - size / 2.0, width, *size)));
            }
            _ => {}
        }
    }
}

#[test]
fn on_a_phone_no_labels_touch_and_a_form_has_at_most_four_rows() {
    fn check<P: Look>(rules: &str) {
        let game: Paper<P> = testing::rules(&format!(r#"{{"rules":{rules}}}"#));
        wander(&game, 2, |state, _| {
            let (screen, mut boxes) = (on_phone(&game, state), Vec::new());
            assert!(screen.controls.len() <= 4, "{}", P::INFO.id);
            label_boxes(&screen.scene.nodes, Point::new(0.0, 0.0), &mut boxes);
            for (index, (words, a)) in boxes.iter().enumerate() {
                for (others, b) in &boxes[..index] {
                    let is_apart = a.x >= b.x + b.width + 2.0
                        || b.x >= a.x + a.width + 2.0
                        || a.y >= b.y + b.height
                        || b.y >= a.y + a.height;
                    assert!(is_apart, "{}: {words} touches {others}", P::INFO.id);
                }
            }
        });
    }
    for_each_variant!(check);
}
