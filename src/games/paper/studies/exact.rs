//! The `exact` study: the figures that need no bots, because every case can be gone through.

use super::super::Paper;
use super::{Essay, for_every_game};
use crate::lab::stats::estimate::rounded;
use crate::scene::{Control, Table};
use crate::{Fields, Game, Info, Result, Spec, Text, text};
use crate::{Findings, Procedure, Study};
use serde_json::{Map, Value};

pub(crate) const STUDY: Study = Study {
    name: "exact",
    title: Text::new("穷举", "Exact figures"),
    about: Text::new(
        "按规格的规则穷举所有情形，算出纸面原型里不需要机器人的那些数字。",
        "Goes through every case under the spec's rules, for the figures of a paper prototype that need no bots.",
    ),
    applies: |spec| for_every_game!(has_facts).iter().any(|has_facts| has_facts(spec.info())),
    prepare,
};

/// A figure's key, its label and how to compute it.
pub(in super::super) type Fact<P> = (&'static str, Text, fn(&Paper<P>) -> Value);

/// The mean of whole numbers, for a report.
pub(in super::super) fn mean(values: impl Iterator<Item = i32>) -> f64 {
    let (sum, count) = values.fold((0_i64, 0_i64), |(sum, count), value| (sum + i64::from(value), count + 1));
    sum as f64 / count as f64
}

pub(in super::super) fn rounded_list(values: impl IntoIterator<Item = f64>) -> Value {
    values.into_iter().map(rounded).collect()
}

fn has_facts<P: Essay>(info: &Info) -> bool {
    info.id == P::INFO.id && !P::FACTS.is_empty()
}

fn prepare(_options: &mut Fields<'_>) -> Procedure {
    Box::new(|spec, _| for_every_game!(compute).iter().find_map(|compute| compute(spec)).expect("the study applies"))
}

fn compute<P: Essay>(spec: &Spec) -> Option<Result<Findings>> {
    has_facts::<P>(spec.info()).then(|| {
        let game = Paper::<P>::new(&mut Fields::new(spec.json()))?;
        let (mut json, mut rows) = (Map::new(), Vec::new());
        for (key, label, compute) in P::FACTS {
            let value = compute(&game);
            rows.push(vec![label.clone(), Text::plain(key), Text::plain(&value)]);
            json.insert((*key).to_owned(), value);
        }
        let header = vec![text!("数字", "Figure"), text!("键", "Key"), text!("值", "Value")];
        Ok(Findings { json: json.into(), controls: vec![Control::table(Table { caption: STUDY.title, header, rows })] })
    })
}
