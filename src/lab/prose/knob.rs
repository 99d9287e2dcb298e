//! A knob's text is its field's value: a number, or the word for a flag or a choice.

use super::request::{Knob, missing};
use super::show::ProseContent;
use crate::kernel::error::unknown;
use crate::kernel::field::{Kind, mismatch};
use crate::lab::report::printed::Printed;
use crate::{Lang, Result, Spec, error, text};
use serde_json::Value;

/// The ways to write a flag, where the knob has no `on` and `off` of its own.
const FLAG_WORDS: [[&str; 2]; 7] =
    [["true", "false"], ["on", "off"], ["yes", "no"], ["开", "关"], ["有", "无"], ["是", "否"], ["开启", "关闭"]];

impl Knob {
    pub(super) fn field(&self) -> Result<&str> {
        self.attributes.get("field").map(String::as_str).ok_or_else(|| missing("field"))
    }

    fn kind<'a>(&self, spec: &'a Spec) -> Result<&'a Kind> {
        let path = self.field()?;
        let several = || error!("{path} 不是单个的值", "{path} is not a single value");
        let field = spec.field_at(path);
        Ok(&field.ok_or_else(|| spec.with(&[(path.to_owned(), Value::Null)]).err().unwrap_or_else(several))?.kind)
    }

    /// The values of a flag or a choice, each with its word in the manner of the printed one.
    fn options(&self, kind: &Kind) -> Result<Vec<(String, Value)>> {
        let own = ["on", "off"].map(|name| self.attributes.get(name).map(String::as_str));
        let manners: Vec<Vec<(String, Value)>> = match (kind, own) {
            (Kind::Flag, [None, Some(_)]) => return Err(missing("on")),
            (Kind::Flag, [Some(_), None]) => return Err(missing("off")),
            (Kind::Flag, [on, off]) => {
                let pairs = on.zip(off).map_or(FLAG_WORDS.to_vec(), |(on, off)| vec![[on, off]]);
                pairs.iter().map(|[on, off]| vec![((*on).into(), true.into()), ((*off).into(), false.into())]).collect()
            }
            (Kind::Choice(choices), _) => [None, Some(Lang::En), Some(Lang::Zh)]
                .map(|lang| {
                    let word = |choice: &crate::kernel::field::Choice| {
                        (lang.map_or(&*choice.name, |lang| choice.label.get(lang)).to_owned(), (&*choice.name).into())
                    };
                    choices.iter().map(word).collect()
                })
                .into(),
            _ => Vec::new(),
        };
        let words: Vec<&str> = manners.iter().flatten().map(|option| option.0.as_str()).collect();
        let manner = manners.iter().find(|manner| manner.iter().any(|option| option.0 == self.text));
        manner.cloned().ok_or_else(|| unknown(&text!("取值", "value"), &self.text, &words))
    }

    fn limit(&self, name: &str) -> Result<Option<f64>> {
        let read = |text: &String| {
            let number = Printed::parse(text).map(|printed| printed.value());
            number.ok_or_else(|| mismatch(&text!("数字", "a number"), &text.as_str().into()).at(name))
        };
        self.attributes.get(name).map(read).transpose()
    }

    fn number(&self) -> Result<f64> {
        let number = Printed::parse(&self.text).map(|printed| printed.value());
        number.ok_or_else(|| mismatch(&text!("数字", "a number"), &self.text.as_str().into()))
    }
}

/// The change that a knob makes.
pub(super) fn change(knob: &Knob, spec: &Spec) -> Result<(String, Value)> {
    let path = knob.field()?;
    let value = || match knob.kind(spec)? {
        Kind::Int { .. } => {
            knob.number().map(|number| if number.fract() == 0.0 { (number as i64).into() } else { number.into() })
        }
        // A decimal field is text, so that it is exact.
        Kind::String { .. } => knob.number().map(|number| number.to_string().into()),
        kind @ (Kind::Flag | Kind::Choice(_)) => Ok(knob
            .options(kind)?
            .into_iter()
            .find(|option| option.0 == knob.text)
            .map_or(Value::Null, |option| option.1)),
        _ => Err(error!("旋钮只能调数字、开关或选项", "a knob takes a number, a flag or a choice")),
    };
    knob.kind(spec)?;
    Ok((path.to_owned(), value().map_err(|cause| cause.at(path))?))
}

/// The values that a reader may give a knob.
pub(super) fn describe(knob: &Knob, spec: &Spec) -> Result<ProseContent> {
    change(knob, spec)?;
    let (min, max) = match *knob.kind(spec)? {
        Kind::Int { min, max } => (min as f64, max as f64),
        Kind::String { .. } => {
            (knob.limit("min")?.ok_or_else(|| missing("min"))?, knob.limit("max")?.ok_or_else(|| missing("max"))?)
        }
        ref kind => {
            return Ok(ProseContent::Options {
                words: knob.options(kind)?.into_iter().map(|option| option.0).collect(),
            });
        }
    };
    let (low, high, value) = (knob.limit("min")?.unwrap_or(min), knob.limit("max")?.unwrap_or(max), knob.number()?);
    if knob.limit("step")?.is_some_and(|step| step <= 0.0) {
        return Err(error!("step 应大于 0", "step must be above 0"));
    }
    if ![min, low, value, high, max].is_sorted() {
        return Err(error!(
            "旋钮的范围 {low} 到 {high} 应包含它的值 {value}，且不超出字段的范围 {min} 到 {max}",
            "the knob's range, {low} to {high}, must hold its value, {value}, and lie within the field's, {min} to {max}"
        ));
    }
    Ok(ProseContent::Range { min: low, max: high })
}
