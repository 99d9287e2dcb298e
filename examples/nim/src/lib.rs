//! One-heap Nim: take a few stones in turn, and whoever takes the last one wins.

mod rules;
mod view;

/// The games of this crate.
pub fn catalog() -> ashdeck::Catalog {
    ashdeck::Catalog::default().with::<rules::Nim>()
}

#[test]
fn nim_keeps_the_contract() {
    ashdeck::testing::check_catalog(&catalog());
}
