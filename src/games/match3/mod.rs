//! Match-3 (三消). The rules and the source of each are in docs/match3.md.

mod about;
mod bitboard;
mod board;
mod campaign;
mod cell;
mod goals;
mod grid;
mod lanes;
mod ledger;
mod level;
mod mask;
mod metrics;
mod planes;
mod policy;
mod record;
mod rules;
mod snapshot;
mod spec;
mod state;
mod swaps;
#[cfg(test)]
mod tests;
mod view;
mod words;

use crate::kernel::rules::{measure, simulate_each};
use crate::{
    Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Preset, Result, Rng, Series, Text, error, text,
};
use bitboard::{BitBoard, Layout};
use board::{Board, Pick, Swap};
use cell::Cell;
use fearless_simd::{Level, Simd, dispatch};
use grid::Grid;
use level::{Opening, Play};
use record::{Cue, Recorder};
use rules::Tally;
use serde_json::Value;
use spec::{Policy, Settings};
use state::State;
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
    TwoWords(Layout<2>),
    FourWords(Layout<4>),
    General,
    Level(Box<Opening>),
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
        if settings.is_level() {
            return Self { path: Path::Level(Box::new(Opening::new(&settings))), settings };
        }
        let path = (Layout::new(&settings).filter(|_| settings.types <= 8).map(Path::Word))
            .or_else(|| Layout::new(&settings).map(Path::TwoWords))
            .or_else(|| Layout::new(&settings).map(Path::FourWords))
            .unwrap_or(Path::General);
        Self { settings, path }
    }

    fn empty_board(&self) -> Box<dyn Board + '_> {
        match &self.path {
            Path::Word(layout) => Box::new(BitBoard::<1, false>::new(&self.settings, layout)),
            Path::TwoWords(layout) => Box::new(BitBoard::<2, true>::new(&self.settings, layout)),
            Path::FourWords(layout) => Box::new(BitBoard::<4, true>::new(&self.settings, layout)),
            Path::General | Path::Level(_) => Box::new(Grid::new(&self.settings)),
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

    /// The position as a level, if the spec is one.
    fn level(&self, state: &State) -> Option<Play<'_>> {
        matches!(self.path, Path::Level(_)).then(|| Play::resume(&self.settings, state))
    }

    /// The legal swaps, in the book's order.
    fn swaps(&self, state: &State) -> Vec<Swap> {
        match self.level(state) {
            Some(play) => play.legal().collect(),
            None => policy::legal_swaps(&mut *self.board(&state.cells), &self.settings)
                .iter()
                .map(|choice| choice.0)
                .collect(),
        }
    }

    /// Plays `swap` if it is legal, and says whether it was.
    fn try_swap(&self, state: &mut State, swap: Swap, log: &mut Log<Self>) -> bool {
        if let Some(play) = self.level(state) {
            let legal = play.legal().any(|legal| legal == swap);
            return legal.then(|| play.advance(Some(swap), Recorder { game: self, state, log })).is_some();
        }
        let mut board = self.board(&state.cells);
        (board.gain(swap) > 0).then(|| Recorder { game: self, state, log }.advance(&mut *board, Some(swap))).is_some()
    }

    fn moves_left(&self, state: &State) -> u32 {
        self.settings.move_count - state.tally.moves_used
    }

    fn pick(&self, policy: Policy, state: &State, rng: &mut Rng) -> Option<Op> {
        let swap = match self.level(state) {
            Some(play) => play.choose(policy, rng),
            None => policy::choose(policy, &self.settings, &mut *self.board(&state.cells), &state.tally, rng),
        };
        swap.map(|swap| self.op(swap))
    }

    fn plain_pick(&self) -> Option<Pick> {
        match self.settings.policy {
            Policy::Max => Some(Pick::Max),
            Policy::First => Some(Pick::First),
            _ => None,
        }
    }

    /// The policy's pick, if its games can be played side by side.
    fn pick_in_lanes(&self) -> Option<Pick> {
        self.plain_pick()
            .filter(|_| lanes::suits(&self.settings) && matches!(self.path, Path::Word(_) | Path::TwoWords(_)))
    }

    #[inline(always)]
    fn play_in_lanes(&self, simd: impl Simd, pick: Pick, seeds: &[u32], finish: &mut dyn FnMut(usize, Tally)) {
        let settings = &self.settings;
        match &self.path {
            Path::Word(layout) => lanes::play(simd, &lanes::Job { settings, layout, pick, seeds }, finish),
            Path::TwoWords(layout) => lanes::play(simd, &lanes::Job { settings, layout, pick, seeds }, finish),
            _ => unreachable!("no other path has a pick in lanes"),
        }
    }

    /// The end of the policy's game by the fastest route, with only as much of the state as the metrics read.
    fn whole_game(&self, seed: u32) -> State {
        let settings = &self.settings;
        let tally = match (&self.path, self.plain_pick()) {
            (Path::Level(opening), _) => return Play::open(settings, opening, seed).finish(seed).state(),
            (Path::Word(layout), Some(pick)) => {
                Tally::of_whole_game(settings, &mut BitBoard::<1, false>::new(settings, layout), seed, pick)
            }
            (Path::TwoWords(layout), Some(pick)) => {
                Tally::of_whole_game(settings, &mut BitBoard::<2, true>::new(settings, layout), seed, pick)
            }
            (Path::FourWords(layout), Some(pick)) => {
                Tally::of_whole_game(settings, &mut BitBoard::<4, true>::new(settings, layout), seed, pick)
            }
            _ => policy::whole_game(settings, &mut *self.empty_board(), seed),
        };
        State::new(Vec::new(), tally)
    }
}

