//! Findings as Markdown, to paste into a chapter.

use crate::scene::{Control, Table, Widget};
use crate::{Lang, Text};

/// Text that Markdown and HTML leave as it is. Brackets make no link once `](` is broken.
pub(crate) fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        match letter {
            '<' => plain += "&lt;",
            '&' => plain += "&amp;",
            '\n' | '\r' => plain.push(' '),
            '\\' | '`' | '*' | '_' | '|' | '#' | '~' | '$' | '{' => plain.extend(['\\', letter]),
            '(' | '[' | ':' if plain.ends_with(']') => plain.extend(['\\', letter]),
            _ => plain.push(letter),
        }
    }
    plain
}

fn table(Table { caption, header, rows }: &Table, lang: Lang) -> String {
    let line = |cells: &[Text]| {
        format!("| {} |\n", cells.iter().map(|cell| escaped(cell.get(lang))).collect::<Vec<_>>().join(" | "))
    };
    let caption = if caption.is_empty() { String::new() } else { format!("**{}**\n\n", escaped(caption.get(lang))) };
    format!(
        "{caption}{}|{}\n{}",
        line(header),
        "---|".repeat(header.len()),
        rows.iter().map(|row| line(row)).collect::<String>()
    )
}

/// The controls that can be read as text, with a blank line between them.
pub(crate) fn document(controls: &[Control], lang: Lang) -> String {
    let words = |text: &Text| escaped(text.get(lang));
    let block = |control: &Control| match &control.widget {
        Widget::Heading | Widget::Details(_) => Some(format!("### {}\n", words(&control.label))),
        Widget::Paragraph | Widget::Note => Some(words(&control.label) + "\n"),
        Widget::Code => Some(control.label.get(lang).lines().map(|line| format!("    {line}\n")).collect()),
        Widget::List(items) => Some(items.iter().map(|item| format!("- {}\n", words(item))).collect()),
        Widget::Readouts(pairs) => {
            Some(pairs.iter().map(|(name, value)| format!("- {}: {}\n", words(name), words(value))).collect())
        }
        Widget::Table(own) => Some(table(own, lang)),
        _ => None,
    };
    super::in_print(controls).into_iter().filter_map(block).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_users_text_stays_text() {
        assert_eq!(super::escaped("a|b <i> *c* [d](e) [1, 2]"), r"a\|b &lt;i> \*c\* [d]\(e) [1, 2]");
    }
}
