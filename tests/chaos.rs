//! `ashdeck diverge` and the complexity study, through the command line.
#![cfg(all(feature = "cli", feature = "chaos"))]

use serde_json::{Value, json};
use std::process::{Command, Output};

const ASHDECK: &str = env!("CARGO_BIN_EXE_ashdeck");

fn stdout(arguments: &[&str]) -> String {
    let output = Command::new(ASHDECK).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn arena(ops: &str, more: &[&str]) -> String {
    stdout(&[&["run", "arena", "--ops", ops], more].concat())
}

fn diverge(a: &str, b: &str, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a", a), ("b", b)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Command::new(ASHDECK).current_dir(&folder).args(["diverge", "a", "b"]).args(flags).output().unwrap()
}

fn parting(a: &str, b: &str) -> Value {
    let output = diverge(a, b, &["--format", "json"]);
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(i32::from(found["same"] != true)));
    found
}

/// Two gentle shots that touch nothing, so that one ball's place is all that the second can change.
const AIMED: &str = "shoot 0 180 10,shoot 5 0 10";
const MISSED: &str = "shoot 0 180 10,shoot 5 0 11";

#[test]
fn two_saves_part_at_a_step_and_a_field() {
    let (a, b) = (arena(AIMED, &["--save"]), arena(MISSED, &["--save"]));
    let found = parting(&a, &b);
    assert_eq!([&found["step"], &found["field"]], [&json!(2), &json!("balls.5.x")]);
    assert_eq!(found["ops"], json!(["shoot 5 0 10", "shoot 5 0 11"]));
    let text = String::from_utf8(diverge(&a, &b, &[]).stdout).unwrap();
    assert!(text.starts_with("The runs part at step 2, first in balls.5.x."), "{text}");
}

#[test]
fn a_trace_gives_the_step_in_any_form_and_agrees_with_its_own_save() {
    let (save, lines) = (arena(AIMED, &["--save"]), arena(AIMED, &["--trace"]));
    let array = json!(lines.lines().collect::<Vec<_>>()).to_string();
    for trace in [&lines, &array, &format!("\u{feff}{}\r\n", lines.to_uppercase().replace('\n', "\r\n"))] {
        assert_eq!(parting(&save, trace)["same"], true);
        let found = parting(trace, &arena(MISSED, &["--trace"]));
        assert_eq!([&found["step"], &found["field"]], [&json!(2), &Value::Null]);
    }
}

#[test]
fn a_run_that_stops_early_parts_where_it_ends() {
    let found = parting(&arena("shoot 0 180 10", &["--save"]), &arena(AIMED, &["--save"]));
    assert_eq!(
        [&found["step"], &found["steps"], &found["ops"]],
        [&json!(2), &json!([1, 2]), &json!([null, "shoot 5 0 10"])]
    );
}

#[test]
fn a_difference_in_hidden_state_is_followed_until_it_shows() {
    let a = arena("shoot 2 0 100,shoot 5 0 10", &["--save"]);
    let found = parting(&a, &arena("shoot 2 0 100,shoot 5 0 11", &["--save", "--set", "params.aimError=900"]));
    assert_eq!([&found["step"], &found["fieldStep"]], [1, 2]);
    assert_eq!(found["spec"], json!([{"path": "params.aimError", "a": 500, "b": 900}]));
}

#[test]
fn a_spec_stands_for_its_policys_game() {
    let found = parting(r#"{"game": "logistic"}"#, r#"{"game": "logistic", "params": {"r": "3.999999999"}}"#);
    assert_eq!([&found["step"], &found["field"], &found["steps"]], [&json!(1), &json!("x"), &json!([60, 60])]);
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let save = arena(AIMED, &["--save"]);
    for (other, message) in [
        (" \n", "b: it is empty"),
        ("0123456789abcdef\nnonsense", "b: neither a save nor a trace: entry 2, \"nonsense\""),
        ("[1]", "b: neither a save nor a trace: entry 1"),
        (&save[..save.len() / 2], "b: line 1"),
        (r#"{"game": "logistic"}"#, "different games: arena and logistic"),
    ] {
        let output = diverge(&save, other, &[]);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && output.stdout.is_empty() && said.contains(message), "{said}");
    }
}

fn complexity(game: &str, options: &[&str]) -> Value {
    let options = options.iter().flat_map(|option| ["--option", option]);
    let arguments: Vec<&str> = ["study", "complexity", game, "--format", "json"].into_iter().chain(options).collect();
    serde_json::from_str(&stdout(&arguments)).unwrap()
}

#[test]
fn each_stream_has_its_own_symbols() {
    let [events, ops, verbs] =
        ["stream=events", "stream=ops", "stream=verbs"].map(|stream| complexity("arena", &[stream]));
    assert_eq!(events["alphabet"], 6);
    assert_eq!(verbs["counts"], json!([{"symbol": "shoot", "count": ops["length"]}]));
    assert_eq!([&ops["tooShort"], &verbs["tooShort"]], [true, false], "hardly any shot is played twice");
}

#[test]
fn games_that_the_seed_does_not_change_count_once() {
    assert_eq!(complexity("logistic", &["games=50"])["length"], 60);
}

#[test]
fn typed_symbols_may_be_letters_or_words() {
    assert_eq!(complexity("logistic", &["symbols=ACCA"])["length"], 4);
    assert_eq!(
        complexity("logistic", &["symbols=left right left"])["counts"][0],
        json!({"symbol": "left", "count": 2})
    );
    assert_eq!(complexity("logistic", &["symbols=0110"])["length"], 4);
}
