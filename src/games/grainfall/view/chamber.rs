//! Draws a chamber: still, turning, or part-way through a pass.

use crate::games::grainfall::board::Board;
use crate::games::grainfall::cell::{Cell, Colour, Move};
use crate::games::grainfall::physics::{Fate, doors_are_open, is_cracking};
use crate::games::grainfall::state::Cue;
use crate::scene::{Area, Ink, Node, Point};

/// The frame's thickness, in cells.
const FRAME: f32 = 0.22;

fn ink(colour: Colour) -> Ink {
    [Ink::Red, Ink::Green, Ink::Blue, Ink::Yellow, Ink::Teal, Ink::Pink][colour as usize]
}

pub(super) fn star(points: u16, outer: f32, inner: f32) -> Node {
    let corner = |index: u16| {
        Point::polar([outer, inner][usize::from(index % 2)], 180.0 * f32::from(index) / f32::from(points) - 90.0)
    };
    Node::polygon((0..2 * points).map(corner).collect())
}

fn square(reach: f32, corner: f32) -> Node {
    Area::around(Point::default(), reach).node(corner)
}

/// Each colour has a shape. The halves are the two sides of blue's disc.
fn outline(colour: Colour, radius: f32) -> Node {
    let arc = |steps: u8, start: f32, step: f32| {
        Node::polygon((0..steps).map(|index| Point::polar(radius, start + step * f32::from(index))).collect())
    };
    match colour {
        Colour::Red => arc(4, 0.0, 90.0).scale(1.1),
        Colour::Green => arc(3, -90.0, 120.0).at(0.0, radius * 0.25).scale(1.1),
        Colour::Blue => Node::circle(0.0, 0.0, radius),
        Colour::Yellow => arc(4, 45.0, 90.0).scale(1.15),
        Colour::Cyan => arc(9, 90.0, 22.5).at(radius * 0.45, 0.0),
        Colour::Magenta => arc(9, -90.0, 22.5).at(radius * -0.45, 0.0),
    }
}

/// A cell of side `size` about its centre. `active` is for open doors, pressed plates and cracking walls.
pub(super) fn glyph(cell: Cell, size: f32, active: bool) -> Node {
    turning_glyph(cell, size, active, 0.0)
}

/// A colour's shape turns against the chamber's `swing` and so stays upright; all else looks the same on every side.
fn turning_glyph(cell: Cell, size: f32, active: bool, swing: f32) -> Node {
    let upright = |shape: Node| Node::group(0.0, 0.0, vec![shape]).enter(|pose| pose.turn = swing);
    let at = |x: f32, y: f32| Point::new(x * size, y * size);
    let four = |node: Node| [0.0, 90.0, 180.0, 270.0].map(|turn| node.clone().turn(turn)).to_vec();
    let tile = square(size * 0.46, size * 0.12);
    let parts = match cell {
        Cell::Empty => vec![Node::circle(0.0, 0.0, size * 0.035).fill(Ink::White).alpha(0.2)],
        Cell::Wall => vec![tile.fill(Ink::Wood)],
        Cell::Sand(colour) => {
            vec![upright(outline(colour, size * 0.3).fill(ink(colour)).stroke(ink(colour), size * 0.12))]
        }
        Cell::Sink(colour) => vec![
            square(size * 0.44, size * 0.14).fill(Ink::Black).stroke(ink(colour), size * 0.07),
            upright(outline(colour, size * 0.22).stroke(ink(colour), size * 0.06)),
        ],
        Cell::Stone => vec![star(4, size * 0.45, size * 0.45).turn(22.5).fill(Ink::White).alpha(0.62)],
        Cell::Spike => {
            vec![star(8, size * 0.5, size * 0.2).fill(Ink::White), Node::circle(0.0, 0.0, size * 0.11).fill(Ink::Red)]
        }
        Cell::Gate(arrow) => {
            let chevron =
                |y: f32| Node::line(vec![at(-0.22, y), at(0.0, y + 0.2), at(0.22, y)]).stroke(Ink::White, size * 0.08);
            let arrows = Node::group(0.0, 0.0, vec![chevron(-0.23), chevron(0.03)]).turn(90.0 * f32::from(arrow));
            vec![tile.fill(Ink::Purple).alpha(if arrow == 0 { 0.3 } else { 1.0 }), arrows]
        }
        Cell::Dye(colour) => {
            let mesh = Node::segments([-0.3, 0.3].map(|x| [at(x, -0.42), at(x, 0.0)]).to_vec());
            let wash =
                vec![tile.fill(ink(colour)).alpha(0.35), upright(outline(colour, size * 0.13).fill(ink(colour)))];
            [wash, four(mesh.stroke(ink(colour), size * 0.06))].concat()
        }
        Cell::Plate => vec![
            tile.fill(Ink::Orange),
            Node::circle(0.0, 0.0, size * 0.22)
                .fill(if active { Ink::White } else { Ink::Orange })
                .stroke(Ink::Black, size * 0.08),
        ],
        Cell::Door if active => vec![square(size * 0.42, size * 0.1).stroke(Ink::Orange, size * 0.05).dashed()],
        Cell::Door => {
            let bars = Node::segments(vec![[at(-0.14, -0.4), at(-0.14, 0.4)], [at(-0.42, -0.42), at(0.42, -0.42)]]);
            four(bars.stroke(Ink::Orange, size * 0.09))
        }
        Cell::Brittle => {
            let crack = Node::line(vec![at(0.0, 0.0), at(0.12, 0.16), at(-0.04, 0.3), at(0.08, 0.46)]);
            let cracks = four(crack.stroke(Ink::Slate, size * if active { 0.13 } else { 0.05 }));
            [vec![tile.fill(Ink::Wood).alpha(0.8)], cracks].concat()
        }
    };
    Node::group(0.0, 0.0, parts)
}

