//! Raids: every neutral picks a group nearby, and each group's guard meets all its raiders at once.

use super::super::ask::Offers;
use super::super::clash::strongest;
use super::super::desk::Desk;
use super::super::table::{NEUTRAL, letter};
use super::about::{GUARD, RAIDED};
use super::rules::{Board, Raids, distance};
use crate::text;

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Raid {
    pub neutral: i32,
    pub side: u8,
    pub cell: i32,
}

pub(super) fn plan(desk: &mut Desk<'_>, board: &mut Board, rule: Raids) {
    let table = &mut *desk.table;
    board.ahead = table.healthier();
    // Each group's attack and HP, at ten times its side plus its cell.
    let mut groups = [(0, 0); 20];
    for unit in table.units.iter().filter(|unit| unit.side != NEUTRAL) {
        let group = &mut groups[10 * usize::from(unit.side) + unit.cell as usize];
        *group = (group.0 + unit.attack, group.1 + unit.hp);
    }
    for neutral in table.units.iter().filter(|unit| unit.side == NEUTRAL && rule != Raids::Off) {
        let nearby = (0..20)
            .filter(|group| groups[*group].1 > 0 && distance(neutral.cell, *group as i32 % 10) <= 1)
            .map(|group| (group, if rule == Raids::Random { (0, 0) } else { groups[group] }));
        if let Some(group) = strongest(nearby, &mut table.ties) {
            board.raids.push(Raid { neutral: neutral.id, side: (group / 10) as u8, cell: group as i32 % 10 });
        }
    }
    for &Raid { neutral, side, cell } in &board.raids {
        let side = letter(side);
        desk.note("raid", || {
            text!(
                "野怪 {neutral} 袭击 {side} 在格子 {cell} 的队伍",
                "Neutral {neutral} raids {side}'s group on cell {cell}"
            )
        });
    }
}

/// The group whose raid comes next: A's before B's, by cell.
pub(super) fn next_group(board: &Board) -> Option<(u8, i32)> {
    board.raids.iter().map(|raid| (raid.side, raid.cell)).min()
}

pub(super) fn start(desk: &mut Desk<'_>, board: &Board) -> Option<()> {
    let (side, cell) = next_group(board)?;
    let offers = Offers::subjects(&GUARD, desk.group(side, cell).map(|unit| unit.id));
    let guard = desk.choose(side, &RAIDED, 0, offers)?.subject;
    let raids_here = |id| board.raids.iter().any(|raid| (raid.neutral, raid.side, raid.cell) == (id, side, cell));
    desk.start_clash(|unit| unit.id == guard || raids_here(unit.id));
    Some(())
}

/// Records the raid just fought and takes it off the list.
pub(super) fn close(desk: &Desk<'_>, board: &mut Board) {
    let group = next_group(board);
    board.raids.retain(|raid| Some((raid.side, raid.cell)) != group);
    let record = &mut board.record;
    // The map forces a pincer in round 1, which says nothing about how neutrals choose.
    if desk.round > 1 {
        record.raids += 1;
        record.pincers += i32::from(!desk.clash.is_duel());
    }
    for guard in desk.clash.fighters.iter().filter(|fighter| fighter.unit.side != NEUTRAL && board.ahead.is_some()) {
        record.raid_damage += guard.lost;
        record.leader_damage += if board.ahead == Some(guard.unit.side) { guard.lost } else { 0 };
    }
}
