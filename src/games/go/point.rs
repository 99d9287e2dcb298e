//! Colours and points, and their names in GTP.

use crate::kernel::error::excerpt;
use crate::{Result, Text, error};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Index, IndexMut, Not, RangeInclusive};

pub(crate) const SIZES: RangeInclusive<u8> = 5..=19;
/// Every size shares one grid, with a column of edge cells between its rows.
const STRIDE: u16 = 20;
/// A power of two, so that a mask replaces the bounds check.
pub(crate) const CELLS: usize = 512;
const COLUMNS: &[u8; 19] = b"ABCDEFGHJKLMNOPQRST";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Color {
    Black,
    White,
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }
}

impl Color {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// Reads a colour's word or letter, in either case.
    pub fn parse(word: &str) -> Option<Self> {
        Self::BOTH
            .into_iter()
            .find(|color| [color.word(), color.letter()].iter().any(|name| word.eq_ignore_ascii_case(name)))
    }

    pub fn letter(self) -> &'static str {
        ["B", "W"][self as usize]
    }

    pub fn word(self) -> &'static str {
        ["black", "white"][self as usize]
    }

    pub fn name(self) -> Text {
        if self == Self::Black { Text::new("黑方", "Black") } else { Text::new("白方", "White") }
    }

    /// Turns a lead for Black into a lead for this colour.
    #[inline]
    pub fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

/// An intersection, or [`Point::PASS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Point(pub u16);

impl Point {
    /// An edge cell, so it also serves for "no point".
    pub const PASS: Self = Self(0);

    /// Columns count from the left and rows from the bottom, both from 0.
    #[inline]
    pub const fn at(column: u8, row: u8) -> Self {
        Self((row as u16 + 1) * STRIDE + column as u16 + 1)
    }

    #[inline]
    pub fn column(self) -> u8 {
        ((self.0 - 1) % STRIDE) as u8
    }

    #[inline]
    pub fn row(self) -> u8 {
        ((self.0 - 1) / STRIDE - 1) as u8
    }

    pub fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..size).flat_map(move |row| (0..size).map(move |column| Self::at(column, row)))
    }

    pub fn is_on(self, size: u8) -> bool {
        self.0 > STRIDE && self.0 < CELLS as u16 && self.column() < size && self.row() < size
    }

    /// South, west, east, north.
    #[inline(always)]
    pub fn sides(self) -> [Self; 4] {
        [Self(self.0 - STRIDE), Self(self.0 - 1), Self(self.0 + 1), Self(self.0 + STRIDE)]
    }

    /// South-west, south-east, north-west, north-east.
    #[inline(always)]
    pub fn corners(self) -> [Self; 4] {
        let (below, above) = (self.0 - STRIDE, self.0 + STRIDE);
        [Self(below - 1), Self(below + 1), Self(above - 1), Self(above + 1)]
    }

    /// Reads a vertex such as `D4`, or `pass`, in either case.
    pub fn parse(vertex: &str, size: u8) -> Result<Self> {
        if vertex.eq_ignore_ascii_case("pass") {
            return Ok(Self::PASS);
        }
        let read = || {
            let (letter, digits) = vertex.split_at_checked(1)?;
            let column = COLUMNS.iter().position(|known| letter.as_bytes()[0].eq_ignore_ascii_case(known))? as u8;
            let row = digits.parse::<u8>().ok().filter(|_| !digits.starts_with('+'))?.checked_sub(1)?;
            (column < size && row < size).then(|| Self::at(column, row))
        };
        read().ok_or_else(|| {
            let (vertex, last) = (excerpt(vertex), Self::at(size - 1, size - 1));
            error!(
                "“{vertex}”不是棋盘上的点：请写 A1 到 {last}（没有 I 列）或 pass",
                "\"{vertex}\" is not a point of the board: write A1 to {last} (there is no column I) or pass"
            )
        })
    }

    pub fn column_letter(column: u8) -> char {
        COLUMNS[usize::from(column)].into()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::PASS {
            return out.write_str("pass");
        }
        write!(out, "{}{}", Self::column_letter(self.column()), self.row() + 1)
    }
}

/// A value for each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid<T>([T; CELLS]);

impl<T: Copy> Grid<T> {
    #[inline]
    pub const fn filled(value: T) -> Self {
        Self([value; CELLS])
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, point: Point) -> &T {
        &self.0[usize::from(point.0) % CELLS]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[usize::from(point.0) % CELLS]
    }
}

/// Where GTP's `fixed_handicap` puts `count` stones, if the board takes that many.
pub(crate) fn handicap_points(size: u8, count: u8) -> Option<Vec<Point>> {
    let most = if size < 7 {
        0
    } else if size == 7 || size.is_multiple_of(2) {
        4
    } else {
        9
    };
    if !(2..=most).contains(&count) {
        return None;
    }
    let near = if size < 13 { 2 } else { 3 };
    let (middle, far) = (size / 2, size - 1 - near);
    let ring = [
        (near, near),
        (far, far),
        (near, far),
        (far, near),
        (near, middle),
        (far, middle),
        (middle, near),
        (middle, far),
    ];
    let centre = (count > 4 && count % 2 == 1).then_some((middle, middle));
    let outer = usize::from(count) - usize::from(centre.is_some());
    Some(ring.into_iter().take(outer).chain(centre).map(|(column, row)| Point::at(column, row)).collect())
}
