//! Keeps a reader's work: their place as text for the browser to store, and what an act has replaced.

use super::{Mover, Stage};
use crate::kernel::json::parse_json;
use crate::kernel::log::Detail;
use crate::kernel::save;
use crate::kernel::spec::is_setting;
use crate::{ErrorKind, Result, Spec, Text, error, text};
use serde_json::Value;

/// The value of a place's `ashdeckPlace` key.
const FORMAT: u64 = 1;
/// Replaced places that can be put back, one after another.
const MOST_REPLACED: usize = 20;

/// A notice with a way back to the place that was last replaced.
pub(crate) struct Offer {
    pub notice: Text,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A value in the spec. A run of these, as from a slider, is undone as one.
    Edit,
    /// The page opened afresh, and an earlier visit left a place.
    Visit,
    Other,
}

impl Stage {
    /// The reader's place, with the one that it last replaced, so that a reload loses neither.
    pub fn place(&self) -> String {
        self.place_with(&self.presenter.remember(), self.replaced.last().map_or("null", String::as_str))
    }

    /// The whole timeline as a save, the step that is showing, and the view's own memory.
    pub(super) fn place_with(&self, memory: &Value, before: &str) -> String {
        let (game, spec) = (&self.playthrough, self.playthrough.spec());
        let (save, step) = (save::write(spec.rules_version, spec.text(), game.timeline()), game.ops().len());
        format!(r#"{{"ashdeckPlace":{FORMAT},"save":{save},"step":{step},"view":{memory},"before":{before}}}"#)
    }

    pub(super) fn own_place(&self) -> String {
        self.place_with(&self.presenter.remember(), "null")
    }

    /// Puts the game and the view as a place has them. The view is not yet told.
    fn go_to(&mut self, place: &Value) -> Result<()> {
        if place["ashdeckPlace"].as_u64() > Some(FORMAT) {
            let cause = error!("上次的进度需要更新的 Ashdeck", "the stored game needs a newer Ashdeck");
            return Err(cause.with_kind(ErrorKind::Newer));
        }
        let opened = save::read(&place["save"], &self.catalog.shelf)?;
        self.playthrough.spec().check_same_game(&opened.spec)?;
        self.playthrough = save::replay(&opened.spec, opened.ops, Detail::Frames)?;
        self.playthrough.seek(place["step"].as_u64().map_or(usize::MAX, |step| step as usize));
        self.playthrough.take_frames();
        self.presenter.recall(&place["view"]);
        Ok(())
    }

    /// Opens the page where a reload or Back left it, in place of [`open`](Self::open).
    pub fn reopen(&mut self, place: &str) -> Result<()> {
        let place = parse_json(place)?;
        self.go_to(&place)?;
        self.replaced.extend(place.get("before").filter(|before| before.is_object()).map(Value::to_string));
        self.by_player = self.is_at_end();
        self.show_opening(false);
        Ok(())
    }

    /// Offers the place that an earlier visit left, unless the page shows it already.
    pub fn offer_visit(&mut self, place: &str) -> Result<()> {
        let mut place = parse_json(place)?;
        let before = place.get_mut("before").map(Value::take).filter(Value::is_object);
        if place != parse_json(&self.own_place())? {
            self.replaced.extend(before.as_ref().map(Value::to_string));
            self.keep(place.to_string(), text!("上次玩到的地方还在。", "Your last visit is still here."), Cause::Visit);
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, place: String, notice: Text, cause: Cause) {
        if self.replaced.len() >= MOST_REPLACED {
            self.replaced.remove(0);
        }
        self.replaced.push(place);
        self.offer = Some(Offer { notice, cause });
    }

    /// Does something that replaces the reader's game or spec, and offers to undo it.
    pub fn replacing(&mut self, notice: Text, cause: Cause, act: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (before, earlier) = (self.own_place(), self.offer.take());
        let result = act(self);
        let goes_on = cause == Cause::Edit && earlier.as_ref().is_some_and(|earlier| earlier.cause == Cause::Edit);
        if result.is_err() || goes_on || self.own_place() == before {
            self.offer = earlier;
        } else {
            self.keep(before, notice, cause);
        }
        result
    }

    /// Starts again on an edited spec. An edit that can change no result leaves the game where it is.
    pub fn edit(&mut self, spec: &Spec, cause: Cause) -> Result<()> {
        let (old, new) = (self.playthrough.spec().json(), spec.json());
        let matters = |key: &&String| is_setting(key) || ["game", "seed"].contains(&key.as_str());
        let plays_alike = new.as_object().is_some_and(|new| new.keys().filter(matters).all(|key| new[key] == old[key]));
        if old == new {
            return Ok(());
        }
        let ops = if plays_alike { self.playthrough.ops().to_vec() } else { Vec::new() };
        let notice = if ops.len() < self.playthrough.timeline().len() {
            text!("规格改了，这一局从头开始。", "The spec has changed, so the game starts again.")
        } else {
            text!("规格改了。", "The spec has changed.")
        };
        self.replacing(notice, cause, |stage| stage.load(spec, Some(ops), Mover::Script))
    }

    pub fn can_put_back(&self) -> bool {
        !self.replaced.is_empty()
    }

    /// Goes back to the place that was last replaced. Any game that this leaves is offered in its turn.
    pub fn put_back(&mut self) -> Result<()> {
        let Some(place) = self.replaced.pop() else { return Ok(()) };
        let left = Some(self.own_place()).filter(|_| !self.playthrough.timeline().is_empty());
        self.offer = None;
        self.go_to(&parse_json(&place)?)?;
        self.changed(true);
        self.by_player = self.is_at_end();
        if let Some(left) = left {
            self.keep(left, text!("已回到之前的一局。", "The earlier game is back."), Cause::Other);
        }
        Ok(())
    }
}
