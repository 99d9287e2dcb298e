//! Input past a limit is refused within a cap on memory and on processor time.

use crate::Folder;
use std::process::Command;

/// The caps are the system's: a process that passes one is killed, and so exits with no 2.
fn refuses_within(folder: &Folder, megabytes: usize, line: &str, words: &str) {
    let script = format!("ulimit -v {} -t 20 && exec \"$0\" {line}", megabytes << 10);
    let mut shell = Command::new("bash");
    let output =
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_ashdeck")]).current_dir(folder.0.path()).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains(words), "{line}: {:?} {message}", output.status);
    assert!(output.stdout.is_empty() && message.len() < 400, "{line}: {message}");
}

/// A list of `item` that nearly fills the largest file.
fn list_of(item: &str) -> String {
    format!("[{}]", format!("{item},").repeat((31 << 20) / (item.len() + 1)))
}

#[test]
fn files_past_a_limit_are_refused() {
    let folder = Folder::new();
    refuses_within(&folder, 200, "run /dev/zero", "limit of 32 MB");
    // Nested objects take the most memory for their text.
    let nested = format!("{}0{}", "{\"\":".repeat(60), "}".repeat(60));
    let in_a_spec =
        |objects: usize| format!(r#"{{"game": "match3", "extra": [{}]}}"#, format!("{nested},").repeat(objects / 60));
    for (contents, megabytes, message) in [
        (" ".repeat((32 << 20) + 1), 200, "limit of 32 MB"),
        ("[".repeat(30 << 20), 200, "more than 64 levels"),
        (format!("[{}]", "9".repeat(30 << 20)), 200, "too large or too small"),
        (list_of("0"), 200, "at most 2000000 values"),
        (list_of(&nested), 200, "at most 800000 objects"),
        (in_a_spec(1_960_000), 200, "at most 800000 objects"),
        // As many as the parser takes. The cap is on address space, of which the program itself needs a part.
        (in_a_spec(799_000), 250, "unknown key \"extra\""),
    ] {
        folder.write("spec.json", contents);
        refuses_within(&folder, megabytes, "run spec.json", message);
    }
}

#[test]
fn ops_past_a_limit_are_refused() {
    let folder = Folder::new();
    for (contents, message) in
        [("swap 0 1\n".repeat(3_000_000), "at most 1000000 ops"), ("x".repeat(30 << 20), "at most 65536 bytes")]
    {
        folder.write("ops.txt", contents);
        refuses_within(&folder, 300, "run match3 --ops-file ops.txt", message);
    }
}

#[test]
fn work_past_a_limit_is_refused_before_it_starts() {
    let folder = Folder::new();
    let largest = "--set rules.rows=64 --set rules.cols=64 --set rules.cascadeCap=1000";
    for (line, message) in [
        ("run match3 --set rules.rows=2000000000", "a whole number from 3 to 64"),
        (&format!("run match3 {largest} --set params.moveCount=100000"), "a game is limited to"),
        ("sweep match3 --vary params.targetScore=1..1000000000000", "at most 2000 variants"),
        ("sweep match3 --vary rules.rows=3..64 --vary rules.cols=3..64", "at most 2000 variants"),
    ] {
        refuses_within(&folder, 200, line, message);
    }
    folder.write("long.json", format!(r#"{{"game": "match3", "name": "{}"}}"#, "名".repeat(20_000)));
    refuses_within(&folder, 200, "sweep long.json --vary params.targetScore=1..2000", "variants of a spec this large");
}
