//! What a screen is: keyed shapes, regions that take the pointer, and declared controls.
//!
//! A game's [`View`] turns a state into a [`Screen`]. The page paints its [`Scene`] on a canvas and
//! renders its [`Control`]s as real DOM; `ashdeck figure` writes the same scene as SVG. Floats are
//! welcome here, because nothing flows back to the rules except op strings.

mod canvas;
pub(crate) mod chart;
mod control;
mod host;
mod node;
pub(crate) mod palette;
mod piece;
pub(crate) mod presenter;
mod screen;
pub(crate) mod svg;
pub(crate) mod tween;
mod typeset;
mod view;

pub use canvas::{Action, Area, Scene};
pub(crate) use canvas::{Grip, Region};
pub(crate) use control::Widget;
pub use control::{Control, Table};
#[doc(hidden)]
pub use host::{Charset, Device, Effect, MemoryDevice};
pub use host::{Host, Input, Phase, Pointer};
pub(crate) use node::Shape;
pub use node::{Align, Ease, Node, Point, Pose};
pub use palette::{Ink, Theme};
pub use piece::piece;
pub use screen::{Screen, Tools};
pub(crate) use typeset::{BASELINE, FONT, fitted_size};
pub use typeset::{paragraph, text_width};
pub use view::{Context, View};
