//! A validated spec: the book's six-part skeleton around one game's fields.

use super::error::{Error, ErrorKind, Result, excerpt, unknown};
use super::facts::{Facts, Name};
use super::field::{self, Choice, Fault, Field, PARTS};
use super::game::{Game, Info};
use super::json::{line_of, parse_json};
use super::limits::LAST_SEED;
use super::loader::{self, Loader};
use super::path;
use super::preset::Preset;
use super::reader::Fields;
use super::rules::Rules;
use super::text::{Lang, Text};
use crate::{error, text};
use serde_json::{Map, Value, json};
use std::sync::{Arc, OnceLock};

/// Where a spec's JSON came from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin<'a> {
    /// The file's text, so that faults name a line.
    pub text: Option<&'a str>,
    /// The game was recognised, not named. Unknown keys and invariants are then warnings, since the
    /// book's own files hold some that it never prints.
    pub inferred: bool,
    /// The preset that its fields are laid over.
    pub preset: Option<&'a str>,
    /// The rules of the save that held it.
    pub rules_version: Option<u32>,
}

/// A spec that has been validated, with every default filled in.
///
/// ```
/// # #[cfg(feature = "match3")] {
/// let spec = ashdeck::Catalog::builtin().spec("match3")?;
/// let wider = spec.with(&[("rules.cols".into(), 9.into())])?;
/// assert_eq!(wider.json()["rules"]["cols"], 9);
/// # }
/// # Ok::<(), ashdeck::Error>(())
/// ```
#[derive(Clone)]
pub struct Spec {
    pub(crate) loader: Arc<dyn Loader>,
    value: Arc<Value>,
    text: Arc<OnceLock<String>>,
    pub(crate) fields: Arc<[Field]>,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) rules_version: u32,
    /// See [`Fields::added`].
    pub(crate) additions: &'static [&'static str],
    pub(crate) seed: u32,
    pub(crate) invariants: Vec<Name>,
    pub(crate) warnings: Vec<Text>,
}

impl Spec {
    /// Reads a spec of the game `G` from JSON text; `{}` gives the defaults.
    pub fn of<G: Game>(json: &str) -> Result<Self> {
        Self::load(&loader::of::<G>(), &parse_json(json)?, Origin { text: Some(json), ..Origin::default() })
    }

    /// Validates a spec of the loader's game.
    pub(crate) fn load(loader: &Arc<dyn Loader>, source: &Value, origin: Origin<'_>) -> Result<Self> {
        let loaded = match origin.preset {
            Some(name) => preset_source(&**loader, name).and_then(|mut base| {
                path::overlay(&mut base, source);
                Self::read(loader, &base, origin)
            }),
            None => Self::read(loader, source, origin),
        };
        loaded.map_err(|cause| cause.with_kind(ErrorKind::BadSpec))
    }

    fn read(loader: &Arc<dyn Loader>, source: &Value, origin: Origin<'_>) -> Result<Self> {
        let place = |(path, cause): Fault| -> Error {
            match origin.text.and_then(|text| line_of(text, &path)) {
                _ if path.is_empty() => cause,
                Some(line) => cause.within(&text!("{path}（第 {line} 行）", "{path} (line {line})")),
                None => cause.at(&path),
            }
        };
        let (facts, mut strays) = (loader.facts(), Vec::new());
        let known = (origin.inferred && source.get("invariant").is_some())
            .then(|| without_unknown_invariants(source, &facts.invariants, &mut strays));
        let source = known.as_ref().unwrap_or(source);
        let mut fields = Fields::new(source);
        fields.rules_version = playable_version(facts, origin.rules_version)?;
        let seed = read_identity(facts, &mut fields);
        let rules = loader.build(&mut fields);
        let invariants =
            fields.subset("invariant", &facts.invariants, &text!("要检查的性质", "The properties that are checked"));
        let shape = field::find_strays(&fields.declared, source, "", "", &mut strays);
        let stray = if origin.inferred { None } else { strays.drain(..).next() };
        if let Some(fault) = fields.fault.or(shape.err()).or(stray) {
            return Err(place(fault));
        }
        Ok(Self {
            loader: loader.clone(),
            value: fields.resolved.into(),
            text: Arc::default(),
            fields: fields.declared.into(),
            rules: rules?,
            rules_version: fields.rules_version,
            additions: fields.additions,
            seed,
            invariants,
            warnings: strays.into_iter().map(|(path, cause)| cause.at(&path).text().clone()).collect(),
        })
    }

