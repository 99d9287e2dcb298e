//! Imports the link structure of a Twee 3 file, Twine's text format. No macro or script is run.

mod markup;
mod passages;
#[cfg(test)]
mod tests;

use super::spec::{Ending, MOST_CHOICES};
use crate::games::text::limits::Parts;
use crate::games::text::names::{LONGEST_ID, Names};
use crate::kernel::error::excerpt;
use crate::kernel::field::LONGEST_PHRASE;
use crate::kernel::json::{object, parse_json};
use crate::{Result, Text, error, text};
use markup::Body;
use passages::Source;
use serde_json::Value;

/// Warnings given, and so kinds of macro named. Real stories use a few dozen.
const MOST_WARNINGS: usize = 500;

pub(crate) struct Import {
    /// What turns any story spec into this story.
    pub changes: Vec<(String, Value)>,
    /// What was left out.
    pub warnings: Vec<Text>,
}

/// Tags and names that mark code or page furniture in Twee, SugarCube and Harlowe.
const CODE_TAGS: &str = "script stylesheet widget init startup header footer debug-header debug-footer debug-startup";
const CODE_NAMES: &str = "StoryInit StoryAuthor StoryBanner StoryCaption StoryDisplayTitle StoryInterface StoryMenu \
    StorySettings StoryShare StorySubtitle StoryIncludes PassageReady PassageDone PassageHeader PassageFooter";

impl Source<'_> {
    fn is_code(&self) -> bool {
        CODE_NAMES.split(' ').any(|name| name == self.name) || CODE_TAGS.split(' ').any(|tag| self.has_tag(tag))
    }

    fn tagged_ending(&self) -> Option<Ending> {
        let tags = [("win", Ending::Win), ("lose", Ending::Lose), ("end", Ending::End), ("ending", Ending::End)];
        tags.iter().find(|(tag, _)| self.has_tag(tag)).map(|(_, ending)| *ending)
    }

    fn place(&self) -> Text {
        let (line, name) = (self.line, excerpt(&self.name));
        text!("第 {line} 行的段落“{name}”", "passage \"{name}\" (line {line})")
    }
}

struct MacroUse {
    name: String,
    count: u32,
    first_in: Text,
}

/// The macros met, in order.
#[derive(Default)]
struct Macros {
    names: Names,
    uses: Vec<MacroUse>,
}

impl Macros {
    fn count(&mut self, name: &str, source: &Source<'_>) {
        if let Some(known) = self.names.get(name) {
            self.uses[known as usize].count += 1;
        } else if self.uses.len() <= MOST_WARNINGS {
            self.names.number(name);
            self.uses.push(MacroUse { name: excerpt(name), count: 1, first_in: source.place() });
        }
    }

    fn warnings(&self) -> impl Iterator<Item = Text> {
        self.uses.iter().map(|MacroUse { name, count, first_in }| {
            text!(
                "宏 {name} 不会运行：共 {count} 处，首见于{place}",
                "the macro {name} is not run: {count} in all, first in {place}",
                place = first_in
            )
        })
    }
}

fn node(source: &Source<'_>, body: Body, ending: Ending) -> Result<Value> {
    let is_within = |text: &str, longest| text.chars().count() <= longest;
    let fits = is_within(&source.name, LONGEST_ID)
        && is_within(&body.text, LONGEST_PHRASE)
        && body.links.len() <= MOST_CHOICES
        && body.links.iter().all(|link| is_within(&link.target, LONGEST_ID) && is_within(&link.label, LONGEST_PHRASE));
    if !fits {
        return Err(error!(
            "太大了：名字最多 {LONGEST_ID} 个字符，正文最多 {LONGEST_PHRASE} 个字符，链接最多 {MOST_CHOICES} 个",
            "too large: the limits are {LONGEST_ID} characters in a name, {LONGEST_PHRASE} in the text, and {MOST_CHOICES} links"
        ));
    }
    let choices =
        body.links.into_iter().map(|link| object([("label", link.label.into()), ("next", link.target.into())]));
    Ok(object([
        ("id", source.name.as_str().into()),
        ("text", body.text.into()),
        ("choices", choices.collect()),
        ("ending", ending.name().into()),
    ]))
}

/// The start that `StoryData` names. As the specification recommends, bad JSON there is only a warning.
fn read_story_data(source: &Source<'_>, warnings: &mut Vec<Text>) -> Option<String> {
    let mut warn = |cause| warnings.push(crate::Error::from(cause).within(&source.place()).text().clone());
    let data = parse_json(source.body)
        .map_err(|cause| warn(text!("已忽略（{cause}）", "ignored ({cause})", cause = cause.text())))
        .ok()?;
    if let Some(format) = data["format"].as_str().filter(|format| !["Harlowe", "SugarCube", "Snowman"].contains(format))
    {
        let format = excerpt(format);
        warn(text!("{format} 自己的标记不会运行，按原文保留", "{format}'s own markup is not run, and stays as text"));
    }
    data["start"].as_str().map(str::to_owned)
}

/// A node for each passage of the story, and the nodes' numbers by name.
fn read_nodes(story: &[Source<'_>], warnings: &mut Vec<Text>) -> Result<(Vec<Value>, Names)> {
    // An author who tags endings has tagged them all, so any other passage without links is a fault.
    let tags_endings = story.iter().any(|source| source.tagged_ending().is_some());
    let (mut nodes, mut names, mut macros, parts) = (Vec::new(), Names::default(), Macros::default(), Parts::default());
    for source in story {
        let body = markup::read(source.body);
        body.macros.iter().for_each(|name| macros.count(name, source));
        parts.add(1 + body.links.len());
        let untagged = if body.links.is_empty() && !tags_endings { Ending::End } else { Ending::None };
        let ending = source.tagged_ending().unwrap_or(untagged);
        let node = names.declare(&source.name).and_then(|_| node(source, body, ending));
        nodes.push(node.map_err(|cause| cause.within(&source.place()))?);
        parts.check(&text!("段落和链接", "passages and links"))?;
    }
    warnings.extend(macros.warnings());
    Ok((nodes, names))
}

pub(crate) fn import(file: &str) -> Result<Import> {
    let (mut title, mut start, mut warnings, mut story) = ("", None, Vec::new(), Vec::new());
    for source in passages::split(file)? {
        match source.name.as_str() {
            "StoryTitle" => title = source.body.trim(),
            "StoryData" => start = read_story_data(&source, &mut warnings),
            _ if source.is_code() => warnings.push(text!(
                "{place}是代码或页面部件，不会运行",
                "{place} is code or page furniture, and is not run",
                place = source.place()
            )),
            _ => story.push(source),
        }
    }
    if story.is_empty() {
        return Err(error!(
            "没有以“:: 名字”开头的 Twee 段落",
            "there is no Twee passage of a story, under a line \":: Name\""
        ));
    }
    let (nodes, names) = read_nodes(&story, &mut warnings)?;
    if warnings.len() > MOST_WARNINGS {
        warnings.truncate(MOST_WARNINGS);
        warnings.push(text!("其余的警告从略", "further warnings are left out"));
    }
    let start = start.unwrap_or_else(|| if names.get("Start").is_some() { "Start" } else { &story[0].name }.to_owned());
    names.start(&start).map_err(|cause| cause.at("StoryData"))?;
    let changes =
        vec![("name".into(), title.into()), ("state.node".into(), start.into()), ("nodes".into(), Value::Array(nodes))];
    Ok(Import { changes, warnings })
}
