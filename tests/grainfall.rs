//! The `grainfall` commands.
#![cfg(all(feature = "cli", feature = "grainfall"))]

use std::process::Command;

/// The exit code, stdout and stderr.
fn grainfall(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_ashdeck")).arg("grainfall").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn solve_tells_solved_unsolvable_undecided_and_bad_input_apart() {
    for (arguments, code, start) in [
        (&["solve", "1-1"][..], 0, "ccw,flip,flip\n"),
        (&["solve", "1-1", "--set", "params.moveLimit=2"], 1, "unsolvable"),
        (&["solve", "10-6", "--set", "rules.stateLimit=5"], 1, "undecided"),
        (&["solve", "Try GFL1:600A610100002000B010000000100000B0000200N4HEK6."], 0, "flip,flip,ccw,ccw,cw,ccw\n"),
        (&["solve", "11-1"], 2, "error: there is no level 11-1"),
        (&["judge", "GFL1:600A61"], 2, "error: the share code is damaged"),
    ] {
        let (found, out, errors) = grainfall(arguments);
        assert!(found == code && format!("{out}{errors}").starts_with(start), "{arguments:?}: {out}{errors}");
    }
}

#[test]
fn a_generated_level_passes_the_judge() {
    let spec: serde_json::Value = serde_json::from_str(&grainfall(&["generate", "--chapter", "6"]).1).unwrap();
    let (code, out, _) = grainfall(&["judge", spec["note"]["code"].as_str().unwrap()]);
    assert!(code == 0 && out.contains("A real puzzle"), "{out}");
    assert_eq!((grainfall(&["judge", "1-1"]).0, grainfall(&["judge", "1-1", "--teaching"]).0), (1, 0));
}

#[test]
fn baking_gives_the_checked_in_levels_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        let (_, levels, progress) = grainfall(&["bake", "--chapter", "6", "--threads", threads]);
        assert!(levels.lines().count() == 6 && include_str!("../src/games/grainfall/levels.txt").contains(&levels));
        assert!(progress.contains("(6/6)"));
    }
}
