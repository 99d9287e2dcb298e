//! Three battlefields: four hidden cards each, for three fields whose effects turn up one by one.

mod about;
mod advice;
mod cards;
mod essay;
mod picture;
mod rules;
pub(super) mod solve;
#[cfg(test)]
mod tests;
mod tree;

use super::Prototype;
use super::desk::Desk;
use super::metrics::{metrics, result};
use super::op::{Op, Verb};
use super::settings::{Policy, Settings};
use super::table::Table;
use super::tactics::Moment;
use crate::{Fields, Info, Preset, Result, Rng, Text, text};
use about::{BET, CALL, CHECK, FOLD, LAST, PLAY};
use arrayvec::ArrayVec;
use cards::{Bonuses, DECK, Effect, HAND, Hand};
use serde_json::{Value, json};

pub(super) struct Battlefields {
    bonuses: Bonuses,
    preview: usize,
    alternating: bool,
    betting: bool,
    ante: i32,
    max_bet: i32,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
enum Step {
    #[default]
    Deal,
    Reveal,
    Commit,
    Bet(u8),
    Call(u8),
    EndRound,
    Send,
    Score,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Board {
    step: Step,
    hands: [Hand; 2],
    /// The fields revealed so far. The others are not drawn until they are.
    effects: ArrayVec<Effect, 3>,
    /// Each seat's cards in the order played: one a field, then the last once it is shown.
    played: [ArrayVec<i32, 4>; 2],
    /// The field of each seat's last card, or 0.
    last: [i32; 2],
    /// The chips that each seat has in the pot.
    stakes: [i32; 2],
}

impl Prototype for Battlefields {
    const INFO: &'static Info = about::INFO;
    const VERBS: &'static [&'static Verb] = &[&PLAY, &LAST, &CHECK, &BET, &CALL, &FOLD];
    metrics![
        "chips", Score, "A 净赢的筹码", "A's net chips" => |_, state| state.table.verdict.map_or(0, |verdict| verdict.margin).into();
        "reversal", Rate, "最后一张牌翻盘", "The last cards reversed the lead" => |_, state| {
            (state.table.tally.ahead_after(3) * result(&state.table) < 0).into()
        };
    ];
    type Board = Board;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        let rules = Self {
            bonuses: Bonuses::read(fields),
            preview: fields
                .int("rules.preview", 0_u8, 0..=3, text!("开局就公开的战场数", "Fields shown at set-up"))
                .into(),
            alternating: fields.flag(
                "rules.alternating",
                false,
                text!("轮流明牌出牌，而不是同时暗出", "Play in turn and face up, instead of sealed"),
            ),
            betting: fields.flag(
                "rules.betting",
                false,
                text!("前三回合每次亮牌后下注", "Bet after each of the first three rounds"),
            ),
            ante: fields.int("rules.ante", 1, 1..=20, text!("每人的底注", "Each player's ante")),
            max_bet: fields.int("rules.maxBet", 3, 1..=20, text!("单次下注的上限", "The largest bet")),
        };
        Ok((rules, Settings::read(fields, Policy::Random)))
    }

    fn presets() -> Vec<Preset> {
        vec![
            Preset::new("betting", text!("下注", "With betting"), r#"{"rules": {"betting": true}}"#),
            Preset::new("alternating", text!("轮流明牌", "In turn, face up"), r#"{"rules": {"alternating": true}}"#),
        ]
    }

    fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        self.advance(desk, board)
    }

    fn rate(&self, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
        advice::rate(self, moment, board, op)
    }

    fn standing(&self, _table: &Table, board: &Board) -> [i32; 2] {
        [0, 1].map(|seat| board.sums(&self.bonuses, seat).iter().sum())
    }

    fn compare(&self, table: &Table, board: &Board) -> Text {
        self.reason(table, board)
    }

    fn assets(&self, _table: &Table, board: &Board) -> i32 {
        self.margins(board).iter().map(|margin| 200 * margin.signum()).sum()
    }

    fn forget(&self, board: &mut Board, seat: u8, rng: &mut Rng) {
        let rival = usize::from(1 - seat);
        board.hands[rival] = rules::draw(board.unseen(rival), board.hands[rival].count_ones(), rng);
    }

    fn conserves(&self, _table: &Table, board: &Board) -> bool {
        (0..2).all(|seat| (board.hands[seat] | DECK ^ board.unseen(seat)).count_ones() == HAND)
    }

    fn facts(&self, board: &Board) -> Value {
        let effect = |effect: &Effect| match effect {
            Effect::Lucky(face) => format!("lucky {face}"),
            _ => effect.id().to_owned(),
        };
        json!({
            "effects": board.effects.iter().map(effect).collect::<Value>(),
            "played": board.played.each_ref().map(ArrayVec::as_slice),
            "last": board.last,
            "sums": ([0, 1].map(|seat| board.sums(&self.bonuses, seat))),
            "stakes": board.stakes,
        })
    }
}
