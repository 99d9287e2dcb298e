//! A target for a metric's mean, and when games may be said to confirm it.

use crate::kernel::facts::Quantity;
use crate::kernel::json::parse_json;
use crate::lab::stats::estimate::Estimate;
use crate::lab::sweep::plan::narrowed;
use crate::{MetricKind, Result, Text, error, text};

/// If none is stated: five points of a rate, or this share of any other target.
const USUAL_TOLERANCE: f64 = 0.05;

#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub target: f64,
    /// The largest miss that counts as reaching the target.
    pub tolerance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Outcome {
    /// The fresh mean is within the tolerance, and its interval reaches no further than the tolerance from it.
    Confirmed,
    /// The games show that the nearest values are further off than the tolerance.
    Missed,
    TooFewGames,
    Stopped,
}

impl Outcome {
    pub fn text(self) -> Text {
        match self {
            Self::Confirmed => text!("已确认", "confirmed"),
            Self::Missed => text!("未达到", "missed"),
            Self::TooFewGames => text!("局数太少", "too few games"),
            Self::Stopped => text!("已中止", "stopped"),
        }
    }
}

/// Reads a number, or a percentage of `whole`.
fn parse_amount(text: &str, whole: f64) -> Result<f64> {
    let narrow = narrowed(text);
    let percentage = narrow.trim().strip_suffix(['%', '％']);
    let amount = parse_json(percentage.unwrap_or(&narrow)).ok().and_then(|amount| amount.as_f64());
    amount.map(|amount| if percentage.is_some() { amount * whole / 100.0 } else { amount }).ok_or_else(|| {
        error!(
            "应为数字或百分数，如 0.6 或 60%，实际是“{text}”",
            "expected a number or a percentage, such as 0.6 or 60%, found \"{text}\""
        )
    })
}

impl Aim {
    pub fn parse(metric: &Quantity, target: &str, tolerance: Option<&str>) -> Result<Self> {
        let target = parse_amount(target, 1.0).map_err(|cause| cause.at("target"))?;
        let is_rate = metric.kind == MetricKind::Rate;
        if is_rate && !(0.0..=1.0).contains(&target) {
            let cause = error!(
                "比率在 0 到 1 之间；百分数请带上 %，如 60%",
                "a rate is from 0 to 1; write a percentage with its sign, as in 60%"
            );
            return Err(cause.at("target"));
        }
        let whole = if is_rate { 1.0 } else { target.abs() };
        let tolerance = tolerance.map_or(Ok(USUAL_TOLERANCE * whole), |text| parse_amount(text, whole));
        Ok(Self { target, tolerance: tolerance.map_err(|cause| cause.at("tolerance"))?.abs() })
    }

    /// `fitted` is from the games that chose the values, and `fresh` from others.
    pub fn judge(self, fitted: Estimate, fresh: Estimate) -> Outcome {
        let Self { target, tolerance } = self;
        let is_near = |estimate: Estimate| (estimate.mean - target).abs() <= tolerance + 1e-12;
        let is_sharp = |[low, high]: [f64; 2]| (high - low) / 2.0 <= tolerance;
        let is_far = |[low, high]: [f64; 2]| low > target + tolerance || high < target - tolerance;
        match fresh.bounds() {
            Some(ends) if is_sharp(ends) && is_near(fresh) => Outcome::Confirmed,
            Some(ends) if !is_near(fitted) && (is_far(ends) || is_sharp(ends)) => Outcome::Missed,
            _ => Outcome::TooFewGames,
        }
    }
}
