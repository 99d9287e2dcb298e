//! What is measured and asserted about a match-3 game.

use super::board::Pick;
use super::spec::{Policy, Settings};
use super::{Match3, State};
use crate::kernel::json::object;
use crate::kernel::rules::play_policy;
use crate::{Invariant, Log, Metric, Text};
use serde_json::Value;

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

/// The count kept depth by depth equals the sum of the counts kept move by move.
pub(super) fn cleared_conserved(state: &State) -> bool {
    state.cleared_per_move.iter().map(|cleared| i64::from(*cleared)).sum::<i64>() == state.tally.total_cleared
}

pub(super) const METRICS: &[Metric<Match3>] = &[
    Metric { name: "score", label: Text::new("分数", "Score"), read: |_, state| state.tally.score },
    Metric {
        name: "won", label: Text::new("获胜", "Won"), read: |game, state| state.tally.won(&game.settings).into()
    },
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

/// The pick that is the whole policy, for the two that need nothing else.
pub(super) fn plain_pick(policy: Policy) -> Option<Pick> {
    match policy {
        Policy::Max => Some(Pick::Max),
        Policy::First => Some(Pick::First),
        Policy::Random | Policy::Lookahead => None,
    }
}

/// The book's proxy: deadlocked moves in permille at seven colours, with pity off and on.
pub(super) fn deadlock_rates(settings: &Settings) -> Value {
    const BOOK_POOL: std::ops::RangeInclusive<u32> = 70_701..=70_732;
    let rate = |pity| {
        let game = Match3::with_settings(Settings { types: 7, pity, ..settings.clone() });
        let (mut deadlocked, mut used) = (0_u64, 0_u64);
        for seed in BOOK_POOL {
            let tally = play_policy(&game, seed, &mut Log::silent()).tally;
            deadlocked += u64::from(tally.deadlock_moves);
            used += u64::from(tally.moves_used);
        }
        Value::from((1000 * deadlocked).checked_div(used).unwrap_or(0))
    };
    object([("off", rate(false)), ("on", rate(true))])
}
