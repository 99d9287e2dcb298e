//! The text engines: five games that draw their own state machines. The rules are in docs/text.md.

mod adventure;
mod detective;
mod diagram;
mod graph;
mod lint;
mod merges;
mod mud;
mod names;
mod story;
mod tabletop;
#[cfg(test)]
mod testing;
mod widgets;

use crate::kernel::position::Typed;
use crate::{Catalog, Fields, Game, Playthrough, Result, Spec, error, text};
use adventure::Adventure;
use lint::Report;
use story::Story;
pub(crate) use story::twee::import as import_twee;

pub(super) fn register(catalog: Catalog) -> Catalog {
    catalog
        .with::<Adventure>()
        .with::<Story>()
        .with::<mud::Mud>()
        .with::<detective::Detective>()
        .with::<tabletop::Tabletop>()
}

/// The report that the page of an adventure or a story shows.
pub(crate) fn lint(spec: &Spec) -> Result<Report> {
    let (opening, id) = (Playthrough::new(spec), spec.info().id);
    if id == Adventure::INFO.id {
        Ok(Typed::<Adventure>::of(opening.position()).game.report().clone())
    } else if id == Story::INFO.id {
        Ok(Typed::<Story>::of(opening.position()).game.report().clone())
    } else {
        Err(error!("lint 只检查 adventure 和 story，而这是 {id}", "lint checks adventure and story, but this is {id}"))
    }
}

/// For both games on a graph: whether the policy wanders at random, and for how many steps.
fn read_policy(fields: &mut Fields<'_>) -> (bool, u32) {
    let wanders = fields.choice(
        "rules.policy",
        &[("shortest", false), ("random", true)],
        text!("自动对局走最短的路，还是随机选择", "Whether automatic play takes the shortest way or chooses at random"),
    );
    let most_steps = fields.int(
        "params.maxSteps",
        1000,
        1..=100_000,
        text!("随机选择最多走几步", "The most steps that random play takes"),
    );
    (wanders, most_steps)
}
