//! The ways in which a spec is chosen and changed.

use crate::Folder;
use serde_json::json;

#[test]
fn every_listed_preset_opens_and_takes_changes() {
    let folder = Folder::new();
    for game in folder.json("list --json").as_array().unwrap() {
        let id = game["id"].as_str().unwrap();
        for name in game["presets"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
            let mut preset = folder.json(&format!("spec {id} --preset {name}"));
            preset["seed"] = 77.into();
            folder.write("mine.json", json!({"game": id, "seed": 77}).to_string());
            assert_eq!(folder.json(&format!("spec {id} --preset {name} --seed 77")), preset, "{id} {name}");
            assert_eq!(folder.json(&format!("spec mine.json --preset {name}")), preset, "{id} {name}");
        }
    }
    folder.refuses("run match3 --preset nothing", "unknown preset \"nothing\"");
    folder.write("save.json", folder.ok("run match3 --save"));
    folder.refuses("run save.json --preset nothing", "a save holds its whole spec, so it takes no preset");
}

#[test]
fn an_object_is_laid_over_what_is_there_and_a_phrase_replaces_it() {
    let folder = Folder::new();
    let rules = folder.json(r#"spec match3 --set rules.types=8 --set rules={"rows":6,"pity":{}}"#)["rules"].take();
    assert_eq!([&rules["types"], &rules["rows"], &rules["cols"]], [8, 6, 7]);
    folder.refuses(r#"spec match3 --set rules={"row":6}"#, "did you mean \"rows\"");
    let named = r#"spec match3 --set name={"zh":"甲","en":"A"} --set name=B"#;
    assert_eq!(folder.json(named)["name"], "B");
}

#[cfg(feature = "combat")]
#[test]
fn a_list_entry_is_named_by_its_place_or_its_id() {
    let folder = Folder::new();
    let cards = folder.json("spec combat")["cards"].take();
    let place = cards.as_array().unwrap().iter().position(|card| card["id"] == "heavy").unwrap();
    let changed = folder.json("spec combat --set cards.heavy.damage=9");
    assert_eq!(changed["cards"][place]["damage"], 9);
    assert_eq!(changed, folder.json(&format!("spec combat --set cards.{place}.damage=9")));
    assert_eq!(changed, folder.json(r#"spec combat --set cards.heavy={"damage":9}"#));
    folder.refuses("spec combat --set cards.heavvy.damage=9", "unknown path \"cards.heavvy.damage\"");
}

#[test]
fn an_unknown_invariant_is_a_warning_only_where_the_game_was_inferred() {
    let folder = Folder::new();
    let fields = r#""rules": {"types": 5}, "invariant": ["boardFull", "fun"]"#;
    folder.write("book.json", format!("{{{fields}}}"));
    let output = folder.output("spec book.json", "");
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .starts_with("warning: book.json: invariant: unknown invariant \"fun\"")
    );
    assert_eq!(folder.json("spec book.json")["invariant"], json!(["boardFull"]));
    folder.write("mine.json", format!(r#"{{"game": "match3", {fields}}}"#));
    folder.refuses("spec mine.json", "invariant.1 (line 1): expected one of");
}

#[cfg(feature = "paper")]
#[test]
fn rules_that_were_never_released_are_refused_by_name() {
    let folder = Folder::new();
    for id in ["duel", "bases"] {
        folder.write(
            "old.json",
            json!({"ashdeckSave": 1, "rulesVersion": 1, "spec": {"game": id}, "ops": []}).to_string(),
        );
        folder.refuses("run old.json", &format!("version 1 of the {id} rules and cannot be replayed as it was"));
    }
}
