use crate::Folder;
use serde_json::json;

#[test]
fn list_and_spec_describe_the_games() {
    let folder = Folder::new();
    let ids: Vec<_> = folder
        .json("list --json")
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["id"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(folder.ok("list").lines().collect::<Vec<_>>(), ids);
    assert_eq!(folder.json("spec match3 --set rules.rows=6 --seed 5")["rules"]["rows"], 6);
    let rows = &folder.json("spec match3 --schema --lang zh")["properties"]["rules"]["properties"]["rows"];
    assert_eq!(*rows, json!({"type": "integer", "minimum": 3, "maximum": 64, "description": "棋盘行数", "default": 7}));
}

#[test]
fn a_trace_has_the_start_and_each_op_played_or_refused() {
    let folder = Folder::new();
    let line = "run match3 --set params.moveCount=1 --ops swap~0~1,swap~9~10,swap~0~1";
    let (trace, snapshot) = (folder.ok(&format!("{line} --trace")), folder.json(&format!("{line} --snapshot")));
    assert_eq!(trace.lines().count(), 3, "the op after the end is ignored");
    assert_eq!(snapshot["stateHash"], trace.lines().last().unwrap());
    assert_eq!(snapshot["invalidSwaps"], 1);
    assert!(
        folder
            .ok(&format!("{line} --log"))
            .starts_with("1. swap 0 1\n    Refused: That swap makes no line of 3.\n2. swap 9 10\n")
    );
    assert_eq!(folder.json("run match3 --ops []")["turn"], 0);
}

#[test]
fn every_way_of_giving_ops_agrees() {
    let folder = Folder::new();
    folder.write("lines.txt", "\u{feff}// opening\r\nswap 9 10\r\n\r\n swap  0 1\r\n");
    folder.write("array.json", "[\"swap 9 10\", [0, 1],]");
    folder.write("game.json", folder.ok("run match3 --ops swap~9~10,swap~0~1 --save"));
    let expected = folder.ok("run match3 --ops swap~9~10,swap~0~1 --trace");
    for source in [
        "match3 --ops-file lines.txt",
        "match3 --ops-file array.json",
        r#"match3 --ops [{"a":9,"b":10},"swap~0~1"]"#,
        "game.json",
    ] {
        assert_eq!(folder.ok(&format!("run {source} --trace")), expected, "{source}");
    }
}

#[test]
fn play_takes_moves_and_commands_and_survives_mistakes() {
    let folder = Folder::new();
    let output = folder.output("play match3", "nonsense\n:auto\n:undo\n:moves\nswap 9 10\n:save mine.json\n");
    let (shown, expected) = (String::from_utf8(output.stdout).unwrap(), folder.ok("run match3 --ops swap~9~10"));
    assert!(
        shown.contains("swap 9 10       Swap purple at row 2, column 3 with") && shown.ends_with(&expected),
        "{shown}"
    );
    assert!(String::from_utf8(output.stderr).unwrap().contains("op 1 \"nonsense\""));
    assert_eq!(folder.ok("run mine.json"), expected);
}

#[test]
fn figures_are_deterministic_and_follow_step_and_language() {
    let folder = Folder::new();
    folder.ok("figure match3 --ops swap~9~10 --step 0 --out deep/start.svg");
    assert_eq!(folder.read("deep/start.svg"), folder.ok("figure match3"));
    assert!(folder.ok("figure match3 --step 24").contains(">1989</text>"));
    assert!(folder.ok("figure match3 --lang zh").contains("还剩 24 步"));
    folder.refuses("figure match3 --step 25", "only 24 steps");
}

/// These files were made by earlier releases. Add to them; never change one.
#[test]
fn saves_of_every_format_version_open() {
    let save = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/save-1.json").replace(' ', "~");
    let digest = Folder::new().json(&format!("run {save}"));
    assert_eq!([&digest["cardCount"], &digest["played"], &digest["playerHp"]], [42, 3, 100]);
}
