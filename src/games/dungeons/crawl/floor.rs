//! One floor: rolled until it can be finished, or else dug through.

use super::Crawl;
use super::spec::{LONGEST_SIDE, Settings};
use crate::games::dungeons::grid::{Grid, Way};
use crate::{Log, Rng, text};

const MOST_CELLS: usize = (LONGEST_SIDE * LONGEST_SIDE) as usize;

/// Some of a floor's cells. Asking it, and not a list, keeps a turn linear in the monsters.
pub(super) struct CellSet([bool; MOST_CELLS]);

impl CellSet {
    pub fn of(cells: impl Iterator<Item = u32>) -> Self {
        let mut set = Self([false; MOST_CELLS]);
        cells.for_each(|cell| set.mark(cell, true));
        set
    }

    pub fn mark(&mut self, cell: u32, is_member: bool) {
        self.0[cell as usize] = is_member;
    }

    pub fn contains(&self, cell: u32) -> bool {
        self.0[cell as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tile {
    Open,
    Wall,
    Stairs,
    Gold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gear {
    Sword,
    Armour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Monster {
    /// Keeps its picture with it as it moves and as others fall.
    pub id: u32,
    pub cell: u32,
    pub hp: u32,
}

/// What making the floors has taken so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Rolls {
    pub maps: u32,
    pub walls: u32,
    pub dug: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Floor {
    pub depth: u32,
    pub grid: Grid,
    pub tiles: Vec<Tile>,
    pub player: u32,
    pub monsters: Vec<Monster>,
    pub loot: Vec<(u32, Gear)>,
}

/// The shortest walks from the player. It lives on the stack, since a policy makes one each turn.
pub(super) struct Paths {
    /// The way by which each cell is entered.
    entered: [Option<Way>; MOST_CELLS],
    queue: [u32; MOST_CELLS],
    count: usize,
}

impl Paths {
    /// The cells that can be reached, nearest first, without the player's own.
    pub fn reached(&self) -> &[u32] {
        &self.queue[1..self.count]
    }

    /// The walk to a cell, backward: each cell with the way into it.
    pub fn back_from(&self, grid: Grid, mut cell: u32) -> impl Iterator<Item = (u32, Way)> {
        std::iter::from_fn(move || {
            let (here, way) = (cell, self.entered[cell as usize]?);
            cell = grid.step(here, way.opposite());
            Some((here, way))
        })
    }
}

impl Floor {
    pub fn generate(settings: &Settings, seed: u32, depth: u32, rolls: &mut Rolls, log: &mut Log<Crawl>) -> Self {
        let (grid, mut rng) = (settings.grid, Rng::new(seed, "floor").branch(depth.into()));
        let tiles = vec![Tile::Wall; grid.cells() as usize];
        let mut floor = Self { depth, grid, tiles, player: 0, monsters: Vec::new(), loot: Vec::new() };
        let mut inner: Vec<u32> = (0..grid.cells()).filter(|cell| !grid.is_border(*cell)).collect();
        let mut tries = 0;
        while tries == 0 || tries < settings.tries && floor.stranded_goal().is_some() {
            rolls.walls += floor.roll(settings, &mut inner, &mut rng);
            tries += 1;
        }
        rolls.maps += tries;
        if tries > 1 {
            log.event("reroll", || {
                text!(
                    "有走不到的地方，这一层生成了 {tries} 次",
                    "Something was walled in, so this floor took {tries} rolls"
                )
            });
        }
        if floor.stranded_goal().is_some() {
            floor.dig_through();
            rolls.dug += 1;
            log.event("dig", || text!("次数用完，直接挖通", "Out of rolls: a way is dug through"));
        }
        floor.add_monsters(settings, &mut Rng::new(seed, "monsters").branch(depth.into()));
        let count = floor.monsters.len();
        log.event("floor", || text!("第 {depth} 层，有 {count} 只怪物", "Floor {depth}. Monsters: {count}"));
        floor
    }

    /// Places the player, stairs and gold, rolls every other inner cell, and counts the walls.
    fn roll(&mut self, settings: &Settings, inner: &mut [u32], rng: &mut Rng) -> u32 {
        rng.shuffle(inner);
        self.player = inner[0];
        let mut walls = 0;
        for (&cell, place) in inner.iter().zip(0..) {
            let tile = match place {
                0 => Tile::Open,
                1 => Tile::Stairs,
                _ if place < 2 + settings.gold_piles => Tile::Gold,
                _ if rng.below(1000) < settings.wall_permille => Tile::Wall,
                _ => Tile::Open,
            };
            walls += u32::from(tile == Tile::Wall);
            self.tiles[cell as usize] = tile;
        }
        walls
    }

    fn dig_through(&mut self) {
        let paths = self.paths_where(|cell| !self.grid.is_border(cell));
        while let Some(goal) = self.stranded_goal() {
            for (cell, _) in paths.back_from(self.grid, goal) {
                if self.is_wall(cell) {
                    self.tiles[cell as usize] = Tile::Open;
                }
            }
        }
    }

    /// Monsters take the empty cells that the player can reach, those beside the player last.
    fn add_monsters(&mut self, settings: &Settings, rng: &mut Rng) {
        let mut cells: Vec<u32> =
            self.paths().reached().iter().copied().filter(|cell| self.tile(*cell) == Tile::Open).collect();
        let beside =
            cells.iter().filter(|cell| Way::ALL.iter().any(|way| self.grid.step(self.player, *way) == **cell)).count();
        rng.shuffle(&mut cells[beside..]);
        let hp = settings.monster_hp.at(self.depth);
        let places = cells.into_iter().rev().zip(0..settings.monster_count.at(self.depth));
        self.monsters = places.map(|(cell, id)| Monster { id, cell, hp }).collect();
    }

    pub fn tile(&self, cell: u32) -> Tile {
        self.tiles[cell as usize]
    }

    pub fn is_wall(&self, cell: u32) -> bool {
        self.tile(cell) == Tile::Wall
    }

    pub fn monster_at(&self, cell: u32) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.cell == cell)
    }

    pub fn monster_cells(&self) -> CellSet {
        CellSet::of(self.monsters.iter().map(|monster| monster.cell))
    }

    pub fn monster_hp(&self) -> u32 {
        self.monsters.iter().map(|monster| monster.hp).sum()
    }

    pub fn paths(&self) -> Paths {
        self.paths_where(|cell| !self.is_wall(cell))
    }

    /// No walk passes over the stairs: stepping on them ends the floor.
    fn paths_where(&self, is_open: impl Fn(u32) -> bool) -> Paths {
        let mut paths = Paths { entered: [None; MOST_CELLS], queue: [0; MOST_CELLS], count: 0 };
        let enter = |cell, way| {
            let next = self.grid.step(cell, way);
            let goes_on = cell == self.player || self.tile(cell) != Tile::Stairs;
            let is_new = goes_on && next != self.player && paths.entered[next as usize].is_none() && is_open(next);
            if is_new {
                paths.entered[next as usize] = Some(way);
            }
            is_new
        };
        paths.count = self.grid.flood(self.player, &mut paths.queue, enter).len();
        paths
    }

    /// Stairs or gold that the player cannot walk to.
    pub fn stranded_goal(&self) -> Option<u32> {
        let paths = self.paths();
        let is_goal = |cell: u32| matches!(self.tile(cell), Tile::Stairs | Tile::Gold) && cell != self.player;
        (0..self.grid.cells()).find(|cell| is_goal(*cell) && paths.entered[*cell as usize].is_none())
    }

    /// The tile as the snapshot and the terminal print it.
    pub fn symbol(&self, cell: u32) -> char {
        ['.', '#', '>', '$'][self.tile(cell) as usize]
    }
}
