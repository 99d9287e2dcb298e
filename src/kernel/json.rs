//! The one JSON reader. It takes files as people type them and says where it cannot.
//!
//! A BOM, comments, trailing commas and `6.0` for 6 are accepted. A repeated key and full-width
//! punctuation are refused, because guessing there would silently change a spec.

use super::error::{Error, ErrorKind, Result, excerpt};
use super::limits;
use crate::{error, text};
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde_json::{Map, Value};

/// Reads JSON text. Errors name the line and column.
pub fn parse_json(source: &str) -> Result<Value> {
    Parser::new(source, None)?.document().map_err(|cause| cause.with_kind(ErrorKind::BadJson))
}

/// The line on which the value at a dotted `path` starts, if the text has it.
pub(crate) fn line_of(source: &str, path: &str) -> Option<usize> {
    let mut parser = Parser::new(source, Some(path)).ok()?;
    parser.document().ok()?;
    parser.found.map(|offset| parser.line_and_column(offset).0)
}

/// Refuses text that is too large to be a real input file.
pub(crate) fn check_size(bytes: usize) -> Result<()> {
    let megabytes = limits::FILE_BYTES >> 20;
    if bytes > limits::FILE_BYTES {
        return Err(error!("文件超过了 {megabytes} MB 的上限", "the file is larger than the limit of {megabytes} MB")
            .with_kind(ErrorKind::Limit));
    }
    Ok(())
}

/// A JSON object with its members in order. It compiles to far less than `json!`, which matters in a page.
pub(crate) fn object<const N: usize>(mut members: [(&str, Value); N]) -> Value {
    #[inline(never)]
    fn collect(members: &mut [(&str, Value)]) -> Value {
        let mut map = Map::new();
        for (key, value) in members {
            map.insert((*key).to_owned(), value.take());
        }
        Value::Object(map)
    }
    collect(&mut members)
}

struct Parser<'a> {
    source: &'a str,
    scanner: Scanner<'a>,
    values: usize,
    found: Option<usize>,
    wanted: Option<&'a str>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, wanted: Option<&'a str>) -> Result<Self> {
        check_size(source.len())?;
        let source = source.trim_start_matches('\u{feff}');
        let options = ScannerOptions {
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: true,
        };
        Ok(Self { source, scanner: Scanner::new(source, &options), values: 0, found: None, wanted })
    }

    fn document(&mut self) -> Result<Value> {
        let first = self.next()?;
        let value = self.value(first, 0, self.wanted)?;
        match self.next()? {
            None => Ok(value),
            Some(_) => Err(self.expected(&text!("文件结束", "the end of the file"))),
        }
    }

    fn next(&mut self) -> Result<Option<Token<'a>>> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(fault) => return Err(self.unreadable(&fault)),
            }
        }
    }

    /// `wanted` is what remains of the path that `line_of` looks for, while we are on it.
    fn value(&mut self, token: Option<Token<'a>>, depth: usize, wanted: Option<&'a str>) -> Result<Value> {
        if wanted == Some("") {
            self.found = Some(self.scanner.token_start());
        }
        if depth > limits::NESTING {
            let limit = limits::NESTING;
            return Err(self.here(
                error!("嵌套超过了 {limit} 层", "nested more than {limit} levels deep").with_kind(ErrorKind::Limit),
            ));
        }
        self.values += 1;
        if self.values > limits::VALUES {
            let limit = limits::VALUES;
            return Err(self.here(
                error!("一个文件最多 {limit} 个值", "a file holds at most {limit} values").with_kind(ErrorKind::Limit),
            ));
        }
        match token {
            Some(Token::OpenBrace) => self.object(depth + 1, wanted),
            Some(Token::OpenBracket) => self.array(depth + 1, wanted),
            Some(Token::String(text)) => Ok(Value::String(text.into_owned())),
            Some(Token::Boolean(flag)) => Ok(Value::Bool(flag)),
            Some(Token::Null) => Ok(Value::Null),
            Some(Token::Number(digits)) => number(digits).ok_or_else(|| {
                let digits = excerpt(digits);
                self.here(error!("数字 {digits} 太大或太小", "the number {digits} is too large or too small"))
            }),
            _ => Err(self.expected(&text!("一个值（文字要加双引号）", "a value (text needs double quotes)"))),
        }
    }

    fn array(&mut self, depth: usize, wanted: Option<&'a str>) -> Result<Value> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Some(Token::CloseBracket) => break,
                token => {
                    let inner = wanted.and_then(|path| descend(path, &items.len().to_string()));
                    items.push(self.value(token, depth, inner)?);
                }
            }
            match self.next()? {
                Some(Token::Comma) => {}
                Some(Token::CloseBracket) => break,
                _ => return Err(self.expected(&text!("“,”或“]”", "\",\" or \"]\""))),
            }
        }
        Ok(Value::Array(items))
    }

    fn object(&mut self, depth: usize, wanted: Option<&'a str>) -> Result<Value> {
        let mut members = Map::new();
        loop {
            let key = match self.next()? {
                Some(Token::CloseBrace) => break,
                Some(Token::String(key)) => key.into_owned(),
                _ => return Err(self.expected(&text!("带双引号的键", "a key in double quotes"))),
            };
            if members.contains_key(&key) {
                let key = excerpt(&key);
                return Err(self.here(error!("键“{key}”出现了两次", "the key \"{key}\" appears twice")));
            }
            if self.next()? != Some(Token::Colon) {
                return Err(self.expected(&text!("“:”", "\":\"")));
            }
            let token = self.next()?;
            let value = self.value(token, depth, wanted.and_then(|path| descend(path, &key)))?;
            members.insert(key, value);
            match self.next()? {
                Some(Token::Comma) => {}
                Some(Token::CloseBrace) => break,
                _ => return Err(self.expected(&text!("“,”或“}}”", "\",\" or \"}}\""))),
            }
        }
        Ok(Value::Object(members))
    }

    fn unreadable(&self, fault: &ParseError) -> Error {
        let (start, cause) = (fault.range().start, fault.kind().to_string().to_ascii_lowercase());
        let word = self.source.get(start..).and_then(|rest| rest.split([',', '}', ']', '\r', '\n']).next());
        let found = excerpt(word.unwrap_or(""));
        let cause = match fault.kind() {
            ParseErrorKind::UnexpectedToken => {
                error!("{found} 不是 JSON；文字要加双引号", "{found} is not JSON; text needs double quotes")
            }
            _ => error!("不是有效的 JSON（{cause}）", "not valid JSON ({cause})"),
        };
        self.fault(start, cause)
    }

    fn expected(&self, what: &crate::Text) -> Error {
        let found =
            self.source.get(self.scanner.token_start()..self.scanner.token_end()).map(excerpt).unwrap_or_default();
        self.here(if found.is_empty() {
            error!("应为{what}，但文本已结束", "expected {what}, but the text ends", what = what)
        } else {
            error!("应为{what}，却是 {found}", "expected {what}, found {found}", what = what)
        })
    }

    fn here(&self, cause: Error) -> Error {
        self.fault(self.scanner.token_start(), cause)
    }

    /// Full-width punctuation is the likelier cause whenever it sits at the fault.
    fn fault(&self, offset: usize, cause: Error) -> Error {
        let (line, column) = self.line_and_column(offset);
        let wide = self.source.get(offset..).and_then(|rest| rest.chars().next());
        let cause = match wide.and_then(|wide| Some((wide, half_width(wide)?))) {
            Some((wide, narrow)) => error!(
                "这里是全角的 {wide}，请改成半角的 {narrow}",
                "full-width {wide} used as JSON syntax; type {narrow} instead"
            ),
            None => cause,
        };
        cause.within(&text!("第 {line} 行第 {column} 列", "line {line}, column {column}"))
    }

    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = self.source.get(..offset).unwrap_or(self.source);
        let last = before.rsplit('\n').next().unwrap_or("");
        (before.matches('\n').count() + 1, last.chars().count() + 1)
    }
}

