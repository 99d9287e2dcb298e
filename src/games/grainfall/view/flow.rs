//! Moving between levels, and what a move earns.

use super::attempt::{Attempt, Mode};
use super::awards::{self, Feat};
use super::progress::{Count, Progress, stars_for};
use super::{Page, Ui};
use crate::games::grainfall::board::Level;
use crate::games::grainfall::campaign::Slot;
use crate::games::grainfall::cell::Move;
use crate::games::grainfall::generate::Puzzle;
use crate::games::grainfall::state::State;
use crate::scene::Host;
use crate::text;
use serde::Deserialize;
use serde_json::{Value, json};

impl Ui {
    pub(super) fn show(&mut self, page: Page, host: &mut Host<'_>) {
        host.cancel_jobs();
        self.page = page;
        match page {
            Page::Workshop => self.workshop.submit(host),
            Page::Codex => host.after(600, "tick", ""),
            _ => {}
        }
    }

    /// Puts the level in play aside and begins another, or takes that one up where it was left.
    pub(super) fn begin(&mut self, attempt: Attempt, host: &mut Host<'_>) {
        self.show(Page::Play, host);
        let leaving = std::mem::replace(&mut self.attempt, attempt);
        if leaving.is_worth_keeping() {
            self.put_aside.retain(|kept| kept.mode != leaving.mode);
            self.put_aside.push(leaving.clone());
        }
        let Attempt { mode, level, .. } = &self.attempt;
        if let Some(place) = self.put_aside.iter().position(|kept| kept.mode == *mode && kept.level == *level) {
            self.attempt = self.put_aside.remove(place);
        }
        let Attempt { level, moves, .. } = &self.attempt;
        if *level != leaving.level || *moves != leaving.moves {
            if leaving.is_under_way() {
                let title = leaving.mode.title();
                host.replaced(text!("“{title}”里走过的步还留着。", "Your moves in “{title}” are kept.", title = title));
            }
            host.load(level.as_changes(), moves.iter().map(Move::to_string).collect());
        }
    }

    pub(super) fn begin_level(&mut self, slot: Slot, host: &mut Host<'_>) {
        self.begin(Attempt::of_puzzle(Mode::Campaign(slot), slot.puzzle()), host);
    }

    /// Asks the worker for a daily or a floor.
    pub(super) fn request(&mut self, mode: Mode, host: &mut Host<'_>) {
        self.show(Page::Waiting, host);
        host.start_job("generate", json!(mode));
    }

    /// Asks for the floor that the climb has reached, or the first of a new climb.
    pub(super) fn request_floor(&mut self, host: &mut Host<'_>) {
        let seed = host.fresh_seed();
        self.update(host, |progress| {
            if progress.get(Count::TowerFloor) == 0 {
                progress.set(Count::TowerSeed, seed);
                progress.set(Count::TowerFloor, 1);
            }
        });
        self.request(floor_in_hand(&self.progress), host);
    }

    /// Begins the level that the worker has made: a floor where it was left, and a won daily as it was won.
    pub(super) fn receive(&mut self, reply: &Value, host: &mut Host<'_>) {
        let puzzle = reply["puzzle"].as_str().and_then(Puzzle::from_line);
        let Some((mode, puzzle)) = Mode::deserialize(&reply["mode"]).ok().zip(puzzle) else { return };
        let (mut attempt, progress) = (Attempt::of_puzzle(mode, puzzle), &self.progress);
        // Stored moves fail these tests only if another release made another level.
        if mode.is_tower() && !attempt.after(&progress.climb).is_over() {
            attempt.moves.clone_from(&progress.climb);
        } else if self.has_won_daily(mode) && attempt.after(&progress.daily_win).is_won() {
            attempt.moves.clone_from(&progress.daily_win);
        }
        self.begin(attempt, host);
    }

    pub(super) fn has_won_daily(&self, mode: Mode) -> bool {
        mode == Mode::Daily(self.progress.get(Count::LastDaily)) && self.progress.get(Count::Streak) > 0
    }

