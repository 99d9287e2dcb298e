use crate::Folder;
use serde_json::{Value, json};

const SWEEP: &str = "sweep match3 --seeds 1..1501 --vary rules.types=3..5 --vary rules.policy=max,first";

#[test]
fn threads_and_shards_give_the_same_bytes() {
    let folder = Folder::new();
    (1..=3).for_each(|index| folder.write(&format!("{index}.json"), folder.ok(&format!("{SWEEP} --shard {index}/3"))));
    for format in ["table", "csv", "json"] {
        let alone = folder.ok(&format!("{SWEEP} --threads 1 --format {format}"));
        assert_eq!(folder.ok(&format!("{SWEEP} --threads 5 --format {format}")), alone);
        assert_eq!(folder.ok(&format!("merge 3.json 1.json 2.json --format {format}")), alone);
    }
    folder.write("other.json", folder.ok("sweep match3 --seeds 1..2 --shard 3/3"));
    folder.write("edited.json", folder.read("3.json").replace("501", "502"));
    folder.refuses("merge 1.json 3.json", "shard 2/3 is missing");
    folder.refuses("merge 1.json 2.json 2.json", "shard 2 is given twice");
    folder.refuses("merge 1.json 2.json other.json", "other.json: this shard belongs to another sweep");
    folder.refuses("merge 1.json 2.json edited.json", "not a whole shard");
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
        ("--shard 0/2", "i from 1 to n"),
        ("--svg out.svg --chart heatmap", "exactly two varied fields"),
    ] {
        folder.refuses(&format!("sweep match3 --seeds 1..2000000000 {arguments}"), message);
    }
    folder.refuses("sweep match3 --seeds 9..1", "is empty");
    folder.refuses("sweep match3 --seeds 0..9", "from 1 to 2147483646");
    folder.refuses("tune match3 --vary rules.types=1..5 --metric won --target 0.5", "from 3 to 16");
    folder.refuses("audit match3 --field rules.colour", "unknown path");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_is_finished_and_marks_it() {
    let child = Folder::new()
        .command("sweep match3 --seeds 1..2000000000 --threads 1 --format json")
        .current_dir(".")
        .spawn()
        .unwrap();
    // Field 14 of /proc/PID/stat is the CPU time used: the signal must find the sweep under way.
    let ticks = || {
        std::fs::read_to_string(format!("/proc/{}/stat", child.id()))
            .unwrap()
            .split(' ')
            .nth(13)
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    while ticks() < 20 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    let partial: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &partial["partial"]), (Some(130), &json!(true)));
    assert_eq!(
        partial["rows"],
        Folder::new().json(&format!("sweep match3 --seeds 1..{} --format json", partial["rows"][0]["games"]))["rows"]
    );
}

#[test]
fn user_text_stays_text_in_csv_and_svg() {
    let folder = Folder::new();
    let csv = folder.ok("sweep match3 --seeds 1..3 --vary id==1+1,<b>& --metric won --format csv --svg chart.svg");
    assert!(csv.contains("\n'=1+1,won,3,"), "{csv}");
    assert!(folder.read("chart.svg").contains(">&lt;b&gt;&amp;</text>"));
}

#[test]
fn every_chart_is_deterministic_in_both_languages() {
    let folder = Folder::new();
    for (chart, second) in [("curve", ""), ("compare", ""), ("histogram", ""), ("heatmap", " --vary rules.rows=6,7")] {
        let draw = |rest: &str| {
            folder.ok(&format!(
                "sweep match3 --seeds 1..200 --vary rules.types=4..6{second} --svg chart.svg --chart {chart} {rest}"
            ));
            folder.read("chart.svg")
        };
        assert_eq!(draw("--threads 1"), draw("--threads 3"));
        assert!(draw("--lang zh").contains("分数") && !draw("--dark").contains("NaN"));
    }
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
