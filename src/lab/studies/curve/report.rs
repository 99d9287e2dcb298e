//! A curve as a sentence, a chart, a table and JSON.

use super::{Curve, Level};
use crate::lab::report::charts::mean_label;
use crate::lab::report::lines::{Line, Lines, Mark};
use crate::lab::report::sheet::{Labels, Look};
use crate::lab::report::wording::{Wording, bots, spec_name, statement};
use crate::lab::stats::estimate::rounded;
use crate::lab::sweep::plan::changes_json;
use crate::lab::tune::Outcome;
use crate::scene::{Control, Table};
use crate::{Findings, Text, text};
use serde_json::{Map, Value, json};

impl Level {
    /// How far the first policy's figure is above the target.
    fn miss(&self) -> Option<f64> {
        Some(self.figures[0].mean - self.aim?.target)
    }
}

impl Curve {
    fn label(&self) -> &Text {
        &self.base.facts().metrics[self.metric].label
    }

    fn aimed(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter().filter(|level| level.aim.is_some())
    }

    fn is_tuned(&self) -> bool {
        self.levels.iter().any(|level| !level.tuned.is_empty())
    }

    /// The first policy, or else the bots that the levels themselves name.
    fn bot(&self) -> Text {
        let specs = self.levels.iter().filter_map(|level| level.spec(&self.base, &self.policies[0].change).ok());
        let mut names = Vec::new();
        for name in specs.map(|spec| bots(&spec, &[])) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Text::list(&names)
    }

    fn sentence(&self) -> Text {
        let (count, label, bot) = (self.aimed().count(), self.label(), self.bot());
        let named = |level: &Level| {
            text!("{figure}（{name}）", "{figure} in {name}", figure = level.figures[0].phrase(), name = level.label)
        };
        if count == 0 {
            let mut sorted: Vec<&Level> = self.levels.iter().collect();
            sorted.sort_by(|a, b| a.figures[0].mean.total_cmp(&b.figures[0].mean));
            let span = match sorted[..] {
                [least, .., most] => {
                    text!(
                        "从 {most}到 {least}",
                        "runs from {most} to {least}",
                        most = named(most),
                        least = named(least)
                    )
                }
                _ => text!("是 {only}", "is {only}", only = named(sorted[0])),
            };
            return text!(
                "由“{bot}”来玩，“{label}”{span}。",
                "Played by \"{bot}\", {label} {span}.",
                bot = bot,
                label = label,
                span = span
            );
        }
        let others = self.aimed().filter(|level| level.outcome != Some(Outcome::Confirmed));
        let verdict = |level: &Level| {
            let verdict = level.outcome.map(Outcome::text).unwrap_or_default();
            text!("{name}（{verdict}）", "{name} ({verdict})", name = level.label, verdict = verdict)
        };
        let others: Vec<Text> = others.map(verdict).collect();
        let confirmed = count - others.len();
        let rest = match others[..] {
            [] => Text::default(),
            _ => text!("；其余：{others}", "; not so {others}", others = Text::list(&others)),
        };
        text!(
            "由“{bot}”来玩，{count} 个方案中有 {confirmed} 个的“{label}”确认在目标的容许误差之内{rest}。",
            "Played by \"{bot}\", {label} is confirmed within the tolerance of its target in {confirmed} of {count} variants{rest}.",
            bot = bot,
            label = label,
            rest = rest
        )
    }

