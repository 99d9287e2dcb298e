//! The workshop: paint a level, hear the sieves' verdict, share it.

mod bench;
mod judge;
mod screen;

pub(super) use judge::{Report, judge};
pub(super) use screen::draw;

use super::attempt::{Attempt, Mode};
use super::awards::{self, Feat};
use super::{Ui, chamber};
use crate::games::grainfall::board::{Board, Level, MOVE_LIMITS, SIDES};
use crate::games::grainfall::cell::{CELLS, Cell};
use crate::games::grainfall::code;
use crate::scene::{Host, Phase, Point, Pointer};
use crate::{Result, Text, error, text};
use bench::{Bench, Draft, Origin};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const DRAFT_KEY: &str = "grainfall.draft";
const GUEST_KEY: &str = "grainfall.opened";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Workshop {
    own: Bench,
    /// A friend's code or the level just played. It has its own bench, so that opening it leaves the draft alone.
    guest: Option<Bench>,
    shows_guest: bool,
    /// A place in [`CELLS`].
    brush: usize,
    /// The summary and then each sieve's finding; empty while the worker thinks.
    #[serde(skip)]
    verdict: Vec<Text>,
    #[serde(skip)]
    stroke: Option<Stroke>,
}

/// Paint that shows but is not yet an edit, since the touch may turn out to be a scroll.
struct Stroke {
    draft: Draft,
    last: Point,
}

impl Default for Workshop {
    fn default() -> Self {
        let (own, brush) = (Bench::default(), Cell::Wall.number());
        Self { own, guest: None, shows_guest: false, brush, verdict: Vec::new(), stroke: None }
    }
}

impl Workshop {
    fn bench(&self) -> &Bench {
        self.guest.as_ref().filter(|_| self.shows_guest).unwrap_or(&self.own)
    }

    fn bench_mut(&mut self) -> &mut Bench {
        self.guest.as_mut().filter(|_| self.shows_guest).unwrap_or(&mut self.own)
    }

    fn brush(&self) -> Cell {
        CELLS[self.brush % CELLS.len()].1
    }

    pub fn from_storage(host: &Host<'_>) -> Self {
        let (own, guest) = (Bench::from_storage(DRAFT_KEY, host), Bench::from_storage(GUEST_KEY, host));
        Self { own: own.unwrap_or_default(), guest, ..Self::default() }
    }

    /// Follows another tab's edit, if that is what `key` holds. Undo brings back what was here.
    pub fn follow_storage(&mut self, key: &str, host: &Host<'_>) -> bool {
        match (key, Bench::from_storage(key, host), &mut self.guest) {
            (DRAFT_KEY, Some(stored), _) => self.own.adopt(stored),
            (GUEST_KEY, Some(stored), Some(guest)) => guest.adopt(stored),
            (GUEST_KEY, stored, None) => {
                self.guest = stored;
                false
            }
            _ => false,
        }
    }

    /// Stores remembered drafts where storage has others, and keeps those one Undo away.
    pub fn reassert(&mut self, host: &mut Host<'_>) {
        for (key, bench) in [(DRAFT_KEY, Some(&mut self.own)), (GUEST_KEY, self.guest.as_mut())] {
            let Some((bench, stored)) = bench.zip(Bench::from_storage(key, host)) else { continue };
            let remembered = bench.draft.clone();
            if bench.adopt(stored) {
                store(key, &remembered, host);
                bench.edit(remembered);
            }
        }
    }

    /// Asks for the verdict on the level that shows.
    pub fn submit(&mut self, host: &mut Host<'_>) {
        self.verdict.clear();
        host.cancel_jobs();
        host.start_job("judge", code::encode(&self.bench().draft.level()).into());
    }

    fn publish(&mut self, host: &mut Host<'_>) {
        store(if self.shows_guest { GUEST_KEY } else { DRAFT_KEY }, &self.bench().draft, host);
        self.submit(host);
    }

    /// Makes an edit. False if it changes nothing.
    fn edit(&mut self, draft: Draft, host: &mut Host<'_>) -> bool {
        let differs = draft.level() != self.bench().draft.level();
        if differs {
            self.bench_mut().edit(draft);
            self.publish(host);
        }
        differs
    }

    fn receive_guest(&mut self, draft: Draft, host: &mut Host<'_>) {
        if self.guest.as_ref().is_some_and(|guest| guest.draft.origin == Origin::Painted) {
            host.replaced(text!("换掉了你改过的那一关。", "The opened level that you had edited was replaced."));
        } else {
            host.notice(text!("已打开；你的草稿原样保留。", "It is open, and your own draft is kept."));
        }
        match &mut self.guest {
            Some(guest) => guest.edit(draft),
            None => self.guest = Some(Bench::new(draft)),
        }
        self.shows_guest = true;
        self.publish(host);
    }

