//! Dotted paths into JSON, such as `rules.rows` and `cards.0.damage`.

use serde_json::{Map, Value};

pub(crate) fn keys(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|key| !key.is_empty())
}

pub(crate) fn join(parent: &str, child: &str) -> String {
    if parent.is_empty() || child.is_empty() { format!("{parent}{child}") } else { format!("{parent}.{child}") }
}

pub(crate) fn get<'a>(root: &'a Value, path: &str) -> Option<&'a Value> {
    keys(path).try_fold(root, |value, key| match value {
        Value::Array(items) => items.get(key.parse::<usize>().ok()?),
        _ => value.get(key),
    })
}

/// Writes `value` at `path`, making objects on the way. List items must exist already.
pub(crate) fn set(root: &mut Value, path: &str, value: Value) -> Option<()> {
    let mut place = root;
    for key in keys(path) {
        if place.is_null() {
            *place = Value::Object(Map::new());
        }
        place = match place {
            Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?)?,
            Value::Object(members) => members.entry(key).or_insert(Value::Null),
            _ => return None,
        };
    }
    *place = value;
    Some(())
}
