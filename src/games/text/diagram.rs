//! The live state graph: boxes for places, arrows for links, and a ring that follows the player.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::widgets::label;
use crate::Text;
use crate::scene::{Action, Area, Ink, Node, Point, Scene, piece};

/// A sign on a place's corner. Each has its own shape as well as its own colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mark {
    #[default]
    None,
    Win,
    Loss,
    End,
}

#[derive(Default)]
pub(super) struct Place {
    /// The game's number for the place, which keeps it itself as the view moves.
    pub key: u32,
    pub at: Point,
    pub name: Text,
    /// A second, smaller line.
    pub detail: Text,
    pub visited: bool,
    pub mark: Mark,
    /// Whether the lint has found a fault here.
    pub faulty: bool,
    /// Links that lead out of the picture.
    pub hidden_links: u32,
    /// What a click does.
    pub action: Option<Action>,
}

/// The state of a link. Where two links share an arrow, the later variant shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Idle,
    /// Part of the path so far.
    Walked,
    /// Can be taken now.
    Open,
    Locked,
}

impl Way {
    pub fn of(is_open: bool, was_walked: bool) -> Self {
        match (is_open, was_walked) {
            (true, _) => Self::Open,
            (false, true) => Self::Walked,
            (false, false) => Self::Idle,
        }
    }
}

struct Link {
    /// Indices into the diagram's places.
    from: usize,
    to: usize,
    way: Way,
}

pub(super) struct Diagram {
    pub places: Vec<Place>,
    links: Vec<Link>,
    /// Half the width and height of a box.
    half: Point,
}

/// A quadratic curve that bows `bend` to the left of the straight line.
struct Curve([Point; 3]);

impl Curve {
    fn new(from: Point, to: Point, shift: f32, bend: f32) -> Self {
        let along = direction(from, to);
        let aside = |x: f32, y: f32, by: f32| Point::new(x + along.y * by, y - along.x * by);
        let middle = aside((from.x + to.x) / 2.0, (from.y + to.y) / 2.0, shift + bend * 2.0);
        Self([aside(from.x, from.y, shift), middle, aside(to.x, to.y, shift)])
    }

    fn at(&self, time: f32) -> Point {
        let ([from, middle, to], rest) = (self.0, 1.0 - time);
        let mix = |from: f32, middle: f32, to: f32| rest * rest * from + 2.0 * rest * time * middle + time * time * to;
        Point::new(mix(from.x, middle.x, to.x), mix(from.y, middle.y, to.y))
    }
}

fn direction(from: Point, to: Point) -> Point {
    let (x, y) = (to.x - from.x, to.y - from.y);
    let length = (x * x + y * y).sqrt().max(0.001);
    Point::new(x / length, y / length)
}

impl Diagram {
    pub fn new(box_width: f32, box_height: f32) -> Self {
        Self { places: Vec::new(), links: Vec::new(), half: Point::new(box_width / 2.0, box_height / 2.0) }
    }

    fn index(&self, key: u32) -> Option<usize> {
        self.places.iter().position(|place| place.key == key)
    }

    /// Joins two places by their keys. A link to a place out of view is counted on the one that it leaves.
    pub fn link(&mut self, from: u32, to: u32, way: Way) {
        let Some(from) = self.index(from) else { return };
        let Some(to) = self.index(to) else { return self.places[from].hidden_links += 1 };
        match self.links.iter_mut().find(|link| (link.from, link.to) == (from, to)) {
            Some(twin) => twin.way = twin.way.max(way),
            None => self.links.push(Link { from, to, way }),
        }
    }

    fn area(&self, centre: Point, margin: f32) -> Area {
        let (x, y) = (self.half.x + margin, self.half.y + margin);
        Area::new(centre.x - x, centre.y - y, 2.0 * x, 2.0 * y)
    }

    /// From the edge of one box to the edge of the other, bowing round any that stand between. Always 13 points.
    fn route(&self, from: usize, to: usize, board: Area) -> Vec<Point> {
        let (start, end) = (self.places[from].at, self.places[to].at);
        if from == to {
            let on_loop = |step: u8| Point::polar(9.0, f32::from(step) * 20.0 - 120.0);
            return (0..=12)
                .map(on_loop)
                .map(|at| Point::new(start.x + self.half.x + 6.0 + at.x, start.y + at.y))
                .collect();
        }
        let shift = if self.links.iter().any(|link| (link.from, link.to) == (to, from)) { 7.0 } else { 0.0 };
        let is_clear = |curve: &Curve| {
            (1..24_u8).map(|step| curve.at(f32::from(step) / 24.0)).all(|point| {
                let mut others = self.places.iter().filter(|place| place.at != start && place.at != end);
                board.contains(point) && !others.any(|place| self.area(place.at, 3.0).contains(point))
            })
        };
        let mut curves =
            [0.0, 32.0, -32.0, 48.0, -48.0, 80.0, -80.0].iter().map(|bend| Curve::new(start, end, shift, *bend));
        let curve = curves.find(is_clear).unwrap_or_else(|| Curve::new(start, end, shift, 0.0));
        let (first, last) = (self.crossing(&curve, start, 0.0), self.crossing(&curve, end, 1.0));
        (0..=12_u8).map(|step| curve.at(first + (last - first) * f32::from(step) / 12.0)).collect()
    }

