//! Moving between levels, and what a move earns.

use super::awards::{self, Feat};
use super::progress::{Count, Progress, stars_for};
use super::{Mode, Page, Ui};
use crate::games::grainfall::board::Level;
use crate::games::grainfall::campaign::Slot;
use crate::games::grainfall::cell::Move;
use crate::games::grainfall::generate::Puzzle;
use crate::games::grainfall::state::State;
use crate::scene::Host;
use crate::{Log, text};
use serde_json::Value;

impl Ui {
    pub(super) fn show(&mut self, page: Page, host: &mut Host<'_>) {
        host.cancel_jobs();
        self.page = page;
    }

    pub(super) fn begin(&mut self, mode: Mode, level: Level, par: Option<usize>, moves: &[Move], host: &mut Host<'_>) {
        self.show(Page::Play, host);
        host.load(level.as_changes(), moves.iter().map(Move::to_string).collect());
        (self.mode, self.level, self.par, self.moves) = (mode, Some(level), par, moves.to_vec());
        (self.aided, self.demo) = (false, false);
    }

    pub(super) fn begin_level(&mut self, slot: Slot, host: &mut Host<'_>) {
        let Puzzle { level, solution } = slot.puzzle();
        self.begin(Mode::Campaign(slot), level, Some(solution.len()), &[], host);
    }

    pub(super) fn request_daily(&mut self, host: &mut Host<'_>) {
        self.show(Page::Waiting, host);
        host.start_job("daily", vec![self.today].into());
    }

    /// Asks the worker for the floor that the climb has reached, or the first of a new climb.
    pub(super) fn request_floor(&mut self, host: &mut Host<'_>) {
        self.show(Page::Waiting, host);
        let seed = host.fresh_seed();
        self.update(host, &|progress| {
            if progress.get(Count::TowerFloor) == 0 {
                progress.set(Count::TowerSeed, seed);
                progress.set(Count::TowerFloor, 1);
            }
        });
        self.tower_seed = self.progress.get(Count::TowerSeed);
        host.start_job("tower", vec![self.progress.get(Count::TowerFloor), self.tower_seed].into());
    }

    /// Begins the level that a `daily` or `tower` job has made.
    pub(super) fn receive(&mut self, job: &str, reply: &Value, host: &mut Host<'_>) {
        let (Some(number), Some(puzzle)) = (reply[0].as_u64(), reply[1].as_str().and_then(Puzzle::from_line)) else {
            return;
        };
        let (mode, moves) = if job == "tower" {
            (Mode::Tower(number as u32), self.progress.climb.clone())
        } else {
            (Mode::Daily(number as u32), Vec::new())
        };
        // Stored moves can end the level only if another release made another floor.
        let resumes = !State::open(&puzzle.level, &mut Log::silent()).after(&moves).is_over();
        self.begin(mode, puzzle.level, Some(puzzle.solution.len()), if resumes { &moves } else { &[] }, host);
    }

    /// Follows a change of position. Only the player's own moves earn anything.
    pub(super) fn follow(&mut self, level: &Level, state: &State, by_player: bool, host: &mut Host<'_>) {
        let moves = moves_played(host);
        let earlier = std::mem::replace(&mut self.moves, moves.clone());
        (self.hint, self.new_awards, self.before_move) = (None, 0, self.progress.clone());
        self.show(Page::Play, host);
        if self.level.as_ref() != Some(level) || !by_player && matches!(self.mode, Mode::Tower(_)) {
            (self.mode, self.level, self.par, self.demo) = (Mode::Single, Some(level.clone()), None, false);
            return;
        }
        self.undone = earlier.split_last().filter(|(_, rest)| *rest == moves).map(|(last, _)| *last);
        self.aided |= moves.len() < earlier.len();
        self.demo &= !moves.is_empty();
        if !by_player || self.demo || self.alone || moves.len() != earlier.len() + 1 {
            return;
        }
        let (mode, won, par, seed) = (self.mode, state.is_won(), self.par.unwrap_or(0), self.tower_seed);
        let before = State::open(level, &mut Log::silent()).after(&earlier);
        let feats = [
            (Feat::LastMove, won && par > 0 && state.moves_left() == 0),
            (Feat::Unaided, won && par >= 10 && !self.aided),
            (Feat::Avalanche, state.collected >= before.collected + 3),
            (Feat::Spiked, state.lost > 0),
            (Feat::Shared, won && mode == Mode::Shared),
        ];
        self.update(host, &|progress| {
            feats.iter().filter(|feat| feat.1).for_each(|feat| awards::give(progress, feat.0 as usize));
            match mode {
                Mode::Campaign(slot) if won => progress.win_level(slot, stars_for(moves.len(), par)),
                Mode::Campaign(slot) => progress.set(Count::Current, slot.0 as u32),
                Mode::Daily(day) if won => progress.win_daily(day),
                Mode::Tower(floor) => climb(progress, (seed, floor), state, &moves),
                _ => {}
            }
        });
    }

    /// Learning that the level cannot be won is free; a move costs an hourglass.
    pub(super) fn hear_hint(&mut self, reply: &Value, host: &mut Host<'_>) {
        let notice = match reply.as_str().and_then(Move::parse) {
            Some(turn) => {
                if self.mode.charges_for_hints() && self.hint.is_none() {
                    self.reload(host);
                    if self.progress.hourglasses() == 0 {
                        return host.notice(text!(
                            "这一关还能赢，但砂钟用完了。",
                            "The level can still be won, but you have no hourglass left."
                        ));
                    }
                    self.update(host, &|progress| progress.add(Count::Spent, 1));
                }
                (self.hint, self.aided) = (Some(turn), true);
                text!("提示：{name}", "Hint: {name}", name = turn.name())
            }
            None if reply == "unsolvable" => {
                text!(
                    "剩下的步数已经赢不了了；请撤销或重来。",
                    "The level can no longer be won in the moves left. Undo or restart."
                )
            }
            None => text!("未定：局面太多，搜索到了上限。", "Undecided: the search reached its limit of positions."),
        };
        host.notice(notice);
    }
}

pub(super) fn moves_played(host: &Host<'_>) -> Vec<Move> {
    host.playthrough().ops().iter().filter_map(|op| Move::parse(op)).collect()
}

fn climb(progress: &mut Progress, (seed, floor): (u32, u32), state: &State, moves: &[Move]) {
    // Another tab may have ended this climb or taken it further.
    if (progress.get(Count::TowerSeed), progress.get(Count::TowerFloor)) != (seed, floor) {
        return;
    }
    progress.climb = if state.is_over() { Vec::new() } else { moves.to_vec() };
    if state.is_won() {
        progress.add(Count::Earned, (floor > progress.get(Count::BestFloor)).into());
        progress.raise(Count::BestFloor, floor);
        progress.add(Count::TowerFloor, 1);
    } else if state.is_over() {
        progress.set(Count::TowerFloor, 0);
    }
}
