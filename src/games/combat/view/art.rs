//! The pictures: emblems, cards and the two fighters. Outlines are pairs of small whole numbers.

use crate::Text;
use crate::games::combat::spec::Kind;
use crate::scene::{Ink, Node, Point};

pub(super) const SWORD: &[i8] = &[0, -22, 5, -16, 4, 7, 11, 7, 11, 11, 2, 11, 2, 17, 4, 20, 0, 23];
pub(super) const SHIELD: &[i8] = &[0, -19, 7, -15, 16, -14, 16, 0, 13, 9, 8, 15, 0, 20];
const AXE: &[i8] =
    &[0, -22, 2, -20, 2, -13, 7, -14, 12, -20, 17, -14, 19, -7, 17, 0, 12, 6, 7, -1, 2, -2, 2, 22, 0, 23];
const FLAME: &[i8] = &[0, -20, 3, -11, 7, -4, 11, -9, 14, 2, 14, 9, 10, 16, 4, 19, 0, 19];
const CLOAK: &[i8] = &[0, -50, 10, -42, 16, -28, 14, -15, 22, -8, 26, 16, 32, 48, 12, 45, 0, 48];
const FACE: &[i8] = &[0, -38, 7, -32, 9, -24, 5, -17, 0, -15];
const GOLEM: &[i8] = &[
    0, -42, 11, -40, 25, -56, 22, -34, 22, -24, 42, -22, 54, 0, 56, 28, 42, 32, 38, 4, 30, 6, 26, 26, 30, 48, 10, 48,
    6, 30, 0, 30,
];
const EYES: &[i8] = &[0, -24, 15, -31, 13, -22, 0, -24];

pub(super) const CARD_WIDTH: f32 = 88.0;
pub(super) const CARD_HEIGHT: f32 = 124.0;

/// A symmetric shape from its right half.
pub(super) fn emblem(half: &[i8], ink: Ink) -> Node {
    let mut points = Vec::new();
    for pair in half.chunks(2) {
        points.push(Point::new(pair[0].into(), pair[1].into()));
        points.insert(0, Point::new(-f32::from(pair[0]), pair[1].into()));
    }
    Node::polygon(points).fill(ink).stroke(ink, 1.5)
}

pub(super) fn number(x: f32, y: f32, size: f32, value: u32, ink: Ink) -> Node {
    Node::label(x, y, size, Text::plain(value)).bold().fill(ink).fit(size * 1.7)
}

pub(super) fn caption(x: f32, y: f32, text: Text) -> Node {
    Node::label(x, y, 12.0, text).fill(Ink::Muted)
}

/// A card's emblem and colour follow from what it does, so a designer's cards get them too.
pub(super) fn look(kind: &Kind) -> (&'static [i8], Ink) {
    match kind {
        _ if kind.block > kind.damage => (SHIELD, Ink::Blue),
        Kind { cost: 0, .. } => (FLAME, Ink::Orange),
        Kind { cost: 1, .. } => (SWORD, Ink::Red),
        _ => (AXE, Ink::Purple),
    }
}

fn blank() -> Node {
    Node::rect(-CARD_WIDTH / 2.0, -CARD_HEIGHT / 2.0, CARD_WIDTH, CARD_HEIGHT, 9.0)
}

/// A card, centred on its origin. One that is not `ready` is grey with a broken edge.
pub(super) fn card(kind: &Kind, ready: bool, marked: bool) -> Node {
    let (shape, hue) = look(kind);
    let ink = if ready { hue } else { Ink::Muted };
    let edge = if marked { blank().stroke(Ink::Accent, 4.0) } else { blank().stroke(ink, 1.5) };
    let mut parts = vec![
        if ready { edge.fill(Ink::Surface) } else { edge.fill(Ink::Well).dashed() },
        Node::rect(-38.0, -56.0, 76.0, 60.0, 5.0).fill(ink).alpha(0.14),
        emblem(shape, ink).at(2.0, -26.0).turn(if shape == SWORD || shape == AXE { 35.0 } else { 0.0 }),
        Node::circle(-33.0, -51.0, 13.0).fill(if ready { Ink::Yellow } else { Ink::Line }).stroke(Ink::Surface, 2.0),
        number(-33.0, -51.0, 16.0, kind.cost, if ready { Ink::Black } else { Ink::Text }),
        Node::label(0.0, 19.0, 16.0, kind.name()).bold().fit(78.0),
    ];
    let both = kind.damage > 0 && kind.block > 0;
    for (points, shape, ink, side) in [(kind.damage, SWORD, Ink::Red, -20.0), (kind.block, SHIELD, Ink::Blue, 20.0)] {
        let x = if both { side } else { 0.0 };
        if points > 0 {
            parts.push(emblem(shape, ink).at(x - 12.0, 44.0).scale(0.4));
            parts.push(number(x + 8.0, 44.0, 18.0, points, Ink::Text).fit(if both { 24.0 } else { 34.0 }));
        }
    }
    Node::group(0.0, 0.0, parts)
}

/// The outline of a pile, with a card's back on it unless it is `empty`.
pub(super) fn pile(empty: bool) -> Node {
    if empty {
        return Node::group(0.0, 0.0, vec![blank().stroke(Ink::Line, 3.0).dashed()]);
    }
    Node::group(0.0, 0.0, vec![blank().fill(Ink::Slate).stroke(Ink::Muted, 3.0), emblem(FLAME, Ink::Orange).scale(1.3)])
}

pub(super) fn hero() -> Node {
    let parts = vec![
        emblem(CLOAK, Ink::Teal),
        emblem(FACE, Ink::Slate).at(3.0, 0.0),
        emblem(FLAME, Ink::Yellow).at(2.0, 4.0).scale(0.4),
        emblem(SWORD, Ink::Muted).at(39.0, -6.0).turn(25.0).scale(1.4),
    ];
    Node::group(0.0, 0.0, parts)
}

pub(super) fn golem() -> Node {
    let parts = vec![
        emblem(GOLEM, Ink::Black).stroke(Ink::Muted, 1.5),
        emblem(EYES, Ink::Orange).at(-2.0, 0.0),
        emblem(FLAME, Ink::Orange).at(-1.0, 2.0).scale(0.7),
        emblem(FLAME, Ink::Yellow).at(-1.0, 8.0).scale(0.33),
    ];
    Node::group(0.0, 0.0, parts)
}
