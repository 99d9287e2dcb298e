//! The drawing: a score bar, the board, and a bar for each move.

use crate::games::match3::board::Pick;
use crate::games::match3::record::{Burst, Cue};
use crate::games::match3::spec::Settings;
use crate::games::match3::{Match3, State};
use crate::scene::{Align, Area, Context, Ink, Node, Point, Scene, piece};
use crate::{Game, Text, text};

const WIDTH: f32 = 480.0;
const HEADER: f32 = 58.0;
const PADDING: f32 = 10.0;
const CHART: f32 = 78.0;

/// Where the board's cells lie in the scene.
pub(super) struct Frame {
    pub side: f32,
    grid: Area,
    cols: usize,
}

impl Frame {
    pub fn of(settings: &Settings) -> Self {
        let (rows, cols) = (f32::from(settings.rows), f32::from(settings.cols));
        let side = ((WIDTH - 2.0 * PADDING) / rows.max(cols)).min(96.0);
        Self {
            side,
            grid: Area::new((WIDTH - side * cols) / 2.0, HEADER + PADDING, side * cols, side * rows),
            cols: settings.cols.into(),
        }
    }

    /// A cell's centre, from the grid's corner.
    fn local(&self, cell: usize) -> Point {
        Point::new(((cell % self.cols) as f32 + 0.5) * self.side, ((cell / self.cols) as f32 + 0.5) * self.side)
    }

    /// The box around one cell or two neighbours, in the scene.
    fn area(&self, [a, b]: [u16; 2], inset: f32) -> Area {
        let (first, last, reach) =
            (self.local(a.min(b).into()), self.local(a.max(b).into()), self.side * (0.5 - inset));
        Area::new(
            self.grid.x + first.x - reach,
            self.grid.y + first.y - reach,
            last.x - first.x + 2.0 * reach,
            last.y - first.y + 2.0 * reach,
        )
    }
}

pub(super) fn draw(game: &Match3, state: &State, context: &Context<'_, Match3>) -> Scene {
    let (frame, rows, cols) = (Frame::of(&game.settings), game.settings.rows, game.settings.cols);
    let panel = Area::new(0.0, HEADER, WIDTH, frame.grid.height + 2.0 * PADDING);
    let chart = Area::new(0.0, panel.y + panel.height + 8.0, WIDTH, CHART);
    let mut scene = Scene::new(
        WIDTH,
        (chart.y + CHART).ceil(),
        text!("{rows} 行 {cols} 列的三消棋盘", "A match-3 board of {rows} rows and {cols} columns"),
    );
    draw_header(&mut scene, &game.settings, state);
    scene.add(panel.node(14.0).fill(Ink::Slate));
    scene.add(tiles(&frame, state, context));
    draw_chart(&mut scene, chart, &game.settings, state);
    match context.cue {
        Some(Cue::Clearing(burst)) => draw_burst(&mut scene, &frame, burst, false),
        Some(Cue::Falling(burst)) => draw_burst(&mut scene, &frame, burst, true),
        None if game.is_over(state) => {
            let ending = game.ending(state);
            scene.banner(ending.headline, ending.reason);
        }
        None => draw_choices(&mut scene, &frame, game, state, context),
        _ => {}
    }
    scene
}

fn draw_header(scene: &mut Scene, settings: &Settings, state: &State) {
    let (score, target, left) = (state.tally.score, settings.target, settings.move_count - state.tally.moves_used);
    let share = (score as f32 / target as f32).min(1.0);
    let digits = crate::scene::text_width(&score.to_string(), 34.0).min(170.0);
    scene.add(Node::label(2.0, 19.0, 30.0, Text::plain(score)).align(Align::Left).bold().fit(170.0));
    scene.add(
        Node::label(digits + 10.0, 23.0, 17.0, Text::plain(format_args!("/ {target}")))
            .align(Align::Left)
            .fill(Ink::Muted)
            .fit(150.0),
    );
    let moves =
        if left == 1 { text!("还剩 1 步", "1 move left") } else { text!("还剩 {left} 步", "{left} moves left") };
    scene.add(Node::label(WIDTH - 2.0, 23.0, 17.0, moves).align(Align::Right).fill(if left <= 3 {
        Ink::Accent
    } else {
        Ink::Muted
    }));
    scene.add(Node::rect(0.0, 41.0, WIDTH, 7.0, 3.5).fill(Ink::Well));
    scene.add(
        Node::rect(0.0, 41.0, WIDTH * share, 7.0, 3.5)
            .fill(if score >= target { Ink::Green } else { Ink::Accent })
            .key(0),
    );
}