    /// The game that the spec is for. Every game written in TypeScript has the id `kernel` here.
    pub fn info(&self) -> &'static Info {
        self.loader.info().unwrap_or(Info::OF_ANY_KERNEL)
    }

    pub(crate) fn facts(&self) -> &Facts {
        self.loader.facts()
    }

    /// The named specs of this spec's game.
    pub fn presets(&self) -> Vec<Preset> {
        self.loader.presets()
    }

    /// The game's spec of that name.
    pub fn preset(&self, name: &str) -> Result<Self> {
        Self::load(&self.loader, &json!({}), Origin { preset: Some(name), ..Origin::default() })
    }

    /// The game's default spec.
    pub(crate) fn usual(&self) -> Result<Self> {
        Self::load(&self.loader, &json!({}), Origin::default())
    }

    /// The fields whose values are not those in another spec of the game.
    pub(crate) fn changed_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let paths = self.fields.iter().map(|field| &*field.path);
        paths.filter(|path| path::get(self.json(), path) != path::get(other.json(), path))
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
        loader::compiled(self.rules.proxy(self.seed))
    }

    /// A copy with values changed, each named by a path such as `cards.0.damage` or `cards.heavy.damage`.
    /// An object is laid over the one that is there.
    pub fn with(&self, changes: &[(String, Value)]) -> Result<Self> {
        let mut source = self.json().clone();
        for (path, value) in changes {
            let now = path::get(&source, path).filter(|_| path::keys(path).next().is_some());
            let mut now = now.ok_or_else(|| self.unknown_path(path))?.clone();
            // `--set params.r=3.5` means the text "3.5" where the field is text.
            if now.is_string() && value.is_number() && self.takes_text(path) {
                now = value.to_string().into();
            } else {
                path::overlay(&mut now, value);
            }
            path::set(&mut source, path, now);
        }
        let origin = Origin { rules_version: Some(self.rules_version), ..Origin::default() };
        Ok(Self { warnings: self.warnings.clone(), ..Self::load(&self.loader, &source, origin)? })
    }

    /// A copy with another seed, which must be in range.
    pub(crate) fn reseeded(&self, seed: u32) -> Self {
        let mut spec = Self { seed, text: Arc::default(), ..self.clone() };
        Arc::make_mut(&mut spec.value)["seed"] = seed.into();
        spec
    }

    fn takes_text(&self, path: &str) -> bool {
        self.field_at(path).is_some_and(|field| matches!(field.kind, field::Kind::String { .. } | field::Kind::Phrase))
    }

    /// The declaration of the single value at a path.
    pub(crate) fn field_at(&self, path: &str) -> Option<&Field> {
        let path = path::numbered(&self.value, path)?;
        self.leaves().into_iter().find_map(|(leaf, field)| (leaf == path).then_some(field))
    }

    fn unknown_path(&self, path: &str) -> Error {
        const MOST_LISTED: usize = 80;
        let leaves = self.leaves();
        let valid: Vec<&str> = leaves
            .iter()
            .map(|leaf| leaf.0.as_str())
            .filter(|path| *path == "seed" || is_setting(path))
            .take(MOST_LISTED)
            .collect();
        unknown(&text!("路径", "path"), path, &valid).with_kind(ErrorKind::BadSpec)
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
        if name.is_empty() { self.facts().title.clone() } else { name }
    }

    pub(crate) fn schema(&self, lang: Lang) -> Value {
        let mut schema =
            json!({"$schema": "https://json-schema.org/draft/2020-12/schema", "title": self.facts().title.get(lang)});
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
    !matches!(
        path::keys(path).next(),
        Some("game" | "kernel" | "id" | "spec_version" | "name" | "seed" | "naming" | "invariant")
    )
}

