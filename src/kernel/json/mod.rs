//! The one JSON reader. It takes files as people type them and says where it cannot.
//!
//! A BOM, comments, trailing commas and `6.0` for 6 are accepted. A repeated key and full-width
//! punctuation are refused, because guessing there would silently change a spec.

mod faults;
mod tokens;

use super::error::{ErrorKind, Result};
use super::{limits, path};
use crate::error;
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, parse_to_serde_value};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;

const ACCEPTED: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_unary_plus_numbers: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
};

/// What a repeated key's name follows, on its way through the parser's error.
const REPEATED: &str = "repeated key ";

/// Reads JSON text. Errors name the line and column.
pub fn parse_json(source: &str) -> Result<Value> {
    check_size(source.len())?;
    let source = without_bom(source);
    let parsed = faults::screen(source).and_then(|()| match parse_to_serde_value(source, &ACCEPTED) {
        // The parser takes an empty text for `null`.
        Ok(Strict(Value::Null)) if tokens::tokens(source, 0).next().is_none() => Err(faults::no_value(source)),
        Ok(Strict(value)) => Ok(value),
        Err(fault) => Err(faults::explain(source, &fault)),
    });
    parsed.map_err(|cause| cause.with_kind(ErrorKind::BadJson))
}

/// The line on which the value at a dotted `path` starts, if the text has it.
pub(crate) fn line_of(source: &str, path: &str) -> Option<usize> {
    let source = without_bom(source);
    tokens::locate(source, path::keys(path)).map(|start| faults::line_after(&source[..start]))
}

/// Whether the text opens a JSON object, after any comments.
pub(crate) fn starts_as_object(source: &str) -> bool {
    tokens::tokens(without_bom(source), 0).next().is_some_and(|first| first.token == Token::OpenBrace)
}

fn without_bom(source: &str) -> &str {
    source.trim_start_matches('\u{feff}')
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

/// A value in which no key is repeated, and a whole number is an integer however it was written.
struct Strict(Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_any(StrictVisitor).map(Self)
    }
}

struct StrictVisitor;

impl<'de> Visitor<'de> for StrictVisitor {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        let whole = number as i64;
        Ok(if whole as f64 == number && number.abs() < i64::MAX as f64 { whole.into() } else { number.into() })
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Strict(item)) = list.next_element()? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut members = Map::new();
        while let Some(key) = object.next_key::<String>()? {
            if members.is_empty() {
                // Nested objects would otherwise take thrice the memory that they need.
                members = Map::with_capacity(1);
            } else if members.contains_key(&key) {
                return Err(de::Error::custom(format_args!("{REPEATED}{key}")));
            }
            members.insert(key, object.next_value::<Strict>()?.0);
        }
        Ok(Value::Object(members))
    }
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
    fn every_slip_says_what_was_expected() {
        for (source, expected) in [
            ("[007]", r#"line 1, column 3: expected "," or "]", found 0"#),
            ("[[1] [2]]", r#"line 1, column 6: expected "," or "]", found ["#),
            ("[1}", r#"line 1, column 3: expected "," or "]", found }"#),
            ("[1", r#"line 1, column 3: expected "," or "]", but the text ends"#),
            ("[1,,2]", "line 1, column 4: expected a value (text needs double quotes), found ,"),
            ("{\"a\":1\n\"b\":2}", r#"line 2, column 1: expected "," or "}", found "b""#),
            (r#"{"a":1]"#, r#"line 1, column 7: expected "," or "}", found ]"#),
            (r#"{"a":1,"#, "line 1, column 8: expected a key in double quotes, but the text ends"),
            (r#"{"a" 1}"#, r#"line 1, column 6: expected ":", found 1"#),
            (r#"{"a":}"#, "line 1, column 6: expected a value (text needs double quotes), found }"),
            (r#"{"a":"#, "line 1, column 6: expected a value (text needs double quotes), but the text ends"),
            ("{a:1}", "line 1, column 2: expected a key in double quotes, found a"),
            ("{} {}", "line 1, column 4: expected the end of the file, found {"),
            ("// none", "line 1, column 8: expected a value (text needs double quotes), but the text ends"),
            ("['a']", "line 1, column 2: not valid JSON (single-quoted strings are not allowed)"),
            (r#"[{"a":"a","b":{"a":1},"\u0061":2}]"#, r#"line 1, column 23: the key "a" appears twice"#),
            ("[1e-999]", "line 1, column 2: the number 1e-999 is too large or too small"),
        ] {
            assert_eq!(message(source), expected, "{source}");
        }
    }

    #[test]
    fn numbers_are_the_nearest_that_can_be_held() {
        let typed = "[+7, -0.0, 0e9, 1e18, 9007199254740993, 0.30000000000000004, 1.1e-22, 1e19]";
        let expected =
            json!([7, 0, 0, 10_i64.pow(18), 9_007_199_254_740_993_i64, 0.300_000_000_000_000_04, 1.1e-22, 1e19]);
        assert_eq!(parse_json(typed).unwrap(), expected);
    }

    #[test]
    fn the_deepest_nesting_is_read() {
        let nested = |levels| format!("{}0{}", "[".repeat(levels), "]".repeat(levels));
        assert!(parse_json(&nested(64)).is_ok() && parse_json(&nested(65)).is_err());
    }

    #[test]
    fn finds_the_line_of_a_path() {
        let source = "{\"cards\": [\n{\"cost\": 1},\n{\n\"cost\": 2}]}";
        assert_eq!(line_of(source, "cards.1.cost"), Some(4));
        assert_eq!(line_of(source, "cards.2"), None);
    }
}
