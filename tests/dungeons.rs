//! The dungeon family through the command line.
#![cfg(all(feature = "cli", feature = "dungeons"))]

use std::process::Command;

/// The events that an audit of the crawl reports as never firing.
fn silent_events(setting: &str) -> Vec<String> {
    let words = ["audit", "crawl", "--seeds", "1..20", "--set", setting];
    let output = Command::new(env!("CARGO_BIN_EXE_ashdeck")).args(words).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report = String::from_utf8(output.stdout).unwrap();
    let events = report.lines().find_map(|line| line.strip_prefix("Events that never fired: "));
    events.unwrap_or_default().split(", ").map(str::to_owned).collect()
}

#[test]
fn an_audit_reports_the_blow_that_never_lands_only_with_the_bug() {
    let blow = "monsterAttack".to_owned();
    assert!(silent_events("rules.monstersAttack=false").contains(&blow));
    assert!(!silent_events("rules.monstersAttack=true").contains(&blow));
}
