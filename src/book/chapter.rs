//! The elements of one file, each with its place and its request.

use super::pieces::{Piece, Pieces};
use super::sources::Source;
use crate::kernel::error::unknown;
use crate::kernel::json::parse_json;
use crate::kernel::link;
use crate::kernel::loader::is_kernel;
use crate::lab::prose::{Attributes, Kind, Knob, ProseRequest};
use crate::terminal::files::read_text;
use crate::{Error, Result, error, text};
use serde_json::json;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::Path;

/// Elements inside these are examples, or not markup at all.
const VERBATIM: [&str; 6] = ["code", "pre", "script", "style", "textarea", "xmp"];

/// Some text as it reads, and the source that it came from.
#[derive(Clone, Default)]
pub(super) struct Passage {
    pub span: Range<usize>,
    pub text: String,
}

pub(super) struct Element {
    pub start_tag: Range<usize>,
    pub content: Passage,
    pub table: Option<Range<usize>>,
    pub cells: Vec<Vec<Passage>>,
    pub image: Option<String>,
    pub request: ProseRequest,
}

pub(super) struct Chapter {
    pub source: Source,
    pub elements: Vec<Element>,
}

impl Chapter {
    pub fn read(source: Source) -> Result<Self> {
        let pieces =
            if source.is_markdown() { Pieces::of_markdown(&source.text) } else { Pieces::of_html(&source.text) };
        let mut chapter = Self { source, elements: Vec::new() };
        chapter.find_elements(&pieces)?;
        chapter.check_tables(&pieces.paragraphs)?;
        chapter.read_files()?;
        chapter.join_scenarios(&language_of(&pieces))?;
        Ok(chapter)
    }

    pub fn fault(&self, offset: usize, cause: Error) -> Error {
        cause.at(&self.source.place(offset))
    }

    fn find_elements(&mut self, pieces: &Pieces) -> Result<()> {
        let (mut open, mut verbatim, mut is_in_cell) = (Vec::<usize>::new(), 0_usize, false);
        for (span, piece) in &pieces.all {
            let at = |cause: Error| cause.at(&self.source.place(span.start));
            let table = open.iter().copied().rfind(|index| self.elements[*index].request.kind == Kind::Table);
            match piece {
                Piece::Open { name, .. } if VERBATIM.contains(&name.as_str()) => verbatim += 1,
                Piece::Close(name) if VERBATIM.contains(&name.as_str()) => verbatim = verbatim.saturating_sub(1),
                Piece::Text(text) => {
                    if verbatim == 0 && self.source.is_markdown() && starts_broken_tag(&self.source.text, span, text) {
                        return Err(at(error!(
                            "Markdown 不把这个当作标签；请检查其中的引号和空格",
                            "Markdown does not read this as a tag; check its quotes and spaces"
                        )));
                    }
                    open.iter().for_each(|index| self.elements[*index].content.text += text);
                    let cell = table.and_then(|table| self.elements[table].cells.last_mut()?.last_mut());
                    cell.filter(|_| is_in_cell).into_iter().for_each(|cell| cell.text += text);
                }
                _ if verbatim > 0 => {}
                Piece::Open { name, attributes, is_sound, self_closes } => {
                    if let Some(kind) = kind_of(name).map_err(at)? {
                        kind.check(attributes).map_err(at)?;
                        if !is_sound {
                            return Err(at(error!("有一个属性写了两次", "an attribute is given twice")));
                        } else if *self_closes {
                            return Err(at(unclosed(kind)));
                        }
                        open.push(self.elements.len());
                        self.elements.push(Element::new(kind, attributes.clone(), span.clone()));
                    } else if let Some(inner) = open.last().filter(|_| name == "img") {
                        self.elements[*inner].image = attributes.get("src").cloned();
                    } else if let Some(table) = table {
                        is_in_cell = self.elements[table].open_in_table(name, span).unwrap_or(is_in_cell);
                    }
                }
                Piece::Close(name) if kind_of(name).map_err(at)?.is_some() => match open.pop() {
                    Some(index) if self.elements[index].request.kind.tag() == name => {
                        self.elements[index].close(span.start)
                    }
                    Some(index) => return Err(self.unclosed(index)),
                    None => return Err(at(error!("</{name}> 没有对应的开始标签", "</{name}> closes nothing"))),
                },
                Piece::Close(name) => {
                    is_in_cell &= !table.is_some_and(|table| self.elements[table].close_in_table(name, span));
                }
            }
        }
        open.pop().map_or(Ok(()), |index| Err(self.unclosed(index)))
    }

