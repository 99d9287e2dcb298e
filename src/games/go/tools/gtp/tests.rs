use super::engine::Ko;
use super::*;
use crate::games::go::net::Net;
use crate::games::go::score::Compensation;
use crate::games::go::search::Settings;
use crate::games::go::sgf::MOST_STEPS;

fn engine(playouts: u32) -> Engine {
    Engine::new(Rules::default(), player(playouts))
}

fn player(playouts: u32) -> Player {
    Player {
        net: Net::builtin(),
        settings: Settings::with_playouts(playouts),
        playouts_on_clock: MOST_PLAYOUTS,
        playouts_to_score: SURVEY,
        resign_below: 5,
        seed: 1,
    }
}

fn ask(engine: &mut Engine, line: &str) -> Option<String> {
    respond(line, |name, words| engine.execute(name, words))
}

/// Each line is a command, ` -> ` and the start of its response.
fn converse(engine: &mut Engine, script: &str) {
    for (command, expected) in script.lines().map(|line| line.trim().split_once(" -> ").unwrap()) {
        let response = ask(engine, command).unwrap();
        let is_one_block = response.find("\n\n") == Some(response.len() - 2);
        assert!(is_one_block && response.replace('\n', "|").starts_with(expected), "{command}: {response:?}");
    }
}

#[test]
fn ids_comments_and_control_characters_follow_the_protocol() {
    let engine = &mut engine(0);
    assert!(["", " \t\r\n", "# name"].iter().all(|line| ask(engine, line).is_none()));
    converse(
        engine,
        "7 protocol_version # hello -> =7 2||
        known_command\tun\u{1}do -> = true||
        known_command dance -> = false||
        12 dance -> ?12 unknown command||
        12 -> ?12 unknown command||
        list_commands -> = protocol_version|name|",
    );
}

#[test]
fn errors_change_nothing_and_the_engine_goes_on() {
    converse(
        &mut engine(0),
        "undo -> ? cannot undo
        play b c3 -> = ||
        play w C3 -> ? illegal move
        play w T19 -> ? illegal move
        play w I3 -> ? syntax error
        play green D4 -> ? syntax error
        genmove -> ? syntax error
        boardsize 25 -> ? unacceptable size
        boardsize -9 -> ? syntax error
        komi lots -> ? syntax error
        fixed_handicap 2 -> ? board not empty
        loadsgf no-such-file.sgf -> ? cannot load file
        final_status_list asleep -> ? syntax error
        play BLACK d4 -> = ||
        list_stones black -> = C3 D4||
        undo -> = ||
        list_stones black -> = C3||
        showboard -> = |   A B C D E F G H J| 9 . .",
    );
}

#[test]
fn a_game_cannot_grow_without_end() {
    let engine = &mut engine(0);
    assert!((0..MOST_STEPS).all(|_| engine.execute("play", &["b", "pass"]).is_ok()));
    converse(
        engine,
        "play w C3 -> ? illegal move: a game holds at most 5000
        genmove w -> ? illegal move: a game holds at most 5000
        undo -> = ||
        play w C3 -> = ||",
    );
}

#[test]
fn handicap_stones_go_where_the_protocol_says_and_cannot_be_undone() {
    converse(
        &mut engine(0),
        "boardsize 19 -> = ||
        fixed_handicap 10 -> ? invalid number of stones
        fixed_handicap 7 -> = D4 Q16 D16 Q4 D10 Q10 K10||
        undo -> ? cannot undo
        clear_board -> = ||
        set_free_handicap A1 A1 -> ? bad vertex list
        set_free_handicap A1 pass -> ? bad vertex list
        set_free_handicap A1 -> ? bad vertex list
        set_free_handicap A1 B2 -> = ||
        list_stones b -> = A1 B2||",
    );
}

#[test]
fn a_loaded_game_is_scored_without_its_dead_stones() {
    let file = tempfile::NamedTempFile::with_suffix(" my game.sgf").unwrap();
    std::fs::write(&file, "(;SZ[7]KM[0.5]AB[da:dg][ab:cb][ad:cd][af:cf]AW[ea:eg][fb:gb][fd:gd][ff:gf];B[];W[aa])")
        .unwrap();
    let path = file.path().display();
    let script = format!(
        "loadsgf {path} 2 -> = white||
        final_status_list dead -> = ||
        loadsgf {path} -> = black||
        final_status_list dead -> = A7||
        final_status_list seki -> = ||
        final_score -> = B+6.5||
        genmove white -> = resign||"
    );
    converse(&mut engine(400), &script);
}

