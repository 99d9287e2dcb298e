//! One dungeon, and how it is dug.

use super::Dungeon;
use super::spec::{Settings, Span};
use crate::games::dungeons::grid::Grid;
use crate::{Log, Rng, text};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tile {
    Rock,
    Room,
    Corridor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Room {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Room {
    pub fn centre(self) -> [u32; 2] {
        [self.x + self.width / 2, self.y + self.height / 2]
    }

    /// Whether fewer than `gap` cells lie between the two.
    pub fn crowds(self, other: Self, gap: u32) -> bool {
        let reaches = |a: Self, b: Self| a.x + a.width + gap > b.x && a.y + a.height + gap > b.y;
        reaches(self, other) && reaches(other, self)
    }
}

/// One step in the making of a dungeon: a try at a room, or a corridor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Placed(Room),
    Rejected(Room),
    Dug([u32; 2]),
}

/// What a flood fill from the middle of the first room finds.
pub(super) struct Survey {
    pub reached: u32,
    /// The steps to the farthest cell.
    pub longest_walk: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plan {
    pub(super) seed: u32,
    /// Which of the seed's dungeons this is, from 1.
    pub(super) number: u32,
    pub(super) grid: Grid,
    pub(super) tiles: Vec<Tile>,
    pub(super) rooms: Vec<Room>,
    /// The rooms at the ends of each corridor, in the order dug.
    pub(super) corridors: Vec<[u32; 2]>,
    pub(super) tries: u32,
    /// Cells of rock that corridors have removed.
    pub(super) dug: u32,
}

impl Plan {
    pub(super) fn generate(settings: &Settings, seed: u32, number: u32, log: &mut Log<Dungeon>) -> Self {
        let mut plan = Self::solid(settings.grid, seed, number);
        plan.scatter(settings, log);
        (1..plan.rooms.len() as u32).for_each(|room| plan.join([room - 1, room], log));
        for _ in 0..settings.loops {
            let Some(ends) = plan.random_pair() else { break };
            plan.join(ends, log);
        }
        plan
    }

    fn solid(grid: Grid, seed: u32, number: u32) -> Self {
        let tiles = vec![Tile::Rock; grid.cells() as usize];
        Self { seed, number, grid, tiles, rooms: Vec::new(), corridors: Vec::new(), tries: 0, dug: 0 }
    }

    /// The steps that made this dungeon, the player's corridors included.
    pub(super) fn steps(&self) -> u32 {
        self.tries + self.corridors.len() as u32
    }

    /// This dungeon as it stood after so many steps, and the last of them.
    pub(super) fn rewound(&self, settings: &Settings, steps: u32) -> (Self, Option<Step>) {
        let (mut plan, log) = (Self::solid(self.grid, self.seed, self.number), &mut Log::silent());
        let mut last = plan.scatter(&Settings { tries: steps.min(self.tries), ..*settings }, log);
        for ends in self.corridors.iter().take((steps - plan.tries) as usize) {
            plan.join(*ends, log);
            last = Some(Step::Dug(*ends));
        }
        (plan, last)
    }

    /// Returns the last try.
    fn scatter(&mut self, settings: &Settings, log: &mut Log<Dungeon>) -> Option<Step> {
        let mut rng = Rng::new(self.seed, "rooms").branch(self.number.into());
        let mut between = |Span { min, max }| min + rng.below(max - min + 1);
        let (wanted, grid, mut last) = (between(settings.rooms), self.grid, None);
        while (self.rooms.len() as u32) < wanted && self.tries < settings.tries {
            let (width, height) = (between(settings.widths), between(settings.heights));
            let room = Room {
                x: between(Span { min: 1, max: grid.width - 1 - width }),
                y: between(Span { min: 1, max: grid.height - 1 - height }),
                width,
                height,
            };
            self.tries += 1;
            last = Some(if self.rooms.iter().any(|other| other.crowds(room, settings.gap)) {
                Step::Rejected(room)
            } else {
                self.place(room, log);
                Step::Placed(room)
            });
        }
        let (placed, tries) = (self.rooms.len() as u32, self.tries);
        if tries > placed {
            let rejected = tries - placed;
            log.event("overlap", || {
                text!(
                    "{tries} 次尝试中有 {rejected} 次离别的房间太近",
                    "{rejected} of {tries} tries came too close to another room"
                )
            });
        }
        if placed < wanted {
            log.event("outOfTries", || {
                text!(
                    "尝试次数用完：想要 {wanted} 间，放下 {placed} 间",
                    "Out of tries: {placed} of {wanted} rooms placed"
                )
            });
        }
        last
    }

    fn place(&mut self, room: Room, log: &mut Log<Dungeon>) {
        let Room { x, y, width, height } = room;
        for row in y..y + height {
            self.tiles[self.grid.cell(x, row) as usize..][..width as usize].fill(Tile::Room);
        }
        self.rooms.push(room);
        let number = self.rooms.len();
        log.event("room", || {
            text!("放下房间 {number}，大小 {width}×{height}", "Room {number} is placed, {width}×{height}")
        });
    }

    /// A corridor's start, bend and end: across, then down or up.
    pub(super) fn route(&self, ends: [u32; 2]) -> [[u32; 2]; 3] {
        let [from, to] = ends.map(|room| self.rooms[room as usize].centre());
        [from, [to[0], from[1]], to]
    }

    pub(super) fn join(&mut self, ends: [u32; 2], log: &mut Log<Dungeon>) {
        let ([[x, y], _, [to_x, to_y]], before) = (self.route(ends), self.dug);
        let across = (x.min(to_x)..=x.max(to_x)).map(|x| (x, y));
        for (x, y) in across.chain((y.min(to_y)..=y.max(to_y)).map(|y| (to_x, y))) {
            let tile = &mut self.tiles[self.grid.cell(x, y) as usize];
            if *tile == Tile::Rock {
                *tile = Tile::Corridor;
                self.dug += 1;
            }
        }
        self.corridors.push(ends);
        let ([from, to], dug) = (ends.map(|room| room + 1), self.dug - before);
        if self.loops() == 0 {
            log.event("corridor", || {
                text!("走廊 {from} → {to}：挖开 {dug} 格", "Corridor {from} → {to}; cells dug: {dug}")
            });
        } else {
            log.event("loop", || text!("环路 {from} → {to}：挖开 {dug} 格", "Loop {from} → {to}; cells dug: {dug}"));
        }
    }

    pub(super) fn are_joined(&self, [a, b]: [u32; 2]) -> bool {
        self.corridors.iter().any(|ends| *ends == [a, b] || *ends == [b, a])
    }

    /// The pairs of rooms that have no corridor of their own.
    pub(super) fn unjoined(&self) -> Vec<[u32; 2]> {
        let count = self.rooms.len() as u32;
        let mut joined = vec![false; (count * count) as usize];
        self.corridors.iter().for_each(|&[a, b]| joined[(a.min(b) * count + a.max(b)) as usize] = true);
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        pairs.filter(|[a, b]| !joined[(a * count + b) as usize]).collect()
    }

    /// Its stream is apart from the rooms', so adding loops moves no room.
    pub(super) fn random_pair(&self) -> Option<[u32; 2]> {
        let mut rng = Rng::new(self.seed, "loops").branch(self.number.into()).branch(self.corridors.len() as u64);
        rng.pick(&self.unjoined()).copied()
    }

    /// Corridors beyond the chain.
    pub(super) fn loops(&self) -> u32 {
        self.corridors.len().saturating_sub(self.rooms.len().saturating_sub(1)) as u32
    }

    pub(super) fn room_area(&self) -> u32 {
        self.rooms.iter().map(|room| room.width * room.height).sum()
    }

    /// A dungeon with no corridor counts as having one cell of it.
    pub(super) fn ratio_permille(&self) -> u32 {
        self.room_area() * 1000 / self.dug.max(1)
    }

    pub(super) fn floor_area(&self) -> u32 {
        self.tiles.iter().filter(|tile| **tile != Tile::Rock).count() as u32
    }

    pub(super) fn floor_conserved(&self) -> bool {
        self.floor_area() == self.room_area() + self.dug
    }

    pub(super) fn survey(&self) -> Survey {
        let Some(first) = self.rooms.first() else { return Survey { reached: 0, longest_walk: 0 } };
        let ([x, y], grid) = (first.centre(), self.grid);
        let (mut steps, mut queue) = (vec![u32::MAX; self.tiles.len()], vec![0; self.tiles.len()]);
        steps[grid.cell(x, y) as usize] = 0;
        let reached = grid.flood(grid.cell(x, y), &mut queue, |cell, way| {
            let next = grid.step(cell, way) as usize;
            let is_new = self.tiles[next] != Tile::Rock && steps[next] == u32::MAX;
            if is_new {
                steps[next] = steps[cell as usize] + 1;
            }
            is_new
        });
        Survey { reached: reached.len() as u32, longest_walk: steps[reached[reached.len() - 1] as usize] }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.survey().reached == self.floor_area()
    }

    pub(super) fn symbol(&self, cell: u32) -> char {
        ['#', '.', '+'][self.tiles[cell as usize] as usize]
    }
}
