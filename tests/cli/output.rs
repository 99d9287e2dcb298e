//! What becomes of files, pipes and terminals that a command writes to.

use crate::Folder;

#[test]
fn no_command_replaces_a_file_of_another_kind_unasked() {
    let folder = Folder::new();
    let spec = folder.ok("spec match3");
    for line in ["figure match3 --out mine", "sweep match3 --seeds 1..2 --svg mine"] {
        for other in [&spec, "<!doctype html><svg></svg>", "notes on <svg>"] {
            folder.write("mine", other);
            folder
                .refuses(line, "mine: this file exists and is not an SVG figure; choose another name, or add --force");
            assert_eq!(folder.read("mine"), other);
        }
        folder.ok(&format!("{line} --force"));
        folder.ok(line);
        for replaceable in ["", "<?xml version=\"1.0\"?>\n<!-- edited -->\n<svg/>"] {
            folder.write("mine", replaceable);
            folder.ok(line);
            assert!(folder.read("mine").starts_with("<svg xmlns"));
        }
    }
}

#[test]
fn saving_a_game_spares_the_spec_that_it_came_from() {
    let folder = Folder::new();
    let spec = folder.ok("spec match3");
    folder.write("mine.json", &spec);
    let output = folder.output("play mine.json", ":save mine.json\n:save game.json\nswap 9 10\n:save game.json\n");
    assert!(String::from_utf8(output.stderr).unwrap().starts_with("mine.json: this file exists and is not a save"));
    assert_eq!(folder.read("mine.json"), spec);
    assert_eq!(folder.json("run game.json")["turn"], 1);
    folder.output("play mine.json --force", ":save mine.json\n");
    assert!(folder.read("mine.json").starts_with("{\"ashdeckSave\""));
}

#[cfg(feature = "text")]
#[test]
fn an_import_spares_its_source() {
    let folder = Folder::new();
    folder.write("story.twee", ":: Start\nThe end.\n");
    folder.refuses("twee story.twee --out story.twee", "this file exists and is not a spec");
    folder.ok("twee story.twee --out story.json");
    folder.ok("twee story.twee --out story.json");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_a_plain_error() {
    Folder::new().refuses("figure match3 --out /dev/full", "/dev/full: cannot write it: No space left");
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_ends_a_command_without_a_word() {
    let folder = Folder::new();
    folder.write("claims.json", r#"{"claims": [{"spec": "match3", "measure": "digest.turn", "equals": 24}]}"#);
    folder.write("save.json", folder.ok("run match3 --save"));
    for line in [
        "list",
        "spec match3",
        "run match3",
        "run match3 --trace",
        "play match3",
        "proxy match3",
        "figure match3 --out /dev/stdout",
        "sweep match3 --seeds 1..1",
        "check claims.json",
        "diverge save.json save.json",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(line).stdout(writer).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(141) && !message.contains("error"), "{line}: {message}");
    }
}
