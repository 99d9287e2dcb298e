//! A lot is a cost card and a gain card; winning it is a wager of one stat for another.

use super::super::ask::{ANY_TOTAL, Offers};
use super::super::desk::Desk;
use super::super::op::STATS;
use super::super::table::letter;
use super::super::unit::Unit;
use super::about::{STAKE, STAKES};
use super::{Board, hero};
use crate::{Lang, Text, text};
use serde_json::{Value, json};

pub(super) const DIE: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Card {
    pub permanent: bool,
    /// Attack, life or mobility, from 0.
    pub stat: u8,
}

impl Card {
    pub fn draw(desk: &mut Desk<'_>, in_deck: &dyn Fn(&Self) -> bool) -> Self {
        let mut deck = (0..6).map(|card| Self { permanent: card >= 3, stat: card % 3 }).filter(in_deck);
        let drawn = desk.roll(deck.clone().count() as i32) as usize - 1;
        deck.nth(drawn).expect("a deck has a card for every lot")
    }

    pub fn name(self) -> Text {
        let stat = &STATS[usize::from(self.stat)];
        if self.permanent {
            text!("永久{stat}", "permanent {stat}", stat = stat)
        } else {
            text!("临时{stat}", "temporary {stat}", stat = stat)
        }
    }

    /// How much of the stat a hero can pay. Paying with life must leave 1 HP.
    pub fn holding(self, hero: &Unit, temporary: &[i32; 3], scale: i32) -> i32 {
        let stats = if self.permanent { [hero.attack, (hero.hp - 1) / scale, hero.mobility] } else { *temporary };
        stats[usize::from(self.stat)]
    }

    fn add(self, desk: &mut Desk<'_>, hero: i32, temporary: &mut [i32; 3], points: i32) {
        match (self.permanent, self.stat) {
            (false, stat) => temporary[usize::from(stat)] += points,
            (true, 0) => desk.improve(hero, points, 0),
            (true, 1) => desk.improve(hero, 0, points),
            (true, _) => desk.unit_mut(hero).mobility += points,
        }
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Lot {
    pub cost: Card,
    pub gain: Card,
    /// The highest bid so far, and whose it is.
    pub price: i32,
    pub bidder: Option<u8>,
    /// The face of the die, or 0 if it was not rolled.
    pub roll: i32,
    /// What the winner got, once the lot is resolved.
    pub gained: Option<i32>,
}

impl Lot {
    pub fn new(cost: Card, gain: Card) -> Self {
        Self { cost, gain, price: 0, bidder: None, roll: 0, gained: None }
    }

    /// What a winner with `holding` of the cost stat gains for `stake` and `roll`.
    pub fn yield_of(&self, holding: i32, stake: i32, roll: i32) -> i32 {
        match (self.cost.permanent, self.gain.permanent) {
            (false, false) if roll >= stake => 2 * stake,
            (true, false) if roll > stake => 5 * stake,
            (false, true) if roll <= holding => 1,
            (true, true) => 2,
            _ => 0,
        }
    }

    pub fn terms(&self) -> Text {
        match (self.cost.permanent, self.gain.permanent) {
            (false, false) => text!("押 n；d10 ≥ n 得 2n", "Stake n; gain 2n if d10 ≥ n"),
            (true, false) => text!("押 n；d10 > n 得 5n", "Stake n; gain 5n if d10 > n"),
            (false, true) => text!("不付；d10 ≤ 持有量得 1", "Free; gain 1 if d10 ≤ holding"),
            (true, true) => text!("付 1 得 2，不掷骰", "Pay 1, gain 2, no roll"),
        }
    }

    pub fn json(&self) -> Value {
        json!({
            "cost": self.cost.name().get(Lang::En),
            "gain": self.gain.name().get(Lang::En),
            "price": self.price,
            "bidder": self.bidder.map(letter),
            "roll": self.roll,
            "gained": self.gained,
        })
    }
}

/// Plays out the newest lot for the seat that won it.
pub(super) fn resolve(desk: &mut Desk<'_>, board: &mut Board, seat: u8) -> Option<()> {
    let (lot, temporary) = (board.lots.last_mut()?, &mut board.temporary[usize::from(seat)]);
    let (hero, side) = (hero(desk, seat), letter(seat));
    let holding = lot.cost.holding(&hero, temporary, desk.settings.hero_hp);
    let stake = match (lot.cost.permanent, lot.gain.permanent) {
        (false, true) => 0,
        _ if holding == 0 => {
            lot.gained = Some(0);
            desk.note("fizzle", || {
                text!("{side} 付不起代价，拍品作废", "{side} cannot pay the cost, so the lot fizzles")
            });
            return Some(());
        }
        (true, true) => 1,
        _ => {
            let stake =
                desk.choose(seat, &STAKES, 0, Offers::numbers(&STAKE, &[(1, holding.min(DIE))], ANY_TOTAL))?.amount();
            if let Some(healthier) = desk.healthier() {
                let stakes = if healthier == seat { &mut board.staked_ahead } else { &mut board.staked_behind };
                (stakes.count, stakes.points) = (stakes.count + 1, stakes.points + stake);
            }
            stake
        }
    };
    if !(lot.cost.permanent && lot.gain.permanent) {
        lot.roll = desk.roll(DIE);
    }
    let (gained, roll) = (lot.yield_of(holding, stake, lot.roll), lot.roll);
    lot.gained = Some(gained);
    lot.cost.add(desk, hero.id, temporary, -stake);
    lot.gain.add(desk, hero.id, temporary, gained);
    desk.note("wager", || {
        let die = if roll > 0 { text!("掷出 {roll}，", " rolls {roll},") } else { Text::default() };
        text!(
            "{side} {die}付出 {stake} 点{cost}，得到 {gained} 点{gain}",
            "{side}{die} pays {stake} {cost} and gains {gained} {gain}",
            die = die,
            cost = lot.cost.name(),
            gain = lot.gain.name()
        )
    });
    Some(())
}
