//! Exports that need no page: they serve `__ashdeck`, the workers and Node.

use super::catalog;
use crate::kernel::json::{object, parse_json};
use crate::kernel::log::Detail;
use crate::kernel::spec::{Origin, parse_value};
use crate::kernel::{ops, playthrough, save};
use crate::scene::Theme;
use crate::{Lang, Result, Spec};
use serde_json::Value;
use wasm_bindgen::prelude::*;

/// A spec and, if given, its ops, both from JSON text.
pub(super) fn read_run(spec: &str, ops: Option<String>) -> Result<(Spec, Option<Vec<String>>)> {
    let spec = catalog().shelf.load(&parse_json(spec)?, Origin::default())?;
    let ops = ops.map(|ops| ops::from_json(&spec, &parse_json(&ops)?)).transpose()?;
    Ok((spec, ops))
}

/// The spec with its defaults filled in.
#[wasm_bindgen]
pub fn resolve(spec: &str) -> Result<String> {
    Ok(read_run(spec, None)?.0.json().to_string())
}

/// The digest and snapshot after the ops, or after the policy's game.
#[wasm_bindgen]
pub fn result(spec: &str, ops: Option<String>) -> Result<String> {
    let (spec, ops) = read_run(spec, ops)?;
    let playthrough = save::replay(&spec, ops, Detail::Silent)?;
    Ok(object([("digest", playthrough.digest().to_string().into()), ("snapshot", playthrough.snapshot())]).to_string())
}

#[wasm_bindgen]
pub fn trace(spec: &str, ops: Option<String>) -> Result<String> {
    let (spec, ops) = read_run(spec, ops)?;
    Ok(Value::from(playthrough::trace(&spec, ops)?).to_string())
}

#[wasm_bindgen]
pub fn proxy(spec: &str) -> Result<String> {
    Ok(read_run(spec, None)?.0.proxy().to_string())
}

/// The ops of the policy's whole game.
#[wasm_bindgen(js_name = policyOps)]
pub fn policy_ops(spec: &str) -> Result<String> {
    Ok(Value::from(save::replay(&read_run(spec, None)?.0, None, Detail::Silent)?.ops()).to_string())
}

/// The policy's op in a saved position.
#[wasm_bindgen]
pub fn suggest(save: &str) -> Result<Option<String>> {
    Ok(catalog().restore(save)?.suggestion())
}

/// Like `suggest`, but never an op that the rules would refuse, as a simple policy's may be.
#[wasm_bindgen]
pub fn hint(save: &str) -> Result<Option<String>> {
    Ok(catalog().restore(save)?.into_hint()?)
}

/// Runs a view's job on a saved position.
#[wasm_bindgen]
pub fn job(save: &str, name: &str, request: &str) -> Result<String> {
    let playthrough = catalog().restore(save)?;
    let presenter = catalog().presenter(playthrough.spec())?;
    Ok(presenter.job(playthrough.position(), name, &parse_json(request)?)?.to_string())
}

/// A save with an embed's attributes laid over it. The embed's spec need not name its game.
#[wasm_bindgen]
pub fn amend(save: &str, spec: Option<String>, seed: Option<String>, ops: Option<String>) -> Result<String> {
    let own = catalog().shelf.open(save)?;
    let crate::kernel::shelf::Opened { spec: mut opened, ops: played } = match spec {
        Some(text) => catalog().shelf.open(&text).or_else(|_| {
            let spec =
                Spec::load(&own.spec.loader, &parse_json(&text)?, Origin { text: Some(&text), ..Origin::default() })?;
            Result::<_>::Ok(crate::kernel::shelf::Opened { spec, ops: None })
        })?,
        None => own,
    };
    if let Some(seed) = seed {
        opened = opened.with(&[("seed".to_owned(), parse_value(&seed)?)])?;
    }
    let played = ops.map_or(Ok(played.unwrap_or_default()), |list| ops::from_list(&opened, &list))?;
    Ok(save::replay(&opened, Some(played), Detail::Silent)?.save())
}

/// A saved position as SVG, for print.
#[wasm_bindgen]
pub fn figure(save: &str, lang: &str) -> Result<String> {
    catalog().figure(&catalog().restore(save)?, Lang::from_tag(lang), Theme::Light)
}