fn descend<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    let (head, rest) = path.split_once('.').unwrap_or((path, ""));
    (head == key).then_some(rest)
}

/// The ASCII character that a Chinese input method replaced with `wide`.
pub(crate) fn half_width(wide: char) -> Option<char> {
    match wide {
        '“' | '”' | '‘' | '’' | '「' | '」' => Some('"'),
        '【' => Some('['),
        '】' => Some(']'),
        '、' => Some(','),
        '。' => Some('.'),
        '！'..='～' => char::from_u32(u32::from(wide) - 0xfee0),
        _ => None,
    }
}

/// A whole number however it is written (`6`, `6.0`, `1e3`), else the nearest float.
///
/// The standard float parser is avoided because its tables would add 10 KB to every page.
#[allow(clippy::float_arithmetic, reason = "fractions serve lab targets and claims; no field accepts one")]
fn number(text: &str) -> Option<Value> {
    if let Ok(whole) = text.parse::<i64>() {
        return Some(whole.into());
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let power = exponent.parse::<i32>().ok()?.checked_sub(i32::try_from(fraction.len()).ok()?)?;
    let scale = 10_i128.checked_pow(power.unsigned_abs())?;
    if power < 0 && digits % scale != 0 {
        return Some((digits as f64 / scale as f64).into());
    }
    let exact = if power < 0 { digits / scale } else { digits.checked_mul(scale)? };
    Some(i64::try_from(exact).map_or_else(|_| (exact as f64).into(), Value::from))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn message(source: &str) -> String {
        parse_json(source).unwrap_err().to_string()
    }

    #[test]
    fn hand_typed_forms_read_as_the_clean_file() {
        let typed = "\u{feff}// mine\r\n{\r\n\r\n \"a\": 6.0, /* six */\u{3000}\"b\": [1e3, -2.50, 10e-1,],\r\n}";
        assert_eq!(parse_json(typed).unwrap(), json!({"a": 6, "b": [1000, -2.5, 1]}));
    }

    #[test]
    fn faults_name_cause_and_line() {
        assert_eq!(message("{\n\"a\"：1}"), "line 2, column 4: full-width ： used as JSON syntax; type : instead");
        assert_eq!(
            message("{\"a\":1，\"b\":2}"),
            "line 1, column 7: full-width ， used as JSON syntax; type , instead"
        );
        assert!(message("{“a”:1}").contains("full-width “"));
        assert_eq!(message("{\"a\":1,\n\"a\":2}"), "line 2, column 1: the key \"a\" appears twice");
        assert!(message("[1 2]").contains("expected \",\" or \"]\", found 2"));
        assert_eq!(message("[NaN]"), "line 1, column 2: NaN is not JSON; text needs double quotes");
        assert!(message("").contains("the text ends"));
        assert!(message("[1e999]").contains("too large"));
        assert!(message(&"[".repeat(100_000)).contains("64 levels"));
    }

    #[test]
    fn finds_the_line_of_a_path() {
        let source = "{\"cards\": [\n{\"cost\": 1},\n{\n\"cost\": 2}]}";
        assert_eq!(line_of(source, "cards.1.cost"), Some(4));
        assert_eq!(line_of(source, "cards.2"), None);
    }
}
