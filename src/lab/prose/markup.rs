//! Elements and tables as text, for a chapter.

use super::request::Attributes;
use crate::lab::report::markdown;
use crate::scene::svg::escape;

/// A start tag on one line, whatever its values hold. Nothing in it means anything to Markdown or a template.
pub(crate) fn start_tag<'a>(name: &str, attributes: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let attribute = |(name, value): (&str, &str)| {
        let quote = if value.contains('"') { '\'' } else { '"' };
        let mut safe = String::new();
        for letter in value.chars() {
            let is_special =
                ['&', '<', '>', '|', '\n', '\r', quote].contains(&letter) || (letter == '{' && safe.ends_with('{'));
            if is_special { safe += &format!("&#{};", u32::from(letter)) } else { safe.push(letter) }
        }
        format!(" {name}={quote}{safe}{quote}")
    };
    format!("<{name}{}>", String::from_iter(attributes.into_iter().map(attribute)))
}

pub(crate) fn pairs(attributes: &Attributes) -> impl Iterator<Item = (&str, &str)> {
    attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()))
}

/// The lines of a table whose first row is its header.
pub(crate) fn table_lines(rows: &[Vec<String>], as_markdown: bool) -> Vec<String> {
    let line = |(index, row): (usize, &Vec<String>)| {
        if as_markdown {
            return format!("| {} |", Vec::from_iter(row.iter().map(|cell| markdown::escaped(cell))).join(" | "));
        }
        let tag = if index == 0 { "th" } else { "td" };
        format!("<tr>{}</tr>", String::from_iter(row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell)))))
    };
    let mut lines: Vec<String> = rows.iter().enumerate().map(line).collect();
    if as_markdown {
        lines.insert(1, format!("|{}", "---|".repeat(rows[0].len())));
    } else {
        lines[0] = format!("<table><thead>{}</thead><tbody>", lines[0]);
        lines.push("</tbody></table>".to_owned());
    }
    lines
}
