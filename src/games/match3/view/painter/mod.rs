//! The level painter. Each valid edit becomes the page's spec, so the ordinary link and save carry the level.

mod draft;
mod screen;

use super::frame::Frame;
use super::input::neighbour;
use crate::games::match3::level::layout::Plot;
use crate::games::match3::spec::{Policy, Settings};
use crate::games::match3::{Match3, campaign};
use crate::scene::{Host, Input, Phase, Point, Pointer};
use crate::{Result, Rng, Text, error, seed_after};
use draft::Draft;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) const JOB: &str = "winRate";
const GAMES: u32 = 1000;
const MOST_UNDOS: usize = 100;

/// Games won of `GAMES`, by two policies.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Wins {
    casual: u32,
    goals: u32,
}

pub(super) fn win_rate(settings: &Settings) -> Result<Value> {
    if !settings.fits_a_level() {
        return Err(error!("棋盘太大，不能作为关卡", "the board is too large for a level"));
    }
    let wins = |policy| {
        let (game, mut seeds) = (Match3::with_settings(Settings { policy, ..settings.clone() }), Rng::new(1, JOB));
        (0..GAMES).map(|_| u32::from(game.won(&game.whole_game(seed_after(1, seeds.bits()))))).sum()
    };
    Ok(json!(Wins { casual: wins(Policy::Casual), goals: wins(Policy::Goals) }))
}

#[derive(Default)]
pub(super) struct Painter {
    /// A place among the draft's brushes.
    brush: usize,
    /// The level as painted, while it differs from the spec: during a stroke, or for as long as it is refused.
    pending: Option<Draft>,
    fault: Option<Text>,
    undos: Vec<Draft>,
    /// Where the stroke under way has got to, and the level before it.
    stroke: Option<(Point, Draft)>,
    cursor: Option<u16>,
    wins: Option<Wins>,
}

impl Painter {
    pub fn remember(&self) -> Value {
        json!({"brush": self.brush, "draft": self.pending})
    }

    pub fn recall(&mut self, memory: &Value) {
        self.brush = memory["brush"].as_u64().map_or(0, |brush| brush as usize);
        self.pending = Draft::deserialize(&memory["draft"]).ok().filter(|draft| !draft.plots().is_empty());
    }

    fn draft(&self, game: &Match3) -> Draft {
        self.pending.clone().unwrap_or_else(|| Draft::of(&game.settings))
    }

    fn brush(&self, draft: &Draft) -> Plot {
        draft.brushes().get(self.brush).copied().unwrap_or(Plot::OPEN)
    }

    /// The spec has changed. A refused draft gives way to it, but can be undone to.
    pub fn follow_spec(&mut self) {
        self.undos.extend(self.pending.take());
        (self.fault, self.stroke) = (None, None);
    }

    /// Finds what is wrong with the level on show, or else starts on its win rate.
    pub fn assess(&mut self, host: &mut Host<'_>) {
        let refusal = self.pending.as_ref().and_then(|draft| host.playthrough().spec().with(&draft.changes()).err());
        (self.fault, self.wins) = (refusal.map(|cause| cause.text().clone()), None);
        host.cancel_jobs();
        if self.fault.is_none() {
            host.start_job(JOB, Value::Null);
        }
    }

    pub fn react(&mut self, game: &Match3, input: Input<'_>, host: &mut Host<'_>) {
        let before = self.draft(game);
        let (mut draft, plots) = (before.clone(), before.plots());
        let (rows, cols) = (plots.len() as u16, plots[0].len() as u16);
        let here = self.cursor.filter(|cell| *cell < rows * cols);
        match input {
            Input::JobDone(JOB, result) => self.wins = result.ok().and_then(|wins| Wins::deserialize(wins).ok()),
            Input::Pointer(pointer) => return self.drag(game, &pointer, host),
            Input::Command("brush", place) => self.brush = place.parse().unwrap_or(0),
            Input::Command("move" | "push", way) => {
                self.cursor = Some(here.map_or(0, |cell| neighbour(rows, cols, cell, way).unwrap_or(cell)))
            }
            Input::Command("pick", _) => {
                self.cursor = here.or(Some(0));
                draft.paint(here.unwrap_or(0).into(), self.brush(&before));
            }
            Input::Command("unpaint", _) => {
                if let Some(earlier) = self.undos.pop() {
                    self.apply(game, earlier, host);
                }
            }
            Input::Command("revert", _) => draft = Draft::of(&game.settings),
            Input::Command(name, value) => _ = draft.set(name, value),
            _ => {}
        }
        self.commit(game, before, draft, host);
    }

    fn drag(&mut self, game: &Match3, pointer: &Pointer<'_>, host: &mut Host<'_>) {
        let mut draft = self.draft(game);
        let (from, before) =
            self.stroke.take().filter(|_| pointer.phase != Phase::Down).unwrap_or((pointer.at, draft.clone()));
        let (plots, brush) = (draft.plots(), self.brush(&draft));
        let frame = Frame::new(plots.len(), plots[0].len());
        // A quick stroke reports few points, so the cells between them are painted too.
        let (dx, dy) = (pointer.at.x - from.x, pointer.at.y - from.y);
        let steps = ((dx.abs() + dy.abs()) / frame.side * 3.0).clamp(1.0, 200.0) as u16;
        let along = |step| f32::from(step) / f32::from(steps);
        let mut cells: Vec<_> = (0..=steps)
            .filter_map(|step| frame.cell_at(Point::new(from.x + dx * along(step), from.y + dy * along(step))))
            .collect();
        cells.dedup();
        if pointer.phase != Phase::Cancel {
            cells.into_iter().for_each(|cell| draft.paint(cell, brush));
        }
        self.cursor = None;
        match pointer.phase {
            Phase::Down | Phase::Move => (self.stroke, self.pending) = (Some((pointer.at, before)), Some(draft)),
            Phase::Up | Phase::Cancel => {
                self.pending = self.pending.take().filter(|_| self.fault.is_some());
                self.commit(game, before, draft, host);
            }
        }
    }

    fn commit(&mut self, game: &Match3, before: Draft, draft: Draft, host: &mut Host<'_>) {
        if draft != before {
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
            self.undos.push(before);
            self.apply(game, draft, host);
        }
    }

    fn apply(&mut self, game: &Match3, draft: Draft, host: &mut Host<'_>) {
        let mut changes = draft.changes();
        if campaign::place_of(&game.settings).is_some() {
            // It is no longer that level, so it gives up the name.
            changes.extend([("id".to_owned(), json!("match3")), ("name".to_owned(), json!(""))]);
        }
        if host.playthrough().spec().with(&changes).is_ok() {
            self.pending = None;
            host.load(changes, Vec::new());
        } else {
            self.pending = Some(draft);
            self.assess(host);
        }
    }
}