    fn unclosed(&self, index: usize) -> Error {
        self.fault(self.elements[index].start_tag.start, unclosed(self.elements[index].request.kind))
    }

    /// A tag that Markdown puts in a paragraph is closed with it, and a browser would find the table outside.
    fn check_tables(&self, paragraphs: &[Range<usize>]) -> Result<()> {
        for Element { start_tag, table, .. } in
            self.elements.iter().filter(|element| element.request.kind == Kind::Table)
        {
            let will_stand_alone = |paragraph: &Range<usize>| {
                table.is_none()
                    && paragraph.start == start_tag.start
                    && !self.source.text[start_tag.clone()].contains('\n')
            };
            if paragraphs.iter().any(|paragraph| paragraph.contains(&start_tag.start) && !will_stand_alone(paragraph)) {
                return Err(self.fault(
                    start_tag.start,
                    error!(
                        "<ashdeck-table …> 要独占一行，前后各空一行",
                        "<ashdeck-table …> must be one line of its own, with a blank line before and after"
                    ),
                ));
            }
        }
        Ok(())
    }

    /// Puts each file's JSON in place of its name. It is found from the chapter's own folder.
    fn read_files(&mut self) -> Result<()> {
        let mut read = BTreeMap::new();
        for element in &mut self.elements {
            let attributes = &mut element.request.attributes;
            if attributes.get("game").is_some_and(|game| is_kernel(game)) {
                let file = attributes.remove("game").unwrap_or_default();
                attributes.entry("spec".to_owned()).or_insert(file);
            }
            for key in ["spec", "variants"] {
                let is_file = |value: &&mut String| {
                    !value.trim_start().starts_with(['{', '[']) && value.contains(['.', '/']) && !link::is_link(value)
                };
                let Some(value) = element.request.attributes.get_mut(key).filter(is_file) else { continue };
                if !read.contains_key(value) {
                    let path = self.source.beside(value);
                    let text = if is_kernel(value) {
                        Ok(json!({"kernel": path.file_name().map(OsStr::to_string_lossy)}).to_string())
                    } else {
                        read_text(&path)
                    };
                    let text = text.map(|text| with_kernel_found(text, &path));
                    read.insert(
                        value.clone(),
                        text.map_err(|cause| cause.at(&self.source.place(element.start_tag.start)))?,
                    );
                }
                *value = read[value].clone();
            }
            // A spec that is written in the attribute finds its kernel from the chapter.
            if let Some(text) = element.request.attributes.get_mut("spec") {
                *text = with_kernel_found(std::mem::take(text), &self.source.path);
            }
        }
        Ok(())
    }

    fn join_scenarios(&mut self, lang: &str) -> Result<()> {
        let mut scenarios: BTreeMap<String, (Attributes, Vec<Knob>)> = BTreeMap::new();
        let of_kind = |kind| self.elements.iter().filter(move |element| element.request.kind == kind);
        for Element { start_tag, request, .. } in of_kind(Kind::Scenario) {
            let name = request.attributes.get("name");
            let name = name
                .ok_or_else(|| self.fault(start_tag.start, error!("缺少属性 name", "the attribute name is missing")))?;
            if scenarios.insert(name.clone(), (request.attributes.clone(), Vec::new())).is_some() {
                let cause =
                    error!("这个文件里已有名为“{name}”的情景", "this file already has a scenario called \"{name}\"");
                return Err(self.fault(start_tag.start, cause));
            }
        }
        for Element { start_tag, request, .. } in &self.elements {
            let Some(name) = request.attributes.get("for") else { continue };
            if !scenarios.contains_key(name) {
                let names = Vec::from_iter(scenarios.keys().map(String::as_str));
                return Err(self.fault(start_tag.start, unknown(&text!("情景", "scenario"), name, &names)));
            }
        }
        for Element { start_tag, request: ProseRequest { attributes, text, .. }, .. } in of_kind(Kind::Knob) {
            let Some((_, knobs)) = attributes.get("for").and_then(|name| scenarios.get_mut(name)) else { continue };
            if knobs.iter().any(|other| other.attributes.get("field") == attributes.get("field") && other.text != *text)
            {
                let cause = error!("同一字段的另一个旋钮写着别的值", "another knob of this field has another value");
                return Err(self.fault(start_tag.start, cause));
            }
            knobs.push(Knob { attributes: attributes.clone(), text: text.clone() });
        }
        for Element { request, .. } in &mut self.elements {
            let key = if request.kind == Kind::Scenario { "name" } else { "for" };
            if let Some((scenario, knobs)) = request.attributes.get(key).map(|name| scenarios[name].clone()) {
                request.knobs = knobs;
                request.scenario = scenario;
            }
            request.lang = request.attributes.get("lang").map_or(lang, String::as_str).to_owned();
            if request.kind == Kind::Scenario {
                // Its knobs lie over what it sets.
                request.attributes.retain(|name, _| name != "set" && name != "seed");
            }
        }
        Ok(())
    }
}