#[test]
fn chains_in_seki_are_listed_as_such() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let stones = "AW[aa:cc][dc][ed:gg]AB[ea:gc][ad:dg]AE[bf][ag][ff][gg]";
    std::fs::write(&file, format!("(;SZ[7]{stones})")).unwrap();
    let engine = &mut engine(0);
    converse(engine, &format!("loadsgf {} -> = black||\nfinal_status_list dead -> = ||", file.path().display()));
    let chains = engine.execute("final_status_list", &["seki"]).unwrap();
    assert_eq!((chains.lines().count(), chains.split_whitespace().count()), (2, 19), "{chains}");
}

#[test]
fn a_clock_with_no_time_left_still_gets_a_move() {
    converse(&mut engine(0), "time_settings 5 0 0 -> = ||\ntime_left b 0 0 -> = ||\ngenmove b -> = \nundo -> = ||");
}

fn under(rules: Rules) -> Engine {
    Engine::new(rules, player(0))
}

#[test]
fn the_ko_rule_decides_what_play_accepts_but_the_engine_repeats_nothing() {
    let set_up = "boardsize 5 -> =\nplay b A2 -> =\nplay b B1 -> =\nplay w B2 -> =\nplay w C2 -> =
        play w D1 -> =\nplay b C1 -> =\nplay w A1 -> =";
    for (ko, answer) in [(Ko::Simple, "= ||"), (Ko::Positional, "? illegal move")] {
        let engine = &mut under(Rules { ko, ..Rules::default() });
        converse(engine, set_up);
        assert_eq!(engine.execute("all_legal", &["b"]).unwrap().contains("B1"), ko == Ko::Simple);
        assert_ne!(engine.execute("reg_genmove", &["b"]).unwrap(), "B1");
        converse(engine, &format!("list_stones b -> = A2||\nplay b B1 -> {answer}"));
    }
}

#[test]
fn white_is_compensated_for_a_handicap_until_the_board_is_cleared() {
    let wall = |column: char| (1..=9).map(|row| format!("{column}{row}")).collect::<Vec<_>>();
    for (compensation, score) in
        [(Compensation::N, "W+0.5"), (Compensation::NLessOne, "B+0.5"), (Compensation::None, "B+8.5")]
    {
        let engine = &mut under(Rules { compensation, ..Rules::default() });
        let play = |engine: &mut Engine, who, column| {
            wall(column).iter().for_each(|stone| converse(engine, &format!("play {who} {stone} -> =")));
        };
        converse(engine, &format!("komi 5e-1 -> =\nset_free_handicap {} -> =", wall('E').join(" ")));
        play(engine, "w", 'F');
        converse(engine, &format!("play b pass -> =\nundo -> =\nfinal_score -> = {score}||\nclear_board -> ="));
        play(engine, "b", 'E');
        play(engine, "w", 'F');
        converse(engine, "final_score -> = B+8.5||");
    }
}

#[test]
fn a_free_handicap_takes_any_number_that_leaves_a_liberty() {
    for (size, count) in [(5, 2), (5, 24), (7, 5), (9, 10), (9, 80), (19, 40)] {
        let engine = &mut engine(0);
        converse(engine, &format!("boardsize {size} -> =\nplace_free_handicap {} -> ? invalid number", size * size));
        let placed = engine.execute("place_free_handicap", &[&count.to_string()]).unwrap();
        let on_board = engine.execute("list_stones", &["b"]).unwrap();
        assert_eq!([placed, on_board].map(|stones| stones.split(' ').count()), [count; 2]);
        converse(engine, "place_free_handicap 2 -> ? board not empty\ngenmove w -> = ");
    }
    converse(&mut engine(0), "boardsize 12 -> =\nfixed_handicap 2 -> = C3 K10||");
}

#[test]
fn a_servers_record_loads_with_its_komi_and_its_handicap() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (root, turn, score) in
        [("KM[375]HA[0]AP[GNU Go:3.8]AP[foxwq]", "black", "B+1.5"), ("KM[0.5]HA[4]", "white", "B+4.5")]
    {
        std::fs::write(&file, format!("(;SZ[9]{root}AB[ea:ei]AW[fa:fi])")).unwrap();
        converse(
            &mut engine(0),
            &format!("loadsgf {} -> = {turn}||\nfinal_score -> = {score}||", file.path().display()),
        );
    }
}
