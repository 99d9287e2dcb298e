//! The map: rooms laid out by the compass, as far as the board reaches around the player.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::{Adventure, Move, State};
use crate::games::text::diagram::{Diagram, Mark, Place, Way};
use crate::games::text::widgets::{board_width, caption, card};
use crate::scene::{Action, Context, Ink, Node, Point, Scene};
use crate::text;

const ROW_HEIGHT: f32 = 92.0;
const ROWS: i32 = 3;
const FOOTER: f32 = 30.0;

/// A room with its column and row.
type Cell = (u32, i32, i32);

/// The rooms within `reach` columns and rows of `centre`, and whether no other could be walked to.
/// A world need not be flat, so a room whose cell is taken stays out of view.
fn lay_out(game: &Adventure, centre: u32, reach: (i32, i32)) -> (Vec<Cell>, bool) {
    let (mut cells, mut next, mut is_whole) = (vec![(centre, 0, 0)], 0, true);
    while let Some(&(room, column, row)) = cells.get(next) {
        next += 1;
        for exit in &game.world.room(room).exits {
            let Some(to) = exit.to.filter(|to| cells.iter().all(|cell| cell.0 != *to)) else { continue };
            let (right, down) = exit.direction.bearing().offset;
            let (column, row) = (column + right, row + down);
            if column.abs() <= reach.0
                && row.abs() <= reach.1
                && cells.iter().all(|cell| (cell.1, cell.2) != (column, row))
            {
                cells.push((to, column, row));
            } else {
                is_whole = false;
            }
        }
    }
    (cells, is_whole)
}

/// The rooms to draw, counted from the top left, and the columns and rows that they are drawn on.
fn arrange(game: &Adventure, state: &State, columns: i32) -> (Vec<Cell>, i32, i32) {
    let (mut cells, is_whole) = lay_out(game, game.world.start, (columns - 1, ROWS - 1));
    let (mut left, mut top, right, bottom) =
        cells.iter().fold((0, 0, 0, 0), |(left, top, right, bottom), &(_, column, row)| {
            (column.min(left), row.min(top), column.max(right), row.max(bottom))
        });
    let mut size = (right - left + 1, bottom - top + 1);
    if !is_whole || size.0 > columns || size.1 > ROWS {
        (left, top, size) = (-columns / 2, -ROWS / 2, (columns, ROWS));
        cells = lay_out(game, state.room, (-left, -top)).0;
    }
    cells.iter_mut().for_each(|cell| *cell = (cell.0, cell.1 - left, cell.2 - top));
    (cells, size.0, size.1)
}

fn place(game: &Adventure, state: &State, key: u32, at: Point) -> Place {
    let (room, visited) = (game.world.room(key), state.seen[key as usize] == 1);
    let way_in =
        game.open_exits(state).find(|way| game.here(state).exit(*way).is_some_and(|exit| exit.to == Some(key)));
    let mark = if room.exits.iter().any(|exit| exit.fault().is_some()) {
        Mark::Broken
    } else if room.items.clone().any(|item| game.world.item(item).wins) {
        Mark::Win
    } else {
        Mark::None
    };
    Place {
        key,
        at,
        name: room.name.clone(),
        detail: game.names(&mut game.items_in(state, key).filter(|_| visited)),
        visited,
        mark,
        hidden_links: 0,
        action: way_in.filter(|_| !state.won).map(|way| Action::op(game.op(Move::Go(way)))),
    }
}

pub(super) fn draw(game: &Adventure, state: &State, context: &Context<'_, Adventure>) -> Scene {
    let width = board_width(context.narrow);
    let (cells, columns, rows) = arrange(game, state, if context.narrow { 3 } else { 5 });
    let description =
        text!("房间的地图。你在{here}。", "A map of the rooms. You are in: {here}.", here = game.here(state).name);
    let mut scene = card(width, rows as f32 * ROW_HEIGHT + FOOTER, description);
    let pitch = ((width + 14.0) / columns as f32).min(width * 0.46).min(200.0);
    let mut diagram = Diagram::new((pitch - 36.0).min(120.0), 46.0);
    for &(room, column, row) in &cells {
        let x = width / 2.0 + (column as f32 - (columns - 1) as f32 / 2.0) * pitch;
        diagram.places.push(place(game, state, room, Point::new(x, (row as f32 + 0.5) * ROW_HEIGHT)));
    }
    for &(room, ..) in &cells {
        for exit in &game.world.room(room).exits {
            let Some(to) = exit.to else { continue };
            let way = if exit.passable(&|item| state.holds(item)).is_none() {
                Way::Locked
            } else if room == state.room && !state.won {
                Way::Open
            } else if state.path.windows(2).any(|pair| pair == [room, to]) {
                Way::Walked
            } else {
                Way::Idle
            };
            diagram.link(room, to, way);
        }
    }
    let hint = context.hint.as_ref().map(Action::op);
    diagram.draw(&mut scene, state.room, context.hover.or(hint.as_ref()));
    let top = scene.height - FOOTER;
    scene.add(Node::rect(1.0, top, width - 2.0, 1.0, 0.0).fill(Ink::Line));
    scene.add(caption(14.0, top + 15.0, &game.carried(state), width - 70.0));
    scene.add(caption(width - 42.0, top + 15.0, &text!("↑ 北", "↑ N"), 36.0));
    scene
}
