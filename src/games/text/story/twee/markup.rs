//! Reads a passage into prose and links. What only one format has is in that format's file.

use super::code::{self, Target};
use super::format::Format;
use super::html;
use super::library::Library;
use crate::games::text::story::spec::MOST_CHOICES;
use std::collections::BTreeSet;

/// Passages and widgets inside one another.
const DEEPEST: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Link {
    /// Empty for a jump that shows no words.
    pub label: String,
    pub target: Target,
}

#[derive(Default)]
pub(super) struct Body {
    /// The prose, with each link's words in their place and without macros.
    pub text: String,
    pub links: Vec<Link>,
    /// Each macro in the passage itself, written as its format writes it.
    pub macros: Vec<String>,
    /// The passages that it includes, and the names that it includes in vain.
    pub included: BTreeSet<usize>,
    pub missing: BTreeSet<String>,
    /// Passages that its code names, and so may show in a way that no link does.
    pub named: BTreeSet<usize>,
    /// Whether it keeps a link in a variable, or uses a macro that the file does not define. Then a link may be anywhere.
    pub hides_links: bool,
}

/// A passage or a widget that is being read.
#[derive(Default)]
pub(super) struct Frame {
    passage: Option<usize>,
    /// A widget's arguments, as expressions.
    arguments: Vec<String>,
    /// The kinds of markup that were found unclosed, once for each time.
    unclosed: Vec<&'static str>,
}

pub(super) struct Reader<'a> {
    pub library: &'a Library<'a>,
    pub body: Body,
    here: &'a str,
    frames: Vec<Frame>,
    /// The words of the links whose contents are being read: a jump inside is that link's doing.
    pub clicked: Vec<String>,
    /// The calls of widgets that have been followed.
    pub called: BTreeSet<(String, Vec<String>, Option<String>)>,
    /// Set between a link's words and what they reveal.
    pub needs_space: bool,
}

