//! A deal, from the hands to the score.

use super::super::ask::{ANY_TOTAL, Offers};
use super::super::desk::{Cue, Desk};
use super::super::table::{Table, favoured, letter, sign};
use super::super::verdict::Ending;
use super::about::{BET, BETS, CALL, CALLS, CHECK, FOLD, LAST, PLAY, PLAYS, SENDS};
use super::cards::{Bonuses, DECK, Effect, HAND, Hand, cards, winner};
use super::{Battlefields, Board, Step};
use crate::{Rng, Text, text};

/// `count` cards of `pool` at random.
pub(super) fn draw(mut pool: Hand, count: u32, rng: &mut Rng) -> Hand {
    while pool.count_ones() > count {
        pool ^= cards(pool).nth(rng.below(pool.count_ones()) as usize).map_or(0, |card| 1 << card);
    }
    pool
}

impl Board {
    /// The cards that a seat has not shown.
    pub(super) fn unseen(&self, seat: usize) -> Hand {
        self.played[seat].iter().fold(DECK, |unseen, card| unseen ^ 1 << card)
    }

    pub(super) fn sums(&self, bonuses: &Bonuses, seat: usize) -> [i32; 3] {
        let mut sums = [0; 3];
        for (nth, card) in self.played[seat].iter().enumerate() {
            let field = self.field_of(seat, nth);
            sums[field] += bonuses.value(self.effects[field], *card);
        }
        sums
    }

    /// The field, from 0, of a seat's `nth` card.
    pub(super) fn field_of(&self, seat: usize, nth: usize) -> usize {
        if nth < 3 { nth } else { self.last[seat] as usize - 1 }
    }
}

impl Battlefields {
    pub(super) fn advance(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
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
                    return self.pay_out(desk, board, -sign(seat), Ending::Fold);
                }
                board.stakes[usize::from(seat)] += op.amount();
                if op.is(&BET) { Step::Call(1 - seat) } else { Step::EndRound }
            }
            Step::Call(seat) => {
                if desk.choose(seat, &CALLS, 0, Offers::plain(&CALL).or(&FOLD, true))?.is(&FOLD) {
                    return self.pay_out(desk, board, -sign(seat), Ending::Fold);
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
                (0..2).for_each(|seat| self.lay(desk, board, seat, board.hands[seat].trailing_zeros() as i32));
                let ([a1, a2, a3], [b1, b2, b3]) = (board.sums(&self.bonuses, 0), board.sums(&self.bonuses, 1));
                desk.note("score", || {
                    text!(
                        "三个战场上，A 比 B 是 {a1}–{b1}、{a2}–{b2}、{a3}–{b3}",
                        "The fields stand {a1}–{b1}, {a2}–{b2} and {a3}–{b3}, A first"
                    )
                });
                return self.pay_out(desk, board, winner(self.margins(board)), Ending::Count);
            }
        };
        Some(())
    }

    pub(super) fn margins(&self, board: &Board) -> [i32; 3] {
        let sums = [board.sums(&self.bonuses, 0), board.sums(&self.bonuses, 1)];
        [0, 1, 2].map(|field| sums[0][field] - sums[1][field])
    }

    /// Puts a seat's next card face up on its field.
    fn lay(&self, desk: &Desk<'_>, board: &mut Board, seat: usize, card: i32) {
        let field = board.field_of(seat, board.played[seat].len());
        board.hands[seat] ^= 1 << card;
        board.played[seat].push(card);
        desk.note("score", || {
            let (side, value, field) = (letter(seat as u8), self.bonuses.value(board.effects[field], card), field + 1);
            text!("{side} 的 {card} 在战场 {field} 算 {value} 点", "{side}'s {card} counts {value} on field {field}")
        });
    }

    /// Why a finished deal went as it did.
    pub(super) fn reason(&self, table: &Table, board: &Board) -> Text {
        let Some(verdict) = table.verdict else { return Text::default() };
        let (loser, chips) = (letter((verdict.margin > 0).into()), verdict.margin.abs());
        let [a, b] = [1, -1].map(|way| self.margins(board).iter().filter(|margin| margin.signum() == way).count());
        let [total_a, total_b] = [0, 1].map(|seat| board.sums(&self.bonuses, seat).iter().sum::<i32>());
        let cause = match verdict.ending {
            Ending::Fold => text!("{loser} 弃牌。", "{loser} folds."),
            _ if a != b => text!("A 拿下 {a} 个战场，B 拿下 {b} 个。", "Fields taken: {a} by A, {b} by B."),
            _ => text!(
                "双方各拿下 {a} 个战场，于是比总点：A 是 {total_a}，B 是 {total_b}。",
                "Fields are level at {a} each, so totals decide: {total_a} for A, {total_b} for B."
            ),
        };
        if !self.betting || chips == 0 {
            return cause;
        }
        text!("{cause}{loser} 输掉已投的 {chips} 个筹码。", "{cause} {loser} loses a stake of {chips}.", cause = cause)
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
            self.lay(desk, board, seat.into(), op.subject);
            if seat == 0 {
                return Some(Step::Commit);
            }
        } else {
            let ops = desk.both(&PLAYS, &|_, seat| offers(seat))?;
            (0..2).for_each(|seat| self.lay(desk, board, seat, ops[seat].subject));
        }
        desk.cue = Some(Cue::Revealed);
        let margin = self.margins(board)[desk.round as usize - 1];
        Some(favoured(margin).filter(|_| self.betting).map_or(Step::EndRound, Step::Bet))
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
}
