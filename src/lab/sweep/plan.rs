//! What a sweep will play, checked in full before any game starts.

pub(crate) use super::seeds::Seeds;
use crate::kernel::error::{excerpt, unknown};
use crate::kernel::field::{is_remark, mismatch};
use crate::kernel::json::{half_width, parse_json};
use crate::kernel::spec::parse_value;
use crate::{Preset, Result, Spec, error, text};
use serde_json::Value;

/// What stands for a path where the values are the names of variants.
pub(crate) const VARIANT: &str = "variant";
/// What stands for a path where the values are presets, each laid over the spec.
pub(crate) const PRESET: &str = "preset";

/// Variants in one sweep.
const MOST_VARIANTS: usize = 2_000;
/// Bytes of spec over all its variants, since each holds a copy.
const MOST_SPEC_BYTES: usize = 32 << 20;

pub(super) fn empty_range(range: &str) -> crate::Error {
    error!("范围 {range} 是空的；请把小的一端写在前面", "the range {range} is empty; put the lower end first")
}

/// Text typed with a Chinese input method, with its punctuation and digits in ASCII.
pub(crate) fn narrowed(text: &str) -> String {
    text.chars().map(|letter| half_width(letter).unwrap_or(letter)).collect()
}

/// A field and the values to give it.
#[derive(Clone, Debug)]
pub(crate) struct Varied {
    pub path: String,
    pub values: Vec<Value>,
    /// Where the values name variants, the changes of each.
    named: Vec<Changes>,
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
        Ok(Self { values: Self::parse_values(list.trim()).map_err(|cause| cause.at(&path))?, path, named: Vec::new() })
    }

    /// Reads named variants: `{"level 1": {"params.moveCount": 20}, …}`.
    pub fn named(variants: &Value) -> Result<Self> {
        let expected = text!("{{\"名字\": {{\"路径\": 值}}, …}}", "{{\"NAME\": {{\"PATH\": VALUE}}, …}}");
        let mut varied = Self { path: VARIANT.to_owned(), values: Vec::new(), named: Vec::new() };
        let members = variants.as_object().ok_or_else(|| mismatch(&expected, variants))?;
        for (name, changes) in members.iter().filter(|(name, changes)| changes.is_object() || !is_remark(name)) {
            let changes = changes.as_object().ok_or_else(|| mismatch(&text!("对象", "an object"), changes).at(name))?;
            let changes: Changes = changes.clone().into_iter().filter(|change| !is_remark(&change.0)).collect();
            check_paths(&changes.iter().map(|change| change.0.as_str()).collect::<Vec<_>>())
                .map_err(|cause| cause.at(name))?;
            varied.values.push(name.as_str().into());
            varied.named.push(changes);
        }
        if varied.values.is_empty() {
            Err(error!("没有给出任何方案", "no variants are given"))
        } else {
            Ok(varied)
        }
    }

    pub fn is_named(&self) -> bool {
        !self.named.is_empty()
    }

    /// What [`named`](Self::named) read.
    pub fn named_json(&self) -> Value {
        let variant = |(name, changes): (&Value, &Changes)| (shown(name), changes_json(changes));
        Value::Object(self.values.iter().zip(&self.named).map(variant).collect())
    }

    /// The values as numbers, if all are. A decimal field's arrive as text.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| as_number(value).filter(|_| !self.is_named())).collect()
    }

    pub fn changes(&self, place: usize) -> Changes {
        self.named.get(place).cloned().unwrap_or_else(|| vec![(self.path.clone(), self.values[place].clone())])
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

/// Decimals that a float cannot hold exactly, and huge sums, are strings in JSON.
pub(crate) fn as_number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

pub(crate) fn changes_json(changes: &Changes) -> Value {
    Value::Object(changes.iter().cloned().collect())
}

/// `changes` with any preset among them spelt out as the fields that it sets. Those go first.
pub(crate) fn spelt_out(spec: &Spec, changes: &Changes) -> Result<Changes> {
    let mut all = Vec::new();
    for (_, name) in changes.iter().filter(|change| change.0 == PRESET) {
        let (presets, name) = (spec.presets(), shown(name));
        let names: Vec<&str> = presets.iter().map(Preset::name).collect();
        let preset = presets.iter().find(|preset| preset.name() == name);
        let fields = parse_json(&preset.ok_or_else(|| unknown(&text!("预设", "preset"), &name, &names))?.json)?;
        all.extend(fields.as_object().cloned().into_iter().flatten().filter(|field| !is_remark(&field.0)));
    }
    all.extend(changes.iter().filter(|change| change.0 != PRESET).cloned());
    Ok(all)
}

/// The spec with some fields changed.
#[derive(Clone)]
pub(crate) struct Variant {
    pub changes: Changes,
    pub spec: Spec,
}

impl Variant {
    pub fn new(base: &Spec, changes: Changes) -> Result<Self> {
        let spec = if changes.is_empty() { base.clone() } else { base.with(&spelt_out(base, &changes)?)? };
        Ok(Self { spec, changes })
    }

    pub fn unchanged(spec: &Spec) -> Self {
        Self { changes: Vec::new(), spec: spec.clone() }
    }

    pub fn json(&self) -> Value {
        changes_json(&self.changes)
    }
}

/// Every variant on every seed. Differences are taken from the first variant.
#[derive(Clone)]
pub(crate) struct Plan {
    base: Spec,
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
        let most = if count > 2 { (MOST_SPEC_BYTES / spec.text().len()).max(2) } else { 2 };
        if count > most {
            return Err(error!(
                "这么大的规格，一次扫描最多 {most} 个方案",
                "a sweep takes at most {most} variants of a spec this large"
            ));
        }
        let mut plan = Self { base: spec.clone(), varied, variants: Vec::new(), seeds };
        for index in 0..count {
            let changes = plan.places(index).flat_map(|(field, place)| field.changes(place)).collect();
            let variant = Variant::new(spec, changes);
            plan.variants.push(variant.map_err(|cause| match plan.name(index) {
                Some(name) => cause.at(&shown(name)),
                None => cause,
            })?);
        }
        Ok(plan)
    }

    pub fn of(variants: Vec<Variant>, seeds: Seeds) -> Self {
        Self { base: variants[0].spec.clone(), varied: Vec::new(), variants, seeds }
    }

    fn places(&self, variant: usize) -> impl Iterator<Item = (&Varied, usize)> {
        let mut stride: usize = self.varied.iter().map(|field| field.values.len()).product();
        self.varied.iter().map(move |field| {
            stride /= field.values.len();
            (field, variant / stride % field.values.len())
        })
    }

    /// Each varied field with its value in a variant.
    pub fn values(&self, variant: usize) -> impl Iterator<Item = (&Varied, &Value)> {
        self.places(variant).map(|(field, place)| (field, &field.values[place]))
    }

    /// The variant's name, if it has one.
    pub fn name(&self, variant: usize) -> Option<&Value> {
        self.values(variant).find(|(field, _)| field.is_named()).map(|(_, name)| name)
    }

    /// The spec before any field is varied.
    pub fn spec(&self) -> &Spec {
        &self.base
    }
}

/// The place of a metric in the game's list.
pub(crate) fn metric_index(spec: &Spec, name: &str) -> Result<usize> {
    let names: Vec<&str> = spec.facts().metrics.iter().map(|metric| &*metric.name).collect();
    names.iter().position(|own| *own == name).ok_or_else(|| unknown(&text!("指标", "metric"), name, &names))
}
