//! The story's graph in rows: all of it if it fits, and otherwise the neighbourhood of the reader or the editor.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::editor;
use super::spec::{Ending, MOST_CHOICES};
use super::{Op, State, Story};
use crate::games::text::diagram::{Diagram, Mark, Place, Way};
use crate::games::text::graph::NEVER;
use crate::games::text::widgets::{add_divider, board_width, caption, card, clipped, label, pointed_at};
use crate::scene::{Action, Context, Ink, Node, Point, Scene};
use crate::{Game, text};

const ROW_HEIGHT: f32 = 68.0;
const MOST_ROWS: usize = 4;
const BADGES_HEIGHT: f32 = 38.0;
const OVERVIEW_HEIGHT: f32 = 52.0;

/// Adds rows of nodes, each one link further on, and says whether every node found had room.
fn spread(story: &Story, rows: &mut Vec<Vec<u32>>, columns: usize) -> bool {
    let mut all_fit = true;
    loop {
        let mut row = Vec::new();
        for &next in rows.last().into_iter().flatten().flat_map(|node| story.survey().graph.from(*node)) {
            if row.contains(&next) || rows.iter().any(|earlier| earlier.contains(&next)) {
                continue;
            }
            if row.len() < columns && rows.len() < MOST_ROWS {
                row.push(next);
            } else {
                all_fit = false;
            }
        }
        if row.is_empty() {
            return all_fit;
        }
        rows.push(row);
    }
}

/// The nodes to draw, and whether they are the whole story.
fn arrange(story: &Story, state: &State, edited: Option<u32>, columns: usize) -> (Vec<Vec<u32>>, bool) {
    let (survey, mut rows) = (story.survey(), vec![vec![story.start]]);
    let mut nodes = 0..story.nodes.len() as u32;
    if spread(story, &mut rows, columns) {
        // What no link leads to goes in a row of its own, so that its fault can be seen.
        let strays = nodes.clone().filter(|node| survey.from_start[*node as usize] == NEVER);
        let strays: Vec<u32> = strays.take(columns + 1).collect();
        if strays.len() <= columns {
            rows.extend((!strays.is_empty()).then_some(strays));
            return (rows, true);
        }
    }
    let (here, previous) = match edited {
        Some(node) => (node, nodes.find(|from| *from != node && survey.graph.from(*from).contains(&node))),
        None => (state.node, state.trail.last().map(|step| step.from).filter(|node| *node != state.node)),
    };
    rows = previous.into_iter().chain([here]).map(|node| vec![node]).collect();
    spread(story, &mut rows, columns);
    (rows, false)
}

fn diagram(story: &Story, state: &State, is_editing: bool, rows: &[Vec<u32>], width: f32) -> Diagram {
    let pitch = ((width - 12.0) / rows.iter().map(Vec::len).max().unwrap_or(1) as f32).min(width * 0.44);
    let mut diagram = Diagram::new((pitch - 16.0).min(124.0), 32.0);
    for (row, nodes) in rows.iter().enumerate() {
        for (column, &key) in nodes.iter().enumerate() {
            let passage = story.node(key);
            let x = width / 2.0 + (column as f32 - (nodes.len() - 1) as f32 / 2.0) * pitch;
            diagram.places.push(Place {
                key,
                at: Point::new(x, (row as f32 + 0.5) * ROW_HEIGHT + 2.0),
                name: passage.title.clone(),
                visited: key == state.node || state.trail.iter().any(|step| step.from == key),
                mark: match passage.ending {
                    Ending::Win => Mark::Win,
                    Ending::Lose => Mark::Loss,
                    Ending::End => Mark::End,
                    Ending::None => Mark::None,
                },
                faulty: story.report().is_faulty(&passage.id),
                action: if is_editing {
                    Some(editor::open(&passage.id))
                } else {
                    story.open_ways(state).find(|way| way.1 == key).map(|way| Action::op(Op::Choose(way.0)))
                },
                ..Place::default()
            });
        }
    }
    for &node in rows.iter().flatten() {
        let mut walked = [false; MOST_CHOICES];
        state.trail.iter().filter(|step| step.from == node).for_each(|step| walked[usize::from(step.choice)] = true);
        story
            .ways_on(node)
            .for_each(|(choice, next)| diagram.link(node, next, Way::of(false, walked[usize::from(choice)])));
    }
    // The ways back are among these. Those to a passage out of view have been counted above.
    for (_, next) in story.open_ways(state).filter(|(_, next)| rows.iter().any(|row| row.contains(next))) {
        diagram.link(state.node, next, Way::Open);
    }
    diagram
}

