//! Levels made on demand: one for each date, and one for each floor of a climb.

use super::calendar::date;
use super::campaign::{CHAPTERS, Chapter};
use super::generate::{Puzzle, Recipe, Rejections};
use super::sieves::Standard;
use crate::{Result, Rng};

/// A chapter's recipe with room in the solution's length, so that a puzzle turns up in a moment.
pub(crate) fn loose_recipe(chapter: usize, place: usize) -> Recipe {
    let recipe = Chapter::recipe(chapter, place.min(CHAPTERS[chapter].plans.len() - 1));
    let par = *recipe.par.start();
    let standard = if recipe.standard.teaches() { recipe.standard } else { Standard::PUZZLE };
    Recipe { par: par..=par + 3, least_used: recipe.least_used.min(2), standard, ..recipe }
}

/// The puzzle of a day, counted from 1970-01-01. The chapter follows the weekday: spikes on
/// Monday, everything on Sunday.
pub(crate) fn daily(day: u32) -> Result<Puzzle> {
    let mut rng = Rng::new(day, "grainfall daily");
    let weekday = usize::from(date(day).weekday().number_days_from_monday());
    let recipe = loose_recipe(3 + weekday, 1 + rng.below(3) as usize);
    recipe.generate(rng, &mut Rejections::default())
}

/// A floor, from 1, of the tower with this seed. The first ten go through the chapters; the rest
/// draw on the hard end of the later ones.
pub(crate) fn tower(seed: u32, floor: u32) -> Result<Puzzle> {
    let mut rng = Rng::new(seed, "grainfall tower").branch(floor.into());
    let recipe = match floor as usize {
        floor @ ..=10 => loose_recipe(floor.max(1) - 1, usize::from(floor < 4)),
        floor => loose_recipe(3 + rng.below(7) as usize, (floor / 4).min(4)),
    };
    // With no undo, a climber needs more room to wander than the campaign gives.
    Recipe { spare_moves: recipe.spare_moves + 2, ..recipe }.generate(rng, &mut Rejections::default())
}
