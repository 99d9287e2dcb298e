//! The local time that an entry carries. The host hands in the clock; rules only read the text.

/// The end of the year 9999.
pub(super) const LAST_SECOND: i64 = 253_402_300_799;

/// A local date and time, as `2030-01-31T19:05:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stamp([u8; 19]);

fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl Stamp {
    pub fn parse(word: &str) -> Option<Self> {
        let bytes: [u8; 19] = word.as_bytes().try_into().ok()?;
        let has_form = bytes
            .iter()
            .zip(b"0000-00-00T00:00:00")
            .all(|(byte, form)| byte == form || *form == b'0' && byte.is_ascii_digit());
        let part =
            |from: usize, to: usize| bytes[from..to].iter().fold(0, |sum, digit| sum * 10 + i64::from(digit & 15));
        let is_date =
            (1..=12).contains(&part(5, 7)) && (1..=days_in_month(part(0, 4), part(5, 7))).contains(&part(8, 10));
        (has_form && is_date && part(11, 13) < 24 && part(14, 16) < 60 && part(17, 19) < 60).then_some(Self(bytes))
    }

    /// From local seconds since 1970. A clock outside the years 1970 to 9999 is taken to be at that end.
    pub fn at(seconds: i64) -> Self {
        let seconds = seconds.clamp(0, LAST_SECOND);
        let (mut year, mut month, mut day) = (1970, 1, seconds / 86_400 + 1);
        while day > days_in_month(year, month) {
            day -= days_in_month(year, month);
            (year, month) = (year + month / 12, month % 12 + 1);
        }
        let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        Self::parse(&format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")).expect("a real time")
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a stamp is ASCII")
    }

    pub fn date(&self) -> &str {
        &self.as_str()[..10]
    }

    pub fn time(&self) -> &str {
        &self.as_str()[11..]
    }

    pub fn minute(&self) -> &str {
        &self.as_str()[11..16]
    }
}
