//! Match-3 (三消). The rules and the source of each are in docs/match3.md.

mod about;
mod bitboard;
mod board;
mod grid;
mod mask;
mod metrics;
mod policy;
mod record;
mod rules;
mod spec;
mod swaps;
#[cfg(test)]
mod tests;
mod view;

use crate::kernel::json::object;
use crate::{Digest, Fields, Game, History, Info, Invariant, Log, Metric, Result, Rng, Text, error, text};
use bitboard::{BitBoard, Layout};
use board::{Board, Pick, Swap};
use grid::Grid;
use record::{Cue, Recorder};
use rules::Tally;
use serde_json::Value;
use spec::{Policy, Settings};
use std::fmt;

pub(super) fn register(catalog: crate::Catalog) -> crate::Catalog {
    catalog.with::<Match3>()
}

pub(crate) struct Match3 {
    settings: Settings,
    path: Path,
}

/// The fastest kind of board that the spec fits.
enum Path {
    /// One word, and at most eight colours.
    Word(Layout<1>),
    /// Each path is another copy of the code, and a page is better off without this one.
    #[cfg(not(target_arch = "wasm32"))]
    TwoWords(Layout<2>),
    FourWords(Layout<4>),
    General,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct State {
    cells: Vec<u8>,
    tally: Tally,
    cleared_per_move: History<u32>,
    chain_counts: History<u16>,
}

/// `swap A B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Op([u16; 2]);

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "swap {} {}", self.0[0], self.0[1])
    }
}

impl Match3 {
    fn with_settings(settings: Settings) -> Self {
        let path = Layout::new(&settings).filter(|_| settings.types <= 8).map(Path::Word);
        #[cfg(not(target_arch = "wasm32"))]
        let path = path.or_else(|| Layout::new(&settings).map(Path::TwoWords));
        Self { path: path.or_else(|| Layout::new(&settings).map(Path::FourWords)).unwrap_or(Path::General), settings }
    }

    fn empty_board(&self) -> Box<dyn Board + '_> {
        match &self.path {
            Path::Word(layout) => Box::new(BitBoard::<1, false>::new(&self.settings, layout)),
            #[cfg(not(target_arch = "wasm32"))]
            Path::TwoWords(layout) => Box::new(BitBoard::<2, true>::new(&self.settings, layout)),
            Path::FourWords(layout) => Box::new(BitBoard::<4, true>::new(&self.settings, layout)),
            Path::General => Box::new(Grid::new(&self.settings)),
        }
    }

    fn board(&self, cells: &[u8]) -> Box<dyn Board + '_> {
        let mut board = self.empty_board();
        board.load(cells);
        board
    }

    fn op(&self, swap: Swap) -> Op {
        Op(swap.cells(self.settings.cols))
    }

    /// Plays `swap`, if any, then settles deadlocks, and writes the board back to the state.
    fn advance(&self, state: &mut State, board: &mut (dyn Board + '_), swap: Option<Swap>, log: &mut Log<Self>) {
        let settings = &self.settings;
        let mut recorder = Recorder::new(log, state, swap.map_or([0, 0], |swap| swap.cells(settings.cols)));
        let mut watch = |board: &_, tally: &Tally, moment| recorder.note(board, tally, moment);
        if let Some(swap) = swap {
            let (chain, cleared) = state.tally.play(settings, board, swap, &mut watch);
            state.chain_counts.push(chain);
            state.cleared_per_move.push(cleared);
        }
        state.tally.settle(settings, board, Pick::First, &mut watch);
        state.cells = board.cells();
        recorder.finish(state);
        let score = state.tally.score;
        if state.tally.won(settings) {
            log.event("win", || text!("以 {score} 分达到目标", "Target reached with {score}"));
        } else if self.is_over(state) {
            log.event("loss", || text!("步数用完，得 {score} 分", "Out of moves with {score}"));
        }
    }
}

