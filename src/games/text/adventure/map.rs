//! The map: rooms laid out by the compass, as far as the board reaches around the player.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::{Adventure, Move, State};
use crate::games::text::diagram::{Diagram, Mark, Place, Way};
use crate::games::text::widgets::{add_divider, board_width, caption, card, clipped, pointed_at};
use crate::scene::{Action, Context, Point, Scene};
use crate::text;

const ROW_HEIGHT: f32 = 92.0;
const ROWS: i32 = 3;
const FOOTER: f32 = 30.0;

struct Cell {
    room: u32,
    column: i32,
    row: i32,
}

/// The rooms within `across` columns and `down` rows of `centre`, and whether no other could be walked to.
/// A world need not be flat, so a room whose cell is taken stays out of view.
fn lay_out(game: &Adventure, centre: u32, across: i32, down: i32) -> (Vec<Cell>, bool) {
    let (mut cells, mut next, mut is_whole) = (vec![Cell { room: centre, column: 0, row: 0 }], 0, true);
    while let Some(&Cell { room, column, row }) = cells.get(next) {
        next += 1;
        for exit in &game.world.room(room).exits {
            let Some(room) = exit.to.filter(|to| cells.iter().all(|cell| cell.room != *to)) else { continue };
            let offset = exit.direction.bearing().offset;
            let (column, row) = (column + offset.0, row + offset.1);
            let is_free = cells.iter().all(|cell| (cell.column, cell.row) != (column, row));
            if is_free && column.abs() <= across && row.abs() <= down {
                cells.push(Cell { room, column, row });
            } else {
                is_whole = false;
            }
        }
    }
    (cells, is_whole)
}

/// The rooms to draw, counted from the top left, and the columns and rows that they are drawn on:
/// the whole world if it fits, and otherwise the player's neighbourhood.
fn arrange(game: &Adventure, state: &State, most_columns: i32) -> (Vec<Cell>, i32, i32) {
    let (mut cells, is_whole) = lay_out(game, game.world.start, most_columns - 1, ROWS - 1);
    let (mut left, mut top, right, bottom) = cells.iter().fold((0, 0, 0, 0), |(left, top, right, bottom), cell| {
        (cell.column.min(left), cell.row.min(top), cell.column.max(right), cell.row.max(bottom))
    });
    let (mut columns, mut rows) = (right - left + 1, bottom - top + 1);
    if !is_whole || columns > most_columns || rows > ROWS {
        (left, top, columns, rows) = (-most_columns / 2, -ROWS / 2, most_columns, ROWS);
        (cells, _) = lay_out(game, state.room, most_columns / 2, ROWS / 2);
    }
    for cell in &mut cells {
        cell.column -= left;
        cell.row -= top;
    }
    (cells, columns, rows)
}

fn place(game: &Adventure, state: &State, key: u32, at: Point) -> Place {
    let (room, visited) = (game.world.room(key), state.seen[key as usize] == 1);
    let way_in =
        game.open_exits(state).find(|way| game.here(state).exit(*way).is_some_and(|exit| exit.to == Some(key)));
    let mark = if room.items.clone().any(|item| game.world.item(item).wins) { Mark::Win } else { Mark::None };
    Place {
        key,
        at,
        name: room.name.clone(),
        detail: game.names(&mut game.items_in(state, key).filter(|_| visited)),
        visited,
        mark,
        faulty: game.report().is_faulty(&room.id),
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
    for &Cell { room, column, row } in &cells {
        let x = width / 2.0 + (column as f32 - (columns - 1) as f32 / 2.0) * pitch;
        diagram.places.push(place(game, state, room, Point::new(x, (row as f32 + 0.5) * ROW_HEIGHT)));
    }
    for &Cell { room, .. } in &cells {
        for exit in &game.world.room(room).exits {
            let Some(to) = exit.to else { continue };
            let way = if exit.passable(&|item| state.holds(item)).is_none() {
                Way::Locked
            } else {
                Way::of(room == state.room && !state.won, state.path.windows(2).any(|pair| pair == [room, to]))
            };
            diagram.link(room, to, way);
        }
    }
    diagram.draw(&mut scene, state.room, pointed_at(context).as_ref());
    let top = scene.height - FOOTER;
    add_divider(&mut scene, top);
    scene.add(caption(14.0, top + 15.0, &game.carried(state), width - 70.0));
    scene.add(caption(width - 42.0, top + 15.0, &text!("↑ 北", "↑ N"), 36.0));
    if state.won {
        let prize = clipped(&game.names(&mut state.inventory.last().copied().into_iter()), 14.0, 160.0);
        let reason = text!("你拿到了{prize}。", "You took: {prize}.", prize = prize);
        scene.banner_at(scene.height, text!("你赢了", "You have won"), reason);
    }
    scene
}