fn tiles(frame: &Frame, state: &State, context: &Context<'_, Match3>) -> Node {
    let (side, cols) = (frame.side, frame.cols);
    let mut marks = vec![false; state.cells.len()];
    if let Some(Cue::Clearing(burst) | Cue::Falling(burst)) = context.cue {
        burst.cleared.iter().for_each(|cell| marks[usize::from(*cell)] = true);
    }
    let drops = rows_fallen(&marks, cols);
    let shaded =
        (0..state.cells.len()).filter(|cell| (cell / cols + cell % cols) % 2 == 0).map(|cell| frame.local(cell));
    let mut nodes = vec![Node::dots(shaded.collect(), side).fill(Ink::White).alpha(0.035)];
    for (cell, colour) in state.cells.iter().enumerate() {
        let here = frame.local(cell);
        let partner = |pair: &[u16; 2]| {
            pair.iter().position(|end| usize::from(*end) == cell).map(|end| frame.local(pair[1 - end].into()))
        };
        let tile = piece((*colour).into(), side * 0.37).at(here.x, here.y).key(cell as u32);
        nodes.push(match context.cue {
            Some(Cue::Swapped(pair)) => tile.enter(|pose| pose.at = partner(pair).unwrap_or(here)),
            Some(Cue::Refused(pair)) => {
                let toward = partner(pair).unwrap_or(here);
                tile.at(here.x + (toward.x - here.x) * 0.4, here.y + (toward.y - here.y) * 0.4)
            }
            Some(Cue::Clearing(_)) if marks[cell] => tile.enter(|pose| pose.scale = 1.3).scale(0.0),
            Some(Cue::Falling(_)) => tile.enter(|pose| pose.at.y -= side * f32::from(drops[cell])),
            Some(Cue::Dealt) => {
                tile.enter(|pose| pose.at.y -= frame.grid.height * (1.0 + (cell % cols) as f32 / cols as f32))
            }
            Some(Cue::Stuck) => tile.alpha(0.1),
            None if context.ui.selected == Some(cell as u16) => tile.scale(1.14),
            _ => tile,
        });
    }
    Node::group(frame.grid.x, frame.grid.y, nodes).clip(frame.grid.width, frame.grid.height).key(1)
}

/// For each cell after a collapse, how many rows its tile has come down.
fn rows_fallen(marks: &[bool], cols: usize) -> Vec<u8> {
    let rows = marks.len() / cols;
    let mut drops = vec![0; marks.len()];
    for col in 0..cols {
        let mut survivors = (0..rows).rev().filter(|row| !marks[row * cols + col]);
        let gaps = rows - survivors.clone().count();
        for row in (0..rows).rev() {
            drops[row * cols + col] = survivors.next().map_or(gaps, |from| row - from) as u8;
        }
    }
    drops
}

/// Rings where tiles clear, and the points floating up from them.
fn draw_burst(scene: &mut Scene, frame: &Frame, burst: &Burst, falling: bool) {
    let Burst { depth, points, .. } = *burst;
    let centres: Vec<Point> = burst.cleared.iter().map(|cell| frame.local((*cell).into())).collect();
    if !falling {
        let ring = |at: &Point| {
            Node::circle(at.x, at.y, frame.side * 0.55)
                .stroke(Ink::White, 2.5)
                .alpha(0.0)
                .enter(|pose| (pose.scale, pose.alpha) = (0.4, 0.9))
        };
        scene.add(Node::group(frame.grid.x, frame.grid.y, centres.iter().map(ring).collect()));
    }
    let mean = |axis: fn(&Point) -> f32| centres.iter().map(axis).sum::<f32>() / centres.len() as f32;
    let (x, y) = (
        frame.grid.x + mean(|at| at.x).max(70.0).min(frame.grid.width - 70.0),
        frame.grid.y + mean(|at| at.y).max(40.0),
    );
    let words = if depth > 1 {
        text!("{depth} 连锁 +{points}", "Chain {depth}  +{points}")
    } else {
        Text::plain(format_args!("+{points}"))
    };
    let label = Node::label(x, y - if falling { 22.0 } else { 0.0 }, 24.0, words).bold().fill(if depth > 1 {
        Ink::Yellow
    } else {
        Ink::White
    });
    scene.add(label.stroke(Ink::Black, 5.0).fit(300.0).key(100 + u32::from(depth)));
}

