//! Which games a measurement plays.

use super::plan::{empty_range, narrowed};
use crate::kernel::error::excerpt;
use crate::kernel::limits::LAST_SEED;
use crate::kernel::rng::mix;
use crate::{Result, Spec, Text, error, seed_after, text};

/// Distinct seeds: a run of them, or a stretch of one shuffle of them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seeds {
    /// The first seed, or the first place in the shuffle. Both count from 1, and wrap.
    pub first: u32,
    pub count: u32,
    /// The seed that picks the shuffle.
    pub sample: Option<u32>,
}

impl Seeds {
    pub fn consecutive(first: u32, count: u32) -> Self {
        Self { first, count, sample: None }
    }

    /// Seeds that behave as independent draws. The spec's seed picks them, and more start with fewer.
    pub fn scattered(spec: &Spec, count: u32) -> Self {
        Self { first: 1, count, sample: Some(spec.seed) }
    }

    /// Reads a number of games.
    pub fn parse_games(text: &str) -> Result<u32> {
        let games = narrowed(text).trim().parse().ok().filter(|games| (1..=LAST_SEED).contains(games));
        games.ok_or_else(|| {
            let found = excerpt(text);
            error!(
                "局数应为 1 到 {LAST_SEED} 的整数，实际是“{found}”",
                "expected a number of games from 1 to {LAST_SEED}, found \"{found}\""
            )
        })
    }

    /// Reads `A..B` or one seed; with no text, `count` seeds from the spec's own.
    pub fn parse(text: Option<&str>, spec: &Spec, count: u32) -> Result<Self> {
        let Some(text) = text else { return Ok(Self::consecutive(spec.seed, count)) };
        let narrowed = narrowed(text);
        let (first, last) = narrowed.split_once("..").unwrap_or((&narrowed, &narrowed));
        let seed = |digits: &str| digits.trim().parse().ok().filter(|seed| (1..=LAST_SEED).contains(seed));
        let found = excerpt(text);
        match (seed(first), seed(last)) {
            (Some(first), Some(last)) if first <= last => Ok(Self::consecutive(first, last - first + 1)),
            (Some(_), Some(_)) => Err(empty_range(&found).at("seeds")),
            _ => Err(error!(
                "应写成 A..B，两端都在 1 到 {LAST_SEED} 之间，实际是“{found}”",
                "expected A..B with both ends from 1 to {LAST_SEED}, found \"{found}\""
            )
            .at("seeds")),
        }
    }

    pub fn nth(self, offset: u32) -> u32 {
        let place = seed_after(self.first, offset.into());
        self.sample.map_or(place, |sample| shuffled(place, sample))
    }

    /// `count` seeds, from the one at `offset` on.
    pub fn part(self, offset: u32, count: u32) -> Self {
        Self { first: seed_after(self.first, offset.into()), count, ..self }
    }

    /// As many again, none of them among these.
    pub fn fresh(self) -> Self {
        self.part(self.count, self.count)
    }

    /// For programs: `1..200`, or `scattered 1..200 of sample 7`.
    pub fn label(self) -> String {
        let range = format!("{}..{}", self.first, seed_after(self.first, u64::from(self.count.max(1)) - 1));
        self.sample.map_or(range.clone(), |sample| format!("scattered {range} of sample {sample}"))
    }

    /// For readers.
    pub fn text(self) -> Text {
        let (count, range) = (self.count, self.label());
        let games = if count == 1 { text!("1 局", "1 game") } else { text!("{count} 局", "{count} games") };
        match self.sample {
            None => text!("{games}，种子 {range}", "{games}, seeds {range}", games = games),
            Some(sample) if self.first == 1 => {
                text!("{games}，由种子 {sample} 随机抽取", "{games} drawn at random by seed {sample}", games = games)
            }
            Some(_) => text!("另外 {games}", "another {games}", games = games),
        }
    }

    /// A warning, if these seeds give related games under this spec.
    pub fn caution(self, spec: &Spec) -> Option<Text> {
        let (id, count) = (&spec.facts().id, self.count);
        (self.sample.is_none() && count > 1 && spec.facts().neighbouring_seeds_are_alike).then(|| {
            text!(
                "注意：这些种子是相邻的，而 {id} 的相邻种子彼此相关，区间可能偏窄。要独立的对局，请用 --games {count}。",
                "note: these seeds are neighbours, and neighbouring seeds of {id} give related games, so an interval may be too narrow. Use --games {count} for independent ones."
            )
        })
    }
}

/// The seed at a place in a sample's shuffle. Printed numbers rest on it, so it can never change.
///
/// Each round permutes the 31-bit numbers, and the two that are no seeds are passed through again.
fn shuffled(place: u32, sample: u32) -> u32 {
    const MASK: u32 = 0x7fff_ffff;
    let key = mix(sample.into());
    let round = |bits: u32, (shift, factor): (u32, u32)| {
        let bits = bits.wrapping_add((key >> shift) as u32).wrapping_mul(factor) & MASK;
        bits ^ (bits >> 15)
    };
    let mut seed = place;
    loop {
        seed = [(0, 0x85eb_ca6b), (32, 0xc2b2_ae35), (16, 0x9e37_79b1)].into_iter().fold(seed, round);
        if (1..=LAST_SEED).contains(&seed) {
            return seed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn sample(seed: u32, count: u32) -> Seeds {
        Seeds { first: 1, count, sample: Some(seed) }
    }

    impl Seeds {
        fn iter(self) -> impl Iterator<Item = u32> {
            (0..self.count).map(move |offset| self.nth(offset))
        }
    }

    #[test]
    fn a_sample_is_distinct_even_and_apart_from_its_fresh_games_and_from_other_samples() {
        let seeds: BTreeSet<u32> = sample(1, 50_000).iter().chain(sample(1, 50_000).fresh().iter()).collect();
        assert_eq!(seeds.len(), 100_000);
        let mut tenths = [0; 10];
        seeds.iter().for_each(|seed| tenths[(seed / (LAST_SEED / 10 + 1)) as usize] += 1);
        assert!(tenths.iter().all(|count| (9_650..10_350).contains(count)), "{tenths:?}");
        assert!(sample(2, 10_000).iter().filter(|seed| seeds.contains(seed)).count() < 5);
    }

    #[test]
    fn a_sample_never_changes() {
        assert_eq!(sample(7, 3).iter().collect::<Vec<_>>(), [1_604_828_641, 184_106_709, 2_141_413_496]);
    }
}
