//! Paints nodes on a canvas.

use crate::Lang;
use crate::scene::{Align, BASELINE, FONT, Node, Scene, Shape, Theme, fitted_size};
use wasm_bindgen::JsValue;
use web_sys::CanvasRenderingContext2d;

pub(super) struct Painter<'a> {
    pub context: &'a CanvasRenderingContext2d,
    pub lang: Lang,
    pub theme: Theme,
}

impl Painter<'_> {
    /// Clears the canvas and paints `nodes`, with `scene` scaled to a width of `pixels`.
    pub fn paint(&self, scene: &Scene, nodes: &[Node], pixels: f32) -> Result<(), JsValue> {
        let (context, scale) = (self.context, f64::from(pixels / scene.width));
        context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0)?;
        context.clear_rect(0.0, 0.0, f64::from(scene.width) + 2.0, f64::from(scene.height) + 2.0);
        context.set_line_join("round");
        context.set_line_cap("round");
        nodes.iter().try_for_each(|node| self.node(node, 1.0))
    }

    fn node(&self, node: &Node, inherited_alpha: f32) -> Result<(), JsValue> {
        let (context, pose) = (self.context, node.pose);
        let alpha = inherited_alpha * pose.alpha.min(1.0);
        if alpha <= 0.0 || pose.scale <= 0.0 {
            return Ok(());
        }
        context.save();
        context.translate(pose.at.x.into(), pose.at.y.into())?;
        if pose.turn != 0.0 || pose.scale != 1.0 {
            context.rotate(pose.turn.to_radians().into())?;
            context.scale(pose.scale.into(), pose.scale.into())?;
        }
        if let Some(size) = node.clip {
            context.begin_path();
            context.rect(0.0, 0.0, size.x.into(), size.y.into());
            context.clip();
        }
        let painted = match &node.shape {
            Shape::Group(children) => children.iter().try_for_each(|child| self.node(child, alpha)),
            _ => self.leaf(node, alpha),
        };
        context.restore();
        painted
    }

    fn leaf(&self, node: &Node, alpha: f32) -> Result<(), JsValue> {
        let context = self.context;
        context.set_global_alpha(alpha.into());
        if let Some(ink) = node.fill {
            context.set_fill_style_str(&ink.css(self.theme));
        }
        if let Some((ink, width)) = node.stroke {
            context.set_stroke_style_str(&ink.css(self.theme));
            context.set_line_width(width.into());
            if node.dashed {
                context.set_line_dash(&js_sys::Array::of1(&(width * 3.0).into()))?;
            }
        }
        if let Shape::Label { text, size, align, bold, widest } = &node.shape {
            let words = text.get(self.lang);
            let size = fitted_size(words, *size, *widest);
            context.set_font(&format!("{} {size:.1}px {FONT}", if *bold { 600 } else { 400 }));
            context.set_text_align(match align {
                Align::Left => "left",
                Align::Centre => "center",
                Align::Right => "right",
            });
            // On a label the stroke is a halo, so it goes under the letters.
            if node.stroke.is_some() {
                context.stroke_text(words, 0.0, (size * BASELINE).into())?;
            }
            return context.fill_text(words, 0.0, (size * BASELINE).into());
        }
        context.begin_path();
        self.outline(&node.shape)?;
        if node.fill.is_some() {
            context.fill();
        }
        if node.stroke.is_some() {
            context.stroke();
        }
        Ok(())
    }

    fn outline(&self, shape: &Shape) -> Result<(), JsValue> {
        let context = self.context;
        match shape {
            Shape::Rect { width, height, corner } => {
                context.round_rect_with_f64(
                    0.0,
                    0.0,
                    width.max(0.0).into(),
                    height.max(0.0).into(),
                    corner.max(0.0).into(),
                )?;
            }
            Shape::Circle { radius } => context.arc(0.0, 0.0, radius.max(0.0).into(), 0.0, std::f64::consts::TAU)?,
            Shape::Path { points, closed } => {
                points.iter().for_each(|point| context.line_to(point.x.into(), point.y.into()));
                if *closed {
                    context.close_path();
                }
            }
            Shape::Segments(segments) => {
                for [from, to] in segments {
                    context.move_to(from.x.into(), from.y.into());
                    context.line_to(to.x.into(), to.y.into());
                }
            }
            // One path of thousands of squares is far slower to fill than the squares one by one.
            Shape::Dots { points, size } => {
                let side = f64::from(*size);
                points.iter().for_each(|dot| {
                    context.fill_rect(f64::from(dot.x) - side / 2.0, f64::from(dot.y) - side / 2.0, side, side)
                });
            }
            Shape::Label { .. } | Shape::Group(_) => {}
        }
        Ok(())
    }
}
