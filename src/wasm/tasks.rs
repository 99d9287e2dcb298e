//! Exports that need no page: they serve `__ashdeck`, the workers and Node.

use super::boundary::{Json, receive, send};
use super::catalog;
use crate::kernel::hash::portable_hash;
use crate::kernel::json::parse_json;
use crate::kernel::log::Detail;
use crate::kernel::shelf::Opened;
use crate::kernel::soak::{self, SoakReport};
use crate::kernel::spec::{Origin, parse_value};
use crate::kernel::{link, ops, playthrough, save};
use crate::lab::prose::ProseRequest;
use crate::scene::Theme;
use crate::{Lang, Result, Spec};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub(super) fn read_spec(text: &str) -> Result<Spec> {
    catalog().shelf.load(&parse_json(text)?, Origin::default())
}

/// A spec and, if given, its ops, both from JSON text.
pub(super) fn read_run(spec: &str, ops: Option<String>) -> Result<Opened> {
    let spec = read_spec(spec)?;
    let ops = ops.map(|ops| ops::from_json(&spec, &parse_json(&ops)?)).transpose()?;
    Ok(Opened { spec, ops })
}

/// The spec with its defaults filled in.
#[wasm_bindgen]
pub fn resolve(spec: &str) -> Result<Ts<Json>> {
    send(&Json(read_spec(spec)?.json().clone()))
}

/// A spec's text with some values changed. `changes` is JSON text: an object of values by path.
#[wasm_bindgen(js_name = withChanges)]
pub fn with_changes(spec: &str, changes: &str) -> Result<String> {
    let changes: Vec<_> = parse_json(changes)?.as_object().cloned().into_iter().flatten().collect();
    Ok(read_spec(spec)?.with(&changes)?.text().to_owned())
}

#[derive(Serialize, Tsify)]
pub struct Ending {
    digest: String,
    snapshot: Json,
    ops: Vec<String>,
}

/// Plays the ops, or else the policy's game.
#[wasm_bindgen]
pub fn play(spec: &str, ops: Option<String>) -> Result<Ts<Ending>> {
    let Opened { spec, ops } = read_run(spec, ops)?;
    let game = save::replay(&spec, ops, Detail::Silent)?;
    send(&Ending { digest: game.digest().to_string(), snapshot: Json(game.snapshot()), ops: game.ops().to_vec() })
}

#[wasm_bindgen]
pub fn trace(spec: &str, ops: Option<String>) -> Result<Vec<String>> {
    let Opened { spec, ops } = read_run(spec, ops)?;
    playthrough::trace(&spec, ops)
}

#[wasm_bindgen]
pub fn proxy(spec: &str) -> Result<Ts<Json>> {
    let spec = read_spec(spec)?;
    send(&Json(spec.rules.proxy(spec.seed)?))
}

/// What `ashdeck soak` prints.
#[wasm_bindgen]
pub fn soak(spec: &str, steps: u32) -> Result<Ts<SoakReport>> {
    send(&soak::report(&read_spec(spec)?, &mut |done| done < steps.into())?)
}

/// The policy's op in a saved position.
#[wasm_bindgen]
pub fn suggest(save: &str) -> Result<Option<String>> {
    catalog().restore(save)?.policy_op()
}

/// Advice in a saved position: never an op that the rules would refuse, as a simple policy's may be.
#[wasm_bindgen]
pub fn hint(save: &str) -> Result<Option<String>> {
    catalog().restore(save)?.into_hint()
}

/// Runs a view's job on a saved position.
#[wasm_bindgen]
pub fn job(save: &str, name: &str, request: Ts<Json>) -> Result<Ts<Json>> {
    let playthrough = catalog().restore(save)?;
    send(&Json(catalog().presenter(playthrough.spec())?.job(playthrough.position(), name, &receive(request)?.0)?))
}

/// What an address or an embed asks a page to open on.
#[derive(Deserialize, Tsify)]
pub struct Opening {
    /// Any fragment; one that is not a link is passed over.
    #[tsify(optional)]
    link: Option<String>,
    #[tsify(optional)]
    preset: Option<String>,
    /// The text of a spec, which need not name its game, or of a save.
    #[tsify(optional)]
    spec: Option<String>,
    #[tsify(optional)]
    seed: Option<String>,
    #[tsify(optional)]
    ops: Option<String>,
    /// An element of a chapter, in place of all the rest.
    #[tsify(optional)]
    request: Option<ProseRequest>,
}

#[wasm_bindgen(js_name = isLink)]
pub fn is_link(text: &str) -> bool {
    link::is_link(text)
}

/// The page's own save with an opening laid over it.
#[wasm_bindgen]
pub fn amend(save: String, opening: Ts<Opening>) -> Result<String> {
    let Opening { link, preset, spec, seed, ops, request } = receive(opening)?;
    if let Some(request) = request {
        let shelf = catalog().shelf;
        return request.on_page_of(&shelf.open(&save)?.spec).save(&shelf);
    }
    let link = link.filter(|link| link::is_link(link));
    if [&link, &preset, &spec, &seed, &ops].iter().all(|part| part.is_none()) {
        return Ok(save);
    }
    let (shelf, preset) = (catalog().shelf, preset.as_deref());
    let own = shelf.open(&save)?;
    let opened = match (spec, link, preset) {
        (Some(text), ..) => shelf.open_as(&own.spec, &text, preset)?,
        (None, Some(link), _) => shelf.open_as(&own.spec, &link, None)?,
        (None, None, Some(name)) => Opened { spec: own.spec.preset(name)?, ops: None },
        (None, None, None) => own,
    };
    let spec = match seed {
        Some(seed) => opened.spec.with(&[("seed".to_owned(), parse_value(&seed)?)])?,
        None => opened.spec,
    };
    let ops = ops.map_or(Ok(opened.ops.unwrap_or_default()), |list| ops::from_list(&spec, &list))?;
    Ok(save::write(spec.rules_version, spec.text(), &ops))
}

/// A short name for a long text, for the key of a slot in storage.
#[wasm_bindgen]
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", portable_hash(&text))
}

/// A saved position as SVG, for print.
#[wasm_bindgen]
pub fn figure(save: &str, lang: &str) -> Result<String> {
    catalog().figure(&catalog().restore(save)?, Lang::from_tag(lang), Theme::Light)
}
