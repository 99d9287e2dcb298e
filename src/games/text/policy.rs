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
            wanders: fields.options(
                "rules.policy",
                &[
                    ("shortest", text!("走最短的路", "The shortest way"), false),
                    ("random", text!("随机选择", "At random"), true),
                ],
                text!("自动对局怎么走", "How automatic play chooses"),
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
