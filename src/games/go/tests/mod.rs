mod gnugo;

use super::Go;
use super::board::{Board, Illegal};
use super::point::{Color, Point};
use super::position::Position;
use super::score::parse_halves;
use super::sgf::Step;
use crate::{Outcome, Playthrough, Spec};

pub(super) fn at(vertex: &str) -> Point {
    Point::parse(vertex, 19).unwrap()
}

/// A position from rows of `X`, `O` and `.`, the top one first.
pub(super) fn diagram(rows: &str, turn: Color) -> Position {
    let rows: Vec<&str> = rows.split_whitespace().rev().collect();
    let stone = |point: Point| match rows[usize::from(point.row())].as_bytes()[usize::from(point.column())] {
        b'.' => None,
        mark => Some(Step::Arrange(point, Some(if mark == b'X' { Color::Black } else { Color::White }))),
    };
    let steps: Vec<Step> = Point::all(rows.len() as u8).filter_map(stone).chain([Step::Turn(turn)]).collect();
    Position::after(rows.len() as u8, 1, &steps)
}

fn play(position: &mut Position, vertices: &str) {
    vertices.split(' ').for_each(|vertex| position.play(at(vertex)).unwrap());
}

#[test]
fn vertices_skip_i_and_stay_on_the_board() {
    assert_eq!(Point::parse("j9", 9), Ok(Point::at(8, 8)));
    assert_eq!(Point::at(18, 18).to_string(), "T19");
    for bad in ["I1", "K1", "A10", "A0", "A", "", "A+1", "中1", "A1 B2"] {
        assert!(Point::parse(bad, 9).unwrap_err().to_string().contains("A1 to J9"), "{bad}");
    }
}

#[test]
fn a_ko_may_be_retaken_only_after_a_move_elsewhere() {
    let mut game = diagram("..... .XO.. XO.O. .XO.. .....", Color::Black);
    play(&mut game, "C3");
    assert_eq!((game.board.captures, game.check(at("B3"))), ([1, 0], Err(Illegal::Ko)));
    play(&mut game, "E5 E1 B3");
    assert_eq!((game.board.captures, game.board.ko()), ([1, 1], Some(at("C3"))));
}

#[test]
fn suicide_is_refused_unless_it_captures() {
    let game = diagram(".X... XO... ..... OO... .XO..", Color::Black);
    assert_eq!((game.check(at("A1")), game.check(at("B2"))), (Err(Illegal::Suicide), Err(Illegal::Occupied)));
    let mut game = diagram(".XO.. XO... O.... ..... .....", Color::White);
    play(&mut game, "A5");
    assert_eq!(game.board.captures, [0, 2]);
}

#[test]
fn superko_refuses_sending_two_and_returning_one() {
    let mut game = diagram("..... ..... ..... XOO.. .X.O.", Color::Black);
    play(&mut game, "C1 A1");
    assert_eq!(game.check(at("B1")), Err(Illegal::Superko));
    game.superko = false;
    play(&mut game, "B1");
    assert!(game.has_repeated());
}

#[test]
fn area_is_stones_and_the_regions_that_one_colour_surrounds() {
    assert_eq!(diagram(".X.O. .X.O. .X.O. .XO.. .XO..", Color::Black).board.areas(), [10, 12]);
    assert_eq!(diagram(".X.O. OX.O. .X.O. .XO.. .XO..", Color::Black).board.areas(), [5, 13]);
    assert_eq!(Board::new(19).areas(), [0, 0]);
}

#[test]
fn clearing_a_point_splits_its_chain() {
    let mut board = diagram("..... ..... ..... OOO.. XXX..", Color::Black).board;
    board.arrange(at("B1"), None);
    assert!(board.in_atari(at("A1")) && board.last_liberty(at("A1")) == at("B1"));
    assert_eq!((board.chain_size(at("C1")), board.liberties(at("C1"), 8).len()), (1, 2));
}

#[test]
fn a_ladder_crosses_the_board_and_a_breaker_stops_it() {
    let mut board = Board::new(19);
    ["C4", "D3", "E3"].into_iter().for_each(|vertex| board.arrange(at(vertex), Some(Color::Black)));
    board.arrange(at("D4"), Some(Color::White));
    assert!(board.ladder_catches(at("D4"), at("D5")) && !board.ladder_catches(at("D4"), at("E4")));
    board.arrange(at("Q16"), Some(Color::White));
    assert!(!board.ladder_catches(at("D4"), at("D5")));
}

