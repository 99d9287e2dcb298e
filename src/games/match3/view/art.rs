//! Tiles, specials, crates and jelly. Each is centred on its origin and fits a cell of `side`.

use super::frame::Frame;
use crate::Text;
use crate::games::match3::cell::{Cell, Content, Power};
use crate::scene::{Ink, Node, Point, piece};

pub(super) fn content(content: Content, side: f32) -> Node {
    let parts = match content {
        Content::Tile { colour, power: Power::Plain } => return piece(colour.into(), side * 0.37),
        Content::Tile { colour, power: power @ (Power::Row | Power::Column) } => {
            let turn = if power == Power::Row { 0.0 } else { 90.0 };
            let band = Node::rect(-side * 0.3, -side * 0.05, side * 0.6, side * 0.1, 0.0).fill(Ink::White);
            let heads = [(0.0, 0.34), (180.0, -0.34)].map(|(turn, x)| arrow(side * 0.3).at(side * x, 0.0).turn(turn));
            let rocket = Node::group(0.0, 0.0, [band].into_iter().chain(heads).collect());
            vec![piece(colour.into(), side * 0.35), rocket.turn(turn)]
        }
        Content::Tile { colour, power: Power::Bomb } => vec![
            Node::line(vec![Point::default(), Point::new(side * 0.35, -side * 0.35)]).stroke(Ink::White, side * 0.07),
            Node::circle(0.0, side * 0.03, side * 0.37).fill(Ink::Black).stroke(Ink::hue(colour.into()), side * 0.07),
            piece(colour.into(), side * 0.22).at(0.0, side * 0.03),
            star(side * 0.13).at(side * 0.36, -side * 0.36).fill(Ink::Yellow),
        ],
        Content::Tile { power: Power::Rainbow, .. } => rainbow(side * 0.4),
        Content::Crate { layers } => wooden_crate(layers, side * 0.45),
        Content::Hole => vec![square(side / 2.0, 0.0).fill(Ink::Paper)],
    };
    Node::group(0.0, 0.0, parts)
}

fn square(reach: f32, corner: f32) -> Node {
    Node::rect(-reach, -reach, 2.0 * reach, 2.0 * reach, corner)
}

/// An arrowhead that points right.
pub(super) fn arrow(size: f32) -> Node {
    let corners = [(-0.35, -0.6), (0.45, 0.0), (-0.35, 0.6)].map(|(x, y)| Point::new(x * size, y * size));
    Node::polygon(corners.into()).fill(Ink::White).stroke(Ink::Slate, size * 0.08)
}

pub(super) fn star(radius: f32) -> Node {
    let corner = |index: u8| Point::polar(radius * [1.0, 0.45][usize::from(index % 2)], f32::from(index) * 36.0 - 90.0);
    Node::polygon((0..10).map(corner).collect())
}

fn rainbow(radius: f32) -> Vec<Node> {
    let wedge = |(sixth, ink): (u8, Ink)| {
        let rim = (0..=6).map(|step| Point::polar(radius, f32::from(sixth * 6 + step) * 10.0));
        Node::polygon(rim.chain([Point::default()]).collect()).fill(ink)
    };
    let wedges = (0..).zip([Ink::Red, Ink::Orange, Ink::Yellow, Ink::Green, Ink::Blue, Ink::Purple]).map(wedge);
    let ring = Node::circle(0.0, 0.0, radius).stroke(Ink::White, radius * 0.14);
    wedges.chain([ring, star(radius * 0.5).fill(Ink::White)]).collect()
}

fn wooden_crate(layers: u8, reach: f32) -> Vec<Node> {
    let (inner, corner) = (reach * 0.74, reach * 0.2);
    let braces = [1.0, -1.0].map(|way| [Point::new(-inner, inner * way), Point::new(inner, -inner * way)]);
    let mut parts = vec![
        square(reach, corner).fill(Ink::Wood),
        square(reach, corner).fill(Ink::Black).alpha(0.16 * f32::from(layers.saturating_sub(1))),
        square(inner, 0.0).stroke(Ink::Black, reach * 0.08).alpha(0.4),
        Node::segments(braces.into()).stroke(Ink::Black, reach * 0.08).alpha(0.4),
    ];
    if layers > 1 {
        parts.push(Node::circle(0.0, 0.0, reach * 0.5).fill(Ink::Black));
        parts.push(Node::label(0.0, 0.0, reach * 0.8, Text::plain(layers)).bold().fill(Ink::White));
    }
    parts
}

/// It is wider than a crate, so that it shows from under one.
pub(super) fn jelly(side: f32) -> Node {
    let blob = square(side * 0.47, side * 0.14);
    Node::group(0.0, 0.0, vec![blob.clone().fill(Ink::Pink).alpha(0.4), blob.stroke(Ink::Pink, side * 0.05)])
}

/// What lies under the tiles: a chequer, and the jelly.
pub(super) fn floor(frame: &Frame, cells: &[Cell]) -> Node {
    let shaded = (0..cells.len()).filter(|cell| (cell / frame.cols + cell % frame.cols).is_multiple_of(2));
    let chequer = Node::dots(shaded.map(|cell| frame.local(cell)).collect(), frame.side).fill(Ink::White).alpha(0.035);
    let blobs = (0..cells.len()).filter(|cell| cells[*cell].jelly).map(|cell| {
        let at = frame.local(cell);
        jelly(frame.side).at(at.x, at.y).key(cell as u32)
    });
    Node::group(frame.grid.x, frame.grid.y, [chequer].into_iter().chain(blobs).collect())
}

/// What tiles fall behind: holes and crates. The crates in `shaken` have just been hit.
pub(super) fn obstacles(frame: &Frame, cells: &[Cell], shaken: &[u16]) -> Node {
    let (grid, panel) = (frame.grid, frame.panel());
    let holes = (0..cells.len()).filter(|cell| cells[*cell].content == Content::Hole).map(|cell| {
        // A hole at the edge cuts through the rim too, and a little overlap leaves no seam between neighbours.
        let span = |centre: f32, length: f32, rim: f32| {
            let reach = |room: f32| frame.side / 2.0 + 0.4 + if room < frame.side { rim } else { 0.0 };
            (centre - reach(centre), reach(centre) + reach(length - centre))
        };
        let at = frame.local(cell);
        let ((x, width), (y, height)) = (span(at.x, grid.width, grid.x), span(at.y, grid.height, grid.y - panel.y));
        Node::rect(x, y, width, height, 0.0).fill(Ink::Paper).key(cell as u32)
    });
    let crates = (0..cells.len()).filter(|cell| cells[*cell].layers() > 0).map(|cell| {
        let at = frame.local(cell);
        let node = content(cells[cell].content, frame.side).at(at.x, at.y).key(cell as u32);
        if shaken.contains(&(cell as u16)) { node.enter(|pose| (pose.turn, pose.scale) = (14.0, 1.15)) } else { node }
    });
    Node::group(frame.grid.x, frame.grid.y, holes.chain(crates).collect())
}
