//! The workshop: paint a level, hear the sieves' verdict, share it.

mod screen;

pub(super) use screen::draw;

use super::awards::{self, Feat};
use super::{Mode, Ui, chamber};
use crate::games::grainfall::board::{Board, Level, MOVE_LIMITS, SIDES};
use crate::games::grainfall::cell::{CELLS, Cell};
use crate::games::grainfall::code;
use crate::games::grainfall::sieves::Standard;
use crate::games::grainfall::verdict::{Mark, SIEVE_NAMES, Verdict};
use crate::kernel::json::object;
use crate::scene::{Host, Phase, Pointer};
use crate::{Lang, Result, Text, text};
use serde_json::Value;

const DRAFT_KEY: &str = "grainfall.draft";

pub(super) struct Workshop {
    draft: Level,
    /// The summary and then each sieve's finding; empty while the worker thinks.
    verdict: Vec<Text>,
    brush: Cell,
    earlier: Vec<Level>,
    /// Whether the player has painted on the draft, as against opening someone else's.
    painted: bool,
}

impl Default for Workshop {
    fn default() -> Self {
        let board = Board::from_text("...... ...... ...#.. ...... ...... r.#..R").expect("a well-formed board");
        Self {
            draft: Level { board, move_limit: 12 },
            verdict: Vec::new(),
            brush: Cell::Wall,
            earlier: Vec::new(),
            painted: false,
        }
    }
}

/// The worker's job: the verdict on a share code.
pub(super) fn judge(code: &str, state_limit: u32) -> Result<Value> {
    let level = code::decode(code)?;
    level.board.check_sinks()?;
    let verdict = Verdict::of(&level, state_limit);
    let standard =
        if verdict.overall(Standard::TEACHING) == Mark::Passed { Standard::TEACHING } else { Standard::PUZZLE };
    let mut lines = vec![verdict.summary(standard)];
    for ((name, mark), finding) in SIEVE_NAMES.iter().zip(verdict.marks(standard)).zip(verdict.findings(standard)) {
        let sign = ["✓", "✗", "?", "–"][mark as usize];
        lines.push(text!("{sign} {name}：{finding}", "{sign} {name}: {finding}", name = name, finding = finding));
    }
    let words = |lang| lines.iter().map(|line| line.get(lang)).collect::<Value>();
    let real = verdict.overall(Standard::PUZZLE) == Mark::Passed;
    Ok(object([("code", code.into()), ("real", real.into()), ("zh", words(Lang::Zh)), ("en", words(Lang::En))]))
}

impl Workshop {
    pub fn restore(&mut self, host: &Host<'_>) {
        if let Some(draft) = host.stored(DRAFT_KEY).and_then(|code| code::decode(&code).ok()) {
            self.draft = draft;
        }
    }

    /// Stores the draft and asks for its verdict.
    pub fn submit(&mut self, host: &mut Host<'_>) {
        let code = code::encode(&self.draft);
        if let Err(cause) = host.store(DRAFT_KEY, &code) {
            host.notice(cause.text().clone());
        }
        self.verdict.clear();
        host.cancel_jobs();
        host.start_job("judge", code.into());
    }

    pub fn paint(&mut self, pointer: &Pointer<'_>, host: &mut Host<'_>) {
        // The region's value is the chamber's width.
        let Ok(width) = pointer.value.parse::<u16>().map(f32::from) else { return };
        let size = chamber::cell_size(&self.draft.board, width);
        let side = self.draft.board.side();
        let index = |along: f32| {
            Some((along - width / 2.0) / size + side as f32 / 2.0).filter(|at| (0.0..side as f32).contains(at))
        };
        if pointer.phase == Phase::Down {
            self.earlier.push(self.draft.clone());
        }
        if matches!(pointer.phase, Phase::Up | Phase::Cancel) {
            // A stroke that changed nothing leaves nothing to undo or judge.
            if self.earlier.pop_if(|before| *before == self.draft).is_none() {
                self.painted = true;
                self.submit(host);
            }
        } else if let Some((row, column)) = index(pointer.at.y).zip(index(pointer.at.x)) {
            self.draft.board.cells[row as usize * side + column as usize] = self.brush;
        }
    }
}

impl Ui {
    pub(super) fn hear_verdict(&mut self, result: Result<&Value, &Text>, host: &mut Host<'_>) {
        match result {
            Ok(report) if report["code"] == code::encode(&self.workshop.draft) => {
                let words = |lang, line: usize| {
                    report[if lang == Lang::Zh { "zh" } else { "en" }][line].as_str().unwrap_or("").to_owned()
                };
                self.workshop.verdict = (0..5).map(|line| Text::each(|lang| words(lang, line))).collect();
                if report["real"] == true && self.workshop.painted {
                    self.update(host, &|progress| awards::give(progress, Feat::Built as usize));
                }
            }
            Ok(_) => {}
            Err(cause) => {
                self.workshop.verdict = vec![text!("还不能玩：{cause}", "Not playable yet: {cause}", cause = cause)]
            }
        }
    }

    pub(super) fn workshop_command(
        &mut self,
        name: &str,
        value: &str,
        playing: &Level,
        host: &mut Host<'_>,
    ) -> Result<()> {
        let (shop, number) = (&mut self.workshop, value.parse::<u16>().unwrap_or(0));
        let mut draft = shop.draft.clone();
        match name {
            "brush" => shop.brush = CELLS[usize::from(number) % CELLS.len()].1,
            "side" if SIDES.contains(&number.into()) => {
                let old = &shop.draft.board;
                draft.board = Board::from_fn(number.into(), |row, column| {
                    if row.max(column) < old.side() { old.at(row, column) } else { Cell::Empty }
                });
            }
            "limit" if MOVE_LIMITS.contains(&number) => draft.move_limit = number,
            "rows" => (draft.board, shop.painted) = (Board::from_text(value)?, true),
            "clear" => draft.board = draft.board.map(|_| Cell::Empty),
            "borrow" => (draft, shop.painted) = (playing.clone(), false),
            "import code" => {
                (draft, shop.painted) = (code::decode(value)?, false);
                self.opened_code = Some(draft.clone());
            }
            "copy" => host.copy(code::encode(&draft)),
            "stop" => {
                host.cancel_jobs();
                shop.verdict = vec![text!("已停止，结论未定。", "Stopped; the verdict is undecided.")];
            }
            "unpaint" => {
                shop.draft = shop.earlier.pop().unwrap_or(draft);
                shop.submit(host);
                return Ok(());
            }
            "try" => {
                draft.board.check_sinks()?;
                let mode = if self.opened_code.as_ref() == Some(&draft) { Mode::Shared } else { Mode::Trial };
                self.begin(mode, draft, None, &[], host);
                return Ok(());
            }
            _ => {}
        }
        if draft != shop.draft {
            shop.earlier.push(std::mem::replace(&mut shop.draft, draft));
            shop.submit(host);
        }
        Ok(())
    }
}
