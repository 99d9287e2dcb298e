//! The `curve` study: a metric across named variants and policies, and each variant tuned to a target.

mod report;

use crate::kernel::error::unknown;
use crate::kernel::field::{Choice, Kind};
use crate::kernel::json::parse_json;
use crate::kernel::path;
use crate::lab::knob::{lever, metric_or_headline};
use crate::lab::report::sheet::MOST_SERIES;
use crate::lab::report::wording::{Wording, bot_paths};
use crate::lab::stats::estimate::Estimate;
use crate::lab::sweep::plan::{Changes, PRESET, Plan, Seeds, Variant, Varied, changes_json, shown};
use crate::lab::tune::{Aim, Outcome, Search};
use crate::{Bench, Fields, Findings, Preset, Procedure, Result, Spec, Study, Text, error, text};
use serde_json::Value;

/// One series of the chart is kept for the targets.
const MOST_POLICIES: usize = MOST_SERIES - 1;

pub(super) const STUDY: Study = Study {
    name: "curve",
    title: Text::new("难度曲线", "Difficulty curve"),
    about: Text::new(
        "各个方案在各个策略下的胜率；给出目标后，把每个方案调到目标。",
        "Win rate by named variant and policy. Given targets, it tunes each variant to its own.",
    ),
    applies: |_| true,
    prepare,
};

struct Options {
    variants: String,
    policies: String,
    metric: String,
    games: u32,
    targets: String,
    tolerance: String,
    field: String,
    tunes: bool,
}

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let mut words = |path, about| fields.string(path, "", 1 << 20, about).trim().to_owned();
    let variants = words(
        "variants",
        text!(
            "方案；写成 {{\"名字\": {{\"路径\": 值}}}}，留空则用游戏的预设",
            "Variants; as {{\"NAME\": {{\"PATH\": VALUE}}}}, or empty for the game's presets"
        ),
    );
    let policies = words(
        "policies",
        text!("策略；用逗号分隔或写 all，留空则用规格里的", "Policies; a list or all, or empty for the spec's own"),
    );
    let metric = words("metric", text!("指标；留空则用胜率", "Metric; empty for the win rate"));
    let targets = words(
        "targets",
        text!("目标；每个方案一个，如 90%,75%,80%", "Targets; one for each variant, as in 90%,75%,80%"),
    );
    let field = words(
        "field",
        text!(
            "要调的字段；写成 路径 或 路径=A..B，留空则自动寻找",
            "Field to tune; PATH or PATH=A..B, or empty to find one"
        ),
    );
    let tolerance = words("tolerance", text!("容许误差；留空为 5 个百分点", "Tolerance; empty for 5 points"));
    let tunes =
        fields.flag("tune", true, text!("调到目标；关掉则只与目标比较", "Tune to the targets; off only compares"));
    let games = fields.int("games", 1000, 1..=10_000_000, text!("每个方案的局数", "Games for each variant"));
    let options = Options { variants, policies, metric, games, targets, tolerance, field, tunes };
    Box::new(move |spec, bench| options.run(spec, bench))
}

/// One variant, and all that is learnt of it.
struct Level {
    name: String,
    label: Text,
    changes: Changes,
    aim: Option<Aim>,
    /// What the search chose.
    tuned: Changes,
    outcome: Option<Outcome>,
    /// By policy.
    figures: Vec<Estimate>,
}

impl Level {
    fn new(name: String, label: Text, changes: Changes) -> Self {
        Self { name, label, changes, aim: None, tuned: Vec::new(), outcome: None, figures: Vec::new() }
    }

    fn spec(&self, base: &Spec, policy: &Changes) -> Result<Spec> {
        let changes = [&self.changes[..], &self.tuned, policy].concat();
        Ok(Variant::new(base, changes).map_err(|cause| cause.at(&self.name))?.spec)
    }

