//! A field's declaration, and all that follows from it: validation, unknown keys, JSON Schema.

use super::error::{Error, Result, excerpt, unknown};
use super::facts::Name;
use super::path;
use super::text::{Lang, Text};
use crate::{error, text};
use serde_json::{Map, Value, json};

#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// Dotted, from the spec's root or the enclosing list item; empty for a bare list item.
    pub path: Name,
    pub about: Text,
    pub default: Value,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Int {
        min: i64,
        max: i64,
    },
    Flag,
    Choice(Vec<Choice>),
    String {
        longest: usize,
    },
    /// A string, or `{"zh":…,"en":…}`.
    Phrase,
    List {
        min: usize,
        max: usize,
        item: Vec<Field>,
    },
}

/// One of the values that a field may be given.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub name: Name,
    /// What a form calls it.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a page uses it"))]
    pub label: Text,
}

impl Choice {
    pub fn names(choices: &[Self]) -> Vec<&str> {
        choices.iter().map(|choice| &*choice.name).collect()
    }
}

/// Characters in one language of a phrase.
pub(crate) const LONGEST_PHRASE: usize = 20_000;

impl Kind {
    /// Checks the value itself; a list's items are checked as they are read.
    pub fn check(&self, value: &Value) -> Result<()> {
        let is_text = |value: &Value, longest| value.as_str().is_some_and(|text| text.chars().count() <= longest);
        let fits = match self {
            Self::Int { min, max } => value.as_i64().is_some_and(|number| (*min..=*max).contains(&number)),
            Self::Flag => value.is_boolean(),
            Self::Choice(choices) => choices.iter().any(|choice| *value == *choice.name),
            Self::String { longest } => is_text(value, *longest),
            Self::Phrase => match value {
                Value::Object(by_language) => {
                    !by_language.is_empty()
                        && by_language
                            .iter()
                            .all(|(tag, text)| matches!(tag.as_str(), "zh" | "en") && is_text(text, LONGEST_PHRASE))
                }
                _ => is_text(value, LONGEST_PHRASE),
            },
            Self::List { min, max, .. } => value.as_array().is_some_and(|items| (*min..=*max).contains(&items.len())),
        };
        if fits { Ok(()) } else { Err(mismatch(&self.describe(), value)) }
    }

    /// The values that are allowed, as a phrase.
    pub fn describe(&self) -> Text {
        match self {
            Self::Int { min, max } if min == max => Text::plain(min),
            Self::Int { min, max } => text!("{min} 到 {max} 的整数", "a whole number from {min} to {max}"),
            Self::Flag => text!("true 或 false", "true or false"),
            Self::Choice(choices) => {
                let names = Choice::names(choices).join(", ");
                text!("{names} 之一", "one of {names}")
            }
            Self::String { longest } => text!("最多 {longest} 个字符的文字", "text of at most {longest} characters"),
            Self::Phrase => text!(
                "文字或 {{\"zh\":…,\"en\":…}}（各最多 {LONGEST_PHRASE} 个字符）",
                "text or {{\"zh\":…,\"en\":…}}, at most {LONGEST_PHRASE} characters each"
            ),
            Self::List { min, max, .. } => text!("{min} 到 {max} 项的列表", "a list of {min} to {max} items"),
        }
    }
}

pub(crate) fn mismatch(expected: &Text, value: &Value) -> Error {
    let found = match value.as_array().map(Vec::len) {
        Some(items) => text!("{items} 项的列表", "a list of {items}"),
        None => Text::plain(excerpt(&value.to_string())),
    };
    error!("应为 {expected}，实际是 {found}", "expected {expected}, found {found}", expected = expected, found = found)
}

/// Keys that people use for remarks; they are allowed anywhere and mean nothing.
pub(crate) fn is_remark(key: &str) -> bool {
    matches!(key, "$schema" | "note" | "comment") || key.starts_with('_')
}

/// The keys that are valid directly under `group`, in declared order.
fn keys_under<'a>(fields: &'a [Field], group: &str) -> Vec<&'a str> {
    let mut keys = Vec::new();
    for field in fields {
        let rest = if group.is_empty() {
            Some(&*field.path)
        } else {
            field.path.strip_prefix(group).and_then(|rest| rest.strip_prefix('.'))
        };
        keys.extend(rest.and_then(|rest| path::keys(rest).next()).filter(|key| !keys.contains(key)));
    }
    keys
}

