//! Fuzzes the parser that `PARSER` names. docs/architecture.md has the command.
#![no_main]

use ashdeck::fuzz::{TARGETS, Target};
use std::sync::LazyLock;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
    let wanted = std::env::var("PARSER").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == wanted).unwrap_or_else(|| panic!("set PARSER to one of {names:?}"))
});

/// Puts the parser's valid samples in the corpus, which libFuzzer reads next.
fn seed_corpus() {
    let Some(corpus) = std::env::args().find(|argument| std::path::Path::new(argument).is_dir()) else { return };
    for (index, sample) in (TARGET.samples)().iter().enumerate() {
        std::fs::write(format!("{corpus}/{}-{index}", TARGET.name), sample).expect("the corpus is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: seed_corpus(), |text: &str| (TARGET.parse)(text));
