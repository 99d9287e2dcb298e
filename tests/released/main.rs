//! What the first release printed and stored must keep its meaning for ever.
//!
//! Every other file in this folder was made by that release's binary or pages. Add to them; never change one.
#![cfg(all(feature = "cli", feature = "games"))]

use ashdeck::Catalog;
use serde_json::{Map, Value};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")
}

fn recorded(name: &str) -> Map<String, Value> {
    serde_json::from_str(&std::fs::read_to_string(here().join(name)).unwrap()).unwrap()
}

/// Stdout of a command whose input was accepted, though a check in it may have failed.
fn answer<'a>(words: impl IntoIterator<Item = &'a str>, input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ashdeck"));
    command.args(words).current_dir(here()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
}

fn ashdeck(line: &str) -> String {
    answer(line.split(' '), "")
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap())
}

fn games() -> Vec<(String, Map<String, Value>)> {
    let files = here().join("games").read_dir().unwrap().map(|file| file.unwrap().path());
    let ids = files.map(|file| file.file_stem().unwrap().to_str().unwrap().to_owned());
    let games: Vec<_> = ids.map(|id| (id.clone(), recorded(&format!("games/{id}.json")))).collect();
    assert_eq!(games.len(), 21);
    games
}

#[test]
fn the_same_spec_and_ops_give_the_same_digest() {
    for (id, game) in games() {
        for run in game["runs"].as_array().unwrap() {
            let ops = run.get("ops").map(Value::to_string);
            let changes = strings(&run["set"]).flat_map(|change| ["--set", change]);
            let words = ["run", &id].into_iter().chain(changes).chain(ops.iter().flat_map(|ops| ["--ops", ops]));
            assert_eq!(answer(words, ""), run["digest"].to_string(), "{id} with {} and ops {ops:?}", run["set"]);
        }
    }
}

#[test]
fn saves_and_links_open_on_the_same_position() {
    let catalog = Catalog::builtin();
    for (id, game) in games() {
        for text in [&game["save"].to_string(), game["link"].as_str().unwrap()] {
            let opened = catalog.restore(text).unwrap_or_else(|cause| panic!("{id}: {cause}"));
            // Saving it again must not move it to newer rules.
            for again in [opened.save(), opened.link().unwrap()] {
                assert_eq!(catalog.restore(&again).unwrap().state_hash(), opened.state_hash(), "{id}");
            }
            assert_eq!(opened.digest().to_string(), game["digest"].to_string(), "{id}");
        }
    }
}

/// Lists where `now` lacks a key of `shape` or holds another type there. A list's first item stands for all.
/// `null` fits any type, since it is how a command says that it has no figure to give.
fn departures(shape: &Value, now: Option<&Value>, path: &str) -> Vec<String> {
    match (shape, now) {
        (_, None) => vec![format!("{path} is gone")],
        (Value::Null, _) | (_, Some(Value::Null)) => Vec::new(),
        (Value::Object(members), Some(now @ Value::Object(_))) => {
            members.iter().flat_map(|(key, shape)| departures(shape, now.get(key), &format!("{path}.{key}"))).collect()
        }
        (Value::Array(items), Some(now @ Value::Array(_))) => {
            items.iter().flat_map(|shape| departures(shape, now.get(0), &format!("{path}.0"))).collect()
        }
        (_, Some(now)) if std::mem::discriminant(shape) == std::mem::discriminant(now) => Vec::new(),
        _ => vec![format!("{path} has another type")],
    }
}

