//! The board under simple ko. It never allocates, and finds captures and ataris in constant time.

use super::point::{CELLS, Color, Grid, Point};
use crate::Text;
use crate::kernel::rng::mix;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Empty,
    Black,
    White,
    Edge,
}

impl From<Color> for Cell {
    #[inline(always)]
    fn from(color: Color) -> Self {
        if color == Color::Black { Self::Black } else { Self::White }
    }
}

impl Cell {
    #[inline(always)]
    pub fn color(self) -> Option<Color> {
        match self {
            Self::Black => Some(Color::Black),
            Self::White => Some(Color::White),
            Self::Empty | Self::Edge => None,
        }
    }
}

/// The rule that refuses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Illegal {
    Occupied,
    Suicide,
    Ko,
    Superko,
}

impl Illegal {
    pub fn text(self) -> Text {
        match self {
            Self::Occupied => Text::new("这里已经有棋子", "the point is occupied"),
            Self::Suicide => Text::new("落子后没有气，不能自杀", "it is suicide"),
            Self::Ko => Text::new("不能立即提回劫", "it retakes a ko at once"),
            Self::Superko => Text::new("它会重复先前的局面", "it repeats an earlier position"),
        }
    }
}

/// A chain counts a liberty once for each stone that touches it. All those liberties are one point
/// exactly when count × Σx² = (Σx)², so no set of them has to be kept.
#[derive(Clone, Copy, Debug, Default)]
struct Chain {
    stones: u16,
    touches: u16,
    sum: u32,
    squares: u32,
}

impl Chain {
    #[inline(always)]
    fn gain(&mut self, liberty: Point) {
        let at = u32::from(liberty.0);
        self.touches = self.touches.wrapping_add(1);
        self.sum = self.sum.wrapping_add(at);
        self.squares = self.squares.wrapping_add(at * at);
    }

    #[inline(always)]
    fn lose(&mut self, liberty: Point) {
        let at = u32::from(liberty.0);
        self.touches = self.touches.wrapping_sub(1);
        self.sum = self.sum.wrapping_sub(at);
        self.squares = self.squares.wrapping_sub(at * at);
    }
}

/// How many earlier moves the board remembers.
pub(crate) const RECENT: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Board {
    size: u8,
    pub turn: Color,
    /// The point that this colour may not retake now.
    ko: (Point, Color),
    /// The latest moves, newest first.
    pub recent: [Point; RECENT],
    /// Passes in a row.
    pub passes: u8,
    /// The stones that each colour has captured.
    pub captures: [u32; 2],
    cells: Grid<Cell>,
    /// The eight neighbours at two bits each: the sides in the low byte, the corners in the high.
    around: Grid<u16>,
    /// The stone that stands for a chain. Other cells point at `PASS`, whose chain is scratch space.
    head: Grid<Point>,
    /// Links each chain's stones in a ring.
    next: Grid<Point>,
    chains: Grid<Chain>,
    empties: [Point; CELLS],
    empty_count: u16,
    /// Where an empty point is in `empties`.
    slot: Grid<u16>,
}

impl Board {
    pub fn new(size: u8) -> Self {
        let mut board = Self {
            size,
            turn: Color::Black,
            ko: (Point::PASS, Color::Black),
            recent: [Point::PASS; RECENT],
            passes: 0,
            captures: [0; 2],
            cells: Grid::filled(Cell::Edge),
            around: Grid::filled(u16::MAX),
            head: Grid::filled(Point::PASS),
            next: Grid::filled(Point::PASS),
            chains: Grid::filled(Chain::default()),
            empties: [Point::PASS; CELLS],
            empty_count: 0,
            slot: Grid::filled(0),
        };
        Point::all(size).for_each(|point| board.vacate(point));
        board
    }

