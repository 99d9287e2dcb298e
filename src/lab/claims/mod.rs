//! An author's printed numbers as tests. docs/claims.md describes the file.
//!
//! Each spec is loaded once and each measurement is made once, however many claims read it. Only the numbers
//! that claims name are kept, and only the latest few changed copies of a spec.

pub(super) mod expectation;
pub(super) mod source;

use super::studies::Study;
use super::sweep::plan::{Plan, Seeds, Variant, Varied, shown};
use crate::kernel::error::unknown;
use crate::kernel::field::{is_remark, mismatch};
use crate::kernel::json::{line_of, parse_json};
use crate::kernel::path;
use crate::{Bench, Result, Spec, error, text};
use expectation::{Expectation, expectations};
use serde_json::{Map, Value, json};
use source::{Reading, Source};
use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::rc::Rc;

/// What is played, and then how it is played.
const SUBJECT_KEYS: [&str; 3] = ["set", "vary", "variants"];
const SOURCE_KEYS: [&str; 5] = ["ops", "seeds", "games", "study", "options"];
const OTHER_KEYS: [&str; 9] = ["name", "spec", "preset", "measure", "per", "digest", "equals", "between", "order"];
/// Changed copies of specs that are kept.
const MOST_KEPT: usize = 8;

/// Finds what the claims of one file name.
pub(crate) trait Finder {
    /// A spec by id or file name, or one given inline, over a preset if one is named.
    fn spec(&self, named: &Value, preset: Option<&str>) -> Result<Spec>;
    /// The named variants in a file.
    fn variants(&self, file: &str) -> Result<Value>;
}

/// A loaded spec, by its place, and the keys of a claim that change it.
#[derive(Clone, PartialEq)]
struct Subject {
    spec: usize,
    changes: Value,
}

struct Measurement {
    subject: Subject,
    source: Source,
    /// The claims that read it.
    readers: Vec<usize>,
}

struct Claim {
    name: String,
    measurement: usize,
    reading: Reading,
    expectations: Vec<Expectation>,
    /// What was found, once it is measured; then what the first release would have found.
    found: Option<[Result<Value>; 2]>,
}

/// How a claim failed.
pub(crate) struct Failure {
    pub expected: String,
    pub actual: String,
}

/// The claims of any number of files.
#[derive(Default)]
pub(crate) struct Claims {
    studies: Vec<Study>,
    specs: Vec<Spec>,
    spec_places: BTreeMap<String, usize>,
    measurements: Vec<Measurement>,
    measurement_places: BTreeMap<String, usize>,
    latest: VecDeque<(Subject, Rc<[Variant]>)>,
    claims: Vec<Claim>,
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

pub(super) fn only(claim: &Value, keys: &[&str]) -> Value {
    Value::Object(keys.iter().filter_map(|key| Some(((*key).to_owned(), claim.get(key)?.clone()))).collect())
}

/// The claim, with the variants themselves wherever it names a file of them.
fn with_variants<'a>(claim: &'a Value, finder: &dyn Finder) -> Result<Cow<'a, Value>> {
    let mut whole = Cow::Borrowed(claim);
    for place in ["variants", "options.variants"] {
        let file =
            path::get(claim, place).and_then(Value::as_str).filter(|text| !text.is_empty() && !text.contains('{'));
        if let Some(file) = file {
            path::set(whole.to_mut(), place, finder.variants(file).map_err(|cause| cause.at(place))?);
        }
    }
    Ok(whole)
}

/// What a claim's `variants` and `vary` vary.
pub(crate) fn varied_in(claim: &Value) -> Result<Vec<Varied>> {
    let named = claim.get("variants").map(|variants| Varied::named(variants).map_err(|cause| cause.at("variants")));
    let fields = object_at(claim, "vary")?.into_iter();
    named.into_iter().chain(fields.map(|(path, values)| Varied::parse(&format!("{path}={}", shown(&values))))).collect()
}

