//! Finding places in JSON text, without building its values.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use std::ops::Range;

/// A token, where it lies, and how many lists and objects are open around it.
pub(super) struct Placed<'a> {
    pub token: Token<'a>,
    pub range: Range<usize>,
    pub depth: usize,
}

/// The tokens from `start` on, without comments. They end at the first that cannot be read.
pub(super) fn tokens(source: &str, start: usize) -> impl Iterator<Item = Placed<'_>> {
    let options = ScannerOptions {
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: true,
    };
    let (mut scanner, mut open) = (Scanner::new(&source[start..], &options), 0_usize);
    let all = std::iter::from_fn(move || {
        let token = scanner.scan().ok()??;
        open = open.saturating_sub(matches!(token, Token::CloseBrace | Token::CloseBracket).into());
        let depth = open;
        open += usize::from(matches!(token, Token::OpenBrace | Token::OpenBracket));
        Some(Placed { token, range: start + scanner.token_start()..start + scanner.token_end(), depth })
    });
    all.filter(|placed| !matches!(placed.token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

pub(super) fn starts_value(token: &Token<'_>) -> bool {
    !matches!(token, Token::Comma | Token::Colon | Token::CloseBrace | Token::CloseBracket)
}

pub(super) fn ends_value(token: &Token<'_>) -> bool {
    !matches!(token, Token::Comma | Token::Colon | Token::OpenBrace | Token::OpenBracket)
}

/// The first token of each item of the list at `start`, or of each key and each value of the object there.
fn children(source: &str, start: usize) -> impl Iterator<Item = Placed<'_>> {
    let inside = tokens(source, start).skip(1).take_while(|placed| placed.depth > 0);
    inside.filter(|placed| placed.depth == 1 && starts_value(&placed.token))
}

/// Where the object at `start` has this key, each time that it does.
pub(super) fn keys<'a>(source: &'a str, start: usize, key: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_wanted = move |placed: &Placed<'_>| matches!(&placed.token, Token::String(own) if own == key);
    children(source, start).step_by(2).filter(is_wanted).map(|placed| placed.range.start)
}

/// Where the value at a path starts.
pub(super) fn locate<'a>(source: &str, mut path: impl Iterator<Item = &'a str>) -> Option<usize> {
    path.try_fold(tokens(source, 0).next()?.range.start, |start, key| {
        let value = match source.as_bytes()[start] {
            b'[' => children(source, start).nth(key.parse().ok()?),
            // The key, its colon, its value.
            b'{' => tokens(source, keys(source, start, key).next()?).nth(2),
            _ => None,
        };
        Some(value?.range.start)
    })
}
