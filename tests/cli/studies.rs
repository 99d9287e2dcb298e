//! Studies from the command line and in claims. src/lab/studies/planted.rs checks their answers.

use crate::Folder;

#[test]
fn a_tuned_curve_is_written_out_and_then_held_by_a_claim() {
    let folder = Folder::new();
    folder.write("levels.json", r#"{"短": {"params.moveCount": 2}, "long": {"params": {"moveCount": 3}}}"#);
    let tune = "study curve match3 --variants levels.json --option field=params.targetScore=1..600:5 --out tuned.json";
    assert!(folder.exits(1, &format!("{tune} --option targets=70%,40% --games 20")).contains("too few games"));
    assert!(!folder.0.path().join("tuned.json").exists());
    folder.ok(&format!("{tune} --option targets=70%,40% --option tolerance=12% --games 200"));
    let claim = r#"[{"spec": "match3", "set": {"seed": 9}, "study": "curve", "games": 400, "measure": "study.worstMiss",
          "between": [0, 0.15], "options": {"variants": "tuned.json", "targets": [0.7, 0.4], "tune": false}},
        {"spec": "match3", "variants": "tuned.json", "games": 200, "measure": "won.mean", "order": "falling"}]"#;
    folder.write("claims.json", claim);
    assert!(folder.ok("check claims.json").ends_with("2 passed, 0 failed\n"));
}

#[test]
fn a_claim_reads_a_flip() {
    let folder = Folder::new();
    let claim = r#"[{"spec": "match3", "set": {"params.moveCount": 2}, "study": "phase", "games": 40,
        "options": {"field": "params.targetScore"}, "measure": "study.at", "between": [60, 300]}]"#;
    folder.write("claims.json", claim);
    folder.ok("check claims.json");
}
