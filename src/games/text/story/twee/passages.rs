//! Splits a Twee 3 file into passages and reads their headers: `:: name [tags] {metadata}`.

use crate::games::text::story::spec::MOST_NODES;
use crate::{Result, error, text};

pub(super) struct Source<'a> {
    pub name: String,
    tags: &'a str,
    pub body: &'a str,
    /// The header's line, from 1.
    pub line: usize,
}

impl Source<'_> {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.split(' ').any(|own| own == tag)
    }
}

/// The text up to the first of `stops` that has no backslash before it, unescaped, and the rest.
fn until<'a>(text: &'a str, stops: &[char]) -> (String, &'a str) {
    let (mut plain, mut escaped) = (String::new(), false);
    for (index, letter) in text.char_indices() {
        if !escaped && stops.contains(&letter) {
            return (plain, &text[index..]);
        }
        escaped = !escaped && letter == '\\';
        if !escaped {
            plain.push(letter);
        }
    }
    (plain, "")
}

/// The name and the tag block. The metadata only places the passage in Twine's editor.
fn header(line: &str) -> Result<(String, &str)> {
    let (name, rest) = until(line, &['[', '{']);
    if name.trim().is_empty() {
        return Err(error!("段落没有名字", "the passage has no name"));
    }
    let block = rest.strip_prefix('[');
    let tags = match block.map(|block| (block, until(block, &[']']).1)) {
        Some((_, "")) => return Err(error!("标签缺少结尾的 ]", "the tags have no closing ]")),
        Some((block, after)) => &block[..block.len() - after.len()],
        None => "",
    };
    Ok((name.trim().to_owned(), tags))
}

/// The passages, of which there may be as many as a story has nodes.
pub(super) fn split(file: &str) -> Result<Vec<Source<'_>>> {
    let file = file.trim_start_matches('\u{feff}');
    let (mut sources, mut body_start, mut end) = (Vec::<Source<'_>>::new(), 0, 0);
    for (line, words) in (1..).zip(file.split_inclusive('\n')) {
        end += words.len();
        if let Some(words) = words.strip_prefix("::") {
            if sources.len() == MOST_NODES {
                return Err(error!("段落不能超过 {MOST_NODES} 个", "there are more than {MOST_NODES} passages"));
            }
            let (name, tags) = header(words).map_err(|cause| cause.within(&text!("第 {line} 行", "line {line}")))?;
            sources.push(Source { name, tags, body: "", line });
            body_start = end;
        } else if let Some(open) = sources.last_mut() {
            open.body = &file[body_start..end];
        }
    }
    Ok(sources)
}
