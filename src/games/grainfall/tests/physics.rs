use crate::games::grainfall::bits::{Bits, Wide};
use crate::games::grainfall::board::{Board, Level};
use crate::games::grainfall::cell::{CELLS, Cell, Move};
use crate::games::grainfall::engine::{Ending, Engine};
use crate::games::grainfall::state::State;
use crate::games::grainfall::{Grainfall, physics};
use crate::kernel::log::Detail;
use crate::{Game, Log, Rng, Spec};
use proptest::prelude::*;
use std::collections::BTreeSet;

fn open(board: Board) -> State {
    State::open(&Level { board, move_limit: 99 }, &mut Log::silent())
}

/// Any mix of symbols, from sparse to crowded. Half of the boards have no spike, so that games last.
fn random_board(rng: &mut Rng, side: usize) -> Board {
    let (crowding, spikes) = (15 + rng.below(55), rng.below(2) == 0);
    let board = Board::from_fn(side, |_, _| match rng.below(100) {
        roll if roll >= crowding => Cell::Empty,
        roll if roll % 8 == 0 => Cell::Stone,
        _ => CELLS[rng.below(CELLS.len() as u32) as usize].1,
    });
    board.map(|cell| if cell == Cell::Spike && !spikes { Cell::Plate } else { cell })
}

#[test]
fn each_rule_of_a_pass_gives_its_picture() {
    for (rule, before, after) in [
        ("one slope: slides", ".r. ##. ###", "... ##r ###"),
        ("two slopes: balances", ".r. .#. ###", ".r. .#. ###"),
        ("no squeezing past a corner", ".r# ##. ###", ".r# ##. ###"),
        ("stones do not slide", ".o. ##. ###", ".o. ##. ###"),
        ("rivals both stay, even for a sink", "r.r #R# ###", "r.r #R# ###"),
        ("a falling stack waits", "r.. g#. .#.", "... r#. g#."),
        ("another colour's sink is solid", "r#. G#. ###", "r#. G#. ###"),
        ("a stone rests on a spike", "o.. x.. ...", "o.. x.. ..."),
        ("only a gate that points down opens", "r#r v#^ .#.", ".#r v#^ r#."),
        ("dye colours sand and stops stones", "r#o 3#3 .#.", ".#o 3#3 b#."),
        ("the lowest pair merges", "c## m## c##", ".## c## b##"),
        ("a stone on a plate opens doors", "o#r _#= ##.", "o#. _#= ##r"),
        ("sand is too light for a plate", "g#r _#= ##.", "g#r _#= ##."),
    ] {
        assert_eq!(open(Board::from_text(before).unwrap()).board.rows().join(" "), after, "{rule}");
    }
    let turned = open(Board::from_text("r#% %#> ###").unwrap()).after(&[Move::Cw]);
    assert_eq!(turned.board.rows().join(" "), "#.r ### #v%", "a loaded brittle wall goes and gates turn");
}

#[test]
fn mirror_and_conservation_hold_on_30000_boards_with_every_mechanism() {
    let (mut rng, mut fired) = (Rng::new(1, "mirror"), BTreeSet::new());
    for _ in 0..30_000 {
        let side = 3 + rng.below(8) as usize;
        let (board, mut log) = (random_board(&mut rng, side), Log::new(Detail::Names));
        let (mut state, mut twin) = (open(board.clone()), open(board.mirrored()));
        for _ in 0..3 {
            let index = rng.below(3) as usize;
            state.play(Move::ALL[index], &mut log);
            twin.play([Move::Ccw, Move::Cw, Move::Flip][index], &mut Log::silent());
            assert_eq!(state, State { board: twin.board.mirrored(), ..twin }, "{:?}", board.rows());
            assert!(state.is_conserved(), "{:?}", board.rows());
        }
        fired.extend(log.events.iter().map(|event| event.name.clone()));
    }
    assert_eq!(fired, Grainfall::INFO.events.iter().map(|name| (*name).into()).collect());
}

#[test]
fn the_mirror_check_catches_a_one_by_one_settle() {
    let one_by_one = |mut board: Board| {
        let next = |board: &Board| {
            (0..board.cells.len()).rev().find_map(|place| physics::wish(board, place, physics::doors_are_open(board)))
        };
        while let Some(step) = next(&board) {
            step.carry_out(&mut board);
        }
        board
    };
    let mut rng = Rng::new(1, "mirror");
    let lopsided = |board: &Board| one_by_one(board.clone()) != one_by_one(board.mirrored()).mirrored();
    assert!((0..500).map(|_| random_board(&mut rng, 7)).filter(lopsided).count() > 10);
}

fn assert_engine_agrees<B: Bits>(board: &Board, rng: &mut Rng) {
    let ((engine, mut outcome), mut state) = (Engine::<B>::new(board), open(board.clone()));
    for _ in 0..12 {
        let position = match outcome {
            Ok(position) => position,
            Err(Ending::Won) => return assert!(state.is_won(), "{:?}", board.rows()),
            Err(Ending::Lost) => return assert!(state.lost > 0, "{:?}", board.rows()),
        };
        assert!(!state.is_over() && position.shows(&state.board), "{:?}", board.rows());
        let turn = Move::ALL[rng.below(3) as usize];
        (outcome, state) = (engine.play(&position, turn), state.after(&[turn]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, ..ProptestConfig::default() })]
    #[test]
    fn bitboards_settle_as_the_plain_rules_do(seed: u32, small in 3..=8_usize, any in 3..=16_usize) {
        let mut rng = Rng::new(seed, "engine");
        assert_engine_agrees::<u64>(&random_board(&mut rng, small), &mut rng);
        assert_engine_agrees::<Wide>(&random_board(&mut rng, any), &mut rng);
    }
}

#[test]
fn bad_boards_are_refused_with_row_and_column() {
    let load = |rows: &str| {
        Spec::of::<Grainfall>(&format!(r#"{{"params":{{"level":{:?}}}}}"#, rows.split(' ').collect::<Vec<_>>()))
    };
    for (rows, message) in [
        ("r.. .. ..R", "params.level: row 2, column 3: the row has 2 cells"),
        ("r.. .砂. ..R", "params.level: row 2, column 2: unknown symbol \"砂\""),
        ("r.. ..g ..R", "params.level: row 2, column 3: no sink could take this green sand"),
        ("c.. ... ..B", "params.level: row 1, column 1: no sink"),
        ("r.. .2. ..B", "params.level: row 1, column 1: no sink"),
    ] {
        let error = load(rows).err().unwrap().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(load("cm. ... ..B").is_ok() && load("r.. .3. ..B").is_ok());
}
