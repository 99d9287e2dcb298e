//! The story as a whole: how far each node is from the start and from an ending, and the lint.

use super::spec::Ending;
use super::{Op, Story};
use crate::games::text::graph::{Graph, NEVER};
use crate::games::text::lint::{Kind, Report};
use crate::text;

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
    pub(super) fn step_towards(&self, node: u32, distances: &[u32]) -> Option<(u16, u32)> {
        self.ways_on(node).find(|(_, next)| distances[*next as usize] < distances[node as usize])
    }

    pub(in crate::games::text) fn report(&self) -> &Report {
        self.report.get_or_init(|| self.lint())
    }

    fn lint(&self) -> Report {
        let survey = self.survey();
        let is_reachable = |node: u32| survey.from_start[node as usize] != NEVER;
        let mut report = Report::new(&survey.graph, &is_reachable, &|node| &self.node(node).id);
        for (index, node) in (0..).zip(&self.nodes) {
            for (number, choice) in (1..).zip(&node.choices).filter(|(_, choice)| choice.next.is_none()) {
                report.add(Kind::Dangling, &node.id, choice.dangles(number));
            }
            let is_ending = node.ending != Ending::None;
            report.endings += u32::from(is_ending);
            match (is_reachable(index), is_ending) {
                (false, true) => report.add(
                    Kind::UnreachableEnding,
                    &node.id,
                    text!("这个结局到不了", "this ending cannot be reached"),
                ),
                (false, false) => report.add_unreachable(&node.id),
                (true, _) if survey.to_ending[index as usize] == NEVER => report.add_trap(&node.id),
                (true, _) => {}
            }
        }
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
