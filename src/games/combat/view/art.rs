//! Draws pictures, marks and cards.

use crate::games::combat::cards::{Effect, Kind};
use crate::games::combat::pictures::{self, Part, Picture};
use crate::games::combat::tokens::{self, Mark, Token};
use crate::scene::{Align, Ink, Node, Point, text_width};
use crate::{Text, text};

pub(super) const CARD_WIDTH: f32 = 88.0;
pub(super) const CARD_HEIGHT: f32 = 124.0;

pub(super) fn picture(parts: Picture, hue: Ink) -> Node {
    let draw = |&Part { outline, at: [x, y], degrees, percent, ink }: &Part| {
        let right = outline.chunks(2).map(|pair| Point::new(pair[0].into(), pair[1].into()));
        let points = right.clone().rev().map(|point| Point::new(-point.x, point.y)).chain(right);
        let (shape, ink) = (Node::polygon(points.collect()), ink.unwrap_or(hue));
        shape.fill(ink).stroke(ink, 1.5).at(x.into(), y.into()).turn(degrees.into()).scale(f32::from(percent) / 100.0)
    };
    Node::group(0.0, 0.0, parts.iter().map(draw).collect())
}

pub(super) fn number(x: f32, y: f32, size: f32, value: u32, ink: Ink) -> Node {
    Node::label(x, y, size, Text::plain(value)).bold().fill(ink).fit(size * 1.7)
}

pub(super) fn caption(x: f32, y: f32, text: Text) -> Node {
    Node::label(x, y, 12.0, text).fill(Ink::Muted)
}

/// Each mark has a shape of its own, so colour is never the only difference.
pub(super) fn sign(mark: Mark) -> (Picture, Ink) {
    match mark {
        Mark::Damage => (pictures::A_SWORD, Ink::Red),
        Mark::Block => (pictures::A_SHIELD, Ink::Blue),
        Mark::Vulnerable => (pictures::A_TARGET, Ink::Pink),
        Mark::Weak => (pictures::A_FALL, Ink::Purple),
        Mark::Poison => (pictures::A_DROP, Ink::Green),
        Mark::Strength => (pictures::A_RISE, Ink::Orange),
        Mark::Heal => (pictures::A_HEART, Ink::Pink),
        Mark::Energy => (pictures::AN_ORB, Ink::Yellow),
        Mark::Draw => (pictures::SOME_CARDS, Ink::Teal),
        Mark::Exhaust => (pictures::A_CROSS, Ink::Muted),
    }
}

/// A mark about `size` high.
pub(super) fn mark(mark: Mark, size: f32) -> Node {
    let (parts, ink) = sign(mark);
    picture(parts, ink).scale(size / 42.0)
}

/// Marks with their numbers in a centred row, and its width. It shrinks to stay within `widest`.
pub(super) fn tokens(list: &[Token], size: f32, widest: f32) -> (Node, f32) {
    let (mut parts, mut x) = (Vec::new(), 0.0);
    for token in list {
        let digits = tokens::hits(token.amount, token.times);
        parts.push(mark(token.mark, size).at(x + size / 2.0, 0.0));
        parts.push(Node::label(x + size * 1.1, 0.0, size, Text::plain(&digits)).bold().align(Align::Left));
        x += size * 1.45 + text_width(&digits, size);
    }
    let width = (x - size * 0.35).max(1.0);
    let scale = (widest / width).min(1.0);
    (Node::group(0.0, 0.0, vec![Node::group(-width / 2.0, 0.0, parts)]).scale(scale), width * scale)
}

/// A card's colour follows from what it does, as does its picture unless it names one.
pub(super) fn look(kind: &Kind) -> (Picture, Ink) {
    let card = &kind.effect;
    let (usual, hue) = match *card {
        Effect { poison: 1.., .. } => sign(Mark::Poison),
        _ if card.block > card.damage => sign(Mark::Block),
        Effect { strength: 1.., .. } => sign(Mark::Strength),
        Effect { damage: 0, energy: 1.., .. } => sign(Mark::Energy),
        Effect { damage: 0, .. } if !card.is_plain() => {
            tokens::of_card(card, 0).first().map_or(sign(Mark::Exhaust), |token| sign(token.mark))
        }
        Effect { cost: 0, .. } => (pictures::A_FLAME, Ink::Orange),
        Effect { cost: 1, .. } => sign(Mark::Damage),
        _ => (pictures::AN_AXE, Ink::Purple),
    };
    (if kind.picture.is_empty() { usual } else { kind.picture }, hue)
}

fn blank() -> Node {
    Node::rect(-CARD_WIDTH / 2.0, -CARD_HEIGHT / 2.0, CARD_WIDTH, CARD_HEIGHT, 9.0)
}

/// A card whose hits do `hit` each, centred on its origin. One that is not `ready` is grey with a broken edge.
pub(super) fn card(kind: &Kind, hit: u64, ready: bool, marked: bool) -> Node {
    let (shape, hue) = look(kind);
    let ink = if ready { hue } else { Ink::Muted };
    let edge = if marked { blank().stroke(Ink::Accent, 4.0) } else { blank().stroke(ink, 1.5) };
    let mut parts = vec![
        if ready { edge.fill(Ink::Surface) } else { edge.fill(Ink::Well).dashed() },
        Node::rect(-38.0, -56.0, 76.0, 56.0, 5.0).fill(ink).alpha(0.14),
        picture(shape, ink).at(2.0, -28.0),
        Node::circle(-33.0, -51.0, 13.0).fill(if ready { Ink::Yellow } else { Ink::Line }).stroke(Ink::Surface, 2.0),
        number(-33.0, -51.0, 17.0, kind.effect.cost, if ready { Ink::Black } else { Ink::Text }),
        Node::label(0.0, 13.0, 16.0, kind.name.clone()).bold().fit(78.0),
    ];
    let list = tokens::of_card(&Effect { exhaust: false, ..kind.effect }, hit);
    let rows: Vec<_> = list.chunks(if list.len() <= 2 { 2 } else { list.len().div_ceil(2) }).collect();
    let (first, size) = if rows.len() > 1 || kind.effect.exhaust { (33.0, 17.0) } else { (41.0, 19.0) };
    for (row, list) in rows.iter().enumerate() {
        parts.push(tokens(list, size, 80.0).0.at(0.0, first + 18.0 * row as f32));
    }
    if kind.effect.exhaust {
        let word = Node::label(0.0, 51.0, 13.0, text!("消耗", "exhaust")).fill(Ink::Muted);
        parts.push(if rows.len() > 1 { mark(Mark::Exhaust, 16.0).at(30.0, -48.0) } else { word });
    }
    Node::group(0.0, 0.0, parts)
}

/// A card with the numbers that its spec gives.
pub(super) fn printed_card(kind: &Kind, ready: bool, marked: bool) -> Node {
    card(kind, kind.effect.damage.into(), ready, marked)
}

/// The outline of a pile, with a card's back on it unless it is `empty`.
pub(super) fn pile(empty: bool) -> Node {
    if empty {
        return Node::group(0.0, 0.0, vec![blank().stroke(Ink::Line, 3.0).dashed()]);
    }
    let back = picture(pictures::A_FLAME, Ink::Orange).scale(1.3);
    Node::group(0.0, 0.0, vec![blank().fill(Ink::Slate).stroke(Ink::Muted, 3.0), back])
}
