//! The logistic map (逻辑斯蒂映射): one orbit and its twin.

mod about;
mod ledger;
mod map;
#[cfg(test)]
mod tests;
mod view;

use crate::kernel::error::excerpt;
use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, Result, Rng, Text, error, text};
use ledger::Ledger;
use map::{Fate, Map, ONE};
use serde_json::{Value, json};
use std::fmt;
use std::sync::OnceLock;

const MOST_STEPS: u32 = 100_000;

pub(crate) struct Logistic {
    map: Map,
    /// R and x₀ as they were written.
    written: [String; 2],
    /// The orbit's start, then the twin's.
    starts: [u64; 2],
    apart: u64,
    steps: u32,
    fate: OnceLock<Fate>,
    spread: OnceLock<Spread>,
}

/// How the twins fare in the longest run. Just past the edge of chaos they share bands too narrow to part in.
#[derive(Clone, Copy)]
struct Spread {
    widest: u64,
    /// The step at which they part; or if they never do, at which the gap is half its widest.
    step: u32,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct State {
    step: u32,
    x: u64,
    twin: u64,
    /// Steps that landed below one half, and the others.
    sides: [u32; 2],
    ledger: Ledger,
    parted_at: Option<u32>,
}

/// `step`, or `step N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Op(u32);

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 1 { out.write_str("step") } else { write!(out, "step {}", self.0) }
    }
}

impl State {
    fn gap(&self) -> u64 {
        self.x.abs_diff(self.twin)
    }

    /// The step at which the twins parted, or −1.
    fn parting(&self) -> i64 {
        self.parted_at.map_or(-1, i64::from)
    }
}

impl Logistic {
    fn fate(&self) -> &Fate {
        self.fate.get_or_init(|| self.map.fate(self.starts[0]))
    }

    fn period(&self) -> i64 {
        self.fate().cycle.len() as i64
    }

    /// Every step is accounted for: it landed on one side of ½, and where the ledger says.
    fn is_accounted(&self, state: &State) -> bool {
        state.sides[0] + state.sides[1] == state.step
            && state.ledger.balances(self.map, self.starts[0], state.x, state.step)
    }

    fn spread(&self) -> Spread {
        *self.spread.get_or_init(|| {
            let [orbit, twin] = self.starts.map(|start| self.map.orbit(start));
            let gaps: Vec<u64> =
                orbit.zip(twin).map(|(x, twin)| x.abs_diff(twin)).take(MOST_STEPS as usize + 1).collect();
            let widest = gaps.iter().copied().max().unwrap_or(0);
            let wide = if widest >= self.apart { self.apart } else { widest / 2 };
            Spread { widest, step: gaps.iter().position(|gap| *gap >= wide).unwrap_or(0) as u32 }
        })
    }

    fn advance(&self, state: &mut State, log: &mut Log<Self>) {
        state.ledger.enter(state.x);
        (state.step, state.x, state.twin) = (state.step + 1, self.map.next(state.x), self.map.next(state.twin));
        let (step, high) = (state.step, state.x >= ONE / 2);
        state.sides[usize::from(high)] += 1;
        if state.gap() >= self.apart {
            state.parted_at.get_or_insert(step);
        }
        // One event a step and no other, so that the events are the orbit's symbolic dynamics.
        log.event(if high { "high" } else { "low" }, || {
            let (x, twin) = (map::written(state.x, 10), map::written(state.twin, 10));
            let parting =
                if state.parted_at == Some(step) { text!("：分开了", ": they part") } else { Text::default() };
            text!("x = {x}，孪生 {twin}{parting}", "x = {x}, twin {twin}{parting}", parting = parting)
        });
    }
}

/// Declares a decimal field in `0..=most`, and returns its text and its value.
fn decimal(
    fields: &mut Fields<'_>,
    path: &'static str,
    default: &str,
    most: u32,
    about: Text,
) -> (String, Result<u128>) {
    let written = fields.string(path, default, 100, about);
    let value = map::parse(&written, most).ok_or_else(|| {
        let found = excerpt(&written);
        error!(
            "应为 0 到 {most} 之间的小数，如“{default}”，实际是“{found}”",
            "expected a decimal from 0 to {most}, such as \"{default}\", found \"{found}\""
        )
        .at(path)
    });
    (written, value)
}

