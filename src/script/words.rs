//! Text as a kernel gives it.

use crate::{Lang, Text};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

/// A string, a number, or `{zh, en}` in which a missing or empty language uses the other.
#[derive(Clone, Default)]
pub(super) struct Words(pub Text);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(reader)?;
        let given = |tags: [&str; 2]| tags.iter().filter_map(|tag| value.get(tag)).min_by_key(|words| *words == "");
        let own = |tags| match given(tags).unwrap_or(&value) {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        let (zh, en) =
            own(["zh", "en"]).zip(own(["en", "zh"])).ok_or_else(|| Error::custom("expected text or {zh, en}"))?;
        Ok(Self(Text::each(|lang| if lang == Lang::Zh { &zh } else { &en }.clone())))
    }
}

pub(super) fn texts(words: Vec<Words>) -> Vec<Text> {
    words.into_iter().map(|words| words.0).collect()
}

/// `maxChain` as "Max chain": the label of a name that has none.
pub(super) fn spelt_out(name: &str) -> Text {
    let mut label = String::new();
    for letter in name.chars() {
        match label.chars().last() {
            None => label.extend(letter.to_uppercase()),
            Some(last) if letter.is_uppercase() && !last.is_uppercase() => {
                label.extend([' '].into_iter().chain(letter.to_lowercase()))
            }
            _ => label.push(letter),
        }
    }
    Text::plain(label)
}
