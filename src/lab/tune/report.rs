//! What a search may claim, and how it says it.

use super::{Aim, Outcome, Search};
use crate::lab::report::charts::mean_label;
use crate::lab::report::lines::{Line, Lines, Mark};
use crate::lab::report::sheet::{Labels, Look};
use crate::lab::report::wording::{Wording, apply_button, source};
use crate::lab::stats::estimate::Estimate;
use crate::lab::stats::summary::{number, with_interval};
use crate::lab::sweep::plan::{Changes, Seeds, as_number, changes_json};
use crate::scene::{Control, Table};
use crate::{Findings, Text, text};
use serde_json::{Value, json};

/// A finished search.
pub(crate) struct Tuned {
    pub(super) search: Search,
    pub(super) fitted: Estimate,
    pub(super) fresh: Estimate,
    pub outcome: Outcome,
}

impl Tuned {
    /// The values that came nearest.
    pub fn values(&self) -> &Changes {
        &self.search.best
    }

    fn sentence(&self, wording: Wording<'_>) -> Text {
        let Search { spec, metric, aim: Aim { target, tolerance }, best, .. } = &self.search;
        let (settings, name) = (wording.settings(best), wording.metric(&spec.facts().metrics[*metric]));
        let (target, fresh) = (self.fresh.amount(*target), self.fresh.phrase());
        let tolerance = self.fresh.gap(*tolerance);
        match self.outcome {
            Outcome::Confirmed => text!(
                "{settings} 让“{name}”达到 {target}，误差不超过 {tolerance}：另一批对局给出 {fresh}。",
                "{settings} brings {name} to {target}, within {tolerance}: fresh games give {fresh}.",
                settings = settings,
                name = name,
                target = target,
                tolerance = tolerance,
                fresh = fresh
            ),
            Outcome::Missed => text!(
                "试过的取值都没能让“{name}”达到 {target}（容许误差 {tolerance}）。最接近的是{settings}，结果为 {fresh}。",
                "No values tried bring {name} to {target}, within {tolerance}. The nearest, {settings}, gives {fresh}.",
                settings = settings,
                name = name,
                target = target,
                tolerance = tolerance,
                fresh = fresh
            ),
            Outcome::TooFewGames => text!(
                "局数太少，无法确认“{name}”能否达到 {target}（容许误差 {tolerance}）。请增加局数。",
                "There are too few games to tell whether any value brings {name} to {target}, within {tolerance}. Play more.",
                name = name,
                target = target,
                tolerance = tolerance
            ),
            Outcome::Stopped => text!(
                "不完整：已中止。目前最好的是{settings}，尚未验证。",
                "PARTIAL: stopped early. The best so far, unconfirmed: {settings}",
                settings = settings
            ),
        }
    }

    fn chart(&self, wording: Wording<'_>) -> Lines {
        let Search { spec, knobs, metric, aim: Aim { target, .. }, best, curve, .. } = &self.search;
        let (knob, label, marks) = (&knobs[0], &spec.facts().metrics[*metric].label, curve.values().copied().collect());
        let names = (0..=knob.last()).map(|index| wording.value(&knob.path, &knob.value(index)));
        let title = text!(
            "{spec}：{label}，目标 {target}（虚线）",
            "{spec}: {label}, with the target of {target} dashed",
            spec = spec.title(),
            label = label,
            target = self.fresh.amount(*target)
        );
        Lines {
            labels: Labels { title, x: wording.field(&knob.path), y: mean_label(label) },
            categories: if knob.is_scale() { Vec::new() } else { names.collect() },
            is_share: self.fresh.is_share,
            lines: vec![Line {
                name: Text::default(),
                marks: if knob.is_range() { framed(marks, *target) } else { marks },
            }],
            level: Some(*target),
            upright: as_number(&best[0].1).filter(|_| knob.is_scale() && self.outcome == Outcome::Confirmed),
        }
    }

    pub fn json(&self) -> Value {
        let Search { spec, metric, aim: Aim { target, tolerance }, seeds, best, .. } = &self.search;
        if self.outcome == Outcome::Stopped {
            return json!({"values": changes_json(best), "reached": false, "partial": true, "verdict": self.outcome});
        }
        let run = |seeds: Seeds, estimate: Estimate| {
            with_interval(json!({"seeds": seeds.label(), "mean": number(estimate.mean)}), estimate.interval)
        };
        json!({
            "values": changes_json(best),
            "metric": spec.facts().metrics[*metric].name,
            "target": number(*target),
            "reached": self.outcome == Outcome::Confirmed,
            "partial": false,
            "search": run(*seeds, self.fitted),
            "confirmation": run(seeds.fresh(), self.fresh),
            "tolerance": number(*tolerance),
            "verdict": self.outcome,
        })
    }

    pub fn findings(&self, wording: Wording<'_>, look: &Look) -> Findings {
        let Search { spec, metric, seeds, best, .. } = &self.search;
        let mut controls = vec![Control::paragraph(self.sentence(wording))];
        if self.outcome == Outcome::Stopped {
            return Findings::new(self.json(), controls);
        }
        if self.outcome == Outcome::Confirmed {
            controls.push(apply_button(spec, text!("用到棋盘上", "Use these values"), best));
        }
        let row = |stage: Text, seeds: Seeds, estimate: Estimate| {
            let sample = if wording.is_raw { Text::plain(seeds.label()) } else { seeds.text() };
            [[stage, sample], wording.figure(estimate).cells()].concat()
        };
        let name = wording.metric(&spec.facts().metrics[*metric]);
        let table = Table {
            caption: Text::default(),
            header: vec![text!("阶段", "stage"), text!("种子", "seeds"), name, text!("95% 区间", "95% interval")],
            rows: vec![
                row(text!("搜索", "search"), *seeds, self.fitted),
                row(text!("验证", "confirmation"), seeds.fresh(), self.fresh),
            ],
        };
        let varied: Vec<&str> = best.iter().map(|change| change.0.as_str()).collect();
        controls.extend([
            Control::figure(self.chart(Wording::for_readers(spec)).draw(look)),
            Control::table(table),
            Control::note(source(spec, &varied, *seeds)),
        ]);
        Findings::new(self.json(), controls)
    }
}

/// The stretch of a scan around the target: as far each way as the shorter side's rise goes.
fn framed(marks: Vec<Mark>, target: f64) -> Vec<Mark> {
    let miss = |mark: &Mark| (mark.y - target).abs();
    let nearest = (0..marks.len()).min_by(|a, b| miss(&marks[*a]).total_cmp(&miss(&marks[*b]))).unwrap_or(0);
    let (before, after) = marks.split_at(nearest);
    let rise = |side: &[Mark]| side.iter().map(miss).fold(0.0, f64::max);
    let (lesser, greater) = (rise(before).min(rise(after)), rise(before).max(rise(after)));
    let far = 0.95 * if lesser > 0.0 { lesser } else { greater };
    let first = before.iter().rposition(|mark| miss(mark) >= far).unwrap_or(0);
    let last = after.iter().position(|mark| miss(mark) >= far).map_or(marks.len(), |place| nearest + place + 1);
    marks[first.min(nearest.saturating_sub(2))..last.max(nearest + 3).min(marks.len())].to_vec()
}
