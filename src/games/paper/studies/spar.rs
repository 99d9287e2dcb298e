//! One clash on a table of its own, fought by the game's real combat rules.

use super::super::ask::accept;
use super::super::desk::Desk;
use super::super::settings::Settings;
use super::super::table::Table;
use super::super::unit::Kind;

/// A unit's side, kind and stats.
pub(in super::super) type Entrant = (u8, Kind, [i32; 3]);

/// The HP that the first two entrants lose when each seat aims as near to its `aims` as it may.
pub(in super::super) fn spar(settings: &Settings, entrants: &[Entrant], aims: [i32; 2]) -> [i32; 2] {
    let mut table = Table::new(1);
    let mut desk = Desk::new(&mut table, settings, &|_, _| {}, None);
    entrants.iter().for_each(|&(side, kind, stats)| desk.create(side, kind, 0, stats));
    desk.start_clash(|_| true);
    let mut answer = None;
    while Desk::new(&mut table, settings, &|_, _| {}, answer).fight().is_none() {
        let ask = table.ask.as_ref().expect("a clash stops only to ask");
        let op = ask.offers.0[0].nearest([aims[usize::from(ask.seat)], 0, 0]);
        answer = accept(&mut table, &op, &mut |_| {}).expect("the op was offered");
    }
    [1, 2].map(|id| table.clash.fighters[table.clash.place_of(id)].lost)
}
