//! The fields of a story spec.

use super::Story;
use crate::games::text::limits::Parts;
use crate::games::text::names::{LONGEST_ID, Names, fill_blanks, or_id};
use crate::games::text::policy::Policy;
use crate::{Fields, Result, Text, text};
use std::sync::OnceLock;

pub(super) const MOST_NODES: usize = 200_000;
pub(super) const MOST_CHOICES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    None,
    Win,
    Lose,
    /// An ending that is neither.
    End,
}

const ENDINGS: [(&str, Ending); 4] =
    [("none", Ending::None), ("win", Ending::Win), ("lose", Ending::Lose), ("end", Ending::End)];

impl Ending {
    pub fn name(self) -> &'static str {
        ENDINGS[self as usize].0
    }
}

pub(super) struct Choice {
    pub label: Text,
    /// The id that the author wrote.
    pub target: String,
    /// `None` for a dangling link, which loads so that the lint can report it.
    pub next: Option<u32>,
}

pub(super) struct Passage {
    pub id: String,
    pub title: Text,
    pub text: Text,
    pub choices: Vec<Choice>,
    pub ending: Ending,
}

fn read_choice(fields: &mut Fields<'_>) -> Choice {
    let label = fields.phrase("label", &Text::default(), text!("选项上的文字", "The words on the choice"));
    let target = fields.string("next", "", LONGEST_ID, text!("通向的节点的 id", "The id of the node that it leads to"));
    Choice { label: or_id(&label, if target.is_empty() { "…" } else { &target }), target, next: None }
}

fn read_passage(fields: &mut Fields<'_>, parts: &Parts) -> Passage {
    let id = fields.string(
        "id",
        "",
        LONGEST_ID,
        text!("节点的 id；留空则是 node 加序号", "The node's id; empty for \"node\" and its index"),
    );
    let title = fields.phrase(
        "title",
        &Text::default(),
        text!("图上的名字；留空则用 id", "Its name on the graph; empty for the id"),
    );
    Passage {
        title,
        id,
        text: fields.phrase("text", &Text::default(), text!("正文", "The passage")),
        choices: parts.list(fields, "choices", MOST_CHOICES, text!("选项", "The choices"), read_choice),
        ending: fields.choice(
            "ending",
            &ENDINGS,
            text!("故事是否在此结束，如何结束", "Whether the story ends here, and how"),
        ),
    }
}

pub(super) fn read(fields: &mut Fields<'_>) -> Result<Story> {
    let start = fields.string(
        "state.node",
        "",
        LONGEST_ID,
        text!("起点的 id；留空则是第一个节点", "The id of the start; empty for the first node"),
    );
    let (policy, parts) = (Policy::read(fields), Parts::default());
    let mut nodes = fields.list(
        "nodes",
        include_str!("nodes.json"),
        1..=MOST_NODES,
        text!("故事的节点", "The story's nodes"),
        |node| read_passage(node, &parts),
    );
    parts.add(nodes.len());
    parts.check(&text!("节点和选项", "nodes and choices")).map_err(|cause| cause.at("nodes"))?;
    let mut names = Names::default();
    for (index, node) in nodes.iter_mut().enumerate() {
        fill_blanks(&mut node.id, &mut node.title, "node", index);
        names.declare(&node.id).map_err(|cause| cause.at(&format!("nodes.{index}.id")))?;
    }
    for choice in nodes.iter_mut().flat_map(|node| &mut node.choices) {
        choice.next = names.get(&choice.target);
    }
    let start = names.start(&start).map_err(|cause| cause.at("state.node"))?;
    Ok(Story { nodes, start, policy, survey: OnceLock::new(), report: OnceLock::new() })
}
