//! What shared code knows of a game before it has a spec. The names are owned, so that a game
//! may be made at run time.

use super::game::Game;
use super::measure::MetricKind;
use super::text::Text;
use std::borrow::Cow;

/// An id, a path, or the name of a metric, an event or an invariant.
pub(crate) type Name = Cow<'static, str>;

/// A metric or a series, without the means to read it.
#[derive(Clone, Debug)]
pub(crate) struct Quantity {
    pub name: Name,
    pub label: Text,
    pub kind: MetricKind,
}

/// [`Info`](crate::Info) and the other constants of [`Game`], as one value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    pub id: Name,
    /// The name of the file, if an author wrote it in TypeScript. A hash of the code is then its rules' version.
    pub kernel: Option<String>,
    pub title: Text,
    pub summary: Text,
    pub rules: Vec<Text>,
    pub ops: Text,
    pub rules_version: u32,
    pub oldest_rules_version: u32,
    pub seed: u32,
    pub seats: u8,
    pub neighbouring_seeds_are_alike: bool,
    /// Each word of `naming`, by its path in the spec.
    pub naming: Vec<(&'static str, Name)>,
    pub events: Vec<Name>,
    pub invariants: Vec<Name>,
    pub metrics: Vec<Quantity>,
    pub series: Vec<Quantity>,
}

impl Facts {
    pub fn of<G: Game>() -> Self {
        let quantity = |name: &'static str, label: &Text| {
            let declared = G::METRIC_KINDS.iter().find(|(own, _)| *own == name);
            let usual = if name == "won" { MetricKind::Rate } else { MetricKind::Score };
            Quantity { name: name.into(), label: label.clone(), kind: declared.map_or(usual, |(_, kind)| *kind) }
        };
        let info = G::INFO;
        Self {
            id: info.id.into(),
            kernel: None,
            title: info.title.clone(),
            summary: info.summary.clone(),
            rules: info.rules.to_vec(),
            ops: info.ops.clone(),
            rules_version: info.rules_version,
            oldest_rules_version: G::OLDEST_RULES_VERSION,
            seed: info.seed,
            seats: info.seats,
            neighbouring_seeds_are_alike: G::NEIGHBOURING_SEEDS_ARE_ALIKE,
            naming: info.naming.by_path().map(|(path, word)| (path, word.into())).into(),
            events: info.events.iter().map(|name| Name::from(*name)).collect(),
            invariants: G::INVARIANTS.iter().map(|invariant| invariant.name.into()).collect(),
            metrics: G::METRICS.iter().map(|metric| quantity(metric.name, &metric.label)).collect(),
            series: G::SERIES.iter().map(|series| quantity(series.name, &series.label)).collect(),
        }
    }
}
