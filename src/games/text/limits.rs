//! A limit on a whole world or story. Each list has its own, but their product would fill memory.

use crate::{ErrorKind, Fields, Result, Text, error};
use std::cell::Cell;

/// Rooms, exits and items together, or nodes and choices together. Each takes a few kilobytes to load,
/// and with its defaults filled in it must still fit among the values of a save.
pub(super) const MOST_PARTS: usize = 250_000;

/// Counts the parts as they are read.
#[derive(Default)]
pub(super) struct Parts(Cell<usize>);

impl Parts {
    /// A list of up to `most` entries, empty by default. Once past the limit, no more are read.
    pub fn list<T>(
        &self,
        fields: &mut Fields<'_>,
        path: &'static str,
        most: usize,
        about: Text,
        entry: fn(&mut Fields<'_>) -> T,
    ) -> Vec<T> {
        if self.is_past_limit() {
            return Vec::new();
        }
        let mut entries = fields.list(path, "[]", 0..=most, about, entry);
        entries.shrink_to_fit();
        self.add(entries.len());
        entries
    }

    /// Counts parts that were read some other way.
    pub fn add(&self, count: usize) {
        self.0.set(self.0.get() + count);
    }

    fn is_past_limit(&self) -> bool {
        self.0.get() > MOST_PARTS
    }

    /// `what` is the words for the parts counted.
    pub fn check(&self, what: &Text) -> Result<()> {
        if self.is_past_limit() {
            return Err(error!(
                "{what}合计不能超过 {MOST_PARTS} 个",
                "there are more than {MOST_PARTS} {what} in all",
                what = what
            )
            .with_kind(ErrorKind::Limit));
        }
        Ok(())
    }
}
