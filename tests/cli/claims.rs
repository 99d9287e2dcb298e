use crate::Folder;
use serde_json::json;

#[test]
fn each_kind_of_claim_can_fail_and_shows_expected_beside_actual() {
    let folder = Folder::new();
    folder.write("six.json", r#"{"game": "match3", "rules": {"types": 6}}"#);
    let claims = json!({"claims": [
        {"name": "holds", "spec": "six.json", "ops": [], "measure": "digest.cardCount", "per": "digest.energy", "between": [2.04, 2.05]},
        {"name": "digest", "spec": "six.json", "digest": folder.json("run match3")},
        {"name": "value", "spec": "match3", "measure": "proxy.off", "equals": 75},
        {"name": "range", "spec": "match3", "seeds": "1..10", "measure": "movesUsed.median", "between": [1, 23]},
        {"name": "order", "spec": "match3", "vary": {"rules.rows": [7, 6]}, "measure": "digest.cardCount", "order": "rising"},
    ]});
    folder.write("claims.json", claims.to_string());
    let report = folder.exits(1, "check claims.json");
    for part in [
        "ok    holds\nFAIL  digest",
        "expected 75\n      actual   74",
        "expected 1..23\n      actual   24",
        "expected rising\n      actual   [49,42]",
        "1 passed, 4 failed",
    ] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
}

#[test]
fn a_claim_that_tests_nothing_is_bad_input() {
    let folder = Folder::new();
    for (claim, message) in [
        (json!({"spec": "match3", "measure": "digest.turn"}), "nothing is expected"),
        (json!({"spec": "match3", "measure": "digest.turn", "equal": 24}), "did you mean \"equals\""),
        (json!({"spec": "match3", "measure": "snapshot.scor", "equals": null}), "did you mean \"score\""),
        (json!({"spec": "match3", "seeds": "1..9", "measure": "score.average", "equals": 1}), "Valid: mean, sum"),
        (
            json!({"spec": "match3", "ops": ["swap"], "measure": "digest.turn", "equals": 1}),
            "claim 1 \"\" (line 1): op 1",
        ),
    ] {
        folder.write("claims.json", json!([claim]).to_string());
        folder.refuses("check claims.json", message);
    }
    folder.write("claims.json", "{\"claims\": []}");
    folder.refuses("check claims.json", "at least one claim");
}

#[test]
fn a_whole_number_is_equal_however_it_is_written() {
    let folder = Folder::new();
    let claim =
        r#""spec": "match3", "study": "complexity", "options": {"symbols": "abab"}, "measure": "study.blockEntropy.0""#;
    folder.write("claims.json", format!(r#"{{"claims": [{{{claim}, "equals": 1.0}}, {{{claim}, "equals": 2}}]}}"#));
    assert!(folder.exits(1, "check claims.json").ends_with("1 passed, 1 failed\n"));
}

#[test]
fn a_claim_takes_games_and_variants_and_agrees_with_the_sweep() {
    let folder = Folder::new();
    let sum = |set: &str| {
        folder.json(&format!("sweep match3 --games 40 {set} --format json"))["rows"][0]["metrics"]["score"]["sum"]
            .take()
    };
    let variants = json!({"usual": {}, "six": {"rules.types": 6}});
    let symbols = folder.json("study complexity match3 --games 3 --format json")["length"].take();
    let claims = json!([
        {"spec": "match3", "set": {"seed": 9}, "games": 40, "measure": "score.sum", "equals": sum("--seed 9")},
        {"spec": "match3", "variants": variants, "games": 40, "measure": "score.sum", "equals": [sum("--threads 1"), sum("--set rules.types=6")]},
        {"spec": "match3", "study": "complexity", "games": 3, "measure": "study.length", "equals": symbols},
    ]);
    folder.write("claims.json", claims.to_string());
    folder.ok("check claims.json");
    for (claim, message) in [
        (json!({"games": 5, "seeds": "1..5"}), "give only one of"),
        (json!({"games": 0.5}), "a number of games"),
        (json!({"games": 5, "preset": "no such"}), "unknown preset"),
    ] {
        let mut whole = json!({"spec": "match3", "measure": "won.mean", "equals": 1});
        whole.as_object_mut().unwrap().extend(claim.as_object().unwrap().clone());
        folder.write("claims.json", json!([whole]).to_string());
        folder.refuses("check claims.json", message);
    }
}
