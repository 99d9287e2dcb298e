//! Small pieces that the family's pages share.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use crate::scene::{Action, Align, Context, Control, Host, Ink, Input, Node, Scene, View, chart, text_width};
use crate::{Text, text};

/// The board's width in scene units.
pub(super) fn board_width(narrow: bool) -> f32 {
    if narrow { 340.0 } else { 560.0 }
}

/// An empty board on a card.
pub(super) fn card(width: f32, height: f32, description: Text) -> Scene {
    let mut scene = Scene::new(width, height, description);
    scene.add(Node::rect(0.5, 0.5, width - 1.0, height - 1.0, 10.0).fill(Ink::Surface).stroke(Ink::Line, 1.0));
    scene
}

/// A line across the card.
pub(super) fn add_divider(scene: &mut Scene, y: f32) {
    scene.add(Node::rect(1.0, y, scene.width - 2.0, 1.0, 0.0).fill(Ink::Line));
}

/// What to mark on the board: the action under the mouse, or else the hint.
pub(super) fn pointed_at<G: View>(context: &Context<'_, G>) -> Option<Action> {
    context.hover.cloned().or_else(|| context.hint.as_ref().map(Action::op))
}

/// The first `most` characters of `text`, and the rest.
pub(super) fn split_after(text: &str, most: usize) -> (&str, &str) {
    text.split_at(text.char_indices().nth(most).map_or(text.len(), |(end, _)| end))
}

/// `text` on one line, ending in an ellipsis where it would pass `width`.
pub(super) fn clipped(text: &Text, size: f32, width: f32) -> Text {
    Text::each(|lang| {
        let (mut line, mut used) = (String::new(), 0.0);
        for letter in text.get(lang).chars().map(|letter| if letter.is_control() { ' ' } else { letter }) {
            used += text_width(letter.encode_utf8(&mut [0; 4]), size);
            if used > width {
                line.pop();
                line.push('…');
                break;
            }
            line.push(letter);
        }
        line
    })
}

/// A label that shrinks no further than 11 units, and is cut short after that.
pub(super) fn label(x: f32, y: f32, size: f32, text: &Text, width: f32) -> Node {
    Node::label(x, y, size, clipped(text, 11.0, width)).fit(width)
}

/// A quiet label that starts at `x`.
pub(super) fn caption(x: f32, y: f32, text: &Text, width: f32) -> Node {
    label(x, y, 12.0, text, width).align(Align::Left).fill(Ink::Muted)
}

/// `total / count` to two places.
pub(super) fn quotient(total: i64, count: i64) -> String {
    chart::decimal(total as f64 / count.max(1) as f64, 2)
}

pub(super) fn number(value: i64) -> Text {
    Text::plain(value)
}

pub(super) fn command(label: Text, name: &'static str) -> Control {
    Control::button(label, Action::command(name, ""))
}

/// What an ending offers. It is no op, because ops after the end are ignored.
pub(super) fn play_again() -> Control {
    command(text!("再来一次", "Begin again"), "again").primary(true)
}

pub(super) fn react_to_play_again(input: Input<'_>, host: &mut Host<'_>) {
    if let Input::Command("again", _) = input {
        host.seek(0);
    }
}
