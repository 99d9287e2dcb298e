//! Bakes the campaign, and reports what the sieves did.

use super::campaign::{CHAPTERS, Slot};
use super::generate::{Puzzle, Rejections};
use super::search::STATE_LIMIT;
use super::verdict::{Verdict, percent};
use crate::{Lang, Result, Rng, error};
use rayon::prelude::*;
use std::fmt::Write;

pub(crate) struct Batch {
    levels: Vec<(Slot, Puzzle)>,
    rejections: Rejections,
}

impl Batch {
    /// Each level has a stream of its own, so the result does not depend on threads or on the other levels.
    pub fn bake(slots: &[Slot], done: &(dyn Fn(Slot) + Sync)) -> Result<Self> {
        let bake = |slot: &Slot| {
            let (rng, mut rejections) = (Rng::new(1, &format!("grainfall {}", slot.id())), Rejections::default());
            let puzzle = slot.recipe().generate(rng, &mut rejections).map_err(|cause| cause.at(&slot.id()))?;
            done(*slot);
            Ok((*slot, puzzle, rejections))
        };
        let mut batch = Self { levels: Vec::new(), rejections: Rejections::default() };
        for (slot, puzzle, rejections) in slots.par_iter().with_max_len(1).map(bake).collect::<Result<Vec<_>>>()? {
            if let Some((twin, _)) = batch.levels.iter().find(|other| other.1.level.board.is_like(&puzzle.level.board))
            {
                let (first, second) = (twin.id(), slot.id());
                return Err(error!("{first} 和 {second} 是同一个砂箱", "{first} and {second} are the same chamber"));
            }
            batch.rejections.iter_mut().zip(rejections).for_each(|(sum, count)| *sum += count);
            batch.levels.push((slot, puzzle));
        }
        Ok(batch)
    }

    /// The text of `levels.txt`.
    pub fn data(&self) -> String {
        self.levels.iter().map(|(slot, puzzle)| format!("{} {}\n", slot.id(), puzzle.line())).collect()
    }

    /// Two Markdown tables: the chapters, and what each check removed.
    pub fn report(&self) -> String {
        let mut out = String::from(
            "| Chapter | Levels | Side | Shortest solution | Mean | Tight steps | Random play wins, mean | Most positions |\n|---|---|---|---|---|---|---|---|\n",
        );
        (0..CHAPTERS.len()).for_each(|chapter| out += &self.chapter_row(chapter));
        out += "\n| Check | Candidates | Removed | Rate |\n|---|---|---|---|\n";
        let checks = [
            "The first settle only moves pieces, and nothing is walled in",
            "Sieve 1: solvable in the planned number of moves",
            "No shorter than planned, and not one move repeated",
            "Sieve 2: no bot wins",
            "At most 5,000 positions",
            "Sieve 3: random play",
            "Sieve 4: tight steps (chapters 1 to 3: no dead end)",
            "Uses the chapter's mechanism",
        ];
        let mut left = u64::from(self.rejections.iter().sum::<u32>()) + self.levels.len() as u64;
        for (check, removed) in checks.iter().zip(self.rejections.map(u64::from)) {
            let rate = percent((removed * 1_000_000 / left.max(1)) as u32);
            let _ = writeln!(out, "| {check} | {left} | {removed} | {rate} |");
            left -= removed;
        }
        out
    }

    fn chapter_row(&self, chapter: usize) -> String {
        let (mut sides, mut pars, mut tight, mut random, mut states) = (vec![], vec![], vec![], 0, 0);
        for (_, Puzzle { level, solution }) in self.levels.iter().filter(|entry| entry.0.place().0 == chapter) {
            let verdict = Verdict::of(level, STATE_LIMIT);
            sides.push(level.board.side());
            pars.push(solution.len());
            tight.extend(verdict.traps.map(|traps| traps.tight_steps as usize));
            random += verdict.random_ppm.unwrap_or(0);
            states = verdict.states.max(states);
        }
        let span = |values: &[usize]| match (values.iter().min(), values.iter().max()) {
            (Some(least), Some(most)) if least < most => format!("{least}–{most}"),
            (least, _) => least.map(ToString::to_string).unwrap_or_default(),
        };
        let count = pars.len();
        let Some(tenths) = (pars.iter().sum::<usize>() * 10 + count / 2).checked_div(count) else {
            return String::new();
        };
        let (number, title) = (chapter + 1, CHAPTERS[chapter].title.get(Lang::En));
        let (mean, random) = (format!("{}.{}", tenths / 10, tenths % 10), percent(random / count as u32));
        let [sides, pars, tight] = [span(&sides), span(&pars), span(&tight)];
        format!("| {number} {title} | {count} | {sides} | {pars} | {mean} | {tight} | {random} | {states} |\n")
    }
}
