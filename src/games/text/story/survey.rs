//! The story as a whole: how far each node is from the start and from an ending, and the lint.

use super::spec::{Ending, Leads};
use super::{Op, State, Story};
use crate::games::text::graph::{Graph, NEVER};
use crate::games::text::lint::{Kind, Report};
use crate::text;
use std::collections::BTreeMap;

pub(super) struct Survey {
    pub graph: Graph,
    pub from_start: Vec<u32>,
    pub to_win: Vec<u32>,
    pub to_ending: Vec<u32>,
}

impl Story {
    pub(super) fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| {
            let mut graph = Graph::default();
            for node in 0..self.nodes.len() as u32 {
                self.ways_on(node).for_each(|(_, next)| graph.link(next));
                graph.finish_node();
            }
            let reversed = graph.reversed();
            Survey {
                from_start: graph.distances(&|node| node == self.start),
                to_win: reversed.distances(&|node| self.node(node).ending == Ending::Win),
                to_ending: reversed.distances(&|node| self.node(node).ending != Ending::None),
                graph,
            }
        })
    }

    /// The first choice at `node` that leads nearer by `distances`, and where it leads.
    fn step_towards(&self, node: u32, distances: &[u32]) -> Option<(u16, u32)> {
        self.ways_on(node).find(|(_, next)| distances[*next as usize] < distances[node as usize])
    }

    /// A step on the shortest way to a win, or to any ending in a story that cannot be won.
    pub(super) fn advice(&self, state: &State) -> Option<Op> {
        let survey = self.survey();
        let can_win = survey.to_win[self.start as usize] != NEVER;
        let way = self.step_towards(state.node, if can_win { &survey.to_win } else { &survey.to_ending });
        way.map(|(choice, _)| Op::Choose(choice)).or(state.way_out())
    }

    pub(in crate::games::text) fn report(&self) -> &Report {
        self.report.get_or_init(|| self.lint())
    }

    fn is_reachable(&self, node: u32) -> bool {
        self.survey().from_start[node as usize] != NEVER
    }

    fn offers(&self, node: u32, leads: Leads) -> bool {
        self.choices(node).iter().any(|choice| choice.leads == leads)
    }

    /// For each passage, whether a reader there can get to one that `is_goal`, on some path that led there.
    ///
    /// Going on and returning gains nothing, so only a passage's own way back counts. `previous` goes back one
    /// passage, whose own `previous` then leads here again; `back` can be taken time after time.
    fn can_get_to(&self, is_goal: &dyn Fn(u32) -> bool) -> Vec<bool> {
        let graph = &self.survey().graph;
        let reversed = graph.reversed();
        let onward = reversed.distances(is_goal);
        let goes_on = |node: u32| onward[node as usize] != NEVER;
        let returns = |node: u32| {
            let mut earlier = reversed.from(node).iter();
            self.offers(node, Leads::Previous) && earlier.any(|from| self.is_reachable(*from) && goes_on(*from))
        };
        let can_undo: Vec<bool> = (0..graph.nodes()).map(|node| self.offers(node, Leads::Back)).collect();
        let mut undoable = Graph::default();
        for node in 0..graph.nodes() {
            let links = graph.from(node).iter().filter(|_| self.is_reachable(node));
            links.filter(|next| can_undo[**next as usize]).for_each(|next| undoable.link(*next));
            undoable.finish_node();
        }
        undoable.distances(&|node| goes_on(node) || returns(node)).into_iter().map(|steps| steps != NEVER).collect()
    }

    /// Says which choices hide their targets, once for each piece of code.
    fn doubt_hidden_links(&self, report: &mut Report) {
        let mut places_by_code = BTreeMap::<&str, Vec<String>>::new();
        for (index, node) in (0..).zip(&self.nodes) {
            for choice in self.choices(index).iter().filter(|choice| choice.leads == Leads::Unknown) {
                let places = places_by_code.entry(&choice.target).or_default();
                places.extend((places.last() != Some(&node.id)).then(|| node.id.clone()));
            }
        }
        for (code, places) in places_by_code {
            report.add_doubt(places, text!("无法判断 {code} 通向哪里", "cannot tell where {code} leads"));
        }
    }

    /// Finds what is wrong with each passage. Where a hidden link or a script could put it right, that is only a doubt.
    fn judge_passages(&self, report: &mut Report) {
        let is_ending = |node: u32| self.node(node).ending != Ending::None;
        let hides = |node: u32| self.scripted || self.offers(node, Leads::Unknown);
        let entered = self.survey().graph.distances(&|node| node == self.start || self.side_entries.contains(&node));
        let is_open = (0..).zip(&entered).any(|(node, distance)| *distance != NEVER && hides(node));
        let can_end = self.can_get_to(&is_ending);
        // A hidden link may lead to a passage that returns, and so give it a way back that no written one does.
        let returns = |node: u32| self.offers(node, Leads::Previous) || self.offers(node, Leads::Back);
        let can_escape = self.can_get_to(&hides);
        let (mut maybe_unreachable, mut maybe_traps) = (Vec::new(), Vec::new());
        for (index, node) in (0..).zip(&self.nodes) {
            for (number, choice) in (1..).zip(&node.choices).filter(|(_, choice)| choice.is_dangling()) {
                report.add(Kind::Dangling, &node.id, choice.dangles(number));
            }
            let at = index as usize;
            if self.is_reachable(index) {
                // Without any ending every passage is a trap, which is said once.
                if can_end[at] || report.endings == 0 && index != self.start {
                    continue;
                }
                if can_escape[at] || is_open && returns(index) {
                    maybe_traps.push(node.id.clone());
                } else if report.endings == 0 {
                    let cause = text!(
                        "故事没有结局；请把结束故事的段落标为结局",
                        "the story has no ending; mark the passages that end it"
                    );
                    report.add(Kind::Trap, &node.id, cause);
                } else {
                    report.add_trap(&node.id);
                }
            } else if is_open || entered[at] != NEVER {
                report.may_hide_a_win |= is_open && node.ending == Ending::Win;
                maybe_unreachable.push(node.id.clone());
            } else if is_ending(index) {
                report.add(Kind::UnreachableEnding, &node.id, text!("这个结局到不了", "this ending cannot be reached"));
            } else {
                report.add_unreachable(&node.id);
            }
        }
        report.add_doubt(
            maybe_unreachable,
            text!(
                "顺着写明的选项到不了，无法判断有没有别的路",
                "no written choice leads here from the start; cannot tell whether anything else does"
            ),
        );
        report.add_doubt(
            maybe_traps,
            text!(
                "顺着写明的选项到不了结局，无法判断宏或脚本能不能",
                "no written choice leads on to an ending; cannot tell whether code does"
            ),
        );
    }

    fn lint(&self) -> Report {
        let survey = self.survey();
        let mut report = Report::new(&survey.graph, &|node| self.is_reachable(node), &|node| &self.node(node).id);
        report.endings = self.nodes.iter().filter(|node| node.ending != Ending::None).count() as u32;
        self.doubt_hidden_links(&mut report);
        self.judge_passages(&mut report);
        if survey.to_win[self.start as usize] != NEVER {
            let (mut ops, mut node) = (Vec::new(), self.start);
            while let Some((choice, next)) = self.step_towards(node, &survey.to_win) {
                ops.push(Op::Choose(choice).to_string());
                node = next;
            }
            report.shortest_win = Some(ops);
        }
        report
    }
}