    /// The variant as its author wrote it, with the tuned values in their places.
    fn json(&self) -> Value {
        let mut json = changes_json(&self.changes);
        for (path, value) in &self.tuned {
            if json.get(path).is_none() && path::get(&json, path).is_some() {
                path::set(&mut json, path, value.clone());
            } else {
                json[path] = value.clone();
            }
        }
        json
    }
}

/// Who plays: a name for programs, a label, and the change that makes it so.
struct Policy {
    name: String,
    label: Text,
    change: Changes,
}

struct Curve {
    base: Spec,
    metric: usize,
    seeds: Seeds,
    levels: Vec<Level>,
    policies: Vec<Policy>,
}

/// An option's value for each level: by name in a JSON object, in order in a list, or one for all.
fn for_each_level(text: &str, separators: &[char], levels: &[Level]) -> Result<Vec<Option<String>>> {
    let values: Vec<String> = match text.starts_with(['{', '[']).then(|| parse_json(text)).transpose()? {
        _ if text.is_empty() => return Ok(vec![None; levels.len()]),
        Some(Value::Object(named)) => {
            let names: Vec<&str> = levels.iter().map(|level| level.name.as_str()).collect();
            return match named.keys().find(|name| !names.contains(&name.as_str())) {
                Some(stray) => Err(unknown(&text!("方案", "variant"), stray, &names)),
                None => Ok(names.iter().map(|name| named.get(*name).map(shown)).collect()),
            };
        }
        Some(Value::Array(listed)) => listed.iter().map(shown).collect(),
        _ => text.split(separators).map(str::to_owned).collect(),
    };
    let (given, wanted) = (values.len(), levels.len());
    if given != 1 && given != wanted {
        return Err(error!(
            "有 {wanted} 个方案，却给了 {given} 个值",
            "there are {wanted} variants, but {given} values are given"
        ));
    }
    Ok(values.into_iter().cycle().take(wanted).map(Some).collect())
}

impl Options {
    /// The levels, and the spec that they are laid over.
    fn levels(&self, spec: &Spec) -> Result<(Spec, Vec<Level>)> {
        if !self.variants.is_empty() {
            let named = parse_json(&self.variants).and_then(|variants| Varied::named(&variants));
            let named = named.map_err(|cause| cause.at("variants"))?;
            let level = |(place, name): (usize, &Value)| {
                Level::new(shown(name), Text::plain(shown(name)), named.changes(place))
            };
            return Ok((spec.clone(), named.values.iter().enumerate().map(level).collect()));
        }
        let level = |preset: &Preset| {
            Level::new(preset.name().to_owned(), preset.title.clone(), vec![(PRESET.to_owned(), preset.name().into())])
        };
        let levels: Vec<Level> = spec.presets().iter().map(level).collect();
        if levels.is_empty() {
            return Ok((spec.clone(), vec![Level::new(spec.facts().id.to_string(), spec.title(), Vec::new())]));
        }
        // A spec that is one of the presets would otherwise lend its fields to all the others.
        let is_this =
            |level: &Level| spec.preset(&level.name).is_ok_and(|own| own.reseeded(spec.seed).json() == spec.json());
        let base = if levels.iter().any(is_this) { spec.usual()?.reseeded(spec.seed) } else { spec.clone() };
        Ok((base, levels))
    }

    fn policies(&self, spec: &Spec) -> Result<Vec<Policy>> {
        if self.policies.is_empty() {
            return Ok(vec![Policy { name: "own".to_owned(), label: Text::default(), change: Vec::new() }]);
        }
        let path = bot_paths(spec).first().copied();
        let Some((path, Kind::Choice(choices))) = path.and_then(|path| Some((path, &spec.field_at(path)?.kind))) else {
            return Err(error!("这个游戏没有可选的策略", "this game has no choice of policy"));
        };
        let names = match self.policies.as_str() {
            "all" => Choice::names(choices).into_iter().map(Value::from).collect(),
            list => Varied::parse(&format!("{path}={list}"))?.values,
        };
        if names.len() > MOST_POLICIES {
            return Err(error!("最多 {MOST_POLICIES} 个策略", "at most {MOST_POLICIES} policies can be compared"));
        }
        let policy = |name: Value| {
            let (label, change) =
                (Wording::for_readers(spec).value(path, &name), vec![(path.to_owned(), name.clone())]);
            spec.with(&change).map(|_| Policy { name: shown(&name), label, change })
        };
        names.into_iter().map(policy).collect()
    }

