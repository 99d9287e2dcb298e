//! Random valid specs, made from the field declarations.

use crate::kernel::field::Kind;
use crate::kernel::path;
use crate::kernel::spec::is_setting;
use crate::{Rng, Spec, seed_after};
use serde_json::Value;

/// `base` with a new seed and several fields changed, each to an end of its range, a value near
/// its present one or any value. A change that the game refuses is left out.
pub fn random_spec(base: &Spec, seed: u32) -> Spec {
    let mut rng = Rng::new(seed, "spec");
    let mut spec = base.reseeded(seed_after(1, rng.bits()));
    let settings: Vec<_> = base
        .leaves()
        .into_iter()
        .filter(|(path, field)| {
            is_setting(path) && matches!(field.kind, Kind::Int { .. } | Kind::Flag | Kind::Choice(_))
        })
        .collect();
    for _ in 0..rng.roll(6) {
        let Some((path, field)) = rng.pick(&settings) else { break };
        let value: Value = match &field.kind {
            &Kind::Int { min, max } => {
                let near = path::get(spec.json(), path)
                    .and_then(Value::as_i64)
                    .unwrap_or(min)
                    .saturating_add(i64::from(rng.below(7)) - 3);
                let any = min.wrapping_add_unsigned(rng.bits() % max.abs_diff(min).saturating_add(1));
                [min, max, any, near, near][rng.below(5) as usize].clamp(min, max).into()
            }
            Kind::Choice(names) => rng.pick(names).copied().into(),
            _ => (rng.below(2) == 0).into(),
        };
        spec = spec.with(&[(path.clone(), value)]).unwrap_or(spec);
    }
    spec
}
