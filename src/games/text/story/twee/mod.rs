//! Imports the link structure of a Twee 3 file, Twine's text format. No macro or script is run.

mod chapbook;
mod code;
mod endings;
mod format;
mod harlowe;
mod html;
mod library;
#[cfg(test)]
mod link_tests;
mod markup;
mod nodes;
mod passages;
mod sugarcube;
#[cfg(test)]
mod tests;
mod warnings;

use super::spec::Ending;
use crate::games::text::graph::{Graph, NEVER};
use crate::games::text::limits::Parts;
use crate::games::text::names::Names;
use crate::kernel::error::excerpt;
use crate::kernel::json::parse_json;
use crate::{Result, Text, error, text};
use code::Target;
use format::{Format, Role};
use library::Library;
use markup::{Body, Link};
use passages::Source;
use serde_json::Value;
use std::collections::BTreeSet;
use warnings::Warnings;

pub(crate) struct Import {
    /// What turns any story spec into this story.
    pub changes: Vec<(String, Value)>,
    /// What was left out or guessed.
    pub warnings: Vec<Text>,
}

/// A passage on its way to being a node.
struct Draft<'a> {
    source: &'a Source,
    body: Body,
    ending: Ending,
}

/// The story's passages once they are read, and what its code and furniture add to them.
#[derive(Default)]
struct Outline<'a> {
    drafts: Vec<Draft<'a>>,
    /// The links of headers, footers and the sidebar.
    shared_links: Vec<Link>,
    /// The passages that code names.
    named: BTreeSet<&'a str>,
    /// Whether code may lead from any passage to any other.
    scripted: bool,
}

impl Link {
    fn passage(&self) -> Option<&str> {
        if let Target::Passage(name) = &self.target { Some(name) } else { None }
    }
}

/// The format and the start that `StoryData` names. As the specification recommends, bad JSON there is only a warning.
fn read_story_data(source: &Source, warnings: &mut Warnings) -> (Format, Option<String>) {
    let data = parse_json(&source.body).unwrap_or_else(|cause| {
        warnings.add(source, &text!("已忽略（{cause}）", "ignored ({cause})", cause = cause.text()));
        Value::Null
    });
    let name = data["format"].as_str().filter(|name| !name.trim().is_empty());
    let format = name.map_or(Format::Unstated, Format::named);
    if let (Format::Chapbook | Format::Other, Some(name)) = (format, name.map(excerpt)) {
        let cause = text!("{name} 自己的标记不会运行，按原文保留", "{name}'s own markup is not run, and stays as text");
        warnings.add(source, &cause);
    }
    (format, data["start"].as_str().filter(|start| !start.is_empty()).map(str::to_owned))
}

impl<'a> Outline<'a> {
    /// Reads every passage. One that is only ever included is part of others, and gets no node.
    fn read(library: &'a Library<'a>, start: usize, warnings: &mut Warnings) -> Result<Self> {
        let scripted = library.script_jumps || library.format == Format::Other;
        let (mut outline, mut bodies, mut size) =
            (Self { scripted, ..Self::default() }, Vec::new(), nodes::Size::default());
        let (mut linked, mut included) = (BTreeSet::from([start]), BTreeSet::<usize>::new());
        let mut named: BTreeSet<usize> = library.script_words.iter().filter_map(|word| library.index(word)).collect();
        for (index, (source, role)) in library.passages.iter().zip(&library.roles).enumerate() {
            let is_markup = matches!(role, Role::Story | Role::Furniture | Role::Startup);
            let mut body = if is_markup { markup::read(library, index) } else { Body::default() };
            library.check_inclusions().map_err(|cause| cause.within(&source.place()))?;
            outline.note(source, *role, &body, warnings);
            nodes::shorten(source, &mut body, warnings);
            size.add(&body)?;
            linked.extend(body.links.iter().filter_map(|link| library.index(link.passage()?)));
            included.extend(&body.included);
            named.append(&mut body.named);
            bodies.push(body);
        }
        for (index, (source, body)) in library.passages.iter().zip(bodies).enumerate() {
            let is_linked = linked.contains(&index);
            if is_linked || library.roles[index] == Role::Story && !included.contains(&index) {
                let mut parts = body.included.iter().filter(|_| body.links.is_empty());
                let inherited = parts.find_map(|part| endings::tagged(&library.passages[*part]));
                let ending = endings::tagged(source).or(inherited).unwrap_or(Ending::None);
                outline.named.extend(named.contains(&index).then_some(source.name.as_str()));
                outline.drafts.push(Draft { source, body, ending });
            }
        }
        Ok(outline)
    }

    /// Takes from one passage what bears on the whole story.
    fn note(&mut self, source: &Source, role: Role, body: &Body, warnings: &mut Warnings) {
        let links: Vec<&Link> = body.links.iter().filter(|link| link.target != Target::Restart).collect();
        self.scripted |= body.hides_links || role == Role::Startup && !links.is_empty();
        match role {
            Role::Story => body.macros.iter().for_each(|name| warnings.count_macro(name, source)),
            Role::Furniture if !links.is_empty() => {
                warnings.add(source, &text!("它的链接会出现在每一段里", "its links are offered in every passage"));
                self.shared_links.extend(links.into_iter().cloned());
            }
            _ => warnings.push(text!(
                "{place}是代码或页面部件，不会运行",
                "{place} is code or page furniture, and is not run",
                place = source.place()
            )),
        }
        for name in body.missing.iter().map(|name| excerpt(name)) {
            warnings.add(source, &text!("嵌入了不存在的“{name}”", "it includes \"{name}\", which does not exist"));
        }
    }

