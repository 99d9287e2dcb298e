//! The one error type: bad input, explained in both languages.

use super::text::{Lang, Text};
use crate::text;
use std::fmt;

/// Input that cannot be used, with its cause. `Display` gives the English message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Text>);

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The message in both languages.
    pub fn text(&self) -> &Text {
        &self.0
    }

    /// Puts a field path or file name in front of the message.
    #[must_use]
    pub fn at(self, place: &str) -> Self {
        self.within(&Text::plain(place))
    }

    /// Puts a translated place, such as a line number, in front of the message.
    #[must_use]
    pub fn within(self, place: &Text) -> Self {
        text!("{place}：{cause}", "{place}: {cause}", place = place, cause = self.0).into()
    }
}

impl From<Text> for Error {
    fn from(text: Text) -> Self {
        Self(Box::new(text))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0.get(Lang::En))
    }
}

impl std::error::Error for Error {}

/// Makes an [`Error`] from the same arguments as [`text!`](crate::text).
#[macro_export]
macro_rules! error {
    ($($arguments:tt)*) => { $crate::Error::from($crate::text!($($arguments)*)) };
}

/// User text cut to a length that fits in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The choice that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, choices: &[&'a str]) -> Option<&'a str> {
    let name = excerpt(name).to_ascii_lowercase();
    // A bare key is compared with a path's last one.
    let distance = |choice: &&str| {
        let start =
            choice.bytes().rposition(|byte| byte == b'.').filter(|_| !name.contains('.')).map_or(0, |dot| dot + 1);
        strsim::levenshtein(&name, &choice[start..].to_ascii_lowercase())
    };
    choices.iter().copied().min_by_key(distance)
}

/// Says that `name` is no `what`, and gives the nearest choice and all the valid ones.
pub(crate) fn unknown(what: &Text, name: &str, choices: &[&str]) -> Error {
    let (name, valid) = (excerpt(name), choices.join(", "));
    match nearest(&name, choices) {
        Some(guess) => error!(
            "未知的{what}“{name}”；是想写“{guess}”吗？可用：{valid}",
            "unknown {what} \"{name}\"; did you mean \"{guess}\"? Valid: {valid}",
            what = what
        ),
        None => {
            error!("未知的{what}“{name}”；这里没有可选项", "unknown {what} \"{name}\"; there are none", what = what)
        }
    }
}
