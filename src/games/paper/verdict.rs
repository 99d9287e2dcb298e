//! Who won, and why.

use super::table::{Table, favoured, letter};
use crate::{Text, text};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ending {
    Defeat,
    /// A double defeat, decided by the HP that is left.
    Survivors,
    /// By the game's own count: fields taken, or allowance.
    Count,
    Fold,
    Cap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Verdict {
    /// Above 0 if A won, below if B did.
    pub margin: i32,
    pub ending: Ending,
}

/// A verdict in words.
pub(super) struct Announcement {
    pub headline: Text,
    pub reason: Text,
}

impl Announcement {
    pub fn sentence(&self) -> Text {
        text!("{headline}。{reason}", "{headline}. {reason}", headline = self.headline, reason = self.reason)
    }
}

/// Two shares of health, each in thousandths.
pub(super) fn compare_health(shares: [i32; 2]) -> Text {
    let [a, b] = shares.map(|share| format!("{}.{}%", share / 10, share % 10));
    text!("A 的血量剩 {a}，B 剩 {b}。", "A has {a} of its health left and B {b}.")
}

/// What a beaten seat has lost.
fn loss(table: &Table, seat: u8) -> Text {
    let side = letter(seat);
    match table.fallen[usize::from(seat)] {
        Some(kind) => text!("{side} 失去了{unit}", "{side} has lost its {unit}", unit = kind.noun()),
        None => text!("{side} 的战士全部阵亡", "{side} has no fighter left"),
    }
}

impl Verdict {
    /// `standings` says how the seats compare by the game's own measure, which decides at the cap if `tiebreak`.
    pub fn announce(self, table: &Table, standings: Text, tiebreak: bool) -> Announcement {
        let (winner, round) = (favoured(self.margin), table.round);
        let headline = match (winner.map(letter), self.ending) {
            (None, _) => text!("平局", "A draw"),
            (Some(side), Ending::Defeat) => text!("{side} 击败对手", "{side} wins by knockout"),
            (Some(side), _) => text!("{side} 获胜", "{side} wins"),
        };
        let both =
            text!("同归于尽：{a}，{b}。", "Both sides fall: {a}, and {b}.", a = loss(table, 0), b = loss(table, 1));
        let reason = match (self.ending, winner) {
            (Ending::Defeat, Some(seat)) => text!("{loss}。", "{loss}.", loss = loss(table, 1 - seat)),
            (Ending::Defeat, None) => both,
            (Ending::Survivors, _) => {
                let [a, b] = [0, 1].map(|seat| table.side(seat).map(|unit| unit.hp).sum::<i32>());
                text!(
                    "{both}A 的单位共剩 {a} 血，B 剩 {b} 血。",
                    "{both} A's units have {a} HP left and B's {b}.",
                    both = both
                )
            }
            (Ending::Count | Ending::Fold, _) => standings,
            (Ending::Cap, _) if tiebreak => {
                text!(
                    "{round} 回合已打满。{standings}",
                    "Round {round} was the last. {standings}",
                    standings = standings
                )
            }
            (Ending::Cap, _) => {
                text!("{round} 回合已打满，仍未分出胜负。", "Round {round} was the last, and nobody had won by then.")
            }
        };
        Announcement { headline, reason }
    }
}
