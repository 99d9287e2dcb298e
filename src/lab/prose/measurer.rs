//! Answers requests. Each spec is loaded once and each measurement made once, however many elements read it.

use super::knob;
use super::request::{Kind, Knob, ProseRequest};
use super::show::{self, ProseContent};
use crate::kernel::hash::portable_hash;
use crate::kernel::shelf::{Opened, Shelf};
use crate::lab::claims::source::{self, Reading, Source};
use crate::lab::claims::{only, varied_in};
use crate::lab::studies::Study;
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::{Plan, Seeds, Variant};
use crate::lab::sweep::tally::Row;
use crate::{Bench, Findings, Result, Spec};
use serde_json::{Value, json};
use std::collections::btree_map::{BTreeMap, Entry};
use std::rc::Rc;

/// A study may take long at any size, so it gives no rough answer on fewer games than this.
const FEWEST_STUDY_GAMES: u32 = 100;

pub(super) enum Made {
    Games,
    Sweep(Sweep),
    /// The first variant's.
    Study(Findings),
}

pub(super) struct Measured {
    pub plan: Plan,
    /// For each variant, all that a `measure` can name.
    pub observed: Vec<Value>,
    pub made: Made,
    pub is_rough: bool,
}

/// What an element should hold.
#[derive(Clone, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct ProseAnswer {
    /// Equal for elements that read one measurement.
    pub measurement: String,
    /// Nothing where a rough answer was asked for and there is none.
    pub content: Option<ProseContent>,
    pub is_rough: bool,
}

pub(crate) struct Measurer {
    shelf: Shelf,
    studies: Vec<Study>,
    specs: BTreeMap<u64, Rc<Opened>>,
    measured: BTreeMap<(u64, Option<u32>), Rc<Measured>>,
}

impl Measurer {
    pub fn new(shelf: Shelf, studies: Vec<Study>) -> Self {
        Self { shelf, studies, specs: BTreeMap::new(), measured: BTreeMap::new() }
    }

    /// The request's spec with every change made, and a name for it.
    fn open(&mut self, request: &ProseRequest) -> Result<(u64, Rc<Opened>)> {
        let origin = portable_hash(&request.origin());
        if let Entry::Vacant(place) = self.specs.entry(origin) {
            place.insert(Rc::new(request.load(&self.shelf)?));
        }
        let base = self.specs[&origin].clone();
        let changes = request.changes(&base.spec)?;
        let name = portable_hash(&(origin, json!(changes).to_string()));
        if let Entry::Vacant(place) = self.specs.entry(name) {
            let spec = Variant::new(&base.spec, changes)?.spec;
            place.insert(Rc::new(Opened { spec, ops: base.ops.clone() }));
        }
        Ok((name, self.specs[&name].clone()))
    }

    /// The spec that a request measures.
    pub fn spec(&mut self, request: &ProseRequest) -> Result<Spec> {
        Ok(self.open(request)?.1.spec.clone())
    }