    pub fn paint(&mut self, pointer: &Pointer<'_>, host: &mut Host<'_>) {
        let stroke = self.stroke.take();
        // The region's value is the chamber's width.
        let (Phase::Move | Phase::Up, Ok(width)) = (pointer.phase, pointer.value.parse::<f32>()) else { return };
        let Stroke { mut draft, last } =
            stroke.unwrap_or_else(|| Stroke { draft: self.bench().draft.clone(), last: pointer.from });
        let board = draft.level().board;
        let cells = |along: f32| (along - width / 2.0) / chamber::cell_size(&board, width) + board.side() as f32 / 2.0;
        let [from, to] = [last, pointer.at].map(|point| Point::new(cells(point.x), cells(point.y)));
        draft.paint(from, to, self.brush());
        draft.origin = Origin::Painted;
        if pointer.phase == Phase::Up {
            self.edit(draft, host);
        } else {
            self.stroke = Some(Stroke { draft, last: pointer.at });
        }
    }
}

/// The page itself warns when this fails.
fn store(key: &str, draft: &Draft, host: &mut Host<'_>) {
    _ = host.store(key, &code::encode(&draft.level()));
}

impl Ui {
    pub(super) fn hear_verdict(&mut self, result: Result<&Value, &Text>, host: &mut Host<'_>) {
        let draft = &self.workshop.bench().draft;
        match result.map(Report::deserialize) {
            Ok(Ok(report)) if report.level == draft.level() => {
                if report.is_puzzle && draft.origin == Origin::Painted {
                    self.update(host, |progress| awards::give(progress, Feat::Built as usize));
                }
                self.workshop.verdict = report.lines();
            }
            Ok(_) => {}
            Err(cause) => {
                self.workshop.verdict = vec![text!("还不能玩：{cause}", "Not playable yet: {cause}", cause = cause)]
            }
        }
    }

    pub(super) fn workshop_command(&mut self, name: &str, value: &str, host: &mut Host<'_>) -> Result<()> {
        let shop = &mut self.workshop;
        let mut draft = shop.bench().draft.clone();
        let level = draft.level();
        match name {
            "brush" => shop.brush = value.parse().unwrap_or(shop.brush),
            "bench" => {
                shop.shows_guest = value == "opened" && shop.guest.is_some();
                shop.submit(host);
            }
            "side" => {
                let side = value.parse().ok().filter(|side| SIDES.contains(side));
                let fault = || error!("边长应是 3 到 16 的整数", "the side is a whole number from 3 to 16");
                draft.resize(side.ok_or_else(fault)?, level.move_limit);
                shop.edit(draft, host);
            }
            "limit" => {
                let limit = value.parse().ok().filter(|limit| MOVE_LIMITS.contains(limit));
                let fault = || error!("步数应是 1 到 9999 的整数", "the moves are a whole number from 1 to 9999");
                draft.resize(level.board.side(), limit.ok_or_else(fault)?);
                shop.edit(draft, host);
            }
            "rows" | "clear" => {
                let board = if name == "rows" { Board::from_text(value)? } else { level.board.map(|_| Cell::Empty) };
                if shop.edit(Draft::new(Level { board, ..level }, Origin::Painted), host) {
                    host.replaced(match name {
                        "rows" => text!("已按文字改写砂箱。", "The chamber now follows the text."),
                        _ => text!("已清空砂箱。", "The chamber was cleared."),
                    });
                }
            }
            "borrow" => shop.receive_guest(Draft::new(self.attempt.level.clone(), Origin::Other), host),
            "import code" => shop.receive_guest(Draft::new(code::decode(value)?, Origin::Code), host),
            "copy" => host.copy(code::encode(&level)),
            "stop" => {
                host.cancel_jobs();
                shop.verdict = vec![text!("已停止，结论未定。", "Stopped; the verdict is undecided.")];
            }
            "unpaint" if shop.bench().can_undo() => {
                shop.bench_mut().undo();
                shop.publish(host);
            }
            "try" => {
                level.board.check_sinks()?;
                let mode = if draft.origin == Origin::Code { Mode::Shared } else { Mode::Trial };
                self.begin(Attempt::new(mode, level), host);
            }
            _ => {}
        }
        Ok(())
    }
}
