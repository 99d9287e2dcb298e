//! Writes passages as the nodes of a spec, within a spec's limits.

use super::Draft;
use super::code::Target;
use super::markup::{Body, Link};
use super::passages::Source;
use super::warnings::Warnings;
use crate::games::text::limits::Parts;
use crate::games::text::names::LONGEST_ID;
use crate::games::text::story::spec::{Leads, MOST_CHOICES};
use crate::games::text::widgets::split_after;
use crate::kernel::error::excerpt;
use crate::kernel::field::LONGEST_PHRASE;
use crate::kernel::limits::FILE_BYTES;
use crate::{Result, error, text};
use serde_json::{Value, json};

/// How much has been read, so that a story which could never load is refused before it fills memory.
#[derive(Default)]
pub(super) struct Size {
    parts: Parts,
    bytes: usize,
}

impl Size {
    pub fn add(&mut self, body: &Body) -> Result<()> {
        self.parts.add(1 + body.links.len());
        self.bytes += body.text.len() + body.links.iter().map(|link| link.label.len()).sum::<usize>();
        let megabytes = FILE_BYTES >> 20;
        if self.bytes > FILE_BYTES {
            return Err(error!(
                "连同嵌入的段落，故事的正文超过了 {megabytes} MB",
                "with the passages that they include, the story's texts come to more than {megabytes} MB"
            ));
        }
        self.parts.check(&text!("段落和链接", "passages and links"))
    }
}

/// Cuts a text that inclusion has made too long. Conditions are not run, so every branch of them is in it.
pub(super) fn shorten(source: &Source, body: &mut Body, warnings: &mut Warnings) {
    if !body.included.is_empty() && body.text.chars().count() > LONGEST_PHRASE {
        body.text = format!("{}…", split_after(&body.text, LONGEST_PHRASE - 1).0);
        let cause = text!(
            "连同嵌入的段落超过了 {LONGEST_PHRASE} 个字符，正文已截短，链接不受影响",
            "with what it includes it passes {LONGEST_PHRASE} characters, so its text is cut short; its links are kept"
        );
        warnings.add(source, &cause);
    }
}

fn choice(Link { label, target }: &Link, start: &str) -> Value {
    let (leads, next) = match target {
        Target::Passage(name) => (Leads::Next, name.clone()),
        Target::Restart => (Leads::Next, start.to_owned()),
        Target::Previous => (Leads::Previous, String::new()),
        Target::Back => (Leads::Back, String::new()),
        Target::Hidden(code) => (Leads::Unknown, excerpt(code)),
    };
    json!({"label": if label.is_empty() { &next } else { label }, "next": next, "leads": leads.name()})
}

pub(super) fn node(Draft { source, body, ending }: &Draft<'_>, start: &str) -> Result<Value> {
    let is_within = |text: &str, longest| text.chars().count() <= longest;
    let link_fits =
        |link: &Link| is_within(link.passage().unwrap_or(""), LONGEST_ID) && is_within(&link.label, LONGEST_PHRASE);
    let fits = is_within(&source.name, LONGEST_ID)
        && is_within(&body.text, LONGEST_PHRASE)
        && body.links.len() <= MOST_CHOICES
        && body.links.iter().all(link_fits);
    if !fits {
        let cause = error!(
            "太大了：名字最多 {LONGEST_ID} 个字符，正文最多 {LONGEST_PHRASE} 个字符，链接最多 {MOST_CHOICES} 个",
            "too large: the limits are {LONGEST_ID} characters in a name, {LONGEST_PHRASE} in the text, and {MOST_CHOICES} links"
        );
        return Err(cause.within(&source.place()));
    }
    let choices: Value = body.links.iter().map(|link| choice(link, start)).collect();
    Ok(json!({"id": source.name, "text": body.text, "choices": choices, "ending": ending.name()}))
}
