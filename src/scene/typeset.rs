//! Text layout without a font: estimates that are the same for canvas and SVG.

use super::node::{Align, Node};
use super::palette::Ink;
use crate::{Lang, Text};

/// The families that labels use, on the canvas and in SVG.
pub(crate) const FONT: &str = "system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

/// How far the baseline lies below a label's origin, in font sizes.
pub(crate) const BASELINE: f32 = 0.35;

fn is_wide(letter: char) -> bool {
    letter >= '\u{2e80}'
}

/// About how wide `text` is at a font size, erring on the wide side.
pub fn text_width(text: &str, size: f32) -> f32 {
    let ems = |letter: char| match letter {
        _ if is_wide(letter) => 1.0,
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'l' | 'j' | '!' | '|' => 0.32,
        'A'..='Z' | 'm' | 'w' | '%' => 0.76,
        _ => 0.6,
    };
    text.chars().map(ems).sum::<f32>() * size
}

/// The font size at which a label stays within its width.
pub(crate) fn fitted_size(text: &str, size: f32, widest: Option<f32>) -> f32 {
    widest.map_or(size, |widest| size.min(widest / text_width(text, 1.0).max(0.1)))
}

/// Breaks at spaces and between Chinese characters, but never before closing punctuation.
fn wrap(text: &str, size: f32, width: f32) -> Vec<&str> {
    let mut lines = Vec::new();
    for source in text.lines() {
        let (mut start, mut last_break, mut previous) = (0, 0, ' ');
        for (index, letter) in source.char_indices() {
            if (previous == ' ' || is_wide(previous) || is_wide(letter)) && !"，。、；：！？）”》".contains(letter)
            {
                last_break = index;
            }
            if last_break > start && text_width(source[start..index + letter.len_utf8()].trim_end(), size) > width {
                lines.push(source[start..last_break].trim_end());
                start = last_break;
            }
            previous = letter;
        }
        lines.push(&source[start..]);
    }
    lines
}

/// Text wrapped to `width`, as a group whose origin is the middle of the first line.
pub fn paragraph(text: &Text, size: f32, width: f32, align: Align, ink: Ink) -> Node {
    let by_language = [Lang::Zh, Lang::En].map(|lang| wrap(text.get(lang), size, width));
    let line = |row: usize| {
        // A blank stands in where one language needs fewer lines than the other.
        let words = Text::each(|lang| (*by_language[lang as usize].get(row).unwrap_or(&" ")).to_owned());
        Node::label(0.0, row as f32 * size * 1.4, size, words).align(align).fill(ink).fit(width)
    };
    Node::group(0.0, 0.0, (0..by_language[0].len().max(by_language[1].len())).map(line).collect())
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn wraps_words_whole_and_keeps_punctuation_with_its_character() {
        assert_eq!(wrap("one two three", 10.0, 45.0), ["one two", "three"]);
        assert_eq!(wrap("一二三，四五", 10.0, 30.0), ["一二", "三，四", "五"]);
    }
}
