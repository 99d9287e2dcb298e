//! `ashdeck go` as people run it, and against the real GNU Go.
#![cfg(all(feature = "cli", feature = "go"))]

use serde_json::Value;
use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

const ASHDECK: &str = env!("CARGO_BIN_EXE_ashdeck");

/// A scratch folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(ASHDECK);
        command.arg("go").args(shell_words::split(words).unwrap()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, words: &str) -> Output {
        self.command(words).output().unwrap()
    }

    fn json(&self, words: &str) -> Value {
        let output = self.run(words);
        assert!(output.status.success(), "{}", said(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn refusal(&self, words: &str) -> String {
        let output = self.run(words);
        assert_eq!(output.status.code(), Some(2), "{words}");
        said(&output)
    }

    fn gtp(&self, options: &str, input: &[u8]) -> String {
        let mut engine = self.command(&format!("gtp {options}")).spawn().unwrap();
        engine.stdin.take().unwrap().write_all(input).unwrap();
        String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// Small games of the built-in policy against itself, made into `processed_data`.
    fn with_data() -> Self {
        let (desk, player) = (Self::new(), engine("mcts --playouts 30 --seed {game}"));
        desk.json(&format!("match {player} {player} --size 5 --games 8 --json"));
        let counts = desk.json("preprocess match --test match/game-0001.sgf");
        assert!(counts["train"]["positions"].as_u64() > Some(50) && counts["test"]["games"] == 1, "{counts}");
        desk
    }
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Our engine's command line, as one word.
fn engine(options: &str) -> String {
    shell_words::quote(&format!("{} go gtp {options}", shell_words::quote(ASHDECK))).into_owned()
}

#[test]
fn preprocess_names_what_it_skips_and_keeps_the_rest() {
    let desk = Desk::new();
    desk.write("a.sgf", "(;SZ[9];B[aa];W[bb])(;SZ[9];B[cc];W[dd];B[dd])(;GM[2])");
    desk.write("b.SGF", "no game");
    let output = desk.run("preprocess . --test-share 0");
    for words in ["a.sgf: game 2: move 3 (Black D6)", "game 3: GM[2] is not Go", "b.SGF: there is no SGF", "3 skipped"]
    {
        assert!(said(&output).contains(words), "{}", said(&output));
    }
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["train"]["positions"], 2);
    assert!(desk.refusal("preprocess b.SGF").contains("no moves"));
    assert!(desk.refusal("preprocess missing").contains("missing: cannot read"));
}

#[test]
fn training_lowers_the_loss_and_the_checkpoint_plays() {
    let desk = Desk::with_data();
    let first = desk.json("train --save-file net --layers 1 --batch 8 --epochs 1");
    let later = desk.json("train --save-file net --read-file net --batch 8 --epochs 12 --checkpoint-every 20 --logdir logs --export small");
    let loss = |report: &Value| report["train"]["loss"].as_f64().unwrap();
    assert!(loss(&later) < 0.8 * loss(&first), "{first} {later}");
    assert_eq!(later["positions"], 13 * first["positions"].as_u64().unwrap());
    assert_eq!(desk.json("accuracy --read-file net"), desk.json("accuracy --read-file small"));
    assert!(desk.gtp("policy --read-file net", b"genmove b\n").starts_with("= "));
    for set in ["train", "test"] {
        let log = fs::read_dir(desk.0.path().join("logs").join(set)).unwrap().next().unwrap().unwrap();
        let bytes = fs::read(log.path()).unwrap();
        assert!(String::from_utf8_lossy(&bytes).matches("accuracy").count() > 2);
    }

    assert!(desk.refusal("train --save-file net").contains("holds a checkpoint already"));
    assert!(desk.refusal("train --save-file other --read-file small").contains("weights only"));
    for (name, place) in [("small", 500), ("net", desk.read("net").len() - 500)] {
        let mut bytes = desk.read(name);
        bytes[place] ^= 1;
        desk.write(name, bytes);
        assert!(desk.refusal(&format!("gtp policy --read-file {name}")).contains("damaged"));
    }
}

/// Sends Ctrl-C once the command has said something, which shows that its handler is in place.
#[cfg(unix)]
fn interrupt(mut command: Command) -> Output {
    use std::io::BufRead;
    let mut run = command.spawn().unwrap();
    let mut progress = std::io::BufReader::new(run.stderr.take().unwrap()).lines();
    progress.next().unwrap().unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap().success());
    progress.for_each(drop);
    let output = run.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    output
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_gives_no_score() {
    let (desk, player) = (Desk::new(), engine("policy"));
    assert!(interrupt(desk.command(&format!("match {player} {player} --size 5 --games 5000"))).stdout.is_empty());
}

#[cfg(unix)]
#[test]
fn preprocess_shows_progress_and_writes_nothing_when_interrupted() {
    let desk = Desk::new();
    desk.write("a.sgf", "(;SZ[19];B[aa];W[bb])".repeat(1_000_000));
    assert!(interrupt(desk.command("preprocess a.sgf --out sets")).stdout.is_empty());
    assert!(!desk.0.path().join("sets").exists());
}

#[test]
fn no_file_of_another_kind_is_replaced_unasked() {
    let desk = Desk::with_data();
    desk.json("train --save-file first --layers 1 --epochs 0.1 --export weights");
    desk.json("train --save-file second --layers 1 --epochs 0.1 --export weights");
    desk.write("train.positions", "my notes");
    let contents = || ["first", "second", "weights", "train.positions"].map(|name| desk.read(name));
    let before = contents();
    for (words, cause) in [
        ("train --save-file weights", "is not a checkpoint"),
        ("train --save-file train.positions", "is not a checkpoint"),
        ("train --save-file second --read-file first", "holds a checkpoint already"),
        ("train --save-file new --export first", "is not exported weights"),
        ("train --save-file new --export ./new", "need two files"),
        ("preprocess match --out .", "is not a set of positions"),
    ] {
        assert!(desk.refusal(words).contains(cause), "{words}");
    }
    assert!(contents() == before && !desk.0.path().join("new").exists());
    desk.json("train --save-file second --read-file ./first --epochs 0.1 --force");
    assert!(desk.read("second") != before[1]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_resumes_to_the_same_bytes() {
    let desk = Desk::with_data();
    let options = "--batch 8 --threads 1 --checkpoint-every 1";
    desk.json("train --save-file earlier --layers 1 --export good");
    let good = desk.read("good");
    let run = desk.command(&format!("train --save-file cut --layers 1 --epochs 60 --export good {options}"));
    let report: Value = serde_json::from_slice(&interrupt(run).stdout).unwrap();
    assert!(desk.read("good") == good);
    assert_eq!(report["finished"], false);
    desk.json("train --save-file cut --read-file cut --batch 8 --threads 1");
    desk.json("train --save-file whole --layers 1 --epochs 60 --batch 8 --threads 1");
    assert!(desk.read("cut") == desk.read("whole"));
}

#[test]
fn gtp_survives_bytes_that_are_not_commands() {
    let input = [&b"\xff\xfe\n"[..], &[b'x'; 70_000], b"\r\n1 name\r\nquit\nname\n"].concat();
    assert_eq!(Desk::new().gtp("policy", &input), "? unknown command\n\n? line too long\n\n=1 Ashdeck\n\n= \n\n");
}

#[test]
fn whole_games_against_gnu_go_are_played_with_each_colour_and_saved() {
    let (desk, gnugo) = (Desk::new(), std::env::var("GNUGO").unwrap_or_else(|_| "/usr/games/gnugo".to_owned()));
    let rules = "--chinese-rules --capture-all-dead --never-resign --positional-superko";
    let pair =
        format!("match {} '{gnugo} --mode gtp --level 1 --seed {{game}} {rules}'", engine("mcts --playouts 300"));
    desk.json(&format!("{pair} --games 1 --json"));
    assert!(desk.refusal(&pair).contains("--resume"));
    let score = desk.json(&format!("{pair} --games 2 --resume --json"));
    assert_eq!([&score["games"], &score["distinct"], &score["forfeits"]], [2, 2, 0]);
    let mut wins = 0;
    for (file, players, ours) in
        [("game-0001.sgf", "PB[Ashdeck]PW[GNU Go]", "RE[B"), ("game-0002.sgf", "PB[GNU Go]PW[Ashdeck]", "RE[W")]
    {
        let sgf = String::from_utf8(desk.read(&format!("match/{file}"))).unwrap();
        assert!(sgf.contains(players) && sgf.matches(';').count() > 20 && sgf.ends_with("[])\n"), "{sgf}");
        wins += u32::from(sgf.contains(ours));
        // GNU Go reads our record and counts the same result.
        let mut judge = Command::new(&gnugo);
        let verdict =
            judge.args(["--chinese-rules", "--score", "aftermath", "-l"]).arg(desk.0.path().join("match").join(file));
        let verdict = String::from_utf8(verdict.output().unwrap().stdout).unwrap();
        let words: Vec<&str> = verdict.split_whitespace().collect();
        assert!(sgf.contains(&format!("RE[{}+{}]", &words[0][..1], words[3])), "{verdict} {sgf}");
    }
    assert_eq!(score["wins"], wins);
}

#[cfg(unix)]
#[test]
fn a_program_that_cheats_or_dies_forfeits_and_one_that_never_starts_is_an_error() {
    let (desk, ours) = (Desk::new(), engine("policy"));
    for (folder, answer, cause) in
        [("a", "echo '= A1'", "occupied"), ("b", "exit", "it exited"), ("c", "continue", "no answer")]
    {
        let script =
            format!("while read -r name rest; do case $name in genmove) {answer};; *) echo =;; esac; echo; done");
        desk.write("player.sh", script);
        let timeout = if folder == "c" { 3 } else { 60 };
        let output = desk.run(&format!("match {ours} 'sh player.sh' --games 1 --out {folder} --timeout {timeout}"));
        assert!(said(&output).contains(cause) && said(&output).contains("B+F"), "{}", said(&output));
    }
    assert!(desk.refusal(&format!("match {ours} ./no-such-engine")).contains("no-such-engine: cannot start"));
}
