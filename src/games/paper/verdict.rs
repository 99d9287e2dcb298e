//! Who won, and how.

use super::table::letter;
use crate::{Text, text};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ending {
    Defeat,
    /// A double defeat, decided by the HP that is left.
    Survivors,
    Points,
    Fold,
    Cap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Verdict {
    /// Above 0 if A won, below if B did.
    pub margin: i32,
    pub ending: Ending,
}

impl Verdict {
    pub fn sentence(self) -> Text {
        let side = letter((self.margin < 0).into());
        match (self.margin == 0, self.ending) {
            (true, Ending::Defeat | Ending::Survivors) => text!("同归于尽，平局。", "Both sides fall: a draw."),
            (true, Ending::Cap) => text!("回合用尽，平局。", "The rounds run out: a draw."),
            (true, _) => text!("不分高下，平局。", "Level on points: a draw."),
            (false, Ending::Defeat) => text!("{side} 击败对手，获胜。", "{side} wins by knockout."),
            (false, Ending::Survivors) => {
                text!("两败俱伤，剩余血量更多的 {side} 获胜。", "Both sides fall: {side} wins with more HP left.")
            }
            (false, Ending::Points) => text!("{side} 以点数获胜。", "{side} wins on points."),
            (false, Ending::Fold) => text!("对手弃牌，{side} 获胜。", "{side} wins: the rival folds."),
            (false, Ending::Cap) => {
                text!("回合用尽，领先的 {side} 获胜。", "The rounds run out: {side} wins by being ahead.")
            }
        }
    }
}
