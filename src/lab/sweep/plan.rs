//! What a sweep will play, checked in full before any game starts.

use crate::kernel::error::{excerpt, unknown};
use crate::kernel::json::half_width;
use crate::kernel::limits::LAST_SEED;
use crate::kernel::spec::parse_value;
use crate::{Result, Spec, error, seed_after, text};
use serde_json::Value;

/// Variants in one sweep.
const MOST_VARIANTS: usize = 2_000;
/// Bytes of spec over all its variants, since each holds a copy.
const MOST_SPEC_BYTES: usize = 32 << 20;

/// Consecutive seeds, wrapping after the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seeds {
    pub first: u32,
    pub count: u32,
}

impl Seeds {
    /// Reads `A..B` or one seed; with no text, `count` seeds from the spec's own.
    pub fn parse(text: Option<&str>, spec: &Spec, count: u32) -> Result<Self> {
        let Some(text) = text else { return Ok(Self { first: spec.seed, count }) };
        let narrowed = narrowed(text);
        let (first, last) = narrowed.split_once("..").unwrap_or((&narrowed, &narrowed));
        let seed = |digits: &str| digits.trim().parse().ok().filter(|seed| (1..=LAST_SEED).contains(seed));
        let found = excerpt(text);
        match (seed(first), seed(last)) {
            (Some(first), Some(last)) if first <= last => Ok(Self { first, count: last - first + 1 }),
            (Some(_), Some(_)) => Err(empty_range(&found).at("seeds")),
            _ => Err(error!(
                "应写成 A..B，两端都在 1 到 {LAST_SEED} 之间，实际是“{found}”",
                "expected A..B with both ends from 1 to {LAST_SEED}, found \"{found}\""
            )
            .at("seeds")),
        }
    }

    pub fn nth(self, offset: u32) -> u32 {
        seed_after(self.first, offset.into())
    }

    pub fn label(self) -> String {
        format!("{}..{}", self.first, self.nth(self.count.max(1) - 1))
    }
}

fn empty_range(range: &str) -> crate::Error {
    error!("范围 {range} 是空的；请把小的一端写在前面", "the range {range} is empty; put the lower end first")
}

/// Text typed with a Chinese input method, with its punctuation and digits in ASCII.
fn narrowed(text: &str) -> String {
    text.chars().map(|letter| half_width(letter).unwrap_or(letter)).collect()
}

/// A field and the values to give it.
#[derive(Clone, Debug)]
pub(crate) struct Varied {
    pub path: String,
    pub values: Vec<Value>,
}

/// The ends and the step of `4..8` or `0..100:25`, if the text is a range.
pub(crate) fn parse_range(text: &str) -> Result<Option<[i64; 3]>> {
    let text = narrowed(text);
    let Some((low, rest)) = text.split_once("..") else { return Ok(None) };
    let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let found = excerpt(&text);
    match [low, high, step]
        .map(|digits| digits.trim().parse::<i64>().ok().filter(|number| number.unsigned_abs() < 1 << 53))
    {
        [Some(low), Some(high), _] if low > high => Err(empty_range(&found)),
        [Some(low), Some(high), Some(step @ 1..)] => Ok(Some([low, high, step])),
        _ => Err(error!(
            "范围应写成整数的 A..B 或 A..B:步长，实际是“{found}”",
            "expected a range of whole numbers, A..B or A..B:STEP, found \"{found}\""
        )),
    }
}

impl Varied {
    /// Reads `PATH=4..8`, `PATH=0..100:25`, `PATH=a,b` or `PATH=[JSON, …]`.
    pub fn parse(text: &str) -> Result<Self> {
        let found = excerpt(text);
        let (path, list) = text.split_once(['=', '＝']).ok_or_else(|| {
            error!("应写成 路径=4..8 或 路径=a,b，实际是“{found}”", "expected PATH=4..8 or PATH=a,b, found \"{found}\"")
        })?;
        let path = path.trim().to_owned();
        Ok(Self { values: Self::parse_values(list.trim()).map_err(|cause| cause.at(&path))?, path })
    }

