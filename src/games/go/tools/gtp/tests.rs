use super::*;
use crate::games::go::net::Net;
use crate::games::go::search::Settings;
use crate::games::go::sgf::MOST_STEPS;

fn engine(playouts: u32) -> Engine {
    Engine::new(Player {
        net: Net::builtin(),
        settings: Settings::with_playouts(playouts),
        playouts_on_clock: MOST_PLAYOUTS,
        playouts_to_score: SURVEY,
        resign_below: 5,
        seed: 1,
    })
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
    let file = tempfile::NamedTempFile::new().unwrap();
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
