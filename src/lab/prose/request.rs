//! An element with its scenario, and the spec and the claim that they come to.

use super::knob;
use crate::kernel::error::unknown;
use crate::kernel::field::mismatch;
use crate::kernel::json::parse_json;
use crate::kernel::shelf::{Opened, Shelf};
use crate::kernel::spec::parse_value;
use crate::kernel::{ops, save};
use crate::lab::report::printed::Printed;
use crate::lab::studies::Study;
use crate::lab::sweep::plan::{Changes, Variant};
use crate::{Lang, Result, Spec, error, text};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

pub type Attributes = BTreeMap<String, String>;

/// What any element may say of its game, or take from its scenario.
const SHARED: &str = "for game spec preset seed set ops seeds games study options vary variants";
const OF_HTML: &str = "id class style title lang dir hidden slot role tabindex translate markdown";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Scenario,
    Knob,
    Number,
    Table,
    Chart,
    Claim,
    Prototype,
}

impl Kind {
    pub(crate) const TAGS: [(&str, Self); 7] = [
        ("ashdeck-scenario", Self::Scenario),
        ("ashdeck-knob", Self::Knob),
        ("ashdeck-number", Self::Number),
        ("ashdeck-table", Self::Table),
        ("ashdeck-chart", Self::Chart),
        ("ashdeck-claim", Self::Claim),
        ("ashdeck-prototype", Self::Prototype),
    ];

    pub(crate) fn tag(self) -> &'static str {
        Self::TAGS[self as usize].0
    }

    pub(crate) fn check(self, attributes: &Attributes) -> Result<()> {
        let own = match self {
            Self::Scenario => "name",
            Self::Knob => "field min max step on off",
            Self::Number => "measure per",
            Self::Table => "measure per part",
            Self::Chart => "measure part chart x-label y-label size",
            Self::Claim => "measure per equals between order",
            Self::Prototype => "link panels show base autoplay theme",
        };
        let ours = own.split(' ').chain(SHARED.split(' '));
        let valid: Vec<&str> = ours.filter(|name| (self, *name) != (Self::Scenario, "for")).collect();
        let is_known = |name: &str| {
            valid.contains(&name)
                || OF_HTML.split(' ').any(|general| general == name)
                || ["aria-", "data-"].iter().any(|prefix| name.starts_with(prefix))
        };
        let stray = attributes.keys().find(|name| !is_known(name));
        stray.map_or(Ok(()), |name| Err(unknown(&text!("属性", "attribute"), name, &valid)))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct Knob {
    pub attributes: BTreeMap<String, String>,
    pub text: String,
}

/// One element. The host has put the text of each file in place of its name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct ProseRequest {
    pub kind: Kind,
    pub attributes: BTreeMap<String, String>,
    pub scenario: BTreeMap<String, String>,
    /// The scenario's knobs, as they stand.
    pub knobs: Vec<Knob>,
    /// The printed content, which sets the format.
    pub text: String,
    /// A printed table's rows, its header first.
    pub cells: Vec<Vec<String>>,
    pub lang: String,
}

pub(super) fn missing(name: &str) -> crate::Error {
    error!("缺少属性 {name}", "the attribute {name} is missing")
}

fn changes_in(attributes: &Attributes) -> Result<Changes> {
    let mut changes = Changes::new();
    if let Some(text) = attributes.get("set") {
        let set = parse_json(text).map_err(|cause| cause.at("set"))?;
        changes.extend(set.as_object().cloned().ok_or_else(|| mismatch(&text!("对象", "an object"), &set).at("set"))?);
    }
    if let Some(seed) = attributes.get("seed") {
        changes.push(("seed".to_owned(), parse_value(seed).map_err(|cause| cause.at("seed"))?));
    }
    Ok(changes)
}

impl ProseRequest {
    /// An empty element with no scenario.
    pub(crate) fn new(kind: Kind, attributes: Attributes) -> Self {
        let (scenario, knobs, text, cells, lang) = Default::default();
        Self { kind, attributes, scenario, knobs, text, cells, lang }
    }

    pub(super) fn own(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    /// The element's own attribute, or else its scenario's.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.own(name).or_else(|| self.scenario.get(name).map(String::as_str))
    }

    pub(super) fn lang(&self) -> Lang {
        Lang::from_tag(&self.lang)
    }

    /// The game, the text of a spec and the preset that it starts from.
    pub(super) fn origin(&self) -> [Option<&str>; 3] {
        let own_text = self.own("spec").or(self.own("link"));
        match (self.own("game"), own_text) {
            (None, None) => [self.get("game"), self.get("spec"), self.get("preset")],
            (game, text) => [game, text, self.get("preset")],
        }
    }

    pub(super) fn load(&self, shelf: &Shelf) -> Result<Opened> {
        match self.origin() {
            [Some(id), Some(text), preset] if text != id => shelf.open_as(&shelf.spec(id)?, text, preset),
            [None, Some(text), preset] if !shelf.ids().contains(&text) => shelf.open_over(text, preset),
            [Some(id), _, preset] | [_, Some(id), preset] => {
                let spec = shelf.spec(id)?;
                Ok(Opened { spec: preset.map_or(Ok(spec.clone()), |name| spec.preset(name))?, ops: None })
            }
            [None, None, _] => {
                Err(error!("需要 game、spec 或 for 来指明是哪个游戏", "it needs game, spec or for, to say which game"))
            }
        }
    }