    fn parse_values(list: &str) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        if list.starts_with('[') {
            values = parse_value(list)?.as_array().cloned().unwrap_or_default();
        } else {
            for item in list.split([',', '，']).filter(|item| !item.trim().is_empty()) {
                match parse_range(item)? {
                    Some([low, high, step]) => values.extend(
                        (0..=((high - low) / step).min(MOST_VARIANTS as i64))
                            .map(|index| Value::from(low + index * step)),
                    ),
                    None => values.push(parse_value(item)?),
                }
                check_variants(values.len())?;
            }
        }
        if values.is_empty() { Err(error!("没有给出任何取值", "no values are given")) } else { Ok(values) }
    }
}

fn check_variants(count: usize) -> Result<()> {
    if count > MOST_VARIANTS {
        return Err(error!(
            "一次扫描最多 {MOST_VARIANTS} 个方案；可以加步长，如 0..9000:500",
            "a sweep takes at most {MOST_VARIANTS} variants; use a step, as in 0..9000:500"
        ));
    }
    Ok(())
}

/// Refuses paths that a sweep or a search cannot vary together.
pub(crate) fn check_paths(paths: &[&str]) -> Result<()> {
    for (index, path) in paths.iter().enumerate() {
        if *path == "seed" {
            return Err(error!("种子不能当作变量；请用种子范围", "the seed cannot be varied; give a range of seeds"));
        }
        if paths[..index].contains(path) {
            return Err(error!("{path} 给了两次", "{path} is given twice"));
        }
    }
    Ok(())
}

pub(crate) type Changes = Vec<(String, Value)>;

/// A value as people write it after `=`.
pub(crate) fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Changes as `path=value`, with commas between them.
pub(crate) fn assignments(changes: &Changes) -> String {
    changes.iter().map(|(path, value)| format!("{path}={}", shown(value))).collect::<Vec<_>>().join(", ")
}

/// The spec with some fields changed.
#[derive(Clone)]
pub(crate) struct Variant {
    pub changes: Changes,
    pub spec: Spec,
}

impl Variant {
    pub fn new(base: &Spec, changes: Changes) -> Result<Self> {
        Ok(Self { spec: base.with(&changes)?, changes })
    }

    /// The changed values, without their paths.
    pub fn label(&self) -> String {
        self.changes.iter().map(|change| excerpt(&shown(&change.1))).collect::<Vec<_>>().join(", ")
    }

    pub fn json(&self) -> Value {
        Value::Object(self.changes.iter().cloned().collect())
    }
}

/// Every variant on every seed. Differences are taken from the first variant.
pub(crate) struct Plan {
    pub varied: Vec<Varied>,
    pub variants: Vec<Variant>,
    pub seeds: Seeds,
}

impl Plan {
    /// Every combination of the varied values, the last field changing fastest.
    pub fn new(spec: &Spec, varied: Vec<Varied>, seeds: Seeds) -> Result<Self> {
        check_paths(&varied.iter().map(|field| field.path.as_str()).collect::<Vec<_>>())?;
        let count = varied.iter().fold(1_usize, |count, field| count.saturating_mul(field.values.len()));
        check_variants(count)?;
        let most = (MOST_SPEC_BYTES / spec.text().len()).max(2);
        if count > most {
            return Err(error!(
                "这么大的规格，一次扫描最多 {most} 个方案",
                "a sweep takes at most {most} variants of a spec this large"
            ));
        }
        let variant = |index: usize| {
            let mut stride = count;
            let change = |field: &Varied| {
                stride /= field.values.len();
                (field.path.clone(), field.values[index / stride % field.values.len()].clone())
            };
            Variant::new(spec, varied.iter().map(change).collect())
        };
        Ok(Self { variants: (0..count).map(variant).collect::<Result<_>>()?, varied, seeds })
    }

    pub fn of(variants: Vec<Variant>, seeds: Seeds) -> Self {
        Self { varied: Vec::new(), variants, seeds }
    }

    pub fn spec(&self) -> &Spec {
        &self.variants[0].spec
    }
}

/// The place of a metric in the game's list.
pub(crate) fn metric_index(spec: &Spec, name: &str) -> Result<usize> {
    let names: Vec<&str> = spec.facts().metrics.iter().map(|metric| &*metric.name).collect();
    names.iter().position(|own| *own == name).ok_or_else(|| unknown(&text!("指标", "metric"), name, &names))
}
