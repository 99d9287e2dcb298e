use super::Story;
use crate::games::text::limits::MOST_PARTS;
use crate::games::text::testing::{check_reset, faults, labels, last_lines, played, refusal};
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
