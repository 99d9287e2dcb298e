use super::{CASES, Detective, ITEMS, State, candidates, case, survives};
use crate::games::text::testing::{labels, last_lines, played, refusal};
use crate::scene::{Input, View};
use crate::testing::{Page, rules};
use crate::{Game, Lang, Log, Outcome, Rng};
use serde_json::json;
use std::collections::BTreeSet;

#[test]
fn nine_clues_leave_one_case_and_it_is_the_truth() {
    let (game, mut truths) = (rules::<Detective>("{}"), BTreeSet::new());
    for seed in 1..=2000 {
        let state = game.start(seed, &mut Log::silent());
        let left: Vec<_> = (0..CASES).map(case).filter(|case| survives(*case, state.cleared())).collect();
        assert_eq!(left, [state.truth]);
        truths.insert(state.truth);
    }
    assert_eq!(truths.len(), 64);
}

#[test]
fn fewer_clues_are_the_first_of_the_same_case() {
    for clues in 0..9 {
        let game = rules::<Detective>(&json!({"params": {"clues": clues}}).to_string());
        for seed in 1..=50 {
            let (few, all) =
                (game.start(seed, &mut Log::silent()), rules::<Detective>("{}").start(seed, &mut Log::silent()));
            assert!(few.truth == all.truth && few.clues == all.clues[..clues] && candidates(few.cleared()) > 1);
        }
    }
}

#[test]
fn the_truth_is_hidden_until_an_accusation_reveals_it() {
    let mut game = played::<Detective>("{}", &[]);
    assert!(game.snapshot()["truth"].is_null());
    game.finish();
    let truth = game.snapshot()["truth"].clone();
    let innocent = if truth[0] == "cook" { "doctor" } else { "cook" };
    let wrong = played::<Detective>("{}", &[&format!("accuse {innocent} oar attic")]);
    assert!(game.digest().won && wrong.is_over() && !wrong.digest().won && wrong.snapshot()["truth"] == truth);
    let told = |game| last_lines(game, Lang::En)[1].rsplit_once(", with the").unwrap().1.to_owned();
    assert_eq!(told(&wrong), told(&game));
}

#[test]
fn a_bot_cannot_see_the_truth() {
    let game = rules::<Detective>(r#"{"params":{"clues":0}}"#);
    let resampled = |seed| {
        let mut state = game.start(seed, &mut Log::silent());
        game.resample(&mut state, 0, &mut Rng::new(9, "bot"));
        state.truth
    };
    assert!((2..=20).all(|seed| resampled(seed) == resampled(1)));
}

#[test]
fn the_conservation_law_notices_a_mark_that_goes_wrong() {
    let game = rules::<Detective>("{}");
    let mut state = game.start(1, &mut Log::silent());
    for op in ["strike captain", "strike oar", "strike doctor", "restore oar"] {
        game.apply(&mut state, &game.parse(op).unwrap(), &mut Log::silent()).unwrap();
        assert!(game.digest(&state).damage_conserved, "{op}");
    }
    assert_eq!(game.digest(&state).dealt, 32);
    let (captain, attic) = (0, game.find("attic", ITEMS).unwrap().number);
    let bugs = [
        ("a strike wipes the earlier ones", 1 << attic),
        ("a strike takes its neighbour too", state.struck | 3 << attic),
        ("a strike is booked but not made", state.struck),
        ("a strike brings another item back", state.struck ^ 1 << attic ^ 1 << captain),
    ];
    game.mark(&mut state, attic, true, &mut Log::silent()).unwrap();
    for (bug, struck) in bugs {
        assert!(!game.digest(&State { struck, ..state.clone() }).damage_conserved, "{bug}");
    }
}

#[test]
fn bad_ops_and_specs_name_their_cause() {
    let mut game = played::<Detective>("{}", &["strike oar"]);
    assert!(matches!(game.step("strike oar"), Ok(Outcome::Refused(_))));
    assert!(game.step("strike butler").unwrap_err().to_string().contains("unknown item \"butler\""));
    assert!(
        game.step("accuse oar cook attic").unwrap_err().to_string().contains("Valid: captain, doctor, singer, cook")
    );
    assert_eq!(
        refusal::<Detective>(r#"{"rooms":[{"id":"a"},{"id":"oar"},{"id":"b c"},{}]}"#),
        "rooms.1.id: the id \"oar\" is used twice"
    );
}

#[test]
fn the_sheet_shows_the_cases_falling_and_the_form_follows_it() {
    let mut page = Page::open::<Detective>("{}");
    ["strike captain", "strike poker", "strike doctor", "restore poker"].iter().for_each(|op| page.click(op));
    assert!(labels(&page).contains(&"Cases: 64 › 48 › 36 › 24 › 32".to_owned()));
    page.use_control("@room", Some("cellar"));
    page.use_control("@accuse", None);
    assert_eq!(page.playthrough().ops().last().unwrap(), "accuse singer poker cellar");
}

#[test]
fn the_form_follows_a_hint_and_the_ending_names_the_truth() {
    let mut page = Page::open::<Detective>("{}");
    page.tell(Input::Hint("accuse cook oar cellar"));
    page.use_control("@accuse", None);
    assert_eq!(page.playthrough().ops(), ["accuse cook oar cellar"]);
    let reason = page.screen().scene.ending.clone().unwrap();
    assert!(
        reason.get(Lang::En).starts_with("It was ")
            && page.screen().status.get(Lang::En).ends_with(reason.get(Lang::En))
    );
}

#[test]
fn picks_are_recalled_only_in_their_own_columns() {
    let mut picks = [None; 3];
    Detective::recall(&mut picks, &Detective::remember(&[Some(2), Some(200), Some(9)]));
    assert_eq!(picks, [Some(2), None, Some(9)]);
}