fn check_keys(file: &str) {
    let compare = |(line, shape): (&String, &Value)| {
        departures(shape, serde_json::from_str(&ashdeck(line)).ok().as_ref(), &format!("{line}: "))
    };
    assert_eq!(recorded(file).iter().flat_map(compare).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_json_key_is_still_printed() {
    check_keys("keys.json");
}

#[test]
#[ignore = "slow; scripts/test-slow.sh runs it"]
fn every_json_key_of_the_slow_studies_is_still_printed() {
    check_keys("slow-keys.json");
}

#[test]
fn a_lost_key_or_a_changed_type_is_noticed() {
    let shape = serde_json::json!({"rows": [{"sum": 0, "name": "", "low": 0}]});
    let now = serde_json::json!({"rows": [{"sum": "7", "low": null, "new": 1}]});
    assert_eq!(departures(&shape, Some(&now), ""), [".rows.0.sum has another type", ".rows.0.name is gone"]);
}

#[test]
fn csv_columns_keep_their_places() {
    for (line, header) in recorded("csv.json") {
        assert!(ashdeck(&line).starts_with(header.as_str().unwrap()), "{line}");
    }
}

#[test]
fn every_command_keeps_its_flags() {
    for (command, flags) in recorded("flags.json") {
        for flag in strings(&flags) {
            // Asking the parser, not the help, lets a flag be hidden.
            let mut program = Command::new(env!("CARGO_BIN_EXE_ashdeck"));
            let complaint = program.args(command.split(' ')).args([flag, "--no-such-flag"]).output().unwrap().stderr;
            let complaint = String::from_utf8(complaint).unwrap();
            let is_lost =
                complaint.contains(&format!("unexpected argument '{flag}'")) || complaint.contains("subcommand");
            assert!(!is_lost, "{command} {flag}: {complaint}");
        }
    }
}

#[test]
fn claims_still_hold() {
    assert!(ashdeck("check claims.json page.claims.json").ends_with("9 passed, 0 failed"));
}

#[test]
fn shards_merge_into_the_whole_sweep() {
    let rows = |line| serde_json::from_str::<Value>(&ashdeck(line)).unwrap()["rows"].take();
    let merged = rows("merge shard-2.json shard-1.json --format json");
    assert_eq!(merged[0]["metrics"]["playerHp"]["sum"], 1020);
    assert_eq!(merged, rows("sweep combat --seeds 1..20 --vary params.enemyAttack=6,24 --format json"));
}

#[test]
fn share_codes_hold_the_same_levels() {
    for (code, solution) in recorded("share-codes.json") {
        assert_eq!(ashdeck(&format!("grainfall solve {code}")), solution);
    }
}

#[test]
fn go_weights_positions_and_records_read_as_they_did() {
    let accuracy: Value = serde_json::from_str(&ashdeck("go accuracy go --read-file go/weights.net")).unwrap();
    let hits = |key: &str| (accuracy[key].as_f64().unwrap() * 39.0).round();
    assert_eq!(["top1", "top5", "winner"].map(hits), [13.0, 32.0, 20.0]);
    let gtp = |script: &str| {
        answer("go gtp policy --read-file go/weights.net".split(' '), script).replace(['=', ' ', '\n'], "")
    };
    assert_eq!(gtp(&format!("boardsize 5\n{}", "genmove b\ngenmove w\n".repeat(3))), "C3C4B4C2D4B3");
    assert!(gtp("loadsgf go/game.sgf\nfinal_score\n").ends_with("W+2.5"));
}

/// It stands for every crate written against the release: the workspace builds and tests it unchanged.
#[test]
fn the_outside_crate_is_as_it_was_released() {
    let nim = here().join("../../examples/nim");
    for (file, checksum) in [
        ("Cargo.toml", 0x600d_916c),
        ("build.rs", 0x2197_4d0b),
        ("src/lib.rs", 0xa210_ae84),
        ("src/main.rs", 0xaf05_05b4),
        ("src/module.rs", 0x825d_77ab),
        ("src/rules.rs", 0x16ea_5cf6),
        ("src/view.rs", 0x55e7_69a7),
    ] {
        let text = std::fs::read_to_string(nim.join(file)).unwrap().replace("\r\n", "\n");
        assert_eq!(
            crc32c::crc32c(text.as_bytes()),
            checksum,
            "examples/nim/{file} has changed; mend the library instead"
        );
    }
}