fn preset_source(loader: &dyn Loader, name: &str) -> Result<Value> {
    let presets = loader.presets();
    match presets.iter().find(|preset| preset.name() == name) {
        Some(preset) => parse_json(&preset.json),
        None => Err(unknown(&text!("预设", "preset"), name, &presets.iter().map(Preset::name).collect::<Vec<_>>())),
    }
}

/// The version of the rules to play by. A save is never replayed under rules other than its own.
fn playable_version(facts: &Facts, saved: Option<u32>) -> Result<u32> {
    let Facts { id, rules_version: newest, oldest_rules_version: oldest, .. } = facts;
    match saved.unwrap_or(*newest) {
        version if version != *newest && facts.kernel.is_some() => Err(error!(
            "它是用 {id} 的另一份代码（{version:08x}）生成的，这里的是 {newest:08x}，无法照原样重放",
            "it was made with other code for {id} ({version:08x}) than is here ({newest:08x}), and cannot be replayed as it was"
        )
        .with_kind(ErrorKind::OlderRules)),
        version if version > *newest => Err(error!(
            "存档用的是 {id} 的第 {version} 版规则，这里只到第 {newest} 版，需要更新的 Ashdeck",
            "the save uses version {version} of the {id} rules and needs a newer Ashdeck; this one has version {newest}"
        )
        .with_kind(ErrorKind::Newer)),
        version if version < *oldest => Err(error!(
            "存档用的是 {id} 的第 {version} 版规则，这里最早只有第 {oldest} 版，无法照原样重放",
            "the save uses version {version} of the {id} rules and cannot be replayed as it was; the oldest here is version {oldest}"
        )
        .with_kind(ErrorKind::OlderRules)),
        version => Ok(version),
    }
}

fn without_unknown_invariants(source: &Value, known: &[Name], strays: &mut Vec<Fault>) -> Value {
    let (mut source, known) = (source.clone(), known.iter().map(|name| &**name).collect::<Vec<_>>());
    if let Some(Value::Array(listed)) = source.get_mut("invariant") {
        listed.retain(|entry| {
            let stray = entry.as_str().filter(|name| !known.contains(name));
            strays.extend(stray.map(|name| ("invariant".into(), unknown(&text!("性质", "invariant"), name, &known))));
            stray.is_none()
        });
    }
    source
}

/// Declares the part of the skeleton that is the same for every game, and returns the seed.
fn read_identity(facts: &Facts, fields: &mut Fields<'_>) -> u32 {
    let game = Choice { name: facts.id.clone(), label: facts.title.clone() };
    fields.pick("game", vec![game], text!("原型", "The prototype"));
    if let Some(file) = &facts.kernel {
        fields.string("kernel", file, 1000, text!("写着规则的文件", "The file that holds the rules"));
    }
    fields.string("id", &facts.id, 200, text!("这份规格的标识", "This spec's identifier"));
    fields.int("spec_version", 1, 1..=1, text!("规格格式的版本", "The version of the spec format"));
    fields.phrase(
        "name",
        &Text::default(),
        text!("页面标题；留空则用原型的名字", "The page's title; empty for the prototype's own"),
    );
    let seed = fields.int("seed", facts.seed, 1..=LAST_SEED, text!("随机种子", "The source of all chance"));
    for (path, word) in &facts.naming {
        fields.string(path, word, 200, text!("本游戏对这个摘要键的叫法", "The game's own word for this digest key"));
    }
    for part in PARTS {
        fields.resolved[part] = Value::Object(Map::new());
    }
    seed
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
