//! An author's printed numbers as tests. docs/lab.md describes the file.

use crate::kernel::error::unknown;
use crate::kernel::field::{is_remark, mismatch};
use crate::kernel::json::{line_of, parse_json};
use crate::kernel::log::Detail;
use crate::kernel::{ops, path, save};
use crate::lab::stats::summary::number;
use crate::lab::studies::{self, Study};
use crate::lab::sweep::plan::{Plan, Seeds, Variant, Varied, metric_index};
use crate::lab::sweep::tally::Runner;
use crate::{Result, Spec, error, text};
use serde_json::{Map, Value, json};

const KEYS: [&str; 14] = [
    "name", "spec", "set", "ops", "seeds", "vary", "study", "options", "measure", "per", "digest", "equals", "between",
    "order",
];
const STATISTICS: [&str; 11] = ["mean", "sum", "min", "max", "median", "p5", "p25", "p75", "p95", "deviation", "count"];

/// Where a claim's numbers come from.
enum Source {
    /// One game: the ops, or else the policy's. Also the proxy.
    Game(Option<Value>),
    Sweep(Seeds),
    Study(String, Value),
}

enum Expectation {
    Equals(Value),
    Between([f64; 2]),
    Rising(bool),
}

pub(crate) struct Claim {
    pub name: String,
    variants: Vec<Variant>,
    varied: bool,
    source: Source,
    measure: String,
    per: Option<String>,
    expectations: Vec<Expectation>,
}

/// Finds a spec by id or file name, or reads one given inline.
pub(crate) type SpecFinder<'a> = &'a dyn Fn(&Value) -> Result<Spec>;

/// Reads and checks every claim before any is run.
pub(crate) fn read(source: &str, find_spec: SpecFinder<'_>) -> Result<Vec<Claim>> {
    let document = &parse_json(source)?;
    let listed = document.get("claims").unwrap_or(document).as_array().filter(|claims| !claims.is_empty());
    let listed = listed.ok_or_else(|| {
        error!("应为 {{\"claims\": [...]}}，且至少有一条断言", "expected {{\"claims\": [...]}} with at least one claim")
    })?;
    let read = |(index, claim): (usize, &Value)| {
        let (number, name) = (index + 1, claim["name"].as_str().unwrap_or(""));
        Claim::read(claim, number, find_spec).map_err(|cause| {
            let place = if document.is_array() { index.to_string() } else { format!("claims.{index}") };
            let line = line_of(source, &place).unwrap_or(1);
            cause
                .within(&text!("第 {number} 条断言“{name}”（第 {line} 行）", "claim {number} \"{name}\" (line {line})"))
        })
    };
    listed.iter().enumerate().map(read).collect()
}

fn text_at<'a>(claim: &'a Value, key: &str) -> Result<Option<&'a str>> {
    claim
        .get(key)
        .map(|value| value.as_str().ok_or_else(|| mismatch(&text!("文字", "text"), value).at(key)))
        .transpose()
}

fn object_at(claim: &Value, key: &str) -> Result<Map<String, Value>> {
    claim.get(key).map_or(Ok(Map::new()), |value| {
        value.as_object().cloned().ok_or_else(|| mismatch(&text!("对象", "an object"), value).at(key))
    })
}

