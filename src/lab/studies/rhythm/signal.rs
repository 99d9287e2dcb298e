//! One game's series as a signal, beside the same steps shuffled.

use crate::Rng;
use std::f64::consts::TAU;
use std::sync::LazyLock;

/// Frequencies are counted in cycles per this many steps, so that every short whole period has one exactly.
pub(super) const CYCLE: usize = 840;

static CIRCLE: LazyLock<Vec<(f64, f64)>> =
    LazyLock::new(|| (0..CYCLE).map(|part| libm::sincos(TAU * part as f64 / CYCLE as f64)).collect());

/// A series less its straight-line trend, scaled so that its squares sum to 1.
pub(super) struct Signal(Vec<f64>);

impl Signal {
    /// `None` if the trend is all there is.
    fn of(values: &[i64]) -> Option<Self> {
        let count = values.len() as f64;
        let (mean, centre) = (values.iter().map(|value| *value as f64).sum::<f64>() / count, (count - 1.0) / 2.0);
        let points = || values.iter().enumerate().map(|(step, value)| (step as f64 - centre, *value as f64 - mean));
        let slope = points().map(|(x, y)| x * y).sum::<f64>() / points().map(|(x, _)| x * x).sum::<f64>();
        let rest: Vec<f64> = points().map(|(x, y)| y - slope * x).collect();
        let size = rest.iter().map(|value| value * value).sum::<f64>().sqrt();
        (size > 1e-6).then(|| Self(rest.into_iter().map(|value| value / size).collect()))
    }

    pub fn autocorrelation(&self, lag: usize) -> f64 {
        self.0.iter().zip(self.0.iter().skip(lag)).fold(0.0, |sum, (earlier, later)| sum + earlier * later)
    }

    /// The periodogram at so many cycles in [`CYCLE`] steps. Noise gives about 1 at every frequency.
    pub fn power(&self, frequency: usize) -> f64 {
        let (circle, mut sums) = (&*CIRCLE, (0.0, 0.0));
        for (step, value) in self.0.iter().enumerate() {
            let (sine, cosine) = circle[step * frequency % CYCLE];
            sums = (sums.0 + value * sine, sums.1 + value * cosine);
        }
        sums.0 * sums.0 + sums.1 * sums.1
    }
}

/// One game. Each pair holds its steps as played, then shuffled.
pub(super) struct Take {
    pub steps: [Vec<i64>; 2],
    pub signals: Option<[Signal; 2]>,
}

impl Take {
    pub fn new(played: Vec<i64>, seed: u32) -> Self {
        let mut shuffled = played.clone();
        Rng::new(seed, "rhythm").shuffle(&mut shuffled);
        let signals = Signal::of(&played).zip(Signal::of(&shuffled)).map(Into::into);
        Self { steps: [played, shuffled], signals }
    }
}

/// The most steps in a row whose value is `dry` or less.
pub(super) fn longest_streak(steps: &[i64], dry: i64) -> usize {
    steps.split(|value| *value > dry).map(<[i64]>::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_wave_on_a_slope_has_its_power_at_its_own_frequency() {
        let wave = Signal::of(&(0..200).map(|step| 3 * step + 10 * (step % 2)).collect::<Vec<_>>()).unwrap();
        assert!((wave.power(CYCLE / 2) - 200.0).abs() < 0.1 && wave.power(CYCLE / 4) < 0.1);
        assert!((wave.autocorrelation(1) + 0.995).abs() < 0.001 && (wave.autocorrelation(2) - 0.99).abs() < 0.001);
        assert!([&[][..], &[4], &[4, 9], &[1, 3, 5, 7]].iter().all(|line| Signal::of(line).is_none()));
    }

    #[test]
    fn a_streak_is_broken_by_any_step_above_dry() {
        assert_eq!([0, 1, 5].map(|dry| longest_streak(&[0, 0, 5, 1, 0, 1, 2], dry)), [2, 3, 7]);
    }
}
