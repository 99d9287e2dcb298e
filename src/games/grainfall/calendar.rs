//! Dates as days since 1970-01-01, which is what seeds a daily.

use time::{Date, Duration, OffsetDateTime};

const EPOCH: Date = OffsetDateTime::UNIX_EPOCH.date();

/// It prints as `YYYY-MM-DD`.
pub(crate) fn date(day: u32) -> Date {
    EPOCH.saturating_add(Duration::days(day.into()))
}

/// The day of a date written `YYYY-MM-DD`, from 1970 on.
#[cfg(any(feature = "cli", test))]
pub(crate) fn day_of(date: &str) -> Option<u32> {
    let [year, month, day] = date.split('-').collect::<Vec<_>>()[..] else { return None };
    let month = month.parse::<u8>().ok()?.try_into().ok()?;
    let date = Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()?;
    (date - EPOCH).whole_days().try_into().ok()
}
