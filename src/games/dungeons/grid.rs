//! Cells numbered row by row, the four ways between them, and flood fill.

use crate::{Text, text};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    Up,
    Right,
    Down,
    Left,
}

impl Way {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];
    const WORDS: [[&str; 3]; 4] =
        [["up", "north", "上"], ["right", "east", "右"], ["down", "south", "下"], ["left", "west", "左"]];

    pub fn parse(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|way| Self::WORDS[*way as usize].iter().any(|known| known.eq_ignore_ascii_case(word)))
    }

    /// The way after so many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn name(self) -> Text {
        let [en, _, zh] = Self::WORDS[self as usize];
        Text::new(zh, en)
    }

    /// A step this way, in players' words.
    pub fn step_words(self) -> Text {
        text!("向{way}走", "Step {way}", way = self.name())
    }
}

/// Why a step is refused.
pub(super) const WALL_IN_THE_WAY: Text = Text::new("那边是墙。", "A wall is in the way.");

impl fmt::Display for Way {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(Self::WORDS[*self as usize][0])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub width: u32,
    pub height: u32,
}

impl Grid {
    pub fn cells(self) -> u32 {
        self.width * self.height
    }

    pub fn cell(self, x: u32, y: u32) -> u32 {
        y * self.width + x
    }

    pub fn place(self, cell: u32) -> [u32; 2] {
        [cell % self.width, cell / self.width]
    }

    pub fn is_border(self, cell: u32) -> bool {
        let [x, y] = self.place(cell);
        x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1
    }

    /// The neighbour of a cell. Every map is walled round, so callers never step off the edge.
    #[inline]
    pub fn step(self, cell: u32, way: Way) -> u32 {
        match way {
            Way::Up => cell - self.width,
            Way::Right => cell + 1,
            Way::Down => cell + self.width,
            Way::Left => cell - 1,
        }
    }

    /// The ways that close the gap to `target`: the axis with the larger gap first, across on a tie.
    pub fn ways_toward(self, cell: u32, target: u32) -> impl Iterator<Item = Way> {
        let ([x, y], [to_x, to_y]) = (self.place(cell), self.place(target));
        let across = (x != to_x).then_some(if to_x < x { Way::Left } else { Way::Right });
        let along = (y != to_y).then_some(if to_y < y { Way::Up } else { Way::Down });
        if x.abs_diff(to_x) >= y.abs_diff(to_y) { [across, along] } else { [along, across] }.into_iter().flatten()
    }

    /// Spreads breadth first from `start`, and returns the cells entered, nearest first.
    ///
    /// `enter` says whether to go from a cell by a way; it must let no cell in twice. `queue` needs
    /// room for them all.
    #[inline]
    pub fn flood(self, start: u32, queue: &mut [u32], mut enter: impl FnMut(u32, Way) -> bool) -> &[u32] {
        queue[0] = start;
        let (mut next, mut length) = (0, 1);
        while next < length {
            let cell = queue[next];
            for way in Way::ALL {
                if enter(cell, way) {
                    queue[length] = self.step(cell, way);
                    length += 1;
                }
            }
            next += 1;
        }
        &queue[..length]
    }

    /// The map as text, a string for each row.
    pub fn rows(self, symbol: impl Fn(u32) -> char) -> Vec<String> {
        (0..self.height).map(|y| (0..self.width).map(|x| symbol(self.cell(x, y))).collect()).collect()
    }
}
