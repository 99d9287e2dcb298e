//! `check` and `check --update` on chapters.

use super::Folder;
use serde_json::json;

const DRY: &str =
    r#"<ashdeck-scenario name="dry" game="match3" set='{"rules.pity.enabled": false}' games="200"></ashdeck-scenario>"#;
const SEVEN: &str = r#"<ashdeck-knob for="dry" field="rules.types" min="4" max="9">7</ashdeck-knob>"#;
const SWEEP: &str = "sweep match3 --set rules.pity.enabled=false --games 200 --format json";

fn score(printed: &str) -> String {
    format!(r#"<ashdeck-number game="match3" measure="digest.playerHp">{printed}</ashdeck-number>"#)
}

/// What `--update` makes of a file, which must then pass.
fn updated(folder: &Folder, name: &str, text: &str) -> String {
    folder.write(name, text);
    folder.exits(1, &format!("check {name}"));
    folder.ok(&format!("check --update {name}"));
    folder.ok(&format!("check {name}"));
    folder.read(name)
}

#[test]
fn a_changed_digit_fails_with_its_file_and_line() {
    let folder = Folder::new();
    folder.write("one.md", format!("# Title\n\nIt scores {}.\n", score("1989")));
    assert_eq!(folder.ok("check one.md"), "1 passed, 0 failed\n");
    folder.write("one.md", format!("# Title\n\nIt scores {}.\n", score("9999")));
    assert_eq!(folder.exits(1, "check one.md"), "one.md:3: printed 9999, measured 1989\n0 passed, 1 failed\n");
}

#[test]
fn a_knob_sets_its_field_and_a_number_keeps_its_format() {
    let folder = Folder::new();
    let lost = folder.json(&format!("{SWEEP} --set rules.types=7"))["rows"][0]["metrics"]["deadlockMoves"]["sum"]
        .as_u64()
        .unwrap();
    let chapter = |mean: &str, share: &str| {
        format!(
            "{DRY}\n\n{SEVEN} colours lose <ashdeck-number for=\"dry\" measure=\"deadlockMoves.mean\">**{mean}**</ashdeck-number>, or \
             <ashdeck-number for=\"dry\" measure=\"deadlockMoves.sum\" per=\"won.count\">{share}</ashdeck-number>."
        )
    };
    let right =
        chapter(&format!("{}.{:03}", lost / 200, lost % 200 * 5), &format!("{},{:03}‰", lost / 200, lost % 200 * 5));
    assert!(lost > 200);
    assert_eq!(updated(&folder, "one.md", &chapter("0.000", "1,000‰")), right);
}

#[test]
fn an_update_changes_no_other_byte() {
    let folder = Folder::new();
    let chapter = |first: &str, second: &str| {
        format!(
            "\u{feff}标题  \r\n===\r\n\r\n> 得 {} 分\t\r\n\r\n| a |\r\n|---|\r\n| {} |\r\n\r\n尾",
            score(first),
            score(second)
        )
    };
    assert_eq!(updated(&folder, "one.md", &chapter(" 9,999 ", "")), chapter(" 1,989 ", "1989"));
    let page = |printed: &str| {
        format!("<!doctype html><html lang=zh><p>a &amp; b<br>{}<script>let a = '<ashdeck-x>'</script>", score(printed))
    };
    assert_eq!(updated(&folder, "one.html", &page("<b>12</b>")), page("<b>1989</b>"));
}

#[test]
fn a_file_that_is_not_utf8_is_checked_but_never_rewritten() {
    let folder = Folder::new();
    folder.write("a.md", score("1"));
    folder.write("b.md", [b"d\xe9tour ", score("2").as_bytes()].concat());
    assert!(folder.exits(1, "check .").contains("b.md:1: printed 2"));
    folder.refuses("check --update .", "not UTF-8");
    assert_eq!(folder.read("a.md"), score("1"));
}

#[test]
fn elements_in_code_are_examples() {
    let (folder, wrong) = (Folder::new(), score("1"));
    let examples = format!(
        "`{wrong}`\n\n```html\n{wrong}\n```\n\n    {wrong}\n\n<!-- {wrong} -->\n\n<code>{wrong}</code> \\<ashdeck-knob> &lt;ashdeck-x>\n\n"
    );
    folder.write("one.md", format!("{examples}{}", score("1989")));
    assert_eq!(folder.ok("check one.md"), "1 passed, 0 failed\n");
    folder.write("one.md", examples);
    folder.refuses("check one.md", "no elements to check");
}

#[test]
fn a_slip_is_an_error_at_its_own_line() {
    let folder = Folder::new();
    for (slip, words) in [
        (r#"<ashdeck-numbr game="match3">1</ashdeck-numbr>"#, r#"did you mean "ashdeck-number""#),
        (r#"<ashdek-number game="match3">1</ashdek-number>"#, r#"did you mean "ashdeck-number""#),
        (r#"<ashdeck-number for="dry" mesure="won.mean">1</ashdeck-number>"#, r#"did you mean "measure""#),
        (r#"<ashdeck-number for="dyr" measure="won.mean">1</ashdeck-number>"#, r#"did you mean "dry""#),
        (r#"<ashdeck-number for="dry" measure="wno.mean">1</ashdeck-number>"#, r#"did you mean "won""#),
        (r#"<ashdeck-number for="dry">1</ashdeck-number>"#, "measure is missing"),
        (r#"<ashdeck-number game="match3" measure="won.mean">1</ashdeck-number>"#, "a metric needs games or seeds"),
        (r#"<ashdeck-number measure="digest.won">1</ashdeck-number>"#, "game, spec or for"),
        (r#"<ashdeck-number spec="gone.json" measure="digest.won">1</ashdeck-number>"#, "gone.json: cannot read"),
        (r#"<ashdeck-number for="dry" measure="won.mean">1"#, "has no </ashdeck-number>"),
        (r#"<ashdeck-number for="dry" measure="won.mean"/>"#, "has no </ashdeck-number>"),
        (r#"<ashdeck-number for="dry" for="wet" measure="won.mean">1</ashdeck-number>"#, "given twice"),
        (r#"<ashdeck-number for="dry" set="{"seed": 1}">1</ashdeck-number>"#, "does not read this as a tag"),
        (r#"<ashdeck-claim for="dry" measure="won.mean">So.</ashdeck-claim>"#, "nothing is expected"),
        (r#"<ashdeck-knob for="dry" field="rules.typs">7</ashdeck-knob>"#, r#"did you mean "rules.types""#),
        (r#"<ashdeck-knob for="dry" field="rules.rows" min="4" max="6">7</ashdeck-knob>"#, "must hold its value"),
        (r#"<ashdeck-knob for="dry" field="rules.policy">best</ashdeck-knob>"#, r#"unknown value "best""#),
        (r#"<ashdeck-scenario name="dry" game="match3"></ashdeck-scenario>"#, "already has a scenario"),
        (r#"<ashdeck-scenario name="wet" game="match4"></ashdeck-scenario>"#, r#"did you mean "match3""#),
        (r#"<ashdeck-prototype for="dry" ops="swap"></ashdeck-prototype>"#, r#"op 1 "swap""#),
        (r#"See <ashdeck-table for="dry" measure="won.mean"></ashdeck-table>"#, "one line of its own"),
    ] {
        folder.write("one.md", format!("{DRY}\n\n{}\n\n{slip}\n", score("1989")));
        folder.refuses("check one.md", words);
        folder.refuses("check --update one.md", "one.md:5: ");
    }
}

#[test]
fn flags_and_choices_are_knobs_in_the_authors_words() {
    let folder = Folder::new();
    let knobs = r#"<ashdeck-scenario name="s" game="match3" set='{"rules.types": 8}'></ashdeck-scenario>
<ashdeck-knob for="s" field="rules.pity.enabled" on="有保底" off="没有保底">没有保底</ashdeck-knob>
<ashdeck-knob for="s" field="rules.policy">first</ashdeck-knob>
<ashdeck-number for="s" measure="digest.playerHp"></ashdeck-number>"#;
    let digest = folder.json("run match3 --set rules.types=8 --set rules.pity.enabled=false --set rules.policy=first");
    assert!(updated(&folder, "one.md", knobs).ends_with(&format!(">{}</ashdeck-number>", digest["playerHp"])));
}

#[test]
fn a_table_is_written_under_the_authors_labels() {
    let folder = Folder::new();
    let tag = r#"<ashdeck-table for="dry" vary="rules.types=6,7" measure="deadlockMoves.sum won.mean">"#;
    let rows = folder.json(&format!("{SWEEP} --vary rules.types=6,7"))["rows"].take();
    let [six, seven] = [0, 1].map(|row| rows[row]["metrics"]["deadlockMoves"]["sum"].clone());
    let chapter = |body: &str| {
        format!("{DRY}\n\n> {tag}\n>\n> | *色* | a \\| b | 胜 |\n> |---|--:|---|\n{body}>\n> </ashdeck-table>\n")
    };
    let right = chapter(&format!("> | 6 | {six} | 0% |\n> | 7 |   {seven} | 0.0% |\n"));
    assert_eq!(updated(&folder, "one.md", &chapter("> | 6 | 1 | 9% |\n> | 8 |   2 | 0.0% |\n")), right);
    let regrown = updated(&folder, "one.md", &chapter("> | 6 | 1 | 9% |\n"));
    assert!(
        regrown.contains(&format!(
            "> | 色 | a \\| b | 胜 |\n> |---|---|---|\n> | 6 | {six} | 0% |\n> | 7 | {seven} | 0% |\n>\n"
        )),
        "{regrown}"
    );
    let fresh = updated(&folder, "one.md", &format!("{DRY}\r\n\r\n{tag}</ashdeck-table>\r\n"));
    assert!(fresh.contains(&format!("|\r\n| 7 | {seven} | 0% |\r\n\r\n</ashdeck-table>")), "{fresh}");
}

#[test]
fn an_authors_labels_stay_text() {
    let folder = Folder::new();
    let variants =
        r#"variants='{"<b>*a*|": {}, "b": {"rules.types": 4}}' game="match3" games="5" measure="score.mean""#;
    let html = updated(&folder, "one.html", &format!("<ashdeck-table {variants}></ashdeck-table>"));
    assert!(html.contains("<td>&lt;b&gt;*a*|</td>"), "{html}");
    let markdown = updated(&folder, "one.md", &format!("<ashdeck-table {variants}></ashdeck-table>"));
    assert!(markdown.contains(r"| &lt;b>\*a\*\| |"), "{markdown}");
    updated(&folder, "two.md", &format!(r#"<ashdeck-chart title="</text><script>" {variants}></ashdeck-chart>"#));
    assert!(folder.read("two-1.svg").contains("&lt;/text&gt;&lt;script&gt;"));
}

#[test]
fn a_chart_is_the_command_lines_and_stays_inside_the_book() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.0.path().join("book/src")).unwrap();
    folder.write("book/book.toml", "");
    let chart = |image: &str| {
        format!(
            r#"{DRY} <ashdeck-chart for="dry" vary="rules.types=5..7" measure="score.mean" x-label="Kinds">{image}</ashdeck-chart>"#
        )
    };
    assert_eq!(
        updated(&folder, "book/src/one.md", &chart("![Mine](<../a b/c.svg>)")),
        chart("![Mine](<../a b/c.svg>)")
    );
    folder.ok(&format!("{SWEEP} --vary rules.types=5..7 --metric score --svg own.svg --x-label Kinds"));
    assert_eq!(folder.read("book/a b/c.svg"), folder.read("own.svg"));
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.0.path(), folder.0.path().join("book/src/link")).unwrap();
    for address in ["../../out.svg", "link/out.svg", "/out.svg", "https://example.org/out.svg", "one.md"] {
        folder.write("book/src/one.md", chart(&format!(r#"<img src="{address}">"#)));
        if cfg!(unix) || !address.starts_with("link") {
            folder.refuses("check --update book/src/one.md", "an .svg file inside");
        }
    }
    assert!(!folder.0.path().join("out.svg").exists());
}

#[test]
fn a_false_claim_fails_even_after_an_update() {
    let folder = Folder::new();
    let claim = |expected: &str| {
        format!(r#"{DRY} <ashdeck-claim for="dry" measure="score.mean" {expected}>So.</ashdeck-claim>"#)
    };
    folder.write(
        "one.md",
        claim(r#"vary="rules.types=4..6" order="falling""#) + &claim(r#"between="1,000..4,000""#)[DRY.len()..],
    );
    assert_eq!(folder.ok("check one.md"), "2 passed, 0 failed\n");
    folder.write("one.md", claim(r#"vary="rules.types=4..6" order="rising""#));
    assert!(folder.exits(1, "check --update one.md").starts_with("one.md:1: claimed rising, measured ["));
}

#[test]
fn a_claim_in_a_file_holds_at_its_printed_precision() {
    let folder = Folder::new();
    // 1989 points in 24 moves are 82.875 a move.
    for (equals, code) in [
        (json!(82.88), 0),
        (json!("82.9"), 0),
        (json!("8288%"), 0),
        (json!(82.87), 1),
        (json!(83), 1),
        (json!("82.90"), 1),
    ] {
        let claim =
            json!({"spec": "match3", "measure": "digest.playerHp", "per": "snapshot.movesUsed", "equals": equals});
        folder.write("claims.json", json!([claim]).to_string());
        folder.exits(code, "check claims.json");
    }
}