    /// For each draft, whether links lead to it from the start, or code may.
    fn may_be_reached(&self, names: &Names, start: &str) -> Vec<bool> {
        let mut graph = Graph::default();
        for draft in &self.drafts {
            let shared = if draft.source.name == start { &self.shared_links[..] } else { &[] };
            let targets = draft.body.links.iter().chain(shared).filter_map(|link| names.get(link.passage()?));
            targets.for_each(|target| graph.link(target));
            graph.finish_node();
        }
        let mut links = self.drafts.iter().flat_map(|draft| &draft.body.links).chain(&self.shared_links);
        let is_open = self.scripted || links.any(|link| matches!(link.target, Target::Hidden(_)));
        let distances = graph.distances(&|node| is_open || self.drafts[node as usize].source.name == start);
        distances.into_iter().map(|distance| distance != NEVER).collect()
    }

    /// Offers the furniture's links in every passage that goes on. One that dangles is kept once, at the start.
    fn share_links(&mut self, names: &Names, start: &str) -> Result<()> {
        let parts = Parts::default();
        for draft in &mut self.drafts {
            let (here, links) = (draft.source.name.as_str(), &mut draft.body.links);
            for link in self.shared_links.iter().filter(|_| draft.ending == Ending::None) {
                let belongs =
                    link.passage().is_none_or(|name| name != here && (names.get(name).is_some() || here == start));
                if belongs && links.iter().all(|own| own.target != link.target) {
                    links.push(link.clone());
                }
            }
            parts.add(1 + links.len());
            parts.check(&text!("段落和链接", "passages and links"))?;
        }
        Ok(())
    }

    /// The passages that a reader of the Twine story may see without taking a choice here:
    /// those that code names, and those that follow an ending.
    fn side_entries(&self, names: &Names, start: &str) -> Vec<&str> {
        let endings = self.drafts.iter().filter(|draft| draft.ending != Ending::None);
        let after_endings = endings.flat_map(|draft| &draft.body.links).filter_map(Link::passage);
        let entries: BTreeSet<&str> = after_endings.chain(self.named.iter().copied()).collect();
        entries.into_iter().filter(|name| *name != start && names.get(name).is_some()).collect()
    }
}

/// The passage that `StoryData` names, or else `Start`, or else the first.
fn find_start(library: &Library<'_>, stated: Option<&str>) -> Result<usize> {
    let first = library.roles.iter().position(|role| *role == Role::Story).ok_or_else(|| {
        error!("没有以“:: 名字”开头的 Twee 段落", "there is no Twee passage of a story, under a line \":: Name\"")
    })?;
    let Some(name) = stated else { return Ok(library.index("Start").unwrap_or(first)) };
    library.index(name).ok_or_else(|| {
        let name = excerpt(name);
        error!("起点“{name}”不存在", "the start \"{name}\" does not exist").at("StoryData")
    })
}

pub(crate) fn import(file: &str) -> Result<Import> {
    let (mut title, mut data, mut warnings) = (String::new(), (Format::Unstated, None), Warnings::default());
    let mut passages = Vec::new();
    for source in passages::split(file)? {
        match source.name.as_str() {
            "StoryTitle" => title = source.body.trim().to_owned(),
            "StoryData" => data = read_story_data(&source, &mut warnings),
            _ => passages.push(source),
        }
    }
    let (format, start) = data;
    let library = Library::new(format, &passages)?;
    let start = find_start(&library, start.as_deref())?;
    let (mut outline, start) = (Outline::read(&library, start, &mut warnings)?, passages[start].name.as_str());
    let mut names = Names::default();
    for draft in &outline.drafts {
        names.declare(&draft.source.name).map_err(|cause| cause.within(&draft.source.place()))?;
    }
    // An author who tags endings has tagged them all, so any other passage without links is a fault.
    if outline.drafts.iter().all(|draft| draft.ending == Ending::None) {
        let may_be_reached = outline.may_be_reached(&names, start);
        endings::guess(&mut outline.drafts, start, &may_be_reached);
        warnings.name_guessed_endings(&outline.drafts);
    }
    outline.share_links(&names, start)?;
    let nodes: Result<Value> = outline.drafts.iter().map(|draft| nodes::node(draft, start)).collect();
    let changes = [
        ("name", title.into()),
        ("state.node", start.into()),
        ("rules.scripted", outline.scripted.into()),
        ("rules.sideEntries", outline.side_entries(&names, start).into()),
        ("nodes", nodes?),
    ];
    Ok(Import { changes: changes.map(|(path, value)| (path.to_owned(), value)).into(), warnings: warnings.finish() })
}
