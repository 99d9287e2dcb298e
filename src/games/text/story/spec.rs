//! The fields of a story spec.

use super::Story;
use crate::games::text::limits::Parts;
use crate::games::text::names::{LONGEST_ID, Names, fill_blanks, or_id};
use crate::games::text::policy::Policy;
use crate::kernel::error::excerpt;
use crate::{Fields, Result, Text, error, text};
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

pub(super) static ENDINGS: [(&str, Text, Ending); 4] = [
    ("none", Text::new("不是结局", "Not an ending"), Ending::None),
    ("win", Text::new("好结局", "A win"), Ending::Win),
    ("lose", Text::new("坏结局", "A loss"), Ending::Lose),
    ("end", Text::new("普通结局", "An ending that is neither"), Ending::End),
];

impl Ending {
    pub fn name(self) -> &'static str {
        ENDINGS[self as usize].0
    }
}

/// How a choice finds its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leads {
    Next,
    /// On to the last other passage on the path, as SugarCube's `previous()` does.
    Previous,
    /// Takes the last choice back.
    Back,
    /// Code decides, and no code is run.
    Unknown,
}

pub(super) static LEADS: [(&str, Text, Leads); 4] = [
    ("next", Text::new("通向指定的段落", "To the passage named"), Leads::Next),
    ("previous", Text::new("再去一次上一段", "On to the previous passage"), Leads::Previous),
    ("back", Text::new("收回上一个选择", "Takes the last choice back"), Leads::Back),
    ("unknown", Text::new("由宏决定，无法判断", "A macro decides"), Leads::Unknown),
];

impl Leads {
    pub fn name(self) -> &'static str {
        LEADS[self as usize].0
    }
}

pub(super) struct Choice {
    pub label: Text,
    pub leads: Leads,
    /// The id that the author wrote, or the code that hides it.
    pub target: String,
    /// The node with that id. A dangling link has none, and loads so that the lint can report it.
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
    let target =
        fields.string("next", "", LONGEST_ID, text!("通向的段落的 id", "The id of the passage that it leads to"));
    let leads = fields.options("leads", &LEADS, text!("选项的去向", "Where the choice leads"));
    let label = match leads {
        Leads::Previous | Leads::Back if label.is_empty() => text!("返回", "Return"),
        _ => or_id(&label, if target.is_empty() { "…" } else { &target }),
    };
    Choice { label, leads, target, next: None }
}

fn read_passage(fields: &mut Fields<'_>, parts: &Parts) -> Passage {
    let id = fields.string(
        "id",
        "",
        LONGEST_ID,
        text!("段落的 id；留空则是 node 加序号", "The passage's id; empty for \"node\" and its index"),
    );
    let title = fields.phrase(
        "title",
        &Text::default(),
        text!("图上的名字；留空则用 id", "Its name on the graph; empty for the id"),
    );
    Passage {
        title,
        id,
        text: fields.phrase("text", &Text::default(), text!("正文", "The text")),
        choices: parts.list(fields, "choices", MOST_CHOICES, text!("选项", "The choices"), read_choice),
        ending: fields.options("ending", &ENDINGS, text!("结局", "The ending")),
    }
}

pub(super) fn read(fields: &mut Fields<'_>) -> Result<Story> {
    let start = fields.string(
        "state.node",
        "",
        LONGEST_ID,
        text!("起点的 id；留空则是第一段", "The id of the start; empty for the first passage"),
    );
    let (policy, parts) = (Policy::read(fields), Parts::default());
    let scripted = fields.flag(
        "rules.scripted",
        false,
        text!("脚本可能把读者带到任何一段", "A script may send the reader to any passage"),
    );
    let side_entries = fields.list(
        "rules.sideEntries",
        "[]",
        0..=MOST_NODES,
        text!("不经选项也可能读到的段落", "Passages that may be seen without a choice"),
        |entry| entry.string("", "", LONGEST_ID, text!("段落的 id", "The passage's id")),
    );
    let mut nodes = fields.list(
        "nodes",
        include_str!("nodes.json"),
        1..=MOST_NODES,
        text!("故事的段落", "The story's passages"),
        |node| read_passage(node, &parts),
    );
    parts.add(nodes.len());
    parts.check(&text!("节点和选项", "nodes and choices")).map_err(|cause| cause.at("nodes"))?;
    let mut names = Names::default();
    for (index, node) in nodes.iter_mut().enumerate() {
        fill_blanks(&mut node.id, &mut node.title, "node", index);
        names.declare(&node.id).map_err(|cause| cause.at(&format!("nodes.{index}.id")))?;
    }
    for choice in nodes.iter_mut().flat_map(|node| &mut node.choices).filter(|choice| choice.leads == Leads::Next) {
        choice.next = names.get(&choice.target);
    }
    let start = names.start(&start).map_err(|cause| cause.at("state.node"))?;
    let side_entry = |id: &String| {
        let (node, id) = (names.get(id), excerpt(id));
        node.ok_or_else(|| error!("段落“{id}”不存在", "the passage \"{id}\" does not exist").at("rules.sideEntries"))
    };
    let side_entries = side_entries.iter().filter(|id| !id.is_empty()).map(side_entry).collect::<Result<_>>()?;
    Ok(Story { nodes, names, start, scripted, side_entries, policy, survey: OnceLock::new(), report: OnceLock::new() })
}
