//! A validated spec: the book's six-part skeleton around one game's fields.

use super::error::{Error, Result, excerpt, unknown};
use super::field::{self, Fault, Field, PARTS};
use super::game::{Game, Info};
use super::json::{line_of, parse_json};
use super::limits::LAST_SEED;
use super::path;
use super::reader::Fields;
use super::rules::Rules;
use super::text::{Lang, Text};
use crate::{error, text};
use serde_json::{Map, Value, json};
use std::sync::{Arc, OnceLock};

/// How to make one game's rules from a spec.
#[derive(Clone, Copy)]
pub(crate) struct Loader {
    pub info: &'static Info,
    invariants: fn() -> Vec<&'static str>,
    build: fn(&mut Fields<'_>) -> Result<Arc<dyn Rules>>,
}

impl Loader {
    pub fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            invariants: || G::INVARIANTS.iter().map(|invariant| invariant.name).collect(),
            build: |fields| Ok(Arc::new(G::new(fields)?)),
        }
    }

    /// Validates a spec. `text` is the file that it came from, if any, so that faults name a line.
    ///
    /// Where the game was only `inferred`, unknown keys are warnings: the book's own files hold
    /// fields that it never prints.
    pub fn load(self, source: &Value, inferred: bool, text: Option<&str>) -> Result<Spec> {
        let place = |(path, cause): Fault| -> Error {
            match text.and_then(|text| line_of(text, &path)) {
                _ if path.is_empty() => cause,
                Some(line) => cause.within(&text!("{path}（第 {line} 行）", "{path} (line {line})")),
                None => cause.at(&path),
            }
        };
        let mut fields = Fields::new(source);
        let seed = self.read_identity(&mut fields);
        let rules = (self.build)(&mut fields);
        let invariants =
            fields.subset("invariant", &(self.invariants)(), &text!("要检查的性质", "The properties that are checked"));
        let mut strays = Vec::new();
        let shape = field::find_strays(&fields.declared, source, "", "", &mut strays);
        let stray = if inferred { None } else { strays.drain(..).next() };
        if let Some(fault) = fields.fault.or(shape.err()).or(stray) {
            return Err(place(fault));
        }
        let warnings = strays.into_iter().map(|(path, cause)| cause.at(&path).text().clone()).collect();
        Ok(Spec {
            loader: self,
            value: fields.resolved,
            text: Arc::default(),
            fields: fields.declared.into(),
            rules: rules?,
            seed,
            invariants,
            warnings,
        })
    }

    fn read_identity(self, fields: &mut Fields<'_>) -> u32 {
        let info = self.info;
        fields.choice("game", &[(info.id, ())], text!("原型", "The prototype"));
        fields.string("id", info.id, 200, text!("这份规格的标识", "This spec's identifier"));
        fields.int("spec_version", 1, 1..=1, text!("规格格式的版本", "The version of the spec format"));
        fields.phrase(
            "name",
            &Text::default(),
            text!("页面标题；留空则用原型的名字", "The page's title; empty for the prototype's own"),
        );
        let seed = fields.int("seed", info.seed, 1..=LAST_SEED, text!("随机种子", "The source of all chance"));
        for (path, word) in info.naming.by_path() {
            fields.string(
                path,
                word,
                200,
                text!("本游戏对这个摘要键的叫法", "The game's own word for this digest key"),
            );
        }
        for part in PARTS {
            fields.resolved[part] = Value::Object(Map::new());
        }
        seed
    }
}

/// A spec that has been validated, with every default filled in.
#[derive(Clone)]
pub struct Spec {
    loader: Loader,
    value: Value,
    text: Arc<OnceLock<String>>,
    pub(crate) fields: Arc<[Field]>,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) seed: u32,
    pub(crate) invariants: Vec<&'static str>,
    pub(crate) warnings: Vec<Text>,
}

impl Spec {
    /// Reads a spec of the game `G` from JSON text; `{}` gives the defaults.
    pub fn of<G: Game>(json: &str) -> Result<Self> {
        Loader::of::<G>().load(&parse_json(json)?, false, Some(json))
    }

