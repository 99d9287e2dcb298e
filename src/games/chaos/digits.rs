//! Decimal text to and from integers, with no float in between.

/// The whole part and the fraction's digits, less trailing zeros, of an unsigned decimal.
pub(super) fn split(text: &str) -> Option<(u32, &str)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_digits = |part: &str| part.bytes().all(|digit| digit.is_ascii_digit());
    if !is_digits(whole) || !is_digits(fraction) || whole.len() + fraction.len() == 0 {
        return None;
    }
    Some((if whole.is_empty() { 0 } else { whole.parse().ok()? }, fraction.trim_end_matches('0')))
}

/// `units` of 10^−`places`, without trailing zeros.
pub(super) fn write(units: u64, places: u32) -> String {
    let unit = 10_u64.pow(places);
    let digits = format!("{}.{:0width$}", units / unit, units % unit, width = places as usize);
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}
