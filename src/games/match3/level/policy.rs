//! Picks a swap in a level. A policy reads the board and the goals; where it needs refills, it invents them.

use super::clear::Clear;
use super::field::{Field, Swaps};
use super::play::{Moment, Play};
use crate::games::match3::board::{Colours, Swap};
use crate::games::match3::policy::{CANDIDATES, SAMPLES};
use crate::games::match3::spec::Policy;
use crate::kernel::rules::policy_stream;
use crate::{Rng, seed_after};
use std::cmp::Reverse;

/// What a wanted tile, a layer of a crate in the way and a cell of jelly are worth; any tile is worth 1.
const WANTED: i64 = 12;
/// What any tile is worth while the score is short.
const SCORING: i64 = 4;
/// What each of `MADE` is worth.
const SPECIALS: [i64; 4] = [40, 20, 15, 15];
const WIN: i64 = 1000;

/// A round of search: the best `keep` swaps so far each meet `refills` more invented refills.
struct Round {
    keep: usize,
    refills: u32,
}

const ROUNDS: [Round; 3] =
    [Round { keep: 10, refills: 2 }, Round { keep: 5, refills: 3 }, Round { keep: 2, refills: 6 }];

impl Play<'_> {
    pub fn choose(&self, policy: Policy, rng: &mut Rng) -> Option<Swap> {
        self.choose_among(self.swaps(), policy, rng)
    }

    /// Plays the spec's policy to the end, with nothing recorded.
    pub fn finish(mut self, seed: u32) -> Self {
        let stream = policy_stream(seed);
        while let Some(swaps) = self.settle()
            && let Some(swap) =
                self.choose_among(swaps, self.settings.policy, &mut stream.branch(self.tally.valid_moves.into()))
        {
            self.play(swap, &mut |_, _| {});
        }
        self
    }

    fn choose_among(&self, mut swaps: Swaps, policy: Policy, rng: &mut Rng) -> Option<Swap> {
        let any = |mut swaps: Swaps, rng: &mut Rng| swaps.nth(rng.below(swaps.len()) as usize);
        match policy {
            Policy::First => swaps.next(),
            Policy::Random => any(swaps, rng),
            Policy::Max => swaps.min_by_key(|swap| Reverse(self.size(*swap))),
            Policy::Lookahead => self.look_ahead(swaps, rng),
            Policy::Goals => swaps.max_by_key(|swap| self.promise(*swap)),
            Policy::Casual => {
                let seen = swaps.filter(|_| rng.below(1000) >= self.settings.level.miss_permille);
                seen.max_by_key(|swap| self.promise(*swap)).or_else(|| any(swaps, rng))
            }
            Policy::Search => self.search(swaps, rng),
        }
    }

    /// Judges what a swap clears at once, which needs no refill.
    fn preview(&self, swap: Swap, judge: impl FnOnce(&Field, &Clear) -> i64) -> i64 {
        let mut after = self.field;
        after.exchange(swap);
        after.clear(self.settings, Some(swap), &mut |_, _| {}).map_or(0, |clear| judge(&after, &clear))
    }

    fn size(&self, swap: Swap) -> i64 {
        self.preview(swap, |_, clear| clear.tiles.count().into())
    }

    fn promise(&self, swap: Swap) -> i64 {
        self.preview(swap, |field, clear| self.worth(field, clear))
    }

    /// How far a clear brings the goals.
    fn worth(&self, field: &Field, clear: &Clear) -> i64 {
        let goals = &self.settings.level.goals;
        let in_the_way = if goals.crates { field.crates[0] } else { field.jelly.only_if(goals.jelly) };
        let mut wanted =
            i64::from((clear.cracked & in_the_way | clear.tiles & field.jelly.only_if(goals.jelly)).count());
        for (colour, goal) in (0..).zip(&goals.colours).filter(|(_, goal)| **goal > 0) {
            let needed = i64::from(*goal) - self.ledger.cleared(colour);
            if needed > 0 {
                wanted += needed.min((clear.tiles & field.of_colour(colour)).count().into());
            }
        }
        let made = clear.made.iter().zip(SPECIALS).filter(|(places, _)| places.any());
        let each_tile = if self.tally.score < self.settings.target { SCORING } else { 1 };
        WANTED * wanted
            + each_tile * i64::from(clear.tiles.count())
            + made.map(|(places, worth)| worth * i64::from(places.count())).sum::<i64>()
    }

    /// This position with a generator that owes nothing to the real one.
    fn imagined(&self, rng: &mut Rng) -> Self {
        let mut play = *self;
        play.tally.colours = Colours::new(seed_after(1, rng.bits()), self.settings.types);
        play
    }

    /// Successive halving. Every swap in a round meets the same refills, so luck cancels.
    fn search(&self, swaps: Swaps, rng: &mut Rng) -> Option<Swap> {
        let mut ranked: Vec<(i64, Swap)> = swaps.map(|swap| (self.promise(swap), swap)).collect();
        for Round { keep, refills } in ROUNDS {
            ranked.sort_by_key(|entry| Reverse(*entry));
            ranked.truncate(keep);
            for _ in 0..refills {
                let future = self.imagined(rng);
                ranked.iter_mut().for_each(|(total, swap)| *total += future.outcome(*swap));
            }
        }
        ranked.into_iter().max().map(|(_, swap)| swap)
    }

    /// The worth of a swap's whole chain, and most of that of the best swap after it.
    fn outcome(mut self, swap: Swap) -> i64 {
        let mut total = 0;
        self.play(swap, &mut |play, moment| {
            if let Moment::Clearing(clear) = moment {
                total += play.worth(&play.field, clear);
            }
        });
        if self.won() {
            return WIN + total;
        }
        let next = if self.is_over() { None } else { self.swaps().map(|swap| self.promise(swap)).max() };
        total + next.unwrap_or(0) * 3 / 4
    }

    /// The look-ahead of the book's rules, with blasts counted. It plays for points alone.
    fn look_ahead(&self, swaps: Swaps, rng: &mut Rng) -> Option<Swap> {
        let mut candidates: Vec<Swap> = swaps.collect();
        candidates.sort_by_cached_key(|swap| Reverse(self.size(*swap)));
        let futures: Vec<Self> = (0..SAMPLES).map(|_| self.imagined(rng)).collect();
        let points = |mut play: Self, swap| {
            play.play(swap, &mut |_, _| {});
            let next = play.swaps().map(|swap| play.size(swap)).max();
            let next = next.filter(|_| play.tally.moves_used < self.settings.move_count);
            play.tally.score + next.unwrap_or(0) * i64::from(self.settings.score_per_tile)
        };
        let total = |swap: &Swap| futures.iter().map(|future| points(*future, *swap)).sum::<i64>();
        candidates.into_iter().take(CANDIDATES).min_by_key(|swap| Reverse(total(swap)))
    }
}
