//! `lint`, `twee` and `play` on the text engines, through the real binary.
#![cfg(all(feature = "cli", feature = "text"))]

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

const TWEE: &str = "tests/text/lighthouse.twee";

/// The exit code, stdout and stderr.
fn ashdeck(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ashdeck"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn the_default_world_and_story_pass_the_lint() {
    let (code, report, _) = ashdeck(&["lint", "adventure"], "");
    assert!(
        code == 0
            && report.contains("length 3: go north, go east, take treasure")
            && report.ends_with("Lint: no faults\n")
    );
    assert!(ashdeck(&["lint", "story", "--lang", "zh"], "").1.contains("最短通关 2 步"));
}

#[test]
fn a_fault_exits_with_1_and_bad_input_with_2() {
    let (code, report, _) = ashdeck(&["lint", "story", "--set", "nodes.1.choices.0.next=lmap"], "");
    assert_eq!(code, 1);
    assert!(report.starts_with(
        "\"cave\": choice 1 leads to \"lmap\", which does not exist\n\"lamp\": this ending cannot be reached\n"
    ));
    let (code, _, message) = ashdeck(&["lint", "mud"], "");
    assert!(code == 2 && message.contains("lint checks adventure and story"));
    let (code, _, message) = ashdeck(&["twee", "-"], ":: A\n:: A");
    assert!(code == 2 && message.contains("passage \"A\" (line 2)"));
}

#[test]
fn a_twee_file_lints_as_the_spec_made_from_it_and_its_route_wins() {
    let (code, spec, warnings) = ashdeck(&["twee", TWEE], "");
    assert!(
        code == 0 && ["<<set>>", "<<goto>>", "<<if>>", "\"Styles\""].iter().all(|name| warnings.contains(name)),
        "{warnings}"
    );
    let (code, report, _) = ashdeck(&["lint", TWEE, "--json"], "");
    assert_eq!((code, &report), (1, &ashdeck(&["lint", "-", "--json"], &spec).1));
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(
        report["faults"],
        json!([{"kind": "trap", "place": "Cupboard", "message": "no ending can be reached from here"}])
    );
    assert!(ashdeck(&["run", "-", "--ops", &report["winningOps"].to_string()], &spec).1.contains("\"won\":true"));
    assert!(ashdeck(&["lint", TWEE, "--set", "state.node=Hoist"], "").1.contains("length 1: choose 1"));
}

#[test]
fn lint_says_what_it_guessed_and_what_it_cannot_tell_without_failing() {
    let (_, spec, warnings) = ashdeck(&["twee", "-"], ":: A\n[[B]] <<goto $far>>\n:: B\n[[Play again->A]]\n:: C\nTODO");
    assert_eq!(warnings.matches("taken as endings: \"B\", \"C\"").count(), 1, "{warnings}");
    let (code, report, _) = ashdeck(&["lint", "-", "--json"], &spec);
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!((code, &report["faults"], &report["exact"]), (0, &json!([]), &json!(false)));
    assert_eq!(report["doubts"][0], json!({"places": ["A"], "message": "cannot tell where $far leads"}));
}

#[test]
fn twee_writes_no_spec_that_is_too_large_to_open() {
    // JSON takes six bytes for each of these characters.
    let file = |passages: u32, length: usize| -> String {
        (0..passages).map(|name| format!(":: {name}\n{}\n", "\u{1}".repeat(length))).collect()
    };
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("story.json");
    let (code, _, message) = ashdeck(&["twee", "-", "--out", out.to_str().unwrap()], &file(290, 20_000));
    assert!(code == 2 && message.contains("could not be opened, so none is written") && !out.exists(), "{message}");
    // This one fits only without indentation.
    let (code, ..) = ashdeck(&["twee", "-", "--out", out.to_str().unwrap()], &file(1000, 5577));
    assert!(code == 0 && (33_000_000..=32 << 20).contains(&out.metadata().unwrap().len()));
}

#[test]
fn each_game_plays_in_the_terminal() {
    for (game, typed, expected) in [
        ("adventure", "xyzzy\n北\n东\n拿宝物\n", "You have won."),
        ("story", "1\n1\n", "They set another place."),
        ("mud", "go forest\n", "the birds stop too"),
        ("detective", "strike oar\n", "[x] oar (oar)"),
        ("tabletop", "add +2 Wren\ninitiative\n", "Round 1: Wren is up."),
    ] {
        let (code, shown, messages) = ashdeck(&["play", game], typed);
        assert!(code == 0 && messages.is_empty() && shown.contains(expected), "{game}: {shown}{messages}");
    }
}
