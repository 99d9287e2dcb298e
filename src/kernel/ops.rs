//! Lists of ops as people write them, checked before any is played.

use super::error::{ErrorKind, Result, excerpt};
use super::json::{check_size, parse_json};
use super::limits;
use super::spec::Spec;
use crate::{error, text};
use serde_json::Value;

/// Reads `--ops`: a comma-separated list or a JSON array.
pub(crate) fn from_list(spec: &Spec, list: &str) -> Result<Vec<String>> {
    from_text(spec, list, ',')
}

/// Reads an ops file: one op a line, or a JSON array.
pub(crate) fn from_file(spec: &Spec, contents: &str) -> Result<Vec<String>> {
    from_text(spec, contents, '\n')
}

fn from_text(spec: &Spec, text: &str, separator: char) -> Result<Vec<String>> {
    check_size(text.len())?;
    let text = text.trim_start_matches('\u{feff}');
    let pieces = || text.split([separator, '\r']).map(str::trim).filter(|op| !op.is_empty());
    let is_comment = |line: &&str| separator == '\n' && (line.starts_with("//") || line.starts_with("# "));
    if pieces().find(|line| !is_comment(line)).is_some_and(|first| first.starts_with('[')) {
        return from_json(spec, &parse_json(text)?);
    }
    let mut ops = Vec::new();
    for (index, line) in text.split('\n').enumerate() {
        for op in line.split([separator, '\r']).map(str::trim).filter(|op| !op.is_empty() && !is_comment(op)) {
            let line = index + 1;
            let checked = check(spec, op, ops.len());
            ops.push(checked.map_err(|cause| {
                if separator == '\n' { cause.within(&text!("第 {line} 行", "line {line}")) } else { cause }
            })?);
        }
    }
    Ok(ops)
}

/// Reads ops that a script or a save holds: an array, or a string in the form of `--ops`.
pub(crate) fn from_json(spec: &Spec, ops: &Value) -> Result<Vec<String>> {
    match ops {
        Value::String(list) => from_list(spec, list),
        Value::Array(items) => items.iter().enumerate().map(|(index, op)| one_from_json(spec, op, index)).collect(),
        other => Err(super::field::mismatch(&text!("操作列表", "a list of ops"), other).with_kind(ErrorKind::BadOp)),
    }
}

pub(crate) fn one_from_json(spec: &Spec, op: &Value, index: usize) -> Result<String> {
    match op {
        Value::String(op) => check(spec, op, index),
        _ => spec.rules.op_from_json(op).map_or_else(
            || {
                Err(error!("操作应为字符串", "an op is a string")
                    .within(&position(index, &op.to_string()))
                    .with_kind(ErrorKind::BadOp))
            },
            |op| check(spec, &op, index),
        ),
    }
}

/// The op as the game prints it, or an error that names its position.
pub(crate) fn check(spec: &Spec, op: &str, index: usize) -> Result<String> {
    let (most, longest) = (limits::OPS, limits::OP_BYTES);
    let checked = if index >= most {
        Err(error!("一局最多 {most} 个操作", "a playthrough holds at most {most} ops").with_kind(ErrorKind::Limit))
    } else if op.len() > longest {
        Err(error!("一个操作最长 {longest} 字节", "an op is at most {longest} bytes long").with_kind(ErrorKind::Limit))
    } else {
        spec.rules.canonical(op.trim())
    };
    checked.map_err(|cause| cause.within(&position(index, op)).with_kind(ErrorKind::BadOp))
}

fn position(index: usize, op: &str) -> crate::Text {
    let (number, op) = (index + 1, excerpt(op));
    text!("第 {number} 个操作“{op}”", "op {number} \"{op}\"")
}
