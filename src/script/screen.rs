//! What a kernel's view returns, as the shapes and controls of any other game. `web/kernel/kernel.d.ts` has its types.

use super::words::{Words, texts};
use crate::kernel::error::unknown;
use crate::kernel::hash::portable_hash;
use crate::scene::palette::PALETTE;
use crate::scene::{Action, Align, Area, Control, Ease, Ink, Node, Point, Scene, Screen, Table, paragraph, piece};
use crate::{Result, Text, error, text};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// The command that selects.
pub(super) const SELECT: &str = "select";
const KEYS: &str = " ,Enter,ArrowUp,ArrowDown,ArrowLeft,ArrowRight,0,1,2,3,4,5,6,7,8,9,a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z";

/// What decides whether a button is greyed out or marked.
pub(super) struct Offer<'a> {
    pub legal: &'a [String],
    pub hint: Option<&'a String>,
    pub selected: Option<&'a String>,
}

fn action(op: Option<String>, select: Option<String>) -> Option<Action> {
    op.map(Action::Op).or(select.map(|value| Action::Command(SELECT, value)))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OwnShape {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    key: Option<Value>,
    fill: Option<String>,
    stroke: Option<String>,
    stroke_width: Option<f32>,
    #[serde(default)]
    dashed: bool,
    #[serde(default)]
    turn: f32,
    scale: Option<f32>,
    alpha: Option<f32>,
    op: Option<String>,
    select: Option<String>,
    #[serde(flatten)]
    form: Form,
}

#[derive(Deserialize)]
#[serde(tag = "shape", rename_all = "camelCase", deny_unknown_fields)]
enum Form {
    Rect { width: f32, height: f32, corner: Option<f32> },
    Circle { radius: f32 },
    Piece { kind: usize, radius: f32 },
    Line { points: Vec<[f32; 2]> },
    Polygon { points: Vec<[f32; 2]> },
    Segments { segments: Vec<[[f32; 2]; 2]> },
    Dots { points: Vec<[f32; 2]>, size: f32 },
    Label { text: Words, size: Option<f32>, align: Option<Align>, bold: Option<bool>, width: Option<f32> },
    Paragraph { text: Words, size: Option<f32>, align: Option<Align>, width: f32 },
    Group { shapes: Vec<OwnShape> },
}

fn ink(name: &str) -> Result<Ink> {
    let found = PALETTE.iter().find(|(_, own, _)| *own == name).map(|(ink, ..)| *ink);
    found.ok_or_else(|| unknown(&text!("颜色", "ink"), name, &PALETTE.map(|(_, name, _)| name)))
}

impl OwnShape {
    /// Also gives `scene` the regions. `origin` and `zoom` are those of the groups around it.
    fn node(self, scene: &mut Scene, origin: Point, zoom: f32) -> Result<Node> {
        let point = |[x, y]: [f32; 2]| Point::new(x, y);
        let points = |all: Vec<[f32; 2]>| Vec::from_iter(all.into_iter().map(point));
        let (fill, scale) = (self.fill.as_deref().map(ink).transpose()?, self.scale.unwrap_or(1.0));
        let (at, zoom) = (Point::new(origin.x + zoom * self.x, origin.y + zoom * self.y), zoom * scale);
        let is_line = matches!(self.form, Form::Line { .. } | Form::Segments { .. });
        if let Some(action) = action(self.op, self.select) {
            let area = match self.form {
                Form::Rect { width, height, .. } => Area::new(at.x, at.y, zoom * width, zoom * height),
                Form::Circle { radius } | Form::Piece { radius, .. } => Area::around(at, zoom * radius),
                _ => {
                    return Err(error!(
                        "只有 rect、circle 和 piece 可以点",
                        "only a rect, a circle or a piece takes a tap"
                    ));
                }
            };
            scene.on_click(area, action);
        }
        let mut node = match self.form {
            Form::Rect { width, height, corner } => {
                Node::rect(0.0, 0.0, width.max(0.0), height.max(0.0), corner.unwrap_or(0.0).max(0.0))
            }
            Form::Circle { radius } => Node::circle(0.0, 0.0, radius.max(0.0)),
            Form::Piece { kind, radius } => piece(kind % 16, radius.max(0.0)),
            Form::Line { points: all } => Node::line(points(all)),
            Form::Polygon { points: all } => Node::polygon(points(all)),
            Form::Segments { segments } => Node::segments(segments.into_iter().map(|ends| ends.map(point)).collect()),
            Form::Dots { points: all, size } => Node::dots(points(all), size),
            Form::Label { text, size, align, bold, width } => {
                let label = Node::label(0.0, 0.0, size.unwrap_or(15.0), text.0).align(align.unwrap_or(Align::Centre));
                let label = if bold == Some(true) { label.bold() } else { label };
                width.into_iter().fold(label, Node::fit)
            }
            Form::Paragraph { text, size, align, width } => {
                paragraph(&text.0, size.unwrap_or(15.0), width, align.unwrap_or(Align::Left), fill.unwrap_or(Ink::Text))
            }
            Form::Group { shapes } => Node::group(
                0.0,
                0.0,
                shapes.into_iter().map(|shape| shape.node(scene, at, zoom)).collect::<Result<_>>()?,
            ),
        };
        let stroke = self.stroke.as_deref().map(ink).transpose()?.or(is_line.then_some(Ink::Text));
        node.fill = fill.or(node.fill);
        node.stroke = stroke.map(|ink| (ink, self.stroke_width.unwrap_or(1.5)));
        node.dashed = self.dashed;
        node.key = self.key.map(|key| portable_hash(&key.to_string()) as u32);
        Ok(node.at(self.x, self.y).turn(self.turn).scale(scale).alpha(self.alpha.unwrap_or(1.0).clamp(0.0, 1.0)))
    }
}

fn scene([width, height]: [f32; 2], shapes: Vec<OwnShape>, description: Text) -> Result<Scene> {
    if ![width, height].iter().all(|side| (1.0..=10_000.0).contains(side)) {
        return Err(error!("width 和 height 应在 1 到 10000 之间", "width and height must be from 1 to 10000"));
    }
    let mut scene = Scene::new(width, height, description);
    scene.nodes =
        shapes.into_iter().map(|shape| shape.node(&mut scene, Point::default(), 1.0)).collect::<Result<_>>()?;
    Ok(scene)
}

#[derive(Deserialize)]
#[serde(tag = "control", rename_all = "camelCase", deny_unknown_fields)]
enum OwnControl {
    Heading { text: Words },
    Paragraph { text: Words },
    Note { text: Words },
    Code { text: Words },
    Button { text: Words, op: Option<String>, select: Option<String>, primary: Option<bool>, repeats: Option<bool> },
    Toggle { text: Words, op: String, value: bool },
    Number { text: Words, op: String, value: i64, min: i64, max: i64, submit: Option<Words> },
    Select { text: Words, op: String, value: String, options: Vec<(String, Words)> },
    Prompt { text: Words, op: Option<String> },
    Log { rows: Option<u16> },
    Readouts { items: Vec<(Words, Words)> },
    List { items: Vec<Words> },
    Table { text: Option<Words>, header: Vec<Words>, rows: Vec<Vec<Words>> },
    Figure { width: f32, height: f32, shapes: Vec<OwnShape>, description: Option<Words> },
    Row { controls: Vec<OwnControl> },
    Details { text: Words, controls: Vec<OwnControl> },
}

fn controls(own: Vec<OwnControl>, offer: &Offer<'_>) -> Result<Vec<Control>> {
    own.into_iter().map(|control| control.control(offer)).collect()
}

impl OwnControl {
    fn control(self, offer: &Offer<'_>) -> Result<Control> {
        Ok(match self {
            Self::Heading { text } => Control::heading(text.0),
            Self::Paragraph { text } => Control::paragraph(text.0),
            Self::Note { text } => Control::note(text.0),
            Self::Code { text } => Control::code(text.0),
            Self::Button { text, op, select, primary, repeats } => {
                let is_marked =
                    op.is_some() && op.as_ref() == offer.hint || select.is_some() && select.as_ref() == offer.selected;
                let is_open = op.as_ref().is_none_or(|op| offer.legal.contains(op));
                let action =
                    action(op, select).ok_or_else(|| error!("按钮需要 op 或 select", "a button needs op or select"))?;
                let button = Control::button(text.0, action).enabled(is_open).repeats(repeats == Some(true));
                button.primary(is_marked || offer.hint.is_none() && primary == Some(true))
            }
            Self::Toggle { text, op, value } => Control::toggle(text.0, value, Action::Op(op)),
            Self::Number { text, op, value, min, max, submit } => {
                let number = Control::number(text.0, min..=max.max(min), value, Action::Op(op));
                submit.into_iter().fold(number, |number, label| number.submit(label.0))
            }
            Self::Select { text, op, value, options } => {
                let options = options.into_iter().map(|(value, label)| (value, label.0));
                Control::select(text.0, options.collect(), value, Action::Op(op))
            }
            Self::Prompt { text, op } => Control::prompt(text.0, Action::Op(op.unwrap_or_default())),
            Self::Log { rows } => Control::log(rows.unwrap_or(5)),
            Self::Readouts { items } => {
                Control::readouts(items.into_iter().map(|(name, value)| (name.0, value.0)).collect())
            }
            Self::List { items } => Control::list(texts(items)),
            Self::Table { text, header, rows } => Control::table(Table {
                caption: text.unwrap_or_default().0,
                header: texts(header),
                rows: rows.into_iter().map(texts).collect(),
            }),
            Self::Figure { width, height, shapes, description } => Control::figure(scene(
                [width, height],
                shapes,
                description.map_or(text!("插图", "A figure"), |words| words.0),
            )?),
            Self::Row { controls: own } => Control::row(controls(own, offer)?),
            Self::Details { text, controls: own } => Control::details(text.0, controls(own, offer)?),
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Banner {
    title: Words,
    reason: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a screen")]
pub(super) struct OwnScreen {
    width: f32,
    height: f32,
    shapes: Vec<OwnShape>,
    description: Option<Words>,
    status: Option<Words>,
    controls: Option<Vec<OwnControl>>,
    #[serde(default)]
    aside: Vec<OwnControl>,
    banner: Option<Banner>,
    #[serde(default)]
    keys: BTreeMap<String, String>,
    millis: Option<u32>,
    #[serde(default)]
    ease: Ease,
}

impl OwnScreen {
    pub fn has_controls(&self) -> bool {
        self.controls.is_some()
    }

    /// `status` and `usual` stand in for what the view leaves out.
    pub fn screen(self, offer: &Offer<'_>, status: Text, usual: Vec<Control>) -> Result<Screen> {
        let status = self.status.map_or(status, |words| words.0);
        let description = self.description.map_or(status.clone(), |words| words.0);
        let mut screen = Screen::new(scene([self.width, self.height], self.shapes, description)?, status);
        if let Some(Banner { title, reason }) = self.banner {
            screen.scene.banner(title.0, reason.0);
        }
        screen.controls = self.controls.map_or(Ok(usual), |own| controls(own, offer))?;
        screen.aside = controls(self.aside, offer)?;
        (screen.millis, screen.ease) = (self.millis.unwrap_or(screen.millis).min(10_000), self.ease);
        for (key, op) in self.keys {
            let known = KEYS.split(',').find(|own| *own == key);
            let valid = || Vec::from_iter(KEYS.split(','));
            screen.on_key(known.ok_or_else(|| unknown(&text!("按键", "key"), &key, &valid()))?, Action::Op(op));
        }
        Ok(screen)
    }
}
