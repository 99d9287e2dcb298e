//! Card combat (《灰烬牌库》战斗). The rules and the source of each are in docs/combat.md.

mod about;
mod cards;
mod experiments;
mod metrics;
mod packed;
mod pictures;
mod policy;
mod presets;
mod ranked;
mod rules;
mod spec;
mod studies;
mod tally;
#[cfg(test)]
mod tests;
mod tokens;
mod view;

use crate::kernel::rules::policy_stream;
use crate::{
    Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Preset, Result, Rng, Series, Text, error, text,
};
use packed::Packed;
use rules::{Cue, State};
use serde_json::{Value, json};
use spec::{Policy, Settings};
use std::cell::RefCell;
use std::fmt;
use std::sync::OnceLock;
use tally::{Fighter, Tally};

pub(super) fn register(catalog: crate::Catalog) -> crate::Catalog {
    catalog.with::<Combat>().with_study(studies::strategies::STUDY).with_study(studies::cards::STUDY)
}

pub(crate) struct Combat {
    settings: Settings,
    packed: Option<Packed>,
    /// The spec's seed, and experiment B from it: the page shows the table on every frame.
    seed: u32,
    turn_orders: OnceLock<Vec<experiments::TurnOrder>>,
}

/// `pK` or `e`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Play(u32),
    End,
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(slot) => write!(out, "p{slot}"),
            Self::End => out.write_str("e"),
        }
    }
}

impl Settings {
    /// A policy's fight by the general rules, in `state`. `watch` sees each op before it is played.
    fn play_out(&self, policy: Policy, seed: u32, state: &mut State, mut watch: impl FnMut(&State, Op)) -> Tally {
        let (stream, log) = (policy_stream(seed), &mut Log::silent());
        self.deal(state, seed, log);
        let mut step = 0;
        while !state.tally.over {
            let op = policy::choose(self, policy, state, step, &stream.branch(step.into()));
            watch(state, op);
            self.step(state, op, log);
            step += 1;
        }
        state.tally
    }

    /// The end of a policy's fight, without allocating.
    #[inline(never)]
    fn fight(&self, policy: Policy, seed: u32) -> Tally {
        thread_local!(static TABLE: RefCell<State> = RefCell::new(State::empty(Tally::default())));
        match (&self.ranked, policy) {
            (Some(ranked), Policy::Greedy | Policy::Defensive) => ranked.fight(self, seed, policy == Policy::Defensive),
            _ => TABLE.with_borrow_mut(|state| self.play_out(policy, seed, state, |_, _| {})),
        }
    }
}

impl Combat {
    fn refusal(&self, state: &State, slot: u32) -> Text {
        let Some(kind) = state.hand.get(slot as usize).map(|card| self.settings.kind(*card)) else {
            return text!("手里没有那张牌。", "There is no such card in your hand.");
        };
        let (cost, Tally { energy, plays, .. }) = (kind.effect.cost, state.tally);
        if cost <= energy {
            return text!("每回合最多出 {plays} 张牌。", "The limit on plays is {plays} a turn.");
        }
        text!(
            "{card}需要 {cost} 点能量，你只有 {energy} 点。",
            "{card} costs {cost} energy and you have {energy}.",
            card = kind.name
        )
    }
}

fn statuses(Fighter { block, vulnerable, weak, poison, strength, .. }: Fighter) -> Value {
    json!({"block": block, "vulnerable": vulnerable, "weak": weak, "poison": poison, "strength": strength})
}

impl Game for Combat {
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
        let settings = Settings::read(fields)?;
        let seed = fields.resolved["seed"].as_u64().map_or(Self::INFO.seed, |seed| seed as u32);
        Ok(Self { packed: Packed::new(&settings), settings, seed, turn_orders: OnceLock::new() })
    }

    fn presets() -> Vec<Preset> {
        presets::all()
    }

    fn recognises(spec: &Value) -> bool {
        spec.get("cards").is_some()
    }

    fn start(&self, seed: u32, log: &mut Log<Self>) -> State {
        let mut state = State::empty(Tally::default());
        self.settings.deal(&mut state, seed, log);
        state
    }

    fn parse(&self, op: &str) -> Result<Op> {
        let digits = op.strip_prefix('p').filter(|digits| !digits.starts_with('+'));
        let play = digits.and_then(|digits| digits.parse().ok()).map(Op::Play);
        play.or((op == "e").then_some(Op::End)).ok_or_else(|| {
            error!("应写成“pK”（K 是从 0 数起的手牌位置）或“e”", "expected \"pK\" with a hand slot from 0, or \"e\"")
        })
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        let slots = (0..state.hand.len()).filter(|slot| self.settings.can_play(state, *slot));
        ops.extend(slots.map(|slot| Op::Play(slot as u32)));
        ops.push(Op::End);
    }

    fn apply(&self, state: &mut State, op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        match (self.settings.step(state, *op, log), op) {
            (false, Op::Play(slot)) => Err(self.refusal(state, *slot)),
            _ => Ok(()),
        }
    }

    fn is_over(&self, state: &State) -> bool {
        state.tally.over
    }

    fn choose(&self, state: &State, step: u32, rng: &mut Rng) -> Option<Op> {
        Some(policy::choose(&self.settings, self.settings.policy, state, step, rng))
    }

    fn hint(&self, state: &State, rng: &mut Rng) -> Option<Op> {
        Some(policy::advise(&self.settings, state, rng))
    }

    fn digest(&self, state: &State) -> Digest {
        let tally = &state.tally;
        Digest {
            block: tally.player.block.into(),
            card_count: state.card_count() as i64,
            damage_conserved: metrics::damage_conserved(self, state),
            dealt: tally.dealt.into(),
            enemy_hp: tally.enemy.hp.into(),
            energy: tally.energy.into(),
            hand: self.settings.ids(&state.hand),
            over: tally.over,
            played: tally.played.into(),
            player_hp: tally.player.hp.into(),
            turn: tally.turn.into(),
            won: tally.won(),
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        let (tally, ids) = (&state.tally, |cards| Value::from(self.settings.ids(cards)));
        json!({
            "block": tally.player.block,
            "cardCount": state.card_count(),
            "damageConserved": metrics::damage_conserved(self, state),
            "dealt": tally.dealt,
            "enemyHp": tally.enemy.hp,
            "energy": tally.energy,
            "hand": ids(&state.hand),
            "over": tally.over,
            "played": tally.played,
            "playerHp": tally.player.hp,
            "turn": tally.turn,
            "won": tally.won(),
            "drawPile": ids(&state.pile),
            "discardPile": ids(&state.discards),
            "exhaustPile": ids(&state.exhausted),
            "playsThisTurn": tally.plays,
            "player": statuses(tally.player),
            "enemy": statuses(tally.enemy),
            "intent": {
                "index": tally.intent,
                "damage": self.settings.intended_hit(tally),
                "hits": self.settings.intent(tally).hits,
                "rest": tally.rest,
            },
        })
    }

    fn proxy(&self, seed: u32) -> Value {
        experiments::report(&self.settings, seed)
    }

    fn simulate(&self, seed: u32, values: &mut [i64]) {
        values.copy_from_slice(&match &self.packed {
            Some(packed) => metrics::read(&packed.fight(&self.settings, seed)),
            None => metrics::read(&self.settings.fight(self.settings.policy, seed)),
        });
    }

    fn resample(&self, state: &mut State, _seat: u8, rng: &mut Rng) {
        policy::resample(&self.settings, state, rng);
    }
}
