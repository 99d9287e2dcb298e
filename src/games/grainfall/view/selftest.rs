//! The self-test, which runs the same way in the terminal and in a page's worker.

use super::codex::ENTRIES;
use super::{Mode, Page, Ui, workshop};
use crate::games::grainfall::campaign::Slot;
use crate::games::grainfall::generate::Puzzle;
use crate::games::grainfall::search::STATE_LIMIT;
use crate::games::grainfall::state::State;
use crate::games::grainfall::{calendar, code, endless};
use crate::kernel::log::Detail;
use crate::scene::Context;
use crate::{Log, Result, Text, error, text};

fn require(holds: bool, what: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(error!("{what} 不对", "{what} is wrong")) }
}

fn wins(puzzle: &Puzzle) -> bool {
    let end = State::open(&puzzle.level, &mut Log::silent()).after(&puzzle.solution);
    end.is_won() && end.is_conserved() && usize::from(end.moves_used) == puzzle.solution.len()
}

fn dailies() -> Result<()> {
    let mut previous = None;
    for day in 20_458..20_461 {
        let puzzle = endless::daily(day)?;
        require(
            wins(&puzzle) && endless::daily(day)? == puzzle && previous.as_ref() != Some(&puzzle),
            &calendar::date(day).to_string(),
        )?;
        previous = Some(puzzle);
    }
    Ok(())
}

fn workshop() -> Result<()> {
    for slot in Slot::all() {
        let level = slot.puzzle().level;
        let code = code::encode(&level);
        let real = workshop::judge(&code, STATE_LIMIT)?.is_puzzle;
        let shared = code::decode(&code)? == level && code::decode(&code[..code.len() - 1]).is_err();
        require(shared && real == (slot.place().0 >= 3), &slot.id())?;
    }
    Ok(())
}

fn screens() -> Result<()> {
    let Puzzle { level, solution } = Slot(56).puzzle();
    let (mut log, mut ui) = (Log::new(Detail::Frames), Ui::default());
    let mut state = State::open(&level, &mut log);
    solution.iter().for_each(|turn| state.play(*turn, &mut log));
    let draws = |ui: &Ui, state: &State, cue| {
        let screens = [false, true]
            .map(|narrow| super::draw(state, &Context { ui, cue, hint: None, hover: None, narrow, show: None }));
        screens.iter().all(|screen| !screen.scene.nodes.is_empty() && !screen.status.is_empty())
    };
    require(log.frames.iter().all(|(state, cue)| draws(&ui, state, Some(cue))), "10-6")?;
    for mode in [Mode::Single, Mode::Campaign(Slot(56)), Mode::Daily(0), Mode::Tower { seed: 1, floor: 1 }, Mode::Trial]
    {
        for page in [Page::Play, Page::Map, Page::Awards, Page::Workshop, Page::Waiting] {
            (ui.attempt.mode, ui.page) = (mode, page);
            require(draws(&ui, &state, None), "screen")?;
        }
    }
    for (entry, (rows, _)) in ENTRIES.iter().enumerate() {
        ui.page = Page::Codex;
        ui.codex.open(entry);
        ui.codex.shown = ui.codex.frames.len() - 1;
        require(draws(&ui, &state, None) && ui.codex.frames[ui.codex.shown].0.is_won(), rows)?;
    }
    Ok(())
}

/// Each check's name and outcome.
pub(crate) fn selftest() -> Vec<(Text, Result<()>)> {
    vec![
        (
            text!("57 关的解都能过关", "all 57 solutions win"),
            Slot::all().try_for_each(|slot| require(wins(&slot.puzzle()), &slot.id())),
        ),
        (text!("每日挑战可以重现", "dailies repeat"), dailies()),
        (text!("工坊能评判和分享每一关", "the workshop judges and shares every level"), workshop()),
        (text!("每个画面都画得出来", "every screen draws"), screens()),
    ]
}