impl Claim {
    fn read(claim: &Value, number: usize, find_spec: SpecFinder<'_>) -> Result<Self> {
        let keys = claim.as_object().ok_or_else(|| mismatch(&text!("对象", "an object"), claim))?.keys();
        if let Some(stray) = keys.into_iter().find(|key| !KEYS.contains(&key.as_str()) && !is_remark(key)) {
            return Err(unknown(&text!("键", "key"), stray, &KEYS));
        }
        let spec = find_spec(claim.get("spec").ok_or_else(|| error!("缺少 \"spec\"", "\"spec\" is missing"))?)
            .map_err(|cause| cause.at("spec"))?;
        let spec = spec.with(&object_at(claim, "set")?.into_iter().collect::<Vec<_>>())?;
        let varied = object_at(claim, "vary")?
            .into_iter()
            .map(|(path, values)| Varied::parse(&format!("{path}={}", crate::lab::sweep::plan::shown(&values))))
            .collect::<Result<Vec<_>>>()?;
        let source = match (text_at(claim, "seeds")?, text_at(claim, "study")?, claim.get("ops")) {
            (None, None, ops) => Source::Game(ops.cloned()),
            (Some(seeds), None, None) => Source::Sweep(Seeds::parse(Some(seeds), &spec, 0)?),
            (None, Some(study), None) => Source::Study(study.to_owned(), object_at(claim, "options")?.into()),
            _ => {
                return Err(error!(
                    "\"ops\"、\"seeds\" 和 \"study\" 只能给一个",
                    "give only one of \"ops\", \"seeds\" and \"study\""
                ));
            }
        };
        let measure = match (text_at(claim, "measure")?, claim.get("digest")) {
            (Some(measure), None) => measure,
            (None, Some(_)) => "digest",
            _ => {
                return Err(error!(
                    "\"measure\" 和 \"digest\" 要给且只给一个",
                    "give either \"measure\" or \"digest\""
                ));
            }
        };
        let read = Self {
            name: text_at(claim, "name")?.map_or_else(|| format!("claim {number}"), str::to_owned),
            varied: !varied.is_empty(),
            variants: Plan::new(&spec, varied, Seeds { first: 1, count: 0 })?.variants,
            source,
            measure: measure.to_owned(),
            per: text_at(claim, "per")?.map(str::to_owned),
            expectations: expectations(claim)?,
        };
        read.check(&spec)?;
        Ok(read)
    }

    fn check(&self, spec: &Spec) -> Result<()> {
        for measure in [&self.measure].into_iter().chain(&self.per) {
            let (root, rest) = measure.split_once('.').unwrap_or((measure, ""));
            let (word, valid) = match &self.source {
                Source::Sweep(_) => metric_index(spec, root).map(|_| (rest, &STATISTICS[..]))?,
                Source::Study(..) => (root, &["study"][..]),
                Source::Game(_) => (root, &["digest", "snapshot", "proxy"][..]),
            };
            if !valid.contains(&word) {
                return Err(unknown(&text!("度量", "measure"), word, valid));
            }
        }
        if let Source::Game(Some(list)) = &self.source {
            self.variants.iter().try_for_each(|variant| ops::from_json(&variant.spec, list).map(drop))?;
        }
        Ok(())
    }

    /// All that a measure can name for one variant.
    fn observe(&self, variant: &Variant, studies: &[Study], runner: &dyn Runner) -> Result<Value> {
        let spec = &variant.spec;
        Ok(match &self.source {
            Source::Study(name, options) => json!({"study": studies::run(studies, name, spec, options, runner)?.json}),
            Source::Sweep(seeds) => {
                let mut metrics = Map::new();
                for (metric, summary) in spec
                    .facts()
                    .metrics
                    .iter()
                    .zip(&runner.run(&Plan::of(vec![variant.clone()], *seeds))?.rows[0].metrics)
                {
                    let mut statistics = summary.json();
                    for (key, value) in statistics["quantiles"].take().as_object().into_iter().flatten() {
                        statistics[key] = value.clone();
                    }
                    metrics.insert(metric.name.to_string(), statistics);
                }
                metrics.into()
            }
            Source::Game(list) => {
                let game = save::replay(
                    spec,
                    list.as_ref().map(|list| ops::from_json(spec, list)).transpose()?,
                    Detail::Silent,
                )?;
                let wants_proxy =
                    [&self.measure].into_iter().chain(&self.per).any(|measure| measure.starts_with("proxy"));
                json!({"digest": parse_json(&game.digest().to_string())?, "snapshot": game.snapshot(), "proxy": wants_proxy.then(|| spec.rules.proxy(spec.seed)).transpose()?})
            }
        })
    }

