//! Chaos made visible: the logistic map and a collision arena. The rules are in docs/chaos.md.

mod arena;
mod digits;
mod logistic;

pub(crate) use arena::Arena;
pub(crate) use logistic::Logistic;

pub(super) fn register(catalog: crate::Catalog) -> crate::Catalog {
    catalog.with::<Logistic>().with::<Arena>()
}
