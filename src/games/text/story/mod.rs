//! The branching story (互动小说): a walk on a graph, with a stack for the way back.

mod about;
mod editor;
mod picture;
mod spec;
mod survey;
#[cfg(test)]
mod tests;
pub(super) mod twee;
mod view;

use super::lint::Report;
use super::names::{Names, or_id};
use super::policy::Policy;
use crate::kernel::hash::portable_hash;
use crate::{Digest, Fields, Game, Info, Invariant, Log, Metric, MetricKind, Result, Rng, Text, error, text};
use serde_json::{Value, json};
use spec::{Choice, Ending, Leads, MOST_CHOICES, Passage};
use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use survey::Survey;

pub(super) struct Story {
    nodes: Vec<Passage>,
    names: Names,
    start: u32,
    /// Whether code may lead from any passage to any other, and the passages that it may show. Only the lint cares.
    scripted: bool,
    side_entries: BTreeSet<u32>,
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

    /// What to do where there is no way on.
    fn way_out(&self) -> Option<Op> {
        (!self.trail.is_empty()).then_some(Op::Back)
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

const AT_THE_BEGINNING: Text = Text::new("已经在故事的开头了。", "This is the beginning already.");

impl Choice {
    /// Where it leads a reader who came to `here` by `trail`.
    fn destination(&self, trail: &[Step], here: u32) -> Option<u32> {
        let mut earlier = trail.iter().rev().map(|step| step.from);
        match self.leads {
            Leads::Next | Leads::Unknown => self.next,
            Leads::Previous => earlier.find(|node| *node != here),
            Leads::Back => earlier.next(),
        }
    }

    fn is_dangling(&self) -> bool {
        self.leads == Leads::Next && self.next.is_none()
    }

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

    /// The choices at `node`. An ending has none.
    fn choices(&self, node: u32) -> &[Choice] {
        let passage = self.node(node);
        if passage.ending == Ending::None { &passage.choices } else { &[] }
    }

    /// The choices at `node` that name a passage, and where each leads.
    fn ways_on(&self, node: u32) -> impl Iterator<Item = (u16, u32)> {
        (0..).zip(self.choices(node)).filter_map(|(index, choice)| Some((index, choice.next?)))
    }

    /// The choices that can be taken now, and where each leads.
    fn open_ways(&self, state: &State) -> impl Iterator<Item = (u16, u32)> {
        let choices = (0..).zip(self.choices(state.node));
        choices.filter_map(|(index, choice)| Some((index, choice.destination(&state.trail, state.node)?)))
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
        choice.destination(&state.trail, state.node).ok_or_else(|| match choice.leads {
            Leads::Next => text!("“{id}”的{cause}。", "In \"{id}\", {cause}.", cause = choice.dangles(number)),
            Leads::Previous | Leads::Back => AT_THE_BEGINNING,
            Leads::Unknown => text!(
                "这个选项的去向由宏决定，而宏在这里不会运行。",
                "A macro decides where that choice leads, and macros are not run here."
            ),
        })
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
    const METRIC_KINDS: &'static [(&'static str, MetricKind)] = about::METRIC_KINDS;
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
        ops.extend(self.open_ways(state).map(|(choice, _)| Op::Choose(choice)));
        if !state.trail.is_empty() {
            ops.extend([Op::Back, Op::Reset]);
        }
    }

    fn apply(&self, state: &mut State, &op: &Op, log: &mut Log<Self>) -> Result<(), Text> {
        let next = match op {
            Op::Choose(choice) => self.destination(state, choice)?,
            Op::Back => state.trail.last().ok_or(AT_THE_BEGINNING)?.from,
            Op::Reset => self.start,
        };
        log.event("input", || text!("> {words}", "> {words}", words = self.words(state, op)));
        match op {
            Op::Choose(choice) if self.here(state).choices[usize::from(choice)].leads != Leads::Back => {
                let running_hash = portable_hash(&(state.trail_hash(), state.node, choice));
                state.trail.push(Step { from: state.node, choice, running_hash });
                (state.node, state.chosen) = (next, state.chosen + 1);
            }
            Op::Choose(_) | Op::Back => {
                state.trail.pop();
                (state.node, state.backs) = (next, state.backs + 1);
            }
            Op::Reset => *state = self.start(0, &mut Log::silent()),
        }
        self.arrive(state, log);
        Ok(())
    }

    fn is_over(&self, state: &State) -> bool {
        self.here(state).ending != Ending::None
    }

    fn choose(&self, state: &State, step: u32, rng: &mut Rng) -> Option<Op> {
        if !self.policy.wanders {
            return self.advice(state);
        }
        if step >= self.policy.most_steps {
            return None;
        }
        let way = self.open_ways(state).nth(rng.below(self.open_ways(state).count() as u32) as usize);
        way.map(|(choice, _)| Op::Choose(choice)).or(state.way_out())
    }

    fn hint(&self, state: &State, _rng: &mut Rng) -> Option<Op> {
        self.advice(state)
    }

    fn digest(&self, state: &State) -> Digest {
        Digest {
            block: state.backs.into(),
            card_count: self.nodes.len() as i64,
            damage_conserved: state.is_conserved(),
            dealt: (state.chosen + state.backs).into(),
            enemy_hp: (!self.is_over(state)).into(),
            energy: self.open_ways(state).count() as i64,
            hand: self.path(state),
            over: self.is_over(state),
            played: state.chosen.into(),
            player_hp: state.node.into(),
            turn: state.trail.len() as i64,
            won: self.here(state).ending == Ending::Win,
        }
    }

    fn snapshot(&self, state: &State) -> Value {
        json!({
            "node": self.here(state).id,
            "path": self.path(state),
            "choices": state.trail.iter().map(|step| step.choice + 1).collect::<Vec<_>>(),
            "ending": self.here(state).ending.name(),
            "choicesMade": state.chosen,
            "backs": state.backs,
        })
    }

    fn proxy(&self, _seed: u32) -> Value {
        self.report().proxy()
    }
}
