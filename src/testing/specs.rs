//! Random valid specs, made from the field declarations.

use crate::kernel::field::{Field, Kind};
use crate::kernel::path;
use crate::kernel::spec::is_setting;
use crate::{Rng, Spec, seed_after};
use serde_json::Value;

/// Text that has broken markup, widths or parsers elsewhere.
const AWKWARD_TEXT: [&str; 7] = ["", " ", "<b>&\"'</script>", "七 7，😀", "-1", "0.5", "a\nb"];
/// The most items that a list grows to.
const LONGEST_LIST: usize = 40;

/// `base` with a new seed and several fields changed. A number goes to an end of its range, near its
/// present value or anywhere; text turns awkward or copies another field's; a list loses, repeats
/// or reorders items. A change that the game refuses is left out.
pub fn random_spec(base: &Spec, seed: u32) -> Spec {
    let mut rng = Rng::new(seed, "spec");
    let mut spec = base.reseeded(seed_after(1, rng.bits()));
    let settings: Vec<&Field> = base.fields.iter().filter(|field| is_setting(&field.path)).collect();
    for _ in 0..rng.roll(8) {
        let Some(field) = rng.pick(&settings) else { break };
        let change = random_change(&spec, field, field.path.to_string(), &mut rng);
        spec = spec.with(&[change]).unwrap_or(spec);
    }
    spec
}

/// A new value for the field at `place`, or for one inside it.
fn random_change(spec: &Spec, field: &Field, place: String, rng: &mut Rng) -> (String, Value) {
    let now = path::get(spec.json(), &place).unwrap_or(&field.default);
    let value = match &field.kind {
        &Kind::Int { min, max } => {
            let near = now.as_i64().unwrap_or(min).saturating_add(i64::from(rng.below(7)) - 3);
            let any = min.wrapping_add_unsigned(rng.bits() % max.abs_diff(min).saturating_add(1));
            [min, max, any, near, near][rng.below(5) as usize].clamp(min, max).into()
        }
        Kind::Flag => (rng.below(2) == 0).into(),
        Kind::Choice(names) => rng.pick(names).map(|choice| choice.name.clone()).into(),
        Kind::String { longest } => random_text(spec, *longest, rng),
        Kind::Phrase => random_text(spec, 500, rng),
        Kind::List { max, item, .. } => {
            let items = now.as_array().cloned().unwrap_or_default();
            match rng.pick(item) {
                Some(inner) if !items.is_empty() && rng.below(2) == 0 => {
                    let entry = path::join(&place, &rng.below(items.len() as u32).to_string());
                    return random_change(spec, inner, path::join(&entry, &inner.path), rng);
                }
                _ => reshaped(items, LONGEST_LIST.min(*max), rng).into(),
            }
        }
    };
    (place, value)
}

/// Copying makes ids that collide and references that lead somewhere else.
fn random_text(spec: &Spec, longest: usize, rng: &mut Rng) -> Value {
    let leaves = spec.leaves();
    let texts: Vec<&str> = leaves.iter().filter_map(|leaf| path::get(spec.json(), &leaf.0)?.as_str()).collect();
    match rng.below(4) {
        0 => "长".repeat(longest.min(2000)).into(),
        1 => rng.pick(&AWKWARD_TEXT).copied().into(),
        _ => rng.pick(&texts).copied().into(),
    }
}

fn reshaped(mut items: Vec<Value>, longest: usize, rng: &mut Rng) -> Vec<Value> {
    let Some(last) = items.len().checked_sub(1) else { return items };
    let index = rng.below(items.len() as u32) as usize;
    match rng.below(5) {
        0 => items.truncate(index),
        1 => _ = items.remove(index),
        2 => items.swap(index, last),
        3 => items.push(items[index].clone()),
        _ => items.resize(longest.max(items.len()), items[index].clone()),
    }
    items
}
