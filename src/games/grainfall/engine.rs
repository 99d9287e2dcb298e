//! The rules of `physics` on bitboards, for search. A pass moves every piece at once.
//!
//! The board is never turned: gravity is, and each of its four directions has its masks ready.

use super::bits::Bits;
use super::board::Board;
use super::cell::{Cell, Move};
use std::array::from_fn;

/// A three-bit number for each cell, a bit in each set: 0 nothing, 1 to 6 the colours, 7 a stone.
type Planes<B> = [B; 3];

const STONE: u8 = 7;

/// All that moves can change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Position<B> {
    pieces: Planes<B>,
    brittle: B,
    /// Clockwise quarter turns from the start.
    gravity: u8,
}

impl<B: Bits> Position<B> {
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let [low, middle, high] = self.pieces;
        [low, middle, high, self.brittle].into_iter().fold(self.gravity.into(), |sum: u64, set| {
            (sum.rotate_left(29) ^ set.fold()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Won,
    Lost,
}

/// A step from each cell to another.
#[derive(Clone, Copy)]
struct Offset<B> {
    places: u32,
    /// The cells from which the step stays on the board.
    inside: B,
}

impl<B: Bits> Offset<B> {
    /// The cells from which the step lands in `set`.
    #[inline(always)]
    fn to(&self, set: B) -> B {
        set.rotate(self.places.wrapping_neg()) & self.inside
    }

    /// Where the cells of `set` land.
    #[inline(always)]
    fn carry(&self, set: B) -> B {
        set.rotate(self.places)
    }

    fn then(&self, next: &Self) -> Self {
        Self { places: self.places.wrapping_add(next.places), inside: self.to(next.inside) }
    }
}

/// A way that a piece can move, with the spikes and sinks at its end.
struct Route<B> {
    offset: Offset<B>,
    spikes: B,
    sinks: Planes<B>,
}

impl<B: Bits> Route<B> {
    /// The sand for which the cell at the end is a spike or its own sink.
    #[inline(always)]
    fn swallows(&self, pieces: &Planes<B>, sand: B) -> B {
        let differs = (pieces[0] ^ self.sinks[0]) | (pieces[1] ^ self.sinks[1]) | (pieces[2] ^ self.sinks[2]);
        sand & (self.spikes | !differs)
    }
}

/// The level under one direction of gravity. Each set holds the cells just above the thing named.
struct Pull<B> {
    down: Route<B>,
    through: Route<B>,
    /// For each side, the step to it and the slide down it.
    slides: [(Offset<B>, Route<B>); 2],
    open_gates: B,
    doors: B,
    plates: B,
    dyes: Planes<B>,
    passages: B,
}

pub(super) struct Engine<B> {
    pulls: [Pull<B>; 4],
    /// The cells that can ever hold a piece.
    room: B,
    spikes: B,
    has_halves: bool,
}

#[inline(always)]
fn union<B: Bits>(planes: &Planes<B>) -> B {
    planes[0] | planes[1] | planes[2]
}

#[inline(always)]
fn stones<B: Bits>(planes: &Planes<B>) -> B {
    planes[0] & planes[1] & planes[2]
}

#[inline(always)]
fn halves<B: Bits>(planes: &Planes<B>) -> B {
    planes[2] & (planes[0] ^ planes[1])
}

/// A board sorted into sets.
#[derive(Default)]
struct Layers<B> {
    pieces: Planes<B>,
    sinks: Planes<B>,
    dyes: Planes<B>,
    gates: [B; 4],
    /// The cells that have a neighbour below, to the right, above and to the left.
    inside: [B; 4],
    empty: B,
    spikes: B,
    plates: B,
    doors: B,
    brittle: B,
}

impl<B: Bits> Layers<B> {
    fn of(board: &Board) -> Self {
        let (mut layers, side) = (Self::default(), board.side());
        for (row, cells) in board.cells.chunks(side).enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let bit = B::bit(row as u32 * B::STRIDE + column as u32);
                let add = |set: &mut B| *set = *set | bit;
                let add_where = |sets: &mut [B], mask: u8| {
                    sets.iter_mut()
                        .enumerate()
                        .filter(|(index, _)| mask >> index & 1 == 1)
                        .for_each(|(_, set)| add(set))
                };
                let neighbours = [row + 1 < side, column + 1 < side, row > 0, column > 0];
                add_where(&mut layers.inside, neighbours.iter().rev().fold(0, |mask, has| mask << 1 | u8::from(*has)));
                match *cell {
                    Cell::Wall => {}
                    Cell::Empty => add(&mut layers.empty),
                    Cell::Sand(colour) => add_where(&mut layers.pieces, colour as u8 + 1),
                    Cell::Stone => add_where(&mut layers.pieces, STONE),
                    Cell::Sink(colour) => add_where(&mut layers.sinks, colour as u8 + 1),
                    Cell::Dye(colour) => add_where(&mut layers.dyes, colour as u8 + 1),
                    Cell::Gate(arrow) => add(&mut layers.gates[usize::from(arrow)]),
                    Cell::Spike => add(&mut layers.spikes),
                    Cell::Plate => add(&mut layers.plates),
                    Cell::Door => add(&mut layers.doors),
                    Cell::Brittle => add(&mut layers.brittle),
                }
            }
        }
        layers
    }

    fn pull(&self, gravity: usize) -> Pull<B> {
        let places = [B::STRIDE, 1, B::STRIDE.wrapping_neg(), u32::MAX];
        let offset = |way: usize| Offset { places: places[way % 4], inside: self.inside[way % 4] };
        let route = |offset: Offset<B>| Route {
            offset,
            spikes: offset.to(self.spikes),
            sinks: self.sinks.map(|plane| offset.to(plane)),
        };
        let (down, open_gates) = (offset(gravity), self.gates[(4 - gravity) % 4]);
        Pull {
            down: route(down),
            through: route(down.then(&down)),
            slides: [1, 3].map(|way| (offset(gravity + way), route(offset(gravity + way).then(&down)))),
            open_gates: down.to(open_gates),
            doors: down.to(self.doors),
            plates: down.to(self.plates),
            dyes: self.dyes.map(|plane| down.to(plane)),
            passages: down.to(open_gates | self.doors | union(&self.dyes)),
        }
    }
}

impl<B: Bits> Engine<B> {
    /// The engine for a board, and that board's position once it has settled.
    pub fn new(board: &Board) -> (Self, Result<Position<B>, Ending>) {
        let layers = Layers::<B>::of(board);
        let engine = Self {
            pulls: from_fn(|gravity| layers.pull(gravity)),
            room: layers.empty | layers.brittle | union(&layers.pieces),
            spikes: layers.spikes,
            has_halves: halves(&layers.pieces).any(),
        };
        let start = engine.settle(Position { pieces: layers.pieces, brittle: layers.brittle, gravity: 0 });
        (engine, start)
    }

