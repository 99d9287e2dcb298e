//! What every chart has: a size, a title, a legend and two labelled axes.

use crate::scene::chart::{Axis, Plot};
use crate::scene::{Align, Area, Ink, Node, Point, Scene, text_width};
use crate::{Lang, Result, Text, error, text};

pub(crate) const WIDTH: f32 = 420.0;
pub(crate) const HEIGHT: f32 = 290.0;
/// Series that one chart can tell apart.
pub(crate) const MOST_SERIES: usize = 8;
const SMALL: f32 = 11.0;

/// What an author has asked for in place of a chart's own words and size.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub title: Option<Text>,
    pub x_label: Option<Text>,
    pub y_label: Option<Text>,
    pub size: Option<[f32; 2]>,
}

impl Look {
    /// Reads `640x360`.
    pub fn parse_size(text: &str) -> Result<[f32; 2]> {
        let side =
            |digits: &str| digits.trim().parse::<u16>().ok().filter(|side| (160..=4000).contains(side)).map(f32::from);
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
        sides.ok_or_else(|| {
            error!(
                "应写成 宽x高，各在 160 到 4000 之间，如 640x360",
                "expected WIDTHxHEIGHT, each from 160 to 4000, as in 640x360"
            )
        })
    }
}

/// A chart's own words.
#[derive(Clone, Default)]
pub(crate) struct Labels {
    pub title: Text,
    pub x: Text,
    pub y: Text,
}

pub(crate) enum Scale {
    /// From `low` to `high`, with ticks no closer than `finest`.
    Amounts {
        low: f64,
        high: f64,
        finest: f64,
    },
    Shares {
        low: f64,
        high: f64,
    },
    /// Slot `n` is centred on `n`.
    Names(Vec<Text>),
}

impl Scale {
    /// A scale with a little room beyond the values.
    pub fn around(values: impl Iterator<Item = f64> + Clone, is_share: bool) -> Self {
        let (least, most) = bounds(values.clone());
        let room = if most > least {
            (most - least) * 0.06
        } else if is_share {
            0.05
        } else {
            1.0
        };
        let (low, high) = (least - room, most + room);
        if is_share {
            return Self::Shares { low: if least < 0.0 { low } else { low.max(0.0) }, high: high.min(most.max(1.0)) };
        }
        Self::Amounts {
            low,
            high,
            finest: if values.into_iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 },
        }
    }

    fn axis(&self, title: Text) -> Axis {
        match *self {
            Self::Amounts { low, high, finest } => Axis::numeric(low, high, finest, title),
            Self::Shares { low, high } => Axis::percent(low, high, title),
            Self::Names(ref names) => Axis { low: -0.5, high: names.len() as f64 - 0.5, ticks: Vec::new(), title },
        }
    }

    fn names(&self) -> &[Text] {
        if let Self::Names(names) = self { names } else { &[] }
    }
}

/// The least and the greatest value.
pub(crate) fn bounds(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let ends = values.filter(|value| value.is_finite()).map(|value| (value, value));
    ends.reduce(|(low, high), (value, _)| (low.min(value), high.max(value))).unwrap_or((0.0, 1.0))
}

/// One layout serves both languages.
fn widest(texts: &[Text]) -> f32 {
    texts.iter().flat_map(|text| [Lang::Zh, Lang::En].map(|lang| text_width(text.get(lang), SMALL))).fold(0.0, f32::max)
}

pub(crate) fn ink(series: usize) -> Ink {
    [Ink::Blue, Ink::Orange, Ink::Green, Ink::Purple, Ink::Red, Ink::Teal, Ink::Pink, Ink::Text][series % MOST_SERIES]
}

/// Each series has its own shape, so that a chart can be read in black and white.
pub(crate) fn marker(series: usize, at: Point) -> Node {
    let corners = |count: u8, first: f32| {
        let corner = |index| Point::polar(4.2, first + 360.0 * f32::from(index) / f32::from(count));
        Node::polygon((0..count).map(corner).collect()).at(at.x, at.y)
    };
    let shape = match series % 4 {
        0 => Node::circle(at.x, at.y, 3.0),
        1 => corners(4, 45.0),
        2 => corners(3, -90.0),
        _ => corners(4, 0.0),
    };
    if series % MOST_SERIES < 4 { shape.fill(ink(series)) } else { shape.fill(Ink::Paper).stroke(ink(series), 1.4) }
}

