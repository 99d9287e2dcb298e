//! Declaring a field and reading it are one call, so the two cannot drift apart.

use super::field::{Fault, Field, Kind};
use super::json::parse_json;
use super::path;
use super::text::{Lang, Text};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// The spec as a game's [`new`](crate::Game::new) sees it.
///
/// Each method declares one field and returns its value, or its default if the spec omits it.
/// A bad value also returns the default: the fault is kept and reported when reading is done.
pub struct Fields<'a> {
    source: &'a Value,
    pub(crate) resolved: Value,
    pub(crate) declared: Vec<Field>,
    pub(crate) fault: Option<Fault>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(source: &'a Value) -> Self {
        Self { source, resolved: Value::Null, declared: Vec::new(), fault: None }
    }

    fn read(&mut self, path: &'static str, default: Value, kind: Kind, about: Text) -> Value {
        let value = self.given(path, &kind).unwrap_or(&default).clone();
        self.record(Field { path, about, default, kind }, value.clone());
        value
    }

    fn given(&mut self, path: &str, kind: &Kind) -> Option<&'a Value> {
        let value = path::get(self.source, path)?;
        if let Err(cause) = kind.check(value) {
            self.fault.get_or_insert((path.to_owned(), cause));
            return None;
        }
        Some(value)
    }

    fn record(&mut self, field: Field, value: Value) {
        path::set(&mut self.resolved, field.path, value);
        self.declared.push(field);
    }

    /// A whole number within a range.
    pub fn int<T: Copy + Into<i64> + TryFrom<i64>>(
        &mut self,
        path: &'static str,
        default: T,
        range: RangeInclusive<T>,
        about: Text,
    ) -> T {
        let kind = Kind::Int { min: (*range.start()).into(), max: (*range.end()).into() };
        let value = self.read(path, Value::from(default.into()), kind, about);
        value.as_i64().and_then(|number| T::try_from(number).ok()).unwrap_or(default)
    }

    /// True or false.
    pub fn flag(&mut self, path: &'static str, default: bool, about: Text) -> bool {
        self.read(path, default.into(), Kind::Flag, about) == true
    }

    /// One of some named values. The first is the default.
    pub fn choice<T: Copy>(&mut self, path: &'static str, options: &[(&'static str, T)], about: Text) -> T {
        let names = options.iter().map(|option| option.0).collect();
        let chosen = self.read(path, options[0].0.into(), Kind::Choice(names), about);
        options.iter().find(|option| chosen == option.0).unwrap_or(&options[0]).1
    }

    /// An id, a row of a board or other text that is the same in every language.
    pub fn string(&mut self, path: &'static str, default: &str, longest: usize, about: Text) -> String {
        self.read(path, default.into(), Kind::String { longest }, about).as_str().unwrap_or(default).to_owned()
    }

    /// Text for players: a string, or `{"zh":…,"en":…}` in which a missing language uses the other.
    pub fn phrase(&mut self, path: &'static str, default: &Text, about: Text) -> Text {
        let (zh, en) = (default.get(Lang::Zh), default.get(Lang::En));
        let default = if zh == en { zh.into() } else { json!({"zh": zh, "en": en}) };
        let value = self.read(path, default, Kind::Phrase, about);
        Text::each(|lang| {
            let (own, other) = if lang == Lang::Zh { ("zh", "en") } else { ("en", "zh") };
            value.get(own).or(value.get(other)).unwrap_or(&value).as_str().unwrap_or("").to_owned()
        })
    }

    /// A list whose `default` is JSON text and whose entries are read by `item`.
    ///
    /// Paths inside `item` start at the entry; the empty path is the entry itself.
    pub fn list<T>(
        &mut self,
        path: &'static str,
        default: &str,
        length: RangeInclusive<usize>,
        about: Text,
        item: impl Fn(&mut Fields<'_>) -> T,
    ) -> Vec<T> {
        let mut items = Vec::new();
        self.read_list(path, default, length, about, &mut |entry| items.push(item(entry)));
        // The first call only collected the entry's declarations.
        items.remove(0);
        items
    }

    fn read_list(
        &mut self,
        path: &'static str,
        default: &str,
        length: RangeInclusive<usize>,
        about: Text,
        item: &mut dyn FnMut(&mut Fields<'_>),
    ) {
        let mut probe = Fields::new(&Value::Null);
        item(&mut probe);
        let kind = Kind::List { min: *length.start(), max: *length.end(), item: probe.declared };
        let default = parse_json(default).expect("a list's default is valid JSON");
        let entries = self.given(path, &kind).unwrap_or(&default).as_array().map_or(&[][..], Vec::as_slice);
        let mut resolved = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let mut fields = Fields::new(entry);
            item(&mut fields);
            if let Some((inner, cause)) = fields.fault {
                self.fault.get_or_insert((path::join(&format!("{path}.{index}"), &inner), cause));
            }
            resolved.push(fields.resolved);
        }
        self.record(Field { path, about, default, kind }, Value::Array(resolved));
    }

    /// The `invariant` list: any of `names`, all by default.
    pub(crate) fn subset(&mut self, path: &'static str, names: &[&'static str], about: &Text) -> Vec<&'static str> {
        let options: Vec<_> = names.iter().map(|name| (*name, *name)).collect();
        self.list(path, &Value::from(names).to_string(), 0..=64, about.clone(), |entry| {
            entry.choice("", &options, about.clone())
        })
    }
}
