//! The local time that an entry carries. The host hands in the clock; rules only read the text.

use std::fmt;
use time::{Date, Time, UtcDateTime};

/// The end of the year 9999.
pub(super) const LAST_SECOND: i64 = 253_402_300_799;

/// A local date and time, written as `2030-01-31T19:05:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stamp {
    pub date: Date,
    time: Time,
}

impl fmt::Display for Stamp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}T{}:{:02}", self.date, self.minute(), self.time.second())
    }
}

impl Stamp {
    /// Reads exactly what `Display` writes.
    pub fn parse(word: &str) -> Option<Self> {
        let (year, rest) = word.split_once('-')?;
        let parts: Vec<u8> = rest.splitn(5, ['-', 'T', ':']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let [month, day, hour, minute, second] = parts[..] else { return None };
        let date = Date::from_calendar_date(year.parse().ok()?, month.try_into().ok()?, day).ok()?;
        let stamp = Self { date, time: Time::from_hms(hour, minute, second).ok()? };
        (stamp.to_string() == word).then_some(stamp)
    }

    /// From local seconds since 1970. A clock outside the years 1970 to 9999 is taken to be at that end.
    pub fn at(seconds: i64) -> Self {
        let moment = UtcDateTime::from_unix_timestamp(seconds.clamp(0, LAST_SECOND)).expect("a time within range");
        Self { date: moment.date(), time: moment.time() }
    }

    /// As `19:05`.
    pub fn minute(&self) -> String {
        format!("{:02}:{:02}", self.time.hour(), self.time.minute())
    }
}
