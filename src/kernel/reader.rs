//! Declaring a field and reading it are one call, so the two cannot drift apart.

use super::facts::Name;
use super::field::{Choice, Fault, Field, Kind};
use super::json::parse_json;
use super::path;
use super::text::{Lang, Text};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// The spec as a game's [`new`](crate::Game::new) sees it.
///
/// Each method declares one field and returns its value, or its default if the spec omits it.
/// A bad value also returns the default: the fault is kept and reported when reading is done.
///
/// ```
/// use ashdeck::{Fields, text};
///
/// fn read(fields: &mut Fields<'_>) -> (u8, bool) {
///     let stones = fields.int("state.stones", 21, 1..=60, text!("开局的石子数", "Stones at the start"));
///     let ends = [("wins", text!("获胜", "Wins"), true), ("loses", text!("告负", "Loses"), false)];
///     (stones, fields.options("rules.last", &ends, text!("取到最后一颗的人", "Whoever takes the last stone")))
/// }
/// ```
pub struct Fields<'a> {
    source: &'a Value,
    pub(crate) resolved: Value,
    pub(crate) declared: Vec<Field>,
    pub(crate) fault: Option<Fault>,
    pub(crate) rules_version: u32,
    pub(crate) additions: &'static [&'static str],
}

impl<'a> Fields<'a> {
    pub(crate) fn new(source: &'a Value) -> Self {
        Self {
            source,
            resolved: Value::Null,
            declared: Vec::new(),
            fault: None,
            rules_version: u32::MAX,
            additions: &[],
        }
    }

    /// The version of the rules to play by: the game's present one, or that of an older save.
    pub fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// Names the fields and groups that came after a release. Older saves lack them, so their defaults can never
    /// change, and a link need not hold one that is at its default.
    pub(crate) fn added(&mut self, paths: &'static [&'static str]) {
        self.additions = paths;
    }

    /// Whether a value was given, rather than left to its default.
    pub(crate) fn has(&self, path: &str) -> bool {
        path::get(self.source, path).is_some()
    }

    pub(crate) fn read(&mut self, path: impl Into<Name>, default: Value, kind: Kind, about: Text) -> Value {
        let path = path.into();
        let value = self.given(&path, &kind).unwrap_or(&default).clone();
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
        path::set(&mut self.resolved, &field.path, value);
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
        let labelled: Vec<_> = options.iter().map(|&(name, value)| (name, Text::plain(name), value)).collect();
        self.options(path, &labelled, about)
    }

    /// Like [`choice`](Self::choice), with the label that a form shows for each value.
    pub fn options<T: Copy>(&mut self, path: &'static str, options: &[(&'static str, Text, T)], about: Text) -> T {
        let choices = options.iter().map(|(name, label, _)| Choice { name: (*name).into(), label: label.clone() });
        options[self.pick(path, choices.collect(), about)].2
    }

    /// The place of the chosen value among `choices`.
    pub(crate) fn pick(&mut self, path: &'static str, choices: Vec<Choice>, about: Text) -> usize {
        let chosen = self.read(path, choices[0].name.clone().into(), Kind::Choice(choices.clone()), about);
        choices.iter().position(|choice| chosen == *choice.name).unwrap_or(0)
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
        let default = parse_json(default).expect("a list's default is valid JSON");
        self.read_list(path.into(), default, length, about, &mut |entry| items.push(item(entry)));
        // The first call only collected the entry's declarations.
        items.remove(0);
        items
    }

    pub(crate) fn read_list(
        &mut self,
        path: Name,
        default: Value,
        length: RangeInclusive<usize>,
        about: Text,
        item: &mut dyn FnMut(&mut Fields<'_>),
    ) {
        let rules_version = self.rules_version;
        let mut probe = Fields { rules_version, ..Fields::new(&Value::Null) };
        item(&mut probe);
        let kind = Kind::List { min: *length.start(), max: *length.end(), item: probe.declared };
        let entries = self.given(&path, &kind).unwrap_or(&default).as_array().map_or(&[][..], Vec::as_slice);
        let mut resolved = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let mut fields = Fields { rules_version, ..Fields::new(entry) };
            item(&mut fields);
            if let Some((inner, cause)) = fields.fault {
                self.fault.get_or_insert((path::join(&format!("{path}.{index}"), &inner), cause));
            }
            resolved.push(fields.resolved);
        }
        self.record(Field { path, about, default, kind }, Value::Array(resolved));
    }

    /// The `invariant` list: any of `names`, all by default.
    pub(crate) fn subset(&mut self, path: &'static str, names: &[Name], about: &Text) -> Vec<Name> {
        if names.is_empty() {
            return self.list(path, "[]", 0..=0, about.clone(), |entry| entry.string("", "", 64, about.clone()).into());
        }
        let choices: Vec<_> =
            names.iter().map(|name| Choice { name: name.clone(), label: Text::plain(name) }).collect();
        self.list(path, &json!(names).to_string(), 0..=64, about.clone(), |entry| {
            names[entry.pick("", choices.clone(), about.clone())].clone()
        })
    }
}
