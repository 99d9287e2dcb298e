//! Seven two-player paper prototypes (纸面原型). Their rules and sources are in docs/paper.md.
//!
//! Each is a [`Prototype`]; [`Paper`] makes it a [`Game`] on one shared table of units, decisions
//! and clashes.

mod about;
mod ask;
mod auction;
mod battlefields;
mod cfr;
mod clash;
mod desk;
mod duel;
mod fronts;
mod grid;
mod lane;
mod matrix;
mod metrics;
mod op;
mod report;
mod settings;
mod studies;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod unit;
mod verdict;
mod view;
#[cfg(test)]
mod words_tests;

use crate::lab::bots::{self, Advisor};
use crate::{Catalog, Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Preset, Result, Rng, Text};
use desk::{Cue, Desk};
use op::{Op, Verb};
use serde_json::Value;
use settings::{Policy, Settings};
use std::cell::RefCell;
use std::hash::Hash;
use table::{Table, WHOLE};
use tactics::Moment;
use verdict::{Announcement, Verdict};

pub(super) fn register(catalog: Catalog) -> Catalog {
    catalog
        .with_study(battlefields::solve::STUDY)
        .with_study(duel::builds::STUDY)
        .with_study(studies::exact::STUDY)
        .with_study(studies::habits::STUDY)
        .with_study(grid::policies::STUDY)
        .with::<Paper<battlefields::Battlefields>>()
        .with::<Paper<duel::Duel>>()
        .with::<Paper<auction::Auction>>()
        .with::<Paper<grid::Neutrals>>()
        .with::<Paper<grid::Bases>>()
        .with::<Paper<fronts::Fronts>>()
        .with::<Paper<lane::Lane>>()
}

