//! The drawing of a game: the goals, the board, and a bar for each move.

use super::frame::{Frame, WIDTH};
use super::{art, chart, effects, header, map};
use crate::games::match3::cell::Cell;
use crate::games::match3::level::PityMode;
use crate::games::match3::record::{Burst, Cue};
use crate::games::match3::spec::Policy;
use crate::games::match3::{Match3, State, campaign};
use crate::scene::{Context, Ink, Node, Point, Scene};
use crate::{Game, Rng, text};

pub(super) fn draw(game: &Match3, state: &State, context: &Context<'_, Match3>) -> Scene {
    let (frame, rows, cols) = (Frame::of(&game.settings), game.settings.rows, game.settings.cols);
    let (chart, cells): (_, Vec<Cell>) = (frame.below(78.0), state.cells.iter().copied().map(Cell::from).collect());
    let about = text!("{rows} 行 {cols} 列的三消棋盘", "A match-3 board of {rows} rows and {cols} columns");
    let mut scene = Scene::new(WIDTH, chart.y + chart.height, about);
    header::draw(&mut scene, game, state);
    scene.add(frame.panel().node(14.0).fill(Ink::Slate));
    scene.add(art::floor(&frame, &cells).key(5));
    scene.add(tiles(game, &frame, &cells, context).key(1));
    let shaken = if let Some(Cue::Clearing(burst)) = context.cue { &burst.cracked[..] } else { &[] };
    scene.add(art::obstacles(&frame, &cells, shaken).key(6));
    chart::draw(&mut scene, chart, &game.settings, state);
    match context.cue {
        Some(Cue::Clearing(burst)) => {
            scene.add(effects::flashes(&frame, &cells, burst));
            scene.add(effects::points(&frame, burst, false));
        }
        Some(Cue::Falling(burst)) => scene.add(effects::points(&frame, burst, true)),
        None if game.is_over(state) => {
            let ending = game.ending(state);
            let earns_stars = game.won(state) && campaign::place_of(&game.settings).is_some();
            let stars =
                if earns_stars { " ★".repeat(map::stars_for(game.moves_left(state)).into()) } else { String::new() };
            scene.banner(text!("{headline}{stars}", "{headline}{stars}", headline = ending.headline), ending.reason);
        }
        None => draw_choices(&mut scene, &frame, game, state, context),
        _ => {}
    }
    scene
}

fn tiles(game: &Match3, frame: &Frame, cells: &[Cell], context: &Context<'_, Match3>) -> Node {
    let (side, cols, grid) = (frame.side, frame.cols, frame.grid);
    let drops = if let Some(Cue::Falling(burst)) = context.cue { rows_fallen(cells, cols, burst) } else { Vec::new() };
    let tile = |cell: usize| {
        let here = frame.local(cell);
        let partner = |pair: &[u16; 2]| {
            pair.iter().position(|end| usize::from(*end) == cell).map_or(here, |end| frame.local(pair[1 - end].into()))
        };
        let tile = art::content(cells[cell].content, side).at(here.x, here.y).key(cell as u32);
        match context.cue {
            Some(Cue::Swapped(pair)) => tile.enter(|pose| pose.at = partner(pair)),
            Some(Cue::Refused(pair)) => {
                let toward = partner(pair);
                tile.at(here.x + (toward.x - here.x) * 0.4, here.y + (toward.y - here.y) * 0.4)
            }
            Some(Cue::Clearing(burst)) if burst.cleared.binary_search(&(cell as u16)).is_ok() => {
                tile.enter(|pose| pose.scale = 1.3).scale(0.0)
            }
            Some(Cue::Falling(burst)) => tile.enter(|pose| {
                pose.at.y -= side * drops[cell] as f32;
                if burst.made.iter().any(|(made, _)| usize::from(*made) + drops[cell] * cols == cell) {
                    (pose.scale, pose.turn) = (1.9, -180.0);
                }
            }),
            Some(Cue::Dealt) if game.settings.level.pity_mode == PityMode::Shuffle => {
                tile.enter(|pose| (pose.at, pose.turn) = (Point::new(grid.width / 2.0, grid.height / 2.0), -360.0))
            }
            Some(Cue::Dealt) => {
                tile.enter(|pose| pose.at.y -= grid.height * (1.0 + (cell % cols) as f32 / cols as f32))
            }
            Some(Cue::Stuck) => tile.alpha(0.1),
            None if context.ui.hand.selected == Some(cell as u16) => tile.scale(1.14),
            _ => tile,
        }
    };
    let nodes = (0..cells.len()).filter(|cell| cells[*cell].is_tile()).map(tile).collect();
    Node::group(grid.x, grid.y, nodes).clip(grid.width, grid.height)
}

/// For each cell after a fall, how many rows its tile has come down.
fn rows_fallen(cells: &[Cell], cols: usize, burst: &Burst) -> Vec<usize> {
    let (mut drops, mut gaps) = (vec![0; cells.len()], vec![false; cells.len()]);
    burst.cleared.iter().chain(&burst.cracked).for_each(|cell| gaps[usize::from(*cell)] = true);
    burst.made.iter().for_each(|(cell, _)| gaps[usize::from(*cell)] = false);
    for col in 0..cols {
        let places = (0..cells.len() / cols).rev().filter(|row| cells[row * cols + col].is_tile());
        let (mut survivors, mut queued) = (places.clone().filter(|row| !gaps[row * cols + col]), 0);
        for row in places {
            drops[row * cols + col] = match survivors.next() {
                Some(from) => row - from,
                None => {
                    queued += 1;
                    row + queued
                }
            };
        }
    }
    drops
}

/// The outlines that help the player choose, and the regions that take the pointer.
fn draw_choices(scene: &mut Scene, frame: &Frame, game: &Match3, state: &State, context: &Context<'_, Match3>) {
    let outline = |cells: [u16; 2], inset: f32, ink: Ink, width: f32| {
        frame.area(cells, inset).node(frame.side * 0.2).stroke(ink, width.min(frame.side * 0.15))
    };
    if let Some(op) = &context.hint {
        scene.add(outline(op.0, 0.03, Ink::Yellow, 3.5).key(2));
    } else if !context.ui.hides_outline
        && let Some(first) = game.pick(Policy::First, state, &mut Rng::new(1, ""))
    {
        scene.add(outline(first.0, 0.03, Ink::White, 1.6).alpha(0.85).key(0x1_0000 + u32::from(first.0[0])));
    }
    if let Some(cell) = context.ui.hand.selected {
        scene.add(outline([cell; 2], 0.03, Ink::White, 3.0).key(3));
    }
    if let Some(cell) = context.ui.hand.cursor {
        scene.add(outline([cell; 2], 0.06, Ink::Teal, 3.0).key(4));
    }
    // Only tiles hold a touch, so the page scrolls from anywhere else.
    let tiles = (0..).zip(&state.cells).filter(|(_, cell)| Cell::from(**cell).is_tile());
    tiles.for_each(|(cell, _)| scene.on_drag(frame.area([cell; 2], 0.0), "tile", cell));
}
