//! What flies, flashes and floats while tiles clear.

use super::art;
use super::frame::Frame;
use crate::games::match3::cell::Cell;
use crate::games::match3::level::Sweep;
use crate::games::match3::record::Burst;
use crate::scene::{Ink, Node, Point};
use crate::{Text, text};

/// Rings where tiles clear, and each blast.
pub(super) fn flashes(frame: &Frame, cells: &[Cell], burst: &Burst) -> Node {
    let ring = |cell: &u16| {
        let at = frame.local((*cell).into());
        let ring = Node::circle(at.x, at.y, frame.side * 0.55).stroke(Ink::White, 2.5);
        ring.alpha(0.0).enter(|pose| (pose.scale, pose.alpha) = (0.4, 0.9))
    };
    let blasts = burst.blasts.iter().map(|&(cell, sweep)| blast(frame, cells, frame.local(cell.into()), sweep));
    let nodes = burst.cleared.iter().map(ring).chain(blasts).collect();
    Node::group(frame.grid.x, frame.grid.y, nodes).clip(frame.grid.width, frame.grid.height)
}

fn blast(frame: &Frame, cells: &[Cell], at: Point, sweep: Sweep) -> Node {
    let (side, far) = (frame.side, frame.grid.width.max(frame.grid.height) + frame.side);
    let span = |reach: u8| side * (f32::from(reach) + 0.5);
    let fading = |node: Node| node.alpha(0.0).enter(|pose| pose.alpha = 0.9);
    match sweep {
        Sweep::Rows(reach) | Sweep::Columns(reach) => {
            let half = span(reach) - side * 0.2;
            let beam = fading(Node::rect(-far, -half, 2.0 * far, 2.0 * half, 0.0).fill(Ink::Yellow));
            let rocket = |turn, x| art::arrow(half * 2.4).turn(turn).at(x, 0.0).enter(|pose| pose.at.x = 0.0);
            let turn = if sweep == Sweep::Rows(reach) { 0.0 } else { 90.0 };
            Node::group(at.x, at.y, vec![beam, rocket(0.0, far), rocket(180.0, -far)]).turn(turn)
        }
        Sweep::Square(reach) => {
            let fire = Node::circle(at.x, at.y, span(reach) * 1.4).fill(Ink::Orange).stroke(Ink::Yellow, side * 0.2);
            fire.alpha(0.0).enter(|pose| (pose.scale, pose.alpha) = (0.25, 1.0))
        }
        Sweep::Colour(colour) => {
            let struck = (0..cells.len()).filter(|cell| cells[*cell].colour() == Some(colour));
            let rays = Node::segments(struck.map(|cell| [at, frame.local(cell)]).collect());
            let rays =
                vec![rays.clone().stroke(Ink::hue(colour.into()), side * 0.16), rays.stroke(Ink::White, side * 0.05)];
            fading(Node::group(0.0, 0.0, rays))
        }
    }
}

/// The points, which float up from the cleared tiles while the board falls.
pub(super) fn points(frame: &Frame, burst: &Burst, falling: bool) -> Node {
    let Burst { depth, points, .. } = *burst;
    let centres = || burst.cleared.iter().map(|cell| frame.local((*cell).into()));
    let mean = |axis: fn(Point) -> f32| centres().map(axis).sum::<f32>() / burst.cleared.len() as f32;
    let x = (frame.grid.x + mean(|at| at.x)).clamp(100.0, super::frame::WIDTH - 100.0);
    let y = frame.grid.y + mean(|at| at.y).max(40.0) - if falling { 22.0 } else { 0.0 };
    let (words, ink) = match depth {
        1 => (Text::plain(format_args!("+{points}")), Ink::White),
        _ => (text!("{depth} 连锁 +{points}", "Chain {depth}  +{points}"), Ink::Yellow),
    };
    Node::label(x, y, 24.0, words).bold().fill(ink).stroke(Ink::Black, 5.0).fit(300.0).key(100 + u32::from(depth))
}
