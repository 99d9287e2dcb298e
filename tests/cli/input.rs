use crate::Folder;

#[test]
fn a_bad_spec_is_refused_with_its_path_and_line() {
    let folder = Folder::new();
    for (rules, message) in [
        (r#"{"rows": 2}"#, "spec.json: rules.rows (line 2): expected a whole number from 3 to 64, found 2"),
        (r#"{"rows": "6"}"#, r#"rules.rows (line 2): expected a whole number from 3 to 64, found "6""#),
        (r#"{"rows": 6.5}"#, "found 6.5"),
        (r#"{"rows": null}"#, "found null"),
        (r#"{"minrun": 4}"#, r#"rules.minrun (line 2): unknown key "minrun"; did you mean "minRun"?"#),
        (r#"{"moveCount": 4}"#, "did you mean params.moveCount?"),
        (r#"{"pity": true}"#, "rules.pity (line 2): expected an object, found true"),
        (r#"{"policy": "best"}"#, "expected one of max, first, random, lookahead"),
        (r#"{"rows"：6}"#, "line 2, column 17: full-width ："),
        (r#"{}, "invariant": ["stable", "fun"]"#, "invariant.1 (line 2): expected one of boardFull"),
        (r#"{}, "spec_version": 2"#, "spec_version"),
    ] {
        folder.write("spec.json", format!("{{\"game\": \"match3\",\n\"rules\": {rules}}}"));
        folder.refuses("run spec.json", message);
    }
    folder.refuses("run match3 --set rules.rows=2 --lang zh", "错误：rules.rows：应为 3 到 64 的整数，实际是 2");
}

#[test]
fn the_books_files_name_no_game_and_may_hold_other_fields() {
    let folder = Folder::new();
    folder.write(
        "book.json",
        r#"{"id": "ash-match3", "rules": {"types": 5, "gravity": "down", "_why": 1}, "note": "第三章"}"#,
    );
    let output = folder.output("run book.json", "");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), folder.ok("run match3"));
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(
        warnings.starts_with("warning: book.json: rules.gravity: unknown key") && warnings.lines().count() == 1,
        "{warnings}"
    );
    folder.write("vague.json", r#"{"seed": 3}"#);
    folder.refuses("run vague.json", "add \"game\" with one of: match3");
}

#[test]
fn bad_arguments_name_their_cause() {
    let folder = Folder::new();
    folder.write("ops.txt", "swap 9 10\n\nswap 1\n");
    for (line, message) in [
        ("run mach3", "did you mean \"match3\""),
        ("run missing.json", "missing.json: cannot read it"),
        ("run match3 --seed 0", "seed: expected a whole number from 1 to 2147483646"),
        ("run match3 --seed 4294967297", "found 4294967297"),
        ("run match3 --set rules.row=5", "did you mean \"rules.rows\""),
        ("sweep match3 --vary type=4..8", "did you mean \"rules.types\""),
        ("run match3 --set rules.rows", "expected PATH=VALUE"),
        ("run match3 --trace --ops swap~9~10,swap~0~49", "op 2 \"swap 0 49\": there is no such cell"),
        ("run match3 --ops \u{1b}[2J", "op 1 \"\u{fffd}[2J\""),
        ("run match3 --ops-file ops.txt", "ops.txt: line 3: op 2 \"swap 1\""),
    ] {
        folder.refuses(line, message);
    }
}

#[test]
fn damaged_and_too_new_saves_are_named_as_such() {
    let folder = Folder::new();
    let save = folder.ok("run match3 --save");
    for (from, to, message) in [
        ("\"ashdeckSave\":1", "\"ashdeckSave\":2", "format 2 and needs a newer Ashdeck"),
        ("\"rulesVersion\":1", "\"rulesVersion\":9", "version 9 of the match3 rules"),
        ("\"ops\"", "\"oops\"", "\"ops\" is missing or damaged"),
    ] {
        folder.write("save.json", save.replace(from, to));
        folder.refuses("run save.json", message);
    }
}

#[test]
fn a_file_that_is_not_unicode_is_read_and_its_encoding_named() {
    let folder = Folder::new();
    for (name, flag, expected, note) in [
        (&b"It\x92s a long d\xe9tour."[..], "", "It’s a long détour.", "not Unicode, so read as windows-1252"),
        (b"\xc4\xe3\xba\xc3", "", "你好", "not Unicode, so read as GBK"),
        (b"\xc4\xe3\xba\xc3", " --encoding latin1", "ÄãºÃ", "read as windows-1252"),
    ] {
        folder.write("spec.json", [br#"{"game": "match3", "id": ""#, name, br#""}"#].concat());
        let output = folder.output(&format!("spec spec.json{flag}"), "");
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["id"], expected);
        assert!(String::from_utf8(output.stderr).unwrap().starts_with(&format!("note: spec.json: {note}")));
    }
    folder.refuses("--encoding utf-8 spec spec.json", "spec.json: this is not text in UTF-8");
    folder.refuses("spec spec.json --encoding klingon", "no such encoding");
}
