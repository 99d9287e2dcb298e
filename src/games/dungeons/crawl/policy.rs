//! Automatic play. No policy looks ahead: each takes the shortest path and hits what stands in it.

use super::floor::{CellSet, Floor, Tile};
use super::{OPS, Op, Run, WAIT};
use crate::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    /// Gold and gear, then the stairs.
    Gold,
    Stairs,
    /// Monsters as well as gold and gear.
    Hunt,
    Random,
}

impl Policy {
    pub fn choose(self, run: &Run, rng: &mut Rng) -> Op {
        let floor = &run.floor;
        match self {
            Self::Gold => head_for(floor, &CellSet::of(treasure(floor))),
            Self::Stairs => head_for(floor, &CellSet::of(std::iter::empty())),
            Self::Hunt => {
                let monsters = floor.monsters.iter().map(|monster| monster.cell);
                head_for(floor, &CellSet::of(treasure(floor).chain(monsters)))
            }
            Self::Random => {
                let mut ops = OPS;
                rng.shuffle(&mut ops);
                ops.into_iter().find(|op| run.can_play(*op)).unwrap_or(WAIT)
            }
        }
    }
}

/// Gear that lies on the stairs is picked up on the way down, so it is no goal of its own.
fn treasure(floor: &Floor) -> impl Iterator<Item = u32> {
    let gear = floor.loot.iter().map(|(cell, _)| *cell).filter(|cell| floor.tile(*cell) != Tile::Stairs);
    (0..floor.grid.cells()).filter(|cell| floor.tile(*cell) == Tile::Gold).chain(gear)
}

/// The first step to the nearest wanted cell, or else to the stairs.
fn head_for(floor: &Floor, wanted: &CellSet) -> Op {
    let paths = floor.paths();
    let cells = || paths.reached().iter().copied();
    let goal =
        cells().find(|cell| wanted.contains(*cell)).or_else(|| cells().find(|cell| floor.tile(*cell) == Tile::Stairs));
    Op(goal.and_then(|goal| paths.back_from(floor.grid, goal).last()).map(|(_, way)| way))
}