impl Element {
    fn new(kind: Kind, attributes: Attributes, start_tag: Range<usize>) -> Self {
        let request = ProseRequest::new(kind, attributes);
        let content = Passage { span: start_tag.end..start_tag.end, text: String::new() };
        Self { start_tag, content, table: None, cells: Vec::new(), image: None, request }
    }

    /// Whether the text that follows is a cell's, if this tag decides it.
    fn open_in_table(&mut self, name: &str, span: &Range<usize>) -> Option<bool> {
        match name {
            "table" => self.table = Some(span.clone()),
            "tr" => self.cells.push(Vec::new()),
            "td" | "th" => self.cells.last_mut()?.push(Passage { span: span.end..span.end, text: String::new() }),
            _ => return None,
        }
        Some(name == "td" || name == "th")
    }

    /// Whether it ends a cell.
    fn close_in_table(&mut self, name: &str, span: &Range<usize>) -> bool {
        match (name, &mut self.table, self.cells.last_mut().and_then(|row| row.last_mut())) {
            ("table", Some(table), _) => table.end = span.end,
            ("td" | "th", _, Some(cell)) => cell.span.end = span.start,
            _ => return false,
        }
        true
    }

    fn close(&mut self, end: usize) {
        self.content.span.end = end;
        for passage in self.cells.iter_mut().flatten().chain([&mut self.content]) {
            passage.text = Vec::from_iter(passage.text.split_ascii_whitespace()).join(" ");
        }
        if matches!(self.request.kind, Kind::Number | Kind::Knob) {
            self.request.text.clone_from(&self.content.text);
        }
        self.request.cells = self.cells.iter().map(|row| row.iter().map(|cell| cell.text.clone()).collect()).collect();
    }
}

/// The text of a spec in `file`, with the whole path of any kernel that it names.
fn with_kernel_found(text: String, file: &Path) -> String {
    let found = || {
        let mut spec = parse_json(text.contains("\"kernel\"").then_some(&text)?).ok()?;
        let path =
            std::path::absolute(file.with_file_name("").join(spec["kernel"].as_str().filter(|name| is_kernel(name))?));
        spec["kernel"] = path.ok()?.to_string_lossy().into();
        Some(spec.to_string())
    };
    found().unwrap_or(text)
}

fn unclosed(kind: Kind) -> Error {
    let tag = kind.tag();
    error!("<{tag}> 缺少 </{tag}>", "<{tag}> has no </{tag}>")
}

/// Our element of this name. A name that is nearly one of ours is a slip.
fn kind_of(name: &str) -> Result<Option<Kind>> {
    let tags = Kind::TAGS.map(|(tag, _)| tag);
    let is_slip = || name.starts_with("ashdeck") || tags.iter().any(|tag| strsim::damerau_levenshtein(name, tag) <= 2);
    match Kind::TAGS.into_iter().find(|(tag, _)| *tag == name) {
        None if is_slip() => Err(unknown(&text!("元素", "element"), name, &tags)),
        found => Ok(found.map(|(_, kind)| kind)),
    }
}

/// Markdown takes a malformed tag for text, which would pass unchecked.
fn starts_broken_tag(source: &str, span: &Range<usize>, text: &str) -> bool {
    let is_tag_at = |offset: usize| source[offset..].starts_with("<ashdeck-") && !source[..offset].ends_with('\\');
    text.contains('<') && source[span.clone()].match_indices('<').any(|(offset, _)| is_tag_at(span.start + offset))
}

/// The `lang` of `<html>`, or else the language that most of the text is in.
fn language_of(pieces: &Pieces) -> String {
    let (mut characters, mut words) = (0, 0);
    for (_, piece) in &pieces.all {
        match piece {
            Piece::Open { name, attributes, .. } if name == "html" && attributes.contains_key("lang") => {
                return attributes["lang"].clone();
            }
            Piece::Text(text) => {
                characters += text.chars().filter(|letter| ('一'..='鿿').contains(letter)).count();
                words +=
                    text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !word.is_empty()).count();
            }
            _ => {}
        }
    }
    if characters > words { "zh" } else { "en" }.to_owned()
}
