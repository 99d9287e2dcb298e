//! What is measured and asserted about a level in play.

use super::{Grainfall, physics};
use crate::{Invariant, Metric, MetricKind, Text};

pub(super) const INVARIANTS: &[Invariant<Grainfall>] = &[
    Invariant { name: "grainsConserved", holds: |_, state| state.is_conserved() },
    Invariant { name: "settled", holds: |_, state| !physics::pass(&mut state.board.clone(), &mut Vec::new()) },
    Invariant { name: "movesUsed<=moveLimit", holds: |game, state| state.moves_used <= game.level.move_limit },
];

pub(super) const METRIC_KINDS: &[(&str, MetricKind)] = &[
    ("won", MetricKind::Rate),
    ("collected", MetricKind::Count),
    ("lost", MetricKind::Count),
    ("merged", MetricKind::Count),
];

pub(super) const METRICS: &[Metric<Grainfall>] = &[
    Metric { name: "won", label: Text::new("获胜", "Won"), read: |_, state| state.is_won().into() },
    Metric {
        name: "movesUsed", label: Text::new("已用步数", "Moves used"), read: |_, state| state.moves_used.into()
    },
    Metric {
        name: "collected",
        label: Text::new("归汇的砂", "Grains collected"),
        read: |_, state| state.collected.into(),
    },
    Metric { name: "lost", label: Text::new("损失的砂", "Grains lost"), read: |_, state| state.lost.into() },
    Metric { name: "merged", label: Text::new("合并次数", "Merges"), read: |_, state| state.merged.into() },
    Metric { name: "passes", label: Text::new("下落的拍数", "Passes"), read: |_, state| state.passes.into() },
];
