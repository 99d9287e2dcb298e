//! Writes a scene as SVG: the same bytes on every host.

use super::chart::decimal;
use super::{Align, BASELINE, FONT, Ink, Node, Point, Scene, Shape, Theme, fitted_size};
use crate::Lang;
use crate::kernel::hash::portable_hash;

/// User text as XML character data or an attribute value. Characters that XML forbids are replaced.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(letter),
        }
    }
    escaped
}

fn short(value: f32) -> String {
    decimal(value.into(), 2)
}

fn pair(point: &Point) -> String {
    format!("{} {}", short(point.x), short(point.y))
}

/// A whole SVG document, on the theme's paper.
pub(crate) fn document(scene: &Scene, lang: Lang, theme: Theme) -> String {
    let mut writer = Writer { lang, theme, out: String::new(), groups: Vec::new() };
    scene.nodes.iter().for_each(|node| writer.node(node));
    let (width, height) = (short(scene.width), short(scene.height));
    let (title, paper) = (escape(scene.description.get(lang)), Ink::Paper.css(theme));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" role=\"img\" \
         font-family=\"{FONT}\" fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{paper}\"/>\n{}</svg>\n",
        writer.out
    )
}

struct Writer {
    lang: Lang,
    theme: Theme,
    out: String,
    groups: Vec<u64>,
}

impl Writer {
    fn node(&mut self, node: &Node) {
        if node.pose.alpha <= 0.0 || node.pose.scale <= 0.0 {
            return;
        }
        let (place, paint) = (placement(node), self.paint(node));
        // A nested viewport clips without an id, so two figures can be inlined in one page.
        if let Some(size) = node.clip {
            self.out += &format!("<g{place}><svg width=\"{}\" height=\"{}\">\n", short(size.x), short(size.y));
        }
        let attributes = if node.clip.is_some() { paint } else { place + &paint };
        self.shape(&node.shape, &attributes);
        if node.clip.is_some() {
            self.out += "</svg></g>\n";
        }
    }

    fn shape(&mut self, shape: &Shape, attributes: &str) {
        let path = |data: String| format!("<path d=\"{data}\"{attributes}/>\n");
        let element = match shape {
            Shape::Rect { width, height, corner } => {
                let (width, height) = (width.max(0.0), height.max(0.0));
                let corner = corner.min(width / 2.0).min(height / 2.0);
                format!(
                    "<rect width=\"{}\" height=\"{}\" rx=\"{}\"{attributes}/>\n",
                    short(width),
                    short(height),
                    short(corner)
                )
            }
            Shape::Circle { radius } => format!("<circle r=\"{}\"{attributes}/>\n", short(radius.max(0.0))),
            Shape::Path { points, .. } if points.is_empty() => return,
            Shape::Path { points, closed } => path(format!(
                "M{}{}",
                points.iter().map(pair).collect::<Vec<_>>().join("L"),
                if *closed { "Z" } else { "" }
            )),
            Shape::Segments(segments) => {
                path(segments.iter().map(|[from, to]| format!("M{}L{}", pair(from), pair(to))).collect())
            }
            Shape::Dots { points, size } => {
                let (half, side) = (size / 2.0, short(*size));
                path(
                    points
                        .iter()
                        .map(|dot| format!("M{}h{side}v{side}h-{side}Z", pair(&Point::new(dot.x - half, dot.y - half))))
                        .collect(),
                )
            }
            Shape::Label { text, size, align, bold, widest } => {
                let words = text.get(self.lang);
                let size = fitted_size(words, *size, *widest);
                let anchor = match align {
                    Align::Left => "start",
                    Align::Centre => "middle",
                    Align::Right => "end",
                };
                let weight = if *bold { " font-weight=\"600\"" } else { "" };
                let (baseline, size, words) = (short(size * BASELINE), short(size), escape(words));
                format!(
                    "<text y=\"{baseline}\" font-size=\"{size}\" text-anchor=\"{anchor}\"{weight}{attributes}>{words}</text>\n"
                )
            }
            Shape::Group(children) => return self.group(children, attributes),
        };
        self.out += &element;
    }

    /// A board repeats a few pieces many times, so a group that has been drawn is used again.
    fn group(&mut self, children: &[Node], attributes: &str) {
        let before = std::mem::take(&mut self.out);
        children.iter().for_each(|child| self.node(child));
        let content = std::mem::replace(&mut self.out, before);
        // Named by its content, so that two figures inlined in one page cannot clash.
        let name = portable_hash(&content) >> 24;
        if self.groups.contains(&name) {
            self.out += &format!("<use href=\"#g{name:x}\"{attributes}/>\n");
        } else {
            self.groups.push(name);
            self.out += &format!("<g{attributes}><g id=\"g{name:x}\">\n{content}</g></g>\n");
        }
    }

    fn paint(&self, node: &Node) -> String {
        let mut paint = String::new();
        if matches!(node.shape, Shape::Group(_)) {
            return paint;
        }
        if let Some(ink) = node.fill {
            paint += &format!(" fill=\"{}\"", ink.css(self.theme));
        }
        if let Some((ink, width)) = node.stroke {
            paint += &format!(" stroke=\"{}\" stroke-width=\"{}\"", ink.css(self.theme), short(width));
            if matches!(node.shape, Shape::Label { .. }) {
                paint += " paint-order=\"stroke\"";
            }
            if node.dashed {
                paint += &format!(" stroke-dasharray=\"{}\"", short(width * 3.0));
            }
        }
        paint
    }
}

fn placement(node: &Node) -> String {
    let pose = node.pose;
    let steps = [
        (pose.at != Point::default()).then(|| format!("translate({})", pair(&pose.at))),
        (pose.turn != 0.0).then(|| format!("rotate({})", short(pose.turn))),
        (pose.scale != 1.0).then(|| format!("scale({})", decimal(pose.scale.into(), 4))),
    ];
    let transform = steps.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let mut attributes = if transform.is_empty() { transform } else { format!(" transform=\"{transform}\"") };
    if pose.alpha < 1.0 {
        attributes += &format!(" opacity=\"{}\"", short(pose.alpha));
    }
    attributes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Text;

    #[test]
    fn user_text_stays_text() {
        let hostile = Text::plain("</text><script>\"&\u{1}");
        let mut scene = Scene::new(10.0, 10.0, hostile.clone());
        scene.add(Node::label(1.0, 1.0, 4.0, hostile));
        let svg = document(&scene, Lang::En, Theme::Light);
        assert_eq!(svg.matches("&lt;/text&gt;&lt;script&gt;&quot;&amp;\u{fffd}").count(), 2);
        assert!(!svg.contains("<script"));
    }
}