/// The whole story in outline: how many nodes lie at each distance from the start.
fn draw_overview(story: &Story, state: &State, scene: &mut Scene, top: f32) {
    let reached = || story.survey().from_start.iter().filter(|distance| **distance != NEVER);
    let (depths, depth) = (reached().max().map_or(1, |last| last + 1), story.survey().from_start[state.node as usize]);
    let mut bars = vec![0_u32; depths.min(48) as usize];
    let bar_count = bars.len() as u32;
    let bar_of = |distance: u32| (distance * bar_count / depths) as usize;
    reached().for_each(|distance| bars[bar_of(*distance)] += 1);
    let (tallest, pitch) = (bars.iter().fold(1, |most, bar| most.max(*bar)), (scene.width - 28.0) / bar_count as f32);
    for (index, count) in bars.iter().enumerate() {
        let (height, ink) =
            (3.0 + 19.0 * *count as f32 / tallest as f32, if index == bar_of(depth) { Ink::Accent } else { Ink::Line });
        scene.add(Node::rect(14.0 + index as f32 * pitch, top + 26.0 - height, pitch - 2.0, height, 1.0).fill(ink));
    }
    let (nodes, deepest) = (story.nodes.len(), depths - 1);
    let words = text!(
        "共 {nodes} 段；你在第 {depth} 层，最深 {deepest} 层",
        "{nodes} passages; you are at depth {depth} of {deepest}"
    );
    scene.add(caption(14.0, top + 39.0, &words, scene.width - 28.0));
}

/// The latest choices on the trail, numbered.
fn draw_badges(story: &Story, state: &State, scene: &mut Scene, slots: usize) {
    let (top, pitch) = (scene.height - BADGES_HEIGHT, (scene.width - 16.0) / slots as f32);
    add_divider(scene, top);
    if state.trail.is_empty() {
        scene.add(caption(14.0, top + 19.0, &text!("你的选择会留在这里。", "Your choices will gather here."), 300.0));
    }
    let first = state.trail.len().saturating_sub(slots);
    for (index, step) in state.trail.iter().enumerate().skip(first) {
        let number = index + 1;
        let words = text!("{number} · {label}", "{number} · {label}", label = story.choice(step).label);
        let pill = Node::rect(3.0, -11.0, pitch - 6.0, 22.0, 11.0).fill(Ink::Well).stroke(Ink::Blue, 1.0);
        let badge = vec![pill, label(pitch / 2.0, 0.0, 12.0, &words, pitch - 18.0)];
        scene.add(Node::group(8.0 + (index - first) as f32 * pitch, top + 19.0, badge).key(100 + index as u32));
    }
}

pub(super) fn draw(story: &Story, state: &State, context: &Context<'_, Story>) -> Scene {
    let (width, (columns, badges)) = (board_width(context.narrow), if context.narrow { (3, 2) } else { (5, 3) });
    let edited = context.ui.editor.node(story);
    let (rows, is_whole) = arrange(story, state, edited, columns);
    let graph_height = if is_whole { rows.len() } else { MOST_ROWS } as f32 * ROW_HEIGHT + 4.0;
    let description = text!(
        "故事的结构图。你在“{here}”。",
        "The story's graph. You are at \"{here}\".",
        here = story.here(state).title
    );
    let footer = if is_whole { 0.0 } else { OVERVIEW_HEIGHT } + if edited.is_some() { 0.0 } else { BADGES_HEIGHT };
    let mut scene = card(width, graph_height + footer, description);
    let marked = pointed_at(context).or(edited.map(|node| editor::open(&story.node(node).id)));
    diagram(story, state, edited.is_some(), &rows, width).draw(&mut scene, state.node, marked.as_ref());
    if !is_whole {
        draw_overview(story, state, &mut scene, graph_height);
    }
    // The editor needs every passage free to press, and nothing of the reader's path.
    if edited.is_some() {
        return scene;
    }
    draw_badges(story, state, &mut scene, badges);
    if story.is_over(state) {
        let passage = story.here(state);
        let headline = match passage.ending {
            Ending::Win => text!("好结局", "A happy ending"),
            Ending::Lose => text!("坏结局", "An unhappy ending"),
            Ending::End | Ending::None => text!("全文完", "The end"),
        };
        let title = clipped(&passage.title, 14.0, 200.0);
        let reason = text!("故事在“{title}”结束。", "The story ends at \"{title}\".", title = title);
        // The ending is near the foot of the graph, so the banner goes at its head.
        scene.banner_at(0.0, headline, reason);
    }
    scene
}
