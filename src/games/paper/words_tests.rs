//! What the log and the endings say.

use super::auction::Auction;
use super::battlefields::Battlefields;
use super::duel::Duel;
use super::fronts::Fronts;
use super::grid::{Bases, Neutrals};
use super::lane::Lane;
use super::{Paper, Prototype};
use crate::kernel::log::Detail;
use crate::kernel::save;
use crate::{Lang, Playthrough, Spec};

/// The game after `ops`, or else the bots' game.
fn played<P: Prototype>(spec: &str, ops: Option<&str>) -> Playthrough {
    let ops = ops.map(|ops| ops.split(',').map(str::to_owned).collect());
    save::replay(&Spec::of::<Paper<P>>(spec).unwrap(), ops, Detail::Lines).unwrap()
}

fn lines(game: &Playthrough) -> Vec<&str> {
    game.log().iter().flat_map(|entry| &entry.events).map(|event| event.line.get(Lang::En)).collect()
}

fn ending<P: Prototype>(spec: &str, ops: Option<&str>) -> String {
    lines(&played::<P>(spec, ops)).pop().unwrap().to_owned()
}

#[test]
fn battlefields_gives_the_count_that_decided() {
    let mut against_the_totals = 0;
    for seed in 1..=200 {
        let game = played::<Battlefields>(&format!(r#"{{"seed":{seed}}}"#), None);
        let [a, b]: [[i32; 3]; 2] = serde_json::from_value(game.snapshot()["board"]["sums"].clone()).unwrap();
        let taken = |own: [i32; 3], rival: [i32; 3]| (0..3).filter(|field| own[*field] > rival[*field]).count();
        let ([by_a, by_b], [total_a, total_b]) =
            ([taken(a, b), taken(b, a)], [a, b].map(|sums| sums.iter().sum::<i32>()));
        let reason = if by_a == by_b {
            format!("totals decide: {total_a} for A, {total_b} for B.")
        } else {
            format!("{} wins. Fields taken: {by_a} by A, {by_b} by B.", if by_a > by_b { "A" } else { "B" })
        };
        assert!(lines(&game).pop().unwrap().ends_with(&reason), "seed {seed}");
        against_the_totals += u32::from(by_a > by_b && total_a < total_b);
    }
    assert!(against_the_totals > 0);
}

#[test]
fn every_other_ending_names_its_cause() {
    let duel = |spec: &str, ops: &str| ending::<Duel>(spec, Some(ops));
    assert_eq!(duel("{}", "alloc 14 1 0,alloc 1 1 13"), "B wins by knockout. A has no fighter left.");
    assert_eq!(
        duel(r#"{"rules":{"equalSpeed":"together"}}"#, "alloc 14 1 0,alloc 14 1 0"),
        "A draw. Both sides fall: A has no fighter left, and B has no fighter left."
    );
    assert_eq!(
        duel(r#"{"params":{"cap":2}}"#, "alloc 5 10 0,alloc 1 14 0"),
        "A draw. Round 2 was the last, and nobody had won by then."
    );
    assert_eq!(
        duel(r#"{"rules":{"tiebreak":true},"params":{"cap":2}}"#, "alloc 5 10 0,alloc 1 14 0"),
        "A wins. Round 2 was the last. A has 98.0% of its health left and B 92.8%."
    );
    let fronts = played::<Fronts>(r#"{"params":{"goal":8}}"#, None);
    let (a, b) = (fronts.digest().player_hp, fronts.digest().enemy_hp);
    assert!(lines(&fronts).pop().unwrap().ends_with(&format!("An allowance of 8 ends the game: A has {a} and B {b}.")));
    assert!(ending::<Neutrals>("{}", None).ends_with("has lost its hero."));
    let endings: Vec<_> = (1..=20).map(|seed| ending::<Bases>(&format!(r#"{{"seed":{seed}}}"#), None)).collect();
    for cause in ["knockout. A has lost its main base.", "B has lost its main base. A's units have"] {
        assert!(endings.iter().any(|ending| ending.contains(cause)), "{cause}: {endings:?}");
    }
}

#[test]
fn a_unit_strikes_before_the_log_says_that_it_fell() {
    let spec = r#"{"rules":{"equalSpeed":"together"}}"#;
    let game = played::<Duel>(spec, Some("alloc 14 1 0,alloc 14 1 0"));
    let events = game.log().back().unwrap().events.iter().map(|event| &*event.name);
    assert_eq!(events.collect::<Vec<_>>(), ["reveal", "reveal", "blow", "blow", "fall", "fall", "draw"]);
}

#[test]
fn a_blow_speaks_only_of_what_played_a_part() {
    let lane = lines(&played::<Lane>("{}", None)).join("\n");
    assert!(lane.contains(" hits ") && !lane.contains("dodge"));
    assert!(lines(&played::<Auction>("{}", None)).iter().any(|line| line.contains("temporary life absorbs")));
}