impl<'a> Reader<'a> {
    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a passage is being read")
    }

    /// Runs a search for the end of some markup. One that keeps failing is given up, which keeps reading linear.
    pub fn seek<T>(&mut self, kind: &'static str, search: impl FnOnce() -> Option<T>) -> Option<T> {
        const MOST_FAILURES: usize = 16;
        let unclosed = &mut self.frame().unclosed;
        if unclosed.iter().filter(|failed| **failed == kind).count() == MOST_FAILURES {
            return None;
        }
        let found = search();
        unclosed.extend(found.is_none().then_some(kind));
        found
    }

    /// What lies between `open` at the start of `text` and the next `close`, and what follows.
    pub fn enclosed<'t>(&mut self, text: &'t str, open: &'static str, close: &str) -> Option<(&'t str, &'t str)> {
        let inside = text.strip_prefix(open)?;
        self.seek(open, || inside.split_once(close))
    }

    pub fn write(&mut self, prose: &str) {
        let ends_a_word = self.body.text.ends_with(|last: char| last.is_ascii_graphic());
        if std::mem::take(&mut self.needs_space) && ends_a_word && prose.starts_with(char::is_alphanumeric) {
            self.body.text.push(' ');
        }
        self.body.text += prose;
    }

    pub fn note_macro(&mut self, name: String) {
        if self.frames.len() == 1 {
            self.body.macros.push(name);
        }
    }

    /// `expression`, or the argument that it stands for in a widget.
    pub fn argument(&self, expression: &str) -> String {
        let index = || expression.strip_prefix(['_', '$'])?.strip_prefix("args[")?.strip_suffix(']')?.parse().ok();
        let given = index().and_then(|index: usize| self.frames.last()?.arguments.get(index));
        given.map_or(expression, String::as_str).to_owned()
    }

    pub fn evaluate(&self, expression: &str) -> Vec<Target> {
        code::targets(&self.argument(expression.trim()), self.here)
    }

    /// The words that an expression shows: its string, or else the code itself.
    pub fn words(&self, expression: &str) -> String {
        let expression = self.argument(expression.trim());
        code::literal(&expression).unwrap_or(expression)
    }

    /// Where the target in link markup leads. It is a name, unless no passage has it and it reads as code.
    pub fn resolve(&self, target: &str) -> Vec<Target> {
        if self.library.find(target).is_none() && code::is_expression(target.trim()) {
            return self.evaluate(target);
        }
        vec![Target::Passage(target.to_owned())]
    }

    /// Adds a link to each target. Without words of its own, it has those of the link that it is in.
    pub fn link(&mut self, words: Option<&str>, targets: Vec<Target>) {
        // One past the limit is enough to have the passage refused.
        if targets.is_empty() || self.body.links.len() > MOST_CHOICES {
            return;
        }
        let label = html::caption(words.or(self.clicked.last().map(String::as_str)).unwrap_or(""));
        for mut target in targets {
            if let Target::Passage(name) = &mut target {
                *name = match self.library.find(name) {
                    Some(index) => self.library.passages[index].name.clone(),
                    None if is_address(name.trim()) => continue,
                    None => name.trim().to_owned(),
                };
            }
            let link = Link { label: label.clone(), target };
            if self.frames.len() == 1 || !self.body.links.contains(&link) {
                self.body.links.push(link);
            }
        }
    }

    /// Adds a link that shows its words in the prose.
    pub fn shown_link(&mut self, words: &str, targets: Vec<Target>) {
        self.write(&html::without_tags(words));
        self.link(Some(words), targets);
    }

    /// Reads other passages in this place.
    pub fn include(&mut self, targets: Vec<Target>) {
        for target in targets {
            let Target::Passage(name) = target else {
                self.link(None, vec![target]);
                continue;
            };
            match self.library.find(&name) {
                Some(index) if self.frames.iter().any(|frame| frame.passage == Some(index)) => {}
                Some(index) => {
                    self.body.included.insert(index);
                    self.insert(self.library.passages[index].body.trim_end(), Some(index), Vec::new());
                }
                None => _ = self.body.missing.insert(name),
            }
        }
    }

    /// Reads a passage, a widget or a printed string in this place.
    pub fn insert(&mut self, source: &str, passage: Option<usize>, arguments: Vec<String>) {
        if self.frames.len() == DEEPEST {
            self.link(None, vec![Target::Hidden("…".to_owned())]);
        } else if self.library.may_include(source) {
            self.read(source, Frame { passage, arguments, ..Frame::default() });
        }
    }

    /// Follows the JavaScript in a macro, a tag or a template.
    pub fn script(&mut self, script: &str) {
        self.link(None, code::jumps(script, self.here));
        self.note_names(script);
    }

    pub fn note_names(&mut self, code: &str) {
        self.body.named.extend(code.lines().flat_map(code::literals).filter_map(|name| self.library.index(&name)));
    }

    /// Shows what an expression gives. A string is markup; a link that code builds could lead anywhere.
    pub fn print(&mut self, expression: &str) {
        match code::literal(expression) {
            Some(markup) => self.insert(&markup, None, Vec::new()),
            None if code::literals(expression).any(|text| code::holds_link(&text)) => {
                self.link(None, vec![Target::Hidden(expression.trim().to_owned())]);
            }
            None => self.script(expression),
        }
    }

    /// `[[…]]` as every format but SugarCube has it.
    fn plain_link<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let inside = text.strip_prefix("[[").filter(|inside| !inside.starts_with('['))?;
        let (link, rest) = self.seek("[[", || {
            let (link, rest) = inside.split_once(']')?;
            Some((link, rest.strip_prefix(']')?))
        })?;
        let (words, target) = split_link(link);
        self.shown_link(words.unwrap_or(target), self.resolve(target));
        Some(rest)
    }

    fn comment<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let format = self.library.format;
        let comments = [
            ("<!--", "-->", true),
            ("<style", "</style>", true),
            ("/*", "*/", format.reads(Format::SugarCube) || format == Format::Snowman),
            ("/%", "%/", format.reads(Format::SugarCube)),
        ];
        let mut known = comments.into_iter().filter(|(_, _, is_known)| *is_known);
        known.find_map(|(open, close, _)| self.enclosed(text, open, close)).map(|(_, rest)| rest)
    }

    /// A line break with a backslash beside it, which joins two lines.
    fn continuation<'t>(&self, text: &'t str) -> Option<&'t str> {
        let format = self.library.format;
        let after = |first, second| text.strip_prefix(first)?.trim_start_matches([' ', '\t']).strip_prefix(second);
        after('\\', '\n')
            .or_else(|| after('\n', '\\'))
            .filter(|_| matches!(format, Format::Harlowe | Format::SugarCube))
    }

    fn read(&mut self, mut source: &str, frame: Frame) {
        let (format, outer_links) = (self.library.format, self.clicked.len());
        let mut hooks = super::harlowe::Hooks::default();
        self.frames.push(frame);
        while let Some(letter) = source.chars().next() {
            let text = source;
            let after_markup = || {
                (self.comment(text).or_else(|| self.continuation(text)))
                    .or_else(|| format.reads(Format::SugarCube).then(|| self.sugarcube(text))?)
                    .or_else(|| self.plain_link(text))
                    .or_else(|| format.reads(Format::Harlowe).then(|| self.harlowe(text, &mut hooks))?)
                    .or_else(|| (format == Format::Chapbook).then(|| self.chapbook(text))?)
                    .or_else(|| self.html(text))
            };
            source = "[]<({}/\\\n`\"|".contains(letter).then(after_markup).flatten().unwrap_or_else(|| {
                let (prose, rest) = text.split_at(letter.len_utf8());
                self.write(prose);
                rest
            });
        }
        self.frames.pop();
        self.clicked.truncate(outer_links);
    }
}

fn is_address(target: &str) -> bool {
    target.contains("://") || target.starts_with("mailto:") || target.starts_with("www.") || target.ends_with(".html")
}

/// The words, if they are given apart, and the target of the text between `[[` and `]]`.
pub(super) fn split_link(link: &str) -> (Option<&str>, &str) {
    let parts = (link.rsplit_once("->"))
        .or_else(|| link.split_once("<-").map(|(target, words)| (words, target)))
        .or_else(|| link.rsplit_once('|'));
    parts.map_or((None, link), |(words, target)| (Some(words), target))
}

/// The prose without the gaps that macros leave, or the closing lines that only repeat the choices.
fn tidy(body: &Body) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for line in body.text.lines().map(str::trim_end) {
        if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(line);
        }
    }
    let mut labels: Vec<&str> = body.links.iter().map(|link| link.label.as_str()).collect();
    while let Some(last) = lines.last().map(|last| last.trim_start_matches([' ', '\t', '*', '-', '>'])) {
        match labels.iter().position(|label| *label == last) {
            Some(repeated) => _ = labels.swap_remove(repeated),
            None if last.is_empty() => {}
            None => break,
        }
        lines.pop();
    }
    lines.join("\n")
}

/// Reads the passage with this index, and all that it includes.
pub(super) fn read<'a>(library: &'a Library<'a>, passage: usize) -> Body {
    let source = &library.passages[passage];
    let mut reader = Reader {
        library,
        body: Body::default(),
        here: &source.name,
        frames: Vec::new(),
        clicked: Vec::new(),
        called: BTreeSet::new(),
        needs_space: false,
    };
    reader.read(&source.body, Frame { passage: Some(passage), ..Frame::default() });
    Body { text: tidy(&reader.body), ..reader.body }
}
