//! The generic suite for an author's own game. It reports the first failure, and asks for no second language.

use super::{PATIENCE, play, random_spec};
use crate::kernel::field::Kind;
use crate::kernel::log::Detail;
use crate::kernel::path;
use crate::kernel::spec::is_setting;
use crate::scene::presenter::Situation;
use crate::{Catalog, ErrorKind, Playthrough, Result, Spec, seed_after, text};
use std::time::{Duration, Instant};

const RANDOM_SPECS: u32 = 40;
const MOST_DRAWN: usize = 200;

/// Draws the policy's game as a desktop and as a phone would.
fn draw(catalog: &Catalog, spec: &Spec, patience: Duration) -> Result<()> {
    let start = Instant::now();
    let (mut game, view) = (Playthrough::recording(spec, Detail::Frames)?, catalog.presenter(spec)?);
    loop {
        let (frames, hint) = (game.take_frames(), game.policy_op()?);
        for (position, narrow) in frames
            .iter()
            .take(2)
            .map(|frame| (&**frame, true))
            .chain([true, false].map(|narrow| (game.position(), narrow)))
        {
            view.draw(position, &Situation { narrow, hint: hint.clone().filter(|_| narrow), ..Situation::default() })?;
        }
        let Some(op) = hint.filter(|_| game.ops().len() < MOST_DRAWN && start.elapsed() < patience) else {
            return Ok(());
        };
        game.step(&op)?;
    }
}

/// A failure names the flags that lead from the game's default to the spec.
fn try_spec(catalog: &Catalog, spec: &Spec, patience: Duration) -> Result<()> {
    let checked = play::check_policy(spec, patience).and_then(|()| play::check_random_play(spec));
    checked.and_then(|()| draw(catalog, spec, patience)).or_else(|cause| {
        let (usual, mut flags) = (spec.usual()?, format!("--seed {}", spec.seed));
        for path in spec.changed_from(&usual).filter(|path| is_setting(path)) {
            let own = path::get(spec.json(), path);
            flags.extend(own.map(|own| format!(" --set {}", shell_words::quote(&format!("{path}={own}")))));
        }
        let fault = text!("{cause}\n重现：{flags}", "{cause}\nto see it again: {flags}", cause = cause.text());
        Err(crate::Error::from(fault).with_kind(ErrorKind::BadKernel))
    })
}

/// Tries a spec on its first few seeds.
pub(crate) fn try_seeds(catalog: &Catalog, spec: &Spec, seeds: u64) -> Result<()> {
    (0..seeds).try_for_each(|offset| try_spec(catalog, &spec.reseeded(seed_after(spec.seed, offset)), Duration::MAX))
}

/// Tries a spec, its policies, the game's presets and random specs, and counts them.
pub(crate) fn try_game(catalog: &Catalog, spec: &Spec) -> Result<usize> {
    const SEEDS: u64 = 4;
    try_seeds(catalog, spec, SEEDS)?;
    let mut others = Vec::from_iter(
        spec.presets().iter().map(|preset| spec.preset(preset.name()).map_err(|cause| cause.at(preset.name()))),
    );
    if let Some(Kind::Choice(policies)) = spec.field_at("rules.policy").map(|field| &field.kind) {
        others.extend(policies.iter().map(|policy| spec.with(&[("rules.policy".into(), policy.name.clone().into())])));
    }
    others.extend((1..=RANDOM_SPECS).map(|seed| Ok(random_spec(spec, seed))));
    let count = SEEDS as usize + others.len();
    others.into_iter().try_for_each(|other| try_spec(catalog, &other?, PATIENCE)).map(|()| count)
}
