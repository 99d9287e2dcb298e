//! The ids that authors give to rooms, nodes and items.

use crate::kernel::error::excerpt;
use crate::{Result, Text, error, text};
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// Characters in an id.
pub(super) const LONGEST_ID: usize = 200;

/// Numbers by name.
#[derive(Default)]
pub(super) struct Names(BTreeMap<String, u32>);

impl Names {
    pub fn get(&self, name: &str) -> Option<u32> {
        self.0.get(name).copied()
    }

    /// The number of `name`, which is the next unused one if the name is new.
    pub fn number(&mut self, name: &str) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(name.to_owned()).or_insert(next)
    }

    /// Numbers an id that must be new and not blank.
    pub fn declare(&mut self, id: &str) -> Result<u32> {
        if id.trim().is_empty() {
            return Err(error!("缺少 id", "the id is missing"));
        }
        if self.get(id).is_some() {
            let id = excerpt(id);
            return Err(error!("id“{id}”用了两次", "the id \"{id}\" is used twice"));
        }
        Ok(self.number(id))
    }

    /// Where play begins: at `id`, or at the first place if that is empty.
    pub fn start(&self, id: &str) -> Result<u32> {
        self.get(id).or(id.is_empty().then_some(0)).ok_or_else(|| {
            let id = excerpt(id);
            error!("起点“{id}”不存在", "the start \"{id}\" does not exist")
        })
    }
}

/// Ids in quotes, and a count of the rest if there are very many.
pub(super) fn quoted_list(ids: &[impl AsRef<str>]) -> Text {
    const MOST_LISTED: usize = 100;
    let quoted = |id: &str| text!("“{id}”", "\"{id}\"");
    let listed = Text::list(&ids.iter().take(MOST_LISTED).map(|id| quoted(id.as_ref())).collect::<Vec<_>>());
    match ids.len().saturating_sub(MOST_LISTED) {
        0 => listed,
        more => text!("{listed}，另有 {more} 个", "{listed} and {more} more", listed = listed),
    }
}

/// Words without their accents, which keyboards and files write in more than one way.
pub(super) fn unaccented(words: &str) -> String {
    words.nfd().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)).collect()
}

/// `name`, or `id` in whichever language has none.
pub(super) fn or_id(name: &Text, id: &str) -> Text {
    Text::each(|lang| if name.get(lang).is_empty() { id } else { name.get(lang) }.to_owned())
}

/// Gives an entry that lacks them an id such as `room4` and a name, so that a blank one can be added in the Spec form.
pub(super) fn fill_blanks(id: &mut String, name: &mut Text, kind: &str, index: usize) {
    if id.is_empty() {
        *id = format!("{kind}{index}");
    }
    *name = or_id(name, id);
}
