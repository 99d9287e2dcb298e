use crate::games::grainfall::board::{Board, Level};
use crate::games::grainfall::campaign::{CHAPTERS, Slot};
use crate::games::grainfall::cell::{Cell, Move};
use crate::games::grainfall::generate::Puzzle;
use crate::games::grainfall::search::STATE_LIMIT;
use crate::games::grainfall::sieves::Standard;
use crate::games::grainfall::state::State;
use crate::games::grainfall::verdict::{Mark, Verdict};
use crate::games::grainfall::{Grainfall, calendar, code, endless, selftest};
use crate::testing::rules;
use crate::{Lang, Log};
use serde_json::json;

/// Released, so it must open for ever. It is the daily of 2026-01-05.
const SAMPLE_CODE: &str = "GFL1:600A610100002000B010000000100000B0000200N4HEK6";
const SAMPLE_PUZZLE: &str = "10 flip,flip,ccw,ccw,cw,ccw R#.#.. ..r... x.#... ....#. ....x. ...r..";

#[test]
fn the_self_test_passes() {
    selftest().into_iter().for_each(|(name, outcome)| assert_eq!(outcome, Ok(()), "{name:?}"));
}

#[test]
fn campaign_levels_pass_the_sieves_use_their_mechanism_and_differ() {
    for slot in Slot::all() {
        let (Puzzle { level, solution }, recipe) = (slot.puzzle(), slot.recipe());
        let verdict = Verdict::of(&level, STATE_LIMIT);
        assert_eq!((verdict.overall(recipe.standard), verdict.solution()), (Mark::Passed, Some(&solution[..])));
        assert!(level.board.check_sinks().is_ok() && recipe.is_used_by(&level.board, solution.len()), "{}", slot.id());
        assert!(level.board.is_like(&level.board.mirrored().turned(1)));
        assert!(Slot::all().take(slot.0).all(|other| !other.puzzle().level.board.is_like(&level.board)));
    }
}

#[test]
fn solutions_lengthen_within_and_across_chapters() {
    let pars = |chapter| Slot::in_chapter(chapter).map(|slot| slot.puzzle().solution.len()).collect::<Vec<_>>();
    let chapters: Vec<_> = (0..CHAPTERS.len()).map(pars).collect();
    assert!(chapters.iter().all(|pars| pars.is_sorted()));
    assert!(chapters.iter().map(|pars| pars.iter().sum::<usize>() * 30 / pars.len()).is_sorted_by(|a, b| a < b));
}

#[test]
fn the_solver_and_the_random_count_equal_trying_every_game() {
    fn wins(state: &State) -> u64 {
        match state.is_over() {
            true => u64::from(state.is_won()) * 3_u64.pow(state.moves_left().into()),
            false => Move::ALL.iter().map(|turn| wins(&state.after(&[*turn]))).sum(),
        }
    }
    for (slot, move_limit) in Slot::all().step_by(4).flat_map(|slot| [(slot, 5), (slot, 8)]) {
        let level = Level { move_limit, ..slot.puzzle().level };
        let (verdict, wins) = (Verdict::of(&level, STATE_LIMIT), wins(&State::open(&level, &mut Log::silent())));
        assert_eq!(verdict.random_ppm, Some((wins * 1_000_000).div_ceil(3_u64.pow(move_limit.into())) as u32));
        assert_eq!(verdict.solution().unwrap().len() <= move_limit.into(), wins > 0);
    }
}

#[test]
fn the_solvers_kept_plan_is_what_a_fresh_search_finds_on_it_and_off_it() {
    for Puzzle { level, solution } in Slot::all().map(Slot::puzzle) {
        let spec = json!({"params": {"level": level.board.rows(), "moveLimit": level.move_limit}});
        let (game, start) = (rules::<Grainfall>(&spec.to_string()), State::open(&level, &mut Log::silent()));
        let on_the_way = (0..solution.len()).map(|moves| start.after(&solution[..moves]));
        let nearby = on_the_way.flat_map(|state| Move::ALL.map(|turn| state.after(&[turn])));
        for state in nearby.chain([start.clone()]).filter(|state| !state.is_over()) {
            assert_eq!(game.solvers_move(&state), game.solve(&state).solution().map(|moves| moves[0]));
        }
    }
}