    fn actual(&self, variant: &Variant, studies: &[Study], runner: &dyn Runner) -> Result<Value> {
        let observed = self.observe(variant, studies, runner)?;
        let value = lookup(&observed, &self.measure)?;
        let Some(per) = &self.per else { return Ok(value.clone()) };
        Ok(value
            .as_f64()
            .zip(lookup(&observed, per)?.as_f64().filter(|divisor| *divisor != 0.0))
            .map_or(Value::Null, |(amount, divisor)| number(amount / divisor)))
    }

    /// `None` if the claim holds, else what was expected and what was found.
    pub fn test(&self, studies: &[Study], runner: &dyn Runner) -> Result<Option<(String, String)>> {
        let mut actual =
            self.variants.iter().map(|variant| self.actual(variant, studies, runner)).collect::<Result<Vec<_>>>()?;
        let actual = if self.varied { Value::Array(actual) } else { actual.swap_remove(0) };
        Ok(self
            .expectations
            .iter()
            .find(|expectation| !expectation.holds(&actual))
            .map(|failed| (failed.describe(), actual.to_string())))
    }
}

fn lookup<'a>(root: &'a Value, measure: &str) -> Result<&'a Value> {
    path::keys(measure).try_fold(root, |value, key| {
        let keys = || {
            value.as_object().map(|members| members.keys().map(String::as_str).collect::<Vec<_>>()).unwrap_or_default()
        };
        path::get(value, key).ok_or_else(|| unknown(&text!("键", "key"), key, &keys()).at(measure))
    })
}

fn expectations(claim: &Value) -> Result<Vec<Expectation>> {
    let mut expectations = Vec::new();
    if let Some(digest) = claim.get("digest") {
        expectations.push(Expectation::Equals(
            digest.as_str().map_or(Ok(digest.clone()), parse_json).map_err(|cause| cause.at("digest"))?,
        ));
    }
    expectations.extend(claim.get("equals").cloned().map(Expectation::Equals));
    if let Some(range) = claim.get("between") {
        let ends = range
            .as_array()
            .and_then(|ends| <[f64; 2]>::try_from(ends.iter().map(Value::as_f64).collect::<Option<Vec<_>>>()?).ok());
        let ends = ends
            .filter(|[low, high]| low <= high)
            .ok_or_else(|| mismatch(&text!("[下限, 上限]", "[low, high]"), range).at("between"))?;
        expectations.push(Expectation::Between(ends));
    }
    match text_at(claim, "order")? {
        Some(order @ ("rising" | "falling")) => expectations.push(Expectation::Rising(order == "rising")),
        Some(other) => return Err(unknown(&text!("顺序", "order"), other, &["rising", "falling"])),
        None => {}
    }
    if expectations.is_empty() {
        return Err(error!(
            "没有预期；请给出 digest、equals、between 或 order",
            "nothing is expected; give digest, equals, between or order"
        ));
    }
    Ok(expectations)
}

impl Expectation {
    fn holds(&self, actual: &Value) -> bool {
        let items = actual.as_array().map_or(std::slice::from_ref(actual), Vec::as_slice);
        // Decimals that a float cannot hold exactly, and huge sums, arrive as strings.
        let as_number = |item: &Value| item.as_f64().or_else(|| item.as_str()?.parse().ok());
        let numbers = items.iter().map(as_number).collect::<Option<Vec<f64>>>().unwrap_or_default();
        match *self {
            // The claim's 1.0 was read as 1, so read the result in the same way.
            Self::Equals(ref expected) => parse_json(&actual.to_string()).as_ref().unwrap_or(actual) == expected,
            Self::Between([low, high]) => {
                !numbers.is_empty() && numbers.iter().all(|number| (low..=high).contains(number))
            }
            Self::Rising(rising) => {
                numbers.len() > 1
                    && numbers.is_sorted_by(|before, after| if rising { before < after } else { before > after })
            }
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Equals(expected) => expected.to_string(),
            Self::Between([low, high]) => format!("{low}..{high}"),
            Self::Rising(rising) => if *rising { "rising" } else { "falling" }.to_owned(),
        }
    }
}
