//! The heuristic bot rates every legal op and plays the best. These ratings serve every game.

use super::ask::Ask;
use super::clash::{AIM, DODGE, FULL_DODGE, Fighter, TARGET, damage};
use super::op::Op;
use super::settings::{Policy, Settings};
use super::table::Table;
use super::unit::Unit;
use crate::Rng;
use std::cell::OnceCell;

/// A decision as the heuristic meets it.
pub(super) struct Moment<'a> {
    pub table: &'a Table,
    pub settings: &'a Settings,
    pub ask: &'a Ask,
    pub seat: u8,
    pub policy: Policy,
    /// Fixed for the decision, so that all ops are rated on the same whims.
    whims: Rng,
    /// A whim for each stat, drawn once because thousands of ops may be rated on it.
    leanings: [i32; 3],
    notes: [OnceCell<i32>; 3],
}

impl<'a> Moment<'a> {
    /// The open decision, if there is one.
    pub fn new(table: &'a Table, settings: &'a Settings, policy: Policy, whims: Rng) -> Option<Self> {
        let ask = table.ask.as_ref()?;
        let leanings = [0, 1, 2].map(|stat| whims.branch(stat).below(4) as i32);
        Some(Self { table, settings, ask, seat: ask.seat, policy, whims, leanings, notes: Default::default() })
    }

    /// The best op by `rate`, or by the common ratings in a clash. Ties fall at random.
    pub fn best(&self, rate: &dyn Fn(&Op) -> i32, rng: &mut Rng) -> Option<Op> {
        let mut best: Option<((i32, u64), Op)> = None;
        self.ask.offers.each(|op| {
            let rating = (self.rate_in_clash(&op).unwrap_or_else(|| rate(&op)), rng.bits());
            if best.is_none_or(|best| rating > best.0) {
                best = Some((rating, op));
            }
        });
        best.map(|best| best.1)
    }

    /// Whim number `which`, in `0..=most`.
    pub fn whim(&self, which: u64, most: i32) -> i32 {
        self.whims.branch(which).below(most as u32 + 1) as i32
    }

    /// Figure number `which`, worked out once for the decision.
    pub fn noted(&self, which: usize, work_out: impl FnOnce() -> i32) -> i32 {
        *self.notes[which].get_or_init(work_out)
    }

    /// How near the op's numbers are to the proportions of `favourite`, give or take a whim.
    pub fn likeness(&self, op: &Op, favourite: [i32; 3]) -> i32 {
        let wish = |stat: usize| favourite[stat] + self.leanings[stat] * favourite[stat].signum();
        let (parts, total) = (wish(0) + wish(1) + wish(2), op.total());
        let miss = |stat: usize| (op.numbers[stat] * parts - wish(stat) * total).abs();
        -(miss(0) + miss(1) + miss(2))
    }

    fn rate_in_clash(&self, op: &Op) -> Option<i32> {
        let clash = Some(&self.table.clash).filter(|clash| clash.live)?;
        let place = clash.place_of(self.ask.unit);
        let (own, other) = (&clash.fighters[place], &clash.fighters[clash.place_of(op.subject)]);
        if op.is(&TARGET) {
            Some(prize(&own.unit, &other.unit))
        } else if op.is(&DODGE) {
            Some(-(op.amount() - FULL_DODGE - other.pool / 2).abs())
        } else if op.is(&AIM) && clash.is_duel() {
            Some(self.rate_split(own, &clash.fighters[1 - place], op.amount()))
        } else {
            // In a crowd, a unit that nobody attacks can put everything into aim.
            Some(if clash.attackers(place).next().is_none() { op.amount() } else { -op.amount() })
        }
    }

    /// The trade in shares of HP against three guesses at the rival's aim.
    fn rate_split(&self, own: &Fighter, rival: &Fighter, aim: i32) -> i32 {
        let share = |striker: &Fighter, aim, victim: &Fighter, dodge| {
            let lost = damage(striker.unit.attack, aim, dodge, self.settings) - victim.shield;
            1000 * lost.clamp(0, victim.unit.hp) / victim.unit.hp
        };
        let trade = |guess| share(own, aim, rival, rival.pool - guess) - share(rival, guess, own, own.pool - aim);
        (0..3).map(|which| trade(self.whim(which, rival.pool))).sum()
    }
}

/// What a blow at `enemy` is worth: the share of its HP taken, times how much it matters.
fn prize(striker: &Unit, enemy: &Unit) -> i32 {
    let landed = (FULL_DODGE - (enemy.mobility - striker.mobility).clamp(0, FULL_DODGE - 1)) * 2 * striker.attack;
    let worth = enemy.attack + if enemy.kind.is_vital() { 40 } else { 1 };
    worth * (100 * landed.min(enemy.hp) / enemy.hp)
}
