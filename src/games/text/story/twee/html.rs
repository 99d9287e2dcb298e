//! Links in HTML and in the scripts that it carries, and Snowman's templates. Other HTML stays as text.

use super::code::{self, Target};
use super::format::Format;
use super::markup::Reader;

/// The value of an attribute in a tag.
fn attribute(tag: &str, name: &str) -> Option<String> {
    const ENTITIES: [(&str, &str); 4] = [("&quot;", "\""), ("&#39;", "'"), ("&apos;", "'"), ("&amp;", "&")];
    let lower_case = tag.to_ascii_lowercase();
    let mut uses = lower_case.match_indices(name).filter(|(at, _)| tag[..*at].ends_with(char::is_whitespace));
    let value = uses.find_map(|(at, _)| tag[at + name.len()..].trim_start().strip_prefix('='))?.trim_start();
    let value = match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split_whitespace().next(),
    };
    Some(ENTITIES.iter().fold(value?.to_owned(), |value, (entity, letter)| value.replace(entity, letter)))
}

/// `html` without its tags. A `<` that opens none, as in "<3" or "<< Back", stays.
pub(super) fn without_tags(html: &str) -> String {
    let is_tag = |inside: &str| {
        let name = inside.trim_start_matches('/').split([' ', '\n', '/']).next().unwrap_or("");
        name.starts_with(char::is_alphabetic) && name.chars().all(|letter| letter.is_ascii_alphanumeric())
    };
    let mut pieces = html.split('<');
    let first = pieces.next().unwrap_or("").to_owned();
    pieces.fold(first, |prose, piece| match piece.split_once('>') {
        Some((inside, after)) if is_tag(inside) => prose + after,
        _ => prose + "<" + piece,
    })
}

fn description(tag: &str) -> Option<String> {
    attribute(tag, "alt").or(attribute(tag, "title"))
}

/// What a link is called: its words, or else the description of the picture that stands for them.
pub(super) fn caption(html: &str) -> String {
    let words = without_tags(html);
    let words = if words.trim().is_empty() { description(html).unwrap_or_default() } else { words };
    words.trim().to_owned()
}

impl Reader<'_> {
    /// Reads a script or a linking element at the start of `text`, and returns what follows it.
    pub(super) fn html<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let format = self.library.format;
        let scripts =
            [("<script", "</script>", "<script>", true), ("<%", "%>", "<% %>", format.reads(Format::Snowman))];
        for (open, close, name, is_known) in scripts {
            if is_known && let Some((script, rest)) = self.enclosed(text, open, close) {
                self.note_macro(name.to_owned());
                self.script(script);
                if code::literals(script).any(|text| code::holds_link(&text)) {
                    self.link(None, vec![Target::Hidden(name.to_owned())]);
                }
                return Some(rest);
            }
        }
        let inside = text.strip_prefix('<').filter(|inside| inside.starts_with(char::is_alphabetic))?;
        let end = self.seek("<", || code::tokens(inside).find(|token| matches!(token.text, "<" | ">")))?;
        let (tag, rest) = (&inside[..end.at], inside[end.at..].strip_prefix('>')?);
        let element = tag.split_whitespace().next()?.to_ascii_lowercase();
        let targets = self.element_targets(&element, tag);
        if targets.is_empty() {
            return None;
        }
        let close = format!("</{element}>");
        let closes = |at: &usize| rest.get(*at..at + close.len()).is_some_and(|tag| tag.eq_ignore_ascii_case(&close));
        let find_end = || self.seek("</", || rest.match_indices("</").map(|(at, _)| at).find(closes));
        let end = (element != "area" && element != "img").then(find_end).flatten();
        let (inner, rest) = end.map_or(("", rest), |end| (&rest[..end], &rest[end + close.len()..]));
        if caption(inner).is_empty() {
            self.link(description(tag).as_deref(), targets);
        } else {
            self.shown_link(inner, targets);
        }
        Some(rest)
    }

    fn element_targets(&mut self, element: &str, tag: &str) -> Vec<Target> {
        let handlers = ["onclick", "href"].into_iter().filter_map(|name| attribute(tag, name));
        let mut targets: Vec<Target> = handlers.flat_map(|script| code::jumps(&script, "")).collect();
        // Harlowe ignores the attribute, and on media it names the passage that holds the file.
        let is_media = matches!(element, "img" | "audio" | "video" | "source" | "track");
        if self.library.format == Format::Harlowe || is_media {
            return targets;
        }
        if let Some(name) = attribute(tag, "data-passage") {
            targets.extend(self.resolve(&name));
        } else if let Some(code) = attribute(tag, "@data-passage").or(attribute(tag, "sc-eval:data-passage")) {
            targets.extend(self.evaluate(&code));
        }
        targets
    }
}
