//! What is measured and asserted in every game.

use super::table::Table;
use super::verdict::Ending;

/// 1 if A has won, −1 if B has.
pub(super) fn result(table: &Table) -> i32 {
    table.verdict.map_or(0, |verdict| verdict.margin.signum())
}

pub(super) fn reached_cap(table: &Table) -> bool {
    table.verdict.is_some_and(|verdict| verdict.ending == Ending::Cap)
}

/// Who led at half-time, counted as [`result`] is.
pub(super) fn half_time(table: &Table) -> i32 {
    table.tally.ahead_after(table.round / 2)
}

/// Declares a game's metrics and their kinds: the common ones, then its own as `name, kind, zh, en => reading`.
macro_rules! metrics {
    ($($name:literal, $kind:ident, $zh:literal, $en:literal => $read:expr;)*) => {
        $crate::games::paper::metrics::metrics![@all
            "score", Score, "A 的得分（胜 100，平 50）", "A's score (win 100, draw 50)" => |_, state| {
                (50 + 50 * $crate::games::paper::metrics::result(&state.table)).into()
            };
            "draw", Rate, "平局", "Drawn" => |_, state| ($crate::games::paper::metrics::result(&state.table) == 0).into();
            "rounds", Count, "回合数", "Rounds" => |_, state| state.table.round.into();
            "capped", Rate, "回合用尽", "Reached the cap" => |_, state| {
                $crate::games::paper::metrics::reached_cap(&state.table).into()
            };
            "decisions", Count, "决定次数", "Decisions" => |_, state| state.table.tally.decisions.into();
            "options", Count, "可选走法总数", "Legal ops, over all decisions" => |_, state| state.table.tally.options;
            "trailed", Rate, "半场有人落后", "Someone trailed at half-time" => |_, state| {
                ($crate::games::paper::metrics::half_time(&state.table) != 0).into()
            };
            "comeback", Rate, "半场落后者获胜", "Won from behind at half-time" => |_, state| {
                use $crate::games::paper::metrics::{half_time, result};
                (half_time(&state.table) * result(&state.table) < 0).into()
            };
            $($name, $kind, $zh, $en => $read;)*
        ];
    };
    (@all $($name:literal, $kind:ident, $zh:literal, $en:literal => $read:expr;)*) => {
        const METRICS: &'static [$crate::Metric<$crate::games::paper::Paper<Self>>] =
            &[$($crate::Metric { name: $name, label: $crate::Text::new($zh, $en), read: $read }),*];
        const METRIC_KINDS: &'static [(&'static str, $crate::MetricKind)] = &[$(($name, $crate::MetricKind::$kind)),*];
    };
}
pub(super) use metrics;