impl Game for Logistic {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = &[
        Invariant { name: "0<=x<=1", holds: |_, state| state.x <= ONE && state.twin <= ONE },
        Invariant { name: "x<=R/4", holds: |game, state| state.step == 0 || u128::from(state.x) * 4 <= game.map.r },
        Invariant { name: "stepsCounted", holds: Self::is_accounted },
    ];
    const METRICS: &'static [Metric<Self>] = &[
        Metric {
            name: "period",
            label: Text::new("周期（0 为没有）", "Period (0 for none)"),
            read: |game, _| game.period(),
        },
        Metric {
            name: "partedAt",
            label: Text::new("孪生轨道分开于第几步（−1 为没有）", "Step at which the twins part (−1 for never)"),
            read: |_, state| state.parting(),
        },
        Metric {
            name: "lyapunov",
            label: Text::new("李雅普诺夫指数（千分之一比特）", "Lyapunov exponent (thousandths of a bit)"),
            read: |game, _| game.fate().lyapunov,
        },
        Metric {
            name: "x",
            label: Text::new("最后的 x（十亿分之一）", "Last x (billionths)"),
            read: |_, state| map::rounded(state.x, 9) as i64,
        },
    ];
    type State = State;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        let (x_text, x) =
            decimal(fields, "state.x0", "0.2", 1, text!("起点，0 到 1 的小数", "The start, a decimal from 0 to 1"));
        let (_, offset) = decimal(
            fields,
            "state.twinOffset",
            "0.0000000001",
            1,
            text!(
                "孪生轨道的起点高出多少；超过 1 则改为低",
                "How much higher the twin starts; lower, if that would pass 1"
            ),
        );
        let (_, apart) = decimal(
            fields,
            "rules.apart",
            "0.01",
            1,
            text!("差距多大算分开", "The gap at which the twins have parted"),
        );
        let (r_text, r) = decimal(
            fields,
            "params.r",
            "4",
            4,
            text!("增长率 R，0 到 4 的小数", "The growth rate R, a decimal from 0 to 4"),
        );
        let steps = fields.int("params.steps", 60, 1..=MOST_STEPS, text!("一共走几步", "Steps in a run"));
        let (x, offset) = (x? as u64, offset? as u64);
        let twin = if x + offset <= ONE { x + offset } else { x.saturating_sub(offset) };
        let (map, apart) = (Map { r: r? }, (apart? as u64).max(1));
        Ok(Self {
            map,
            written: [r_text, x_text],
            starts: [x, twin],
            apart,
            steps,
            fate: OnceLock::new(),
            spread: OnceLock::new(),
        })
    }

    fn start(&self, _seed: u32, _log: &mut Log<Self>) -> State {
        let [x, twin] = self.starts;
        let parted_at = (x.abs_diff(twin) >= self.apart).then_some(0);
        State { step: 0, x, twin, sides: [0, 0], ledger: Ledger::default(), parted_at }
    }

    fn parse(&self, op: &str) -> Result<Op> {
        let count = match op.split_whitespace().collect::<Vec<_>>()[..] {
            ["step"] => Some(1),
            ["step", count] => count.parse().ok().filter(|count| (1..=MOST_STEPS).contains(count)),
            _ => None,
        };
        count.map(Op).ok_or_else(|| {
            error!(
                "应写成“step”或“step N”，N 从 1 到 {MOST_STEPS}",
                "expected \"step\" or \"step N\" with N from 1 to {MOST_STEPS}"
            )
        })
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        let left = self.steps - state.step;
        ops.extend([1, 10].into_iter().filter(|count| *count < left).chain([left]).map(Op));
    }

    fn apply(&self, state: &mut State, &Op(count): &Op, log: &mut Log<Self>) -> Result<(), Text> {
        (0..count.min(self.steps - state.step)).for_each(|_| self.advance(state, log));
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        state.step == self.steps
    }

    fn choose(&self, _state: &State, _step: u32, _rng: &mut Rng) -> Option<Op> {
        Some(Op(1))
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: self.period(),
            card_count: state.parting(),
            damage_conserved: self.is_accounted(state),
            dealt: state.sides[1].into(),
            enemy_hp: map::rounded(state.twin, 9) as i64,
            energy: (self.steps - state.step).into(),
            hand: vec![state.x.to_string(), state.twin.to_string()],
            over: self.is_over(state),
            played: state.sides[0].into(),
            player_hp: map::rounded(state.x, 9) as i64,
            turn: state.step.into(),
            won: state.parted_at.is_some(),
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        json!({
            "step": state.step,
            "x": map::written(state.x, 18),
            "twin": map::written(state.twin, 18),
            "raw": state.x.to_string(),
            "twinRaw": state.twin.to_string(),
            "partedAt": state.parting(),
            "period": self.period(),
        })
    }

    /// The seed changes nothing, so the report is of the one run.
    fn proxy(&self, seed: u32) -> Value {
        let mut state = self.start(seed, &mut Log::silent());
        (0..self.steps).for_each(|_| self.advance(&mut state, &mut Log::silent()));
        json!({
            "period": self.period(),
            "cycleBillionths": self.fate().cycle.iter().map(|x| map::rounded(*x, 9)).collect::<Value>(),
            "lyapunov": self.fate().lyapunov,
            "partedAt": state.parting(),
        })
    }
}
