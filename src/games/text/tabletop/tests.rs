use super::Tabletop;
use super::op::SIDES;
use super::stamp::Stamp;
use crate::games::text::testing::{last_lines, played};
use crate::{Lang, Outcome, Playthrough};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn play(ops: &[&str]) -> Playthrough {
    played::<Tabletop>("{}", ops)
}

fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|number| number.as_u64().unwrap()).collect()
}

#[test]
fn every_die_shows_every_face_and_is_logged_singly_and_in_total() {
    for sides in SIDES {
        let (mut game, mut seen) = (play(&[]), BTreeSet::new());
        for _ in 0..60 {
            game.step(&format!("roll 20d{sides}")).unwrap();
            let faces = numbers(&game.snapshot()["faces"]);
            let words: Vec<String> = faces.iter().map(u64::to_string).collect();
            assert_eq!(
                last_lines(&game, Lang::En),
                [format!("Rolled 20d{sides}: {} = {}", words.join(" + "), faces.iter().sum::<u64>())]
            );
            seen.extend(faces);
        }
        assert!(seen.into_iter().eq(1..=sides.into()));
    }
}

#[test]
fn malformed_entries_are_errors() {
    let mut game = play(&[]);
    for op in [
        "roll 21d6",
        "roll 0d6",
        "roll 1d7",
        "roll",
        "note",
        "add Wren",
        "add +100 Wren",
        "add +1",
        "2030-02-30T10:00:00 next",
        "2030-01-31T24:00:00 next",
    ] {
        assert!(game.step(op).is_err(), "{op}");
    }
    assert!(["next", "initiative", "remove Wren"].iter().all(|op| matches!(game.step(op), Ok(Outcome::Refused(_)))));
}

#[test]
fn the_clock_becomes_a_date() {
    let stamps = [0, 951_782_400, 4_107_542_399, 4_107_542_400, -5, i64::MAX]
        .map(|seconds| Stamp::at(seconds).as_str().to_owned());
    let expected = [
        "1970-01-01T00:00:00",
        "2000-02-29T00:00:00",
        "2100-02-28T23:59:59",
        "2100-03-01T00:00:00",
        "1970-01-01T00:00:00",
        "9999-12-31T23:59:59",
    ];
    assert_eq!(stamps, expected);
}

#[test]
fn a_note_keeps_its_time_and_its_text() {
    let text = "<b>a,  b</b> \"&\"\n第二行";
    let game = play(&["2030-01-31T19:05:00 note first", &format!("2030-01-31T19:06:59 note {text}")]);
    assert_eq!(game.snapshot()["notes"][1], json!({"time": "2030-01-31T19:06:59", "text": text}));
    assert_eq!(last_lines(&game, Lang::Zh), [format!("19:06  {text}")]);
}

#[test]
fn initiative_is_d20_plus_modifier_sorted_downward() {
    let mut faces = BTreeSet::new();
    for seed in 1..=100 {
        let game = played::<Tabletop>(
            &json!({"seed": seed}).to_string(),
            &["add -2 a", "add 0 b c", "add +5 d", "add 1 e", "initiative"],
        );
        let order = game.snapshot()["initiative"].as_array().unwrap().clone();
        let ranks: Vec<_> =
            order.iter().map(|member| ["total", "modifier"].map(|key| member[key].as_i64().unwrap())).collect();
        assert!(ranks.len() == 4 && ranks.is_sorted_by(|a, b| a >= b));
        faces.extend(ranks.iter().map(|[total, modifier]| total - modifier));
    }
    assert!(faces.into_iter().eq(1..=20));
}

#[test]
fn the_pointer_wraps_and_stays_with_its_name() {
    let place = |more: &[&str]| {
        let digest = play(&[&["add -60 c", "add +60 a", "add 0 b", "initiative"], more].concat()).digest();
        format!("{} {}", digest.turn, digest.hand.get(digest.energy as usize).map_or("-", String::as_str))
    };
    assert_eq!([place(&[]), place(&["next", "next"]), place(&["next"; 3])], ["1 a", "1 c", "2 a"]);
    assert_eq!(
        [place(&["next", "remove a"]), place(&["next", "remove b"]), place(&["next", "next", "remove c"])],
        ["1 b", "1 c", "2 a"]
    );
    assert_eq!(
        [place(&["remove a", "remove b", "remove c"]), place(&["add 99 late", "next", "next", "next"])],
        ["0 -", "1 late"]
    );
}

#[test]
fn a_timed_roll_does_not_depend_on_what_another_tab_put_before_it() {
    let faces = |ops: &[&str]| play(ops).snapshot()["faces"].clone();
    let roll = "2030-01-31T19:05:00 roll 9d20";
    assert_eq!(faces(&[roll]), faces(&["2030-01-31T19:05:07 roll 9d20", "roll 2d6", roll]));
    assert_ne!(faces(&[roll]), faces(&[roll, roll]));
    assert_ne!(faces(&[roll]), faces(&["2030-01-31T19:05:01 roll 9d20"]));
}

#[test]
fn a_long_name_is_kept_whole_but_not_repeated_whole_in_the_log() {
    let name = "n".repeat(60_000);
    let mut game = play(&[&format!("add 0 {name}")]);
    for op in ["initiative", "next"] {
        game.step(op).unwrap();
        assert!(last_lines(&game, Lang::En)[0].len() < 100, "{op}");
    }
    assert_eq!(game.digest().hand, [name]);
}