    /// With `most` games it gives a rough answer, sooner.
    pub fn answer(&mut self, request: &ProseRequest, most: Option<u32>, bench: &Bench<'_>) -> Result<ProseAnswer> {
        let exact = |content| Ok(ProseAnswer { measurement: String::new(), content, is_rough: false });
        match request.kind {
            Kind::Prototype => return exact(Some(ProseContent::Board { save: request.save(&self.shelf)? })),
            Kind::Knob => {
                let knob = Knob { attributes: request.attributes.clone(), text: request.text.clone() };
                // Its values do not depend on the other knobs, which may be at odds with it for now.
                let spec = self
                    .spec(&ProseRequest { knobs: Vec::new(), ..request.clone() })
                    .or_else(|_| self.spec(request))?;
                return exact(Some(knob::describe(&knob, &spec)?));
            }
            _ => {}
        }
        let (name, opened) = self.open(request)?;
        let mut claim = request.source(&opened, &self.studies)?;
        let plan = Plan::new(&opened.spec, varied_in(&claim)?, Seeds::consecutive(1, 0))?;
        if request.kind == Kind::Scenario {
            // Its elements may each take another of these.
            for keys in [&["ops"][..], &["seeds"], &["games"], &["study", "options"]] {
                Source::read(&only(&claim, keys), &plan.variants, &self.studies)?;
            }
            return exact(None);
        }
        let mut source = Source::read(&claim, &plan.variants, &self.studies)?;
        let readings = show::readings(request, &source, &opened.spec)?;
        let look = show::look(request)?;
        // A game is observed only as far as it is read, and a study draws its own chart.
        let particular = match source {
            Source::Game(_) => {
                readings.iter().flat_map(Reading::paths).filter_map(|path| path.split('.').next()).collect()
            }
            Source::Study(_) => format!("{look:?}").into(),
            _ => Value::Null,
        };
        let measurement = portable_hash(&(name, claim.to_string(), particular.to_string()));
        let most = most.filter(|most| match source {
            Source::Game(_) => false,
            Source::Sweep(seeds) => *most < seeds.count,
            Source::Study(_) => true,
        });
        if let (Source::Study(_), Some(most)) = (&source, most) {
            let asked = claim["games"].as_str().and_then(|games| Seeds::parse_games(games).ok());
            let is_worth_it = most >= FEWEST_STUDY_GAMES && asked.is_some_and(|asked| asked > most);
            claim["games"] = most.into();
            match is_worth_it.then(|| Source::read(&claim, &plan.variants, &self.studies)) {
                Some(Ok(smaller)) => source = smaller,
                _ => return Ok(ProseAnswer { measurement: measurement.to_string(), content: None, is_rough: true }),
            }
        }
        if let Entry::Vacant(place) = self.measured.entry((measurement, most)) {
            let measured = measure(plan, &source, &readings, most, &bench.with_look(&look))?;
            place.insert(Rc::new(measured));
        }
        let measured = &self.measured[&(measurement, most)];
        let content = show::content(request, &readings, measured)?;
        Ok(ProseAnswer { measurement: measurement.to_string(), content: Some(content), is_rough: measured.is_rough })
    }
}

fn measure(
    plan: Plan,
    source: &Source,
    readings: &[Reading],
    most: Option<u32>,
    bench: &Bench<'_>,
) -> Result<Measured> {
    let specs = plan.variants.iter().map(|variant| &variant.spec);
    Ok(match source {
        Source::Game(_) => {
            let observed = specs.map(|spec| Ok(source.observe(spec, &Vec::from_iter(readings), bench)?.swap_remove(0)));
            Measured { observed: observed.collect::<Result<_>>()?, plan, made: Made::Games, is_rough: false }
        }
        Source::Study(study) => {
            let all = specs.map(|spec| study.run(spec, bench)).collect::<Result<_>>()?;
            Measured { is_rough: most.is_some(), ..Measured::of_study(plan, all) }
        }
        Source::Sweep(seeds) => {
            let mut played = plan;
            played.seeds = seeds.part(0, most.unwrap_or(seeds.count));
            Measured::of_sweep(bench.sweep(played)?, seeds.count)
        }
    })
}

impl Measured {
    /// `all` has the findings for each of the plan's variants.
    pub fn of_study(plan: Plan, mut all: Vec<Findings>) -> Self {
        let observed = all.iter().map(|findings| json!({"study": findings.json})).collect();
        Self { plan, observed, made: Made::Study(all.swap_remove(0)), is_rough: false }
    }

    /// A sweep of fewer than the `wanted` games is rough, and its totals are scaled up.
    pub fn of_sweep(sweep: Sweep, wanted: u32) -> Self {
        let is_rough = sweep.plan.seeds.count < wanted;
        let observe = |(variant, row): (&Variant, &Row)| {
            let mut metrics = source::statistics(&variant.spec, row);
            for (metric, summary) in variant.spec.facts().metrics.iter().zip(&row.metrics) {
                let (statistics, mean) = (&mut metrics[&*metric.name], summary.moments.mean());
                // Rounding the mean twice could change its last printed digit.
                statistics["mean"] = mean.into();
                if is_rough {
                    statistics["sum"] = (mean * f64::from(wanted)).round().into();
                    statistics["count"] = wanted.into();
                }
            }
            metrics
        };
        Self {
            plan: sweep.plan.clone(),
            observed: sweep.rows().map(observe).collect(),
            made: Made::Sweep(sweep),
            is_rough,
        }
    }
}
