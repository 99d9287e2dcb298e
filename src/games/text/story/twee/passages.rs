//! Splits a Twee 3 file into passages and reads their headers: `:: name [tags] {metadata}`.

use crate::games::text::story::spec::MOST_NODES;
use crate::kernel::error::excerpt;
use crate::{Result, Text, error, text};

pub(super) struct Source {
    pub name: String,
    tags: String,
    pub body: String,
    /// The header's line, from 1.
    line: usize,
}

impl Source {
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.split_whitespace()
    }

    pub fn place(&self) -> Text {
        let (line, name) = (self.line, excerpt(&self.name));
        text!("第 {line} 行的段落“{name}”", "passage \"{name}\" (line {line})")
    }
}

/// The text up to the first of `stops` that has no backslash before it, unescaped, and the rest.
/// Spaces round it are padding unless they are escaped, as Twine does for a name that has them.
fn until<'a>(text: &'a str, stops: &[char]) -> (String, &'a str) {
    let (text, mut plain, mut kept, mut escaped) = (text.trim_start(), String::new(), 0, false);
    let mut rest = "";
    for (index, letter) in text.char_indices() {
        if !escaped && stops.contains(&letter) {
            rest = &text[index..];
            break;
        }
        if escaped || letter != '\\' {
            plain.push(letter);
            if escaped || !letter.is_whitespace() {
                kept = plain.len();
            }
        }
        escaped = !escaped && letter == '\\';
    }
    plain.truncate(kept);
    (plain, rest)
}

/// The name and the tags. The metadata only places the passage in Twine's editor.
fn header(line: &str) -> Result<(String, String)> {
    let (name, rest) = until(line, &['[', '{']);
    if name.trim().is_empty() {
        return Err(error!("段落没有名字", "the passage has no name"));
    }
    match rest.strip_prefix('[').map(|block| until(block, &[']'])) {
        Some((_, "")) => Err(error!("标签缺少结尾的 ]", "the tags have no closing ]")),
        Some((tags, _)) => Ok((name, tags)),
        None => Ok((name, String::new())),
    }
}

/// The passages, of which there may be as many as a story has nodes.
pub(super) fn split(file: &str) -> Result<Vec<Source>> {
    // A line of CSS in such a page, as `::selection {`, would pass for a header.
    if file.trim_start_matches(['\u{feff}', ' ', '\r', '\n']).starts_with('<') && file.contains("<tw-storydata") {
        return Err(error!(
            "这是 Twine 发布的 HTML，不是 Twee 文件；请在 Twine 里把故事导出为 Twee",
            "this is a story that Twine published as HTML; export it from Twine as Twee"
        ));
    }
    let mut sources = Vec::<Source>::new();
    for (line, words) in (1..).zip(file.lines().flat_map(|line| line.split('\r'))) {
        // Files that were joined have a byte order mark in the middle too.
        let words = words.trim_start_matches('\u{feff}');
        if let Some(words) = words.strip_prefix("::") {
            if sources.len() == MOST_NODES {
                return Err(error!("段落不能超过 {MOST_NODES} 个", "there are more than {MOST_NODES} passages"));
            }
            let (name, tags) = header(words).map_err(|cause| cause.within(&text!("第 {line} 行", "line {line}")))?;
            sources.push(Source { name, tags, body: String::new(), line });
        } else if let Some(open) = sources.last_mut() {
            open.body += words.strip_prefix('\\').filter(|rest| rest.starts_with("::")).unwrap_or(words);
            open.body.push('\n');
        }
    }
    Ok(sources)
}
