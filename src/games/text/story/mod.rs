//! The branching story (互动小说): a walk on a graph, with a stack for the way back.

mod about;
mod picture;
mod spec;
mod survey;
#[cfg(test)]
mod tests;
pub(super) mod twee;
mod view;

use super::graph::NEVER;
use super::lint::Report;
use super::names::or_id;
use super::policy::Policy;
use crate::kernel::hash::portable_hash;
use crate::kernel::json::object;
use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, Result, Rng, Text, error, text};
use serde_json::Value;
use spec::{Choice, Ending, MOST_CHOICES, Passage};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use survey::Survey;

pub(super) struct Story {
    nodes: Vec<Passage>,
    start: u32,
    policy: Policy,
    survey: OnceLock<Survey>,
    report: OnceLock<Report>,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    from: u32,
    choice: u16,
    /// Of the trail up to and with this step, so that a long trail hashes in constant time.
    running_hash: u64,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    node: u32,
    trail: Vec<Step>,
    chosen: u32,
    backs: u32,
}

impl State {
    fn trail_hash(&self) -> u64 {
        self.trail.last().map_or(0, |step| step.running_hash)
    }

    /// Every choice made is on the trail or was taken back.
    fn is_conserved(&self) -> bool {
        self.chosen == self.trail.len() as u32 + self.backs
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.node, self.trail_hash(), self.chosen, self.backs).hash(hasher);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    /// Counted from 0 here, and from 1 when written.
    Choose(u16),
    Back,
    Reset,
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Choose(choice) => write!(out, "choose {}", choice + 1),
            Self::Back => out.write_str("back"),
            Self::Reset => out.write_str("reset"),
        }
    }
}

impl Choice {
    fn dangles(&self, number: u16) -> Text {
        let target = &self.target;
        text!("选项 {number} 通向不存在的“{target}”", "choice {number} leads to \"{target}\", which does not exist")
    }
}

impl Story {
    fn node(&self, node: u32) -> &Passage {
        &self.nodes[node as usize]
    }

    fn here(&self, state: &State) -> &Passage {
        self.node(state.node)
    }

    fn choice(&self, step: &Step) -> &Choice {
        &self.node(step.from).choices[usize::from(step.choice)]
    }

    /// The choices that can be taken at `node`, and where each leads. An ending has none.
    fn ways_on(&self, node: u32) -> impl Iterator<Item = (u16, u32)> {
        let passage = self.node(node);
        let choices = if passage.ending == Ending::None { &passage.choices[..] } else { &[] };
        (0..).zip(choices).filter_map(|(index, choice)| Some((index, choice.next?)))
    }

    fn arrive(&self, state: &State, log: &mut Log<Self>) {
        let passage = self.here(state);
        log.event("passage", || or_id(&passage.text, &passage.id));
        let event = match passage.ending {
            Ending::None => return,
            Ending::Win => "win",
            Ending::Lose => "loss",
            Ending::End => "end",
        };
        log.event(event, || passage.ending.verdict());
    }

    fn words(&self, state: &State, op: Op) -> Text {
        match op {
            Op::Choose(index) => self
                .here(state)
                .choices
                .get(usize::from(index))
                .map_or_else(|| Text::plain(op), |choice| choice.label.clone()),
            Op::Back => text!("后退", "Back"),
            Op::Reset => text!("重置", "Reset"),
        }
    }

    fn destination(&self, state: &State, index: u16) -> Result<u32, Text> {
        let (passage, number) = (self.here(state), index + 1);
        let id = &passage.id;
        let choice = passage.choices.get(usize::from(index));
        let choice = choice.ok_or_else(|| text!("“{id}”没有选项 {number}。", "\"{id}\" has no choice {number}."))?;
        choice.next.ok_or_else(|| text!("“{id}”的{cause}。", "In \"{id}\", {cause}.", cause = choice.dangles(number)))
    }

    fn path(&self, state: &State) -> Vec<String> {
        state.trail.iter().map(|step| step.from).chain([state.node]).map(|node| self.node(node).id.clone()).collect()
    }
}

impl Ending {
    fn verdict(self) -> Text {
        match self {
            Self::Win => text!("全文完。这是个好结局。", "The end, and a happy one."),
            Self::Lose => text!("全文完。换一条路，也许会不一样。", "The end. Another road might have gone better."),
            Self::End | Self::None => text!("全文完。", "The end."),
        }
    }
}

