//! Positions whose answers can be worked out on paper.

use crate::games::match3::Match3;
use crate::{Outcome, Playthrough, Spec};
use serde_json::{Value, json};

/// Plays one depth of one swap with every special on, and returns the snapshot.
fn after(layout: &[&str], op: &str) -> Value {
    let rules =
        json!({"cascadeCap": 1, "pity": {"enabled": false}, "specials": {"line": true, "bomb": true, "colour": true}});
    let spec = Spec::of::<Match3>(&json!({"rules": rules, "level": {"layout": layout}}).to_string()).unwrap();
    let mut game = Playthrough::new(&spec);
    assert!(!matches!(game.step(op).unwrap(), Outcome::Refused(_)), "{op} on {layout:?}");
    game.snapshot()
}

fn specials(snapshot: &Value) -> Vec<(usize, &str)> {
    let kinds = snapshot["kinds"].as_array().unwrap().iter().filter_map(Value::as_str).enumerate();
    kinds.filter(|(_, kind)| !matches!(*kind, "tile" | "crate" | "hole")).collect()
}

#[test]
fn each_shape_leaves_its_special_where_the_tile_was_moved() {
    assert_eq!(specials(&after(&["ygyg", "gyry", "rrbr"], "swap 6 10")), [(10, "row")]);
    assert_eq!(specials(&after(&["ryg", "rgy", "bry", "ryg"], "swap 6 7")), [(9, "column")], "it falls a row");
    assert_eq!(specials(&after(&["yrgy", "gryg", "rbrr"], "swap 8 9")), [(9, "bomb")]);
    assert_eq!(specials(&after(&["ygygy", "gyryg", "rrbrr"], "swap 7 12")), [(12, "colour")]);
}

#[test]
fn each_pair_of_specials_clears_its_area() {
    let cleared = |pair: &str| {
        let (above, below) = (["rbygprbyg", "ygprbygpr"].repeat(2), ["bygprbygp", "prbygprby"].repeat(2));
        let middle = format!("###{pair}####");
        after(&[&above[..], &[middle.as_str()], &below[..]].concat(), "swap 39 40")["totalCleared"].clone()
    };
    // The two specials, and of the other 72 tiles: two columns; four, and two rows; four rows of six; all.
    assert_eq!(["-|", "-*", "**", "@@"].map(cleared), [2 + 16, 2 + 32 + 10, 2 + 24, 2 + 72].map(Value::from));
    assert_eq!(cleared("@r"), 2 + 14);
}

#[test]
fn a_line_cracks_the_crates_beside_it_once_and_clears_the_jelly_under_it() {
    let snapshot = after(&["3421", "RRbr", "1Gyg"], "swap 6 7");
    assert_eq!(snapshot["crates"], json!([2, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]));
    let jelly: Vec<_> = (0..12).filter(|cell| snapshot["jelly"][cell] == true).collect();
    assert_eq!(jelly, [1, 9]);
}

#[test]
fn tiles_fall_past_holes_and_crates() {
    let snapshot = after(&["gpyb", "#3##", "rrbr"], "swap 10 11");
    assert_eq!([8, 9, 10].map(|cell| snapshot["board"][cell].clone()), [3, 4, 2].map(Value::from));
}

#[test]
fn crates_and_holes_refuse_a_swap() {
    let mut game = Playthrough::new(&Spec::of::<Match3>(r#"{"level": {"layout": ["1#..", "rrbr", "...."]}}"#).unwrap());
    for op in ["swap 0 4", "swap 1 2"] {
        let Ok(Outcome::Refused(reason)) = game.step(op) else { panic!("{op} was played") };
        assert_eq!(reason.get(crate::Lang::En), "Crates and holes cannot be swapped.");
    }
}

#[test]
fn a_level_that_cannot_be_played_or_won_is_refused_with_its_cause() {
    let cases = [
        (json!({"layout": ["....", "...", "...."]}), "level.layout: row 2 has 3 cells, but row 1 has 4"),
        (json!({"layout": ["...", ".x.", "..."]}), "level.layout: unknown tile 'x' at row 2, column 2"),
        (json!({"layout": ["...", "..."]}), "level.layout: expected 3 to 16 rows and columns, found 2 by 3"),
        (json!({"layout": ["...", "..k", "..."]}), "level.layout: the colour at row 2, column 3 is not among"),
        (json!({"layout": ["...", "rrr", "..."]}), "level.layout: the fixed colours from row 2, column 1 already"),
        (json!({"layout": ["..#", ".#.", "#.."]}), "level.layout: there is no room for 3 tiles"),
        (json!({"goals": {"pink": 5}}), "level.goals.pink: pink is not among this game's 5 colours"),
        (json!({"goals": {"red": 99_999}}), "level.goals: the goals ask for 99999 tiles"),
        (json!({"goals": {"jelly": true}}), "level.goals.jelly: the layout has no jelly"),
        (
            json!({"layout": ["~#...", "##...", "....."], "goals": {"jelly": true}}),
            "level.goals.jelly: no line can ever reach the jelly at row 1, column 1",
        ),
        (
            json!({"layout": ["1#...", "##...", "....."], "goals": {"crates": true}}),
            "level.goals.crates: no line can ever reach the crate at row 1, column 1",
        ),
    ];
    for (level, expected) in cases {
        let message = Spec::of::<Match3>(&json!({"level": level}).to_string()).err().unwrap().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
    let wide = Spec::of::<Match3>(r#"{"rules": {"cols": 17, "specials": {"line": true}}}"#).err().unwrap().to_string();
    assert!(wide.starts_with("rules.cols") && wide.ends_with("at most 16×16"), "{wide}");
}
