use crate::Folder;
use serde_json::{Value, json};

const SWEEP: &str = "sweep match3 --seeds 1..1501 --vary rules.types=3..5 --vary rules.policy=max,first";
pub const LEVELS: &str =
    r#"{"第一关": {"params.targetScore": 500}, "level 2": {"params": {"moveCount": 12, "targetScore": 450}}}"#;

#[test]
fn threads_and_shards_give_the_same_bytes() {
    let folder = Folder::new();
    folder.write("levels.json", LEVELS);
    for sweep in ["sweep match3 --games 301 --variants levels.json --vary rules.types=5,6", SWEEP] {
        (1..=3)
            .for_each(|index| folder.write(&format!("{index}.json"), folder.ok(&format!("{sweep} --shard {index}/3"))));
        for format in ["table", "csv", "json"] {
            let alone = folder.ok(&format!("{sweep} --threads 1 --format {format}"));
            assert_eq!(folder.ok(&format!("{sweep} --threads 5 --format {format}")), alone);
            assert_eq!(folder.ok(&format!("merge 3.json 1.json 2.json --format {format}")), alone);
        }
    }
    folder.write("other.json", folder.ok("sweep match3 --seeds 1..2 --shard 3/3"));
    folder.write("edited.json", folder.read("3.json").replace("501", "502"));
    folder.refuses("merge 1.json 3.json", "shard 2/3 is missing");
    folder.refuses("merge 1.json 2.json 2.json", "shard 2 is given twice");
    folder.refuses("merge 1.json 2.json other.json", "other.json: this shard belongs to another sweep");
    folder.refuses("merge 1.json 2.json edited.json", "not a whole shard");
}

#[test]
fn shards_of_the_first_release_still_merge() {
    let folder = Folder::new();
    folder.write("1.json", include_str!("../formats/shard-1-part-1.json"));
    folder.write("2.json", include_str!("../formats/shard-1-part-2.json"));
    let [merged, swept] =
        ["merge 2.json 1.json", "sweep match3 --seeds 1..80 --vary rules.types=8,9 --set params.moveCount=2"]
            .map(|line| folder.json(&format!("{line} --format json"))["rows"][1]["metrics"]["score"].take());
    for key in ["sum", "minSeed", "quantiles", "interval"] {
        assert_eq!(merged[key], swept[key]);
    }
    assert_eq!(merged["difference"]["sum"], swept["difference"]["sum"]);
    assert!(merged["difference"]["interval"].is_array());
}

#[test]
fn only_neighbouring_seeds_of_the_books_generator_get_a_warning() {
    let warns = |line: &str| String::from_utf8(Folder::new().output(line, "").stderr).unwrap().contains("neighbours");
    let tune = "tune match3 --vary rules.types=5,6 --metric won --target 0.5";
    for command in ["sweep match3", "audit match3 --field rules.types", tune] {
        assert_eq!([" --seeds 1..9", " --games 9"].map(|sample| warns(&format!("{command}{sample}"))), [true, false]);
    }
    assert!(warns("sweep match3") && warns("study complexity match3") && !warns("study complexity match3 --games 20"));
}

/// Blocks of neighbouring seeds cover this mean, which is that of ten million games, far less often.
#[cfg(feature = "combat")]
#[test]
fn scattered_games_of_combat_are_covered_as_independent_ones_are() {
    let folder = Folder::new();
    let covers = |seed: &u32| {
        let sweep = folder.json(&format!("sweep combat --games 1000 --seed {seed} --metric playerHp --format json"));
        let ends = &sweep["rows"][0]["metrics"]["playerHp"]["interval"];
        (ends[0].as_f64().unwrap()..=ends[1].as_f64().unwrap()).contains(&51.117)
    };
    assert!((1..=60).filter(covers).count() >= 56);
}

#[test]
fn a_count_that_never_happened_has_no_interval() {
    let line =
        "sweep match3 --seeds 2001..3000 --set rules.types=5 --set rules.pity.enabled=false --metric deadlockMoves";
    let moves = &Folder::new().json(&format!("{line} --format json"))["rows"][0]["metrics"]["deadlockMoves"];
    assert_eq!([&moves["interval"], &moves["noInterval"]], [&Value::Null, &json!("noVariation")]);
    assert!(Folder::new().ok(line).contains("none: all games alike"));
}

