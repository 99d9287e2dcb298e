//! The one error type: bad input, explained in both languages.

use super::text::{Lang, Text};
use crate::text;
use std::fmt;

/// Input that cannot be used, with its cause. `Display` gives the English message.
///
/// ```
/// # #[cfg(feature = "match3")] {
/// use ashdeck::{Catalog, ErrorKind};
///
/// let error = Catalog::builtin().parse_spec(r#"{"game": "match3", "rules": {"rows": 0}}"#).err().unwrap();
/// assert_eq!(error.kind(), ErrorKind::BadSpec);
/// assert!(error.to_string().starts_with("rules.rows (line 1): expected a whole number"));
/// # }
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Error {
    kind: ErrorKind,
    text: Box<Text>,
}

/// What sort of thing went wrong. In JS it is the error's `kind`, in camel case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text that should be JSON is not.
    BadJson,
    /// A spec, or a change to one, is not valid.
    BadSpec,
    /// An op is malformed.
    BadOp,
    /// A save or a link is damaged.
    BadSave,
    /// A save, link or other stored thing needs a newer Ashdeck.
    Newer,
    /// A save was played by rules that this release does not have.
    OlderRules,
    /// Something is larger than its limit.
    Limit,
    /// A file or the browser's storage could not be read or written.
    Io,
    /// Any other input that cannot be used.
    #[default]
    BadInput,
    /// A game written in TypeScript does not compile, or breaks a rule for kernels as it runs.
    BadKernel,
}

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The message in both languages.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Gives the error a kind, unless the code that found the fault has given it one already.
    #[must_use]
    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind: if self.kind == ErrorKind::BadInput { kind } else { self.kind }, ..self }
    }

    /// Puts a field path or file name in front of the message.
    #[must_use]
    pub fn at(self, place: &str) -> Self {
        self.within(&Text::plain(place))
    }

    /// Puts a translated place, such as a line number, in front of the message.
    #[must_use]
    pub fn within(self, place: &Text) -> Self {
        Self { text: text!("{place}：{cause}", "{place}: {cause}", place = place, cause = self.text).into(), ..self }
    }
}

impl From<Text> for Error {
    fn from(text: Text) -> Self {
        Self { kind: ErrorKind::default(), text: Box::new(text) }
    }
}

/// Errors are equal when their messages are.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.text.get(Lang::En))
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
