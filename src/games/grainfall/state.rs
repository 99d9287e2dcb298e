//! A level in play: the chamber, its counters, and what a move reports.

use super::Grainfall;
use super::board::{Board, Level};
use super::cell::{Cell, Move};
use super::physics::{self, Fate, Step};
use crate::{Log, text};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub board: Board,
    pub move_limit: u16,
    pub moves_used: u16,
    pub passes: u32,
    /// Grains on the level's board before it first settled.
    pub grains: u16,
    pub collected: u16,
    /// Each merge leaves one grain of two, so this counts the grains that went into another.
    pub merged: u16,
    pub lost: u16,
}

/// What an animation frame shows besides its state.
#[derive(Clone, Debug)]
pub(crate) enum Cue {
    /// The brittle walls at these places have just gone.
    Crumble(Vec<usize>),
    Turn(Move),
    /// Pieces on their way. The counters have not changed yet.
    Pass(Vec<Step>),
    /// The steps of that pass that collected, lost, merged or dyed a grain.
    Arrival(Vec<Step>),
}

impl State {
    /// The level after its first settle.
    pub fn open(level: &Level, log: &mut Log<Grainfall>) -> Self {
        let mut state = Self {
            board: level.board.clone(),
            move_limit: level.move_limit,
            moves_used: 0,
            passes: 0,
            grains: level.board.grains(),
            collected: 0,
            merged: 0,
            lost: 0,
        };
        state.settle(log);
        state
    }

    pub fn play(&mut self, turn: Move, log: &mut Log<Grainfall>) {
        self.moves_used += 1;
        log.event("turn", || turn.name());
        let broken: Vec<usize> =
            (0..self.board.cells.len()).filter(|place| physics::is_cracking(&self.board, *place)).collect();
        for place in &broken {
            self.board.cells[*place] = Cell::Empty;
            log.event("crumble", || text!("一面脆墙碎了", "A brittle wall crumbles"));
        }
        if !broken.is_empty() {
            log.frame(self, || Cue::Crumble(broken));
        }
        self.board = self.board.turned(turn.quarters());
        log.frame(self, || Cue::Turn(turn));
        self.settle(log);
    }

    /// The position after some moves, stopping if the level ends.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut state = self.clone();
        for turn in moves {
            if !state.is_over() {
                state.play(*turn, &mut Log::silent());
            }
        }
        state
    }

    fn settle(&mut self, log: &mut Log<Grainfall>) {
        let mut steps = Vec::new();
        while physics::pass(&mut self.board, &mut steps) {
            self.passes += 1;
            log.frame(self, || Cue::Pass(steps.clone()));
            steps.iter().for_each(|step| self.count(step, log));
            steps.retain(|step| step.fate != Fate::Moved || step.is_dyed());
            if !steps.is_empty() {
                log.frame(self, || Cue::Arrival(steps.clone()));
            }
        }
        let moves = self.moves_used;
        if self.is_won() {
            log.event("win", || text!("第 {moves} 步，砂全部归汇", "All the sand is home on move {moves}"));
        } else if self.is_over() {
            log.event("loss", || text!("第 {moves} 步，本关失败", "The level is lost on move {moves}"));
        }
    }

    fn count(&mut self, step: &Step, log: &mut Log<Grainfall>) {
        let side = self.board.side();
        if step.to == step.from + 2 * side {
            let (piece, passage) = (step.piece, self.board.cells[step.from + side]);
            let name = match passage {
                Cell::Gate(_) => "gate",
                Cell::Door => "door",
                _ => "dye",
            };
            log.event(name, || {
                text!("{piece}穿过{way}", "Through the {way}: {piece}", piece = piece.name(), way = passage.name())
            });
        }
        match step.fate {
            Fate::Moved => {}
            Fate::Collected => {
                self.collected += 1;
                log.event("collect", || text!("收下一粒{sand}", "Collected: {sand}", sand = step.becomes.name()));
            }
            Fate::Lost => {
                self.lost += 1;
                log.event("spike", || {
                    text!("一粒{sand}落入尖刺", "Lost on a spike: {sand}", sand = step.becomes.name())
                });
            }
            Fate::Merged => {
                self.merged += 1;
                log.event("merge", || text!("青与品红合成一粒蓝砂", "Cyan and magenta merge into blue"));
            }
        }
    }

    /// By the counters, not by the board.
    pub fn grains_left(&self) -> u16 {
        self.grains - self.collected - self.merged - self.lost
    }

    pub fn moves_left(&self) -> u16 {
        self.move_limit - self.moves_used
    }

    pub fn is_conserved(&self) -> bool {
        self.board.grains() + self.collected + self.merged + self.lost == self.grains
    }

    pub fn is_won(&self) -> bool {
        self.lost == 0 && self.grains_left() == 0
    }

    pub fn is_over(&self) -> bool {
        self.lost > 0 || self.grains_left() == 0 || self.moves_left() == 0
    }
}
