//! The crawl's figures. Each is centred on its origin and drawn for a cell 48 wide.

use crate::Text;
use crate::games::dungeons::crawl::floor::Gear;
use crate::scene::{Ink, Node, Point};

pub(super) const CELL: f32 = 48.0;

fn shape(corners: &[[i8; 2]], ink: Ink) -> Node {
    Node::polygon(corners.iter().map(|&[x, y]| Point::new(x.into(), y.into())).collect()).fill(ink).stroke(ink, 1.5)
}

fn group(parts: Vec<Node>) -> Node {
    Node::group(0.0, 0.0, parts)
}

pub(super) fn hero() -> Node {
    group(vec![
        shape(&[[-7, -2], [7, -2], [12, 18], [-12, 18]], Ink::Blue),
        Node::circle(0.0, -8.0, 10.0).fill(Ink::Blue),
        Node::rect(-6.5, -11.0, 13.0, 9.0, 4.0).fill(Ink::Wood),
        Node::dots(vec![Point::new(-2.8, -7.0), Point::new(2.8, -7.0)], 2.2).fill(Ink::Black),
        gear(Gear::Sword).at(15.0, 1.0).turn(15.0).scale(0.85),
    ])
}

/// A horned thing with its hit points on its belly. Each floor has its own colour.
pub(super) fn monster(depth: u32, hp: u32) -> Node {
    let ink = [Ink::Red, Ink::Green, Ink::Purple, Ink::Orange, Ink::Pink][depth as usize % 5];
    let outline = [
        [-14, -18],
        [-6, -13],
        [6, -13],
        [14, -18],
        [15, 17],
        [10, 14],
        [5, 18],
        [0, 14],
        [-5, 18],
        [-10, 14],
        [-15, 17],
    ];
    group(vec![
        shape(&outline, ink),
        shape(&[[-9, -8], [-3, -5], [-8, -4]], Ink::White),
        shape(&[[9, -8], [3, -5], [8, -4]], Ink::White),
        Node::label(0.0, 6.0, 15.0, Text::plain(hp)).bold().fill(Ink::Black).fit(26.0),
    ])
}

pub(super) fn gold() -> Node {
    let coin = |(x, y)| Node::circle(x, y, 7.0).fill(Ink::Yellow).stroke(Ink::Orange, 1.5);
    group([(0.0, -5.0), (-7.0, 5.0), (7.0, 5.0)].map(coin).into())
}

/// Steps that narrow into the dark. The rim still shows when a monster stands on them.
pub(super) fn stairs() -> Node {
    let mut parts = vec![Node::rect(-22.0, -22.0, 44.0, 44.0, 2.0).fill(Ink::Black).stroke(Ink::Yellow, 2.5)];
    for depth in [0.0, 1.0, 2.0, 3.0, 4.0] {
        let (reach, y) = (19.0 - depth * 3.0, 11.0 - depth * (9.6 - depth * 0.6));
        parts
            .push(Node::rect(-reach, y, 2.0 * reach, 8.0 - depth * 1.2, 0.0).fill(Ink::Wood).alpha(1.0 - depth * 0.19));
    }
    group(parts)
}

pub(super) fn gear(gear: Gear) -> Node {
    group(match gear {
        Gear::Sword => vec![
            shape(&[[0, -17], [2, -13], [2, 6], [-2, 6], [-2, -13]], Ink::Muted),
            shape(&[[-6, 6], [6, 6], [6, 8], [1, 8], [1, 15], [-1, 15], [-1, 8], [-6, 8]], Ink::Orange),
        ],
        Gear::Armour => {
            let plate = [
                [-5, -12],
                [0, -8],
                [5, -12],
                [14, -8],
                [12, -1],
                [8, -2],
                [9, 13],
                [-9, 13],
                [-8, -2],
                [-12, -1],
                [-14, -8],
            ];
            vec![shape(&plate, Ink::Teal)]
        }
    })
}

/// A small arrowhead at the top edge of the cell; turn it to point another way.
pub(super) fn pointer(ink: Ink) -> Node {
    group(vec![shape(&[[0, -29], [4, -24], [-4, -24]], ink)])
}
