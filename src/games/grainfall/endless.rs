//! Levels made on demand: one for each date, and one for each floor of a climb.

use super::campaign::{CHAPTERS, Chapter};
use super::generate::{Puzzle, Recipe, Rejections};
use super::sieves::Standard;
use crate::{Result, Rng};

/// A chapter's recipe with room in the solution's length, so that a puzzle turns up in a moment.
pub(crate) fn loose_recipe(chapter: usize, place: usize) -> Recipe {
    let recipe = Chapter::recipe(chapter, place.min(CHAPTERS[chapter].plans.len() - 1));
    let (par, (least, mechanisms)) = (*recipe.par.start(), recipe.uses);
    let standard = if recipe.standard.least_tight == 0 { recipe.standard } else { Standard::PUZZLE };
    Recipe { par: par..=par + 3, uses: (least.min(2), mechanisms), standard, ..recipe }
}

/// The puzzle of a day, counted from 1970-01-01. The chapter follows the weekday: spikes on
/// Monday, everything on Sunday.
pub(crate) fn daily(day: u32) -> Result<Puzzle> {
    let mut rng = Rng::new(day, "grainfall daily");
    let recipe = loose_recipe(3 + weekday(day), 1 + rng.below(3) as usize);
    recipe.generate(rng, &mut Rejections::default())
}

/// 0 is Monday.
pub(super) fn weekday(day: u32) -> usize {
    (day as usize % 7 + 3) % 7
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

fn days_in(year: u32, month: u32) -> u32 {
    match month {
        2 => 28 + u32::from(year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn months() -> impl Iterator<Item = (u32, u32)> {
    (1970..=9999).flat_map(|year| (1..=12).map(move |month| (year, month)))
}

/// A day as `YYYY-MM-DD`.
pub(crate) fn date(mut day: u32) -> String {
    for (year, month) in months() {
        match day.checked_sub(days_in(year, month)) {
            Some(later) => day = later,
            None => return format!("{year}-{month:02}-{:02}", day + 1),
        }
    }
    "9999-12-31".to_owned()
}

/// The day of a date written `YYYY-MM-DD`, from 1970 on.
pub(crate) fn day_of(date: &str) -> Option<u32> {
    let parts: Vec<u32> = date.split('-').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [year @ 1970..=9999, month @ 1..=12, day] = parts[..] else { return None };
    let earlier = months().take_while(|earlier| *earlier < (year, month)).map(|(year, month)| days_in(year, month));
    (1..=days_in(year, month)).contains(&day).then(|| earlier.sum::<u32>() + day - 1)
}
