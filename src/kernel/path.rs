//! Dotted paths into JSON, such as `rules.rows`, `cards.0.damage` and `cards.heavy.damage`.

use serde_json::{Map, Value};

pub(crate) fn keys(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|key| !key.is_empty())
}

pub(crate) fn join(parent: &str, child: &str) -> String {
    if parent.is_empty() || child.is_empty() { format!("{parent}{child}") } else { format!("{parent}.{child}") }
}

/// A list's entry is named by its place, or else by its `id`.
fn index(items: &[Value], key: &str) -> Option<usize> {
    key.parse().ok().or_else(|| items.iter().position(|item| item["id"] == key)).filter(|index| *index < items.len())
}

pub(crate) fn get<'a>(root: &'a Value, path: &str) -> Option<&'a Value> {
    keys(path).try_fold(root, |value, key| match value {
        Value::Array(items) => Some(&items[index(items, key)?]),
        _ => value.get(key),
    })
}

/// The path with every list entry named by its place, if there is a value at it.
pub(crate) fn numbered(root: &Value, path: &str) -> Option<String> {
    let step = |(value, before): (_, String), key| {
        let place = Value::as_array(value).and_then(|items| index(items, key)).map(|index| index.to_string());
        Some((get(value, key)?, join(&before, place.as_deref().unwrap_or(key))))
    };
    keys(path).try_fold((root, String::new()), step).map(|(_, path)| path)
}

/// Writes `value` at `path`, making objects on the way. List items must exist already.
pub(crate) fn set(root: &mut Value, path: &str, value: Value) -> Option<()> {
    let mut place = root;
    for key in keys(path) {
        if place.is_null() {
            *place = Value::Object(Map::new());
        }
        place = match place {
            Value::Array(items) => index(items, key).map(|index| &mut items[index])?,
            Value::Object(members) => members.entry(key).or_insert(Value::Null),
            _ => return None,
        };
    }
    *place = value;
    Some(())
}

/// Takes an object's member away, keeping the order of the rest.
pub(crate) fn remove(root: &mut Value, path: &str) -> Option<Value> {
    let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
    keys(parent).try_fold(root, |value, key| value.get_mut(key))?.as_object_mut()?.shift_remove(key)
}

/// Lays an object over `base`, member by member. Any other value, or a phrase, takes its place whole.
pub(crate) fn overlay(base: &mut Value, over: &Value) {
    let is_phrase = |members: &Map<String, Value>| members.contains_key("zh") || members.contains_key("en");
    match (base, over) {
        (Value::Object(own), Value::Object(members)) if !is_phrase(own) => {
            members.iter().for_each(|(key, member)| overlay(own.entry(key).or_insert(Value::Null), member));
        }
        (base, _) => base.clone_from(over),
    }
}