impl Claims {
    pub fn new(studies: Vec<Study>) -> Self {
        Self { studies, ..Self::default() }
    }

    /// Reads and checks a file's claims without running any, and numbers them. Files of one `folder` share their specs.
    pub fn read(&mut self, source: &str, folder: &str, finder: &dyn Finder) -> Result<Range<usize>> {
        let (document, first) = (&parse_json(source)?, self.claims.len());
        let listed = document.get("claims").unwrap_or(document).as_array().filter(|claims| !claims.is_empty());
        let listed = listed.ok_or_else(|| {
            error!(
                "应为 {{\"claims\": [...]}}，且至少有一条断言",
                "expected {{\"claims\": [...]}} with at least one claim"
            )
        })?;
        for (index, claim) in listed.iter().enumerate() {
            let (number, name) = (index + 1, claim["name"].as_str().unwrap_or(""));
            with_variants(claim, finder).and_then(|claim| self.add(&claim, number, folder, finder)).map_err(
                |cause| {
                    let place = if document.is_array() { index.to_string() } else { format!("claims.{index}") };
                    let line = line_of(source, &place).unwrap_or(1);
                    cause.within(&text!(
                        "第 {number} 条断言“{name}”（第 {line} 行）",
                        "claim {number} \"{name}\" (line {line})"
                    ))
                },
            )?;
        }
        Ok(first..self.claims.len())
    }

    fn add(&mut self, claim: &Value, number: usize, folder: &str, finder: &dyn Finder) -> Result<()> {
        let (mut keys, valid) = (
            claim.as_object().ok_or_else(|| mismatch(&text!("对象", "an object"), claim))?.keys(),
            [&OTHER_KEYS[..], &SUBJECT_KEYS, &SOURCE_KEYS].concat(),
        );
        if let Some(stray) = keys.find(|key| !valid.contains(&key.as_str()) && !is_remark(key)) {
            return Err(unknown(&text!("键", "key"), stray, &valid));
        }
        let subject = Subject { spec: self.spec_of(claim, folder, finder)?, changes: only(claim, &SUBJECT_KEYS) };
        let (spec, key) = (subject.spec, json!([subject.spec, subject.changes, only(claim, &SOURCE_KEYS)]).to_string());
        let measurement = *self.measurement_places.entry(key).or_insert(self.measurements.len());
        if measurement == self.measurements.len() {
            let variants = self.variants(&subject)?;
            let source = Source::read(claim, &variants, &self.studies)?;
            self.measurements.push(Measurement { subject, source, readers: Vec::new() });
        }
        let reading = Reading::read(claim, &self.measurements[measurement].source, &self.specs[spec])?;
        let name = text_at(claim, "name")?.map_or_else(|| format!("claim {number}"), str::to_owned);
        let expectations = expectations(claim)?;
        self.measurements[measurement].readers.push(self.claims.len());
        self.claims.push(Claim { name, measurement, reading, expectations, found: None });
        Ok(())
    }

    fn spec_of(&mut self, claim: &Value, folder: &str, finder: &dyn Finder) -> Result<usize> {
        let named = claim.get("spec").ok_or_else(|| error!("缺少 \"spec\"", "\"spec\" is missing"))?;
        let preset = text_at(claim, "preset")?;
        let key = json!([folder, named, preset]).to_string();
        if !self.spec_places.contains_key(&key) {
            self.specs.push(finder.spec(named, preset).map_err(|cause| cause.at("spec"))?);
        }
        Ok(*self.spec_places.entry(key).or_insert(self.specs.len() - 1))
    }

    fn variants(&mut self, subject: &Subject) -> Result<Rc<[Variant]>> {
        if let Some((_, variants)) = self.latest.iter().find(|(kept, _)| kept == subject) {
            return Ok(variants.clone());
        }
        let set = Variant::new(&self.specs[subject.spec], object_at(&subject.changes, "set")?.into_iter().collect())?;
        let variants: Rc<[Variant]> =
            Plan::new(&set.spec, varied_in(&subject.changes)?, Seeds::consecutive(1, 0))?.variants.into();
        self.latest.push_front((subject.clone(), variants.clone()));
        self.latest.truncate(MOST_KEPT);
        Ok(variants)
    }

