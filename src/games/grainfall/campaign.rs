//! The ten chapters: what each asks of the generator, and the baked levels that it found.

use super::board::{Board, Level};
use super::cell::Move;
use super::generate::{Puzzle, Recipe};
use super::mechanism::Mechanism;
use super::sieves::Standard;
use crate::Text;
use serde::{Deserialize, Serialize};

/// Written by `ashdeck grainfall bake`. A line is an id, the move limit, a solution and the rows.
pub(crate) const BAKED: &str = include_str!("levels.txt");

pub(crate) const LEVELS: usize = 57;

pub(crate) struct Chapter {
    pub title: Text,
    /// The mechanism that it brings in, or those that it mixes.
    mechanisms: &'static [Mechanism],
    /// For each level: the shortest solution's length, the side, and what the board holds.
    pub plans: &'static [(usize, usize, &'static str)],
}

#[rustfmt::skip]
pub(crate) static CHAPTERS: [Chapter; 10] = [
    Chapter { title: Text::new("墙", "Walls"), mechanisms: &[Mechanism::Walls],
        plans: &[(3, 5, "rR"), (4, 5, "rR"), (4, 5, "rrR"), (5, 6, "rrR"), (6, 6, "rrrR")] },
    Chapter { title: Text::new("颜色", "Colours"), mechanisms: &[Mechanism::Colours],
        plans: &[(4, 5, "rRbB"), (5, 5, "gGyY"), (6, 6, "rrRbB"), (6, 6, "ggGyyY"), (7, 6, "rRbByY")] },
    Chapter { title: Text::new("石块", "Stones"), mechanisms: &[Mechanism::Stones],
        plans: &[(5, 5, "yYo"), (6, 5, "rrRo"), (6, 6, "gGoo"), (7, 6, "rRbBo"), (8, 6, "yyYbBoo")] },
    Chapter { title: Text::new("尖刺", "Spikes"), mechanisms: &[Mechanism::Spikes],
        plans: &[(5, 5, "gGxx"), (6, 6, "rrRxx"), (7, 6, "bByYxx"), (7, 6, "ggGoxx"), (8, 7, "rrRbBxxx"), (9, 7, "yyYgGoxxx")] },
    Chapter { title: Text::new("闸门", "Gates"), mechanisms: &[Mechanism::Gates],
        plans: &[(6, 5, "yYvvx"), (7, 6, "rrRvvx"), (7, 6, "bBgGvvx"), (8, 6, "yyYovvx"), (9, 7, "rrRgGvvvxx"), (10, 7, "bbByYvvvxx")] },
    Chapter { title: Text::new("染色", "Dye"), mechanisms: &[Mechanism::Dye],
        plans: &[(6, 5, "rB3x"), (7, 6, "yyG2x"), (8, 6, "rRbG2x"), (9, 6, "ggY41ox"), (10, 7, "bbR1vxx"), (11, 7, "ryyGR2vxx")] },
    Chapter { title: Text::new("合并", "Merging"), mechanisms: &[Mechanism::Merging],
        plans: &[(7, 5, "cmBx"), (8, 6, "cmBxx"), (9, 6, "cmBrRx"), (10, 6, "ccmmBx"), (10, 7, "cmByYvxx"), (11, 7, "ccmmBoxx")] },
    Chapter { title: Text::new("压板与门", "Plates and doors"), mechanisms: &[Mechanism::Doors],
        plans: &[(7, 5, "gGo__=x"), (8, 6, "bBo__==x"), (9, 6, "rrRo__==x"), (10, 6, "gGbBo__==x"), (11, 7, "yyYo__==vxx"), (12, 7, "rRgGoo__==xx")] },
    Chapter { title: Text::new("脆墙", "Brittle walls"), mechanisms: &[Mechanism::Brittle],
        plans: &[(8, 5, "bB%%x"), (9, 6, "rrR%%%x"), (10, 6, "gGyY%%%x"), (11, 7, "bbBo%%%xx"), (12, 7, "cmB%%%vxx"), (13, 7, "rrRgG%%%%xx")] },
    Chapter { title: Text::new("万象", "All together"), mechanisms: &Mechanism::LATER,
        plans: &[(11, 7, "rrG2vv%%xx"), (12, 7, "cmBvv%%xx"), (13, 7, "yR1o__==xx"), (14, 8, "cmByYvv%%%xxx"), (15, 8, "rrY4o__==vvxxx"), (16, 8, "cmBrG2o__==vv%%xx")] },
];

impl Chapter {
    /// The recipe for one of the levels of the chapter with this index.
    pub fn recipe(chapter: usize, place: usize) -> Recipe {
        let Chapter { mechanisms, plans, .. } = CHAPTERS[chapter];
        let (par, side, contents) = plans[place];
        let (spare_moves, standard) = match chapter {
            // The first level is the default spec, whose limit a reader's own board inherits.
            0 if place == 0 => (20 - par as u16, Standard::TEACHING),
            0..=2 => (6, Standard { most_random_ppm: 100_000, ..Standard::TEACHING }),
            3..=6 => (4, Standard::PUZZLE),
            _ => (4, Standard { most_random_ppm: 10_000, least_tight: 3 }),
        };
        Recipe {
            side,
            contents,
            par: par..=par,
            spare_moves,
            standard,
            mechanisms,
            least_used: mechanisms.len().min(3),
        }
    }
}

/// A level of the campaign, by its place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub(crate) struct Slot(pub usize);

impl TryFrom<usize> for Slot {
    type Error = &'static str;

    fn try_from(place: usize) -> Result<Self, Self::Error> {
        if place < LEVELS { Ok(Self(place)) } else { Err("past the last level") }
    }
}

impl Slot {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LEVELS).map(Self)
    }

    pub fn in_chapter(chapter: usize) -> impl Iterator<Item = Self> {
        Self::all().filter(move |slot| slot.place().0 == chapter)
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::all().find(|slot| slot.id() == id)
    }

    /// The chapter and the place within it, both from 0.
    pub fn place(self) -> (usize, usize) {
        let (mut chapter, mut place) = (0, self.0);
        while place >= CHAPTERS[chapter].plans.len() {
            place -= CHAPTERS[chapter].plans.len();
            chapter += 1;
        }
        (chapter, place)
    }

    /// Such as `4-2`.
    pub fn id(self) -> String {
        let (chapter, place) = self.place();
        format!("{}-{}", chapter + 1, place + 1)
    }

    pub fn next(self) -> Option<Self> {
        (self.0 + 1 < LEVELS).then_some(Self(self.0 + 1))
    }

    pub fn recipe(self) -> Recipe {
        let (chapter, place) = self.place();
        Chapter::recipe(chapter, place)
    }

    pub fn puzzle(self) -> Puzzle {
        let line = BAKED.lines().nth(self.0).and_then(|line| line.split_once(' '));
        line.and_then(|(_, rest)| Puzzle::from_line(rest)).expect("the baked levels are well formed")
    }
}

impl Puzzle {
    /// The move limit, the solution and the rows, with spaces between.
    pub fn line(&self) -> String {
        format!("{} {} {}", self.level.move_limit, Move::join(&self.solution, ","), self.level.board.rows().join(" "))
    }

    pub fn from_line(line: &str) -> Option<Self> {
        let (limit, rest) = line.split_once(' ')?;
        let (solution, rows) = rest.split_once(' ')?;
        let level = Level { board: Board::from_text(rows).ok()?, move_limit: limit.parse().ok()? };
        Some(Self { level, solution: solution.split(',').map(Move::parse).collect::<Option<_>>()? })
    }
}
