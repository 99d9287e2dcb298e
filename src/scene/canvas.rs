//! A drawing, and the regions of it that take the pointer.

use super::node::{Node, Point};
use crate::Text;
use std::fmt::Display;

/// What a click, key or control does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Plays an op. A control with a value appends it after a space.
    Op(String),
    /// Goes to the view's [`react`](super::View::react) as a name and a value.
    /// A control with a value puts its own in place of this one.
    Command(&'static str, String),
}

impl Action {
    /// Plays `op`.
    pub fn op(op: impl Display) -> Self {
        Self::Op(op.to_string())
    }

    /// Sends the view a command; pass `""` if it has no value.
    pub fn command(name: &'static str, value: impl Display) -> Self {
        Self::Command(name, value.to_string())
    }
}

/// A box in scene coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// The box with its top left corner at `x`, `y`.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The square that reaches `radius` each way from `centre`.
    pub fn around(centre: Point, radius: f32) -> Self {
        Self::new(centre.x - radius, centre.y - radius, radius * 2.0, radius * 2.0)
    }

    /// Whether `point` is inside.
    pub fn contains(&self, point: Point) -> bool {
        (self.x..self.x + self.width).contains(&point.x) && (self.y..self.y + self.height).contains(&point.y)
    }

    /// The box as a rectangle to draw.
    pub fn node(&self, corner: f32) -> Node {
        Node::rect(self.x, self.y, self.width, self.height, corner)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Region {
    pub area: Area,
    pub action: Action,
    pub draggable: bool,
}

/// A drawing of a fixed size, which the host scales to fit. One unit is about one CSS pixel when
/// the scene is 560 wide on a desktop or 340 wide on a phone.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) description: Text,
    pub(crate) nodes: Vec<Node>,
    pub(crate) regions: Vec<Region>,
}

impl Scene {
    /// An empty drawing. `description` is what a screen reader says in its place.
    pub fn new(width: f32, height: f32, description: Text) -> Self {
        Self { width, height, description, nodes: Vec::new(), regions: Vec::new() }
    }

    /// Draws `node` over what is there.
    pub fn add(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// Makes a click or tap in `area` do `action`. Later regions lie over earlier ones.
    pub fn on_click(&mut self, area: Area, action: Action) {
        self.regions.push(Region { area, action, draggable: false });
    }

    /// Sends the view every press, drag and release that starts in `area`, as [`Pointer`](super::Pointer) input.
    pub fn on_drag(&mut self, area: Area, name: &'static str, value: impl Display) {
        self.regions.push(Region { area, action: Action::command(name, value), draggable: true });
    }

    pub(crate) fn region_at(&self, point: Point) -> Option<&Region> {
        self.regions.iter().rev().find(|region| region.area.contains(point))
    }
}
