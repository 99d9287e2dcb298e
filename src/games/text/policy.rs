//! How automatic play moves in the two games on a graph.

use crate::{Fields, text};

pub(super) struct Policy {
    /// Whether it chooses at random. If not, it takes the shortest way.
    pub wanders: bool,
    /// Where random play stops.
    pub most_steps: u32,
}

impl Policy {
    pub fn read(fields: &mut Fields<'_>) -> Self {
        Self {
            wanders: fields.choice(
                "rules.policy",
                &[("shortest", false), ("random", true)],
                text!(
                    "自动对局走最短的路，还是随机选择",
                    "Whether automatic play takes the shortest way or chooses at random"
                ),
            ),
            most_steps: fields.int(
                "params.maxSteps",
                1000,
                1..=100_000,
                text!("随机选择最多走几步", "The most steps that random play takes"),
            ),
        }
    }
}
