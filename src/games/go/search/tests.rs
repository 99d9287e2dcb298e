use super::shapes::Shapes;
use super::*;
use crate::games::go::point::Color;
use crate::games::go::tests::{at, diagram};

fn choice(position: &Position, playouts: u32) -> String {
    let mut search = Search::new(Net::builtin(), position, Settings::with_playouts(playouts), stream(1, position));
    search.run(|| true);
    assert!(search.playouts() <= playouts);
    search.best().point.to_string()
}

#[test]
fn both_sides_find_the_vital_point_of_a_three_point_eye() {
    let rows = "...OX.X OOOOXXX XXXXX.X XXXXXXX OOOOOOO O.O.O.O OOOOOOO";
    for color in Color::BOTH {
        assert_eq!(choice(&diagram(rows, color), 1000), "B7", "{color:?}");
    }
}

#[test]
fn dead_stones_are_captured_before_passing() {
    let mut game = diagram("O.XXXO. XXX.XOO X.XXXO. XXX.XOO .XXXXO. XX.XXOO .XXXXO.", Color::White);
    assert_eq!(survey(&game).dead(&game.board, Color::White), [at("A7")]);
    game.play(Point::PASS).unwrap();
    assert!(game.lead() > 0);
    assert_eq!([0, 500].map(|playouts| choice(&game, playouts)), ["B7", "B7"]);
    ["B7", "pass"].into_iter().for_each(|vertex| game.play(at(vertex)).unwrap());
    assert_eq!([0, 500].map(|playouts| choice(&game, playouts)), ["pass", "pass"]);
}

#[test]
fn a_border_that_needs_a_move_is_defended_before_passing() {
    let mut game = Position::new(9, 15);
    let moves = "E5 G2 D3 F7 D7 G5 E8 F8 F3 G3 F2 D6 E6 E7 C6 D8 C7 F4 C8 E3 E2 E4 D4 E9 C9 D2 C2 F1 D1 F6 D9 E8 \
                 D5 H8 F5 G4 E1";
    moves.split(' ').for_each(|vertex| game.play(at(vertex)).unwrap());
    assert_ne!(choice(&game, 3000), "pass");
}

#[test]
fn a_seki_is_left_alone() {
    let game = diagram("OOO.XXX OOO.XXX OOOOXXX XXXXOOO XXXXOOO X.XXO.O .XXXOO.", Color::Black);
    assert_eq!([0, 500].map(|playouts| choice(&game, playouts)), ["pass", "pass"]);
}

#[test]
fn the_root_obeys_superko() {
    let mut game = diagram("..... ..... ..... XOO.. .X.O.", Color::Black);
    ["C1", "A1"].into_iter().for_each(|vertex| game.play(at(vertex)).unwrap());
    let search = Search::new(Net::builtin(), &game, Settings::with_playouts(0), stream(1, &game));
    assert!(game.board.check(at("B1")).is_ok() && search.candidates().iter().all(|one| one.point != at("B1")));
}

#[test]
fn shapes_match_a_cut_in_any_orientation_and_not_open_space() {
    for rows in ["..... .XO.. .O... ..... .....", "..... ..... ...X. ..XO. ....."] {
        let board = diagram(rows, Color::Black).board;
        assert!(Shapes::get().has(board.around(at("C3"))));
    }
    assert!(!Shapes::get().has(Position::new(9, 0).board.around(at("C3"))));
}

#[test]
fn the_value_head_changes_the_search_only_when_it_has_a_share() {
    let game = Position::new(9, 15);
    let rates = [0, 0, 50].map(|value_share| {
        let settings = Settings { value_share, ..Settings::with_playouts(0) };
        let mut search = Search::new(Net::builtin(), &game, settings, stream(1, &game));
        search.grow(200);
        search.candidates()
    });
    assert!(rates[0] == rates[1] && rates[0] != rates[2]);
}