impl Game for Story {
    const INFO: &'static Info = about::INFO;
    const INVARIANTS: &'static [Invariant<Self>] = about::INVARIANTS;
    const METRICS: &'static [Metric<Self>] = about::METRICS;
    type State = State;
    type Op = Op;
    type Cue = ();

    fn new(fields: &mut Fields<'_>) -> Result<Self> {
        spec::read(fields)
    }

    fn start(&self, _seed: u32, log: &mut Log<Self>) -> State {
        let state = State { node: self.start, trail: Vec::new(), chosen: 0, backs: 0 };
        self.arrive(&state, log);
        state
    }

    fn parse(&self, op: &str) -> Result<Op> {
        match (op, op.strip_prefix("choose ").unwrap_or(op).trim().parse::<u16>()) {
            ("back", _) => Ok(Op::Back),
            ("reset", _) => Ok(Op::Reset),
            (_, Ok(number)) if (1..=MOST_CHOICES).contains(&number.into()) => Ok(Op::Choose(number - 1)),
            _ => Err(error!(
                "应写成“choose N”（N 从 1 到 {MOST_CHOICES}）、“back”或“reset”",
                "expected \"choose N\" with N from 1 to {MOST_CHOICES}, \"back\" or \"reset\""
            )),
        }
    }

    fn legal(&self, state: &State, ops: &mut Vec<Op>) {
        ops.extend(self.ways_on(state.node).map(|(choice, _)| Op::Choose(choice)));
        if !state.trail.is_empty() {
            ops.extend([Op::Back, Op::Reset]);
        }
    }

    fn apply(&self, state: &mut State, &op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        let mut echo =
            |state: &State| log.event("input", || text!("> {words}", "> {words}", words = self.words(state, op)));
        match op {
            Op::Choose(choice) => {
                let next = self.destination(state, choice)?;
                echo(state);
                let running_hash = portable_hash(&(state.trail_hash(), state.node, choice));
                state.trail.push(Step { from: state.node, choice, running_hash });
                (state.node, state.chosen) = (next, state.chosen + 1);
            }
            Op::Back => {
                let step = state.trail.pop().ok_or(text!("已经在故事的开头了。", "This is the beginning already."))?;
                echo(state);
                (state.node, state.backs) = (step.from, state.backs + 1);
            }
            Op::Reset => {
                echo(state);
                *state = self.start(0, &mut Log::silent());
            }
        }
        self.arrive(state, log);
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        self.here(state).ending != Ending::None
    }

    fn choose(&self, state: &State, step: u32, rng: &mut Rng) -> Option<Op> {
        let survey = self.survey();
        let way = if self.policy.wanders {
            if step >= self.policy.most_steps {
                return None;
            }
            self.ways_on(state.node).nth(rng.below(survey.graph.from(state.node).len() as u32) as usize)
        } else {
            let can_win = survey.to_win[self.start as usize] != NEVER;
            self.step_towards(state.node, if can_win { &survey.to_win } else { &survey.to_ending })
        };
        // With no way on, it backs out.
        way.map(|(choice, _)| Op::Choose(choice)).or((!state.trail.is_empty()).then_some(Op::Back))
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: state.backs.into(),
            card_count: self.nodes.len() as i64,
            damage_conserved: state.is_conserved(),
            dealt: (state.chosen + state.backs).into(),
            enemy_hp: (!self.is_over(state)).into(),
            energy: self.ways_on(state.node).count() as i64,
            hand: self.path(state),
            over: self.is_over(state),
            played: state.chosen.into(),
            player_hp: state.node.into(),
            turn: state.trail.len() as i64,
            won: self.here(state).ending == Ending::Win,
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        object([
            ("node", self.here(state).id.as_str().into()),
            ("path", self.path(state).into()),
            ("choices", state.trail.iter().map(|step| step.choice + 1).collect()),
            ("ending", self.here(state).ending.name().into()),
            ("choicesMade", state.chosen.into()),
            ("backs", state.backs.into()),
        ])
    }

    fn proxy(&self, _seed: u32) -> Value {
        self.report().proxy()
    }
}