    /// The scenario's changes, then its knobs', then the element's own. They are checked only together.
    pub(super) fn changes(&self, base: &Spec) -> Result<Changes> {
        let mut changes = changes_in(&self.scenario)?;
        // A knob may name a list's entry that the scenario brings.
        let is_unknown = |knob: &Knob| knob.field().is_ok_and(|path| base.field_at(path).is_none());
        let set =
            if self.knobs.iter().any(is_unknown) { Variant::new(base, changes.clone())?.spec } else { base.clone() };
        for knob in &self.knobs {
            changes.push(knob::change(knob, &set)?);
        }
        changes.extend(changes_in(&self.attributes)?);
        Ok(changes)
    }

    /// For a page that was built from a spec file, and so goes by a name that is no game's.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn on_page_of(mut self, own: &Spec) -> Self {
        if self.origin()[0].is_some_and(|game| game != own.facts().id) {
            let spec = self.origin()[1].unwrap_or(own.text()).to_owned();
            self.attributes.extend([("game".to_owned(), own.facts().id.to_string()), ("spec".to_owned(), spec)]);
        }
        self
    }

    /// The position that a board opens on.
    pub(crate) fn save(&self, shelf: &Shelf) -> Result<String> {
        let Opened { spec, ops } = self.load(shelf)?;
        let spec = Variant::new(&spec, self.changes(&spec)?)?.spec;
        let ops = self.get("ops").map_or(Ok(ops.unwrap_or_default()), |list| ops::from_list(&spec, list))?;
        Ok(save::write(spec.rules_version, spec.text(), &ops))
    }

    pub(super) fn measures(&self) -> Vec<&str> {
        self.own("measure").unwrap_or("").split([' ', '\n', '\t', ',', '，']).filter(|word| !word.is_empty()).collect()
    }

    /// How it is played, in a claim's keys. Of its scenario's keys it takes those that suit what it measures.
    pub(super) fn source(&self, opened: &Opened, studies: &[Study]) -> Result<Value> {
        let root = self.measures().first().and_then(|measure| measure.split('.').next());
        let named = studies.iter().find(|study| Some(study.name) == self.get("study"));
        let samples = named.is_some_and(|study| study.options().iter().any(|option| option.path == "games"));
        let suitable: &[&str] = match (root, self.kind) {
            (Some("digest" | "snapshot" | "proxy"), _) => &["ops"],
            (None, Kind::Scenario) => &[],
            (Some("study") | None, _) if self.get("study").is_some() => {
                &["study", "options", "games"][..2 + usize::from(samples)]
            }
            _ if self.own("seeds").or(self.own("games")).is_some() => &[],
            _ if self.get("seeds").or(self.get("games")).is_some() => &["seeds", "games"],
            (None, _) => return Err(missing("measure")),
            (Some(root), _) => {
                return Err(error!(
                    "“{root}”不是 digest、snapshot 或 proxy；指标需要 games 或 seeds，study 需要属性 study",
                    "\"{root}\" is not digest, snapshot or proxy; a metric needs games or seeds, and a study needs study"
                ));
            }
        };
        let mut claim = Map::new();
        for key in ["ops", "seeds", "games", "study", "options"] {
            let Some(text) = (if suitable.contains(&key) { self.get(key) } else { self.own(key) }) else { continue };
            let value = match key {
                "ops" => ops::from_list(&opened.spec, text).map(Value::from),
                "options" => parse_json(text),
                _ => Ok(text.into()),
            };
            claim.insert(key.to_owned(), value.map_err(|cause| cause.at(key))?);
        }
        if let Some(saved) = opened.ops.as_ref().filter(|_| suitable == ["ops"]) {
            claim.entry("ops").or_insert_with(|| saved.clone().into());
        }
        // A number beside a table is of the scenario itself.
        let varying = |key| if self.kind == Kind::Number { self.own(key) } else { self.get(key) };
        if let Some(text) = varying("variants") {
            claim.insert("variants".to_owned(), parse_json(text).map_err(|cause| cause.at("variants"))?);
        }
        if let Some(text) = varying("vary") {
            claim.insert("vary".to_owned(), varied_fields(text).map_err(|cause| cause.at("vary"))?);
        }
        Ok(claim.into())
    }

    /// A claim's `equals`, `between` and `order`.
    pub(super) fn expected(&self) -> Result<Value> {
        let mut claim = Map::new();
        if let Some(text) = self.own("equals") {
            // As JSON, 0.50 would lose the zero that states its precision.
            let is_rounded = Printed::parse(text).is_some_and(|printed| printed.is_rounded());
            claim.insert("equals".to_owned(), if is_rounded { text.into() } else { parse_value(text)? });
        }
        if let Some(text) = self.own("between") {
            let end = |text| Printed::parse(text).map(|printed| printed.value());
            let ends = text.split_once("..").and_then(|(low, high)| Some(json!([end(low)?, end(high)?])));
            claim.insert("between".to_owned(), ends.map_or_else(|| parse_value(text), Ok)?);
        }
        claim.extend(self.own("order").map(|order| ("order".to_owned(), order.into())));
        Ok(claim.into())
    }
}

/// A claim's `vary`, from itself or from `PATH=VALUES; PATH=VALUES`.
fn varied_fields(text: &str) -> Result<Value> {
    if text.trim_start().starts_with('{') {
        return parse_json(text);
    }
    let field = |field: &str| {
        let (path, values) = field
            .split_once(['=', '＝'])
            .ok_or_else(|| mismatch(&text!("路径=4..8 或 路径=a,b", "PATH=4..8 or PATH=a,b"), &field.trim().into()))?;
        Ok((path.trim().to_owned(), values.trim().into()))
    };
    text.split([';', '；'])
        .filter(|field| !field.trim().is_empty())
        .map(field)
        .collect::<Result<Map<_, _>>>()
        .map(Value::from)
}
