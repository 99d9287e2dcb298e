//! What a claim expects of its number.

use super::text_at;
use crate::kernel::error::unknown;
use crate::kernel::field::mismatch;
use crate::kernel::json::parse_json;
use crate::lab::report::printed::Printed;
use crate::lab::sweep::plan::{as_number, shown};
use crate::{Result, error, text};
use serde_json::Value;

pub(crate) enum Expectation {
    Equals(Value),
    Between([f64; 2]),
    Rising(bool),
}

pub(crate) fn expectations(claim: &Value) -> Result<Vec<Expectation>> {
    let mut expectations = Vec::new();
    if let Some(digest) = claim.get("digest") {
        expectations.push(Expectation::Equals(
            digest.as_str().map_or(Ok(digest.clone()), parse_json).map_err(|cause| cause.at("digest"))?,
        ));
    }
    expectations.extend(claim.get("equals").cloned().map(Expectation::Equals));
    if let Some(range) = claim.get("between") {
        let ends = range
            .as_array()
            .and_then(|ends| <[f64; 2]>::try_from(ends.iter().map(Value::as_f64).collect::<Option<Vec<_>>>()?).ok());
        let ends = ends
            .filter(|[low, high]| low <= high)
            .ok_or_else(|| mismatch(&text!("[下限, 上限]", "[low, high]"), range).at("between"))?;
        expectations.push(Expectation::Between(ends));
    }
    match text_at(claim, "order")? {
        Some(order @ ("rising" | "falling")) => expectations.push(Expectation::Rising(order == "rising")),
        Some(other) => return Err(unknown(&text!("顺序", "order"), other, &["rising", "falling"])),
        None => {}
    }
    if expectations.is_empty() {
        return Err(error!(
            "没有预期；请给出 digest、equals、between 或 order",
            "nothing is expected; give digest, equals, between or order"
        ));
    }
    Ok(expectations)
}

/// A whole number must be met exactly. A decimal, or a number written as text, is met at its printed precision.
fn agrees(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Array(expected), Value::Array(actual)) => {
            expected.len() == actual.len()
                && expected.iter().zip(actual).all(|(expected, actual)| agrees(expected, actual))
        }
        _ if expected == actual => true,
        _ if actual.is_number() && (expected.is_f64() || expected.is_string()) => {
            Printed::parse(&shown(expected)).is_some_and(|printed| printed.is_right_for(actual))
        }
        _ => false,
    }
}

impl Expectation {
    pub fn holds(&self, actual: &Value) -> bool {
        let items = actual.as_array().map_or(std::slice::from_ref(actual), Vec::as_slice);
        let numbers = items.iter().map(as_number).collect::<Option<Vec<f64>>>().unwrap_or_default();
        match *self {
            // The claim's 1.0 was read as 1, so read the result in the same way.
            Self::Equals(ref expected) => agrees(expected, parse_json(&actual.to_string()).as_ref().unwrap_or(actual)),
            Self::Between([low, high]) => {
                !numbers.is_empty() && numbers.iter().all(|number| (low..=high).contains(number))
            }
            Self::Rising(rising) => {
                numbers.len() > 1
                    && numbers.is_sorted_by(|before, after| if rising { before < after } else { before > after })
            }
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Equals(expected) => expected.to_string(),
            Self::Between([low, high]) => format!("{low}..{high}"),
            Self::Rising(rising) => if *rising { "rising" } else { "falling" }.to_owned(),
        }
    }
}
