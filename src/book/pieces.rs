//! Markdown or HTML as one stream of tags and text, each with its place in the source.

use crate::lab::prose::Attributes;
use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::ops::Range;

/// White space to HTML that no author types. It stands for whatever Markdown does not pass on as HTML.
const MASK: u8 = 0x0c;

pub(super) enum Piece {
    Open { name: String, attributes: Attributes, is_sound: bool, self_closes: bool },
    Close(String),
    Text(String),
}

pub(super) struct Pieces {
    pub all: Vec<(Range<usize>, Piece)>,
    /// Markdown's own paragraphs.
    pub paragraphs: Vec<Range<usize>>,
}

impl Pieces {
    pub fn of_html(source: &str) -> Self {
        Self { all: html(source.as_bytes()), paragraphs: Vec::new() }
    }

    pub fn of_markdown(source: &str) -> Self {
        let (mut all, mut paragraphs, mut masked) = (Vec::new(), Vec::new(), vec![MASK; source.len()]);
        let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
        let open = |name: &str, attributes| Piece::Open {
            name: name.to_owned(),
            attributes,
            is_sound: true,
            self_closes: false,
        };
        for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
            let (start, end) = (span.start..span.start, span.end..span.end);
            match event {
                Event::Html(_) | Event::InlineHtml(_) => unmask(source, span, &mut masked),
                Event::Text(text) => all.push((span, Piece::Text(text.into_string()))),
                Event::Code(text) => all.extend([
                    (start, open("code", Attributes::new())),
                    (span, Piece::Text(text.into_string())),
                    (end, Piece::Close("code".to_owned())),
                ]),
                Event::SoftBreak | Event::HardBreak => all.push((span, Piece::Text(" ".to_owned()))),
                Event::Start(Tag::Paragraph) => paragraphs.push(span),
                Event::Start(Tag::Image { dest_url, .. }) => {
                    all.push((start, open("img", [("src".to_owned(), dest_url.into_string())].into())));
                }
                Event::Start(tag) => {
                    all.extend(name_of(tag.to_end()).map(|name| (start, open(name, Attributes::new()))))
                }
                Event::End(tag) => all.extend(name_of(tag).map(|name| (end, Piece::Close(name.to_owned())))),
                _ => {}
            }
        }
        all.extend(html(&masked));
        all.sort_by_key(|(span, _)| (span.start, !span.is_empty()));
        Self { all, paragraphs }
    }
}

fn name_of(tag: TagEnd) -> Option<&'static str> {
    match tag {
        TagEnd::CodeBlock => Some("pre"),
        TagEnd::Table => Some("table"),
        TagEnd::TableHead | TagEnd::TableRow => Some("tr"),
        TagEnd::TableCell => Some("td"),
        _ => None,
    }
}

/// Lets HTML through, but for the marks of a quotation where a tag runs over several lines.
fn unmask(source: &str, span: Range<usize>, masked: &mut [u8]) {
    let line = &source[source[..span.start].rfind('\n').map_or(0, |end| end + 1)..];
    let (is_quoted, mut is_margin) = (line.trim_start().starts_with('>'), false);
    for place in span {
        let byte = source.as_bytes()[place];
        is_margin = byte == b'\n' || (is_margin && [b' ', b'>'].contains(&byte));
        masked[place] = if is_quoted && is_margin && byte == b'>' { b' ' } else { byte };
    }
}

fn html(source: &[u8]) -> Vec<(Range<usize>, Piece)> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(char::from(MASK), "");
    let (mut all, mut last_fault) = (Vec::new(), None);
    for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
        match token {
            Token::StartTag(tag) => {
                let attributes = tag.attributes.iter().map(|(name, value)| (text(name), text(value))).collect();
                let is_sound = last_fault.is_none_or(|place| place < tag.span.start);
                let open = Piece::Open { name: text(&tag.name), attributes, is_sound, self_closes: tag.self_closing };
                all.push((tag.span.start..tag.span.end, open));
            }
            Token::EndTag(tag) => all.push((tag.span.start..tag.span.end, Piece::Close(text(&tag.name)))),
            Token::String(words) if !text(&words).is_empty() => {
                all.push((words.span.start..words.span.end, Piece::Text(text(&words))));
            }
            Token::Error(fault) if fault.value == html5gum::Error::DuplicateAttribute => {
                last_fault = Some(fault.span.start)
            }
            _ => {}
        }
    }
    all
}
