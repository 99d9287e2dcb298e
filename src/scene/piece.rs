//! Sixteen pieces that differ in shape as well as colour.

use super::node::{Node, Point};
use super::palette::Ink;

/// Piece number `kind` (0 to 15), centred on its origin and about `radius` in reach.
///
/// The first eight each have a hue and an outline of their own; the next eight are hollow, with
/// hue and outline paired differently.
pub fn piece(kind: usize, radius: f32) -> Node {
    let ring = |corners: u16, start: f32, reach: &dyn Fn(u16) -> f32| {
        let corner = |index| Point::polar(radius * reach(index), start + 360.0 * f32::from(index) / f32::from(corners));
        Node::polygon((0..corners).map(corner).collect())
    };
    let hollow = kind >= 8;
    let shape = match (kind + if hollow { 3 } else { 0 }) % 8 {
        0 => Node::circle(0.0, 0.0, radius * 0.8),
        1 => ring(4, 45.0, &|_| 0.94),
        2 => ring(10, -90.0, &|index| if index % 2 == 0 { 0.94 } else { 0.45 }).at(0.0, radius * 0.07),
        3 => ring(3, -90.0, &|_| 0.96).at(0.0, radius * 0.22),
        4 => ring(4, 0.0, &|_| 0.9),
        5 => ring(6, 0.0, &|_| 0.86),
        6 => ring(8, 45.0, &|index| if index % 2 == 0 { 1.0 } else { 0.36 }),
        _ => ring(3, 90.0, &|_| 0.96).at(0.0, -radius * 0.22),
    };
    // The stroke's round joins soften the corners.
    let ink = Ink::hue(kind);
    let shape = shape.stroke(ink, radius * if hollow { 0.26 } else { 0.3 });
    Node::group(0.0, 0.0, vec![if hollow { shape } else { shape.fill(ink) }])
}
