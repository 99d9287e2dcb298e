//! A drawing, and the regions of it that take the pointer.

use super::node::{Align, Node, Point};
use super::palette::Ink;
use super::typeset::paragraph;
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

    /// The action as one string: how tests and the shell tell controls apart.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Op(op) => op.clone(),
            Self::Command(name, value) => format!("@{name} {value}").trim_end().to_owned(),
        }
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

/// What a region does with a press that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Grip {
    Click,
    /// It leaves an upward or downward touch to scroll the page.
    Swipe,
    Drag,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Region {
    pub area: Area,
    pub action: Action,
    pub grip: Grip,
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
    /// The reason on its banner.
    pub(crate) ending: Option<Text>,
}

impl Scene {
    /// An empty drawing. `description` is what a screen reader says in its place.
    pub fn new(width: f32, height: f32, description: Text) -> Self {
        Self { width, height, description, nodes: Vec::new(), regions: Vec::new(), ending: None }
    }

    /// Draws `node` over what is there.
    pub fn add(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// Makes a click or tap in `area` do `action`. Later regions lie over earlier ones.
    pub fn on_click(&mut self, area: Area, action: Action) {
        self.regions.push(Region { area, action, grip: Grip::Click });
    }

    /// Sends the view every press, drag and release that starts in `area`, as [`Pointer`](super::Pointer) input.
    /// A touch there cannot scroll the page, so keep the area as small as the thing that is dragged.
    pub fn on_drag(&mut self, area: Area, name: &'static str, value: impl Display) {
        self.regions.push(Region { area, action: Action::command(name, value), grip: Grip::Drag });
    }

    /// Like [`on_drag`](Self::on_drag), but a touch that sets off up or down scrolls the page, and the
    /// view then gets [`Phase::Cancel`](super::Phase::Cancel). So act on a move or a release, never on the press.
    pub fn on_swipe(&mut self, area: Area, name: &'static str, value: impl Display) {
        self.regions.push(Region { area, action: Action::command(name, value), grip: Grip::Swipe });
    }

    /// Says how the game ended and why, on a card over the middle of the board. Add it last.
    pub fn banner(&mut self, headline: Text, reason: Text) {
        self.banner_at(self.height / 2.0, headline, reason);
    }

    /// Like [`banner`](Self::banner), centred at the height `y`, to leave the middle of the board in view.
    pub fn banner_at(&mut self, y: f32, headline: Text, reason: Text) {
        self.place_banner(y, headline, reason);
    }

    /// Draws the banner, and returns the area that it covers.
    pub(crate) fn place_banner(&mut self, y: f32, headline: Text, reason: Text) -> Area {
        // Scenes differ in scale, so the card is laid out for one that is 360 wide.
        const WIDTH: f32 = 290.0;
        let scale = (self.width / 360.0).min(self.height / 150.0).min(1.0 + self.width / 2400.0);
        let words = paragraph(&reason, 14.0, WIDTH - 28.0, Align::Centre, Ink::Muted);
        let height = 52.0 + 19.6 * words.children().len() as f32;
        let card = vec![
            Node::rect(-WIDTH / 2.0, -height / 2.0, WIDTH, height, 12.0)
                .fill(Ink::Surface)
                .stroke(Ink::Line, 1.0)
                .alpha(0.95),
            Node::label(0.0, 24.0 - height / 2.0, 21.0, headline).bold().fit(WIDTH - 28.0),
            words.at(0.0, 51.0 - height / 2.0),
        ];
        let reach = height * scale / 2.0 + 2.0;
        let y = y.min(self.height - reach).max(reach);
        self.add(Node::group(self.width / 2.0, y, card).scale(scale).key(u32::MAX));
        self.ending = Some(reason);
        Area::new((self.width - WIDTH * scale) / 2.0, y - height * scale / 2.0, WIDTH * scale, height * scale)
    }

    pub(crate) fn region_at(&self, point: Point) -> Option<&Region> {
        self.regions.iter().rev().find(|region| region.area.contains(point))
    }
}
