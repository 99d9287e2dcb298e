//! The whole story, as the reading of one passage needs it: the other passages, widgets and scripts.

use super::code::{self, Target};
use super::format::{Format, Role};
use super::passages::Source;
use super::sugarcube;
use crate::kernel::error::excerpt;
use crate::{Result, error};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

/// Bytes of included passages and widgets that are read. Inclusion can multiply a small file without bound.
const MOST_INCLUDED: usize = 128 << 20;

pub(super) struct Library<'a> {
    pub format: Format,
    pub passages: &'a [Source],
    pub roles: Vec<Role>,
    by_name: BTreeMap<&'a str, usize>,
    pub widgets: BTreeMap<String, &'a str>,
    /// The strings in the story's JavaScript: among them, the macros that it adds and the passages that it uses.
    pub script_words: BTreeSet<String>,
    /// Whether that JavaScript can send the reader to a passage.
    pub script_jumps: bool,
    included_bytes: Cell<usize>,
}

impl<'a> Library<'a> {
    pub fn new(format: Format, passages: &'a [Source]) -> Result<Self> {
        let roles: Vec<Role> = passages.iter().map(|source| format.role(source)).collect();
        let with_role = |role| passages.iter().zip(&roles).filter(move |(_, own)| **own == role).map(|(one, _)| one);
        let mut by_name = BTreeMap::new();
        for (index, source) in passages.iter().enumerate() {
            let known: &mut usize = by_name.entry(source.name.as_str()).or_insert(index);
            if *known != index && roles[index] == Role::Story {
                if roles[*known] == Role::Story {
                    let id = excerpt(&source.name);
                    return Err(error!("id“{id}”用了两次", "the id \"{id}\" is used twice").within(&source.place()));
                }
                *known = index;
            }
        }
        let scripts = || with_role(Role::Script).map(|source| &source.body);
        let leads_on = |target: &Target| matches!(target, Target::Passage(_) | Target::Hidden(_));
        Ok(Self {
            format,
            passages,
            by_name,
            widgets: passages.iter().flat_map(|source| sugarcube::widgets(&source.body)).collect(),
            // Line by line, so that an apostrophe in a comment spoils no more than its line.
            script_words: scripts().flat_map(|script| script.lines()).flat_map(code::literals).collect(),
            script_jumps: scripts().any(|script| {
                code::jumps(script, "").iter().any(leads_on)
                    || script.contains("navigation.override")
                    || script.lines().flat_map(code::literals).any(|text| code::holds_link(&text))
            }),
            included_bytes: Cell::default(),
            roles,
        })
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The passage that a link means. SugarCube trims a name; Harlowe tries it as written, then without styling.
    pub fn find(&self, name: &str) -> Option<usize> {
        let trimmed = name.trim();
        let spellings = match self.format {
            Format::SugarCube => [trimmed, name, name],
            Format::Harlowe => [name, trimmed, trimmed.trim_matches(['/', '*', '\'', '~', '^'])],
            _ => [name, trimmed, name],
        };
        spellings.into_iter().find_map(|spelling| self.index(spelling))
    }

    /// Whether there is room to read `source` once more.
    pub fn may_include(&self, source: &str) -> bool {
        /// What an inclusion costs besides its bytes.
        const OVERHEAD: usize = 256;
        self.included_bytes.set(self.included_bytes.get().saturating_add(source.len() + OVERHEAD));
        self.included_bytes.get() <= MOST_INCLUDED
    }

    pub fn check_inclusions(&self) -> Result<()> {
        let megabytes = MOST_INCLUDED >> 20;
        if self.included_bytes.get() > MOST_INCLUDED {
            return Err(error!(
                "互相嵌入的段落展开后超过了 {megabytes} MB",
                "the passages that are included in others come to more than {megabytes} MB"
            ));
        }
        Ok(())
    }
}
