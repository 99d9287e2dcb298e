//! What players read about the story, and what is measured and asserted of it.

use super::spec::Ending;
use super::{State, Story};
use crate::{Game, Info, Invariant, Metric, MetricKind, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "story",
    title: Text::new("互动小说", "Branching story"),
    summary: Text::new(
        "一个故事就是一张图：段落是节点，选项是连线。",
        "A story is a graph: passages are its nodes, and choices its links.",
    ),
    rules: &[
        Text::new(
            "读一段，做一个选择，直到走到结局。“后退”收回上一个选择；“重置”清空走过的路。数字键选择，退格键后退。",
            "Read, choose, and go on until you reach an ending. Back takes the last choice away, and Reset clears the whole path. Number keys choose; Backspace goes back.",
        ),
        Text::new(
            "图上的粗框是你所在的段落，橙色箭头现在可走，蓝色粗线是走过的路。星是好结局，叉是坏结局，方块是普通结局，三角表示检查在这里发现了问题。故事太大时只画附近的段落：+N 表示还有 N 条连线通向图外，“层”是从起点到这里最少要选几次。",
            "The ring is where you are, orange arrows are open now, and thick blue ones are the path so far. A star is a win, a cross a loss, a square any other ending, and a triangle a fault. A large story shows only the neighbourhood: +N counts the links that leave the picture, and depth is the fewest choices from the start.",
        ),
        Text::new(
            "想写自己的故事，就点“编辑段落”，或导入 Twine 的 Twee 3 文件。“检查”会找出通向空处的选项、到不了的段落，和走不到任何结局的绝路；点一条问题就能去改。分岔是有不止一个选项的段落，几条路再碰到一起叫汇合。",
            "To tell your own story, press Edit passages, or import a Twee 3 file from Twine. The lint finds choices that lead nowhere, passages that cannot be reached, and traps, from which no ending can; press a fault to mend it. A fork is a passage with several choices, and it merges where two of its routes meet.",
        ),
    ],
    ops: Text::new(
        "choose N（或只写 N）：选第 N 项，从 1 起；back：后退；reset：重置",
        "choose N (or just N) takes choice N, from 1; back undoes a choice; reset starts over",
    ),
    rules_version: 1,
    seed: 1,
    seats: 1,
    naming: Naming {
        turn: "depth",
        energy: "choicesOffered",
        player_hp: "node",
        enemy_hp: "endingsToReach",
        block: "stepsBack",
        played: "choicesMade",
        hand: "path",
        card_count: "nodes",
    },
    events: &["input", "passage", "win", "loss", "end"],
};

pub(super) const INVARIANTS: &[Invariant<Story>] = &[
    Invariant { name: "pathFollowsLinks", holds: follows_links },
    Invariant { name: "choicesConserved", holds: |_, state| state.is_conserved() },
];

fn follows_links(story: &Story, state: &State) -> bool {
    let end = state.trail.iter().enumerate().try_fold(story.start, |node, (depth, step)| {
        story.choice(step).destination(&state.trail[..depth], node).filter(|_| step.from == node)
    });
    end == Some(state.node)
}

pub(super) const METRIC_KINDS: &[(&str, MetricKind)] = &[
    ("won", MetricKind::Rate),
    ("choices", MetricKind::Count),
    ("ended", MetricKind::Rate),
    ("backs", MetricKind::Count),
];

pub(super) const METRICS: &[Metric<Story>] = &[
    Metric {
        name: "won",
        label: Text::new("获胜", "Won"),
        read: |story, state| (story.here(state).ending == Ending::Win).into(),
    },
    Metric { name: "choices", label: Text::new("选择次数", "Choices made"), read: |_, state| state.chosen.into() },
    Metric {
        name: "ended",
        label: Text::new("走到结局", "Reached an ending"),
        read: |story, state| story.is_over(state).into(),
    },
    Metric { name: "backs", label: Text::new("后退次数", "Steps back"), read: |_, state| state.backs.into() },
];
