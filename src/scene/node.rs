//! Shapes, and where and how they are drawn.

use super::palette::Ink;
use crate::Text;

/// A place in a scene; y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The point at `radius` from the origin, `degrees` clockwise from the x axis.
    pub fn polar(radius: f32, degrees: f32) -> Self {
        // libm gives the same bits on every host.
        let (sine, cosine) = libm::sincosf(degrees.to_radians());
        Self::new(radius * cosine, radius * sine)
    }
}

/// A node's place, turn, size and opacity. Turning and scaling are about the node's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The node's origin.
    pub at: Point,
    /// Degrees clockwise.
    pub turn: f32,
    /// 1 is natural size.
    pub scale: f32,
    /// 0 is invisible, 1 opaque.
    pub alpha: f32,
}

/// How a label sits on its origin. Vertically it is always centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// How a movement spends its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Ease {
    /// Starts and ends gently.
    #[default]
    Smooth,
    /// Constant speed, for a run of short frames.
    Linear,
    /// Accelerates, then lands with a small bounce.
    Fall,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rect { width: f32, height: f32, corner: f32 },
    Circle { radius: f32 },
    Path { points: Vec<Point>, closed: bool },
    Segments(Vec<[Point; 2]>),
    Dots { points: Vec<Point>, size: f32 },
    Label { text: Text, size: f32, align: Align, bold: bool, widest: Option<f32> },
    Group(Vec<Node>),
}

/// One shape or a group of them. Nodes with equal keys in successive scenes glide into each other.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Node {
    pub(crate) shape: Shape,
    pub(crate) pose: Pose,
    pub(crate) key: Option<u32>,
    pub(crate) from: Option<Pose>,
    pub(crate) fill: Option<Ink>,
    pub(crate) stroke: Option<(Ink, f32)>,
    pub(crate) dashed: bool,
    pub(crate) clip: Option<Point>,
}

impl Node {
    fn new(x: f32, y: f32, shape: Shape) -> Self {
        let pose = Pose { at: Point::new(x, y), turn: 0.0, scale: 1.0, alpha: 1.0 };
        Self { shape, pose, key: None, from: None, fill: None, stroke: None, dashed: false, clip: None }
    }

    /// A rectangle with its top left corner at `x`, `y` and corners of radius `corner`.
    pub fn rect(x: f32, y: f32, width: f32, height: f32, corner: f32) -> Self {
        Self::new(x, y, Shape::Rect { width, height, corner })
    }

    /// A circle centred on `x`, `y`.
    pub fn circle(x: f32, y: f32, radius: f32) -> Self {
        Self::new(x, y, Shape::Circle { radius })
    }

    /// An open line through `points`.
    pub fn line(points: Vec<Point>) -> Self {
        Self::new(0.0, 0.0, Shape::Path { points, closed: false })
    }

    /// A closed shape through `points`.
    pub fn polygon(points: Vec<Point>) -> Self {
        Self::new(0.0, 0.0, Shape::Path { points, closed: true })
    }

    /// Many separate strokes as one cheap node: a grid, or walls.
    pub fn segments(segments: Vec<[Point; 2]>) -> Self {
        Self::new(0.0, 0.0, Shape::Segments(segments))
    }

    /// Many squares of side `size`, centred on `points`, as one cheap node.
    pub fn dots(points: Vec<Point>, size: f32) -> Self {
        Self::new(0.0, 0.0, Shape::Dots { points, size })
    }

    /// One line of text, centred on `x`, `y`, in [`Ink::Text`] until filled otherwise.
    pub fn label(x: f32, y: f32, size: f32, text: Text) -> Self {
        Self::new(x, y, Shape::Label { text, size, align: Align::Centre, bold: false, widest: None }).fill(Ink::Text)
    }

    /// Nodes that move, turn and fade together about `x`, `y`.
    pub fn group(x: f32, y: f32, children: Vec<Node>) -> Self {
        Self::new(x, y, Shape::Group(children))
    }

    pub(crate) fn children(&self) -> &[Node] {
        if let Shape::Group(children) = &self.shape { children } else { &[] }
    }

    /// Paints the inside.
    pub fn fill(mut self, ink: Ink) -> Self {
        self.fill = Some(ink);
        self
    }

    /// Paints the outline.
    pub fn stroke(mut self, ink: Ink, width: f32) -> Self {
        self.stroke = Some((ink, width));
        self
    }

    /// Breaks the outline into dashes.
    pub fn dashed(mut self) -> Self {
        self.dashed = true;
        self
    }

    /// Hides whatever lies outside the box from the node's origin to `width`, `height`.
    pub fn clip(mut self, width: f32, height: f32) -> Self {
        self.clip = Some(Point::new(width, height));
        self
    }

    /// Names the node among its siblings. Keyed nodes move, fade in and fade out; others just appear.
    pub fn key(mut self, key: u32) -> Self {
        self.key = Some(key);
        self
    }

    /// Moves the origin.
    pub fn at(mut self, x: f32, y: f32) -> Self {
        self.pose.at = Point::new(x, y);
        self
    }

    /// Turns clockwise about the origin.
    pub fn turn(mut self, degrees: f32) -> Self {
        self.pose.turn = degrees;
        self
    }

    /// Scales about the origin.
    pub fn scale(mut self, factor: f32) -> Self {
        self.pose.scale = factor;
        self
    }

    /// Sets the opacity.
    pub fn alpha(mut self, alpha: f32) -> Self {
        self.pose.alpha = alpha;
        self
    }

    /// Says where the node comes from, whatever the last scene held. `start` edits a copy of its pose.
    pub fn enter(mut self, start: impl FnOnce(&mut Pose)) -> Self {
        let mut pose = self.pose;
        start(&mut pose);
        self.from = Some(pose);
        self
    }

    /// Aligns a label.
    pub fn align(mut self, to: Align) -> Self {
        if let Shape::Label { align, .. } = &mut self.shape {
            *align = to;
        }
        self
    }

    /// Makes a label bold.
    pub fn bold(mut self) -> Self {
        if let Shape::Label { bold, .. } = &mut self.shape {
            *bold = true;
        }
        self
    }

    /// Shrinks a label, if it must, to stay within `width`.
    pub fn fit(mut self, width: f32) -> Self {
        if let Shape::Label { widest, .. } = &mut self.shape {
            *widest = Some(width);
        }
        self
    }
}
