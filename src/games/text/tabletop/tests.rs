use super::Tabletop;
use super::dice::SIDES;
use super::merge::merge;
use super::stamp::Stamp;
use crate::games::text::testing::{last_lines, played};
use crate::{Lang, Outcome, Playthrough, Rng};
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
        "roll 5",
        "roll 1d20 5",
        "roll 1d1 00",
        "roll 1d20+",
        "roll 1d20++1",
        "roll 1d20+10000",
        "roll 11d6+10d4",
        "roll 262d6",
        "roll 4d6kh5",
        "roll 4d6kh0",
        "roll 4d6dl4",
        "roll 3d6!",
        "throw=0 roll d6",
        "throw=1 next",
        "2030-1-31T10:00:00 next",
        "note",
        "add Wren",
        "add +100 Wren",
        "add +1",
        "2030-02-30T10:00:00 next",
        "2030-01-31T24:00:00 next",
    ] {
        assert!(game.step(op).is_err(), "{op}");
    }
    assert!(
        ["next", "initiative", "initiative Wren", "remove Wren"]
            .iter()
            .all(|op| matches!(game.step(op), Ok(Outcome::Refused(_))))
    );
}

#[test]
fn the_clock_becomes_a_date() {
    let stamps =
        [0, 951_782_400, 4_107_542_399, 4_107_542_400, -5, i64::MAX].map(|seconds| Stamp::at(seconds).to_string());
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

#[test]
fn dice_are_read_as_people_write_them() {
    for (typed, meant) in [
        ("roll 1D20", "roll 1d20"),
        ("Roll d%", "roll 1d100"),
        ("roll　３ｄ６", "roll 3d6"),
        ("roll 1d20 + 5", "roll 1d20+5"),
        ("roll 2 + Ｄ２０ − 5", "roll 1d20-3"),
        ("roll 4d6 KH3", "roll 4d6kh3"),
        ("roll 4d6k3", "roll 4d6kh3"),
        ("roll 4d6dl1", "roll 4d6kh3"),
        ("roll 2d20kl", "roll 2d20kl1"),
        ("roll 1d8＋2d6-d4", "roll 1d8+2d6-1d4"),
        ("roll +03d+6", "roll 3d6"),
        ("add －２ Ｗren", "add -2 Ｗren"),
    ] {
        assert_eq!([play(&[typed]).ops(), play(&[meant]).ops()], [[meant]; 2]);
    }
    assert_eq!(last_lines(&play(&["roll 1D20"]), Lang::En), ["Rolled 1d20: 11"]);
}

#[test]
fn a_total_counts_the_kept_dice_and_the_modifier() {
    let mut game = play(&[]);
    for _ in 0..100 {
        let mut roll = |dice: &str| {
            game.step(&format!("roll {dice}")).unwrap();
            let faces: Vec<i64> = numbers(&game.snapshot()["faces"]).into_iter().map(|face| face as i64).collect();
            assert!(game.digest().damage_conserved);
            (faces, game.digest().player_hp, last_lines(&game, Lang::En).remove(0))
        };
        let (faces, total, _) = roll("4d6kh3");
        assert_eq!(total, faces.iter().sum::<i64>() - faces.iter().min().unwrap());
        let (faces, total, line) = roll("2d20kl1+5");
        let (low, high) = (faces[0].min(faces[1]), faces[0].max(faces[1]));
        assert_eq!((total, line), (low + 5, format!("Rolled 2d20kl1+5: {low} + 5 = {total} (dropped {high})")));
        let (faces, total, _) = roll("1d6-1d6-2");
        assert_eq!(total, faces[0] - faces[1] - 2);
    }
    let faces = numbers(&play(&["roll 10d100+10d100"]).snapshot()["faces"]);
    assert_ne!(faces[..10], faces[10..]);
}

#[test]
fn a_late_arrival_rolls_alone_and_whoever_is_up_stays_up() {
    let begun = ["add +60 a", "add 0 b", "add -60 c", "initiative", "next"];
    let before = play(&begun).snapshot()["initiative"].clone();
    for (modifier, order) in [(99, "late a b c"), (30, "a late b c"), (-30, "a b late c"), (-99, "a b c late")] {
        let game = play(&[&begun[..], &[&format!("add {modifier} late"), "initiative late"]].concat());
        let (digest, mut others) = (game.digest(), game.snapshot()["initiative"].as_array().unwrap().clone());
        assert_eq!((digest.hand.join(" ").as_str(), digest.hand[digest.energy as usize].as_str()), (order, "b"));
        others.retain(|member| member["name"] != "late");
        assert_eq!((Value::from(others), digest.turn), (before.clone(), 1));
    }
}

#[test]
fn merging_changes_no_die_and_doubles_no_entry() {
    let lines = |entries: &[String]| {
        let game = play(&entries.iter().map(String::as_str).collect::<Vec<_>>());
        let events = game.log().iter().flat_map(|entry| &entry.events);
        events.map(|event| event.line.get(Lang::En).rsplit("  ").next().unwrap().to_owned()).collect::<BTreeSet<_>>()
    };
    for seed in 1..=60 {
        let mut rng = Rng::new(seed, "copies");
        let mut copies = [(); 3].map(|()| vec!["add +0 Wren".to_owned()]);
        let mut shown = BTreeSet::new();
        for bonus in 1..=12 {
            let time = rng.pick(&["", "2030-01-31T19:05:00 ", "2030-01-31T19:05:01 "]).unwrap();
            let deed = if bonus % 4 == 0 { "initiative".to_owned() } else { format!("roll 3d100+{bonus}") };
            let (writer, other) = (rng.below(3) as usize, rng.below(3) as usize);
            copies[writer].push(format!("{time}{deed}"));
            shown.extend(lines(&copies[writer]));
            if rng.below(3) == 0 {
                copies[writer] = merge(&copies[other], &copies[writer]);
            }
        }
        let all = merge(&merge(&copies[0], &copies[1]), &copies[2]);
        assert_eq!(lines(&all), shown, "seed {seed}");
        assert_eq!(all.iter().filter(|entry| entry.contains("roll")).count(), 9, "seed {seed}");
        assert!(copies.iter().all(|copy| merge(&all, copy) == all), "seed {seed}");
    }
}
