//! Dates as days since 1970-01-01, which is what seeds a daily.

/// 0 is Monday.
pub(super) fn weekday(day: u32) -> usize {
    (day as usize % 7 + 3) % 7
}

fn days_in(year: u32, month: u32) -> u32 {
    match month {
        2 => 28 + u32::from(year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn months() -> impl Iterator<Item = (u32, u32)> {
    (1970..=9999).flat_map(|year| (1..=12).map(move |month| (year, month)))
}

/// A day as `YYYY-MM-DD`.
pub(crate) fn date(mut day: u32) -> String {
    for (year, month) in months() {
        match day.checked_sub(days_in(year, month)) {
            Some(later) => day = later,
            None => return format!("{year}-{month:02}-{:02}", day + 1),
        }
    }
    "9999-12-31".to_owned()
}

/// The day of a date written `YYYY-MM-DD`, from 1970 on.
pub(crate) fn day_of(date: &str) -> Option<u32> {
    let parts: Vec<u32> = date.split('-').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [year @ 1970..=9999, month @ 1..=12, day] = parts[..] else { return None };
    let earlier = months().take_while(|earlier| *earlier < (year, month)).map(|(year, month)| days_in(year, month));
    (1..=days_in(year, month)).contains(&day).then(|| earlier.sum::<u32>() + day - 1)
}