    /// Everything is checked before the first game.
    fn plan(&self, spec: &Spec) -> Result<Curve> {
        let (base, mut levels) = self.levels(spec)?;
        let policies = self.policies(&base).map_err(|cause| cause.at("policies"))?;
        let metric = metric_or_headline(&base, &self.metric)?;
        let targets = for_each_level(&self.targets, &[',', '，'], &levels).map_err(|cause| cause.at("targets"))?;
        let tolerance = Some(self.tolerance.as_str()).filter(|tolerance| !tolerance.is_empty());
        for (level, target) in levels.iter_mut().zip(targets) {
            level.spec(&base, &policies[0].change)?;
            let aim = target.map(|target| Aim::parse(&base.facts().metrics[metric], &target, tolerance));
            level.aim = aim.transpose().map_err(|cause| cause.at(&level.name))?;
        }
        Ok(Curve { seeds: Seeds::scattered(spec, self.games), base, metric, levels, policies })
    }

    /// Tunes each level that has a target, for the first policy.
    fn tune(&self, curve: &mut Curve, bench: &Bench<'_>) -> Result<()> {
        let fields = for_each_level(&self.field, &[], &curve.levels).map_err(|cause| cause.at("field"))?;
        let (mut searches, count) = (Vec::new(), curve.levels.len());
        for (level, fields) in curve.levels.iter().zip(fields) {
            let spec = level.spec(&curve.base, &curve.policies[0].change)?;
            let search = |aim| {
                let fields: Vec<String> = match fields {
                    Some(fields) => fields.split([';', '；']).map(str::to_owned).collect(),
                    None => vec![lever(&spec, curve.metric, bench)?],
                };
                Search::towards(&spec, &fields, curve.metric, aim, curve.seeds)
            };
            searches.push(level.aim.map(search).transpose().map_err(|cause| cause.at(&level.name))?);
        }
        for (index, (level, search)) in curve.levels.iter_mut().zip(searches).enumerate() {
            if let Some(search) = search {
                let tuned = search.run(&bench.nth_of(index, count))?;
                (level.tuned, level.outcome) = (tuned.values().clone(), Some(tuned.outcome));
            }
        }
        // The games that chose the values would flatter them.
        curve.seeds = curve.seeds.fresh();
        Ok(())
    }

    fn run(&self, spec: &Spec, bench: &Bench<'_>) -> Result<Findings> {
        let mut curve = self.plan(spec)?;
        let searching = if self.tunes && !self.targets.is_empty() { 0.9 } else { 0.0 };
        if searching > 0.0 {
            self.tune(&mut curve, &bench.part(0.0, searching))?;
        }
        let count = curve.levels.len();
        for (index, level) in curve.levels.iter_mut().enumerate() {
            bench.part(searching, 1.0).report(index as f64 / count as f64);
            let variant = |policy: &Policy| Ok(Variant::unchanged(&level.spec(&curve.base, &policy.change)?));
            let sweep =
                bench.sweep(Plan::of(curve.policies.iter().map(variant).collect::<Result<_>>()?, curve.seeds))?;
            level.figures = (0..curve.policies.len()).map(|policy| sweep.mean(policy, curve.metric)).collect();
            level.outcome = level.outcome.or(level.aim.map(|aim| aim.judge(level.figures[0], level.figures[0])));
        }
        Ok(curve.findings(bench.look))
    }
}

impl Curve {
    /// What `--out` writes and `--variants` reads.
    fn variants_json(&self) -> Value {
        Value::Object(self.levels.iter().map(|level| (level.name.clone(), level.json())).collect())
    }
}