/// Degrees that a move turns the chamber.
pub(super) fn sweep(turn: Move) -> f32 {
    [90.0, -90.0, 180.0][turn as usize]
}

/// The side of a cell in a chamber that is `width` wide with its frame.
pub(super) fn cell_size(board: &Board, width: f32) -> f32 {
    width / (board.side() as f32 + 2.0 * FRAME)
}

/// The chamber about its centre. It arrives by turning `swing` degrees, while its pieces stay upright.
pub(super) fn draw(board: &Board, width: f32, cue: Option<&Cue>, swing: f32) -> Node {
    let (side, size, doors_open) = (board.side(), cell_size(board, width), doors_are_open(board));
    let middle = (side as f32 - 1.0) / 2.0;
    let centre =
        |place: usize| Point::new(((place % side) as f32 - middle) * size, ((place / side) as f32 - middle) * size);
    let put = |node: Node, place: usize| node.at(centre(place).x, centre(place).y);
    let mut nodes = vec![
        square(width / 2.0, size * 0.2).fill(Ink::Wood),
        square(size * side as f32 / 2.0, size * 0.1).fill(Ink::Slate),
    ];
    let walls = (0..board.cells.len()).filter(|place| board.cells[*place] == Cell::Wall);
    // A little overlap hides the seams between walls.
    nodes.push(Node::dots(walls.map(centre).collect(), size + 1.0).fill(Ink::Wood));
    let moving = if let Some(Cue::Pass(steps)) = cue { &steps[..] } else { &[] };
    for (place, cell) in board.cells.iter().enumerate().filter(|entry| *entry.1 != Cell::Wall) {
        let shown = match moving.iter().find(|step| step.to == place).map(|step| (step.fate, step.piece)) {
            Some((Fate::Moved, _)) => Cell::Empty,
            Some((Fate::Merged, Cell::Sand(upper))) => Cell::Sand(upper.other_half().unwrap_or(upper)),
            _ => *cell,
        };
        let active = match shown {
            Cell::Door => doors_open,
            Cell::Plate => board.above(place) == Cell::Stone,
            _ => is_cracking(board, place),
        };
        nodes.push(put(turning_glyph(shown, size, active, swing), place));
    }
    nodes.extend(
        moving
            .iter()
            .map(|step| put(glyph(step.piece, size, false), step.to).enter(|pose| pose.at = centre(step.from))),
    );
    let burst = |node: Node, place, scale| {
        put(node, place).scale(scale).alpha(0.0).enter(|pose| (pose.scale, pose.alpha) = (1.0, 1.0))
    };
    match cue {
        Some(Cue::Crumble(places)) => {
            nodes.extend(places.iter().map(|place| burst(glyph(Cell::Brittle, size, true), *place, 1.4)))
        }
        Some(Cue::Arrival(steps)) => {
            for step in steps {
                let Cell::Sand(colour) = step.becomes else { continue };
                nodes.push(burst(Node::circle(0.0, 0.0, size * 0.4).stroke(ink(colour), size * 0.08), step.to, 2.2));
                nodes.push(burst(
                    glyph(step.becomes, size, false),
                    step.to,
                    if step.fate == Fate::Collected { 0.2 } else { 1.8 },
                ));
            }
        }
        _ => {}
    }
    Node::group(0.0, 0.0, nodes).enter(|pose| pose.turn = -swing)
}

/// The chamber on a disc that holds it at 45°, where a square needs √2 times its side.
pub(super) fn on_disc(board: &Board, diameter: f32, cue: Option<&Cue>, swing: f32) -> Node {
    let (radius, swing) = (diameter / 2.0, if let Some(Cue::Turn(turn)) = cue { sweep(*turn) } else { swing });
    let tip = |x: f32, y: f32| Point::new(x, radius * 0.87 + y);
    let gravity = Node::line(vec![tip(-9.0, -4.0), tip(0.0, 5.0), tip(9.0, -4.0)]).stroke(Ink::Muted, 2.5);
    let chamber = draw(board, diameter / std::f32::consts::SQRT_2, cue, swing);
    Node::group(0.0, 0.0, vec![Node::circle(0.0, 0.0, radius).fill(Ink::Well), gravity, chamber])
}

/// How long a frame takes when a pass takes `beat` milliseconds.
pub(super) fn millis(cue: Option<&Cue>, beat: u32) -> u32 {
    match cue {
        Some(Cue::Pass(_)) => beat,
        Some(Cue::Turn(turn)) => 120 + beat * if *turn == Move::Flip { 4 } else { 2 },
        Some(Cue::Arrival(_) | Cue::Crumble(_)) => 60 + beat * 2,
        None => 220,
    }
}