/// The parts of the skeleton, which every spec has even when a game declares nothing in them.
pub(crate) const PARTS: [&str; 3] = ["state", "rules", "params"];

/// A fault and the path at which it sits.
pub(crate) type Fault = (String, Error);

/// Collects the keys of `value` that no field declares. A part that is not an object is an error.
pub(crate) fn find_strays(
    fields: &[Field],
    value: &Value,
    base: &str,
    group: &str,
    strays: &mut Vec<Fault>,
) -> Result<(), Fault> {
    const MOST_REPORTED: usize = 100;
    let here = path::join(base, group);
    if let Some(field) = fields.iter().find(|field| field.path == group) {
        if let (Kind::List { item, .. }, Value::Array(items)) = (&field.kind, value) {
            for (index, entry) in items.iter().enumerate() {
                find_strays(item, entry, &path::join(&here, &index.to_string()), "", strays)?;
            }
        }
        return Ok(());
    }
    let Value::Object(members) = value else { return Err((here, mismatch(&text!("对象", "an object"), value))) };
    let mut valid = keys_under(fields, group);
    if here.is_empty() {
        valid.extend(PARTS.iter().filter(|part| keys_under(fields, part).is_empty()));
    }
    for (key, member) in members {
        if valid.contains(&key.as_str()) {
            find_strays(fields, member, base, &path::join(group, key), strays)?;
        } else if !is_remark(key) && strays.len() < MOST_REPORTED {
            strays.push((path::join(&here, &excerpt(key)), stray(fields, key, &valid)));
        }
    }
    Ok(())
}

/// A field in the wrong part is a commoner slip than a misspelt one, so look for that first.
fn stray(fields: &[Field], key: &str, valid: &[&str]) -> Error {
    match fields
        .iter()
        .map(|field| &field.path)
        .find(|path| path.rsplit('.').next() == Some(key) && !path.starts_with("naming."))
    {
        Some(home) => error!("未知的键“{key}”；是想写 {home} 吗？", "unknown key \"{key}\"; did you mean {home}?"),
        None => unknown(&text!("键", "key"), key, valid),
    }
}

/// The JSON Schema of the object at `group`, or of the single field there.
pub(crate) fn schema(fields: &[Field], group: &str, lang: Lang) -> Value {
    let Some(field) = fields.iter().find(|field| field.path == group) else {
        let mut properties = Map::new();
        for key in keys_under(fields, group) {
            properties.insert(key.to_owned(), schema(fields, &path::join(group, key), lang));
        }
        let remarks = json!({"^(_|\\$schema$|note$|comment$)": {}});
        return json!({"type": "object", "properties": properties, "patternProperties": remarks, "additionalProperties": false});
    };
    let mut entry = match &field.kind {
        Kind::Int { min, max } => json!({"type": "integer", "minimum": min, "maximum": max}),
        Kind::Flag => json!({"type": "boolean"}),
        Kind::Choice(choices) => json!({"type": "string", "enum": Choice::names(choices)}),
        Kind::String { longest } => json!({"type": "string", "maxLength": longest}),
        Kind::Phrase => {
            let text = json!({"type": "string", "maxLength": LONGEST_PHRASE});
            json!({"anyOf": [text, {"type": "object", "properties": {"zh": text, "en": text}, "minProperties": 1, "additionalProperties": false}]})
        }
        Kind::List { min, max, item } => {
            json!({"type": "array", "minItems": min, "maxItems": max, "items": schema(item, "", lang)})
        }
    };
    entry["description"] = field.about.get(lang).into();
    entry["default"] = field.default.clone();
    entry
}

/// Every single value in a resolved spec with its full path, list items included.
pub(crate) fn leaves<'a>(fields: &'a [Field], value: &Value, base: &str, found: &mut Vec<(String, &'a Field)>) {
    for field in fields {
        let here = path::join(base, &field.path);
        match (&field.kind, path::get(value, &field.path)) {
            (Kind::List { item, .. }, Some(Value::Array(items))) => {
                for (index, entry) in items.iter().enumerate() {
                    leaves(item, entry, &path::join(&here, &index.to_string()), found);
                }
            }
            _ => found.push((here, field)),
        }
    }
}
