//! Games in TypeScript, from the command line.

use super::Folder;
use serde_json::json;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A kernel that counts to ten. `step` is its line 6, and `more` is further keys of its definition.
fn counter(step: &str, more: &str) -> String {
    format!(
        "import {{ defineGame }} from 'ashdeck/kernel';
interface Unused {{ gone: true }}
export default defineGame({{ id: 'count', fields: {{ 'params.goal': {{ default: 10, min: 1, max: 20 }} }},
  start: () => ({{ turn: 0, sum: 0 }}), legal: (state, spec) => (state.turn < spec.params.goal ? ['add', 'pass'] : []),
  apply(state: any, op: string, spec, rng) {{ state.turn++;
    {step}
  }},
  metrics: {{ sum: (state) => state.sum }}, policies: {{ eager: (state, legal) => legal[0] }}, {more}
}});
"
    )
}

fn with_mine() -> Folder {
    let folder = Folder::new();
    folder.ok("new mine");
    folder
}

#[test]
fn the_books_match3_as_a_kernel_gives_the_built_in_results() {
    let (folder, kernel) = (Folder::new(), format!("{ROOT}/tests/kernels/match3.ts"));
    for flags in ["--seed 70701", "--seed 5 --set rules.types=8", "--set rules.types=4", "--ops swap~9~10,swap~0~48"] {
        assert_eq!(folder.ok(&format!("run {kernel} {flags}")), folder.ok(&format!("run match3 {flags}")), "{flags}");
    }
    folder.refuses(&format!("study cards {kernel}"), "unknown study");
    let swept = |game: &str| folder.ok(&format!("sweep {game} --games 4 --rows games --metric score,won"));
    assert_eq!(swept(&kernel), swept("match3"));
}

#[test]
fn words_that_are_not_yet_translated_use_the_other_language() {
    let folder = Folder::new();
    folder.write("count.ts", counter("", "describe: () => ({ zh: '加一', en: '' })"));
    assert!(folder.ok("test count.ts").starts_with("ok"));
    assert!(folder.ok("run count.ts --ops add --log").contains("加一"));
}

#[test]
fn a_new_kernel_gets_every_command() {
    let folder = with_mine();
    folder.refuses("new mine", "exists already");
    assert!(folder.ok("test mine.ts").starts_with("ok"));
    let snapshot = folder.json("run mine.ts --ops dig,hire,dig --snapshot");
    assert_eq!((&snapshot["day"], &snapshot["miners"]), (&json!(2), &json!(1)), "hire is refused for want of gold");
    assert!(folder.ok("figure mine.ts --step 9").contains("Miners"));
    assert!(String::from_utf8(folder.output("play mine.ts", "dig\n").stdout).unwrap().contains("Day: 1"));
    assert_eq!(folder.json("spec mine.ts --schema")["properties"]["params"]["properties"]["price"]["maximum"], 1000);
    assert_eq!(folder.json("proxy mine.ts")["seeds"], 32);

    let sweep = "sweep mine.ts --games 200 --vary params.price=5,50 --format json --threads";
    let rows = folder.json(&format!("{sweep} 1"))["rows"].clone();
    assert_eq!(rows, folder.json(&format!("{sweep} 3"))["rows"]);
    assert!(rows[0]["metrics"]["gold"]["mean"].as_f64() > rows[1]["metrics"]["gold"]["mean"].as_f64());
    let means = folder.json("sweep mine.ts --games 4 --vary rules.policy=random,patient,search --format json");
    let mean = |row: usize| means["rows"][row]["metrics"]["gold"]["mean"].as_f64().unwrap();
    assert!(mean(2) > mean(0) && mean(2) > mean(1), "search is the best: {means}");
    assert!(folder.ok("audit mine.ts --games 20 --field params").contains("mechanism"));
    assert!(
        folder
            .ok("tune mine.ts --vary params.price --metric gold --target 100 --tolerance 20 --games 300")
            .contains("params.price")
    );
    for study in ["rhythm", "complexity", "phase"] {
        assert!(folder.json(&format!("study {study} mine.ts --games 30 --format json")).is_object());
    }
}