    /// The game that the spec is for.
    pub fn info(&self) -> &'static Info {
        self.loader.info
    }

    /// The whole spec as JSON.
    pub fn json(&self) -> &Value {
        &self.value
    }

    /// The spec as one line of JSON. It is written once, since a page asks after every move.
    pub(crate) fn text(&self) -> &str {
        self.text.get_or_init(|| self.value.to_string())
    }

    /// The game's proxy metrics.
    pub fn proxy(&self) -> Value {
        self.rules.proxy(self.seed)
    }

    /// A copy with values replaced, each named by a path such as `cards.0.damage`.
    pub fn with(&self, changes: &[(String, Value)]) -> Result<Self> {
        let mut source = self.value.clone();
        for (path, value) in changes {
            self.check_path(&source, path)?;
            // `--set params.r=3.5` means the text "3.5" where the field is text.
            let as_text =
                path::get(&source, path).is_some_and(Value::is_string) && value.is_number() && self.takes_text(path);
            path::set(&mut source, path, if as_text { value.to_string().into() } else { value.clone() });
        }
        Ok(Self { warnings: self.warnings.clone(), ..self.loader.load(&source, false, None)? })
    }

    /// A copy with another seed, which must be in range.
    pub(crate) fn reseeded(&self, seed: u32) -> Self {
        let mut spec = Self { seed, text: Arc::default(), ..self.clone() };
        spec.value["seed"] = seed.into();
        spec
    }

    fn takes_text(&self, path: &str) -> bool {
        self.leaves()
            .iter()
            .any(|(leaf, field)| leaf == path && matches!(field.kind, field::Kind::String { .. } | field::Kind::Phrase))
    }

    fn check_path(&self, source: &Value, path: &str) -> Result<()> {
        if path::keys(path).next().is_some() && path::get(source, path).is_some() {
            return Ok(());
        }
        const MOST_LISTED: usize = 80;
        let leaves = self.leaves();
        let valid: Vec<&str> = leaves
            .iter()
            .map(|leaf| leaf.0.as_str())
            .filter(|path| *path == "seed" || is_setting(path))
            .take(MOST_LISTED)
            .collect();
        Err(unknown(&text!("路径", "path"), path, &valid))
    }

    /// Every single value in the spec, by path.
    pub(crate) fn leaves(&self) -> Vec<(String, &Field)> {
        let mut found = Vec::new();
        field::leaves(&self.fields, &self.value, "", &mut found);
        found
    }

    /// The spec's own name, or else the game's title.
    pub(crate) fn title(&self) -> Text {
        let name = Fields::new(&self.value).phrase("name", &Text::default(), Text::default());
        if name.is_empty() { self.info().title.clone() } else { name }
    }

    pub(crate) fn schema(&self, lang: Lang) -> Value {
        let mut schema =
            json!({"$schema": "https://json-schema.org/draft/2020-12/schema", "title": self.info().title.get(lang)});
        for (key, value) in field::schema(&self.fields, "", lang).as_object().into_iter().flatten() {
            schema[key] = value.clone();
        }
        for part in PARTS {
            schema["properties"][part] = field::schema(&self.fields, part, lang);
        }
        schema
    }
}

/// Whether a path is one of the game's own fields, not the skeleton's identity or labels.
pub(crate) fn is_setting(path: &str) -> bool {
    !matches!(path::keys(path).next(), Some("game" | "id" | "spec_version" | "name" | "seed" | "naming" | "invariant"))
}

/// The game that a spec names, or for the book's files, which name none, the one that it looks like.
pub(crate) fn game_of(source: &Value) -> Result<Option<(&str, bool)>> {
    let has = |path| path::get(source, path).is_some();
    Ok(match source.get("game") {
        _ if !source.is_object() => {
            return Err(field::mismatch(&text!("规格（JSON 对象）", "a spec (a JSON object)"), source));
        }
        Some(Value::String(id)) => Some((id, false)),
        Some(other) => return Err(field::mismatch(&text!("原型的 id", "the id of a prototype"), other).at("game")),
        None if has("cards") => Some(("combat", true)),
        None if has("rules.types") || has("rules.minRun") => Some(("match3", true)),
        None => None,
    })
}

/// Reads `PATH=VALUE`, where the value is JSON or a bare word.
pub(crate) fn parse_assignment(assignment: &str) -> Result<(String, Value)> {
    let Some((path, value)) = assignment.split_once('=') else {
        let found = excerpt(assignment);
        return Err(error!(
            "应写成 路径=值，例如 rules.rows=6，实际是“{found}”",
            "expected PATH=VALUE, such as rules.rows=6, found \"{found}\""
        ));
    };
    Ok((path.trim().to_owned(), parse_value(value)?))
}

/// JSON, or else a bare word. Text that starts like JSON must be JSON.
pub(crate) fn parse_value(text: &str) -> Result<Value> {
    let text = text.trim();
    match parse_json(text) {
        Err(_) if !text.starts_with(['[', '{', '"']) => Ok(text.into()),
        // Digits that a float cannot hold stay text, so a decimal field receives them exactly.
        Ok(value) if value.is_f64() && !text.eq(&value.to_string()) => Ok(text.into()),
        parsed => parsed,
    }
}