/// What one game adds to the shared table.
trait Prototype: Sized + Send + Sync + 'static {
    const INFO: &'static Info;
    const METRICS: &'static [Metric<Paper<Self>>];
    const METRIC_KINDS: &'static [(&'static str, MetricKind)];
    const VERBS: &'static [&'static Verb];
    /// The game's own state. The default is the moment before set-up.
    type Board: Clone + Default + Hash;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)>;

    fn presets() -> Vec<Preset> {
        Vec::new()
    }

    /// Runs one step of the rules; `None` if it stopped for a decision or ended the game.
    fn step(&self, desk: &mut Desk<'_>, board: &mut Self::Board) -> Option<()>;

    /// How much the heuristic likes a legal op outside a clash.
    fn rate(&self, moment: &Moment<'_>, board: &Self::Board, op: &Op) -> i32;

    /// Each seat's standing, which says who is behind at half-time and who wins a tiebreak.
    fn standing(&self, table: &Table, _board: &Self::Board) -> [i32; 2] {
        table.health()
    }

    /// How the seats stand at the end, in words: the reason for any result but a defeat.
    fn compare(&self, table: &Table, board: &Self::Board) -> Text {
        verdict::compare_health(self.standing(table, board))
    }

    /// What else counts for A in an unfinished game, where a win is worth [`WHOLE`] or so.
    fn assets(&self, _table: &Table, _board: &Self::Board) -> i32 {
        0
    }

    /// Redraws whatever on the board `seat` cannot see.
    fn forget(&self, _board: &mut Self::Board, _seat: u8, _rng: &mut Rng) {}

    /// The game's conservation law.
    fn conserves(&self, table: &Table, _board: &Self::Board) -> bool {
        table.conserves_hp()
    }

    /// The public facts on the board, for the snapshot.
    fn facts(&self, board: &Self::Board) -> Value;
}

struct Paper<P> {
    rules: P,
    settings: Settings,
}

#[derive(Clone, Debug, Hash)]
struct State<B> {
    table: Table,
    board: B,
}

impl<P: Prototype> Paper<P> {
    /// Runs the rules until they need a decision or the game ends.
    fn settle(&self, state: &mut State<P::Board>, mut answer: Option<Op>, log: &mut Log<Self>) {
        let log = RefCell::new(log);
        let journal = |event, line: &dyn Fn() -> Text| log.borrow_mut().event(event, line);
        while state.table.ask.is_none() && state.table.verdict.is_none() {
            let (table, settings) = (&mut state.table, &self.settings);
            let mut desk = Desk::new(table, settings, &journal, answer.take());
            let done = if desk.clash.live { desk.fight() } else { self.rules.step(&mut desk, &mut state.board) };
            debug_assert!(done.is_some() || desk.ask.is_some() || desk.verdict.is_some(), "a step stopped for nothing");
            if let Some(cue) = desk.cue {
                log.borrow_mut().frame(state, || cue);
            }
            if let Some(verdict) = state.table.verdict {
                journal(if verdict.margin == 0 { "draw" } else { "win" }, &|| self.announce(state, verdict).sentence());
            }
        }
    }

    fn announce(&self, State { table, board }: &State<P::Board>, verdict: Verdict) -> Announcement {
        verdict.announce(table, self.rules.compare(table, board), self.settings.tiebreak)
    }

    /// The op of the heuristic, or of one of its variants.
    fn by_rule_of_thumb(&self, state: &State<P::Board>, policy: Policy, rng: &mut Rng) -> Option<Op> {
        let moment = Moment::new(&state.table, &self.settings, policy, rng.branch(0))?;
        moment.best(&|op| self.rules.rate(&moment, &state.board, op), rng)
    }
}

impl<P: Prototype> Advisor for Paper<P> {
    fn advise(&self, state: &Self::State, rng: &mut Rng) -> Option<Op> {
        self.by_rule_of_thumb(state, Policy::Heuristic, rng)
    }

    fn round(&self, state: &Self::State) -> i32 {
        state.table.round
    }

    fn depth(&self, seat: u8) -> u32 {
        self.settings.depths[usize::from(seat)]
    }
}

impl<P: Prototype> Game for Paper<P> {
    const INFO: &'static Info = P::INFO;
    const METRICS: &'static [Metric<Self>] = P::METRICS;
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = P::METRIC_KINDS;
    const INVARIANTS: &'static [Invariant<Self>] = &[
        Invariant { name: "conserved", holds: |game, state| game.rules.conserves(&state.table, &state.board) },
        Invariant {
            name: "unitsAlive",
            holds: |_, state| {
                state.table.units.iter().all(|unit| unit.hp > 0 && unit.attack >= 0 && unit.mobility >= 0)
            },
        },
        Invariant { name: "round<=cap", holds: |game, state| state.table.round <= game.settings.cap },
        Invariant {
            name: "realChoice",
            holds: |_, state| match &state.table.ask {
                Some(ask) => !ask.offers.0.is_empty() && ask.offers.forced().is_none(),
                None => state.table.verdict.is_some(),
            },
        },
    ];
    type State = State<P::Board>;
    type Op = Op;
    type Cue = Cue;

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        P::read(fields).map(|(rules, settings)| Self { rules, settings })
    }

    fn presets() -> Vec<Preset> {
        P::presets()
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> Self::State {
        let mut state = State { table: Table::new(seed), board: P::Board::default() };
        self.settle(&mut state, None, log);
        state
    }

    fn parse(&self, op: &str) -> Result<Op> {
        Op::parse(P::VERBS, op)
    }

    fn legal(&self, state: &Self::State, ops: &mut Vec<Op>) {
        state.table.ask.iter().for_each(|ask| ask.offers.each(|op| ops.push(op)));
    }

    fn apply(&self, state: &mut Self::State, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        let answer = ask::accept(&mut state.table, op, &mut |line| log.event("seal", line))?;
        self.settle(state, answer, log);
        Ok(())
    }

    fn is_over(&self, state: &Self::State) -> bool {
        state.table.verdict.is_some()
    }

    fn choose(&self, state: &Self::State, _step: u32, rng: &mut Rng) -> Option<Op> {
        let ask = state.table.ask.as_ref()?;
        match self.settings.policies[usize::from(ask.seat)] {
            Policy::Search => self.search(state, self.settings.nodes, rng),
            Policy::Random => ask.offers.any(rng),
            policy => self.by_rule_of_thumb(state, policy, rng),
        }
    }

    /// Search, since the seat's own bot may be a random or a timid one.
    fn hint(&self, state: &Self::State, rng: &mut Rng) -> Option<Op> {
        self.search(state, self.settings.nodes, rng)
    }

    fn search(&self, state: &Self::State, nodes: u32, rng: &mut Rng) -> Option<Op> {
        bots::search_with_advice(self, state, nodes, rng)
    }

    fn digest(&self, State { table, board }: &Self::State) -> Digest {
        report::digest(table, &self.settings, self.rules.standing(table, board), self.rules.conserves(table, board))
    }

    fn snapshot(&self, State { table, board }: &Self::State) -> Value {
        report::snapshot(table, self.rules.standing(table, board), self.rules.facts(board))
    }

    fn seat(&self, state: &Self::State) -> u8 {
        state.table.ask.as_ref().map_or(0, |ask| ask.seat)
    }

    fn resample(&self, state: &mut Self::State, seat: u8, rng: &mut Rng) {
        state.table.forget(seat, rng);
        self.rules.forget(&mut state.board, seat, rng);
        self.settle(state, None, &mut Log::silent());
    }

    fn lead(&self, State { table, board }: &Self::State) -> i64 {
        let [own, rival] = self.rules.standing(table, board);
        table
            .verdict
            .map_or_else(|| own - rival + self.rules.assets(table, board), |verdict| verdict.margin * WHOLE)
            .into()
    }
}
