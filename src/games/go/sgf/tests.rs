use super::*;
use crate::games::go::tests::at;

fn moves(text: &str) -> String {
    Record::first(text).unwrap().moves().map(|(color, point)| format!("{}{point} ", color.letter())).collect()
}

fn refusal(text: &str) -> String {
    Record::first(text).and_then(|record| record.replay()).map(drop).unwrap_err().to_string()
}

#[test]
fn the_main_line_is_read_through_variations_and_both_kinds_of_pass() {
    let text = "(;SZ[9];B[aa](;W[bb](;B[];W[tt])(;B[cc]))(;W[dd]AE[aa]))";
    assert_eq!(moves(text), "BA9 WB8 Bpass Wpass ");
    assert_eq!(trees(text).next().unwrap().unwrap().leaves, 3);
}

#[test]
fn old_and_careless_files_are_read() {
    let old = Record::first("(\n;GaMe[1]SiZe[7]KoMi[-1.500]AP[a]AP[b]Black[aa]\n;White [bb])").unwrap();
    assert_eq!((old.size, old.komi, old.moves().count()), (7, Some(-3), 2));
    assert_eq!(moves("(\r\nPB[no semicolon]\r\n;B[pd])"), "BQ16 ");
    assert_eq!(moves("Prose (AB property) [first] :-(\n(;B[aa])"), "BA19 ");
}

#[test]
fn nesting_of_any_depth_is_one_line() {
    let text = format!("(;SZ[9]{}(;B[aa]{}", "(;C[]".repeat(200_000), ")".repeat(200_002));
    assert_eq!((trees(&text).next().unwrap().unwrap().nodes.len(), moves(&text).as_str()), (200_002, "BA9 "));
}

#[test]
fn a_record_that_would_swell_in_memory_is_refused() {
    let passes = |count| format!("(;SZ[9]{})", ";B[]".repeat(count));
    assert_eq!(Record::first(&passes(MOST_STEPS)).unwrap().moves().count(), MOST_STEPS);
    for (text, message) in [
        (passes(MOST_STEPS + 1), "at most 5000 moves and set-up points"),
        (format!("(;AB{})", "[aa:ss]".repeat(100_000)), "at most 5000 moves and set-up points"),
        (format!("(;{}{})", "A".repeat(100_000), "[]".repeat(100_000)), "longer than 32 letters"),
        (format!("({})", ";".repeat(500_001)), "more than 500000 nodes and values"),
    ] {
        assert!(refusal(&text).contains(message), "{}", refusal(&text));
    }
}

#[test]
fn escapes_are_undone_and_hide_brackets() {
    let tree = trees("(;C[a\\]b\\\\ \\:(;B[aa\\]) c\\\nd];B[bb])").next().unwrap().unwrap();
    assert_eq!((tree.get("C"), tree.get("B")), (Some("a]b\\ :(;B[aa]) cd"), Some("bb")));
}

#[test]
fn set_up_takes_ranges_and_can_clear_points() {
    let board = Record::first("(;SZ[5]AB[aa:bb][ee]AW[cc];AE[aa]PL[W])").unwrap().replay().unwrap();
    assert_eq!(board.stones(Color::Black).collect::<Vec<_>>(), ["E1", "A4", "B4", "B5"].map(at));
    assert_eq!(board.turn, Color::White);
}

#[test]
fn a_bad_record_is_named_with_its_move() {
    for (text, message) in [
        ("(;GM[19];B[aa])", "GM[19] is not Go"),
        ("(;SZ[21])", "SZ[21]: the board must be square"),
        ("(;SZ[9:13])", "SZ[9:13]: the board must be square"),
        ("(;SZ[9];B[aa];W[jj])", "move 2: W[jj] is not on the board"),
        ("(;SZ[5];B[aa];W[aa])", "move 2 (White A5): the point is occupied"),
        ("(;SZ[5];B[ab];B[ba];W[aa])", "move 3 (White A5): it is suicide"),
        ("(;SZ[5]AB[ab][ba]AW[bb][ca];W[aa];B[ba])", "move 2 (Black B5): it retakes a ko"),
        ("(;B[aa];W[b", "after move 1: a value ends without"),
        ("(;B[aa];[bb])", "after move 1: a value has no property name"),
        ("(;B[aa]?)", "stray character"),
        ("nothing", "no SGF record"),
    ] {
        assert!(refusal(text).contains(message), "{}", refusal(text));
    }
}

#[test]
fn a_broken_game_does_not_take_the_rest_of_its_collection() {
    let read: Vec<bool> = trees("(;GM[1];B[aa]\n(;GM[1];B[bb]!)\n(;GM[1];B[cc])").map(|tree| tree.is_ok()).collect();
    assert_eq!(read, [false, false, true]);
}

#[test]
fn a_record_reads_back_as_written() {
    let text = "(;SZ[13]KM[-0.5]PB[a\\]\\\\]PW[柯洁]RE[W+R]AB[aa][cc]AW[bb]PL[W];W[dd];B[];AE[aa]AB[ee];B[mm])";
    let record = Record::first(text).unwrap();
    assert_eq!(Record::first(&record.write()).unwrap(), record);
    assert!(record.write().contains("AB[aa][cc]AW[bb]PL[W];W[dd];B[];AE[aa]AB[ee];B[mm])"), "{}", record.write());
}

#[test]
fn komi_is_read_in_foxs_hundredths_and_in_stones() {
    let komi = |root: &str| Record::first(&format!("(;{root})")).unwrap().komi;
    for (value, halves) in
        [("375", 15), ("325", 13), ("350", 14), ("275", 11), ("750", 15), ("650", 13), ("550", 11), ("700", 14)]
    {
        assert_eq!(
            [komi(&format!("KM[{value}]AP[foxwq]")), komi(&format!("KM[{value}]"))],
            [Some(halves); 2],
            "{value}"
        );
    }
    for (value, halves) in
        [("0", 0), ("50", 1), ("7.5", 15), ("7", 14), ("3.75", 15), ("2.750", 11), ("6,5", 13), ("-375", -15)]
    {
        assert_eq!(komi(&format!("AP[foxwq]KM[{value}]")), Some(halves), "{value}");
    }
    assert_eq!([komi("KM[50]"), komi("KM[100]"), komi("KM[six]")], [Some(100), Some(200), None]);
}

#[test]
fn white_moves_first_in_a_handicap_game_unless_the_record_says_otherwise() {
    let turn = |root: &str| Record::first(&format!("(;SZ[9]AB[cc][gg]{root})")).unwrap().replay().unwrap().turn;
    assert_eq!(
        ["HA[2]", "HA[2]PL[B]", "HA[1]", ""].map(turn),
        [Color::White, Color::Black, Color::Black, Color::Black]
    );
}

#[test]
fn the_declared_encoding_is_found_unless_the_bytes_are_utf8() {
    assert_eq!(declared_encoding(b"(;PB[Jos\xe9]XCA[a]CA [ ISO-8859-1 ])").as_deref(), Some("ISO-8859-1"));
    assert_eq!(declared_encoding("(;CA[ISO-8859-1]PB[José])".as_bytes()), None);
    assert_eq!(declared_encoding(b"(;CA[]PB[Jos\xe9])"), None);
}
