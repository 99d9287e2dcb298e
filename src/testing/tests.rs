//! What the built-in games owe beyond the contract. An outside crate is not held to it.

use super::random_spec;
use crate::kernel::field::{Field, Kind};
use crate::scene::presenter::Situation;
use crate::{Catalog, Lang, Playthrough, Rng, Spec};
use std::collections::{BTreeMap, BTreeSet};

/// Each game's default spec and presets.
fn offered(catalog: &Catalog) -> Vec<Spec> {
    let defaults = catalog.shelf.ids().into_iter().map(|id| catalog.spec(id).unwrap());
    let with_presets = |default: Spec| {
        let presets: Vec<_> = default.presets().iter().map(|preset| default.preset(preset.name()).unwrap()).collect();
        [default].into_iter().chain(presets)
    };
    defaults.flat_map(with_presets).collect()
}

/// The game after random moves, to its end if that is near.
fn played_at_random(spec: &Spec) -> Playthrough {
    let (mut game, mut rng) = (Playthrough::new(spec), Rng::new(spec.seed, "random play"));
    while game.ops().len() < 400
        && let Some(op) = rng.pick(&game.legal())
    {
        game.step(op).unwrap();
    }
    game
}

#[test]
fn a_banner_shows_on_every_ending_and_nowhere_else() {
    let (catalog, mut faults) = (Catalog::builtin(), BTreeMap::new());
    for base in offered(&catalog) {
        let mut by_policy = Playthrough::new(&base);
        by_policy.finish();
        let at_random = (1..=4).map(|seed| played_at_random(&random_spec(&base, seed)));
        for game in [Playthrough::new(&base), by_policy, played_at_random(&base)].into_iter().chain(at_random) {
            let view = catalog.presenter(&base).unwrap();
            let reason = view.draw(game.position(), &Situation::default()).unwrap().scene.ending;
            if reason.is_some_and(|reason| !reason.is_empty()) != game.is_over() {
                faults.insert(base.facts().id.clone(), game.link().unwrap());
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The choices that a form would show by their bare names.
fn unlabelled(fields: &[Field]) -> Vec<String> {
    let within = |field: &Field| match &field.kind {
        Kind::Choice(choices) => (choices.iter())
            .filter(|choice| choice.label.get(Lang::Zh) == choice.name || choice.label.get(Lang::En).is_empty())
            .map(|choice| format!("{}={}", field.path, choice.name))
            .collect(),
        // Invariants go by their names everywhere.
        Kind::List { item, .. } if field.path != "invariant" => unlabelled(item),
        _ => Vec::new(),
    };
    fields.iter().flat_map(within).collect()
}

#[test]
fn every_choice_has_a_label() {
    let catalog = Catalog::builtin();
    let mut bare: Vec<_> =
        catalog.shelf.ids().into_iter().map(|id| (id, unlabelled(&catalog.spec(id).unwrap().fields))).collect();
    bare.retain(|(_, choices)| !choices.is_empty());
    assert!(bare.is_empty(), "{bare:?}");
}

/// A `resample` that does nothing passes the generic suite, and lets a bot read the dice to come.
#[test]
fn search_cannot_read_the_seed() {
    let catalog = Catalog::builtin();
    for spec in offered(&catalog).iter().filter(|spec| spec.facts().seats == 2) {
        let view = catalog.presenter(spec).unwrap();
        let (mut shown, mut known) = (BTreeSet::new(), BTreeSet::new());
        for game in (1..=32).map(|seed| Playthrough::new(&spec.reseeded(seed))) {
            shown.insert(format!("{} {:?}", game.position().snapshot(), view.sketch(game.position())));
            known.insert(game.position().sandbox().unwrap().information_set());
        }
        // Both may leave out the toss for who goes first.
        assert!(known.len() <= 2 * shown.len(), "{}", spec.json());
    }
}
