//! Controls that a view declares and the page renders as real, accessible DOM.

use super::canvas::{Action, Scene};
use crate::Text;
use std::ops::RangeInclusive;

/// Rows of text under a header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// What the table shows.
    pub caption: Text,
    /// The column names.
    pub header: Vec<Text>,
    /// The cells, row by row.
    pub rows: Vec<Vec<Text>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Widget {
    Heading,
    Paragraph,
    Note,
    Code,
    Button,
    Toggle(bool),
    Number { range: RangeInclusive<i64>, value: i64 },
    Select { options: Vec<(String, Text)>, value: String },
    Field { value: String, rows: u8 },
    Prompt,
    Log(u16),
    Readouts(Vec<(Text, Text)>),
    List(Vec<Text>),
    Table(Table),
    Figure(Scene),
    Row(Vec<Control>),
    Details(Vec<Control>),
}

/// One piece of the page outside the board.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Control {
    pub(crate) widget: Widget,
    pub(crate) label: Text,
    pub(crate) action: Option<Action>,
    pub(crate) submit: Option<Text>,
    pub(crate) primary: bool,
    pub(crate) enabled: bool,
    pub(crate) repeats: bool,
}

impl Control {
    fn new(widget: Widget, label: Text, action: Option<Action>) -> Self {
        Self { widget, label, action, submit: None, primary: false, enabled: true, repeats: false }
    }

    /// A small heading.
    pub fn heading(text: Text) -> Self {
        Self::new(Widget::Heading, text, None)
    }

    /// Running text. Line breaks are kept.
    pub fn paragraph(text: Text) -> Self {
        Self::new(Widget::Paragraph, text, None)
    }

    /// Smaller, quieter text.
    pub fn note(text: Text) -> Self {
        Self::new(Widget::Note, text, None)
    }

    /// Text to copy, in a fixed-width face.
    pub fn code(text: Text) -> Self {
        Self::new(Widget::Code, text, None)
    }

    /// A button.
    pub fn button(label: Text, action: Action) -> Self {
        Self::new(Widget::Button, label, Some(action))
    }

    /// A checkbox; its value is `true` or `false`.
    pub fn toggle(label: Text, on: bool, action: Action) -> Self {
        Self::new(Widget::Toggle(on), label, Some(action))
    }

    /// A slider with steppers. It acts as it changes, unless given a [`submit`](Self::submit) button.
    pub fn number(label: Text, range: RangeInclusive<i64>, value: i64, action: Action) -> Self {
        Self::new(Widget::Number { range, value }, label, Some(action))
    }

    /// A drop-down of values and their labels. It acts as it changes, unless given a button.
    pub fn select(label: Text, options: Vec<(String, Text)>, value: impl ToString, action: Action) -> Self {
        Self::new(Widget::Select { options, value: value.to_string() }, label, Some(action))
    }

    /// Editable text of `rows` lines that keeps its content. It acts when left, or by its button.
    pub fn field(label: Text, value: &str, rows: u8, action: Action) -> Self {
        Self::new(Widget::Field { value: value.to_owned(), rows }, label, Some(action))
    }

    /// A command line: it acts on Enter, then clears. It has history and is safe for input methods.
    pub fn prompt(label: Text, action: Action) -> Self {
        Self::new(Widget::Prompt, label, Some(action))
    }

    /// The playthrough's newest event lines, `rows` high, announced to screen readers.
    pub fn log(rows: u16) -> Self {
        Self::new(Widget::Log(rows), Text::new("记录", "Log"), None)
    }

    /// A grid of labelled values.
    pub fn readouts(pairs: Vec<(Text, Text)>) -> Self {
        Self::new(Widget::Readouts(pairs), Text::default(), None)
    }

    /// A bulleted list.
    pub fn list(items: Vec<Text>) -> Self {
        Self::new(Widget::List(items), Text::default(), None)
    }

    /// A table.
    pub fn table(table: Table) -> Self {
        Self::new(Widget::Table(table), Text::default(), None)
    }

    /// A second drawing, such as a chart. It takes the pointer but is not animated.
    pub fn figure(scene: Scene) -> Self {
        Self::new(Widget::Figure(scene), Text::default(), None)
    }

    /// Controls side by side, wrapping when narrow.
    pub fn row(children: Vec<Control>) -> Self {
        Self::new(Widget::Row(children), Text::default(), None)
    }

    /// Controls folded under a title.
    pub fn details(title: Text, children: Vec<Control>) -> Self {
        Self::new(Widget::Details(children), title, None)
    }

    /// Holds the value back until a button with this label is pressed.
    pub fn submit(mut self, label: Text) -> Self {
        self.submit = Some(label);
        self
    }

    /// Marks the main or the selected button.
    pub fn primary(mut self, primary: bool) -> Self {
        self.primary = primary;
        self
    }

    /// Greys the control out when false.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.enabled = enabled;
        self
    }

    /// Lets a button be tapped fast on purpose. The page drops the second half of any other double tap.
    pub fn repeats(mut self, repeats: bool) -> Self {
        self.repeats = repeats;
        self
    }

    /// This control and all inside it, depth first.
    pub(crate) fn walk<'a>(&'a self, found: &mut Vec<&'a Control>) {
        found.push(self);
        if let Widget::Row(children) | Widget::Details(children) = &self.widget {
            children.iter().for_each(|child| child.walk(found));
        }
    }
}
