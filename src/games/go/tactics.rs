//! What a player sees at a glance: liberties, eyes, self-atari and ladders.

use super::board::{Board, Cell};
use super::point::{Color, Point};

/// Up to eight distinct points; more are dropped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Few {
    points: [Point; 8],
    count: u8,
}

impl Few {
    #[inline(always)]
    pub fn add(&mut self, point: Point) {
        if self.count < 8 && !self.points.contains(&point) {
            self.points[usize::from(self.count)] = point;
            self.count += 1;
        }
    }
}

impl std::ops::Deref for Few {
    type Target = [Point];

    #[inline(always)]
    fn deref(&self) -> &[Point] {
        &self.points[..usize::from(self.count)]
    }
}

/// The moves that one ladder may read. A chase across 19×19 takes about 70.
const LADDER_MOVES: u32 = 120;

impl Board {
    /// A chain's liberties. The walk stops once it has `enough`.
    pub fn liberties(&self, stone: Point, enough: usize) -> Few {
        let mut found = Few::default();
        for side in self.chain(stone).flat_map(Point::sides) {
            if self.cell(side) == Cell::Empty {
                found.add(side);
                if found.len() >= enough {
                    break;
                }
            }
        }
        found
    }

    /// The liberties, up to `enough`, of a stone played on `point`. Of the points that it would
    /// capture, only those next to it are counted.
    pub fn liberties_after(&self, point: Point, color: Color, enough: usize) -> usize {
        let mut found = Few::default();
        for side in point.sides() {
            if self.cell(side) == Cell::Empty || (self.cell(side) == (!color).into() && self.in_atari(side)) {
                found.add(side);
            }
        }
        for side in point.sides() {
            if found.len() < enough && self.cell(side) == color.into() && !self.in_atari(side) {
                let liberties = self.liberties(side, enough + 1);
                liberties.iter().filter(|liberty| **liberty != point).for_each(|liberty| found.add(*liberty));
            }
        }
        found.len().min(enough)
    }

    /// The stones in the chains of `color` that touch `point` and pass `test`.
    #[inline]
    fn stones_beside(&self, point: Point, color: Color, test: impl Fn(Point) -> bool) -> u16 {
        let mut heads = Few::default();
        for side in point.sides() {
            if self.cell(side) == color.into() && test(side) {
                heads.add(self.head(side));
            }
        }
        heads.iter().map(|head| self.chain_size(*head)).sum()
    }

    /// How many stones the side to move would capture on `point`.
    pub fn capture_size(&self, point: Point) -> u16 {
        self.stones_beside(point, !self.turn, |stone| self.in_atari(stone))
    }

    /// Whether a move on `point` captures nothing and leaves at least `stones` of its own in atari.
    #[inline]
    pub fn is_self_atari(&self, point: Point, stones: u16) -> bool {
        let sides = self.around(point);
        let open = !(sides | sides >> 1) & 0x55;
        open & open.wrapping_sub(1) == 0
            && self.stones_beside(point, self.turn, |_| true) + 1 >= stones
            && self.liberties_after(point, self.turn, 2) < 2
            && self.capture_size(point) == 0
    }

    /// Whether an empty point is an eye of the side to move that the opponent cannot make false.
    #[inline(always)]
    pub fn is_own_eye(&self, point: Point) -> bool {
        let around = self.around(point);
        let (black, white) = (around & 0x5555, around >> 1 & 0x5555);
        // An edge has both bits.
        let (own, other) = if self.turn == Color::Black { (black, white) } else { (white, black) };
        let enemies = (other & !own) >> 8;
        own & 0x55 == 0x55 && if own & other != 0 { enemies == 0 } else { enemies & enemies.wrapping_sub(1) == 0 }
    }

    /// The moves that capture a neighbour of this chain.
    pub fn counter_captures(&self, stone: Point) -> Few {
        let (mut found, own) = (Few::default(), self.cell(stone));
        for side in self.chain(stone).flat_map(Point::sides) {
            if self.cell(side) != own && self.cell(side).color().is_some() && self.in_atari(side) {
                found.add(self.last_liberty(side));
            }
        }
        found
    }

    /// Whether the side to move wins a ladder against `prey`, which has two liberties, from `atari`.
    pub fn ladder_catches(&self, prey: Point, atari: Point) -> bool {
        self.chase(prey, atari, &mut { LADDER_MOVES })
    }

    /// Whether the side to move gets `prey` out of atari, and out of any ladder, by playing `escape`.
    pub fn ladder_escapes(&self, prey: Point, escape: Point) -> bool {
        self.flee(prey, escape, &mut { LADDER_MOVES })
    }

    /// The board after a move, on the heap: a long ladder would overflow wasm's stack.
    fn after(&self, point: Point, budget: &mut u32) -> Box<Self> {
        *budget = budget.saturating_sub(1);
        let mut next = Box::new(self.clone());
        next.play(point);
        next
    }

    fn chase(&self, prey: Point, atari: Point, budget: &mut u32) -> bool {
        if *budget == 0 || self.check(atari).is_err() {
            return false;
        }
        let next = self.after(atari, budget);
        let mut escapes = next.counter_captures(prey);
        escapes.add(next.last_liberty(prey));
        next.in_atari(prey) && !escapes.iter().any(|escape| next.flee(prey, *escape, budget))
    }

    fn flee(&self, prey: Point, escape: Point, budget: &mut u32) -> bool {
        if self.check(escape).is_err() {
            return false;
        }
        let next = self.after(escape, budget);
        let liberties = next.liberties(prey, 3);
        match liberties.len() {
            2 => !liberties.iter().any(|atari| next.chase(prey, *atari, budget)),
            count => count > 2,
        }
    }
}