impl Game for Match3 {
    const NEIGHBOURING_SEEDS_ARE_ALIKE: bool = true;
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = metrics::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = metrics::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = metrics::KINDS;
    const SERIES: &'static [Series<Self>] = metrics::SERIES;
    type State = State;
    type Op = Op;
    type Cue = Cue;

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        Settings::read(fields).map(Self::with_settings)
    }

    fn recognises(spec: &Value) -> bool {
        ["types", "minRun"].iter().any(|key| spec["rules"].get(key).is_some()) && spec.get("cards").is_none()
    }

    fn presets() -> Vec<Preset> {
        campaign::presets()
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> State {
        if let Path::Level(opening) = &self.path {
            let play = Play::open(&self.settings, opening, seed);
            let mut state = play.state();
            play.advance(None, Recorder { game: self, state: &mut state, log });
            return state;
        }
        let (mut board, mut tally) = (self.empty_board(), Tally::new(&self.settings, seed));
        board.deal(&mut tally.colours);
        let mut state = State::new(board.cells(), tally);
        Recorder { game: self, state: &mut state, log }.advance(&mut *board, None);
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
        ops.extend(self.swaps(state).into_iter().map(|swap| self.op(swap)));
    }

    fn apply(&self, state: &mut State, &Op(cells): &Op, log: &mut Log<Self>) -> Result<(), Text> {
        let least = self.settings.min_run;
        let movable = cells.iter().all(|cell| Cell::from(state.cells[usize::from(*cell)]).is_tile());
        let refusal = match Swap::between(cells, self.settings.cols) {
            Some(_) if !movable => text!("木箱和空洞不能交换。", "Crates and holes cannot be swapped."),
            Some(swap) if self.try_swap(state, swap, log) => return Ok(()),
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
        self.moves_left(state) == 0 || self.won(state)
    }

    fn choose(&self, state: &State, _step: u32, rng: &mut Rng) -> Option<Op> {
        self.pick(self.settings.policy, state, rng)
    }

    fn hint(&self, state: &State, rng: &mut Rng) -> Option<Op> {
        self.pick(Policy::Search, state, rng)
    }

    fn digest(&self, state: &State) -> Digest {
        let tally = &state.tally;
        Digest {
            block: tally.max_chain.into(),
            card_count: state.cells.len() as i64,
            damage_conserved: metrics::cleared_conserved(state),
            dealt: tally.total_cleared,
            enemy_hp: self.goal_left(state),
            energy: self.moves_left(state).into(),
            hand: state.chain_counts.iter().map(u16::to_string).collect(),
            over: self.is_over(state),
            played: tally.valid_moves.into(),
            player_hp: tally.score,
            turn: tally.moves_used.into(),
            won: self.won(state),
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        snapshot::of(self, state)
    }

    fn proxy(&self, _seed: u32) -> Value {
        metrics::deadlock_rates(&self.settings)
    }

    fn simulate(&self, seed: u32, values: &mut [i64]) {
        measure(self, &self.whole_game(seed), values);
    }

    fn batch_size(&self) -> usize {
        if self.pick_in_lanes().is_some() { 1024 } else { 1 }
    }

    fn simulate_batch(&self, seeds: &[u32], values: &mut [i64]) {
        let count = Self::METRICS.len();
        let Some(pick) = self.pick_in_lanes().filter(|_| seeds.len() > 1) else {
            return simulate_each(self, seeds, values);
        };
        let mut state = State::new(Vec::new(), Tally::new(&self.settings, 1));
        let mut finish = |place: usize, tally| {
            state.tally = tally;
            measure(self, &state, &mut values[place * count..][..count]);
        };
        dispatch!(Level::new(), simd => self.play_in_lanes(simd, pick, seeds, &mut finish));
    }
}
