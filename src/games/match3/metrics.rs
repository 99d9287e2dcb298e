//! What is measured and asserted about a match-3 game.

use super::cell::{Cell, Content};
use super::spec::Settings;
use super::{Match3, State};
use crate::{Invariant, Metric, MetricKind, Series, Text};
use serde_json::{Value, json};

pub(super) const INVARIANTS: &[Invariant<Match3>] = &[
    Invariant { name: "boardFull", holds: board_full },
    Invariant { name: "score>=0", holds: |_, state| state.tally.score >= 0 },
    Invariant { name: "movesUsed<=moveCount", holds: |game, state| state.tally.moves_used <= game.settings.move_count },
    Invariant { name: "stable", holds: stable },
    Invariant { name: "clearedConserved", holds: |_, state| cleared_conserved(state) },
];

/// Holes are where the layout put them, no crate has grown, and every other cell has a tile.
fn board_full(game: &Match3, state: &State) -> bool {
    let settings = &game.settings;
    let fits = |(place, cell): (usize, &u8)| {
        let laid = settings.plots.get(place).map(|plot| plot.cell.content);
        match (Cell::from(*cell).content, laid) {
            (Content::Tile { colour, .. }, _) => colour < settings.types && laid != Some(Content::Hole),
            (Content::Crate { layers }, Some(Content::Crate { layers: at_first })) => layers <= at_first,
            (content, _) => Some(content) == laid,
        }
    };
    state.cells.len() == settings.cells() && state.cells.iter().enumerate().all(fits)
}

/// No run is left, unless the cap stopped the chain or a level's deal had no colour to spare.
fn stable(game: &Match3, state: &State) -> bool {
    state.chain_counts.last() == Some(&game.settings.cascade_cap)
        || match game.level(state) {
            Some(play) => state.last_move.dealt || !play.has_runs(),
            None => !game.board(&state.cells).mark_runs(),
        }
}

/// Every tile of every colour is accounted for, and the counts by move, by depth and by colour agree.
pub(super) fn cleared_conserved(state: &State) -> bool {
    let total = state.tally.total_cleared;
    state.ledger.balances(&state.cells, total)
        && state.cleared_per_move.iter().map(|cleared| i64::from(*cleared)).sum::<i64>() == total
}

pub(super) const METRICS: &[Metric<Match3>] = &[
    Metric { name: "score", label: Text::new("分数", "Score"), read: |_, state| state.tally.score },
    Metric { name: "won", label: Text::new("获胜", "Won"), read: |game, state| game.won(state).into() },
    Metric {
        name: "maxChain",
        label: Text::new("最长连锁", "Longest chain"),
        read: |_, state| state.tally.max_chain.into(),
    },
    Metric {
        name: "totalCleared",
        label: Text::new("消除总数", "Tiles cleared"),
        read: |_, state| state.tally.total_cleared,
    },
    Metric {
        name: "movesUsed",
        label: Text::new("已用步数", "Moves used"),
        read: |_, state| state.tally.moves_used.into(),
    },
    Metric {
        name: "deadlockMoves",
        label: Text::new("死局步数", "Deadlock moves"),
        read: |_, state| state.tally.deadlock_moves.into(),
    },
    Metric {
        name: "pityTriggers",
        label: Text::new("保底次数", "Pity triggers"),
        read: |_, state| state.tally.pity_triggers.into(),
    },
    Metric {
        name: "specialsMade",
        label: Text::new("做出的特殊棋子", "Specials made"),
        read: |_, state| state.tally.specials_made.into(),
    },
    Metric { name: "goalLeft", label: Text::new("目标还差多少", "Left of the goals"), read: Match3::goal_left },
];

pub(super) const SERIES: &[Series<Match3>] = &[
    Series::<Match3>::new("cleared", Text::new("消除枚数", "Tiles cleared"), |_, before, after| {
        after.tally.total_cleared - before.tally.total_cleared
    }),
    Series::<Match3>::new("chain", Text::new("连锁层数", "Chain length"), |_, before, after| {
        if after.tally.valid_moves > before.tally.valid_moves { after.last_move.chain.into() } else { 0 }
    }),
    Series::<Match3>::new("points", Text::new("得分", "Points"), |_, before, after| {
        after.tally.score - before.tally.score
    }),
    Series::<Match3>::new("legalSwaps", Text::new("可选的交换", "Swaps to choose from"), |game, before, _| {
        game.swaps(before).len() as i64
    }),
    Series::<Match3>::new("progress", Text::new("目标进展", "Progress on the goals"), |game, before, after| {
        game.goal_left(before) - game.goal_left(after)
    }),
    Series::<Match3>::new("specialsMade", Text::new("做出的特殊棋子", "Specials made"), |_, before, after| {
        (after.tally.specials_made - before.tally.specials_made).into()
    }),
];

pub(super) const KINDS: &[(&str, MetricKind)] = &[
    ("won", MetricKind::Rate),
    ("maxChain", MetricKind::Count),
    ("totalCleared", MetricKind::Count),
    ("movesUsed", MetricKind::Count),
    ("deadlockMoves", MetricKind::Count),
    ("pityTriggers", MetricKind::Count),
    ("specialsMade", MetricKind::Count),
    ("cleared", MetricKind::Count),
    ("chain", MetricKind::Count),
    ("legalSwaps", MetricKind::Count),
];

/// The book's proxy: deadlocked moves in permille at seven colours, with pity off and on.
pub(super) fn deadlock_rates(settings: &Settings) -> Value {
    const BOOK_POOL: std::ops::RangeInclusive<u32> = 70_701..=70_732;
    let rate = |pity| {
        let game = Match3::with_settings(Settings { types: 7, pity, ..settings.clone() });
        let (mut deadlocked, mut used) = (0_u64, 0_u64);
        for seed in BOOK_POOL {
            let tally = game.whole_game(seed).tally;
            deadlocked += u64::from(tally.deadlock_moves);
            used += u64::from(tally.moves_used);
        }
        (1000 * deadlocked).checked_div(used).unwrap_or(0)
    };
    json!({"off": rate(false), "on": rate(true)})
}
