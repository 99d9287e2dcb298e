use super::import;
use crate::games::text::lint;
use crate::games::text::testing::faults;
use crate::{Catalog, Lang, Spec};
use proptest::prelude::*;
use serde_json::{Value, json};

/// The story of a file, in the format named, which starts at its first passage.
pub(super) fn spec(format: &str, passages: &str) -> Spec {
    let import = import(&format!(":: StoryData\n{{\"format\":\"{format}\"}}\n{passages}")).unwrap();
    Catalog::builtin().spec("story").unwrap().with(&import.changes).unwrap()
}

fn report(format: &str, passages: &str) -> String {
    lint(&spec(format, passages)).unwrap().text(Lang::En)
}

fn endings(passages: &str) -> Vec<String> {
    let spec = spec("Harlowe", passages);
    assert_eq!(faults(&spec), [""; 0], "{passages}");
    let endings = spec.json()["nodes"].as_array().unwrap().iter().filter(|node| node["ending"] != "none");
    endings.map(|node| node["id"].as_str().unwrap().to_owned()).collect()
}

fn story(file: &str) -> (Value, Vec<String>) {
    let import = import(file).unwrap();
    let spec = Catalog::builtin().spec("story").unwrap().with(&import.changes).unwrap();
    (spec.json().clone(), import.warnings.iter().map(|warning| warning.get(Lang::En).to_owned()).collect())
}

#[test]
fn macros_and_code_are_named() {
    let (_, warnings) =
        story(":: A\n<<set $a to 1>><<set $b to 2>>[[B]]\n:: Code [script]\n[[no]]\n:: B [end]\n<<set $c to 3>>");
    assert_eq!(
        warnings,
        [
            "passage \"Code\" (line 3) is code or page furniture, and is not run",
            "the macro <<set>> is not run: 3 in all, first in passage \"A\" (line 1)"
        ]
    );
}

#[test]
fn headers_follow_the_specification() {
    let file = "\u{feff}notes\r\n::StoryTitle\r\n 夜航 \r\n\r\n:: a \\[1\\] \\\\ \\q[x win]{\"position\":\"1,2\"}\r\none\r\n :: two\r\n\r\n\r\n:: Start {bad\r\n";
    let (spec, warnings) = story(file);
    assert_eq!((&spec["name"], &spec["state"]["node"], warnings.len()), (&json!("夜航"), &json!("Start"), 0));
    let first = &spec["nodes"][0];
    assert_eq!([&first["id"], &first["text"], &first["ending"]], ["a [1] \\ q", "one\n :: two", "win"]);
}

#[test]
fn story_data_names_the_start_and_bad_data_is_only_a_warning() {
    assert_eq!(story(":: StoryData\n{\"start\":\"B\",\"zoom\":0.6}\n:: Start\n:: B").0["state"]["node"], "B");
    let (spec, warnings) = story(":: StoryData\n{\"start\n:: A\n:: B");
    assert!(spec["state"]["node"] == "A" && warnings[0].starts_with("passage \"StoryData\" (line 1): ignored"));
    assert!(story(":: StoryData\n{\"format\":\"Chapbook\"}\n:: A").1[0].contains("Chapbook's own markup is not run"));
}

#[test]
fn a_passage_without_links_ends_the_story_unless_endings_are_tagged() {
    assert_eq!(story(":: A\n[[B]]\n:: B").0["nodes"][1]["ending"], "end");
    assert_eq!(story(":: A\n[[B]] [[C]]\n:: B\n:: C [lose]").0["nodes"][1]["ending"], "none");
}

#[test]
fn an_escaped_space_is_part_of_a_name() {
    let file = ":: A\r[[a-> Room]] [[b->Room]] [[c->Room ]]\r\\:: kept\r:: \\ Room\r:: Room\r:: Room\\  [x]";
    let nodes = spec("Harlowe", file).json()["nodes"].clone();
    for (index, id) in [" Room", "Room", "Room "].into_iter().enumerate() {
        assert_eq!([&nodes[0]["choices"][index]["next"], &nodes[index + 1]["id"]], [id, id]);
    }
    assert_eq!(nodes[0]["text"], "a b c\n:: kept");
    assert_eq!(faults(&spec("Harlowe", ":: A\n[[Room]] [[B]]\n:: \\ Room\n:: B"))[0], "dangling A");
}

