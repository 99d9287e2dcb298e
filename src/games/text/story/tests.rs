use super::Story;
use crate::games::text::limits::MOST_PARTS;
use crate::games::text::testing::{check_reset, faults, labels, last_lines, played, refusal};
use crate::scene::View;
use crate::testing::Page;
use crate::{Lang, Outcome, Playthrough, Rng, Spec};
use serde_json::{Value, json};

fn play(ops: &[&str]) -> Playthrough {
    played::<Story>("{}", ops)
}

fn node(id: &str, next: &[&str], ending: &str) -> Value {
    json!({"id": id, "choices": next.iter().map(|next| json!({"next": next})).collect::<Value>(), "ending": ending})
}

fn story(nodes: Vec<Value>) -> String {
    json!({"nodes": nodes}).to_string()
}

#[test]
fn the_lamp_wins_the_bridge_loses_and_both_can_turn_back() {
    let (won, lost) =
        (play(&["2", "2", "1", "1"]).digest(), play(&["choose 1", "choose 2", "choose 2", "choose 1"]).digest());
    assert!(won.won && won.hand == ["start", "mountain", "start", "cave", "lamp"]);
    assert!(lost.over && !lost.won && lost.hand == ["start", "cave", "start", "mountain", "bridge"]);
}

#[test]
fn back_pops_the_history_and_stops_at_the_start() {
    let mut game = play(&["1", "2", "back"]);
    assert_eq!((&game.snapshot()["path"], &game.snapshot()["choices"]), (&json!(["start", "cave"]), &json!([1])));
    assert_eq!(game.step("back"), Ok(Outcome::Played));
    assert!(matches!(game.step("back"), Ok(Outcome::Refused(_))) && matches!(game.step("3"), Ok(Outcome::Refused(_))));
    assert!(game.step("choose 0").is_err() && game.step("onward").is_err());
}

#[test]
fn reset_equals_a_fresh_start() {
    check_reset::<Story>();
}