/// The outlines that help the player choose, and the regions that take the pointer.
fn draw_choices(scene: &mut Scene, frame: &Frame, game: &Match3, state: &State, context: &Context<'_, Match3>) {
    let outline = |cells: [u16; 2], inset: f32, ink: Ink, width: f32| {
        frame.area(cells, inset).node(frame.side * 0.2).stroke(ink, width.min(frame.side * 0.15))
    };
    if let Some(op) = &context.hint {
        scene.add(outline(op.0, 0.03, Ink::Yellow, 3.5).key(2));
    } else if !context.ui.hides_outline
        && let Some(first) = game.board(&state.cells).pick(Pick::First)
    {
        scene.add(
            outline(game.op(first).0, 0.03, Ink::White, 1.6).alpha(0.85).key(0x1_0000 + u32::from(game.op(first).0[0])),
        );
    }
    if let Some(cell) = context.ui.selected {
        scene.add(outline([cell; 2], 0.03, Ink::White, 3.0).key(3));
    }
    if let Some(cell) = context.ui.cursor {
        scene.add(outline([cell; 2], 0.06, Ink::Teal, 3.0).key(4));
    }
    (0..state.cells.len() as u16).for_each(|cell| scene.on_drag(frame.area([cell; 2], 0.0), "tile", cell));
}

fn draw_chart(scene: &mut Scene, area: Area, settings: &Settings, state: &State) {
    const MOST_BARS: usize = 96;
    scene.add(area.node(14.0).fill(Ink::Slate));
    let legend = |x: f32, words: Text| {
        Node::label(x, area.y + 14.0, 13.0, words).align(Align::Left).fill(Ink::White).alpha(0.75)
    };
    scene.add(Node::rect(14.0, area.y + 9.5, 9.0, 9.0, 2.0).fill(Ink::Green));
    scene.add(legend(28.0, text!("每步消除", "Tiles cleared")));
    scene.add(Node::rect(128.0, area.y + 12.5, 11.0, 3.0, 1.5).fill(Ink::White));
    scene.add(legend(144.0, text!("连锁层数", "Chain length")));
    let slots = (settings.move_count as usize).min(MOST_BARS);
    let first = state.chain_counts.len().saturating_sub(slots);
    let (cleared, chains) = (&state.cleared_per_move[first..], &state.chain_counts[first..]);
    let (most, longest) = (
        cleared.iter().fold(12, |most, count| most.max(*count)),
        chains.iter().fold(4, |most, depth| most.max(*depth)),
    );
    let (pitch, floor, tallest) = ((area.width - 28.0) / slots as f32, area.y + area.height - 9.0, area.height - 35.0);
    let (left, width) = (|slot: usize| 14.0 + pitch * (slot as f32 + 0.14), (pitch * 0.72).min(30.0));
    let ticks =
        (0..slots).map(|slot| [Point::new(left(slot), floor + 1.0), Point::new(left(slot) + width, floor + 1.0)]);
    scene.add(Node::segments(ticks.collect()).stroke(Ink::White, 1.0).alpha(0.25));
    for (slot, (count, depth)) in cleared.iter().zip(chains).enumerate() {
        let (bar, mark, key) = (
            tallest * *count as f32 / most as f32,
            tallest * f32::from(*depth) / f32::from(longest),
            0x2_0000 + 2 * (first + slot) as u32,
        );
        scene.add(Node::rect(left(slot), floor - bar, width, bar, 2.0).fill(Ink::Green).key(key));
        scene.add(
            Node::rect(left(slot) + width * 0.15, floor - mark - 1.5, width * 0.7, 3.0, 1.5)
                .fill(Ink::White)
                .key(key + 1),
        );
    }
}