#[test]
fn a_passage_that_only_starts_over_is_an_ending() {
    let fork = ":: Dock\n[[Sail]] [[Stay]]\n";
    for (sail, stay, expected) in [
        ("[[Play again->Dock]]", "[[再玩一次？->Dock]]", &["Sail", "Stay"][..]),
        ("(link: \"Once more\")[(restart:)]", "Drowned.", &["Sail", "Stay"]),
        ("The End. [[Dock]]", "(link-undo: \"Oops\") [[Try again->Dock]]", &["Sail", "Stay"]),
        ("[[Rejouer->Dock]]", "[[Go back->Dock]]", &["Sail"]),
        ("Land!", "A side room. [[Dock]]", &["Sail"]),
        ("Land!", "[[Play again->Dock]] [[Sail]]", &["Sail"]),
        ("[[Encore->Dock]]", "[[Encore->Dock]]", &["Sail", "Stay"]),
    ] {
        assert_eq!(endings(&format!("{fork}:: Sail\n{sail}\n:: Stay\n{stay}")), expected, "{sail} {stay}");
    }
    assert_eq!(endings(":: Title\n[[One]]\n:: One\n[[Two]]\n:: Two\n[[Start over->One]]"), ["Two"]);
}

#[test]
fn guessed_endings_are_named_once_with_the_way_to_tag_them() {
    let (_, warnings) = story(":: A\n[[B]] [[C]]\n:: B\nYou sail away, and are never seen again.\n:: C\nTODO");
    assert!(warnings.len() == 1 && warnings[0].contains("taken as endings: \"C\", \"B\". "), "{warnings:?}");
    assert!(warnings[0].ends_with("\":: Name [end]\""));
    assert_eq!(story(":: A\n[[B]]\n:: B [End]").1, [""; 0]);
    assert_eq!(faults(&spec("", ":: A\n[[B]]\n:: B\n[[C]]\n:: C\n[[B]]")), ["trap A"]);
}

#[test]
fn what_code_could_put_right_is_a_doubt_and_the_rest_is_still_a_fault() {
    let file = ":: A\n[[Go|$next]] [[Pit]] [[Typo]] [[Maze]]\n:: Pit\n:: Maze\n<<goto $exit>>\n:: Cup [win]";
    assert_eq!(faults(&spec("SugarCube", file)), ["dangling A", "trap Pit"]);
    let text = report("SugarCube", file);
    assert!(text.contains("\"A\": cannot tell where $next leads\n"), "{text}");
    assert!(text.contains("\"Cup\": no written choice leads here") && !text.contains("no way to win"), "{text}");
    // A hidden link that no reader can get to excuses nothing.
    let file = ":: A\n[[B]]\n:: B [end]\n:: C\n(goto: $x)";
    assert_eq!(faults(&spec("Harlowe", file)), ["unreachable C"]);
}

#[test]
fn scripts_menus_and_epilogues_make_no_false_fault() {
    for (format, rest) in [
        ("SugarCube", ":: Code [script]\n// Don't.\n$(document).on('x', () => Engine.play(State.variables.to));"),
        ("SugarCube", ":: Code [script]\nDialog.wiki(Story.get('Map').text);"),
        ("SugarCube", ":: StoryMenu\n[[Map]]"),
        ("SugarCube", ":: StoryInit\n<<set $way to \"[[Map]]\">>"),
        ("SugarCube", ":: StoryCaption\n<<popup \"Map\">>"),
        ("Harlowe", ":: Top [header]\n(if: $lost)[(goto: \"Map\")]"),
        ("Harlowe", ":: C [end]\n[[Map]]\n:: Foot [footer]\n[[C]]"),
        ("SugarCube", ":: PassageFooter\n<<compass>>"),
        ("SugarCube", ":: StoryInit\n<<widget \"m\">>[[Map]]<</widget>>\n:: StoryMenu\n<<m>>"),
        ("Adventures", ""),
    ] {
        let file = format!(":: A\n[[B]]\n:: B [end]\n:: Map\n[[A]]\n{rest}");
        assert_eq!(faults(&spec(format, &file)), [""; 0], "{rest}");
    }
    let asked = ":: A\n<<if visited(\"Map\")>><<audio \"Map\" play>><<endif>>[[B]]\n:: B [end]\n:: Map\n[[A]]\n:: Code [script]\nsetup.x = 1;";
    assert_eq!(faults(&spec("SugarCube", asked)), ["unreachable Map"]);
}

