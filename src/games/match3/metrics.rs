//! What is measured and asserted about a match-3 game.

use super::spec::Settings;
use super::{Match3, State};
use crate::{Invariant, Metric, MetricKind, Text};
use serde_json::{Value, json};

pub(super) const INVARIANTS: &[Invariant<Match3>] = &[
    Invariant {
        name: "boardFull",
        holds: |game, state| {
            state.cells.len() == game.settings.cells() && state.cells.iter().all(|colour| *colour < game.settings.types)
        },
    },
    Invariant { name: "score>=0", holds: |_, state| state.tally.score >= 0 },
    Invariant { name: "movesUsed<=moveCount", holds: |game, state| state.tally.moves_used <= game.settings.move_count },
    Invariant {
        name: "stable",
        holds: |game, state| {
            state.chain_counts.last() == Some(&game.settings.cascade_cap) || !game.board(&state.cells).mark_runs()
        },
    },
    Invariant { name: "clearedConserved", holds: |_, state| cleared_conserved(state) },
];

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
];

pub(super) const KINDS: &[(&str, MetricKind)] = &[
    ("won", MetricKind::Rate),
    ("maxChain", MetricKind::Count),
    ("totalCleared", MetricKind::Count),
    ("movesUsed", MetricKind::Count),
    ("deadlockMoves", MetricKind::Count),
    ("pityTriggers", MetricKind::Count),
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