/// A chart with all but its data drawn.
pub(crate) struct Sheet {
    pub scene: Scene,
    pub plot: Plot,
}

/// What a [`Sheet`] is laid out from.
pub(crate) struct Layout {
    pub labels: Labels,
    pub x: Scale,
    pub y: Scale,
    /// The names of the series, if there are several.
    pub legend: Vec<Text>,
    /// Before any room for the legend and for slanted names.
    pub height: f32,
}

impl Layout {
    pub fn draw(self, look: &Look) -> Sheet {
        let own = |asked: &Option<Text>, own: Text| asked.clone().unwrap_or(own);
        let Labels { title, x, y } = self.labels;
        let (title, x_label, y_label) = (own(&look.title, title), own(&look.x_label, x), own(&look.y_label, y));
        let width = look.size.map_or(WIDTH, |size| size[0]);
        let side = widest(self.y.names()).min(width * 0.42);
        let (across, slot) = (self.x.names(), (width - side - 54.0) / self.x.names().len().max(1) as f32);
        let slant = if widest(across) > slot - 4.0 { widest(across).min(110.0) * 0.71 } else { 0.0 };
        let entry = (widest(&self.legend) + 26.0).min(width - 12.0);
        let columns = ((width - 12.0) / entry) as usize;
        let heading = if title.is_empty() { 0.0 } else { 24.0 };
        let top = heading + 16.0 * self.legend.len().div_ceil(columns.max(1)) as f32;
        let height = look.size.map_or(self.height + top - heading + slant, |size| size[1]);

        let about =
            text!("{title}（{y}；横轴是{x}）", "{title} ({y}, against {x})", title = title, x = x_label, y = y_label);
        let mut scene = Scene::new(width, height, about);
        scene.add(Node::label(width / 2.0, 13.0, 13.0, title).bold().fit(width - 12.0));
        for (index, name) in self.legend.into_iter().enumerate() {
            let at =
                Point::new(14.0 + entry * (index % columns) as f32, heading + 8.0 + 16.0 * (index / columns) as f32);
            scene.add(marker(index, at));
            scene.add(Node::label(at.x + 9.0, at.y, SMALL, name).align(Align::Left).fit(entry - 22.0));
        }

        let left = (side - 14.0).max(slant - 24.0 - slot / 2.0).max(0.0);
        let frame = Area::new(left, top, width - left, (height - top - slant).max(80.0));
        let plot = Plot::new(frame, self.x.axis(Text::default()), self.y.axis(y_label));
        plot.draw_axes(&mut scene);
        let Area { x: edge, y: roof, width: inner, height: depth } = plot.area;
        scene.add(
            Node::label(edge + inner / 2.0, roof + depth + slant + 31.0, 12.0, x_label).fill(Ink::Muted).fit(inner),
        );
        for (place, name) in spaced(across, inner) {
            let (x, y) = (plot.point(place, 0.0).x, roof + depth);
            let label = Node::label(x, y + 12.0, SMALL, name).fill(Ink::Muted);
            scene.add(if slant > 0.0 { label.align(Align::Right).fit(110.0).turn(-45.0) } else { label });
        }
        for (place, name) in spaced(self.y.names(), depth) {
            let y = plot.point(0.0, place).y;
            scene.add(Node::label(edge - 6.0, y, SMALL, name).fill(Ink::Muted).align(Align::Right).fit(side));
        }
        Sheet { scene, plot }
    }
}

/// As many of the names, with their slots, as fit along an axis.
fn spaced(names: &[Text], length: f32) -> impl Iterator<Item = (f64, Text)> {
    let stride = (names.len() as f32 * 13.0 / length).ceil().max(1.0) as usize;
    names.iter().enumerate().step_by(stride).map(|(slot, name)| (slot as f64, name.clone()))
}