#[test]
fn a_menu_that_returns_is_no_way_out_and_its_broken_link_is_one_fault() {
    let file = ":: A\n[[Pit]] [[B]]\n:: Pit\n:: B [end]\n:: Bag\n<<return>>\n:: StoryMenu\n[[Bag]] [[Mop]]";
    assert_eq!(faults(&spec("SugarCube", file)), ["dangling A", "trap Pit"]);
}

#[test]
fn an_included_passage_is_part_of_the_one_that_shows_it() {
    let story =
        spec("Harlowe", ":: Dock\nGulls. (display: \"Ways\")\n:: Ways\nA path. (display: 'Dock')\n[[Sea]]\n:: Sea");
    let nodes = &story.json()["nodes"];
    assert_eq!([&nodes[0]["text"], &nodes[0]["ending"], &nodes[1]["id"]], ["Gulls. A path.", "none", "Sea"]);
    assert_eq!(faults(&story), [""; 0]);
    assert_eq!(endings(":: A\n[[B]]\n:: B\n(display: \"Death\")\n:: Death [lose]"), ["B"]);
    let import = import(":: A [end]\n<<include \"Gone\">>").unwrap();
    assert!(import.warnings[0].get(Lang::En).ends_with("it includes \"Gone\", which does not exist"));
}

#[test]
fn inclusions_that_multiply_are_refused() {
    let level =
        |n: u32| format!(":: p{n}\n<!--{}-->{}\n", "x".repeat(1 << 20), format!("(display:\"p{}\")", n + 1).repeat(4));
    let message = import(&(0..8).map(level).collect::<String>()).err().unwrap().to_string();
    assert!(message.contains("included in others come to more than 128 MB"), "{message}");
}

#[test]
fn faults_name_the_passage_or_line() {
    let message = |file: &str| import(file).err().unwrap().to_string();
    assert_eq!(message(":: A\n\n:: A"), "passage \"A\" (line 3): the id \"A\" is used twice");
    assert_eq!(message(":: A\n:: [tag]"), "line 2: the passage has no name");
    assert_eq!(message(":: A [tag"), "line 1: the tags have no closing ]");
    assert_eq!(message(":: StoryData\n{\"start\":\"Z\"}\n:: A"), "StoryData: the start \"Z\" does not exist");
    assert!(message("<html>").starts_with("there is no Twee passage"));
    assert!(message(&format!(":: A\n{}", "[[B]]".repeat(201))).starts_with("passage \"A\" (line 1): too large"));
}

#[test]
fn a_huge_file_is_refused_or_its_warnings_are_cut_short() {
    let message = |file: &str| import(file).err().unwrap().to_string();
    assert_eq!(message(&":: A\n".repeat(200_001)), "there are more than 200000 passages");
    let links: String = (0..2500).map(|name| format!(":: {name}\n{}\n", "[[0]]".repeat(200))).collect();
    assert_eq!(message(&links), "there are more than 250000 passages and links in all");
    let macros: String = (0..2000).map(|name| format!("(m{name}:)")).collect();
    let (_, warnings) = story(&format!(":: A [end]\n{macros}(m0:)"));
    assert!(warnings.len() == 501 && warnings[0].contains("2 in all") && warnings[500].starts_with("further"));
}

proptest! {
    #[test]
    fn any_jumble_of_markup_is_a_story_or_an_error(
        format in "Harlowe|SugarCube|Snowman|Chapbook|",
        body in r#"(\[\[|\]\]|\]\[|\[|\]|<<|>>|<<=|<<goto |<<link |<</link>>|<<include |\(go-to:|\(link:|\(display:|\(v6m:\)|\(click:\?a\)|\|a>|\[img\[|<a data-passage=|</a>|>|\{link to:|\}|`|\)|"|'|->|<-|\||\\|/\*|\n|\n:: |a|夜| ){0,30}"#,
    ) {
        if let Ok(import) = import(&format!(":: StoryData\n{{\"format\":\"{format}\"}}\n:: Start\n{body}")) {
            prop_assert!(Catalog::builtin().spec("story").unwrap().with(&import.changes).is_ok());
        }
    }
}

#[test]
fn a_published_page_is_refused_with_what_to_do() {
    let page = "<!DOCTYPE html><style>\n::selection { color: red }\n</style><tw-storydata></tw-storydata>";
    assert!(super::import(page).err().unwrap().to_string().contains("export it from Twine as Twee"));
}
