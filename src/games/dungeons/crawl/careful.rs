//! The way down that costs the fewest hit points: the page's hint, and the measure of which games can be won.

use super::floor::Monster;
use super::policy::Policy;
use super::spec::Settings;
use super::{OPS, Op, Run};
use crate::{Log, Rng};
use std::collections::{BTreeMap, BTreeSet};

/// About how many bytes of positions the search for a hint may try, so that a crowded floor gets fewer.
const HINT_WORK: usize = 2_000_000;

/// The safest way down, except that a healthy player hunts where monsters drop gear, which wins more games.
pub(super) fn advice(settings: &Settings, run: &Run, rng: &mut Rng) -> Op {
    if settings.drop_permille > 0 && run.floor.depth < settings.floors && run.hp * 3 > settings.player_hp {
        return Policy::Hunt.choose(run, rng);
    }
    let budget = HINT_WORK / (run.floor.tiles.len() + 12 * run.floor.monsters.len());
    way_down(settings, run, budget).map_or_else(|| Policy::Stairs.choose(run, rng), |ops| ops[0])
}

/// The cheapest way to the stairs and, of those, the shortest. `None` if every way is fatal or
/// `budget` positions are not enough to tell.
///
/// It counts on no drop and stops at the stairs, so it uses nothing that the player cannot see.
pub(super) fn way_down(settings: &Settings, run: &Run, budget: usize) -> Option<Vec<Op>> {
    let settings = Settings { drop_permille: 0, floors: run.floor.depth, ..settings.clone() };
    let (mut settled, mut found) = (BTreeSet::new(), 0_u32);
    // By damage taken, then by turns, then in the order found.
    let mut pending = BTreeMap::from([((0, 0, found), (run.clone(), Vec::new()))]);
    while let Some((_, (run, way))) = pending.pop_first().filter(|_| settled.len() < budget) {
        let monsters: Vec<_> = run.floor.monsters.iter().map(|&Monster { cell, hp, .. }| (cell, hp)).collect();
        if !settled.insert((run.floor.player, run.swords, run.armour, monsters)) {
            continue;
        }
        for op in OPS.into_iter().filter(|op| run.can_play(*op)) {
            let (mut next, way) = (run.clone(), [&way[..], &[op]].concat());
            next.play(&settings, op, &mut Log::silent());
            // Monsters get no turn after the step onto the stairs, so nothing cheaper is still to come.
            if next.won {
                return Some(way);
            }
            if next.hp > 0 {
                found += 1;
                pending.insert((next.ledger.taken, next.turns, found), (next, way));
            }
        }
    }
    None
}