    /// The time at which `curve` crosses the edge of the box at `centre`, by bisection from a time `inside` it.
    fn crossing(&self, curve: &Curve, centre: Point, mut inside: f32) -> f32 {
        let mut outside = 0.5;
        for _ in 0..10 {
            let time = (inside + outside) / 2.0;
            if self.area(centre, 5.0).contains(curve.at(time)) {
                inside = time;
            } else {
                outside = time;
            }
        }
        outside
    }

    fn arrow(&self, &Link { from, to, way }: &Link, board: Area) -> Node {
        let (ink, width) = match way {
            Way::Idle => (Ink::Muted, 0.8),
            Way::Walked => (Ink::Blue, 3.0),
            Way::Open => (Ink::Accent, 1.8),
            Way::Locked => (Ink::Muted, 1.2),
        };
        let points = self.route(from, to, board);
        let (tip, middle, along) = (points[12], points[6], direction(points[11], points[12]));
        let barb =
            |side: f32| Point::new(tip.x - along.x * 6.5 + along.y * side, tip.y - along.y * 6.5 - along.x * side);
        let shaft = Node::line(points).stroke(ink, width);
        let head = Node::polygon(vec![tip, barb(3.2), barb(-3.2)]).fill(ink).stroke(ink, width);
        let mut parts = vec![if way == Way::Locked { shaft.dashed() } else { shaft }.key(0), head.key(1)];
        if way == Way::Locked {
            let shackle = Node::circle(0.0, -3.0, 3.2).fill(Ink::Surface).stroke(Ink::Text, 1.4);
            parts.push(
                Node::group(middle.x, middle.y, vec![shackle, Node::rect(-5.0, -2.0, 10.0, 8.0, 1.5).fill(Ink::Text)])
                    .key(2),
            );
        }
        let key = self.places[from].key.wrapping_mul(0x9e37_79b1) ^ self.places[to].key;
        Node::group(0.0, 0.0, parts).alpha(if way == Way::Idle { 0.6 } else { 1.0 }).key(key)
    }

    fn place(&self, place: &Place, pointed_at: bool) -> Node {
        let (Point { x, y }, frame) = (self.half, self.area(Point::default(), 0.0).node(8.0));
        let frame = match (pointed_at, place.visited) {
            (true, _) => frame.fill(Ink::Well).stroke(Ink::Accent, 2.0).dashed(),
            (false, true) => frame.fill(Ink::Well).stroke(Ink::Blue, 1.4),
            (false, false) => frame.fill(Ink::Paper).stroke(Ink::Line, 1.4),
        };
        let (width, raised) = (2.0 * x - 8.0, if place.detail.is_empty() { 0.0 } else { 9.0 });
        let mut parts = vec![frame, label(0.0, -raised, 14.0, &place.name, width)];
        if !place.detail.is_empty() {
            parts.push(label(0.0, 11.0, 11.5, &place.detail, width).fill(Ink::Muted));
        }
        let sign = |ink, sign| {
            Node::group(
                0.0,
                0.0,
                vec![Node::circle(0.0, 0.0, 7.5).fill(ink), Node::label(0.0, 0.0, 12.0, sign).fill(Ink::White).bold()],
            )
        };
        let mark = match place.mark {
            Mark::None => None,
            Mark::Win => Some(piece(2, 9.0)),
            Mark::Loss => Some(sign(Ink::Red, Text::new("×", "×"))),
            Mark::End => Some(Node::group(0.0, 0.0, vec![Node::rect(-5.5, -5.5, 11.0, 11.0, 2.0).fill(Ink::Muted)])),
        };
        parts.extend(mark.map(|mark| mark.at(x - 3.0, 2.0 - y)));
        if place.faulty {
            let corners = vec![Point::new(0.0, -10.0), Point::new(10.0, 7.0), Point::new(-10.0, 7.0)];
            let warning = Node::label(0.0, 1.0, 12.0, Text::new("!", "!")).fill(Ink::White).bold();
            parts.push(Node::group(4.0 - x, 1.0 - y, vec![Node::polygon(corners).fill(Ink::Purple), warning]));
        }
        if place.hidden_links > 0 {
            parts.push(Node::rect(x - 26.0, y - 6.0, 28.0, 14.0, 7.0).fill(Ink::Surface).stroke(Ink::Line, 1.0));
            let count = Text::plain(format_args!("+{}", place.hidden_links));
            parts.push(Node::label(x - 12.0, y + 1.0, 11.0, count).fill(Ink::Muted));
        }
        Node::group(place.at.x, place.at.y, parts).key(place.key)
    }

    /// Draws the graph with the player at the place whose key is `here`. `pointed_at` is hovered or hinted.
    pub fn draw(&self, scene: &mut Scene, here: u32, pointed_at: Option<&Action>) {
        let board = Area::new(4.0, 4.0, scene.width - 8.0, scene.height - 8.0);
        let mut places = Vec::new();
        for place in &self.places {
            places.push(self.place(place, pointed_at.is_some() && place.action.as_ref() == pointed_at));
            if let Some(action) = &place.action {
                scene.on_click(self.area(place.at, 4.0), action.clone());
            }
        }
        let ring = self
            .index(here)
            .map(|index| self.area(self.places[index].at, 2.5).node(10.0).stroke(Ink::Accent, 3.5).key(0));
        let layers = vec![
            Node::group(0.0, 0.0, self.links.iter().map(|link| self.arrow(link, board)).collect()).key(0),
            Node::group(0.0, 0.0, ring.into_iter().collect()).key(1),
            Node::group(0.0, 0.0, places).key(2),
        ];
        scene.add(Node::group(0.0, 0.0, layers).key(scene.nodes.len() as u32));
    }
}