    /// Whether the tower has been played further, in another tab or a later visit, than the floor that shows.
    pub(super) fn is_behind_the_climb(&self, state: &State) -> bool {
        let Attempt { mode, moves, .. } = &self.attempt;
        mode.is_tower() && !state.is_over() && (*mode != floor_in_hand(&self.progress) || *moves != self.progress.climb)
    }

    /// Follows a change of position. Only the player's own moves earn anything.
    pub(super) fn follow(&mut self, level: &Level, state: &State, by_player: bool, host: &mut Host<'_>) {
        let moves = moves_played(host);
        (self.hint, self.new_awards, self.before_move) = (None, 0, self.progress.clone());
        self.show(Page::Play, host);
        let attempt = &mut self.attempt;
        if attempt.level != *level || !by_player && attempt.mode.is_tower() {
            *attempt = Attempt { moves, ..Attempt::new(Mode::Single, level.clone()) };
            return;
        }
        let earlier = std::mem::replace(&mut attempt.moves, moves.clone());
        self.undone = earlier.split_last().filter(|(_, rest)| *rest == moves).map(|(last, _)| *last);
        attempt.aided |= moves.len() < earlier.len();
        attempt.demo &= !moves.is_empty();
        if !by_player || attempt.demo || self.alone || moves.len() != earlier.len() + 1 {
            return;
        }
        let (mode, won, par) = (attempt.mode, state.is_won(), attempt.par.unwrap_or(0));
        let feats = [
            (Feat::LastMove, won && par > 0 && state.moves_left() == 0),
            (Feat::Unaided, won && par >= 10 && !attempt.aided),
            (Feat::Avalanche, state.collected >= attempt.after(&earlier).collected + 3),
            (Feat::Spiked, state.lost > 0),
            (Feat::Shared, won && mode == Mode::Shared),
        ];
        self.update(host, |progress| {
            feats.iter().filter(|feat| feat.1).for_each(|feat| awards::give(progress, feat.0 as usize));
            match mode {
                Mode::Campaign(slot) if won => progress.win_level(slot, stars_for(moves.len(), par)),
                Mode::Campaign(slot) => progress.set(Count::Current, slot.0 as u32),
                Mode::Daily(day) if won => progress.win_daily(day, &moves),
                // Another tab may have ended this climb or taken it further.
                Mode::Tower { floor, .. } if mode == floor_in_hand(progress) => climb(progress, floor, state, &moves),
                _ => {}
            }
        });
    }

    pub(super) fn hint_costs(&self, state: &State) -> bool {
        self.attempt.mode.charges_for_hints() && !self.progress.has_hint(&state.board)
    }

    /// Learning that the level cannot be won is free; a move costs an hourglass, once for each position.
    pub(super) fn hear_hint(&mut self, state: &State, reply: &Value, host: &mut Host<'_>) {
        let notice = match reply.as_str().and_then(Move::parse) {
            Some(turn) => {
                if self.hint_costs(state) {
                    self.reload(host);
                    if self.progress.hourglasses() == 0 {
                        return host.notice(text!(
                            "这一关还能赢，但砂钟用完了。",
                            "The level can still be won, but you have no hourglass left."
                        ));
                    }
                    self.update(host, |progress| progress.buy_hint(&state.board));
                }
                (self.hint, self.attempt.aided) = (Some(turn), true);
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

fn floor_in_hand(progress: &Progress) -> Mode {
    Mode::Tower { seed: progress.get(Count::TowerSeed), floor: progress.get(Count::TowerFloor) }
}

fn climb(progress: &mut Progress, floor: u32, state: &State, moves: &[Move]) {
    progress.climb = if state.is_over() { Vec::new() } else { moves.to_vec() };
    if state.is_won() {
        progress.add(Count::Earned, (floor > progress.get(Count::BestFloor)).into());
        progress.raise(Count::BestFloor, floor);
        progress.add(Count::TowerFloor, 1);
    } else if state.is_over() {
        progress.set(Count::TowerFloor, 0);
    }
}