    #[inline(always)]
    pub fn size(&self) -> u8 {
        self.size
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point]
    }

    #[inline(always)]
    pub fn around(&self, point: Point) -> u16 {
        self.around[point]
    }

    /// The empty points, in an order that depends on how the position arose.
    #[inline(always)]
    pub fn empties(&self) -> &[Point] {
        &self.empties[..usize::from(self.empty_count)]
    }

    pub fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        Point::all(self.size).filter(move |point| self.cells[*point] == color.into())
    }

    /// The same point for every stone of a chain.
    #[inline(always)]
    pub fn head(&self, stone: Point) -> Point {
        self.head[stone]
    }

    #[inline]
    pub fn chain(&self, stone: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(stone), move |at| Some(self.next[*at]).filter(|next| *next != stone))
    }

    #[inline(always)]
    pub fn chain_size(&self, stone: Point) -> u16 {
        self.chains[self.head[stone]].stones
    }

    #[inline(always)]
    pub fn in_atari(&self, stone: Point) -> bool {
        let chain = &self.chains[self.head[stone]];
        u64::from(chain.touches) * u64::from(chain.squares) == u64::from(chain.sum) * u64::from(chain.sum)
    }

    /// The liberty of a chain in atari.
    #[inline]
    pub fn last_liberty(&self, stone: Point) -> Point {
        let chain = &self.chains[self.head[stone]];
        Point(chain.sum.checked_div(chain.touches.into()).unwrap_or(0) as u16)
    }

    /// The point that the side to move may not retake.
    pub fn ko(&self) -> Option<Point> {
        (self.ko.0 != Point::PASS && self.ko.1 == self.turn).then_some(self.ko.0)
    }

    /// Whether the side to move may play on `point`, which is not a pass.
    #[inline(always)]
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        if self.cells[point] != Cell::Empty {
            return Err(Illegal::Occupied);
        }
        let sides = self.around[point];
        if (sides | sides >> 1) & 0x55 != 0x55 {
            return Ok(());
        }
        if self.ko == (point, self.turn) {
            return Err(Illegal::Ko);
        }
        // A friend with another liberty, or an enemy without one.
        let breathes = |side: &Point| {
            self.cells[*side] != Cell::Edge && (self.cells[*side] == self.turn.into()) != self.in_atari(*side)
        };
        if point.sides().iter().any(breathes) { Ok(()) } else { Err(Illegal::Suicide) }
    }

    /// Plays a pass, or a move that [`check`](Self::check) allows.
    #[inline]
    pub fn play(&mut self, point: Point) {
        let color = self.turn;
        self.turn = !color;
        self.recent.copy_within(..RECENT - 1, 1);
        self.recent[0] = point;
        self.ko.0 = Point::PASS;
        if point == Point::PASS {
            self.passes = self.passes.saturating_add(1);
            return;
        }
        self.passes = 0;
        self.place(point, color);
        let (mut taken, mut last_taken) = (0, Point::PASS);
        for side in point.sides() {
            if (self.cells[side] == (!color).into()) & (self.chains[self.head[side]].touches == 0) {
                taken += self.remove(side);
                last_taken = side;
            }
        }
        self.captures[color as usize] += u32::from(taken);
        if taken == 1 && self.chain_size(point) == 1 && self.in_atari(point) {
            self.ko = (last_taken, !color);
        }
    }

    /// Puts a stone on a point or clears it, as a diagram does: nothing is captured.
    pub fn arrange(&mut self, point: Point, stone: Option<Color>) {
        self.ko.0 = Point::PASS;
        if let Some(color) = self.cells[point].color() {
            let rest: Vec<Point> = self.chain(point).skip(1).collect();
            self.remove(point);
            rest.into_iter().for_each(|other| self.place(other, color));
        }
        if let Some(color) = stone {
            self.place(point, color);
        }
    }

    /// A hash of the stones alone, for superko.
    pub fn key(&self) -> u64 {
        Point::all(self.size).fold(0, |key, point| key ^ stone_key(point, self.cells[point]))
    }

    #[inline(always)]
    fn set(&mut self, point: Point, cell: Cell) {
        let change = self.cells[point] as u16 ^ cell as u16;
        self.cells[point] = cell;
        // Both lists are symmetric, so this point is entry 3 − n of its nth neighbour.
        let (sides, corners) = (point.sides(), point.corners());
        for index in 0..4 {
            self.around[sides[index]] ^= change << (6 - 2 * index);
            self.around[corners[index]] ^= change << (14 - 2 * index);
        }
    }

    #[inline(always)]
    fn vacate(&mut self, point: Point) {
        self.set(point, Cell::Empty);
        self.head[point] = Point::PASS;
        self.slot[point] = self.empty_count;
        self.empties[usize::from(self.empty_count) % CELLS] = point;
        self.empty_count += 1;
    }

    #[inline(always)]
    fn place(&mut self, point: Point, color: Color) {
        self.set(point, color.into());
        self.empty_count -= 1;
        let moved = self.empties[usize::from(self.empty_count) % CELLS];
        self.slot[moved] = self.slot[point];
        self.empties[usize::from(self.slot[point]) % CELLS] = moved;

        let mut chain = Chain { stones: 1, ..Chain::default() };
        for side in point.sides() {
            let (open, at) = (u32::from(self.cells[side] == Cell::Empty), u32::from(side.0));
            chain.touches += open as u16;
            chain.sum += open * at;
            chain.squares += open * at * at;
            self.chains[self.head[side]].lose(point);
        }
        (self.head[point], self.next[point], self.chains[point]) = (point, point, chain);
        for side in point.sides() {
            if (self.cells[side] == color.into()) & (self.head[side] != self.head[point]) {
                self.join(self.head[side], self.head[point]);
            }
        }
    }

    #[inline(always)]
    fn join(&mut self, first: Point, second: Point) {
        let (kept, lost) =
            if self.chains[first].stones >= self.chains[second].stones { (first, second) } else { (second, first) };
        let added = self.chains[lost];
        let chain = &mut self.chains[kept];
        chain.stones += added.stones;
        chain.touches += added.touches;
        chain.sum += added.sum;
        chain.squares += added.squares;
        let mut stone = lost;
        for _ in 0..added.stones {
            self.head[stone] = kept;
            stone = self.next[stone];
        }
        (self.next[kept], self.next[lost]) = (self.next[lost], self.next[kept]);
    }

    fn remove(&mut self, mut stone: Point) -> u16 {
        let count = self.chain_size(stone);
        for _ in 0..count {
            self.vacate(stone);
            for side in stone.sides() {
                self.chains[self.head[side]].gain(stone);
            }
            stone = self.next[stone];
        }
        count
    }
}

/// One stone's part of [`Board::key`].
pub(crate) fn stone_key(point: Point, cell: Cell) -> u64 {
    if cell == Cell::Empty { 0 } else { mix(u64::from(point.0) << 2 | cell as u64) }
}
