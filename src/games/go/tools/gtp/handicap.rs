//! Where the engine puts a free handicap.

use crate::games::go::point::{Point, handicap_points};

/// As many of the fixed points as the board has, then each stone in the most room. `count` leaves a point empty.
pub(super) fn free_points(size: u8, count: usize) -> Vec<Point> {
    let fixed = (2..=count.min(9) as u8).rev().find_map(|count| handicap_points(size, count));
    let mut stones = fixed.unwrap_or_default();
    while stones.len() < count {
        stones.extend(Point::all(size).max_by_key(|point| room(*point, size, &stones)));
    }
    stones
}

/// The squared distance to the nearest stone, or to the point's own mirror image in the edge.
fn room(point: Point, size: u8, stones: &[Point]) -> u32 {
    let (column, row) = (point.column(), point.row());
    let edge = column.min(row).min(size - 1 - column).min(size - 1 - row);
    let square = |lines: u8| u32::from(lines).pow(2);
    let distance = |stone: &Point| square(stone.column().abs_diff(column)) + square(stone.row().abs_diff(row));
    stones.iter().map(distance).fold(square(2 * edge + 1), u32::min)
}