#[test]
fn a_count_of_random_play_that_is_too_long_does_not_blame_the_search() {
    let complete = Verdict::of(&Slot(0).puzzle().level, STATE_LIMIT);
    let findings = Verdict { random_ppm: None, ..complete }.findings(Standard::TEACHING);
    assert!(findings[2].get(Lang::En).ends_with("lower the move limit"), "{findings:?}");
}

#[test]
fn a_verdict_names_the_bot_and_tells_undecided_from_unsolvable() {
    let summary = |level: &Level, limit| Verdict::of(level, limit).summary(Standard::PUZZLE).get(Lang::En).to_owned();
    let level = |rows| Level { board: Board::from_text(rows).unwrap(), move_limit: 9 };
    assert!(summary(&level("... ... r.R"), 99).contains("the bot that repeats “Turn right” wins on move 1"));
    assert!(summary(&level(".#R .## r.."), 99).contains("unsolvable"));
    assert!(summary(&level(".#R .## r.."), 1).contains("undecided"));
}

#[test]
fn a_released_code_opens_however_it_is_pasted_and_damage_is_named() {
    let level = Puzzle::from_line(SAMPLE_PUZZLE).unwrap().level;
    let pasted = format!(" {}\r\n {} ", &SAMPLE_CODE[..20], SAMPLE_CODE[20..].to_lowercase()).replace(':', "：");
    assert_eq!((code::decode(SAMPLE_CODE), code::decode(&pasted)), (Ok(level.clone()), Ok(level)));
    for place in 5..SAMPLE_CODE.len() {
        let (head, tail) = (&SAMPLE_CODE[..place], &SAMPLE_CODE[place + 1..]);
        let other = if &SAMPLE_CODE[place..=place] == "2" { '3' } else { '2' };
        for damaged in [format!("{head}{other}{tail}"), format!("{head}{tail}"), head.to_owned()] {
            assert!(code::decode(&damaged).unwrap_err().to_string().contains("damaged"), "{damaged}");
        }
    }
    assert!(code::decode(&SAMPLE_CODE.repeat(10_000)).unwrap_err().to_string().contains("damaged"));
    let largest = Level { board: Board::from_fn(16, |_, _| Cell::Brittle), move_limit: 9999 };
    assert_eq!(code::decode(&code::encode(&largest).replace("", "     ")), Ok(largest));
    assert!(code::decode("GFL2:00").unwrap_err().to_string().contains("newer"));
}

#[test]
fn a_code_is_found_among_words() {
    let level = Puzzle::from_line(SAMPLE_PUZZLE).unwrap().level;
    for message in [
        "@.",
        "Try my level: @ and tell me",
        "试试这关：@。",
        "分享码是@好玩吗",
        "(“@”)",
        "`@`!",
        "GFL1: codes look like\n@",
    ] {
        assert_eq!(code::decode(&message.replace('@', SAMPLE_CODE)), Ok(level.clone()), "{message}");
    }
    let cut = format!("Try {} and tell me what you think", &SAMPLE_CODE[..40]);
    assert!(code::decode(&cut).unwrap_err().to_string().contains("damaged"));
    assert!(code::decode("Good luck").unwrap_err().to_string().contains("not a share code"));
}

#[test]
fn a_date_always_gives_the_same_daily() {
    assert_eq!(endless::daily(calendar::day_of("2026-01-05").unwrap()).unwrap().line(), SAMPLE_PUZZLE);
    assert_eq!(
        (calendar::date(19_782).to_string(), calendar::day_of("2024-2-29")),
        ("2024-02-29".into(), Some(19_782))
    );
    for date in ["2023-02-29", "2100-02-29", "1969-12-31", "2026-13-01", "2026-01", "today"] {
        assert_eq!(calendar::day_of(date), None, "{date}");
    }
}