#[test]
fn a_broken_story_names_the_node() {
    assert_eq!(refusal::<Story>(r#"{"nodes":[{"id":"a"},{"id":"a"}]}"#), "nodes.1.id: the id \"a\" is used twice");
    assert_eq!(refusal::<Story>(r#"{"nodes":[{"id":" "}]}"#), "nodes.0.id: the id is missing");
    let game = played::<Story>(&story(vec![node("a", &["b"], "none")]), &["1"]);
    assert_eq!(last_lines(&game, Lang::En), ["In \"a\", choice 1 leads to \"b\", which does not exist."]);
}

#[test]
fn the_lint_finds_each_kind_of_fault() {
    let nodes = vec![
        node("start", &["long", "short", "loop", "typo"], "none"),
        node("long", &["longer"], "none"),
        node("longer", &["end"], "none"),
        node("short", &["end", "stub"], "none"),
        node("end", &["after"], "win"),
        node("after", &["secret"], "none"),
        node("secret", &[], "lose"),
        node("loop", &["loop"], "none"),
        node("stub", &[], "none"),
    ];
    let spec = Spec::of::<Story>(&story(nodes)).unwrap();
    assert_eq!(
        faults(&spec),
        ["dangling start", "unreachable after", "unreachableEnding secret", "trap loop", "trap stub"]
    );
    let report = crate::games::text::lint(&spec).unwrap().text(Lang::En);
    assert!(
        report.contains("length 2: choose 2, choose 1\n") && report.contains("at most 3, from \"start\" to \"end\""),
        "{report}"
    );
}

#[test]
fn random_stories_are_won_by_the_lints_route_and_draw_wherever_one_goes() {
    let mut won = 0;
    for seed in 1..=60 {
        let mut rng = Rng::new(seed, "story");
        let size = rng.roll(40);
        let random_node = |id: u32| {
            let next: Vec<String> = (0..rng.below(8)).map(|_| rng.below(size + 1).to_string()).collect();
            let ending = ["win", "lose", "end"].get(rng.below(14) as usize).unwrap_or(&"none");
            node(&id.to_string(), &next.iter().map(String::as_str).collect::<Vec<_>>(), ending)
        };
        let spec = story((0..size).map(random_node).collect());
        let mut page = Page::open::<Story>(&spec);
        for _ in 0..10 {
            if let Some(op) = rng.pick(&page.playthrough().legal()) {
                page.use_control(op, None);
            }
            assert!(labels(&page).iter().any(|label| page.playthrough().snapshot()["node"] == **label), "seed {seed}");
        }
        let route = crate::games::text::lint(page.playthrough().spec()).unwrap().shortest_win;
        let mut game = played::<Story>(&spec, &[]);
        game.finish();
        assert_eq!(route.as_deref(), game.digest().won.then_some(game.ops()), "seed {seed}");
        won += u32::from(route.is_some());
    }
    assert!(won > 20);
}

#[test]
fn ten_thousand_nodes_draw_as_a_neighbourhood() {
    let link =
        |id: u32| node(&format!("n{id}"), &[&format!("n{}", id + 1), &format!("n{}", (id * 2).min(9999))], "none");
    let mut page = Page::open::<Story>(&story((0..9999).map(link).chain([node("n9999", &[], "win")]).collect()));
    ["choose 1", "choose 1", "choose 2", "choose 2"].iter().for_each(|op| page.click(op));
    let shown = labels(&page);
    assert!(
        ["n4", "n8", "n9", "n16", "n32"].iter().all(|id| shown.contains(&(*id).to_owned())) && shown.len() < 30,
        "{shown:?}"
    );
}

#[test]
fn an_ending_offers_a_restart_and_a_way_back() {
    let mut page = Page::open::<Story>("{}");
    assert!(page.press("2") && page.press("1") && page.playthrough().is_over());
    assert!(labels(&page).contains(&"2 · Cross the bridge".to_owned()));
    page.use_control("@unend", None);
    assert_eq!(page.playthrough().snapshot()["node"], "mountain");
    page.click("choose 1");
    page.use_control("@again", None);
    assert_eq!(page.playthrough().state_hash(), play(&[]).state_hash());
}

fn returning(id: &str, next: &[&str], leads: &str) -> Value {
    let mut node = node(id, next, "none");
    node["choices"].as_array_mut().unwrap().push(json!({"leads": leads}));
    node
}

#[test]
fn previous_goes_on_to_the_last_passage_and_back_takes_a_choice_back() {
    for (leads, path, expected) in
        [("previous", &["a", "bag", "map", "bag", "map"][..], &["trap map"][..]), ("back", &["a"], &[])]
    {
        let nodes = vec![
            returning("a", &["bag", "end"], leads),
            returning("bag", &["map"], leads),
            returning("map", &[], leads),
            node("end", &[], "win"),
        ];
        let mut game = played::<Story>(&story(nodes), &[]);
        assert!(matches!(game.step("3"), Ok(Outcome::Refused(_))) && game.legal().len() == 2);
        ["1", "1", "1", "2"].iter().for_each(|op| assert_eq!(game.step(op), Ok(Outcome::Played)));
        assert!(game.digest().hand == path && game.broken_invariants().is_empty(), "{leads}");
        assert_eq!(faults(game.spec()), expected, "{leads}");
    }
}

#[test]
fn no_reader_gets_from_a_reported_trap_to_an_ending() {
    let mut visits = 0;
    for seed in 1..=150 {
        let mut rng = Rng::new(seed, "returns");
        let mut random_node = |id: u32| {
            let next: Vec<String> = (0..rng.below(3) + u32::from(id == 0)).map(|_| rng.below(7).to_string()).collect();
            let next: Vec<&str> = next.iter().map(String::as_str).collect();
            match ["previous", "back"].get(rng.below(4) as usize) {
                Some(leads) => returning(&id.to_string(), &next, leads),
                None => node(&id.to_string(), &next, "none"),
            }
        };
        let nodes = (0..6).map(&mut random_node).chain([node("6", &[], "end")]).collect();
        let mut game = played::<Story>(&story(nodes), &[]);
        let reported = faults(game.spec());
        for _ in 0..6 {
            let mut is_trapped = false;
            game.seek(0);
            for _ in 0..20 {
                is_trapped |= reported.contains(&format!("trap {}", game.digest().player_hp));
                let choices: Vec<String> = game.legal().into_iter().filter(|op| op.starts_with("choose")).collect();
                rng.pick(&choices).into_iter().for_each(|op| drop(game.step(op)));
            }
            assert!(!(is_trapped && game.is_over()), "seed {seed}: {:?}", game.ops());
            visits += u32::from(is_trapped);
        }
    }
    assert!(visits > 100);
}

#[test]
fn a_fault_opens_its_passage_and_is_mended_there() {
    let nodes = vec![node("a", &["b"], "none"), node("b", &["a", "typo"], "none"), node("end", &[], "win")];
    let mut page = Page::open::<Story>(&story(nodes));
    let marks = |page: &Page| labels(page).iter().filter(|label| *label == "!").count();
    page.click("choose 1");
    assert_eq!(marks(&page), 3);
    page.use_control("@edit b", None);
    page.use_control("@text", Some("One.\n\nTwo."));
    page.use_control("@next", Some("end "));
    assert_eq!(page.playthrough().spec().json()["nodes"][1]["text"], "One.\n\nTwo.");
    assert!(marks(&page) == 0 && page.playthrough().snapshot()["node"] == "b");
    page.use_control("@add-choice", None);
    page.use_control("@next", Some("attic"));
    page.use_control("@create", None);
    assert_eq!(faults(page.playthrough().spec()), ["trap attic"]);
    page.use_control("@ending", Some("lose"));
    page.click("@edit b");
    page.use_control("@remove-choice", None);
    page.use_control("@close", None);
    assert_eq!(page.playthrough().legal()[..2], ["choose 1", "choose 2"]);
    page.use_control("choose 2", None);
    assert_eq!(page.playthrough().snapshot()["ending"], "lose");
}

#[test]
fn any_passage_of_a_large_story_can_be_found_and_one_language_edited_alone() {
    let passage = |id: u32| json!({"text": {"zh": format!("第{id}段"), "en": format!("Part {id}.")}});
    let mut page = Page::open::<Story>(&story((0..700).map(passage).collect()));
    page.use_control("@edit-here", None);
    page.use_control("@find", Some("part 650."));
    page.use_control("@text-zh", Some("改了"));
    assert_eq!(page.playthrough().spec().json()["nodes"][650]["text"], json!({"zh": "改了", "en": "Part 650."}));
    assert!(labels(&page).contains(&"node650".to_owned()));
    page.use_control("@text-en", Some(&"x".repeat(20_001)));
    assert!(page.notice().unwrap().get(Lang::En).contains("at most 20000 characters"));
}

#[test]
fn the_open_passage_and_the_imports_warnings_are_remembered() {
    let memory = json!({"editor": {"passage": "cave", "choice": 1}, "importWarnings": [["甲", "A"]]});
    let mut ui = Default::default();
    Story::recall(&mut ui, &memory);
    assert_eq!(Story::remember(&ui), memory);
    Story::recall(&mut ui, &json!({"editor": 7}));
    assert_eq!(Story::remember(&ui), Story::remember(&Default::default()));
}

#[test]
fn a_blank_node_or_choice_can_be_added_and_is_then_linted() {
    let spec = Spec::of::<Story>(r#"{"nodes":[{"choices":[{"next":"node1"},{}]},{"ending":"win"},{}]}"#).unwrap();
    assert_eq!(faults(&spec), ["dangling node0", "unreachable node2"]);
}

#[test]
fn a_story_with_too_many_choices_is_refused_though_each_list_is_in_range() {
    let passage = json!({"choices": vec![json!({}); 200]}).to_string();
    let story = format!(r#"{{"nodes":[{}]}}"#, vec![passage; MOST_PARTS / 201 + 1].join(","));
    assert_eq!(refusal::<Story>(&story), "nodes: there are more than 250000 nodes and choices in all");
}
