//! A kernel's fields, declared as a compiled game's are.

use super::words::{Words, spelt_out};
use crate::kernel::field::{Choice, Kind, PARTS, is_remark};
use crate::kernel::path;
use crate::kernel::spec::is_setting;
use crate::{Fields, Result, Text, error};
use serde::Deserialize;
use serde_json::{Map, Value};

const LONGEST_TEXT: usize = 2000;
const LONGEST_LIST: i64 = 1000;
const LARGEST: i64 = (1 << 53) - 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Declaration {
    default: Value,
    min: Option<i64>,
    max: Option<i64>,
    options: Option<Vec<String>>,
    item: Option<Map<String, Value>>,
    about: Option<Words>,
}

pub(super) struct Declared {
    path: String,
    about: Text,
    default: Value,
    shape: Shape,
}

enum Shape {
    Single(Kind),
    List { length: [usize; 2], item: Vec<Declared> },
}

/// Checks a definition's `fields`. `label` gives the label of an option.
pub(super) fn declare(all: &Map<String, Value>, label: &dyn Fn(&str) -> Text) -> Result<Vec<Declared>> {
    let declare_one = |(path, source): (&String, &Value)| {
        if path.split('.').any(|key| key.is_empty() || is_remark(key) || key.parse::<usize>().is_ok()) {
            return Err(error!("路径应像 params.price", "a path looks like params.price").at(path));
        } else if let Some(inner) = all.keys().find(|other| other.starts_with(&format!("{path}."))) {
            return Err(error!("它不能既是字段，又包含 {inner}", "it cannot be a field and also hold {inner}").at(path));
        }
        let own = Declared::new(path, source, label, spelt_out(path::keys(path).last().unwrap_or(path)));
        own.map_err(|cause| cause.at(path))
    };
    all.iter().map(declare_one).collect()
}

/// Refuses a path that the skeleton uses.
pub(super) fn check_free(path: &str) -> Result<()> {
    if is_setting(path) && !PARTS.contains(&path) && !format!("{path}.").starts_with("rules.policy.") {
        return Ok(());
    }
    Err(error!("这个路径已被 Ashdeck 占用", "Ashdeck uses this path itself").at(path))
}

impl Declared {
    fn new(path: &str, source: &Value, label: &dyn Fn(&str) -> Text, name: Text) -> Result<Self> {
        let Declaration { default, min, max, options, item, about } =
            Declaration::deserialize(source).map_err(|cause| error!("{cause}", "{cause}"))?;
        let about = about.map_or(name, |words| words.0);
        let shape = match (&default, options, item, min.zip(max)) {
            (Value::Number(_), .., Some((min, max))) => {
                Shape::Single(Kind::Int { min: min.max(-LARGEST), max: max.min(LARGEST) })
            }
            (Value::Number(_), ..) => return Err(error!("数字需要 min 和 max", "a number needs min and max")),
            (Value::Bool(_), ..) => Shape::Single(Kind::Flag),
            (Value::String(_), Some(options), ..) => {
                let choice = |name: String| Choice { label: label(&name), name: name.into() };
                Shape::Single(Kind::Choice(options.into_iter().map(choice).collect()))
            }
            (Value::String(_), ..) => Shape::Single(Kind::String { longest: LONGEST_TEXT }),
            (Value::Array(_), _, Some(item), _) => Shape::List {
                length: [min.unwrap_or(0), max.unwrap_or(LONGEST_LIST)].map(|end| end.clamp(0, 100_000) as usize),
                item: if item.get("default").is_some_and(|default| !default.is_object()) {
                    vec![Self::new("", &item.into(), label, about.clone()).map_err(|cause| cause.at("item"))?]
                } else {
                    declare(&item, label).map_err(|cause| cause.at("item"))?
                },
            },
            (Value::Array(_), ..) => return Err(error!("列表需要 item", "a list needs item")),
            _ => {
                return Err(error!(
                    "default 应为数字、布尔值、文字或列表",
                    "default must be a number, a boolean, text or a list"
                ));
            }
        };
        let kind = match &shape {
            Shape::Single(kind) => kind.clone(),
            Shape::List { length: [min, max], .. } => Kind::List { min: *min, max: *max, item: Vec::new() },
        };
        kind.check(&default).map_err(|cause| cause.at("default"))?;
        Ok(Self { path: path.to_owned(), about, default, shape })
    }

    pub fn read(&self, fields: &mut Fields<'_>) {
        let (path, about, default) = (self.path.clone(), self.about.clone(), self.default.clone());
        match &self.shape {
            Shape::Single(kind) => _ = fields.read(path, default, kind.clone(), about),
            Shape::List { length: [min, max], item } => {
                fields.read_list(path.into(), default, *min..=*max, about, &mut |entry| {
                    item.iter().for_each(|field| field.read(entry));
                });
            }
        }
    }
}
