//! Every flag that the help offers is taken, and the chart's flags are obeyed.

use crate::Folder;

/// The least that each shared command needs. `build` and `serve` need pages.
const COMMANDS: [&str; 13] = [
    "list",
    "spec match3",
    "run match3",
    "play match3",
    "proxy match3",
    "figure match3",
    "check claims.json",
    "diverge match3.json match3.json",
    "merge shard.json",
    "sweep match3 --games 5",
    "audit match3 --games 2 --field rules.types",
    "tune match3 --games 30 --vary params.moveCount=1,2 --metric movesUsed --target 2",
    "study curve match3 --games 30 --option metric=movesUsed --option variants={\"a\":{\"params.moveCount\":2}}",
];

/// What follows a flag, with any other flag that it needs. A flag that takes a value must be listed.
fn example(command: &str, flag: &str) -> Option<String> {
    let own = match (command, flag) {
        ("study", "--out") => "tuned.json --option targets=2 --option field=params.moveCount=1,2",
        ("study", "--option") => "policies=all",
        ("sweep", "--metric") => "won",
        (_, "--preset") => &first_preset()?,
        (_, "--seed" | "--threads" | "--random" | "--step" | "--tolerance") => "1",
        (_, "--set") => "rules.types=6",
        (_, "--lang") => "zh",
        (_, "--encoding") => "utf-8",
        (_, "--ops") => "swap~0~1",
        (_, "--ops-file") => "ops.txt",
        (_, "--seeds") => "1..30",
        (_, "--vary") => "rules.types=5,6",
        (_, "--variants") => "variants.json",
        (_, "--rows") => "steps",
        (_, "--shard") => "1/2",
        (_, "--format") => "markdown",
        (_, "--out" | "--svg") => "out.svg",
        (_, "--title" | "--x-label" | "--y-label") => "Mine --svg out.svg",
        (_, "--size") => "640x360 --svg out.svg",
        (_, "--chart") => "histogram --svg out.svg",
        _ => panic!("{command} {flag} needs an example here"),
    };
    Some(own.to_owned())
}

fn first_preset() -> Option<String> {
    ashdeck::Catalog::builtin().spec("match3").unwrap().presets().first().map(|preset| preset.name().to_owned())
}

fn prepared() -> Folder {
    let folder = Folder::new();
    folder.write("match3.json", folder.ok("spec match3"));
    folder.write("shard.json", folder.ok("sweep match3 --games 5 --shard 1/1"));
    folder.write("claims.json", r#"[{"spec": "match3", "measure": "digest.over", "equals": true}]"#);
    folder.write("variants.json", r#"{"a": {"params.moveCount": 2}}"#);
    folder.write("chapter.md", r#"<ashdeck-number game="match3" measure="digest.turn"></ashdeck-number>"#);
    folder.write("ops.txt", "swap 0 1\n");
    folder
}

#[test]
fn every_flag_in_a_commands_help_is_taken() {
    let folder = prepared();
    for line in COMMANDS {
        let command = line.split(' ').next().unwrap();
        let help = folder.ok(&format!("{command} --help"));
        let offered = help.lines().filter_map(|row| row.strip_prefix("      --")?.split("  ").next());
        let mut tried = 0;
        for (name, takes_value) in offered.map(|row| row.split_once(' ').map_or((row, false), |own| (own.0, true))) {
            let flag = format!("--{name}");
            let rest = match (takes_value, name) {
                _ if line.contains(&format!("{flag} ")) && name != "option" => continue,
                (true, _) => example(command, &flag),
                (false, "dark") if command != "figure" => Some("--svg out.svg".to_owned()),
                (false, "update") => Some("chapter.md".to_owned()),
                (false, _) => Some(String::new()),
            };
            let Some(rest) = rest else { continue };
            let mut words: Vec<&str> = line.split(' ').collect();
            if let Some(games) = words.iter().position(|word| *word == "--games").filter(|_| name == "seeds") {
                words.drain(games..games + 2);
            }
            let whole = format!("{} {flag} {rest}", words.join(" "));
            let output = folder.output(whole.trim(), "");
            assert!(matches!(output.status.code(), Some(0 | 1)), "{whole}: {output:?}");
            tried += 1;
        }
        assert!(tried >= 3, "{help}");
    }
}

#[test]
fn every_finding_comes_in_every_format_and_with_the_chart_that_was_asked_for() {
    let folder = prepared();
    let studies = ["complexity", "phase --option field=params.moveCount=1..3"]
        .map(|study| format!("study {study} match3 --games 3"));
    for command in COMMANDS[7..].iter().copied().chain(studies.iter().map(String::as_str)) {
        let look = "--svg chart.svg --dark --title Mine --x-label Across --y-label Up --size 640x360";
        assert!(folder.json(&format!("{command} --format json {look}")).is_object(), "{command}");
        let svg = folder.read("chart.svg");
        assert!([">Mine<", ">Across<", ">Up<", "0 0 640 360"].iter().all(|part| svg.contains(part)), "{command}");
        std::fs::remove_file(folder.0.path().join("chart.svg")).unwrap();
        if !command.starts_with("diverge") {
            assert!(folder.ok(&format!("{command} --format markdown")).contains("|\n|---|"), "{command}");
            assert!(folder.ok(&format!("{command} --format csv")).contains(','), "{command}");
        }
    }
}
