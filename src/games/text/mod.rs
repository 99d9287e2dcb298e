//! The text engines: five games that draw their own state machines. The rules are in docs/text.md.

mod adventure;
mod detective;
mod diagram;
mod graph;
mod limits;
mod lint;
mod merges;
mod mud;
mod names;
mod policy;
mod story;
mod tabletop;
#[cfg(test)]
mod testing;
#[cfg(feature = "cli")]
mod tools;
mod widgets;

use crate::kernel::position::Typed;
use crate::{Catalog, Error, Game, Info, Playthrough, Result, Spec, error};
use adventure::Adventure;
use lint::Report;
use story::Story;
pub(crate) use story::twee::import as import_twee;

pub(super) fn register(catalog: Catalog) -> Catalog {
    #[cfg(feature = "cli")]
    let catalog = catalog.with_commands::<tools::Tools>();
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

/// The error for an op that has none of a game's forms.
fn malformed_op(info: &Info) -> Error {
    error!("应写成 {forms}", "expected one of: {forms}", forms = info.ops)
}
