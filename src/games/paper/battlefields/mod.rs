//! Three battlefields: four hidden cards each, for three fields whose effects turn up one by one.

mod about;
mod cards;
mod picture;
pub(super) mod solve;
#[cfg(test)]
mod tests;

use super::ask::{ANY_TOTAL, Offers};
use super::desk::{Cue, Desk};
use super::metrics::{metrics, result};
use super::op::{Op, Verb};
use super::settings::{Policy, Settings};
use super::table::{Ending, Table};
use super::tactics::Moment;
use super::{Paper, Prototype};
use crate::kernel::json::object;
use crate::{Fields, Info, Metric, Result, Rng, text};
use about::{BET, BETS, CALL, CALLS, CHECK, FOLD, LAST, PLAY, PLAYS, SENDS};
use arrayvec::ArrayVec;
use cards::{Bonuses, DECK, Effect, HAND, Hand, cards, winner};
use serde_json::Value;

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

/// `count` cards of `pool` at random.
fn draw(mut pool: Hand, count: u32, rng: &mut Rng) -> Hand {
    while pool.count_ones() > count {
        pool ^= cards(pool).nth(rng.below(pool.count_ones()) as usize).map_or(0, |card| 1 << card);
    }
    pool
}

impl Board {
    fn lay(&mut self, seat: usize, card: i32) {
        self.hands[seat] ^= 1 << card;
        self.played[seat].push(card);
    }

    /// The cards that a seat has not shown.
    fn unseen(&self, seat: usize) -> Hand {
        self.played[seat].iter().fold(DECK, |unseen, card| unseen ^ 1 << card)
    }

    /// The field, from 0, of a seat's `nth` card.
    fn field_of(&self, seat: usize, nth: usize) -> usize {
        if nth < 3 { nth } else { self.last[seat] as usize - 1 }
    }
}

impl Battlefields {
    fn sums(&self, board: &Board, seat: usize) -> [i32; 3] {
        let mut sums = [0; 3];
        for (nth, card) in board.played[seat].iter().enumerate() {
            let field = board.field_of(seat, nth);
            sums[field] += self.bonuses.value(board.effects[field], *card);
        }
        sums
    }

    fn margins(&self, board: &Board) -> [i32; 3] {
        let sums = [self.sums(board, 0), self.sums(board, 1)];
        [0, 1, 2].map(|field| sums[0][field] - sums[1][field])
    }

    fn reveal_fields(&self, desk: &mut Desk<'_>, board: &mut Board, count: usize) {
        while board.effects.len() < count {
            let drawn = desk.roll(5 - board.effects.len() as i32) as usize - 1;
            let effect = match Effect::remaining(&board.effects).nth(drawn) {
                Some(Effect::Lucky(_)) | None => Effect::Lucky(desk.roll(6)),
                Some(effect) => effect,
            };
            board.effects.push(effect);
            let field = board.effects.len();
            desk.note("field", || {
                text!("战场 {field}：{effect}", "Field {field}: {effect}", effect = self.bonuses.name(effect))
            });
        }
    }