#[test]
fn false_eyes_are_not_eyes() {
    let board = diagram(".X.X. XXXOX X.XX. OXO.. .....", Color::Black).board;
    assert_eq!(["A5", "C5", "E5", "B3"].map(|vertex| board.is_own_eye(at(vertex))), [true, false, false, false]);
}

#[test]
fn two_passes_end_the_game_and_a_refused_move_changes_nothing() {
    let mut game = Playthrough::new(&Spec::of::<Go>(r#"{"rules":{"size":5,"komiHalves":1}}"#).unwrap());
    game.step("c3").unwrap();
    let before = game.state_hash();
    assert!(matches!(game.step("C3"), Ok(Outcome::Refused(_))) && game.state_hash() == before);
    assert!(game.step("F1").is_err());
    ["pass", "pass"].into_iter().for_each(|op| _ = game.step(op).unwrap());
    assert_eq!((game.snapshot()["result"].as_str(), game.digest().won), (Some("B+24.5"), true));
}

fn after(spec: &str, ops: &str) -> Playthrough {
    let mut game = Playthrough::new(&Spec::of::<Go>(spec).unwrap());
    ops.split(',').for_each(|op| _ = game.step(op).unwrap());
    game
}

#[test]
fn either_side_may_resign_whatever_the_board_shows() {
    for (ops, result, won) in [("E5,resign", "B+R", true), ("E5,Resign B", "W+R", false), ("resign white", "B+R", true)]
    {
        let game = after("{}", ops);
        assert_eq!((game.snapshot()["result"].as_str(), game.digest().won), (Some(result), won), "{ops}");
    }
}

#[test]
fn a_count_takes_whole_chains_as_dead_and_needs_a_pass_before_it() {
    let spec =
        r#"{"rules":{"size":5,"komiHalves":1},"state":{"black":"C1 C2 C3 C4 C5","white":"A1 A2 D1 D2 D3 D4 D5"}}"#;
    assert_eq!(after(spec, "pass,pass").snapshot()["result"], "W+7.5");
    let counted = after(spec, "pass,count a2");
    assert_eq!(counted.snapshot()["dead"], serde_json::json!(["A1", "A2"]));
    assert!(counted.snapshot()["result"] == "B+4.5" && counted.digest().won && counted.digest().damage_conserved);
    assert!(["count A1", "pass,count B1", "pass,count pass"].iter().all(|ops| !after(spec, ops).is_over()));
}

#[test]
fn a_handicap_is_compensated_only_when_the_spec_asks() {
    for (compensation, result) in [("none", "B+73.5"), ("n", "B+71.5"), ("n-1", "B+72.5")] {
        let spec =
            format!(r#"{{"state":{{"black":"C3 G7","turn":"white"}},"rules":{{"compensation":"{compensation}"}}}}"#);
        assert_eq!(after(&spec, "pass,pass").snapshot()["result"], result);
    }
}

#[test]
fn set_up_stones_may_be_separated_as_a_chinese_keyboard_does_it() {
    let rows = |black: &str| {
        Playthrough::new(&Spec::of::<Go>(&format!(r#"{{"state":{{"black":"{black}"}}}}"#)).unwrap()).digest().hand
    };
    assert_eq!(rows("C3，D4、E5\u{3000}F6"), rows("C3, D4 E5 F6"));
}

#[test]
fn impossible_specs_name_their_field() {
    for (spec, words) in [
        (r#"{"state":{"black":"Z9"}}"#, "state.black"),
        (r#"{"state":{"black":"C3","white":"C3"}}"#, "C3 is not an empty point"),
        (r#"{"state":{"black":"A2 B1","white":"A1"}}"#, "A1 has no liberty"),
        (r#"{"rules":{"size":19},"params":{"white":{"playouts":9000}}}"#, "params.white.playouts"),
    ] {
        let message = Spec::of::<Go>(spec).map(drop).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn komi_is_read_in_halves() {
    let read = ["7.5", "0.500000", "6", ".5", "-3.75", "", "-", "nan", "1e3", "999999"].map(parse_halves);
    assert_eq!(read, [Some(15), Some(1), Some(12), Some(1), Some(-7), None, None, None, None, None]);
}
