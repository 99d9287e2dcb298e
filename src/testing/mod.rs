//! The test suite that every game gets, and a page to drive without a browser.
//!
//! These functions panic on failure, as tests do.
//!
//! ```no_run
//! ashdeck::testing::check_catalog(&ashdeck::Catalog::builtin());
//! ```

mod page;
mod play;
mod specs;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod trial;
mod words;

pub use page::{Page, SharedDevice};
pub use specs::random_spec;
#[cfg(feature = "cli")]
pub(crate) use trial::{try_game, try_seeds};

use crate::kernel::log::Detail;
use crate::kernel::transcript::last_step;
use crate::{Catalog, Fields, Game, Lang, Playthrough, Spec};
use std::time::Duration;

/// How long the policy is followed on a random spec. Its game may take minutes, in few steps or in many.
const PATIENCE: Duration = Duration::from_millis(250);

/// Runs [`check_game`] on every game of a catalog.
pub fn check_catalog(catalog: &Catalog) {
    catalog.shelf.ids().iter().for_each(|id| check_game(catalog, id));
}

/// Holds one game to the contract, on its default spec and on random valid ones.
///
/// Random play keeps the invariants; ops print and parse back; replay, undo and saves agree at
/// every step; the policy's game ends; sweeps agree with play; `resample` forgets what it replaces;
/// every screen draws and survives random input; and all text exists in both languages.
pub fn check_game(catalog: &Catalog, id: &str) {
    let default = catalog.spec(id).expect("the default spec is valid");
    assert_eq!(
        catalog.parse_spec(&default.json().to_string()).map(|spec| spec.json().clone()).as_ref(),
        Ok(default.json()),
        "{id}: the resolved spec reads back"
    );
    words::check_declarations(&default);
    page::check_proxy(catalog, &default);
    for seed in 0..4 {
        let spec = default.reseeded(crate::seed_after(default.seed, seed));
        check_rules(&spec, Duration::MAX);
        page::check_random_input(catalog, &spec, seed as u32);
    }
    for seed in 1..=40 {
        let spec = random_spec(&default, seed);
        check_rules(&spec, PATIENCE);
        page::check_random_input(catalog, &spec, seed);
    }
}

fn check_rules(spec: &Spec, patience: Duration) {
    let checked = play::check_policy(spec, patience).and_then(|()| play::check_random_play(spec));
    checked.unwrap_or_else(|cause| panic!("{cause} on {}", spec.text()));
}

/// The rules of `G` under a spec, for tests that work on its state directly.
pub fn rules<G: Game>(spec: &str) -> G {
    let spec = Spec::of::<G>(spec).expect("a valid spec");
    let mut fields = Fields::new(spec.json());
    fields.rules_version = spec.rules_version;
    G::new(&mut fields).expect("a valid spec")
}

/// The policy's game, readably: each op with its log lines, then the digest.
/// Keep it as a golden file, so that a changed result shows what changed.
///
/// ```
/// # #[cfg(feature = "combat")] {
/// let spec = ashdeck::Catalog::builtin().spec("combat")?;
/// assert!(ashdeck::testing::transcript(&spec, ashdeck::Lang::En).contains(r#""over":true"#));
/// # }
/// # Ok::<(), ashdeck::Error>(())
/// ```
pub fn transcript(spec: &Spec, lang: Lang) -> String {
    let mut playthrough = Playthrough::recording(spec, Detail::Lines).expect("the game starts");
    let mut text = last_step(&playthrough, lang);
    playthrough.run(None, &mut |step| text += &last_step(step, lang)).expect("the policy plays");
    format!("{text}{}\n", playthrough.digest())
}