impl Game for Match3 {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = metrics::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = metrics::METRICS;
    type State = State;
    type Op = Op;
    type Cue = Cue;

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Settings::read(fields).map(Self::with_settings)
    }

    fn recognises(spec: &Value) -> bool {
        ["types", "minRun"].iter().any(|key| spec["rules"].get(key).is_some()) && spec.get("cards").is_none()
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> State {
        let (mut board, mut tally) = (self.empty_board(), Tally::new(&self.settings, seed));
        board.deal(&mut tally.colours);
        let mut state =
            State { cells: Vec::new(), tally, cleared_per_move: History::default(), chain_counts: History::default() };
        self.advance(&mut state, &mut *board, None, log);
        state
    }

    fn parse(&self, op: &str) -> Result<Op> {
        let last = self.settings.cells() - 1;
        let cell = |word: &str| {
            let cell = word.parse::<u16>().ok().filter(|cell| usize::from(*cell) <= last);
            cell.ok_or_else(|| {
                error!(
                    "棋盘上没有这一格；格子编号从 0 到 {last}",
                    "there is no such cell; cells are numbered 0 to {last}"
                )
            })
        };
        match op.split_whitespace().collect::<Vec<_>>()[..] {
            ["swap", a, b] => Ok(Op([cell(a)?, cell(b)?])),
            _ => Err(error!("应写成“swap A B”，A 和 B 是格子编号", "expected \"swap A B\" with two cell numbers")),
        }
    }

    fn op_from_json(op: &Value) -> Option<String> {
        let (a, b) = match op.as_array().map(Vec::as_slice) {
            Some([a, b]) => (a, b),
            _ => (op.get("a")?, op.get("b")?),
        };
        Some(format!("swap {a} {b}"))
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        ops.extend(
            policy::legal_swaps(&mut *self.board(&state.cells), &self.settings)
                .into_iter()
                .map(|(swap, _)| self.op(swap)),
        );
    }

    fn apply(&self, state: &mut State, &Op(cells): &Op, log: &mut Log<Self>) -> Result<(), Text> {
        let (mut board, least) = (self.board(&state.cells), self.settings.min_run);
        let refusal = match Swap::between(cells, self.settings.cols) {
            Some(swap) if board.gain(swap) > 0 => {
                self.advance(state, &mut *board, Some(swap), log);
                return Ok(());
            }
            Some(_) => {
                log.frame(state, || Cue::Refused(cells));
                text!("这样换连不成 {least} 枚一线。", "That swap makes no line of {least}.")
            }
            None => text!("只能交换上下或左右相邻的两枚。", "Only tiles that share a side can be swapped."),
        };
        state.tally.invalid_swaps += 1;
        Err(refusal)
    }

    fn is_over(&self, state: &State) -> bool {
        state.tally.is_over(&self.settings)
    }

    fn choose(&self, state: &State, _step: u32, rng: &mut Rng) -> Option<Op> {
        let swap = match metrics::plain_pick(self.settings.policy) {
            Some(pick) => self.board(&state.cells).pick(pick),
            None if self.settings.policy == Policy::Lookahead => policy::look_ahead(self, state, rng),
            None => {
                rng.pick(&policy::legal_swaps(&mut *self.board(&state.cells), &self.settings)).map(|choice| choice.0)
            }
        };
        swap.map(|swap| self.op(swap))
    }

    fn digest(&self, state: &State) -> Digest {
        let (tally, settings) = (&state.tally, &self.settings);
        Digest {
            block: tally.max_chain.into(),
            card_count: state.cells.len() as i64,
            damage_conserved: metrics::cleared_conserved(state),
            dealt: tally.total_cleared,
            enemy_hp: (settings.target - tally.score).max(0),
            energy: (settings.move_count - tally.moves_used).into(),
            hand: state.chain_counts.iter().map(u16::to_string).collect(),
            over: self.is_over(state),
            played: tally.valid_moves.into(),
            player_hp: tally.score,
            turn: tally.moves_used.into(),
            won: tally.won(settings),
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        let tally = &state.tally;
        object([
            ("board", state.cells[..].into()),
            ("score", tally.score.into()),
            ("targetScore", self.settings.target.into()),
            ("movesUsed", tally.moves_used.into()),
            ("maxChain", tally.max_chain.into()),
            ("totalCleared", tally.total_cleared.into()),
            ("clearedPerMove", state.cleared_per_move[..].into()),
            ("chainCounts", state.chain_counts[..].into()),
            ("invalidSwaps", tally.invalid_swaps.into()),
            ("deadlockMoves", tally.deadlock_moves.into()),
            ("pityTriggers", tally.pity_triggers.into()),
            ("won", tally.won(&self.settings).into()),
        ])
    }

    fn proxy(&self, _seed: u32) -> Value {
        metrics::deadlock_rates(&self.settings)
    }

    fn simulate(&self, seed: u32, values: &mut [i64]) {
        let settings = &self.settings;
        let tally = match (&self.path, metrics::plain_pick(settings.policy)) {
            (Path::Word(layout), Some(pick)) => {
                Tally::of_whole_game(settings, &mut BitBoard::<1, false>::new(settings, layout), seed, pick)
            }
            #[cfg(not(target_arch = "wasm32"))]
            (Path::TwoWords(layout), Some(pick)) => {
                Tally::of_whole_game(settings, &mut BitBoard::<2, true>::new(settings, layout), seed, pick)
            }
            #[cfg(not(target_arch = "wasm32"))]
            (Path::FourWords(layout), Some(pick)) => {
                Tally::of_whole_game(settings, &mut BitBoard::<4, true>::new(settings, layout), seed, pick)
            }
            (_, Some(pick)) => Tally::of_whole_game(settings, &mut *self.empty_board(), seed, pick),
            (_, None) => crate::kernel::rules::play_policy(self, seed, &mut Log::silent()).tally,
        };
        // The metrics read only the tally.
        let state =
            State { cells: Vec::new(), tally, cleared_per_move: History::default(), chain_counts: History::default() };
        crate::kernel::rules::measure(self, &state, values);
    }
}
