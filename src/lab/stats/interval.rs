//! 95% confidence intervals. They need only arithmetic and square roots, which are the same on every host.

use crate::{Text, text};

/// The fewest games from which a mean's interval is given. A rate's needs only one.
pub(crate) const FEWEST_GAMES: u64 = 30;

/// The two ends, or why the sample cannot support them.
pub(crate) type Interval = Result<[f64; 2], Lack>;

/// Why there is no interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Lack {
    TooFewGames,
    /// The value may be fixed, or its exceptions too rare to have shown yet.
    NoVariation,
    /// So few games differ from the commonest value that the size of an exception is unknown.
    TooRare,
}

impl Lack {
    pub fn text(self) -> Text {
        match self {
            Self::TooFewGames => text!("无：局数太少", "none: too few games"),
            Self::NoVariation => text!("无：每局都一样", "none: all games alike"),
            Self::TooRare => text!("无：例外太少，需要更多局", "none: too rare for this many games"),
        }
    }
}

/// The 97.5th percentile of the normal distribution.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// The 97.5th percentile of Student's t: tabulated up to 9 degrees of freedom, then Fisher's expansion.
pub(super) fn t_quantile(freedom: u64) -> f64 {
    const TABLE: [f64; 9] =
        [12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004, 2.262_157];
    const TERMS: [f64; 4] = [1.589_534_05, 2.555_849_68, 2.822_498_62, 2.372_271_23];
    let expansion = || Z + TERMS.iter().fold(0.0, |sum, term| (sum + term) / freedom as f64);
    TABLE.get(freedom.min(99) as usize - 1).copied().unwrap_or_else(expansion)
}

/// Student's interval for a mean, from the sample's standard deviation. It needs two values.
pub(crate) fn student(mean: f64, deviation: f64, count: u64) -> Option<[f64; 2]> {
    let reach = (count > 1).then(|| t_quantile(count - 1) * deviation / (count as f64).sqrt())?;
    Some([mean - reach, mean + reach])
}

/// Wilson's interval for a proportion.
pub(crate) fn wilson(successes: f64, count: u64) -> Option<[f64; 2]> {
    let trials = (count > 0).then_some(count as f64)?;
    let reach = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    Some([-reach, reach].map(|side| ((successes + Z * Z / 2.0 + side) / (trials + Z * Z)).clamp(0.0, 1.0)))
}

/// Wilson's interval with the continuity correction. Without it, a rare event is covered as seldom as 84% of the time.
pub(crate) fn rate(successes: f64, count: u64) -> Interval {
    let trials = count as f64;
    let [low, _] = wilson((successes - 0.5).max(0.0), count).ok_or(Lack::TooFewGames)?;
    let [_, high] = wilson((successes + 0.5).min(trials), count).ok_or(Lack::TooFewGames)?;
    Ok([if successes > 0.0 { low } else { 0.0 }, if successes < trials { high } else { 1.0 }])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(interval: Option<[f64; 2]>) -> [f64; 2] {
        interval.unwrap().map(|end| (end * 1e4).round() / 1e4)
    }

    #[test]
    fn t_matches_the_printed_tables() {
        let printed = [
            (1, 12.7062),
            (4, 2.7764),
            (9, 2.2622),
            (10, 2.2281),
            (20, 2.0860),
            (30, 2.0423),
            (120, 1.9799),
            (1_000_000, 1.9600),
        ];
        for (freedom, value) in printed {
            assert!((t_quantile(freedom) - value).abs() < 6e-5, "{freedom}: {}", t_quantile(freedom));
        }
    }

    /// The worked examples in Newcombe, Statistics in Medicine 17 (1998), 857–872.
    #[test]
    fn wilson_matches_the_published_examples() {
        assert_eq!(rounded(wilson(81.0, 263)), [0.2553, 0.3662]);
        assert_eq!(rounded(wilson(15.0, 148)), [0.0624, 0.1605]);
        assert_eq!(rounded(wilson(0.0, 20)), [0.0, 0.1611]);
        assert_eq!(rounded(wilson(1.0, 29)), [0.0061, 0.1718]);
        assert_eq!(rounded(rate(81.0, 263).ok()), [0.2535, 0.3682]);
        assert_eq!(rounded(rate(0.0, 20).ok()), [0.0, 0.2005]);
        assert_eq!(rounded(rate(1.0, 29).ok()), [0.0018, 0.1963]);
    }

    #[test]
    fn too_few_values_give_no_interval() {
        assert_eq!((student(3.0, 0.0, 1), wilson(0.0, 0)), (None, None));
    }
}
