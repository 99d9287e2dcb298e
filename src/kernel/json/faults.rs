//! Says what is wrong with JSON text, and where, in both languages.

use super::tokens::{ends_value, keys, starts_value, tokens};
use crate::kernel::error::{Error, ErrorKind, Result, excerpt};
use crate::kernel::limits::{NESTING, OBJECTS, VALUES};
use crate::{Text, error, text};
use jsonc_parser::errors::{ParseError, ParseErrorKind as Kind};
use jsonc_parser::tokens::Token;

const VALUE: Text = Text::new("一个值（文字要加双引号）", "a value (text needs double quotes)");
const KEY: Text = Text::new("带双引号的键", "a key in double quotes");
const AFTER_ITEM: Text = Text::new("“,”或“]”", "\",\" or \"]\"");
const AFTER_MEMBER: Text = Text::new("“,”或“}”", "\",\" or \"}\"");

/// Refuses, before any memory is spent on values, text that is past a limit. It also refuses what the
/// parser would let through: a list that lacks a comma, and a number that a float would lose.
pub(super) fn screen(source: &str) -> Result<()> {
    let (mut in_list, mut before) = ([false; NESTING + 2], Token::Comma);
    let (mut values, mut objects) = (0, 0);
    for placed in tokens(source, 0) {
        let (token, start, depth) = (placed.token, placed.range.start, placed.depth);
        if in_list[depth] && ends_value(&before) && starts_value(&token) {
            return Err(expected(source, start, &AFTER_ITEM));
        }
        values += usize::from(starts_value(&token) && (depth == 0 || in_list[depth] || before == Token::Colon));
        objects += usize::from(token == Token::OpenBrace);
        let limit = |cause: Error| Some(cause.with_kind(ErrorKind::Limit));
        let fault = match token {
            _ if depth > NESTING => limit(error!("嵌套超过了 {NESTING} 层", "nested more than {NESTING} levels deep")),
            _ if values > VALUES => limit(error!("一个文件最多 {VALUES} 个值", "a file holds at most {VALUES} values")),
            _ if objects > OBJECTS => {
                limit(error!("一个文件最多 {OBJECTS} 个对象", "a file holds at most {OBJECTS} objects"))
            }
            Token::Number(digits) if is_out_of_range(digits) => {
                let digits = excerpt(digits);
                Some(error!("数字 {digits} 太大或太小", "the number {digits} is too large or too small"))
            }
            _ => None,
        };
        if let Some(cause) = fault {
            return Err(at(source, start, cause));
        }
        in_list[depth + 1] = token == Token::OpenBracket;
        before = token;
    }
    Ok(())
}

fn is_out_of_range(digits: &str) -> bool {
    let is_zero = || !digits.split(['e', 'E']).next().unwrap_or(digits).contains(|digit| matches!(digit, '1'..='9'));
    digits.parse::<f64>().is_ok_and(|number| !number.is_normal() && !is_zero())
}

pub(super) fn no_value(source: &str) -> Error {
    expected(source, source.len(), &VALUE)
}

pub(super) fn explain(source: &str, fault: &ParseError) -> Error {
    let start = fault.range().start;
    let or_after_value = |first: Text, later: Text| {
        let before = tokens(source, 0).take_while(|placed| placed.range.start < start).last();
        if before.is_some_and(|last| ends_value(&last.token)) { later } else { first }
    };
    let wanted = match fault.kind() {
        Kind::Custom(message) => {
            let Some(key) = message.strip_prefix(super::REPEATED) else { return no_value(source) };
            let (again, key) = (keys(source, start, key).nth(1).unwrap_or(start), excerpt(key));
            return at(source, again, error!("键“{key}”出现了两次", "the key \"{key}\" appears twice"));
        }
        Kind::UnexpectedToken => {
            let found = excerpt(source[start..].split([',', '}', ']', '\r', '\n']).next().unwrap_or(""));
            return at(
                source,
                start,
                error!("{found} 不是 JSON；文字要加双引号", "{found} is not JSON; text needs double quotes"),
            );
        }
        Kind::ExpectedColonAfterObjectKey => text!("“:”", "\":\""),
        Kind::ExpectedStringObjectProperty => KEY,
        Kind::ExpectedComma => AFTER_MEMBER,
        Kind::UnexpectedTokenInObject | Kind::UnterminatedObject => or_after_value(KEY, AFTER_MEMBER),
        Kind::UnterminatedArray
        | Kind::UnexpectedCloseBrace
        | Kind::UnexpectedCloseBracket
        | Kind::UnexpectedColon
        | Kind::UnexpectedComma
        | Kind::UnexpectedWord => or_after_value(VALUE, AFTER_ITEM),
        Kind::MultipleRootJsonValues => text!("文件结束", "the end of the file"),
        other => {
            let cause = other.to_string().to_ascii_lowercase();
            return at(source, start, error!("不是有效的 JSON（{cause}）", "not valid JSON ({cause})"));
        }
    };
    expected(source, start, &wanted)
}

/// Blames the first token at or after `offset`.
fn expected(source: &str, offset: usize, what: &Text) -> Error {
    match tokens(source, offset).next() {
        Some(placed) => {
            let found = excerpt(&source[placed.range.clone()]);
            at(
                source,
                placed.range.start,
                error!("应为{what}，却是 {found}", "expected {what}, found {found}", what = what),
            )
        }
        None => at(
            source,
            source.len(),
            error!("应为{what}，但文本已结束", "expected {what}, but the text ends", what = what),
        ),
    }
}

/// Full-width punctuation is the likelier cause whenever it sits at the fault.
fn at(source: &str, offset: usize, cause: Error) -> Error {
    let (before, rest) = source.split_at_checked(offset).unwrap_or((source, ""));
    let cause = match rest.chars().next().and_then(|wide| Some((wide, super::half_width(wide)?))) {
        Some((wide, narrow)) => error!(
            "这里是全角的 {wide}，请改成半角的 {narrow}",
            "full-width {wide} used as JSON syntax; type {narrow} instead"
        ),
        None => cause,
    };
    let (line, column) = (line_after(before), before.rsplit('\n').next().unwrap_or("").chars().count() + 1);
    cause.within(&text!("第 {line} 行第 {column} 列", "line {line}, column {column}"))
}

pub(super) fn line_after(text: &str) -> usize {
    text.matches('\n').count() + 1
}