    fn chart(&self) -> Lines {
        let slots = || self.levels.iter().enumerate().map(|(slot, level)| (slot as f64, level));
        let line = |(policy, name): (usize, &Text)| Line {
            name: if name.is_empty() { self.bot() } else { name.clone() },
            marks: slots().map(|(slot, level)| Mark::of(slot, level.figures[policy])).collect(),
        };
        let mut lines: Vec<Line> = self.policies.iter().map(|policy| &policy.label).enumerate().map(line).collect();
        let marks: Vec<Mark> =
            slots().filter_map(|(x, level)| Some(Mark { x, y: level.aim?.target, band: None })).collect();
        lines.extend((!marks.is_empty()).then(|| Line { name: text!("目标", "Target"), marks }));
        let title = text!("{spec}：难度曲线", "{spec}: difficulty curve", spec = self.base.title());
        Lines {
            labels: Labels { title, x: text!("方案", "Variant"), y: mean_label(self.label()) },
            categories: self.levels.iter().map(|level| level.label.clone()).collect(),
            is_share: self.levels[0].figures[0].is_share,
            lines,
            ..Lines::default()
        }
    }

    fn table(&self) -> Table {
        let (has_targets, wording) = (self.aimed().next().is_some(), Wording::for_readers(&self.base));
        let mut header = vec![text!("方案", "Variant")];
        for policy in &self.policies {
            header.push(if policy.label.is_empty() { self.label().clone() } else { policy.label.clone() });
            header.push(text!("95% 区间", "95% interval"));
        }
        if has_targets {
            header.extend([text!("目标", "Target"), text!("容许误差", "Tolerance"), text!("结论", "Verdict")]);
        }
        header.extend(self.is_tuned().then(|| text!("调好的取值", "Tuned to")));
        let row = |level: &Level| {
            let (mut cells, first) = (vec![level.label.clone()], level.figures[0]);
            cells.extend(level.figures.iter().flat_map(|figure| figure.cells()));
            if let Some((aim, outcome)) = level.aim.zip(level.outcome) {
                cells.extend([first.amount(aim.target), first.gap(aim.tolerance), outcome.text()]);
                cells.push(wording.settings(&level.tuned));
            }
            cells.resize(header.len(), Text::default());
            cells
        };
        let rows = self.levels.iter().map(row).collect();
        Table { caption: self.label().clone(), header, rows }
    }

    fn json(&self) -> Value {
        let row = |level: &Level| {
            let figures =
                self.policies.iter().zip(&level.figures).map(|(policy, own)| (policy.name.clone(), own.json()));
            let mut row = json!({"variant": level.name, "policies": figures.collect::<Map<_, _>>()});
            if let Some(aim) = level.aim {
                (row["target"], row["verdict"]) = (rounded(aim.target), json!(level.outcome));
                (row["miss"], row["tuned"]) = (json!(level.miss().map(rounded)), changes_json(&level.tuned));
            }
            row
        };
        let means =
            |policy: usize| Value::from_iter(self.levels.iter().map(|level| rounded(level.figures[policy].mean)));
        let by_policy = self.policies.iter().enumerate().map(|(place, policy)| (policy.name.clone(), means(place)));
        let mut json = json!({
            "metric": self.base.facts().metrics[self.metric].name,
            "seeds": self.seeds.label(),
            "means": means(0),
            "meansByPolicy": by_policy.collect::<Map<_, _>>(),
            "rows": self.levels.iter().map(row).collect::<Value>(),
            "variants": self.variants_json(),
        });
        if let Some(worst) = self.levels.iter().filter_map(Level::miss).map(f64::abs).reduce(f64::max) {
            json["worstMiss"] = rounded(worst);
            json["reached"] = self.aimed().all(|level| level.outcome == Some(Outcome::Confirmed)).into();
        }
        json
    }

    pub(super) fn findings(&self, look: &Look) -> Findings {
        let mut controls = vec![
            Control::paragraph(self.sentence()),
            Control::figure(self.chart().draw(look)),
            Control::table(self.table()),
            Control::note(statement(&spec_name(&self.base, &[]), &self.bot(), self.seeds)),
        ];
        if self.is_tuned() && self.aimed().all(|level| level.outcome == Some(Outcome::Confirmed)) {
            let variants = Control::code(Text::plain(self.variants_json()));
            controls.push(Control::details(text!("调好的方案", "The tuned variants"), vec![variants]));
        }
        Findings::new(self.json(), controls)
    }
}
