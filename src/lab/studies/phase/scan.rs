//! Locating a flip along one field.
//!
//! Every value plays the same seeds. The flip is where the metric passes half-way between its lowest and highest
//! means. Its interval runs from the last value that is clearly on one side of half-way to the first that is clearly
//! on the other, seed by seed, so the error of half-way itself is counted.

use crate::lab::knob::Knob;
use crate::lab::stats::estimate::Estimate;
use crate::lab::stats::interval::FEWEST_GAMES;
use crate::lab::sweep::plan::{Changes, Seeds, Variant};
use crate::{Bench, MetricKind, Result, Spec};
use std::collections::BTreeMap;

const COARSE_POINTS: i64 = 13;
/// Values played across a flip, for its chart.
const FRAME_POINTS: i64 = 13;
/// A flip's width leaves out this share of the change at each end.
const TAIL: f64 = 0.1;

/// The metric in each game at one value of the field.
struct Column {
    values: Vec<f64>,
    estimate: Estimate,
}

/// The two regimes that a flip lies between.
pub(super) struct Ends {
    pub means: [f64; 2],
    /// For each seed, half-way between its values in the two.
    middle: Vec<f64>,
    is_share: bool,
}

impl Ends {
    /// The lowest and the highest column, if they differ by more than picking extremes would explain.
    pub fn of(scans: &[Scan<'_>]) -> Option<Self> {
        let columns = || scans.iter().flat_map(|scan| scan.columns.values());
        let by_mean = |a: &&Column, b: &&Column| a.estimate.mean.total_cmp(&b.estimate.mean);
        let (low, high) = (columns().min_by(by_mean)?, columns().max_by(by_mean)?);
        let (pairs, is_share) = (|| low.values.iter().zip(&high.values), low.estimate.is_share);
        Estimate::paired(&pairs().map(|(low, high)| high - low).collect::<Vec<_>>(), is_share).stands_out().then(|| {
            Self {
                means: [low.estimate.mean, high.estimate.mean],
                middle: pairs().map(|(low, high)| (low + high) / 2.0).collect(),
                is_share,
            }
        })
    }

    /// 0 at the lowest mean and 1 at the highest.
    fn share(&self, column: &Column) -> f64 {
        (column.estimate.mean - self.means[0]) / (self.means[1] - self.means[0])
    }

    /// Whether a column is above half-way, if its games make that clear.
    fn is_above(&self, column: &Column) -> Option<bool> {
        let gaps: Vec<f64> = column.values.iter().zip(&self.middle).map(|(own, middle)| own - middle).collect();
        let gap = Estimate::paired(&gaps, self.is_share);
        // Too few exceptions for an interval are too few to outweigh the rest, if every one is on the same side.
        let is_unanimous = gaps.iter().all(|own| own * gap.mean > 0.0);
        (gap.is_clear() || is_unanimous).then_some(gap.mean > 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Verdict {
    Flip,
    /// It passes half-way, but takes most of the range to change.
    Gradual,
    Flat,
    /// With a second field: it stays on one side of the boundary.
    Above,
    Below,
    TooFewGames,
}

/// Where a metric passes half-way.
pub(super) struct Crossing {
    pub at: f64,
    /// The 95% interval, by the numbers of its values.
    pub between: [i64; 2],
    /// From a tenth of the change to nine tenths, if the scan reaches both.
    pub width: Option<f64>,
    pub rises: bool,
    /// How often it clearly crosses again further on.
    pub later: usize,
}

pub(super) struct Finding {
    pub verdict: Verdict,
    pub crossing: Option<Crossing>,
    /// Every value played, by its number.
    pub points: Vec<(i64, Estimate)>,
    /// The evenly spaced values that show the finding best.
    pub frame: Vec<i64>,
}

pub(super) struct Scan<'a> {
    spec: &'a Spec,
    knob: &'a Knob,
    /// The second field's value.
    fixed: Changes,
    metric: usize,
    seeds: Seeds,
    columns: BTreeMap<i64, Column>,
}

impl<'a> Scan<'a> {
    pub fn coarse(
        spec: &'a Spec,
        knob: &'a Knob,
        fixed: Changes,
        metric: usize,
        seeds: Seeds,
        bench: &Bench<'_>,
    ) -> Result<Self> {
        let mut scan = Self { spec, knob, fixed, metric, seeds, columns: BTreeMap::new() };
        scan.play_all(&knob.spread(0, knob.last(), COARSE_POINTS), bench)?;
        Ok(scan)
    }

    pub fn values_played(&self) -> usize {
        self.columns.len()
    }

    /// Plays a value unless it has been played. False if the spec refuses it.
    fn play(&mut self, index: i64, bench: &Bench<'_>) -> Result<bool> {
        if self.columns.contains_key(&index) {
            return Ok(true);
        }
        let changes = [self.fixed.clone(), vec![self.knob.change(index)]].concat();
        let Ok(Variant { spec, .. }) = Variant::new(self.spec, changes) else { return Ok(false) };
        let (metrics, metric) = (&spec.facts().metrics, self.metric);
        let values = bench.play(self.seeds, |seed| {
            let mut values = vec![0; metrics.len()];
            spec.rules.simulate(seed, &mut values).map(|()| values[metric] as f64)
        })?;
        let estimate = Estimate::of(&values, metrics[metric].kind == MetricKind::Rate);
        self.columns.insert(index, Column { values, estimate });
        Ok(true)
    }

    fn play_all(&mut self, indices: &[i64], bench: &Bench<'_>) -> Result<()> {
        let mut numbered = indices.iter().enumerate();
        numbered.try_for_each(|(place, index)| self.play(*index, &bench.nth_of(place, indices.len())).map(drop))
    }

    /// Going up or down from a value, the last one that fails `test` and the first that passes it.
    fn edge(
        &mut self,
        from: i64,
        up: bool,
        test: impl Fn(&Column) -> bool,
        bench: &Bench<'_>,
    ) -> Result<Option<[i64; 2]>> {
        let mut onward: Vec<i64> =
            self.columns.keys().copied().filter(|index| *index == from || (*index > from) == up).collect();
        if !up {
            onward.reverse();
        }
        let Some(&[mut near, mut far]) = onward.windows(2).find(|pair| test(&self.columns[&pair[1]])) else {
            return Ok(None);
        };
        while near.abs_diff(far) > 1 && self.play(near.midpoint(far), &bench.part(0.0, 0.0))? {
            let middle = near.midpoint(far);
            *(if test(&self.columns[&middle]) { &mut far } else { &mut near }) = middle;
        }
        Ok(Some([near, far]))
    }

    /// Where a straight line between two values reaches a share of the change.
    fn interpolate(&self, pair: [i64; 2], share: f64, ends: &Ends) -> f64 {
        let ([from, to], [near, far]) =
            (pair.map(|index| ends.share(&self.columns[&index])), pair.map(|index| self.knob.position(index)));
        if from == to { near } else { near + (far - near) * ((share - from) / (to - from)).clamp(0.0, 1.0) }
    }

    /// The first crossing, and the values between which most of its change happens.
    fn locate(&mut self, ends: &Ends, bench: &Bench<'_>) -> Result<Option<(Crossing, [i64; 2])>> {
        let sides: Vec<(i64, bool)> =
            self.columns.iter().filter_map(|(index, column)| Some((*index, ends.is_above(column)?))).collect();
        let changes: Vec<_> = sides.windows(2).filter(|pair| pair[0].1 != pair[1].1).collect();
        let Some(&&[(first, _), (last, rises)]) = changes.first() else { return Ok(None) };
        let along = |share: f64| if rises { share } else { 1.0 - share };
        let done = |column: &Column| along(ends.share(column));
        let [before, after] =
            self.edge(first, true, |own| done(own) >= 0.5, &bench.nth_of(0, 5))?.unwrap_or([first, last]);
        let low = self.edge(after, false, |own| ends.is_above(own) == Some(!rises), &bench.nth_of(1, 5))?;
        let high = self.edge(before, true, |own| ends.is_above(own) == Some(rises), &bench.nth_of(2, 5))?;
        let start = self.edge(after, false, |own| done(own) <= TAIL, &bench.nth_of(3, 5))?;
        let end = self.edge(before, true, |own| done(own) >= 1.0 - TAIL, &bench.nth_of(4, 5))?;
        let width = |(start, end)| {
            (self.interpolate(end, along(1.0 - TAIL), ends) - self.interpolate(start, along(TAIL), ends)).abs()
        };
        let crossing = Crossing {
            at: self.interpolate([before, after], 0.5, ends),
            between: [low.map_or(first, |pair| pair[1]), high.map_or(last, |pair| pair[1])],
            width: start.zip(end).map(width),
            rises,
            later: changes.len() - 1,
        };
        Ok(Some((crossing, [start.map_or(first, |pair| pair[1]), end.map_or(last, |pair| pair[1])])))
    }

    pub fn refine(mut self, ends: Option<&Ends>, bench: &Bench<'_>) -> Result<Finding> {
        let (mut frame, last): (Vec<i64>, _) = (self.columns.keys().copied().collect(), self.knob.last());
        let ends = ends.filter(|_| u64::from(self.seeds.count) >= FEWEST_GAMES);
        let found = ends.map(|ends| self.locate(ends, &bench.part(0.0, 0.7))).transpose()?.flatten();
        let verdict = match (ends, &found) {
            _ if u64::from(self.seeds.count) < FEWEST_GAMES => Verdict::TooFewGames,
            (None, _) => Verdict::Flat,
            (Some(ends), None) => match self.columns.values().find_map(|column| ends.is_above(column)) {
                Some(true) => Verdict::Above,
                Some(false) => Verdict::Below,
                None => Verdict::Flat,
            },
            (Some(ends), Some((crossing, [start, end]))) => {
                let range = (self.knob.position(last) - self.knob.position(0)).abs();
                let is_narrow = end - start == 1 || crossing.width.is_none_or(|width| width <= range / 2.0);
                // A rate that goes from nearly never to nearly always has flipped, however closely it is framed.
                let is_whole = ends.is_share && ends.means[0] <= TAIL && ends.means[1] >= 1.0 - TAIL;
                if is_narrow || is_whole { Verdict::Flip } else { Verdict::Gradual }
            }
        };
        if let Some((Crossing { later: 0, .. }, [start, end])) = found.as_ref().filter(|_| self.fixed.is_empty()) {
            let room = (end - start).max(3);
            frame = self.knob.spread((start - room).max(0), (end + room).min(last), FRAME_POINTS);
            self.play_all(&frame, &bench.part(0.7, 1.0))?;
        }
        let points = self.columns.iter().map(|(index, column)| (*index, column.estimate)).collect();
        Ok(Finding { verdict, crossing: found.map(|found| found.0), points, frame })
    }
}
