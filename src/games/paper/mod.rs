//! Seven two-player paper prototypes (纸面原型). Their rules and sources are in docs/paper.md.
//!
//! Each is a [`Prototype`]; [`Paper`] makes it a [`Game`] on one shared table of units, decisions
//! and clashes.

mod about;
mod ask;
mod auction;
mod battlefields;
mod clash;
mod desk;
mod duel;
mod fronts;
mod grid;
mod lane;
mod metrics;
mod op;
mod settings;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use battlefields::solve::STUDY as SOLVE;
pub(crate) use duel::builds::STUDY as BUILDS;

use crate::kernel::json::object;
use crate::lab::bots::Bot;
use crate::{Catalog, Digest, Fields, Game, Info, Invariant, Log, Metric, Result, Rng, Text, text};
use desk::{Cue, Desk};
use op::{Op, Verb};
use serde_json::Value;
use settings::{Policy, Settings};
use std::cell::RefCell;
use std::hash::Hash;
use table::{Table, Unit, WHOLE, letter};
use tactics::Moment;

pub(super) fn register(catalog: Catalog) -> Catalog {
    catalog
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
    const VERBS: &'static [&'static Verb];
    /// The game's own state. The default is the moment before set-up.
    type Board: Clone + Default + Hash;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)>;

    /// Runs one step of the rules; `None` if it stopped for a decision or ended the game.
    fn step(&self, desk: &mut Desk<'_>, board: &mut Self::Board) -> Option<()>;

    /// How much the heuristic likes a legal op outside a clash.
    fn rate(&self, moment: &Moment<'_>, board: &Self::Board, op: &Op) -> i32;

    /// Each seat's standing, which says who is behind at half-time and who wins a tiebreak.
    fn standing(&self, table: &Table, _board: &Self::Board) -> [i32; 2] {
        table.health()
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
            let mut desk = Desk { table, settings, journal: &journal, answer: answer.take(), read: [0; 2], cue: None };
            let done = if desk.clash.live { desk.fight() } else { self.rules.step(&mut desk, &mut state.board) };
            debug_assert!(done.is_some() || desk.ask.is_some() || desk.verdict.is_some(), "a step stopped for nothing");
            if let Some(cue) = desk.cue {
                log.borrow_mut().frame(state, || cue);
            }
        }
    }
}

impl<P: Prototype> Game for Paper<P> {
    const INFO: &'static Info = P::INFO;
    const METRICS: &'static [Metric<Self>] = P::METRICS;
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

    fn start(&self, seed: u32, log: &mut Log<Self>) -> Self::State {
        let mut state = State { table: Table::new(seed), board: P::Board::default() };
        self.settle(&mut state, None, log);
        state
    }

    fn parse(&self, op: &str) -> Result<Op> {
        Op::parse(P::VERBS, op)
    }

    fn legal(&self, state: &Self::State, ops: &mut Vec<Op>) {
        list(&state.table, ops);
    }

    fn apply(&self, state: &mut Self::State, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        let answer = accept(&mut state.table, op, &mut |line| log.event("seal", line))?;
        self.settle(state, answer, log);
        Ok(())
    }

    fn is_over(&self, state: &Self::State) -> bool {
        state.table.verdict.is_some()
    }

    fn choose(&self, state: &Self::State, _step: u32, rng: &mut Rng) -> Option<Op> {
        let moment = Moment::new(&state.table, &self.settings, state.table.ask.as_ref()?, rng.branch(0));
        match moment.policy {
            Policy::Search => Bot::Search { nodes: self.settings.nodes }.choose(self, state, rng),
            Policy::Random => Bot::Random.choose(self, state, rng),
            _ => moment.best(&|op| self.rules.rate(&moment, &state.board, op), rng),
        }
    }

    fn digest(&self, State { table, board }: &Self::State) -> Digest {
        digest(table, &self.settings, self.rules.standing(table, board), self.rules.conserves(table, board))
    }

    fn snapshot(&self, State { table, board }: &Self::State) -> Value {
        snapshot(table, self.rules.standing(table, board), self.rules.facts(board))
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

fn list(table: &Table, ops: &mut Vec<Op>) {
    table.ask.iter().for_each(|ask| ask.offers.each(|op| ops.push(op)));
}

/// Takes `op` as the answer to the open decision. A public one is returned; a sealed one is put away.
fn accept(table: &mut Table, op: &Op, note: &mut dyn FnMut(&dyn Fn() -> Text)) -> Result<Option<Op>, Text> {
    let ask = table.ask.as_ref().expect("a game that is not over has a decision");
    ask.check(table, op)?;
    let (seat, sealed, mut options) = (ask.seat, ask.sealed, 0);
    ask.offers.each(|_| options += 1);
    (table.ask, table.tally.decisions, table.tally.options) =
        (None, table.tally.decisions + 1, table.tally.options + options);
    if !sealed {
        return Ok(Some(*op));
    }
    // One line for the first seat to seal; the reveal speaks for both.
    if table.sealed.iter().all(|choices| choices.is_empty()) {
        let side = letter(seat);
        note(&|| text!("{side} 已暗选", "{side} has chosen in secret"));
    }
    table.sealed[usize::from(seat)].push(*op);
    Ok(None)
}

fn digest(table: &Table, settings: &Settings, standing: [i32; 2], conserved: bool) -> Digest {
    let own = table.units.iter().filter(|unit| unit.side == 0);
    Digest {
        block: table.tally.clashes.into(),
        card_count: table.units.len() as i64,
        damage_conserved: conserved,
        dealt: table.tally.dealt(),
        enemy_hp: standing[1].into(),
        energy: (settings.cap - table.round).into(),
        hand: own.map(|unit| format!("{}/{}/{}", unit.attack, unit.hp, unit.mobility)).collect(),
        over: table.verdict.is_some(),
        played: table.tally.decisions.into(),
        player_hp: standing[0].into(),
        turn: table.round.into(),
        won: metrics::result(table) > 0,
    }
}

/// Public facts only, since the page shows it.
fn snapshot(table: &Table, standing: [i32; 2], board: Value) -> Value {
    let result = table.verdict.map(|verdict| ["B", "draw", "A"][(verdict.margin.signum() + 1) as usize]);
    object([
        ("round", table.round.into()),
        ("toMove", table.ask.as_ref().map(|ask| letter(ask.seat)).into()),
        ("sealed", table.ask.as_ref().is_some_and(|ask| ask.sealed).into()),
        ("standing", standing[..].into()),
        ("units", table.units.iter().map(Unit::json).collect()),
        ("board", board),
        ("result", result.into()),
    ])
}