/// Saves and printed numbers rest on the generator and the hash.
#[test]
fn a_kernels_draws_and_its_hash_never_change() {
    let folder = Folder::new();
    folder.write("count.ts", counter("state.sum = state.sum * 10 + rng.below(10);", "").replace('\n', "\r\n"));
    assert_eq!(folder.json("run count.ts --snapshot")["sum"], 4_199_318_749_u64);
    assert_eq!(folder.json("run count.ts --save")["rulesVersion"], 1_501_123_834);
    folder.write("count.ts", counter("state.sum += rng.below(6);", ""));
    let sum = &folder.json("sweep count.ts --seeds 1..20000 --format json")["rows"][0]["metrics"]["sum"];
    let [mean, deviation] = ["mean", "deviation"].map(|name| sum[name].as_f64().unwrap());
    assert!((mean - 25.0).abs() < 0.12 && (deviation - (350.0_f64 / 12.0).sqrt()).abs() < 0.1, "{mean} {deviation}");
}

#[test]
fn a_spec_a_save_a_claim_and_a_chapter_name_a_kernel_beside_them() {
    let folder = Folder::new();
    folder.ok("new games/mine");
    folder.write("games/cheap.json", r#"{"kernel": "mine.ts", "params": {"price": 2}}"#);
    let digest = folder.ok("run games/mine.ts --set params.price=2");
    assert_eq!(folder.ok("run games/cheap.json"), digest);
    folder.write("games/save.json", folder.ok("run games/cheap.json --save"));
    assert_eq!(folder.ok("run games/save.json"), digest);
    let claim = |spec| json!({"spec": spec, "set": {"params.price": 2}, "digest": digest.trim()});
    folder.write(
        "games/claims.json",
        json!({"claims": [claim(json!("mine.ts")), claim(json!({"kernel": "mine.ts"}))]}).to_string(),
    );
    assert!(folder.ok("check games/claims.json").ends_with("2 passed, 0 failed\n"));
    let number = |names| format!("<ashdeck-number {names} measure=\"snapshot.day\">30</ashdeck-number>\n");
    let all = ["spec=\"mine.ts\"", "game=\"mine.ts\"", "spec=\"cheap.json\"", "spec='{\"kernel\": \"mine.ts\"}'"];
    folder.write("games/one.md", all.map(number).concat());
    assert_eq!(folder.ok("check games/one.md"), "4 passed, 0 failed\n");
    folder.write("lost.json", r#"{"kernel": "lost.ts"}"#);
    folder.refuses("run lost.json", "lost.ts: cannot read it");
    folder.write("book.json", r#"{"kernel": "lost.ts", "rules": {"types": 5}}"#);
    assert_eq!(folder.ok("run book.json"), folder.ok("run match3"));
}

#[test]
fn a_link_holds_no_code_and_says_when_it_was_made_with_other_code() {
    let folder = with_mine();
    let (link, save) = (folder.ok("run mine.ts --link"), folder.ok("run mine.ts --save"));
    assert!(!save.contains("miners"));
    folder.write("1.json", folder.ok("sweep mine.ts --shard 1/1"));
    assert_eq!(folder.ok(&format!("run {}", link.trim())), folder.ok("run mine.ts"));
    folder.write("mine.ts", folder.read("mine.ts").replace("roll(3)", "roll(4)"));
    folder.refuses(&format!("run {}", link.trim()), "made with other code");
    folder.refuses("merge 1.json", "made with other code");
}

#[test]
fn imports_are_resolved_as_typescript_does() {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("rules")).unwrap();
    folder.write("rules/index.ts", "export * from './even.js';\nexport enum Suit { Cup = 2 }");
    folder.write(
        "rules/even.ts",
        "import { odd } from './odd';\nexport const even = (n: number): boolean => n === 0 || odd(n - 1);",
    );
    folder.write("rules/odd.js", "import { even } from './even.ts';\nexport const odd = (n) => n !== 0 && even(n - 1);\n\nexport const bad = () => null.x;");
    folder.write("cards.json", "\u{feff}{\"worth\": 7}");
    let imports = "import { even, Suit } from './rules'; import { bad } from './rules/odd.js'; import cards from './cards.json'; import type { Gone } from './types';";
    let kernel = |step| format!("{imports}{}", counter(step, ""));
    folder.write(
        "count.ts",
        kernel("if (even(state.turn)) state.sum += cards.worth * Suit.Cup * 2 ** 3 + ('</script>'.length - 9);"),
    );
    assert_eq!(folder.json("run count.ts --snapshot")["sum"], 5 * 7 * 2 * 8);
    folder.write("count.ts", kernel("bad();"));
    folder.refuses("run count.ts", "rules/odd.js:4: TypeError");
}

#[test]
fn a_bad_step_names_its_cause_and_line() {
    let folder = Folder::new();
    for (step, message) in [
        ("state.sum += 0.5;", "count.ts: state.sum is 0.5, a fraction"),
        ("state.deep = [{ at: state.turn === 3 ? 0 / 0 : 0 }];", "state.deep[0].at is NaN"),
        ("state.sum = state.turn === 3 ? 9007199254740991 + 2 : 0;", "state.sum is past 2^53"),
        ("state.sum = 2 ** 50;", "within ±2^47"),
        ("state.seen = new Set();", "state.seen is Set"),
        ("state.lost = undefined;", "state.lost is undefined"),
        ("state.self = state;", "holds itself"),
        ("state.sum += Math.floor(Math.random() * 6);", "count.ts:6: a kernel has no Math.random"),
        ("state.sum = Date.now();", "count.ts:6: a kernel has no Date"),
        ("state.sum = new Date().getDay();", "count.ts:6: a kernel has no Date"),
        ("globalThis.kept = 1;", "count.ts:6: a kernel has no globalThis"),
        ("state.sum = 'a'.localeCompare('b');", "count.ts:6: a kernel has no localeCompare"),
        ("state.sum = Math.round(Math.sin(1));", "count.ts:6: Math.sin is inexact"),
        ("state.sum = Math.floor(1.07 ** state.turn);", "count.ts:6: Math.pow(1.07, 1) is inexact"),
        ("state.sum = 10 ** 16 % 7;", "past 2^53"),
        ("if (state.turn === 3) throw new Error('broke');", "count.ts:6: Error: broke (seed 1, step 3)"),
        ("throw 'words';", "count.ts:6: Error: words"),
        ("spec.params.goal++;", "count.ts:6: the spec cannot be changed"),
        ("rng.below(0);", "count.ts:6: rng needs a whole number"),
        ("while (true);", "count.ts:6: one step took over ten million"),
        ("try { for (;;); } catch {}", "an endless loop"),
        ("const down = (n: number): number => down(n + 1) + 1; down(0);", "count.ts:6: the recursion is too deep"),
        ("const all = []; for (;;) all.push(new Array(1e6).fill(1));", "memory"),
        ("let text = 'ab'; for (;;) text += text;", "memory"),
        ("state.all = Array.from({ length: 1e9 });", "memory"),
        ("state.turn--;", "the game does not end"),
    ] {
        folder.write("count.ts", counter(step, ""));
        folder.refuses("sweep count.ts --seeds 1..1", message);
        // A sweep and a playthrough take different routes. Two of these are too slow to take twice.
        if !step.contains("turn--") && !step.contains("(;;)") {
            folder.refuses("run count.ts", message);
        }
    }
}

#[test]
fn a_bad_definition_names_its_cause() {
    let folder = Folder::new();
    let view = |shape| format!("view: () => ({{ width: 9, height: 9, shapes: [{shape}] }})");
    for (source, message) in [
        (counter("let x = ;", ""), "count.ts:6: syntax error"),
        (format!("\nimport {{ a }} from './gone'; a();{}", counter("", "")), "count.ts:2: cannot find \"./gone\""),
        (format!("import fs from 'node:fs'; fs.x;{}", counter("", "")), "count.ts:1: cannot find \"node:fs\""),
        ("export const game = 1;".to_owned(), "needs export default defineGame"),
        (counter("", "metric: {}"), "defineGame has no \"metric\""),
        (counter("", "legal: undefined"), "legal must be a function"),
        (counter("", "id: '../up'"), "cannot be a name"),
        (counter("", "fields: { 'params.a': { default: 1 } }"), "fields: params.a: a number needs min and max"),
        (
            counter("", "fields: { 'params.a': { default: 9, min: 1, max: 3 } }"),
            "params.a: default: expected a whole number",
        ),
        (counter("", "fields: { seed: { default: true } }"), "Ashdeck uses this path"),
        (counter("", "legal: (state) => (state.sum++, ['add'])"), "legal changed the state"),
        (counter("", "policies: { wild: () => 'fly' }"), "the policy wild chose \"fly\""),
        (counter("", "apply: (state) => ({ ...state, turn: 99 })"), "apply returned a new state"),
        (counter("state.a = state.b = [];", ""), "are one object"),
        (counter("", "digest: () => ({ gold: 1 })"), "unknown field `gold`"),
        (counter("", &view("{ shape: 'circle', radius: 1, fill: 'gren' }")), "\"gren\""),
        (counter("", &view("{ shape: 'circle', radius: 1, colour: 'red' }")), "view.shapes[0]: unknown field `colour`"),
    ] {
        folder.write("count.ts", source);
        folder.refuses("figure count.ts --step 1", message);
    }
}

#[test]
fn the_suite_finds_outside_state_and_a_rule_that_breaks_on_another_spec() {
    let folder = Folder::new();
    for (source, message) in [
        (format!("let kept = 0;{}", counter("state.sum = ++kept;", "")), "is something kept outside the state?"),
        (counter("state.sum++;", "invariants: { small: (state) => state.sum < 15 }"), "--set 'params.goal="),
        (counter("if (op === 'pass') state.sum = 0.5;", ""), "a fraction"),
    ] {
        folder.write("count.ts", source);
        let report = folder.exits(1, "test count.ts");
        assert!(report.contains(message), "{report}");
    }
    #[cfg(feature = "pages")]
    {
        folder.refuses("build count.ts", "a fraction");
        assert!(!folder.0.path().join("dist").exists());
    }
}

#[test]
fn fields_of_every_kind_reach_the_kernel_and_are_checked() {
    let folder = Folder::new();
    let fields = "fields: {
        'params.goal': { default: 1, min: 1, max: 1 }, 'rules.double': { default: false }, 'rules.word': { default: 'abc' },
        'rules.side': { default: 'left', options: ['left', 'right'] },
        'params.dice': { default: [1, 2], item: { default: 1, min: 1, max: 6 } },
        cards: { default: [{ id: 'a', cost: 3 }], item: { id: { default: '' }, cost: { default: 1, min: 0, max: 9 } } } },
        presets: { dear: { cards: [{ id: 'b' }, { id: 'c', cost: 9 }], 'rules.double': true } }, isOp: (op) => op !== 'ad'";
    folder.write(
        "count.ts",
        counter("state.seen = structuredClone([spec.rules, spec.params.dice, spec.cards]);", fields),
    );
    assert_eq!(
        folder.json("run count.ts --preset dear --set cards.c.cost=8 --set rules.side=right --snapshot")["seen"],
        json!([{"double": true, "word": "abc", "side": "right", "policy": "eager"}, [1, 2], [{"id": "b", "cost": 1}, {"id": "c", "cost": 8}]])
    );
    folder.refuses("run count.ts --set params.dice=[7]", "params.dice.0: expected a whole number from 1 to 6");
    folder.refuses("run count.ts --ops add,ad", "op 2 \"ad\": the game has no such op");
}

#[test]
fn the_examples_pass_the_suite() {
    for example in ["tower", "idle"] {
        Folder::new().ok(&format!("test {ROOT}/examples/kernels/{example}.ts"));
    }
}
