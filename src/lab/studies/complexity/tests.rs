use super::*;
use crate::{Lang, Rng};
use serde_json::Value;

fn letters(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

fn measured(text: &str, history: usize) -> Value {
    report(&[letters(text)], history, &Look::default()).unwrap().json
}

#[track_caller]
fn assert_bits(text: &str, rate: f64, complexity: f64) {
    let found = measured(text, 0);
    let near = |key: &str, expected: f64| (found[key].as_f64().unwrap() - expected).abs() < 0.02;
    assert!(near("entropyRate", rate) && near("statisticalComplexity", complexity), "{found}");
    assert_eq!(found["tooShort"], false);
}

#[test]
fn periodic_streams_have_no_rate_and_remember_their_phase() {
    assert_bits(&"A".repeat(1000), 0.0, 0.0);
    assert_bits(&"AC".repeat(500), 0.0, 1.0);
    // The next letter alone does not tell these four phases apart.
    assert_bits(&"AAAC".repeat(500), 0.0, 2.0);
}

#[test]
fn four_random_letters_have_two_bits_of_rate_and_need_no_memory() {
    for seed in 1..=10 {
        let mut rng = Rng::new(seed, "letters");
        let text: String = (0..8000).map(|_| rng.pick(&['A', 'C', 'G', 'T']).unwrap()).collect();
        assert_bits(&text, 2.0, 0.0);
        assert!((measured(&text, 0)["lempelZivRate"].as_f64().unwrap() - 2.0).abs() < 0.1);
    }
}

/// A fair coin, except that a 0 is always followed by a 1. Its answers are known in closed form.
#[test]
fn the_golden_mean_process_is_both_random_and_structured() {
    let mut rng = Rng::new(1, "coin");
    let text: String = (0..20_000).map(|_| *rng.pick(&["1", "01"]).unwrap()).collect();
    assert_bits(&text, 2.0 / 3.0, libm::log2(3.0) - 2.0 / 3.0);
}

#[test]
fn lempel_ziv_parses_into_the_fewest_copied_phrases() {
    // 0 · 001 · 10 · 100 · 1000 · 101
    assert_eq!(measured("0001101001000101", 1)["lempelZivPhrases"], 6);
    assert_eq!(measured("AAAAAAAA", 1)["lempelZivPhrases"], 2);
    assert_eq!(measured("ACACACAC", 1)["lempelZivPhrases"], 3);
}

#[test]
fn counts_and_block_entropies_are_exact() {
    let found = measured("AACG", 1);
    assert_eq!(found["counts"][0], json!({"symbol": "A", "count": 2}));
    assert_eq!((&found["alphabet"], &found["blockEntropy"][0]), (&3.into(), &1.5.into()));
}

#[test]
fn a_short_stream_is_flagged_and_an_empty_one_refused() {
    for (text, history) in [("A", 0), ("ACGTTGCAAGCT", 0), (&"AACAGATCCGCTGGTT".repeat(8), 8)] {
        let findings = report(&[letters(text)], history, &Look::default()).unwrap();
        assert_eq!(findings.json["tooShort"], true, "{text}");
        assert!(findings.controls[0].label.get(Lang::En).starts_with("Warning: the stream is too short"));
    }
    assert!(report(&[Vec::new()], 0, &Look::default()).is_err_and(|cause| cause.to_string().contains("empty")));
}

#[test]
fn no_window_joins_two_games() {
    let games: Vec<_> = (0..100).map(|game| letters(if game % 3 == 0 { "AAAA" } else { "CCCC" })).collect();
    assert_eq!(report(&games, 1, &Look::default()).unwrap().json["entropyRate"], 0.0);
}

#[test]
fn a_long_stream_is_cut() {
    assert_eq!(measured(&"AC".repeat(MOST_SYMBOLS), 1)["length"], MOST_SYMBOLS);
}