    fn commit(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<Step> {
        let offers = |seat: u8| Offers::subjects(&PLAY, cards(board.hands[usize::from(seat)]));
        if self.alternating {
            let seat = u8::from(board.played[0].len() > board.played[1].len());
            let op = desk.choose(seat, &PLAYS, 0, offers(seat))?;
            board.lay(seat.into(), op.subject);
            if seat == 0 {
                return Some(Step::Commit);
            }
        } else {
            let ops = desk.both(&PLAYS, &|_, seat| offers(seat))?;
            (0..2).for_each(|seat| board.lay(seat, ops[seat].subject));
        }
        desk.cue = Some(Cue::Revealed);
        let margin = self.margins(board)[desk.round as usize - 1];
        Some(if self.betting && margin != 0 { Step::Bet((margin < 0).into()) } else { Step::EndRound })
    }

    fn send(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<Step> {
        if self.alternating {
            let seat = u8::from(board.last[1] == 0);
            board.last[usize::from(seat)] = desk.choose(seat, &SENDS, 0, Offers::subjects(&LAST, 1..=3))?.subject;
            return Some(if seat == 1 { Step::Send } else { Step::Score });
        }
        board.last = desk.both(&SENDS, &|_, _| Offers::subjects(&LAST, 1..=3))?.map(|op| op.subject);
        Some(Step::Score)
    }

    /// Ends the game for `winner` (1, 0 or −1), by the loser's stake if there is betting.
    fn pay_out(&self, desk: &mut Desk<'_>, board: &Board, winner: i32, ending: Ending) -> Option<()> {
        desk.finish(winner * if self.betting { board.stakes[usize::from(winner > 0)] } else { 1 }, ending)
    }

    /// How often the last card wins on `field`, over the rival's possible cards and fields.
    fn prospects(&self, board: &Board, seat: usize, field: usize) -> i32 {
        let (sign, rival) = (1 - 2 * seat as i32, 1 - seat);
        let mut margins = self.margins(board).map(|margin| margin * sign);
        margins[field] +=
            cards(board.hands[seat]).map(|card| self.bonuses.value(board.effects[field], card)).sum::<i32>();
        let outcome = |card, other: usize| {
            let mut margins = margins;
            margins[other] -= self.bonuses.value(board.effects[other], card);
            winner(margins)
        };
        let fields = (0..3).filter(|other| [0, *other as i32 + 1].contains(&board.last[rival]));
        fields.map(|other| cards(board.unseen(rival)).map(|card| outcome(card, other)).sum::<i32>()).sum()
    }
}

impl Prototype for Battlefields {
    const INFO: &'static Info = about::INFO;
    const VERBS: &'static [&'static Verb] = &[&PLAY, &LAST, &CHECK, &BET, &CALL, &FOLD];
    const METRICS: &'static [Metric<Paper<Self>>] = metrics![
        "chips", "A 净赢的筹码", "A's net chips" => |_, state| state.table.verdict.map_or(0, |verdict| verdict.margin).into();
        "reversal", "最后一张牌翻盘", "The last cards reversed the lead" => |_, state| {
            (state.table.tally.leader_after(3) * result(&state.table) < 0).into()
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

    fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        board.step = match board.step {
            Step::Deal => {
                board.hands = [(); 2].map(|()| draw(DECK, HAND, &mut desk.dice));
                board.stakes = [if self.betting { self.ante } else { 0 }; 2];
                Step::Reveal
            }
            Step::Reveal if desk.round > 3 => Step::Send,
            Step::Reveal => {
                self.reveal_fields(desk, board, self.preview.max(desk.round as usize));
                Step::Commit
            }
            Step::Commit => self.commit(desk, board)?,
            Step::Bet(seat) => {
                let offers = Offers::plain(&CHECK).and(&BET, [0], &[(1, self.max_bet)], ANY_TOTAL).or(&FOLD, true);
                let op = desk.choose(seat, &BETS, 0, offers)?;
                if op.is(&FOLD) {
                    return self.pay_out(desk, board, 2 * i32::from(seat) - 1, Ending::Fold);
                }
                board.stakes[usize::from(seat)] += op.amount();
                if op.is(&BET) { Step::Call(1 - seat) } else { Step::EndRound }
            }
            Step::Call(seat) => {
                if desk.choose(seat, &CALLS, 0, Offers::plain(&CALL).or(&FOLD, true))?.is(&FOLD) {
                    return self.pay_out(desk, board, 2 * i32::from(seat) - 1, Ending::Fold);
                }
                board.stakes = [board.stakes[usize::from(1 - seat)]; 2];
                Step::EndRound
            }
            Step::EndRound => {
                desk.end_round([winner(self.margins(board)), 0])?;
                Step::Reveal
            }
            Step::Send => self.send(desk, board)?,
            Step::Score => {
                (0..2).for_each(|seat| board.lay(seat, board.hands[seat].trailing_zeros() as i32));
                let ([a1, a2, a3], [b1, b2, b3]) = (self.sums(board, 0), self.sums(board, 1));
                desk.note("score", || {
                    text!("比分 {a1}–{b1}、{a2}–{b2}、{a3}–{b3}", "The fields stand {a1}–{b1}, {a2}–{b2}, {a3}–{b3}")
                });
                return self.pay_out(desk, board, winner(self.margins(board)), Ending::Points);
            }
        };
        Some(())
    }

    fn rate(&self, moment: &Moment<'_>, board: &Board, op: &Op) -> i32 {
        let (seat, field) = (usize::from(moment.seat), moment.table.round as usize - 1);
        if op.is(&LAST) {
            return self.prospects(board, seat, op.subject as usize - 1);
        }
        let margins = self.margins(board).map(|margin| margin * (1 - 2 * seat as i32));
        if op.is(&PLAY) {
            // Spend a card where it gains most, or where it just beats the one on show.
            let value = self.bonuses.value(board.effects[field], op.subject);
            let beats = margins[field] < 0 && value + margins[field] > 0;
            return 2 * value - 3 * op.subject + if beats { 8 } else { 0 };
        }
        let spare: i32 = cards(board.hands[seat]).map(|card| 2 * card - 7).sum();
        let strength = margins.iter().map(|margin| 3 * margin.signum()).sum::<i32>() + spare + moment.whim(0, 4) - 2;
        match (op.is(&FOLD), op.is(&CALL)) {
            (true, _) => -7,
            (_, true) => strength,
            _ => (op.amount() * (strength - 2)).max(-6),
        }
    }

    fn standing(&self, _table: &Table, board: &Board) -> [i32; 2] {
        [0, 1].map(|seat| self.sums(board, seat).iter().sum())
    }

    fn assets(&self, _table: &Table, board: &Board) -> i32 {
        self.margins(board).iter().map(|margin| 200 * margin.signum()).sum()
    }

    fn forget(&self, board: &mut Board, seat: u8, rng: &mut Rng) {
        let rival = usize::from(1 - seat);
        board.hands[rival] = draw(board.unseen(rival), board.hands[rival].count_ones(), rng);
    }

    fn conserves(&self, _table: &Table, board: &Board) -> bool {
        (0..2).all(|seat| (board.hands[seat] | DECK ^ board.unseen(seat)).count_ones() == HAND)
    }

    fn facts(&self, board: &Board) -> Value {
        let effect = |effect: &Effect| match effect {
            Effect::Lucky(face) => format!("lucky {face}"),
            _ => effect.id().to_owned(),
        };
        object([
            ("effects", board.effects.iter().map(effect).collect()),
            ("played", board.played.iter().map(|cards| Value::from(&cards[..])).collect()),
            ("last", board.last[..].into()),
            ("sums", (0..2).map(|seat| Value::from(&self.sums(board, seat)[..])).collect()),
            ("stakes", board.stakes[..].into()),
        ])
    }
}