#[test]
fn a_varied_object_is_laid_over_what_is_set() {
    let line = r#"sweep match3 --seeds 1..200 --set rules.types=8 --set rules.pity.enabled=false --vary rules=[{"rows":6,"cols":6}]"#;
    assert_eq!(
        Folder::new().json(&format!("{line} --format json"))["rows"][0]["metrics"]["deadlockMoves"]["mean"],
        14.48
    );
}

#[test]
fn named_variants_cross_with_varied_fields() {
    let folder = Folder::new();
    folder.write("levels.json", LEVELS);
    let rows =
        folder.json("sweep match3 --games 50 --variants levels.json --vary rules.types=5,6 --format json")["rows"]
            .take();
    let alone = "sweep match3 --games 50 --set params.moveCount=12 --set params.targetScore=450 --set rules.types=6";
    assert_eq!([&rows[0]["variant"], &rows[3]["variant"]], ["第一关", "level 2"]);
    assert_eq!(
        rows[3]["metrics"]["won"]["sum"],
        folder.json(&format!("{alone} --format json"))["rows"][0]["metrics"]["won"]["sum"]
    );
    for (variants, message) in [
        ("[]", "expected {\"NAME\""),
        ("{}", "no variants"),
        (r#"{"a": 3}"#, "a: expected an object"),
        (r#"{"a": {"rules.typos": 3}}"#, "a: unknown path"),
        (r#"{"a": {"seed": 3}}"#, "seed cannot be varied"),
    ] {
        folder.write("bad.json", variants);
        folder.refuses("sweep match3 --variants bad.json", message);
    }
}

#[test]
fn rows_come_in_a_fixed_order_and_add_up_to_the_sweep() {
    let folder = Folder::new();
    let line = |games| format!("sweep match3 --games {games} --vary rules.types=6,7 --metric score,won");
    let rows = folder.ok(&format!("{} --rows games --threads 1", line(300)));
    assert_eq!(folder.ok(&format!("{} --rows games --threads 4", line(300))), rows);
    assert!(rows.starts_with("seed,rules.types,score,won\n") && rows.lines().count() == 601);
    assert!(folder.ok(&format!("{} --rows games", line(9))).lines().take(10).eq(rows.lines().take(10)));
    let score = |row: &str| row.split(',').nth(2).unwrap().parse::<i64>().unwrap();
    let total = folder.json(&format!("{} --format json", line(300)))["rows"][1]["metrics"]["score"]["sum"].take();
    assert_eq!(total, rows.lines().skip(301).map(score).sum::<i64>());

    let steps = folder.ok("sweep match3 --seeds 5..6 --rows steps --metric won");
    let ops: Vec<_> =
        steps.lines().filter(|row| row.starts_with("6,")).map(|row| row.split(',').nth(2).unwrap()).collect();
    assert!(steps.starts_with("seed,step,op,"));
    assert_eq!(
        folder.ok(&format!("run match3 --seed 6 --ops {}", ops.join(",").replace(' ', "~"))),
        folder.ok("run match3 --seed 6")
    );
}

#[test]
fn extremes_name_seeds_that_reproduce_them() {
    let folder = Folder::new();
    let sweep = folder.json(&format!("{SWEEP} --format json"));
    let row = &sweep["rows"][3];
    assert_eq!((&row["vary"], &row["games"]), (&json!({"rules.types": 4, "rules.policy": "first"}), &json!(1501)));
    let score = &row["metrics"]["score"];
    for (value, seed) in [("min", "minSeed"), ("max", "maxSeed")] {
        assert_eq!(
            folder.json(&format!("run match3 --set rules.types=4 --set rules.policy=first --seed {}", score[seed]))["playerHp"],
            score[value]
        );
    }
    let sum = |row: &Value| row["metrics"]["score"]["sum"].as_i64().unwrap();
    assert_eq!(score["difference"]["sum"], sum(row) - sum(&sweep["rows"][0]));
}

#[test]
fn a_bad_plan_is_refused_before_any_work() {
    let folder = Folder::new();
    // Two billion seeds would never finish, so each refusal must come first.
    for (arguments, message) in [
        ("--vary rules.type=4..8", "Valid: seed, state.score"),
        ("--vary rules.types=8..4", "the range 8..4 is empty"),
        ("--vary rules.types=15..17", "from 3 to 16, found 17"),
        ("--vary rules.policy=max,best", "one of max, first"),
        ("--vary rules.types=", "no values"),
        ("--vary rules.types=4 --vary rules.types=5", "given twice"),
        ("--metric fun", "Valid: score, won"),
        ("--games 5", "cannot be used with"),
        ("--rows games --format json", "only CSV"),
        ("--svg out.svg --size 9x9", "from 160 to 4000"),
        ("--shard 0/2", "i from 1 to n"),
        ("--svg out.svg --chart heatmap", "exactly two varied fields"),
    ] {
        folder.refuses(&format!("sweep match3 --seeds 1..2000000000 {arguments}"), message);
    }
    folder.refuses("sweep match3 --games 0", "a number of games");
    folder.refuses("tune match3 --vary rules.types --metric won --target 60", "as in 60%");
    folder.refuses("sweep match3 --seeds 9..1", "is empty");
    folder.refuses("sweep match3 --seeds 0..9", "from 1 to 2147483646");
    folder.refuses("tune match3 --vary rules.types=1..5 --metric won --target 0.5", "from 3 to 16");
    folder.refuses("audit match3 --field rules.colour", "unknown path");
}

/// The output of a command that gets Ctrl-C once it is under way.
#[cfg(target_os = "linux")]
fn interrupted(folder: &Folder, line: &str) -> std::process::Output {
    let child = folder.command(line).spawn().unwrap();
    // Field 14 of /proc/PID/stat is the CPU time used.
    let stat = || std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    while stat().split(' ').nth(13).unwrap().parse::<u32>().unwrap() < 20 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let kill = std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(kill.unwrap().success());
    child.wait_with_output().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_is_finished_marks_it_and_draws_nothing() {
    let folder = Folder::new();
    let partial = |command: &str| {
        let output =
            interrupted(&folder, &format!("{command} --games 2000000000 --threads 1 --format json --svg chart.svg"));
        let partial: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &partial["partial"]), (Some(130), &json!(true)), "{command}");
        assert!(!folder.0.path().join("chart.svg").exists(), "{command}");
        partial
    };
    partial("audit match3");
    partial("tune match3 --vary params.targetScore --metric won --target 60%");
    let rows = &partial("sweep match3")["rows"];
    assert_eq!(*rows, folder.json(&format!("sweep match3 --games {} --format json", rows[0]["games"]))["rows"]);
}

#[test]
fn audit_tells_mechanism_from_decoration_and_lists_silent_events() {
    let audit = Folder::new()
        .json("audit match3 --seeds 1..50 --set rules.types=4 --set params.targetScore=99999 --format json");
    let field = |path: &str| audit["fields"].as_array().unwrap().iter().find(|field| field["path"] == path).unwrap();
    assert_eq!(field("state.score")["moved"]["difference"]["mean"], 1);
    assert_eq!(field("rules.cascadeCap")["verdict"], "mechanism");
    // With four colours the board never locks, so pity has nothing to do.
    assert_eq!([&field("rules.pity.enabled")["verdict"], &field("naming.turn")["verdict"]], ["decoration"; 2]);
    assert_eq!(audit["neverFired"], json!(["pity", "deadlock", "win"]));
}

#[test]
fn tune_reaches_a_target_or_says_that_it_cannot() {
    let folder = Folder::new();
    let tuned =
        folder.json("tune match3 --vary params.targetScore --metric won --target 60% --seeds 1..2000 --format json");
    assert_eq!(tuned["confirmation"]["seeds"], "2001..4000");
    let line = format!(
        "sweep match3 --seeds 50001..60000 --set params.targetScore={} --format json",
        tuned["values"]["params.targetScore"]
    );
    assert!((0.57..0.63).contains(&folder.json(&line)["rows"][0]["metrics"]["won"]["mean"].as_f64().unwrap()));
    let both = folder.json("tune match3 --vary rules.types=4..7 --vary params.moveCount=5..60 --metric totalCleared --target 100 --tolerance 3 --seeds 1..300 --format json");
    assert!((94.0..106.0).contains(&both["confirmation"]["mean"].as_f64().unwrap()));
    assert!(
        folder
            .exits(1, "tune match3 --vary rules.types=6..9 --metric won --target 0.9 --seeds 1..100")
            .starts_with("No values tried")
    );
}

#[test]
fn tune_confirms_nothing_from_a_few_games() {
    for sample in ["--seeds 2000", "--seeds 1..5", "--games 100", "--games 1000 --tolerance 1%"] {
        let line = format!("tune match3 --vary params.targetScore=1000..2000:50 --metric won --target 0.6 {sample}");
        let report = Folder::new().exits(1, &line);
        assert!(report.starts_with("There are too few games") && !report.contains("targetScore"), "{report}");
    }
}
