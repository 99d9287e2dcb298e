//! The minimal model: mobility is a die, and its roll is split between a boost and a shield.

use super::super::ask::{ANY_TOTAL, Offers};
use super::super::desk::{Cue, Desk};
use super::super::table::letter;
use super::super::unit::Kind;
use super::about::{BOOST, BOOSTS};
use super::{Board, hero};
use crate::text;

/// The points that `seat` has to split after these rolls.
pub(super) fn points(rolls: [i32; 2], seat: u8) -> i32 {
    let (own, rival) = (rolls[usize::from(seat)], rolls[usize::from(1 - seat)]);
    own + i32::from(own > rival)
}

pub(super) fn roll(desk: &mut Desk<'_>, board: &mut Board) {
    let rolls @ [a, b] = [0, 1].map(|seat| {
        let sides = hero(desk, seat).mobility;
        desk.roll(sides)
    });
    (board.rolls, board.temporary) = (rolls, Default::default());
    desk.note("roll", || text!("A 掷出 {a}，B 掷出 {b}", "A rolls {a} and B rolls {b}"));
}

pub(super) fn exchange(desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
    let rolls = board.rolls;
    let boosts = desk.both(&BOOSTS, &|_, seat| Offers::numbers(&BOOST, &[(0, points(rolls, seat))], ANY_TOTAL))?;
    let (boosts, heroes) = (boosts.map(|op| op.amount()), [hero(desk, 0), hero(desk, 1)]);
    for seat in 0..2 {
        let (shield, side) = (points(rolls, seat as u8) - boosts[seat], letter(seat as u8));
        let lost = (heroes[1 - seat].attack + boosts[1 - seat] - shield).max(0);
        board.temporary[seat] = [boosts[seat], shield, 0];
        desk.note("blow", || {
            text!(
                "{side} 有 {shield} 点护盾，受到 {lost} 点伤害",
                "{side} has a shield of {shield} and takes {lost} damage"
            )
        });
        desk.wound(heroes[seat].id, lost, Kind::Hero);
    }
    heroes.iter().filter(|hero| desk.unit(hero.id).is_none()).for_each(|hero| desk.mourn(hero));
    desk.cue = Some(Cue::Struck);
    Some(())
}
