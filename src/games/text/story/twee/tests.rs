use super::{import, markup};
use crate::{Catalog, Lang};
use proptest::prelude::*;
use serde_json::{Value, json};

fn story(file: &str) -> (Value, Vec<String>) {
    let import = import(file).unwrap();
    let spec = Catalog::builtin().spec("story").unwrap().with(&import.changes).unwrap();
    (spec.json().clone(), import.warnings.iter().map(|warning| warning.get(Lang::En).to_owned()).collect())
}

fn links(source: &str) -> Vec<String> {
    markup::read(source).links.iter().map(|link| format!("{}={}", link.label, link.target)).collect()
}

#[test]
fn every_form_of_link_is_read() {
    assert_eq!(
        links("[[A]] [[b|B]] [[c->C]] [[D<-d]] [[e->f->G]] [[H<-i<-j]]"),
        ["A=A", "b=B", "c=C", "d=D", "e->f=G", "i<-j=H"]
    );
    assert_eq!(
        links("[[a|A][$x to 1]] (if: $x)[[[b->B]]] [[web|https://example.com]] <!-- [[C]] --> /* [[D]] */"),
        ["a=A", "b=B"]
    );
    assert_eq!(
        links(
            r#"<<goto "A">> <<link "b" "B">><</link>> <<button [[c|C]]>> <<link "d">> <<goto $e>> <<include [[F]]>>"#
        ),
        ["A=A", "b=B", "c=C"]
    );
    assert_eq!(
        links(r#"(go-to: "A") (link-goto: "b :)", 'B') (link-goto: "C") (go-to: $d) (link: "e")[x]"#),
        ["A=A", "b :)=B", "C=C"]
    );
}

#[test]
fn macros_leave_the_prose_and_are_named() {
    let body = markup::read(
        "(set: $n to $bag's length)\n\n\nA (small) door(if: (either: 1))[, ajar]. <<if $a>>1 << 2<</if>> [[Knock]].\n<% s.x %>\n* [[Leave]]\n",
    );
    assert_eq!(body.text, "A (small) door, ajar. 1 << 2 Knock.");
    assert_eq!(body.macros, ["(set:)", "(if:)", "<<if>>", "<% %>"]);
    let (_, warnings) =
        story(":: A\n<<set $a to 1>><<set $b to 2>>[[B]]\n:: Code [script]\n[[no]]\n:: B\n<<set $c to 3>>");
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
    let (_, warnings) = story(&format!(":: A\n{macros}(m0:)"));
    assert!(warnings.len() == 501 && warnings[0].contains("2 in all") && warnings[500].starts_with("further"));
}

proptest! {
    #[test]
    fn any_jumble_of_markup_is_a_story_or_an_error(body in r#"(\[\[|\]\]|\]\[|\[|\]|<<|>>|<<=|<<goto |\(go-to:|\)|"|'|->|<-|\||\\|/\*|\n|\n:: |a|夜| ){0,30}"#) {
        if let Ok(import) = import(&format!(":: Start\n{body}")) {
            prop_assert!(Catalog::builtin().spec("story").unwrap().with(&import.changes).is_ok());
        }
    }
}
