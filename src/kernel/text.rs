//! Text that exists in both languages, so a missing translation does not compile.

use std::borrow::Cow;
use std::fmt;

/// A language that players read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    /// Simplified Chinese.
    Zh,
    /// English.
    #[default]
    En,
}

impl Lang {
    /// Chinese for any `zh` language tag, English for every other.
    pub fn from_tag(tag: &str) -> Self {
        if tag.to_ascii_lowercase().starts_with("zh") { Self::Zh } else { Self::En }
    }
}

/// One phrase in Chinese and English. Build it with [`text!`](crate::text).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    zh: Cow<'static, str>,
    en: Cow<'static, str>,
}

impl Text {
    /// A fixed phrase; usable in constants.
    pub const fn new(zh: &'static str, en: &'static str) -> Self {
        Self { zh: Cow::Borrowed(zh), en: Cow::Borrowed(en) }
    }

    /// Text that reads the same in both languages: a number, an id, something the user typed.
    pub fn plain(value: impl fmt::Display) -> Self {
        Self::format(format_args!("{value}"), format_args!("{value}"))
    }

    /// Renders the phrase once for each language.
    pub fn each(render: impl Fn(Lang) -> String) -> Self {
        Self { zh: render(Lang::Zh).into(), en: render(Lang::En).into() }
    }

    /// Joins a list with each language's own comma.
    pub fn list(items: &[Text]) -> Self {
        Self::each(|lang| {
            let words: Vec<&str> = items.iter().map(|item| item.get(lang)).collect();
            words.join(if lang == Lang::Zh { "、" } else { ", " })
        })
    }

    #[doc(hidden)]
    #[inline(never)]
    pub fn format(zh: fmt::Arguments<'_>, en: fmt::Arguments<'_>) -> Self {
        let render = |words: fmt::Arguments<'_>| words.as_str().map_or_else(|| words.to_string().into(), Cow::Borrowed);
        Self { zh: render(zh), en: render(en) }
    }

    /// The phrase in one language.
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::Zh => &self.zh,
            Lang::En => &self.en,
        }
    }

    /// True when there is nothing to read in either language.
    pub fn is_empty(&self) -> bool {
        self.zh.is_empty() && self.en.is_empty()
    }
}

/// Formats a [`Text`] from a Chinese and an English template.
///
/// Plain values are captured by name; other `Text`s are passed after the templates.
///
/// ```
/// use ashdeck::{Lang, text};
/// let (card, damage) = (text!("重击", "Heavy"), 14);
/// let line = text!("{card}造成 {damage} 点伤害", "{card} deals {damage}", card = card);
/// assert_eq!(line.get(Lang::En), "Heavy deals 14");
/// ```
#[macro_export]
macro_rules! text {
    ($zh:literal, $en:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Text::format(
            format_args!($zh $(, $name = $value.get($crate::Lang::Zh))*),
            format_args!($en $(, $name = $value.get($crate::Lang::En))*),
        )
    };
}