    #[inline(always)]
    pub fn play(&self, position: &Position<B>, turn: Move) -> Result<Position<B>, Ending> {
        let down = &self.pulls[usize::from(position.gravity & 3)].down.offset;
        let brittle = position.brittle & !down.carry(union(&position.pieces) & down.inside);
        self.settle(Position { pieces: position.pieces, brittle, gravity: (position.gravity + turn.quarters()) & 3 })
    }

    fn settle(&self, position: Position<B>) -> Result<Position<B>, Ending> {
        let (pull, room) = (&self.pulls[usize::from(position.gravity & 3)], self.room & !position.brittle);
        let (down, mut planes) = (&pull.down.offset, position.pieces);
        loop {
            if self.has_halves && pull.merge(&mut planes) {
                continue;
            }
            let pieces = union(&planes);
            let (sand, empty) = (pieces ^ stones(&planes), room & !pieces);
            let falling = (pieces & down.to(empty)) | pull.down.swallows(&planes, sand);
            let (mut leaving, mut arrived) = (falling, Planes::<B>::default());
            let mut send = |planes: &Planes<B>, movers: B, offset: &Offset<B>| {
                for index in 0..3 {
                    arrived[index] = arrived[index] | offset.carry(planes[index] & movers);
                }
            };
            send(&planes, falling, down);
            if (pieces & pull.passages).any() {
                let (passing, dyed) = pull.pass_through(&planes, empty);
                send(&dyed, passing, &pull.through.offset);
                leaving = leaving | passing;
            }
            let sliding = pull.slide(&planes, sand & !leaving, empty, leaving);
            if (sliding[0] | sliding[1]).any() {
                send(&planes, sliding[0], &pull.slides[0].1.offset);
                send(&planes, sliding[1], &pull.slides[1].1.offset);
                leaving = leaving | sliding[0] | sliding[1];
            }
            if !leaving.any() {
                return if sand.any() { Ok(Position { pieces: planes, ..position }) } else { Err(Ending::Won) };
            }
            if (union(&arrived) & self.spikes).any() {
                return Err(Ending::Lost);
            }
            for index in 0..3 {
                // Sinks are not room, so what arrives in one is gone.
                planes[index] = (planes[index] & !leaving) | (arrived[index] & room);
            }
        }
    }
}

impl<B: Bits> Pull<B> {
    /// Plays a pass of merges, if there are any.
    #[inline(always)]
    fn merge(&self, planes: &mut Planes<B>) -> bool {
        let down = &self.down.offset;
        let (cyan, magenta) = (halves(planes) & planes[0], halves(planes) & planes[1]);
        let stacked = (cyan & down.to(magenta)) | (magenta & down.to(cyan));
        if !stacked.any() {
            return false;
        }
        let upper = stacked & !down.to(stacked);
        let lower = down.carry(upper);
        *planes = [(planes[0] | lower) & !upper, (planes[1] | lower) & !upper, planes[2] & !(upper | lower)];
        true
    }

