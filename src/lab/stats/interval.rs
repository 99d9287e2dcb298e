//! 95% confidence intervals. They need only arithmetic and square roots, which are the same on every host.

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The 97.5th percentile of Student's t: tabulated up to 9 degrees of freedom, then Fisher's expansion.
fn t_quantile(freedom: u64) -> f64 {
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

/// Wilson's interval for a proportion, which stays honest near 0 and 1.
pub(crate) fn wilson(successes: f64, count: u64) -> Option<[f64; 2]> {
    let trials = (count > 0).then_some(count as f64)?;
    let reach = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    let bounded = |share: f64| if share < 0.0 { 0.0 } else { share.min(1.0) };
    Some([-reach, reach].map(|side| bounded((successes + Z * Z / 2.0 + side) / (trials + Z * Z))))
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
    }

    #[test]
    fn too_few_values_give_no_interval() {
        assert_eq!((student(3.0, 0.0, 1), wilson(0.0, 0)), (None, None));
    }
}
