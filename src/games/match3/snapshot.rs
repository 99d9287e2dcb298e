//! The state as JSON.

use super::cell::{Cell, Power};
use super::goals::Goal;
use super::level::COLOUR_GOALS;
use super::{Match3, State};
use serde_json::{Value, json};

pub(super) fn of(game: &Match3, state: &State) -> Value {
    let (tally, cells) = (&state.tally, || state.cells.iter().copied().map(Cell::from));
    let mut snapshot = json!({
        "board": cells().map(|cell| cell.colour().map_or(-1, i16::from)).collect::<Value>(),
        "score": tally.score,
        "targetScore": game.settings.target,
        "movesUsed": tally.moves_used,
        "maxChain": tally.max_chain,
        "totalCleared": tally.total_cleared,
        "clearedPerMove": state.cleared_per_move[..],
        "chainCounts": state.chain_counts[..],
        "invalidSwaps": tally.invalid_swaps,
        "deadlockMoves": tally.deadlock_moves,
        "pityTriggers": tally.pity_triggers,
        "won": game.won(state),
    });
    if game.settings.is_level() {
        snapshot["kinds"] = cells().map(kind).collect();
        snapshot["crates"] = cells().map(Cell::layers).collect();
        snapshot["jelly"] = cells().map(|cell| cell.jelly).collect();
        snapshot["goalsLeft"] = game.needs(state).map(|need| (key(need.goal), need.left)).collect();
        snapshot["specialsMade"] = tally.specials_made.into();
    }
    snapshot
}

fn kind(cell: Cell) -> &'static str {
    match cell.power() {
        Some(Power::Plain) => "tile",
        Some(Power::Row) => "row",
        Some(Power::Column) => "column",
        Some(Power::Bomb) => "bomb",
        Some(Power::Rainbow) => "colour",
        None if cell.layers() > 0 => "crate",
        None => "hole",
    }
}

/// A goal's key in `level.goals`.
fn key(goal: Goal) -> &'static str {
    match goal {
        Goal::Score => "score",
        Goal::Colour(colour) => COLOUR_GOALS[usize::from(colour)].trim_start_matches("level.goals."),
        Goal::Crates => "crates",
        Goal::Jelly => "jelly",
    }
}
