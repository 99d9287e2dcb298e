//! The inserts of Chapbook that make links, such as `{link to: 'Cellar', label: 'Go down'}`. The rest stay as text.

use super::code::{self, Target};
use super::markup::Reader;

impl Reader<'_> {
    /// Reads an insert at the start of `text`, and returns what follows it.
    pub(super) fn chapbook<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        const LINKING: [&str; 5] = ["link to", "back link", "restart link", "embed passage", "reveal link"];
        let inside = text.strip_prefix('{')?;
        let insert = LINKING.into_iter().find(|insert| inside.starts_with(insert))?;
        let (properties, rest) = self.seek("{", || code::arguments(inside, "}"))?;
        let property = |name: &str| properties.iter().find_map(|own| Some(own.strip_prefix(name)?.split_once(':')?.1));
        let label = property("label").map(|label| self.words(label));
        match (insert, property(insert)) {
            ("link to", Some(target)) => self.shown_link(&label.unwrap_or(self.words(target)), self.evaluate(target)),
            ("back link", _) => self.shown_link(&label.unwrap_or_default(), vec![Target::Back]),
            ("restart link", _) => self.shown_link(&label.unwrap_or_default(), vec![Target::Restart]),
            ("embed passage", Some(passage)) => self.include(self.evaluate(passage)),
            ("reveal link", Some(words)) => {
                self.write(&self.words(words));
                self.needs_space = true;
                self.include(property("passage").map_or(Vec::new(), |passage| self.evaluate(passage)));
                self.print(property("text").unwrap_or(""));
            }
            _ => return None,
        }
        Some(rest)
    }
}
