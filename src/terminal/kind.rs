//! Kinds of output, so that a slip in a file name cannot destroy other work.

use super::files::about;
use super::options::Options;
use crate::kernel::json::parse_json;
use crate::kernel::limits::FILE_BYTES;
use crate::kernel::save::is_save;
use crate::{ErrorKind, Result, Text, error};
use serde_json::Value;
use std::io::Read;
use std::path::Path;

/// A kind of file that a command writes. It may replace an empty file or one of its own kind.
pub(crate) struct Kind {
    /// As in "this file is not …": with its article in English.
    pub name: Text,
    /// Whether a file is of this kind, from its first 32 MB.
    pub recognises: fn(&[u8]) -> bool,
}

impl Kind {
    pub const SVG: Self = Self { name: Text::new("矢量图（SVG）", "an SVG figure"), recognises: is_svg };
    pub const SAVE: Self = Self {
        name: Text::new("存档", "a save"),
        recognises: |bytes| json(bytes).is_some_and(|json| is_save(&json)),
    };
    pub const SPEC: Self = Self {
        name: Text::new("规格", "a spec"),
        recognises: |bytes| json(bytes).is_some_and(|json| json["game"].is_string() && json["rules"].is_object()),
    };

    /// Refuses a path that holds something else, unless `--force` was given. Call it before long work as well.
    pub fn check(&self, path: &Path) -> Result<()> {
        // A device or a pipe holds nothing to lose.
        if Options::get().force || !path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Ok(());
        }
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(FILE_BYTES as u64).read_to_end(&mut bytes));
        if read.is_ok() && (self.recognises)(&bytes) {
            return Ok(());
        }
        let cause = error!(
            "这个文件已经存在，看起来不像{kind}；请换个名字，或加上 --force 覆盖它",
            "this file exists and is not {kind}; choose another name, or add --force to replace it",
            kind = self.name
        );
        Err(about(path, cause.with_kind(ErrorKind::Io)))
    }
}

/// The JSON in a file that may hold anything.
pub(crate) fn json(bytes: &[u8]) -> Option<Value> {
    parse_json(&String::from_utf8_lossy(bytes)).ok()
}

/// A page may hold an `<svg>` too, so it must be the first element.
fn is_svg(bytes: &[u8]) -> bool {
    let mut tags = bytes.split(|byte| *byte == b'<');
    let is_blank = |before: &[u8]| before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before).trim_ascii().is_empty();
    tags.next().is_some_and(is_blank)
        && tags
            .find(|tag| !tag.starts_with(b"?") && !tag.starts_with(b"!--"))
            .is_some_and(|tag| tag.starts_with(b"svg") || tag.starts_with(b"!DOCTYPE svg"))
}