    /// The pieces that fall through a gate, a door or dye, and the colours that they come out in.
    #[inline(always)]
    fn pass_through(&self, planes: &Planes<B>, empty: B) -> (B, Planes<B>) {
        let (pieces, stones) = (union(planes), stones(planes));
        let sand = pieces ^ stones;
        let open = if (stones & self.plates).any() { self.open_gates | self.doors } else { self.open_gates };
        let dipped = sand & union(&self.dyes);
        let dyed = from_fn(|index| (planes[index] & !dipped) | (self.dyes[index] & dipped));
        let received = self.through.offset.to(empty) | self.through.swallows(&dyed, sand);
        (((pieces & open) | dipped) & received, dyed)
    }

    /// The sand that slides down each side. Only two slides can ever want the same cell, because a
    /// slide needs the cell above its target to be empty.
    #[inline(always)]
    fn slide(&self, planes: &Planes<B>, sand: B, empty: B, falling: B) -> [B; 2] {
        let [(first_step, first), (second_step, second)] = &self.slides;
        let one = sand & first_step.to(empty) & (first.offset.to(empty) | first.swallows(planes, sand));
        let other = sand & second_step.to(empty) & (second.offset.to(empty) | second.swallows(planes, sand));
        let mut movers = one ^ other;
        if !movers.any() {
            return [movers; 2];
        }
        let (pieces, mut waiting) = (union(planes), falling);
        while waiting.any() {
            waiting = pieces & self.down.offset.to(waiting);
            movers = movers & !waiting;
        }
        let (one, other) = (one & movers, other & movers);
        let contested = first.offset.carry(one) & second.offset.carry(other);
        [one & !first.offset.to(contested), other & !second.offset.to(contested)]
    }
}

#[cfg(test)]
impl<B: Bits> Position<B> {
    /// Whether this is the position of `board`, which has been turned as far as gravity has.
    pub fn shows(&self, board: &Board) -> bool {
        let layers = Layers::<B>::of(&board.turned((4 - self.gravity) % 4));
        self.pieces == layers.pieces && self.brittle == layers.brittle
    }
}