    /// Makes a measurement, and hands each claim that reads it its numbers.
    fn measure(&mut self, measurement: usize, bench: &Bench<'_>) -> Result<()> {
        let variants = self.variants(&self.measurements[measurement].subject.clone())?;
        let Measurement { subject, source, readers } = &self.measurements[measurement];
        let readings: Vec<&Reading> = readers.iter().map(|claim| &self.claims[*claim].reading).collect();
        let mut found = vec![[Vec::new(), Vec::new()]; readers.len()];
        for variant in variants.iter() {
            for (edition, observed) in source.observe(&variant.spec, &readings, bench)?.iter().enumerate() {
                readings.iter().zip(&mut found).for_each(|(reading, found)| found[edition].push(reading.of(observed)));
            }
        }
        let is_list = !varied_in(&subject.changes)?.is_empty();
        let whole = |mut values: Vec<Result<Value>>| match values.len() {
            1 if !is_list => values.swap_remove(0),
            _ => values.into_iter().collect(),
        };
        for (claim, [now, released]) in readers.iter().zip(found) {
            let (has_released, now) = (!released.is_empty(), whole(now));
            self.claims[*claim].found = Some([now.clone(), if has_released { whole(released) } else { now }]);
        }
        Ok(())
    }

    pub fn name(&self, claim: usize) -> &str {
        &self.claims[claim].name
    }

    /// `None` if the claim holds.
    pub fn test(&mut self, claim: usize, bench: &Bench<'_>) -> Result<Option<Failure>> {
        if self.claims[claim].found.is_none() {
            self.measure(self.claims[claim].measurement, bench)?;
        }
        let Claim { expectations, found, .. } = &self.claims[claim];
        let [now, released] = found.clone().expect("it has just been measured");
        let unmet = |actual: &Value| expectations.iter().find(|expectation| !expectation.holds(actual));
        let actual = now?;
        let failed = unmet(&actual).filter(|_| !released.is_ok_and(|released| unmet(&released).is_none()));
        Ok(failed.map(|failed| Failure { expected: failed.describe(), actual: actual.to_string() }))
    }
}

#[cfg(all(test, feature = "match3"))]
mod tests {
    use super::*;
    use crate::Catalog;
    use crate::lab::sweep::tally::{Runner, Serial, Tally};
    use std::cell::Cell;

    struct Counting(Cell<u32>);

    impl Runner for Counting {
        fn run(&self, plan: &Plan) -> Result<Tally> {
            self.0.set(self.0.get() + 1);
            Serial.run(plan)
        }
    }

    impl Finder for Counting {
        fn spec(&self, _named: &Value, _preset: Option<&str>) -> Result<Spec> {
            self.0.set(self.0.get() + 1);
            Catalog::builtin().spec("match3")
        }

        fn variants(&self, _file: &str) -> Result<Value> {
            unreachable!("no claim here names a file")
        }
    }

    #[test]
    fn each_spec_is_loaded_once_and_each_sample_played_once() {
        let claim = |index: usize| {
            let measure = ["score.count", "won.count", "movesUsed.count"][index % 3];
            json!({"spec": "match3", "games": 5 + index % 2, "measure": measure, "equals": 5})
        };
        let (loads, runner, mut claims) = (Counting(Cell::new(0)), Counting(Cell::new(0)), Claims::default());
        let read = claims.read(&Value::from_iter((0..200).map(claim)).to_string(), "", &loads).unwrap();
        let held = read.filter(|claim| claims.test(*claim, &Bench::new(&runner)).unwrap().is_none()).count();
        assert_eq!((held, loads.0.get(), runner.0.get()), (100, 1, 2));
    }
}
